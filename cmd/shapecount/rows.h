/* Counts the rows of a table by the values in some of its columns. */
#ifndef SHAPECOUNT_ROWS_H
#define SHAPECOUNT_ROWS_H

#include "cli/filter.h"
#include "counts.h"
#include "measure/value.h"

struct row_columns {
	struct names keys;
	const char *group;             /* or NULL */
	struct measure_options weight; /* its column is "" to count rows */
};

void rows_count(struct counts *counts, struct filter *filter, const struct row_columns *columns);

#endif
