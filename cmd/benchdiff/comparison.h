/* Every key's change, from the baseline to each other series.  No I/O. */
#ifndef COMPARISON_H
#define COMPARISON_H

#include "change.h"
#include "runs.h"

/* Of one series. */
struct totals {
	size_t keys, verdicts[VERDICTS];
	size_t compared, with_few_processes;
	size_t matched; /* keys that have a speed-up */
	double geomean; /* of those; NaN if there are none */
};

struct comparison {
	const struct runs *runs;
	size_t baseline; /* its number among the series */
	struct change *changes;
	size_t count;
	struct totals *totals; /* for each series; the baseline's are not used */
};

/* It sorts the runs. */
struct comparison comparison_make(struct runs *runs, size_t baseline, double min_change);
void comparison_free(struct comparison *comparison);

#endif
