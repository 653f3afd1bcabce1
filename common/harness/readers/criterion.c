/* What criterion prints under cargo bench, and the shorter lines of Rust's own #[bench]. */
#include "harness/readers/reader.h"

/* Whether "[low unit middle unit high unit]" follows this word.  A change is in percent. */
static bool
has_estimate(const struct line *line, size_t word)
{
	return span_starts(line_word(line, word + 1), "[") && !isnan(line_number(line, word + 3)) &&
	       span_ends(line_word(line, word + 6), "]") && !span_ends(line->words[word + 1], "%");
}

/* The position of "time:", which a long name can touch; or the count of words. */
static size_t
find_time(const struct line *line)
{
	size_t word = 0;

	while (word < line->count &&
	       !(span_ends(line->words[word], "time:") && has_estimate(line, word)))
		word++;
	return word;
}

/* In "test NAME ... bench: 1,234 ns/iter (+/- 56)", the position of "bench:"; or the count. */
static size_t
find_bench(const struct line *line)
{
	size_t word = line_find(line, "bench:");

	return span_is(line->words[0], "test") && word > 2 &&
	               span_starts(line_word(line, word + 3), "(+/-")
	           ? word
	           : line->count;
}

/* The benchmark that this line says is starting, or nothing. */
static struct span
warming_up(const struct line *line)
{
	struct span rest;
	const char *end = line_after(line, "Benchmarking ", &rest)
	                      ? span_find(rest, span_of(": Warming up for "))
	                      : NULL;

	return end ? span_between(rest.text, end) : span_of("");
}

static bool
opens(const struct line *line)
{
	return find_time(line) < line->count || find_bench(line) < line->count ||
	       warming_up(line).length;
}

static void
fail_unfinished(struct results *results, struct span *running)
{
	if (running->length) {
		results_case_from_path(results, *running, '=');
		results_status(results, RESULT_FAILED);
	}
	running->length = 0;
}

static void
read_text(struct results *results, struct line line)
{
	struct span above = {"", 0}, running = {"", 0};
	bool is_under_time = false;

	while (line_next(&line)) {
		if (!line.count)
			continue;
		size_t time = find_time(&line), bench = find_bench(&line);

		if (time < line.count) {
			const char *end =
			    line.words[time].text + line.words[time].length - strlen("time:");
			struct span name = span_trim(span_between(line.text.text, end));

			results_case_from_path(results, name.length ? name : above, '=');
			results_main_value(results, line_number(&line, time + 3),
			                   line.words[time + 4]);
			running.length = 0;
		} else if (bench < line.count) {
			results_case_from_path(
			    results,
			    span_trim(span_between(line.words[1].text, line.words[bench - 1].text)),
			    '=');
			results_main_value(results, line_number(&line, bench + 1),
			                   line.words[bench + 2]);
			running.length = 0;
		} else if (is_under_time && span_is(line.words[0], "thrpt:") &&
		           has_estimate(&line, 0)) {
			results_value(results, span_of("thrpt"), line_number(&line, 3),
			              line.words[4]);
		} else if (warming_up(&line).length) {
			fail_unfinished(results, &running);
			running = warming_up(&line);
		} else if (span_is(line.words[0], "Running")) {
			results->process++;
		} else if (!running.length &&
		           (span_starts(line.text, "error: bench failed") ||
		            (line.is_unended && span_contains(line.text, "time:") &&
		             !span_contains(line.text, "%")))) {
			running = span_of("(crash)");
		}
		is_under_time = time < line.count;
		above = line.text;
	}
	fail_unfinished(results, &running);
}

const struct harness criterion_harness = {"criterion", "time", .opens = opens,
                                          .read_text = read_text};
