/* pytest-benchmark's --benchmark-json, and the files that --benchmark-save writes. */
#include "harness/readers/reader.h"

/*
 * A parameter can be any Python object, saved with its address.  So only numbers, and texts that
 * are in the test's id, are kept.  The id is added unless the parameters spell all of it.
 */
static void
start_case(struct results *results, const struct json *benchmark)
{
	struct span name = json_text(results_require(results, benchmark, "fullname", JSON_STRING));
	const struct json *parameters = json_member(benchmark, "params");
	const char *bracket = span_ends(name, "]") ? span_find(name, span_of("[")) : NULL;
	size_t spelled = 0;

	results_case(results, bracket ? span_between(name.text, bracket) : name);
	if (!bracket)
		return;
	struct span id = span_between(bracket + 1, name.text + name.length - 1);

	JSON_EACH (parameter, json_is(parameters, JSON_OBJECT) ? parameters : NULL) {
		struct span value = json_text(parameter);
		bool is_in_id = value.length && value.length <= id.length &&
		                span_contains_any_case(id, arena_copy(&results->arena, value));

		spelled += is_in_id ? value.length + 1 : 0;
		if (is_in_id || json_is(parameter, JSON_NUMBER))
			results_parameter(results, json_key(parameter), value);
	}
	if (spelled != id.length + 1)
		results_parameter(results, span_of("id"), id);
}

static void
read_json(struct results *results, const struct json *root)
{
	static const char *const statistics[] = {"min", "median", "mean", "max"};

	results_commit(results, member_text(json_member(root, "commit_info"), "id"));
	results_date(results, member_text(root, "datetime"));
	JSON_EACH (benchmark, json_member(root, "benchmarks")) {
		const struct json *stats =
		    results_require(results, benchmark, "stats", JSON_OBJECT);
		const struct json *rounds = json_member(stats, "data");

		/* People cut the long list short, and say so in it. */
		JSON_EACH (round, json_member(stats, "data"))
			rounds = json_is(round, JSON_NUMBER) ? rounds : NULL;
		start_case(results, benchmark);
		JSON_EACH (round, rounds)
			results_main_value(results, number_value(json_number(round)), span_of("s"));
		if (!json_first(rounds))
			results_main_value(results, member_number(stats, "median"), span_of("s"));
		for (size_t i = 0; i < LENGTH(statistics); i++)
			if (json_member(stats, statistics[i]))
				results_value(results, span_of(statistics[i]),
				              member_number(stats, statistics[i]), span_of("s"));
	}
}

const struct harness pytest_harness = {
    "pytest-benchmark",
    "time",
    .is_table = true,
    .keys = {{{"\"machine_info\"", "\"python_version\"|\"fullname\""}, "{"}},
    .member = "benchmarks",
    .read_json = read_json,
};
