/* The inputs of one call of an operator, as PyTorch records them, and PyTorch's element types. */
#ifndef FORMATS_PYTORCH_INPUTS_H
#define FORMATS_PYTORCH_INPUTS_H

#include "operators/model.h"
#include "json/json.h"

enum { MOST_DIMENSIONS = 12 };

/* In the order of promotion. */
enum dtype_kind { KIND_BOOL, KIND_INTEGER, KIND_FLOAT, KIND_COMPLEX };

struct dtype {
	int number;            /* in c10::ScalarType */
	const char *name;      /* as in torch.NAME */
	const char *spellings; /* in traces and kernels' names, with | between */
	double size;           /* NaN if the type is unknown */
	enum dtype_kind kind;
	enum precision precision;
};

const struct dtype *dtype_named(struct span spelling) NEVER_NULL;
const struct dtype *dtype_numbered(double number) NEVER_NULL;

struct inputs {
	/* "Input Dims", "Input type", "Input Strides" and "Concrete Inputs".  Each can be NULL. */
	const struct json *dimensions, *types, *strides, *values;

	struct span names; /* such as "X, dim, keepdim" */
	bool is_in_place;
	double list_item_size; /* which the trace does not record */
	double omitted_count;  /* the elements to assume for a list whose sizes are left out */
};

/* An input that the call lacks, or that is None, is no tensor and has no value. */
struct input {
	bool is_tensor;
	bool is_list; /* of tensors, which stands here as one vector */
	bool is_sparse;
	struct dtype dtype;
	size_t rank;
	double extents[MOST_DIMENSIONS];
	bool repeats[MOST_DIMENSIONS]; /* the stride is 0 */
	double count;                  /* of elements, or NaN if the sizes are not recorded */
	double bytes;                  /* of the distinct elements; 0 if it is no tensor */

	struct span value; /* such as "[2, 2]", "True" or "4" */
	bool lacks_value;  /* the trace is too old to record any */
};

/* The position of a name among the inputs' names, or SIZE_MAX. */
size_t inputs_position(const struct inputs *inputs, struct span name);

struct input input_at(const struct inputs *inputs, size_t position);
struct input input_named(const struct inputs *inputs, const char *name);

/* The number of items in the value, and one of them or NaN.  The last serves for further ones. */
size_t input_length(const struct input *input);
double input_item(const struct input *input, size_t index);

/*
 * The value of a formula of bytes, in the language that data/aten.operators explains.  It is NaN if
 * the inputs do not tell.  If the formula is wrong, *fault is its text from that point.
 */
double bytes_evaluate(struct span formula, const struct inputs *inputs, const char **fault);

#endif
