/* The groups that rows fall into, in the order first seen, with their aggregates. */
#ifndef CSVDERIVE_GROUPS_H
#define CSVDERIVE_GROUPS_H

#include "base/map.h"
#include "stage.h"
#include "table/keys.h"

/* Set `by`, and zero the rest. */
struct groups {
	const struct grouping *by;
	struct map keys;
	struct accumulator *accumulators; /* a group's are together */
	size_t capacity;
	int64_t rows; /* in all the groups */

	/* The groups of the rows that repeat others: totals, statistics and job steps.  Or NULL. */
	struct groups *repeats;
	const char *file; /* of the latest row, for fill */
};

/* Each kept row's key.  This can run on any thread.  The keyer starts zeroed. */
const struct span *groups_make_keys(struct keyer *keyer, const struct grouping *by,
                                    struct frame *frame) NEVER_NULL;

/*
 * Takes the rows that repeat others out of `counted`, and holds them apart.  They give an aggregate
 * its value only in a group whose other rows give it none, as with a job's MaxRSS.
 */
void groups_add_repeats(struct groups *groups, struct frame *frame, bool *counted,
                        const struct span *keys);

/* Adds the rows that `counted` marks.  Call these in input order, so that sums repeat exactly. */
void groups_add(struct groups *groups, struct frame *frame, const bool *counted,
                const struct span *keys);

/* For a running function: adds the kept rows, in input order, and stores each one's result. */
void groups_run(struct groups *groups, struct frame *frame, const struct span *keys);

/* Empties the accumulators, and keeps the groups. */
void groups_restart(struct groups *groups);

/* Computes the results after the last row, and warns of the values that they skipped. */
enum groups_use {
	GROUPS_AS_WINDOW,
	GROUPS_AS_ROWS,
	GROUPS_AS_TOTALS, /* a result is missing unless every row that was counted had a value */
};

void groups_finish(struct groups *groups, enum groups_use use);

/* After that: stores in each kept row the results of its group.  This can run on any thread. */
void groups_look_up(const struct groups *groups, struct frame *frame, const struct span *keys);

/* Or: fills a started frame of the next stage with the groups from `first` on. */
void groups_load(const struct groups *groups, struct frame *frame, size_t first);

/* Leaves the groups empty and usable. */
void groups_free(struct groups *groups);

#endif
