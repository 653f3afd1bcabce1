/* For rows.c: finds the rows that sum up, or average, other rows of a table. */
#ifndef MEASURE_TOTALS_H
#define MEASURE_TOTALS_H

#include "table/table.h"

enum { MOST_TOTAL_COLUMNS = 32 };

struct total_search {
	struct total_label {
		int column;
		bool holds_names; /* it is the first column, or its first cell is text */
		bool starts_with_total;
	} labels[MOST_TOTAL_COLUMNS];
	int amounts[MOST_TOTAL_COLUMNS]; /* the columns of times, and then the others */
	size_t label_count, amount_count, time_count;
	int unit_column; /* or NO_COLUMN */
};

/* A total that is a group of its own is a plain row, so labels among the groups are not read. */
struct total_search totals_prepare(struct table *table, const struct names *groups);

/* Gives such rows the mark ROW_TOTAL.  Mark the steps of jobs first. */
void totals_mark(const struct total_search *search, struct batch *batch);

#endif
