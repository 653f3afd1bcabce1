/* Putting the keys of each group in order, beside those of a baseline if there is one. */
#ifndef RANK_H
#define RANK_H

#include "cli/filter.h"
#include "rows.h"
#include "schema/outputs/ranking.h"

enum order { BY_TIME, BY_HEADROOM, BY_EXPOSED, BY_IDLE, BY_INCLUSIVE };

/* The new profile, and the baseline. */
enum side { NEW, BASE, SIDES };

struct ranked_key {
	struct span key;               /* without the group's cells */
	size_t numbers[SIDES];         /* in each side's totals, or MAP_ABSENT */
	double size, value, inclusive; /* size orders the keys, and the others break ties */
};

struct group {
	struct span cells;
	size_t number;           /* in the order that the groups first appear */
	struct ranked_key *keys; /* in order; the first `shown` get a row each */
	size_t count, capacity, shown;
	bool has_others;
	struct sample others[SIDES], all[SIDES];
	struct wall_time wall[SIDES];
};

struct ranking {
	const struct input *inputs[SIDES]; /* the baseline can be NULL */
	struct map group_numbers;
	struct totals sums[SIDES]; /* of all the keys of each group, and of its others */
	struct group *groups;
	size_t count, capacity;
};

/* Keeps the `top` largest keys of each group, and adds up the rest.  Ties go by the keys' bytes. */
struct ranking rank_keys(const struct input *input, const struct input *base, enum order order,
                         size_t top);

/* Writes the table, and for people a summary under it. */
void report_write(struct filter *filter, const struct ranking *ranking);

void ranking_free(struct ranking *ranking);

#endif
