/* go test -bench, in the format that golang.org/x/perf describes. */
#include "harness/readers/reader.h"

struct go {
	struct results *results;
	struct span package;
	struct span running; /* a name whose numbers have not come yet */
	bool has_failure;    /* in this package */
};

/* In Go, Benchmarking is no benchmark's name. */
static bool
is_name(struct span word)
{
	size_t length = strlen("Benchmark");

	return span_starts(word, "Benchmark") &&
	       (word.length == length || word.text[length] < 'a' || word.text[length] > 'z');
}

/* Whether a count of iterations is at this word, with a value and a unit after it. */
static bool
has_numbers(const struct line *line, size_t first)
{
	return is_digits(line_word(line, first)) && !isnan(line_number(line, first + 1)) &&
	       first + 2 < line->count && isnan(line_number(line, first + 2));
}

static bool
opens(const struct line *line)
{
	if (span_is(line->words[0], "goos:") && line->count == 2)
		return true;
	if (span_starts(line->text, "--- FAIL: "))
		return is_name(line_word(line, 2));
	return is_name(line->words[0]) && has_numbers(line, 1) &&
	       span_is(line->words[3], "ns/op") && line->words[3].text[-1] == ' ';
}

/* A name ends with -GOMAXPROCS, unless that is 1. */
static void
start_case(struct go *go, struct span name)
{
	size_t end = name.length;

	while (end && ascii_is_digit(name.text[end - 1]))
		end--;
	bool has_procs = end && end < name.length && name.text[end - 1] == '-';

	results_case_from_path(go->results, has_procs ? (struct span){name.text, end - 1} : name,
	                       '=');
	results_parameter(go->results, span_of("procs"),
	                  has_procs ? span_after(name, end) : span_of("1"));
	results_parameter(go->results, span_of("pkg"), go->package);
	go->running.length = 0;
}

static void
fail(struct go *go, struct span name)
{
	start_case(go, name);
	results_status(go->results, RESULT_FAILED);
	go->has_failure = true;
}

static void
read_numbers(struct go *go, struct span name, const struct line *line, size_t first)
{
	size_t last = line->count - 1;

	/* A whole line ends with a unit. */
	if (line->is_unended && !span_ends(line->words[last], "/op") &&
	    !span_ends(line->words[last], "/s")) {
		fail(go, name);
		return;
	}
	start_case(go, name);
	for (size_t i = first + 1; i < last && !isnan(line_number(line, i)); i += 2)
		results_value(go->results, line->words[i + 1], line_number(line, i),
		              line->words[i + 1]);
}

static void
end_process(struct go *go)
{
	if (go->running.length)
		fail(go, go->running);
	go->results->process++;
	go->has_failure = false;
}

static void
read_name(struct go *go, const struct line *line)
{
	if (has_numbers(line, 1))
		read_numbers(go, line->words[0], line, 1);
	else if (span_contains(line->raw, "\t") || line->is_unended) /* -v also prints bare names */
		go->running = line->words[0];
}

static void
read_line(struct go *go, const struct line *line)
{
	size_t dashes = line_find(line, "---");
	struct span verdict = line_word(line, dashes + 1), name = line_word(line, dashes + 2);

	if (span_is(verdict, "FAIL:") && is_name(name)) {
		fail(go, name);
	} else if (span_is(verdict, "SKIP:") && is_name(name)) {
		start_case(go, name);
		results_status(go->results, RESULT_SKIPPED);
	} else if (is_name(line->words[0])) {
		read_name(go, line);
	} else if (go->running.length && has_numbers(line, 0)) {
		read_numbers(go, go->running, line, 0);
	} else if (span_is(line->words[0], "FAIL") && line->count > 1) {
		/* A panic, a timeout or a failed build ends a package, and names no benchmark. */
		go->package = line->words[1];
		if (!go->has_failure)
			fail(go, go->running.length ? go->running : span_of("(crash)"));
		end_process(go);
	} else if (span_is_listed(line->words[0], "goos: pkg:") || span_is(line->text, "PASS")) {
		end_process(go);
		line_after(line, "pkg:", &go->package);
	} else if (line_reports_crash(line) && !go->running.length) {
		go->running = span_of("(crash)");
	}
}

static void
read_text(struct results *results, struct line line)
{
	struct go go = {results};

	while (line_next(&line))
		if (line.count)
			read_line(&go, &line);
	end_process(&go);
}

const struct harness go_harness = {"go test -bench", "ns/op", .opens = opens,
                                   .read_text = read_text};
