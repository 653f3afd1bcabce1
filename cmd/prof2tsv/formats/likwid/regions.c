#include "formats/likwid/regions.h"

#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "number/number.h"

/* Two runs of the same work should not differ in time by more than this. */
#define USUAL_SPREAD 0.1

#define NO_ROW SIZE_MAX

struct row {
	struct cpu_events events;
	double seconds, calls;
	bool is_named_by_groups;
	size_t next; /* of the same region, or NO_ROW */
};

/* A region's first and last rows.  For a group, `last` is the row that it was last joined to. */
struct chain {
	size_t first, last;
};

static bool
has_readings(const struct counts *readings)
{
	for (size_t i = 0; i < readings->count; i++)
		if (!isnan(readings->values[i]))
			return true;
	return false;
}

/* Two groups of FLOPs keep a row each, whatever their precisions. */
static bool
overlap(const struct regions *regions, const struct cpu_events *a, const struct cpu_events *b)
{
	for (size_t i = 0; i < a->readings.count; i++)
		if (!isnan(a->readings.values[i]) && !isnan(counts_get(&b->readings, i)))
			return true;
	return cpu_events_have_flops(regions->formulas, b) &&
	       cpu_events_have_flops(regions->formulas, a);
}

/* What the counts must be multiplied by, to stand beside those that the row has. */
static double
find_scale(const struct row *row, const struct measurement *measurement, struct profile *profile)
{
	bool is_same_work = measurement->region.length
	                        ? !(fabs(row->calls - measurement->calls) > 0)
	                        : !measurement->follows_group;
	double ratio = row->seconds / measurement->seconds;

	if (!isfinite(ratio) || ratio == 1)
		return 1;
	if (!is_same_work)
		profile_note(profile,
		             "LIKWID's groups took turns, so their counts are scaled to the "
		             "first one's time; a run for each group gives true counts");
	else if (fabs(ratio - 1) > USUAL_SPREAD)
		profile_note(profile,
		             "groups that were joined into one row differ in time by over "
		             "%g%%; check that they measured the same work",
		             100 * USUAL_SPREAD);
	return is_same_work ? 1 : ratio;
}

static void
join(struct regions *regions, size_t number, struct measurement *measurement)
{
	struct row *row = &regions->rows[number];
	struct launch *launch = &regions->profile->launches[number];
	const struct cpu_events *added = &measurement->events;
	double scale = find_scale(row, measurement, regions->profile);

	for (size_t i = 0; i < added->readings.count; i++)
		add_measured(counts_at(&row->events.readings, i),
		             round(scale * added->readings.values[i]));
	counts_fill_gaps(&launch->counters, &measurement->counters);
	row->events.device = MIN(row->events.device, added->device);
	row->events.rounding += scale * added->rounding;
	row->events.has_absent_event |= added->has_absent_event;
	if (row->events.group_precision < 0)
		row->events.group_precision = added->group_precision;
	if (row->is_named_by_groups) {
		char *name =
		    string_format("%s+%.*s", launch->kernel, SPAN_ARGS(measurement->group));

		launch->kernel = profile_keep_text(regions->profile, span_of(name));
		free(name);
	}
	free(added->readings.values);
	free(measurement->counters.values);
}

static size_t
add_row(struct regions *regions, const struct measurement *measurement)
{
	struct span name = measurement->region.length ? measurement->region : measurement->file;
	struct row row = {measurement->events, measurement->seconds, measurement->calls,
	                  .is_named_by_groups = !name.length, .next = NO_ROW};
	size_t number = regions->profile->count;
	struct launch *launch =
	    profile_add(regions->profile, span_of(""), name.length ? name : measurement->group);

	launch->time_us = number_shift_point(measurement->seconds, 6);
	launch->counters = measurement->counters;
	regions->rows = reserve(regions->rows, &regions->row_capacity, number + 1, sizeof row);
	regions->rows[number] = row;
	return number;
}

static size_t
find_chain(struct regions *regions, struct span key)
{
	size_t count = regions->keys.count, number = map_add(&regions->keys, key);

	if (number == count)
		APPEND(regions->chains, count, regions->chain_capacity,
		       (struct chain){NO_ROW, NO_ROW});
	return number;
}

/* The first row that lacks what was measured.  The Nth repeat of one group meets another's Nth. */
static size_t
find_row(const struct regions *regions, const struct chain *region, const struct chain *group,
         const struct cpu_events *events)
{
	size_t number = group->last == NO_ROW ? region->first : regions->rows[group->last].next;

	while (number != NO_ROW && overlap(regions, &regions->rows[number].events, events))
		number = regions->rows[number].next;
	return number;
}

void
regions_add(struct regions *regions, struct measurement *measurement)
{
	if (!has_readings(&measurement->events.readings)) {
		add_row(regions, measurement);
		return;
	}
	char *key = string_format("%.*s\n%.*s", SPAN_ARGS(measurement->region),
	                          SPAN_ARGS(measurement->group));
	size_t keys[] = {find_chain(regions, measurement->region),
	                 find_chain(regions, span_of(key))};
	struct chain *region = &regions->chains[keys[0]], *group = &regions->chains[keys[1]];

	free(key);
	group->last = find_row(regions, region, group, &measurement->events);
	if (group->last != NO_ROW) {
		join(regions, group->last, measurement);
		return;
	}
	group->last = add_row(regions, measurement);
	if (region->last == NO_ROW)
		region->first = group->last;
	else
		regions->rows[region->last].next = group->last;
	region->last = group->last;
}

void
regions_finish(struct regions *regions)
{
	struct profile *profile = regions->profile;

	for (size_t i = 0; i < profile->count; i++) {
		cpu_events_derive(regions->formulas, &regions->rows[i].events, profile,
		                  &profile->launches[i]);
		free(regions->rows[i].events.readings.values);
	}
	free(regions->rows);
	free(regions->chains);
	map_free(&regions->keys);
}
