
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/scales/values.h"

enum { RANGES = 4 }; /* in a legend that stands in for a colour bar */

struct numbers {
	double *values;  /* for each key; NaN for a missing one */
	double *present; /* those that are not missing */
	size_t count;    /* of those */
	struct value_unit unit;
};

static bool
read_numbers(struct numbers *numbers, struct figure *figure, const struct map *keys)
{
	numbers->values = arena_allocate(&figure->arena, keys->count * sizeof(double));
	numbers->present = arena_allocate(&figure->arena, keys->count * sizeof(double));
	for (size_t i = 0; i < keys->count; i++) {
		double value = numbers->values[i] = values_parse(&numbers->unit, keys->keys[i]);

		if (number_parse(keys->keys[i], STYLE_POINT).kind == NUMBER_MISSING)
			continue;
		if (!isfinite(value) || numbers->unit.form == FORM_DATE)
			return false;
		numbers->present[numbers->count++] = value;
	}
	return numbers->count > 0;
}

static double
range_start(const struct colour_scale *scale, size_t range)
{
	return palette_scale_value(scale, (double)range / RANGES);
}

static struct look
look_of_range(const struct colour_scale *scale, double value)
{
	size_t range = 0;

	while (range + 1 < RANGES && value >= range_start(scale, range + 1))
		range++;
	return palette_look(range);
}

static void
list_ranges(struct figure *figure, const struct colour_scale *scale, enum swatch swatch)
{
	struct arena *arena = &figure->arena;

	entries_add(&figure->legend, (struct entry){scale->label, .heading = true});
	for (size_t i = 0; i < RANGES; i++) {
		char *text =
		    arena_format(arena, "%s to %s", notation_value(arena, range_start(scale, i)),
		                 notation_value(arena, range_start(scale, i + 1)));

		entries_add(&figure->legend, (struct entry){text, swatch, palette_look(i)});
	}
}

struct colour_scale
colours_scale(const struct plot *plot, struct figure *figure, double *values, size_t count)
{
	struct scale_choice choice = {plot->settings->color_range, plot->settings->centre};
	struct range all = {INFINITY, -INFINITY};

	if (choice.centre <= choice.range.low || choice.centre >= choice.range.high)
		die_usage("--center must lie between the ends of --colorrange");
	for (size_t i = 0; i < count; i++)
		all = range_widen(all, values[i]);
	if (all.low < choice.range.low || all.high > choice.range.high)
		figure_add_footnote(figure,
		                    "Values beyond the colour bar have the colour of its end. They "
		                    "run from %s to %s.",
		                    notation_value(&figure->arena, all.low),
		                    notation_value(&figure->arena, all.high));
	/* Shades alone cannot tell one side of the centre from the other. */
	if (!plot->can.colour)
		choice.centre = NAN;
	return palette_scale(&figure->arena, values, count, choice);
}

static bool
has_options(const struct plot *plot)
{
	return range_is_given(plot->settings->color_range) || !isnan(plot->settings->centre);
}

void
colours_refuse_options(const struct plot *plot)
{
	if (has_options(plot))
		die_usage("--colorrange and --center are for a colour bar: give --color a column "
		          "of numbers");
}

struct look *
colours_by_value(const struct plot *plot, struct figure *figure, const struct map *keys,
                 const char *name, enum swatch swatch)
{
	const struct look unknown = {GREY, MARKER_CROSS};
	struct numbers numbers = {0};

	if (!name || !read_numbers(&numbers, figure, keys) ||
	    (numbers.count <= PALETTE_COLOURS && !has_options(plot))) {
		colours_refuse_options(plot);
		return NULL;
	}
	struct colour_scale scale = colours_scale(plot, figure, numbers.present, numbers.count);
	struct look *looks = arena_allocate(&figure->arena, keys->count * sizeof *looks);

	scale.label = values_label(figure, &numbers.unit, name);
	for (size_t i = 0; i < keys->count; i++) {
		double value = numbers.values[i];

		looks[i] = isnan(value)       ? unknown
		           : plot->can.colour ? (struct look){palette_on_scale(&scale, value)}
		                              : look_of_range(&scale, value);
	}
	if (plot->can.colour)
		figure->colours = scale;
	else
		list_ranges(figure, &scale, swatch);
	if (numbers.count < keys->count)
		entries_add(&figure->footnotes,
		            (struct entry){arena_format(&figure->arena, "%s is missing", name),
		                           swatch, unknown});
	return looks;
}
