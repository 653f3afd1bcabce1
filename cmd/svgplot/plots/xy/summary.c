#include "plots/xy/summary.h"

#include <float.h>

#include "layout/axes/calendar.h"
#include "number/date.h"
#include "number/median.h"
#include "number/number.h"

struct box_summary
summary_box(double *values, size_t count)
{
	double lower = quantile_of(values, count, 0.25), upper = quantile_of(values, count, 0.75);
	struct range box = {lower, upper}, whiskers = box;
	double reach = 1.5 * (box.high - box.low);

	for (size_t i = 0; i < count; i++)
		if (values[i] >= box.low - reach && values[i] <= box.high + reach)
			whiskers = range_widen(whiskers, values[i]);
	return (struct box_summary){quantile_of(values, count, 0.5), box, whiskers};
}

double
summary_bin_width(double *values, size_t count, bool is_log)
{
	double lower = axis_measure(quantile_of(values, count, 0.25), is_log);
	double upper = axis_measure(quantile_of(values, count, 0.75), is_log);

	return 2 * (upper - lower) / cbrt((double)count);
}

static double
suitable_count(struct range range, size_t count, struct binning binning)
{
	double span = axis_measure(range.high, binning.log) - axis_measure(range.low, binning.log);
	double wanted = fmax(binning.width > 0 ? span / binning.width : 0, log2((double)count) + 1);

	return fmin(wanted, (double)binning.most);
}

static void
equal_bins(struct bins *bins, struct range values, size_t count, bool is_log)
{
	bins->count = count;
	for (size_t i = 0; i <= count; i++) {
		double edge = range_at(values, is_log, (double)i / (double)count);

		/* Without the rounding, an edge at 0.3 could lie just above a value of 0.3. */
		edge = number_round(edge, 15);
		bins->edges[i] = fmin(fmax(edge, i ? bins->edges[i - 1] : values.low), values.high);
	}
	bins->edges[0] = values.low;
	bins->edges[count] = values.high;
}

/* The width is `multiple` times a power of ten.  Returns false if no such bins hold the values. */
static bool
round_bins(struct bins *bins, struct range values, int multiple, int power, struct binning binning)
{
	double width = number_shift_point(multiple, power);
	double first = floor((binning.log ? log10(values.low) : values.low) / width) - 1;

	if (!(fabs(first) < 1e14))
		return false;
	bins->count = 0;
	for (int step = 0; bins->count <= binning.most; step++) {
		double edge = number_shift_point((first + step) * multiple, power);

		edge = binning.log ? pow(10, edge) : edge;
		bins->count = edge <= values.low ? 0 : bins->count + 1;
		if (bins->count > binning.most || !isfinite(edge))
			break;
		bins->edges[bins->count] = edge;
		if (edge > values.high)
			return !binning.log || bins->edges[0] > 0;
	}
	return false;
}

/* Whole numbers get bins of a whole width.  If that is 1, each bin has its number in the middle. */
static bool
find_round_bins(struct bins *bins, struct range values, double wanted, bool whole,
                struct binning binning)
{
	double span =
	    axis_measure(values.high, binning.log) - axis_measure(values.low, binning.log);
	double width = span / wanted * (binning.log ? 1 : 2);

	if (!isnormal(width))
		return false;
	int finest = (int)floor(log10(whole ? fmax(width, 1) : width));

	for (int rank = 0; rank < 6; rank++) {
		int multiple = (int[]){1, 2, 5}[rank % 3], power = finest + rank / 3;

		if (number_shift_point(multiple, power) < 0.7 * width ||
		    !round_bins(bins, values, multiple, power, binning))
			continue;
		for (size_t i = 0; whole && multiple == 1 && power == 0 && i <= bins->count; i++)
			bins->edges[i] -= 0.5;
		return true;
	}
	return false;
}

/* The edges are a calendar's ticks, over a range that is wide enough to have one on each side. */
static bool
find_date_bins(struct bins *bins, struct range times, size_t most)
{
	double span = times.high - times.low;
	struct calendar_tick ticks[200];

	for (int step = 0; step < CALENDAR_STEPS; step++) {
		size_t count =
		    calendar_ticks((struct range){times.low - span, times.high + span + 1}, step,
		                   ticks, LENGTH(ticks));

		bins->count = 0;
		bins->edges[0] = INFINITY;
		for (size_t i = 0; i < count && bins->count < most; i++) {
			bins->count = ticks[i].time <= times.low ? 0 : bins->count + 1;
			bins->edges[bins->count] = ticks[i].time;
			if (ticks[i].time > times.high)
				return bins->edges[0] <= times.low;
		}
	}
	return false;
}

static struct range
around(double value, bool is_log)
{
	double reach =
	    is_log ? value / 20 : fmax(fabs(value) / 20, value == floor(value) ? 0.5 : 0);

	return (struct range){fmax(value - reach, -DBL_MAX), fmin(value + reach, DBL_MAX)};
}

void
summary_bins(struct bins *bins, const double *values, size_t count, struct binning binning)
{
	struct range range = {INFINITY, -INFINITY};
	bool whole = !binning.log;

	for (size_t i = 0; i < count; i++) {
		range = range_widen(range, values[i]);
		whole = whole && values[i] == floor(values[i]);
	}
	double wanted = suitable_count(range, count, binning);

	if (range.low == range.high && binning.dates)
		equal_bins(bins, (struct range){range.low, range.low + SECONDS_IN_DAY}, 1, false);
	else if (range.low == range.high)
		equal_bins(bins, around(range.low, binning.log), 1, binning.log);
	else if (binning.exact)
		equal_bins(bins, range, binning.most, binning.log);
	else if (binning.dates
	             ? !find_date_bins(bins, range, MIN((size_t)(2 * wanted), binning.most))
	             : !find_round_bins(bins, range, wanted, whole, binning))
		equal_bins(bins, range, (size_t)wanted, binning.log);
}

size_t
summary_find_bin(const struct bins *bins, double value)
{
	size_t low = 0, high = bins->count;

	while (high - low > 1) {
		size_t middle = (low + high) / 2;

		if (value >= bins->edges[middle])
			low = middle;
		else
			high = middle;
	}
	return low;
}
