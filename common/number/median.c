#include "number/median.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"

static int
compare_doubles(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;

	return COMPARE(x, y);
}

void
sort_doubles(double *values, size_t count)
{
	if (count)
		qsort(values, count, sizeof *values, compare_doubles);
}

size_t
sort_distinct(double *values, size_t count)
{
	size_t kept = 0;

	sort_doubles(values, count);
	for (size_t i = 0; i < count; i++)
		if (kept == 0 || values[i] != values[kept - 1])
			values[kept++] = values[i];
	return kept;
}

/* Hoare's selection: afterwards nothing before values[rank] is greater, and nothing after less. */
static void
select_rank(double *values, ptrdiff_t count, ptrdiff_t rank)
{
	struct random random = {0};

	for (ptrdiff_t low = 0, high = count - 1; low < high;) {
		double pivot = values[low + (ptrdiff_t)random_below(&random, high - low + 1)];
		ptrdiff_t left = low, right = high;

		while (left <= right) {
			while (values[left] < pivot)
				left++;
			while (values[right] > pivot)
				right--;
			if (left <= right) {
				double held = values[left];

				values[left++] = values[right];
				values[right--] = held;
			}
		}
		if (right < rank)
			low = left;
		if (rank < left)
			high = right;
	}
}

double
median_of(double *values, size_t count)
{
	size_t middle = count / 2;

	if (count == 0)
		return NAN;
	select_rank(values, (ptrdiff_t)count, (ptrdiff_t)middle);
	if (count % 2)
		return values[middle];
	double below = values[0];

	for (size_t i = 1; i < middle; i++)
		below = fmax(below, values[i]);
	return below / 2 + values[middle] / 2;
}

double
median_of_sorted(const double *values, size_t count)
{
	return count ? values[(count - 1) / 2] / 2 + values[count / 2] / 2 : NAN;
}

double
quantile_of(double *values, size_t count, double fraction)
{
	if (count == 0)
		return NAN;
	double position = fraction * (double)(count - 1), part = position - floor(position);
	size_t rank = (size_t)position;

	select_rank(values, (ptrdiff_t)count, (ptrdiff_t)rank);
	if (part == 0)
		return values[rank];
	double below = values[rank], above = values[rank + 1];

	for (size_t i = rank + 2; i < count; i++)
		above = fmin(above, values[i]);
	if (!isfinite(above - below))
		return below * (1 - part) + above * part;
	/* Measuring from the nearer end keeps the result between the two. */
	return part < 0.5 ? below + (above - below) * part : above - (above - below) * (1 - part);
}
