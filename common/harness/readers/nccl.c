/* nccl-tests and rccl-tests. */
#include "harness/readers/reader.h"

struct run {
	struct span name, next_name;
	struct line header; /* without its # */
	size_t first_time;  /* in the header */
	size_t first_result;
	int ranks;
	bool is_open, has_wrong_values;
	struct buffer row; /* NCCL's own messages can break a row into several lines */
};

static bool
is_header(const struct line *line)
{
	return span_is(line_word(line, 0), "#") && span_is(line_word(line, 1), "size") &&
	       line_find(line, "busbw") < line->count;
}

static bool
opens(const struct line *line)
{
	return span_starts(line->text, "# nThread ") || is_header(line);
}

/* The collective whose name, with the suffix, is in the text; or nothing. */
static struct span
find_collective(struct span text, const char *suffix)
{
	struct span names =
	    span_of("all_reduce allreduce all_gather allgather reduce_scatter reducescatter "
	            "alltoallv alltoall broadcast sendrecv hypercube scatter gather reduce");

	for (struct span name; span_split(&names, ' ', &name);) {
		const char *at = span_find(text, name);

		if (at &&
		    span_starts(span_after(text, (size_t)(at - text.text) + name.length), suffix))
			return (struct span){at, name.length + strlen(suffix)};
	}
	return span_of("");
}

/* Older versions do not print their name, so only the file's can keep two collectives apart. */
static void
start_case(struct results *results, const struct run *run)
{
	results_case(results, run->name.length ? run->name : span_of("nccl-tests"));
	results->present->is_vague = !run->name.length;
	if (!run->name.length)
		results_condition(results, "collective",
		                  find_collective(span_of(results->file), ""));
	if (run->ranks)
		results_parameter(results, span_of("ranks"),
		                  span_of(number_text(run->ranks, 0).text));
}

/* Adds a row's parameters, of which the last two can be blank.  Returns where its times start. */
static size_t
read_parameters(struct results *results, const struct run *run, const struct line *row,
                size_t measured)
{
	size_t word = 3;

	start_case(results, run);
	results_parameter(results, span_of("bytes"), line_word(row, 0));
	results_parameter(results, span_of("type"), line_word(row, 2));
	if (word < row->count && isnan(line_number(row, word)) &&
	    !span_is(row->words[word++], "none"))
		results_parameter(results, span_of("redop"), row->words[word - 1]);
	if (line_find(&run->header, "root") < run->header.count && word < row->count &&
	    word + measured != row->count && !span_is(row->words[word++], "-1"))
		results_parameter(results, span_of("root"), row->words[word - 1]);
	return word;
}

static size_t
count_measured(const struct run *run)
{
	return line_find(&run->header, "timestamp") - run->first_time;
}

/* The columns come twice: out of place, and then in place. */
static void
add_values(struct results *results, const struct run *run, const struct line *row, size_t first)
{
	int times = 0;

	for (size_t i = 0; i < count_measured(run); i++) {
		struct span heading = run->header.words[run->first_time + i];
		bool is_time = span_is_listed(heading, "time cputime");
		const char *metric = is_time                     ? "time"
		                     : span_is(heading, "algbw") ? "algbw"
		                                                 : "busbw";

		times += is_time;
		if (is_time || span_is_listed(heading, "algbw busbw"))
			results_value(
			    results,
			    span_of(times > 1 ? arena_format(&results->arena, "in_place_%s", metric)
			                      : metric),
			    line_number(row, first + i), span_of(is_time ? "us" : "GB/s"));
	}
}

static void
end_row(struct results *results, struct run *run)
{
	struct line row = {buffer_span(&run->row)};
	size_t measured = count_measured(run);
	bool has_timestamp = run->first_time + measured < run->header.count;

	if (!line_next(&row))
		return;
	size_t first = read_parameters(results, run, &row, measured + (has_timestamp ? 2 : 0));
	bool is_wrong = false;

	for (size_t i = 0; i < measured; i++)
		is_wrong |= span_is(run->header.words[run->first_time + i], "#wrong") &&
		            line_number(&row, first + i) > 0;
	run->has_wrong_values |= is_wrong;
	if (is_wrong || first + measured > row.count)
		results_status(results, RESULT_FAILED);
	else
		add_values(results, run, &row, first);
	run->row.length = 0;
}

/* NCCL's host:pid can touch the cell before it, so that cell is cut where its heading ends. */
static struct span
before_message(const struct run *run, const struct line *line)
{
	size_t word = 0;

	while (word < line->count && !span_contains(line->words[word], ":"))
		word++;
	if (word == line->count || !span_contains(line->text, "CCL "))
		return line->raw;
	size_t start = run->row.length + (size_t)(line->words[word].text - line->raw.text);

	for (size_t i = 0; word && i < run->header.count; i++) {
		size_t end = (size_t)(run->header.words[i].text - run->header.raw.text) +
		             run->header.words[i].length;

		if (end > start)
			return (struct span){line->raw.text,
			                     MIN(end - run->row.length, line->raw.length)};
	}
	return span_of("");
}

static void
read_numbers(struct results *results, struct run *run, const struct line *line)
{
	bool starts_row = is_digits(line->words[0]) && is_digits(line_word(line, 1)) &&
	                  line->count > 2 && ascii_is_letter(line->words[2].text[0]);

	if (starts_row)
		end_row(results, run);
	if (!starts_row && !run->row.length)
		return;
	struct span cells = before_message(run, line);

	buffer_add_span(&run->row, cells);
	if (cells.length == line->raw.length && (starts_row ? line->count > 5 : line->count > 4))
		end_row(results, run);
}

static void
end_run(struct results *results, struct run *run, bool has_crashed)
{
	end_row(results, run);
	if (run->is_open && has_crashed) {
		start_case(results, run);
		results_status(results, RESULT_FAILED);
	}
	*run = (struct run){.next_name = run->next_name, .row = run->row};
}

static void
start_run(struct results *results, struct run *run, const struct line *line)
{
	bool is_name = span_is(line->words[1], "Collective");

	/* The line with the name comes just before the other. */
	if (!is_name && run->is_open && run->name.length && !run->ranks && !run->header.count)
		return;
	end_run(results, run, true);
	results->process++;
	run->name = is_name ? line_word(line, 4) : run->next_name;
	run->next_name.length = 0;
	run->first_result = results->count;
	run->is_open = true;
}

static void
read_comment(struct results *results, struct run *run, const struct line *line)
{
	if (span_is(line_word(line, 1), "Rank")) {
		run->ranks++;
	} else if (is_header(line)) {
		size_t time = MIN(line_find(line, "time"), line_find(line, "cputime"));

		end_row(results, run);
		run->header = *line;
		run->header.count = time < line_find(line, "timestamp") ? line->count : 0;
		run->first_time = run->header.count ? time : 0;
	} else if (span_starts(line->text, "# Out of bounds values")) {
		end_row(results, run);
		/* Older versions do not say in which rows. */
		if (span_ends(line->text, "FAILED") && !run->has_wrong_values)
			results_fail_since(results, run->first_result);
	} else if (span_starts(line->text, "# Avg bus bandwidth")) {
		end_run(results, run, false);
	}
}

static void
read_text(struct results *results, struct line line)
{
	struct run run = {0};
	size_t first = results->count;

	if (results->request.is_judging)
		results->main_metric = "time";
	while (line_next(&line)) {
		/* A table can be pasted without the lines above it. */
		if (span_starts(line.text, "# nThread ") ||
		    span_starts(line.text, "# Collective test starting:") ||
		    (is_header(&line) && !run.is_open))
			start_run(results, &run, &line);
		if (!run.is_open && !span_contains(line.text, "concluded") &&
		    span_contains(line.text, "_perf")) /* the job's script showed the command */
			run.next_name = find_collective(line.text, "_perf");
		else if (run.is_open && span_starts(line.text, "#"))
			read_comment(results, &run, &line);
		else if (run.header.count && !isnan(line_number(&line, 0)))
			read_numbers(results, &run, &line);
	}
	end_run(results, &run, true);
	results_number_unlike_runs(results, first);
	buffer_free(&run.row);
}

const struct harness nccl_harness = {"nccl-tests",           "busbw",
                                     .is_table = true,       .opens = opens,
                                     .openings_in_table = 2, .read_text = read_text};
