#include "plots/xy/data.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "measure/rows.h"
#include "schema/aliases.h"
#include "table/keys.h"

enum { MOST_SHARED_TAGS = 50000 }; /* past this, labels seldom repeat, and are only copied */

/* --color '' names no column, and so makes one series of several files. */
static int
optional_column(const struct xy *xy, const char *name)
{
	return name && *name ? table_require(xy->plot->table, name) : NO_COLUMN;
}

/* A whisker's column that states no unit takes the unit of its y column, row by row. */
static struct value_column
whisker_column(const struct xy *xy, const struct names *names, size_t index, const char *option)
{
	if (names->count && names->count != xy->y_names.count)
		die_usage("--%s takes one column for each column of -y", option);
	struct value_column end =
	    values_column(xy->plot->table, names->count ? names->items[index] : NULL, NULL);
	int column = end.measure.column;

	if (column != NO_COLUMN && end.measure.unit == 0 &&
	    xy->y[index].value.measure.unit_column != NO_COLUMN) {
		end = xy->y[index].value;
		end.measure.column = column;
	}
	return end;
}

/* All that goes on one y axis is in the unit of its first column. */
static void
share_units(struct xy *xy)
{
	for (struct y_columns *y = xy->y; y < xy->y + xy->y_names.count; y++) {
		const struct value_column *first = xy->panel_per_y ? &y->value : &xy->y->value;

		xy->converted |= values_share_unit(&y->value, first);
		values_share_unit(&y->low, first);
		values_share_unit(&y->high, first);
	}
}

static void
bind_columns(struct xy *xy)
{
	const struct plot_settings *settings = xy->plot->settings;
	struct table *table = xy->plot->table;
	const char *color = settings->color ? settings->color : settings->series;

	xy->x = values_column(table, xy->use == X_ABSENT ? NULL : settings->x, settings->x_unit);
	xy->y = arena_allocate(&xy->figure.arena, xy->y_names.count * sizeof *xy->y);
	for (size_t i = 0; i < xy->y_names.count; i++) {
		xy->y[i].value = values_column(table, xy->y_names.items[i], xy->y_unit);
		xy->y[i].low = whisker_column(xy, &settings->low, i, "low");
		xy->y[i].high = whisker_column(xy, &settings->high, i, "high");
	}
	if (settings->color && settings->series)
		die_usage("--color and --series mean the same in this kind of plot; give one");
	xy->color = optional_column(xy, xy->color_name ? xy->color_name : color);
	xy->facet = optional_column(xy, settings->facet);
	xy->label = settings->label       ? table_require(table, settings->label)
	            : xy->use == X_ABSENT ? NO_COLUMN
	                                  : row_name_column(table_header(table));
	xy->sizes = sizes_start(xy->plot);
	xy->panel_per_y =
	    xy->free_y && xy->facet == NO_COLUMN && xy->y_names.count > 1 && !xy->stacks;
	if (settings->free_axes && xy->facet == NO_COLUMN && !xy->panel_per_y)
		die_usage(
		    "--free is for panels: give --facet, or --free y with several columns of -y");
	xy->by_file = xy->plot->filter->files.count > 1 && !xy->color_name &&
	              (!color || (*color && xy->needs_one_y));
}

/* A row that has its own name on an axis, as a total can, is not mixed with the others. */
static void
select_rows(struct xy *xy)
{
	struct table *table = xy->plot->table;
	const struct value_column *columns[] = {&xy->y->value, &xy->x};
	const char *names = xy->named ? xy_value_name(xy, &xy->x) : NULL;

	for (size_t i = 0; i < LENGTH(columns) && xy->use != X_ABSENT; i++) {
		struct span cell = table_first_cell(table, columns[i]->measure.column);

		if (cell.length && isnan(values_parse(&(struct value_unit){0}, cell)))
			names = xy_value_name(xy, columns[i]);
	}
	plot_select_rows(xy->plot, ROWS_RUNS, names, !xy->stacks || xy->y_names.count > 1);
}

/*
 * The first row with an x says which axis has names, so a slip further down is an error.  Dates and
 * numbers with units are names at first, until it is known that the whole column is like them.
 */
static void
settle(struct xy *xy, const struct batch *batch, size_t row)
{
	enum number_kind x = batch_try_number(batch, row, xy->x.measure.column).kind;
	bool y_has_names = xy->y_names.count == 1 && !xy->color_name &&
	                   values_is_name(&xy->y[0].value, batch, row);

	if (x == NUMBER_MISSING &&
	    !(xy->named && batch_cell(batch, row, xy->x.measure.column).length))
		return;
	xy->settled = true;
	xy->turned = y_has_names && x != NUMBER_MISSING && !values_is_name(&xy->x, batch, row);
	xy->named |= xy->turned || x == NUMBER_TEXT;
	if (xy->turned) {
		struct value_column names = xy->y[0].value;

		xy->y[0].value = xy->x;
		xy->x = names;
		xy->log_x = xy->plot->settings->log_y;
		xy->log_y = xy->plot->settings->log_x;
		xy->free_x = xy->plot->settings->free_axes & FREE_Y;
		xy->free_y = xy->plot->settings->free_axes & FREE_X;
	}
	share_units(xy);
}

/*
 * With several y columns, each is a series within each file and colour.  If they are stacked, each
 * file and colour has a bar instead.
 */
static uint32_t
series_of(struct xy *xy, struct span file, struct span color, const struct value_column *y)
{
	bool names_y = xy->y_names.count > 1 && !xy->panel_per_y;

	if (names_y && xy->stacks)
		return (uint32_t)map_add(&xy->series, span_of(xy_value_name(xy, y)));
	if (!names_y && !file.length)
		return xy->color == NO_COLUMN && xy->series.count
		           ? 0
		           : (uint32_t)map_add(&xy->series, color);
	xy->scratch.length = 0;
	if (file.length) {
		buffer_add_span(&xy->scratch, file);
		buffer_add_byte(&xy->scratch, '\t');
	}
	buffer_add_span(&xy->scratch, color);
	if (names_y) {
		buffer_add_string(&xy->scratch, color.length ? ", " : "");
		buffer_add_string(&xy->scratch, xy_value_name(xy, y));
	}
	return (uint32_t)map_add(&xy->series, buffer_span(&xy->scratch));
}

/* Stacks that share an x have a tab and their file or colour after it. */
static double
category_of(struct xy *xy, struct span x, struct span file, struct span color)
{
	x = notation_trim_zeros(x);
	if (xy->stacks && xy->y_names.count > 1 && (color.length || file.length))
		x = KEY_JOIN(&xy->scratch, x, color.length ? color : file);
	return (double)map_add(&xy->categories, x);
}

static uint32_t
tag_of(struct xy *xy, uint32_t series, struct span label)
{
	size_t tag = xy->label == NO_COLUMN ? series : xy->tag_count;

	if (xy->label != NO_COLUMN && xy->tag_count < MOST_SHARED_TAGS)
		tag = map_add(&xy->labels, KEY_JOIN(&xy->scratch, BYTES_OF(series), label));
	if (tag == xy->tag_count)
		APPEND(xy->tags, xy->tag_count, xy->tag_capacity,
		       (struct tag){series, figure_copy(&xy->figure, label)});
	return (uint32_t)tag;
}

/* NULL past the most that a picture holds; those are only counted. */
static struct xy_panel *
panel_of(struct xy *xy, const struct batch *batch, size_t row, const struct y_columns *y)
{
	size_t number = xy->panel_per_y ? (size_t)(y - xy->y) : 0;

	if (xy->facet != NO_COLUMN)
		number = map_add(&xy->facets, batch_cell(batch, row, xy->facet));
	return number < MOST_PANELS ? &xy->panels[number] : NULL;
}

/* Panels with their own y axes can each have their own unit. */
static double
read_y(const struct xy *xy, struct value_column *column, struct batch *batch, size_t row,
       struct xy_panel *panel)
{
	if (xy->free_y && xy->y_names.count == 1 && column->measure.unit_column != NO_COLUMN)
		return measure_read_for_key(&column->measure, batch, row, &panel->unit);
	return values_read(column, batch, row);
}

/* An end that has no column is the value itself. */
static struct range
read_interval(struct xy *xy, struct batch *batch, size_t row, struct y_columns *y,
              struct xy_panel *panel)
{
	int low = y->low.measure.column, high = y->high.measure.column;
	struct range ends = {panel->y[panel->count], panel->y[panel->count]};

	if (low == NO_COLUMN && high == NO_COLUMN)
		return (struct range){NAN, NAN};
	if (low != NO_COLUMN)
		ends.low = read_y(xy, &y->low, batch, row, panel);
	if (high != NO_COLUMN)
		ends.high = read_y(xy, &y->high, batch, row, panel);
	if (ends.low > ends.high)
		batch_reject(
		    batch, row, low != NO_COLUMN ? low : high,
		    "a whisker cannot run from %s down to %s; --low and --high name its two "
		    "ends, not their distances from the value",
		    number_text(ends.low, 7).text, number_text(ends.high, 7).text);
	else if (isfinite(ends.low) && isfinite(ends.high))
		return ends;
	else
		batch_count(batch, row, &xy->without_interval);
	return (struct range){NAN, NAN};
}

static void
grow(const struct xy *xy, struct xy_panel *panel)
{
	const struct plot_settings *settings = xy->plot->settings;

	panel->capacity += panel->capacity / 2 + 64;
	panel->y = reallocate(panel->y, panel->capacity, sizeof *panel->y);
	panel->tags = reallocate(panel->tags, panel->capacity, sizeof *panel->tags);
	if (xy->use != X_ABSENT)
		panel->x = reallocate(panel->x, panel->capacity, sizeof *panel->x);
	if (settings->low.count || settings->high.count || xy->sizes.name)
		panel->extras = reallocate(panel->extras, panel->capacity, sizeof *panel->extras);
}

void
xy_free_points(struct xy_panel *panel)
{
	free(panel->x);
	free(panel->y);
	free(panel->tags);
	panel->x = panel->y = NULL;
	panel->tags = NULL;
}

static void
read_row(struct xy *xy, struct batch *batch, size_t row, struct span file)
{
	struct span x_text = batch_optional_cell(batch, row, xy->x.measure.column);
	struct span color = batch_optional_cell(batch, row, xy->color);
	double x = xy->use == X_ABSENT ? 1
	           : !xy->named        ? values_read(&xy->x, batch, row)
	           : x_text.length     ? 1
	                               : NAN;

	if (xy->color_name && !color.length)
		x = NAN;
	for (struct y_columns *y = xy->y; y < xy->y + xy->y_names.count; y++) {
		struct xy_panel *panel = panel_of(xy, batch, row, y);

		if (!panel)
			continue;
		double value = read_y(xy, &y->value, batch, row, panel);

		if (!plot_can_draw(xy->plot, batch, row, x, xy->log_x) ||
		    !plot_can_draw(xy->plot, batch, row, value, xy->log_y))
			continue;
		if (panel->count == panel->capacity)
			grow(xy, panel);
		if (panel->x)
			panel->x[panel->count] =
			    xy->named ? category_of(xy, x_text, file, color) : x;
		panel->y[panel->count] = value;
		panel->tags[panel->count] = tag_of(xy, series_of(xy, file, color, &y->value),
		                                   batch_optional_cell(batch, row, xy->label));
		if (panel->extras) {
			panel->extras[panel->count].interval =
			    read_interval(xy, batch, row, y, panel);
			panel->extras[panel->count].size = sizes_read(&xy->sizes, batch, row);
		}
		panel->count++;
		xy->count++;
	}
}

void
xy_read_rows(struct xy *xy)
{
	bind_columns(xy);
	xy->panels = allocate(MOST_PANELS, sizeof *xy->panels);
	xy->named = xy->use == X_NAMES || xy->use == X_SORTED_NAMES;
	xy->settled = xy->use == X_ABSENT;
	xy->without_interval = (struct tally){"value has no whisker: one of its ends is missing",
	                                      "values have no whisker: one of the ends is missing"};
	select_rows(xy);
	if (xy->y_names.count > 1)
		plot_count_points(xy->plot);
	for (struct batch *batch; (batch = table_next(xy->plot->table));) {
		struct span file = span_of(
		    xy->by_file && batch->rows ? batch_place(batch, 0, NO_COLUMN).file : "");

		for (size_t row = 0; row < batch->rows; row++) {
			if (plot_is_failed(xy->plot, batch, row))
				continue;
			if (!xy->settled)
				settle(xy, batch, row);
			read_row(xy, batch, row, file);
		}
	}
	xy->by_file = xy->by_file && !(xy->stacks && xy->y_names.count > 1);
	map_free(&xy->labels);
}
