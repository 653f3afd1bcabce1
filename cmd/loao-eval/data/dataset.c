/* Reads a table of runs: finds the columns that have a role, and skips rows that lack one. */
#include "data/dataset.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "measure/rows.h"
#include "measure/value.h"

/* The columns that may become features.  Only the last row settles whether one is numeric. */

/* A zeroed one is empty.  It borrows names from the table. */
struct candidates {
	struct candidate *items;
	size_t count, capacity;
	size_t wanted; /* the first so many can be features, and the rest are only watched */
	bool named;
	size_t rows;
	struct place header;
};

struct candidate {
	const char *name;
	int column;
	double *values; /* in input order */
	size_t capacity;

	size_t numbers, others; /* cells; missing ones are neither */
	bool ambiguous;         /* one of the others is like 1,234 */
	struct place first_other;
	struct excerpt first_text;
};

struct rejected {
	struct tally mixed, taken_as_missing;
	struct names unnamed, repeated; /* for the warnings */
	struct map names;
	bool lenient;
};

static void
add_candidate(struct candidates *candidates, const struct table *table, int column)
{
	candidates->header = table_place(table);
	APPEND(candidates->items, candidates->count, candidates->capacity,
	       (struct candidate){table_header(table)->items[column], column});
}

/* The named columns, in which text is an error.  The column of the time cannot be one. */
static void
candidates_name(struct candidates *candidates, const struct table *table, const struct names *names,
                int time)
{
	int *columns = columns_require_each(table_header(table), names, "-x", table_place(table));

	candidates->named = true;
	for (size_t i = 0; i < names->count; i++) {
		if (columns[i] == time)
			die_usage("-x names \"%s\", which is the time to predict", names->items[i]);
		add_candidate(candidates, table, columns[i]);
	}
	free(columns);
}

static bool
is_among(int column, const int *columns, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (columns[i] == column)
			return true;
	return false;
}

/* All columns but those with a role and those that are excluded. */
static void
candidates_guess(struct candidates *candidates, const struct table *table, const int *roles,
                 size_t role_count, const struct names *excluded)
{
	const struct names *header = table_header(table);
	int *unwanted = columns_require_each(header, excluded, "--exclude", table_place(table));

	for (int column = 0; (size_t)column < header->count; column++)
		if (!is_among(column, roles, role_count) &&
		    !is_among(column, unwanted, excluded->count))
			add_candidate(candidates, table, column);
	free(unwanted);
}

/* After either: the remaining columns, so that the summary can list those that are numeric. */
static void
candidates_watch_others(struct candidates *candidates, const struct table *table, int app, int time)
{
	size_t columns = table_header(table)->count;
	bool *is_taken = allocate(columns, sizeof *is_taken);

	candidates->wanted = candidates->count;
	is_taken[app] = is_taken[time] = true;
	for (size_t i = 0; i < candidates->wanted; i++)
		is_taken[candidates->items[i].column] = true;
	for (size_t column = 0; column < columns; column++)
		if (!is_taken[column])
			add_candidate(candidates, table, (int)column);
	free(is_taken);
}

static double
classify_cell(struct candidate *candidate, const struct batch *batch, size_t row)
{
	struct number number = batch_try_number(batch, row, candidate->column);

	if (number_is_present(number)) {
		candidate->numbers++;
	} else if (number.kind != NUMBER_MISSING && candidate->others++ == 0) {
		candidate->ambiguous = number.kind != NUMBER_TEXT;
		candidate->first_other = batch_place(batch, row, candidate->column);
		candidate->first_text = excerpt(batch_cell(batch, row, candidate->column));
	}
	return number_value(number);
}

static void
candidates_read(struct candidates *candidates, struct batch *batch, size_t row)
{
	for (size_t i = candidates->wanted; i < candidates->count; i++)
		if (!candidates->items[i].others)
			classify_cell(&candidates->items[i], batch, row);
	for (size_t i = 0; i < candidates->wanted; i++) {
		struct candidate *candidate = &candidates->items[i];

		candidate->values = reserve(candidate->values, &candidate->capacity,
		                            candidates->rows + 1, sizeof(double));
		candidate->values[candidates->rows] =
		    candidates->named ? batch_real(batch, row, candidate->column)
		                      : classify_cell(candidate, batch, row);
	}
	candidates->rows++;
}

/* A column of nothing but text is plainly a label, and is left out without a warning. */
static bool
is_numeric(const struct candidate *candidate, struct rejected *rejected)
{
	const char *text = candidate->first_text.text;

	if (!candidate->others)
		return true;
	if (candidate->ambiguous) {
		tally_warn(&rejected->mixed, candidate->first_other,
		           "\"%s\" has an unclear decimal mark, so the column is not a feature; "
		           "--decimal settles it",
		           text);
	} else if (candidate->numbers && rejected->lenient) {
		tally_add(&rejected->taken_as_missing, candidate->first_other,
		          (int64_t)candidate->others);
		return true;
	} else if (candidate->numbers) {
		tally_warn(
		    &rejected->mixed, candidate->first_other,
		    "\"%s\" is not a number, so the column is not a feature; --lenient keeps "
		    "it, with such cells missing (%zu of them)",
		    text, candidate->others);
	}
	return false;
}

/* R and pandas write row numbers under an empty name, and a join can repeat a column. */
static bool
has_own_name(const struct candidate *candidate, struct rejected *rejected)
{
	size_t known = rejected->names.count;

	if (!*candidate->name) {
		char position[NUMBER_ROOM];

		snprintf(position, sizeof position, "column %d", candidate->column + 1);
		if (candidate->numbers)
			names_add(&rejected->unnamed, span_of(position));
		return false;
	}
	if (map_add(&rejected->names, span_of(candidate->name)) == known)
		return true;
	if (names_index(&rejected->repeated, candidate->name) < 0)
		names_add(&rejected->repeated, span_of(candidate->name));
	return false;
}

/* Frees the list. */
static void
warn_of_columns(struct place header, const char *what, struct names *names)
{
	char *list = names_join(names);

	if (names->count)
		warning_at(header, "%s: %s", what, list);
	free(list);
	names_free(names);
}

static void
add_feature(struct dataset *dataset, const struct candidate *candidate)
{
	struct samples *samples = &dataset->samples;
	double *values = samples->values + samples->features++ * samples->rows;

	for (size_t row = 0; row < samples->rows; row++)
		values[row] = candidate->values[dataset->runs.items[row].added];
	names_add(&dataset->features, span_of(candidate->name));
}

/* Notes a column that is no feature, for the summary.  One with no name goes by its position. */
static void
note_unused(struct dataset *dataset, const struct candidate *candidate, bool was_wanted)
{
	char *name = *candidate->name ? string_copy(candidate->name)
	                              : string_format("column %d", candidate->column + 1);

	if (candidate->numbers && !candidate->others)
		names_add(&dataset->not_features, span_of(name));
	else if (was_wanted && *candidate->name && names_index(&dataset->left_out, name) < 0 &&
	         names_index(&dataset->features, name) < 0)
		names_add(&dataset->left_out, span_of(name));
	free(name);
}

/* Fills in the features of a dataset whose runs are sorted, and frees the candidates. */
static void
candidates_finish(struct candidates *candidates, bool lenient, struct dataset *dataset)
{
	struct rejected rejected = {
	    .mixed = {"column is left out for such a cell", "columns are left out for such cells"},
	    .taken_as_missing = {"cell of a feature is not a number and is taken as missing",
	                         "cells of features are not numbers and are taken as missing"},
	    .lenient = lenient,
	};

	dataset->samples.rows = candidates->rows;
	dataset->samples.values = allocate(candidates->wanted * candidates->rows, sizeof(double));
	for (size_t i = 0; i < candidates->count; i++) {
		struct candidate *candidate = &candidates->items[i];
		bool is_wanted = i < candidates->wanted;

		if (is_wanted && (candidates->named || (is_numeric(candidate, &rejected) &&
		                                        has_own_name(candidate, &rejected))))
			add_feature(dataset, candidate);
		else
			note_unused(dataset, candidate, is_wanted);
		free(candidate->values);
	}
	tally_report();
	warn_of_columns(candidates->header, "columns with no name are not features",
	                &rejected.unnamed);
	warn_of_columns(candidates->header, "only the first column of a repeated name is a feature",
	                &rejected.repeated);
	map_free(&rejected.names);
	free(candidates->items);
}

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
