/* The scatter and the line: a point for each value, with its whisker, and joined or not. */
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/xy/xy.h"

enum { MOST_MARKED = 60 }; /* points in sight on a line that each get a marker */
enum { MOST_LABELS = 400 };

/* On an axis of names, the series stand side by side, or their whiskers would hide each other. */
static void
spread_series(struct xy *xy)
{
	const struct plot_settings *settings = xy->plot->settings;
	double lanes = (double)xy->series.count;

	if (!xy->named || !(settings->low.count || settings->high.count) || lanes > PALETTE_COLOURS)
		return;
	for (size_t number = 0; number < xy->figure.panel_count; number++) {
		struct xy_panel *panel = &xy->panels[number];

		for (size_t i = 0; i < panel->count; i++)
			panel->x[i] +=
			    0.5 * ((xy->tags[panel->tags[i]].series + 0.5) / lanes - 0.5);
		xy->figure.panels[number]->x.lanes = (int)lanes;
	}
}

static struct dot
dot_of(struct xy *xy, const struct datum *datum, bool with_name)
{
	struct dot dot = {datum->x, datum->y, xy->looks[datum->series],
	                  with_name ? xy_name(xy, datum) : NULL};

	if (datum->extras)
		dot.look.size = sizes_of(&xy->sizes, datum->extras->size);
	return dot;
}

static void
add_interval(struct xy *xy, const struct datum *datum)
{
	if (xy_has_interval(datum))
		panel_add_interval(xy->figure.panels[datum->panel],
		                   (struct interval){datum->x, datum->extras->interval.low,
		                                     datum->extras->interval.high,
		                                     .colour = xy->looks[datum->series].colour,
		                                     .name = xy_name(xy, datum)});
}

struct scatter_panel {
	struct xy *xy;
	size_t number;
};

static struct dot
make_dot(const void *context, size_t index, bool with_name)
{
	const struct scatter_panel *panel = context;
	struct datum datum = xy_datum(panel->xy, panel->number, index);

	return dot_of(panel->xy, &datum, with_name);
}

static void
add_labels(struct xy *xy)
{
	struct map labels = {0};
	size_t count = 0;

	for (size_t i = 0; i < xy->tag_count && labels.count <= MOST_LABELS; i++)
		if (*xy->tags[i].label)
			map_add(&labels, span_of(xy->tags[i].label));
	const char **names = groups_names(&xy->figure, &labels);

	for (size_t number = 0; number < xy->figure.panel_count; number++) {
		for (size_t i = 0; i < xy->panels[number].count; i++) {
			struct datum datum = xy_datum(xy, number, i);
			size_t label = map_find(&labels, span_of(datum.label));

			if (*datum.label && (++count > MOST_LABELS || label == MAP_ABSENT))
				die("--label names more than %d points; empty the cells of those "
				    "that need no name, with csvderive -e",
				    MOST_LABELS);
			if (*datum.label)
				panel_add_note(
				    xy->figure.panels[number],
				    (struct note){{datum.x, datum.y},
				                  names[label],
				                  .size = dot_of(xy, &datum, false).look.size});
		}
	}
	map_free(&labels);
}

static void
draw_scatter(struct plot *plot)
{
	struct xy xy = xy_start(plot, X_AS_IT_IS);
	struct scatter_panel sources[MOST_PANELS];

	xy_read(&xy);
	xy_choose_looks(&xy, SWATCH_MARKER);
	spread_series(&xy);
	for (size_t number = 0; number < xy.figure.panel_count; number++) {
		struct panel *panel = xy.figure.panels[number];

		sources[number] = (struct scatter_panel){&xy, number};
		panel->dot_source = (struct dot_source){make_dot, &sources[number]};
		panel->dot_count = xy.panels[number].count;
		for (size_t i = 0; xy.panels[number].extras && i < panel->dot_count; i++) {
			struct datum datum = xy_datum(&xy, number, i);

			add_interval(&xy, &datum);
		}
	}
	if (plot->settings->label)
		add_labels(&xy);
	xy_finish(&xy);
}

/* A long line has a marker at its end; or, to tell it from others in grey, a few along it. */
static void
add_markers(struct xy *xy, const struct datum *data, size_t count)
{
	struct range shown = xy->turned ? xy->plot->settings->y_range : xy->plot->settings->x_range;
	bool is_long = count > MOST_MARKED;

	for (; is_long && count > 0 && data->x < shown.low; count--)
		data++;
	while (is_long && count > 0 && data[count - 1].x > shown.high)
		count--;
	size_t stride = count <= MOST_MARKED                                ? 1
	                : xy->series.count > 1 && !xy->figure.colours.count ? count / 6
	                                                                    : count;

	for (size_t i = stride - 1; i < count; i += stride)
		panel_add_dot(xy->figure.panels[data->panel], dot_of(xy, &data[i], true));
}

/*
 * Where rows repeat an x, the line goes through their median, and reaches out to the lowest and the
 * highest.  Returns whether any do.
 */
static bool
add_line(struct xy *xy, size_t first, size_t count)
{
	const struct datum *data = &xy->data[first];
	struct panel *panel = xy->figure.panels[data->panel];
	struct curve curve = {.look = xy->looks[data->series], .width = count > 2000 ? 1 : 0};
	size_t places = 0, repeated = 0;

	add_markers(xy, data, count);
	for (size_t i = 0; i < count; i++) {
		add_interval(xy, &data[i]);
		places += i == 0 || data[i].x != data[i - 1].x;
		repeated += i > 0 && data[i].x == data[i - 1].x && data[i].y != data[i - 1].y;
	}
	struct point *points = figure_points(&xy->figure, places + 3 * MIN(repeated, places));

	for (size_t i = 0, size; i < count; i += size) {
		size = xy_count_alike(xy, first + i, BY_BOTH);
		double x = data[i].x, low = data[i].y, high = data[i + size - 1].y;
		double median =
		    low == high ? low : data[i + (size - 1) / 2].y / 2 + data[i + size / 2].y / 2;

		points[curve.count++] = (struct point){x, fmax(median, low)};
		for (int k = 0; low < high && k < 3; k++)
			points[curve.count++] =
			    (struct point){x, (double[]){low, high, fmax(median, low)}[k]};
	}
	curve.points = points;
	panel_add_curve(panel, curve);
	return repeated > 0;
}

static void
draw_line(struct plot *plot)
{
	struct xy xy = xy_start(plot, X_AS_IT_IS);
	bool has_repeats = false;

	xy.needs_one_y = true;
	xy_read(&xy);
	xy_choose_looks(&xy, SWATCH_LINE_AND_MARKER);
	spread_series(&xy);
	xy_sort(&xy, BY_SERIES);
	for (size_t first = 0, count, lines = 0; first < xy.count; first += count) {
		count = xy_count_alike(&xy, first, BY_SERIES);
		if (++lines > MOST_CURVES)
			die("--color makes more than %d lines; use -k scatter, or pick some with "
			    "csvderive -w",
			    MOST_CURVES);
		has_repeats |= add_line(&xy, first, count);
	}
	if (has_repeats)
		figure_add_footnote(&xy.figure,
		                    "Where rows repeat an x, the line goes through their median.");
	xy_finish(&xy);
}

const struct plot_kind scatter_kind = {"scatter", NULL, XY_OPTIONS " low high size label",
                                       draw_scatter, XY_NEEDS};
const struct plot_kind line_kind = {"line", NULL, XY_OPTIONS " low high", draw_line, XY_NEEDS};
