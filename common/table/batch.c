#include "table/batch.h"

#include <stdlib.h>

#include "base/memory.h"
#include "table/read/batch_reader.h"

static struct tally bad_cells = {"bad cell was taken as missing",
                                 "bad cells were taken as missing"};

struct place
batch_place(const struct batch *batch, size_t row, int column)
{
	const struct batch_reader *reader = batch->reader;

	return (struct place){reader->input->place.file, reader_line(reader, row),
	                      column == NO_COLUMN ? NULL : reader->input->header.items[column]};
}

bool
batch_is_early_row(const struct batch *batch, size_t row, int count)
{
	const struct input *input = batch->reader->input;

	return input->is_first &&
	       batch_place(batch, row, NO_COLUMN).line - input->place.line <= count;
}

bool
batch_is_second_pass(const struct batch *batch)
{
	return batch->reader->input->is_second_pass;
}

uint8_t *
batch_marks(struct batch *batch, uint8_t usual)
{
	struct batch_reader *reader = batch->reader;

	if (!batch->marks) {
		reader->marks = reserve(reader->marks, &reader->mark_capacity, batch->rows + 1, 1);
		batch->marks = memset(reader->marks, usual, batch->rows);
	}
	return batch->marks;
}

/* Moves a row's text and cells up, to follow the row before `to`. */
static void
move_row(struct batch_reader *reader, size_t from, size_t to)
{
	uint32_t *old = reader->starts + from * reader->columns;
	uint32_t *new = reader->starts + to * reader->columns, gap = old[0] - new[0];

	memmove(reader->text.text + new[0], reader->text.text + old[0],
	        old[reader->columns] - old[0]);
	for (size_t i = 1; i <= reader->columns; i++)
		new[i] = old[i] - gap;
	reader->marks[to] = reader->marks[from];
}

void
batch_keep_marked(struct batch *batch, unsigned bits)
{
	struct batch_reader *reader = batch->reader;
	size_t kept = 0;

	reader->lines =
	    reserve(reader->lines, &reader->line_capacity, batch->rows + 1, sizeof *reader->lines);
	for (size_t row = 0; row < batch->rows; row++) {
		if (!(batch->marks[row] & bits))
			continue;
		if (kept < row)
			move_row(reader, row, kept);
		reader->lines[kept++] = reader_line(reader, row);
	}
	reader->rows_are_lines = false;
	batch->rows = batch->good_rows = kept;
}

static void
fail_with(struct batch *batch, size_t row, int column, char *message)
{
	deferred_fail(&batch->reader->messages, batch_place(batch, row, column), message);
	batch->reader->tool_failed = true;
	batch->good_rows = MIN(batch->good_rows, row);
}

void
batch_fail(struct batch *batch, size_t row, int column, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fail_with(batch, row, column, string_vformat(format, arguments));
	va_end(arguments);
}

void
batch_reject(struct batch *batch, size_t row, int column, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *fault = string_vformat(format, arguments);

	va_end(arguments);
	if (batch->reader->input->options->lenient)
		reader_warn(batch->reader, &bad_cells, batch_place(batch, row, column), "%s",
		            fault);
	else
		batch_fail(batch, row, column, "%s; --lenient takes such cells as missing", fault);
	free(fault);
}

void
batch_warn(struct batch *batch, size_t row, int column, struct tally *tally, const char *format,
           ...)
{
	char **message =
	    deferred_add(&batch->reader->messages, tally, batch_place(batch, row, column));
	va_list arguments;

	va_start(arguments, format);
	if (message)
		*message = string_vformat(format, arguments);
	va_end(arguments);
}

void
batch_count(struct batch *batch, size_t row, struct tally *tally)
{
	deferred_add(&batch->reader->messages, tally, batch_place(batch, row, NO_COLUMN));
}

void
batch_write_each_cell(struct writer *writer, const struct batch *batch, size_t row, int first,
                      int count)
{
	for (int column = first; column < first + count; column++)
		writer_text(writer, batch_cell(batch, row, column));
}
