/* The wall time of each rank, device and group, added up from a table. */
#ifndef SPLIT_H
#define SPLIT_H

#include "base/map.h"
#include "table/table.h"
#include "timeline/category.h"

/* In whole nanoseconds, so that sums do not depend on the order of the rows. */
struct split {
	int64_t busy[WORK_CLASSES];
	int64_t idle, host_wait, hidden;
	int64_t unexplained_idle; /* before launches whose time on the host is unknown */
	bool has_host_wait, lacks_hidden;
	uint32_t device;
};

/* A zeroed one is empty. */
struct splits {
	struct names
	    columns; /* of the keys: rank and device if the table has them, then the groups */
	size_t device_columns;
	struct map keys;
	struct map devices; /* the first device_columns parts of the keys */
	struct split *items;
	size_t capacity;
};

/* Reads prof2tsv's calls, any table of intervals, or timesplit's own table. */
void splits_read(struct splits *splits, struct table *table, const struct names *groups,
                 bool is_lenient);

void splits_free(struct splits *splits);

#endif
