#include "plots/xy/xy.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/scales/values.h"

enum { LONGEST_AXIS_NAME = 32 }; /* bytes, of a list of columns */

struct xy
xy_start(struct plot *plot, enum xy_use use)
{
	const struct plot_settings *settings = plot->settings;
	bool free_x = settings->free_axes & FREE_X, free_y = settings->free_axes & FREE_Y;
	struct xy xy = {
	    plot,   use,   settings->y, settings->y_unit, .log_x = settings->log_x, settings->log_y,
	    free_x, free_y};

	if (use != X_ABSENT)
		return xy;
	xy = (struct xy){plot,
	                 use,
	                 .y_unit = settings->x_unit,
	                 .log_y = settings->log_x,
	                 .free_x = free_y,
	                 .free_y = free_x,
	                 .turned = true};
	xy.y_names = (struct names){arena_allocate(&xy.figure.arena, sizeof(char *)), 1};
	xy.y_names.items[0] = arena_copy(&xy.figure.arena, span_of(settings->x));
	return xy;
}

/* Names that all are dates, or all are numbers with units, become their values. */
static void
convert_names(struct xy *xy)
{
	struct value_unit unit = {0};
	const double *values = groups_values(&xy->figure, &xy->categories, &unit);
	size_t lost = 0;

	if (!values)
		return;
	for (struct xy_panel *panel = xy->panels; panel < xy->panels + MOST_PANELS; panel++) {
		size_t kept = 0;

		for (size_t i = 0; i < panel->count; i++) {
			panel->x[kept] = values[(size_t)panel->x[i]];
			panel->y[kept] = panel->y[i];
			panel->tags[kept] = panel->tags[i];
			if (panel->extras)
				panel->extras[kept] = panel->extras[i];
			kept += panel->x[kept] > 0 || !xy->log_x;
		}
		lost += panel->count - kept;
		panel->count = kept;
	}
	if (lost)
		tally_add(&xy->plot->not_positive,
		          (struct place){table_place(xy->plot->table).file}, (int64_t)lost);
	xy->count -= lost;
	xy->x.unit = unit;
	xy->named = false;
	map_free(&xy->categories);
}

const char **
xy_names(struct xy *xy, const struct map *keys, const struct value_column *column)
{
	const char **names = groups_names(&xy->figure, keys);

	for (size_t i = 0; column->unit.is_bytes && i < keys->count; i++) {
		double bytes = number_parse_real(keys->keys[i]);

		if (isfinite(bytes))
			names[i] = figure_copy(&xy->figure, span_of(notation_bytes(bytes).text));
	}
	return names;
}

/* A panel with a free axis has only the categories that it uses. */
static void
add_categories(struct xy *xy, struct xy_panel *points, struct axis *axis, const char **names)
{
	size_t count = xy->categories.count, *numbers = allocate(count, sizeof *numbers);

	points->categories = arena_allocate(&xy->figure.arena, count * sizeof *points->categories);
	for (size_t i = 0; i < points->count; i++)
		numbers[(size_t)points->x[i]] = 1;
	for (size_t i = 0; i < count; i++) {
		if (numbers[i] || !xy->free_x || !points->count) {
			numbers[i] = figure_add_category(&xy->figure, axis, names[i]);
			points->categories[numbers[i]] = xy->categories.keys[i].text;
		}
	}
	for (size_t i = 0; i < points->count; i++)
		points->x[i] = (double)numbers[(size_t)points->x[i]];
	free(numbers);
}

static void
set_x_axes(struct xy *xy)
{
	const char *name = xy_value_name(xy, &xy->x),
	           **names = xy_names(xy, &xy->categories, &xy->x);
	struct panel **panels = xy->figure.panels;

	if (xy->named && xy->log_x)
		die_usage("--log%c does not apply: that axis has the names in \"%s\"",
		          xy->turned ? 'y' : 'x', name);
	for (size_t i = 0; i < xy->figure.panel_count; i++) {
		if (i > 0 && !xy->free_x) {
			panels[i]->x = panels[0]->x;
			xy->panels[i].categories = xy->panels[0].categories;
		} else if (xy->named) {
			panels[i]->x.label = xy->x.unit.is_bytes || xy->x.measure.has_units_in_cells
			                         ? name
			                         : values_label(&xy->figure, &xy->x.unit, name);
			add_categories(xy, &xy->panels[i], &panels[i]->x, names);
		} else {
			panels[i]->x = values_axis(&xy->figure, &xy->x.unit, name, xy->log_x);
		}
	}
}

/* The legend names many columns already, so their axis has only a unit that they end in. */
static void
name_many_columns(struct xy *xy, bool wants_word)
{
	const char *name = xy_value_name(xy, &xy->y->value), *ending = name + strlen(name);

	while (ending > name && !strchr("_. ", ending[-1]))
		ending--;
	for (size_t i = 0; i < xy->y_names.count; i++)
		wants_word = wants_word && ending > name && *ending &&
		             span_ends(span_of(xy_value_name(xy, &xy->y[i].value)), ending - 1);
	xy->scratch.length = 0;
	buffer_add_string(&xy->scratch, xy->stacks ? "Total" : "Value");
	if (wants_word)
		buffer_format(&xy->scratch, strchr(ending, '(') ? " %s" : " (%s)", ending);
}

static struct axis
y_axis(struct xy *xy, size_t number)
{
	struct xy_panel *panel = &xy->panels[number];
	size_t first = xy->panel_per_y ? number : 0,
	       end = xy->panel_per_y ? number + 1 : xy->y_names.count;

	panel->shown =
	    panel->unit.is_settled ? values_unit_of_key(&panel->unit) : xy->y[first].value.unit;
	xy->scratch.length = 0;
	for (size_t i = first; i < end; i++) {
		const struct value_column *column = &xy->y[i].value;

		buffer_add_item(&xy->scratch, xy_value_name(xy, column));
		panel->shown.is_bytes =
		    panel->shown.is_bytes && (i == first || column->wanted != 0);
	}
	if (end - first > 2 && xy->scratch.length > LONGEST_AXIS_NAME)
		name_many_columns(xy, xy->y->value.measure.unit != 0 && !*panel->shown.name &&
		                          !panel->shown.is_bytes);
	if (xy->converted && !*panel->shown.name && !panel->shown.is_bytes)
		buffer_format(&xy->scratch, " (in the unit of %s)",
		              xy_value_name(xy, &xy->y->value));
	return values_axis(&xy->figure, &panel->shown,
	                   figure_copy(&xy->figure, buffer_span(&xy->scratch)), xy->log_y);
}

static void
add_panels(struct xy *xy, size_t count)
{
	struct figure *figure = &xy->figure;
	const char **titles = groups_names(figure, &xy->facets);

	for (size_t i = 0; i < count; i++) {
		struct panel *panel = figure_add_panel(figure, NULL);

		if (xy->facet != NO_COLUMN)
			panel->title = arena_format(&figure->arena, "%s: %s",
			                            xy_column_name(xy, xy->facet), titles[i]);
		panel->y = y_axis(xy, i);
	}
	if (xy->use != X_ABSENT)
		set_x_axes(xy);
	figure->share_x = !(xy->turned ? xy->free_y : xy->free_x);
	figure->share_y = !(xy->turned ? xy->free_x : xy->free_y);
}

void
xy_read(struct xy *xy)
{
	const char *needs = xy->use == X_ABSENT ? "a value"
	                    : xy->color_name    ? "all three values"
	                                        : "both values";

	xy_read_rows(xy);
	plot_require_panels(xy->facets.count, "values of --facet");
	plot_require_panels(xy->panel_per_y ? xy->y_names.count : 0, "columns of -y");
	if (xy->named && xy->use == X_AS_IT_IS)
		convert_names(xy);
	if (xy->log_x || xy->log_y)
		needs = arena_format(&xy->figure.arena, "%s, above zero on a log axis", needs);
	plot_require_marks(xy->plot, xy->count, needs);
	add_panels(xy, xy_order_groups(xy));
}

/* --series and --series-order always make series, where --color alone can make a colour bar. */
void
xy_choose_looks(struct xy *xy, enum swatch swatch)
{
	const struct plot_settings *settings = xy->plot->settings;
	bool of_color = xy->color != NO_COLUMN && !(xy->stacks && xy->y_names.count > 1);
	const char *heading = of_color ? xy_column_name(xy, xy->color) : NULL;

	if (!settings->series && !xy->places)
		xy->looks = colours_by_value(xy->plot, &xy->figure, &xy->series, heading, swatch);
	else
		colours_refuse_options(xy->plot);
	if (!xy->looks) {
		xy->looks = groups_looks(&xy->figure, &xy->series, xy->places);
		for (size_t i = 0; swatch == SWATCH_BOX && i < xy->series.count; i++)
			xy->looks[i].colour =
			    palette_fill(xy->places ? xy->places[i] : i, xy->plot->can);
		if (groups_are_named(&xy->series))
			groups_add_legend(&xy->figure, &xy->series, NULL, xy->looks, heading,
			                  swatch);
	}
	sizes_explain(&xy->sizes, &xy->figure);
}

void
xy_fade_legend(struct xy *xy, double share)
{
	struct entries *legend = &xy->figure.legend;

	for (size_t i = 0; i < legend->count; i++)
		if (legend->items[i].swatch == SWATCH_BOX)
			legend->items[i].look.colour =
			    palette_blend(legend->items[i].look.colour, WHITE, share);
}

const char *
xy_name(struct xy *xy, const struct datum *datum)
{
	const char *series = xy->series.keys[datum->series].text;

	if (!*series || strcmp(series, datum->label) == 0)
		return datum->label;
	if (!*datum->label)
		return series;
	return arena_format(&xy->figure.arena, "%s, %s", datum->label, series);
}

void
xy_finish(struct xy *xy)
{
	for (size_t i = 0; xy->turned && xy->use != X_ABSENT && i < xy->figure.panel_count; i++)
		panel_transpose(&xy->figure, xy->figure.panels[i]);
	free(xy->data);
	plot_save(xy->plot, &xy->figure, NULL);
	tally_report();
	for (struct xy_panel *panel = xy->panels; panel < xy->panels + MOST_PANELS; panel++) {
		xy_free_points(panel);
		free(panel->extras);
	}
	free(xy->panels);
	free(xy->tags);
	map_free(&xy->categories);
	map_free(&xy->series);
	map_free(&xy->facets);
	buffer_free(&xy->scratch);
}
