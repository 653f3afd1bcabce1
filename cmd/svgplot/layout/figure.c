/* Building and freeing figures. */
#include "layout/figure.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

double
range_at(struct range range, bool is_log, double share)
{
	double value = is_log ? pow(range.low, 1 - share) * pow(range.high, share)
	                      : (1 - share) * range.low + share * range.high;

	return fmin(fmax(value, range.low), range.high);
}

struct panel *
figure_add_panel(struct figure *figure, const char *title)
{
	struct panel *panel = arena_allocate(&figure->arena, sizeof *panel);

	panel->title = title;
	APPEND(figure->panels, figure->panel_count, figure->panel_capacity, panel);
	return panel;
}

/* The list lives in the arena, so that panels can share it by copying the axis. */
size_t
figure_add_category(struct figure *figure, struct axis *axis, const char *name)
{
	if (axis->category_count >= axis->category_capacity) {
		axis->category_capacity = 2 * axis->category_count + 16;
		const char **grown =
		    arena_allocate(&figure->arena, axis->category_capacity * sizeof *grown);

		for (size_t i = 0; i < axis->category_count; i++)
			grown[i] = axis->categories[i];
		axis->categories = grown;
	}
	axis->kind = AXIS_CATEGORY;
	axis->categories[axis->category_count] = name;
	return axis->category_count++;
}

void
figure_add_footnote(struct figure *figure, const char *format, ...)
{
	struct buffer text = {0};
	va_list arguments;

	va_start(arguments, format);
	buffer_vformat(&text, format, arguments);
	va_end(arguments);
	entries_add(&figure->footnotes, (struct entry){figure_take(figure, &text)});
}

const char *
figure_copy(struct figure *figure, struct span text)
{
	return text.length ? arena_copy(&figure->arena, text) : "";
}

const char *
figure_take(struct figure *figure, struct buffer *text)
{
	const char *copy = figure_copy(figure, buffer_span(text));

	buffer_free(text);
	return copy;
}

struct point *
figure_points(struct figure *figure, size_t count)
{
	return arena_allocate(&figure->arena, count * sizeof(struct point));
}

const struct point *
figure_copy_points(struct figure *figure, const struct point *points, size_t count)
{
	return memcpy(figure_points(figure, count), points, count * sizeof *points);
}

static void
panel_free(struct panel *panel)
{
	free(panel->captions.items);
	free(panel->dots);
	free(panel->bars);
	free(panel->curves);
	free(panel->links);
	free(panel->notes);
	free(panel->intervals);
	free(panel->rectangles);
}

void
figure_free(struct figure *figure)
{
	for (size_t i = 0; i < figure->panel_count; i++)
		panel_free(figure->panels[i]);
	free(figure->panels);
	free(figure->subtitles.items);
	free(figure->footnotes.items);
	free(figure->legend.items);
	arena_free(&figure->arena);
	*figure = (struct figure){0};
}

void
panel_add_dot(struct panel *panel, struct dot dot)
{
	APPEND(panel->dots, panel->dot_count, panel->dot_capacity, dot);
}

void
panel_add_bar(struct panel *panel, struct bar bar)
{
	APPEND(panel->bars, panel->bar_count, panel->bar_capacity, bar);
}

void
panel_add_segment(struct panel *panel, struct bar bar, double *end)
{
	bar.stacked = true;
	bar.base = *end;
	bar.value = *end = fmax(fmin(*end + bar.value, DBL_MAX), -DBL_MAX);
	panel_add_bar(panel, bar);
}

void
panel_add_curve(struct panel *panel, struct curve curve)
{
	APPEND(panel->curves, panel->curve_count, panel->curve_capacity, curve);
}

void
panel_add_link(struct panel *panel, struct link link)
{
	APPEND(panel->links, panel->link_count, panel->link_capacity, link);
}

void
panel_add_note(struct panel *panel, struct note note)
{
	APPEND(panel->notes, panel->note_count, panel->note_capacity, note);
}

void
panel_add_interval(struct panel *panel, struct interval interval)
{
	APPEND(panel->intervals, panel->interval_count, panel->interval_capacity, interval);
}

void
panel_add_rectangle(struct panel *panel, struct rectangle rectangle)
{
	APPEND(panel->rectangles, panel->rectangle_count, panel->rectangle_capacity, rectangle);
}

void
panel_add_band(struct figure *figure, struct panel *panel, const struct point *lower,
               const struct point *upper, size_t count, uint32_t colour)
{
	struct point *outline = figure_points(figure, 2 * count);

	for (size_t i = 0; i < count; i++) {
		outline[i] = lower[i];
		outline[2 * count - 1 - i] = upper[i];
	}
	panel_add_curve(panel, (struct curve){outline, 2 * count, {colour}, .filled = true});
}

/* A rule is a curve between the furthest values that the axis along it can have. */
static void
add_rule(struct figure *figure, struct panel *panel, bool horizontal, double at, struct curve rule)
{
	const struct axis *along = horizontal ? &panel->x : &panel->y;
	double ends[] = {along->kind == AXIS_LOG ? DBL_TRUE_MIN : -DBL_MAX, DBL_MAX};
	struct point *points = figure_points(figure, LENGTH(ends));

	for (size_t i = 0; i < LENGTH(ends); i++)
		points[i] = horizontal ? (struct point){ends[i], at} : (struct point){at, ends[i]};
	rule.points = points;
	rule.count = LENGTH(ends);
	rule.loose = panel->has_rules = true;
	panel_add_curve(panel, rule);
	axis_hold(horizontal ? &panel->y : &panel->x, at);
}

void
panel_add_hline(struct figure *figure, struct panel *panel, double y, struct curve style)
{
	add_rule(figure, panel, true, y, style);
}

void
panel_add_vline(struct figure *figure, struct panel *panel, double x, struct curve style)
{
	add_rule(figure, panel, false, x, style);
}

bool
panel_can_turn(const struct panel *panel)
{
	for (size_t i = 0; i < panel->curve_count; i++)
		if (!panel->curves[i].loose)
			return false;
	return panel->y.kind != AXIS_CATEGORY &&
	       (panel->rectangle_count == 0 || panel->rectangles[0].kind == RECTANGLE_BOX);
}

static void
transpose_curve(struct figure *figure, struct curve *curve)
{
	struct point *points = figure_points(figure, curve->count);

	for (size_t i = 0; i < curve->count; i++)
		points[i] = (struct point){curve->points[i].y, curve->points[i].x};
	curve->points = points;
}

void
panel_transpose(struct figure *figure, struct panel *panel)
{
	struct axis x = panel->x;

	panel->x = panel->y;
	panel->y = x;
	panel->dot_source.transposed = !panel->dot_source.transposed;
	for (size_t i = 0; i < panel->note_count; i++)
		panel->notes[i].at = (struct point){panel->notes[i].at.y, panel->notes[i].at.x};
	for (size_t i = 0; panel->dots && i < panel->dot_count; i++) {
		struct dot *dot = &panel->dots[i];

		*dot = (struct dot){dot->y, dot->x, dot->look, dot->name, dot->id, dot->others};
	}
	for (size_t i = 0; i < panel->interval_count; i++)
		panel->intervals[i].horizontal = !panel->intervals[i].horizontal;
	for (size_t i = 0; i < panel->rectangle_count; i++) {
		struct rectangle *rectangle = &panel->rectangles[i];
		struct range across = rectangle->x;

		rectangle->x = rectangle->y;
		rectangle->y = across;
	}
	for (size_t i = 0; i < panel->curve_count; i++)
		transpose_curve(figure, &panel->curves[i]);
}

void
axis_hold(struct axis *axis, double value)
{
	axis->held.low = axis->has_held ? MIN(axis->held.low, value) : value;
	axis->held.high = axis->has_held ? MAX(axis->held.high, value) : value;
	axis->has_held = true;
}

void
entries_add(struct entries *entries, struct entry entry)
{
	APPEND(entries->items, entries->count, entries->capacity, entry);
}
