/*
 * The span of each device in each group.  A device's exposed and idle times add up to its span,
 * unless rows have been filtered out.  Its first start and its last end then show a longer one.
 */
#ifndef SPANS_H
#define SPANS_H

#include "base/map.h"
#include "schema/outputs/ranking.h"

/* What is known of one device, or of all the devices of a ranking that is read again. */
struct timeline {
	double start, end; /* NaN if unknown */
	double listed;     /* exposed and idle time */
	double spans;      /* of the ranking, or 0 for a device */
};

/* A zeroed one is empty. */
struct spans {
	struct map keys; /* the group's cells, and then those that tell timelines apart */
	struct timeline *items;
	size_t capacity;
};

void spans_add(struct spans *spans, struct span key, struct timeline row);

/* Adds a timeline to the `span` and the `spans` of its group. */
void timeline_add_to_group(const struct timeline *timeline, struct wall_time *group);

void spans_free(struct spans *spans);

#endif
