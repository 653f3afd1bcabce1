#include "profile/formula.h"

#include <math.h>

#include "base/buffer.h"
#include "base/diag.h"

enum { LONGEST_NAME = 128 };

/* Tools and versions spell one name as a.b, A_B, "A B" or "A [B]".  A long name is cut. */
static struct span
normalise_name(struct span name, char *out)
{
	size_t length = 0;

	for (size_t i = 0; i < name.length && length < LONGEST_NAME; i++) {
		char c = name.text[i];

		if (c != ' ' && c != '.' && c != '_' && c != '[' && c != ']')
			out[length++] = ascii_lower(c);
	}
	return (struct span){out, length};
}

size_t
formulas_find(const struct formulas *formulas, struct span name)
{
	char room[LONGEST_NAME];

	return map_find(&formulas->counters, normalise_name(name, room));
}

size_t
formulas_add_counter(struct formulas *formulas, struct span name)
{
	char room[LONGEST_NAME];

	return map_add(&formulas->counters, normalise_name(name, room));
}

int
formulas_identify(const struct formulas *formulas, struct span text, int device)
{
	for (int i = 0; i < MIN(device, formulas->device_count); i++)
		for (size_t sign = 0; sign < formulas->devices[i].signs.count; sign++)
			if (span_contains_any_case(text, formulas->devices[i].signs.items[sign]))
				return i;
	return device;
}

int
formulas_named_device(const struct formulas *formulas, const char *arch)
{
	struct buffer known = {0};

	if (!arch)
		return UNKNOWN_DEVICE;
	for (int i = 0; i < formulas->device_count; i++)
		if (span_is_any_case(formulas->devices[i].name, arch))
			return i;
	int device = formulas_identify(formulas, span_of(arch), UNKNOWN_DEVICE);

	if (device != UNKNOWN_DEVICE)
		return device;
	for (const struct device *each = formulas->devices;
	     each < formulas->devices + formulas->device_count; each++)
		for (size_t i = 0; i < each->signs.count; i++)
			if (!strpbrk(each->signs.items[i], "_-=:( ")) /* a model, not a counter */
				buffer_add_item(&known, each->signs.items[i]);
	die_usage("--arch \"%s\" is unknown; this format's formulas tell apart: %s", arch,
	          buffer_string(&known));
}

const char *
formulas_command(const struct formulas *formulas, int device, const char *tool)
{
	const int choices[] = {device, UNKNOWN_DEVICE};

	for (size_t i = 0; i < LENGTH(choices); i++) {
		const struct names *commands = &formulas->devices[choices[i]].commands;

		for (size_t j = 0; j < commands->count; j++)
			if (span_starts(span_of(commands->items[j]), tool))
				return commands->items[j];
	}
	return "";
}

static bool
is_gap(const struct term *term, double reading)
{
	return reading == NOT_COUNTED || (isnan(reading) && term->need == WANTED);
}

static struct result
evaluate(const struct formulas *formulas, const struct formula *formula,
         const struct counts *readings)
{
	const struct term *terms = formulas->terms + formula->first_term;
	struct result result = {NAN, formula};

	for (const struct term *term = terms; term < terms + formula->term_count; term++) {
		double value = counts_get(readings, term->counter);

		if (value > NOT_COUNTED)
			add_measured(&result.value, term->weight * value);
		else if (term->need == NEEDED)
			return (struct result){NAN};
		result.is_partial |= is_gap(term, value) || (term->is_lower_bound && value > 0);
	}
	return isnan(result.value) ? (struct result){NAN} : result;
}

void
formulas_apply(const struct formulas *formulas, const struct counts *readings, int device,
               struct results *results)
{
	for (int kind = 0; kind < FORMULA_KINDS; kind++)
		for (int quantity = 0; quantity < RESULT_COUNT; quantity++)
			results->of[kind][quantity] = (struct result){NAN};
	for (size_t i = 0; i < formulas->count; i++) {
		const struct formula *formula = &formulas->items[i];
		struct result *result = &results->of[formula->kind][formula->quantity];

		if (!result->formula && (formula->devices >> device & 1))
			*result = evaluate(formulas, formula, readings);
	}
}

static void
note_gaps(const struct formulas *formulas, const struct formula *formula, int quantity,
          const struct counts *readings, struct profile *profile)
{
	const struct term *terms = formulas->terms + formula->first_term;
	struct buffer absent = {0};

	for (const struct term *term = terms; term < terms + formula->term_count; term++)
		if (is_gap(term, counts_get(readings, term->counter)))
			buffer_format(&absent, "%s%.*s", absent.length ? ", " : "",
			              SPAN_ARGS(term->name));
	if (absent.length)
		profile_note(
		    profile, "the %.*s %s are missing, as the set of counters is incomplete: no %s",
		    SPAN_ARGS(quantity == ANY_FLOP
		                  ? span_of("total")
		                  : quantity_name(quantity < QUANTITY_COUNT ? quantity : DRAM)),
		    quantity < DRAM ? "FLOPs" : "bytes", buffer_string(&absent));
	buffer_free(&absent);
}

/* Notes the result's gaps and its formula's warning.  Returns its value, or NaN if partial. */
static double
use_result(const struct formulas *formulas, const struct counts *readings,
           const struct result *results, int quantity, struct profile *profile)
{
	const struct result *result = &results[quantity];

	if (result->is_partial)
		note_gaps(formulas, result->formula, quantity, readings, profile);
	if (result->formula && result->formula->warning.length && result->value > 0)
		profile_note(profile, "%.*s", SPAN_ARGS(result->formula->warning));
	return result->is_partial ? NAN : result->value;
}

/* An incomplete sum is a lower bound.  If it is the largest, no other precision is the main one. */
static bool
is_largest_incomplete(const struct results *results, const struct launch *launch)
{
	double incomplete = 0, complete = 0;

	for (int precision = 0; precision <= ANY_FLOP; precision++) {
		for (int kind = PLAIN; kind <= MATRIX; kind++)
			if (results->of[kind][precision].is_partial)
				incomplete = fmax(incomplete, results->of[kind][precision].value);
		complete = fmax(complete, launch->amounts[precision]);
	}
	return incomplete > complete;
}

/* A few scalar operations beside uncounted matrix work would pass for the kernel's FLOPs. */
static void
check_matrix_work(const struct results *results, struct profile *profile, struct launch *launch)
{
	double plain = NAN, matrix = NAN;

	for (int precision = 0; precision < PRECISION_COUNT; precision++) {
		add_measured(&plain, results->of[PLAIN][precision].value);
		add_measured(&matrix, results->of[MATRIX][precision].value);
	}
	launch->is_flop_unknown = matrix == 0 && isnan(plain);
	if (!(results->of[PLAIN][MATRIX_USE].value > 0) || matrix > 0)
		return;
	launch->is_flop_unknown = true;
	if (!isnan(launch->amounts[FP16]))
		launch->amounts[FP16] = INFINITY;
	profile_note(profile, "the FLOPs of kernels that ran on the tensor or matrix cores are "
	                      "missing, because their operations there were not counted");
}

void
formulas_store(const struct formulas *formulas, const struct counts *readings,
               const struct results *results, struct profile *profile, struct launch *launch)
{
	const struct result *plain = results->of[PLAIN];

	for (int kind = PLAIN; kind <= MATRIX; kind++)
		for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++)
			add_measured(
			    &launch->amounts[quantity],
			    use_result(formulas, readings, results->of[kind], quantity, profile));
	for (int precision = 0; precision < PRECISION_COUNT; precision++)
		if (results->of[MATRIX][precision].is_partial)
			launch->amounts[precision] = NAN;
	if (isnan(launch->amounts[DRAM]) &&
	    !isnan(plain[DRAM_READ].value + plain[DRAM_WRITTEN].value))
		launch->amounts[DRAM] =
		    use_result(formulas, readings, plain, DRAM_READ, profile) +
		    use_result(formulas, readings, plain, DRAM_WRITTEN, profile);
	check_matrix_work(results, profile, launch);
	launch->is_flop_unknown |= is_largest_incomplete(results, launch);
}
