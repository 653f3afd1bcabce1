/* A histogram of one column.  All series have the same bins, and panels too unless x is free. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/calendar.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/xy/summary.h"
#include "plots/xy/xy.h"

enum { USUAL_MOST_BINS = 50, MOST_COARSE_BINS = 25, MOST_BARS = 12000 };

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

/* Where bars cannot show through each other, each series has its own panel. */
static bool
splits_series(const struct xy *xy)
{
	return !xy->plot->can.shade && xy->series.count > 1;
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
         const double *values, size_t count)
{
	size_t counts[MOST_BINS] = {0};

	for (size_t i = 0; i < count; i++)
		counts[summary_find_bin(bins, values[i])]++;
	for (size_t i = 0; i < bins->count; i++) {
		struct range bin = {bins->edges[i], bins->edges[i + 1]};

		if (counts[i])
			panel_add_rectangle(
			    panel, (struct rectangle){RECTANGLE_BAR,
			                              bin,
			                              {0, (double)counts[i]},
			                              xy->looks[series].colour,
			                              describe(xy, bin, series, counts[i]),
			                              .translucent = xy->series.count > 1 &&
			                                             !splits_series(xy)});
	}
}

/* The column was read as y, and now moves to the x axis. */
static void
set_panels(struct xy *xy)
{
	struct figure *figure = &xy->figure;
	size_t count = figure->panel_count, copies = splits_series(xy) ? xy->series.count : 1;
	struct panel *read = arena_allocate(&figure->arena, count * sizeof *read);
	const char **names = groups_names(figure, &xy->series);

	plot_require_panels(count * copies, "series");
	for (size_t i = 0; i < count; i++)
		read[i] = *figure->panels[i];
	figure->panel_count = 0;
	for (size_t i = 0; i < count * copies; i++) {
		const char *title = read[i / copies].title, *name = names[i % copies];

		if (splits_series(xy))
			title = title ? arena_format(&figure->arena, "%s, %s", title, name) : name;
		struct panel *panel = figure_add_panel(figure, title);

		panel->x = read[i / copies].y;
		panel->y = (struct axis){xy->plot->settings->log_y ? AXIS_LOG : AXIS_LINEAR,
		                         "Count", .whole = true};
	}
}

/* The legend has the pale colours of bars that overlap.  Panels have titles in its place. */
static void
choose_looks(struct xy *xy)
{
	struct entries *legend = &xy->figure.legend;

	xy_choose_looks(xy, SWATCH_BOX);
	for (size_t i = 0; xy->series.count > 1 && xy->plot->can.shade && i < legend->count; i++)
		legend->items[i].look.colour =
		    palette_blend(legend->items[i].look.colour, WHITE, BAR_TRANSPARENCY);
	if (!splits_series(xy) || xy->plot->settings->color_label)
		return;
	legend->count = 0;
	for (size_t i = 0; i < xy->series.count && !xy->plot->can.colour; i++)
		xy->looks[i] = xy->looks[0]; /* the first texture is solid, and so the most exact */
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
	set_panels(&xy);
	choose_looks(&xy);
	for (size_t i = 0; i < groups; i++) {
		if (i == 0 || (xy.free_y && i % series == 0))
			choose_bins(&xy, &bins, grouped, i, xy.free_y ? i + series : groups);
		if ((bars += bins.count) > MOST_BARS)
			die("a picture holds at most %d bars; ask for fewer with --bins",
			    MOST_BARS);
		add_bars(&xy, xy.figure.panels[splits_series(&xy) ? i : i / series], &bins,
		         i % series, grouped.values + grouped.starts[i],
		         grouped.starts[i + 1] - grouped.starts[i]);
	}
	free(grouped.values);
	free(grouped.starts);
	xy_finish(&xy);
}

const struct plot_kind hist_kind = {"hist",    NULL,     XY_OPTIONS_WITHOUT_Y " logy",
                                    draw_hist, "-x COL", KIND_OPTIONS(options, hist_settings)};
