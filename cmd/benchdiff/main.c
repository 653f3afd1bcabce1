/* benchdiff: whether repeated measurements changed, by how much, and how sure that is. */
#include "cli/percent.h"
#include "report.h"

struct settings {
	struct choice_options columns;
	const char *baseline, *min_change, *fail_slower;
	bool summary;
};

static void
add_values(void *settings, const char *list)
{
	struct choice_options *columns = &((struct settings *)settings)->columns;

	columns->values_text = list;
	names_add_list(&columns->values, list);
}

static const struct option_spec options[] = {
    {'k', "keys", "COLS", "what was measured; else a row's name and parameters",
     OPTION(LIST, settings, columns.keys)},
    {'y', "y", "COLS", "the values; else the time, else the rate", OPTION_CALL, .call = add_values,
     .alias = "y-column"},
    {0, "unit", "UNIT", UNIT_HELP, OPTION(TEXT, settings, columns.unit)},
    {0, "better", "WAY", "lower or higher; else lower for a time, higher for a rate",
     OPTION(LIST, settings, columns.directions), .choices = BETTER_CHOICES},
    {0, "by", "COL", "compare this column's values, in place of files",
     OPTION(TEXT, settings, columns.by)},
    {0, "baseline", "VALUE", "the value of --by to compare with (old, main or the first)",
     OPTION(TEXT, settings, baseline)},
    {0, "min-change", "PCT", "the smallest change that matters (2)",
     OPTION(TEXT, settings, min_change)},
    {0, "fail-slower", "PCT", "fail if a key crashed, is missing, or is over PCT% slower",
     OPTION(TEXT, settings, fail_slower)},
    {0, "summary", NULL, "write a row for each series, with its verdicts counted",
     OPTION(FLAG, settings, summary)},
    {0},
};

static const struct command command = {
    "benchdiff",
    "whether repeated measurements changed, by how much, and how sure that is",
    "[OPTION...] OLD NEW...\n"
    "--by COL [--baseline VALUE] [OPTION...] [FILE...]",
    "benchdiff old.csv new.csv --fail-slower 5",
    options,
};

static void
check_usage(const struct settings *settings, const struct filter *filter)
{
	const struct names *directions = &settings->columns.directions;

	if (!settings->columns.by && filter->files.count < 2)
		die_usage("give an old file and a new one, or --by and the column that tells them "
		          "apart");
	if (!settings->columns.by && settings->baseline)
		die_usage("--baseline goes with --by; of several files, the first is the baseline");
	if (directions->count > 1 && directions->count != settings->columns.values.count)
		die_usage("--better takes one direction, or one for each column of -y");
	for (size_t i = 0; i < directions->count; i++)
		if (strcmp(directions->items[i], "lower") != 0 &&
		    strcmp(directions->items[i], "higher") != 0)
			die_usage("--better takes lower or higher, not \"%s\"",
			          directions->items[i]);
}

/* A gate that took the new build for the old would pass every slowdown, so it never guesses. */
static size_t
guess_baseline(const struct names *series, const struct settings *settings)
{
	static const char usual[] = "old base baseline before main master trunk ref reference "
	                            "original previous control";
	size_t found = 0, matches = 0;

	for (size_t i = series->count; i--;)
		if (span_is_listed(span_of(series->items[i]), usual)) {
			found = i;
			matches++;
		}
	if (matches != 1 && settings->fail_slower)
		die("cannot tell which value of \"%s\" is the old build; name it with --baseline, "
		    "from: %s",
		    settings->columns.by, names_join(series));
	return found;
}

static size_t
find_baseline(const struct names *series, const struct settings *settings)
{
	int named = settings->baseline ? names_index(series, settings->baseline) : 0;

	if (named < 0)
		die("--baseline \"%s\" is not among the values of \"%s\", which are: %s",
		    settings->baseline, settings->columns.by, names_join(series));
	if (series->count < 2)
		die("\"%s\" is \"%s\" in every row, so there is nothing to compare it with",
		    settings->columns.by, series->items[0]);
	return settings->columns.by && !settings->baseline ? guess_baseline(series, settings)
	                                                   : (size_t)named;
}

/* A table of nothing but missing and added keys does not say what went wrong. */
static void
warn_of_no_verdicts(const struct comparison *comparison)
{
	const struct names *series = &comparison->runs->series;

	for (size_t i = 0; i < series->count; i++) {
		const struct totals *totals = &comparison->totals[i];

		if (i != comparison->baseline && !totals->compared && totals->verdicts[ADDED] &&
		    totals->verdicts[MISSING])
			warning("%s has no key in common with %s, so nothing is compared; give "
			        "them the same names, or choose other columns with -k, or -k '' if "
			        "each is one benchmark",
			        series->items[i], series->items[comparison->baseline]);
	}
}

/* A setting such as a warm-up of 10 s looks like a time, and would pass every gate. */
static void
warn_of_constant(const struct runs *runs)
{
	double least = INFINITY, most = 0;
	bool are_several = false;

	for (const struct repeats *at = runs->repeats; at < runs->repeats + runs->pairs.count;
	     at++) {
		are_several |= at->count && at->key != runs->repeats->key && !at->has_status;
		least = at->count ? fmin(least, at->values[0]) : least;
		most = at->count ? fmax(most, at->values[at->count - 1]) : most;
	}
	if (are_several && least == most)
		warning("\"%s\" is the same in every row, so it may be a setting; name the "
		        "measurement with -y",
		        runs->value_name);
}

int
main(int argc, char **argv)
{
	struct settings settings = {.min_change = "2"};
	struct runs runs = {0};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	filter.keeps_table_plain = settings.fail_slower != NULL;
	settings.columns.has_keys = filter_given(&filter, "keys");
	check_usage(&settings, &filter);
	double min_change = percent_parse("--min-change", settings.min_change);
	double limit =
	    settings.fail_slower ? percent_parse("--fail-slower", settings.fail_slower) : 0;

	runs_read(&runs, &filter, &settings.columns);
	struct comparison comparison =
	    comparison_make(&runs, find_baseline(&runs.series, &settings), min_change);

	if (!settings.columns.values.count)
		warn_of_constant(&runs);
	warn_of_no_verdicts(&comparison);
	(settings.summary ? report_summary : report_changes)(&filter, &comparison);
	if (settings.fail_slower)
		report_gate(&filter, &comparison, limit);
	comparison_free(&comparison);
	runs_free(&runs);
	names_free(&settings.columns.keys);
	names_free(&settings.columns.values);
	names_free(&settings.columns.directions);
	return filter_finish(&filter);
}
