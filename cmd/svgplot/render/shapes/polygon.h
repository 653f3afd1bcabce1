/* Filled shapes with smooth edges.  A zeroed polygon is empty. */
#ifndef RENDER_SHAPES_POLYGON_H
#define RENDER_SHAPES_POLYGON_H

#include "render/canvas.h"

/* Any number of closed rings, in pixels.  It covers every point that they wind around. */
struct polygon {
	struct point *corners; /* of all the rings */
	size_t *ends;          /* for each ring, one past its last corner */
	size_t count, capacity, ring_count, ring_capacity;
};

void polygon_add(struct polygon *polygon, struct point corner);

/* Ends the ring: the next corner starts another. */
void polygon_close(struct polygon *polygon);

/* Paints what lies inside the image, and leaves the polygon empty. */
void polygon_paint(struct polygon *polygon, struct image *image, uint32_t colour, double opacity);

void polygon_free(struct polygon *polygon);

/* stroke.c: the outlines of wide lines.  All wind the same way, so they can share a polygon. */

/* Ends are cut square at the last point.  Lengths are in pixels. */
struct stroke_style {
	double width;
	double dash, gap; /* 0 for a solid line */
	bool closed;
	bool pointed; /* right angles and blunter ones are not rounded */
};

void stroke_add(struct polygon *polygon, const struct point *points, size_t count,
                const struct stroke_style *style);

/* A disc; or with a negative radius, a hole in a disc that has been added. */
void stroke_add_disc(struct polygon *polygon, struct point centre, double radius);

#endif
