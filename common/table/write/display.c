#include "table/write/display.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "number/number.h"
#include "table/cells.h"
#include "table/markdown.h"

/* A terminal cuts a cell that is wider than WIDEST, except in the last column.  Markdown cuts none.
 */
enum { SHOWN_DIGITS = 4, WIDEST = 60, GAP = 2 };

/* So many bytes of rows decide Markdown's widths; and a wide table's header repeats so often. */
enum { MOST_HELD = 1 << 20, PANEL_ROWS = 40, NARROWEST_TERMINAL = 24 };

struct display_column {
	size_t width;
	bool has_text;
};

struct display {
	struct display_style style;
	struct display_column *columns;
	size_t count;
	bool has_begun;
	struct buffer header, held, unquoted, cell, text;
};

/* The columns that share a line.  Unless it starts with the first, that is repeated before them. */
struct panel {
	size_t first, end;
};

struct display *
display_open(size_t columns, struct display_style style)
{
	struct display *display = allocate(1, sizeof *display);

	*display = (struct display){style, allocate(columns, sizeof *display->columns), columns};
	if (style.width)
		display->style.width = MAX(style.width, NARROWEST_TERMINAL);
	return display;
}

/* Only decimals are dropped: 123456.7 is 123457. */
static struct number_text
rounded(double value)
{
	int digits = SHOWN_DIGITS;

	while (fabs(value) >= pow(10, digits) && fabs(value) < 1e15)
		digits++;
	return number_text(value, digits);
}

static void
cut_to_width(struct buffer *cell, size_t limit)
{
	struct span rest = buffer_span(cell);

	if (utf8_width(rest) <= limit)
		return;
	for (size_t width = 0; width + 4 < limit;)
		width += (size_t)utf8_code_width(utf8_next(&rest));
	cell->length -= rest.length;
	buffer_add_string(cell, "...");
}

/* The writer's quotes are only for the reader. */
static struct span
unquote(struct buffer *out, struct span cell)
{
	if (!span_starts(cell, "\""))
		return cell;
	out->length = 0;
	cell = span_trim(cell);
	cells_add(out, (struct cell){{cell.text + 1, cell.length - 2}, .quoted = true});
	return buffer_span(out);
}

/* Leaves the cell as it is shown in display->cell, and returns whether it is text. */
static bool
show_cell(struct display *display, struct span cell, size_t column)
{
	struct number number = number_parse(cell = unquote(&display->unquoted, cell), STYLE_POINT);
	struct number_text shorter;

	if (number.kind == NUMBER_REAL && span_contains(cell, ".")) {
		int digits = display->style.digits;

		shorter = digits ? number_text(number.real, digits) : rounded(number.real);
		if (digits ? number_round(number.real, digits) != number.real
		           : strlen(shorter.text) + 2 < cell.length)
			cell = span_of(shorter.text);
	}
	display->cell.length = 0;
	if (display->style.is_markdown) {
		char *text = span_copy(cell);

		markdown_add_text(&display->cell, text);
		free(text);
	} else {
		utf8_add_printable(&display->cell, cell);
		cut_to_width(&display->cell, column + 1 < display->count ? WIDEST : SIZE_MAX);
	}
	return number.kind > NUMBER_MISSING;
}

static bool
next_row(struct span *rows, struct span *row)
{
	return rows->length && span_split(rows, '\n', row);
}

static void
measure(struct display *display, struct span rows, bool is_header)
{
	for (struct span row, cell; next_row(&rows, &row);) {
		for (size_t i = 0; i < display->count && span_split(&row, '\t', &cell); i++) {
			struct display_column *column = &display->columns[i];

			column->has_text |= show_cell(display, cell, i) && !is_header;
			column->width = MAX(column->width, utf8_width(buffer_span(&display->cell)));
		}
	}
}

/* Adds display->cell, padded on the side that suits its column. */
static void
add_padded(struct display *display, size_t column, size_t width)
{
	size_t spare = width - MIN(width, utf8_width(buffer_span(&display->cell)));
	bool on_left = display->columns[column].has_text;

	buffer_repeat(&display->text, ' ', on_left ? 0 : spare);
	buffer_add_span(&display->text, buffer_span(&display->cell));
	buffer_repeat(&display->text, ' ', on_left ? spare : 0);
}

static size_t
markdown_width(const struct display *display, size_t column)
{
	return MAX(MIN(display->columns[column].width, WIDEST), 3);
}

static void
add_markdown_rows(struct display *display, struct span rows)
{
	for (struct span row, cell; next_row(&rows, &row);) {
		for (size_t i = 0; i < display->count && span_split(&row, '\t', &cell); i++) {
			buffer_add_string(&display->text, i ? " | " : "| ");
			show_cell(display, cell, i);
			add_padded(display, i, markdown_width(display, i));
		}
		buffer_add_string(&display->text, " |\n");
	}
}

static void
add_markdown_header(struct display *display)
{
	add_markdown_rows(display, buffer_span(&display->header));
	for (size_t i = 0; i < display->count; i++) {
		buffer_add_string(&display->text, i ? " | " : "| ");
		buffer_repeat(&display->text, '-', markdown_width(display, i) - 1);
		buffer_add_byte(&display->text, display->columns[i].has_text ? '-' : ':');
	}
	buffer_add_string(&display->text, " |\n");
}

/* The rows that set the widths are the same however the table is divided among the calls. */
static void
format_markdown(struct display *display, struct span rows, bool is_last)
{
	struct buffer *held = &display->held;

	if (!display->has_begun) {
		for (struct span row; held->length < MOST_HELD && next_row(&rows, &row);)
			buffer_add(held, row.text, row.length + 1);
		if (held->length < MOST_HELD && !is_last)
			return;
		display->has_begun = true;
		measure(display, buffer_span(held), false);
		add_markdown_header(display);
		add_markdown_rows(display, buffer_span(held));
	}
	add_markdown_rows(display, rows);
}

/* The room that a column gets in the panel that starts at `first`. */
static size_t
terminal_width(const struct display *display, size_t column, size_t first)
{
	size_t width = display->columns[column].width, limit = display->style.width;
	size_t repeated = MIN(display->columns[0].width, limit / 3);

	if (limit == 0)
		return width;
	if (column == 0)
		return first == 0 ? MIN(width, limit) : repeated;
	return MIN(width, limit - repeated - GAP);
}

static struct panel
next_panel(const struct display *display, size_t first)
{
	struct panel panel = {first, MAX(first, 1)};
	size_t used = terminal_width(display, 0, first);

	for (; panel.end < display->count; panel.end++) {
		used += GAP + terminal_width(display, panel.end, first);
		if (display->style.width && used > display->style.width)
			break;
	}
	return panel;
}

static void
add_terminal_rows(struct display *display, struct span rows, struct panel panel)
{
	struct buffer *text = &display->text;

	for (struct span row, cell; next_row(&rows, &row);) {
		for (size_t i = 0; i < panel.end && span_split(&row, '\t', &cell); i++) {
			if (i > 0 && i < panel.first)
				continue;
			size_t width = terminal_width(display, i, panel.first);

			show_cell(display, cell, i);
			cut_to_width(&display->cell, width);
			add_padded(display, i, width);
			buffer_repeat(text, ' ', GAP);
		}
		while (span_ends(buffer_span(text), " "))
			text->length--;
		buffer_add_byte(text, '\n');
	}
}

static void
add_panels(struct display *display, struct span rows)
{
	for (struct panel panel = {0}; panel.end < display->count;) {
		panel = next_panel(display, panel.end);
		buffer_add_string(&display->text, display->has_begun ? "\n" : "");
		display->has_begun = true;
		add_terminal_rows(display, buffer_span(&display->header), panel);
		add_terminal_rows(display, rows, panel);
	}
}

static struct span
take_rows(struct span *rows, size_t count)
{
	struct span taken = {rows->text, 0};

	for (struct span row; count > 0 && next_row(rows, &row); count--)
		taken.length += row.length + 1;
	return taken;
}

static void
format_terminal(struct display *display, struct span rows)
{
	measure(display, rows, false);
	struct panel whole = next_panel(display, 0);

	if (whole.end == display->count && display->has_begun)
		add_terminal_rows(display, rows, whole);
	else if (whole.end == display->count || rows.length == 0)
		add_panels(display, rows);
	else
		while (rows.length)
			add_panels(display, take_rows(&rows, PANEL_ROWS));
}

struct span
display_format(struct display *display, struct span rows, bool is_last)
{
	display->text.length = 0;
	if (display->header.length == 0) {
		buffer_add_span(&display->header, take_rows(&rows, 1));
		measure(display, buffer_span(&display->header), true);
	}
	if (display->style.is_markdown)
		format_markdown(display, rows, is_last);
	else if (rows.length || !display->has_begun)
		format_terminal(display, rows);
	return buffer_span(&display->text);
}

void
display_close(struct display *display)
{
	buffer_free(&display->header);
	buffer_free(&display->held);
	buffer_free(&display->unquoted);
	buffer_free(&display->cell);
	buffer_free(&display->text);
	free(display->columns);
	free(display);
}
