/* Nsight Compute's counts of tensor operations by data type. */
#ifndef NCU_TENSOR_H
#define NCU_TENSOR_H

#include "profile/profile.h"

#define TENSOR_PREFIX "sm__ops_path_tensor_"

/* A metric such as sm__ops_path_tensor_op_hmma_src_fp16_dst_fp32_sparsity_off. */
struct tensor_path {
	struct span op, source, destination, sparsity; /* empty where the name has none */
	enum quantity precision;
	double count; /* in the present launch, or NaN */
};

/* The name has no suffix, and must outlive the path.  False if it is no count of a known type. */
bool ncu_tensor_parse(struct span name, struct tensor_path *path);

struct tensor_work {
	double operations[PRECISION_COUNT]; /* NaN where there is no count */
	double fp16_accumulated;            /* those of the fp16 operations that sum in fp16 */
	bool is_counted, is_sparse;
};

struct tensor_work ncu_tensor_add_up(const struct tensor_path *paths, size_t count);

#endif
