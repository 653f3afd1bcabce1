#include "plots/raster/key.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "plots/ranked.h"

enum { MOST_COLOURS = 1 << 16 }; /* no ramp has more */
enum { MOST_BANDS = 12 };

static uint32_t
colour_of(const uint8_t *bytes)
{
	return RGB((uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]));
}

void
key_add(struct key *key, const uint8_t *colour, double value)
{
	size_t known = key->colours.count;

	if (isnan(value) && !key->without_value)
		key->without_value = colour_of(colour);
	if (isnan(value) || known == MOST_COLOURS)
		return;
	size_t number = map_add(&key->colours, (struct span){(const char *)colour, 3});

	if (number == known)
		APPEND(key->values, known, key->capacity, (struct range){value, value});
	key->values[number] = range_widen(key->values[number], value);
	key->has_fraction |= value != floor(value);
}

static double
distance(uint32_t a, uint32_t b)
{
	double sum = 0;

	for (int shift = 0; shift < 24; shift += 8)
		sum += abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
	return sum;
}

/* Whether the colour changes more evenly along a logarithmic bar than along a linear one. */
static bool
is_logarithmic(const struct colour_stop *stops, size_t count)
{
	double low = stops[0].value, high = stops[count - 1].value;
	double length = 0, done = 0, linear_error = 0, log_error = 0;

	if (low <= 0 || high < 10 * low)
		return false;
	for (size_t i = 1; i < count; i++)
		length += distance(stops[i - 1].colour, stops[i].colour);
	for (size_t i = 1; i < count; i++) {
		done += distance(stops[i - 1].colour, stops[i].colour);
		linear_error += fabs(done - length * (stops[i].value - low) / (high - low));
		log_error += fabs(done - length * log(stops[i].value / low) / log(high / low));
	}
	return log_error <= linear_error;
}

/* Neighbouring colours meet halfway, so that the bar has no colour that the picture lacks. */
static void
close_gaps(struct colour_stop *stops, size_t count, bool is_log)
{
	for (size_t i = 2; i < count; i += 2)
		stops[i - 1].value = stops[i].value =
		    range_at((struct range){stops[i - 1].value, stops[i].value}, is_log, 0.5);
}

/* Where a few values each have a colour, one stop for each is enough. */
static bool
make_bands(struct colour_stop *stops, size_t colours)
{
	for (size_t i = 0; i < colours; i++)
		if (colours > MOST_BANDS || stops[2 * i].value != stops[2 * i + 1].value)
			return false;
	for (size_t i = 0; i < colours; i++)
		stops[i] = stops[2 * i];
	return true;
}

/* Each colour has a stop at its lowest value, and one at its highest. */
struct colour_scale
key_scale(const struct key *key, struct arena *arena)
{
	size_t count = key->colours.count;
	struct ranked *order = arena_allocate(arena, count * sizeof *order);
	struct colour_stop *stops = arena_allocate(arena, 2 * count * sizeof *stops);

	if (count == 0 || count == MOST_COLOURS)
		return (struct colour_scale){0};
	for (size_t i = 0; i < count; i++)
		order[i] = (struct ranked){key->values[i].low, i};
	ranked_sort_rising(order, count);
	for (size_t i = 0; i < count; i++) {
		const uint8_t *bytes = (const uint8_t *)key->colours.keys[order[i].position].text;
		uint32_t colour = colour_of(bytes);
		struct range values = key->values[order[i].position];

		if (i > 0 && values.low <= stops[2 * i - 1].value)
			return (struct colour_scale){0};
		stops[2 * i] = (struct colour_stop){values.low, colour};
		stops[2 * i + 1] = (struct colour_stop){values.high, colour};
	}
	if (make_bands(stops, count))
		return (struct colour_scale){"value", stops, count, .in_bands = true};
	bool is_log = is_logarithmic(stops, 2 * count);

	close_gaps(stops, 2 * count, is_log);
	return (struct colour_scale){"value", stops, 2 * count, is_log, !key->has_fraction};
}

enum { MOST_ACROSS = 16, MOST_DOWN = 8 }; /* a smaller share of the picture is not labelled */

/* As many pixels of one colour as stand side by side. */
struct run {
	size_t left, right;
	uint32_t colour;
};

static uint32_t
colour_at(const struct image *image, size_t x, size_t y)
{
	return colour_of(image->pixels + 3 * (y * image->width + x));
}

static struct run
run_from(const struct image *image, size_t left, size_t y)
{
	struct run run = {left, left + 1, colour_at(image, left, y)};

	while (run.right < image->width && colour_at(image, run.right, y) == run.colour)
		run.right++;
	return run;
}

static bool
row_has(const struct image *image, size_t y, struct run run)
{
	struct run found = run_from(image, run.left, y);

	return found.colour == run.colour && found.right == run.right &&
	       (run.left == 0 || colour_at(image, run.left - 1, y) != run.colour);
}

/* The region is the run and the rows under it that have the same one. */
static void
label_region(struct figure *figure, struct panel *panel, struct run run, size_t top)
{
	const struct image *image = panel->image;
	struct box box = panel->image_box;
	size_t bottom = top + 1;

	while (bottom < image->height && row_has(image, bottom, run))
		bottom++;
	if (MOST_DOWN * (bottom - top) < image->height)
		return;
	for (size_t i = 0; i < figure->colours.count; i++) {
		if (figure->colours.stops[i].colour != run.colour)
			continue;
		const char *label = notation_value(&figure->arena, figure->colours.stops[i].value);
		struct range x = {box.left + (double)run.left, box.left + (double)run.right};
		struct range y = {box.top + (double)top, box.top + (double)bottom};

		panel_add_rectangle(
		    panel, (struct rectangle){RECTANGLE_CELL, x, y, run.colour, label, label});
	}
}

void
key_label_regions(struct figure *figure, struct panel *panel)
{
	const struct image *image = panel->image;

	for (size_t y = 0; y < image->height; y++) {
		for (struct run run = {0}; run.right < image->width;) {
			run = run_from(image, run.right, y);
			if (MOST_ACROSS * (run.right - run.left) >= image->width &&
			    (y == 0 || !row_has(image, y - 1, run)))
				label_region(figure, panel, run, y);
		}
	}
}

void
key_free(struct key *key)
{
	map_free(&key->colours);
	free(key->values);
}
