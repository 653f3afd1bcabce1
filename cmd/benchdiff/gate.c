#include "gate.h"

#include <stdlib.h>

static struct number_text
percent_slower(double speedup)
{
	return number_text(100 * (1 / speedup - 1), 3);
}

static void
complain_of_failure(const struct comparison *comparison, const struct change *change,
                    const char *key)
{
	const struct runs *runs = comparison->runs;
	size_t series = change->has_failed_in_new ? change->series : comparison->baseline;
	const struct repeats *repeats = &runs->repeats[runs_find(runs, change->key, series)];
	size_t bad = repeats->failures + repeats->empties + repeats->zeros;

	complain_at((struct place){0},
	            "%s failed in %s: %zu of %zu runs crashed or measured nothing (first at %s)",
	            key, runs->series.items[series], bad, bad + repeats->count, repeats->fault);
}

static void
complain_of(const struct comparison *comparison, const struct change *change)
{
	const char *series = comparison->runs->series.items[change->series];
	char *key = runs_key_text(comparison->runs, change->key);
	struct place nowhere = {0};

	if (change->verdict == FAILED)
		complain_of_failure(comparison, change, key);
	else if (change->verdict == MISSING)
		complain_at(nowhere, "%s has no runs in %s", key, series);
	else if (isnan(change->speedup))
		complain_at(nowhere, "%s went from %s to %s in %s", key,
		            number_text(change->base, 3).text, number_text(change->new, 3).text,
		            series);
	else if (isnan(change->high))
		complain_at(nowhere,
		            "%s is %s%% slower in %s; there are too few runs for an interval, but "
		            "every new run is at least %s%% slower than every old one",
		            key, percent_slower(change->speedup).text, series,
		            percent_slower(change->best).text);
	else
		complain_at(nowhere, "%s is %s%% slower in %s (95%% interval %s%% to %s%%)", key,
		            percent_slower(change->speedup).text, series,
		            percent_slower(change->high).text, percent_slower(change->low).text);
	free(key);
}

/* A series with nothing but added or skipped keys has not been seen to be good. */
static const char *
find_uncompared(const struct comparison *comparison)
{
	const struct names *series = &comparison->runs->series;

	for (size_t i = 0; i < series->count; i++)
		if (i != comparison->baseline && !comparison->totals[i].compared)
			return series->items[i];
	return NULL;
}

void
gate_check(struct filter *filter, const struct comparison *comparison, double percent)
{
	size_t slower = 0, missing = 0, failed = 0;
	const char *uncompared = find_uncompared(comparison);
	bool has_few_processes = false;

	for (size_t i = 0; i < comparison->count; i++) {
		const struct change *change = &comparison->changes[i];

		if (change->verdict == FAILED)
			failed++;
		else if (change->verdict == MISSING)
			missing++;
		else if (change_is_regression(change, percent))
			slower++;
		else
			continue;
		complain_of(comparison, change);
		has_few_processes |= change_has_few_processes(change);
	}
	if (has_few_processes)
		complain_at((struct place){0}, FEW_PROCESSES_CAVEAT);
	if (slower || missing || failed)
		filter_fail_gate(
		    filter, "%zu of %zu failed --fail-slower %s: %zu slower, %zu missing%s%s%s",
		    slower + missing + failed, comparison->count, number_text(percent, 0).text,
		    slower, missing, failed ? ", " : "",
		    failed ? number_text((double)failed, 0).text : "",
		    failed ? " failed to run" : "");
	else if (uncompared)
		filter_fail_gate(
		    filter, "--fail-slower %s compared nothing: no key has runs in both %s and %s",
		    number_text(percent, 0).text,
		    comparison->runs->series.items[comparison->baseline], uncompared);
}
