#include "plots/models/outcomes.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/palette.h"
#include "plots/groups.h"

/* "Ridge (direct)", or whichever of the two there is. */
static size_t
add_method(struct outcomes *outcomes, struct buffer *name, struct span model, struct span approach)
{
	name->length = 0;
	buffer_add_span(name, model.length ? model : approach);
	if (model.length && approach.length)
		buffer_format(name, " (%.*s)", SPAN_ARGS(approach));
	return map_add(&outcomes->methods, buffer_span(name));
}

/* The user names the column that identifies a run, so it is the first with none of these names. */
static int
find_id(const struct names *header)
{
	static const char *const known[] = {"approach",   "model",       "app",   "held_out_app",
	                                    "actual_s",   "predicted_s", "shard", "shards",
	                                    "shard_rows", "apps",        "study"};

	for (size_t i = 0; i < header->count; i++)
		if (!span_is_among(span_of(header->items[i]), known, LENGTH(known)))
			return (int)i;
	return NO_COLUMN;
}

void
outcomes_read(struct plot *plot, struct figure *figure, struct outcomes *outcomes, int actual,
              int value)
{
	const struct names *header = table_header(plot->table);
	int model = table_find(plot->table, "model"),
	    approach = table_find(plot->table, "approach");
	int app = columns_find_first(header, "held_out_app app", table_place(plot->table));
	int id = actual == NO_COLUMN ? NO_COLUMN : find_id(header);
	struct buffer name = {0};

	outcomes->id_name = id == NO_COLUMN ? NULL : header->items[id];
	for (struct batch *batch; (batch = table_next(plot->table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct outcome outcome = {
			    .actual = actual == NO_COLUMN ? 1 : batch_real(batch, row, actual)};

			outcome.value = batch_real(batch, row, value);
			if (!plot_can_draw(plot, batch, row, outcome.actual, true) ||
			    !plot_can_draw(plot, batch, row, outcome.value, true))
				continue;
			outcome.method =
			    add_method(outcomes, &name, batch_optional_cell(batch, row, model),
			               batch_optional_cell(batch, row, approach));
			outcome.app =
			    map_add(&outcomes->apps, batch_optional_cell(batch, row, app));
			outcome.id =
			    arena_copy(&outcomes->ids, batch_optional_cell(batch, row, id));
			APPEND(outcomes->items, outcomes->count, outcomes->capacity, outcome);
		}
	}
	buffer_free(&name);
	outcomes->places = groups_places(figure, &outcomes->apps, &plot->settings->series_order);
}

void
outcomes_free(struct outcomes *outcomes)
{
	free(outcomes->items);
	map_free(&outcomes->methods);
	map_free(&outcomes->apps);
	arena_free(&outcomes->ids);
}

struct dot
outcomes_dot(const struct outcomes *outcomes, size_t index, double shown)
{
	const struct outcome *outcome = &outcomes->items[index];
	struct dot dot = {.look = palette_look(outcomes->places[outcome->app]), .id = index};

	dot.look.hollow = shown != outcome->value;
	if (groups_are_named(&outcomes->apps))
		dot.name = outcomes->apps.keys[outcome->app].text;
	return dot;
}

void
outcomes_explain(struct figure *figure, const struct outcomes *outcomes, struct entry key,
                 size_t far_out)
{
	if (groups_are_named(&outcomes->apps))
		groups_add_legend(figure, &outcomes->apps, outcomes->places, NULL,
		                  "Held-out application", SWATCH_MARKER);
	entries_add(&figure->footnotes, key);
	if (!far_out)
		return;
	char *text = arena_format(&figure->arena, "Off the scale, and drawn at its end: %zu %s",
	                          far_out, far_out == 1 ? "point" : "points");

	entries_add(&figure->footnotes,
	            (struct entry){text, SWATCH_MARKER, {GREY, .hollow = true}});
}
