/*
 * The search works on logarithms, in units of the noise.  It finds the staircase with the least
 * cost, where each step has a price and each point costs its squared distance from its level.  That
 * cost is capped, so that a spike cannot pay for a step (Fearnhead and Rigaill, 2019).  Stairs that
 * a straight ramp fits better then become a drift, and changes that are too small are dropped.
 */
#include "staircase.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "number/elementary.h"
#include "number/median.h"

enum {
	NOISE_LAG = 12, /* points this far apart are compared, so that slow wander is noise */
	LEVELS_PER_NOISE = 4,
	MOST_LEVELS = 1 << 18,
	SHORTEST_DRIFT = 10,
	RAMP_ENDS_TRIED = 16, /* on each side, at each refinement */
	JUMP_WIDTH = 6,       /* a jump is measured between the means of so many points */
	MOST_RAMP_FAILURES = 3,
	FEWEST_FOR_MEDIAN = 5,
};

/* From the median distance between two normal values to their standard deviation. */
#define MEDIAN_GAP_TO_SIGMA 1.0484

/* A step costs this much times the logarithm of the history's length. */
#define STEP_PRICE 12.0

/* So many points, far from the old level, pay for a step.  Two spikes in a row do not. */
#define POINTS_TO_PAY 2.75

/* The largest share of a drift that can come in one jump. */
#define LARGEST_JUMP 0.4

/* Sums over the points before one, from which any stretch is fitted in constant time. */
struct prefix {
	double y, ty;
};

struct search {
	const double *values;
	double *y, *scratch;
	struct prefix *sums;
	size_t count;
	double origin, noise; /* y is (log value - origin) / noise */
	double price, cap;
	struct staircase stairs; /* with levels as y, until the end */
};

static void
scale_to_noise(struct search *search, double least_step)
{
	size_t count = search->count, lag = MAX(MIN(NOISE_LAG, count / 8), 1);
	double low = INFINITY, high = -INFINITY, *y = search->y, smallest = DBL_MAX;

	/* A count of 0 has no logarithm, so half the smallest other count stands for it. */
	for (size_t i = 0; i < count; i++)
		smallest = search->values[i] > 0 ? fmin(smallest, search->values[i]) : smallest;
	for (size_t i = 0; i < count; i++) {
		y[i] = elementary_log(search->values[i] > 0 ? search->values[i]
		                                            : fmax(smallest / 2, DBL_MIN));
		low = fmin(low, y[i]);
		high = fmax(high, y[i]);
		if (i >= lag)
			search->scratch[i - lag] = fabs(y[i] - y[i - lag]);
	}
	double least =
	    fmax(least_step / 8, fmax((high - low) * LEVELS_PER_NOISE / MOST_LEVELS, 1e-9));

	search->origin = low;
	search->noise = fmax(MEDIAN_GAP_TO_SIGMA * median_of(search->scratch, count - lag), least);
	for (size_t i = 0; i < count; i++)
		y[i] = (y[i] - low) / search->noise;
}

/* The best staircase so far that ends at some level.  Its gain is what it saves on capped costs. */
struct path {
	double gain;
	size_t last_step, level;
};

/*
 * A point changes the gain only of the levels near it.  The best gain never falls, so a step to
 * any other level can wait until a point comes near that level.  The time is thus linear.
 */
static void
find_best_paths(const struct search *search, struct path *best)
{
	double top = 0, reach = sqrt(search->cap) * LEVELS_PER_NOISE;
	struct path leader = {0};

	for (size_t i = 0; i < search->count; i++)
		top = fmax(top, search->y[i] * LEVELS_PER_NOISE);
	struct path *paths = allocate((size_t)top + 2, sizeof *paths);

	for (size_t i = 0; i < search->count; i++) {
		double at = search->y[i] * LEVELS_PER_NOISE,
		       after_step = leader.gain - search->price;
		size_t end = (size_t)MIN(at + reach, top + 1);

		for (size_t level = at > reach ? (size_t)(at - reach) + 1 : 0; level <= end;
		     level++) {
			struct path *path = &paths[level];
			double miss = (at - (double)level) / LEVELS_PER_NOISE;

			if (after_step > path->gain)
				*path = (struct path){after_step, i};
			path->gain += search->cap - miss * miss;
			if (path->gain > leader.gain)
				leader = (struct path){path->gain, path->last_step, level};
		}
		best[i] = leader;
	}
	free(paths);
}

static void
find_stairs(struct search *search)
{
	struct path *best = allocate(search->count, sizeof *best);
	struct staircase *stairs = &search->stairs;

	find_best_paths(search, best);
	for (size_t end = search->count; end > 0; end = best[end - 1].last_step)
		stairs->count++;
	stairs->plateaus = allocate(stairs->count, sizeof *stairs->plateaus);
	for (size_t end = search->count, i = stairs->count; end > 0; end = best[end - 1].last_step)
		stairs->plateaus[--i] = (struct plateau){
		    best[end - 1].last_step, end, (double)best[end - 1].level / LEVELS_PER_NOISE};
	free(best);
}

/* Drifts */

/* A spike is replaced by its level, so that least squares can be trusted. */
static void
add_up_without_spikes(struct search *search)
{
	const struct plateau *plateau = search->stairs.plateaus;

	for (size_t i = 0; i < search->count; i++) {
		plateau += i == plateau->end;
		double miss = search->y[i] - plateau->level;
		double y = miss * miss < search->cap ? search->y[i] : plateau->level;

		search->sums[i + 1] =
		    (struct prefix){search->sums[i].y + y, search->sums[i].ty + (double)i * y};
	}
}

static double
sum_of(const struct search *search, size_t first, size_t end)
{
	return search->sums[end].y - search->sums[first].y;
}

/* Flat at `from` up to the point `start`, straight to the point `stop`, and then flat at `to`. */
struct ramp {
	size_t start, stop;
	double from, to;
	double explained; /* of the sum of squares */
};

/* Least squares on the points from first to before end. */
static struct ramp
fit_ramp(const struct search *search, size_t first, size_t end, size_t start, size_t stop)
{
	double count = (double)(end - first), length = (double)(stop - start),
	       after = (double)(end - stop);
	double y = sum_of(search, first, end);
	double x = (length - 1) / 2 + after,
	       xx = (length - 1) * (2 * length - 1) / (6 * length) + after;
	double xy = (search->sums[stop].ty - search->sums[start].ty -
	             (double)start * sum_of(search, start, stop)) /
	                length +
	            sum_of(search, stop, end);
	double covariance = xy - x * y / count, rise = covariance / (xx - x * x / count);
	double from = (y - rise * x) / count;

	return (struct ramp){start, stop, from, from + rise, y * y / count + rise * covariance};
}

/* It starts on the one plateau and stops on the other.  A coarse grid of ends is refined. */
static struct ramp
best_ramp(const struct search *search, const struct plateau *from, const struct plateau *to)
{
	size_t low[2] = {from->first, to->first}, high[2] = {from->end - 1, to->end - 1};
	struct ramp best = {.explained = -INFINITY};

	for (size_t strides[2] = {2, 2}; strides[0] > 1 || strides[1] > 1;) {
		for (int side = 0; side < 2; side++)
			strides[side] = (high[side] - low[side]) / RAMP_ENDS_TRIED + 1;
		for (size_t start = low[0]; start <= high[0]; start += strides[0]) {
			for (size_t stop = low[1]; stop <= high[1]; stop += strides[1]) {
				struct ramp ramp =
				    fit_ramp(search, from->first, to->end, start, stop);

				if (!(ramp.explained <= best.explained))
					best = ramp;
			}
		}
		for (int side = 0; side < 2; side++) {
			size_t at = side ? best.stop : best.start;

			low[side] = at - MIN(strides[side], at - low[side]);
			high[side] = MIN(high[side], at + strides[side]);
		}
	}
	return best;
}

static double
explained_by_mean(const struct search *search, const struct plateau *plateau)
{
	double sum = sum_of(search, plateau->first, plateau->end);

	return sum * sum / (double)(plateau->end - plateau->first);
}

/* A step with some wander beside it can fit a ramp too, but much of its rise comes at once. */
static bool
is_gradual(const struct search *search, const struct plateau *from, const struct plateau *to,
           struct ramp ramp)
{
	size_t width = MIN(JUMP_WIDTH, (ramp.stop - ramp.start) / 5);

	for (const struct plateau *stair = from + 1; stair <= to; stair++) {
		size_t at = stair->first, span = MIN(width, MIN(at - from->first, to->end - at));
		double jump =
		    (sum_of(search, at, at + span) - sum_of(search, at - span, at)) / (double)span;

		if (jump / (ramp.to - ramp.from) > LARGEST_JUMP)
			return false;
	}
	return true;
}

/*
 * The furthest plateau that a ramp from this one reaches, with a better fit than the stairs between
 * them; or NULL.  Against a single step, which is the simpler story, the ramp must win clearly.
 */
static const struct plateau *
find_drift(const struct search *search, const struct plateau *from, struct ramp *drift)
{
	const struct plateau *end = search->stairs.plateaus + search->stairs.count, *reached = NULL;
	double by_stairs = explained_by_mean(search, from);
	bool rises = from[1].level > from->level;
	int failures = 0;

	for (const struct plateau *to = from + 1;
	     to < end && (to->level > to[-1].level) == rises && failures < MOST_RAMP_FAILURES;
	     to++) {
		struct ramp ramp = best_ramp(search, from, to);
		double margin = to == from + 1 ? search->price / 6 : 0;

		by_stairs += explained_by_mean(search, to);
		failures++;
		if (ramp.stop - ramp.start >= SHORTEST_DRIFT &&
		    ramp.explained > by_stairs + margin && is_gradual(search, from, to, ramp)) {
			*drift = ramp;
			reached = to;
			failures = 0;
		}
	}
	return reached;
}

/* A drift that bends is found as several ramps, with next to no plateau between them. */
static bool
continues_drift(const struct plateau *last, struct ramp ramp)
{
	return last->ends_drift && ramp.start - last->first < SHORTEST_DRIFT &&
	       (ramp.to > ramp.from) == (last->level > last[-1].level);
}

static void
replace_stairs_by_drifts(struct search *search)
{
	struct plateau *plateaus = search->stairs.plateaus, *last = plateaus;
	struct ramp ramp;

	add_up_without_spikes(search);
	for (size_t next = 1; next < search->stairs.count; next++) {
		plateaus[next - 1] = *last;
		const struct plateau *reached = find_drift(search, &plateaus[next - 1], &ramp);

		if (!reached) {
			*++last = plateaus[next];
			continue;
		}
		next = (size_t)(reached - plateaus);
		if (!continues_drift(last, ramp)) {
			*last = (struct plateau){last->first, ramp.start + 1, ramp.from,
			                         last->ends_drift};
			last++;
		}
		*last = (struct plateau){ramp.stop, reached->end, ramp.to, true};
	}
	search->stairs.count = (size_t)(last - plateaus) + 1;
}

/* Small changes */

static double
change_into(const struct plateau *plateau)
{
	return fabs(plateau->level - plateau[-1].level);
}

/* Joins the plateau to the one before it. */
static void
absorb(struct plateau *plateau)
{
	double before = (double)(plateau[-1].end - plateau[-1].first),
	       own = (double)(plateau->end - plateau->first);

	plateau[-1].level = (before * plateau[-1].level + own * plateau->level) / (before + own);
	plateau[-1].end = plateau->end;
}

/* A change that is too small is dropped once it is seen to be smaller than the next. */
static bool
drop_small_changes(struct staircase *stairs, double least)
{
	struct plateau *first = stairs->plateaus, *last = first;
	size_t count = stairs->count;

	for (size_t next = 1; next <= count; next++) {
		while (
		    last > first && change_into(last) < least &&
		    (next == count || change_into(last) <= fabs(first[next].level - last->level)))
			absorb(last--);
		if (next < count)
			*++last = first[next];
	}
	stairs->count = (size_t)(last - first) + 1;
	return stairs->count < count;
}

/* A few points at the end of a drift say less about their level than the whole ramp does. */
static bool
has_fitted_level(const struct staircase *stairs, size_t i)
{
	const struct plateau *plateau = &stairs->plateaus[i];

	return plateau->end - plateau->first < FEWEST_FOR_MEDIAN &&
	       (plateau->ends_drift || (i + 1 < stairs->count && plateau[1].ends_drift));
}

static void
set_medians(struct search *search, const double *values)
{
	for (size_t i = 0; i < search->stairs.count; i++) {
		struct plateau *plateau = &search->stairs.plateaus[i];
		size_t count = plateau->end - plateau->first;

		if (has_fitted_level(&search->stairs, i))
			continue;
		memcpy(search->scratch, values + plateau->first, count * sizeof *values);
		plateau->level = median_of(search->scratch, count);
	}
}

struct staircase
staircase_find(const double *values, size_t count, double least_change)
{
	/* A short history gives a poor estimate of its noise, so it gets no lower price. */
	double price = STEP_PRICE * elementary_log(fmax((double)count, 100));
	double least_step = elementary_log(least_change);
	struct search search = {values,
	                        allocate(count, sizeof(double)),
	                        allocate(count, sizeof(double)),
	                        allocate(count + 1, sizeof(struct prefix)),
	                        count,
	                        .price = price,
	                        .cap = price / POINTS_TO_PAY};

	if (count < FEWEST_POINTS) {
		search.stairs = (struct staircase){allocate(1, sizeof(struct plateau)), 1};
		search.stairs.plateaus->end = count;
	} else {
		scale_to_noise(&search, least_step);
		find_stairs(&search);
		replace_stairs_by_drifts(&search);
		do
			set_medians(&search, search.y);
		while (drop_small_changes(&search.stairs, least_step / search.noise));
	}
	for (size_t i = 0; i < search.stairs.count; i++)
		search.stairs.plateaus[i].level =
		    elementary_exp(search.origin + search.stairs.plateaus[i].level * search.noise);
	set_medians(&search, values);
	free(search.y);
	free(search.scratch);
	free(search.sums);
	return search.stairs;
}

double
staircase_level(const struct plateau *plateau, size_t point)
{
	if (point >= plateau->first)
		return plateau->level;
	size_t start = plateau[-1].end - 1;
	double share = (double)(point - start) / (double)(plateau->first - start);

	return plateau[-1].level * elementary_pow(plateau->level / plateau[-1].level, share);
}
