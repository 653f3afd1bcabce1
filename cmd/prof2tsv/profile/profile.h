/* What a profiler measured, launch by launch.  What it did not measure is NaN, never 0. */
#ifndef PROFILE_H
#define PROFILE_H

#include "base/map.h"
#include "schema/precision.h"

/* What a launch has an amount of: the operations of each precision, then bytes at each level. */
enum quantity {
	FP64 = PRECISION_FP64,
	FP64_MATRIX = PRECISION_FP64_MATRIX,
	FP32 = PRECISION_FP32,
	TF32 = PRECISION_TF32,
	FP16 = PRECISION_FP16,
	BF16 = PRECISION_BF16,
	FP8 = PRECISION_FP8,
	INT8 = PRECISION_INT8,
	FP6 = PRECISION_FP6,
	FP4 = PRECISION_FP4,
	INT4 = PRECISION_INT4,
	INT1 = PRECISION_INT1,
	PRECISION_COUNT = COUNTED_PRECISIONS,
	ANY_FLOP = PRECISION_COUNT, /* FLOPs whose precision is not known */
	DRAM,
	L3,
	L2,
	L1,
	QUANTITY_COUNT,
};

/* Of a precision or a level. */
struct span quantity_name(enum quantity quantity);

/* Values by number, NaN until set.  A zeroed list is empty. */
struct counts {
	double *values;
	size_t count, capacity;
};

double counts_get(const struct counts *counts, size_t number);
double *counts_at(struct counts *counts, size_t number) NEVER_NULL;

/* Takes from `more` the values that the counts lack, so the first measurement of each is kept. */
void counts_fill_gaps(struct counts *counts, const struct counts *more);

/* Adds a part to a total, either of which can be missing. */
void add_measured(double *total, double part);

/* A kernel launch, a marked region or an interval. */
struct launch {
	const char *id, *kernel;
	double time_us;
	double amounts[QUANTITY_COUNT];
	bool is_flop_unknown;   /* its main work may be of a kind that was not counted */
	bool accumulates_fp16;  /* most of its fp16 work does, which can have a roof of its own */
	struct counts counters; /* numbered by the profile's counter_names */
};

/* A zeroed profile is empty. */
struct profile {
	struct launch *launches;
	size_t count, capacity;
	struct map counter_names;
	bool counted; /* some counter had a value, whether or not it was kept */

	struct map notes; /* warnings, each once */
	struct map texts;
};

/* Valid until the next is added.  With an empty id, its position in the profile serves. */
struct launch *profile_add(struct profile *profile, struct span id, struct span kernel) NEVER_NULL;

/* A copy that lasts as long as the profile.  Kernels' long names repeat, so each is kept once. */
const char *profile_keep_text(struct profile *profile, struct span text) NEVER_NULL;

/* Where the launch keeps this raw counter. */
double *profile_counter(struct profile *profile, struct launch *launch, struct span name)
    NEVER_NULL;

void profile_note(struct profile *profile, const char *format, ...) PRINTF_LIKE(2, 3);
void profile_free(struct profile *profile);

#endif
