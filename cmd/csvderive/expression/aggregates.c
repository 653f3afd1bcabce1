#include "expression/aggregates.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/elementary.h"
#include "number/median.h"

static void
add_least(struct accumulator *least, struct number value)
{
	if (least->count == 1 || number_compare(value, least->value) < 0)
		least->value = value;
}

static void
add_most(struct accumulator *most, struct number value)
{
	if (most->count == 1 || number_compare(value, most->value) > 0)
		most->value = value;
}

static void
add_first(struct accumulator *first, struct number value)
{
	if (first->count == 1)
		first->value = value;
}

static void
add_last(struct accumulator *last, struct number value)
{
	last->value = value;
}

static struct number
kept_value(struct accumulator *accumulator)
{
	return accumulator->value;
}

static void
move_integers(struct accumulator *sum)
{
	int64_t low = sum->value.integer % (INT64_C(1) << 32);

	sum_add(&sum->reals, (double)(sum->value.integer - low));
	sum_add(&sum->reals, (double)low);
	sum->value = (struct number){NUMBER_REAL, .integer = 0};
}

/* Integers are summed apart, in value.integer.  value.kind says whether that is all there is. */
static void
add_to_sum(struct accumulator *sum, struct number value)
{
	if (value.kind == NUMBER_REAL) {
		sum->value.kind = NUMBER_REAL;
		sum_add(&sum->reals, value.real);
		return;
	}
	if (!value_can_add(sum->value.integer, value.integer))
		move_integers(sum);
	sum->value.integer += value.integer;
}

static struct number
total(struct accumulator *sum)
{
	if (sum->value.kind == NUMBER_INTEGER)
		return sum->value;
	move_integers(sum);
	return value_real(sum_value(sum->reals));
}

static struct number
mean(struct accumulator *sum)
{
	return value_real(number_value(total(sum)) / (double)sum->count);
}

/* Welford's method, on the distances from the first value so that timestamps keep their digits. */
static void
add_to_spread(struct accumulator *spread, struct number value)
{
	add_first(spread, value);
	struct number origin = spread->value;
	bool is_exact = value.kind == NUMBER_INTEGER && origin.kind == NUMBER_INTEGER &&
	                (value.integer < 0) == (origin.integer < 0);
	double distance = is_exact ? (double)(value.integer - origin.integer)
	                           : number_value(value) - number_value(origin);
	double step = distance - spread->mean;

	spread->mean += step / (double)spread->count;
	spread->squares += step * (distance - spread->mean);
}

static struct number
deviation(struct accumulator *spread)
{
	return spread->count > 1 ? value_real(sqrt(spread->squares / (double)(spread->count - 1)))
	                         : MISSING;
}

/* The product is fraction * 2^exponent, which cannot overflow.  A negative value makes it NaN. */
static void
add_to_product(struct accumulator *product, struct number value)
{
	int exponent = 0, carry;
	double fraction = number_value(value) < 0 ? NAN : frexp(number_value(value), &exponent);

	product->fraction = frexp(fraction * (product->count > 1 ? product->fraction : 1), &carry);
	if (!isnan(product->fraction))
		product->exponent += exponent + carry;
}

static struct number
geometric_mean(struct accumulator *product)
{
	double count = (double)product->count, whole = floor(product->exponent / count);
	double rest = product->exponent - whole * count;
	double root = rest < 1000
	                  ? elementary_pow(ldexp(product->fraction, (int)rest), 1 / count)
	                  : elementary_pow(2, (elementary_log2(product->fraction) + rest) / count);

	return value_real(ldexp(root, (int)whole));
}

static void
add_to_list(struct accumulator *list, struct number value)
{
	double *values = list->items =
	    reserve(list->items, &list->size, (size_t)list->count, sizeof *values);

	values[list->count - 1] = number_value(value);
}

static struct number
median(struct accumulator *list)
{
	double middle = median_of(list->items, (size_t)list->count);

	free(list->items);
	return value_real(middle);
}

static struct number
quantile(struct accumulator *list)
{
	double result = quantile_of(list->items, (size_t)list->count, list->value.real);

	free(list->items);
	return value_real(result);
}

static struct number
count(struct accumulator *accumulator)
{
	return value_integer(accumulator->count);
}

const struct aggregate aggregates[] = {
    [AGGREGATE_MIN] = {"min", TYPE_NUMBER, add_least, kept_value},
    [AGGREGATE_MAX] = {"max", TYPE_NUMBER, add_most, kept_value},
    [AGGREGATE_MEAN] = {"mean", TYPE_NUMBER, add_to_sum, mean},
    [AGGREGATE_MEDIAN] = {"median", TYPE_NUMBER, add_to_list, median},
    [AGGREGATE_COUNT] = {"count", TYPE_ANY, add_first, count},
    [AGGREGATE_FIRST] = {"first", TYPE_ANY, add_first, kept_value},
    [AGGREGATE_LAST] = {"last", TYPE_ANY, add_last, kept_value},
    [AGGREGATE_QUANTILE] = {"quantile", TYPE_NUMBER, add_to_list, quantile},
    [AGGREGATE_SUM] = {"sum", TYPE_NUMBER, add_to_sum, total},
    [AGGREGATE_ROW] = {"row", TYPE_NUMBER, add_first, count},
    [AGGREGATE_PREVIOUS] = {"previous", TYPE_ANY, add_last, kept_value},
    [AGGREGATE_FILL] = {"fill", TYPE_ANY, add_last, kept_value},
    {"stddev", TYPE_NUMBER, add_to_spread, deviation},
    {"geomean", TYPE_NUMBER, add_to_product, geometric_mean},
    {0},
};

void
aggregate_add_text(const struct aggregate *aggregate, struct accumulator *accumulator,
                   struct frame *frame, struct number value, size_t row)
{
	if (aggregate == &aggregates[AGGREGATE_FIRST] && accumulator->count > 0)
		return;
	if (frame_try_number(frame, value, row).kind == NUMBER_MISSING)
		return;
	accumulator->count++;
	if (aggregate == &aggregates[AGGREGATE_COUNT])
		return;
	struct span text = frame_text(frame, value, row);

	accumulator->items = reserve(accumulator->items, &accumulator->size, text.length, 1);
	memcpy(accumulator->items, text.text, text.length);
	accumulator->value = (struct number){NUMBER_TEXT, .integer = (int64_t)text.length};
}

/* The latest value that was added, copied since the next will overwrite its text. */
static struct number
latest(const struct accumulator *last, struct frame *frame)
{
	if (last->count == 0)
		return MISSING;
	return last->value.kind == NUMBER_TEXT
	           ? frame_copy_text(frame, (struct span){last->items, (size_t)last->value.integer})
	           : last->value;
}

struct number
aggregate_run(const struct aggregate *aggregate, struct accumulator *accumulator,
              struct frame *frame, struct number value, size_t row)
{
	int64_t seen = accumulator->count;

	if (aggregate == &aggregates[AGGREGATE_ROW])
		return value_integer(++accumulator->count);
	if (aggregate == &aggregates[AGGREGATE_FILL]) {
		aggregate_add(aggregate, accumulator, frame, value, row);
		return accumulator->count > seen ? value : latest(accumulator, frame);
	}
	struct number previous = latest(accumulator, frame);

	accumulator->count = 0;
	aggregate_add(aggregate, accumulator, frame, value, row);
	return previous;
}

void
aggregate_finish(const struct aggregate *aggregate, struct accumulator *accumulator,
                 double fraction)
{
	if (aggregate == &aggregates[AGGREGATE_QUANTILE])
		accumulator->value = value_real(fraction);
	accumulator->value = accumulator->count || aggregate == &aggregates[AGGREGATE_COUNT]
	                         ? aggregate->result(accumulator)
	                         : MISSING;
}
