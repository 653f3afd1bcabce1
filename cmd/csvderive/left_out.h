/*
 * Which rows a plain -g leaves out of its totals.  A row that was in one total and not in another
 * would make their ratio wrong, so a row must have every term that any row has.  But if no row has
 * a FLOP count there is no such ratio, and a time is enough.
 */
#ifndef CSVDERIVE_LEFT_OUT_H
#define CSVDERIVE_LEFT_OUT_H

#include "groups.h"

/* A zeroed one has seen no rows. */
struct left_out {
	unsigned seen, required; /* terms, as in struct totals */
	int64_t counted, incomplete, zero_times;
	struct place first_counted, first_incomplete, first_zero_time;
};

/*
 * Before groups_add: makes all the terms of such rows missing, so that their groups stay and gain
 * nothing.  If the frame shows that all earlier rows lacked a term, it restarts the groups.
 */
void left_out_clear(struct left_out *left_out, struct groups *groups, const struct stage *stage,
                    struct frame *frame);

/* Warns of the rows that were left out, and of the groups that have none left. */
void left_out_report(const struct left_out *left_out, const struct groups *groups,
                     const struct stage *stage);

#endif
