/*
 * What lies behind a batch: its chunk of input, the rows that the scanners build from that, and the
 * messages that wait for its turn.  One thread at a time works on it.
 */
#ifndef TABLE_READ_BATCH_READER_H
#define TABLE_READ_BATCH_READER_H

#include "table/read/chunk.h"
#include "table/read/deferred_messages.h"
#include "table/read/json/template.h"
#include "table/read/simd/index.h"

/* A batch's last lines, whose meaning depends on what follows them. */
struct batch_end {
	int64_t short_line; /* of a short row that only blank lines follow, or 0 */
	int64_t blank_line; /* the first of the blank lines at the end */
	int64_t blank_count;
};

struct batch_reader {
	const struct input *input;
	const struct indexer *indexer;
	struct chunk chunk;
	struct deferred_messages messages;
	bool tool_failed; /* the tool's own state may then be half made */

	/* The rows, as table/batch.h describes them. */
	size_t rows, columns;
	struct buffer text;
	uint32_t *starts;
	bool plain;

	int64_t *lines; /* of each row, unless the rows are the chunk's lines one for one */
	size_t start_capacity, line_capacity;
	bool rows_are_lines;
	uint8_t *marks;
	size_t mark_capacity;

	int64_t opening_header; /* the line of a repeated header that comes before any row, or 0 */
	struct batch_end end;

	struct buffer scratch, unquoted;
	struct json_document document;
	const struct json **values; /* by column */
	struct template template;
};

extern struct tally reader_blank_rows;

void reader_free(struct batch_reader *reader);

static inline int64_t
reader_line(const struct batch_reader *reader, size_t row)
{
	return reader->rows_are_lines ? reader->chunk.first_line + (int64_t)row
	                              : reader->lines[row];
}

void reader_reserve_cells(struct batch_reader *reader, size_t cells);

void reader_grow_rows(struct batch_reader *reader);

/* Makes room for a row.  Add each cell to the text and end it; then count the row to keep it. */
static inline void
reader_start_row(struct batch_reader *reader, int64_t line)
{
	size_t cells = reader->rows * reader->columns;

	if (UNLIKELY(reader->rows == reader->line_capacity ||
	             cells + reader->columns >= reader->start_capacity))
		reader_grow_rows(reader);
	reader->text.length = reader->starts[cells];
	reader->lines[reader->rows] = line;
}

static inline void
reader_end_cell(struct batch_reader *reader, size_t column)
{
	buffer_add_byte(&reader->text, column + 1 < reader->columns ? '\t' : '\n');
	reader->starts[reader->rows * reader->columns + column + 1] = (uint32_t)reader->text.length;
}

/* A warning about the input, which a second pass does not repeat.  format can be NULL. */
void reader_warn(struct batch_reader *reader, struct tally *tally, struct place place,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* A row that cannot be read: a failure, or under --lenient a warning. */
void reader_reject_row(struct batch_reader *reader, struct place place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A # line is counted, unless it says that an earlier filter failed. */
void reader_note_comment(struct batch_reader *reader, struct place place, struct span line);

/* Notes that bytes at this place were not UTF-8. */
void reader_note_encoding(struct batch_reader *reader, struct place place);

/* Counts the blank lines just passed, since a row follows them. */
void reader_count_blanks(struct batch_reader *reader);

/* Fails at a short row that the header follows again. */
void reader_fail_second_table(struct batch_reader *reader, int64_t header_line, int64_t title_line);

#endif
