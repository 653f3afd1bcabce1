/* loao-eval: does a model of run time carry over to an application that it has not seen? */
#include <stdlib.h>

#include "cli/parts.h"
#include "modes.h"
#include "report/report.h"
#include "shards/shard.h"

#define SETTING(type, member) OPTION(type, settings, member)
#define MODEL_SETTING(type, member) SETTING(type, study.settings.member)

static const struct settings defaults = {
    .table.clock = 2.25e9,
    .report = NO_REPORT,
    .study.settings = {.ridge_alpha = 10,
                       .lasso_alpha = 0.05,
                       .lasso_sweeps = 50000,
                       .forest_trees = 500,
                       .forest_leaf_rows = 2,
                       .boosting_trees = 300,
                       .boosting_depth = 2,
                       .boosting_rate = 0.05,
                       .seed = 42},
};

static size_t
find_model(const char *word)
{
	struct names keys = {0};

	for (size_t i = 0; i < MODEL_COUNT; i++)
		if (span_is_any_case(span_of(word), models[i].key) ||
		    span_is_any_case(span_of(word), models[i].name))
			return i;
	for (size_t i = 0; i < MODEL_COUNT; i++)
		names_add(&keys, span_of(models[i].key));
	die_usage("--models: \"%s\" is not one of %s%s", word, names_join(&keys),
	          names_suggest(&keys, word));
}

static void
choose_models(void *context, const char *list)
{
	struct settings *settings = context;
	struct names words = {0};

	names_add_list(&words, list);
	for (size_t i = 0; i < words.count; i++)
		settings->study.chosen[find_model(words.items[i])] = true;
	names_free(&words);
}

static void
choose_clock(void *context, const char *value)
{
	char *end;
	double hertz = strtod(value, &end);

	if (*end || !(hertz >= 1e3 && hertz <= 1e15))
		die_usage("--clock takes hertz with no unit, such as 2.4e9 for 2.4 GHz; not \"%s\"",
		          value);
	((struct settings *)context)->table.clock = hertz;
}

/* 0 unless it is a whole number from 1 to MOST_SHARDS. */
static size_t
shard_number(struct span text)
{
	struct number number = number_parse(text, STYLE_POINT);
	bool fits =
	    number.kind == NUMBER_INTEGER && number.integer > 0 && number.integer <= MOST_SHARDS;

	return fits ? (size_t)number.integer : 0;
}

static void
choose_shard(void *context, const char *value)
{
	struct settings *settings = context;
	const char *slash = strchr(value, '/');
	size_t shard = slash ? shard_number(span_between(value, slash)) : 0;
	size_t shards = slash ? shard_number(span_of(slash + 1)) : 0;

	if (!shard || shard > shards)
		die_usage("--shard takes I/N, such as 2/8, with I from 1 to N; not \"%s\"", value);
	settings->shard = (struct shard){shard - 1, shards};
}

static const struct option_spec options[] = {
    {'g', "group", "COL", "the application of each run (app)", SETTING(TEXT, table.app)},
    {'y', "time", "COL", "the run time (runtime_s)", SETTING(TEXT, table.time)},
    {0, "unit", "UNIT", "its unit, if the table does not state it (s)", SETTING(TEXT, table.unit)},
    {'x', "features", "COLS", "what to learn from (every other numeric column)",
     SETTING(LIST, table.features)},
    {0, "exclude", "COLS", "without -x, numeric columns not to learn from",
     SETTING(LIST, table.excluded)},
    {0, "cycles", "COL", "cycles of one core; '' for none (cycles)", SETTING(TEXT, table.cycles)},
    {0, "clock", "HZ", "the peak clock rate, in hertz (2.25e9)", OPTION_CALL, .call = choose_clock},
    {0, "id", "COL", "carried into the predictions; '' for none (ncore)", SETTING(TEXT, table.id)},
    {0, "report", "NAME", "metrics, predictions, importance, verdict or summary",
     SETTING(CHOICE, report), .choices = REPORT_CHOICES},
    {0, "outdir", "DIR", "write the reports there, and print the summary", SETTING(TEXT, outdir)},
    {0, "predict", "FILE", "add the best model's predictions to the rows of FILE",
     SETTING(TEXT, predict)},
    {0, "shard", "I/N", "hold out only every Nth application, from the Ith", OPTION_CALL,
     .call = choose_shard},
    {0, "merge", NULL, "read shards, and report as one run would", SETTING(FLAG, merge)},
    {0, "models", "LIST", "some of mean,ridge,lasso,forest,boosting (all)", OPTION_CALL,
     .choices = "mean|ridge|lasso|forest|boosting", .call = choose_models},
    {0, "seed", "N", "for the trees' random numbers (42)", MODEL_SETTING(INTEGER, seed), 0, 0x1p53},
    {0, "ridge-alpha", "X", "penalty on squared weights (10)", MODEL_SETTING(REAL, ridge_alpha),
     1e-6, 1e12},
    {0, "lasso-alpha", "X", "penalty on absolute weights (0.05)", MODEL_SETTING(REAL, lasso_alpha),
     1e-9, 1e12},
    {0, "lasso-sweeps", "N", "most passes over the features (50000)",
     MODEL_SETTING(INTEGER, lasso_sweeps), 1, 1e9},
    {0, "forest-trees", "N", "trees in a forest (500)", MODEL_SETTING(INTEGER, forest_trees), 1,
     1e6},
    {0, "forest-leaf-rows", "N", "fewest runs in a leaf (2)",
     MODEL_SETTING(INTEGER, forest_leaf_rows), 1, 1e9},
    {0, "boosting-trees", "N", "stages of boosting (300)", MODEL_SETTING(INTEGER, boosting_trees),
     1, 1e6},
    {0, "boosting-depth", "N", "depth of each stage's tree (2)",
     MODEL_SETTING(INTEGER, boosting_depth), 1, 1e3},
    {0, "boosting-rate", "X", "share of each tree that is added (0.05)",
     MODEL_SETTING(REAL, boosting_rate), 1e-6, 1},
    {0},
};

static const struct command command = {
    .name = "loao-eval",
    .summary = "test a model of run time on applications that it has not seen",
    .synopsis = "[OPTION...] [FILE...]\n"
                "--shard I/N [OPTION...] [FILE...]\n"
                "--merge [--report NAME] [--outdir DIR] [SHARD...]",
    .example = "csvderive -r craypat < runs.csv | loao-eval --outdir out\n"
               "loao-eval -g kernel -y seconds counters.csv | svgplot > errors.svg",
    .options = options,
};

/* The name of an option that was given and that shapes the study, or NULL. */
static const char *
find_study_option(const struct filter *filter)
{
	for (const struct option_spec *option = options; option->name; option++)
		if (filter_given(filter, option->name) &&
		    !span_is_listed(span_of(option->name), "report outdir predict shard merge"))
			return option->name;
	return NULL;
}

static bool
reads_standard_input(const struct filter *filter)
{
	return !filter->files.count || names_index(&filter->files, "-") >= 0;
}

static void
check_modes(const struct settings *settings, struct filter *filter)
{
	bool reporting = settings->report != NO_REPORT;

	if (settings->shard.step &&
	    (settings->merge || reporting || settings->outdir || settings->predict))
		die_usage("--shard only writes a shard; give --report or --outdir to the --merge "
		          "that joins them");
	if (settings->shard.step)
		parts_require_tsv(filter, "--shard");
	if (settings->merge && (settings->predict || settings->report == REPORT_IMPORTANCE))
		die_usage("shards hold no features, so %s needs the table itself, without --merge",
		          settings->predict ? "--predict" : "--report importance");
	if (settings->merge && find_study_option(filter))
		die_usage(
		    "--merge reports the study that the shards hold; give --%s to each --shard",
		    find_study_option(filter));
	if (settings->table.features.count && settings->table.excluded.count)
		die_usage("-x names all the features, so it cannot go with --exclude");
	if (settings->predict && reporting)
		die_usage(
		    "--predict and --report both want the output; --outdir keeps the reports");
	if (settings->predict && strcmp(settings->predict, "-") == 0 &&
	    reads_standard_input(filter))
		die_usage("the runs and --predict cannot both come from standard input");
	if (settings->outdir && !*settings->outdir)
		die_usage("--outdir needs the name of a folder");
}

int
main(int argc, char **argv)
{
	struct settings settings = defaults;
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	check_modes(&settings, &filter);
	if (!memchr(settings.study.chosen, true, sizeof settings.study.chosen))
		memset(settings.study.chosen, true, sizeof settings.study.chosen);
	modes_run(&settings, &filter);
	names_free(&settings.table.features);
	names_free(&settings.table.excluded);
	return filter_finish(&filter);
}
