/*
 * The TSV writer.  Write a row's cells in order, then end it.  Cells that the reader would take
 * for something else are quoted.  On a terminal the table is shown in aligned columns.
 */
#ifndef TABLE_WRITER_H
#define TABLE_WRITER_H

#include "base/buffer.h"
#include "base/names.h"
#include "base/output.h"
#include "number/number.h"

struct writer {
	struct buffer text; /* whole rows, then the present one, with a tab after each cell */
	size_t row_start;
	size_t flush_at;
	size_t columns;
	struct span header; /* as written, without its newline */
	int digits;
	struct writer_sink *sink; /* NULL in a batch's writer */
};

/* Starts a table with its header.  digits rounds what writer_real is given; 0 does not. */
struct writer *writer_open(struct output *output, const struct names *header, int digits)
    NEVER_NULL;

/* The same as Markdown, whose first rows are held back until it is closed or grows long. */
struct writer *writer_open_markdown(struct output *output, const struct names *header, int digits)
    NEVER_NULL;

/* The same as CSV for a spreadsheet, in which text such as =1+1 gets an apostrophe before it. */
struct writer *writer_open_csv(struct output *output, const struct names *header, int digits)
    NEVER_NULL;

/* Before any row: writes a row of units, each in brackets, unless all of them are empty. */
void writer_units(struct writer *writer, const struct names *units);

/* Flushes and frees the writer.  The output stays open. */
void writer_close(struct writer *writer);

/* Sends the whole rows on now.  Rows are flushed anyway as they add up. */
void writer_flush(struct writer *writer);

/* Any text; bytes that are not UTF-8 are taken as Windows-1252. */
void writer_text(struct writer *writer, struct span text);

static inline void
writer_string(struct writer *writer, const char *string)
{
	writer_text(writer, span_of(string));
}

/* One or more cells that are already as the writer would write them, with tabs between. */
static inline void
writer_verbatim(struct writer *writer, struct span cells)
{
	char *out = buffer_reserve(&writer->text, cells.length + 1);

	memcpy(out, cells.text, cells.length);
	out[cells.length] = '\t';
	writer->text.length += cells.length + 1;
}

static inline void
writer_missing(struct writer *writer)
{
	buffer_add_byte(&writer->text, '\t');
}

static inline void
writer_end_cell(struct writer *writer, char *end)
{
	*end = '\t';
	writer->text.length = (size_t)(end + 1 - writer->text.text);
}

static inline void
writer_integer(struct writer *writer, int64_t value)
{
	char *out = buffer_reserve(&writer->text, NUMBER_ROOM);

	writer_end_cell(writer, number_print_integer(out, value));
}

/* Never rounded.  A value that is not finite is missing. */
static inline void
writer_exact(struct writer *writer, double value)
{
	writer_end_cell(writer, number_print(buffer_reserve(&writer->text, NUMBER_ROOM), value));
}

/* A computed value, which --digits rounds. */
static inline void
writer_real(struct writer *writer, double value)
{
	char *out = buffer_reserve(&writer->text, NUMBER_ROOM);

	writer_end_cell(writer, UNLIKELY(writer->digits)
	                            ? number_print_rounded(out, value, writer->digits)
	                            : number_print(out, value));
}

static inline void
writer_number(struct writer *writer, struct number number)
{
	if (number.kind == NUMBER_INTEGER)
		writer_integer(writer, number.integer);
	else
		writer_real(writer, number_value(number));
}

static inline bool
writer_is_at_row_start(const struct writer *writer)
{
	return writer->text.length == writer->row_start;
}

/* Quotes a cell of a row that would be taken for an empty line, the header, or several cells. */
void writer_guard_row(struct writer *writer);

static inline void
writer_end_row(struct writer *writer)
{
	size_t length = writer->text.length - writer->row_start - 1;

	if (UNLIKELY(length < writer->columns || length == writer->header.length ||
	             writer->columns == 1))
		writer_guard_row(writer);
	writer->text.text[writer->text.length - 1] = '\n';
	writer->row_start = writer->text.length;
	if (UNLIKELY(writer->row_start >= writer->flush_at))
		writer_flush(writer);
}

/*
 * A whole row: cells as writer_verbatim takes them, and then `count` reals from number_print_reals,
 * which lie NUMBER_AT_ONCE apart.  If one was not printed, this writes nothing and returns false.
 */
static ALWAYS_INLINE bool
writer_extended_row(struct writer *writer, struct span cells, const struct printed_real *reals,
                    size_t count)
{
	char *out = buffer_reserve(&writer->text, cells.length + (count + 1) * sizeof *reals);

	for (size_t at = 0; at < cells.length; at += BUFFER_SLACK)
		memcpy(out + at, cells.text + at, BUFFER_SLACK);
	for (out += cells.length; count > 0; count--, reals += NUMBER_AT_ONCE) {
		size_t length = reals->length;

		if (UNLIKELY(length == 0))
			return false;
		*out++ = '\t';
		memcpy(out, reals, sizeof *reals);
		out += length;
	}
	writer_end_cell(writer, out);
	writer_end_row(writer);
	return true;
}

/* A part gathers rows for `whole` on another thread.  A zeroed or used writer can become one. */
void writer_start_part(struct writer *part, const struct writer *whole);

/* Sends on the first `rows` rows of the part, or all for SIZE_MAX, after those of `whole`. */
void writer_send_part(struct writer *whole, const struct writer *part, size_t rows);

#endif
