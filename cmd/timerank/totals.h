/*
 * Time, added up by key.
 *
 * columns.c decides what the input's columns mean, and rows.c makes a sample of each row.  totals.c
 * adds the samples up, rank.c orders the keys, and report.c names them and writes the table.
 */
#ifndef TOTALS_H
#define TOTALS_H

#include "base/map.h"
#include "number/sum.h"

/* What is added up.  A table pays only for the sums up to the last section that it has. */
enum sum {
	SUM_CALLS,
	SUM_VALUE, /* a time in microseconds, as are the other times, or an amount */

	SUM_WEIGHT, /* the time that has a ceiling: the exposed time, where that is known */
	SUM_WEIGHTED_PCT,
	SUM_HEADROOM,
	SUM_MEMORY_BOUND,
	SUM_COMPUTE_BOUND,

	SUM_SAMPLES,
	SUM_INCLUSIVE,

	SUM_EXPOSED,
	SUM_IDLE,
	SUM_HOST_WAIT,
	SUM_COMMUNICATION, /* these two are parts of the exposed time */
	SUM_COPY,
	SUMS
};

/* What a row adds, or what a key has in all. */
struct sample {
	unsigned categories; /* a bit for each category that it has */
	double of[SUMS];
};

/* Set `width` in a zeroed one. */
struct totals {
	struct map keys;   /* the cells of the groups, and then those of the keys */
	size_t width;      /* how many of the sums are kept */
	struct pair *sums; /* `width` for each key */
	unsigned *categories;
	size_t count, sum_capacity, category_capacity;
};

/* Adds to the key with this number. */
void totals_add(struct totals *totals, size_t number, const struct sample *sample);

/* A key's sums, rounded; or zeros for a number that nothing was added to, such as MAP_ABSENT. */
struct sample totals_result(const struct totals *totals, size_t number);

/* Starts to fetch sums that will soon be wanted, since a ranking visits them in no order. */
void totals_prefetch(const struct totals *totals, size_t number);

void totals_free(struct totals *totals);

/* The mean percentage of the ceiling, and the headroom.  They are NaN if no time has a ceiling. */
double sample_pct_of_ceiling(const struct sample *sample);
double sample_headroom(const struct sample *sample);

/* Without the last bits, which are only the error of writing decimal times in binary. */
double round_off(double value);

/* a - b, without the digits that neither has. */
double round_off_difference(double a, double b);

#endif
