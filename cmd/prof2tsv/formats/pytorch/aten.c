#include "formats/pytorch/aten.h"

#include <stdlib.h>

#include "base/embed.h"
#include "base/memory.h"
#include "io/source.h"

enum { MOST_INPUTS = 256 };

static struct element
element_of(const struct dtype *dtype)
{
	return (struct element){dtype->precision, dtype->kind == KIND_COMPLEX};
}

static double
item_named(const struct inputs *inputs, const char *name, size_t index)
{
	struct input input = input_named(inputs, name);

	return input_item(&input, index);
}

/* Products */

static struct gemm
gemm_of(const struct inputs *inputs, const struct input *a, const struct input *b)
{
	const struct dtype *out = dtype_numbered(item_named(inputs, "out_dtype", 0));

	if (isnan(out->size))
		out = a->dtype.kind == KIND_INTEGER ? dtype_named(span_of("int")) : &a->dtype;
	return (struct gemm){
	    .k = a->extents[a->rank - 1] * (a->dtype.precision == PRECISION_FP4 ? 2 : 1),
	    .batch = 1,
	    .a = element_of(&a->dtype),
	    .b = element_of(&b->dtype),
	    .out = element_of(out),
	    .other_bytes =
	        (item_named(inputs, "beta", 0) == 0 ? 0 : input_named(inputs, "Bias").bytes),
	};
}

/* [BATCH,] m, k by [BATCH,] k, n; or by a vector. */
static struct cost
product_cost(const struct inputs *inputs)
{
	struct input a = input_named(inputs, "A"), b = input_named(inputs, "B");

	if (a.rank < 2 || a.rank > 3 || (b.rank != a.rank && b.rank != 1) || a.is_sparse ||
	    b.is_sparse || input_named(inputs, "Bias").is_sparse)
		return COST_UNKNOWN;
	struct gemm gemm = gemm_of(inputs, &a, &b);

	gemm.m = a.extents[a.rank - 2];
	gemm.n = b.rank == 1 ? 1 : b.extents[b.rank - 1];
	gemm.other_bytes +=
	    input_named(inputs, "ScaleA").bytes + input_named(inputs, "ScaleB").bytes;
	if (a.rank == 3) {
		gemm.batch = a.extents[0];
		gemm.a_count = a.repeats[0];
		gemm.b_count = b.rank == 1 || b.repeats[0];
	}
	return model_gemm(&gemm);
}

/* ..., k by weights of n, k. */
static struct cost
linear_cost(const struct inputs *inputs)
{
	struct input a = input_named(inputs, "X"), b = input_named(inputs, "Weight");

	if (a.rank < 1 || b.rank != 2)
		return COST_UNKNOWN;
	struct gemm gemm = gemm_of(inputs, &a, &b);

	gemm.m = a.count / a.extents[a.rank - 1];
	gemm.n = b.extents[0];
	return model_gemm(&gemm);
}

/* Convolutions */

/* The mask says which gradients are wanted: the input's, the weights' and the bias's. */
static unsigned
passes_of(const struct inputs *inputs)
{
	if (!input_named(inputs, "Grad").is_tensor)
		return PASS_FORWARD;
	return (item_named(inputs, "mask", 0) == 1 ? PASS_DATA_GRADIENT : 0U) |
	       (item_named(inputs, "mask", 1) == 1 ? PASS_WEIGHT_GRADIENT : 0U);
}

/* The weights are out, in / groups, filter...; or if transposed in, out / groups, filter... */
static struct cost
convolution_cost(const struct inputs *inputs)
{
	struct input in = input_named(inputs, "X"), weight = input_named(inputs, "Weight");
	struct convolution convolution = {
	    .images = in.extents[0],
	    .in_channels = in.extents[1],
	    .out_channels = weight.extents[0],
	    .groups = item_named(inputs, "groups", 0),
	    .axis_count = in.rank - 2,
	    .is_transposed = item_named(inputs, "transposed", 0) == 1,
	    .passes = passes_of(inputs),
	    .in = element_of(&in.dtype),
	    .weight = element_of(&weight.dtype),
	    .out = element_of(&in.dtype),
	    .bias_bytes = input_named(inputs, "Bias").bytes,
	};

	if (in.rank < 3 || in.rank > 2 + MOST_AXES || weight.rank != in.rank)
		return COST_UNKNOWN;
	if (convolution.is_transposed)
		convolution.out_channels = weight.extents[1] * convolution.groups;
	for (size_t i = 0; i < convolution.axis_count; i++)
		convolution.axes[i] = (struct convolution_axis){
		    .in = in.extents[2 + i],
		    .filter = weight.extents[2 + i],
		    .stride = item_named(inputs, "stride", i),
		    .padding = item_named(inputs, "padding", i),
		    .dilation = item_named(inputs, "dilation", i),
		    .output_padding = item_named(inputs, "output_padding", i),
		};
	return model_convolution(&convolution);
}

/* Attention */

/* A sliding window has no model.  Nor have packed sequences, whose lengths are not recorded. */
static struct cost
attention_cost(const struct inputs *inputs, size_t heads, size_t length)
{
	struct input query = input_named(inputs, "Q"), key = input_named(inputs, "K");
	struct input value = input_named(inputs, "V");
	double window = item_named(inputs, "window", 0);

	if (query.rank != 4 || key.rank != 4 || value.rank != 4 ||
	    input_named(inputs, "Lengths").is_tensor ||
	    (window >= 0 && window + 1 < key.extents[length]))
		return COST_UNKNOWN;
	return model_attention(&(struct attention){
	    .batch = query.extents[0],
	    .heads = query.extents[heads],
	    .key_heads = key.extents[heads],
	    .queries = query.extents[length],
	    .keys = key.extents[length],
	    .key_size = query.extents[3],
	    .value_size = value.extents[3],
	    .is_causal = item_named(inputs, "causal", 0) > 0,
	    .is_backward = input_named(inputs, "Grad").is_tensor,
	    .element = element_of(&query.dtype),
	});
}

static struct cost
heads_first_cost(const struct inputs *inputs)
{
	return attention_cost(inputs, 1, 2);
}

static struct cost
length_first_cost(const struct inputs *inputs)
{
	return attention_cost(inputs, 2, 1);
}

/* Operators that only move memory */

/* The first two unlike shapes, and the first one's type.  Only a float's type is a precision. */
static void
describe_tensors(struct cost *cost, const struct inputs *inputs)
{
	struct input first = {0};

	for (size_t i = 0; i < inputs->dimensions->length; i++) {
		struct input tensor = input_at(inputs, i);

		if (tensor.rank == 0 || !(tensor.count > 0) ||
		    (first.rank && tensor.count == first.count))
			continue;
		for (size_t axis = 0; axis < tensor.rank; axis++)
			cost_describe(cost, "%s%.0f",
			              axis         ? "x"
			              : first.rank ? ", "
			                           : "",
			              tensor.extents[axis]);
		if (first.rank)
			break;
		first = tensor;
	}
	if (first.rank == 0) {
		first = input_at(inputs, 0);
		cost_describe(cost, "scalar");
	}
	if (first.dtype.kind >= KIND_FLOAT)
		cost->element = element_of(&first.dtype);
	else if (*first.dtype.name)
		cost_describe(cost, " %s", first.dtype.name);
}

/* The bytes are linear in the size of a list's elements, so two sizes give slope and offset. */
static void
count_bytes(struct operation *operation, struct span formula, struct inputs inputs)
{
	const char *fault;
	double bytes[2];

	for (int i = 0; i < 2; i++) {
		inputs.list_item_size = 4 << i;
		bytes[i] = bytes_evaluate(formula, &inputs, &fault);
	}
	if (!(bytes[0] > 0 && isfinite(bytes[1])))
		return;
	operation->list_elements = (bytes[1] - bytes[0]) / 4;
	operation->cost.bytes = 2 * bytes[0] - bytes[1];
	operation->cost.flop = 0;
	operation->lacks_sizes = inputs.omitted_count == 1;
	if (!operation->lacks_sizes)
		describe_tensors(&operation->cost, &inputs);
}

/* Whether the call has every input that the line names, with tensors where it has capitals. */
static bool
fits(const struct aten_operator *line, const struct inputs *inputs)
{
	struct span rest = line->inputs, name;
	size_t position = 0;

	for (; span_split(&rest, ',', &name); position++) {
		name = span_trim(name);
		if (name.length && !span_is(name, "_") &&
		    input_at(inputs, position).is_tensor != (*name.text != ascii_lower(*name.text)))
			return false;
	}
	return position <= inputs->dimensions->length;
}

void
aten_model(struct operation *operation, const struct aten_operator *line, struct inputs inputs)
{
	if (!json_is(inputs.dimensions, JSON_ARRAY) || inputs.dimensions->length > MOST_INPUTS)
		return;
	while (line->has_overload && !fits(line, &inputs))
		line++;
	inputs.names = line->inputs;
	inputs.is_in_place = span_ends(operation->name, "_") && !span_ends(operation->name, "__");
	inputs.list_item_size = inputs.omitted_count = NAN;
	if (!line->cost) {
		count_bytes(operation, line->formula, inputs);
		inputs.omitted_count = 1;
		if (!cost_is_known(&operation->cost) && input_at(&inputs, 0).is_list)
			count_bytes(operation, line->formula, inputs);
	} else {
		struct cost cost = line->cost(&inputs);

		/* No device states a peak for wide integers. */
		if (cost.element.precision < PRECISION_INT32)
			operation->cost = cost;
		if (input_named(&inputs, "causal").lacks_value && cost.m == cost.n) {
			operation->unmasked_flop = operation->cost.flop;
			operation->cost.flop = NAN;
		}
	}
	if (*operation->cost.shape || operation->lacks_sizes)
		operation->category = line->category;
}

/* The list of operators */

static const struct {
	const char *name;
	struct cost (*cost)(const struct inputs *inputs);
} counted_models[] = {
    {"product", product_cost},
    {"linear", linear_cost},
    {"convolution", convolution_cost},
    {"attention_bhsd", heads_first_cost},
    {"attention_bshd", length_first_cost},
};

static struct span
without_prefix(struct span name, const char *prefix)
{
	return span_starts(name, prefix) ? span_after(name, strlen(prefix)) : name;
}

/* NAME[>INNER](INPUTS) CATEGORY MODEL */
static struct aten_operator
parse_line(struct span text, struct place place)
{
	struct aten_operator line = {0};
	struct span rest = text, head;
	size_t length = 0;

	span_split(&rest, '(', &head);
	if (!span_split(&rest, ')', &line.inputs) || !rest.text)
		die_at(place, "expected a line such as: mylib::scale(X, Y) elementwise 2 * X + Y");
	span_split(&head, '>', &line.name);
	span_split(&head, '>', &line.inner);
	line.name = without_prefix(span_trim(line.name), "aten::");
	line.is_prefix = span_ends(line.name, "*");
	line.name.length -= line.is_prefix;
	for (rest = span_trim(rest); length < rest.length && rest.text[length] > ' ';)
		length++;
	line.category = category_parse((struct span){rest.text, length});
	line.formula = span_trim(span_after(rest, length));
	if (line.category == CATEGORY_UNKNOWN || category_class(line.category) != WORK_COMPUTE)
		die_at(place, "after the inputs, expected one of gemm, convolution, attention, "
		              "elementwise, normalization, reduction and other");
	for (size_t i = 0; i < LENGTH(counted_models); i++)
		if (span_is(line.formula, counted_models[i].name))
			line.cost = counted_models[i].cost;
	return line;
}

static void
check_formula(const struct aten_operator *line, struct place place)
{
	const char *fault = NULL, *end = line->formula.text + line->formula.length;

	if (!line->cost)
		bytes_evaluate(line->formula, &(struct inputs){.names = line->inputs}, &fault);
	if (fault == end)
		die_at(place, "the formula of the bytes ends early");
	if (fault)
		die_at(place, "expected a number, one of the line's inputs or a function at \"%s\"",
		       excerpt(span_between(fault, end)).text);
}

/* The tests check the built-in formulas, so that each run need not. */
static void
add_lines(struct aten_operators *operators, struct span text, struct place place, bool is_built_in)
{
	size_t first = operators->count;

	for (struct span line, content; place.line++, span_split(&text, '\n', &line);) {
		span_split(&line, '#', &content);
		if (span_trim(content).length == 0)
			continue;
		APPEND(operators->lines, operators->count, operators->capacity,
		       parse_line(span_trim(content), place));
		if (!is_built_in)
			check_formula(&operators->lines[operators->count - 1], place);
	}
	for (size_t i = first; i + 1 < operators->count; i++)
		operators->lines[i].has_overload =
		    span_equal(operators->lines[i].name, operators->lines[i + 1].name);
}

void
aten_operators_read(struct aten_operators *operators, const char *path)
{
	if (path) {
		struct source *source = source_open(path);

		buffer_add_span(&operators->user_text,
		                source_peek_all(source, "a list of operators"));
		source_close(source);
		add_lines(operators, buffer_span(&operators->user_text), (struct place){path},
		          false);
	}
	for (const struct embedded_file *file = embedded_files; file->name; file++)
		if (span_ends(span_of(file->name), ".operators"))
			add_lines(operators, file->content, (struct place){file->name}, true);
}

void
aten_operators_free(struct aten_operators *operators)
{
	free(operators->lines);
	buffer_free(&operators->user_text);
}

static const struct aten_operator *
find_line(const struct aten_operators *operators, struct span name)
{
	for (size_t i = 0; i < operators->count; i++) {
		struct span own = operators->lines[i].name, start = name;

		if (operators->lines[i].is_prefix)
			start.length = MIN(name.length, own.length);
		if (span_equal(own, start))
			return &operators->lines[i];
	}
	return NULL;
}

const struct aten_operator *
aten_find(const struct aten_operators *operators, struct span name)
{
	struct span own = without_prefix(name, "aten::");
	struct span plain = {own.text, own.length - span_ends(own, "_")};
	const struct span forms[] = {own, plain, without_prefix(own, "_foreach_"),
	                             without_prefix(plain, "_foreach_")};
	const struct aten_operator *line = NULL;

	for (size_t i = 0; i < LENGTH(forms) && !line; i++)
		line = find_line(operators, forms[i]);
	return line;
}
