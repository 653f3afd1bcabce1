/* github-action-benchmark's data.js.  Of a commit only the id is read: the rest names people. */
#include "harness/readers/reader.h"
#include "table/keys.h"

/* The action takes most tools' numbers as better lower, even JMH's rates.  A unit says more. */
static enum result_direction
direction_of(struct span tool, enum result_direction of_unit)
{
	if (span_is(tool, "customBiggerIsBetter"))
		return DIRECTION_HIGHER;
	return span_is(tool, "customSmallerIsBetter") || !of_unit ? DIRECTION_LOWER : of_unit;
}

/* One name can have a time and a rate, as with JMH's modes.  The second needs its unit in its case.
 */
static bool
has_other_unit(struct map *names, struct map *firsts, struct span name, struct span unit)
{
	struct buffer text = {0};
	size_t known = names->count, number = map_add(names, name);
	struct span pair = KEY_JOIN(&text, BYTES_OF(number), unit);
	bool is_other =
	    (number == known ? map_add(firsts, pair) : map_find(firsts, pair)) == MAP_ABSENT;

	buffer_free(&text);
	return is_other;
}

static void
read_suite(struct results *results, const struct json *suite)
{
	struct map names = {0}, firsts = {0};

	JSON_EACH (entry, suite) {
		results->process++;
		results_commit(results, member_text(json_member(entry, "commit"), "id"));
		results_date_ms(results, member_number(entry, "date"));
		JSON_EACH (bench, results_require(results, entry, "benches", JSON_ARRAY)) {
			struct span name = member_text(bench, "name");
			struct span units = member_text(bench, "unit"), unit = units;

			/* The action keeps Google Benchmark's spreads, which must not meet a gate.
			 */
			if (results->request.is_judging &&
			    span_is(member_text(entry, "tool"), "googlecpp") &&
			    (span_ends(name, "_stddev") || span_ends(name, "_cv")))
				continue;
			/* For Go, the rest of the line can follow the unit. */
			span_split(&units, '\t', &unit);
			struct conversion base = results_conversion(span_trim(unit));

			results->direction =
			    direction_of(member_text(entry, "tool"), base.direction);
			results_case(results, name);
			results_condition(results, "suite", json_key(suite));
			if (has_other_unit(&names, &firsts, name, base.to))
				results_parameter(results, span_of("unit"), base.to);
			results_main_value(results, member_number(bench, "value"), span_trim(unit));
		}
	}
	map_free(&names);
	map_free(&firsts);
}

static void
read_json(struct results *results, const struct json *root)
{
	JSON_EACH (suite, results_require(results, root, "entries", JSON_OBJECT))
		read_suite(results, suite);
}

const struct harness github_action_harness = {
    "github-action-benchmark",
    "value",
    .keys = {{{"\"entries\"", "\"benches\"|\"repoUrl\""}, "{"}},
    .member = "entries",
    .read_json = read_json,
};
