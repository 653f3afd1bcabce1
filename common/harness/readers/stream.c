/* McCalpin's STREAM, and BabelStream. */
#include "harness/readers/reader.h"

struct run {
	struct span name, elements, megabytes, threads, precision, implementation;
	struct span unit; /* of the rates, while the table lasts */
	size_t first_result, rows, time_column;
	bool has_failed, owes_verdict;
};

static bool
is_banner(const struct line *line)
{
	return span_starts(line->text, "STREAM version $Revision") ||
	       span_is(line->text, "BabelStream") || span_is(line->text, "GPU-STREAM");
}

/* The unit of the rates, or nothing if this is not the table's header. */
static struct span
header_unit(const struct line *line)
{
	if (!span_is(line_word(line, 0), "Function") || !span_contains(line->text, "Min") ||
	    !span_contains(line->text, "Max") || !span_contains(line->text, "  "))
		return span_of("");
	if (span_contains(line->text, "Rate MB/s") || span_contains(line->text, "Rate (MB/s)"))
		return span_of("MB/s");
	return span_ends(line->words[1], "Bytes/sec") || span_ends(line->words[1], "B/s")
	           ? line->words[1]
	           : span_of("");
}

static bool
opens(const struct line *line)
{
	return is_banner(line) || header_unit(line).length;
}

static void
start_case(struct results *results, const struct run *run, struct span name)
{
	results_case(results, name);
	results_parameter(results, span_of("elements"), run->elements);
	results_parameter(results, span_of("array_size"), run->megabytes);
	results_parameter(results, span_of("threads"), run->threads);
	results_condition(results, "precision", run->precision);
	results_condition(results, "implementation", run->implementation);
}

/* STREAM says after its table that the sums were wrong, and BabelStream before. */
static void
end_run(struct results *results, struct run *run)
{
	if (run->has_failed)
		results_fail_since(results, run->first_result);
	if (run->name.length && (!run->rows || run->owes_verdict)) {
		start_case(results, run, run->name);
		results_status(results, RESULT_FAILED);
	}
	results->process++;
	*run = (struct run){.first_result = results->count};
}

static void
read_row(struct results *results, struct run *run, const struct line *line)
{
	struct span name = line->words[0];

	name.length -= span_ends(name, ":");
	run->rows++;
	start_case(results, run, name);
	if (line->count < 5) {
		results_status(results, RESULT_FAILED);
		return;
	}
	results_main_value(results, line_number(line, 1), run->unit);
	results_value(results, span_of("min_time"), line_number(line, run->time_column),
	              span_of("s"));
}

static struct span
without_comma(struct span word)
{
	word.length -= span_ends(word, ",");
	return word;
}

static void
read_setting(struct results *results, struct run *run, const struct line *line)
{
	if (span_starts(line->text, "Array size = "))
		run->elements = without_comma(line_word(line, 3));
	else if (span_starts(line->text, "Total Aggregate Array size = "))
		run->elements = line_word(line, 5);
	else if (span_starts(line->text, "Array size: "))
		run->megabytes =
		    span_of(arena_format(&results->arena, "%.*s%.*s", SPAN_ARGS(line_word(line, 2)),
		                         SPAN_ARGS(line_word(line, 3))));
	else if (span_starts(line->text, "Number of Threads "))
		run->threads = line->words[line->count - 1];
	else if (span_starts(line->text, "This system uses "))
		run->precision = span_of(span_is(line_word(line, 3), "4") ? "float" : "double");
	line_after(line, "Precision:", &run->precision);
	line_after(line, "Implementation:", &run->implementation);
}

static void
read_text(struct results *results, struct line line)
{
	struct run run = {.first_result = results->count};

	while (line_next(&line)) {
		if (is_banner(&line)) {
			end_run(results, &run);
			run.name = line.words[0];
			run.owes_verdict = span_is(run.name, "STREAM");
		} else if (header_unit(&line).length) {
			if (run.rows)
				end_run(results, &run);
			run.unit = header_unit(&line);
			run.time_column = span_contains(line.text, "Rate") ? 3 : 2;
		} else if (span_contains_any_case(line.text, "failed validation") ||
		           span_starts(line.text, "Validation failed")) {
			run.has_failed = true;
			run.owes_verdict = false;
		} else if (span_starts(line.text, "Solution Validates")) {
			run.owes_verdict = false;
		} else if (run.unit.length && line.count && line.count <= 5 &&
		           ascii_is_letter(line.text.text[0]) &&
		           (line.is_unended ? line.count == 1 || !isnan(line_number(&line, 1))
		                            : line.count == 5 && !isnan(line_number(&line, 4)))) {
			read_row(results, &run, &line);
		} else if (line.count) {
			run.unit.length = run.rows ? 0 : run.unit.length;
			if (run.rows &&
			    span_starts(line.text, "Array size")) /* a run with no banner */
				end_run(results, &run);
			read_setting(results, &run, &line);
		}
	}
	end_run(results, &run);
}

const struct harness stream_harness = {
    "STREAM",
    "bandwidth",
    .is_table = true,
    .opens = opens,
    .openings_in_table = 2,
    .read_text = read_text,
};
