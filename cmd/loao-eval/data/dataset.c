/* Reads a table of runs: finds the columns that have a role, and skips rows that lack one. */
#include "data/dataset.h"

#include <stdlib.h>

#include "base/memory.h"
#include "data/candidates.h"
#include "measure/rows.h"
#include "measure/value.h"

struct reading {
	struct dataset *dataset;
	int app, cycles, id;
	struct measure time;
	struct candidates candidates;
	struct tally no_app, no_time, no_cycles;
};

/* An unknown name gets the nearest match and the list; an absent default names its option too. */
static int
require_column(const struct table *table, const char *name, const char *usual, const char *remedy)
{
	if (!name && table_find(table, usual) == NO_COLUMN)
		complain_at(table_place(table), "%s", remedy);
	return table_require(table, name ? name : usual);
}

static int
optional_column(const struct table *table, const char *name, const char *usual)
{
	if (!name)
		return table_find(table, usual);
	return *name ? table_require(table, name) : NO_COLUMN;
}

static char *
copy_name(const struct table *table, int column)
{
	return column == NO_COLUMN ? NULL : string_copy(table_header(table)->items[column]);
}

/* A time whose unit nothing states is in seconds. */
static struct measure
choose_time(struct table *table, const struct dataset_options *options)
{
	int column = require_column(table, options->time, "runtime_s",
	                            "say which column is the run time, with -y COL");
	struct measure_options chosen = {options->time ? options->time
	                                               : table_header(table)->items[column],
	                                 options->unit, BETTER_UNKNOWN};
	struct measure time = measure_choose(table, &chosen, MEASURE_TO_ADD);

	if (time.kind == MEASURE_RATE || (time.kind == MEASURE_OTHER && *time.unit_name))
		die_at(table_place(table), "\"%s\" is not a time; name the run time with -y",
		       chosen.column);
	if (time.kind != MEASURE_TIME || time.assumed_unit)
		time.unit = SECOND;
	return time;
}

static void
bind_roles(struct reading *reading, struct table *table, const struct dataset_options *options)
{
	struct dataset *dataset = reading->dataset;

	reading->app =
	    options->app
	        ? columns_require_group(table_header(table), options->app, table_place(table))
	        : require_column(table, NULL, "app",
	                         "say which column names the application, with -g COL");
	reading->time = choose_time(table, options);
	reading->cycles = optional_column(table, options->cycles, "cycles");
	reading->id = optional_column(table, options->id, "ncore");
	dataset->time_name = copy_name(table, reading->time.column);
	dataset->cycles_name = copy_name(table, reading->cycles);
	dataset->runs.id_name = copy_name(table, reading->id);
}

static void
read_row(struct reading *reading, struct batch *batch, size_t row)
{
	struct span app = batch_cell(batch, row, reading->app);
	double seconds = measure_read(&reading->time, batch, row, SECOND);
	double cycles = batch_real(batch, row, reading->cycles);
	struct tally *lack = NULL;

	if (!app.length)
		lack = &reading->no_app;
	else if (!(seconds > 0))
		lack = &reading->no_time;
	else if (reading->cycles != NO_COLUMN && !(cycles > 0))
		lack = &reading->no_cycles;
	if (lack) {
		batch_count(batch, row, lack);
		reading->dataset->skipped++;
		return;
	}
	if (reading->dataset->runs.count == INT32_MAX)
		batch_fail(batch, row, NO_COLUMN, "too many rows; study a sample of them");
	runs_add(&reading->dataset->runs, app, batch_optional_cell(batch, row, reading->id),
	         seconds, cycles);
	candidates_read(&reading->candidates, batch, row);
}

static void
require_two_apps(const struct runs *runs, struct place place, bool lacked_cycles)
{
	const char *remedy =
	    lacked_cycles ? "; --cycles '' keeps the rows that have no cycles" : "";

	if (runs->apps.count == 0)
		die_at(place, "no row is left, and a study needs two applications%s", remedy);
	if (runs->apps.count == 1)
		die_at(place,
		       "the only application is \"%s\", and a study needs two: one to hold out and "
		       "one to learn from%s",
		       excerpt(span_of(runs->apps.items[0])).text, remedy);
}

void
dataset_read(struct dataset *dataset, struct table *table, const struct dataset_options *options,
             bool lenient)
{
	struct reading reading = {
	    .dataset = dataset,
	    .no_app = {"row names no application and is skipped",
	               "rows name no application and are skipped"},
	    .no_time = {"row has no positive time and is skipped",
	                "rows have no positive time and are skipped"},
	    .no_cycles = {"row has no cycles and is skipped",
	                  "rows have no cycles and are skipped"},
	};

	*dataset = (struct dataset){.clock = options->clock,
	                            .features_named = options->features.count > 0};
	rows_select(table, ROWS_RUNS, NULL);
	bind_roles(&reading, table, options);
	int roles[] = {reading.app, reading.time.column, reading.cycles, reading.id};

	if (options->features.count)
		candidates_name(&reading.candidates, table, &options->features,
		                reading.time.column);
	else
		candidates_guess(&reading.candidates, table, roles, LENGTH(roles),
		                 &options->excluded);
	candidates_watch_others(&reading.candidates, table, reading.app, reading.time.column);
	for (struct batch *batch; (batch = table_next(table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_row(&reading, batch, row);
	table_require_rows(table);
	bool lacked_cycles = reading.no_cycles.count > 0;
	struct place file = {table_place(table).file};

	tally_report();
	runs_sort(&dataset->runs);
	require_two_apps(&dataset->runs, file, lacked_cycles);
	candidates_finish(&reading.candidates, lenient, dataset);
	dataset->id_could_be_feature =
	    dataset->runs.id_name &&
	    names_index(&dataset->not_features, dataset->runs.id_name) >= 0;
	if (!dataset->features.count)
		die_at(file, "no other column is numeric, so there is nothing to learn from; add "
		             "counters, or name the features with -x");
	samples_sort(&dataset->samples);
}

void
dataset_free(struct dataset *dataset)
{
	runs_free(&dataset->runs);
	samples_free(&dataset->samples);
	names_free(&dataset->features);
	names_free(&dataset->not_features);
	names_free(&dataset->left_out);
	free(dataset->time_name);
	free(dataset->cycles_name);
}
