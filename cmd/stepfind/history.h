/* Each key's runs, gathered into one point for each x and put in order. */
#ifndef HISTORY_H
#define HISTORY_H

#include "harness/harness.h"
#include "measure/value.h"
#include "staircase.h"

struct run {
	double value;     /* NaN if the run failed */
	uint32_t x, rank; /* x's number in the map of xs, and its place in the history's order */
};

struct history {
	struct run *runs; /* after histories_study, one for each x that has a value, in order */
	size_t count, capacity;
	struct key_unit unit;
	bool ends_in_failure; /* no run at its last x, last_x, has a value */
	uint32_t last_x;
	struct staircase stairs;
};

struct moment {
	double number, date, run_date; /* what x is, and the row's date; each may be NaN */
	bool has_value;
	uint32_t rank; /* among all the xs: in order of value or date, or else as first seen */
};

/* Set the members up to key_count, and leave the rest zero. */
struct histories {
	struct harness_table *input;
	int x, date, status; /* x is NO_COLUMN for the files' names */
	bool dates_decide;   /* the user chose no x, so dates order the commits or files */
	struct measure y;
	const int *key_columns;
	size_t key_count;

	struct map keys, xs;
	bool is_ranked;         /* the xs have one order, and each key does not keep its own */
	bool is_dated;          /* that order is of dates */
	struct history *items;  /* numbered by the keys */
	struct moment *moments; /* numbered by the xs */
	size_t capacity, moment_capacity;
};

void histories_read(struct histories *histories);

/* Orders each history and finds its staircase.  least_change is a ratio, such as 1.03. */
void histories_study(struct histories *histories, double least_change, int threads);

const char *histories_x_name(const struct histories *histories) NEVER_NULL;

void histories_free(struct histories *histories);

#endif
