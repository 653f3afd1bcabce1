/* github-action-benchmark's data.js.  Of a commit only the id is read: the rest names people. */
#include "harness/readers/reader.h"

/* The action calls every tool's numbers better lower, but for three.  A known unit says more. */
static enum result_direction
direction_of(struct span tool, struct span unit)
{
	if (span_is(tool, "customBiggerIsBetter"))
		return DIRECTION_HIGHER;
	if (span_is(tool, "customSmallerIsBetter"))
		return DIRECTION_LOWER;
	return span_contains(unit, "/") ? DIRECTION_BY_UNIT : DIRECTION_LOWER;
}

static void
read_entry(struct results *results, struct span suite, const struct json *entry)
{
	results->process++;
	results_commit(results, member_text(json_member(entry, "commit"), "id"));
	results_date_ms(results, member_number(entry, "date"));
	JSON_EACH (bench, results_require(results, entry, "benches", JSON_ARRAY)) {
		struct span units = member_text(bench, "unit"), unit = units;

		/* For Go, the rest of the line can follow the unit. */
		span_split(&units, '\t', &unit);
		results->direction = direction_of(member_text(entry, "tool"), unit);
		results_case(results, member_text(bench, "name"));
		results_parameter(results, span_of("suite"), suite);
		results_main_value(results, member_number(bench, "value"), span_trim(unit));
	}
}

static void
read_json(struct results *results, const struct json *root)
{
	JSON_EACH (suite, results_require(results, root, "entries", JSON_OBJECT))
		JSON_EACH (entry, suite)
			read_entry(results, json_key(suite), entry);
}

const struct harness github_action_harness = {
    "github-action-benchmark",
    "value",
    .keys = {{{"\"entries\"", "\"benches\"|\"repoUrl\""}, "{"}},
    .member = "entries",
    .read_json = read_json,
};
