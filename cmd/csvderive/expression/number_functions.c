/* Functions from numbers to a number. */
#include "expression/aggregates.h"
#include "expression/node.h"
#include "number/elementary.h"

static struct number
apply_real(const struct call *call)
{
	return value_real(call->node->function->real(number_value(call->arguments[0])));
}

static struct number
make_whole(const struct call *call)
{
	return call->arguments[0].kind == NUMBER_INTEGER ? call->arguments[0]
	                                                 : number_narrow(apply_real(call));
}

static struct number
round_to_places(const struct call *call)
{
	enum { PAST_ANY_DIGIT = 400 };

	if (call->count == 1)
		return make_whole(call);
	struct number value = call->arguments[0];
	double places = trunc(number_value(call->arguments[1]));

	if (!number_is_present(value) || isnan(places))
		return MISSING;
	places = fmax(-PAST_ANY_DIGIT, fmin(places, PAST_ANY_DIGIT));
	double shifted = number_shift_point(number_value(value), (int)places);

	if ((places >= 0 && value.kind == NUMBER_INTEGER) || !(fabs(shifted) < 0x1p53))
		return value;
	return value_real(number_shift_point(round(shifted), -(int)places));
}

static struct number
absolute(const struct call *call)
{
	struct number value = call->arguments[0];

	if (value.is_wide)
		return value;
	if (value.kind == NUMBER_INTEGER && value.integer != INT64_MIN)
		return value_integer(value.integer < 0 ? -value.integer : value.integer);
	return value_real(fabs(number_value(value)));
}

static struct number
negate_truth(const struct call *call)
{
	return number_is_present(call->arguments[0])
	           ? value_integer(!value_is_true(call->arguments[0]))
	           : MISSING;
}

/* The aggregate of the same name, across one row's arguments. */
static struct number
summarise(const struct call *call)
{
	const struct aggregate *aggregate = &aggregates[call->node->function->code];
	struct accumulator accumulator = {0};

	for (size_t i = 0; i < call->count; i++)
		aggregate_add(aggregate, &accumulator, call->frame, call->arguments[i], call->row);
	aggregate_finish(aggregate, &accumulator, 0);
	return accumulator.value;
}

const struct function number_functions[] = {
    {"!", 1, 1, TYPING_NUMBERS, evaluate_by_row, negate_truth},
    {"abs", 1, 1, TYPING_NUMBERS, evaluate_by_row, absolute},
    {"sqrt", 1, 1, TYPING_NUMBERS, evaluate_by_row, apply_real, sqrt},
    {"exp", 1, 1, TYPING_NUMBERS, evaluate_by_row, apply_real, elementary_exp},
    {"log", 1, 1, TYPING_NUMBERS, evaluate_by_row, apply_real, elementary_log},
    {"log2", 1, 1, TYPING_NUMBERS, evaluate_by_row, apply_real, elementary_log2},
    {"log10", 1, 1, TYPING_NUMBERS, evaluate_by_row, apply_real, elementary_log10},
    {"floor", 1, 1, TYPING_NUMBERS, evaluate_by_row, make_whole, floor},
    {"ceil", 1, 1, TYPING_NUMBERS, evaluate_by_row, make_whole, ceil},
    {"round", 1, 2, TYPING_NUMBERS, evaluate_by_row, round_to_places, round},
    {"min", 2, SIZE_MAX, TYPING_NUMBERS, evaluate_by_row, summarise, .code = AGGREGATE_MIN},
    {"max", 2, SIZE_MAX, TYPING_NUMBERS, evaluate_by_row, summarise, .code = AGGREGATE_MAX},
    {"mean", 2, SIZE_MAX, TYPING_NUMBERS, evaluate_by_row, summarise, .code = AGGREGATE_MEAN},
    {"median", 2, SIZE_MAX, TYPING_NUMBERS, evaluate_by_row, summarise, .code = AGGREGATE_MEDIAN},
    {0},
};
