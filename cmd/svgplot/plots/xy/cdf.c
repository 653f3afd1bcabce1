/*
 * The distribution of one column: for each value, the share of the rows that are at or below it.
 * The values are never sorted.  They fall into strips that are finer than the picture, and the
 * curve is exact at the lowest and the highest value of each strip.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "plots/kinds.h"
#include "plots/xy/xy.h"

enum { STRIPS = 2048, MARKERS = 4 };

struct strip {
	struct range values;
	size_t count;
};

/*
 * The first and the last strip take what lies beyond --xrange.  Returns how many values a
 * logarithmic axis has no place for: they still count, so the curve starts above zero.
 */
static size_t
fill_strips(const struct plot_settings *settings, struct strip *strips, const double *values,
            size_t count)
{
	struct range range = {INFINITY, -INFINITY};
	bool is_log = settings->log_x;
	size_t below = 0;

	for (size_t i = 0; i < count; i++)
		if (values[i] > 0 || !is_log)
			range = range_widen(range, values[i]);
	double low = axis_measure(fmax(range.low, settings->x_range.low), is_log);
	double width =
	    (axis_measure(fmin(range.high, settings->x_range.high), is_log) - low) / (STRIPS - 3);

	for (size_t i = 0; i < STRIPS; i++)
		strips[i] = (struct strip){{INFINITY, -INFINITY}};
	for (size_t i = 0; i < count; i++) {
		if (is_log && values[i] <= 0) {
			below++;
			continue;
		}
		double place =
		    1 + (axis_measure(values[i], is_log) - low) / (width > 0 ? width : 1e-300);
		struct strip *strip = &strips[(size_t)MIN(MAX(place, 0), STRIPS - 1)];

		strip->values = range_widen(strip->values, values[i]);
		strip->count++;
	}
	return below;
}

/* Markers tell the series apart in black and white.  Each series has them at its own heights. */
static void
add_markers(struct xy *xy, struct panel *panel, const struct curve *curve, size_t series)
{
	const struct plot_settings *settings = xy->plot->settings;
	const struct point *point = curve->points;

	for (int i = 0; i < MARKERS; i++) {
		double share =
		    100 * (i + ((double)series + 0.5) / (double)xy->series.count) / MARKERS;

		while (point->y < share)
			point++;
		struct point at = {
		    point->x, point > curve->points && point[-1].x == point->x ? share : point->y};

		if (!(at.x < settings->x_range.low || at.x > settings->x_range.high ||
		      at.y < settings->y_range.low || at.y > settings->y_range.high))
			panel_add_dot(panel, (struct dot){at.x, at.y, curve->look,
			                                  xy->series.keys[series].text});
	}
}

static size_t
add_curve(struct xy *xy, struct panel *panel, size_t series, const double *values, size_t count)
{
	struct strip *strips = allocate(STRIPS, sizeof *strips);
	size_t below = fill_strips(xy->plot->settings, strips, values, count), passed = below;
	struct point *points = figure_points(&xy->figure, 3 * MIN(count, STRIPS));
	struct curve curve = {points, .look = xy->looks[series]};
	double step = 100 / (double)count;

	for (const struct strip *strip = strips; strip < strips + STRIPS; strip++) {
		if (strip->count == 0)
			continue;
		points[curve.count++] = (struct point){strip->values.low, step * (double)passed};
		if (strip->values.low < strip->values.high)
			points[curve.count++] =
			    (struct point){strip->values.low, step * (double)(passed + 1)};
		passed += strip->count;
		points[curve.count++] = (struct point){
		    strip->values.high, passed == count ? 100 : step * (double)passed};
	}
	free(strips);
	panel_add_curve(panel, curve);
	if (curve.count && xy->series.count > 1 && !xy->figure.colours.count)
		add_markers(xy, panel, &curve, series);
	return below;
}

static void
draw_cdf(struct plot *plot)
{
	struct xy xy = xy_start(plot, X_ABSENT);
	size_t below = 0;

	xy.log_y = false;
	xy_read(&xy);
	size_t series = xy.series.count, groups = xy.figure.panel_count * series;

	if (groups > MOST_CURVES)
		die("--color makes more than %d lines; pick some with csvderive -w", MOST_CURVES);
	struct grouped_values grouped = xy_group_values(&xy, (struct range){NAN, NAN});

	xy_choose_looks(&xy, series > 1 ? SWATCH_LINE_AND_MARKER : SWATCH_LINE);
	for (size_t i = 0; i < xy.figure.panel_count; i++) {
		struct panel *panel = xy.figure.panels[i];

		panel->x = values_axis(&xy.figure, &xy.panels[i].shown,
		                       xy_value_name(&xy, &xy.y->value), plot->settings->log_x);
		panel->y = (struct axis){AXIS_LINEAR, "Cumulative share (%)"};
		axis_hold(&panel->y, 0);
		axis_hold(&panel->y, 100);
	}
	for (size_t i = 0; i < groups; i++)
		if (grouped.starts[i + 1] > grouped.starts[i])
			below += add_curve(&xy, xy.figure.panels[i / series], i % series,
			                   grouped.values + grouped.starts[i],
			                   grouped.starts[i + 1] - grouped.starts[i]);
	free(grouped.values);
	free(grouped.starts);
	plot_require_marks(plot, xy.count - below, "a value above zero, as a log axis needs");
	if (below)
		figure_add_footnote(&xy.figure,
		                    "The shares include %zu %s of zero or less, left of the axis.",
		                    below, below == 1 ? "value" : "values");
	xy_finish(&xy);
}

const struct plot_kind cdf_kind = {"cdf", NULL, XY_OPTIONS_WITHOUT_Y " colorrange center", draw_cdf,
                                   "-x COL"};
