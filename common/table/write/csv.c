#include "table/write/csv.h"

#include "number/number.h"

/* Quotes do not stop a spreadsheet from running a cell; an apostrophe does.  -5 is no formula. */
static bool
looks_like_formula(struct span text)
{
	text = span_trim(text);
	return text.length > 1 && strchr("=+-@", text.text[0]) &&
	       !number_is_present(number_parse(text, STYLE_POINT));
}

/* Semicolons too, as a spreadsheet in much of Europe would start a new cell there. */
static bool
needs_quotes(struct span text)
{
	for (size_t i = 0; i < text.length; i++)
		if (text.text[i] == '"' || text.text[i] == ',' || text.text[i] == ';')
			return true;
	return span_starts(text, "#") || span_trim(text).length != text.length;
}

/* A cell that the writer quoted has its inner quotes doubled already. */
static void
add_cell(struct buffer *csv, struct span cell)
{
	bool was_quoted = span_starts(cell, "\"");

	if (was_quoted)
		cell = (struct span){cell.text + 1, span_trim(cell).length - 2};
	bool is_quoted = was_quoted || needs_quotes(cell);

	buffer_repeat(csv, '"', is_quoted);
	buffer_repeat(csv, '\'', looks_like_formula(cell));
	if (was_quoted || !is_quoted)
		buffer_add_span(csv, cell);
	else
		for (size_t i = 0; i < cell.length; i++)
			buffer_repeat(csv, cell.text[i], cell.text[i] == '"' ? 2 : 1);
	buffer_repeat(csv, '"', is_quoted);
}

struct span
csv_from_tsv(struct buffer *csv, struct span rows)
{
	csv->length = 0;
	for (struct span row, cell; rows.length && span_split(&rows, '\n', &row);) {
		while (span_split(&row, '\t', &cell)) {
			add_cell(csv, cell);
			buffer_add_byte(csv, ',');
		}
		csv->text[csv->length - 1] = '\n';
	}
	return buffer_span(csv);
}
