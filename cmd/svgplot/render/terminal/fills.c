#include "render/terminal/screen.h"

#include <math.h>

#include "render/parts.h"
#include "render/terminal/colour.h"

enum { TEXTURES = 8 };

/* A run of cells, and how much of the last is covered. */
struct extent {
	long first, end;
	int eighths;
};

/* The cells whose middles are inside; a frame through a middle thus keeps its cell. */
static struct extent
whole_cells(double low, double high)
{
	long first = (long)floor(low + 0.5), end = (long)ceil(high - 0.5);

	if (first >= end)
		first = (long)floor((low + high) / 2);
	return (struct extent){first, MAX(end, first + 1), 8};
}

/* However short the bar, something of it shows. */
static struct extent
part_cells(double low, double high)
{
	long first = (long)floor(low + 0.5);
	long eighths = MAX(lround(8 * (high - (double)first)), 1);

	return (struct extent){first, first + (eighths + 7) / 8, (int)((eighths - 1) % 8 + 1)};
}

static uint32_t
bar_character(const struct screen *screen, size_t texture, bool upright, int eighths)
{
	static const uint32_t textures[2][TEXTURES + 1] = {U"#=%:@*/o", U"█░▓▒▚═╳≡"};
	static const uint32_t parts[2][10] = {U" ▏▎▍▌▋▊▉█", U" ▁▂▃▄▅▆▇█"};

	if (screen->device.unicode && texture == 0)
		return parts[upright][eighths];
	if (eighths < 4)
		return 0;
	if (texture == FILLS_HOLLOW)
		return screen->device.unicode ? U'╌' : '-';
	if (texture == FILLS_PALE)
		return !screen->device.unicode ? '.' : screen->device.colours ? U'░' : U'·';
	return textures[screen->device.unicode][texture % TEXTURES];
}

/* A bar is whole cells thick, unless there are so many that each has less than one. */
static bool
is_upright(struct box cells)
{
	if (cells.left == floor(cells.left) && cells.right == floor(cells.right))
		return true;
	if (cells.top == floor(cells.top) && cells.bottom == floor(cells.bottom))
		return false;
	return cells.bottom - floor(cells.bottom) == 0.5 ||
	       cells.bottom - cells.top > cells.right - cells.left;
}

/* Where bars share a cell, it shows the longest. */
static void
put_part(struct screen *screen, long column, long row, int eighths, uint32_t code, uint32_t colour)
{
	struct screen_cell *cell = code ? screen_claim(screen, column, row, LAYER_FILL) : NULL;

	if (cell && eighths >= cell->parts)
		*cell = (struct screen_cell){{code}, colour, 0, LAYER_FILL, (uint8_t)eighths};
}

void
fills_add_bar(struct screen *screen, struct box box, uint32_t colour, size_t texture)
{
	double left = box.left / CELL_WIDTH, right = box.right / CELL_WIDTH;
	double top = box.top / CELL_HEIGHT, bottom = box.bottom / CELL_HEIGHT;
	bool upright = is_upright((struct box){left, top, right, bottom});
	struct extent across = upright ? whole_cells(left, right) : whole_cells(top, bottom);
	struct extent along = upright ? part_cells(-bottom, -top) : part_cells(left, right);

	if (left >= right || top >= bottom)
		return;
	for (long i = along.first; i < along.end; i++) {
		int eighths = i == along.end - 1 ? along.eighths : 8;
		uint32_t code = bar_character(screen, texture, upright, eighths);

		/* A whole line of texture would overstate a low bar, so that gets a sliver. */
		if (!code && i == along.first && upright)
			code =
			    screen->device.unicode ? bar_character(screen, 0, true, eighths) : '_';
		else if (!code && i == along.first)
			code = bar_character(screen, texture, false, 8);
		for (long j = across.first; j < across.end; j++)
			put_part(screen, upright ? j : i, upright ? -1 - i : j, eighths, code,
			         colour);
	}
}

static uint32_t
pixel_colour(const struct screen *screen, uint32_t rgb)
{
	return screen->device.colours == DEVICE_ANY_COLOUR ? RGB(rgb) : colour_nearest(rgb);
}

static uint32_t
shade_of(const struct screen *screen, uint32_t rgb)
{
	static const uint32_t shades[2][10] = {U" .:-=+*#@", U" ░░▒▒▓▓██"};

	return shades[screen->device.unicode][(int)ceil(7.99 * sqrt(colour_luminance(rgb)))];
}

/* In colour a cell holds two pixels: the upper half of a block, and the background. */
static void
fill_cell(const struct screen *screen, struct screen_cell *cell, const struct image *image,
          struct extent columns, struct extent rows, long column, long row)
{
	size_t width = columns.end - columns.first, height = rows.end - rows.first;
	size_t x = column - columns.first, y = row - rows.first;

	if (!screen->device.colours) {
		cell->codes[0] = shade_of(screen, image_sample(image, width, height, x, y));
	} else if (!screen->device.unicode) {
		cell->background = pixel_colour(screen, image_sample(image, width, height, x, y));
	} else {
		cell->codes[0] = U'▀';
		cell->colour =
		    pixel_colour(screen, image_sample(image, width, 2 * height, x, 2 * y));
		cell->background =
		    pixel_colour(screen, image_sample(image, width, 2 * height, x, 2 * y + 1));
	}
}

void
fills_add_image(struct screen *screen, struct box box, const struct image *image)
{
	struct extent columns = whole_cells(box.left / CELL_WIDTH, box.right / CELL_WIDTH);
	struct extent rows = whole_cells(box.top / CELL_HEIGHT, box.bottom / CELL_HEIGHT);

	for (long row = rows.first; row < rows.end; row++) {
		for (long column = columns.first; column < columns.end; column++) {
			struct screen_cell *cell = screen_claim(screen, column, row, LAYER_FILL);

			if (cell)
				fill_cell(screen, cell, image, columns, rows, column, row);
		}
	}
}
