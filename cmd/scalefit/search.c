#include "search.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "number/elementary.h"

/* Misfits smaller than this are rounding, which must not choose between laws. */
#define LEAST_VARIANCE 1e-12

/* Real runs stray from any law by about this much, so a smaller bump earns no term. */
#define USUAL_STRAY 0.02

/* A rise or a fall of this factor is no noise. */
#define CLEAR_CHANGE 1.15

/* A scale's repeats share its distance from the true law, so only this many count as evidence. */
#define MOST_REPEATS 3

/* A law that has been fitted. */
struct candidate {
	struct law law;
	double misfit, charge;
};

/* What every candidate is fitted to. */
struct search {
	size_t count;
	double *weights;       /* they add up to 1 */
	double *shares;        /* for each term, its value over y at each scale */
	double runs, variance; /* of the runs about their own scale's typical value */
	bool is_inverse;

	struct candidate *candidates;
	size_t candidate_count, capacity;
};

/* A term's shares lie together, since a fit reads only a few terms. */
static double *
shares_of(const struct search *search, const struct term *term)
{
	return search->shares + (size_t)(term - law_terms) * search->count;
}

/* Solves the normal equations in place, leaving the answer in the last column. */
static bool
solve(double matrix[MOST_TERMS][MOST_TERMS + 1], int count)
{
	for (int pivot = 0; pivot < count; pivot++) {
		double divisor = matrix[pivot][pivot];

		if (!(divisor > 0 && isfinite(divisor)))
			return false;
		for (int column = 0; column <= count; column++)
			matrix[pivot][column] /= divisor;
		for (int row = 0; row < count; row++) {
			double factor = row == pivot ? 0 : matrix[row][pivot];

			for (int column = 0; column <= count; column++)
				matrix[row][column] -= factor * matrix[pivot][column];
		}
	}
	return true;
}

static bool
fit(const struct search *search, struct law *law)
{
	double matrix[MOST_TERMS][MOST_TERMS + 1] = {{0}};

	for (size_t i = 0; i < search->count; i++) {
		for (int row = 0; row < law->count; row++) {
			double share = search->weights[i] * shares_of(search, law->terms[row])[i];

			for (int column = 0; column < law->count; column++)
				matrix[row][column] +=
				    share * shares_of(search, law->terms[column])[i];
			matrix[row][law->count] += share;
		}
	}
	if (!solve(matrix, law->count))
		return false;
	for (int i = 0; i < law->count; i++)
		law->coefficients[i] = matrix[i][law->count];
	return true;
}

/* The weighted mean of the squared relative errors; NaN if the law is not positive throughout. */
static double
misfit(const struct search *search, const struct law *law)
{
	double total = 0;

	for (size_t i = 0; i < search->count; i++) {
		double ratio = 0;

		for (int t = 0; t < law->count; t++)
			ratio += law->coefficients[t] * shares_of(search, law->terms[t])[i];
		if (!(ratio > 0))
			return NAN;
		total += search->weights[i] * (ratio - 1) * (ratio - 1);
	}
	return total;
}

/*
 * Terms are costs, so none is negative.  The exception is the constant beside a term that grows, as
 * in x - 1 messages: that law cannot fall to zero as x rises.  A cost of communication is charged
 * by its steepness, since one slow run at the largest scale would otherwise turn the law upwards.
 */
static double
charge(const struct law *law)
{
	double total = 0;

	for (int i = 0; i < law->count; i++) {
		total += law->terms[i]->charge;
		if (i > 0 && law->terms[i - 1]->is_work)
			total += CHARGE_RARE * law->terms[i]->power;
		if (law->coefficients[i] > 0)
			continue;
		if (law->terms[i] != LAW_CONSTANT || law->count != 2 || law->terms[1]->power < 0)
			return NAN;
		total += CHARGE_LESS_USUAL;
	}
	return total;
}

/* Whether it has shared work, which falls with x, beside a cost that grows. */
static bool
can_turn(const struct law *law)
{
	return law->count > 1 && law->terms[law->count - 2]->is_work;
}

static void
consider(struct search *search, struct law law)
{
	if ((size_t)law.count >= search->count || !fit(search, &law))
		return;
	law.is_inverse = search->is_inverse;
	struct candidate candidate = {law, misfit(search, &law), charge(&law)};

	/* The inverse pays a trifle, so that 8 * x is not spelt 1 / (0.125 / x). */
	candidate.charge += law.is_inverse ? 1e-6 : 0;
	if (!isnan(candidate.misfit + candidate.charge))
		APPEND(search->candidates, search->candidate_count, search->capacity, candidate);
}

/* A logarithm is negative below 1, so it is no cost there, and laws with one are ruled out. */
static void
consider_all(struct search *search, const struct scale *scales, bool is_inverse)
{
	const struct term *end = law_terms + LAW_TERMS;

	search->is_inverse = is_inverse;
	for (size_t i = 0; i < search->count; i++) {
		double y = is_inverse ? 1 / scales[i].typical : scales[i].typical;

		for (const struct term *term = law_terms; term < end; term++)
			shares_of(search, term)[i] =
			    term->logs && scales[0].x < 1 ? NAN : term_at(term, scales[i].x) / y;
	}
	consider(search, (struct law){1, {LAW_CONSTANT}});
	for (const struct term *term = LAW_CONSTANT + 1; term < end; term++) {
		consider(search, (struct law){1, {term}});
		consider(search, (struct law){2, {LAW_CONSTANT, term}});
		for (const struct term *cost = law_terms; term->is_work && cost < end; cost++) {
			if (cost->is_overhead) {
				consider(search, (struct law){2, {term, cost}});
				consider(search, (struct law){3, {LAW_CONSTANT, term, cost}});
			}
		}
	}
}

/* A scale weighs half as much as the next larger, or less of a drop if x is not twice as large. */
static void
weigh(struct search *search, const struct scale *scales)
{
	double weight = 1, total = 0;

	for (size_t i = search->count; i-- > 0;) {
		search->weights[i] = weight;
		total += weight;
		if (i > 0)
			weight *= fmax(0.5, scales[i - 1].x / scales[i].x);
		search->runs += (double)scales[i].runs;
		search->variance += scales[i].scatter;
	}
	for (size_t i = 0; i < search->count; i++)
		search->weights[i] /= total;
	search->variance /= search->runs;
	search->runs = fmin(search->runs, MOST_REPEATS * (double)search->count);
}

/* Whether the cost clearly falls, and is clearly higher again at each of the last two scales. */
static bool
has_turned(const struct scale *scales, size_t count, bool is_rate)
{
	double sign = is_rate ? -1 : 1, least = INFINITY, clear = elementary_log(CLEAR_CHANGE);

	for (size_t i = 0; i < count; i++)
		least = fmin(least, sign * elementary_log(scales[i].typical));
	return sign * elementary_log(scales[0].typical) > least + clear &&
	       sign * elementary_log(scales[count - 2].typical) > least + clear &&
	       sign * elementary_log(scales[count - 1].typical) > least + clear;
}

/* Leaves the candidates as they are if none can turn. */
static void
keep_turning_laws(struct search *search)
{
	size_t kept = 0;

	for (size_t i = 0; i < search->candidate_count; i++)
		if (can_turn(&search->candidates[i].law))
			search->candidates[kept++] = search->candidates[i];
	search->candidate_count = kept ? kept : search->candidate_count;
}

/* Misfits below the usual stray count alike, unless some law fits ten times closer than that. */
static struct law
choose_law(const struct search *search)
{
	double runs = search->runs, least_misfit = USUAL_STRAY * USUAL_STRAY, best_score = INFINITY;
	double coefficient_price = elementary_log(runs);
	struct law best = {0};

	for (size_t i = 0; i < search->candidate_count; i++)
		least_misfit = fmin(least_misfit, 100 * search->candidates[i].misfit);
	for (size_t i = 0; i < search->candidate_count; i++) {
		const struct candidate *next = &search->candidates[i];
		double variance = (search->variance + fmax(next->misfit, least_misfit)) * runs /
		                  (runs - next->law.count);
		double score = runs * elementary_log(variance + LEAST_VARIANCE) +
		               next->law.count * coefficient_price + next->charge;

		if (score < best_score) {
			best = next->law;
			best_score = score;
		}
	}
	return best;
}

struct law
search_law(const struct scale *scales, size_t count, bool is_rate)
{
	struct search search = {.count = count};

	if (count < FEWEST_SCALES)
		return (struct law){0};
	search.weights = allocate(count, sizeof *search.weights);
	search.shares = allocate(count * LAW_TERMS, sizeof *search.shares);
	weigh(&search, scales);
	consider_all(&search, scales, false);
	if (is_rate)
		consider_all(&search, scales, true);
	if (has_turned(scales, count, is_rate))
		keep_turning_laws(&search);
	struct law law = choose_law(&search);

	free(search.weights);
	free(search.shares);
	free(search.candidates);
	return law;
}
