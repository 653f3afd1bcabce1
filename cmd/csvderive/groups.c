#include "groups.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "expression/aggregates.h"
#include "measure/rows.h"

/* Some of a frame's rows, few enough for a map to look them up together. */
struct selection {
	struct span keys[MAP_AT_ONCE];
	size_t rows[MAP_AT_ONCE], groups[MAP_AT_ONCE];
	size_t count, next_row;
};

/* Takes the next rows that are wanted; false if there are no more. */
static bool
select_rows(struct selection *selection, const struct frame *frame, const bool *wanted,
            const struct span *keys)
{
	size_t row = selection->next_row, count = 0;

	for (; row < frame->rows && count < MAP_AT_ONCE; count += wanted[row++]) {
		selection->keys[count] = keys[row];
		selection->rows[count] = row;
	}
	selection->next_row = row;
	return (selection->count = count) > 0;
}

static struct span
computed_key_part(void *context, int slot, size_t row)
{
	struct frame *frame = context;

	return frame_text(frame, frame->registers[slot].values[row], row);
}

const struct span *
groups_make_keys(struct keyer *keyer, const struct grouping *by, struct frame *frame)
{
	for (size_t i = 0; !keyer->compute && i < by->key_count; i++) {
		if (by->keys[i].column == NO_COLUMN)
			keyer_add_computed(keyer, by->keys[i].slot);
		else
			keyer_add_column(keyer, by->keys[i].column);
	}
	keyer->compute = computed_key_part;
	keyer->context = frame;
	return keyer_keys(keyer, frame->batch, frame->rows, frame->kept);
}

/* Finds each row's group, and gives empty accumulators to the groups that are new. */
static void
add_groups(struct groups *groups, struct selection *selection)
{
	size_t width = groups->by->summary_count, old = groups->keys.count * width;

	map_add_each(&groups->keys, selection->keys, selection->count, selection->groups);
	size_t needed = groups->keys.count * width;

	groups->accumulators = reserve(groups->accumulators, &groups->capacity, needed + 1,
	                               sizeof *groups->accumulators);
	memset(groups->accumulators + old, 0, (needed - old) * sizeof *groups->accumulators);
}

void
groups_add(struct groups *groups, struct frame *frame, const bool *counted, const struct span *keys)
{
	size_t width = groups->by->summary_count;

	for (struct selection some = {0}; select_rows(&some, frame, counted, keys);) {
		add_groups(groups, &some);
		groups->rows += (int64_t)some.count;
		for (size_t i = 0; i < width; i++) {
			const struct summary *summary = &groups->by->summaries[i];
			const struct number *values =
			    frame->registers[summary->argument_slot].values;

			for (size_t k = 0; k < some.count; k++)
				aggregate_add(summary->aggregate,
				              &groups->accumulators[some.groups[k] * width + i],
				              frame, values[some.rows[k]], some.rows[k]);
		}
	}
}

void
groups_add_repeats(struct groups *groups, struct frame *frame, bool *counted,
                   const struct span *keys)
{
	if (!frame->batch || !frame->batch->marks)
		return;
	bool *repeats = frame_scratch(frame);

	for (size_t row = 0; row < frame->rows; row++) {
		repeats[row] =
		    counted[row] && !(row_kind(frame->batch, row) & (ROWS_PARTS | ROW_SKIPPED));
		counted[row] &= !repeats[row];
	}
	if (!groups->repeats) {
		groups->repeats = allocate(1, sizeof *groups);
		groups->repeats->by = groups->by;
	}
	groups_add(groups->repeats, frame, repeats, keys);
}

void
groups_run(struct groups *groups, struct frame *frame, const struct span *keys)
{
	const struct summary *summary = groups->by->summaries;
	const struct number *values = frame->registers[summary->argument_slot].values;
	struct number *results = frame->registers[summary->result_slot].values;

	if (summary->aggregate == &aggregates[AGGREGATE_FILL] && frame->batch && frame->rows) {
		const char *file = batch_place(frame->batch, 0, NO_COLUMN).file;

		if (file != groups->file)
			groups_free(groups);
		groups->file = file;
	}
	for (size_t row = 0; row < frame->rows; row++)
		results[row] = MISSING;
	for (struct selection some = {0}; select_rows(&some, frame, frame->kept, keys);) {
		add_groups(groups, &some);
		for (size_t k = 0; k < some.count; k++)
			results[some.rows[k]] =
			    aggregate_run(summary->aggregate, &groups->accumulators[some.groups[k]],
			                  frame, values[some.rows[k]], some.rows[k]);
	}
}

void
groups_restart(struct groups *groups)
{
	for (size_t i = 0; i < groups->keys.count * groups->by->summary_count; i++)
		groups->accumulators[i] = (struct accumulator){0};
}

static int64_t
count_values(const struct groups *groups, size_t summary)
{
	int64_t count = 0;

	for (size_t group = 0; groups && group < groups->keys.count; group++)
		count += groups->accumulators[group * groups->by->summary_count + summary].count;
	return count;
}

static void
report_skipped(const struct groups *groups)
{
	for (size_t i = 0; i < groups->by->summary_count; i++) {
		const struct summary *summary = &groups->by->summaries[i];
		int64_t used = summary->aggregate->type == TYPE_NUMBER ? count_values(groups, i)
		                                                       : groups->rows;

		if (used < groups->rows && (used || count_values(groups->repeats, i) == 0))
			warning("%s skipped %" PRId64 " of %" PRId64
			        " values as missing or infinite",
			        excerpt(summary->text).text, groups->rows - used, groups->rows);
	}
}

static void
compute_results(struct groups *groups, bool needs_all)
{
	const struct grouping *by = groups->by;

	for (size_t group = 0; group < groups->keys.count; group++) {
		struct accumulator *own = &groups->accumulators[group * by->summary_count];

		for (size_t i = 0; i < by->summary_count; i++) {
			aggregate_finish(by->summaries[i].aggregate, &own[i],
			                 by->summaries[i].fraction);
			if (needs_all && own[i].count < own[0].count)
				own[i].value = MISSING;
		}
	}
}

/* In sum(is_step ? x : 0), the zeros stand for no value. */
static bool
is_blank(const struct aggregate *aggregate, const struct accumulator *result)
{
	return result->count == 0 || ((aggregate == &aggregates[AGGREGATE_SUM] ||
	                               aggregate == &aggregates[AGGREGATE_MAX]) &&
	                              number_value(result->value) == 0);
}

/* Whether the user must mean the repeats, since some aggregate has nothing else to work on. */
static bool
needs_repeats(const struct groups *groups)
{
	for (size_t i = 0; i < groups->by->summary_count; i++)
		if (count_values(groups, i) == 0 && count_values(groups->repeats, i) > 0)
			return true;
	return groups->rows == 0;
}

static void
use_repeats(struct groups *groups, enum groups_use use)
{
	struct groups *repeats = groups->repeats;
	size_t width = groups->by->summary_count, old_count = groups->keys.count;
	bool adds_groups = use == GROUPS_AS_TOTALS
	                       ? groups->rows == 0
	                       : use == GROUPS_AS_WINDOW || needs_repeats(groups);
	bool is_used = false;

	compute_results(repeats, use == GROUPS_AS_TOTALS);
	for (size_t other = 0; other < repeats->keys.count; other++) {
		struct selection one = {{repeats->keys.keys[other]}, .count = 1};

		if (!adds_groups && map_find(&groups->keys, one.keys[0]) == MAP_ABSENT)
			continue;
		add_groups(groups, &one);
		for (size_t i = 0; i < width; i++) {
			struct accumulator *own = &groups->accumulators[one.groups[0] * width + i],
			                   *theirs = &repeats->accumulators[other * width + i],
			                   old = *own;

			if (one.groups[0] >= old_count ||
			    (use != GROUPS_AS_TOTALS && theirs->count &&
			     is_blank(groups->by->summaries[i].aggregate, own))) {
				*own = *theirs;
				*theirs = old;
				is_used = true;
			}
		}
	}
	if (repeats->rows && !is_used)
		warning("%" PRId64 " %s left out of the aggregates, as totals, statistics or Slurm "
		        "steps of other rows",
		        repeats->rows, repeats->rows == 1 ? "row is" : "rows are");
}

void
groups_finish(struct groups *groups, enum groups_use use)
{
	if (use != GROUPS_AS_TOTALS)
		report_skipped(groups);
	compute_results(groups, use == GROUPS_AS_TOTALS);
	if (groups->repeats)
		use_repeats(groups, use);
}

/* A group is absent only if the input has changed. */
static void
store_results(const struct groups *groups, size_t group, struct frame *frame, size_t row)
{
	const struct grouping *by = groups->by;

	for (size_t i = 0; i < by->summary_count; i++)
		frame->registers[by->summaries[i].result_slot].values[row] =
		    group == MAP_ABSENT
		        ? MISSING
		        : aggregate_result(&groups->accumulators[group * by->summary_count + i],
		                           frame);
}

void
groups_look_up(const struct groups *groups, struct frame *frame, const struct span *keys)
{
	for (size_t row = 0; row < frame->rows; row++)
		if (!frame->kept[row])
			store_results(groups, MAP_ABSENT, frame, row);
	for (struct selection some = {0}; select_rows(&some, frame, frame->kept, keys);) {
		map_find_each(&groups->keys, some.keys, some.count, some.groups);
		for (size_t k = 0; k < some.count; k++)
			store_results(groups, some.groups[k], frame, some.rows[k]);
	}
}

void
groups_load(const struct groups *groups, struct frame *frame, size_t first)
{
	for (size_t row = 0; row < frame->rows; row++) {
		struct span rest = groups->keys.keys[first + row], part;

		for (size_t i = 0; i < groups->by->key_count && span_split(&rest, '\t', &part); i++)
			frame->registers[i].values[row] = frame_borrow_text(frame, part);
		store_results(groups, first + row, frame, row);
	}
}

void
groups_free(struct groups *groups)
{
	size_t width = groups->by->summary_count;

	for (size_t i = 0; i < width; i++)
		if (groups->by->summaries[i].aggregate->type == TYPE_ANY)
			for (size_t group = 0; group < groups->keys.count; group++)
				free(groups->accumulators[group * width + i].items);
	if (groups->repeats)
		groups_free(groups->repeats);
	free(groups->repeats);
	map_free(&groups->keys);
	free(groups->accumulators);
	*groups = (struct groups){groups->by};
}
