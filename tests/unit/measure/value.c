/* Which columns are times and rates, and their values in one unit. */
#include "measure/value.h"

#include "base/memory.h"
#include "check.h"
#include "measure/rows.h"

static const struct table_options options = {.threads = 1};

static struct table *
open_text(const char *text)
{
	return table_from_source(source_from_text("test", span_of(text)), &options);
}

static void
check_kinds(const char *list, enum measure_kind kind)
{
	struct span rest = span_of(list), name;

	while (span_split(&rest, ';', &name)) {
		char *text = string_format("k\t%.*s\na\t1\n", SPAN_ARGS(name));
		struct table *table = open_text(text);

		CHECK(measure_of_column(table, 1).kind == kind, "%.*s is not of kind %d",
		      SPAN_ARGS(name), (int)kind);
		table_close(table);
		free(text);
	}
}

/* The table's two values of the kind, where NaN stands for a missing one. */
static void
check_values(const char *text, enum measure_kind kind, double unit, double first, double second)
{
	struct table *table = open_text(text);
	struct measure measure = measure_find(table, kind, "-y");
	double want[] = {first, second};
	size_t count = 0;

	rows_select(table, ROWS_ALL, NULL);
	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows && count < LENGTH(want); row++, count++) {
			double got = measure_read(&measure, batch, row, unit);

			CHECK(got == want[count] || (isnan(got) && isnan(want[count])),
			      "%s gives %g", text, got);
		}
	}
	CHECK(count == LENGTH(want), "%s has %zu rows", text, count);
	table_close(table);
}

static void
check_choice(const char *text, const char *wanted, enum better better)
{
	struct table *table = open_text(text);
	struct measure measure = measure_choose(table, &MEASURE_DEFAULTS, MEASURE_TO_COMPARE);
	const char *name = table_header(table)->items[measure.column];

	CHECK(strcmp(name, wanted) == 0 && measure.better == better, "%s gives %s", text, name);
	table_close(table);
}

/* The table's rows are those of two keys in turn. */
static void
check_key_units(void)
{
	struct table *table =
	    open_text("value,unit,better\n950,ns/iter,\n3,frogs,higher\n2,us,\n4,frogs,higher\n");
	struct measure measure = measure_choose(table, &MEASURE_DEFAULTS, MEASURE_TO_COMPARE);
	struct key_unit units[2] = {{0}};
	const double wanted[] = {950, 3, 2000, 4};
	struct batch *batch = table_next(table);

	for (size_t row = 0; row < LENGTH(wanted); row++)
		CHECK(measure_read_for_key(&measure, batch, row, &units[row % 2]) == wanted[row],
		      "row %zu", row);
	CHECK(units[0].better == BETTER_LOWER && units[1].better == BETTER_HIGHER, "directions");
	table_close(table);
}

int
main(void)
{
	check_kinds(
	    "time;Duration [ms];ns/op;wall_s;compile_time_s;time_per_step_ms;latency;time_steps_s",
	    MEASURE_TIME);
	check_kinds(
	    "gflops;MB/s;ns/day;ns_per_day;items_per_second;tokens_s;samples_sec;fps;bandwidth;"
	    "update rate;Gbit/s;ns_day;cells_s;Mcells_s;msgs_sec",
	    MEASURE_RATE);
	check_kinds("n;s;bytes;flops;ai;hour/ns;miss_rate;memory_mb;energy", MEASURE_OTHER);
	check_values("k\tmean_ms\tstddev_ms\na\t2\t1\nb\t\t1\n", MEASURE_TIME, MICROSECOND, 2000,
	             NAN);
	check_values("k\tGPU Time\na\t500 us\nb\t2 s\n", MEASURE_TIME, SECOND, 0.0005, 2);
	check_values("k\tGPU Time\na\t500 us\nb\t2 ms\n", MEASURE_TIME, 0, 500, 2000);
	check_values("cpu_time\treal_time\ttime_unit\n1\t500\tns\n1\t2\tms\n", MEASURE_TIME,
	             MICROSECOND, 0.5, 2000);
	check_values("name\treal_time\ttime_unit\na\t3\tus\na_stddev\t2\tus\n", MEASURE_TIME,
	             MICROSECOND, 3, NAN);
	check_values("k\tBW\na\t400 GB/s\nb\t1 TB/s\n", MEASURE_RATE, 1, 4e11, 1e12);
	check_values("k\ttokens/s\na\t7\nb\t8\n", MEASURE_RATE, 1, 7, 8);
	check_values("k,runtime_h\na,1\nb,0.5\n", MEASURE_TIME, SECOND, 3600, 1800);
	check_choice("name,time_us,value,unit\na,1,2,ops/sec\n", "value", BETTER_HIGHER);
	check_choice("name,value,unit\na,2,allocs/op\n", "value", BETTER_LOWER);
	check_choice("name,value,unit\na,2,hour/ns\n", "value", BETTER_UNKNOWN);
	check_choice("measurementTime,primaryMetric.score,primaryMetric.scoreUnit\n1 s,2,ops/s\n",
	             "primaryMetric.score", BETTER_HIGHER);
	check_choice("options.min_time,time_kind,fps\n5e-6,wall,60\n", "fps", BETTER_HIGHER);
	check_choice("k,walkers_s\na,1\n", "walkers_s", BETTER_UNKNOWN);
	check_choice("k,physics_s\na,1\n", "physics_s", BETTER_LOWER);
	check_choice("k,zones/cpu_second\na,1\n", "zones/cpu_second", BETTER_HIGHER);
	check_choice("k,cells/wall_time\na,1\n", "cells/wall_time", BETTER_HIGHER);
	check_choice("k,bandwidth_mb_s\na,1\n", "bandwidth_mb_s", BETTER_HIGHER);
	check_choice("k,walkers/cpu_second\na,1\n", "walkers/cpu_second", BETTER_UNKNOWN);
	check_choice("k,seconds_per_step\na,1\n", "seconds_per_step", BETTER_LOWER);
	check_key_units();
	return check_finish();
}
