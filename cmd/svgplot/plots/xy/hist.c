/* A histogram of one column.  All series and panels have the same bins. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/calendar.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/kinds.h"
#include "plots/xy/summary.h"
#include "plots/xy/xy.h"

enum { USUAL_MOST_BINS = 50, LEAST_MOST_BINS = 8, MOST_BARS = 12000 };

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
keep_range(struct xy *xy)
{
	struct range range = xy->plot->settings->x_range;
	size_t kept = 0;

	for (size_t i = 0; i < xy->count; i++)
		if (!(xy->data[i].y < range.low || xy->data[i].y > range.high))
			xy->data[kept++] = xy->data[i];
	plot_require_marks(xy->plot, kept, "a value within --xrange");
	if (kept < xy->count) {
		const char *text = arena_format(&xy->figure.arena, "%s %s beyond --xrange",
		                                notation_count((double)(xy->count - kept)).text,
		                                xy->count - kept == 1 ? "row lies" : "rows lie");

		warning("%s", text);
		figure_add_footnote(&xy->figure, "%s.", text);
	}
	xy->count = kept;
}

/* The width that suits the narrowest of the series and panels, or 0 if none has any spread. */
static double
narrowest_width(struct xy *xy)
{
	double narrowest = 0;

	if (xy->series.count * xy->panels.count > 1)
		xy_sort_by_series(xy);
	for (size_t first = 0, count; first < xy->count; first += count) {
		count = xy_count_repeats(xy, first);
		double *values = xy_copy_values(&xy->data[first], count);
		double width = summary_bin_width(values, count, xy->log_y);

		if (width > 0 && (narrowest == 0 || width < narrowest))
			narrowest = width;
		free(values);
	}
	return narrowest;
}

/* Where bars cannot show through each other, the series stand side by side in each bin. */
static size_t
slots_in_bin(const struct xy *xy)
{
	return xy->plot->can.shade ? 1 : xy->series.count;
}

static void
choose_bins(struct xy *xy, struct bins *bins)
{
	size_t asked = (size_t)((const struct hist_settings *)xy->plot->own)->bins;
	size_t most = MAX(USUAL_MOST_BINS / slots_in_bin(xy), LEAST_MOST_BINS);
	struct binning binning = {asked ? asked : most, asked > 0, xy->log_y,
	                          xy->y->value.unit.form == FORM_DATE, narrowest_width(xy)};
	double *values = xy_copy_values(xy->data, xy->count);

	summary_bins(bins, values, xy->count, binning);
	free(values);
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
add_bar(struct xy *xy, struct panel *panel, struct range bin, size_t series, size_t rows)
{
	size_t slots = slots_in_bin(xy);
	double start = (double)(series % slots) / (double)slots,
	       end = (double)(series % slots + 1) / (double)slots;
	struct range slot = {range_at(bin, xy->log_y, start), range_at(bin, xy->log_y, end)};

	panel_add_rectangle(panel, (struct rectangle){RECTANGLE_BAR,
	                                              slot,
	                                              {0, (double)rows},
	                                              xy_look(xy, (uint32_t)series).colour,
	                                              describe(xy, bin, series, rows),
	                                              .translucent = xy->series.count > slots});
}

static void
add_bars(struct xy *xy, const struct bins *bins)
{
	size_t panels = xy->panels.count, in_series = panels * bins->count;
	size_t *counts = allocate(xy->series.count * in_series, sizeof *counts);

	for (const struct datum *datum = xy->data; datum < xy->data + xy->count; datum++)
		counts[datum->series * in_series + summary_find_bin(bins, datum->y) * panels +
		       datum->panel]++;
	for (size_t i = 0; i < xy->series.count * in_series; i++) {
		const double *edges = &bins->edges[i % in_series / panels];

		if (counts[i])
			add_bar(xy, xy->figure.panels[i % panels],
			        (struct range){edges[0], edges[1]}, i / in_series, counts[i]);
	}
	free(counts);
}

/* The column is read as the data's y, and then moves to the x axis. */
static void
draw_hist(struct plot *plot)
{
	const struct plot_settings *settings = plot->settings;
	struct xy xy = xy_start(plot, X_ABSENT);
	struct names column = {0};
	struct bins bins;

	names_add(&column, span_of(settings->x));
	xy.y_names = column;
	xy.log_y = settings->log_x;
	xy_read(&xy);
	if (xy.series.count > PALETTE_COLOURS)
		die("a histogram holds at most %d series, and there are %zu; use --facet, or -k "
		    "box",
		    PALETTE_COLOURS, xy.series.count);
	keep_range(&xy);
	choose_bins(&xy, &bins);
	if (xy.panels.count * xy.series.count * bins.count > MOST_BARS)
		die("a picture holds at most %d bars; ask for fewer with --bins", MOST_BARS);
	for (size_t i = 0; i < xy.figure.panel_count; i++) {
		struct panel *panel = xy.figure.panels[i];

		panel->x = panel->y;
		panel->y =
		    (struct axis){settings->log_y ? AXIS_LOG : AXIS_LINEAR, "Count", .whole = true};
	}
	xy_choose_looks(&xy, SWATCH_BOX);
	add_bars(&xy, &bins);
	xy_finish(&xy);
	names_free(&column);
}

const struct plot_kind hist_kind = {"hist",    NULL,     "x-column color series facet logx logy",
                                    draw_hist, "-x COL", KIND_OPTIONS(options, hist_settings)};
