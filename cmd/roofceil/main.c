/* roofceil: how far each row is from the hardware's limit. */
#include <stdlib.h>

#include "cli/percent.h"
#include "device_name.h"
#include "rows.h"

/* An option that was not given is NULL, 0 or empty. */
struct settings {
	const char *hardware, *precision;
	double peak_tflops, peak_gbps;
	struct names ceilings, roof_files;
	int64_t devices, ranks;
	const char *fail_below;
	bool list;
	struct rows_options rows;
};

static void
add_roof_file(void *settings, const char *path)
{
	names_add(&((struct settings *)settings)->roof_files, span_of(path));
}

static const struct option_spec options[] = {
    {'h', "hardware", "NAME", "the device; else each row's hardware cell",
     OPTION(TEXT, settings, hardware)},
    {'p', "precision", "NAME",
     "the compute ceiling; else each row's precision or dtype cell, else fp16, else fp64",
     OPTION(TEXT, settings, precision),
     .choices = "fp64|fp64-matrix|fp32|fp32-matrix|tf32|fp16|bf16|fp8|int8|fp6|fp4"},
    {0, "peak-tflops", "X", "use this compute ceiling, in TFLOP/s",
     OPTION(REAL, settings, peak_tflops), 1e-12, 1e12},
    {0, "peak-bandwidth", "GBPS", "use this DRAM ceiling, in GB/s",
     OPTION(REAL, settings, peak_gbps), 1e-12, 1e12, .alias = "peak-gbps"},
    {0, "ceiling", "NAME=VALUE", "add or override any ceiling, such as l2=5000",
     OPTION(LIST, settings, ceilings)},
    {0, "devices", "N", "multiply every ceiling by N", OPTION(INTEGER, settings, devices), 1, 1e9},
    {0, "ranks", "N", "divide every ceiling by N, for rows that are one of N ranks on a device",
     OPTION(INTEGER, settings, ranks), 1, 1e9},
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

static void
read_catalogue(struct catalogue *catalogue, const struct names *files)
{
	const char *usual = getenv("RIDGEPOLE_ROOFS");

	catalogue_read_presets(catalogue);
	for (size_t i = 0; i < files->count; i++)
		catalogue_read(catalogue, files->items[i], FROM_OPTION);
	if (!files->count && usual && *usual)
		catalogue_read(catalogue, usual, FROM_ENVIRONMENT);
}

static enum ceiling_kind
kind_in_catalogue(const struct catalogue *catalogue, const char *name)
{
	for (size_t i = 0; i < catalogue->count; i++)
		for (enum ceiling_kind kind = 0; kind < CEILING_UNKNOWN; kind++)
			if (device_find(&catalogue->devices[i], kind, name))
				return kind;
	return CEILING_UNKNOWN;
}

/* NAME=VALUE, where the value can end in a unit. */
static struct ceiling
parse_ceiling(struct catalogue *catalogue, const char *text)
{
	const char *equals = strchr(text, '=');

	if (!equals || equals == text)
		die_usage("--ceiling takes NAME=VALUE, such as l2=5000, not \"%s\"", text);
	char *end;
	double value = strtod(equals + 1, &end);
	struct ceiling_unit unit = ceiling_unit_parse(span_trim(span_of(end)));
	bool has_unit = unit.kind != CEILING_UNKNOWN;
	struct ceiling_name parsed = ceiling_name_parse(span_trim(span_between(text, equals)));
	struct ceiling ceiling = {arena_copy(&catalogue->strings, span_of(parsed.name)),
	                          "--ceiling", parsed.kind, ceiling_scale(value, unit.size),
	                          FROM_OPTION};

	free(parsed.name);
	if (!(ceiling.value > 0) || !isfinite(value) || (*end && !has_unit))
		die_usage("--ceiling %s: the value must be a positive number, with a unit such as "
		          "GFLOP/s or TB/s unless it is in TFLOP/s or GB/s",
		          text);
	if (ceiling.kind == CEILING_UNKNOWN)
		ceiling.kind = has_unit ? unit.kind : kind_in_catalogue(catalogue, ceiling.name);
	if (ceiling.kind == CEILING_UNKNOWN)
		die_usage("--ceiling %s could be compute or memory; write %sTFLOP/s or %sGB/s",
		          text, text, text);
	if (has_unit && unit.kind != ceiling.kind)
		die_usage("--ceiling %s: that is not a unit for %s", text, ceiling.name);
	return ceiling;
}

static void
set_everywhere(struct catalogue *catalogue, struct ceiling ceiling)
{
	for (size_t i = 0; i < catalogue->count; i++)
		device_set(&catalogue->devices[i], ceiling);
}

/* How many devices a row stands for. */
static double
device_share(const struct settings *settings)
{
	return (double)MAX(settings->devices, 1) / (double)MAX(settings->ranks, 1);
}

static void
scale_devices(struct catalogue *catalogue, const struct settings *settings)
{
	int count = (int)MAX(settings->devices, 1), ranks = (int)settings->ranks;

	for (size_t i = 0; device_share(settings) != 1 && i < catalogue->count; i++) {
		struct device *device = &catalogue->devices[i];

		device->multiple_name =
		    ranks > 1 ? arena_format(&catalogue->strings, "%d/%d × %s", count, ranks,
		                             device->name)
		              : arena_format(&catalogue->strings, "%d × %s", count, device->name);
		for (size_t j = 0; j < device->count; j++)
			device->ceilings[j].value =
			    ceiling_scale(device->ceilings[j].value, device_share(settings));
	}
}

static void
apply_overrides(struct catalogue *catalogue, const struct settings *settings)
{
	for (size_t i = 0; i < settings->ceilings.count; i++)
		set_everywhere(catalogue, parse_ceiling(catalogue, settings->ceilings.items[i]));
	if (settings->peak_gbps)
		set_everywhere(catalogue,
		               (struct ceiling){"dram", "--peak-bandwidth", CEILING_MEMORY,
		                                settings->peak_gbps, FROM_OPTION});
	scale_devices(catalogue, settings);
}

static const struct device *
only_device_from_file(const struct catalogue *catalogue)
{
	const struct device *only = NULL;

	for (size_t i = 0; i < catalogue->count; i++) {
		if (catalogue->devices[i].from_file && only)
			return NULL;
		if (catalogue->devices[i].from_file)
			only = &catalogue->devices[i];
	}
	return only;
}

static bool
has_compute_and_memory(const struct device *custom, const struct settings *settings)
{
	bool has[] = {[CEILING_COMPUTE] = settings->peak_tflops > 0, [CEILING_MEMORY] = false};

	for (size_t i = 0; i < custom->count; i++)
		has[custom->ceilings[i].kind] = true;
	return has[CEILING_COMPUTE] && has[CEILING_MEMORY];
}

static const struct device *
require_device(const struct catalogue *catalogue, struct span name)
{
	struct device_match match = device_by_name(catalogue, name);

	if (!match.device)
		die_usage("%s", device_unknown_message(catalogue, name));
	if (match.other) {
		char *message = device_ambiguous_message(match, name);

		warning("%s", message);
		free(message);
	}
	return match.device;
}

static struct roof_rules
make_rules(struct catalogue *catalogue, const struct settings *settings)
{
	struct roof_rules rules = {catalogue, .precision = settings->precision,
	                           .peak_tflops =
	                               ceiling_scale(settings->peak_tflops, device_share(settings)),
	                           .multiplies_devices = settings->devices || settings->ranks};
	bool has_figures = settings->peak_gbps || settings->ceilings.count;
	const struct device *custom =
	    has_figures ? catalogue_add(catalogue, span_of(CUSTOM_DEVICE)) : NULL;

	if (settings->hardware)
		rules.forced = require_device(catalogue, span_of(settings->hardware));
	else if (settings->peak_tflops && settings->peak_gbps)
		rules.forced = custom;
	apply_overrides(catalogue, settings);
	rules.fallback = only_device_from_file(catalogue);
	if (!rules.fallback && custom && has_compute_and_memory(custom, settings))
		rules.fallback = custom;
	return rules;
}

/* If -h's device lacks -p's precision, report bad usage before any row is read. */
static void
check_precision(const struct roof_rules *rules)
{
	if (!rules->forced || !rules->precision)
		return;
	struct roof roof = roof_choose(rules, &(struct roof_request){0});

	if (roof.problems[ROOF_PRECISION])
		die_usage("%s", roof.problems[ROOF_PRECISION]);
	roof_free(&roof);
}

int
main(int argc, char **argv)
{
	struct settings settings = {0};
	struct catalogue catalogue = {0};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	if (settings.list && (settings.peak_tflops || filter.files.count))
		die_usage("--list-hardware takes %s",
		          settings.peak_tflops ? "--ceiling PRECISION=X, not --peak-tflops"
		                               : "no file; -h NAME picks a device");
	settings.rows.fail_below =
	    settings.fail_below ? percent_parse("--fail-below", settings.fail_below) : NAN;
	read_catalogue(&catalogue, &settings.roof_files);
	struct roof_rules rules = make_rules(&catalogue, &settings);

	check_precision(&rules);
	settings.rows.chooses_roof = settings.hardware || settings.precision ||
	                             settings.peak_tflops || settings.peak_gbps ||
	                             settings.ceilings.count || settings.roof_files.count ||
	                             settings.devices || settings.ranks;
	if (settings.list)
		catalogue_write(&catalogue, rules.forced, &filter);
	else
		rows_run(&filter, &rules, &settings.rows);
	catalogue_free(&catalogue);
	names_free(&settings.ceilings);
	names_free(&settings.roof_files);
	return filter_finish(&filter);
}
