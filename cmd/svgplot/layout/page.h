/*
 * A canvas as the layout uses it.  The page measures, shortens, wraps and writes text, and hides
 * the difference between a free surface and a grid of character cells.
 */
#ifndef LAYOUT_PAGE_H
#define LAYOUT_PAGE_H

#include "layout/figure.h"

struct page {
	struct canvas *canvas;
	struct abilities can;
	bool cells; /* it is a grid of characters, so places and sizes must be whole cells */
	struct arena arena;      /* for whatever lasts until the figure is drawn */
	struct canvas *measurer; /* if set, it measures text in place of the canvas */
};

/* The only fonts, so that all pictures match.  Each is anchored at its start. */
extern const struct text_style title_font, heading_font, axis_font, tick_font, small_font,
    aside_font;

/* A space, given both in units and in a terminal's characters or lines. */
static inline double
page_across(const struct page *page, double units, double characters)
{
	return page->cells ? characters * CELL_WIDTH : units;
}

static inline double
page_down(const struct page *page, double units, double lines)
{
	return page->cells ? lines * CELL_HEIGHT : units;
}

/* A length, rounded down to whole units or cells. */
double page_whole_across(const struct page *page, double units);
double page_whole_down(const struct page *page, double units);

double page_text_width(const struct page *page, const char *text, const struct text_style *font);
double page_line_height(const struct page *page, const struct text_style *font);

/* The box of a level text with this centre, moved onto the nearest cells if there are cells. */
struct box page_box(const struct page *page, struct point centre, double width, double height);

/* Sets a level text, anchored at a point on its middle line. */
void page_write(struct page *page, struct point at, enum text_anchor anchor, const char *text,
                const struct text_style *font);

/* The text itself if it fits the width, else with an ellipsis in place of its middle. */
const char *page_fit(struct page *page, const char *text, const struct text_style *font,
                     double width);

enum { PAGE_MOST_LINES = 8 };

struct lines {
	size_t count;
	const char *items[PAGE_MOST_LINES];
};

/* Breaks the text at spaces where it can, and cuts the last line if need be.  NULL has no lines. */
struct lines page_wrap(struct page *page, const char *text, const struct text_style *font,
                       double width, size_t most);

void page_rule(struct page *page, struct point from, struct point to, const struct pen *pen);

/* The canvas's bar, with stripes if the colour is HATCHED (layout/palette.h). */
void page_bar(struct page *page, struct box box, uint32_t colour, const char *tooltip);

/* A box that is white inside, or has a texture of its own where a canvas cannot shade. */
void page_hollow_bar(struct page *page, struct box box, uint32_t colour, const char *tooltip);

/* The font for a label on a bar or a cell of this colour. */
struct text_style page_font_on(const struct page *page, uint32_t colour);

#define AREA_TRANSPARENCY 0.89
#define WHISKER_WIDTH 1.2
#define WHISKER_CAP 3.5 /* how far a cap reaches to each side */

/* A horizontal or vertical line as one path, with a cap of the given reach at each end. */
void page_whisker(struct page *page, struct point from, struct point to, const double caps[2],
                  const struct pen *pen);

/* How a look is drawn: as a marker of this radius, and as a line of this width. */
struct marker page_marker(struct look look, double radius);
struct pen page_pen(struct look look, double width);

#endif
