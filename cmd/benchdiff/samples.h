/* Which numbers stand for a key's runs in one series.  No I/O. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "change.h"
#include "runs.h"

/* The runs themselves, and the median of each process and of each file of a folder. */
struct samples {
	struct sample runs, processes, files; /* the last two are empty if they are unknown */
};

/* It sorts the repeats' values, which `runs` then borrows. */
struct samples samples_make(struct repeats *repeats);
void samples_free(struct samples *samples);

/*
 * Compares two series of one key, and decides whether it failed or was skipped.  A series with no
 * row for the key has zeroed repeats and samples.
 */
struct change samples_compare(struct rank_tables *tables, const struct repeats *repeats[2],
                              const struct samples *samples[2], const struct key_unit *unit,
                              double min_change);

#endif
