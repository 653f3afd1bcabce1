#include "render/terminal/screen.h"

#include "base/utf8.h"
#include "render/terminal/colour.h"

struct screen_cell *
screen_claim(struct screen *screen, long column, long row, enum layer layer)
{
	if (column < 0 || column >= screen->width || row < 0 || row >= screen->height)
		return NULL;
	struct screen_cell *cell = &screen->cells[row * screen->width + column];

	if (cell->layer < layer)
		*cell = (struct screen_cell){.layer = (uint8_t)layer};
	return cell->layer == layer ? cell : NULL;
}

void
screen_put(struct screen *screen, long column, long row, enum layer layer, uint32_t code,
           uint32_t colour)
{
	struct screen_cell *cell = screen_claim(screen, column, row, layer);

	if (cell) {
		cell->codes[0] = code;
		cell->colour = colour;
	}
}

static void
add_accent(struct screen_cell *cell, uint32_t code)
{
	for (int i = 1; cell && i < SCREEN_MOST_CODES; i++) {
		if (!cell->codes[i]) {
			cell->codes[i] = code;
			return;
		}
	}
}

void
screen_write(struct screen *screen, long column, long row, struct span text, uint32_t colour,
             uint32_t background, bool bold)
{
	struct screen_cell *last = NULL;

	while (text.length) {
		uint32_t code = utf8_next(&text);
		int width = utf8_code_width(code);

		if (width == 0) {
			add_accent(last, code);
			continue;
		}
		last = column + width <= screen->width
		           ? screen_claim(screen, column, row, LAYER_TEXT)
		           : NULL;
		for (int i = 0; last && i < width; i++)
			last[i] = (struct screen_cell){
			    {i ? 0 : code}, colour, background, .layer = LAYER_TEXT, .bold = bold};
		column += width;
	}
}

static bool
is_blank(const struct screen_cell *cell)
{
	return cell->codes[0] <= ' ' && !cell->background;
}

/* Changes to the cell's look, if the last one printed had another. */
static void
add_look(struct buffer *out, struct screen_cell *last, const struct screen_cell *cell)
{
	if (cell->background == last->background &&
	    (is_blank(cell) || (cell->colour == last->colour && cell->bold == last->bold)))
		return;
	buffer_add_string(out, cell->bold ? "\033[0;1" : "\033[0");
	colour_add_parameters(out, cell->colour, false);
	colour_add_parameters(out, cell->background, true);
	buffer_add_byte(out, 'm');
	*last = *cell;
}

static long
used_width(const struct screen *screen, long row)
{
	long width = screen->width;

	while (width > 0 && is_blank(&screen->cells[row * screen->width + width - 1]))
		width--;
	return width;
}

static void
print_row(const struct screen *screen, long row, struct buffer *out)
{
	struct screen_cell last = {0};

	for (long column = 0, end = used_width(screen, row); column < end;) {
		const struct screen_cell *cell = &screen->cells[row * screen->width + column];

		if (screen->device.colours)
			add_look(out, &last, cell);
		if (!cell->codes[0])
			buffer_add_byte(out, ' ');
		for (int i = 0; i < SCREEN_MOST_CODES && cell->codes[i]; i++)
			utf8_add(out, cell->codes[i]);
		column += cell->codes[0] ? utf8_code_width(cell->codes[0]) : 1;
	}
	buffer_add_string(out, last.colour || last.background || last.bold ? "\033[0m\n" : "\n");
}

void
screen_print(const struct screen *screen, struct buffer *out)
{
	long first = 0, end = screen->height;

	while (first < end && !used_width(screen, first))
		first++;
	while (first < end && !used_width(screen, end - 1))
		end--;
	for (long row = first; row < end; row++)
		print_row(screen, row, out);
}
