/* What the input's columns mean: the groups, the key, the value, and what else is added up. */
#ifndef TIMERANK_COLUMNS_H
#define TIMERANK_COLUMNS_H

#include "measure/value.h"
#include "totals.h"

/* What the command line asks for.  What it leaves open is zero. */
struct request {
	struct names keys, groups;
	bool has_groups; /* -g was given, though perhaps empty */
	struct measure_options value;
	bool by_operator; /* the kernel is part of the key only where there is no op */
};

/* A column that the input lacks, or that does not apply, is NO_COLUMN. */
struct columns {
	struct names names; /* of the groups, and then of the keys */
	int *parts;         /* their columns */
	size_t group_count, part_capacity;

	struct measure value;
	bool is_time, is_mean;
	bool is_profile; /* the table is a CPU profile */
	bool is_ranking; /* it is timerank's own output */
	bool is_rekeyed; /* it is, and rows that it kept apart will now be added */
	int sums[SUMS];  /* those that are read as they are */
	int pct_of_ceiling, bound, level, category;
	int stack, function_part; /* the second is a position among the parts, or -1 */
	int op, kernel;           /* for by_operator */
	int start, end;
	int short_name, pct, span, spans; /* of a ranking that is read again */
};

struct columns columns_choose(struct table *table, const struct request *request);

/* For a table in which no column's name says that it is the key: the first row must show one. */
void columns_guess_key(struct columns *columns, const struct table *table,
                       const struct batch *batch);

static inline bool
columns_have_key(const struct columns *columns)
{
	return columns->names.count > columns->group_count;
}

/* How many of the sums a table with these columns needs. */
size_t columns_width(const struct columns *columns);

void columns_free(struct columns *columns);

#endif
