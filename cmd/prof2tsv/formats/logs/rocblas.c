/*
 * rocBLAS and hipBLASLt name a product's arguments alike, in three kinds of line: a command for
 * their benchmark program, a line of YAML with a count of calls, and hipblaslt-bench's result.
 * See rocBLAS's docs/reference/logging.rst.
 */
#include <stdlib.h>

#include "formats/logs/log.h"

#define RESULT_HEADER "hipblaslt-Gflops"
#define DEVICE_LINE "Device ID "

/* The benchmark programs also take a BLAS letter for a type. */
static struct element
element_in(const struct fields *fields, const char *names, struct element otherwise)
{
	struct span name = fields_text(fields, names);

	if (name.length == 0)
		return otherwise;
	return name.length == 1 ? element_of_letter(name.text[0]) : element_parse(name);
}

/* rocblas_sgemm shows its type, and gemm_ex does not.  Each program has a default of its own. */
static struct element
usual_element(const struct fields *fields, struct span function)
{
	const char *gemm = span_find(function, span_of("gemm"));
	struct element element = {gemm ? PRECISION_FP32 : PRECISION_FP16};

	if (gemm && gemm > function.text && gemm[-1] != '_')
		element = element_of_letter(gemm[-1]);
	return element_in(fields, "r precision", element);
}

static bool
is_set(const struct fields *fields, const char *name)
{
	return span_is_listed(fields_text(fields, name), "true 1");
}

static struct cost
cost_of(const struct fields *fields, struct span function)
{
	struct element usual = usual_element(fields, function);

	/* Early versions of hipblaslt-bench print one type for all the matrices. */
	if (fields_text(fields, RESULT_HEADER).length)
		usual = element_in(fields, "d_type", usual);
	struct element c = element_in(fields, "c_type", usual);
	struct span transposes[] = {fields_text(fields, "transA transposeA"),
	                            fields_text(fields, "transB transposeB")};
	struct gemm gemm = {
	    .m = fields_number(fields, "m M sizem", NAN),
	    .n = fields_number(fields, "n N sizen", NAN),
	    .k = fields_number(fields, "k K sizek", NAN),
	    .batch = fields_number(fields, "batch_count batch", 1),
	    .a = element_in(fields, "a_type", usual),
	    .b = element_in(fields, "b_type", usual),
	    .out = element_in(fields, "d_type", c),
	    .a_count = fields_number(fields, "stride_a", NAN) == 0,
	    .b_count = fields_number(fields, "stride_b", NAN) == 0,
	};

	for (size_t i = 0; i < LENGTH(transposes); i++)
		gemm.transposes[i] = transposes[i].length ? transposes[i].text[0] : 'N';
	if (fabs(fields_number(fields, "beta", 0)) + fabs(fields_number(fields, "betai", 0)) > 0)
		gemm.other_bytes += gemm.batch * gemm.m * gemm.n * element_bytes(c);
	if (is_set(fields, "bias_vector"))
		gemm.other_bytes +=
		    gemm.m * element_bytes(element_in(fields, "bias_type", gemm.out));
	struct cost cost = model_gemm(&gemm);

	if (cost.element.precision == PRECISION_FP32 &&
	    (span_contains(fields_text(fields, "compute_type"), "xf32") ||
	     is_set(fields, "math_mode")))
		cost.element.precision = PRECISION_TF32;
	return cost;
}

/* Adds the call that the log's fields describe.  The function is `usual` unless they name one. */
static void
add_call(struct log *log, const char *usual, double time_us)
{
	const struct fields *fields = &log->fields;
	struct span function = fields_text(fields, "rocblas_function function f");
	double calls = fields_number(fields, "call_count", 1);
	struct cost cost = COST_UNKNOWN;

	if (function.length == 0)
		function = span_of(usual);
	if (!(calls >= 0)) {
		log_reject(log);
		return;
	}
	if ((span_contains(function, "gemm") || span_is(function, "matmul")) &&
	    !span_contains(function, "gemmt") && !is_set(fields, "grouped_gemm"))
		cost = cost_of(fields, function);
	/* hipBLASLt has only kernels for the matrix cores. */
	if (span_is(function, "matmul") && cost.element.precision == PRECISION_FP64)
		cost.element.precision = PRECISION_FP64_MATRIX;
	log_add(log, function, &cost, calls, time_us);
}

static void
read_call(struct log *log, struct span line, const char *usual)
{
	const char *brace = span_find(line, span_of("- {")), *end = line.text + line.length;

	if (brace ? !span_ends(line, "}") : span_ends(line, "\\")) {
		log_reject(log);
		return;
	}
	if (brace)
		fields_from_pairs(&log->fields, span_between(brace + strlen("- {"), end - 1), ',',
		                  ':');
	else
		fields_from_options(&log->fields,
		                    span_between(span_find(line, span_of("-bench ")) + 1, end));
	add_call(log, usual, NAN);
}

/* The header starts like "[0]:transA" or "[0]transA", and its one row is the next line. */
static void
read_result(struct log *log, struct span line)
{
	char *header = span_copy(line);
	const char *names = header + (*header == '[' ? strspn(header, "[0123456789]:") : 0);
	struct span row;

	if (job_next_line(log->source, &row) && fields_from_row(&log->fields, span_of(names), row))
		add_call(log, "matmul", fields_number(&log->fields, "us", NAN));
	else
		log_reject(log);
	free(header);
}

/* From "Device ID 0 : AMD Instinct MI350X gfx950:sramecc+:xnack-". */
static void
read_device(struct log *log, struct span line)
{
	const char *start = span_find(line, span_of(" : ")),
	           *end = span_find(line, span_of(" gfx"));

	log->hardware.length = 0;
	if (start && end > start + 2)
		buffer_add_span(&log->hardware, span_trim(span_between(start + 2, end)));
}

static void
read_rocblas_line(struct log *log, struct span line)
{
	read_call(log, line, "gemm");
}

/* After it has tried several solutions, hipblaslt-bench repeats the best under "Winner:". */
static void
read_hipblaslt_line(struct log *log, struct span line)
{
	bool is_repeat = log->skips_next;

	if (span_contains(line, "rocblas-Gflops"))
		die_at(log->place,
		       "rocblas-bench's result does not say its type; read it as a table, "
		       "with: csvderive -e 'dtype = \"fp32\"' -r gemm");
	log->skips_next = span_is(line, "Winner:");
	if (is_repeat || log->skips_next)
		return;
	if (span_contains(line, RESULT_HEADER))
		read_result(log, line);
	else if (span_starts(line, DEVICE_LINE))
		read_device(log, line);
	else
		read_call(log, line, "matmul");
}

static bool
recognise_rocblas(struct span line)
{
	return !span_starts(line, "#") &&
	       (span_contains(line, "rocblas-bench -") ||
	        (span_contains(line, "- {") && span_contains(line, "rocblas_function")));
}

static bool
recognise_hipblaslt(struct span line)
{
	return !span_starts(line, "#") &&
	       (span_contains(line, "hipblaslt-bench -") || span_contains(line, RESULT_HEADER) ||
	        span_is(line, "Winner:") || span_contains(line, "rocblas-Gflops") ||
	        (span_starts(line, DEVICE_LINE) && span_contains(line, " gfx")) ||
	        (span_contains(line, "- {") && span_contains(line, " function: matmul")));
}

static const struct advice rocblas_near_misses[] = {
    {"rocblas_create_handle,", "this is rocBLAS's trace; run with ROCBLAS_LAYER=2 or 4"},
    {0},
};

static const struct advice hipblaslt_near_misses[] = {
    {"][HIPBLASLT][", "this is hipBLASLt's trace; run with HIPBLASLT_LOG_MASK=32 or 64"},
    {0},
};

const struct format rocblas_format = {
    .name = "rocblas",
    .read_line = read_rocblas_line,
    .if_empty = "rocBLAS logged no call here; run with ROCBLAS_LAYER=2 or 4",
    .recognise_line = recognise_rocblas,
    .near_misses = rocblas_near_misses,
};

const struct format hipblaslt_format = {
    .name = "hipblaslt",
    .read_line = read_hipblaslt_line,
    .if_empty = "hipBLASLt logged no call here; run with HIPBLASLT_LOG_MASK=32 or 64",
    .recognise_line = recognise_hipblaslt,
    .near_misses = hipblaslt_near_misses,
};
