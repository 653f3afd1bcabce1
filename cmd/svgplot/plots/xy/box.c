/* A box and whiskers for the repeats of each x in each series. */
#include <stdlib.h>

#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/kinds.h"
#include "plots/xy/summary.h"
#include "plots/xy/xy.h"

enum { MOST_BOXES = 1000, OUTLIER_SIZE = 32 };

#define PALENESS 0.5 /* of the inside of a box */

static const char *
describe(struct xy *xy, const struct datum *datum, size_t count, struct box_summary summary)
{
	const char *series = xy->series.keys[datum->series].text;

	return arena_format(
	    &xy->figure.arena, "%s%s%s\n%zu %s\nmedian: %s\nquartiles: %s to %s",
	    excerpt(span_of(xy->panels[datum->panel].categories[(size_t)datum->x])).text,
	    *series ? ", " : "", excerpt(span_of(series)).text, count,
	    count == 1 ? "value" : "values", notation_exact(summary.median).text,
	    notation_exact(summary.box.low).text, notation_exact(summary.box.high).text);
}

static void
add_whisker(struct panel *panel, double at, double low, double high, uint32_t colour)
{
	if (low < high)
		panel_add_interval(panel, (struct interval){at, low, high, .colour = colour});
}

/* The box of these data has one of the category's slots. */
static void
add_box(struct xy *xy, const struct datum *data, size_t count, size_t slot, size_t slots)
{
	struct panel *panel = xy->figure.panels[data->panel];
	struct look look = xy->looks[data->series];
	uint32_t fill = palette_blend(look.colour, WHITE, PALENESS);

	if (!xy->figure.colours.count && xy->plot->can.shade)
		look = palette_look(xy->places ? xy->places[data->series] : data->series);
	struct look small = {look.colour, look.shape, .size = OUTLIER_SIZE};
	double *values = xy_copy_values(data, count);
	double pitch = 0.8 / (double)slots, at = data->x - 0.4 + pitch * ((double)slot + 0.5);
	struct box_summary summary = summary_box(values, count);

	free(values);
	panel_add_rectangle(panel, (struct rectangle){RECTANGLE_BOX,
	                                              {at - 0.4 * pitch, at + 0.4 * pitch},
	                                              summary.box,
	                                              look.colour,
	                                              describe(xy, data, count, summary),
	                                              .median = summary.median,
	                                              .fill = fill});
	add_whisker(panel, at, summary.whiskers.low, summary.box.low, look.colour);
	add_whisker(panel, at, summary.box.high, summary.whiskers.high, look.colour);
	for (const struct datum *datum = data; datum < data + count; datum++)
		if (datum->y < summary.whiskers.low || datum->y > summary.whiskers.high)
			panel_add_dot(panel, (struct dot){at, datum->y, small, xy_name(xy, datum)});
	if (!xy->plot->can.colour && xy->series.count > 1) /* only a marker can tell the series */
		panel_add_dot(panel, (struct dot){at, summary.median, look});
	panel->x.lanes = (int)slots + 1;
}

/* How many boxes share the category of this datum, which is the category's first. */
static size_t
count_boxes(const struct xy *xy, size_t first)
{
	size_t boxes = 0;

	for (size_t end = first + xy_count_alike(xy, first, BY_X); first < end; boxes++)
		first += xy_count_alike(xy, first, BY_BOTH);
	return boxes;
}

/* Where series share categories, each keeps its own slot. */
static void
add_boxes(struct xy *xy, size_t largest)
{
	bool by_series = largest > 1 && xy->series.count <= 2 * largest;

	for (size_t first = 0; first < xy->count;) {
		size_t boxes = count_boxes(xy, first);

		for (size_t i = 0, count; i < boxes; i++, first += count) {
			count = xy_count_alike(xy, first, BY_BOTH);
			add_box(xy, &xy->data[first], count,
			        by_series ? xy->data[first].series : i + (largest - boxes) / 2,
			        by_series ? xy->series.count : largest);
		}
	}
}

static void
draw_box(struct plot *plot)
{
	struct xy xy = xy_start(plot, X_SORTED_NAMES);
	size_t largest = 0, all = 0;

	xy_read(&xy);
	xy_sort(&xy, BY_X);
	for (size_t first = 0; first < xy.count; first += xy_count_alike(&xy, first, BY_X)) {
		size_t boxes = count_boxes(&xy, first);

		largest = MAX(largest, boxes);
		all += boxes;
	}
	if (all > MOST_BOXES)
		die("there would be %zu boxes, and a picture holds at most %d; -x names what the "
		    "repeats have in common, and -k scatter draws each row",
		    all, MOST_BOXES);
	xy_choose_looks(&xy, plot->can.shade ? SWATCH_BOX : SWATCH_MARKER);
	xy_fade_legend(&xy, PALENESS);
	add_boxes(&xy, largest);
	figure_add_footnote(&xy.figure, "Boxes show the median and quartiles. Whiskers reach the "
	                                "last value within 1.5 box lengths.");
	xy_finish(&xy);
}

const struct plot_kind box_kind = {"box", NULL, XY_OPTIONS, draw_box, XY_NEEDS};
