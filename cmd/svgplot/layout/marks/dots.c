/* Drawing the dots of a panel. */
#include "layout/marks/marks.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "layout/marks/clip.h"
#include "layout/marks/merge.h"

static void
draw_spot(struct scene *scene, const struct spot *spot, double transparency)
{
	struct marks *marks = scene->marks;
	const struct panel *panel = scene->frame->panel;
	struct dot dot = panel_dot(panel, spot->dot, true);
	struct marker marker = page_marker(spot->look, scene->radius);
	double reach = scene->page->cells ? 0 : spot->look.size ? marker.radius : scene->radius;

	marker.pen.transparency = marker.hollow ? 0 : transparency;
	tooltip_start(&marks->tooltip, dot.name);
	if (marks->figure->describe) {
		marks->description.length = 0;
		marks->figure->describe(marks->figure->context, &dot, &marks->description);
		tooltip_add_line(&marks->tooltip, buffer_string(&marks->description));
	} else {
		tooltip_add_value(&marks->tooltip, &panel->x, dot.x);
		tooltip_add_value(&marks->tooltip, &panel->y, dot.y);
	}
	if (spot->weight > 1)
		buffer_format(&marks->tooltip.text, "\nand %zu more here", spot->weight - 1);
	scene->canvas->marker(scene->canvas, spot->at, &marker,
	                      buffer_string(&marks->tooltip.text));
	obstacles_add_box(&scene->obstacles,
	                  (struct box){spot->at.x - reach, spot->at.y - reach, spot->at.x + reach,
	                               spot->at.y + reach},
	                  OBSTACLE_MARK);
}

/* Half of the budget goes to the panels equally, and half by their numbers of dots. */
static size_t
most_dots(const struct marks *marks, const struct panel *panel)
{
	if (marks->dots <= MOST_DOTS)
		return MOST_DOTS;
	return MOST_DOTS / 2 / marks->figure->panel_count +
	       MOST_DOTS / 2 * panel->dot_count / marks->dots + 1;
}

/* Dots show through each other, and merged ones darken with their number, so density is seen. */
static double
transparency_of(const struct spot *spot, size_t dots, size_t heaviest)
{
	if (heaviest > 1)
		return round(55 * (1 - log((double)spot->weight) / log((double)heaviest))) / 100;
	if (spot->look.size)
		return 0.3;
	return dots <= 100 ? 0.08 : dots <= 500 ? 0.2 : 0.4;
}

/* A panel's dots in the order in which they are drawn. */
struct drawing_order {
	const struct frame *frame;
	size_t *positions; /* NULL for the panel's own order */
};

/* Large markers come first, so that they hide no small ones.  A panel has sizes on all or none. */
static size_t *
order_by_size(const struct panel *panel)
{
	size_t starts[UINT8_MAX + 2] = {0};

	if (panel->dot_count == 0 || !panel_dot(panel, 0, false).look.size)
		return NULL;
	size_t *positions = allocate(panel->dot_count, sizeof *positions);

	for (size_t i = 0; i < panel->dot_count; i++)
		starts[UINT8_MAX - panel_dot(panel, i, false).look.size + 1]++;
	for (size_t i = 1; i < LENGTH(starts); i++)
		starts[i] += starts[i - 1];
	for (size_t i = 0; i < panel->dot_count; i++)
		positions[starts[UINT8_MAX - panel_dot(panel, i, false).look.size]++] = i;
	return positions;
}

static struct spot
place_dot(const void *context, size_t index)
{
	const struct drawing_order *order = context;
	size_t position = order->positions ? order->positions[index] : index;
	struct dot dot = panel_dot(order->frame->panel, position, false);
	struct point at = frame_place(order->frame, (struct point){dot.x, dot.y});

	return (struct spot){at, dot.look, position,
	                     clip_holds(order->frame->box, at) ? 1 + dot.others : 0};
}

/* Returns how many spots are in sight, but stops at one more than can be drawn. */
static size_t
gather_spots(const struct merging *merging, struct spot *spots)
{
	size_t count = 0;

	for (size_t i = 0; i < merging->count && count <= merging->most; i++) {
		spots[count] = merging->get(merging->context, i);
		count += spots[count].weight > 0;
	}
	return count;
}

void
dots_draw(struct scene *scene)
{
	const struct panel *panel = scene->frame->panel;
	struct drawing_order order = {scene->frame, order_by_size(panel)};
	struct merging merging = {
	    place_dot,         &order,
	    panel->dot_count,  most_dots(scene->marks, panel),
	    scene->frame->box, .any_colour = scene->marks->figure->colours.count > 0};
	struct spot *spots = allocate(MIN(merging.count, merging.most) + 1, sizeof *spots);
	size_t count = gather_spots(&merging, spots), heaviest = 1,
	       outside = dots_count_points(panel);
	double side = 0;

	if (count > merging.most)
		count = merge_spots(&merging, spots, &side);
	scene->radius = MAX(scene->radius, MIN(0.7 * side, 3));
	for (size_t i = 0; i < count; i++) {
		heaviest = MAX(heaviest, spots[i].weight);
		outside -= spots[i].weight;
	}
	scene->marks->outcome->outside += outside;
	for (size_t i = 0; i < count; i++)
		draw_spot(scene, &spots[i], transparency_of(&spots[i], panel->dot_count, heaviest));
	free(spots);
	free(order.positions);
}

size_t
dots_count_points(const struct panel *panel)
{
	size_t points = panel->dot_count;

	for (size_t i = 0; panel->dots && i < panel->dot_count; i++)
		points += panel->dots[i].others;
	return points;
}

double
dots_radius(const struct frame *frame)
{
	size_t count = frame->panel->dot_count;
	double largest = frame->box.right - frame->box.left > 400 ? 4.8 : 4;

	return count <= 100 ? largest : count <= 500 ? 3.3 : count <= 3000 ? 2.5 : 2;
}
