/*
 * Dividing a device's wall time among its events.
 *
 * A busy moment belongs to the first work_class that has an event running, and the running events
 * of that class share it equally.  A gap belongs to the event that ends it.  So on each device,
 * `exposed` and `idle` add up to exactly the time from the first start to the last end.
 */
#ifndef TIMELINE_SWEEP_H
#define TIMELINE_SWEEP_H

#include <stdint.h>

#include "timeline/category.h"

/* Times are in nanoseconds, and no further from 0 than this, so that no difference overflows. */
#define LATEST_TIME (INT64_MAX / 2)

struct interval {
	int64_t start, end;
	uint32_t device; /* any number that is the same for the events of one device */
	enum work_class work;
	int64_t exposed, idle; /* set by the sweep */
};

/* An interval that is not valid takes no part in a sweep. */
static inline bool
interval_is_valid(const struct interval *interval)
{
	return -LATEST_TIME <= interval->start && interval->start <= interval->end &&
	       interval->end <= LATEST_TIME;
}

/* The intervals stay in their order.  If several end a gap together, the first of them gets it. */
void sweep_intervals(struct interval *intervals, size_t count);

#endif
