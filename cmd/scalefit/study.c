#include "study.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "number/elementary.h"
#include "number/median.h"

/* Real codes change their behaviour with scale, however well the law has held so far. */
#define LEAST_DRIFT 0.125

/* Three standard deviations of a normal distribution, in median absolute deviations. */
#define OUTLIER_FENCE (3 * 1.4826)

static int
by_x_then_y(const void *left, const void *right)
{
	const struct run *a = left, *b = right;

	return a->x != b->x ? COMPARE(a->x, b->x) : COMPARE(a->y, b->y);
}

static double
log_ratio(double a, double b)
{
	return elementary_log(a) - elementary_log(b);
}

/* `ys` has room for a number for each run. */
static void
split_by_scale(struct study *study, const struct run *runs, size_t count, double *ys)
{
	size_t capacity = 0;

	for (size_t first = 0, end; first < count; first = end) {
		for (end = first; end < count && runs[end].x == runs[first].x; end++)
			ys[end] = runs[end].y;
		APPEND(study->scales, study->count, capacity,
		       (struct scale){runs[first].x, end - first,
		                      median_of_sorted(ys + first, end - first), ys[first],
		                      ys[end - 1]});
	}
}

/* How far from its scale's median a run can be, in logarithms, before it counts as an outlier. */
static double
find_fence(const struct study *study, const struct run *runs, double *distances)
{
	size_t found = 0;

	for (const struct scale *scale = study->scales; scale < study->scales + study->count;
	     runs += scale++->runs)
		for (size_t i = 0; i < scale->runs; i++)
			if (2 * i + 1 != scale->runs) /* the middle run is the median itself */
				distances[found++] = fabs(log_ratio(runs[i].y, scale->median));
	return found ? OUTLIER_FENCE * median_of(distances, found) : 0;
}

/* A mean says more than a median about a few runs, so long as no outlier can drag it. */
static void
find_typical(struct scale *scale, const struct run *runs, double fence)
{
	double sum = 0, squares = 0;

	for (size_t i = 0; i < scale->runs; i++) {
		double distance = fmax(-fence, fmin(fence, log_ratio(runs[i].y, scale->median)));

		sum += distance;
		squares += distance * distance;
	}
	scale->typical = scale->median * elementary_exp(sum / (double)scale->runs);
	scale->scatter = fmax(0, squares - sum * sum / (double)scale->runs);
}

/* The first of the two neighbouring scales that are around x, or nearest to it.  There are two. */
static const struct scale *
neighbours(const struct scale *scales, size_t count, double x)
{
	size_t low = 0, high = count - 1;

	while (high - low > 1) {
		size_t middle = (low + high) / 2;

		if (scales[middle].x <= x)
			low = middle;
		else
			high = middle;
	}
	return scales + low;
}

/* The straight line on logarithmic axes through these two scales. */
static double
along_slope(const struct scale *pair, double x)
{
	double slope = log_ratio(pair[1].median, pair[0].median) / log_ratio(pair[1].x, pair[0].x);

	return pair[1].median * elementary_exp(slope * log_ratio(x, pair[1].x));
}

static double
doublings(double a, double b)
{
	return fabs(log_ratio(a, b)) / M_LN2;
}

/* Three scales leave too few for a law without the last, so the slope of the first two is judged.
 */
static void
hold_out(struct study *study, bool is_rate)
{
	const struct scale *last = &study->scales[study->count - 1];
	struct law law = search_law(study->scales, study->count - 1, is_rate);
	double fit = law_at(&law, last->x);

	study->holdout_error = fit / last->median - 1;
	if (isnan(fit))
		fit = along_slope(last - 2, last->x);
	study->drift = LEAST_DRIFT +
	               fabs(log_ratio(fit, last->median)) / fmax(1, doublings(last->x, last[-1].x));
}

/* Without repeats, the runs' median distance from the law is all that shows their spread. */
static double
usual_miss(const struct study *study)
{
	double *misses = allocate(study->count, sizeof *misses);

	for (size_t i = 0; i < study->count; i++) {
		const struct scale *scale = &study->scales[i];

		misses[i] = fabs(log_ratio(law_at(&study->law, scale->x), scale->median));
	}
	double miss = median_of(misses, study->count);

	free(misses);
	return miss;
}

struct study
study_make(struct run *runs, size_t count, bool is_rate)
{
	struct study study = {.holdout_error = NAN};
	double scatter = 0;

	if (!count)
		return study;
	qsort(runs, count, sizeof *runs, by_x_then_y);
	double *scratch = allocate(count, sizeof *scratch);

	split_by_scale(&study, runs, count, scratch);
	double fence = find_fence(&study, runs, scratch);

	free(scratch);
	for (size_t i = 0; i < study.count; runs += study.scales[i++].runs) {
		find_typical(&study.scales[i], runs, fence);
		scatter += study.scales[i].scatter;
	}
	study.law = search_law(study.scales, study.count, is_rate);
	if (!study.law.count)
		return study;
	study.noise = 2 * (count > study.count ? sqrt(scatter / (double)(count - study.count))
	                                       : usual_miss(&study));
	hold_out(&study, is_rate);
	return study;
}

struct estimate
study_estimate(const struct study *study, double x)
{
	double fit = law_at(&study->law, x);

	if (isnan(fit))
		return (struct estimate){NAN, NAN, NAN};
	const struct scale *pair = neighbours(study->scales, study->count, x);
	double line = along_slope(pair, x);
	double drift = study->drift * fmin(doublings(x, pair[0].x), doublings(x, pair[1].x));
	double reach = elementary_exp(sqrt(study->noise * study->noise + drift * drift));

	return (struct estimate){fit, fmin(fit, line) / reach, fmax(fit, line) * reach};
}

void
study_free(struct study *study)
{
	free(study->scales);
}
