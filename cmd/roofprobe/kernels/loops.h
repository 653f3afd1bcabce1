/*
 * The source of every kernel.  A file defines these macros and then includes this one, which gives
 * it the table `kernels`:
 *
 *   VECTOR_BYTES, REGISTERS    the size and number of the vector registers
 *   TARGETED                   the attribute that lets a function use them, if one is needed
 *   FMA_FP64, FMA_FP32         (a, b, c) gives a * b + c in one instruction, if there is one
 *   STREAM, STREAM_FENCE       (address, vector) stores past the caches, if that can be done
 *
 * The loops are unrolled by macros, so that their speed does not rest on a compiler's heuristics.
 */
#include "base/macros.h"
#include "kernel.h"

#ifndef TARGETED
#define TARGETED
#endif

typedef double fp64_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef float fp32_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t word_vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

#define FOUR_TIMES(STEP, first) STEP(first) STEP((first) + 1) STEP((first) + 2) STEP((first) + 3)
#define EIGHT_TIMES(STEP, first) FOUR_TIMES(STEP, first) FOUR_TIMES(STEP, (first) + 4)
#define EACH_REGISTER(STEP)                                                                        \
	EIGHT_TIMES(STEP, 0) EIGHT_TIMES(STEP, 8) EIGHT_TIMES(STEP, 16) EIGHT_TIMES(STEP, 24)

/*
 * Compute kernels.  Each register holds a chain of operations that depends on no other, and there
 * are enough chains to hide the latency.  Some processors have adders beside their FMA units, so
 * two kernels give every third or every second chain plain adds.
 */

enum { CHAINS = REGISTERS == 16 ? 15 : 30, NO_ADDS = CHAINS + 1 };

#ifdef FMA_FP64
#define MULTIPLY_ADD_NAME "fma"
#define MULTIPLY_ADD_fp64(chain, one) FMA_FP64(one, one, chain)
#define MULTIPLY_ADD_fp32(chain, one) FMA_FP32(one, one, chain)
#else
#define MULTIPLY_ADD_NAME "mul-add"
#define MULTIPLY_ADD_fp64(chain, one) ((chain) * (one) + (one))
#define MULTIPLY_ADD_fp32 MULTIPLY_ADD_fp64
#endif

/* The chains start at different values, or the compiler would compute only one of them. */
#define START_CHAIN(i) chains[i] = one + (i);
#define STEP_CHAIN(i, MULTIPLY_ADD)                                                                \
	if ((i) < CHAINS)                                                                          \
		chains[i] = (i) % add_period == add_period - 1                                     \
		                ? chains[i] + one                                                  \
		                : (__typeof__(one))MULTIPLY_ADD(chains[i], one);
#define STEP_fp64(i) STEP_CHAIN(i, MULTIPLY_ADD_fp64)
#define STEP_fp32(i) STEP_CHAIN(i, MULTIPLY_ADD_fp32)
#define END_CHAIN(i)                                                                               \
	if ((i) < CHAINS)                                                                          \
		total += chains[i] - one - (i);

/* The kernel returns how much was added, over all chains and lanes. */
#define COMPUTE_KERNEL(name, precision, scalar, period)                                            \
	TARGETED static uint64_t name(const struct operands *operands, size_t passes)              \
	{                                                                                          \
		precision##_vector chains[32], total = {0}, one = total + (scalar)operands->one;   \
		const int add_period = period;                                                     \
		uint64_t sum = 0;                                                                  \
                                                                                                   \
		EACH_REGISTER(START_CHAIN)                                                         \
		for (; passes; passes--) {                                                         \
			EACH_REGISTER(STEP_##precision)                                            \
		}                                                                                  \
		EACH_REGISTER(END_CHAIN)                                                           \
		for (size_t lane = 0; lane < VECTOR_BYTES / sizeof(scalar); lane++)                \
			sum += (uint64_t)total[lane];                                              \
		return sum;                                                                        \
	}

COMPUTE_KERNEL(fp64_alone, fp64, double, NO_ADDS)
COMPUTE_KERNEL(fp64_third_adds, fp64, double, 3)
COMPUTE_KERNEL(fp64_half_adds, fp64, double, 2)
COMPUTE_KERNEL(fp32_alone, fp32, float, NO_ADDS)
COMPUTE_KERNEL(fp32_third_adds, fp32, float, 3)
COMPUTE_KERNEL(fp32_half_adds, fp32, float, 2)

#define COMPUTE_ROW(suffix, function, type, period)                                                \
	{                                                                                          \
		MULTIPLY_ADD_NAME suffix, KERNEL_##type, function, CHAINS - CHAINS / (period),     \
		    CHAINS / (period), type##_LANES                                                \
	}

/* Memory kernels.  All are one loop, which is compiled for each number of sources and target. */

enum { UNROLL = 8 };

/* Where each array has been reached. */
struct cursor {
	word_vector *target, *a, *b, *c, *d;
};

TARGETED static ALWAYS_INLINE void
increment_sources(struct cursor at, int i, word_vector one, int sources)
{
	at.a[i] += one;
	if (sources > 1)
		at.b[i] += one;
	if (sources > 2) {
		at.c[i] += one;
		at.d[i] += one;
	}
}

TARGETED static ALWAYS_INLINE void
move_vector(struct cursor at, int i, word_vector *total, word_vector one, int sources,
            enum target target)
{
	word_vector sum = sources ? at.a[i] : one;

	if (sources > 1)
		sum += at.b[i];
	if (sources > 2)
		sum += at.c[i] + at.d[i];
	if (target == TARGET_NONE)
		*total += sum;
	else if (target == TARGET_SOURCES)
		increment_sources(at, i, one, sources);
	else if (target == TARGET_UPDATE)
		at.target[i] += sum;
#ifdef STREAM
	else if (target == TARGET_STREAM)
		STREAM(&at.target[i], sum);
#endif
	else
		at.target[i] = sum;
	/* Keeps the accesses in order, and keeps a copy from becoming a call of memcpy. */
	__asm__ volatile("" ::: "memory");
}

#define MOVE_VECTOR(i) move_vector(at, i, &totals[(i) % 4], one, sources, target);

TARGETED static ALWAYS_INLINE uint64_t
move(const struct operands *operands, size_t passes, int sources, enum target target)
{
	word_vector totals[4] = {{0}}, one = totals[0] + (uint64_t)operands->one;
	void *const *from = operands->sources;
	const struct cursor start = {operands->target, from[0], from[1], from[2], from[3]};
	size_t steps = operands->length * sizeof(uint64_t) / VECTOR_BYTES / UNROLL;
	uint64_t sum = 0;

	for (; passes; passes--) {
		struct cursor at = start;

		for (size_t step = steps; step; step--) {
			EIGHT_TIMES(MOVE_VECTOR, 0)
			at = (struct cursor){at.target + UNROLL, at.a + UNROLL, at.b + UNROLL,
			                     at.c + UNROLL, at.d + UNROLL};
		}
	}
#ifdef STREAM
	if (target == TARGET_STREAM)
		STREAM_FENCE();
#endif
	word_vector total = totals[0] + totals[1] + totals[2] + totals[3];

	for (size_t lane = 0; lane < VECTOR_BYTES / sizeof sum; lane++)
		sum += total[lane];
	return sum;
}

/* Each has a function, a name, a number of sources (0, 1, 2 or 4) and a target. */
#define CACHED_KERNELS(KERNEL)                                                                     \
	KERNEL(load, "load", 1, TARGET_NONE)                                                       \
	KERNEL(load4, "load4", 4, TARGET_NONE)                                                     \
	KERNEL(update, "update", 1, TARGET_SOURCES)                                                \
	KERNEL(update4, "update4", 4, TARGET_SOURCES)                                              \
	KERNEL(accumulate, "accumulate", 1, TARGET_UPDATE)                                         \
	KERNEL(copy, "copy", 1, TARGET_STORE)                                                      \
	KERNEL(add, "add", 2, TARGET_STORE)
#ifdef STREAM
#define MEMORY_KERNELS(KERNEL)                                                                     \
	CACHED_KERNELS(KERNEL)                                                                     \
	KERNEL(store_nt, "store-nt", 0, TARGET_STREAM)                                             \
	KERNEL(copy_nt, "copy-nt", 1, TARGET_STREAM)                                               \
	KERNEL(add_nt, "add-nt", 2, TARGET_STREAM)
#else
#define MEMORY_KERNELS CACHED_KERNELS
#endif

#define MEMORY_FUNCTION(function, name, sources, target)                                           \
	TARGETED static uint64_t function(const struct operands *operands, size_t passes)          \
	{                                                                                          \
		return move(operands, passes, sources, target);                                    \
	}
#define MEMORY_ROW(function, name, count, where)                                                   \
	{name, KERNEL_MEMORY, function, .sources = (count), .target = (where)},

MEMORY_KERNELS(MEMORY_FUNCTION)

enum { FP64_LANES = VECTOR_BYTES / sizeof(double), FP32_LANES = VECTOR_BYTES / sizeof(float) };

static const struct kernel kernels[] = {
    COMPUTE_ROW("", fp64_alone, FP64, NO_ADDS),
    COMPUTE_ROW("+add 2:1", fp64_third_adds, FP64, 3),
    COMPUTE_ROW("+add 1:1", fp64_half_adds, FP64, 2),
    COMPUTE_ROW("", fp32_alone, FP32, NO_ADDS),
    COMPUTE_ROW("+add 2:1", fp32_third_adds, FP32, 3),
    COMPUTE_ROW("+add 1:1", fp32_half_adds, FP32, 2),
    MEMORY_KERNELS(MEMORY_ROW){0},
};
