/* Reading a batch's cells as numbers: a fast path for plain digits, and a slow one that explains.
 */
#include "table/batch.h"

#include "number/date.h"
#include "number/quick.h"
#include "table/markdown.h"
#include "table/read/batch_reader.h"

enum number_style
batch_style(const struct batch *batch, int column)
{
	return batch->reader->input->decimals.columns[column].style;
}

bool
batch_has_numeric_labels(const struct batch *batch, int column)
{
	const struct input *input = batch->reader->input;

	return input->options->decimal || input->decimals.columns[column].has_numeric_labels;
}

static void
check_mixed_marks(struct batch *batch, size_t row, int column)
{
	const struct input *input = batch->reader->input;
	int doubtful = input->decimals.doubtful;

	if (doubtful >= 0 && batch_style(batch, column) == STYLE_COMMA &&
	    number_style_has_point(batch_style(batch, doubtful)))
		batch_fail(batch, row, column,
		           "this has a decimal comma, so numbers like 1.234 in column \"%s\" could "
		           "be read "
		           "either way; give --decimal , or write all the numbers with one mark",
		           input->header.items[doubtful]);
}

static void
check_mark_from_one_column(struct batch *batch, size_t row, int column, struct span text)
{
	if (batch->reader->input->decimals.columns[column].is_from_one_column &&
	    number_parse(text, STYLE_UNKNOWN).kind == NUMBER_AMBIGUOUS)
		batch_fail(batch, row, column,
		           "\"%s\" could have a thousands separator, since the commas of the other "
		           "column could "
		           "be those of lists; give --decimal . or --decimal ,",
		           excerpt(text).text);
}

/* The mean in "854.8 ± 10.0"; or all of the text if it is not two numbers around that sign. */
static struct span
without_spread(struct span text)
{
	const char *sign = span_find(text, span_of("±"));

	if (!sign || sign == text.text)
		return text;
	struct span spread = span_trim(span_between(sign + strlen("±"), text.text + text.length));

	return number_parse(spread, STYLE_OPEN).kind == NUMBER_TEXT
	           ? text
	           : markdown_without_emphasis(span_trim(span_between(text.text, sign)));
}

/* 39.1% is 39.1.  A cell can also repeat its header's unit, as "400 MiB" does under "used [MiB]".
 */
static struct number
parse_cell(const struct batch *batch, struct span text, int column)
{
	text = without_spread(markdown_without_emphasis(text));
	struct number number = number_parse(text, batch_style(batch, column));

	if (number.kind != NUMBER_TEXT)
		return number;
	if (text.length > 1 && span_ends(text, "%") && ascii_is_digit(text.text[text.length - 2]))
		return number_parse((struct span){text.text, text.length - 1},
		                    batch_style(batch, column));
	struct span name = span_of(batch->reader->input->header.items[column]);
	const char *open = strrchr(name.text, span_ends(name, "]") ? '[' : '(');

	if (!open || (!span_ends(name, "]") && !span_ends(name, ")")))
		return number;
	struct span unit = span_between(open + 1, name.text + name.length - 1);
	size_t digits = text.length - MIN(unit.length, text.length);

	if (digits == 0 || !span_equal(span_after(text, digits), unit))
		return number;
	return number_parse(span_trim((struct span){text.text, digits}),
	                    batch_style(batch, column));
}

/* The unit of a cell such as "900 us", or nothing. */
static struct span
unit_of_cell(const struct batch *batch, struct span text)
{
	bool (*is_unit)(struct span) = batch->reader->input->options->is_unit;
	size_t digits = 0;

	while (digits < text.length && strchr("0123456789.,", text.text[digits]))
		digits++;
	struct span unit = span_trim(span_after(text, digits));

	return digits && is_unit && is_unit(unit) ? unit : span_of("");
}

/* Such as 12472K, whose K may be 1000 or 1024. */
static bool
is_binary_size(struct span text)
{
	return text.length > 1 && strchr("KMGT", text.text[text.length - 1]) &&
	       !isnan(number_parse_real((struct span){text.text, text.length - 1}));
}

static bool
is_bare_hexadecimal(struct span text)
{
	for (size_t i = 0; i < text.length; i++)
		if (ascii_hex_value(text.text[i]) < 0)
			return false;
	return true;
}

/* Of a column's cells in one batch.  Under --lenient, all are zero. */
struct census {
	size_t filled, words, hexadecimal;
};

static struct census
take_census(struct batch *batch, int column)
{
	struct census census = {0};

	for (size_t i = 0; !batch->reader->input->options->lenient && i < batch->rows; i++) {
		struct span cell = batch_cell(batch, i, column);
		enum number_kind kind = parse_cell(batch, cell, column).kind;

		census.words += kind == NUMBER_TEXT;
		census.filled += kind != NUMBER_MISSING;
		census.hexadecimal += kind != NUMBER_MISSING && is_bare_hexadecimal(cell);
	}
	return census;
}

/* --lenient is only offered where it would leave out a few odd cells, and not the column's data. */
static void
reject_text(struct batch *batch, size_t row, int column, struct span text)
{
	struct excerpt shown = excerpt(text);
	struct span unit = unit_of_cell(batch, text);
	struct census census = take_census(batch, column);
	size_t words = census.words, filled = census.filled;

	if (filled && is_binary_size(text))
		batch_fail(batch, row, column,
		           "\"%s\" is not a plain number; if it is a size, csvderive's "
		           "bytes(COLUMN) reads it",
		           shown.text);
	else if (filled && unit.length)
		batch_fail(
		    batch, row, column,
		    "\"%s\" is not a plain number; csvderive's convert(COLUMN, \"%s\") gives such "
		    "cells one unit",
		    shown.text, excerpt(unit).text);
	else if (filled && census.hexadecimal == filled && text.length >= 4 &&
	         strcspn(shown.text, "0123456789") < text.length)
		batch_fail(batch, row, column,
		           "\"%s\" is not a number; if the column is hexadecimal, csvderive's "
		           "concat(\"0x\", COLUMN) makes it one",
		           shown.text);
	else if (filled && words == filled && duration_has_colon(text))
		batch_fail(batch, row, column,
		           "\"%s\" is a duration, not a number; first give csvderive -e 'seconds = "
		           "seconds(COLUMN)'",
		           shown.text);
	else if (words == filled && words > 1)
		batch_fail(
		    batch, row, column,
		    "\"%s\" is not a number, and nor are the cells near it; use another column, or "
		    "compute one with csvderive -e",
		    shown.text);
	else
		batch_reject(batch, row, column, "\"%s\" is not a number", shown.text);
}

static struct number
check_number(struct batch *batch, size_t row, int column, struct span text, struct number number)
{
	if (number.kind <= NUMBER_MISSING)
		return number;
	if (number.kind == NUMBER_TEXT)
		reject_text(batch, row, column, text);
	else if (number.kind == NUMBER_CONFLICT)
		batch_reject(batch, row, column,
		             "\"%s\" has another decimal mark than the table's other "
		             "numbers; use one mark, and name it with --decimal",
		             excerpt(text).text);
	else
		batch_fail(batch, row, column,
		           "\"%s\" could have a decimal mark or a thousands separator, and "
		           "no other number shows which; give --decimal . or --decimal ,",
		           excerpt(text).text);
	return (struct number){NUMBER_MISSING};
}

static struct number
read_slowly(struct batch *batch, size_t row, int column, bool complain)
{
	struct span text = batch_cell(batch, row, column);

	if (text.length == 0 || batch_has_failed(batch, row))
		return (struct number){NUMBER_MISSING};
	struct number number = parse_cell(batch, text, column);

	check_mark_from_one_column(batch, row, column, text);
	if (number.kind == NUMBER_REAL)
		check_mixed_marks(batch, row, column);
	return complain ? check_number(batch, row, column, text, number) : number;
}

static ALWAYS_INLINE bool
read_quickly(const struct batch *batch, size_t row, int column, struct number *number)
{
	*number = (struct number){NUMBER_MISSING};
	return column == NO_COLUMN ||
	       quick_number(batch_cell(batch, row, column),
	                    number_style_has_point(batch_style(batch, column)), number);
}

struct number
batch_try_number(const struct batch *batch, size_t row, int column)
{
	struct number number;

	if (read_quickly(batch, row, column, &number))
		return number;
	return parse_cell(batch, batch_cell(batch, row, column), column);
}

struct number
batch_number(struct batch *batch, size_t row, int column)
{
	struct number number;

	return read_quickly(batch, row, column, &number) ? number
	                                                 : read_slowly(batch, row, column, true);
}

enum reading { READ_NUMBERS, READ_REALS, READ_ANYTHING };

static ALWAYS_INLINE void
put_number(void *results, size_t row, enum reading reading, struct number number)
{
	if (reading == READ_REALS)
		((double *)results)[row] = number_value(number);
	else
		((struct number *)results)[row] = number;
}

/* Reads on from this row for as long as the cells are counts of up to so many digits. */
static ALWAYS_INLINE size_t
read_counts(const struct batch *batch, size_t row, int column, size_t digits, enum reading reading,
            void *results)
{
	int64_t count;

	for (; row < batch->rows && quick_whole(batch_cell(batch, row, column), digits, &count);
	     row++)
		put_number(results, row, reading,
		           (struct number){NUMBER_INTEGER, .integer = count});
	return row;
}

/* Each loop takes more kinds of cell than the one before, and goes on from where that gave up. */
static ALWAYS_INLINE bool
read_column(struct batch *batch, int column, enum reading reading, void *results)
{
	const struct batch view = *batch; /* so that the loop need not reload it */
	bool point = column != NO_COLUMN && number_style_has_point(batch_style(batch, column));
	bool all_numbers = true;
	size_t row = 0;

	if (column != NO_COLUMN) {
		row = read_counts(&view, row, column, 8, reading, results);
		row = read_counts(&view, row, column, 16, reading, results);
	}
	for (; row < view.rows; row++) {
		struct number number = {NUMBER_MISSING};

		if (column != NO_COLUMN &&
		    UNLIKELY(!quick_number(batch_cell(&view, row, column), point, &number))) {
			number = read_slowly(batch, row, column, reading != READ_ANYTHING);
			all_numbers &= number.kind <= NUMBER_MISSING;
		}
		put_number(results, row, reading, number);
	}
	return all_numbers;
}

void
batch_numbers(struct batch *batch, int column, struct number *numbers)
{
	read_column(batch, column, READ_NUMBERS, numbers);
}

void
batch_reals(struct batch *batch, int column, double *reals)
{
	read_column(batch, column, READ_REALS, reals);
}

bool
batch_try_numbers(struct batch *batch, int column, struct number *numbers)
{
	return read_column(batch, column, READ_ANYTHING, numbers);
}
