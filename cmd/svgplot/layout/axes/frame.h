/* A panel on the page: its scales, and the titles, ticks and labels around it. */
#ifndef LAYOUT_AXES_FRAME_H
#define LAYOUT_AXES_FRAME_H

#include "layout/axes/ticks.h"

struct frame {
	const struct panel *panel;
	struct extent x_extent, y_extent;
	bool x_named, y_named, y_numbered; /* false where a neighbour shows the same */
	size_t column;
	struct box box; /* inside the axes */
	double gutter;  /* the room at its left */
	struct scale x, y;
};

/* Finds what the panel's axes have to hold. */
struct frame frame_make(const struct page *page, const struct panel *panel);

/* Sets the box, and the scales to match. */
void frame_move(struct frame *frame, const struct page *page, struct box box);

/* The room that it needs on each side of its box.  The gutter is cut down to `widest`. */
double frame_gutter(const struct frame *frame, struct page *page, double widest);
double frame_head(const struct frame *frame, struct page *page);
double frame_foot(const struct frame *frame, struct page *page);
double frame_tail(const struct page *page);

/* The first goes under the marks, and the second over them. */
void frame_draw_grid(const struct frame *frame, struct page *page);
void frame_draw_axes(const struct frame *frame, struct page *page);

static inline struct point
frame_place(const struct frame *frame, struct point point)
{
	return (struct point){scale_place(&frame->x, point.x), scale_place(&frame->y, point.y)};
}

/* colour_bar.c: the bar that explains a figure's colour scale, at the right of a frame. */

/* The room that it needs beside this frame; 0 if the scale has no stops. */
double colour_bar_width(struct page *page, const struct colour_scale *colours, struct box frame);

/* Draws it as tall as the frame, in the room that ends at `right`. */
void colour_bar_draw(struct page *page, const struct colour_scale *colours, struct box frame,
                     double right);

#endif
