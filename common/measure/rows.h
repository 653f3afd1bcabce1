/*
 * Which rows of a table are measurements.  A filter says once which kinds of row it uses, and its
 * batches then hold only those:
 *
 *	rows_select(table, ROWS_RUNS, &groups);
 *
 * value.h then gives each row's value, and key.h what identifies the row.
 */
#ifndef MEASURE_ROWS_H
#define MEASURE_ROWS_H

#include "table/table.h"

enum row_kind {
	ROW_PLAIN = 1,
	ROW_FAILED = 2,    /* a run or a Slurm job that did not complete, though it used its time */
	ROW_SKIPPED = 4,   /* a run or a job that never started */
	ROW_TOTAL = 8,     /* the sum of other rows of the table */
	ROW_JOB_STEP = 16, /* a step of a Slurm job, which repeats the job's time */
	ROW_AVERAGE = 32,  /* Google Benchmark's mean or median of other rows */
	ROW_SPREAD = 64,   /* its stddev, cv or fit of complexity, whose numbers are no times */
	ROW_LONE_MEAN = 128 /* its mean of runs that are not in the table, which stands for them */
};

/* The usual sets of kinds: what is fitted or summarised, and what is added up or ranked. */
enum {
	ROWS_RUNS = ROW_PLAIN | ROW_LONE_MEAN,
	ROWS_PARTS = ROWS_RUNS | ROW_FAILED,
	ROWS_ALL = 255,
};

/*
 * Call it before the first batch is read.  Rows of other kinds are taken out of the batches, and
 * counted in a warning.  `groups` names the columns whose values are treated apart, or is NULL.  A
 * total, a step or a failure that is a group of its own there is a plain row.
 */
void rows_select(struct table *table, unsigned kinds, const struct names *groups);

/* ROW_PLAIN unless rows_select was called.  Any thread may ask. */
static inline enum row_kind
row_kind(const struct batch *batch, size_t row)
{
	return batch->marks ? (enum row_kind)batch->marks[row] : ROW_PLAIN;
}

#endif
