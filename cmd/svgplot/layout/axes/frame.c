/*
 * The surroundings of a panel.  On a terminal the sides of the box run through the middles of
 * cells, which is why some spaces here are half a character or half a line.
 */
#include "layout/axes/frame.h"

#include <math.h>

#include "layout/axes/categories.h"
#include "layout/text/legend.h"

#define AXIS_COLOUR RGB(0x444444)

enum { MOST_NAME_LINES = 2, MOST_TITLE_LINES = 3, NOTES_MARGIN = 24, SLANT_CLEARANCE = 6 };

/* A whisker or a rectangle can start below a log axis. */
static void
hold_span(struct extent *extent, const struct axis *axis, struct range span)
{
	if (axis->kind != AXIS_LOG || span.low > 0)
		extent_add(extent, span.low);
	if (axis->kind != AXIS_LOG || span.high > 0)
		extent_add(extent, span.high);
}

static void
hold_bar(struct extent *extent, const struct page *page, const struct bar *bar,
         const struct axis *axis, bool label_runs_along)
{
	double *room = bar->value < bar->base ? &extent->room_low : &extent->room_high;

	extent_add(extent, bar->value);
	if (bar->has_interval)
		hold_span(extent, axis, bar->interval);
	if (axis->kind != AXIS_LOG || bar->base > 0) {
		extent_add(extent, bar->base);
		extent->has_base = true;
		extent->base = bar->stacked ? 0 : bar->base;
	} else {
		extent->room_low = 40;
	}
	if (bar->label && label_runs_along)
		*room = MAX(*room, page_text_width(page, bar->label, &small_font) +
		                       page_across(page, 10, 3.5));
	else if (bar->label)
		*room = page_down(page, 22, bar->stacked ? 2.5 : 2);
}

/* Whether any x between the two is in sight.  The y axis need not hold what --xrange cuts off. */
static bool
is_in_sight(const struct frame *frame, double a, double b)
{
	const struct axis *x = &frame->panel->x;

	return !x->has_fixed || !(MAX(a, b) < x->fixed.low || MIN(a, b) > x->fixed.high);
}

static void
hold_point(struct frame *frame, double x, double y)
{
	extent_add(&frame->x_extent, x);
	extent_add(&frame->y_extent, y);
}

static void
hold_interval(struct frame *frame, const struct interval *interval)
{
	struct range across = {interval->at, interval->at}, along = {interval->low, interval->high};

	if (!interval->horizontal && !is_in_sight(frame, interval->at, interval->at))
		return;
	hold_span(&frame->x_extent, &frame->panel->x, interval->horizontal ? along : across);
	hold_span(&frame->y_extent, &frame->panel->y, interval->horizontal ? across : along);
}

/* A histogram stands on the x axis. */
static void
hold_rectangle(struct frame *frame, const struct rectangle *rectangle)
{
	hold_span(&frame->x_extent, &frame->panel->x, rectangle->x);
	hold_span(&frame->y_extent, &frame->panel->y, rectangle->y);
	if (rectangle->kind == RECTANGLE_BAR && frame->panel->y.kind == AXIS_LOG)
		frame->y_extent.room_low = 40;
	else if (rectangle->kind == RECTANGLE_BAR)
		frame->y_extent.has_base = true;
}

static void
hold_range(struct extent *extent, const struct page *page, const struct axis *axis, bool level)
{
	if (axis->spare_for) {
		extent->spare_after = axis->spare_after;
		extent->spare = level ? page_text_width(page, axis->spare_for, &small_font) + 16
		                      : page_down(page, 24, 2);
	}
	if (axis->has_held) {
		extent_add(extent, axis->held.low);
		extent_add(extent, axis->held.high);
	}
}

struct frame
frame_make(const struct page *page, const struct panel *panel)
{
	struct frame frame = {panel};
	bool horizontal = panel->y.kind == AXIS_CATEGORY;

	for (size_t i = 0; i < panel->dot_count; i++) {
		struct dot dot = panel_dot(panel, i, false);

		if (is_in_sight(&frame, dot.x, dot.x))
			hold_point(&frame, dot.x, dot.y);
	}
	for (size_t i = 0; i < panel->bar_count; i++)
		hold_bar(horizontal ? &frame.x_extent : &frame.y_extent, page, &panel->bars[i],
		         horizontal ? &panel->x : &panel->y, horizontal || panel->turns_values);
	for (size_t i = 0; i < panel->curve_count; i++) {
		const struct point *points = panel->curves[i].points;
		size_t count = panel->curves[i].loose ? 0 : panel->curves[i].count;

		for (size_t k = 0; k < count; k++)
			if (is_in_sight(&frame, points[k - (k > 0)].x,
			                points[k + (k + 1 < count)].x) ||
			    is_in_sight(&frame, points[k].x, points[k].x))
				hold_point(&frame, points[k].x, points[k].y);
	}
	for (size_t i = 0; i < panel->interval_count; i++)
		hold_interval(&frame, &panel->intervals[i]);
	for (size_t i = 0; i < panel->rectangle_count; i++)
		hold_rectangle(&frame, &panel->rectangles[i]);
	if (panel->image) {
		hold_point(&frame, panel->image_box.left, panel->image_box.top);
		hold_point(&frame, panel->image_box.right, panel->image_box.bottom);
	}
	if (panel->note_count) {
		frame.x_extent.room_low = frame.x_extent.room_high = NOTES_MARGIN;
		frame.y_extent.room_low = frame.y_extent.room_high = NOTES_MARGIN;
	}
	hold_range(&frame.x_extent, page, &panel->x, true);
	hold_range(&frame.y_extent, page, &panel->y, false);
	return frame;
}

/* A frame should not have 0.0001 on one axis and powers on the other; but 1, 2, 5 can stay. */
static void
follow_notation(struct scale *scale, const struct scale *other)
{
	if (other->in_powers && scale->kind == AXIS_LOG &&
	    scale->measures.high - scale->measures.low >= 3)
		scale->in_powers = true;
}

void
frame_move(struct frame *frame, const struct page *page, struct box box)
{
	const struct panel *panel = frame->panel;
	double side = categories_margin(page, &panel->x, true);
	double edge = panel->bare ? 0 : categories_margin(page, &panel->y, false);

	frame->box = box;
	frame->x = scale_make(&panel->x, &frame->x_extent, box.left + side, box.right - side);
	if (panel->y.kind == AXIS_CATEGORY)
		frame->y =
		    scale_make(&panel->y, &frame->y_extent, box.top + edge, box.bottom - edge);
	else
		frame->y = scale_make(&panel->y, &frame->y_extent, box.bottom, box.top);
	follow_notation(&frame->x, &frame->y);
	follow_notation(&frame->y, &frame->x);
}

static struct listing
listing_of(const struct frame *frame, const struct page *page, bool level)
{
	const struct scale *scale = level ? &frame->x : &frame->y;

	if (scale->kind != AXIS_CATEGORY)
		return (struct listing){0};
	return categories_list(page, level ? &frame->panel->x : &frame->panel->y, level,
	                       fabs(scale->end - scale->start));
}

/* The name of the y axis heads a list of categories, and on a terminal it cannot turn. */
static bool
y_name_is_above(const struct frame *frame, const struct page *page)
{
	return !page->can.turn_text || frame->panel->y.kind == AXIS_CATEGORY;
}

static struct lines
y_name(const struct frame *frame, struct page *page)
{
	const char *name = frame->y_named ? frame->panel->y.label : NULL;
	struct box box = frame->box;

	if (y_name_is_above(frame, page))
		return page_wrap(page, name, &axis_font, frame->gutter + box.right - box.left,
		                 MOST_NAME_LINES);
	return page_wrap(page, name, &axis_font, box.bottom - box.top + 14, MOST_NAME_LINES);
}

static struct lines
x_name(const struct frame *frame, struct page *page)
{
	return page_wrap(page, frame->x_named ? frame->panel->x.label : NULL, &axis_font,
	                 frame->box.right - frame->box.left + page_across(page, 16, 0),
	                 MOST_NAME_LINES);
}

/* What the gutter needs besides the ticks' labels. */
static double
gutter_extra(const struct frame *frame, struct page *page)
{
	double lines = y_name_is_above(frame, page) ? 0 : (double)y_name(frame, page).count;

	return page_across(page, 8 + lines * page_line_height(page, &axis_font) + 7 * (lines > 0),
	                   1.5);
}

static double
y_labels_width(const struct frame *frame, const struct page *page)
{
	double width = 0;
	struct ticks ticks;

	if (!frame->y_numbered)
		return 0;
	if (frame->y.kind == AXIS_CATEGORY)
		return frame->panel->y.widest;
	ticks_choose(&ticks, page, &frame->y, false);
	for (size_t i = 0; i < ticks.count; i++)
		width = MAX(width, page_text_width(page, ticks.items[i].label, &tick_font));
	return width;
}

/* The first of the slanted names hangs out under it. */
double
frame_gutter(const struct frame *frame, struct page *page, double widest)
{
	if (frame->panel->bare)
		return 0;
	double drop = listing_of(frame, page, true).drop;
	double overhang =
	    drop > 0 ? drop + SLANT_CLEARANCE - (scale_place(&frame->x, 0) - frame->box.left) : 0;

	return ceil(MAX(MIN(y_labels_width(frame, page), widest) + gutter_extra(frame, page),
	                MIN(overhang, widest)));
}

double
frame_tail(const struct page *page)
{
	return page_across(page, 14, 1.5);
}

/*
 * Measures the title and the captions, and draws them too if given where they start.  Captions
 * have the gutter as well, where they would otherwise be pressed for room.
 */
static double
head_text(const struct frame *frame, struct page *page, const double *top)
{
	const struct panel *panel = frame->panel;
	bool wide = panel->captions.count && y_name_is_above(frame, page);
	double left = frame->box.left - (panel->bare ? 0
	                                 : wide      ? frame->gutter
	                                             : page_across(page, 0, 0.5));
	double width = frame->box.right + page_across(page, 8, 0.5) - left;
	double line = page_down(page, 18, 1);
	struct lines title = page_wrap(page, panel->title, &heading_font, width, MOST_TITLE_LINES);
	struct point at = {left, top ? *top : 0};

	for (size_t i = 0; i < title.count; i++) {
		if (top)
			page_write(page, (struct point){at.x, at.y + line / 2}, ANCHOR_START,
			           title.items[i], &heading_font);
		at.y += line;
	}
	return line * (double)title.count +
	       legend_captions(page, &panel->captions, &aside_font, width, top ? &at : NULL);
}

double
frame_head(const struct frame *frame, struct page *page)
{
	if (frame->panel->bare)
		return ceil(head_text(frame, page, NULL) + page_down(page, 4, 0));
	const char *name = frame->panel->y.label;
	double lines = y_name_is_above(frame, page) ? (double)y_name(frame, page).count : 0;

	/* Keep the line for a name that only the neighbour shows, so that titles are level. */
	if (y_name_is_above(frame, page) && !frame->y_named && name && *name)
		lines = 1;
	return ceil(head_text(frame, page, NULL) +
	            page_down(page, 7 + 17 * lines + 3 * (lines > 0), 0.5 + lines));
}

double
frame_foot(const struct frame *frame, struct page *page)
{
	if (frame->panel->bare)
		return 0;
	double lines = (double)x_name(frame, page).count;

	return ceil(listing_of(frame, page, true).drop +
	            page_down(page, 22 + 17 * lines + 3 * (lines > 0), 1.5 + lines));
}

/* A line across the frame at a value of one axis, or a tick of this length outside it. */
static void
draw_rule(const struct frame *frame, struct page *page, bool level, double value, double tick,
          const struct pen *pen)
{
	struct box box = frame->box;
	double place = scale_place(level ? &frame->x : &frame->y, value);

	if (level)
		page_rule(page, (struct point){place, box.bottom},
		          (struct point){place, tick > 0 ? box.bottom + tick : box.top}, pen);
	else
		page_rule(page, (struct point){box.left, place},
		          (struct point){tick > 0 ? box.left - tick : box.right, place}, pen);
}

static const struct pen major_pen = {RGB(0xdcdcdc), .width = 0.7, .role = PATH_DECOR};
static const struct pen minor_pen = {RGB(0xececec), .width = 0.5, .role = PATH_DECOR};

/* Nine lines to a narrow decade would be a grey haze. */
static void
draw_numbered_grid(const struct frame *frame, struct page *page, bool level)
{
	const struct scale *scale = level ? &frame->x : &frame->y;
	double decade = fabs(scale_place(scale, 10) - scale_place(scale, 1));
	struct ticks ticks;

	ticks_choose(&ticks, page, scale, level);
	for (size_t i = 0; decade >= 90 && i < ticks.minor_count; i++)
		draw_rule(frame, page, level, ticks.minors[i], 0, &minor_pen);
	for (size_t i = 0; i < ticks.count; i++)
		draw_rule(frame, page, level, ticks.items[i].value, 0, &major_pen);
}

/* Where several boxes share each category, lines between the categories show which those are. */
static void
draw_dividers(const struct frame *frame, struct page *page, bool level)
{
	const struct axis *axis = level ? &frame->panel->x : &frame->panel->y;

	for (size_t i = 1; axis->lanes > 2 && i < axis->category_count; i++)
		draw_rule(frame, page, level, (double)i - 0.5, 0, &major_pen);
}

/* Dots need a line to lead the eye to their name, where a bar is its own. */
void
frame_draw_grid(const struct frame *frame, struct page *page)
{
	const struct panel *panel = frame->panel;

	for (int level = 0; level < 2 && !panel->image && !panel->bare; level++) {
		const struct axis *axis = level ? &panel->x : &panel->y;

		if (axis->kind != AXIS_CATEGORY)
			draw_numbered_grid(frame, page, level);
		else if (panel->rectangle_count)
			draw_dividers(frame, page, level);
		else if ((panel->bar_count == 0 || panel->dot_count) &&
		         listing_of(frame, page, level).stride == 1)
			for (size_t i = 0; i < axis->category_count; i++)
				draw_rule(frame, page, level, (double)i, 0, &major_pen);
	}
}

static void
draw_y_label(const struct frame *frame, struct page *page, double value, const char *text)
{
	double room = frame->gutter - gutter_extra(frame, page);
	struct point at = {frame->box.left - page_across(page, 8, 1.5),
	                   scale_place(&frame->y, value)};

	if (frame->y_numbered)
		page_write(page, at, ANCHOR_END, page_fit(page, text, &tick_font, room + 0.01),
		           &tick_font);
}

/* Keeps the label within the panel's room, and right of *taken, which then moves past it. */
static void
draw_x_label(const struct frame *frame, struct page *page, double value, const char *text,
             double *taken)
{
	double width = page_text_width(page, text, &tick_font);
	double end = frame->box.right + frame_tail(page);
	double left = MAX(MIN(scale_place(&frame->x, value) - width / 2, end - width), *taken);
	struct point at = {left + width / 2, frame->box.bottom + page_down(page, 15, 1)};

	if (left + width > end + 0.01)
		return;
	page_write(page, at, ANCHOR_MIDDLE, text, &tick_font);
	*taken = left + width + page_across(page, 5, 1);
}

static const struct pen axis_pen = {AXIS_COLOUR, .width = 0.9, .role = PATH_AXIS};

static void
draw_ticks(const struct frame *frame, struct page *page, bool level)
{
	double taken = frame->box.left - frame->gutter;
	struct ticks ticks;

	ticks_choose(&ticks, page, level ? &frame->x : &frame->y, level);
	for (size_t i = 0; i < ticks.minor_count; i++)
		draw_rule(frame, page, level, ticks.minors[i], 2.5,
		          &(struct pen){AXIS_COLOUR, .width = 0.6, .role = PATH_AXIS});
	for (const struct tick *tick = ticks.items; tick < ticks.items + ticks.count; tick++) {
		draw_rule(frame, page, level, tick->value, page->cells ? 3 : 4.5, &axis_pen);
		if (level)
			draw_x_label(frame, page, tick->value, tick->label, &taken);
		else
			draw_y_label(frame, page, tick->value, tick->label);
	}
}

static void
draw_slanted_label(const struct frame *frame, struct page *page, double value, const char *text)
{
	struct point at = {scale_place(&frame->x, value), frame->box.bottom + 9};
	double room = (at.x - SLANT_CLEARANCE - (frame->box.left - frame->gutter)) / M_SQRT1_2;
	struct text_style font = tick_font;

	font.angle = CATEGORIES_SLANT;
	page_write(page, at, ANCHOR_END, page_fit(page, text, &font, room + 0.01), &font);
}

static void
draw_categories(const struct frame *frame, struct page *page, bool level)
{
	const struct axis *axis = level ? &frame->panel->x : &frame->panel->y;
	struct listing listing = listing_of(frame, page, level);
	double room = level ? listing.room : frame->gutter - gutter_extra(frame, page);
	const char **name = categories_fit(page, axis, listing.stride, room);
	double taken = frame->box.left - frame->gutter;

	for (size_t i = 0; i < axis->category_count; i += listing.stride, name++) {
		if (listing.stride > 1 || frame->panel->bar_count == 0)
			draw_rule(frame, page, level, (double)i, 3, &axis_pen);
		if (listing.drop > 0)
			draw_slanted_label(frame, page, (double)i, *name);
		else if (level)
			draw_x_label(frame, page, (double)i, *name, &taken);
		else
			draw_y_label(frame, page, (double)i, *name);
	}
}

static void
draw_x_name(const struct frame *frame, struct page *page)
{
	struct lines name = x_name(frame, page);
	struct point at = {(frame->box.left + frame->box.right) / 2,
	                   frame->box.bottom + listing_of(frame, page, true).drop +
	                       page_down(page, 34, 2)};

	for (size_t i = 0; i < name.count; i++, at.y += page_down(page, 17, 1))
		page_write(page, at, ANCHOR_MIDDLE, name.items[i], &axis_font);
}

/* Above the frame, it ends where the labels under it do if it is short enough. */
static void
draw_y_name(const struct frame *frame, struct page *page)
{
	struct box box = frame->box;
	struct lines name = y_name(frame, page);
	struct text_style upright = axis_font;
	double left = box.left - frame->gutter, line = page_line_height(page, &axis_font);

	upright.angle = 90;
	if (listing_of(frame, page, true).drop > 0)
		left =
		    MAX(left, box.left - y_labels_width(frame, page) - gutter_extra(frame, page));
	for (size_t i = 0; i < name.count; i++) {
		double start = box.left - page_across(page, 8, 1.5) -
		               page_text_width(page, name.items[i], &axis_font);
		double above = (double)(name.count - i);

		if (y_name_is_above(frame, page))
			page_write(page,
			           (struct point){MAX(start, left),
			                          box.top - page_down(page, 17 * above - 6, above)},
			           ANCHOR_START, name.items[i], &axis_font);
		else
			page_write(page,
			           (struct point){left + line * ((double)i + 0.5),
			                          (box.top + box.bottom) / 2},
			           ANCHOR_MIDDLE, name.items[i], &upright);
	}
}

void
frame_draw_axes(const struct frame *frame, struct page *page)
{
	struct box box = frame->box;
	struct point corners[] = {{box.left, box.top},
	                          {box.left, box.bottom},
	                          {box.right, box.bottom},
	                          {box.right, box.top}};

	head_text(frame, page, &(double){box.top - frame_head(frame, page)});
	if (frame->panel->bare)
		return;
	for (size_t i = 0; i < LENGTH(corners); i++)
		page_rule(page, corners[i], corners[(i + 1) % LENGTH(corners)], &axis_pen);
	for (int level = 1; level >= 0; level--) {
		if ((level ? frame->x.kind : frame->y.kind) == AXIS_CATEGORY)
			draw_categories(frame, page, level);
		else
			draw_ticks(frame, page, level);
	}
	draw_x_name(frame, page);
	draw_y_name(frame, page);
}
