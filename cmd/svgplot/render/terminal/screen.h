/* A grid of characters, and how it is printed. */
#ifndef RENDER_TERMINAL_SCREEN_H
#define RENDER_TERMINAL_SCREEN_H

#include "render/canvas.h"

/* device.c: what the terminal can show, as far as the environment tells. */
enum device_colours { DEVICE_NO_COLOUR, DEVICE_256_COLOURS, DEVICE_ANY_COLOUR };

struct device {
	int columns, rows;
	bool unicode; /* else only ASCII */
	enum device_colours colours;
};

struct device device_detect(bool on_terminal);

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

/* lines.c: points are in the canvas's units, and colours are a terminal's. */

/* One Braille dot. */
void lines_add_dot(struct screen *screen, struct point at, uint32_t colour);

/* At any slope, in Braille or in ASCII's strokes. */
void lines_add_segment(struct screen *screen, struct point from, struct point to, uint32_t colour,
                       bool dashed);

/* A level or upright line, in box-drawing characters that join where they meet. */
void lines_add_rule(struct screen *screen, struct point from, struct point to, uint32_t colour);

/* fills.c: bars and images.  Boxes are in the canvas's units. */

#define FILLS_PALE SIZE_MAX /* a texture that is lighter than all the others */
#define FILLS_HOLLOW (FILLS_PALE - 1)

/* Texture 0 is solid.  The others tell bars apart where there is no colour. */
void fills_add_bar(struct screen *screen, struct box box, uint32_t colour, size_t texture);

void fills_add_image(struct screen *screen, struct box box, const struct image *image);

#endif
