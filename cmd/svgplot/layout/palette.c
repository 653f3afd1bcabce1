/* Six colours from Masataka Okabe and Kei Ito's set, then four from Paul Tol's muted one. */
#include "layout/palette.h"

#include <float.h>
#include <math.h>

#include "number/median.h"

static const uint32_t colours[PALETTE_COLOURS] = {
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00,
    0x56b4e9, 0x332288, 0x882255, 0x999933, 0x444444,
};

/* The same hues, dark and light by turns, so that neighbours differ in grey too. */
static const uint32_t fills[PALETTE_COLOURS] = {
    0x0072b2, 0xf2a35e, 0x00543d, 0xf0d0e2, 0xb87f00,
    0xa9d9f4, 0x332288, 0xc390aa, 0x6b6b24, 0xf0f0f0,
};

/* Nine even steps of viridis, by Nathaniel Smith, Stefan van der Walt and Eric Firing (CC0). */
static const uint32_t ramp[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

/* The dark ends differ in lightness, as far as that can tell them apart in grey. */
static const uint32_t diverging[LENGTH(ramp)] = {0xc75400, 0xe2823a, 0xf2b07c, 0xf9d8bd, 0xf7f7f7,
                                                 0xb9d7ea, 0x62a6cf, 0x1a6fab, 0x063a66};

uint32_t
palette_colour(size_t index)
{
	return RGB(colours[index % PALETTE_COLOURS]);
}

uint32_t
palette_fill(size_t index, struct abilities can)
{
	index %= PALETTE_COLOURS;
	if (!can.shade)
		return palette_colour(index);
	return RGB(fills[index]) | (index >= PALETTE_COLOURS / 2 ? HATCHED : 0);
}

/* Each time that the colours come round, they meet markers that they have not had yet. */
struct look
palette_look(size_t index)
{
	size_t shape = (index % PALETTE_COLOURS + index / PALETTE_COLOURS) % MARKER_SHAPES;

	return (struct look){palette_colour(index), (uint8_t)shape};
}

/* From 0 to 255. */
static uint32_t
lightness_of(uint32_t colour)
{
	return (3 * (colour >> 16 & 0xff) + 6 * (colour >> 8 & 0xff) + (colour & 0xff)) / 10;
}

uint32_t
palette_for_text(uint32_t colour)
{
	enum { PALEST = 100 };
	uint32_t red = colour >> 16 & 0xff, green = colour >> 8 & 0xff, blue = colour & 0xff;
	uint32_t lightness = lightness_of(colour);

	if (lightness <= PALEST)
		return colour;
	return RGB(red * PALEST / lightness << 16 | green * PALEST / lightness << 8 |
	           blue * PALEST / lightness);
}

uint32_t
palette_pale(uint32_t colour, struct abilities can)
{
	return can.shade ? palette_blend(colour, WHITE, 0.62) : colour | PALE;
}

uint32_t
palette_ink_on(uint32_t colour)
{
	return lightness_of(colour) < 125 ? WHITE : INK;
}

uint32_t
palette_blend(uint32_t from, uint32_t to, double share)
{
	uint32_t blend = 0;

	for (int shift = 0; shift < 24; shift += 8) {
		double start = from >> shift & 0xff, end = to >> shift & 0xff;

		blend |= (uint32_t)lround(start + share * (end - start)) << shift;
	}
	return RGB(blend);
}

static bool
suits_logarithm(struct range range, double median)
{
	if (range.low <= 0 || range.high / 100 < range.low)
		return false;
	double linear = (median - range.low) / (range.high - range.low);
	double logarithmic = (log(median) - log(range.low)) / (log(range.high) - log(range.low));

	return fabs(logarithmic - 0.5) <= fabs(linear - 0.5);
}

static struct range
balance(struct range range, double centre, bool is_log)
{
	if (is_log) {
		double factor = fmax(range.high / centre, centre / range.low);

		factor = factor > 1 ? fmin(factor, 1e150) : 2;
		return (struct range){fmax(centre / factor, DBL_MIN),
		                      fmin(centre * factor, DBL_MAX)};
	}
	double reach = fmax(range.high - centre, centre - range.low);

	reach = reach > 0 ? reach : fmax(fabs(centre), 1);
	return (struct range){fmax(centre - reach, -DBL_MAX), fmin(centre + reach, DBL_MAX)};
}

struct colour_scale
palette_scale(struct arena *arena, double *values, size_t count, struct scale_choice choice)
{
	struct colour_stop *stops = arena_allocate(arena, LENGTH(ramp) * sizeof *stops);
	bool diverges = !isnan(choice.centre);
	struct colour_scale scale = {NULL, stops, LENGTH(ramp), .whole = !diverges};
	struct range range = {INFINITY, -INFINITY};
	size_t last = LENGTH(ramp) - 1;

	for (size_t i = 0; i < count; i++) {
		range = range_widen(range, values[i]);
		scale.whole = scale.whole && values[i] == floor(values[i]);
	}
	scale.log = choice.centre == 1 && range.low > 0 && !(choice.range.low <= 0);
	if (diverges)
		range = balance(range, choice.centre, scale.log);
	range.low = isnan(choice.range.low) ? fmin(range.low, choice.range.high) : choice.range.low;
	range.high = isnan(choice.range.high) ? fmax(range.high, range.low) : choice.range.high;
	if (range.low == range.high) {
		stops[0] = (struct colour_stop){range.low, RGB(ramp[last / 2])};
		return (struct colour_scale){NULL, stops, 1, .in_bands = true};
	}
	if (!diverges)
		scale.log = suits_logarithm(range, fmax(median_of(values, count), range.low));
	for (size_t i = 0; i <= last; i++) {
		double share = (double)i / (double)last;
		struct range half = share < 0.5 ? (struct range){range.low, choice.centre}
		                                : (struct range){choice.centre, range.high};

		stops[i] = diverges ? (struct colour_stop){range_at(half, scale.log,
		                                                    2 * share - (share >= 0.5)),
		                                           RGB(diverging[i])}
		                    : (struct colour_stop){range_at(range, scale.log, share),
		                                           RGB(ramp[i])};
	}
	return scale;
}

uint32_t
palette_on_scale(const struct colour_scale *scale, double value)
{
	const struct colour_stop *above = scale->stops, *last = scale->stops + scale->count - 1;

	while (above < last && above->value < value)
		above++;
	if (above == scale->stops || value >= above->value)
		return above->colour;
	const struct colour_stop *below = above - 1;
	double low = axis_measure(below->value, scale->log);
	double share = (axis_measure(value, scale->log) - low) /
	               (axis_measure(above->value, scale->log) - low);

	return palette_blend(below->colour, above->colour, isfinite(share) ? share : 0);
}

double
palette_scale_value(const struct colour_scale *scale, double share)
{
	struct range values = {scale->stops[0].value, scale->stops[scale->count - 1].value};

	return range_at(values, scale->log, share);
}
