#include "roof.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/memory.h"
#include "device_name.h"
#include "schema/precision.h"

static void
choose_device(struct roof *roof, const struct roof_rules *rules, struct span cell)
{
	struct device_match named = {rules->fallback};
	char **problem = &roof->problems[ROOF_HARDWARE];

	if (cell.length)
		named = device_by_name(rules->catalogue, cell);
	roof->device = rules->forced ? rules->forced : named.device;
	roof->replaces_unknown = rules->forced && !named.device;
	if (rules->forced && cell.length && named.device != rules->forced &&
	    named.other != rules->forced)
		*problem = string_format("\"%s\" is replaced by %s, as the command line says",
		                         excerpt(cell).text, rules->forced->preset);
	else if (!roof->device && cell.length)
		*problem = device_unknown_message(rules->catalogue, cell);
	else if (!roof->device)
		*problem = string_copy("the row names no hardware. Give -h one of the presets that "
		                       "--list-hardware shows");
	else if (!rules->forced && named.other)
		roof->assumptions[ROOF_HARDWARE] = device_ambiguous_message(named, cell);
}

static size_t
count_compute_ceilings(const struct device *device)
{
	size_t count = 0;

	for (size_t i = 0; i < device->count; i++)
		count += device->ceilings[i].kind == CEILING_COMPUTE;
	return count;
}

/* fp16, else fp64, else the only one that there is, else NULL. */
static const char *
default_precision(const struct device *device)
{
	static const char *const preferred[] = {"fp16", "fp64"};

	for (size_t i = 0; i < LENGTH(preferred); i++)
		if (device_find(device, CEILING_COMPUTE, preferred[i]))
			return preferred[i];
	for (size_t i = 0; i < device->count && count_compute_ceilings(device) == 1; i++)
		if (device->ceilings[i].kind == CEILING_COMPUTE)
			return device->ceilings[i].name;
	return NULL;
}

/* The device's compute ceiling that the cell names, or NULL. */
static const struct ceiling *
find_hinted(const struct device *device, struct span cell)
{
	char *name = cell.length ? precision_canonical_name(cell) : NULL;
	const struct ceiling *ceiling = name ? device_find(device, CEILING_COMPUTE, name) : NULL;

	free(name);
	return ceiling;
}

static const struct ceiling *
follow_hints(const struct device *device, const struct span hints[HINTS])
{
	const struct ceiling *found[HINTS];

	for (enum precision_hint hint = 0; hint < HINTS; hint++)
		found[hint] = find_hinted(device, hints[hint]);
	if (found[HINT_A_TYPE] || found[HINT_WEIGHTS])
		return found[HINT_A_TYPE] ? found[HINT_A_TYPE] : found[HINT_WEIGHTS];
	return found[HINT_A] == found[HINT_B] ? found[HINT_A] : NULL;
}

/* The precision for a row that names none. */
static const char *
guess_precision(struct roof *roof, const struct roof_rules *rules, const struct span hints[HINTS])
{
	const struct ceiling *hinted = follow_hints(roof->device, hints);
	const char *usual = default_precision(roof->device);

	if (hinted)
		return hinted->name;
	if (usual && !rules->peak_tflops && count_compute_ceilings(roof->device) > 1) {
		char *known = device_ceiling_names(roof->device, CEILING_COMPUTE);

		roof->assumptions[ROOF_PRECISION] =
		    string_format("no precision is given, so %s is assumed; choose with -p or a "
		                  "precision column (%s has %s)",
		                  usual, roof->device->preset, known);
		free(known);
	}
	return usual ? usual : "peak";
}

static char *
describe_missing_ceiling(const struct device *device, enum ceiling_kind kind, const char *name)
{
	char *known = device_ceiling_names(device, kind), *message;
	struct excerpt shown = excerpt(span_of(name ? name : ""));

	if (name)
		message = string_format(
		    "%s has no %s ceiling (it has %s); --ceiling %s=%s adds one", device->preset,
		    shown.text, known, shown.text, kind == CEILING_COMPUTE ? "TFLOPS" : "GBPS");
	else
		message = string_format("%s has no fp16 or fp64 ceiling (it has %s); "
		                        "choose one with -p, or give --peak-tflops",
		                        device->preset, known);
	free(known);
	return message;
}

/* This and choose_memory return the ceiling's name, as a new string. */
static char *
choose_compute(struct roof *roof, const struct roof_rules *rules,
               const struct roof_request *request)
{
	static const char narrow_sums[] = "-acc16";
	struct span wanted =
	    rules->precision ? span_of(rules->precision) : request->parts[ROOF_PRECISION];
	char *name = wanted.length ? ceiling_name_parse(wanted).name
	                           : string_copy(guess_precision(roof, rules, request->hints));

	/* Only some devices go faster when they accumulate in 16 bits. */
	if (span_ends(span_of(name), narrow_sums) &&
	    !device_find(roof->device, CEILING_COMPUTE, name))
		name[strlen(name) - strlen(narrow_sums)] = '\0';
	roof->compute = device_find(roof->device, CEILING_COMPUTE, name);
	if (rules->peak_tflops)
		roof->tflops = rules->peak_tflops;
	else if (roof->compute)
		roof->tflops = roof->compute->value;
	else
		roof->problems[ROOF_PRECISION] = describe_missing_ceiling(
		    roof->device, CEILING_COMPUTE, wanted.length ? name : NULL);
	return name;
}

static char *
choose_memory(struct roof *roof, struct span cell)
{
	char *name = cell.length ? ceiling_name_parse(cell).name : string_copy("dram");

	roof->memory = device_find(roof->device, CEILING_MEMORY, name);
	if (roof->memory)
		roof->gbps = roof->memory->value;
	else
		roof->problems[ROOF_LEVEL] =
		    describe_missing_ceiling(roof->device, CEILING_MEMORY, name);
	return name;
}

struct roof
roof_choose(const struct roof_rules *rules, const struct roof_request *request)
{
	struct roof roof = {.tflops = NAN, .gbps = NAN};

	choose_device(&roof, rules, request->parts[ROOF_HARDWARE]);
	if (!roof.device)
		return roof;
	char *precision = choose_compute(&roof, rules, request);
	char *level = choose_memory(&roof, request->parts[ROOF_LEVEL]);

	roof.name = string_format("%s/%s", precision, level);
	free(precision);
	free(level);
	return roof;
}

void
roof_free(struct roof *roof)
{
	free(roof->name);
	for (enum roof_part part = 0; part < ROOF_PARTS; part++) {
		free(roof->problems[part]);
		free(roof->assumptions[part]);
	}
}
