#include "plots/scales/values.h"

#include "layout/axes/notation.h"
#include "layout/palette.h"

enum { SMALLEST_SIZE = 20 }; /* that can still be seen, and its shape told */

struct sizes
sizes_start(const struct plot *plot)
{
	const char *name = plot->settings->marker_size;

	return (struct sizes){
	    plot->can, name, values_column(plot->table, name, NULL), {INFINITY, 0}};
}

double
sizes_read(struct sizes *sizes, struct batch *batch, size_t row)
{
	if (!sizes->name)
		return 0;
	double value = values_read(&sizes->column, batch, row);
	int column = sizes->column.measure.column;

	if (value < 0)
		batch_reject(batch, row, column, "%s is negative, so it cannot be an area",
		             excerpt(batch_cell(batch, row, column)).text);
	if (!isfinite(value) || value < 0) {
		sizes->missing++;
		return 0;
	}
	sizes->values = range_widen(sizes->values, value);
	return value;
}

uint8_t
sizes_of(const struct sizes *sizes, double value)
{
	if (!sizes->name)
		return 0;
	double share = value > 0 ? value / sizes->values.high : 0;

	return (uint8_t)fmax(round(LARGEST_SIZE * sqrt(share)), SMALLEST_SIZE);
}

/* To 1, 2 or 5 times a power of ten. */
static double
round_down(double value)
{
	int power = (int)floor(log10(value));
	double digits = number_shift_point(value, -power);

	return number_shift_point(digits >= 5 ? 5 : digits >= 2 ? 2 : 1, power);
}

static void
add_sample(struct figure *figure, const char *text, uint8_t size)
{
	entries_add(&figure->legend, (struct entry){text, SWATCH_MARKER, {GREY, .size = size}});
}

/* Up to three round values, from the largest down to where the data or the sizes end. */
static void
add_samples(const struct sizes *sizes, struct figure *figure)
{
	struct arena *arena = &figure->arena;
	double value = round_down(sizes->values.high);

	for (int i = 0; i < 3; i++, value = round_down(value / 4)) {
		uint8_t size = sizes_of(sizes, value);
		const char *text = notation_value(arena, value);

		if (size == SMALLEST_SIZE && sizes->values.low < value)
			text = arena_format(arena, "%s or less", text);
		add_sample(figure, text, size);
		if (size == SMALLEST_SIZE || value <= sizes->values.low || !isnormal(value / 4))
			break;
	}
}

/* A grid of characters has only two sizes. */
static void
add_two_samples(const struct sizes *sizes, struct figure *figure)
{
	struct arena *arena = &figure->arena;
	double tenth = sizes->values.high / 10;

	add_sample(figure,
	           arena_format(arena, "%s to %s",
	                        notation_value(arena, fmax(tenth, sizes->values.low)),
	                        notation_value(arena, sizes->values.high)),
	           LARGEST_SIZE);
	if (sizes->values.low < tenth)
		add_sample(figure, arena_format(arena, "under %s", notation_value(arena, tenth)),
		           SMALLEST_SIZE);
}

void
sizes_explain(const struct sizes *sizes, struct figure *figure)
{
	if (!sizes->name)
		return;
	if (sizes->missing)
		plot_warn(figure, "%s %s no %s, and so the smallest marker",
		          notation_count((double)sizes->missing).text,
		          sizes->missing == 1 ? "point has" : "points have", sizes->name);
	if (!isnormal(sizes->values.high))
		return;
	entries_add(&figure->legend,
	            (struct entry){values_label(figure, &sizes->column.unit, sizes->name),
	                           .heading = true});
	(sizes->can.detail ? add_samples : add_two_samples)(sizes, figure);
}
