#include "plots/fit/figure.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/compose.h"
#include "plots/groups.h"
#include "plots/ranked.h"
#include "table/keys.h"

/* Labels above a panel, for one panel and for several.  More would squeeze the picture. */
enum { MOST_CAPTIONS_ALONE = 10, MOST_CAPTIONS = 5 };

void
fit_figure_start(struct fit_figure *fits, struct plot *plot)
{
	const struct names *order = &plot->settings->series_order;

	*fits = (struct fit_figure){plot};
	fits->x_name = table_require(plot->table, "x_name");
	fits->y_name = table_require(plot->table, "y_name");
	fits->scale = table_find(plot->table, "scale");
	if (order->count && fits->x_name == 0)
		die_usage("--series-order does not apply: these fits have no groups");
	/* A group's number is its place in the palette. */
	for (size_t i = 0; i < order->count; i++)
		map_add(&fits->groups, span_of(order->items[i]));
}

enum fit_scale
fit_figure_scale(const struct fit_figure *fits, struct batch *batch, size_t row)
{
	struct span name = batch_optional_cell(batch, row, fits->scale);
	enum fit_scale scale = name.length ? fit_scale_named(name) : FIT_LINEAR;

	if (scale == FIT_SCALES)
		batch_reject(batch, row, fits->scale, "\"%s\" is not linear, logx, logy or loglog",
		             excerpt(name).text);
	return scale;
}

static size_t
find_panel(struct fit_figure *fits, struct span x_name, struct span y_name, enum fit_scale scale)
{
	size_t number =
	    map_add(&fits->panels, KEY_JOIN(&fits->key, BYTES_OF(scale), x_name, y_name));

	if (number == fits->figure.panel_count) {
		struct panel *panel = figure_add_panel(&fits->figure, NULL);

		panel->x = (struct axis){scale & FIT_LOG_X ? AXIS_LOG : AXIS_LINEAR,
		                         arena_copy(&fits->figure.arena, x_name)};
		panel->y = (struct axis){scale & FIT_LOG_Y ? AXIS_LOG : AXIS_LINEAR,
		                         arena_copy(&fits->figure.arena, y_name)};
	}
	return number;
}

/* A bare number says little, so it is shown with its column's name. */
static size_t
find_group(struct fit_figure *fits, const struct batch *batch, size_t row)
{
	fits->key.length = 0;
	for (int column = 0; column < fits->x_name; column++) {
		struct span cell = batch_cell(batch, row, column);

		if (column > 0)
			buffer_add_string(&fits->key, ", ");
		if (batch_try_number(batch, row, column).kind != NUMBER_TEXT) {
			buffer_add_string(&fits->key,
			                  table_header(fits->plot->table)->items[column]);
			buffer_add_byte(&fits->key, '=');
		}
		buffer_add_span(&fits->key, cell);
	}
	return map_add(&fits->groups, buffer_span(&fits->key));
}

struct fit_slot
fit_figure_slot(struct fit_figure *fits, const struct batch *batch, size_t row,
                enum fit_scale scale)
{
	size_t panel = find_panel(fits, batch_cell(batch, row, fits->x_name),
	                          batch_cell(batch, row, fits->y_name), scale);

	return (struct fit_slot){panel, find_group(fits, batch, row), scale};
}

void
fit_figure_add(struct fit_figure *fits, struct fit_caption caption)
{
	if (fits->caption_count == MOST_CURVES)
		die("a picture holds at most %d fits; pick some with csvderive -w", MOST_CURVES);
	APPEND(fits->captions, fits->caption_count, fits->caption_capacity, caption);
}

static bool
has_room_for_captions(const struct fit_figure *fits)
{
	size_t panel_count = fits->figure.panel_count, most = 0;
	size_t *counts = allocate(panel_count, sizeof *counts);

	for (size_t i = 0; i < fits->caption_count; i++) {
		size_t count = ++counts[fits->captions[i].slot.panel];

		most = MAX(most, count);
	}
	free(counts);
	return most <= (panel_count == 1 ? MOST_CAPTIONS_ALONE : MOST_CAPTIONS);
}

/* The groups come in one order above every panel. */
static void
add_captions(struct fit_figure *fits)
{
	struct figure *figure = &fits->figure;
	const char **names = groups_names(figure, &fits->groups);
	struct ranked *order = arena_allocate(&figure->arena, fits->caption_count * sizeof *order);

	for (size_t i = 0; i < fits->caption_count; i++)
		order[i] = (struct ranked){(double)fits->captions[i].slot.group, i};
	ranked_sort_rising(order, fits->caption_count);
	for (size_t i = 0; i < fits->caption_count; i++) {
		const struct fit_caption *caption = &fits->captions[order[i].position];
		const char *text = caption->label, *name = names[caption->slot.group];

		if (text && fits->plot->can.typeset)
			text = notation_equation(&figure->arena, text);
		if (fits->x_name > 0)
			text = text ? arena_format(&figure->arena, "%s: %s", name, text) : name;
		if (text)
			entries_add(&figure->panels[caption->slot.panel]->captions,
			            (struct entry){text, caption->swatch, caption->look});
	}
}

static void
add_legend(struct fit_figure *fits, enum swatch swatch)
{
	const struct names *header = table_header(fits->plot->table);
	char *heading = names_join(&(struct names){header->items, (size_t)fits->x_name});

	if (fits->x_name > 0)
		groups_add_legend(&fits->figure, &fits->groups, NULL, NULL,
		                  arena_copy(&fits->figure.arena, span_of(heading)), swatch);
	warning("there are too many fits in a panel to show their equations");
	free(heading);
}

static bool
has_one_y(const struct figure *figure)
{
	const struct axis *first = &figure->panels[0]->y;

	for (size_t i = 1; i < figure->panel_count; i++) {
		const struct axis *y = &figure->panels[i]->y;

		if (y->kind != first->kind || strcmp(y->label, first->label) != 0)
			return false;
	}
	return true;
}

void
fit_figure_finish(struct fit_figure *fits, enum swatch legend_swatch)
{
	if (has_room_for_captions(fits))
		add_captions(fits);
	else
		add_legend(fits, legend_swatch);
	fits->figure.share_y = has_one_y(&fits->figure);
	plot_save(fits->plot, &fits->figure, NULL);
	map_free(&fits->panels);
	map_free(&fits->groups);
	buffer_free(&fits->key);
	free(fits->captions);
}
