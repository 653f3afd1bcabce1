#include "ranks.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "number/elementary.h"

/* The standard normal value that has SIGNIFICANCE / 2 above it. */
#define NORMAL_QUANTILE 1.959963984540054

/* Both sides' runs in one order. */
struct ranking {
	size_t *ties; /* how many runs have each value, from the lowest value up */
	size_t count;
	uint64_t twice_u; /* doubled, so that it is whole */
};

static struct ranking
rank(struct sample a, struct sample b)
{
	struct ranking ranking = {allocate(a.count + b.count, sizeof(size_t))};

	for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
		size_t first_i = i, first_j = j;
		double value = fmin(i < a.count ? a.values[i] : INFINITY,
		                    j < b.count ? b.values[j] : INFINITY);

		while (i < a.count && a.values[i] == value)
			i++;
		while (j < b.count && b.values[j] == value)
			j++;
		ranking.twice_u += (uint64_t)(i - first_i) * (first_j + j);
		ranking.ties[ranking.count++] = i - first_i + j - first_j;
	}
	return ranking;
}

/* Adds from[0] to from[last], which is even.  The compiler turns each pair into one vector. */
static void
add_scaled(double *restrict to, const double *restrict from, size_t last, double factor)
{
	for (size_t u = 0; u < last; u += 2) {
		to[u] += factor * from[u];
		to[u + 1] += factor * from[u + 1];
	}
	to[last] += factor * from[last];
}

/*
 * Deals the next `tied` runs, which are equal, after `dealt` lower ones.  Row k of `ways` counts,
 * for each 2U, the deals so far that gave k runs to the side of m.
 */
static void
deal(double *ways, size_t m, size_t n, size_t dealt, size_t tied)
{
	size_t width = 2 * m * n + 1, fewest = dealt > n ? dealt - n : 0;

	for (size_t k = MIN(dealt, m) + 1; k-- > fewest;) {
		size_t others = dealt - k;
		double choices = 1;

		for (size_t taken = 1; taken <= MIN(tied, m - k); taken++) {
			choices = choices * (double)(tied - taken + 1) / (double)taken;
			if (others + tied - taken > n)
				continue;
			add_scaled(ways + (k + taken) * width + taken * (2 * others + tied - taken),
			           ways + k * width, 2 * k * others, choices);
		}
	}
}

/* For each 2U from 0 to 2mn, the deals that give it, in a new array.  NULL means no ties. */
static double *
count_ways(const size_t *ties, size_t m, size_t n)
{
	size_t width = 2 * m * n + 1;
	double *ways = allocate((m + 1) * width, sizeof *ways);

	ways[0] = 1;
	for (size_t dealt = 0, tied; dealt < m + n; dealt += tied) {
		tied = ties ? *ties++ : 1;
		deal(ways, m, n, dealt, tied);
	}
	memmove(ways, ways + m * width, width * sizeof *ways);
	return reallocate(ways, width, sizeof *ways);
}

static const double *
untied_ways(struct rank_tables *tables, size_t m, size_t n)
{
	size_t sizes[] = {m, n}, known = tables->sizes.count;
	size_t number = map_add(&tables->sizes, BYTES_OF(sizes));

	if (number == known)
		APPEND(tables->ways, known, tables->capacity, count_ways(NULL, m, n));
	return tables->ways[number];
}

static double
sum(const double *ways, size_t first, size_t last)
{
	double total = 0;

	for (size_t u = first; u <= last; u++)
		total += ways[u];
	return total;
}

static double
exact_p(const double *ways, size_t twice_u, size_t most)
{
	return 2 * fmin(sum(ways, 0, twice_u), sum(ways, twice_u, most)) / sum(ways, 0, most);
}

/*
 * The share of the standard normal distribution above z, which is not negative.  libm's erfc would
 * do, but its last digit depends on the library.  These are Abramowitz and Stegun's series 26.2.11
 * and continued fraction 26.2.14.
 */
static double
normal_tail(double z)
{
	double density = elementary_exp(-z * z / 2) / sqrt(2 * M_PI), rest = 0;

	if (z < 2) {
		for (int k = 61; k > 1; k -= 2)
			rest = (1 + rest) * z * z / k;
		return 0.5 - density * z * (1 + rest);
	}
	for (int k = 120; k > 0; k--)
		rest = k / (z + rest);
	return density / (z + rest);
}

/* With the usual corrections for ties and for continuity. */
static double
approximate_p(const struct ranking *ranking, double m, double n)
{
	double runs = m + n, unlike = 0, below = 0;

	/* This adds up to (runs^3 - the sum of tied^3) / 3, without subtracting large numbers. */
	for (size_t i = 0; i < ranking->count; i++) {
		double tied = (double)ranking->ties[i];

		unlike += below * tied * (below + tied);
		below += tied;
	}
	double excess = (fabs((double)ranking->twice_u - m * n) - 1) / 2;

	if (excess <= 0)
		return 1;
	return 2 * normal_tail(excess / sqrt(m * n * unlike / (4 * runs * (runs - 1))));
}

double
ranks_p(struct rank_tables *tables, struct sample a, struct sample b)
{
	size_t m = MIN(a.count, b.count), n = MAX(a.count, b.count);
	struct ranking ranking = a.count <= b.count ? rank(a, b) : rank(b, a);
	double p;

	if (n > MOST_EXACT_PAIRS / m) {
		p = approximate_p(&ranking, (double)m, (double)n);
	} else if (ranking.count == m + n) {
		p = exact_p(untied_ways(tables, m, n), ranking.twice_u, 2 * m * n);
	} else {
		double *ways = count_ways(ranking.ties, m, n);

		p = exact_p(ways, ranking.twice_u, 2 * m * n);
		free(ways);
	}
	free(ranking.ties);
	return fmin(p, 1);
}

uint64_t
ranks_interval_rank(struct rank_tables *tables, size_t a_count, size_t b_count)
{
	size_t m = MIN(a_count, b_count), n = MAX(a_count, b_count), u = 0;

	if (n > MOST_EXACT_PAIRS / m) {
		double pairs = (double)m * (double)n;
		double deviation = sqrt(pairs * (double)(m + n + 1) / 12);

		return (uint64_t)fmax(0, pairs / 2 - NORMAL_QUANTILE * deviation + 0.5);
	}
	const double *ways = untied_ways(tables, m, n);
	double allowed = sum(ways, 0, 2 * m * n) * SIGNIFICANCE / 2, tail = ways[0];

	while (tail <= allowed)
		tail += ways[2 * ++u];
	return u;
}

void
ranks_free(struct rank_tables *tables)
{
	for (size_t i = 0; i < tables->sizes.count; i++)
		free(tables->ways[i]);
	free(tables->ways);
	map_free(&tables->sizes);
}
