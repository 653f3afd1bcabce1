#include "rank.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* Each group has two sums: of all its keys, and of those past --top. */
enum { ALL, OTHERS, PARTS };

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
		       (struct group){ranking->group_numbers.keys[number], number});
	return &ranking->groups[number];
}

/* What orders a key: beside a baseline, its change.  Keys whose headroom is unknown come last. */
static double
size_of(const struct ranking *ranking, const struct sample *sides, enum order order)
{
	static const enum sum sums[] = {SUM_VALUE, SUM_HEADROOM, SUM_EXPOSED, SUM_IDLE,
	                                SUM_INCLUSIVE};
	double size = sides[NEW].of[sums[order]];

	if (order == BY_HEADROOM)
		size = sample_headroom(&sides[NEW]);
	else if (ranking->inputs[BASE])
		size = fabs(round_off_difference(size, sides[BASE].of[sums[order]]));
	return isnan(size) ? -1 : size;
}

static void
add_key(struct ranking *ranking, struct span key, size_t number, size_t base_number,
        enum order order)
{
	struct group *group = take_group(ranking, &key);
	struct ranked_key ranked = {key, {number, base_number}};
	struct sample sides[SIDES] = {0};

	for (enum side side = 0; side < SIDES && ranking->inputs[side]; side++) {
		sides[side] = totals_result(&ranking->inputs[side]->totals, ranked.numbers[side]);
		totals_add(&ranking->sums[side], group->number * PARTS + ALL, &sides[side]);
	}
	ranked.size = size_of(ranking, sides, order);
	ranked.value = fmax(sides[NEW].of[SUM_VALUE], 0);
	ranked.inclusive = fmax(sides[NEW].of[SUM_INCLUSIVE], 0);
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

/* Rankings with equal spans share a timeline; its listed time over the span counts them. */
static void
add_spans(struct ranking *ranking, enum side side)
{
	const struct input *input = ranking->inputs[side];

	for (size_t i = 0; i < input->timeline_keys.count; i++) {
		struct span key = input->timeline_keys.keys[i];
		struct timeline timeline = input->timelines[i];
		struct wall_time *group = &take_group(ranking, &key)->wall[side];
		struct wall_time own = {timeline.end - timeline.start, .exposed = timeline.listed};
		double copies = own.span > 0 ? fmax(round(timeline.listed / own.span), 1) : 1;

		group->span += ranking_unlisted_time(&own) > 0 ? own.span : timeline.listed;
		group->spans += timeline.spans > 0 ? copies * timeline.spans : 1;
	}
}

static int
by_size(const void *first, const void *second)
{
	const struct ranked_key *a = first, *b = second;

	if (a->size != b->size)
		return COMPARE(b->size, a->size);
	if (a->value != b->value)
		return COMPARE(b->value, a->value);
	if (a->inclusive != b->inclusive)
		return COMPARE(b->inclusive, a->inclusive);
	return span_compare(a->key, b->key);
}

static int
by_cells(const void *first, const void *second)
{
	const struct group *a = first, *b = second;

	return span_compare_natural(a->cells, b->cells);
}

static void
add_up_group(struct ranking *ranking, struct group *group, enum side side)
{
	const struct input *input = ranking->inputs[side];
	struct totals *sums = &ranking->sums[side];
	size_t first = group->number * PARTS, earlier = map_find(&input->others.keys, group->cells);
	struct sample sample = totals_result(&input->others, earlier);
	const double *all = group->all[side].of;

	totals_add(sums, first + ALL, &sample);
	totals_add(sums, first + OTHERS, &sample);
	for (size_t i = group->shown; i < group->count; i++) {
		sample = totals_result(&input->totals, group->keys[i].numbers[side]);
		totals_add(sums, first + OTHERS, &sample);
	}
	group->all[side] = totals_result(sums, first + ALL);
	group->others[side] = totals_result(sums, first + OTHERS);
	group->others[side].of[SUM_INCLUSIVE] = NAN; /* callers and callees cannot be added */
	group->has_others |= group->count > group->shown || earlier != MAP_ABSENT;
	group->wall[side] =
	    (struct wall_time){group->wall[side].span, group->wall[side].spans, all[SUM_EXPOSED],
	                       all[SUM_COMMUNICATION], all[SUM_COPY],           all[SUM_IDLE],
	                       all[SUM_HOST_WAIT]};
	if (ranking_unlisted_time(&group->wall[side]) == 0)
		group->wall[side].span = all[SUM_EXPOSED] + all[SUM_IDLE];
}

struct ranking
rank_keys(const struct input *input, const struct input *base, enum order order, size_t top)
{
	struct ranking ranking = {{input, base}};
	const struct columns *columns = &input->columns;

	ranking.sums[NEW].width = input->totals.width;
	ranking.sums[BASE].width = base ? base->totals.width : 0;
	add_keys(&ranking, order);
	for (enum side side = 0; side < SIDES && ranking.inputs[side]; side++)
		add_spans(&ranking, side);
	/* A profile's events keep their order, since the first is the one that was asked for. */
	if (ranking.count > 1 && !(columns->group_count == 1 &&
	                           span_is_any_case(span_of(columns->names.items[0]), "event")))
		qsort(ranking.groups, ranking.count, sizeof *ranking.groups, by_cells);
	for (struct group *group = ranking.groups; group < ranking.groups + ranking.count;
	     group++) {
		if (group->count)
			qsort(group->keys, group->count, sizeof *group->keys, by_size);
		group->shown = MIN(group->count, top);
		for (enum side side = 0; side < SIDES && ranking.inputs[side]; side++)
			add_up_group(&ranking, group, side);
	}
	return ranking;
}

void
ranking_free(struct ranking *ranking)
{
	for (size_t i = 0; i < ranking->count; i++)
		free(ranking->groups[i].keys);
	free(ranking->groups);
	totals_free(&ranking->sums[NEW]);
	totals_free(&ranking->sums[BASE]);
	map_free(&ranking->group_numbers);
}
