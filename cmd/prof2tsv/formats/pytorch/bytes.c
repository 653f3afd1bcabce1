/* A formula is evaluated as it is parsed, which happens once for each distinct set of inputs. */
#include <math.h>

#include "formats/pytorch/inputs.h"

enum { MOST_ARGUMENTS = 7, DEEPEST = 16 };

/* A Triton kernel can read a few elements of a buffer in each step, as pooling does. */
enum { MOST_READS_PER_STEP = 4 };

struct parser {
	struct span rest;
	const struct inputs *inputs;
	const char *fault;
	int depth;
};

/* The value of an expression, and the input if the expression is only its name. */
struct value {
	double number;
	struct input input;
};

/* Arguments that were not given are zero. */
struct arguments {
	const struct inputs *inputs;
	struct value at[MOST_ARGUMENTS];
	size_t count;
};

/* Functions */

/* Shapes are aligned at their last dimension, and an extent of 1 stretches. */
static double
numel(const struct arguments *arguments)
{
	double count = 1;

	for (size_t back = 1; back <= MOST_DIMENSIONS; back++) {
		double extent = 1;

		for (size_t i = 0; i < arguments->count; i++) {
			const struct input *input = &arguments->at[i].input;

			if (input->rank >= back && input->extents[input->rank - back] != 1)
				extent = input->extents[input->rank - back];
		}
		count *= extent;
	}
	return count;
}

static double
itemsize(const struct arguments *arguments)
{
	double size = NAN;

	for (size_t i = 0; i < arguments->count && isnan(size); i++) {
		const struct value *value = &arguments->at[i];

		size = value->input.is_tensor ? value->input.dtype.size
		                              : dtype_numbered(value->number)->size;
	}
	return size;
}

static double
sum_itemsize(const struct arguments *arguments)
{
	const struct input *tensor = &arguments->at[1].input;

	if (isnan(arguments->at[0].number) && tensor->dtype.kind < KIND_FLOAT)
		return 8;
	return itemsize(arguments);
}

/* As torch.promote_types.  Unlike types of one size, such as the two halves, need a wider one. */
static struct dtype
promote(struct dtype a, struct dtype b)
{
	if (a.kind != b.kind)
		return a.kind > b.kind ? a : b;
	if (a.size == b.size && a.number != b.number && a.number >= 0 && b.number >= 0)
		return *dtype_numbered(a.kind == KIND_FLOAT ? 6 : 2);
	return a.size >= b.size ? a : b;
}

/* As torch.result_type: a scalar counts only if it is of a higher kind than every other input. */
static struct dtype
result_type(const struct arguments *arguments)
{
	struct dtype tensors = *dtype_named(span_of("bool")), scalars = tensors;
	bool has_tensors = false;

	for (size_t i = 0; i < arguments->count; i++) {
		const struct input *input = &arguments->at[i].input;

		has_tensors |= input->rank > 0;
		if (input->rank > 0)
			tensors = promote(tensors, input->dtype);
		else if (input->is_tensor && (i == 0 || input->dtype.kind != KIND_FLOAT))
			scalars = promote(scalars, input->dtype);
		else if (input->is_tensor || span_contains(input->value, "."))
			scalars = promote(scalars, *dtype_named(span_of("float")));
	}
	return !has_tensors || scalars.kind > tensors.kind ? scalars : tensors;
}

static double
result(const struct arguments *arguments)
{
	if (arguments->inputs->is_in_place)
		return input_at(arguments->inputs, 0).bytes;
	return numel(arguments) * result_type(arguments).size;
}

static double
float_result(const struct arguments *arguments)
{
	return result_type(arguments).kind < KIND_FLOAT ? numel(arguments) * 4 : result(arguments);
}

static double
extent_at(const struct input *tensor, double dimension)
{
	if (dimension < 0)
		dimension += (double)tensor->rank;
	if (dimension >= 0 && dimension < (double)tensor->rank)
		return tensor->extents[(size_t)dimension];
	return tensor->rank ? NAN : 1;
}

static double
size(const struct arguments *arguments)
{
	const struct input *tensor = &arguments->at[0].input, *dimensions = &arguments->at[1].input;
	size_t length = input_length(dimensions);
	double product = 1;

	if (length == 0 && !isnan(arguments->at[1].number))
		return extent_at(tensor, arguments->at[1].number);
	if (dimensions->lacks_value || length > MOST_DIMENSIONS)
		return NAN;
	for (size_t i = 0; i < length; i++)
		product *= extent_at(tensor, input_item(dimensions, i));
	return length ? product : tensor->count;
}

static double
reduced(const struct arguments *arguments)
{
	return arguments->at[0].input.count / size(arguments);
}

/* A setting of one axis, or `usual` if the call has none. */
static double
setting(const struct value *value, size_t axis, double usual)
{
	return input_length(&value->input) ? input_item(&value->input, axis) : usual;
}

/* In ceil mode, a last window that would start in the padding is dropped. */
static double
pooled(const struct arguments *arguments)
{
	const struct value *at = arguments->at;
	const struct input *tensor = &at[0].input;
	double count = tensor->count, axes = at[1].number;

	if (!(axes >= 1 && axes <= (double)tensor->rank))
		return NAN;
	for (size_t i = 0; i < (size_t)axes; i++) {
		double in = tensor->extents[tensor->rank - (size_t)axes + i];
		double kernel = setting(&at[2], i, NAN), stride = setting(&at[3], i, kernel);
		double padding = setting(&at[4], i, 0);
		double steps =
		    (in + 2 * padding - setting(&at[6], i, 1) * (kernel - 1) - 1) / stride;
		bool rounds_up = at[5].number == 1 && ceil(steps) * stride < in + padding;

		count = count / in * ((rounds_up ? ceil(steps) : floor(steps)) + 1);
	}
	return count;
}

/* The counts of a kernel's loops end its inputs.  A tiled loop has one more, and fills a buffer. */
static double
steps_of(const struct inputs *inputs, double loops)
{
	size_t position = inputs->dimensions->length;
	double steps = 1;

	for (; loops > 0 && position > 0; loops--) {
		struct input count = input_at(inputs, --position);

		steps *= input_item(&count, 0);
	}
	struct input tiles = input_at(inputs, position - 1);

	for (size_t i = 0; i < position; i++)
		if (input_at(inputs, i).count == steps * input_item(&tiles, 0))
			return steps * input_item(&tiles, 0);
	return steps;
}

/* Of a far larger buffer, such as an embedding's table, each step reads one element. */
static double
buffers(const struct arguments *arguments)
{
	const struct inputs *inputs = arguments->inputs;

	if (!inputs->dimensions)
		return NAN;
	double steps = steps_of(inputs, arguments->at[0].number), bytes = 0;

	for (size_t i = 0; i < inputs->dimensions->length; i++) {
		struct input buffer = input_at(inputs, i);
		double part = steps * buffer.dtype.size;

		bytes += buffer.bytes > MOST_READS_PER_STEP * part ? part : buffer.bytes;
	}
	return bytes;
}

static double
either(const struct arguments *arguments)
{
	return arguments->at[isnan(arguments->at[0].number) ? 1 : 0].number;
}

static double
least(const struct arguments *arguments)
{
	double a = arguments->at[0].number, b = arguments->at[1].number;

	return isnan(a) || a < b ? a : b;
}

static const struct function {
	const char *name;
	double (*call)(const struct arguments *arguments);
	size_t fewest, most; /* arguments */
} functions[] = {
    {"numel", numel, 1, MOST_ARGUMENTS},
    {"itemsize", itemsize, 1, MOST_ARGUMENTS},
    {"sum_itemsize", sum_itemsize, 2, 2},
    {"result", result, 1, MOST_ARGUMENTS},
    {"float_result", float_result, 1, MOST_ARGUMENTS},
    {"size", size, 2, 2},
    {"reduced", reduced, 2, 2},
    {"pooled", pooled, 6, 7},
    {"buffers", buffers, 1, 1},
    {"either", either, 2, 2},
    {"min", least, 2, 2},
};

/* Parsing */

static struct value parse_sum(struct parser *parser);

/* A fault drops the rest of the text, which ends every loop. */
static struct value
fail(struct parser *parser, const char *where)
{
	if (!parser->fault)
		parser->fault = where;
	parser->rest = span_after(parser->rest, parser->rest.length);
	return (struct value){NAN};
}

static bool
accept(struct parser *parser, const char *mark)
{
	bool is_next = span_starts(parser->rest, mark);

	parser->rest = span_trim(span_after(parser->rest, is_next));
	return is_next;
}

static struct span
take_word(struct parser *parser)
{
	struct span word = {parser->rest.text, 0};

	while (word.length < parser->rest.length &&
	       (ascii_is_alphanumeric(word.text[word.length]) || word.text[word.length] == '_' ||
	        word.text[word.length] == '.'))
		word.length++;
	parser->rest = span_trim(span_after(parser->rest, word.length));
	return word;
}

static struct value
parse_call(struct parser *parser, struct span name)
{
	struct arguments arguments = {parser->inputs};

	do
		arguments.at[arguments.count++] = parse_sum(parser);
	while (arguments.count < MOST_ARGUMENTS && accept(parser, ","));
	if (!accept(parser, ")"))
		return fail(parser, parser->rest.text);
	for (const struct function *f = functions; f < functions + LENGTH(functions); f++)
		if (span_is(name, f->name) && arguments.count >= f->fewest &&
		    arguments.count <= f->most)
			return (struct value){f->call(&arguments)};
	return fail(parser, name.text);
}

/* After the first input, a tensor of rank 0 is usually a Python number, and is not read. */
static struct value
parse_input(struct parser *parser, struct span name)
{
	size_t position = inputs_position(parser->inputs, name);
	struct input input = input_at(parser->inputs, position);

	if (position == SIZE_MAX)
		return fail(parser, name.text);
	if (input.is_sparse)
		return (struct value){NAN, input};
	if (name.text[0] != ascii_lower(name.text[0]))
		return (struct value){input.rank || position == 0 ? input.bytes : 0, input};
	if (accept(parser, "[")) {
		double index = number_parse_real(take_word(parser));

		if (!(index < MOST_DIMENSIONS) || !accept(parser, "]"))
			return fail(parser, name.text);
		return (struct value){input_item(&input, (size_t)index)};
	}
	double product = input_item(&input, 0);

	for (size_t i = 1; i < MIN(input_length(&input), MOST_DIMENSIONS); i++)
		product *= input_item(&input, i);
	return (struct value){product, input};
}

static struct value
parse_term(struct parser *parser)
{
	double sign = accept(parser, "-") ? -1 : 1;
	struct span word = take_word(parser);
	struct value value = {number_parse_real(word)};

	if (word.length == 0) {
		if (!accept(parser, "("))
			return fail(parser, parser->rest.text);
		value = parse_sum(parser);
		if (!accept(parser, ")"))
			return fail(parser, parser->rest.text);
	} else if (isnan(value.number)) {
		value = accept(parser, "(") ? parse_call(parser, word) : parse_input(parser, word);
	}
	value.number *= sign;
	return value;
}

static struct value
parse_product(struct parser *parser)
{
	struct value value = parse_term(parser);

	for (;;) {
		if (accept(parser, "*"))
			value = (struct value){value.number * parse_term(parser).number};
		else if (accept(parser, "/"))
			value = (struct value){value.number / parse_term(parser).number};
		else
			return value;
	}
}

static struct value
parse_sum(struct parser *parser)
{
	if (++parser->depth > DEEPEST)
		return fail(parser, parser->rest.text);
	struct value value = parse_product(parser);

	while (accept(parser, "+") || span_starts(parser->rest, "-"))
		value = (struct value){value.number + parse_product(parser).number};
	parser->depth--;
	return value;
}

double
bytes_evaluate(struct span formula, const struct inputs *inputs, const char **fault)
{
	struct parser parser = {span_trim(formula), inputs};
	double bytes = parse_sum(&parser).number;

	if (parser.rest.length)
		fail(&parser, parser.rest.text);
	*fault = parser.fault;
	return round(bytes);
}
