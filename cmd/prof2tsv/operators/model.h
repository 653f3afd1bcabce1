/*
 * The FLOPs and the least bytes of an operator, from its shape.  A format describes a call in one
 * of the structs here, gets its cost, and hands that to output/call_table.h.
 *
 * The least bytes move each operand once.  Adding a bias is not counted among the FLOPs.  Extents
 * are doubles, so that no product overflows, and one that is unknown is NaN.  If an extent is
 * unknown, negative or not whole, there is no model and the result is COST_UNKNOWN.
 */
#ifndef OPERATORS_MODEL_H
#define OPERATORS_MODEL_H

#include <math.h>

#include "schema/precision.h"

enum { MOST_AXES = 3 };

/* The type of a tensor's elements. */
struct element {
	enum precision precision;
	bool is_complex;
};

#define ELEMENT_UNKNOWN ((struct element){PRECISION_UNKNOWN})

/* From f32_r, f64_c, R_16BF, s8 and the like. */
struct element element_parse(struct span name);

/* From the letter that starts a BLAS routine's name, in either case. */
struct element element_of_letter(char letter);

/* NaN if the type is unknown. */
double element_bytes(struct element element);

/* Of one call.  What is unknown is NaN. */
struct cost {
	double flop, bytes;
	double m, n, k, batch;
	struct element element; /* that is computed with */
	char shape[96];         /* for people, without the precision; or empty */
};

#define COST_UNKNOWN ((struct cost){NAN, NAN, NAN, NAN, NAN, NAN, {PRECISION_UNKNOWN}})

static inline bool
cost_is_known(const struct cost *cost)
{
	return !isnan(cost->flop);
}

/* Adds to the shape's text, as far as there is room. */
void cost_describe(struct cost *cost, const char *format, ...) PRINTF_LIKE(2, 3);

/* `batch` products of an m by k matrix A and a k by n matrix B. */
struct gemm {
	double m, n, k, batch;
	struct element a, b, out;
	double a_count, b_count; /* of distinct matrices, if the batch shares some; else 0 */
	double other_bytes;      /* of a bias, and of a C that is read */
	char transposes[3];      /* such as "TN", for the shape's text; or empty */
};

struct cost model_gemm(const struct gemm *gemm);

enum convolution_pass { PASS_FORWARD = 1, PASS_DATA_GRADIENT = 2, PASS_WEIGHT_GRADIENT = 4 };

/* One spatial axis.  A dilation of 1 is dense. */
struct convolution_axis {
	double in, filter, stride, padding, dilation;
	double out; /* 0 to have it worked out */
	double output_padding;
};

/* The channels are those of all the groups. */
struct convolution {
	double images, in_channels, out_channels, groups;
	struct convolution_axis axes[MOST_AXES];
	size_t axis_count;
	bool is_transposed;
	unsigned passes; /* of enum convolution_pass; each costs the same */
	struct element in, weight, out;
	double bias_bytes;
};

struct cost model_convolution(const struct convolution *convolution);

/* Fused attention.  Keys and values can have fewer heads than queries. */
struct attention {
	double batch, heads, key_heads, queries, keys, key_size, value_size;
	bool is_causal, is_backward;
	struct element element;
};

struct cost model_attention(const struct attention *attention);

/* Other routines of BLAS and LAPACK, with the extents that each takes. */
enum routine {
	ROUTINE_DOT,   /* m */
	ROUTINE_AXPY,  /* m */
	ROUTINE_GEMV,  /* of an m by n matrix */
	ROUTINE_SYRK,  /* m by m, from an m by n matrix */
	ROUTINE_TRSM,  /* an m by m triangle, with n right-hand sides */
	ROUTINE_GETRF, /* of an m by n matrix */
	ROUTINE_POTRF, /* m by m */
};

/* The leading term of the textbook's count.  A routine with one extent takes 1 for n. */
struct cost model_routine(enum routine routine, double m, double n, struct element element);

#endif
