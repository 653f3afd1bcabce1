#include "roof_options.h"

#include <stdlib.h>

#include "base/memory.h"
#include "device_name.h"
#include "roofs_file.h"

static void
read_catalogue(struct catalogue *catalogue, const struct roof_options *options)
{
	const char *usual = getenv("RIDGEPOLE_ROOFS");

	roofs_file_read_presets(catalogue);
	for (size_t i = 0; i < options->roof_files.count; i++)
		roofs_file_read(catalogue, options->roof_files.items[i], FROM_OPTION);
	if (!options->roof_files.count && usual && *usual)
		roofs_file_read(catalogue, usual, FROM_ENVIRONMENT);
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
device_share(const struct roof_options *options)
{
	return (double)MAX(options->devices, 1) / (double)MAX(options->ranks, 1);
}

static void
scale_devices(struct catalogue *catalogue, const struct roof_options *options)
{
	int count = (int)MAX(options->devices, 1), ranks = (int)options->ranks;

	for (size_t i = 0; device_share(options) != 1 && i < catalogue->count; i++) {
		struct device *device = &catalogue->devices[i];

		device->multiple_name =
		    ranks > 1 ? arena_format(&catalogue->strings, "%d/%d × %s", count, ranks,
		                             device->name)
		              : arena_format(&catalogue->strings, "%d × %s", count, device->name);
		for (size_t j = 0; j < device->count; j++)
			device->ceilings[j].value =
			    ceiling_scale(device->ceilings[j].value, device_share(options));
	}
}

static void
apply_overrides(struct catalogue *catalogue, const struct roof_options *options)
{
	for (size_t i = 0; i < options->ceilings.count; i++)
		set_everywhere(catalogue, parse_ceiling(catalogue, options->ceilings.items[i]));
	if (options->peak_gbps)
		set_everywhere(catalogue,
		               (struct ceiling){"dram", "--peak-bandwidth", CEILING_MEMORY,
		                                options->peak_gbps, FROM_OPTION});
	scale_devices(catalogue, options);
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
has_compute_and_memory(const struct device *custom, const struct roof_options *options)
{
	bool has[] = {[CEILING_COMPUTE] = options->peak_tflops > 0, [CEILING_MEMORY] = false};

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
make_rules(struct catalogue *catalogue, const struct roof_options *options)
{
	struct roof_rules rules = {catalogue, .precision = options->precision,
	                           .peak_tflops =
	                               ceiling_scale(options->peak_tflops, device_share(options)),
	                           .multiplies_devices = options->devices || options->ranks};
	bool has_figures = options->peak_gbps || options->ceilings.count;
	const struct device *custom =
	    has_figures ? catalogue_add(catalogue, span_of(CUSTOM_DEVICE)) : NULL;

	if (options->hardware)
		rules.forced = require_device(catalogue, span_of(options->hardware));
	else if (options->peak_tflops && options->peak_gbps)
		rules.forced = custom;
	apply_overrides(catalogue, options);
	rules.fallback = only_device_from_file(catalogue);
	if (!rules.fallback && custom && has_compute_and_memory(custom, options))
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

struct roof_rules
roof_options_apply(const struct roof_options *options, struct catalogue *catalogue)
{
	read_catalogue(catalogue, options);
	struct roof_rules rules = make_rules(catalogue, options);

	check_precision(&rules);
	return rules;
}

bool
roof_options_any(const struct roof_options *options)
{
	return options->hardware || options->precision || options->peak_tflops ||
	       options->peak_gbps || options->ceilings.count || options->roof_files.count ||
	       options->devices || options->ranks;
}
