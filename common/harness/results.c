#include "harness/results.h"

#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "harness/readers/reader.h"
#include "number/date.h"
#include "number/elementary.h"

enum { MOST_PARAMETERS = 1000, MOST_ROWS = 20000000 };

/* Whole runs whose levels are further apart than this are not repeats. */
#define WIDEST_NOISE 1.25

static const char *
keep(struct results *results, struct span text)
{
	size_t number = map_add(&results->texts, text.length ? text : span_of(""));

	return results->texts.keys[number].text;
}

void
results_start_file(struct results *results, const char *file)
{
	results->file = keep(results, span_of(file));
	results->commit = results->date = "";
}

void
results_start(struct results *results, const struct harness *harness)
{
	results->harness = harness;
	results->first_harness = results->first_harness ? results->first_harness : harness;
	results->main_metric = harness->metric;
	results->direction = DIRECTION_BY_UNIT;
	results->commit = results->date = "";
	results->process++;
}

void
results_case(struct results *results, struct span benchmark)
{
	const char *name = keep(results, benchmark);

	results->present = arena_allocate(&results->arena, sizeof *results->present);
	*results->present =
	    (struct result_case){name, name, results->file, results->commit, results->date};
}

static void
add_parameter(struct results *results, struct span name, struct span value, bool is_shown)
{
	size_t known = results->parameter_names.count;
	size_t number = map_add(&results->parameter_names, name);
	struct parameter added = {number, keep(results, value)};
	struct parameter **last = &results->present->parameters;

	if (number == MOST_PARAMETERS)
		die_at(
		    (struct place){results->file},
		    "the parameters pass the limit of %d names; convert fewer benchmarks at once",
		    MOST_PARAMETERS);
	if (number == known)
		APPEND(results->columns, known, results->column_capacity,
		       (struct parameter_column){added.value});
	results->columns[number].is_shown |=
	    is_shown || results->columns[number].first_value != added.value;
	for (; *last; last = &(*last)->next)
		if ((*last)->column == number) { /* a name that comes twice has one column */
			results_parameter(results, span_of(""), value);
			return;
		}
	*last = arena_allocate(&results->arena, sizeof **last);
	**last = added;
}

void
results_parameter(struct results *results, struct span name, struct span value)
{
	if (!name.length)
		name = span_of(arena_format(&results->arena, "arg%d", ++results->present->unnamed));
	if (value.length)
		add_parameter(results, name, value, true);
}

void
results_condition(struct results *results, const char *name, struct span value)
{
	if (value.length)
		add_parameter(results, span_of(name), value, false);
}

/* Words stay in the benchmark's name until a number or a named parameter has come. */
void
results_case_from_path(struct results *results, struct span name, char sign)
{
	struct span rest = name, part;
	struct buffer benchmark = {0};

	results_case(results, name);
	for (bool is_first = true; span_split(&rest, '/', &part); is_first = false) {
		struct span value = part, key;
		bool is_flag = span_is_listed(part, "real_time manual_time process_time");

		span_split(&value, sign, &key);
		if (!is_first && span_count(part, sign) == 1 && key.length && value.length)
			results_parameter(results, key, value);
		else if (!is_first && !is_flag && part.length &&
		         (results->present->parameters || !isnan(number_parse_real(part))))
			results_parameter(results, span_of(""), part);
		else
			buffer_format(&benchmark, "%s%.*s", is_first ? "" : "/", SPAN_ARGS(part));
	}
	results->present->benchmark = keep(results, buffer_span(&benchmark));
	buffer_free(&benchmark);
}

static void
add_row(struct results *results, struct span metric, struct span unit, struct result row)
{
	if (results->count == MOST_ROWS)
		die_at((struct place){results->file},
		       "the values pass the limit of %d; convert fewer files at once", MOST_ROWS);
	row.of = results->present;
	row.metric = keep(results, metric);
	row.unit = keep(results, unit);
	row.process = results->process;
	row.direction = results->direction;
	APPEND(results->rows, results->count, results->capacity, row);
}

static bool
wants(const struct results *results, const char *metric)
{
	return names_index(&results->request.metrics, metric) >= 0;
}

void
results_value(struct results *results, struct span metric, double value, struct span unit)
{
	size_t number = map_add(&results->metrics, metric);
	bool is_main = span_is(metric, results->main_metric);

	results->seen++;
	if ((is_main && !results->request.metrics.count) || wants(results, "all") ||
	    wants(results, results->metrics.keys[number].text))
		add_row(results, metric, unit,
		        (struct result){.value = value,
		                        .status = isfinite(value) ? RESULT_OK : RESULT_FAILED});
}

void
results_main_value(struct results *results, double value, struct span unit)
{
	results_value(results, span_of(results->main_metric), value, unit);
}

void
results_status(struct results *results, enum result_status status)
{
	const struct names *metrics = &results->request.metrics;
	bool is_main = !metrics->count || wants(results, "all");
	const char *main_metric = results->main_metric ? results->main_metric : "";

	results->seen++;
	for (size_t i = 0; i < (is_main ? 1 : metrics->count); i++)
		add_row(results, span_of(is_main ? main_metric : metrics->items[i]), span_of(""),
		        (struct result){.status = status});
}

void
results_fail_since(struct results *results, size_t first)
{
	for (size_t i = first; i < results->count; i++)
		results->rows[i].status = RESULT_FAILED;
}

/* The mean logarithm of the values of the process at `first`.  Its rows stop before *end. */
static double
level_of_run(const struct results *results, size_t first, size_t *end)
{
	const struct result *rows = results->rows;
	double sum = 0, count = 0;

	for (*end = first; *end < results->count && rows[*end].process == rows[first].process;
	     ++*end)
		if (rows[*end].status == RESULT_OK && rows[*end].value > 0) {
			sum += elementary_log(rows[*end].value);
			count++;
		}
	return count > 0 ? sum / count : NAN;
}

/* Runs are of one kind if they start with the same case, and have as many rows. */
static size_t
kind_of_run(struct map *kinds, const struct result_case *of, size_t rows)
{
	struct buffer key = {0};

	buffer_format(&key, "%zu %s", rows, of->benchmark);
	for (const struct parameter *at = of->parameters; at; at = at->next)
		buffer_format(&key, "\t%s", at->value);
	size_t kind = map_add(kinds, buffer_span(&key));

	buffer_free(&key);
	return kind;
}

void
results_number_unlike_runs(struct results *results, size_t first)
{
	struct map kinds = {0};
	struct kind {
		double least, most;
		int numbered;
	} *items = allocate(results->count - first + 1, sizeof *items);

	for (int pass = 0; pass < 2; pass++) {
		for (size_t at = first, end; at < results->count; at = end) {
			double level = level_of_run(results, at, &end);
			size_t known = kinds.count;
			struct kind *kind =
			    &items[kind_of_run(&kinds, results->rows[at].of, end - at)];

			kind->least = kinds.count > known ? level : fmin(kind->least, level);
			kind->most = kinds.count > known ? level : fmax(kind->most, level);
			if (pass == 0 || !results->rows[at].of->is_vague ||
			    !(kind->most - kind->least > elementary_log(WIDEST_NOISE)))
				continue;
			struct number_text number = number_text(++kind->numbered, 0);

			for (size_t row = at; row < end; row++) {
				results->present = results->rows[row].of;
				if (row == at || results->present != results->rows[row - 1].of)
					results_parameter(results, span_of("run"),
					                  span_of(number.text));
			}
		}
	}
	map_free(&kinds);
	free(items);
}

void
results_fail_file(struct results *results)
{
	results->process++;
	results_case(results, span_of("(no results)"));
	results_status(results, RESULT_FAILED);
}

void
results_commit(struct results *results, struct span commit)
{
	results->commit =
	    span_is_listed(commit, "unversioned unknown") ? "" : keep(results, commit);
}

static void
set_date(struct results *results, struct date day, int seconds, const char *zone)
{
	results->date =
	    arena_format(&results->arena, "%04d-%02d-%02dT%02d:%02d:%02d%s", day.year, day.month,
	                 day.day, seconds / 3600, seconds / 60 % 60, seconds % 60, zone);
}

void
results_date(struct results *results, struct span date)
{
	const char *text = keep(results, date);
	struct tm parts = {0};
	double seconds;

	if (date_parse(date, &seconds))
		results->date = text;
	else if (strptime(text, "%a %b %d %H:%M:%S %Y", &parts))
		set_date(results,
		         (struct date){parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday},
		         (parts.tm_hour * 60 + parts.tm_min) * 60 + parts.tm_sec, "");
}

void
results_date_ms(struct results *results, double milliseconds)
{
	const double year_10000 = 253402300800e3;

	results->date = "";
	if (milliseconds >= 0 && milliseconds < year_10000) {
		int64_t seconds = (int64_t)(milliseconds / 1000);

		set_date(results, date_from_days(seconds / SECONDS_IN_DAY),
		         (int)(seconds % SECONDS_IN_DAY), "Z");
	}
}

const struct json *
results_require(const struct results *results, const struct json *object, const char *key,
                enum json_type type)
{
	const struct json *member = json_member(object, key);

	if (!json_is(member, type))
		die_at(json_place(results->document, object),
		       "this result lacks the \"%s\" that %s writes; to read the file as a table, "
		       "give another filter --rows",
		       key, results->harness->name);
	return member;
}

const char *
results_missing_metric(const struct results *results)
{
	const struct names *wanted = &results->request.metrics;

	for (size_t i = 0; results->metrics.count && i < wanted->count; i++)
		if (strcmp(wanted->items[i], "all") != 0 &&
		    map_find(&results->metrics, span_of(wanted->items[i])) == MAP_ABSENT)
			return wanted->items[i];
	return NULL;
}

void
results_require_metrics(const struct results *results)
{
	const char *missing = results_missing_metric(results);
	struct names known = {0};

	if (!missing && results->count)
		return;
	for (size_t i = 0; i < results->metrics.count; i++)
		names_add(&known, results->metrics.keys[i]);
	die_at((struct place){results->file}, "there is no metric \"%s\"; choose from: %s",
	       missing ? missing : results->main_metric, names_join(&known));
}

void
results_close(struct results *results)
{
	free(results->rows);
	free(results->columns);
	map_free(&results->texts);
	map_free(&results->metrics);
	map_free(&results->parameter_names);
	arena_free(&results->arena);
}
