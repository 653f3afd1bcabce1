/* The output of polyfit --points: a scatter panel for each x, with each fit dashed. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/palette.h"
#include "plots/fit/figure.h"
#include "plots/kinds.h"

/* A table in which no fitted value is this long has been rounded, or holds only round numbers. */
enum { FULL_LENGTH = 14 };

struct values {
	struct point *items;
	size_t count, capacity;
};

struct drawing {
	struct fit_figure fits;
	int x, y, fit, label; /* columns */
	size_t dot_count, longest_fit;

	struct map slots;
	size_t *latest, latest_capacity; /* for each slot, the number of its latest fit */
	struct values *values;           /* for each fit, as there is a caption */
	size_t value_capacity;
};

/* Without groups, the colour is free to set the fit apart from the points, and from other fits. */
static struct look
look_of_fit(const struct drawing *drawing, struct fit_slot slot)
{
	struct look look = palette_look(slot.group);
	size_t earlier = 0;

	for (size_t i = 0; drawing->fits.x_name == 0 && i < drawing->fits.caption_count; i++)
		earlier += drawing->fits.captions[i].slot.panel == slot.panel;
	if (drawing->fits.x_name == 0)
		look.colour = palette_colour(1 + earlier);
	look.dashed = true;
	return look;
}

/* A second label starts a second fit to the same points, as when two degrees are compared. */
static size_t
find_fit(struct drawing *drawing, struct fit_slot slot, struct span label)
{
	struct fit_figure *fits = &drawing->fits;
	size_t key[] = {slot.panel, slot.group}, known = drawing->slots.count;
	size_t number = map_add(&drawing->slots, BYTES_OF(key));
	bool is_new = number == known;

	if (is_new)
		APPEND(drawing->latest, known, drawing->latest_capacity, 0);
	if (is_new || (label.length && fits->captions[drawing->latest[number]].label)) {
		size_t count = drawing->latest[number] = fits->caption_count;
		struct fit_caption caption = {slot, look_of_fit(drawing, slot)};

		APPEND(drawing->values, count, drawing->value_capacity, (struct values){0});
		fit_figure_add(fits, caption);
	}
	if (label.length)
		fits->captions[drawing->latest[number]].label =
		    arena_copy(&fits->figure.arena, label);
	return drawing->latest[number];
}

static void
add_row(struct drawing *drawing, struct batch *batch, size_t row)
{
	struct fit_figure *fits = &drawing->fits;
	enum fit_scale scale = fit_figure_scale(fits, batch, row);
	double x = batch_real(batch, row, drawing->x), y = batch_real(batch, row, drawing->y);
	double fit = batch_real(batch, row, drawing->fit);

	if (scale == FIT_SCALES || batch_has_failed(batch, row) ||
	    !plot_can_draw(fits->plot, batch, row, x, scale & FIT_LOG_X) ||
	    !plot_can_draw(fits->plot, batch, row, y, scale & FIT_LOG_Y))
		return;
	struct fit_slot slot = fit_figure_slot(fits, batch, row, scale);
	size_t number = find_fit(drawing, slot, batch_optional_cell(batch, row, drawing->label));
	struct values *values = &drawing->values[number];
	const char *name = fits->x_name > 0 ? fits->groups.keys[slot.group].text : NULL;

	panel_add_dot(fits->figure.panels[slot.panel],
	              (struct dot){x, y, palette_look(slot.group), name});
	drawing->dot_count++;
	drawing->longest_fit =
	    MAX(drawing->longest_fit, batch_cell(batch, row, drawing->fit).length);
	if (scale & FIT_LOG_Y ? fit > 0 : !isnan(fit))
		APPEND(values->items, values->count, values->capacity, (struct point){x, fit});
}

/* The axis holds the fit at its points, but not the swings of a high degree between them. */
static void
add_curve(struct drawing *drawing, struct fit_caption *caption, struct values *values)
{
	struct figure *figure = &drawing->fits.figure;
	struct panel *panel = figure->panels[caption->slot.panel];
	bool grouped = drawing->fits.x_name > 0;

	if (!values->count) {
		caption->swatch = grouped ? SWATCH_MARKER : SWATCH_NONE;
		return;
	}
	for (size_t i = 0; i < values->count; i++)
		axis_hold(&panel->y, values->items[i].y);
	struct curve curve = fit_trace(figure, values->items, values->count, caption->slot.scale,
	                               drawing->longest_fit < FULL_LENGTH);

	curve.look = caption->look;
	curve.loose = true;
	panel_add_curve(panel, curve);
	caption->swatch = grouped ? SWATCH_LINE_AND_MARKER : SWATCH_LINE;
}

static void
draw_fit(struct plot *plot)
{
	struct drawing drawing = {0};
	struct batch *batch;

	fit_figure_start(&drawing.fits, plot);
	drawing.x = table_require(plot->table, "x");
	drawing.y = table_require(plot->table, "y");
	drawing.fit = table_require(plot->table, "fit");
	drawing.label = table_find(plot->table, "fit_label");
	while ((batch = table_next(plot->table)))
		for (size_t row = 0; row < batch->rows; row++)
			add_row(&drawing, batch, row);
	plot_require_marks(plot, drawing.dot_count, "an x and a y that can go on the axes");
	for (size_t i = 0; i < drawing.fits.caption_count; i++) {
		add_curve(&drawing, &drawing.fits.captions[i], &drawing.values[i]);
		free(drawing.values[i].items);
	}
	fit_figure_finish(&drawing.fits, SWATCH_LINE_AND_MARKER);
	map_free(&drawing.slots);
	free(drawing.latest);
	free(drawing.values);
}

const struct plot_kind fit_kind = {"fit", "x_name y_name x y fit", "series-order", draw_fit};
