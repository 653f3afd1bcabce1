/* shapecount: how often each exact shape occurs. */
#include "base/folder.h"
#include "cli/parts.h"
#include "dataset.h"
#include "merge.h"
#include "records.h"
#include "report.h"
#include "rows.h"

struct settings {
	struct row_columns columns;
	struct report_options report;
	bool merge;
};

static const struct option_spec options[] = {
    {'k', "keys", "COLS", "count a table's rows by the values in these columns",
     OPTION(LIST, settings, columns.keys)},
    {'g', "group", "COL", "with -k, the column that names the definition",
     OPTION(TEXT, settings, columns.group)},
    {'y', "weight", "COL", "with -k, add up this column; '' counts rows (calls, if there is one)",
     OPTION(TEXT, settings, columns.weight.column)},
    {0, "unit", "UNIT", UNIT_HELP, OPTION(TEXT, settings, columns.weight.unit)},
    {0, "by-count", NULL, "put each definition's commonest shapes first",
     OPTION(FLAG, settings, report.by_count)},
    {0, "top", "N", "keep only each definition's N commonest shapes",
     OPTION(INTEGER, settings, report.top), 1, 0x1p62},
    {0, "partial", NULL, "write a part for --merge, from a share that may have no rows",
     OPTION(FLAG, settings, report.partial)},
    {0, "merge", NULL, "add up the outputs of earlier runs", OPTION(FLAG, settings, merge)},
    {0},
};

static const struct command command = {
    "shapecount",
    "count how often each exact shape occurs",
    "-k COLS [-g COL] [--weight COL] [OPTION...] [FILE...]\n"
    "[OPTION...] [WORKLOADS.jsonl...]\n"
    "[OPTION...] DIR...\n"
    "--merge [OPTION...] [PART...]",
    "shapecount -g kernel -k m,n,k --top 10 calls.csv\n"
    "shapecount dataset/ | svgplot --gallery shapes/",
    options,
};

static bool
are_folders(const struct names *paths)
{
	size_t folders = 0;

	for (size_t i = 0; i < paths->count; i++)
		folders += folder_exists(paths->items[i]);
	if (folders > 0 && folders < paths->count)
		die_usage("give either data set folders or files, not both");
	return folders > 0;
}

static void
check_usage(const struct settings *settings, bool folders)
{
	const struct row_columns *columns = &settings->columns;
	bool by_columns = columns->keys.count || columns->group || columns->weight.column;

	if (settings->merge && (by_columns || folders))
		die_usage("--merge takes only files that shapecount wrote: no -k, -g, --weight or "
		          "folder");
	if (columns->weight.unit && !columns->weight.column)
		die_usage("--unit is the unit of --weight, which is not given");
	if (settings->report.partial && settings->report.top)
		die_usage("--top would cut the part short; give it to the --merge instead");
	if (by_columns && folders)
		die_usage("-k, -g and --weight are for tables; a data set's folder needs none");
	if (by_columns && !columns->keys.count)
		die_usage("-g and --weight need -k, to name the columns that make a shape");
}

static void
count_workloads(struct counts *counts, const struct filter *filter, bool partial)
{
	struct records records = records_start(counts, filter->input.lenient);

	for (size_t i = 0; i < filter->files.count; i++) {
		struct source *source = source_open(filter->files.items[i]);

		/* Records have no header, so a share with none is an empty file. */
		if (partial && source_peek(source, 1).length == 0) {
			source_close(source);
			continue;
		}
		struct table *table = table_from_source(source, &filter->input);

		if (!table_is_json(table))
			die_usage(
			    "%s is a table: name the columns that make a shape with -k, from %s",
			    table_place(table).file, names_join(table_header(table)));
		records_count_stream(&records, table);
		table_close(table);
	}
	records_finish(&records);
}

static void
check_counts(const struct counts *counts, bool partial)
{
	double sum = 0;

	if (counts->shapes.count == 0 && !partial)
		die("there is nothing to count: no rows, or none with a weight; --partial allows "
		    "that in a share of the input");
	for (size_t i = 0; i < counts->shapes.count; i++)
		sum += number_value(counts_total(counts, i));
	if (!isfinite(sum))
		die("the sum of the weights is too large for a double");
}

static void
run(const struct settings *settings, struct filter *filter)
{
	struct counts counts = {0};
	struct names header = {0};
	bool folders = are_folders(&filter->files);

	check_usage(settings, folders);
	if (settings->report.partial)
		parts_require_tsv(filter, "--partial");
	if (filter->files.count == 0)
		names_add(&filter->files, span_of("-"));
	if (settings->merge)
		merge_parts(&counts, &filter->files, &header);
	else if (folders)
		dataset_count(&counts, &filter->files, filter->input.lenient);
	else if (settings->columns.keys.count)
		rows_count(&counts, filter, &settings->columns);
	else
		count_workloads(&counts, filter, settings->report.partial);
	check_counts(&counts, settings->report.partial);
	if (!settings->merge)
		report_header(&counts, &header);
	report_write(&counts, &header, settings->report, filter);
	names_free(&header);
	counts_free(&counts);
}

int
main(int argc, char **argv)
{
	struct settings settings = {.columns.weight = MEASURE_DEFAULTS};
	struct filter filter = {0};

	filter_start(&filter, &command, &settings, argc, argv);
	run(&settings, &filter);
	names_free(&settings.columns.keys);
	return filter_finish(&filter);
}
