#include "groups.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/workers.h"
#include "table/keys.h"

static struct tally unusable = {
    "row has an x or y that is zero, negative or missing, and is left out",
    "rows have an x or y that is zero, negative or missing, and are "
    "left out"};

static bool
is_usable(struct batch *batch, size_t row, int column, double value)
{
	const char *why = measure_why_unusable(value);

	if (why)
		batch_warn(batch, row, column, &unusable, "this is %s, so the row is left out",
		           why);
	return !why;
}

static void
read_row(struct groups *groups, struct keyer *keyer, struct batch *batch, size_t row)
{
	struct span key = keyer_row_key(keyer, batch, row);
	size_t known = groups->keys.count, number = map_find(&groups->keys, key);
	struct key_unit unit =
	    number == MAP_ABSENT ? (struct key_unit){0} : groups->items[number].unit;
	struct run run = {batch_real(batch, row, groups->x),
	                  measure_read_for_key(&groups->y, batch, row, &unit)};

	if (!is_usable(batch, row, groups->x, run.x) ||
	    !is_usable(batch, row, groups->y.column, run.y))
		return;
	if (number == MAP_ABSENT) {
		number = map_add(&groups->keys, key);
		APPEND(groups->items, known, groups->capacity, (struct group){.unit = unit});
	}
	struct group *group = &groups->items[number];

	APPEND(group->runs, group->count, group->capacity, run);
}

static bool
rises(const struct group *group)
{
	const struct run *first = group->runs, *last = first;

	for (const struct run *run = group->runs; run < group->runs + group->count; run++) {
		first = run->x < first->x ? run : first;
		last = run->x > last->x ? run : last;
	}
	return last->y > first->y;
}

/* Values that fall as x rises are times.  Those that rise could be rates, or times of larger
 * problems. */
static void
settle_direction(struct group *group, const struct groups *groups, const struct table *table)
{
	if (group->unit.better == BETTER_UNKNOWN && rises(group))
		die_usage("\"%s\" rises with %s; give --better higher if it is a rate, or --better "
		          "lower if it is a time or a cost",
		          table_header(table)->items[groups->y.column],
		          table_header(table)->items[groups->x]);
	if (group->unit.better == BETTER_UNKNOWN)
		group->unit.better = BETTER_LOWER;
}

void
groups_read(struct groups *groups, struct table *table)
{
	struct keyer keyer = {0};

	for (size_t i = 0; i < groups->key_count; i++)
		keyer_add_column(&keyer, groups->key_columns[i]);
	for (struct batch *batch; (batch = table_next(table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_row(groups, &keyer, batch, row);
	keyer_free(&keyer);
	table_require_rows(table);
	if (!groups->keys.count)
		die_at(table_place(table), "no row has a positive x and a positive y");
	for (size_t i = 0; i < groups->keys.count; i++)
		settle_direction(&groups->items[i], groups, table);
}

static void
study_group(void *groups, size_t index, int worker)
{
	struct group *group = (struct group *)groups + index;

	(void)worker;
	group->study = study_make(group->runs, group->count, group->unit.better == BETTER_HIGHER);
}

void
groups_study(struct groups *groups, int threads)
{
	workers_each(threads, groups->keys.count, study_group, groups->items);
}

void
groups_free(struct groups *groups)
{
	for (size_t i = 0; i < groups->keys.count; i++) {
		free(groups->items[i].runs);
		study_free(&groups->items[i].study);
	}
	free(groups->items);
	map_free(&groups->keys);
}
