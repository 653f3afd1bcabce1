/* How one key changed from the baseline to another series, and how sure that is.  No I/O. */
#ifndef CHANGE_H
#define CHANGE_H

#include "ranks.h"
#include "schema/outputs/verdict.h"

/* What is unknown is NaN.  A speed-up over 1 is better. */
struct change {
	size_t key, series; /* for the caller */
	size_t base_runs, new_runs;
	size_t processes;          /* on the side that has fewer, or 0 if unknown */
	double base, new;          /* medians */
	double speedup, low, high; /* the Hodges-Lehmann ratio, and its 95% interval */
	double best;               /* the speed-up of the most favourable pair of runs */
	double p, p_holm;
	enum verdict verdict;
	bool shares_processes;  /* a process gave several runs */
	bool has_failed_in_new; /* and not only in the baseline */
};

struct criteria {
	bool higher_is_better;
	double min_change; /* percent */
};

/* Either side can have no runs.  p_holm is left for change_correct. */
struct change change_measure(struct rank_tables *tables, struct sample base, struct sample new,
                             struct criteria criteria);

/* Sets p_holm by Holm's method, over all the changes that have a p. */
void change_correct(struct change *changes, size_t count);

/* Whether the whole interval, or every pair of runs if there is none, is over `percent` slower. */
bool change_is_regression(const struct change *change, double percent);

/* Whether a side is one process, or has repeats inside too few. */
bool change_has_few_processes(const struct change *change);

#endif
