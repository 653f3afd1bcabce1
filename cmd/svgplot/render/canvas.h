/*
 * What a picture is drawn on.  Each back end (render/backends.h) implements these few operations.
 *
 * Places are in units from the top left of a white page.  A unit is a CSS pixel, 1/96 inch, times
 * the canvas's zoom.  Later marks cover earlier ones.  The caller has clipped everything, and every
 * coordinate is finite.  Text is any bytes: a back end makes it safe for its own format.  Nothing
 * passed in is kept after the call.
 */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include <stdint.h>

#include "base/buffer.h"

struct point {
	double x, y;
};

struct box {
	double left, top, right, bottom;
};

/* A colour is RGB(0xrrggbb).  Zero is no colour, so a member that is left out draws nothing. */
#define RGB(hex) (UINT32_C(0x1000000) | (hex))
#define WHITE RGB(0xffffff)
#define INK RGB(0x1a1a1a)       /* text and frames: the foreground of a terminal */
#define FAINT_INK RGB(0x5c5c5c) /* text that matters less */

/* With one of these bits in its colour, a bar has a light texture where a canvas cannot shade. */
#define PALE UINT32_C(0x2000000)
#define HOLLOW UINT32_C(0x4000000)

/* What a path is for, so that a terminal can choose its characters, or leave it out. */
enum path_role {
	PATH_DATA,  /* a curve, a roof or an arrow */
	PATH_AXIS,  /* a side of a frame, or a tick: two points, level or upright */
	PATH_DECOR, /* a grid line, a shade, an arrow's head: the picture can do without it */
};

/* Lines have round joins and butt ends.  A path with a fill is closed. */
struct pen {
	uint32_t stroke, fill;
	double width;
	double dash, gap;    /* lengths along the line, or 0 for a solid one */
	double transparency; /* from 0, opaque, to 1 */
	enum path_role role;
	const char *mark_class, *tooltip; /* both or neither, for a path that stands for data */
};

enum marker_shape {
	MARKER_CIRCLE,
	MARKER_TRIANGLE,
	MARKER_SQUARE,
	MARKER_DIAMOND,
	MARKER_WEDGE, /* a triangle that points down */
	MARKER_STAR,
	MARKER_PLUS,
	MARKER_CROSS,
	MARKER_SHAPES
};

/* render/parts.c has the outline.  A hollow marker has a white fill and a coloured stroke. */
struct marker {
	enum marker_shape shape;
	double radius; /* of the circle that looks as large */
	struct pen pen;
	bool hollow;
	bool minor; /* its size stands for a small value; where sizes cannot vary, it is a speck */
};

enum text_anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

/*
 * One line of text, placed by a point on its middle line: its box reaches half of
 * canvas_line_height above and below the point, and the baseline is METRICS_BASELINE lower.
 */
struct text_style {
	double size; /* the em */
	uint32_t colour;
	bool bold;
	enum text_anchor anchor;
	double angle; /* degrees anticlockwise about the point; always 0 on a canvas of cells */
	uint32_t background; /* the bar under it, which a canvas of cells must paint again; or 0 */
};

struct image {
	size_t width, height;
	uint8_t *pixels; /* red, green and blue, row by row from the top */
};

enum { UNITS_IN_INCH = 96, POINTS_IN_INCH = 72 };

/* A terminal's character, in units.  A Braille dot is thus 4 by 4. */
enum { CELL_WIDTH = 8, CELL_HEIGHT = 16 };

/* What a canvas can do.  The layout and the plots ask this, and never which format it is. */
struct abilities {
	bool colour;
	bool shade;     /* draw pale fills and grid lines: paths of the role PATH_DECOR */
	bool turn_text; /* write at an angle */
	bool typeset;   /* show raised powers, a true minus sign and the like */
	bool detail;    /* draw finer than a character, so that close lines and labels stay apart */
	bool bitmap;    /* be a bare image, since the file is itself a grid of pixels */

	size_t longest_image; /* the longest side, in pixels, that an image should have */
};

/* For a canvas that is not a grid of characters. */
#define GRAPHIC_ABILITIES                                                                          \
	.colour = true, .shade = true, .turn_text = true, .typeset = true, .detail = true

/*
 * The first member of a back end's own structure.  begin comes once, before any drawing, then
 * finish, and close last.  A tooltip is given for a mark that stands for data, and is NULL in a
 * legend.
 */
struct canvas {
	struct abilities can;

	/*
	 * Not 0 if this is a grid of so many characters a line.  The page is then a whole number of
	 * cells and no wider than this, the box of each text lies on whole cells, and frames and
	 * ticks run through the middles of cells.
	 */
	int columns;
	int rows; /* of such a grid: how many lines can be seen at once */

	double zoom; /* the size of a unit, in CSS pixels */

	/* Can be called before begin. */
	double (*text_width)(const struct canvas *canvas, const char *text,
	                     const struct text_style *style);

	void (*begin)(struct canvas *canvas, double width, double height, const char *title);
	void (*path)(struct canvas *canvas, const struct point *points, size_t count,
	             const struct pen *pen);
	void (*marker)(struct canvas *canvas, struct point at, const struct marker *marker,
	               const char *tooltip);
	void (*bar)(struct canvas *canvas, struct box box, uint32_t colour, const char *tooltip);
	void (*text)(struct canvas *canvas, struct point at, const char *text,
	             const struct text_style *style);

	/* Stretched to fill the box, with sharp pixels. */
	void (*image)(struct canvas *canvas, struct box box, const struct image *image);

	/* Adds the bytes of the picture to out. */
	void (*finish)(struct canvas *canvas, struct buffer *out);

	/* Frees the canvas, whether or not it was drawn on. */
	void (*close)(struct canvas *canvas);
};

struct canvas_options {
	double zoom;      /* enlarges text, markers and lines alike; a grid of cells ignores it */
	double dpi;       /* a PNG's pixels to the inch */
	bool on_terminal; /* the picture goes to one, and not to a pipe or a file */
};

/* A box as a path, which a pen with a fill closes. */
static inline void
canvas_outline(struct canvas *canvas, struct box box, const struct pen *pen)
{
	struct point corners[] = {{box.left, box.top},
	                          {box.right, box.top},
	                          {box.right, box.bottom},
	                          {box.left, box.bottom}};

	canvas->path(canvas, corners, LENGTH(corners), pen);
}

static inline double
canvas_line_height(const struct canvas *canvas, const struct text_style *style)
{
	return canvas->columns ? CELL_HEIGHT : 1.2 * style->size;
}

#endif
