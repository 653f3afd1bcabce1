#include "table/read/delimited/scan.h"

#include "base/memory.h"
#include "io/encoding.h"
#include "number/date.h"

static struct tally short_rows = {"short row was padded", "short rows were padded"};

/* One row, as it was found. */
struct row {
	struct place place;
	struct span text;
	size_t width, filled;
	bool has_quotes, well_formed, unclosed;
	size_t conflict; /* from 1: a column to respell that has a decimal point */
};

static void
respell_cell(struct buffer *text, size_t start, size_t column, struct row *row)
{
	struct span cell = span_after(buffer_span(text), start);

	if (!memchr(cell.text, '.', cell.length) && !memchr(cell.text, ',', cell.length))
		return;
	if (!row->conflict && number_parse(cell, STYLE_COMMA).kind == NUMBER_CONFLICT)
		row->conflict = column + 1;
	text->length = start + number_respell(text->text + start, cell.length, STYLE_COMMA);
}

static void
add_cell(struct batch_reader *reader, struct row *row, struct cell cell, size_t column)
{
	struct buffer *text = &reader->text;
	size_t start = text->length;

	row->well_formed &= cells_add(text, cell);
	row->has_quotes |= cell.quoted;
	if (reader->input->decimals.columns[column].respell)
		respell_cell(text, start, column, row);
	if (cells_need_quotes(span_after(buffer_span(text), start), column == 0))
		reader->plain = false;
	reader_end_cell(reader, column);
}

/* Builds the row after the batch's last, padded or cut to the header's width. */
static struct row
take_row(struct batch_reader *reader, struct cursor *cursor, struct place place)
{
	struct row row = {place, {cursor->at, 0}, .well_formed = true};
	struct cell cell;

	reader_start_row(reader, place.line);
	for (cells_start_row(cursor); cells_next(cursor, &cell); row.width++) {
		if (row.width < reader->columns)
			add_cell(reader, &row, cell, row.width);
		if (cells_is_filled(cell, cursor->grammar) || (cell.quoted && reader->columns == 1))
			row.filled = row.width + 1;
	}
	for (size_t column = row.width; column < reader->columns; column++)
		reader_end_cell(reader, column);
	row.text = span_between(row.text.text, cursor->at);
	row.unclosed = cursor->unclosed;
	return row;
}

static struct span
without_line_end(struct span text)
{
	while (span_ends(text, "\n") || span_ends(text, "\r"))
		text.length--;
	return text;
}

/* In TSV, other quotes are how the writer tells a row from the header that it equals. */
static bool
repeats_header(const struct batch_reader *reader, const struct row *row)
{
	struct span cells =
	    span_after(buffer_span(&reader->text), reader->starts[reader->rows * reader->columns]);
	struct span header = without_line_end(buffer_span(&reader->input->header_text));

	if (row->filled > reader->columns ||
	    !span_equal(cells, buffer_span(&reader->input->header_row)))
		return false;
	return reader->input->grammar.separator != '\t' ||
	       (!row->has_quotes && !span_contains(header, "\"")) ||
	       span_equal(without_line_end(row->text), header);
}

/* As cat leaves them, under a repeated header. */
static bool
repeats_units(const struct batch_reader *reader)
{
	return span_equal(
	    span_after(buffer_span(&reader->text), reader->starts[reader->rows * reader->columns]),
	    buffer_span(&reader->input->units_row));
}

/* Dashes can be a row's values too, but not if they fill another number of cells, or among spaces.
 */
static bool
is_rule(const struct batch_reader *reader, const struct row *row)
{
	struct grammar grammar = reader->input->grammar;

	return reader->columns > 1 &&
	       (row->width != reader->columns || grammar.framed || grammar.separator == ' ') &&
	       cells_is_rule(row->text);
}

/* A duration such as 00:02:00 counts as a number here. */
static struct number
try_number(const struct batch_reader *reader, size_t column)
{
	const uint32_t *start = &reader->starts[reader->rows * reader->columns + column];
	struct span cell = {reader->text.text + start[0], start[1] - start[0] - 1};

	return duration_has_colon(cell) ? (struct number){NUMBER_REAL}
	                                : number_parse(cell, STYLE_OPEN);
}

/*
 * A separator inside a name makes a row too long, unless the cells that it pushes out are empty.
 * It then shows as text in a column of numbers, with that column's number further on.  Returns the
 * column, from 1, or 0.
 */
static size_t
find_shifted_column(const struct batch_reader *reader, const struct row *row)
{
	const struct usual_row *usual = &reader->input->usual_row;
	size_t shift = row->width - MIN(usual->width, row->width);

	for (size_t i = 0; shift && i + shift < reader->columns && i < 64; i++)
		if (usual->numbers >> i & 1 && try_number(reader, i).kind == NUMBER_TEXT &&
		    try_number(reader, i + shift).kind != NUMBER_TEXT &&
		    try_number(reader, i + shift).kind != NUMBER_MISSING)
			return i + 1;
	return 0;
}

static const char *
advice_on_width(const struct input *input)
{
	if (input->grammar.separator == ' ')
		return "quote the cells that hold spaces, or give --separator. For a log, use "
		       "csvderive --lines";
	return "quote the cells that hold the separator, or give --separator or --skip";
}

static bool
is_bad(const struct batch_reader *reader, const struct row *row)
{
	return row->unclosed || row->filled > reader->columns || row->conflict ||
	       find_shifted_column(reader, row) ||
	       (row->width < reader->columns && reader->input->grammar.separator == ' ');
}

static void
reject(struct batch_reader *reader, const struct row *row)
{
	struct excerpt shown = excerpt(without_line_end(row->text));
	struct place place = row->place;

	if (row->unclosed) {
		reader_reject_row(reader, place,
		                  "a quote is not closed in `%s`; close it, or quote the "
		                  "whole cell and double the quotes inside",
		                  shown.text);
	} else if (row->filled > reader->columns) {
		reader_reject_row(reader, place, "%zu cells in `%s`, but the header has %zu; %s",
		                  row->filled, shown.text, reader->columns,
		                  advice_on_width(reader->input));
	} else if (find_shifted_column(reader, row)) {
		place.column = reader->input->header.items[find_shifted_column(reader, row) - 1];
		reader_reject_row(
		    reader, place,
		    "text among numbers, and more cells than other rows have, in `%s`; "
		    "quote the cell that holds the separator",
		    shown.text);
	} else if (row->conflict) {
		place.column = reader->input->header.items[row->conflict - 1];
		reader_reject_row(reader, place,
		                  "a decimal point in `%s`, where earlier rows have a decimal "
		                  "comma; use one mark, and name it with --decimal",
		                  shown.text);
	} else {
		reader_reject_row(reader, place,
		                  "%zu cells in `%s`, but the header has %zu, and spaces do not "
		                  "show which are missing; write NA for them, or give --separator. "
		                  "For a log, use csvderive --lines",
		                  row->width, shown.text, reader->columns);
	}
}

/* Two stray quotes make one cell of the rows between them, and that is valid CSV. */
static void
check_long_row(struct batch_reader *reader, const struct row *row, size_t lines)
{
	size_t separators = span_count(row->text, reader->input->grammar.separator);

	if (reader->columns > 1 && separators == lines * (reader->columns - 1) &&
	    reader->input->options->refuse)
		deferred_fail(
		    &reader->messages, row->place,
		    string_format("a quoted cell runs over %zu lines that look like rows; remove "
		                  "its quote if that is a stray, or give --lenient",
		                  lines));
}

static void
keep_row(struct batch_reader *reader, const struct row *row)
{
	struct batch_end *end = &reader->end;

	reader_count_blanks(reader);
	if (!row->well_formed)
		reader_note_encoding(reader, row->place);
	end->short_line = 0;
	if (row->width < reader->columns) {
		end->short_line = row->place.line;
		reader_warn(reader, &short_rows, row->place,
		            "only %zu of %zu cells; the others are taken as missing", row->width,
		            reader->columns);
	} else if (row->filled == 1 && reader->columns > 2) {
		end->short_line = row->place.line; /* a spreadsheet pads its titles */
	}
	reader->rows++;
}

/* As below a table that was copied out of Markdown. */
static bool
is_code_fence(const struct batch_reader *reader, const struct row *row)
{
	return row->width == 1 && reader->columns > 1 &&
	       span_is(without_line_end(row->text), "```");
}

static void
place_row(struct batch_reader *reader, const struct row *row)
{
	struct batch_end *end = &reader->end;

	if (is_rule(reader, row) || repeats_units(reader))
		return;
	if (row->filled == 0 || is_code_fence(reader, row)) {
		if (end->blank_count++ == 0)
			end->blank_line = row->place.line;
	} else if (repeats_header(reader, row)) {
		if (end->short_line)
			reader_fail_second_table(reader, row->place.line, end->short_line);
		else if (reader->rows == 0 && !reader->opening_header)
			reader->opening_header = row->place.line;
	} else if (is_bad(reader, row)) {
		reject(reader, row);
	} else {
		keep_row(reader, row);
	}
}

void
scan_delimited(struct batch_reader *reader)
{
	struct span text = buffer_span(&reader->chunk.text), comment;
	struct cursor cursor = cells_cursor(text, reader->input->grammar);
	struct place place = {reader->input->place.file, reader->chunk.first_line};
	const char *nul = memchr(text.text, '\0', text.length);

	while (cursor.at < cursor.end && !reader->messages.failure.message) {
		bool is_comment = cells_take_comment(&cursor, &comment);
		struct row row = is_comment ? (struct row){0} : take_row(reader, &cursor, place);
		size_t lines = row.has_quotes ? span_count(row.text, '\n') : 1;

		if (nul && nul < cursor.at)
			deferred_fail(&reader->messages, place, string_copy(encoding_nul_message));
		else if (is_comment)
			reader_note_comment(reader, place, comment);
		else
			place_row(reader, &row);
		if (lines > 1)
			check_long_row(reader, &row, lines);
		place.line += (int64_t)lines;
	}
}
