/* The runs of each group, as they are read. */
#ifndef GROUPS_H
#define GROUPS_H

#include "base/map.h"
#include "measure/value.h"
#include "study.h"

struct group {
	struct run *runs;
	size_t count, capacity;
	struct key_unit unit; /* its `better` is settled by groups_read */
	struct study study;
};

/* Set the columns, and leave the rest zero. */
struct groups {
	int x;
	struct measure y;
	const int *key_columns;
	size_t key_count;

	struct map keys; /* it numbers the items */
	struct group *items;
	size_t capacity;
};

/* A row whose x or y is not positive is left out with a warning. */
void groups_read(struct groups *groups, struct table *table);

/* Sets each group's study. */
void groups_study(struct groups *groups, int threads);

void groups_free(struct groups *groups);

#endif
