/*
 * The measurements, by key and series.  runs.c reads them from the sides that choice.c opens.
 * comparison.c decides which runs of two series are compared, change.c compares them with the test
 * in ranks.c, and report.c writes the result and applies the gate.
 */
#ifndef RUNS_H
#define RUNS_H

#include "choice.h"
#include "cli/filter.h"

/* Where a run came from.  A process is 0 if it is unknown, and a file unless it is in a folder. */
struct origin {
	uint32_t file, process;
};

/* The rows that one series has for one key. */
struct repeats {
	size_t key, series;
	double *values;         /* those above 0, in the key's unit */
	struct origin *origins; /* of each value; NULL if none is known */
	size_t count, capacity, origin_capacity;

	/* The files or processes that have the key, and those of the same program that lack it. */
	size_t holders, lost;

	size_t zeros, empties, failures;
	bool has_status; /* the rows say that they ran, so a zero was really measured */
	char *fault;     /* where the first row with no value above 0 is, or NULL */
};

/* A zeroed one is empty. */
struct runs {
	struct names key_columns; /* the last is "metric" if several values are compared */
	char *value_name;
	struct map keys;
	struct key_unit *units; /* by key */
	struct names series;

	struct map pairs; /* of a key's number and a series' number; it numbers `repeats` */
	struct repeats *repeats;
	size_t capacity, unit_capacity;
};

/* Each file or folder is a series, unless a column is named that holds them. */
void runs_read(struct runs *runs, const struct filter *filter,
               const struct choice_options *options);

/* The position in `repeats`, or MAP_ABSENT if the series has no row with the key. */
size_t runs_find(const struct runs *runs, size_t key, size_t series);

/* A key as a message names it, in a new string. */
char *runs_key_text(const struct runs *runs, size_t key) NEVER_NULL;

void runs_free(struct runs *runs);

#endif
