/* Features ranked by importance, as horizontal bars. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/ranked.h"

enum { MOST_BARS = 30 };

/* One weight for each feature. */
struct weights {
	struct ranked *items;
	size_t count, capacity;
	struct map features;
};

static void
read_weights(struct plot *plot, struct weights *weights)
{
	int feature = table_require(plot->table, "feature");
	int importance = table_require(plot->table, "importance");

	for (struct batch *batch; (batch = table_next(plot->table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct span name = batch_cell(batch, row, feature);
			double value = batch_real(batch, row, importance);

			if (!plot_can_draw(plot, batch, row, value, false))
				continue;
			if (map_add(&weights->features, name) < weights->count)
				batch_reject(batch, row, feature,
				             "\"%s\" has an importance already",
				             excerpt(name).text);
			else
				APPEND(weights->items, weights->count, weights->capacity,
				       (struct ranked){value, weights->count});
		}
	}
}

static void
note_the_rest(struct figure *figure, const struct weights *weights)
{
	double rest = 0;

	for (size_t i = MOST_BARS; i < weights->count; i++)
		rest += weights->items[i].value;
	if (weights->count > MOST_BARS)
		figure_add_footnote(figure,
		                    "The first %d of %zu features. The others add up to %s.",
		                    MOST_BARS, weights->count, number_text(rest, 2).text);
}

/* Shares are easiest to compare with the same decimals; other scales get three digits. */
static const char *
label_for(struct figure *figure, double importance, double largest)
{
	if (largest >= 0.01 && largest <= 1 && importance >= -1)
		return arena_format(&figure->arena, "%s%.3f", importance < 0 ? "−" : "",
		                    fabs(importance));
	return notation_value(&figure->arena, importance);
}

static void
draw_importance(struct plot *plot)
{
	struct weights weights = {0};
	struct figure figure = {.title = "Feature importance"};
	struct panel *panel = figure_add_panel(&figure, NULL);

	read_weights(plot, &weights);
	plot_require_marks(plot, weights.count, "an importance");
	ranked_sort_falling(weights.items, weights.count);
	const char **names = groups_names(&figure, &weights.features);

	panel->x = (struct axis){AXIS_LINEAR, "Importance"};
	panel->y = (struct axis){AXIS_CATEGORY};
	for (size_t i = 0; i < MIN(weights.count, MOST_BARS); i++) {
		struct ranked weight = weights.items[i];
		struct bar bar = {
		    .category = figure_add_category(&figure, &panel->y, names[weight.position]),
		    .value = weight.value,
		    .colour = palette_colour(0),
		    .label = label_for(&figure, weight.value, weights.items[0].value),
		    .name = weights.features.keys[weight.position].text,
		};

		panel_add_bar(panel, bar);
	}
	note_the_rest(&figure, &weights);
	plot_save(plot, &figure, NULL);
	free(weights.items);
	map_free(&weights.features);
}

const struct plot_kind importance_kind = {"importance", "feature importance", NULL,
                                          draw_importance};
