#include "plots/shapes/catalogue.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "schema/outputs/tuple.h"
#include "table/keys.h"

enum {
	DEFINITION,
	AXES,
	FIXED,
	NOTES,
	DEFINITION_FILE,
	WORKLOAD_FILE,
	TOTAL_COUNT,
	TOTAL_SHAPES,
	WEIGHTED_BY,
	OPTIONAL_COLUMNS
};

static const char *const optional_names[OPTIONAL_COLUMNS] = {
    "definition",    "axes",        "fixed",        "notes",       "definition_file",
    "workload_file", "total_count", "total_shapes", "weighted_by",
};

struct reader {
	struct catalogue *catalogue;
	struct plot *plot;
	int shape, count, optional[OPTIONAL_COLUMNS];

	struct map seen;   /* a definition's number and a shape */
	size_t *positions; /* by the number in `seen`: where that shape is in its definition */
	size_t position_capacity;
	struct buffer key;
};

/* The length of "axis" if the text starts with "axis: ", else 0. */
static size_t
axis_prefix(struct span text)
{
	const char *colon = span_find(text, span_of(": "));

	return colon && !memchr(text.text, ' ', (size_t)(colon - text.text))
	           ? (size_t)(colon - text.text)
	           : 0;
}

/* A description can hold " | " too, so only one that an axis follows ends it. */
static struct span
take_note(struct span *notes)
{
	struct span rest = *notes, note = *notes;
	const char *bar;

	while ((bar = span_find(rest, span_of(" | ")))) {
		rest = span_between(bar + strlen(" | "), rest.text + rest.length);
		if (axis_prefix(rest))
			break;
	}
	*notes = bar ? rest : span_after(rest, rest.length);
	return bar ? span_between(note.text, bar) : note;
}

static void
split_notes(struct arena *arena, struct definition *definition, struct span notes)
{
	while (notes.length) {
		struct span note = take_note(&notes), axis = {note.text, axis_prefix(note)};
		struct span description = span_after(note, axis.length ? axis.length + 2 : 0);

		APPEND(definition->notes, definition->note_count, definition->note_capacity,
		       (struct axis_note){arena_copy(arena, axis), arena_copy(arena, description)});
	}
}

static struct definition
describe(struct arena *arena, const struct span *cells)
{
	struct definition definition = {
	    arena_copy(arena, cells[DEFINITION]),    arena_copy(arena, cells[AXES]),
	    arena_copy(arena, cells[FIXED]),         arena_copy(arena, cells[DEFINITION_FILE]),
	    arena_copy(arena, cells[WORKLOAD_FILE]),
	};

	if (cells[AXES].length)
		tuple_split_names(cells[AXES], &definition.axis_names);
	split_notes(arena, &definition, cells[NOTES]);
	definition.total = number_parse_real(cells[TOTAL_COUNT]);
	definition.distinct = number_parse_real(cells[TOTAL_SHAPES]);
	return definition;
}

static size_t
definition_of(struct reader *reader, struct batch *batch, size_t row)
{
	struct catalogue *catalogue = reader->catalogue;
	struct span cells[OPTIONAL_COLUMNS];

	for (int i = 0; i < OPTIONAL_COLUMNS; i++)
		cells[i] = batch_optional_cell(batch, row, reader->optional[i]);
	if (!catalogue->weight && cells[WEIGHTED_BY].length)
		catalogue->weight = arena_copy(&catalogue->arena, cells[WEIGHTED_BY]);
	size_t known = catalogue->names.count,
	       number = map_add(&catalogue->names, cells[DEFINITION]);

	if (number == known)
		APPEND(catalogue->definitions, known, catalogue->capacity,
		       describe(&catalogue->arena, cells));
	else if (!span_is(cells[AXES], catalogue->definitions[number].axes))
		batch_fail(batch, row, reader->optional[AXES],
		           "\"%s\" differs from \"%s\", which this definition had before",
		           excerpt(cells[AXES]).text, catalogue->definitions[number].axes);
	return number;
}

static void
add_count(struct reader *reader, size_t owner, struct span shape, double count)
{
	struct definition *definition = &reader->catalogue->definitions[owner];
	size_t known = reader->seen.count;
	size_t number = map_add(&reader->seen, KEY_JOIN(&reader->key, BYTES_OF(owner), shape));

	if (number == known) {
		APPEND(reader->positions, known, reader->position_capacity,
		       definition->shape_count);
		APPEND(definition->shapes, definition->shape_count, definition->shape_capacity,
		       (struct shape_count){arena_copy(&reader->catalogue->arena, shape), 0});
	}
	definition->shapes[reader->positions[number]].count += count;
	if (!reader->catalogue->weight && count != floor(count))
		reader->catalogue->weight = "weight";
}

static void
read_row(struct reader *reader, struct batch *batch, size_t row)
{
	double count = batch_real(batch, row, reader->count);

	if (!plot_can_draw(reader->plot, batch, row, count, false))
		return;
	if (count < 0 || count > 1e290) /* so that sums stay finite */
		batch_reject(batch, row, reader->count, "%s is not a count",
		             excerpt(batch_cell(batch, row, reader->count)).text);
	else
		add_count(reader, definition_of(reader, batch, row),
		          batch_cell(batch, row, reader->shape), count);
}

/* fmax passes over the NaN of a total that was not stated. */
static void
add_up(struct definition *definition)
{
	double total = 0;

	for (size_t i = 0; i < definition->shape_count; i++)
		total += definition->shapes[i].count;
	definition->total = fmax(definition->total, total);
	definition->distinct = fmax(definition->distinct, (double)definition->shape_count);
}

void
catalogue_read(struct catalogue *catalogue, struct plot *plot)
{
	struct reader reader = {catalogue, plot, table_require(plot->table, "shape"),
	                        table_require(plot->table, "count")};

	for (int i = 0; i < OPTIONAL_COLUMNS; i++)
		reader.optional[i] = table_find(plot->table, optional_names[i]);
	for (struct batch *batch; (batch = table_next(plot->table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_row(&reader, batch, row);
	plot_require_marks(plot, reader.seen.count, "a count");
	for (size_t i = 0; i < catalogue->names.count; i++)
		add_up(&catalogue->definitions[i]);
	map_free(&reader.seen);
	free(reader.positions);
	buffer_free(&reader.key);
}

void
catalogue_free(struct catalogue *catalogue)
{
	for (size_t i = 0; i < catalogue->names.count; i++) {
		names_free(&catalogue->definitions[i].axis_names);
		free(catalogue->definitions[i].notes);
		free(catalogue->definitions[i].shapes);
	}
	free(catalogue->definitions);
	map_free(&catalogue->names);
	arena_free(&catalogue->arena);
}

void
catalogue_add_totals(struct buffer *out, const struct catalogue *catalogue, double total,
                     double distinct)
{
	if (catalogue->weight)
		buffer_format(out, "Total %s: %s", catalogue->weight, notation_count(total).text);
	else
		buffer_format(out, "%s workload%s", notation_count(total).text,
		              total == 1 ? "" : "s");
	buffer_format(out, ", %s distinct shape%s", notation_count(distinct).text,
	              distinct == 1 ? "" : "s");
}

void
catalogue_add_overview(struct buffer *out, const struct catalogue *catalogue)
{
	size_t count = catalogue->names.count;
	double total = 0, distinct = 0;

	for (size_t i = 0; i < count; i++) {
		total += catalogue->definitions[i].total;
		distinct += catalogue->definitions[i].distinct;
	}
	catalogue_add_totals(out, catalogue, total, distinct);
	buffer_format(out, ", %s definition%s", notation_count((double)count).text,
	              count == 1 ? "" : "s");
}
