/*
 * An outline runs along one side of the line and back along the other.  Arcs are made by halving,
 * which needs only square roots: unlike sines, they are the same to the last bit everywhere.
 */
#include "render/shapes/polygon.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* In pixels: how far a chord may stray from its arc, and the least gap between distinct points. */
#define FLATNESS 0.02
#define NEGLIGIBLE 1e-6

static struct point
moved(struct point from, struct point direction, double distance)
{
	return (struct point){from.x + distance * direction.x, from.y + distance * direction.y};
}

static double
dot(struct point a, struct point b)
{
	return a.x * b.x + a.y * b.y;
}

static double
distance_between(struct point a, struct point b)
{
	struct point step = moved(b, a, -1);

	return sqrt(dot(step, step));
}

static struct point
unit(struct point vector)
{
	return moved((struct point){0}, vector, 1 / sqrt(dot(vector, vector)));
}

static struct point
turned(struct point direction)
{
	return (struct point){-direction.y, direction.x};
}

/* The corners after `from`, up to `to`: directions no more than a right angle apart. */
static void
add_arc(struct polygon *polygon, struct point centre, double radius, struct point from,
        struct point to)
{
	struct point middle = unit(moved(from, to, 1));

	if (radius * (1 - dot(middle, to)) > FLATNESS) {
		add_arc(polygon, centre, radius, from, middle);
		add_arc(polygon, centre, radius, middle, to);
	} else {
		polygon_add(polygon, moved(centre, to, radius));
	}
}

void
stroke_add_disc(struct polygon *polygon, struct point centre, double radius)
{
	struct point from = {1, 0};

	for (int quarter = 0; quarter < 4; quarter++) {
		struct point to = moved((struct point){0}, turned(from), radius < 0 ? 1 : -1);

		add_arc(polygon, centre, fabs(radius), from, to);
		from = to;
	}
	polygon_close(polygon);
}

/* Whether the edges inside a bend meet before the middle of either segment. */
static bool
has_room_for_mitre(struct point before, struct point at, struct point after, double half,
                   double cosine)
{
	double room = MIN(distance_between(before, at), distance_between(at, after)) / 2;

	return half * half * (1 - cosine) < room * room * (1 + cosine);
}

static void
add_join(struct polygon *polygon, struct point before, struct point at, struct point after,
         const struct stroke_style *style)
{
	struct point in = unit(moved(at, before, -1)), out = unit(moved(after, at, -1));
	struct point from = turned(in), to = turned(out);
	double half = style->width / 2, cosine = dot(in, out);
	bool inside = dot(from, out) > 0;

	if (style->pointed &&
	    (inside ? has_room_for_mitre(before, at, after, half, cosine) : cosine > -0.2)) {
		polygon_add(polygon, moved(at, moved(from, to, 1), half / (1 + cosine)));
		return;
	}
	polygon_add(polygon, moved(at, from, half));
	if (inside) {
		/* Go by way of the line itself, or a short segment would turn the outline inside
		 * out. */
		polygon_add(polygon, at);
		polygon_add(polygon, moved(at, to, half));
	} else if (cosine >= 0) {
		add_arc(polygon, at, half, from, to);
	} else {
		struct point tip = unit(moved(in, out, -1));

		add_arc(polygon, at, half, from, tip);
		add_arc(polygon, at, half, tip, to);
	}
}

static void
add_side(struct polygon *polygon, const struct point *points, size_t count,
         const struct stroke_style *style)
{
	for (size_t i = 0; i < count; i++) {
		struct point before = points[(i + count - 1) % count];
		struct point at = points[i], after = points[(i + 1) % count];
		struct point along = i == 0 ? moved(after, at, -1) : moved(at, before, -1);

		if (style->closed || (i > 0 && i < count - 1))
			add_join(polygon, before, at, after, style);
		else
			polygon_add(polygon, moved(at, turned(unit(along)), style->width / 2));
	}
}

/* Uses the points as scratch space. */
static void
add_solid(struct polygon *polygon, struct point *points, size_t count,
          const struct stroke_style *style)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i++)
		if (kept == 0 || distance_between(points[kept - 1], points[i]) > NEGLIGIBLE)
			points[kept++] = points[i];
	while (style->closed && kept > 1 &&
	       distance_between(points[kept - 1], points[0]) <= NEGLIGIBLE)
		kept--;
	if (kept < 2)
		return;
	add_side(polygon, points, kept, style);
	if (style->closed)
		polygon_close(polygon);
	for (size_t i = 0; i < kept / 2; i++) {
		struct point swapped = points[i];

		points[i] = points[kept - 1 - i];
		points[kept - 1 - i] = swapped;
	}
	add_side(polygon, points, kept, style);
	polygon_close(polygon);
}

/* `dash` has room for count + 2 points. */
static void
add_dashes(struct polygon *polygon, const struct point *points, size_t count,
           const struct stroke_style *style, struct point *dash)
{
	struct stroke_style open = {.width = style->width, .pointed = style->pointed};
	double next =
	    style->dash; /* how far along this segment the pen is next lifted or lowered */
	size_t held = 1; /* 0 in a gap */

	dash[0] = points[0];
	for (size_t i = 1; i < count + style->closed; i++) {
		struct point from = points[i - 1], to = points[i % count];
		double length = distance_between(from, to);

		while (next < length) {
			dash[held++] = moved(from, moved(to, from, -1), next / length);
			next += held > 1 ? style->gap : style->dash;
			if (held > 1) {
				add_solid(polygon, dash, held, &open);
				held = 0;
			}
		}
		next -= length;
		if (held)
			dash[held++] = to;
	}
	add_solid(polygon, dash, held, &open);
}

void
stroke_add(struct polygon *polygon, const struct point *points, size_t count,
           const struct stroke_style *style)
{
	if (count < 2)
		return;
	struct point *scratch = allocate(count + 2, sizeof *scratch);

	if (style->dash > 0 && style->gap > 0)
		add_dashes(polygon, points, count, style, scratch);
	else
		add_solid(polygon, memcpy(scratch, points, count * sizeof *points), count, style);
	free(scratch);
}
