/*
 * The names form a tree, [op_hmma_]src_fp16[_dst_fp32][_sparsity_off], and an export can hold a
 * count together with its own parts.  Only those that no other one covers are added.
 */
#include "formats/ncu/tensor.h"

#include <math.h>

/*
 * The first of these in a name's source types decides.  fp4_fp6_fp8 runs at the rate of fp8, and
 * fp16_bf16_tf32 is Turing's counter, which has only fp16.
 */
static const struct {
	const char *type;
	enum quantity precision;
} types[] = {
    {"fp64", FP64_MATRIX}, {"fp16", FP16}, {"bf16", BF16}, {"tf32", TF32}, {"fp8", FP8},
    {"int8", INT8},        {"fp6", FP6},   {"fp4", FP4},   {"int4", INT4}, {"int1", INT1},
};

/* Takes the marker and what follows it off the end of the name. */
static struct span
take_tail(struct span *name, const char *marker)
{
	const char *at = span_find(*name, span_of(marker));
	struct span tail = {"", 0};

	if (at) {
		tail = span_between(at + strlen(marker), name->text + name->length);
		*name = span_between(name->text, at);
	}
	return tail;
}

bool
ncu_tensor_parse(struct span name, struct tensor_path *path)
{
	if (!span_starts(name, TENSOR_PREFIX) || span_contains(name, "."))
		return false;
	take_tail(&name, "_realtime");
	path->sparsity = take_tail(&name, "_sparsity_");
	path->destination = take_tail(&name, "_dst_");
	path->source = take_tail(&name, "_src_");
	path->op = take_tail(&name, "_op_");
	path->count = NAN;
	for (size_t i = 0; i < LENGTH(types); i++) {
		path->precision = types[i].precision;
		if (span_contains(path->source, types[i].type))
			return true;
	}
	return false;
}

/* Names can mislead: fp4_fp6 need not include fp4.  No whole is less than its part. */
static bool
covers(const struct tensor_path *whole, const struct tensor_path *part)
{
	return whole->count >= part->count && span_equal(whole->op, part->op) &&
	       span_find(whole->source, part->source) &&
	       (!whole->destination.length || span_equal(whole->destination, part->destination)) &&
	       (!whole->sparsity.length || span_equal(whole->sparsity, part->sparsity));
}

/* An empty destination stands for any. */
static bool
is_wanted(const struct tensor_path *path, const char *destination)
{
	return !isnan(path->count) && (!*destination || span_is(path->destination, destination));
}

/* If two counters measure the same work, use the first. */
static bool
is_covered(const struct tensor_path *paths, size_t count, size_t number, const char *destination)
{
	for (size_t i = 0; i < count; i++)
		if (i != number && covers(&paths[i], &paths[number]) &&
		    is_wanted(&paths[i], destination) &&
		    (i < number || !covers(&paths[number], &paths[i])))
			return true;
	return false;
}

/* Counts for one kind of instruction, and counts for any kind, are two views of one sum. */
static double
add_paths(const struct tensor_path *paths, size_t count, enum quantity precision,
          const char *destination)
{
	double views[2] = {NAN, NAN};

	for (size_t i = 0; i < count; i++)
		if (paths[i].precision == precision && is_wanted(&paths[i], destination) &&
		    (paths[i].count == 0 || !is_covered(paths, count, i, destination)))
			add_measured(&views[paths[i].op.length > 0], paths[i].count);
	return fmax(views[0], views[1]);
}

struct tensor_work
ncu_tensor_add_up(const struct tensor_path *paths, size_t count)
{
	struct tensor_work work = {.fp16_accumulated = add_paths(paths, count, FP16, "fp16")};

	for (int precision = 0; precision < PRECISION_COUNT; precision++)
		work.operations[precision] = add_paths(paths, count, precision, "");
	for (size_t i = 0; i < count; i++) {
		work.is_counted |= !isnan(paths[i].count);
		work.is_sparse |= paths[i].count > 0 && span_is(paths[i].sparsity, "on");
	}
	return work;
}
