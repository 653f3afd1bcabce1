/* What a raster's colours stand for, worked out from the values that its rows give them. */
#ifndef PLOTS_RASTER_KEY_H
#define PLOTS_RASTER_KEY_H

#include "base/map.h"
#include "layout/figure.h"

/* A zeroed key is empty. */
struct key {
	struct map colours;
	struct range *values; /* that each colour has */
	size_t capacity;
	bool has_fraction;
	uint32_t without_value; /* the colour of the first row that has none, or 0 */
};

/* The colour is three bytes, and a value that is missing is NaN. */
void key_add(struct key *key, const uint8_t *colour, double value);

/* The scale has no stops if the key is empty, or if the colours do not follow the values. */
struct colour_scale key_scale(const struct key *key, struct arena *arena);

/* Writes the value on each large region.  It needs a pixel for each cell, and colours in bands. */
void key_label_regions(struct figure *figure, struct panel *panel);

void key_free(struct key *key);

#endif
