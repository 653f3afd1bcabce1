#include "catalogue.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "number/number.h"
#include "schema/precision.h"
#include "schema/unit.h"

struct ceiling_name
ceiling_name_parse(struct span name)
{
	char *canonical = precision_canonical_name(name);

	if (canonical)
		return (struct ceiling_name){canonical, CEILING_COMPUTE};
	if ((canonical = memory_level_canonical_name(name)))
		return (struct ceiling_name){canonical, CEILING_MEMORY};
	canonical = span_copy(name);
	for (char *at = canonical; *at; at++)
		*at = ascii_lower(*at);
	return (struct ceiling_name){canonical, CEILING_UNKNOWN};
}

struct ceiling_unit
ceiling_unit_parse(struct span text)
{
	struct unit unit = unit_parse(text);

	if (unit_is(unit, DIMENSION_FLOP, DIMENSION_TIME) ||
	    unit_is(unit, DIMENSION_OPERATIONS, DIMENSION_TIME))
		return (struct ceiling_unit){CEILING_COMPUTE, unit_size(unit, 12)};
	/* Gb/s is a network's unit, and more likely a slip for GB/s than meant. */
	if (unit_is(unit, DIMENSION_BYTES, DIMENSION_TIME) && !unit.is_bits)
		return (struct ceiling_unit){CEILING_MEMORY, unit_size(unit, 9)};
	return (struct ceiling_unit){CEILING_UNKNOWN, 1};
}

double
ceiling_scale(double figure, double factor)
{
	if (factor == 1)
		return figure;
	return number_round(figure * factor, 15);
}

const struct ceiling *
device_find(const struct device *device, enum ceiling_kind kind, const char *name)
{
	for (size_t i = 0; i < device->count; i++)
		if (device->ceilings[i].kind == kind && strcmp(device->ceilings[i].name, name) == 0)
			return &device->ceilings[i];
	return NULL;
}

void
device_set(struct device *device, struct ceiling ceiling)
{
	const struct ceiling *old = device_find(device, ceiling.kind, ceiling.name);

	if (old)
		device->ceilings[old - device->ceilings] = ceiling;
	else
		APPEND(device->ceilings, device->count, device->capacity, ceiling);
}

char *
device_ceiling_names(const struct device *device, enum ceiling_kind kind)
{
	struct buffer list = {0};

	for (size_t i = 0; i < device->count; i++)
		if (device->ceilings[i].kind == kind)
			buffer_add_item(&list, device->ceilings[i].name);
	if (!list.length)
		buffer_add_string(&list, "none");
	return buffer_string(&list);
}

struct device *
catalogue_find(const struct catalogue *catalogue, struct span preset)
{
	for (size_t i = 0; i < catalogue->count; i++)
		if (span_is_any_case(preset, catalogue->devices[i].preset))
			return &catalogue->devices[i];
	return NULL;
}

struct device *
catalogue_add(struct catalogue *catalogue, struct span preset)
{
	struct device *device = catalogue_find(catalogue, preset);

	if (device)
		return device;
	const char *name = arena_copy(&catalogue->strings, preset);

	APPEND(catalogue->devices, catalogue->count, catalogue->capacity,
	       (struct device){name, name});
	return &catalogue->devices[catalogue->count - 1];
}

void
catalogue_free(struct catalogue *catalogue)
{
	for (size_t i = 0; i < catalogue->count; i++)
		free(catalogue->devices[i].ceilings);
	free(catalogue->devices);
	arena_free(&catalogue->strings);
}
