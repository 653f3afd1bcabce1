#include "formats/perf/block.h"

#include <stdlib.h>

#include "base/memory.h"
#include "schema/unit.h"
#include "table/keys.h"

enum { CACHE_LINE = 64 };

/* The name without its PMU and modifiers: cpu_core/name/u, name:u, name [uncore_imc_0]. */
static struct span
bare_event(struct span event)
{
	struct span rest = event, name;

	span_split(&rest, '/', &name);
	if (rest.text)
		span_split(&rest, '/', &name);
	for (const char *stop = ": "; *stop; stop++) {
		rest = name;
		span_split(&rest, *stop, &name);
	}
	return name;
}

void
block_add(struct block *block, const struct perf_line *line, double value, double percent)
{
	bool is_duration = span_is(bare_event(line->event), "duration_time");
	size_t event_count = block->events.count;

	/* duration_time is in nanoseconds, whether or not it says so. */
	struct unit unit =
	    unit_parse(is_duration && !line->unit.length ? span_of("ns") : line->unit);

	if (block->count == 0)
		map_add(&block->cgroups, span_of(""));
	struct count count = {
	    .identity = map_add(&block->identities,
	                        KEY_JOIN(&block->key, line->event, line->where, line->cgroup)),
	    .event = map_add(&block->events, line->event),
	    .cgroup = map_add(&block->cgroups, line->cgroup),
	    .value = unit_to_base(unit, value),
	    .percent = percent,
	    .is_duration = is_duration,
	    .is_bytes = unit_is(unit, DIMENSION_BYTES, DIMENSION_NONE),
	};

	if (count.event == event_count)
		block->cpu.device =
		    formulas_identify(block->formulas, line->event, block->cpu.device);
	block->has_duration |= is_duration && value > 0;
	block->job->profile.counted |= !isnan(value);
	APPEND(block->counts, block->count, block->capacity, count);
}

bool
block_knows_event(const struct block *block, struct span event)
{
	return map_find(&block->events, event) != MAP_ABSENT ||
	       span_is(bare_event(event), "duration_time") ||
	       formulas_find(block->formulas, bare_event(event)) != MAP_ABSENT;
}

/* name:u is a part of name, so the two must not be added. */
static bool
is_part_of_another(const struct block *block, struct span event)
{
	struct span rest = event, whole;

	span_split(&rest, ':', &whole);
	return rest.text && map_find(&block->events, whole) != MAP_ABSENT;
}

static void
add_count(struct block *block, struct launch *launch, const struct count *count)
{
	struct profile *profile = &block->job->profile;
	struct span event = block->events.keys[count->event];
	double lines = count->is_bytes ? count->value / CACHE_LINE : count->value;

	if (block->job->counters) {
		double *counter = profile_counter(profile, launch, event);

		if (count->is_duration)
			*counter = fmax(*counter, count->value);
		else
			add_measured(counter, count->value);
	}
	if (!is_part_of_another(block, event) &&
	    cpu_events_add(block->formulas, &block->cpu, bare_event(event), lines) &&
	    count->percent < 100 && !isnan(count->value))
		profile_note(profile, "perf multiplexed the counters, so FLOPs or bytes are its "
		                      "estimates; fewer events at a time give true counts");
}

/* An idle thread has no count either, but perf shows it as enabled for 100% of its time. */
static void
mark_if_not_counted(struct block *block, const struct count *count)
{
	if (!isnan(count->value))
		return;
	size_t counter =
	    formulas_find(block->formulas, bare_event(block->events.keys[count->event]));

	if (counter != MAP_ABSENT &&
	    (count->percent < 100 || isnan(counts_get(&block->cpu.readings, counter))))
		*counts_at(&block->cpu.readings, counter) = NOT_COUNTED;
}

/* One run's counts, chained by cgroup so that each row visits only its own. */
struct run {
	const struct count *counts;
	size_t *first;  /* by cgroup: a position in counts, or SIZE_MAX */
	size_t *next;   /* by position */
	bool *is_taken; /* by identity */
	double time_us;
};

static void
add_row(struct block *block, struct run *run, size_t cgroup)
{
	struct job *job = block->job;
	struct span name = block->cgroups.keys[cgroup];
	struct launch *launch =
	    profile_add(&job->profile, span_of(""), name.length ? name : job_run_name(job, name));

	block->cpu.readings.count = 0;
	for (size_t i = run->first[cgroup]; i != SIZE_MAX; i = run->next[i]) {
		const struct count *count = &run->counts[i];

		if (!run->is_taken[count->identity])
			add_count(block, launch, count);
		else if (!count->is_duration)
			profile_note(&job->profile,
			             "%s was counted more than once; the first count is used",
			             block->events.keys[count->event].text);
		run->is_taken[count->identity] |= !isnan(count->value);
	}
	for (size_t i = run->first[cgroup]; i != SIZE_MAX; i = run->next[i])
		mark_if_not_counted(block, &run->counts[i]);
	launch->time_us = run->time_us;
	cpu_events_derive(block->formulas, &block->cpu, &job->profile, launch);
}

static bool
has_own_events(const struct run *run, size_t cgroup)
{
	for (size_t i = run->first[cgroup]; i != SIZE_MAX; i = run->next[i])
		if (!run->counts[i].is_duration)
			return true;
	return false;
}

/* With at most one cgroup that has a name, all the counts are taken as that one's. */
static void
add_run(struct block *block, const struct count *counts, size_t count, double interval_us)
{
	size_t cgroups = block->cgroups.count;
	bool is_one_row = cgroups <= 2;
	struct run run = {counts, allocate(cgroups, sizeof *run.first),
	                  allocate(count, sizeof *run.next),
	                  allocate(block->identities.count, sizeof *run.is_taken)};
	double seconds = NAN;

	for (size_t i = 0; i < cgroups; i++)
		run.first[i] = SIZE_MAX;
	for (size_t i = count; i-- > 0;) {
		size_t *first = &run.first[is_one_row ? cgroups - 1 : counts[i].cgroup];

		run.next[i] = *first;
		*first = i;
		seconds = counts[i].is_duration ? fmax(seconds, counts[i].value) : seconds;
	}
	run.time_us = seconds > 0 ? number_shift_point(seconds, 6) : interval_us;
	for (size_t i = 0; i < cgroups; i++)
		if (is_one_row ? i == cgroups - 1 : has_own_events(&run, i))
			add_row(block, &run, i);
	free(run.first);
	free(run.next);
	free(run.is_taken);
}

/* Runs that were appended to one file with nothing between them repeat their list of events. */
static size_t
run_length(const struct block *block)
{
	for (size_t length = 1; length <= block->count / 2; length++) {
		size_t i = length;

		if (block->count % length)
			continue;
		while (i < block->count &&
		       block->counts[i].identity == block->counts[i - length].identity)
			i++;
		if (i == block->count)
			return length;
	}
	return block->count;
}

void
block_finish(struct block *block, double interval_us)
{
	size_t length = isnan(interval_us) ? run_length(block) : block->count;

	if (block->count == 0)
		return;
	for (size_t first = 0; first < block->count; first += length)
		add_run(block, block->counts + first, length, interval_us > 0 ? interval_us : NAN);
	block->count = 0;
	block->has_duration = false;
	map_clear(&block->identities);
	map_clear(&block->events);
	map_clear(&block->cgroups);
}

void
block_free(struct block *block)
{
	free(block->cpu.readings.values);
	map_free(&block->identities);
	map_free(&block->events);
	map_free(&block->cgroups);
	buffer_free(&block->key);
	free(block->counts);
}
