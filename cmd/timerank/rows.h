/* Reading a table: what each row adds, and to which key. */
#ifndef ROWS_H
#define ROWS_H

#include "columns.h"

/*
 * One device in one group, or all the devices of a ranking that is read again.  Its exposed and
 * idle times add up to its span, unless rows were filtered out: its start and end then show a
 * longer one.
 */
struct timeline {
	double start, end; /* NaN if unknown */
	double listed;     /* exposed and idle time */
	double spans;      /* of the ranking, or 0 for a device */
};

struct input {
	struct columns columns;
	bool has_ceilings, has_stacks, has_wall_clock;
	struct totals totals;
	struct map timeline_keys; /* the group's cells, and then those that tell timelines apart */
	struct timeline *timelines;
	size_t timeline_capacity;

	/* The rows of others in a ranking that is read again, by group alone. */
	struct totals others;
	struct place first_others;
};

/* The input's `first_others` is valid until the table is closed. */
struct input rows_read(struct table *table, const struct request *request);

void input_free(struct input *input);

#endif
