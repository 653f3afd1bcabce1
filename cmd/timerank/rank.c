#include "rank.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Takes the group's cells off the key, and returns that group. */
static struct group *
take_group(struct ranking *ranking, struct span *key)
{
	struct span cells = {key->text, 0}, cell;

	if (ranking->count && ranking->inputs[NEW]->columns.group_count == 0)
		return ranking->groups;
	for (size_t i = 0; i < ranking->inputs[NEW]->columns.group_count; i++)
		if (span_split(key, '\t', &cell))
			cells = span_between(cells.text, cell.text + cell.length);
	size_t number = map_add(&ranking->group_numbers, cells);

	if (number == ranking->count)
		APPEND(ranking->groups, ranking->count, ranking->capacity,
		       (struct group){ranking->group_numbers.keys[number]});
	return &ranking->groups[number];
}

/* Beside a baseline it is the size of the change.  Keys whose headroom is unknown come last. */
static double
size_of(const struct ranking *ranking, const size_t *numbers, enum order order)
{
	static const enum sum sums[] = {SUM_VALUE, SUM_HEADROOM, SUM_EXPOSED, SUM_IDLE,
	                                SUM_INCLUSIVE};
	const struct totals *totals = &ranking->inputs[NEW]->totals;
	const struct input *base = ranking->inputs[BASE];
	double size = totals_sum(totals, numbers[NEW], sums[order]);

	if (order == BY_HEADROOM)
		return totals_sum(totals, numbers[NEW], SUM_WEIGHT) > 0 ? size : -1;
	if (base)
		size = tidy_difference(size, totals_sum(&base->totals, numbers[BASE], sums[order]));
	return fmax(fabs(size), -1);
}

static void
add_key(struct ranking *ranking, struct span key, size_t number, size_t base_number,
        enum order order)
{
	struct group *group = take_group(ranking, &key);
	struct ranked_key ranked = {key, {number, base_number}};

	ranked.size = size_of(ranking, ranked.numbers, order);
	ranked.value = totals_sum(&ranking->inputs[NEW]->totals, number, SUM_VALUE);
	ranked.inclusive =
	    fmax(totals_sum(&ranking->inputs[NEW]->totals, number, SUM_INCLUSIVE), 0);
	APPEND(group->keys, group->count, group->capacity, ranked);
}

static void
add_keys(struct ranking *ranking, enum order order)
{
	const struct input *base = ranking->inputs[BASE];
	const struct map *keys = &ranking->inputs[NEW]->totals.keys;

	for (size_t i = 0; i < keys->count; i++)
		add_key(ranking, keys->keys[i], i,
		        base ? map_find(&base->totals.keys, keys->keys[i]) : MAP_ABSENT, order);
	for (size_t i = 0; base && i < base->totals.keys.count; i++)
		if (map_find(keys, base->totals.keys.keys[i]) == MAP_ABSENT)
			add_key(ranking, base->totals.keys.keys[i], MAP_ABSENT, i, order);
}

static void
add_spans(struct ranking *ranking, enum side side)
{
	const struct spans *spans = &ranking->inputs[side]->spans;

	for (size_t i = 0; i < spans->keys.count; i++) {
		struct span key = spans->keys.keys[i];

		timeline_add_to_group(&spans->items[i], &take_group(ranking, &key)->wall[side]);
	}
}

static int
by_size(const void *first, const void *second)
{
	const struct ranked_key *a = first, *b = second;

	if (a->size != b->size)
		return a->size > b->size ? -1 : 1;
	if (a->value != b->value)
		return a->value > b->value ? -1 : 1;
	if (a->inclusive != b->inclusive)
		return a->inclusive > b->inclusive ? -1 : 1;
	return span_compare(a->key, b->key);
}

static int
by_cells(const void *first, const void *second)
{
	const struct group *a = first, *b = second;
	int order = span_compare_natural(a->cells, b->cells);

	return order ? order : span_compare(a->cells, b->cells);
}

static void
add_up_group(struct group *group, const struct input *input, enum side side)
{
	enum { ALL, OTHERS };
	struct totals sums = {.width = input->totals.width};
	size_t earlier = map_find(&input->others.keys, group->cells);
	struct sample sample = totals_result(&input->others, earlier);
	const double *all = group->all[side].of;

	totals_add(&sums, ALL, &sample);
	totals_add(&sums, OTHERS, &sample);
	for (size_t i = 0; i < group->count; i++) {
		sample = totals_result(&input->totals, group->keys[i].numbers[side]);
		totals_add(&sums, ALL, &sample);
		if (i >= group->shown)
			totals_add(&sums, OTHERS, &sample);
	}
	group->all[side] = totals_result(&sums, ALL);
	group->others[side] = totals_result(&sums, OTHERS);
	group->others[side].of[SUM_INCLUSIVE] = NAN; /* callers and callees cannot be added */
	group->has_others |= group->count > group->shown || earlier != MAP_ABSENT;
	group->wall[side] =
	    (struct wall_time){group->wall[side].span, group->wall[side].spans, all[SUM_EXPOSED],
	                       all[SUM_COMMUNICATION], all[SUM_COPY],           all[SUM_IDLE],
	                       all[SUM_HOST_WAIT]};
	if (ranking_unlisted_time(&group->wall[side]) == 0)
		group->wall[side].span = all[SUM_EXPOSED] + all[SUM_IDLE];
	totals_free(&sums);
}

struct ranking
rank_keys(const struct input *input, const struct input *base, enum order order, size_t top)
{
	struct ranking ranking = {{input, base}};
	const struct columns *columns = &input->columns;

	add_keys(&ranking, order);
	for (enum side side = 0; side < SIDES && ranking.inputs[side]; side++)
		add_spans(&ranking, side);
	/* A profile's events keep their order, since the first is the one that was asked for. */
	if (!(columns->group_count == 1 &&
	      span_is_any_case(span_of(columns->names.items[0]), "event")))
		qsort(ranking.groups, ranking.count, sizeof *ranking.groups, by_cells);
	for (struct group *group = ranking.groups; group < ranking.groups + ranking.count;
	     group++) {
		if (group->count)
			qsort(group->keys, group->count, sizeof *group->keys, by_size);
		group->shown = MIN(group->count, top);
		for (enum side side = 0; side < SIDES && ranking.inputs[side]; side++)
			add_up_group(group, ranking.inputs[side], side);
	}
	return ranking;
}

void
ranking_free(struct ranking *ranking)
{
	for (size_t i = 0; i < ranking->count; i++)
		free(ranking->groups[i].keys);
	free(ranking->groups);
	map_free(&ranking->group_numbers);
}
