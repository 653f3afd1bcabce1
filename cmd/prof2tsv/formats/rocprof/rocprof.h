/* The parts of the reader of AMD's counters. */
#ifndef ROCPROF_ROCPROF_H
#define ROCPROF_ROCPROF_H

#include "profile/formula.h"

/*
 * Adds the paths of the files of counters in the folder, or else in the folders below it, and of
 * the files beside them that name the GPU.  The depth of the user's own folder is 0.
 */
void rocprof_folder_search(const char *folder, int depth, struct names *counters,
                           struct names *descriptions);

/* The formulas' number for a counter, with or without its _sum, or MAP_ABSENT. */
size_t rocprof_counter_find(const struct formulas *formulas, struct span name);

/* Works out the amounts of every launch from its raw counters.  The device is as known so far. */
void rocprof_counters_derive(const struct formulas *formulas, int device, struct profile *profile);

#endif
