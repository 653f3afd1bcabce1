/* pyperf's and pyperformance's JSON.  Each run is a process, and gives the mean of its values. */
#include "harness/readers/reader.h"

/*
 * Metadata that all runs share is moved up to their benchmark, and from there to the file.  Before
 * 1.0 that was common_metadata, and the values were samples.
 */
static struct span
metadata(const struct json *root, const struct json *benchmark, const char *key)
{
	const struct json *owners[] = {json_first(json_member(benchmark, "runs")), benchmark, root};

	for (size_t i = 0; i < LENGTH(owners); i++) {
		const struct json *common = json_member(owners[i], "common_metadata");
		struct span text =
		    member_text(common ? common : json_member(owners[i], "metadata"), key);

		if (text.length)
			return text;
	}
	return span_of("");
}

static void
read_benchmark(struct results *results, const struct json *root, const struct json *benchmark)
{
	struct span kind = metadata(root, benchmark, "unit");
	const char *unit = "s";
	size_t before = results->seen;

	results->main_metric = "time";
	if (span_is(kind, "byte") || span_is(kind, "integer")) {
		results->main_metric = span_is(kind, "byte") ? "memory" : "count";
		unit = span_is(kind, "byte") ? "B" : "";
	}
	results_commit(results, metadata(root, benchmark, "commit_id"));
	results_case(results, metadata(root, benchmark, "name"));
	JSON_EACH (run, results_require(results, benchmark, "runs", JSON_ARRAY)) {
		const struct json *values = json_member(run, "values");

		values = values ? values : json_member(run, "samples");
		if (!json_first(values)) /* it calibrated the loops */
			continue;
		results->process++;
		results_main_value(results, mean_of(values), span_of(unit));
	}
	if (results->seen == before)
		results_status(results, RESULT_FAILED);
}

/* The file has one date, so that it is one point of a history. */
static void
read_json(struct results *results, const struct json *root)
{
	const struct json *benchmarks = json_member(root, "benchmarks");

	results->direction = DIRECTION_LOWER;
	results_date(results, metadata(root, json_first(benchmarks), "date"));
	results_date(results, metadata(root, json_first(benchmarks), "commit_date"));
	JSON_EACH (benchmark, benchmarks)
		read_benchmark(results, root, benchmark);
}

const struct harness pyperf_harness = {
    "pyperf",
    "time",
    .keys = {{{"\"benchmarks\"", "\"runs\"", "\"values\"|\"samples\"|\"warmups\""}, "{"}},
    .member = "benchmarks",
    .read_json = read_json,
};
