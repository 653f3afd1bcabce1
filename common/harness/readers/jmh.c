/* JMH's results as JSON, as CSV, and as the table that ends its log. */
#include "harness/readers/reader.h"

/* Before 1.37, the name of a profiler's metric starts with a middle dot. */
static struct span
metric_name(struct span name)
{
	return span_after(name, span_starts(name, "\xc2\xb7") ? 2 : 0);
}

/* A fork is a process, and gives the mean of its iterations. */
static void
read_fork(struct results *results, struct span name, const struct json *metric, size_t fork)
{
	const struct json *values = json_item(json_member(metric, "rawData"), fork);
	struct span unit = member_text(metric, "scoreUnit");
	double sum = 0;

	JSON_EACH (value, values)
		sum += number_value(json_number(value));
	if (json_first(values))
		results_value(results, name, sum / values->length, unit);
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

	results_case(results, member_text(benchmark, "benchmark"));
	results_parameter(results, span_of("mode"), member_text(benchmark, "mode"));
	results_parameter(results, span_of("threads"), member_text(benchmark, "threads"));
	add_parameters(results, json_member(benchmark, "params"));
	for (size_t fork = 0; fork < (json_first(forks) ? forks->length : 1); fork++) {
		results->process++;
		read_fork(results, span_of("score"), primary, fork);
		JSON_EACH (metric, json_is(others, JSON_OBJECT) ? others : NULL)
			read_fork(results, metric_name(json_key(metric)), metric, fork);
	}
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
		bool is_whole = !line.is_unended && line.count == header.count;

		results_parameter(results, span_of("threads"), line_word(&line, THREADS));
		for (size_t i = UNIT + 1; i < header.count; i++)
			if (span_starts(header.words[i], "Param: "))
				results_parameter(results,
				                  span_after(header.words[i], strlen("Param: ")),
				                  line_word(&line, i));
		is_whole |= line.count == header.count && span_count(line.text, '"') % 2 == 0;
		results_value(results, metric, is_whole ? read_score(line_word(&line, SCORE)) : NAN,
		              line_word(&line, UNIT));
	}
}

static bool
opens_text(const struct line *line)
{
	return span_is(line->words[0], "Benchmark") && !span_contains(line->text, "\t") &&
	       line_find(line, "Mode") < line->count && line_find(line, "Score") < line->count &&
	       span_is(line->words[line->count - 1], "Units");
}

/* The text of a row between the ends of two of the header's words: cells are set to the right. */
static struct span
cell_under(const struct line *row, const struct line *header, size_t column)
{
	const struct span *words = header->words;
	const char *start = row->words[0].text + row->words[0].length;
	size_t from = (size_t)(words[column - 1].text - words[0].text) + words[column - 1].length;
	size_t to = (size_t)(words[column].text - words[0].text) + words[column].length;

	from = column == 1 ? (size_t)(start - row->text.text) : from;
	to = MIN(to, row->text.length);
	return span_trim((struct span){row->text.text + MIN(from, to), to - MIN(from, to)});
}

static void
read_text_row(struct results *results, const struct line *row, const struct line *header)
{
	size_t mode = line_find(header, "Mode");
	struct span score = cell_under(row, header, line_find(header, "Score"));
	struct span metric = start_row(results, row->words[0], cell_under(row, header, mode));
	struct span unit = row->words[row->count - 1];
	bool is_score = span_is(metric, "score");

	for (size_t i = 1; i < mode; i++) {
		struct span name = header->words[i], value = cell_under(row, header, i);

		if (name.length > 2 && !span_is(value, "N/A"))
			results_parameter(results, (struct span){name.text + 1, name.length - 2},
			                  value);
	}
	if (span_starts(score, "\xe2\x89\x88")) /* about a power of ten, too small to print */
		results_status(results, RESULT_SKIPPED);
	else if (is_score && !span_ends(unit, "/op") && !span_starts(unit, "ops/") &&
	         !span_ends(unit, "s"))
		results_status(results, RESULT_FAILED);
	else
		results_value(results, metric, read_score(score), unit);
}

static void
read_text(struct results *results, struct line line)
{
	struct line header = {0};

	while (line_next(&line))
		if (line.count && opens_text(&line))
			header = line;
		else if (header.count && line.count &&
		         is_mode(cell_under(&line, &header, line_find(&header, "Mode"))))
			read_text_row(results, &line, &header);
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

const struct harness jmh_text_harness = {"JMH", "score", .opens = opens_text,
                                         .read_text = read_text};
