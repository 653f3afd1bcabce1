#include "formats/pytorch/inputs.h"

#include <math.h>

/* The last entry stands for any other type. */
static const struct dtype dtypes[] = {
    {6, "float32", "float|Float", 4, KIND_FLOAT, PRECISION_FP32},
    {15, "bfloat16", "BFloat16", 2, KIND_FLOAT, PRECISION_BF16},
    {5, "float16", "Half", 2, KIND_FLOAT, PRECISION_FP16},
    {7, "float64", "double|Double", 8, KIND_FLOAT, PRECISION_FP64},
    {23, "float8", "Float8_e5m2|Float8_e5m2fnuz|Float8_e8m0fnu", 1, KIND_FLOAT, PRECISION_FP8},
    {24, "float8", "Float8_e4m3fn", 1, KIND_FLOAT, PRECISION_FP8},
    {26, "float8", "Float8_e4m3fnuz", 1, KIND_FLOAT, PRECISION_FP8},
    {45, "float4", "Float4_e2m1fn_x2", 1, KIND_FLOAT, PRECISION_FP4},
    {9, "complex64", "complex<float>|ComplexFloat", 8, KIND_COMPLEX, PRECISION_FP32},
    {10, "complex128", "complex<double>|ComplexDouble", 16, KIND_COMPLEX, PRECISION_FP64},
    {11, "bool", "bool|Bool", 1, KIND_BOOL, PRECISION_UNKNOWN},
    {0, "uint8", "unsigned char|Byte", 1, KIND_INTEGER, PRECISION_INT8},
    {1, "int8", "signed char|Char", 1, KIND_INTEGER, PRECISION_INT8},
    {2, "int16", "short int|short|Short", 2, KIND_INTEGER, PRECISION_UNKNOWN},
    {3, "int32", "int|Int", 4, KIND_INTEGER, PRECISION_INT32},
    {4, "int64", "long int|long|long long|__int64|Long", 8, KIND_INTEGER, PRECISION_INT64},
    {27, "uint16", "short unsigned int|unsigned short|UInt16", 2, KIND_INTEGER, PRECISION_UNKNOWN},
    {28, "uint32", "unsigned int|UInt32", 4, KIND_INTEGER, PRECISION_INT32},
    {29, "uint64", "long unsigned int|unsigned long|UInt64", 8, KIND_INTEGER, PRECISION_INT64},
    {-1, "", "", NAN, KIND_INTEGER, PRECISION_UNKNOWN},
};

const struct dtype *
dtype_named(struct span spelling)
{
	const struct dtype *dtype = dtypes;

	if (span_starts(spelling, "c10::"))
		spelling = span_after(spelling, strlen("c10::"));
	for (; dtype->number >= 0; dtype++)
		for (struct span rest = span_of(dtype->spellings), one;
		     span_split(&rest, '|', &one);)
			if (span_equal(one, spelling))
				return dtype;
	return dtype;
}

const struct dtype *
dtype_numbered(double number)
{
	const struct dtype *dtype = dtypes;

	while (dtype->number >= 0 && dtype->number != number)
		dtype++;
	return dtype;
}

size_t
inputs_position(const struct inputs *inputs, struct span name)
{
	struct span rest = inputs->names, other;

	for (size_t position = 0; span_split(&rest, ',', &other); position++)
		if (span_equal(span_trim(other), name))
			return position;
	return SIZE_MAX;
}

/* Returns the number of distinct elements.  Only a dense tensor has strides. */
static double
read_extents(struct input *input, const struct json *extents, const struct json *strides)
{
	double distinct = input->count = 1;

	if (!json_is(extents, JSON_ARRAY) || extents->length > MOST_DIMENSIONS)
		return input->count = NAN;
	JSON_EACH (item, extents) {
		double extent = number_value(json_number(item));

		if (!(extent >= 0 && extent == floor(extent)))
			extent = NAN;
		input->repeats[input->rank] =
		    number_value(json_number(json_item(strides, input->rank))) == 0;
		distinct *= input->repeats[input->rank] ? fmin(extent, 1) : extent;
		input->count *= extent;
		input->extents[input->rank++] = extent;
	}
	input->is_sparse = input->rank && json_is(strides, JSON_ARRAY) && strides->length == 0;
	return distinct;
}

/* PyTorch leaves out the sizes of a long list, which then looks empty. */
static double
read_list(struct input *input, const struct json *tensors, const struct json *strides,
          double omitted_count)
{
	const struct json *stride = json_first(strides);
	double distinct = input->count = json_first(tensors) ? 0 : omitted_count;

	JSON_EACH (extents, tensors) {
		struct input tensor = {0};

		distinct += read_extents(&tensor, extents, stride);
		input->count += tensor.count;
		input->is_sparse |= tensor.is_sparse;
		stride = stride ? json_next(strides, stride) : NULL;
	}
	input->extents[input->rank++] = input->count;
	return distinct;
}

struct input
input_at(const struct inputs *inputs, size_t position)
{
	const struct json *extents = json_item(inputs->dimensions, position);
	const struct json *strides = json_item(inputs->strides, position);
	struct span type = json_text(json_item(inputs->types, position));
	struct input input = {
	    .is_tensor = extents && type.length && !span_is_listed(type, "Scalar ScalarList"),
	    .is_list = span_is(type, "TensorList"),
	    .dtype = *dtype_named(type),
	    .value = json_text(json_item(inputs->values, position)),
	    .lacks_value = extents && !inputs->values,
	};

	if (input.is_list) {
		input.dtype.kind = KIND_FLOAT;
		input.dtype.size = inputs->list_item_size;
		input.bytes =
		    read_list(&input, extents, strides, inputs->omitted_count) * input.dtype.size;
	} else if (input.is_tensor) {
		input.bytes = read_extents(&input, extents, strides) * input.dtype.size;
	}
	if (span_starts(input.value, "[") && span_ends(input.value, "]"))
		input.value = (struct span){input.value.text + 1, input.value.length - 2};
	return input;
}

struct input
input_named(const struct inputs *inputs, const char *name)
{
	return input_at(inputs, inputs_position(inputs, span_of(name)));
}

size_t
input_length(const struct input *input)
{
	return input->value.length ? span_count(input->value, ',') + 1 : 0;
}

double
input_item(const struct input *input, size_t index)
{
	struct span rest = input->value, item = {"", 0};

	for (size_t i = 0; i <= index && span_split(&rest, ',', &item); i++)
		continue;
	item = span_trim(item);
	if (span_is_listed(item, "True False"))
		return span_is_any_case(item, "True");
	return number_parse_real(item);
}
