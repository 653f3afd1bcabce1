/*
 * csvderive: any table in, TSV with derived columns out.  script.c parses the options into steps.
 * compile.c binds them to the header as a chain of stages, one more for each -g, and roofline/ adds
 * steps of its own.  execute.c runs the stages on each batch of rows, a column at a time.
 */
#include "compile.h"
#include "execute.h"
#include "io/input_guard.h"

struct settings {
	struct script script; /* first, so that the settings can be passed as a script */
	const char *shown_recipe;
	bool lines;
};

#define RECIPES "craypat|gemm|slurm|waves"

static const struct option_spec options[] = {
    {'e', "expression", "NAME=EXPR", "set a column", OPTION_CALL, .call = script_add_set},
    {'w', "where", "EXPR", "keep the rows for which this is true", OPTION_CALL,
     .call = script_add_where},
    {'g', "group", "COLS", "group the rows; with no step after it, total them", OPTION_CALL,
     .call = script_add_group},
    {0, "over", "COLS", "keep every row, and run later aggregates over its group", OPTION_CALL,
     .call = script_add_over},
    {'f', "file", "FILE", "take steps from a file", OPTION_CALL, .call = script_add_file},
    {'r', "recipe", "NAME", "take the steps of craypat, gemm, slurm or waves", OPTION_CALL,
     .choices = RECIPES, .call = script_add_recipe},
    {'s', "sort", "COLS", "sort the rows by these columns; -name puts the highest first",
     OPTION_CALL, .call = script_add_sort},
    {0, "top", "N", "write only the first N rows", OPTION(INTEGER, settings, script.top), 1, 1e15},
    {'c', "columns", "COLS", "write only these columns, in this order",
     OPTION(LIST, settings, script.keep)},
    {0, "lines", NULL, "read any text, with each line as a row and the one column line",
     OPTION(FLAG, settings, lines)},
    {0, "no-roofline", NULL, "do not add arithmetic_intensity, tflops and gbps",
     OPTION(FLAG, settings, script.no_roofline)},
    {0, "show-recipe", "NAME", "write a built-in recipe's steps",
     OPTION(TEXT, settings, shown_recipe), .choices = RECIPES},
    {0},
};

static const struct command command = {
    "csvderive",
    "derive, filter and group the columns of any table, and write TSV",
    "[-e NAME=EXPR | -w EXPR | -g COLS | --over COLS | -r NAME]... [FILE...]",
    "csvderive < runs.csv | roofceil -h max-1550 | svgplot > r.svg\n"
    "csvderive -r gemm --sort -tflops --top 10 gemm.csv\n"
    "csvderive -w 'time_us > 0' -g kernel -e 'typical = median(time_us)' runs.csv\n"
    "csvderive --over '' -e 'share = time_us / sum(time_us)' runs.csv",
    options,
    .is_row_filter = true,
    .notes = "Functions:\n"
             "  numbers     abs ceil exp floor log log10 log2 round sqrt; min max mean median\n"
             "  text        concat contains endswith extract file lower match short\n"
             "              startswith trim\n"
             "  from text   bytes convert epoch number seconds sizeof\n"
             "  missing     assume coalesce col optional present stop\n"
             "  neighbours  fill previous row\n"
             "  aggregates  count first geomean last max mean median min quantile stddev sum\n",
};

static void
run(struct filter *filter, struct script *script)
{
	struct table *table = filter_table(filter);
	struct plan plan = {0};
	struct names units = {0};
	struct stage *stages = compile(script, table, &plan, &units);

	writer_units(filter_writer(filter, &plan.header), &units);
	names_free(&units);
	execute(filter, stages, &plan);
	stage_free(stages);
	plan_free(&plan);
}

int
main(int argc, char **argv)
{
	struct settings settings = {0};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	filter.input.lines = settings.lines;
	filter.input.labels = &settings.script.labels;
	filter.input.ignores_key = compile_ignores;
	filter.input.context = &settings.script;
	filter.input.rewindable = script_rereads(&settings.script);
	if (settings.lines || settings.script.is_grouped) /* so the rows would be lost */
		input_guard_start(filter.output_path);
	if (settings.shown_recipe)
		output_write(filter_output(&filter), script_recipe(settings.shown_recipe));
	else
		run(&filter, &settings.script);
	int status = filter_finish(&filter); /* which reports tallies that the script holds */

	script_free(&settings.script);
	return status;
}
