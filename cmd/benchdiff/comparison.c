#include "comparison.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/elementary.h"

static void
add_up(struct comparison *comparison)
{
	size_t series_count = comparison->runs->series.count;
	double *logs = allocate(series_count, sizeof *logs);

	comparison->totals = allocate(series_count, sizeof *comparison->totals);
	for (size_t i = 0; i < comparison->count; i++) {
		const struct change *change = &comparison->changes[i];
		struct totals *totals = &comparison->totals[change->series];

		totals->keys++;
		totals->verdicts[change->verdict]++;
		totals->compared += change->verdict < MISSING;
		totals->with_few_processes += change_has_few_processes(change);
		if (!isnan(change->speedup)) {
			totals->matched++;
			logs[change->series] += elementary_log2(change->speedup);
		}
	}
	for (size_t series = 0; series < series_count; series++) {
		struct totals *totals = &comparison->totals[series];

		totals->geomean = totals->matched
		                      ? elementary_pow(2, logs[series] / (double)totals->matched)
		                      : NAN;
	}
	free(logs);
}

static int
by_key_then_series(const void *first, const void *second)
{
	const struct change *a = first, *b = second;

	if (a->key != b->key)
		return a->key < b->key ? -1 : 1;
	return (a->series > b->series) - (a->series < b->series);
}

/* A key of the baseline is compared in every series; any other, only in those that have it. */
static void
list_changes(struct comparison *comparison)
{
	const struct runs *runs = comparison->runs;
	size_t capacity = 0, baseline = comparison->baseline;

	for (size_t i = 0; i < runs->pairs.count; i++) {
		struct change change = {.key = runs->repeats[i].key,
		                        .series = runs->repeats[i].series};

		if (change.series == baseline) {
			for (change.series = 0; change.series < runs->series.count; change.series++)
				if (change.series != baseline)
					APPEND(comparison->changes, comparison->count, capacity,
					       change);
		} else if (runs_find(runs, change.key, baseline) == MAP_ABSENT) {
			APPEND(comparison->changes, comparison->count, capacity, change);
		}
	}
	if (comparison->count)
		qsort(comparison->changes, comparison->count, sizeof *comparison->changes,
		      by_key_then_series);
}

static void
measure_change(struct change *change, struct rank_tables *tables,
               const struct comparison *comparison, const struct samples *all, double min_change)
{
	static const struct repeats no_repeats;
	static const struct samples no_samples;
	const struct runs *runs = comparison->runs;
	size_t key = change->key, series[] = {comparison->baseline, change->series};
	const struct repeats *repeats[2];
	const struct samples *samples[2];

	for (size_t side = 0; side < LENGTH(series); side++) {
		size_t pair = runs_find(runs, key, series[side]);

		repeats[side] = pair == MAP_ABSENT ? &no_repeats : &runs->repeats[pair];
		samples[side] = pair == MAP_ABSENT ? &no_samples : &all[pair];
	}
	*change = samples_compare(tables, repeats, samples, &runs->units[key], min_change);
	change->key = key;
	change->series = series[1];
}

struct comparison
comparison_make(struct runs *runs, size_t baseline, double min_change)
{
	struct comparison comparison = {runs, baseline};
	struct samples *samples = allocate(runs->pairs.count, sizeof *samples);
	struct rank_tables tables = {0};

	for (size_t i = 0; i < runs->pairs.count; i++)
		samples[i] = samples_make(&runs->repeats[i]);
	list_changes(&comparison);
	for (size_t i = 0; i < comparison.count; i++)
		measure_change(&comparison.changes[i], &tables, &comparison, samples, min_change);
	for (size_t i = 0; i < runs->pairs.count; i++)
		samples_free(&samples[i]);
	free(samples);
	ranks_free(&tables);
	change_correct(comparison.changes, comparison.count);
	add_up(&comparison);
	return comparison;
}

void
comparison_free(struct comparison *comparison)
{
	free(comparison->changes);
	free(comparison->totals);
}
