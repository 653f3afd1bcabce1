#include "roofs_file.h"

#include <stdlib.h>

#include "base/memory.h"
#include "schema/presets.h"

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
roofs_file_read_presets(struct catalogue *catalogue)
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
roofs_file_read(struct catalogue *catalogue, const char *path, enum origin origin)
{
	add_table(catalogue, source_open(path), origin);
}

static void
list_device(const struct device *device, struct writer *writer)
{
	for (size_t i = 0; i < device->count; i++) {
		const struct ceiling *ceiling = &device->ceilings[i];

		ceilings_write_row(writer, (struct ceilings_row){
		                               device->preset, device_title(device), ceiling->kind,
		                               ceiling->name, ceiling->value, ceiling->source});
	}
}

void
roofs_file_write(const struct catalogue *catalogue, const struct device *only,
                 struct filter *filter)
{
	struct writer *writer = filter_writer_for(filter, CEILINGS_HEADER);

	for (size_t i = 0; i < catalogue->count; i++)
		if (!only || only == &catalogue->devices[i])
			list_device(&catalogue->devices[i], writer);
}
