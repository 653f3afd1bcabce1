/* nvbench --json.  Files from 2021 have objects keyed by name where later ones have lists. */
#include "harness/readers/reader.h"

static struct span
name_of(const struct json *list, const struct json *item, const char *key)
{
	return json_is(list, JSON_OBJECT) ? json_key(item) : member_text(item, key);
}

/* One of a summary's items, each of which has a type and a value. */
static const struct json *
find_item(const struct json *summary, const char *name)
{
	JSON_EACH (item, json_member(summary, "data"))
		if (span_is(member_text(item, "name"), name))
			return item;
	return json_member(summary, name);
}

static const char *
unit_of(const struct json *summary)
{
	const struct json *hint = json_member(summary, "hint");
	struct span kind =
	    json_is(hint, JSON_OBJECT) ? member_text(hint, "value") : json_text(hint);

	if (span_is(kind, "duration"))
		return "s";
	if (span_is(kind, "byte_rate"))
		return "B/s";
	return span_is(kind, "item_rate") ? "op/s" : NULL;
}

static struct span
metric_of(const struct json *summaries, const struct json *summary)
{
	struct span tag = name_of(summaries, summary, "tag");

	if (span_is(tag, "Average GPU Time (Cold)"))
		return span_of("cold/time/gpu/mean");
	return span_after(tag, span_starts(tag, "nv/") ? strlen("nv/") : 0);
}

/* A benchmark that has no cold measurement on a GPU has one of the others. */
static const char *
find_main_metric(const struct json *summaries)
{
	static const char *const metrics[] = {"cold/time/gpu/mean", "cpu_only/time/cpu/mean",
	                                      "batch/time/gpu/mean"};

	for (size_t i = 0; i < LENGTH(metrics); i++)
		JSON_EACH (summary, summaries)
			if (span_is(metric_of(summaries, summary), metrics[i]))
				return metrics[i];
	return NULL;
}

static void
start_case(struct results *results, struct span name, const struct json *state)
{
	const struct json *axes = json_member(state, "axis_values");

	results_case(results, name);
	results_parameter(results, span_of("device"), member_text(state, "device"));
	JSON_EACH (axis, axes) {
		/* Versions differ in how many digits of a real number they write. */
		struct number_text real = number_text(member_number(axis, "value"), 0);

		results_parameter(results, name_of(axes, axis, "name"),
		                  span_is(member_text(axis, "type"), "float64") && *real.text
		                      ? span_of(real.text)
		                      : member_text(axis, "value"));
	}
}

static void
read_state(struct results *results, const struct json *state)
{
	const struct json *summaries = json_member(state, "summaries");
	const char *metric = find_main_metric(summaries);
	bool is_skipped = span_is(member_text(state, "is_skipped"), "true");

	results->main_metric = metric ? metric : nvbench_harness.metric;
	if (is_skipped || !metric) {
		/* nvbench reports an exception as a skip. */
		bool threw = span_starts(member_text(state, "skip_reason"), "Unexpected error");

		results_status(results, is_skipped && !threw ? RESULT_SKIPPED : RESULT_FAILED);
		return;
	}
	JSON_EACH (summary, summaries) {
		struct span name = metric_of(summaries, summary);
		const char *unit = span_is(name, metric) ? "s" : unit_of(summary);
		double value = member_number(find_item(summary, "value"), "value");

		if (unit && (isfinite(value) || span_is(name, metric)))
			results_value(results, name, value, span_of(unit));
	}
}

static void
read_json(struct results *results, const struct json *root)
{
	JSON_EACH (benchmark, json_member(root, "benchmarks")) {
		struct span name =
		    json_text(results_require(results, benchmark, "name", JSON_STRING));

		JSON_EACH (state, json_member(benchmark, "states")) {
			start_case(results, name, state);
			read_state(results, state);
		}
	}
}

const struct harness nvbench_harness = {
    "nvbench",
    "cold/time/gpu/mean",
    .keys = {{{"\"devices\"", "\"ptx_version\"|\"axis_values\""}, "{"}},
    .member = "benchmarks",
    .read_json = read_json,
};
