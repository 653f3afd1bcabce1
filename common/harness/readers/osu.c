/* The OSU Micro-Benchmarks. */
#include "harness/readers/reader.h"

enum { MOST_HEADINGS = 32 };

struct heading {
	const char *metric;
	struct span unit; /* empty for a column that is no measurement */
};

struct test {
	struct span name, datatype, buffers, pairs, window, synchronization;
	struct heading headings[MOST_HEADINGS];
	size_t count, rows;
	bool has_size;
};

static bool
opens(const struct line *line)
{
	return span_starts(line->text, "# OSU ") && line_find(line, "Test") < line->count;
}

/* "Avg Latency(us)" is avg_latency in us. */
static struct heading
read_heading(struct results *results, struct span text)
{
	struct span unit = text, name = text;

	if (span_is(text, "MB/s"))
		return (struct heading){"bandwidth", text};
	if (span_starts(text, "Messages/s"))
		return (struct heading){"messages", span_of("op/s")};
	span_split(&unit, '(', &name);
	char *metric = arena_copy(&results->arena, span_trim(name));

	for (char *at = metric; *at; at++)
		*at = *at == ' ' ? '_' : ascii_lower(*at);
	unit.length -= span_ends(unit, ")");
	return (struct heading){metric, unit};
}

/* A heading ends at two spaces or at its unit.  The main one is in MB/s, or else is the first. */
static void
read_header(struct results *results, struct test *test, const struct line *line)
{
	const char *start = NULL;
	size_t first = span_is(line->words[0], "#");

	test->has_size = span_is(line_word(line, first), "Size");
	test->count = 0;
	for (size_t i = first + test->has_size; i < line->count && test->count < MOST_HEADINGS;
	     i++) {
		const char *end = line->words[i].text + line->words[i].length;

		start = start ? start : line->words[i].text;
		if (i + 1 < line->count && line->words[i + 1].text == end + 1 &&
		    !strchr(")", end[-1]) && *end == ' ')
			continue;
		struct heading heading = read_heading(results, span_between(start, end));

		if (!test->count || span_is(heading.unit, "MB/s"))
			results->main_metric = heading.metric;
		test->headings[test->count++] = heading;
		start = NULL;
	}
}

static void
start_case(struct results *results, const struct test *test, struct span size)
{
	results_case(results, test->name);
	/* A collective, such as OSU MPI Gather Latency, does not print its number of processes. */
	results->present->is_vague =
	    span_count(test->name, ' ') > 2 && span_ends(test->name, "Latency");
	results_parameter(results, span_of("bytes"), size);
	results_parameter(results, span_of("pairs"), test->pairs);
	results_condition(results, "window", test->window);
	results_condition(results, "datatype", test->datatype);
	results_condition(results, "buffers", test->buffers);
	results_condition(results, "sync", test->synchronization);
}

/* Measurements have two decimals, which shows whether a last line is whole. */
static bool
is_whole(const struct test *test, const struct line *line)
{
	struct span last = line->words[line->count - 1];

	if (line->count != test->count + test->has_size)
		return false;
	return !line->is_unended || !test->headings[test->count - 1].unit.length ||
	       (last.length > 3 && last.text[last.length - 3] == '.');
}

static void
read_row(struct results *results, struct test *test, const struct line *line)
{
	bool has_failed = !is_whole(test, line) || line_find(line, "Fail") < line->count;

	test->rows++;
	start_case(results, test, test->has_size && line->count > 1 ? line->words[0] : span_of(""));
	if (has_failed)
		results_status(results, RESULT_FAILED);
	for (size_t i = 0; !has_failed && i < test->count; i++)
		if (test->headings[i].unit.length)
			results_value(results, span_of(test->headings[i].metric),
			              line_number(line, i + test->has_size),
			              test->headings[i].unit);
}

static void
end_test(struct results *results, struct test *test, bool has_crashed)
{
	bool has_table = !span_ends(test->name, "Init") && !span_ends(test->name, "Hello World");

	if (test->name.length && has_table && (has_crashed || !test->rows)) {
		start_case(results, test, span_of(""));
		results_status(results, RESULT_FAILED);
	}
	*test = (struct test){{"", 0}};
}

static void
read_comment(struct results *results, struct test *test, const struct line *line)
{
	if (line_after(line, "# Datatype:", &test->datatype)) {
		test->datatype.length -= span_ends(test->datatype, ".");
	} else if (span_starts(line->text, "# [ pairs:")) {
		test->pairs = line_word(line, 3);
		test->window = line_word(line, line_find(line, "size:") + 1);
	} else if (span_starts(line->text, "# Send Buffer on")) {
		test->buffers = span_of(arena_format(&results->arena, "%.*s-%.*s",
		                                     SPAN_ARGS(line_word(line, 4)),
		                                     SPAN_ARGS(line_word(line, 10))));
	} else if (span_is(line_word(line, 1), "Size") || span_contains(line->text, "(us)")) {
		read_header(results, test, line);
	} else if (test->rows) { /* another program's table may follow */
		test->count = 0;
	} else {
		line_after(line, "# Synchronization:", &test->synchronization);
	}
}

static void
read_text(struct results *results, struct line line)
{
	struct test test = {{"", 0}};
	size_t first = results->count;

	while (line_next(&line)) {
		if (opens(&line)) {
			end_test(results, &test, false);
			results->process++;
			test.name = span_trim(span_between(
			    line.words[1].text, line.words[line_find(&line, "Test")].text));
		} else if (!test.name.length) {
			continue;
		} else if (span_starts(line.text, "#") || span_starts(line.text, "Overall(us)")) {
			read_comment(results, &test, &line);
		} else if (line_reports_crash(&line) ||
		           span_contains(line.text, "DATA VALIDATION ERROR")) {
			end_test(results, &test, true);
		} else if (test.count &&
		           (test.has_size ? is_digits(line_word(&line, 0))
		                          : !test.rows && !isnan(line_number(&line, 0))) &&
		           (line.count > 1 ? !isnan(line_number(&line, 1))
		                           : line.is_unended || !test.has_size)) {
			read_row(results, &test, &line);
		}
	}
	end_test(results, &test, false);
	results_number_unlike_runs(results, first);
}

const struct harness osu_harness = {
    "the OSU Micro-Benchmarks", "latency", .is_table = true, .opens = opens, .openings_in_table = 1,
    .read_text = read_text,
};
