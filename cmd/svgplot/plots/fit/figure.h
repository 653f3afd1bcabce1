/*
 * What the two plots of polyfit's output share: a panel for each x, a colour for each group, and
 * each fit's label above its panel.  The group's columns are those to the left of x_name.
 */
#ifndef PLOTS_FIT_FIGURE_H
#define PLOTS_FIT_FIGURE_H

#include "base/map.h"
#include "plots/plot.h"
#include "schema/outputs/equation.h"

/* Where a row belongs. */
struct fit_slot {
	size_t panel, group;
	enum fit_scale scale;
};

struct fit_caption {
	struct fit_slot slot;
	struct look look;
	enum swatch swatch;
	const char *label; /* or NULL */
};

struct fit_figure {
	struct plot *plot;
	struct figure figure;
	int x_name, y_name, scale; /* columns */
	struct map panels, groups;
	struct buffer key;
	struct fit_caption *captions;
	size_t caption_count, caption_capacity;
};

void fit_figure_start(struct fit_figure *fits, struct plot *plot);

/* The row's scale; FIT_SCALES, and the batch has failed, if the cell names none. */
enum fit_scale fit_figure_scale(const struct fit_figure *fits, struct batch *batch, size_t row);

/* Adds the row's panel and group, if they are new. */
struct fit_slot fit_figure_slot(struct fit_figure *fits, const struct batch *batch, size_t row,
                                enum fit_scale scale);

/* Every fit has a caption.  Too many end the program. */
void fit_figure_add(struct fit_figure *fits, struct fit_caption caption);

/* Adds the captions and the legend, saves the figure and frees everything. */
void fit_figure_finish(struct fit_figure *fits, enum swatch legend_swatch);

/*
 * trace.c: polyfit --points gives a fit's values only where there are points, and joining those
 * would put corners in a parabola.  So the polynomial through them is found again.
 */

/* Points enough for a smooth curve of any degree. */
enum { FIT_TRACE_POINTS = 241 };

/*
 * Takes one or more values in data space, and alters them.  `rounded` says that they may have had
 * few digits.  Values that lie on no polynomial are joined in order of x.
 */
struct curve fit_trace(struct figure *figure, struct point *values, size_t count,
                       enum fit_scale scale, bool rounded);

/* A curve in data space through points on the fit's scale, without any that overflow. */
struct curve fit_trace_curve(struct figure *figure, const struct point *scaled, size_t count,
                             enum fit_scale scale);

#endif
