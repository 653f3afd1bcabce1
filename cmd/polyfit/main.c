/* polyfit: least-squares polynomials. */
#include "cli/parts.h"
#include "gather.h"
#include "merge.h"
#include "partial.h"
#include "points.h"
#include "report.h"

enum { NOT_GIVEN = -1 };

struct settings {
	struct model model;
	const char *unit;
	int64_t degree;
	bool log_x, log_y, points, partial, merge;
};

static const struct option_spec options[] = {
    {'y', "y", "COL", "the column to explain", OPTION(LIST, settings, model.y),
     .alias = "y-column"},
    {0, "unit", "UNIT", UNIT_HELP, OPTION(TEXT, settings, unit)},
    {'x', "x", "COLS", "the columns to fit it to, each separately", OPTION(LIST, settings, model.x),
     .alias = "x-column"},
    {'d', "degree", "N", "the polynomial's degree, up to 20 (1)", OPTION(INTEGER, settings, degree),
     0, MOST_DEGREE},
    {'g', "group", "COLS", "fit each group of rows on its own; '' for one fit",
     OPTION(LIST, settings, model.groups)},
    {0, "logx", NULL, "fit to log10 of x", OPTION(FLAG, settings, log_x)},
    {0, "logy", NULL, "fit log10 of y; with --logx, c1 is a power law's exponent",
     OPTION(FLAG, settings, log_y)},
    {0, "points", NULL, "write each point with its fit and residual, for svgplot",
     OPTION(FLAG, settings, points)},
    {0, "partial", NULL, "write the sums, for --merge", OPTION(FLAG, settings, partial)},
    {0, "merge", NULL, "read what --partial wrote, in place of rows",
     OPTION(FLAG, settings, merge)},
    {0},
};

static const struct command command = {
    "polyfit",
    "least-squares polynomials",
    "-y COL -x COLS [-d N] [-g COLS] [OPTION...] [FILE...]\n"
    "--merge [--partial] [PART...]",
    "polyfit -y seconds -x nodes -g app --logx --logy runs.csv\n"
    "polyfit -y seconds -x size -d 2 --points runs.csv | svgplot > fit.svg",
    options,
};

static void
check_usage(const struct settings *settings)
{
	if (settings->points && (settings->partial || settings->merge))
		die_usage("--points needs the rows themselves, so it cannot go with %s",
		          settings->merge ? "--merge" : "--partial");
	if (!settings->merge && !(settings->model.x.count && settings->model.y.count))
		die_usage("name the columns to fit: -y COL -x COL[,COL...]");
	if (settings->model.y.count > 1)
		die_usage("-y takes one column, not %s; a name with a comma goes in backquotes",
		          names_join(&settings->model.y));
}

static void
write_result(const struct fits *fits, const struct settings *settings, struct filter *filter)
{
	if (settings->partial)
		partial_write(fits, filter);
	else
		report_fits(fits, filter);
}

static void
fit_rows(struct settings *settings, struct filter *filter)
{
	struct fits fits = {&settings->model};

	settings->model.degree = settings->degree == NOT_GIVEN ? 1 : (int)settings->degree;
	filter->input.rewindable = settings->points;
	filter->input.labels = &settings->model.groups;
	struct table *table = filter_table(filter);
	struct binding binding = binding_new(&settings->model, table, settings->unit,
	                                     !settings->partial && !filter_given(filter, "group"));

	gather(&fits, table, &binding, (int)filter->input.threads);
	if (!settings->partial)
		table_require_rows(table);
	else if (!fits.count)
		warning_at(table_place(table), "there are no rows, so this part is empty");
	if (settings->points)
		points_write(&fits, &binding, filter);
	else
		write_result(&fits, settings, filter);
	binding_free(&binding);
	fits_free(&fits);
}

/* A part's name for a column can end with its unit, in brackets. */
static bool
is_same_column(const char *given, const char *found)
{
	return span_starts_any_case(span_of(found), given) &&
	       (!found[strlen(given)] || span_starts(span_of(found + strlen(given)), " ("));
}

static void
expect_columns(char option, const struct names *given, const struct names *found)
{
	bool same = given->count == found->count;

	for (size_t i = 0; same && i < given->count; i++)
		same = is_same_column(given->items[i], found->items[i]);
	if (given->count && !same)
		die("the parts were not made with -%c %s", option, names_join(given));
}

/* The parts say what was fitted.  A script may pass the same options again, if they agree. */
static void
merge_fits(const struct settings *settings, struct filter *filter)
{
	struct model model = {0};
	struct fits fits = {&model};

	merge_parts(&model, &fits, &filter->files);
	expect_columns('x', &settings->model.x, &model.x);
	expect_columns('y', &settings->model.y, &model.y);
	expect_columns('g', &settings->model.groups, &model.groups);
	if (settings->degree != NOT_GIVEN && settings->degree != model.degree)
		die("the parts have degree %d, not %d", model.degree, (int)settings->degree);
	if (settings->model.scale != FIT_LINEAR && settings->model.scale != model.scale)
		die("the parts have the scale %s, not %s", fit_scale_names[model.scale],
		    fit_scale_names[settings->model.scale]);
	if (!fits.count && !settings->partial)
		die("every part is empty, so there are no rows to fit");
	write_result(&fits, settings, filter);
	fits_free(&fits);
	model_free(&model);
}

int
main(int argc, char **argv)
{
	struct settings settings = {.degree = NOT_GIVEN};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	check_usage(&settings);
	if (settings.partial)
		parts_require_tsv(&filter, "--partial");
	settings.model.scale = (settings.log_x ? FIT_LOG_X : 0) | (settings.log_y ? FIT_LOG_Y : 0);
	if (settings.merge)
		merge_fits(&settings, &filter);
	else
		fit_rows(&settings, &filter);
	model_free(&settings.model);
	return filter_finish(&filter);
}
