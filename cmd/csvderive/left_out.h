/*
 * Which rows a plain -g leaves out of its totals: those with a time of zero, or with none where
 * other rows have one.  Their FLOPs would make a rate too high.  All other time is counted, so a
 * group's FLOPs or bytes are missing unless each of its rows has them.
 */
#ifndef CSVDERIVE_LEFT_OUT_H
#define CSVDERIVE_LEFT_OUT_H

#include "groups.h"

/* A zeroed one has seen no rows. */
struct left_out {
	unsigned seen, required; /* terms, as in struct totals */
	int64_t counted, untimed, zero_times;
	struct place first_counted, first_untimed, first_zero_time;
};

/*
 * Before groups_add: makes all the terms of such rows missing, so that their groups stay and gain
 * nothing.  If the frame shows that all earlier rows lacked a time, it restarts the groups.
 */
void left_out_clear(struct left_out *left_out, struct groups *groups, const struct stage *stage,
                    struct frame *frame);

/* Warns of the rows that were left out, and of the groups whose totals are missing. */
void left_out_report(const struct left_out *left_out, const struct groups *groups,
                     const struct stage *stage);

#endif
