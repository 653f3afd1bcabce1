#include "comparison.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/elementary.h"
#include "number/median.h"

/* One key */

enum { BASE, NEW };

/* One key's runs in one series, and the median of each process and of each file of a folder. */
struct samples {
	struct sample runs, processes, files; /* the last two are empty if they are unknown */
};

struct member {
	uint32_t group;
	double value;
};

static int
by_group(const void *a, const void *b)
{
	return COMPARE(((const struct member *)a)->group, ((const struct member *)b)->group);
}

static struct sample
medians_by(const struct repeats *repeats, bool by_file)
{
	struct member *members = allocate(repeats->count, sizeof *members);
	double *medians = allocate(repeats->count, sizeof *medians);
	size_t count = 0;

	for (size_t i = 0; i < repeats->count; i++)
		members[i] = (struct member){by_file ? repeats->origins[i].file
		                                     : repeats->origins[i].process,
		                             repeats->values[i]};
	qsort(members, repeats->count, sizeof *members, by_group);
	/* Group 0 is unknown, and would come first. */
	for (size_t first = 0, end = 0; members[0].group && first < repeats->count; first = end) {
		for (; end < repeats->count && members[end].group == members[first].group; end++)
			medians[end] = members[end].value;
		double median = median_of(medians + first, end - first);

		medians[count++] = median;
	}
	free(members);
	sort_doubles(medians, count);
	return (struct sample){reallocate(medians, count + 1, sizeof *medians), count};
}

/* It sorts the values, which `runs` then borrows. */
static struct samples
make_samples(struct repeats *repeats)
{
	struct samples samples = {{repeats->values, repeats->count}};

	if (repeats->origins) {
		samples.processes = medians_by(repeats, false);
		samples.files = medians_by(repeats, true);
	}
	sort_doubles(repeats->values, repeats->count);
	return samples;
}

/* A clock that sometimes reads 0 also reads one tick, or values that are far apart. */
static bool
is_near_resolution(const struct repeats *repeats)
{
	if (!repeats->count)
		return true;
	double least = repeats->values[0], most = repeats->values[repeats->count - 1];

	return least == most || least <= most / 2;
}

static struct sample
with_zeros(const struct repeats *repeats)
{
	double *values = allocate(repeats->zeros + repeats->count, sizeof *values);

	for (size_t i = 0; i < repeats->count; i++)
		values[repeats->zeros + i] = repeats->values[i];
	return (struct sample){values, repeats->zeros + repeats->count};
}

/* There is no ratio to 0, so only runs that do not overlap at all show a change. */
static struct change
compare_with_zeros(struct rank_tables *tables, const struct repeats *repeats[2],
                   struct criteria criteria)
{
	struct sample base = with_zeros(repeats[BASE]), new = with_zeros(repeats[NEW]);
	struct change change = change_measure(tables, base, (struct sample){0}, criteria);
	bool rose = new.values[0] > base.values[base.count - 1];
	bool fell = base.values[0] > new.values[new.count - 1];

	change.new_runs = new.count;
	change.new = median_of_sorted(new.values, new.count);
	change.verdict = repeats[BASE]->count || repeats[NEW]->count ? UNSURE : SAME;
	if (rose || fell)
		change.verdict = rose == criteria.higher_is_better ? FASTER : SLOWER;
	change.best = change.verdict == SLOWER ? 0 : NAN;
	free((double *)base.values);
	free((double *)new.values);
	return change;
}

static size_t
count_measured(const struct repeats *repeats)
{
	return repeats->count + repeats->zeros;
}

/* A harness can really count 0 allocations.  Any other 0 must be the clock's resolution. */
static bool
has_failed(const struct repeats *own, const struct repeats *other, const struct key_unit *unit)
{
	bool is_count = own->has_status && (!unit->is_settled || unit->kind == MEASURE_OTHER);
	bool is_blank_on_both = other->empties && !count_measured(own) && !count_measured(other);

	return own->failures || (own->empties && !is_blank_on_both) ||
	       (own->zeros && !is_count && !(other->zeros && is_near_resolution(own)));
}

/* Runs inside one process are not independent, so each process counts once if there are enough. */
static struct change
compare_runs(struct rank_tables *tables, const struct samples *base, const struct samples *new,
             struct criteria criteria)
{
	if (MIN(base->files.count, new->files.count) >= ENOUGH_PROCESSES)
		return change_measure(tables, base->files, new->files, criteria);
	if (MIN(base->processes.count, new->processes.count) >= ENOUGH_PROCESSES)
		return change_measure(tables, base->processes, new->processes, criteria);
	return change_measure(tables, base->runs, new->runs, criteria);
}

/* The side that failed gets no median, and the key no ratio. */
static struct change
describe_failure(struct rank_tables *tables, const struct samples *samples[2], const bool failed[2])
{
	struct sample none = {0};
	struct change change =
	    change_measure(tables, failed[BASE] ? none : samples[BASE]->runs,
	                   failed[NEW] ? none : samples[NEW]->runs, (struct criteria){0});

	change.base_runs = samples[BASE]->runs.count;
	change.new_runs = samples[NEW]->runs.count;
	change.verdict = FAILED;
	change.has_failed_in_new = failed[NEW];
	return change;
}

/* A series with no row for the key has zeroed repeats and samples. */
static struct change
compare_key(struct rank_tables *tables, const struct repeats *repeats[2],
            const struct samples *samples[2], const struct key_unit *unit, double min_change)
{
	const struct repeats *base = repeats[BASE], *new = repeats[NEW];
	struct criteria criteria = {unit->better == BETTER_HIGHER, min_change};
	bool failed[] = {has_failed(base, new, unit),
	                 has_failed(new, base, unit) || (base->holders && new->lost > base->lost)};

	if (failed[BASE] || failed[NEW])
		return describe_failure(tables, samples, failed);
	/* A few zeros among many runs are left out. */
	if (count_measured(base) && count_measured(new) &&
	    (10 * base->zeros > base->count || 10 * new->zeros > new->count))
		return compare_with_zeros(tables, repeats, criteria);
	struct change change = compare_runs(tables, samples[BASE], samples[NEW], criteria);
	size_t base_processes = samples[BASE]->processes.count,
	       new_processes = samples[NEW]->processes.count;

	if (!count_measured(base))
		change.verdict = count_measured(new) ? ADDED : SKIPPED;
	change.shares_processes = (base_processes && base_processes < base->count) ||
	                          (new_processes && new_processes < new->count);
	change.processes = base_processes && new_processes ? MIN(base_processes, new_processes)
	                                                   : MAX(base_processes, new_processes);
	return change;
}

/* All the keys */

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

	return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->series, b->series);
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
	*change = compare_key(tables, repeats, samples, &runs->units[key], min_change);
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
		samples[i] = make_samples(&runs->repeats[i]);
	list_changes(&comparison);
	for (size_t i = 0; i < comparison.count; i++)
		measure_change(&comparison.changes[i], &tables, &comparison, samples, min_change);
	for (size_t i = 0; i < runs->pairs.count; i++) {
		free((double *)samples[i].processes.values);
		free((double *)samples[i].files.values);
	}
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
