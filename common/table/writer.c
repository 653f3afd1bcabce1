#include "table/writer.h"

#include <stdlib.h>

#include "base/memory.h"
#include "io/encoding.h"
#include "table/cells.h"
#include "table/read/json/records.h"
#include "table/write/csv.h"
#include "table/write/display.h"

enum { FLUSH_AT = 256 << 10 };

enum form { FORM_TSV, FORM_CSV, FORM_MARKDOWN };

struct writer_sink {
	struct output *output;
	struct display *display; /* on a terminal, or for Markdown */
	bool is_csv;
	struct buffer csv;
	char *header;
};

/* Puts quotes around the text from start to end, and doubles those inside it. */
static void
quote_in_place(struct buffer *text, size_t start, size_t end)
{
	size_t added = 2 + span_count((struct span){text->text + start, end - start}, '"');

	buffer_reserve(text, added);
	char *from = text->text + end, *to = from + added;

	memmove(to, from, text->length - end);
	*--to = '"';
	while (from > text->text + start)
		if ((*--to = *--from) == '"')
			*--to = '"';
	*--to = '"';
	text->length += added;
}

static void
write_text(struct writer *writer, struct span text, bool must_quote)
{
	size_t start = writer->text.length;

	encoding_add_cell(&writer->text, text);
	if (must_quote || cells_need_quotes(span_after(buffer_span(&writer->text), start),
	                                    start == writer->row_start))
		quote_in_place(&writer->text, start, writer->text.length);
	buffer_add_byte(&writer->text, '\t');
}

void
writer_text(struct writer *writer, struct span text)
{
	write_text(writer, text, false);
}

static bool
holds_separator(struct span text)
{
	for (size_t i = 0; i < text.length; i++)
		if (strchr(",;| ", text.text[i]))
			return true;
	return false;
}

static struct span
present_row(const struct writer *writer)
{
	return (struct span){writer->text.text + writer->row_start,
	                     writer->text.length - writer->row_start - 1};
}

void
writer_guard_row(struct writer *writer)
{
	struct buffer *text = &writer->text;
	struct span row = present_row(writer);
	size_t first_end = (size_t)((char *)memchr(row.text, '\t', row.length + 1) - text->text);

	if (row.text[0] != '"' &&
	    (span_equal(row, writer->header) || row.length < writer->columns ||
	     (writer->columns == 1 && holds_separator(row))))
		quote_in_place(text, writer->row_start, first_end);
	if (span_equal(present_row(writer), writer->header)) {
		/* The header has the same quotes, so only a space can tell the row from it. */
		text->text[text->length - 1] = ' ';
		buffer_add_byte(text, '\t');
	}
}

static bool
would_mislead(const struct names *header, size_t column)
{
	struct span name = span_of(header->items[column]);

	if (column + 1 == header->count && name.length == 0)
		return true; /* as a trailing separator */
	return span_starts(name, "sep=") || records_could_start(name);
}

static struct writer *
open_writer(struct output *output, const struct names *header, int digits, enum form form)
{
	struct writer *writer = allocate(1, sizeof *writer);
	struct writer_sink *sink = allocate(1, sizeof *sink);

	*writer = (struct writer){
	    .flush_at = SIZE_MAX, .columns = header->count, .digits = digits, .sink = sink};
	sink->output = output;
	sink->is_csv = form == FORM_CSV;
	if (form == FORM_MARKDOWN || (form == FORM_TSV && output_is_terminal(output)))
		sink->display = display_open(header->count,
		                             (struct display_style){form == FORM_MARKDOWN, digits,
		                                                    output_terminal_width(output)});
	output_carry_failure(output);
	buffer_reserve(&writer->text, header->count);
	for (size_t i = 0; i < header->count; i++)
		write_text(writer, span_of(header->items[i]), would_mislead(header, i));
	writer_end_row(writer);
	sink->header = span_copy(buffer_span(&writer->text));
	writer->header = (struct span){sink->header, writer->text.length - 1};
	writer->flush_at = FLUSH_AT;
	return writer;
}

struct writer *
writer_open(struct output *output, const struct names *header, int digits)
{
	return open_writer(output, header, digits, FORM_TSV);
}

struct writer *
writer_open_markdown(struct output *output, const struct names *header, int digits)
{
	return open_writer(output, header, digits, FORM_MARKDOWN);
}

struct writer *
writer_open_csv(struct output *output, const struct names *header, int digits)
{
	return open_writer(output, header, digits, FORM_CSV);
}

void
writer_units(struct writer *writer, const struct names *units)
{
	bool has_unit = false;

	for (size_t i = 0; i < units->count; i++)
		has_unit |= units->items[i][0] != '\0';
	for (size_t i = 0; has_unit && i < units->count; i++) {
		char *cell = string_format("[%s]", units->items[i]);

		writer_string(writer, units->items[i][0] ? cell : "");
		free(cell);
	}
	if (has_unit)
		writer_end_row(writer);
}

static void
send(struct writer_sink *sink, struct span rows)
{
	if (sink->display)
		rows = display_format(sink->display, rows, false);
	else if (sink->is_csv)
		rows = csv_from_tsv(&sink->csv, rows);
	output_write(sink->output, rows);
}

void
writer_flush(struct writer *writer)
{
	struct buffer *text = &writer->text;

	send(writer->sink, (struct span){text->text, writer->row_start});
	memmove(text->text, text->text + writer->row_start, text->length -= writer->row_start);
	writer->row_start = 0;
}

void
writer_close(struct writer *writer)
{
	struct display *display = writer->sink->display;

	writer_flush(writer);
	if (display) {
		output_write(writer->sink->output, display_format(display, span_of(""), true));
		display_close(display);
	}
	buffer_free(&writer->sink->csv);
	free(writer->sink->header);
	free(writer->sink);
	buffer_free(&writer->text);
	free(writer);
}

void
writer_start_part(struct writer *part, const struct writer *whole)
{
	*part = (struct writer){.text = {part->text.text, 0, part->text.capacity},
	                        .flush_at = SIZE_MAX,
	                        .columns = whole->columns,
	                        .header = whole->header,
	                        .digits = whole->digits};
}

void
writer_send_part(struct writer *whole, const struct writer *part, size_t rows)
{
	struct span text = {part->text.text, part->row_start};

	if (rows != SIZE_MAX)
		for (text.length = 0; rows > 0 && text.length < part->row_start; text.length++)
			rows -= text.text[text.length] == '\n';
	if (text.length == 0)
		return;
	if (whole->text.length == 0) {
		send(whole->sink, text);
		return;
	}
	buffer_add_span(&whole->text, text); /* so that a header is aligned with its rows */
	whole->row_start = whole->text.length;
	writer_flush(whole);
}
