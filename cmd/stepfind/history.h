/* Each key's runs, gathered into one point for each x and put in order. */
#ifndef HISTORY_H
#define HISTORY_H

#include "harness/harness.h"
#include "measure/value.h"
#include "staircase.h"

/* x is a number in the map of xs.  The value is NaN if the run failed. */
struct run {
	double position, value;
	size_t x;
};

struct history {
	struct run *runs; /* after histories_study, one for each x that has a value, in order */
	size_t count, capacity;
	struct key_unit unit;
	bool ends_in_failure; /* no run at its last x, last_x, has a value */
	size_t last_x;
	struct staircase stairs;
};

/* What an x's text says about its place in time.  Each is NaN where it does not. */
struct moment {
	double number, date, run_date; /* run_date is from the row's column of dates */
	double position; /* the one that orders the xs; or NaN for the order first seen */
};

/* Set the members up to key_count, and leave the rest zero. */
struct histories {
	struct harness_table *input;
	int x, date;       /* x is NO_COLUMN for the files' names */
	bool dates_decide; /* the user chose no x, so dates order the commits or files */
	struct measure y;
	const int *key_columns;
	size_t key_count;

	struct map keys, xs;
	bool ties_fall;         /* xs of one date are in the reverse of the order first seen */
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
