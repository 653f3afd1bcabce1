/*
 * ONEDNN_VERBOSE=1, as oneDNN's doc/performance/verbose.md describes it.  A line has fields with
 * commas between them.  Those before "exec" vary with the version, and the last is the time.
 */
#include "base/memory.h"
#include "formats/logs/log.h"

enum { ENGINE, PRIMITIVE, IMPLEMENTATION, PROPAGATION, TENSORS, ATTRIBUTES, AUXILIARY, PROBLEM };
enum { MOST_DIMENSIONS = 12, MOST_PROBLEMS = 8192 };

/* A tensor is "src_f32::blocked:ab:f0" in version 2, and "src:f32:a:blocked:ab::f0" in 3. */
static struct element
tensor_element(struct span tensors, const char *name)
{
	for (struct span tensor, type; span_split(&tensors, ' ', &tensor);) {
		if (span_starts(tensor, "diff_"))
			tensor = span_after(tensor, strlen("diff_"));
		if (!span_starts(tensor, name) || tensor.length == strlen(name))
			continue;
		tensor = span_after(tensor, strlen(name) + 1);
		span_split(&tensor, ':', &type);
		return element_parse(type);
	}
	return ELEMENT_UNKNOWN;
}

/* An absent bias has the type undef. */
static double
bias_bytes(struct span tensors, double length)
{
	double size = element_bytes(tensor_element(tensors, "bia"));

	return isnan(size) ? 0 : length * size;
}

static struct gemm
gemm_of(struct span tensors)
{
	return (struct gemm){
	    .batch = 1,
	    .a = tensor_element(tensors, "src"),
	    .b = tensor_element(tensors, "wei"),
	    .out = tensor_element(tensors, "dst"),
	};
}

/* Takes "2x48x32:" off the problem, and returns how many extents that is. */
static size_t
take_extents(struct span *problem, double *extents)
{
	struct span operand, extent;
	size_t count = 0;

	if (span_split(problem, ':', &operand))
		while (count < MOST_DIMENSIONS && span_split(&operand, 'x', &extent))
			extents[count++] = number_parse_real(extent);
	return count;
}

/* The problem is [BATCHx]MxK:[BATCHx]KxN, and a batch extent of 1 is broadcast. */
static struct cost
matmul_cost(const struct span *fields)
{
	struct span problem = fields[PROBLEM];
	double a[MOST_DIMENSIONS], b[MOST_DIMENSIONS];
	size_t count = take_extents(&problem, a);
	struct gemm gemm = gemm_of(fields[TENSORS]);

	if (count < 2 || take_extents(&problem, b) != count)
		return COST_UNKNOWN;
	gemm.a_count = gemm.b_count = 1;
	for (size_t i = 0; i < count - 2; i++) {
		gemm.a_count *= a[i];
		gemm.b_count *= b[i];
		gemm.batch *= a[i] == 1 ? b[i] : a[i];
	}
	gemm.m = a[count - 2];
	gemm.k = a[count - 1];
	gemm.n = b[count - 1];
	gemm.other_bytes = bias_bytes(fields[TENSORS], gemm.n);
	return model_gemm(&gemm);
}

/* In a problem such as g2mb4_ic32oc48_ih28oh14, the number after these letters. */
static double
problem_value(struct span problem, const char *name, double otherwise)
{
	for (const char *at = problem.text, *end = at + problem.length; at < end;) {
		const char *letters = at;

		while (at < end && ascii_is_letter(*at))
			at++;
		const char *digits = at;

		while (at < end && (ascii_is_digit(*at) || *at == '-'))
			at++;
		if (span_is(span_between(letters, digits), name))
			return number_parse_real(span_between(digits, at));
		at += at == letters;
	}
	return otherwise;
}

static double
axis_value(struct span problem, char quantity, char axis, double otherwise)
{
	return problem_value(problem, (char[]){quantity, axis, '\0'}, otherwise);
}

/* Version 1 writes a product's problem as b4m10n20k30. */
static struct cost
old_matmul_cost(const struct span *fields)
{
	struct gemm gemm = gemm_of(fields[TENSORS]);

	gemm.batch = problem_value(fields[PROBLEM], "b", 1);
	gemm.m = problem_value(fields[PROBLEM], "m", NAN);
	gemm.n = problem_value(fields[PROBLEM], "n", NAN);
	gemm.k = problem_value(fields[PROBLEM], "k", NAN);
	gemm.other_bytes = bias_bytes(fields[TENSORS], gemm.n);
	return model_gemm(&gemm);
}

static unsigned
pass_of(struct span propagation)
{
	if (span_is(propagation, "backward_data"))
		return PASS_DATA_GRADIENT;
	return span_is(propagation, "backward_weights") ? PASS_WEIGHT_GRADIENT : PASS_FORWARD;
}

static struct cost
inner_product_cost(const struct span *fields)
{
	struct span problem = fields[PROBLEM];
	struct gemm gemm = gemm_of(fields[TENSORS]);
	unsigned pass = pass_of(fields[PROPAGATION]);

	gemm.m = problem_value(problem, "mb", NAN);
	gemm.n = problem_value(problem, "oc", NAN);
	gemm.k = problem_value(problem, "ic", NAN);
	for (const char *axis = "dhw"; *axis; axis++)
		gemm.k *= axis_value(problem, 'i', *axis, 1);
	gemm.other_bytes = bias_bytes(fields[TENSORS], gemm.n);
	struct cost cost = model_gemm(&gemm);

	if (cost_is_known(&cost) && pass != PASS_FORWARD)
		cost_describe(&cost, pass == PASS_DATA_GRADIENT ? " dgrad" : " wgrad");
	return cost;
}

static struct cost
convolution_cost(const struct span *fields)
{
	struct span problem = fields[PROBLEM];
	struct gemm types = gemm_of(fields[TENSORS]);
	struct convolution convolution = {
	    .images = problem_value(problem, "mb", NAN),
	    .in_channels = problem_value(problem, "ic", NAN),
	    .out_channels = problem_value(problem, "oc", NAN),
	    .groups = problem_value(problem, "g", 1),
	    .is_transposed = span_is(fields[PRIMITIVE], "deconvolution"),
	    .passes = pass_of(fields[PROPAGATION]),
	    .in = types.a,
	    .weight = types.b,
	    .out = types.out,
	};

	convolution.bias_bytes = bias_bytes(fields[TENSORS], convolution.out_channels);
	for (const char *axis = "dhw"; *axis; axis++)
		if (!isnan(axis_value(problem, 'i', *axis, NAN)))
			convolution.axes[convolution.axis_count++] = (struct convolution_axis){
			    .in = axis_value(problem, 'i', *axis, NAN),
			    .out = axis_value(problem, 'o', *axis, NAN),
			    .filter = axis_value(problem, 'k', *axis, NAN),
			    .stride = axis_value(problem, 's', *axis, 1),
			    .padding = axis_value(problem, 'p', *axis, 0),
			    .dilation = axis_value(problem, 'd', *axis, 0) + 1,
			};
	return model_convolution(&convolution);
}

/* "attr-post-ops:eltwise_relu+sum:0.5", or in version 1 "post_ops:'sum;eltwise_relu;';". */
static bool
has_sum_post_op(struct span attributes)
{
	return span_contains(attributes, "ops:sum") || span_contains(attributes, "+sum") ||
	       span_contains(attributes, "'sum") || span_contains(attributes, ";sum");
}

static double
output_bytes(const struct span *fields, const struct cost *cost)
{
	struct span problem = fields[PROBLEM];
	double count = cost->m * cost->n * cost->batch;

	if (span_is(fields[PRIMITIVE], "deconvolution")) {
		count = problem_value(problem, "mb", NAN) * problem_value(problem, "oc", NAN);
		for (const char *axis = "dhw"; *axis; axis++)
			count *= axis_value(problem, 'o', *axis, 1);
	}
	return count * element_bytes(tensor_element(fields[TENSORS], "dst"));
}

static struct cost
model_of(const struct span *fields)
{
	if (span_contains(fields[TENSORS], ":sparse:"))
		return COST_UNKNOWN;
	if (span_is_listed(fields[PRIMITIVE], "matmul gemm_api"))
		return span_contains(fields[PROBLEM], ":") ? matmul_cost(fields)
		                                           : old_matmul_cost(fields);
	if (span_is(fields[PRIMITIVE], "inner_product"))
		return inner_product_cost(fields);
	if (span_is_listed(fields[PRIMITIVE], "convolution deconvolution"))
		return convolution_cost(fields);
	return COST_UNKNOWN;
}

/* A primitive that has no model keeps its problem as its shape. */
static struct cost
cost_of(const struct span *fields)
{
	struct cost cost = model_of(fields);

	if (!cost_is_known(&cost))
		cost_describe(&cost, "%.*s", SPAN_ARGS(fields[PROBLEM]));
	else if (has_sum_post_op(fields[ATTRIBUTES]))
		cost.bytes += output_bytes(fields, &cost);
	if (cost.element.precision != PRECISION_FP32)
		return cost;
	if (span_contains(fields[ATTRIBUTES], "fpmath:tf32"))
		cost.element.precision = PRECISION_TF32;
	else if (span_contains(fields[ATTRIBUTES], "fpmath:bf16") &&
	         span_contains(fields[IMPLEMENTATION], "amx"))
		cost.element.precision = PRECISION_BF16;
	return cost;
}

/* oneDNN 1.0 has no field of attributes. */
static bool
split_fields(struct span text, bool may_be_1_0, struct span *fields)
{
	bool lacks_attributes = may_be_1_0 && span_count(text, ',') == PROBLEM - 1;

	for (int i = 0; i <= PROBLEM; i++)
		if (i == ATTRIBUTES && lacks_attributes)
			fields[i] = span_of("");
		else if (!span_split(&text, ',', &fields[i]))
			return false;
	return !text.text;
}

/* A log repeats a few problems, so their costs are cached.  NULL if the fields are broken. */
static const struct cost *
find_cost(struct log *log, struct span problem, bool may_be_1_0)
{
	size_t number = map_find(&log->problems, problem);
	struct span fields[PROBLEM + 1];

	if (number != MAP_ABSENT)
		return &log->costs[number];
	if (!split_fields(problem, may_be_1_0, fields))
		return NULL;
	if (log->problems.count == MOST_PROBLEMS)
		map_clear(&log->problems);
	size_t count = map_add(&log->problems, problem);

	APPEND(log->costs, count, log->cost_capacity, cost_of(fields));
	return &log->costs[count - 1];
}

/* From milliseconds.  Appending an exponent is exact, and quicker than number_shift_point. */
static double
microseconds_of(struct span text)
{
	char shifted[16];

	if (text.length + strlen("e3") > sizeof shifted || span_contains(text, "e"))
		return number_shift_point(number_parse_real(text), 3);
	memcpy(shifted, text.text, text.length);
	shifted[text.length] = 'e';
	shifted[text.length + 1] = '3';
	return number_parse_real((struct span){shifted, text.length + strlen("e3")});
}

/* Whether the text before "exec" has the start of another line too. */
static bool
is_spliced(struct span lead)
{
	const char *prefix = span_find(lead, span_of("_verbose,"));

	return prefix &&
	       span_contains(span_between(prefix + 1, lead.text + lead.length), "_verbose");
}

static void
read_line(struct log *log, struct span line)
{
	static struct tally graphs = {
	    "line of a graph was left out, since its primitives may be listed too",
	    "lines of graphs were left out, since their primitives may be listed too"};
	const char *exec = span_find(line, span_of(",exec,")), *end = line.text + line.length,
	           *time = end;
	struct span primitive;

	if (!exec)
		return;
	struct span lead = span_between(line.text, exec);
	bool is_mkldnn = span_ends(lead, "mkldnn_verbose");

	if (is_mkldnn && !span_contains(line, ",exec,cpu,") && !span_contains(line, ",exec,gpu,"))
		die_at(log->place, "this log is from MKL-DNN 0.x, whose lines lack the types; "
		                   "oneDNN 1.0 and later are read");
	if (span_contains(lead, ",graph")) {
		tally_add(&graphs, log->place, 1);
		return;
	}
	while (time[-1] != ',')
		time--;
	const char *start = exec + strlen(",exec,");
	struct span problem = span_between(start, MAX(time - 1, start));
	double time_us = microseconds_of(span_between(time, end));
	const struct cost *cost = find_cost(log, problem, is_mkldnn);

	if (!cost || !(time_us >= 0) || is_spliced(lead)) {
		log_reject(log);
		return;
	}
	for (int i = 0; i <= PRIMITIVE; i++)
		span_split(&problem, ',', &primitive);
	log_add(log, primitive, cost, 1, time_us);
}

static bool
recognise(struct span line)
{
	return span_contains(line, "dnn_verbose,") || span_contains(line, "dnnl_verbose,");
}

const struct format onednn_format = {
    .name = "onednn",
    .read_line = read_line,
    .if_empty = "oneDNN ran no primitive here; run with ONEDNN_VERBOSE=1",
    .recognise_line = recognise,
};
