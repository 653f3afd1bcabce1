/* A chunk is first tried as clean rows.  Only if it is not does it go cell by cell. */
#include "table/read/scan.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "io/encoding.h"
#include "table/read/delimited/scan.h"
#include "table/read/delimited/unquote.h"
#include "table/read/json/scan.h"

static struct tally cut_lines = {"unended line is left out", "unended lines are left out"};

/* Drops the CR of each CRLF, which would send every Windows file the slow way. */
static struct span
without_returns(struct buffer *copy, struct span text)
{
	struct span line;

	copy->length = 0;
	while (text.length && span_split(&text, '\n', &line)) {
		line.length -= line.length && line.text[line.length - 1] == '\r';
		buffer_add_span(copy, line);
		buffer_add_byte(copy, '\n');
	}
	return buffer_span(copy);
}

/* Each row ends where it should, and is no comment, blank row or repeated header or units. */
static bool
rows_are_ordinary(const struct batch_reader *reader, size_t columns)
{
	const char *text = reader->text.text;
	struct span header = buffer_span(&reader->input->header_row);
	const uint32_t *start = reader->starts, *last = start + reader->chunk.lines * columns;

	for (; start < last; start += columns) {
		struct span row = {text + start[0], start[columns] - start[0]};

		if (UNLIKELY((row.text[row.length - 1] != '\n') | (row.text[0] == '#') |
		             (row.length == columns)) ||
		    UNLIKELY((row.length == header.length) & (row.text[0] == header.text[0]) &&
		             span_equal(row, header)))
			return false;
	}
	return !span_equal((struct span){text, reader->starts[columns]},
	                   buffer_span(&reader->input->units_row));
}

static enum index_result
index_cells(struct batch_reader *reader, struct span text, char separator, size_t cells)
{
	reader_reserve_cells(reader, cells + 2 * INDEX_BLOCK);
	return reader->indexer->run(&(struct index_job){text, separator,
	                                                buffer_reserve(&reader->text, text.length),
	                                                reader->starts + 1, cells});
}

static bool
scan_clean(struct batch_reader *reader)
{
	struct grammar grammar = reader->input->grammar;
	struct span text = buffer_span(&reader->chunk.text);
	size_t cells = reader->chunk.lines * reader->columns;

	if (cells == 0 || cells > text.length || grammar.framed || grammar.separator == ' ' ||
	    reader->input->decimals.any_rewritten)
		return false;
	if (span_ends(text, "\r\n"))
		text = without_returns(&reader->scratch, text);
	enum index_result result = index_cells(reader, text, grammar.separator, cells);

	if (result == INDEX_DIRTY && memchr(text.text, '"', text.length) &&
	    unquote_rows(&reader->unquoted, text, grammar.separator))
		result = index_cells(reader, buffer_span(&reader->unquoted), '\t', cells);
	if (result == INDEX_DIRTY || !rows_are_ordinary(reader, reader->columns))
		return false;
	if (result == INDEX_BEYOND_ASCII &&
	    (utf8_valid_length(text) < text.length || span_contains(text, BYTE_ORDER_MARK)))
		return false;
	reader->rows = reader->chunk.lines;
	return true;
}

/* A killed job can stop in the middle of a number. */
static bool
may_be_cut(const struct batch_reader *reader, struct span line, struct place place)
{
	if (!reader->chunk.is_unended || place.line == 1 || reader->input->options->lenient)
		return false;
	while (line.length && strchr(".,:eE+-", line.text[line.length - 1]))
		line.length--;
	return line.length && ascii_is_digit(line.text[line.length - 1]);
}

/* Each line is a row of one cell, whatever it holds. */
static void
scan_lines(struct batch_reader *reader)
{
	struct span rest = buffer_span(&reader->chunk.text), line;
	struct place place = {reader->input->place.file, reader->chunk.first_line};

	reader->plain = false;
	for (; rest.length && span_split(&rest, '\n', &line); place.line++) {
		while (span_ends(line, "\r"))
			line.length--;
		if (rest.length == 0 && may_be_cut(reader, line, place)) {
			reader_warn(reader, &cut_lines, place,
			            "the last line has no end, so its number may be cut short, and "
			            "it is left out; --lenient keeps it");
			break;
		}
		reader_start_row(reader, place.line);
		if (!encoding_add_cell(&reader->text, line))
			reader_note_encoding(reader, place);
		reader_end_cell(reader, 0);
		reader->rows++;
	}
}

void
scan_chunk(struct batch_reader *reader)
{
	const struct chunk *chunk = &reader->chunk;
	const struct input *input = reader->input;

	reader->rows = reader->text.length = 0;
	reader->columns = input->header.count;
	reader->plain = true;
	reader->tool_failed = false;
	reader->opening_header = 0;
	reader->end = (struct batch_end){0};
	reader_reserve_cells(reader, 0);
	reader->starts[0] = 0;
	reader->rows_are_lines = input->kind == INPUT_DELIMITED && scan_clean(reader);
	if (input->kind == INPUT_JSON)
		scan_json(reader);
	else if (input->kind == INPUT_LINES)
		scan_lines(reader);
	else if (!reader->rows_are_lines)
		scan_delimited(reader);
	if (chunk->fault)
		deferred_fail(
		    &reader->messages,
		    (struct place){input->place.file, chunk->first_line + (int64_t)chunk->lines},
		    string_copy(chunk->fault));
}
