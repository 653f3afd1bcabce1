/*
 * The plots of any table, whose columns the user names.  data.c reads each value of -y as a point,
 * with its x, its series and its panel.  order.c names the series, and puts them and the points in
 * order.  xy.c makes the panels, their axes and the legend.  Each kind's file turns the points into
 * marks between xy_read and xy_finish.
 */
#ifndef PLOTS_XY_XY_H
#define PLOTS_XY_XY_H

#include "plots/xy/data.h"

#define XY_OPTIONS_WITHOUT_Y "x-column xunit color series series-order facet free logx"
#define XY_OPTIONS XY_OPTIONS_WITHOUT_Y " y-column unit logy colorrange center"
#define XY_NEEDS "-x COL -y COL"

/* xy.c */

/* Takes the columns and their scales from the command line.  For X_ABSENT, -x is read as y. */
struct xy xy_start(struct plot *plot, enum xy_use use);

/* Reads the table, and adds the panels.  It ends the program if there is nothing to draw. */
void xy_read(struct xy *xy);

/* Sets xy->looks, and explains them in the legend.  SWATCH_BOX gives the colours of fills. */
void xy_choose_looks(struct xy *xy, enum swatch swatch);

/* Blends the legend's boxes with this share of white, to match marks that are pale. */
void xy_fade_legend(struct xy *xy, double share);

/* The names that an axis shows for these keys of a column. */
const char **xy_names(struct xy *xy, const struct map *keys, const struct value_column *column)
    NEVER_NULL;

/* A point's label and its series, for a tooltip. */
const char *xy_name(struct xy *xy, const struct datum *datum) NEVER_NULL;

/* Saves the figure, and frees everything. */
void xy_finish(struct xy *xy);

/* order.c */

/* Gives the series, the categories and the panels their final numbers.  Returns how many panels. */
size_t xy_order_groups(struct xy *xy);

enum xy_order { BY_X = 1, BY_SERIES = 2, BY_BOTH = 3 };

/* Moves the points to xy->data, sorted by panel, then by x or series, the other of those, and y. */
void xy_sort(struct xy *xy, enum xy_order order);

/* How many sorted data, from this one on, share its panel and its x, its series or both. */
size_t xy_count_alike(const struct xy *xy, size_t first, enum xy_order shared);

/* The y of each datum, as a new array. */
double *xy_copy_values(const struct datum *data, size_t count) NEVER_NULL;

/*
 * The values of y that lie in a range, by panel and then by series.  Those of panel p and series s
 * start at starts[p * series.count + s].  The caller frees both arrays.
 */
struct grouped_values {
	double *values;
	size_t *starts;
};

struct grouped_values xy_group_values(const struct xy *xy, struct range range);

#endif
