/*
 * Some thousands of rows, as the reader hands them out.  Whatever the input's dialect was, they
 * lie in one block of valid UTF-8 with no NUL: each cell unquoted and followed by a tab, the last
 * by a newline, every row as wide as the header.  A tab, CR or LF in a cell is spelled \t, \r, \n.
 * BUFFER_SLACK bytes past the block can be read.
 *
 * Faults are recorded here rather than printed, so that the earliest is reported whichever thread
 * finds it.  The caller can carry on to the last row: the batch's later faults are dropped.
 */
#ifndef TABLE_BATCH_H
#define TABLE_BATCH_H

#include "base/tally.h"
#include "number/number.h"
#include "table/columns.h"
#include "table/writer.h"

struct batch {
	size_t rows, columns;
	size_t good_rows; /* those before the first that failed; all of them if none has */
	const char *text;
	const uint32_t *starts; /* of each cell in the text, row by row, and then of the end */
	bool plain;             /* no cell would need quotes if its row were written as it is */
	bool starts_file;
	uint8_t *marks; /* the kind of each row, or NULL if all are plain; see measure/rows.h */

	int worker;        /* the thread that runs work on it: from 0, below the -j count */
	struct writer out; /* see table_job */
	struct batch_reader *reader;
};

/* Columns first to first + count - 1 of a row, with the tabs between them. */
static inline struct span
batch_cells(const struct batch *batch, size_t row, int first, int count)
{
	const uint32_t *start = &batch->starts[row * batch->columns + (size_t)first];

	return (struct span){batch->text + start[0], start[count] - start[0] - 1};
}

static inline struct span
batch_cell(const struct batch *batch, size_t row, int column)
{
	return batch_cells(batch, row, column, 1);
}

/* As batch_cell, but empty for NO_COLUMN. */
static inline struct span
batch_optional_cell(const struct batch *batch, size_t row, int column)
{
	return column == NO_COLUMN ? (struct span){"", 0} : batch_cell(batch, row, column);
}

/* Whether this row, or one before it, has failed. */
static inline bool
batch_has_failed(const struct batch *batch, size_t row)
{
	return row >= batch->good_rows;
}

/* What a point and a comma mean in the column's numbers. */
enum number_style batch_style(const struct batch *batch, int column);

/* Whether a key column's 0,5 or 1,048,576 has shown that its commas do not separate a list. */
bool batch_has_numeric_labels(const struct batch *batch, int column);

/* What the cell is, with no complaint about any kind. */
struct number batch_try_number(const struct batch *batch, size_t row, int column);

/*
 * A cell that is needed as a number: an integer, a real or missing, as any in NO_COLUMN is.  Text
 * fails the batch, or under --lenient is counted, and comes back as missing.
 */
struct number batch_number(struct batch *batch, size_t row, int column);

/* The same as a double, which is NaN if missing. */
static inline double
batch_real(struct batch *batch, size_t row, int column)
{
	return number_value(batch_number(batch, row, column));
}

/* The same for every row at once, which is much the fastest way. */
void batch_numbers(struct batch *batch, int column, struct number *numbers);
void batch_reals(struct batch *batch, int column, double *reals);

/* As batch_try_number for every row.  Returns whether all are numbers or missing. */
bool batch_try_numbers(struct batch *batch, int column, struct number *numbers);

/* Whether the row is within `count` lines of the first header. */
bool batch_is_early_row(const struct batch *batch, size_t row, int count);

/* Whether the rows were read before, and the table has been rewound. */
bool batch_is_second_pass(const struct batch *batch);

/* The batch's marks.  If it has none yet, each row gets the usual one. */
uint8_t *batch_marks(struct batch *batch, uint8_t usual);

/* Takes out the rows whose marks have none of these bits. */
void batch_keep_marked(struct batch *batch, unsigned bits);

/* In these, column can be NO_COLUMN. */
struct place batch_place(const struct batch *batch, size_t row, int column);
void batch_fail(struct batch *batch, size_t row, int column, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A cell that cannot be used: fails the batch, naming --lenient, under which it is only counted. */
void batch_reject(struct batch *batch, size_t row, int column, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* As tally_warn and tally_add.  The tally is not touched until the batch's turn comes. */
void batch_warn(struct batch *batch, size_t row, int column, struct tally *tally,
                const char *format, ...) PRINTF_LIKE(5, 6);
void batch_count(struct batch *batch, size_t row, struct tally *tally);

/* Writes columns first to first + count - 1 of a row as they are. */
void batch_write_each_cell(struct writer *writer, const struct batch *batch, size_t row, int first,
                           int count);

static inline void
batch_write_cells(struct writer *writer, const struct batch *batch, size_t row, int first,
                  int count)
{
	if (LIKELY(batch->plain && (first == 0 || !writer_is_at_row_start(writer))))
		writer_verbatim(writer, batch_cells(batch, row, first, count));
	else
		batch_write_each_cell(writer, batch, row, first, count);
}

#endif
