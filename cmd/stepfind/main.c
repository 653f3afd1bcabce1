/* stepfind: when each benchmark's history changed and stayed changed.  See staircase.h. */
#include <stdlib.h>

#include "cli/percent.h"
#include "measure/key.h"
#include "measure/rows.h"
#include "report.h"
#include "table/columns.h"

#define USUAL_MIN_CHANGE 3.0

/* The columns that can be x, best first. */
#define X_NAMES "commit sha revision rev version date timestamp night day build run index"

struct settings {
	struct names keys;
	const char *x, *min_change, *fail_slower;
	struct measure_options y;
	int64_t last;
	bool points;
};

static const struct option_spec options[] = {
    {'k', "keys", "COLS", "what identifies a benchmark (its name and parameters)",
     OPTION(LIST, settings, keys)},
    {'x', "x", "COL", "the commit, date or number of each run", OPTION(TEXT, settings, x)},
    {'y', "y", "COL", "the measurement, or a harness's metric (the time or rate)",
     OPTION(TEXT, settings, y.column)},
    {0, "unit", "UNIT", UNIT_HELP, OPTION(TEXT, settings, y.unit)},
    {0, "better", "WAY", "lower or higher, if -y is no known time or rate",
     OPTION(CHOICE, settings, y.better), .choices = BETTER_CHOICES},
    {0, "min-change", "PCT", "ignore steps of under PCT percent (3)",
     OPTION(TEXT, settings, min_change)},
    {0, "fail-slower", "PCT", "fail if a slowdown of over PCT percent was not undone",
     OPTION(TEXT, settings, fail_slower)},
    {0, "last", "N", "fail only for a slowdown among the last N points",
     OPTION(INTEGER, settings, last), 3, 1e15},
    {0, "points", NULL, "write every point with its level, for svgplot",
     OPTION(FLAG, settings, points)},
    {0},
};

static const struct command command = {
    "stepfind",
    "when each benchmark's history changed and stayed changed",
    "[-k COLS] [-x COL] [-y COL] [OPTION...] [FILE | FOLDER...]",
    "stepfind --fail-slower 5 --last 20 nightly/\n"
    "stepfind -k benchmark -x date --points history.csv | svgplot > steps.svg",
    options,
};

static struct harness_table
open_input(struct filter *filter, struct settings *settings)
{
	struct names metrics = {(char **)&settings->y.column, settings->y.column != NULL};

	filter->input.labels = &settings->keys;
	filter->input.rewindable = !filter_given(filter, "keys");
	struct harness_table input = harness_open(
	    &filter->files, &filter->input,
	    (struct harness_request){metrics, settings->keys, settings->x, .is_judging = true});

	if (input.is_harness && names_index(&metrics, "all") >= 0)
		names_add(&input.keys, span_of("metric"));
	if (input.is_harness)
		settings->y.column = "value";
	return input;
}

/* NO_COLUMN stands for the files' names.  One log of a harness can hold a process for each night.
 */
static int
choose_x(const struct harness_table *input, const char *name)
{
	struct table *table = input->table;
	const struct names *header = table_header(table);
	int file = input->files.count > 1
	               ? NO_COLUMN
	               : table_find(table, input->is_harness ? "process" : "file");

	if (name)
		return strcmp(name, "file") == 0 && table_find(table, name) == NO_COLUMN
		           ? NO_COLUMN
		           : table_require(table, name);
	if (input->is_harness && input->files.count >= FEWEST_POINTS &&
	    !table_sample_cell(table, table_find(table, "commit")).length)
		return NO_COLUMN;
	for (struct span rest = span_of(X_NAMES), word; span_split(&rest, ' ', &word);)
		for (int column = 0; column < (int)header->count; column++)
			if (span_is_any_case(word, header->items[column]) &&
			    table_sample_cell(table, column).length)
				return column;
	if (input->files.count <= 1 && file == NO_COLUMN)
		die_usage("which column puts the runs in order? Give -x with one of %s",
		          names_join(header));
	return file;
}

static void
choose_keys(struct names *keys, const struct histories *histories)
{
	const struct harness_table *input = histories->input;

	for (size_t i = 0; i < input->keys.count; i++)
		names_add(keys, span_of(input->keys.items[i]));
	if (input->is_harness)
		return;
	key_add_name(keys, input->table);
	if (histories->x != NO_COLUMN)
		key_add_parameters(
		    keys, input->table,
		    (struct key_search){&histories->y, histories_x_name(histories), NULL, "-k"});
}

static void
require_directions(const struct histories *histories)
{
	for (size_t i = 0; i < histories->keys.count; i++)
		if (histories->items[i].count && histories->items[i].unit.better == BETTER_UNKNOWN)
			die_usage(
			    "is \"%s\" better lower or higher? Give --better, or its unit with "
			    "--unit",
			    table_header(histories->input->table)->items[histories->y.column]);
}

int
main(int argc, char **argv)
{
	struct settings settings = {.y = MEASURE_DEFAULTS};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	if (settings.last && !settings.fail_slower)
		die_usage("--last narrows --fail-slower, which is not given");
	double gate =
	    settings.fail_slower ? percent_parse("--fail-slower", settings.fail_slower) : NAN;
	double min_change = settings.min_change ? percent_parse("--min-change", settings.min_change)
	                                        : fmin(USUAL_MIN_CHANGE, gate);

	if (min_change > gate)
		die_usage("--min-change would hide steps that --fail-slower asks about; make it no "
		          "larger");
	struct harness_table input = open_input(&filter, &settings);
	struct table *table = input.table;
	struct histories histories = {&input,
	                              choose_x(&input, settings.x),
	                              table_find(table, "date"),
	                              table_find(table, "status"),
	                              !settings.x,
	                              measure_choose(table, &settings.y, MEASURE_TO_COMPARE)};
	struct report report = {&filter, &histories, &settings.keys, filter_is_for_people(&filter)};

	rows_select(table, ROWS_RUNS | ROW_FAILED, NULL);
	if (!filter_given(&filter, "keys"))
		choose_keys(&settings.keys, &histories);
	int *key_columns =
	    columns_require_each(table_header(table), &settings.keys, "-k", table_place(table));

	histories.key_columns = key_columns;
	histories.key_count = settings.keys.count;
	histories_read(&histories);
	histories_study(&histories, 1 + min_change / 100, (int)filter.input.threads);
	require_directions(&histories);
	report_gaps(&report);
	(settings.points ? report_points : report_steps)(&report);
	if (settings.fail_slower)
		report_gate(&report, gate, settings.last ? (size_t)settings.last : SIZE_MAX);
	histories_free(&histories);
	free(key_columns);
	names_free(&settings.keys);
	int status = filter_finish(&filter);

	harness_close(&input);
	return status;
}
