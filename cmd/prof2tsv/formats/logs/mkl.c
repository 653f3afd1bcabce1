/*
 * MKL_VERBOSE=1, whose lines read "MKL_VERBOSE DGEMM(N,T,200,100,300,0x7f...) 18.57ms CNR:OFF".
 * The arguments are those of Fortran.  Scalars are addresses, so whether C is read is unknown.
 */
#include "formats/logs/log.h"
#include "schema/unit.h"

#define PREFIX "MKL_VERBOSE "

enum { MOST_ARGUMENTS = 24, MOST_GROUPS = 1024, NONE = -1 };

struct arguments {
	struct span items[MOST_ARGUMENTS];
	size_t count;
};

/* In a log, a type's letter comes before each name.  m and n are positions among the arguments. */
static const struct {
	const char *names;
	enum routine routine;
	int m, n;
} routines[] = {
    {"DOT DOTC DOTU", ROUTINE_DOT, 0, NONE},
    {"AXPY", ROUTINE_AXPY, 0, NONE},
    {"GEMV", ROUTINE_GEMV, 1, 2},
    {"SYRK HERK", ROUTINE_SYRK, 2, 3},
    {"TRSM TRMM", ROUTINE_TRSM, 4, 5},
    {"GETRF", ROUTINE_GETRF, 0, 1},
    {"POTRF", ROUTINE_POTRF, 1, NONE},
};

/* The products whose output is wider than their input.  Some have an argument before m. */
static const struct {
	const char *name;
	struct element in, out;
	int m;
} mixed_products[] = {
    {"GEMM_BF16BF16F32", {PRECISION_BF16}, {PRECISION_FP32}, 2},
    {"GEMM_F16F16F32", {PRECISION_FP16}, {PRECISION_FP32}, 2},
    {"GEMM_S8U8S32", {PRECISION_INT8}, {PRECISION_INT32}, 3},
};

/* NaN for an address, a letter, or an argument that is not there. */
static double
number_at(const struct arguments *arguments, int position)
{
	if (position < 0 || (size_t)position >= arguments->count ||
	    span_starts(arguments->items[position], "0x"))
		return NAN;
	return number_parse_real(arguments->items[position]);
}

static struct gemm
gemm_at(const struct arguments *arguments, int m, struct element in, struct element out)
{
	struct gemm gemm = {number_at(arguments, m),
	                    number_at(arguments, m + 1),
	                    number_at(arguments, m + 2),
	                    1,
	                    in,
	                    in,
	                    out};

	for (size_t i = 0; i < 2 && arguments->items[i].length == 1; i++)
		gemm.transposes[i] = arguments->items[i].text[0];
	return gemm;
}

/* With several groups, each size is a list such as {20,8}.  This picks one group's arguments. */
static struct arguments
arguments_of_group(const struct arguments *all, size_t group)
{
	struct arguments picked = *all;

	for (size_t i = 0; i < all->count; i++) {
		struct span list = all->items[i];

		if (!span_starts(list, "{") || !span_ends(list, "}"))
			continue;
		list = (struct span){list.text + 1, list.length - 2};
		for (size_t j = 0; j <= group; j++)
			if (!span_split(&list, ',', &picked.items[i]))
				picked.items[i] = span_of("");
	}
	return picked;
}

/* The arguments end with the number of groups, and the size of each. */
static struct cost
grouped_gemm_cost(struct element element, const struct arguments *all)
{
	int last = (int)all->count - 1;
	double groups = number_at(all, last - 1);
	struct cost sum = {0, 0, NAN, NAN, NAN, NAN, element};

	for (size_t group = 0; (double)group < groups && groups <= MOST_GROUPS; group++) {
		struct arguments arguments = arguments_of_group(all, group);
		struct gemm gemm = gemm_at(&arguments, 2, element, element);

		gemm.batch = number_at(&arguments, last);
		struct cost cost = model_gemm(&gemm);

		if (groups == 1 || !cost_is_known(&cost))
			return cost;
		if (!span_starts(all->items[last], "{"))
			break;
		sum.flop += cost.flop;
		sum.bytes += cost.bytes;
	}
	cost_describe(&sum, "%g groups", groups);
	return sum.flop > 0 ? sum : COST_UNKNOWN;
}

/* The kind is the name after the letter of its type. */
static struct cost
gemm_cost(struct span kind, struct element element, const struct arguments *arguments)
{
	enum { STRIDE_A = 8, STRIDE_B = 11 };
	struct gemm gemm = gemm_at(arguments, 2, element, element);

	if (span_is(kind, "GEMM_BATCH_STRIDED")) {
		gemm.batch = number_at(arguments, (int)arguments->count - 1);
		gemm.a_count = number_at(arguments, STRIDE_A) == 0;
		gemm.b_count = number_at(arguments, STRIDE_B) == 0;
	}
	return model_gemm(&gemm);
}

static struct cost
model_call(struct span name, const struct arguments *arguments)
{
	struct element element = element_of_letter(name.text[0]);
	struct span kind = span_after(name, 1);

	for (size_t i = 0; i < LENGTH(mixed_products); i++) {
		if (span_is(name, mixed_products[i].name)) {
			struct gemm gemm = gemm_at(arguments, mixed_products[i].m,
			                           mixed_products[i].in, mixed_products[i].out);

			return model_gemm(&gemm);
		}
	}
	if (element.precision == PRECISION_UNKNOWN)
		return COST_UNKNOWN;
	if (span_is(kind, "GEMM_BATCH"))
		return grouped_gemm_cost(element, arguments);
	if (span_is_listed(kind, "GEMM GEMM_BATCH_STRIDED"))
		return gemm_cost(kind, element, arguments);
	for (size_t i = 0; i < LENGTH(routines); i++) {
		if (!span_is_listed(kind, routines[i].names))
			continue;
		double m = number_at(arguments, routines[i].m);
		double n = routines[i].n == NONE ? 1 : number_at(arguments, routines[i].n);
		bool is_from_right = routines[i].routine == ROUTINE_TRSM &&
		                     span_is_any_case(arguments->items[0], "R");

		return model_routine(routines[i].routine, is_from_right ? n : m,
		                     is_from_right ? m : n, element);
	}
	return COST_UNKNOWN;
}

/* Takes one argument off the list.  Commas inside braces do not end it. */
static bool
take_argument(struct span *list, struct span *argument)
{
	const char *close = span_starts(*list, "{") ? span_find(*list, span_of("}")) : NULL;
	const char *start = list->text;

	if (close)
		*list = span_after(*list, (size_t)(close - start));
	if (!span_split(list, ',', argument))
		return false;
	*argument = span_between(start, argument->text + argument->length);
	return true;
}

/* Other calls show the sizes that come before their first address, or an FFT its descriptor. */
static struct cost
cost_of(struct span name, struct span list)
{
	struct arguments arguments = {0};

	while (arguments.count < MOST_ARGUMENTS &&
	       take_argument(&list, &arguments.items[arguments.count]))
		arguments.count++;
	if (span_ends(name, "_64") && name.length > strlen("_64"))
		name.length -= strlen("_64");
	struct cost cost = model_call(name, &arguments);

	if (*cost.shape)
		return cost;
	if (span_is(name, "FFT")) {
		cost_describe(&cost, "%.*s", SPAN_ARGS(arguments.items[0]));
		return cost;
	}
	for (size_t i = 0; i < arguments.count && !span_starts(arguments.items[i], "0x"); i++)
		if (!isnan(number_at(&arguments, (int)i)))
			cost_describe(&cost, "%s%.*s", *cost.shape ? "x" : "",
			              SPAN_ARGS(arguments.items[i]));
	return cost;
}

/* From text that starts like "18.57ms".  NaN if it does not. */
static double
microseconds_of(struct span text)
{
	struct span word;
	size_t digits = 0;

	span_split(&text, ' ', &word);
	while (digits < word.length &&
	       (ascii_is_digit(word.text[digits]) || word.text[digits] == '.'))
		digits++;
	struct unit unit = unit_parse(span_after(word, digits));
	double value = number_parse_real((struct span){word.text, digits});

	unit.power += 6;
	return unit_is(unit, DIMENSION_TIME, DIMENSION_NONE) ? unit_to_base(unit, value) : NAN;
}

/* A call on a GPU ends like "0ns GPU0", or from SYCL like "host:nan device:1.2ms GPU0". */
static void
add_gpu_call(struct log *log, struct span name, const struct cost *cost, struct span tail)
{
	static struct tally untimed = {"call on a GPU has no time, which takes MKL_VERBOSE=2",
	                               "calls on a GPU have no time, which takes MKL_VERBOSE=2"};
	struct span device = after_mark(tail, "device:");
	double time_us = microseconds_of(device.text ? device : tail);

	tally_add(&untimed, log->place, !(time_us > 0));
	log_add(log, name, cost, 1, time_us > 0 ? time_us : NAN);
}

/* The banner and other messages have a space before any parenthesis. */
static void
read_line(struct log *log, struct span line)
{
	const char *end = line.text + line.length;
	struct span rest = after_mark(line, PREFIX), name;

	span_split(&rest, '(', &name);
	if (name.length == 0 || span_contains(name, " ") || span_is(name, "Intel"))
		return;
	const char *close = rest.text ? span_find(rest, span_of(") ")) : NULL;
	struct span tail = close ? span_between(close + 2, end) : span_of("");
	bool is_on_gpu = span_contains(tail, " GPU");
	double time_us = microseconds_of(tail);

	if (!close || (isnan(time_us) && !is_on_gpu) || span_contains(rest, PREFIX)) {
		log_reject(log);
		return;
	}
	struct cost cost = cost_of(name, span_between(rest.text, close));

	if (is_on_gpu)
		add_gpu_call(log, name, &cost, tail);
	else
		log_add(log, name, &cost, 1, time_us);
}

static bool
recognise(struct span line)
{
	return span_contains(line, PREFIX);
}

const struct format mkl_format = {
    .name = "mkl",
    .read_line = read_line,
    .if_empty = "MKL logged no call here; run with MKL_VERBOSE=1",
    .recognise_line = recognise,
};
