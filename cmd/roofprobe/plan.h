/*
 * Which kernels to time, and on how much data.
 *
 * How data moves through roofprobe:
 *   1. machine.c finds the cores that may be used, their caches, and the available memory.
 *   2. plan.c pairs the kernels of kernels/ with working sets.  Each pair is an experiment.
 *   3. main.c goes round the experiments until the time is up, and keeps each trial's rate.
 *      team.c runs a trial, on one pinned thread for each core.
 *   4. main.c writes the best experiment for each ceiling, or with --sweep all of them.
 */
#ifndef ROOFPROBE_PLAN_H
#define ROOFPROBE_PLAN_H

#include "kernels/kernel.h"
#include "machine.h"

enum ceiling { FP64, FP32, L1, L2, L3, DRAM, CEILINGS, NO_CEILING = CEILINGS };

extern const char *const ceiling_names[CEILINGS];

/* In FLOPs or bytes a second, over all cores. */
struct rates {
	double *all; /* of each trial, while they are measured */
	size_t trials, capacity;
	double best, median;
};

struct experiment {
	enum ceiling ceiling; /* NO_CEILING in a sweep */
	const struct instruction_set *set;
	const struct kernel *kernel;
	size_t sweep_bytes; /* for each core */
	struct rates rates;
};

struct plan {
	const struct machine *machine;
	size_t most_bytes; /* for each core */
	struct experiment *experiments;
	size_t count, capacity;
	size_t required; /* the first so many are timed even if the time is up */

	/* Why a level that the machine may have cannot be measured; or NULL. */
	const char *obstacles[CEILINGS];
};

/* `memory` is the most bytes to use, over all cores.  The caller frees the experiments. */
struct plan plan_roofs(const struct machine *machine, const struct instruction_set *set,
                       size_t memory);
struct plan plan_sweep(const struct machine *machine, const struct instruction_set *set,
                       size_t memory);

/* The size of the experiment's data on one core, and on all of them. */
size_t plan_core_bytes(const struct plan *plan, const struct experiment *experiment, size_t core);
size_t plan_total_bytes(const struct plan *plan, const struct experiment *experiment);

#endif
