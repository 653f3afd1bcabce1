/* Google Benchmark's reports, and its JSON. */
#include "harness/readers/google.h"

#include <stdlib.h>

#include "base/memory.h"

/* The numbers of a report that are not counters. */
static const char settings[] = "family_index per_family_instance_index repetitions "
                               "repetition_index threads iterations";

void
google_add_report(struct reports *reports, struct report report)
{
	report.first_value = reports->value_count;
	APPEND(reports->items, reports->count, reports->capacity, report);
}

void
google_add_value(struct reports *reports, struct span metric, double value, struct span unit)
{
	if (span_is(metric, "bytes_per_second"))
		unit = span_of("B/s");
	else if (span_is(metric, "items_per_second"))
		unit = span_of("op/s");
	if (isfinite(value) || span_is(metric, "real_time"))
		APPEND(reports->values, reports->value_count, reports->value_capacity,
		       (struct report_value){metric, unit, value});
}

bool
google_is_time_unit(struct span unit)
{
	return span_is_listed(unit, "ns us ms s");
}

static void
add_result(struct results *results, const struct reports *reports, size_t index, struct span name)
{
	const struct report *report = &reports->items[index];
	size_t end = index + 1 < reports->count ? report[1].first_value : reports->value_count;

	results_case_from_path(results, name, ':');
	if (report->status != RESULT_OK)
		results_status(results, report->status);
	for (size_t i = report->first_value; report->status == RESULT_OK && i < end; i++)
		results_value(results, reports->values[i].metric, reports->values[i].value,
		              reports->values[i].unit);
}

static bool
is_statistic(const struct report *report, struct span benchmark, const char *suffix)
{
	return report->kind != REPORT_RUN && report->name.length > benchmark.length &&
	       span_equal((struct span){report->name.text, benchmark.length}, benchmark) &&
	       span_starts(span_after(report->name, benchmark.length), suffix);
}

/*
 * How many statistics start here.  A benchmark's own name can end in _mean.  The statistic of that
 * name has _median or _stddev after it, and all statistics have one count of iterations.
 */
static size_t
count_statistics(const struct reports *reports, size_t first, struct span *benchmark)
{
	const struct report *mean = &reports->items[first];
	size_t count = 1;

	if (mean->kind == REPORT_RUN || !span_ends(mean->name, "_mean"))
		return 0;
	*benchmark = (struct span){mean->name.text, mean->name.length - strlen("_mean")};
	while (first + count < reports->count && is_statistic(&mean[count], *benchmark, "_") &&
	       mean[count].iterations == mean->iterations && !span_ends(mean[count].name, "_mean"))
		count++;
	/* In a log that was cut, the runs before it must do. */
	if (mean->kind == REPORT_STATISTIC ||
	    (first > 1 && span_equal(mean[-2].name, *benchmark) &&
	     (first + 1 == reports->count || mean[1].status == RESULT_FAILED)))
		return count;
	return count > 1 && (is_statistic(&mean[1], *benchmark, "_median") ||
	                     is_statistic(&mean[1], *benchmark, "_stddev"))
	           ? count
	           : 0;
}

void
google_end_process(struct results *results, struct reports *reports)
{
	struct map run = {0};

	for (size_t i = 0; i < reports->count;) {
		const struct report *report = &reports->items[i];
		struct span benchmark;
		size_t statistics = count_statistics(reports, i, &benchmark);

		if (!statistics && report->kind != REPORT_STATISTIC) {
			map_add(&run, report->name);
			add_result(results, reports, i, report->name);
		} else if (statistics && map_find(&run, benchmark) == MAP_ABSENT) {
			bool has_median =
			    statistics > 1 && is_statistic(&report[1], benchmark, "_median");

			add_result(results, reports, i + has_median, benchmark);
		}
		i += MAX(statistics, 1U);
	}
	results->process++;
	map_free(&run);
	free(reports->items);
	free(reports->values);
	*reports = (struct reports){0};
}

static void
read_report(const struct results *results, struct reports *reports, const struct json *item)
{
	struct report report = {json_text(results_require(results, item, "name", JSON_STRING)),
	                        member_number(item, "iterations")};
	struct span type = member_text(item, "run_type"), unit = member_text(item, "time_unit");

	if (type.length)
		report.kind = span_is(type, "aggregate") ? REPORT_STATISTIC : REPORT_RUN;
	if (span_is(member_text(item, "error_occurred"), "true"))
		report.status = RESULT_FAILED;
	else if (span_is(member_text(item, "skipped"), "true"))
		report.status = RESULT_SKIPPED;
	if (json_member(item, "big_o") || json_member(item, "rms"))
		return;
	google_add_report(reports, report);
	if (!json_is(json_member(item, "real_time"), JSON_NUMBER))
		google_add_value(reports, span_of("real_time"), NAN, unit);
	JSON_EACH (member, item) {
		struct span name = json_key(member);
		bool is_time = span_is(name, "real_time") || span_is(name, "cpu_time");

		if (json_is(member, JSON_NUMBER) && !span_is_listed(name, settings))
			google_add_value(reports, name, number_value(json_number(member)),
			                 is_time && unit.length ? unit
			                                        : span_of(is_time ? "ns" : ""));
	}
}

static void
read_json(struct results *results, const struct json *root)
{
	struct reports reports = {0};

	results_date(results, member_text(json_member(root, "context"), "date"));
	JSON_EACH (item, json_member(root, "benchmarks"))
		read_report(results, &reports, item);
	google_end_process(results, &reports);
}

const struct harness google_json_harness = {
    "Google Benchmark",
    "real_time",
    "name",
    .is_table = true,
    .keys = {{{"\"context\"|\"benchmarks\"", "\"real_time\"|\"mhz_per_cpu\""}, "{"}},
    .member = "benchmarks",
    .read_json = read_json,
};
