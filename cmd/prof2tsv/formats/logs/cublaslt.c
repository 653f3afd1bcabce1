/*
 * CUBLASLT_LOG_LEVEL=2 or more.  Each product is a [Trace] line that describes its matrices, as in
 * "Adesc=[type=R_16F rows=32 cols=16 ld=32]".  A setting that has its default is left out.
 */
#include "formats/logs/log.h"

#define TRACE "[Trace][cublasLt"

struct matrix {
	double rows, columns, batch;
	bool is_shared; /* by the whole batch */
	struct element element;
};

/* Sets the fields to those in the brackets that this text opens; to none if it is not there. */
static void
read_group(struct fields *fields, struct span line, const char *opening)
{
	struct span rest = after_mark(line, opening), group = span_of("");

	span_split(&rest, ']', &group);
	fields_from_pairs(fields, group, ' ', '=');
}

static struct matrix
read_matrix(struct fields *fields, struct span line, const char *opening)
{
	read_group(fields, line, opening);
	return (struct matrix){
	    .rows = fields_number(fields, "rows", NAN),
	    .columns = fields_number(fields, "cols", NAN),
	    .batch = fields_number(fields, "batchCount", 1),
	    .is_shared = fields_number(fields, "stridedBatchOffset", 0) == 0 &&
	                 !span_contains(fields_text(fields, "batchMode"), "POINTER"),
	    .element = element_parse(fields_text(fields, "type")),
	};
}

static char
transpose_of(const struct fields *fields, const char *name)
{
	struct span value = fields_text(fields, name);

	return value.length > strlen("OP_") ? value.text[strlen("OP_")] : 'N';
}

static struct cost
cost_of(struct fields *fields, struct span line)
{
	struct matrix a = read_matrix(fields, line, "Adesc=["),
	              b = read_matrix(fields, line, "Bdesc=[");
	struct matrix c = read_matrix(fields, line, "Cdesc=["),
	              d = read_matrix(fields, line, "Ddesc=[");
	struct gemm gemm = {d.rows,    d.columns, a.columns,   d.batch,    a.element,
	                    b.element, d.element, a.is_shared, b.is_shared};

	/* A beta that lies in the device's memory is printed as "?". */
	fields_from_pairs(fields, line, ' ', '=');
	if (fabs(fields_number(fields, "beta", 0)) > 0)
		gemm.other_bytes += d.batch * d.rows * d.columns * element_bytes(c.element);
	read_group(fields, line, "computeDesc=[");
	gemm.transposes[0] = transpose_of(fields, "transa");
	gemm.transposes[1] = transpose_of(fields, "transb");
	if (gemm.transposes[0] != 'N')
		gemm.k = a.rows;
	if (span_contains(fields_text(fields, "epilogue"), "BIAS"))
		gemm.other_bytes += d.rows * element_bytes(d.element);
	struct cost cost = model_gemm(&gemm);

	if (cost.element.precision == PRECISION_FP32 &&
	    span_ends(fields_text(fields, "computeType"), "TF32"))
		cost.element.precision = PRECISION_TF32;
	return cost;
}

static void
read_line(struct log *log, struct span line)
{
	const char *trace = span_find(line, span_of(TRACE));
	struct span op;

	if (!trace)
		return;
	line = span_between(trace + strlen("[Trace]["), line.text + line.length);
	span_split(&line, ']', &op);
	if (!span_ends(op, "Matmul"))
		return;
	struct cost cost = line.text ? cost_of(&log->fields, line) : COST_UNKNOWN;

	if (cost_is_known(&cost) && span_contains(line, "computeType="))
		log_add(log, op, &cost, 1, NAN);
	else
		log_reject(log);
}

static bool
recognise(struct span line)
{
	return span_contains(line, "[cublasLt][");
}

const struct format cublaslt_format = {
    .name = "cublaslt",
    .read_line = read_line,
    .if_empty = "cuBLASLt logged no product here; run with CUBLASLT_LOG_LEVEL=2",
    .recognise_line = recognise,
};
