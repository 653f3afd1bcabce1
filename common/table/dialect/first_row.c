#include "table/dialect/first_row.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/date.h"
#include "number/number.h"
#include "table/dialect/row_shape.h"

/* A measurement lies within this factor of the others in its column. */
#define NEAR 4

enum { LAST_POSITION = 64 };

/* A cell of the first line, and what the rows below have in its column. */
struct column {
	struct span text;
	double value, least, most;
	bool has_text, has_whole, recurs, has_amounts;
};

/* Such as "12 ns/op". */
static bool
is_amount(struct span text)
{
	size_t length = 0;

	while (length < text.length && strchr("0123456789.", text.text[length]))
		length++;
	return length && span_starts(span_after(text, length), " ") && span_contains(text, "/");
}

static void
note_cell(struct column *column, struct span text)
{
	struct number number = number_parse(text, STYLE_OPEN);

	column->least = fmin(column->least, number_value(number));
	column->most = fmax(column->most, number_value(number));
	column->has_text |= number.kind == NUMBER_TEXT;
	column->has_whole |= number.kind == NUMBER_INTEGER;
	column->recurs |= text.length && span_equal(text, column->text);
	column->has_amounts |= is_amount(text) && is_amount(column->text);
}

static void
read_columns(struct column *columns, size_t count, struct span line, struct span rows,
             struct grammar grammar)
{
	struct cursor cursor = cells_cursor(line, grammar);
	struct span comment;
	struct cell cell;

	cells_start_row(&cursor);
	for (size_t i = 0; i < count && cells_next(&cursor, &cell); i++)
		columns[i] = (struct column){
		    cell.text, number_value(number_parse(cell.text, STYLE_OPEN)), NAN, NAN};
	for (cursor = cells_cursor(rows, grammar); cursor.at < cursor.end;) {
		const char *start = cursor.at;

		if (cells_take_comment(&cursor, &comment))
			continue;
		bool is_repeat = (size_t)(cursor.end - start) >= line.length &&
		                 span_equal((struct span){start, line.length}, line);

		cells_start_row(&cursor);
		for (size_t i = 0; cells_next(&cursor, &cell); i++)
			if (i < count && !is_repeat)
				note_cell(&columns[i], cell.text);
	}
}

bool
first_row_starts_with_date(struct span line)
{
	double seconds;

	return date_parse((struct span){line.text, MIN(line.length, strlen("2026-03-01"))},
	                  &seconds);
}

/*
 * A header can have numbers, as a column for each of 1, 2 and 4 threads does.  Those follow a word,
 * and are unlike the numbers below them.  Our own filters write any such header, and columns of
 * --no-header in any order, so TSV needs more proof.
 */
enum first_row
first_row_judge(struct span line, struct span rows, struct grammar grammar)
{
	if (first_row_starts_with_date(line) && first_row_starts_with_date(rows))
		return FIRST_ROW_DATA;
	struct row_shape shape = row_shape_of(line, grammar);
	struct column *columns = allocate(shape.width, sizeof *columns);
	bool has_name = false, repeats_text = false, is_near = true, is_numbering = true;
	bool could_be_positions = true;

	read_columns(columns, shape.width, line, rows, grammar);
	for (size_t i = 0; i < shape.filled; i++) {
		struct column column = columns[i];
		double size = fabs(column.value);

		is_numbering &= column.value == (double)(i + 1);
		could_be_positions &= column.value >= 1 && column.value <= LAST_POSITION &&
		                      column.value == floor(column.value);
		if (isnan(column.value)) {
			has_name |= !isnan(column.least) && !column.has_text &&
			            number_parse(column.text, STYLE_OPEN).kind == NUMBER_TEXT;
			repeats_text |= column.recurs || column.has_amounts;
		} else {
			has_name |= column.has_text && isnan(column.least);
			is_near &= column.value >= column.least - size * (NEAR - 1) &&
			           column.value <= column.most + size * (NEAR - 1) / NEAR &&
			           (column.has_whole || span_contains(column.text, "."));
		}
	}
	bool has_corner = shape.filled && isnan(columns[0].value);

	free(columns);
	if (!shape.number_cells || has_name || is_numbering)
		return FIRST_ROW_HEADER;
	bool is_bare = shape.words == 0 && !has_corner;

	if (repeats_text ||
	    (grammar.separator == '\t' ? is_bare && !could_be_positions : is_bare || is_near))
		return FIRST_ROW_DATA;
	return is_bare || (is_near && shape.has_fraction) ? FIRST_ROW_IN_DOUBT : FIRST_ROW_HEADER;
}
