/* Drawing the lines of a panel: curves, shaded areas, and the links between dots. */
#include "layout/marks/marks.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "layout/marks/clip.h"
#include "layout/marks/merge.h"

enum { MOST_VERTICES = 60000 }; /* in a figure; past this, lines are thinned */

static struct point *
placed_points(const struct frame *frame, const struct curve *curve)
{
	struct point *points = allocate(curve->count + 1, sizeof *points);

	for (size_t i = 0; i < curve->count; i++)
		points[i] = frame_place(frame, curve->points[i]);
	return points;
}

static void
draw_area(struct scene *scene, const struct curve *curve)
{
	size_t count = curve->count;
	struct point *points = placed_points(scene->frame, curve);
	struct point *inside = clip_polygon(scene->frame->box, points, &count);

	if (count > 2)
		scene->canvas->path(scene->canvas, inside, count,
		                    &(struct pen){.fill = curve->look.colour,
		                                  .transparency = AREA_TRANSPARENCY,
		                                  .role = PATH_DECOR});
	free(inside);
	free(points);
}

/* Draws a stretch of a curve that lies in the frame. */
static void
draw_stretch(struct scene *scene, const struct curve *curve, struct point *stretch, size_t count)
{
	const struct frame *frame = scene->frame;
	struct pen pen = page_pen(curve->look, curve->width);
	bool downwards = frame->y.kind == AXIS_CATEGORY;

	if (scene->marks->vertices > MOST_VERTICES) {
		double length = downwards ? frame->box.bottom - frame->box.top
		                          : frame->box.right - frame->box.left;
		double share =
		    MOST_VERTICES * (double)curve->count / (double)scene->marks->vertices;

		count = merge_line(stretch, count, MAX(4 * length / share, 0.5), downwards);
	}
	if (count < 2)
		return;
	scene->canvas->path(scene->canvas, stretch, count, &pen);
	for (size_t i = 1; i < count; i++)
		obstacles_add_line(&scene->obstacles, stretch[i - 1], stretch[i],
		                   pen.width < 1 ? OBSTACLE_THIN : OBSTACLE_LINE);
}

/* A line that keeps leaving and entering a fixed range is joined along the frame instead. */
static void
draw_curve(struct scene *scene, const struct curve *curve)
{
	struct point *points = placed_points(scene->frame, curve);
	struct point *stretch = allocate(2 * curve->count + 1, sizeof *stretch);
	bool unbroken = scene->marks->vertices > MOST_VERTICES / 4;
	size_t count = 0;

	for (size_t i = 1; i < curve->count; i++) {
		struct point from = points[i - 1], to = points[i];

		if (!clip_segment(scene->frame->box, &from, &to))
			continue;
		if (count == 0 || from.x != stretch[count - 1].x ||
		    from.y != stretch[count - 1].y) {
			if (!unbroken) {
				draw_stretch(scene, curve, stretch, count);
				count = 0;
			}
			stretch[count++] = from;
		}
		stretch[count++] = to;
	}
	draw_stretch(scene, curve, stretch, count);
	free(stretch);
	free(points);
}

static struct point
offset_from(struct point from, struct point direction, double forward, double aside)
{
	return (struct point){from.x + forward * direction.x - aside * direction.y,
	                      from.y + forward * direction.y + aside * direction.x};
}

/* An arrow stops short of both its dots, and has no head where they nearly touch. */
static void
draw_link(struct scene *scene, const struct link *link)
{
	struct point from = frame_place(scene->frame, link->from),
	             to = frame_place(scene->frame, link->to);
	bool headed = link->arrow && clip_holds(scene->frame->box, to);
	struct pen pen = {link->colour, .width = link->arrow ? 1.1 : 1.4, .transparency = 0.25};

	if (!clip_segment(scene->frame->box, &from, &to))
		return;
	double length = hypot(to.x - from.x, to.y - from.y),
	       clear = (link->size ? link->size / 10.0 : scene->radius) + 1.5;

	obstacles_add_line(&scene->obstacles, from, to, OBSTACLE_THIN);
	if (headed && length > 2 * clear + 1) {
		struct point direction = {(to.x - from.x) / length, (to.y - from.y) / length};
		struct point tip = offset_from(to, direction, -clear, 0);
		double size = MIN(8, length - 2 * clear + 2);
		struct point head[] = {tip, offset_from(tip, direction, -size, 0.38 * size),
		                       offset_from(tip, direction, -size, -0.38 * size)};

		scene->canvas->path(scene->canvas, head, LENGTH(head),
		                    &(struct pen){.fill = link->colour, .role = PATH_DECOR});
		obstacles_add_line(&scene->obstacles, head[1], head[2], OBSTACLE_LINE);
		if (!scene->page->cells)
			to = offset_from(tip, direction, -size, 0);
	}
	page_rule(scene->page, from, to, &pen);
}

void
curves_draw_areas(struct scene *scene)
{
	const struct panel *panel = scene->frame->panel;

	for (size_t i = 0; i < panel->curve_count; i++)
		if (panel->curves[i].filled)
			draw_area(scene, &panel->curves[i]);
}

void
curves_draw_lines(struct scene *scene)
{
	const struct panel *panel = scene->frame->panel;

	for (size_t i = 0; i < panel->curve_count; i++)
		if (!panel->curves[i].filled)
			draw_curve(scene, &panel->curves[i]);
	for (size_t i = 0; i < panel->link_count; i++)
		draw_link(scene, &panel->links[i]);
}
