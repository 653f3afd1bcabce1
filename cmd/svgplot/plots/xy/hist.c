/* A histogram of one column.  All series have the same bins, and panels too unless x is free. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/calendar.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/kinds.h"
#include "plots/xy/summary.h"
#include "plots/xy/xy.h"

enum { USUAL_MOST_BINS = 50, MOST_COARSE_BINS = 25, MOST_BARS = 12000, MARKERS = 16 };

struct hist_settings {
	int64_t bins;
};

static const struct option_spec options[] = {
    {0, "bins", "N", "hist: the number of bins", OPTION(INTEGER, hist_settings, bins), 1,
     MOST_BINS},
    {0},
};

/* Rows beyond --xrange are left out before the bins are chosen, so that a range zooms in. */
static void
explain_range(struct xy *xy, size_t kept)
{
	plot_require_marks(xy->plot, kept, "a value within --xrange");
	if (kept < xy->count)
		plot_warn(&xy->figure, "%s %s beyond --xrange",
		          notation_count((double)(xy->count - kept)).text,
		          xy->count - kept == 1 ? "row lies" : "rows lie");
}

/* The bins suit the narrowest of these groups. */
static void
choose_bins(struct xy *xy, struct bins *bins, struct grouped_values grouped, size_t first,
            size_t end)
{
	size_t asked = (size_t)((const struct hist_settings *)xy->plot->own)->bins;
	size_t most = !xy->plot->can.detail && xy->figure.panel_count > 1 ? MOST_COARSE_BINS
	                                                                  : USUAL_MOST_BINS;
	struct binning binning = {asked ? asked : most, asked > 0, xy->log_y,
	                          xy->y->value.unit.form == FORM_DATE};
	const size_t *starts = grouped.starts;

	for (size_t i = first; i < end; i++) {
		size_t count = starts[i + 1] - starts[i];
		double width =
		    count ? summary_bin_width(grouped.values + starts[i], count, xy->log_y) : 0;

		if (width > 0 && (binning.width == 0 || width < binning.width))
			binning.width = width;
	}
	bins->count = 0;
	if (starts[end] > starts[first])
		summary_bins(bins, grouped.values + starts[first], starts[end] - starts[first],
		             binning);
}

static const char *
describe(struct xy *xy, struct range bin, size_t series, size_t rows)
{
	struct arena *arena = &xy->figure.arena;
	struct span name = xy->series.keys[series];
	const char *ends = xy->y->value.unit.form == FORM_DATE
	                       ? arena_format(arena, "%s to %s", calendar_text(bin.low).text,
	                                      calendar_text(bin.high).text)
	                       : arena_format(arena, "%s to %s", notation_exact(bin.low).text,
	                                      notation_exact(bin.high).text);

	return arena_format(arena, "%s%s%s: %zu %s", excerpt(name).text, name.length ? "\n" : "",
	                    ends, rows, rows == 1 ? "row" : "rows");
}

static void
add_bars(struct xy *xy, struct panel *panel, const struct bins *bins, size_t series,
         const size_t *counts)
{
	for (size_t i = 0; i < bins->count; i++) {
		struct range bin = {bins->edges[i], bins->edges[i + 1]};

		if (counts[i])
			panel_add_rectangle(
			    panel, (struct rectangle){RECTANGLE_BAR,
			                              bin,
			                              {0, (double)counts[i]},
			                              xy->looks[series].colour,
			                              describe(xy, bin, series, counts[i]),
			                              .translucent = xy->series.count > 1});
	}
}

/* The tallest bin and evenly spaced others have a marker, at a place that differs by series. */
static void
add_outline(struct xy *xy, struct panel *panel, const struct bins *bins, size_t series,
            const size_t *counts)
{
	struct range shown = xy->plot->settings->x_range;
	struct point *points = figure_points(&xy->figure, 2 * bins->count + 2);
	double zero = panel->y.kind == AXIS_LOG ? 1e-300 : 0;
	size_t stride = bins->count / MARKERS + 1, tallest = 0;

	for (size_t i = 0; i <= bins->count; i++) {
		double before = i ? (double)counts[i - 1] : 0, after = (double)counts[i];

		points[2 * i] = (struct point){bins->edges[i], fmax(before, zero)};
		points[2 * i + 1] = (struct point){bins->edges[i], fmax(after, zero)};
		tallest = counts[i] > counts[tallest] ? i : tallest;
		axis_hold(&panel->x, bins->edges[i]);
	}
	axis_hold(&panel->y, panel->y.kind == AXIS_LOG ? 1 : 0);
	axis_hold(&panel->y, (double)counts[tallest]);
	panel_add_curve(panel, (struct curve){points, 2 * bins->count + 2, xy->looks[series], 1.4,
	                                      .loose = true});
	for (size_t i = 0; i < bins->count; i++) {
		struct range bin = {bins->edges[i], bins->edges[i + 1]};
		double x =
		    range_at(bin, xy->log_y, (double)(series + 1) / (double)(xy->series.count + 1));

		if (counts[i] && i % stride == tallest % stride &&
		    !(x < shown.low || x > shown.high))
			panel_add_dot(panel, (struct dot){x, (double)counts[i], xy->looks[series],
			                                  describe(xy, bin, series, counts[i])});
	}
}

static void
draw_hist(struct plot *plot)
{
	struct xy xy = xy_start(plot, X_ABSENT);
	struct bins bins;

	xy_read(&xy);
	if (xy.series.count > PALETTE_COLOURS)
		die("a histogram holds at most %d series, and there are %zu; use --facet or -k "
		    "box, or join them with --color ''",
		    PALETTE_COLOURS, xy.series.count);
	struct grouped_values grouped = xy_group_values(&xy, plot->settings->x_range);
	size_t series = xy.series.count, groups = xy.figure.panel_count * series, bars = 0;

	explain_range(&xy, grouped.starts[groups]);
	/* Two series can show through each other, if the canvas can shade.  More would be mud. */
	bool outlined = series > (plot->can.shade ? 2 : 1);

	xy_choose_looks(&xy, outlined ? SWATCH_LINE_AND_MARKER : SWATCH_BOX);
	if (series > 1)
		xy_fade_legend(&xy, BAR_TRANSPARENCY);
	for (size_t i = 0; i < groups; i++) {
		struct panel *panel = xy.figure.panels[i / series];
		size_t counts[MOST_BINS + 1] = {0};

		if (i % series == 0) { /* The column was read as y, and now moves to the x axis. */
			panel->x = panel->y;
			panel->y = (struct axis){plot->settings->log_y ? AXIS_LOG : AXIS_LINEAR,
			                         "Count", .whole = true};
		}
		if (i == 0 || (xy.free_y && i % series == 0))
			choose_bins(&xy, &bins, grouped, i, xy.free_y ? i + series : groups);
		if ((bars += bins.count) > MOST_BARS)
			die("a picture holds at most %d bars; ask for fewer with --bins",
			    MOST_BARS);
		for (size_t k = grouped.starts[i]; k < grouped.starts[i + 1]; k++)
			counts[summary_find_bin(&bins, grouped.values[k])]++;
		if (grouped.starts[i + 1] > grouped.starts[i])
			(outlined ? add_outline : add_bars)(&xy, panel, &bins, i % series, counts);
	}
	free(grouped.values);
	free(grouped.starts);
	xy_finish(&xy);
}

const struct plot_kind hist_kind = {"hist",    NULL,     XY_OPTIONS_WITHOUT_Y " logy",
                                    draw_hist, "-x COL", KIND_OPTIONS(options, hist_settings)};
