#include "change.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "number/median.h"

/* The ratios of each run of one side to each of the other, split at a limit. */
struct split {
	uint64_t at_most;    /* how many are not above it */
	double below, above; /* the nearest ratio on each side */
};

/* The ratios rise along `over` and fall along `under`, so one walk finds where they cross. */
static struct split
split_by_walking(struct sample over, struct sample under, double limit)
{
	struct split split = {0, 0, INFINITY};
	size_t j = 0;

	for (size_t i = 0; i < over.count; i++) {
		while (j < under.count && over.values[i] / under.values[j] > limit)
			j++;
		split.at_most += under.count - j;
		if (j < under.count)
			split.below = MAX(split.below, over.values[i] / under.values[j]);
		if (j > 0)
			split.above = MIN(split.above, over.values[i] / under.values[j - 1]);
	}
	return split;
}

/* A ratio of the shorter side's run `few`.  It rises with `many`, which counts the other's runs. */
static double
rising_ratio(struct sample over, struct sample under, size_t few, size_t many)
{
	return over.count > under.count ? over.values[many] / under.values[few]
	                                : over.values[few] / under.values[under.count - 1 - many];
}

static struct split
split_by_searching(struct sample over, struct sample under, double limit)
{
	struct split split = {0, 0, INFINITY};
	size_t most = MAX(over.count, under.count);

	for (size_t few = 0; few < MIN(over.count, under.count); few++) {
		size_t low = 0, high = most;

		while (low < high) {
			size_t middle = low + (high - low) / 2;

			if (rising_ratio(over, under, few, middle) > limit)
				high = middle;
			else
				low = middle + 1;
		}
		split.at_most += low;
		if (low > 0)
			split.below = MAX(split.below, rising_ratio(over, under, few, low - 1));
		if (low < most)
			split.above = MIN(split.above, rising_ratio(over, under, few, low));
	}
	return split;
}

/* A long baseline would otherwise be walked dozens of times for each short series. */
static struct split
split_ratios(struct sample over, struct sample under, double limit)
{
	enum { LOPSIDED = 16 };

	return MAX(over.count, under.count) / LOPSIDED >= MIN(over.count, under.count)
	           ? split_by_searching(over, under, limit)
	           : split_by_walking(over, under, limit);
}

/* Half way in the order of doubles, so that 64 halvings are always enough.  low < high. */
static double
between(double low, double high)
{
	union {
		double real;
		uint64_t bits;
	} a = {low}, b = {high};

	a.bits += (b.bits - a.bits) / 2;
	return a.real;
}

/* The ratio of this rank, from 1, found by bisecting two that enclose it.  No pair is stored. */
static double
ranked_ratio(struct sample over, struct sample under, uint64_t rank, double low, double high)
{
	while (low < high) {
		struct split split = split_ratios(over, under, between(low, high));

		if (split.at_most >= rank)
			high = split.below;
		else
			low = split.above;
	}
	return low;
}

static void
estimate(struct change *change, struct rank_tables *tables, struct sample over, struct sample under)
{
	uint64_t pairs = (uint64_t)over.count * under.count;
	uint64_t rank = ranks_interval_rank(tables, over.count, under.count);
	double worst = over.values[0] / under.values[under.count - 1];
	double best = over.values[over.count - 1] / under.values[0];
	double lower = ranked_ratio(over, under, (pairs + 1) / 2, worst, best);
	struct split split = split_ratios(over, under, lower);
	double upper = split.at_most > pairs / 2 ? lower : split.above;

	change->speedup = lower == upper ? lower : sqrt(lower) * sqrt(upper);
	change->best = best;
	if (rank) {
		change->low = ranked_ratio(over, under, rank, worst, lower);
		change->high = ranked_ratio(over, under, pairs + 1 - rank, upper, best);
	}
}

static enum verdict
judge(const struct change *change, double percent)
{
	double faster = (100 + percent) / 100, slower = 100 / (100 + percent);

	if (change->p < SIGNIFICANCE && change->speedup >= faster && change->speedup > 1)
		return FASTER;
	if (change->p < SIGNIFICANCE && change->speedup <= slower && change->speedup < 1)
		return SLOWER;
	return change->low >= slower && change->high <= faster ? SAME : UNSURE;
}

struct change
change_measure(struct rank_tables *tables, struct sample base, struct sample new,
               struct criteria criteria)
{
	struct change change = {.base_runs = base.count, .new_runs = new.count};

	change.base = median_of_sorted(base.values, base.count);
	change.new = median_of_sorted(new.values, new.count);
	change.speedup = change.low = change.high = change.best = change.p = change.p_holm = NAN;
	if (!base.count || !new.count) {
		change.verdict = new.count ? ADDED : MISSING;
		return change;
	}
	if (criteria.higher_is_better)
		estimate(&change, tables, new, base);
	else
		estimate(&change, tables, base, new);
	change.p = ranks_p(tables, base, new);
	change.verdict = judge(&change, criteria.min_change);
	return change;
}

struct test {
	double p, *corrected;
};

static int
by_p(const void *a, const void *b)
{
	double p = ((const struct test *)a)->p, q = ((const struct test *)b)->p;

	return COMPARE(p, q);
}

void
change_correct(struct change *changes, size_t count)
{
	struct test *tests = allocate(count, sizeof *tests);
	size_t made = 0;
	double highest = 0;

	for (size_t i = 0; i < count; i++)
		if (!isnan(changes[i].p))
			tests[made++] = (struct test){changes[i].p, &changes[i].p_holm};
	qsort(tests, made, sizeof *tests, by_p);
	for (size_t i = 0; i < made; i++) {
		highest = fmax(highest, (double)(made - i) * tests[i].p);
		*tests[i].corrected = fmin(highest, 1);
	}
	free(tests);
}

bool
change_is_regression(const struct change *change, double percent)
{
	return (isnan(change->high) ? change->best : change->high) < 100 / (100 + percent);
}

bool
change_has_few_processes(const struct change *change)
{
	return change->processes && change->processes < ENOUGH_PROCESSES &&
	       (change->shares_processes || change->processes == 1) && !isnan(change->speedup);
}
