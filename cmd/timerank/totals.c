#include "totals.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

static void
extend(struct totals *totals, size_t count)
{
	size_t width = totals->width, added = count - totals->count;

	totals->sums =
	    reserve(totals->sums, &totals->sum_capacity, count * width, sizeof *totals->sums);
	totals->categories = reserve(totals->categories, &totals->category_capacity, count,
	                             sizeof *totals->categories);
	memset(totals->sums + totals->count * width, 0, added * width * sizeof *totals->sums);
	memset(totals->categories + totals->count, 0, added * sizeof *totals->categories);
	totals->count = count;
}

void
totals_add(struct totals *totals, size_t number, const struct sample *sample)
{
	if (UNLIKELY(number >= totals->count))
		extend(totals, number + 1);
	struct pair *sums = totals->sums + number * totals->width;

	for (size_t i = 0; i < totals->width; i++)
		sum_add(&sums[i], sample->of[i]);
	totals->categories[number] |= sample->categories;
}

struct sample
totals_result(const struct totals *totals, size_t number)
{
	struct sample result = {0};

	if (number >= totals->count)
		return result;
	result.categories = totals->categories[number];
	for (enum sum sum = 0; sum < totals->width; sum++) {
		double value = sum_value(totals->sums[number * totals->width + sum]);
		bool is_measured = sum != SUM_WEIGHT && sum != SUM_WEIGHTED_PCT &&
		                   sum != SUM_MEMORY_BOUND && sum != SUM_COMPUTE_BOUND;

		result.of[sum] = is_measured ? round_off(value) : value;
	}
	return result;
}

void
totals_prefetch(const struct totals *totals, size_t number)
{
	if (number >= totals->count)
		return;
	__builtin_prefetch(&totals->categories[number]);
	for (size_t i = 0; i < totals->width; i += 3)
		__builtin_prefetch(&totals->sums[number * totals->width + i]);
}

void
totals_free(struct totals *totals)
{
	map_free(&totals->keys);
	free(totals->sums);
	free(totals->categories);
}

double
sample_pct_of_ceiling(const struct sample *sample)
{
	const double *of = sample->of;

	return of[SUM_WEIGHT] > 0 ? round_off(of[SUM_WEIGHTED_PCT] / of[SUM_WEIGHT]) : NAN;
}

double
sample_headroom(const struct sample *sample)
{
	return sample->of[SUM_WEIGHT] > 0 ? sample->of[SUM_HEADROOM] : NAN;
}

/* Rounds at the fifteenth digit of `size`.  Powers of ten up to 1e22 are exact. */
static double
round_like(double value, double size)
{
	double scale = 1;

	if (value == 0)
		return 0;
	while (size * scale < 1e10 && scale < 1e18)
		scale *= 1e4;
	while (size * scale < 1e14 && scale < 1e22)
		scale *= 10;
	return scale > 1 && size * scale >= 1e14 ? round(value * scale) / scale + 0.0 : value;
}

double
round_off(double value)
{
	return round_like(value, value);
}

double
round_off_difference(double a, double b)
{
	return round_like(a - b, fmax(a, b));
}
