#include "operators/model.h"

#include <stdarg.h>
#include <stdio.h>

/* Beyond this an extent is a mistake, and could not be printed exactly. */
#define LARGEST_EXTENT 1e15

#define ARE_EXTENTS(...) are_extents((double[]){__VA_ARGS__}, LENGTH(((double[]){__VA_ARGS__})))

/* Element types */

/* The spellings that schema/precision.h does not know.  Each may have more text after it. */
static const struct {
	const char *start;
	struct element element;
} spellings[] = {
    /* cuBLASLt */
    {"R_64F", {PRECISION_FP64}},
    {"C_64F", {PRECISION_FP64, true}},
    {"R_32F", {PRECISION_FP32}},
    {"C_32F", {PRECISION_FP32, true}},
    {"R_16F", {PRECISION_FP16}},
    {"R_16BF", {PRECISION_BF16}},
    {"R_8F", {PRECISION_FP8}},
    {"R_6F", {PRECISION_FP6}},
    {"R_4F", {PRECISION_FP4}},
    {"R_8I", {PRECISION_INT8}},
    {"R_8U", {PRECISION_INT8}},
    {"R_32I", {PRECISION_INT32}},

    /* hipBLASLt, which has variants such as f8_fnuz_r */
    {"f8_", {PRECISION_FP8}},
    {"bf8_", {PRECISION_FP8}},
    {"bf6_", {PRECISION_FP6}},
};

struct element
element_parse(struct span name)
{
	bool is_complex = span_ends(name, "_c");

	for (size_t i = 0; i < LENGTH(spellings); i++)
		if (span_starts(name, spellings[i].start))
			return spellings[i].element;
	if (is_complex || span_ends(name, "_r"))
		name.length -= strlen("_r");
	return (struct element){precision_parse(name), is_complex};
}

struct element
element_of_letter(char letter)
{
	switch (ascii_lower(letter)) {
	case 'h':
		return (struct element){PRECISION_FP16};
	case 's':
		return (struct element){PRECISION_FP32};
	case 'd':
		return (struct element){PRECISION_FP64};
	case 'c':
		return (struct element){PRECISION_FP32, true};
	case 'z':
		return (struct element){PRECISION_FP64, true};
	default:
		return ELEMENT_UNKNOWN;
	}
}

double
element_bytes(struct element element)
{
	if (element.precision == PRECISION_UNKNOWN)
		return NAN;
	return precision_bytes(element.precision) * (element.is_complex ? 2 : 1);
}

/* Costs */

static bool
are_extents(const double *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!(values[i] >= 0 && values[i] <= LARGEST_EXTENT &&
		      values[i] == floor(values[i])))
			return false;
	return true;
}

/* A complex product and sum takes four times the operations of a real one. */
static double
flop_of(double multiply_adds, struct element element)
{
	return multiply_adds * (element.is_complex ? 8 : 2);
}

void
cost_describe(struct cost *cost, const char *format, ...)
{
	size_t length = strlen(cost->shape);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cost->shape + length, sizeof cost->shape - length, format, arguments);
	va_end(arguments);
}

/* Operands of unlike types are multiplied in the wider one. */
static struct element
wider(struct element a, struct element b)
{
	return element_bytes(b) > element_bytes(a) ? b : a;
}

struct cost
model_gemm(const struct gemm *gemm)
{
	double m = gemm->m, n = gemm->n, k = gemm->k, batch = gemm->batch;

	if (!ARE_EXTENTS(m, n, k, batch))
		return COST_UNKNOWN;
	struct cost cost = {
	    .flop = flop_of(batch * m * n * k, gemm->a),
	    .bytes = (gemm->a_count ? gemm->a_count : batch) * m * k * element_bytes(gemm->a) +
	             (gemm->b_count ? gemm->b_count : batch) * k * n * element_bytes(gemm->b) +
	             batch * m * n * element_bytes(gemm->out) + gemm->other_bytes,
	    .m = m,
	    .n = n,
	    .k = k,
	    .batch = batch,
	    .element = wider(gemm->a, gemm->b),
	};

	cost_describe(&cost, "%.0fx%.0fx%.0f%s%s", m, n, k, *gemm->transposes ? " " : "",
	              gemm->transposes);
	if (batch != 1)
		cost_describe(&cost, " batch %.0f", batch);
	return cost;
}

static double
output_extent(struct convolution_axis axis, bool is_transposed)
{
	double reach = axis.dilation * (axis.filter - 1) + 1;

	if (axis.out)
		return axis.out;
	if (is_transposed)
		return (axis.in - 1) * axis.stride - 2 * axis.padding + reach + axis.output_padding;
	return floor((axis.in + 2 * axis.padding - reach) / axis.stride) + 1;
}

/* Adds " s2" for a setting that is not the usual one, or " s2x1" if the axes differ in it. */
static void
describe_setting(struct cost *cost, char letter, const double *values, size_t count, double usual)
{
	bool differ = false;

	for (size_t i = 1; i < count; i++)
		differ |= values[i] != values[0];
	if (differ || values[0] != usual)
		cost_describe(cost, " %c%.0f", letter, values[0]);
	for (size_t i = 1; differ && i < count; i++)
		cost_describe(cost, "x%.0f", values[i]);
}

/* As "8x3x64x64 to 16, 7x7 s2 p3": the input, the output's channels, and the filter. */
static void
describe_convolution(struct cost *cost, const struct convolution *convolution)
{
	double strides[MOST_AXES] = {0}, paddings[MOST_AXES] = {0}, dilations[MOST_AXES] = {0};
	size_t count = convolution->axis_count;

	cost_describe(cost, "%.0fx%.0f", convolution->images, convolution->in_channels);
	for (size_t i = 0; i < count; i++)
		cost_describe(cost, "x%.0f", convolution->axes[i].in);
	cost_describe(cost, " to %.0f,", convolution->out_channels);
	for (size_t i = 0; i < count; i++) {
		cost_describe(cost, "%c%.0f", i ? 'x' : ' ', convolution->axes[i].filter);
		strides[i] = convolution->axes[i].stride;
		paddings[i] = convolution->axes[i].padding;
		dilations[i] = convolution->axes[i].dilation;
	}
	describe_setting(cost, 's', strides, count, 1);
	describe_setting(cost, 'p', paddings, count, 0);
	describe_setting(cost, 'd', dilations, count, 1);
	describe_setting(cost, 'g', &convolution->groups, 1, 1);
	cost_describe(cost, "%s%s", convolution->is_transposed ? " T" : "",
	              convolution->passes == PASS_DATA_GRADIENT     ? " dgrad"
	              : convolution->passes == PASS_WEIGHT_GRADIENT ? " wgrad"
	                                                            : "");
}

struct cost
model_convolution(const struct convolution *convolution)
{
	double in = convolution->images, out = convolution->images, filter = 1;
	double groups = convolution->groups, passes = __builtin_popcount(convolution->passes);
	double n = convolution->out_channels / groups, depth = convolution->in_channels / groups;

	for (size_t i = 0; i < convolution->axis_count; i++) {
		struct convolution_axis axis = convolution->axes[i];
		double extent = output_extent(axis, convolution->is_transposed);

		if (!ARE_EXTENTS(axis.in, axis.filter, axis.stride, fabs(axis.padding),
		                 axis.dilation, extent))
			return COST_UNKNOWN;
		in *= axis.in;
		out *= extent;
		filter *= axis.filter;
	}
	if (!ARE_EXTENTS(convolution->images, groups, n, depth) || !convolution->axis_count ||
	    !passes)
		return COST_UNKNOWN;
	struct cost cost = {
	    .m = convolution->is_transposed ? in : out,
	    .n = n,
	    .k = depth * filter,
	    .batch = groups,
	    .element = wider(convolution->in, convolution->weight),
	};

	cost.flop = passes * flop_of(groups * cost.m * n * cost.k, convolution->in);
	cost.bytes = passes * (in * convolution->in_channels * element_bytes(convolution->in) +
	                       groups * n * cost.k * element_bytes(convolution->weight) +
	                       out * convolution->out_channels * element_bytes(convolution->out)) +
	             convolution->bias_bytes;
	describe_convolution(&cost, convolution);
	return cost;
}

/*
 * The forward pass has one product of each size.  The backward pass computes the scores again and
 * has four more, and moves a gradient beside each tensor.
 */
struct cost
model_attention(const struct attention *attention)
{
	struct attention a = *attention;

	if (!ARE_EXTENTS(a.batch, a.heads, a.key_heads, a.queries, a.keys, a.key_size,
	                 a.value_size))
		return COST_UNKNOWN;
	double sizes = a.key_size + a.value_size;
	double scores = a.batch * a.heads * a.queries * a.keys;
	double rows = a.batch * (a.heads * a.queries + a.key_heads * a.keys);
	struct cost cost = {
	    .flop = 2 * scores * (a.is_backward ? 2 * sizes + a.key_size : sizes),
	    .bytes = rows * sizes * element_bytes(a.element) * (a.is_backward ? 2 : 1),
	    .m = a.queries,
	    .n = a.keys,
	    .k = a.key_size,
	    .batch = a.batch * a.heads,
	    .element = a.element,
	};

	if (a.is_causal && a.queries == a.keys)
		cost.flop /= 2;
	cost_describe(&cost, "%.0fx%.0fx%.0fx%.0f", a.batch, a.heads, a.queries, a.key_size);
	if (a.key_heads != a.heads || a.keys != a.queries || a.value_size != a.key_size)
		cost_describe(&cost, " v %.0fx%.0fx%.0f", a.key_heads, a.keys, a.value_size);
	cost_describe(&cost, "%s", a.is_causal ? " causal" : "");
	return cost;
}

struct cost
model_routine(enum routine routine, double m, double n, struct element element)
{
	double least = fmin(m, n), triangle = m * (m + 1) / 2;
	const struct {
		double multiply_adds, elements;
	} counts[] = {
	    [ROUTINE_DOT] = {m, 2 * m},
	    [ROUTINE_AXPY] = {m, 3 * m},
	    [ROUTINE_GEMV] = {m * n, m * n + m + n},
	    [ROUTINE_SYRK] = {m * m * n / 2, m * n + triangle},
	    [ROUTINE_TRSM] = {m * m * n / 2, triangle + 2 * m * n},
	    [ROUTINE_GETRF] = {least * least * (3 * fmax(m, n) - least) / 6, 2 * m * n},
	    [ROUTINE_POTRF] = {m * m * m / 6, 2 * triangle},
	};
	struct cost cost = COST_UNKNOWN;

	if (!ARE_EXTENTS(m, n))
		return cost;
	cost.flop = round(flop_of(counts[routine].multiply_adds, element));
	cost.bytes = counts[routine].elements * element_bytes(element);
	cost.element = element;
	return cost;
}
