/* Drawing whiskers. */
#include "layout/marks/marks.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

void
intervals_draw_one(struct scene *scene, const struct interval *interval, double place, double cap)
{
	const struct frame *frame = scene->frame;
	const struct scale *along = interval->horizontal ? &frame->x : &frame->y;
	const struct axis *axis = interval->horizontal ? &frame->panel->x : &frame->panel->y;
	struct tooltip *tooltip = &scene->marks->tooltip;
	double values[] = {interval->low, interval->high}, caps[2];
	struct point ends[2];

	for (int i = 0; i < 2; i++) {
		double end = scale_place_within(along, values[i]);

		ends[i] =
		    interval->horizontal ? (struct point){end, place} : (struct point){place, end};
		caps[i] = scale_holds(along, values[i]) ? cap : 0;
	}
	if (!scale_holds(along, values[0]) && ends[0].x == ends[1].x && ends[0].y == ends[1].y)
		return;
	tooltip_start(tooltip, interval->name);
	tooltip_add_range(tooltip, axis, (struct range){values[0], values[1]});
	page_whisker(scene->page, ends[0], ends[1], caps,
	             &(struct pen){interval->colour, .width = WHISKER_WIDTH,
	                           .mark_class = "interval",
	                           .tooltip = buffer_string(&tooltip->text)});
	obstacles_add_line(&scene->obstacles, ends[0], ends[1], OBSTACLE_LINE);
}

static const struct scale *
scale_across(const struct scene *scene, const struct interval *interval)
{
	return interval->horizontal ? &scene->frame->y : &scene->frame->x;
}

/* Caps would only thicken a crowd. */
static void
draw(struct scene *scene, const struct interval *interval)
{
	const struct scale *across = scale_across(scene, interval);
	double cap = scene->frame->panel->interval_count <= 200 ? WHISKER_CAP : 0;

	if (scale_holds(across, interval->at))
		intervals_draw_one(scene, interval, scale_place(across, interval->at), cap);
}

/* Of the whiskers in each of so many strips, draws those that reach lowest and highest. */
static void
draw_extremes(struct scene *scene, size_t strips)
{
	const struct panel *panel = scene->frame->panel;
	struct {
		const struct interval *lowest, *highest;
	} *kept = allocate(strips, sizeof *kept);

	for (size_t i = 0; i < panel->interval_count; i++) {
		const struct interval *interval = &panel->intervals[i];
		const struct scale *across = scale_across(scene, interval);

		if (!scale_holds(across, interval->at))
			continue;
		double share = fabs((scale_place(across, interval->at) - across->start) /
		                    (across->end - across->start));
		size_t strip = MIN((size_t)(share * (double)strips), strips - 1);

		if (!kept[strip].lowest || interval->low < kept[strip].lowest->low)
			kept[strip].lowest = interval;
		if (!kept[strip].highest || interval->high > kept[strip].highest->high)
			kept[strip].highest = interval;
	}
	for (size_t strip = 0; strip < strips; strip++) {
		if (kept[strip].lowest)
			draw(scene, kept[strip].lowest);
		if (kept[strip].highest != kept[strip].lowest)
			draw(scene, kept[strip].highest);
	}
	free(kept);
}

void
intervals_draw(struct scene *scene)
{
	const struct panel *panel = scene->frame->panel;
	size_t all = scene->marks->intervals;

	if (all > MOST_INTERVALS) {
		draw_extremes(scene, MOST_INTERVALS / 2 * panel->interval_count / all + 1);
		return;
	}
	for (size_t i = 0; i < panel->interval_count; i++)
		draw(scene, &panel->intervals[i]);
}
