#include "profile/cpu_events.h"

#include <math.h>

/* A count that went below zero is printed as nearly 2^64. */
#define NEARLY_WRAPPED 1.8e19

/* The times that LIKWID prints are rounded too, and differ a little from those that it used. */
#define AGREEMENT 0.01

enum { FEWEST_EXACT_BYTES = 10000000 }; /* for three digits among four decimals of a gigabyte */

bool
cpu_events_add(const struct formulas *formulas, struct cpu_events *events, struct span name,
               double count)
{
	size_t counter = formulas_find(formulas, name);

	if (counter != MAP_ABSENT)
		add_measured(counts_at(&events->readings, counter),
		             count >= NEARLY_WRAPPED ? INFINITY : count);
	return counter != MAP_ABSENT;
}

bool
cpu_events_have_flops(const struct formulas *formulas, const struct cpu_events *events)
{
	struct results results;

	formulas_apply(formulas, &events->readings, events->device, &results);
	for (int kind = 0; kind < FORMULA_KINDS; kind++)
		for (int i = 0; i <= ANY_FLOP; i++)
			if (results.of[kind][i].formula)
				return true;
	return false;
}

static bool
is_complete(const struct result *result)
{
	return !isnan(result->value) && !result->is_partial;
}

/* Events are more exact than LIKWID's metric, so they are kept if it agrees with their sum. */
static bool
use_metric(const struct cpu_events *events, struct results *results, int quantity)
{
	struct result *counted = &results->of[PLAIN][quantity];
	double metric = results->of[LIKWID_METRIC][quantity].value;

	if (is_complete(counted) || isinf(counted->value) || isnan(metric) ||
	    (events->has_absent_event && (metric == 0 || counted->is_partial)))
		return false;
	if (fabs(counted->value - metric) <= AGREEMENT * metric + events->rounding) {
		counted->is_partial = false;
		return false;
	}
	*counted = (struct result){round(metric)};
	return true;
}

static void
use_volume(const struct cpu_events *events, struct results *results, int level,
           struct profile *profile)
{
	double *bytes = &results->of[PLAIN][level].value;

	if (!use_metric(events, results, level) || *bytes >= FEWEST_EXACT_BYTES)
		return;
	profile_note(profile, "LIKWID rounds data volumes to 0.0001 GB, so bytes below 10 MB are "
	                      "rough, and 0 is taken as missing; measure a longer run");
	*bytes = *bytes > 0 ? *bytes : NAN;
}

static void
use_volumes(const struct cpu_events *events, struct results *results, struct profile *profile)
{
	const struct result *counted = results->of[PLAIN];

	if (isnan(counted[DRAM_READ].value + counted[DRAM_WRITTEN].value))
		use_volume(events, results, DRAM, profile);
	for (int half = DRAM_READ; half <= DRAM_WRITTEN && isnan(counted[DRAM].value); half++)
		use_metric(events, results, half);
	for (int level = L3; level <= L1; level++)
		use_volume(events, results, level, profile);
}

static int
first_precision(int first_choice, int second_choice)
{
	return first_choice >= 0 ? first_choice : second_choice >= 0 ? second_choice : ANY_FLOP;
}

static void
use_flop_metrics(const struct cpu_events *events, struct results *results)
{
	struct result *metrics = results->of[LIKWID_METRIC], untyped = metrics[ANY_FLOP];
	int named = first_precision(events->group_precision, events->picked_precision);

	metrics[ANY_FLOP] = (struct result){NAN};
	if (!metrics[named].formula)
		metrics[named] = untyped;
	for (int precision = 0; precision <= ANY_FLOP; precision++)
		use_metric(events, results, precision);
}

/* A count of all precisions together serves only if no precision has a full count of its own. */
static void
use_untyped_events(const struct cpu_events *events, struct result *counted)
{
	struct result untyped = counted[ANY_FLOP];

	counted[ANY_FLOP] = (struct result){NAN};
	for (int precision = 0; precision < PRECISION_COUNT; precision++)
		if (is_complete(&counted[precision]))
			return;
	for (int precision = 0; precision < PRECISION_COUNT; precision++)
		counted[precision] = (struct result){NAN};
	counted[first_precision(events->picked_precision, events->group_precision)] = untyped;
}

/* Infinity is written as missing, and does not let a lesser precision pass for the largest. */
static void
drop_wrapped(struct profile *profile, struct launch *launch)
{
	for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
		if (fabs(launch->amounts[quantity]) >= NEARLY_WRAPPED) {
			launch->amounts[quantity] = INFINITY;
			profile_note(profile,
			             "a counter wrapped around to nearly 2^64, so what depends on "
			             "it is left missing; measure again");
		}
	}
}

void
cpu_events_derive(const struct formulas *formulas, const struct cpu_events *events,
                  struct profile *profile, struct launch *launch)
{
	struct results results;

	formulas_apply(formulas, &events->readings, events->device, &results);
	if (results.of[PLAIN][ANY_FLOP].formula)
		use_untyped_events(events, results.of[PLAIN]);
	else
		use_flop_metrics(events, &results);
	use_volumes(events, &results, profile);
	formulas_store(formulas, &events->readings, &results, profile, launch);
	drop_wrapped(profile, launch);
}
