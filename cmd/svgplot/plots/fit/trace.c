/* Newton's interpolation, with nodes in Leja's order, stopping at the first degree that serves. */
#include "plots/fit/figure.h"

#include <float.h>
#include <stdlib.h>

#include "base/memory.h"

enum { MOST_JOINED = 2000 };

/* Its variable runs from 0 to 1 across the values. */
struct polynomial {
	int terms;
	double nodes[MOST_DEGREE + 1], coefficients[MOST_DEGREE + 1];
};

/* What is left of a value to explain, and the product of its distances from the nodes. */
struct remainder {
	double at, error, weight;
};

static struct range
range_of(const struct point *values, size_t count, bool of_y)
{
	struct range range = {INFINITY, -INFINITY};

	for (size_t i = 0; i < count; i++)
		range = range_widen(range, of_y ? values[i].y : values[i].x);
	return range;
}

/* Returns the largest error that is left. */
static double
add_term(struct polynomial *polynomial, struct remainder *rest, size_t count)
{
	struct remainder node = rest[0];
	double worst = 0;

	for (size_t i = 1; i < count; i++)
		if (fabs(rest[i].weight) > fabs(node.weight) ||
		    (fabs(rest[i].weight) == fabs(node.weight) && rest[i].at < node.at))
			node = rest[i];
	if (node.weight == 0)
		return NAN;
	double coefficient = node.error / node.weight;

	polynomial->nodes[polynomial->terms] = node.at;
	polynomial->coefficients[polynomial->terms++] = coefficient;
	for (size_t i = 0; i < count; i++) {
		rest[i].error -= coefficient * rest[i].weight;
		rest[i].weight *= rest[i].at - node.at;
		if (!(fabs(rest[i].error) <= worst))
			worst = fabs(rest[i].error);
	}
	return worst;
}

static bool
interpolate(struct polynomial *polynomial, const struct point *values, size_t count, bool rounded)
{
	struct range x = range_of(values, count, false), y = range_of(values, count, true);
	double allowed = (rounded ? 4e-3 : 1e-9) * (y.high - y.low) +
	                 256 * DBL_EPSILON * MAX(fabs(y.low), fabs(y.high));
	struct remainder *rest = allocate(count, sizeof *rest);
	double worst = INFINITY;

	for (size_t i = 0; i < count; i++)
		rest[i] =
		    (struct remainder){(values[i].x - x.low) / (x.high - x.low), values[i].y, 1};
	while (worst > allowed && polynomial->terms <= MOST_DEGREE)
		worst = add_term(polynomial, rest, count);
	free(rest);
	return worst <= allowed && isfinite(x.high - x.low);
}

static double
evaluate(const struct polynomial *polynomial, double at)
{
	double value = 0;

	for (int i = polynomial->terms - 1; i >= 0; i--)
		value = value * (at - polynomial->nodes[i]) + polynomial->coefficients[i];
	return value;
}

static int
by_x(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	return a->x != b->x ? COMPARE(a->x, b->x) : COMPARE(a->y, b->y);
}

/* These two fill the points, and return how many. */
static size_t
join(struct point *points, struct point *values, size_t count)
{
	size_t kept = MIN(count, MOST_JOINED);

	qsort(values, count, sizeof *values, by_x);
	for (size_t i = 0; i < kept; i++)
		points[i] = values[kept > 1 ? i * (count - 1) / (kept - 1) : 0];
	return kept;
}

static size_t
sample(struct point *points, const struct polynomial *polynomial, struct range x)
{
	size_t count = polynomial->terms > 2 ? FIT_TRACE_POINTS : 2;

	for (size_t i = 0; i < count; i++) {
		double at = (double)i / (double)(count - 1);

		points[i] =
		    (struct point){(1 - at) * x.low + at * x.high, evaluate(polynomial, at)};
	}
	return count;
}

struct curve
fit_trace_curve(struct figure *figure, const struct point *scaled, size_t count,
                enum fit_scale scale)
{
	struct point *points = figure_points(figure, count);
	struct curve curve = {points};

	for (size_t i = 0; i < count; i++) {
		struct point point = {scale & FIT_LOG_X ? pow(10, scaled[i].x) : scaled[i].x,
		                      scale & FIT_LOG_Y ? pow(10, scaled[i].y) : scaled[i].y};

		if (isfinite(point.x) && isfinite(point.y) && (point.y > 0 || !(scale & FIT_LOG_Y)))
			points[curve.count++] = point;
	}
	return curve;
}

struct curve
fit_trace(struct figure *figure, struct point *values, size_t count, enum fit_scale scale,
          bool rounded)
{
	struct point made[MOST_JOINED];
	struct polynomial polynomial = {0};

	for (size_t i = 0; i < count; i++)
		values[i] = (struct point){scale & FIT_LOG_X ? log10(values[i].x) : values[i].x,
		                           scale & FIT_LOG_Y ? log10(values[i].y) : values[i].y};
	struct range x = range_of(values, count, false);

	if (x.low < x.high && interpolate(&polynomial, values, count, rounded))
		count = sample(made, &polynomial, x);
	else
		count = join(made, values, count);
	return fit_trace_curve(figure, made, count, scale);
}
