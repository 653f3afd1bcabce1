/*
 * A cell for each pair of x and y, in the colour of its value.  The data are read with --value as
 * their y, and the column of -y as their series.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "number/median.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/scales/values.h"
#include "plots/xy/xy.h"

enum { MOST_CELLS = 12000, LONGEST_SIDE = 300, LONGEST_COARSE_SIDE = 60 }; /* cells */
enum { MOST_NAMED = 16 }; /* evenly spaced values; more get an axis with round ticks */
enum { USUAL_HEIGHT = 420, TALLEST_CELL = 48, NAMED_CELL = 16 }; /* units */

struct heatmap_settings {
	const char *value;
};

static const struct option_spec options[] = {
    {0, "value", "COL", "heatmap: the column that gives a cell's colour",
     OPTION(TEXT, heatmap_settings, value)},
    {0},
};

/* The columns or the rows of the map. */
struct side {
	const char *name;
	const char **keys;
	size_t count;
	size_t stride; /* so many neighbouring keys share a cell */
	bool are_values;
	struct value_unit unit;
	double first, step; /* if they are many, and rise by an equal step; else the step is 0 */
	bool reversed;      /* an axis of names reads downwards, and these must rise upwards */
};

static size_t
cells_along(const struct side *side)
{
	return (side->count + side->stride - 1) / side->stride;
}

static size_t
place_of(const struct side *side, size_t cell)
{
	return side->reversed ? cells_along(side) - 1 - cell : cell;
}

/* Where a cell starts and ends on its axis. */
static struct range
span_of_cell(const struct side *side, size_t cell)
{
	double start = (double)(cell * side->stride);
	double end = (double)MIN((cell + 1) * side->stride, side->count);

	if (side->step > 0)
		return (struct range){side->first + (start - 0.5) * side->step,
		                      side->first + (end - 0.5) * side->step};
	return (struct range){(double)place_of(side, cell) - 0.5,
	                      (double)place_of(side, cell) + 0.5};
}

/* The step by which the values rise, or 0 if it is not always the same. */
static double
even_step(const double *values, size_t count)
{
	double step = (values[count - 1] - values[0]) / (double)(count - 1);

	for (size_t i = 0; i < count; i++)
		if (!(fabs(values[i] - values[0] - (double)i * step) < step / 20))
			return 0;
	return isfinite(fabs(values[0]) + fabs(values[count - 1]) + step) ? step : 0;
}

static struct side
side_of(struct xy *xy, const struct value_column *column, const struct map *keys)
{
	size_t longest = xy->plot->can.detail ? LONGEST_SIDE : LONGEST_COARSE_SIDE;
	struct side side = {xy_value_name(xy, column), xy_names(xy, keys, column), keys->count,
	                    (keys->count + longest - 1) / longest};
	const double *values = groups_values(&xy->figure, keys, &side.unit);

	if (!*side.unit.name) {
		side.unit.is_bytes = column->unit.is_bytes;
		if (!column->unit.is_bytes && !column->measure.has_units_in_cells)
			side.name = values_label(&xy->figure, &column->unit, side.name);
	}
	side.are_values = values != NULL;
	if (values && keys->count > MOST_NAMED) {
		side.first = values[0];
		side.step = even_step(values, keys->count);
	}
	return side;
}

static struct axis
axis_of(struct figure *figure, const struct side *side)
{
	struct axis axis = {.label = side->name};

	if (side->step > 0) {
		axis = values_axis(figure, &side->unit, side->name, false);
		axis.whole = side->first == floor(side->first) && side->step == floor(side->step);
	}
	for (size_t i = 0; side->step == 0 && i < cells_along(side); i++)
		figure_add_category(figure, &axis, side->keys[place_of(side, i) * side->stride]);
	axis.tight = true;
	return axis;
}

/* Leaves one datum in each cell, with the median.  Returns whether any cell had several. */
static bool
combine(struct xy *xy, const struct side *x, const struct side *y)
{
	double *values = allocate(xy->count, sizeof *values);
	size_t rows = xy->count, cells = 0;

	for (size_t i = 0; i < xy->tag_count; i++)
		xy->tags[i].series /= (uint32_t)y->stride;
	for (struct xy_panel *panel = xy->panels; panel < xy->panels + xy->figure.panel_count;
	     panel++)
		for (size_t i = 0; i < panel->count; i++)
			panel->x[i] = floor(panel->x[i] / (double)x->stride);
	xy_sort(xy, BY_X);
	for (size_t first = 0, count; first < rows; first += count) {
		count = xy_count_alike(xy, first, BY_BOTH);
		for (size_t i = 0; i < count; i++)
			values[i] = xy->data[first + i].y;
		xy->data[cells] = xy->data[first];
		xy->data[cells++].y = median_of(values, count);
	}
	free(values);
	xy->count = cells;
	return cells < rows;
}

static void
choose_colours(struct xy *xy)
{
	double *values = xy_copy_values(xy->data, xy->count);

	xy->figure.colours = colours_scale(xy->plot, &xy->figure, values, xy->count);
	xy->figure.colours.label =
	    values_label(&xy->figure, &xy->y->value.unit, xy_value_name(xy, &xy->y->value));
	free(values);
}

static void
add_cell(struct xy *xy, const struct datum *datum, const struct side *x, const struct side *y)
{
	struct arena *arena = &xy->figure.arena;
	const char *tooltip =
	    arena_format(arena, "%s, %s: %s", x->keys[(size_t)datum->x * x->stride],
	                 y->keys[datum->series * y->stride], notation_exact(datum->y).text);

	panel_add_rectangle(xy->figure.panels[datum->panel],
	                    (struct rectangle){RECTANGLE_CELL, span_of_cell(x, (size_t)datum->x),
	                                       span_of_cell(y, datum->series),
	                                       palette_on_scale(&xy->figure.colours, datum->y),
	                                       tooltip, notation_value(arena, datum->y)});
}

/* Rows that are numbers rise upwards, and can be thin, since not all of them need a label. */
static void
set_axes(struct xy *xy, const struct side *x, const struct side *y)
{
	struct axis across = axis_of(&xy->figure, x), down = axis_of(&xy->figure, y);
	double height = xy->figure.panel_count == 1 ? USUAL_HEIGHT : 0.6 * USUAL_HEIGHT;
	const struct picture_size *size = &xy->plot->settings->size;

	if (size->width)
		height = fmin(height, 0.65 * size->width / size_zoom(size));
	down.pitch = fmin(height / (double)cells_along(y), TALLEST_CELL);
	if (!y->reversed)
		down.pitch = fmax(down.pitch, NAMED_CELL);
	for (size_t i = 0; i < xy->figure.panel_count; i++) {
		xy->figure.panels[i]->x = across;
		xy->figure.panels[i]->y = down;
	}
}

static void
explain_medians(struct xy *xy, const struct side *x, const struct side *y)
{
	if (x->stride == 1 && y->stride == 1) {
		figure_add_footnote(&xy->figure, "A cell with several rows shows their median.");
		return;
	}
	figure_add_footnote(
	    &xy->figure,
	    "Reduced from %zu by %zu cells: each is the median of a block of %zu by %zu.", x->count,
	    y->count, x->stride, y->stride);
}

static void
draw_heatmap(struct plot *plot)
{
	struct xy xy = xy_start(plot, X_SORTED_NAMES);
	struct names value = {0};

	if (xy.y_names.count > 1)
		die_usage("a heatmap takes one column for -y");
	names_add(&value, span_of(((const struct heatmap_settings *)plot->own)->value));
	xy.color_name = xy.y_names.items[0];
	xy.y_names = value;
	xy.y_unit = NULL;
	struct value_column rows =
	    values_column(plot->table, xy.color_name, plot->settings->y_unit);

	xy_read(&xy);
	struct side x = side_of(&xy, &xy.x, &xy.categories), y = side_of(&xy, &rows, &xy.series);

	y.reversed = y.are_values;
	while (MIN(xy.count, xy.figure.panel_count * cells_along(&x) * cells_along(&y)) >
	       MOST_CELLS)
		(cells_along(&x) > cells_along(&y) ? &x : &y)->stride++;
	if (combine(&xy, &x, &y) || x.stride > 1 || y.stride > 1)
		explain_medians(&xy, &x, &y);
	choose_colours(&xy);
	set_axes(&xy, &x, &y);
	for (size_t i = 0; i < xy.count; i++)
		add_cell(&xy, &xy.data[i], &x, &y);
	xy_finish(&xy);
	names_free(&value);
}

const struct plot_kind heatmap_kind = {"heatmap",
                                       NULL,
                                       "x-column y-column xunit unit facet colorrange center",
                                       draw_heatmap,
                                       XY_NEEDS " --value COL",
                                       KIND_OPTIONS(options, heatmap_settings)};
