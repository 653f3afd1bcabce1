/* roofceil: how far each row is from the hardware's limit. */
#include "cli/percent.h"
#include "roof_options.h"
#include "roofs_file.h"
#include "rows.h"

struct settings {
	struct roof_options roof;
	const char *fail_below;
	bool list;
	struct rows_options rows;
};

static void
add_roof_file(void *settings, const char *path)
{
	names_add(&((struct settings *)settings)->roof.roof_files, span_of(path));
}

static const struct option_spec options[] = {
    {'h', "hardware", "NAME", "the device; else each row's hardware cell",
     OPTION(TEXT, settings, roof.hardware)},
    {'p', "precision", "NAME",
     "the compute ceiling; else each row's precision or dtype cell, else fp16, else fp64",
     OPTION(TEXT, settings, roof.precision),
     .choices = "fp64|fp64-matrix|fp32|fp32-matrix|tf32|fp16|bf16|fp8|int8|fp6|fp4"},
    {0, "peak-tflops", "X", "use this compute ceiling, in TFLOP/s",
     OPTION(REAL, settings, roof.peak_tflops), 1e-12, 1e12},
    {0, "peak-bandwidth", "GBPS", "use this DRAM ceiling, in GB/s",
     OPTION(REAL, settings, roof.peak_gbps), 1e-12, 1e12, .alias = "peak-gbps"},
    {0, "ceiling", "NAME=VALUE", "add or override any ceiling, such as l2=5000",
     OPTION(LIST, settings, roof.ceilings)},
    {0, "devices", "N", "multiply every ceiling by N", OPTION(INTEGER, settings, roof.devices), 1,
     1e9},
    {0, "ranks", "N", "divide every ceiling by N, for rows that are one of N ranks on a device",
     OPTION(INTEGER, settings, roof.ranks), 1, 1e9},
    {0, "roofs", "FILE", "add devices or ceilings ($RIDGEPOLE_ROOFS)", OPTION_CALL,
     .call = add_roof_file},
    {'l', "list-hardware", NULL, "write the devices' ceilings, with their sources",
     OPTION(FLAG, settings, list)},
    {0, "all-roofs", NULL, "append a row for each of the device's other ceilings",
     OPTION(FLAG, settings, rows.all_roofs)},
    {0, "fail-below", "PCT", "fail if a row is under PCT percent of its ceiling, or unmeasured",
     OPTION(TEXT, settings, fail_below)},
    {0},
};

static const struct command command = {
    "roofceil",
    "how far each row is from the hardware's limit",
    "[-h NAME] [-p NAME] [OPTION...] [FILE...]\n"
    "--peak-tflops X --peak-bandwidth GBPS [OPTION...] [FILE...]\n"
    "--list-hardware [-h NAME]",
    "csvderive < runs.csv | roofceil -h h100-sxm -p bf16 | svgplot > roofline.svg",
    options,
    .is_row_filter = true,
};

int
main(int argc, char **argv)
{
	struct settings settings = {0};
	struct catalogue catalogue = {0};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	if (settings.list && (settings.roof.peak_tflops || filter.files.count))
		die_usage("--list-hardware takes %s",
		          settings.roof.peak_tflops ? "--ceiling PRECISION=X, not --peak-tflops"
		                                    : "no file; -h NAME picks a device");
	settings.rows.fail_below =
	    settings.fail_below ? percent_parse("--fail-below", settings.fail_below) : NAN;
	struct roof_rules rules = roof_options_apply(&settings.roof, &catalogue);

	settings.rows.chooses_roof = roof_options_any(&settings.roof);
	if (settings.list)
		roofs_file_write(&catalogue, rules.forced, &filter);
	else
		rows_run(&filter, &rules, &settings.rows);
	catalogue_free(&catalogue);
	names_free(&settings.roof.ceilings);
	names_free(&settings.roof.roof_files);
	return filter_finish(&filter);
}
