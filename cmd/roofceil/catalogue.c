#include "catalogue.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "number/number.h"
#include "schema/precision.h"
#include "schema/presets.h"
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

/* Files of ceilings: the built-in presets, those of --roofs, and what --list-hardware writes */

/* One row of a file of ceilings. */
struct entry {
	struct batch *batch;
	size_t row;
	int columns[CEILINGS_COLUMNS];
};

static struct span
entry_cell(const struct entry *entry, enum ceilings_column field)
{
	return batch_optional_cell(entry->batch, entry->row, entry->columns[field]);
}

static bool
entry_fail(const struct entry *entry, enum ceilings_column field, const char *problem)
{
	batch_fail(entry->batch, entry->row, entry->columns[field], "\"%s\" %s",
	           excerpt(entry_cell(entry, field)).text, problem);
	return false;
}

/* The kind column and the unit must agree, and either overrules what the name suggests. */
static bool
read_figure(const struct entry *entry, struct ceiling *ceiling)
{
	struct ceiling_unit unit = ceiling_unit_parse(entry_cell(entry, CEILINGS_UNIT));
	bool has_unit = unit.kind != CEILING_UNKNOWN;
	struct span kind = entry_cell(entry, CEILINGS_KIND);

	if (!has_unit && entry_cell(entry, CEILINGS_UNIT).length)
		return entry_fail(entry, CEILINGS_UNIT,
		                  "is not a unit such as TFLOP/s, GFLOP/s or GB/s");
	if (span_is_any_case(kind, ceiling_kind_name(CEILING_COMPUTE)))
		ceiling->kind = CEILING_COMPUTE;
	else if (span_is_any_case(kind, ceiling_kind_name(CEILING_MEMORY)))
		ceiling->kind = CEILING_MEMORY;
	else if (kind.length)
		return entry_fail(entry, CEILINGS_KIND, "is neither compute nor memory");
	else if (has_unit)
		ceiling->kind = unit.kind;
	if (ceiling->kind == CEILING_UNKNOWN)
		return entry_fail(entry, CEILINGS_CEILING,
		                  "could be compute or memory; give its unit");
	if (has_unit && unit.kind != ceiling->kind)
		return entry_fail(entry, CEILINGS_UNIT, "is not a unit for this kind of ceiling");
	ceiling->value = ceiling_scale(
	    batch_real(entry->batch, entry->row, entry->columns[CEILINGS_VALUE]), unit.size);
	if (batch_has_failed(entry->batch, entry->row))
		return false;
	return ceiling->value > 0 || entry_fail(entry, CEILINGS_VALUE, "is not a positive number");
}

static bool
entry_is_named(const struct entry *entry, enum ceilings_column field)
{
	return entry_cell(entry, field).length || entry_fail(entry, field, "is not a name");
}

/* A machine can have both HBM2e and DDR5, which are two spellings of dram. */
static void
refuse_synonym(const struct entry *entry, const struct device *device, struct ceiling ceiling)
{
	const struct ceiling *old = device_find(device, ceiling.kind, ceiling.name);

	if (old && old->origin != FROM_PRESETS && old->spelling &&
	    !span_is_any_case(span_of(old->spelling), ceiling.spelling))
		die_at(batch_place(entry->batch, entry->row, entry->columns[CEILINGS_CEILING]),
		       "\"%s\" and \"%s\" both mean %s; delete one, or call it %s-2",
		       ceiling.spelling, old->spelling, ceiling.name, ceiling.name);
}

static void
add_entry(struct catalogue *catalogue, const struct entry *entry, enum origin origin)
{
	struct ceiling_name parsed = ceiling_name_parse(entry_cell(entry, CEILINGS_CEILING));
	struct ceiling ceiling = {
	    arena_copy(&catalogue->strings, span_of(parsed.name)),
	    arena_copy(&catalogue->strings, entry_cell(entry, CEILINGS_SOURCE)), parsed.kind,
	    .origin = origin,
	    .spelling = arena_copy(&catalogue->strings, entry_cell(entry, CEILINGS_CEILING))};

	free(parsed.name);
	if (!entry_is_named(entry, CEILINGS_PRESET) || !entry_is_named(entry, CEILINGS_CEILING) ||
	    !read_figure(entry, &ceiling))
		return;
	struct device *device = catalogue_add(catalogue, entry_cell(entry, CEILINGS_PRESET));

	if (origin != FROM_PRESETS && device->is_replaceable) {
		device->preset = device->name =
		    arena_copy(&catalogue->strings, entry_cell(entry, CEILINGS_PRESET));
		device->count = 0;
		device->is_replaceable = false;
	}
	if (entry_cell(entry, CEILINGS_NAME).length)
		device->name = arena_copy(&catalogue->strings, entry_cell(entry, CEILINGS_NAME));
	device->from_file = origin != FROM_PRESETS;
	refuse_synonym(entry, device, ceiling);
	device_set(device, ceiling);
}

static void
add_table(struct catalogue *catalogue, struct source *source, enum origin origin)
{
	struct table *table = table_from_source(source, &(struct table_options){0});
	struct names known = {0};
	struct entry entry;

	names_add_list(&known, CEILINGS_HEADER);
	for (enum ceilings_column field = 0; field < CEILINGS_COLUMNS; field++) {
		bool required = field == CEILINGS_PRESET || field == CEILINGS_CEILING ||
		                field == CEILINGS_VALUE;

		entry.columns[field] =
		    (required ? table_require : table_find)(table, known.items[field]);
	}
	names_free(&known);
	while ((entry.batch = table_next(table)))
		for (entry.row = 0; entry.row < entry.batch->rows; entry.row++)
			add_entry(catalogue, &entry, origin);
	table_require_rows(table);
	table_close(table);
}

void
catalogue_read_presets(struct catalogue *catalogue)
{
	for (const struct embedded_file *file = preset_files; file->name; file++) {
		size_t first = catalogue->count;

		add_table(catalogue, source_from_text(file->name, file->content), FROM_PRESETS);
		for (size_t i = first; i < catalogue->count; i++)
			catalogue->devices[i].is_replaceable =
			    strcmp(file->name, REPLACEABLE_PRESETS) == 0;
	}
}

void
catalogue_read(struct catalogue *catalogue, const char *path, enum origin origin)
{
	add_table(catalogue, source_open(path), origin);
}

void
catalogue_write(const struct catalogue *catalogue, const struct device *only, struct filter *filter)
{
	struct writer *writer = filter_writer_for(filter, CEILINGS_HEADER);

	for (size_t i = 0; i < catalogue->count; i++) {
		const struct device *device = &catalogue->devices[i];

		for (size_t j = 0; (!only || only == device) && j < device->count; j++) {
			const struct ceiling *ceiling = &device->ceilings[j];

			ceilings_write_row(
			    writer, (struct ceilings_row){device->preset, device_title(device),
			                                  ceiling->kind, ceiling->name,
			                                  ceiling->value, ceiling->source});
		}
	}
}
