/*
 * A name is first parted into its function, the namespace before that, and its template arguments.
 * If the function is a known wrapper, the first argument that says something names the kernel.
 */
#include "schema/kernel_name.h"

enum { PLAINLY_SHORT = 24, SHORTEST_CUT_WORD = 16 };

struct symbol {
	struct span scope, function;
	struct span rest; /* what follows the function */
	bool is_mangled;
};

/* In these lists, a * at either end of a pattern stands for any text. */
static const struct wrapper {
	const char *patterns;
	const char *title; /* that goes before the functor, or NULL to show what is wrapped alone */
} wrappers[] = {
    {"*elementwise_kernel* *elementwise_grid_stride_kernel *ElementwiseKernel* "
     "ElementwiseGlobalRangeKernel k_bin_bcast unary_op_kernel unary_gated_op_kernel",
     "elementwise"},
    {"reduce_kernel ReduceKernel", "reduce"},
    {"multi_tensor_apply_kernel", "foreach"},
    {"Kernel Kernel2 kernel device_kernel kentry static_kernel _kernel_agent "
     "cuda_parallel_launch_* "
     "hip_parallel_launch_* forall_cuda_kernel forall_hip_kernel launch_global"},
};

static const char types[] = "void bool char short int long unsigned signed float double const "
                            "static __global__";

/* Template arguments that say nothing of the work, or only wrap it once more. */
static const char fillers[] =
    "true false operator lambda unnamed Half BFloat16 __half __nv_bfloat16 complex array Array "
    "tuple OpaqueType gpu_kernel_* gpu_index_kernel *UnaryFunctor BinaryFunctor ReduceOp "
    "func_wrapper_t TensorList* FusedOptimizerTensorList* "
    "BinaryOpScalar* BinaryOpList* UnaryOpFunctor "
    "enable_* ParallelFor* ParallelReduce* ParallelScan* CombinedFunctorReducer *_exec";

/* What PyTorch and others put around the name of an operation to make that of a functor. */
static const char functor_prefixes[] = "CUDAFunctorOnSelf_ CUDAFunctorOnOther_ CUDAFunctor_ "
                                       "launch_ op_ _";
static const char functor_suffixes[] = "_cuda _gpu _kernel _impl _out _functor CUDA Kernel Impl "
                                       "Functor Ops";

static bool
fits_pattern(struct span word, struct span pattern)
{
	bool any_start = pattern.text[0] == '*', any_end = pattern.text[pattern.length - 1] == '*';
	struct span core = {pattern.text + any_start, pattern.length - any_start - any_end};

	if (word.length < core.length)
		return false;
	if (any_start && any_end)
		return span_find(word, core);
	if (any_start)
		return span_equal(span_after(word, word.length - core.length), core);
	return span_equal(any_end ? (struct span){word.text, core.length} : word, core);
}

static bool
is_listed(struct span word, const char *patterns)
{
	for (const char *start = patterns, *end; *start; start = end + (*end == ' ')) {
		for (end = start; *end > ' ';)
			end++;
		if (fits_pattern(word, span_between(start, end)))
			return true;
	}
	return false;
}

/* Mangled names, as the Itanium C++ ABI has them */

/* Takes an identifier, which is written after its length, off the text.  Empty if there is none. */
static struct span
take_counted(struct span *text)
{
	size_t at = 0, length = 0;

	while (at < text->length && ascii_is_digit(text->text[at]) && length < text->length)
		length = 10 * length + (size_t)(text->text[at++] - '0');
	if (length > text->length - at)
		length = 0;
	for (size_t i = at; i < at + length; i++)
		if (!kernel_name_is_word_byte(text->text[i]) || (text->text[i] & 0x80))
			length = 0;
	struct span word = {text->text + at, length};

	*text = span_after(*text, at + length);
	return word;
}

/* SYCL names a kernel after its functor's type, which starts with _ZTS. */
static struct symbol
parse_mangled(struct span name)
{
	struct span rest = span_after(name, span_starts(name, "_ZTS") ? 4 : 2), word;
	struct symbol symbol = {.is_mangled = true};

	while (rest.length && strchr("NLZ", rest.text[0]))
		rest = span_after(rest, 1);
	while ((word = take_counted(&rest)).length) {
		symbol.scope = symbol.function;
		symbol.function = word;
	}
	symbol.rest = span_starts(rest, "I") ? rest : span_of("");
	return symbol;
}

/* The next identifier that is no namespace.  Digits also occur in Li128E, S2_ and T0_. */
static struct span
next_mangled_argument(struct span *rest)
{
	while (rest->length) {
		size_t length = 1;

		if (ascii_is_digit(rest->text[0])) {
			struct span word = take_counted(rest);

			if (word.length && !(rest->length && ascii_is_digit(rest->text[0])))
				return word;
			continue;
		}
		if (strchr("LST", rest->text[0]) && rest->length > 1 &&
		    (rest->text[0] == 'L' || ascii_is_digit(rest->text[1])))
			while (length < rest->length && !strchr("E_", rest->text[length]))
				length++;
		*rest = span_after(*rest, length);
	}
	return *rest;
}

/* Demangled names */

/* The function is the last word outside brackets before the arguments.  Prose has none. */
static struct symbol
parse_demangled(struct span name)
{
	struct symbol symbol = {0};
	bool has_arguments = false, is_prose = false;
	int depth = 0;

	for (size_t at = 0; at < name.length && !has_arguments; at++) {
		char byte = name.text[at], before = at ? name.text[at - 1] : ' ';

		has_arguments = byte == '(' && depth == 0 &&
		                (kernel_name_is_word_byte(before) || before == '>');
		depth += (byte == '<' || byte == '(') - (depth > 0 && (byte == '>' || byte == ')'));
		if (depth > 0 || !kernel_name_is_word_byte(byte))
			continue;
		if (!kernel_name_is_word_byte(before)) {
			is_prose |= symbol.function.length && !is_listed(symbol.function, types);
			symbol.scope = before == ':' ? symbol.function : span_of("");
			symbol.function = (struct span){name.text + at, 0};
		}
		symbol.function.length++;
		symbol.rest = span_after(name, at + 1);
	}
	if (!span_starts(symbol.rest, "<"))
		symbol.rest.length = 0;
	bool is_code = span_contains(name, "::")
	                   ? has_arguments || span_contains(name, "<")
	                   : !is_prose && (has_arguments || span_ends(name, ">"));

	return is_code ? symbol : (struct symbol){0};
}

static struct span
after_parentheses(struct span text)
{
	size_t at = 1;

	for (int depth = 1; at < text.length && depth > 0; at++)
		depth += (text.text[at] == '(') - (text.text[at] == ')');
	return span_after(text, at);
}

/* The next word that is no namespace.  Parentheses hold casts and parameters, except in &(name). */
static struct span
next_demangled_argument(struct span *rest)
{
	while (rest->length) {
		struct span word = {rest->text, 0};

		while (word.length < rest->length &&
		       kernel_name_is_word_byte(word.text[word.length]))
			word.length++;
		if (span_starts(*rest, "("))
			*rest = after_parentheses(*rest);
		else
			*rest =
			    span_after(*rest, span_starts(*rest, "&(") ? 2 : MAX(word.length, 1));
		if (word.length && !span_starts(*rest, "::"))
			return word;
	}
	return *rest;
}

/* Wrappers */

/* nsys cuts long names short, and a few letters of a word would mislead. */
static bool
says_something(struct span word)
{
	return !ascii_is_digit(word.text[0]) && !is_listed(word, types) &&
	       !is_listed(word, fillers) &&
	       !(span_ends(word, "…") && word.length < SHORTEST_CUT_WORD);
}

static struct span
find_wrapped(struct symbol symbol)
{
	struct span word;

	do
		word = symbol.is_mangled ? next_mangled_argument(&symbol.rest)
		                         : next_demangled_argument(&symbol.rest);
	while (word.length && !says_something(word));
	return word;
}

/* GeluCUDAKernelImpl is Gelu, and CUDAFunctor_add is add. */
static struct span
operation_of(struct span functor)
{
	struct span rest = span_of(functor_prefixes), affix;

	while (span_split(&rest, ' ', &affix))
		if (functor.length > affix.length &&
		    !memcmp(functor.text, affix.text, affix.length))
			functor = span_after(functor, affix.length);
	for (rest = span_of(functor_suffixes); span_split(&rest, ' ', &affix);) {
		if (functor.length > affix.length &&
		    span_equal(span_after(functor, functor.length - affix.length), affix)) {
			functor.length -= affix.length;
			rest = span_of(functor_suffixes);
		}
	}
	return functor;
}

static const struct wrapper *
find_wrapper(struct symbol symbol)
{
	for (size_t i = 0; i < LENGTH(wrappers); i++)
		if (is_listed(symbol.function, wrappers[i].patterns))
			return &wrappers[i];
	return NULL;
}

bool
kernel_name_is_wrapper(struct span name)
{
	struct symbol symbol = parse_demangled(name);

	return symbol.rest.length && find_wrapper(symbol);
}

static void
add_symbol(struct buffer *out, struct symbol symbol)
{
	/* As in gemvx::kernel, whose namespace is its real name. */
	if (span_is(symbol.function, "kernel") && symbol.scope.length &&
	    !is_listed(symbol.scope, types)) {
		buffer_add_span(out, symbol.scope);
		return;
	}
	const struct wrapper *wrapper = find_wrapper(symbol);
	struct span wrapped = wrapper ? find_wrapped(symbol) : span_of("");

	if (wrapped.length && wrapper->title)
		buffer_format(out, "%s %.*s", wrapper->title, SPAN_ARGS(operation_of(wrapped)));
	else
		buffer_add_span(out, wrapped.length ? wrapped : symbol.function);
}

/* It tells "axpy(float*)" from a label such as "gemm(large)". */
static bool
has_pointer_argument(struct span name)
{
	return span_contains(name, "*,") || span_contains(name, "*)");
}

/* ROCm adds .kd to a name, and unitrace the sizes of the launch. */
static struct span
without_suffix(struct span name)
{
	const char *sizes = span_ends(name, "}]") ? span_find(name, span_of("[SIMD")) : NULL;

	if (sizes && sizes > name.text)
		return span_between(name.text, sizes);
	if (span_ends(name, ".kd"))
		name.length -= strlen(".kd");
	return name;
}

/* For a name with no brackets, which may go on in words: "aten::addmm 8x8x8 fp32". */
static struct span
without_namespaces(struct span name)
{
	struct span rest = name, first;

	if (span_starts(name, "void "))
		rest = span_after(name, strlen("void "));
	span_split(&rest, ' ', &first);
	for (size_t at = first.length; at > 2; at--)
		if (first.text[at - 2] == ':' && first.text[at - 3] == ':')
			return span_between(first.text + at - 1, name.text + name.length);
	return name;
}

void
kernel_name_add(struct buffer *out, struct span name)
{
	struct symbol symbol = {0};

	name = without_suffix(name);
	bool is_plain = name.length <= PLAINLY_SHORT && !span_starts(name, "void ") &&
	                !has_pointer_argument(name);

	if (span_starts(name, "_Z"))
		symbol = parse_mangled(name);
	else if (!is_plain)
		symbol = parse_demangled(name);
	if (symbol.function.length)
		add_symbol(out, symbol);
	else
		buffer_add_span(out, is_plain ? name : without_namespaces(name));
}
