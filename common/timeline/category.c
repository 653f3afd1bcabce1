#include "timeline/category.h"

#include "base/buffer.h"

static const char *const names[CATEGORY_COUNT] = {
    "",          "gemm",          "convolution", "attention", "elementwise", "normalization",
    "reduction", "communication", "copy",        "other",
};

/* Words are in lower case, between spaces.  ^ and $ stand for any character but a letter. */
struct rule {
	enum category category;
	const char *words;
};

static const char communication_libraries[] =
    "nccl rccl xccl oneccl ^ccl:: hccl msccl nvshmem rocshmem deep_ep ::ep:: cross_device_reduce "
    "quickreduce";

/* These count only in a kernel's own name: its template arguments may name a warp's all-reduce. */
static const char collectives[] =
    "allreduce all_reduce allgather all_gather reducescatter reduce_scatter alltoall all_to_all";

/* The first rule that matches decides.  Convolutions and attention are often named after GEMMs. */
static const struct rule rules[] = {
    {CATEGORY_ELEMENTWISE, "^triton_poi_"},
    {CATEGORY_ATTENTION, "attention attn fmha flash_fwd flash_bwd ^flash:: ^sdpa$ ^mha$ ^mla$"},
    {CATEGORY_CONVOLUTION, "convolution ^conv$ convolve convfwd convbwd miopenconv sp3asmconv "
                           "fprop dgrad wgrad winograd igemm_ implicit_gemm ^deconv im2col col2im"},
    {CATEGORY_GEMM,
     "gemm gemv matmul mul_mat ^mm$ ^bmm$ addmm addbmm addmv ^mv$ ::linear$ cijk_ nvjet "
     "inner_product splitkreduce wvsplitk marlin syrk trsm trmm symm$"},
    {CATEGORY_NORMALIZATION, "softmax layernorm layer_norm batchnorm batch_norm groupnorm "
                             "group_norm instance_norm rmsnorm rms_norm normalization ^bn_fw "
                             "^bn_bw ^lrn$"},
    {CATEGORY_REDUCTION, "reduce reduction ^triton_red_ ^triton_per_ ::sum$ ::mean$ argmax argmin "
                         "_norm$ pool$ pooling ^dot$ ddot sdot nrm2"},
    {CATEGORY_ELEMENTWISE, "elementwise eltwise pointwise multi_tensor_apply _foreach_ ^fused_adam "
                           "dropout relu gelu silu sigmoid ^tanh$ axpy ::add$ ::sub$ ::mul$ ::div$ "
                           "::copy_ ::fill_ catarray ^binary$"},
};

const char *
category_name(enum category category)
{
	return names[category];
}

enum category
category_parse(struct span name)
{
	for (int category = CATEGORY_GEMM; category < CATEGORY_COUNT; category++)
		if (span_is_any_case(name, names[category]))
			return (enum category)category;
	return CATEGORY_UNKNOWN;
}

static bool
has_word(struct span text, struct span word)
{
	bool starts = span_starts(word, "^"), ends = span_ends(word, "$");
	const char *end = text.text + text.length;

	word = (struct span){word.text + starts, word.length - starts - ends};
	for (const char *at = text.text; (at = span_find(span_between(at, end), word)); at++)
		if (!(starts && at > text.text && ascii_is_letter(at[-1])) &&
		    !(ends && at + word.length < end && ascii_is_letter(at[word.length])))
			return true;
	return false;
}

static bool
has_any_word(struct span text, const char *words)
{
	for (struct span rest = span_of(words), word; span_split(&rest, ' ', &word);)
		if (has_word(text, word))
			return true;
	return false;
}

static enum category
first_match(struct span text)
{
	for (size_t i = 0; i < LENGTH(rules) && text.length; i++)
		if (has_any_word(text, rules[i].words))
			return rules[i].category;
	return CATEGORY_OTHER;
}

/* In lower case.  The library FBGEMM and the model Gemma lose the "gemm" in their names. */
static struct span
for_search(struct buffer *copy, struct span text)
{
	buffer_add_span(copy, text);
	struct span lower = buffer_span(copy);

	for (size_t i = 0; i < lower.length; i++)
		copy->text[i] = ascii_lower(copy->text[i]);
	for (size_t i = 0; i < lower.length; i++)
		if (copy->text[i] == 'g' && (span_starts(span_after(lower, i), "gemma_") ||
		                             span_ends((struct span){lower.text, i}, "fb")))
			copy->text[i] = '_';
	return lower;
}

/* The name up to its template arguments or its parameters. */
static struct span
before_arguments(struct span name)
{
	for (size_t i = 1; i < name.length; i++)
		if ((name.text[i] == '<' || name.text[i] == '(') &&
		    !span_starts(span_after(name, i), "(anonymous") &&
		    !span_starts(span_after(name, i), "<unnamed>"))
			return (struct span){name.text, i};
	return name;
}

/* Inductor names a kernel after the operators around it, collectives among them. */
static bool
is_communication(struct span name)
{
	return !span_starts(name, "triton_") && (has_any_word(name, communication_libraries) ||
	                                         has_any_word(before_arguments(name), collectives));
}

enum category
category_of_kernel(struct span op, struct span kernel)
{
	struct buffer op_copy = {0}, kernel_copy = {0};
	struct span name = for_search(&kernel_copy, kernel);
	const struct span clues[] = {for_search(&op_copy, op), before_arguments(name), name};
	enum category category = is_communication(name) ? CATEGORY_COMMUNICATION : CATEGORY_OTHER;

	for (size_t i = 0; i < LENGTH(clues) && category == CATEGORY_OTHER; i++)
		category = first_match(clues[i]);
	buffer_free(&op_copy);
	buffer_free(&kernel_copy);
	return category;
}
