/* bench2tsv: a benchmark harness's own output, as a table with a row for each measured value. */
#include "cli/filter.h"
#include "harness/harness.h"

static const struct option_spec options[] = {
    {'y', "metric", "NAMES", "these measurements, or all; else the harness's main one",
     OPTION(LIST, harness_request, metrics)},
    {0},
};

static const struct command command = {
    "bench2tsv",
    "a benchmark harness's output, as a table with a row for each value",
    "[--metric NAMES] [FILE|FOLDER...]",
    "bench2tsv logs/*.log > runs.tsv",
    options,
    .reads_nothing = true, /* that is, no table */
};

int
main(int argc, char **argv)
{
	struct results results = {0};
	struct filter filter;

	filter_start(&filter, &command, &results.request, argc, argv);
	harness_read(&results, &filter.files);
	struct names header = results_header(&results);

	results_write_rows(&results, filter_writer(&filter, &header));
	names_free(&header);
	names_free(&results.request.metrics);
	results_close(&results);
	return filter_finish(&filter);
}
