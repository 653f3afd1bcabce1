/* scalefit: speed-up, efficiency, the scaling law, and predictions from it. */
#include <stdlib.h>

#include "base/memory.h"
#include "cli/filter.h"
#include "groups.h"
#include "measure/key.h"
#include "measure/rows.h"
#include "number/median.h"
#include "report.h"

struct settings {
	const char *x;
	struct measure_options y;
	struct names groups, predict;
	bool weak;
};

static const struct option_spec options[] = {
    {'x', "x", "COL", "the scale: nodes, ranks, threads or a problem's size",
     OPTION(TEXT, settings, x), .alias = "x-column"},
    {'y', "y", "COL", "what was measured: a time or a rate", OPTION(TEXT, settings, y.column),
     .alias = "y-column"},
    {'g', "group", "COLS", "study each group of rows apart", OPTION(LIST, settings, groups)},
    {0, "predict", "X,...", "add a row for each of these scales", OPTION(LIST, settings, predict)},
    {0, "weak", NULL, "the work grows with x, so the ideal time is constant",
     OPTION(FLAG, settings, weak)},
    {0, "better", "WAY", "lower or higher, if -y is no known time or rate",
     OPTION(CHOICE, settings, y.better), .choices = BETTER_CHOICES},
    {0, "unit", "UNIT", UNIT_HELP, OPTION(TEXT, settings, y.unit)},
    {0},
};

static const struct command command = {
    "scalefit",
    "speed-up, efficiency, the scaling law, and predictions from it",
    "-x COL [-y COL] [OPTION...] [FILE...]",
    "scalefit -x nodes -y seconds --predict 512 runs.csv | svgplot > scaling.svg",
    options,
};

/* A new array, rising and without repeats. */
static double *
parse_predictions(const struct names *list, size_t *count)
{
	double *xs = allocate(list->count, sizeof *xs);

	for (size_t i = 0; i < list->count; i++) {
		xs[i] = number_parse_real(span_of(list->items[i]));
		if (!(xs[i] > 0))
			die_usage("--predict takes positive numbers, such as 256,512, not \"%s\"",
			          list->items[i]);
	}
	*count = sort_distinct(xs, list->count);
	return xs;
}

static void
warn_of_gaps(const struct report *report, struct span group, const struct study *study)
{
	static struct tally few = {"group has under three scales",
	                           "groups have under three scales"};
	static struct tally below = {"prediction is missing", "predictions are missing"};
	char *whose = report->group_columns ? string_format("\"%s\"", excerpt(group).text)
	                                    : string_copy("this");

	if (study->count < FEWEST_SCALES)
		tally_warn(&few, (struct place){0},
		           "%s has runs at only %s of %s; a law needs three scales or more", whose,
		           study->count == 1 ? "one value" : "two values", report->x_name);
	else if (!study->law.count)
		warning("%s has values too large or too small to fit; rescale them", whose);
	for (size_t i = 0; study->law.count && i < report->prediction_count; i++)
		if (isnan(law_at(&study->law, report->predictions[i])))
			tally_warn(
			    &below, (struct place){0},
			    "%s has a law with no positive value at %s, so the fit is missing",
			    whose, number_text(report->predictions[i], 0).text);
	free(whose);
}

/* Under weak scaling a whole job's rate should grow with x, but ns/day should stay as it is. */
static void
refuse_weak_pace(const struct report *report, const struct study *study)
{
	const struct scale *first = study->scales, *last = first + study->count - 1;

	if (report->weak && report->higher_is_better && last->x >= 2 * first->x &&
	    last->median < 1.1 * first->median)
		die("\"%s\" does not grow with %s, so it is not the whole job's rate; for --weak, "
		    "make a time of it with csvderive -e 'time = 1 / RATE'",
		    report->y_name, report->x_name);
}

/* As when ranks grow with nodes, except for runs on part of one node. */
static void
refuse_single_scales(const struct groups *groups, const struct settings *settings)
{
	for (size_t i = 0; i < groups->keys.count; i++)
		if (groups->items[i].study.count > 1)
			return;
	die("no group by %s has two values of %s; if that column is the scale, name it with -x, or "
	    "else choose the groups with -g",
	    names_join(&settings->groups), settings->x);
}

static void
write_table(struct filter *filter, struct report *report, const struct groups *groups)
{
	struct names keys = {0};

	for (size_t i = 0; i < groups->key_count; i++)
		names_add(&keys,
		          span_of(table_header(filter->table)->items[groups->key_columns[i]]));
	struct names header = report_header(&keys);
	struct writer *writer = filter_writer(filter, &header);

	for (size_t i = 0; i < groups->keys.count; i++) {
		struct span group = groups->keys.keys[i];
		const struct key_unit *unit = &groups->items[i].unit;
		const char *column = table_header(filter->table)->items[groups->y.column];
		char *y_name = groups->y.unit_column == NO_COLUMN || !*unit->name
		                   ? string_copy(column)
		                   : string_format("%s (%s)", column, unit->name);

		report->y_name = y_name;
		report->higher_is_better = unit->better == BETTER_HIGHER;
		refuse_weak_pace(report, &groups->items[i].study);
		warn_of_gaps(report, group, &groups->items[i].study);
		report_write(writer, report, group, &groups->items[i].study);
		free(y_name);
	}
	names_free(&header);
	names_free(&keys);
}

static void
run(struct filter *filter, struct settings *settings, struct report *report)
{
	bool finds_groups = !filter_given(filter, "group");

	filter->input.labels = &settings->groups;
	filter->input.rewindable = finds_groups;
	struct table *table = filter_table(filter);
	const struct names *header = table_header(table);
	struct groups groups = {table_require(table, settings->x),
	                        measure_choose(table, &settings->y, MEASURE_TO_COMPARE)};

	rows_select(table, ROWS_RUNS, &settings->groups);
	if (finds_groups)
		key_add_parameters(&settings->groups, table,
		                   (struct key_search){&groups.y, settings->x, NULL, "-g"});
	int *keys = columns_require_each(header, &settings->groups, "-g", table_place(table));

	groups.key_columns = keys;
	report->group_columns = groups.key_count = settings->groups.count;
	report->x_name = header->items[groups.x];
	groups_read(&groups, table);
	groups_study(&groups, (int)filter->input.threads);
	if (finds_groups && groups.key_count)
		refuse_single_scales(&groups, settings);
	write_table(filter, report, &groups);
	groups_free(&groups);
	free(keys);
}

int
main(int argc, char **argv)
{
	struct settings settings = {.y = MEASURE_DEFAULTS};
	struct report report = {0};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	if (!settings.x)
		die_usage("name the scale with -x, as in -x nodes -y seconds");
	double *predictions = parse_predictions(&settings.predict, &report.prediction_count);

	report.predictions = predictions;
	report.weak = settings.weak;
	run(&filter, &settings, &report);
	free(predictions);
	names_free(&settings.groups);
	names_free(&settings.predict);
	return filter_finish(&filter);
}
