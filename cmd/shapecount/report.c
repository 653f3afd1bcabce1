#include "report.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/workers.h"
#include "order.h"
#include "schema/outputs/tuple.h"

#define FIRST_COLUMNS "definition,axes,shape,count"
#define DETAIL_COLUMNS "fixed,notes,definition_file,workload_file"
#define TOTAL_COLUMNS "total_count,total_shapes"

enum { ROWS_PER_BLOCK = 4096, LOOK_AHEAD = 64 };

/* What a definition had before --top cut it. */
struct before_cut {
	struct total total;
	int64_t shapes;
};

/* Some rows, which one thread writes. */
struct block {
	size_t first, end;
	struct writer writer;

	const struct definition *definition; /* of the last row */
	struct buffer start;                 /* its name and axes, as they were written */
	struct buffer tuple;
	const char **texts; /* by axis */
	struct number_text *rooms;
	char padding[64]; /* keeps two threads' members off one cache line */
};

struct listing {
	const struct counts *counts;
	struct report_options options;
	uint32_t *shapes; /* by row */
	size_t rows, rows_started;
	struct before_cut *cuts; /* by definition, under --top */
	struct writer *writer;
	struct block *blocks;
};

/* A key named like one of the report's own columns would be taken for it further down the pipe. */
static void
add_key_columns(struct names *header, const struct names *keys)
{
	struct names own = {0}, optional = {0};

	names_add_list(&own, FIRST_COLUMNS);
	names_add_list(&optional, REPORT_WEIGHT "," DETAIL_COLUMNS "," TOTAL_COLUMNS);
	columns_add_apart(header, keys, &own, &optional, "", "_key");
	names_free(&own);
	names_free(&optional);
}

void
report_header(const struct counts *counts, struct names *header)
{
	names_add_list(header, FIRST_COLUMNS);
	add_key_columns(header, &counts->keys);
	if (counts->weight)
		names_add_list(header, REPORT_WEIGHT);
	if (counts->detailed)
		names_add_list(header, DETAIL_COLUMNS);
}

/* The first two cells are the same in each of a definition's rows. */
static void
start_row(struct block *block, const struct definition *definition)
{
	struct writer *writer = &block->writer;

	if (definition == block->definition) {
		buffer_add_span(&writer->text, buffer_span(&block->start));
		return;
	}
	block->definition = definition;
	block->texts = reallocate(block->texts, definition->axes.count + 1, sizeof *block->texts);
	block->rooms = reallocate(block->rooms, definition->axes.count + 1, sizeof *block->rooms);
	block->tuple.length = block->start.length = 0;
	tuple_add_names(&block->tuple, &definition->axes);
	writer_text(writer, definition->name);
	writer_text(writer, buffer_span(&block->tuple));
	buffer_add_span(&block->start, span_after(buffer_span(&writer->text), writer->row_start));
}

/* Nearly every shape is a tuple of sizes, which need no quotes. */
static void
write_sizes(struct writer *writer, const uint32_t *codes, size_t count)
{
	char *out = buffer_reserve(&writer->text, (count + 1) * NUMBER_ROOM);

	*out++ = '(';
	for (size_t i = 0; i < count; i++) {
		out = number_print_integer(out, codes[i]);
		*out++ = i + 1 < count ? ',' : ')';
		*out++ = ' ';
	}
	writer_end_cell(writer, out - 1);
}

static void
write_tuple(struct block *block, const struct counts *counts, const uint32_t *codes, size_t count)
{
	for (size_t i = 0; i < count; i++)
		block->texts[i] = value_text(&counts->dictionary, codes[i], &block->rooms[i]);
	block->tuple.length = 0;
	tuple_add_values(&block->tuple, block->texts, count);
	writer_text(&block->writer, buffer_span(&block->tuple));
}

static void
write_shape(struct block *block, const struct counts *counts, size_t shape)
{
	const struct definition *definition = counts_definition(counts, shape);
	const uint32_t *codes = counts_codes(counts, shape);
	struct writer *writer = &block->writer;
	bool are_sizes = definition->axes.count > 1;

	start_row(block, definition);
	for (size_t i = 0; i < definition->axes.count; i++)
		are_sizes &= codes[i] < FIRST_ENTRY;
	if (are_sizes)
		write_sizes(writer, codes, definition->axes.count);
	else
		write_tuple(block, counts, codes, definition->axes.count);
	writer_number(writer, counts_total(counts, shape));
	for (size_t i = 0; i < counts->keys.count; i++)
		if (are_sizes)
			writer_integer(writer, codes[i]);
		else
			writer_string(writer, block->texts[i]);
	if (counts->weight)
		writer_string(writer, counts->weight);
	for (size_t i = 0; counts->detailed && i < DETAILS; i++)
		writer_string(writer, definition->details[i]);
}

static void
write_part_cells(struct writer *writer, size_t row, size_t rows)
{
	writer_integer(writer, PART_VERSION);
	writer_integer(writer, (int64_t)row + 1);
	writer_integer(writer, (int64_t)rows);
}

/* It has one blank row, so that it differs from a part that was cut after its header. */
static void
write_empty_part(struct writer *writer)
{
	for (size_t column = PART_COLUMN_COUNT; column < writer->columns; column++)
		writer_missing(writer);
	write_part_cells(writer, 0, 1);
	writer_end_row(writer);
}

static bool
start_block(void *context, size_t slot)
{
	struct listing *listing = context;
	struct block *block = &listing->blocks[slot];

	block->first = listing->rows_started;
	block->end = listing->rows_started = MIN(block->first + ROWS_PER_BLOCK, listing->rows);
	writer_start_part(&block->writer, listing->writer);
	return block->first < block->end;
}

/*
 * Sorted shapes lie all over memory, so many are asked for at once, and the waits overlap.  gcc
 * drops a call to a function that only prefetches, unless it is inlined first.
 */
static ALWAYS_INLINE void
prefetch_shapes(const struct listing *listing, size_t first)
{
	const struct counts *counts = listing->counts;

	for (size_t row = first; row < MIN(first + LOOK_AHEAD, listing->rows); row++) {
		__builtin_prefetch(counts_codes(counts, listing->shapes[row]));
		__builtin_prefetch(&counts->wholes[listing->shapes[row]]);
	}
}

static void
write_block(void *context, size_t slot, int worker)
{
	const struct listing *listing = context;
	struct block *block = &listing->blocks[slot];
	struct writer *writer = &block->writer;

	(void)worker;
	for (size_t row = block->first; row < block->end; row++) {
		if (row % LOOK_AHEAD == 0)
			prefetch_shapes(listing, row);
		write_shape(block, listing->counts, listing->shapes[row]);
		if (listing->cuts) {
			const struct before_cut *cut = &listing->cuts[block->definition->number];

			writer_number(writer, total_value(&cut->total));
			writer_integer(writer, cut->shapes);
		}
		if (listing->options.partial)
			write_part_cells(writer, row, listing->rows);
		writer_end_row(writer);
	}
}

static void
send_block(void *context, size_t slot)
{
	struct listing *listing = context;

	writer_send_part(listing->writer, &listing->blocks[slot].writer, SIZE_MAX);
}

static void
write_rows(struct listing *listing, int threads)
{
	size_t slots = workers_slot_count(threads);

	listing->blocks = allocate(slots, sizeof *listing->blocks);
	workers_run_line(threads,
	                 &(struct assembly_line){start_block, write_block, send_block, listing});
	for (struct block *block = listing->blocks; block < listing->blocks + slots; block++) {
		buffer_free(&block->writer.text);
		buffer_free(&block->start);
		buffer_free(&block->tuple);
		free(block->texts);
		free(block->rooms);
	}
	free(listing->blocks);
}

static void
keep_top(struct listing *listing)
{
	const struct counts *counts = listing->counts;

	listing->cuts = allocate(counts->definition_names.count, sizeof *listing->cuts);
	listing->rows = 0;
	for (size_t i = 0; i < counts->shapes.count; i++) {
		uint32_t shape = listing->shapes[i];
		struct before_cut *cut = &listing->cuts[counts_definition(counts, shape)->number];

		total_add(&cut->total, counts_total(counts, shape));
		if (cut->shapes++ < listing->options.top)
			listing->shapes[listing->rows++] = shape;
	}
}

void
report_write(const struct counts *counts, struct names *header, struct report_options options,
             struct filter *filter)
{
	struct listing listing = {counts, options,
	                          order_shapes(counts, options.by_count || options.top),
	                          counts->shapes.count};

	if (options.top) {
		keep_top(&listing);
		names_add_list(header, TOTAL_COLUMNS);
	}
	if (options.partial) {
		filter->digits = 0;
		names_add_list(header, PART_COLUMNS);
	}
	listing.writer = filter_writer(filter, header);
	if (listing.rows)
		write_rows(&listing, (int)filter->input.threads);
	else
		write_empty_part(listing.writer);
	free(listing.shapes);
	free(listing.cuts);
}
