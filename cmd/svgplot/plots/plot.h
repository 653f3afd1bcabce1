/*
 * What a kind of plot is given, and what it can call.  Its draw function reads the table's rows,
 * describes a figure, and hands that to plot_save.  plots/kinds.h has a row for each kind.
 */
#ifndef PLOTS_PLOT_H
#define PLOTS_PLOT_H

#include "cli/filter.h"
#include "layout/figure.h"
#include "plots/size.h"
#include "render/backends.h"

enum free_axes { FREE_NONE, FREE_X, FREE_Y, FREE_XY };

/* The options that several kinds take.  What was not given is zero. */
struct plot_settings {
	const char *kind, *title, *x_label, *y_label, *color_label;
	struct range x_range, y_range, color_range; /* an end that was not given is NaN */
	double centre;                              /* or NaN */
	struct names hlines, vlines;
	struct picture_size size;
	double dpi;
	bool no_notes;
	const struct backend *backend;

	const char *x, *color, *series, *facet, *label, *marker_size, *x_unit, *y_unit;
	struct names y, low, high, series_order;
	bool log_x, log_y;
	int free_axes; /* enum free_axes */

	struct {
		const char *format, *x_range, *y_range, *color_range, *width, *height, *font_size;
	} text; /* as typed; main.c parses these into the members above */
};

struct plot {
	const struct plot_settings *settings;
	const void *own; /* the values of the kind's own options; see kinds.h */
	struct filter *filter;
	struct table *table;
	struct tally missing, not_positive, failed;
	struct abilities can; /* of the canvas that it will be drawn on */
	int columns, rows;    /* of that canvas if it is a terminal, else 0 */
};

static inline bool
range_is_given(struct range range)
{
	return !isnan(range.low) || !isnan(range.high);
}

/* Reads LOW:HIGH.  An end that is left out is NaN, and for NULL both are. */
struct range plot_parse_range(const char *option, const char *value);

/* Opens the table. */
struct plot plot_start(const struct plot_settings *settings, struct filter *filter);

/*
 * Whether a value can go on an axis.  If it is missing, or not positive and the axis is
 * logarithmic, the row is counted for a warning; so stop at a row's first value that cannot.
 */
bool plot_can_draw(struct plot *plot, struct batch *batch, size_t row, double value, bool log);

/*
 * Leaves out the rows that are not of these kinds (measure/rows.h), unless they are a series or a
 * panel of their own, or a value of the column `apart`, which can be NULL.  Failed runs stay in the
 * batches, for plot_is_failed to count.
 */
void plot_select_rows(struct plot *plot, unsigned kinds, const char *apart, bool series_apart);
bool plot_is_failed(struct plot *plot, struct batch *batch, size_t row);

/* Has the warnings speak of points, where a row has several. */
void plot_count_points(struct plot *plot);

/* A warning that the picture repeats as a footnote, since it would mislead without it. */
void plot_warn(struct figure *figure, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends the program if nothing is drawable.  `needs` completes "no row has ...". */
void plot_require_marks(struct plot *plot, size_t count, const char *needs);

/* Ends the program if a picture cannot hold so many panels, one for each of `what`. */
void plot_require_panels(size_t count, const char *what);

/* A canvas like the one that plot_save will draw on, to measure with.  The caller closes it. */
struct canvas *plot_open_canvas(const struct plot *plot, const char *path) NEVER_NULL;

/*
 * Applies the title, labels, ranges and size of the command line to the figure, draws it in the
 * chosen format, writes it to the path, or for NULL to the program's output, and frees the figure.
 */
void plot_save(struct plot *plot, struct figure *figure, const char *path);

#endif
