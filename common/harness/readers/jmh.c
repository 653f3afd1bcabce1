/* JMH's results as JSON or CSV. */
#include <stdlib.h>

#include "base/memory.h"
#include "harness/readers/reader.h"

/* Before 1.37, the name of a profiler's metric starts with a middle dot. */
static struct span
metric_name(struct span name)
{
	return span_after(name, span_starts(name, "\xc2\xb7") ? 2 : 0);
}

/* A fork is a process, and gives the mean of its iterations.  `last` is the metric's last fork
 * read. */
static void
read_fork(struct results *results, struct span name, const struct json *metric, size_t fork,
          const struct json **last)
{
	const struct json *forks = json_member(metric, "rawData");
	const struct json *values = fork == 0 ? json_first(forks)
	                            : *last   ? json_next(forks, *last)
	                                      : NULL;
	struct span unit = member_text(metric, "scoreUnit");

	*last = values;
	if (values && json_first(values))
		results_value(results, name, mean_of(values), unit);
	else if (fork == 0)
		results_value(results, name, member_number(metric, "score"), unit);
}

static void
read_benchmark(struct results *results, const struct json *benchmark)
{
	const struct json *primary =
	    results_require(results, benchmark, "primaryMetric", JSON_OBJECT);
	const struct json *others = json_member(benchmark, "secondaryMetrics");
	const struct json *forks = json_member(primary, "rawData");
	const struct json **lasts =
	    allocate(json_first(others) ? others->length + 1 : 1, sizeof(const struct json *));

	results_case(results, member_text(benchmark, "benchmark"));
	results_parameter(results, span_of("mode"), member_text(benchmark, "mode"));
	results_parameter(results, span_of("threads"), member_text(benchmark, "threads"));
	add_parameters(results, json_member(benchmark, "params"));
	for (size_t fork = 0; fork < (json_first(forks) ? forks->length : 1); fork++) {
		const struct json **last = lasts;

		results->process++;
		read_fork(results, span_of("score"), primary, fork, last++);
		JSON_EACH (metric, json_is(others, JSON_OBJECT) ? others : NULL)
			read_fork(results, metric_name(json_key(metric)), metric, fork, last++);
	}
	free(lasts);
}

static void
read_json(struct results *results, const struct json *root)
{
	JSON_EACH (benchmark, root)
		read_benchmark(results, benchmark);
}

/* Starts the case of a row whose name is "benchmark" or "benchmark:metric"; returns the metric. */
static struct span
start_row(struct results *results, struct span name, struct span mode)
{
	struct span benchmark = name;

	span_split(&name, ':', &benchmark);
	results->process += !name.length;
	results_case(results, benchmark);
	results_parameter(results, span_of("mode"), mode);
	return name.length ? metric_name(name) : span_of("score");
}

/* JMH writes the locale's decimal mark, and no thousands separators. */
static double
read_score(struct span cell)
{
	return number_value(
	    number_parse(cell, span_contains(cell, ",") ? STYLE_COMMA : STYLE_POINT));
}

static bool
is_mode(struct span word)
{
	return span_is_listed(word, "thrpt avgt sample ss");
}

static bool
opens_csv(const struct line *line)
{
	return span_starts(line->text,
	                   "\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\"") ||
	       span_starts(line->text, "\"Benchmark\";\"Mode\";\"Threads\";\"Samples\";\"Score\"");
}

static void
read_csv(struct results *results, struct line line)
{
	enum { NAME, MODE, THREADS, SCORE = 4, UNIT = 6 };
	struct line header = {0};
	char separator = ',';

	while (line_next(&line)) {
		bool is_header = opens_csv(&line);

		if (is_header)
			separator = line.text.text[strlen("\"Benchmark\"")];
		line_split_csv(&line, separator, &results->arena);
		if (is_header)
			header = line;
		if (!header.count || !is_mode(line_word(&line, MODE)))
			continue;
		struct span metric = start_row(results, line.words[NAME], line.words[MODE]);
		bool is_whole =
		    line.count == header.count && (!line.is_unended || span_ends(line.text, "\""));

		results_parameter(results, span_of("threads"), line_word(&line, THREADS));
		for (size_t i = UNIT + 1; i < header.count; i++)
			if (span_starts(header.words[i], "Param: "))
				results_parameter(results,
				                  span_after(header.words[i], strlen("Param: ")),
				                  line_word(&line, i));

		results_value(results, metric, is_whole ? read_score(line_word(&line, SCORE)) : NAN,
		              line_word(&line, UNIT));
	}
}

const struct harness jmh_json_harness = {
    "JMH",
    "score",
    .is_table = true,
    .keys = {{{"\"primaryMetric\"|\"jmhVersion\""}, "["}},
    .read_json = read_json,
};

const struct harness jmh_csv_harness = {
    "JMH",
    "score",
    .is_table = true,
    .opens = opens_csv,
    .openings_in_table = SIZE_MAX,
    .read_text = read_csv,
};
