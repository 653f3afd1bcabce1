/* Choosing the range of an axis.  It stays finite and of some width, whatever the data. */
#include "layout/axes/scale.h"

#include <float.h>
#include <math.h>

#include "number/date.h"

#define FURTHEST_PLACE 1e15
#define SMALLEST_RANGE 1e-300
#define NARROWEST_RANGE 1e-14 /* of the values' size; ticks any closer would not be distinct */

void
extent_add(struct extent *extent, double value)
{
	int exponent;

	extent->values.low = extent->any ? MIN(extent->values.low, value) : value;
	extent->values.high = extent->any ? MAX(extent->values.high, value) : value;
	extent->any = true;
	if (!extent->has_fraction)
		extent->has_fraction = value != floor(value);
	if (!extent->has_odd_factor)
		extent->has_odd_factor = frexp(value, &exponent) != 0.5;
}

void
extent_merge(struct extent *extent, const struct extent *other)
{
	if (!other->any)
		return;
	extent_add(extent, other->values.low);
	extent_add(extent, other->values.high);
	extent->has_fraction |= other->has_fraction;
	extent->has_odd_factor |= other->has_odd_factor;
	extent->room_low = MAX(extent->room_low, other->room_low);
	extent->room_high = MAX(extent->room_high, other->room_high);
	if (other->spare > 0) {
		extent->spare = other->spare;
		extent->spare_after = other->spare_after;
	}
	if (other->has_base) {
		extent->has_base = true;
		extent->base = other->base;
	}
}

static double
value_of(enum axis_kind kind, double measure)
{
	return kind == AXIS_LOG ? pow(10, measure) : measure * 2;
}

static bool
is_too_narrow(enum axis_kind kind, struct range range)
{
	double size = MAX(fabs(range.low), fabs(range.high)) + (kind == AXIS_LOG);

	return range.high - range.low < MAX(NARROWEST_RANGE * size, SMALLEST_RANGE);
}

/* How far to reach on each side of a value that stands alone. */
static double
lone_reach(const struct scale *scale, double measure)
{
	double tenth = fabs(measure) / 10;

	if (scale->kind == AXIS_LOG || tenth < SMALLEST_RANGE)
		return 0.5;
	if (scale->ticks == TICKS_TIME)
		return SECONDS_IN_DAY / 2.0;
	return scale->whole ? MAX(tenth, 0.5) : tenth;
}

static struct range
representable(enum axis_kind kind, struct range range)
{
	double lowest = kind == AXIS_LOG ? -323.4 : -DBL_MAX / 2;
	double highest = kind == AXIS_LOG ? 308.2547 : DBL_MAX / 2;

	return (struct range){MIN(MAX(range.low, lowest), highest * 0.99),
	                      MAX(MIN(range.high, highest), lowest * 0.99)};
}

/* The margin in units at one end, where the last value is `last` and labels need `room`. */
static double
margin_at(const struct axis *axis, const struct extent *extent, double last, double room,
          double length)
{
	if (axis->tight || (extent->has_base && extent->base == last))
		return 0;
	/* Bars that all run one way need no margin at their base, so this one can be wider. */
	bool one_way = extent->has_base &&
	               (extent->base == extent->values.low || extent->base == extent->values.high);

	return MIN(MAX(MAX(12, 0.04 * length), room), (one_way ? 0.65 : 0.35) * length);
}

static struct range
choose_measures(const struct scale *scale, const struct axis *axis, const struct extent *extent)
{
	struct range values = extent->any ? extent->values : (struct range){1, 1};
	bool fixed_low = axis->has_fixed && !isnan(axis->fixed.low);
	bool fixed_high = axis->has_fixed && !isnan(axis->fixed.high);
	double length = fabs(scale->end - scale->start);
	double below =
	    fixed_low ? 0 : margin_at(axis, extent, values.low, extent->room_low, length);
	double above =
	    fixed_high ? 0 : margin_at(axis, extent, values.high, extent->room_high, length);
	struct range range = {
	    axis_measure(fixed_low ? axis->fixed.low : values.low, axis->kind == AXIS_LOG),
	    axis_measure(fixed_high ? axis->fixed.high : values.high, axis->kind == AXIS_LOG)};

	if (is_too_narrow(axis->kind, range)) {
		double middle = fixed_high ? range.high : range.low;
		double reach = lone_reach(scale, middle);
		bool rises_only = !fixed_high && (fixed_low || extent->has_base);
		bool falls_only = fixed_high && !fixed_low;

		range = (struct range){middle - reach * !rises_only, middle + reach * !falls_only};
		range = representable(axis->kind, range);
	}
	double unit = (range.high - range.low) / (length - below - above);

	range = (struct range){range.low - below * unit, range.high + above * unit};
	if (extent->spare > 0 && !fixed_high) {
		double before =
		    axis_measure(extent->spare_after, axis->kind == AXIS_LOG) - range.low;

		range.high =
		    MAX(range.high, range.low + before / MAX(1 - extent->spare / length, 0.55));
	}
	return representable(axis->kind, range);
}

struct scale
scale_make(const struct axis *axis, const struct extent *extent, double start, double end)
{
	struct scale scale = {.kind = axis->kind,
	                      .whole = axis->whole || !extent->has_fraction,
	                      .ticks = axis->ticks,
	                      .base_unit = axis->base_unit,
	                      .tick_values = axis->tick_values,
	                      .tick_count = axis->tick_count,
	                      .start = axis->reversed ? end : start,
	                      .end = axis->reversed ? start : end};

	scale.binary = axis->kind == AXIS_LOG && !extent->has_fraction && !extent->has_odd_factor &&
	               !axis->has_fixed && !axis->base_unit &&
	               extent->values.high >= 4 * extent->values.low && extent->any &&
	               extent->values.high < 0x1p60;
	if (axis->kind == AXIS_LOG && axis->ticks == TICKS_BYTES)
		scale.binary = true;
	if (axis->kind == AXIS_CATEGORY)
		scale.measures =
		    (struct range){-0.25, (double)MAX(axis->category_count, 1) / 2 - 0.25};
	else
		scale.measures = choose_measures(&scale, axis, extent);
	scale.values = (struct range){value_of(axis->kind, scale.measures.low),
	                              value_of(axis->kind, scale.measures.high)};
	scale.in_powers =
	    axis->kind == AXIS_LOG && (scale.measures.low <= -5 || scale.measures.high >= 6);
	return scale;
}

double
scale_place(const struct scale *scale, double value)
{
	double share = (axis_measure(value, scale->kind == AXIS_LOG) - scale->measures.low) /
	               (scale->measures.high - scale->measures.low);
	double place = scale->start + share * (scale->end - scale->start);

	return MAX(MIN(place, FURTHEST_PLACE), -FURTHEST_PLACE);
}

double
scale_place_within(const struct scale *scale, double value)
{
	if (scale->kind == AXIS_LOG && value <= 0)
		return scale->start;
	double place = scale_place(scale, value);

	return MIN(MAX(place, MIN(scale->start, scale->end)), MAX(scale->start, scale->end));
}

bool
scale_holds(const struct scale *scale, double value)
{
	return (scale->kind != AXIS_LOG || value > 0) &&
	       fabs(scale_place(scale, value) - scale_place_within(scale, value)) <= 0.01;
}
