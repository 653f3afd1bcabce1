/* One of the files under airspeed velocity's results/MACHINE, in version 1 or 2. */
#include "harness/readers/reader.h"

enum { MOST_COMBINATIONS = 1000000 };

struct metric {
	const char *name, *unit;
};

/* A benchmark's entry is a list in version 2, and an object or a bare result in version 1. */
static const struct json *
field(const struct json *root, const struct json *entry, const char *name)
{
	size_t index = 0;

	if (json_is(entry, JSON_OBJECT))
		return json_member(entry, name);
	JSON_EACH (column, json_member(root, "result_columns")) {
		if (span_is(json_text(column), name))
			return json_item(entry, index);
		index++;
	}
	return strcmp(name, "result") == 0 ? entry : NULL;
}

/* The start of the function's name says what it measures. */
static struct metric
find_metric(struct span name)
{
	struct span function = name;

	while (span_split(&name, '.', &function))
		continue;
	if (span_starts_any_case(function, "time"))
		return (struct metric){"time", "s"};
	if (span_starts_any_case(function, "mem") || span_starts_any_case(function, "peakmem"))
		return (struct metric){"memory", "B"};
	return (struct metric){"track", ""};
}

/* The values are Python's reprs, and the last parameter varies fastest. */
static void
add_combination(struct results *results, const struct json *parameters, size_t index, size_t count)
{
	JSON_EACH (values, parameters) {
		count /= MAX(values->length, 1U);
		struct span value = json_text(json_item(values, index / count));

		index %= count;
		if (value.length > 2 && span_starts(value, "'") && span_ends(value, "'"))
			value = (struct span){value.text + 1, value.length - 2};
		results_parameter(results, span_of(""), value);
	}
}

static size_t
count_combinations(const struct results *results, const struct json *parameters, size_t most)
{
	size_t count = 1;

	JSON_EACH (values, parameters) {
		if (values->length > most / count)
			die_at(json_place(results->document, values),
			       "the parameters pass the limit of %d combinations in a file",
			       MOST_COMBINATIONS);
		count *= MAX(values->length, 1U);
	}
	return count;
}

/* A median of null has failed, and one of NaN was skipped. */
static void
add_values(struct results *results, const struct json *median, const struct json *samples,
           struct metric metric)
{
	struct span name = span_of(metric.name), unit = span_of(metric.unit);

	if (span_is(json_text(median), "NaN")) {
		if (span_is(name, results->main_metric))
			results_status(results, RESULT_SKIPPED);
	} else if (!json_is(median, JSON_NUMBER) || !json_first(samples)) {
		results_value(results, name, number_value(json_number(median)), unit);
	} else {
		JSON_EACH (sample, samples)
			results_value(results, name, number_value(json_number(sample)), unit);
	}
}

static void
read_benchmark(struct results *results, const struct json *root, const struct json *entry,
               size_t *room)
{
	const struct json *medians = field(root, entry, "result"),
	                  *samples = field(root, entry, "samples");
	const struct json *parameters = field(root, entry, "params");
	const struct json *median = json_is(medians, JSON_ARRAY) ? json_first(medians) : medians;
	const struct json *sample = json_first(samples);
	struct metric metric = find_metric(json_key(entry));
	size_t count = count_combinations(results, parameters, *room);
	struct span environment = member_text(root, "env_name");

	*room -= MIN(count, *room);
	results->main_metric =
	    results->request.is_judging && *metric.unit ? metric.name : asv_harness.metric;
	for (size_t i = 0; i < count; i++) {
		results_case(results, json_key(entry));
		add_combination(results, parameters, i, count);
		/* An existing environment is named after its path, which may name its user. */
		results_condition(results, "env",
		                  span_starts(environment, "existing") ? span_of("existing")
		                                                       : environment);
		results->process++;
		add_values(results, median, sample, metric);
		if (median && median != medians)
			median = json_next(medians, median);
		sample = json_next(samples, sample);
	}
}

static void
read_json(struct results *results, const struct json *root)
{
	size_t room = MOST_COMBINATIONS;

	results->direction = DIRECTION_LOWER;
	results_commit(results, member_text(root, "commit_hash"));
	results_date_ms(results, member_number(root, "date"));
	JSON_EACH (entry, results_require(results, root, "results", JSON_OBJECT))
		read_benchmark(results, root, entry, &room);
}

const struct harness asv_harness = {
    "asv",
    "time",
    .keys = {{{"\"commit_hash\"", "\"requirements\"|\"result_columns\"|\"env_name\""}, "{"}},
    .member = "results",
    .read_json = read_json,
};
