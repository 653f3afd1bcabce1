/* A grid of characters, and how it is printed. */
#ifndef RENDER_TERMINAL_SCREEN_H
#define RENDER_TERMINAL_SCREEN_H

#include "render/canvas.h"
#include "render/terminal/device.h"

/* A cell shows one character, so the marks that meet there have an order of precedence. */
enum layer { LAYER_EMPTY, LAYER_FILL, LAYER_LINE, LAYER_AXIS, LAYER_MARKER, LAYER_TEXT };

enum { SCREEN_MOST_CODES = 3 };

struct screen_cell {
	uint32_t codes[SCREEN_MOST_CODES]; /* a character and its accents; none after a wide one */
	uint32_t colour, background;       /* as in render/terminal/colour.h */
	uint8_t layer;
	uint8_t parts; /* the dots, the arms or the eighths of a block so far */
	bool bold;
};

struct screen {
	struct device device;
	long width, height;
	struct screen_cell *cells; /* row by row */
};

/*
 * The cell, for the caller to fill in; it is blanked if it held a lower layer.  NULL if it holds a
 * higher one, or is off the screen.
 */
struct screen_cell *screen_claim(struct screen *screen, long column, long row, enum layer layer);

void screen_put(struct screen *screen, long column, long row, enum layer layer, uint32_t code,
                uint32_t colour);

/* The text has been through transliterate. */
void screen_write(struct screen *screen, long column, long row, struct span text, uint32_t colour,
                  uint32_t background, bool bold);

/* Without blanks at the ends of lines, or empty lines at the top and the bottom. */
void screen_print(const struct screen *screen, struct buffer *out);

#endif
