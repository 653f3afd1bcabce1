/* HPL, and its section of HPC Challenge's output. */
#include "harness/readers/reader.h"

enum { VARIANT, N, NB, P, Q, TIME, RATE };

struct run {
	size_t first_result; /* of the last solve */
	bool is_running, owes_verdict;
};

static bool
is_banner(const struct line *line)
{
	return span_is(line_word(line, 0), "HPLinpack") && span_is(line_word(line, 2), "--");
}

static bool
opens(const struct line *line)
{
	return is_banner(line) ||
	       (span_is(line->words[0], "T/V") && span_is(line_word(line, NB), "NB") &&
	        !span_contains(line->text, "\t"));
}

static bool
is_solve(const struct line *line)
{
	return (span_starts(line->text, "WR") || span_starts(line->text, "WC")) &&
	       is_digits(line_word(line, N)) && is_digits(line_word(line, Q));
}

static void
read_solve(struct results *results, struct run *run, const struct line *line)
{
	static const char *const names[] = {"variant", "n", "nb", "p", "q"};

	run->first_result = results->count;
	run->owes_verdict = true;
	results_case(results, span_of("HPL"));
	for (size_t i = 0; i < LENGTH(names); i++)
		results_parameter(results, span_of(names[i]), line->words[i]);
	results_main_value(results, line_number(line, RATE), span_of("GFLOP/s"));
	results_value(results, span_of("time"), line_number(line, TIME), span_of("s"));
}

/* A solve that failed still has a rate, so one whose verdict is cut off cannot be trusted. */
static void
end_run(struct results *results, struct run *run)
{
	if (run->owes_verdict) {
		results_fail_since(results, run->first_result);
	} else if (run->is_running) {
		results_case(results, span_of("HPL"));
		results_status(results, RESULT_FAILED);
	}
	results->process++;
	*run = (struct run){results->count};
}

static void
read_text(struct results *results, struct line line)
{
	struct run run = {results->count};

	while (line_next(&line)) {
		if (is_banner(&line)) {
			end_run(results, &run);
			run.is_running = true;
		} else if (span_is(line.text, "Begin of HPL section.")) {
			run.is_running = false; /* HPC Challenge also has the banner at its top */
		} else if (is_solve(&line)) {
			read_solve(results, &run, &line);
		} else if (span_starts(line.text, "||Ax-b||") && span_ends(line.text, "FAILED")) {
			results_fail_since(results, run.first_result);
			run.owes_verdict = false;
		} else if (span_starts(line.text, "||Ax-b||") && span_ends(line.text, "PASSED")) {
			run.owes_verdict = false;
		} else if (span_starts(line.text, "Finished ") &&
		           span_is(line_word(&line, 2), "tests")) {
			/* With a threshold below 0, HPL checks nothing and prints no verdicts. */
			run.is_running = run.owes_verdict = false;
			end_run(results, &run);
		}
	}
	end_run(results, &run);
}

const struct harness hpl_harness = {"HPL", "rate", .opens = opens, .read_text = read_text};
