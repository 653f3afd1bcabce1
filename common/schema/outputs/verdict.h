/* The columns "verdict" and "processes", which benchdiff writes and svgplot draws. */
#ifndef SCHEMA_OUTPUTS_VERDICT_H
#define SCHEMA_OUTPUTS_VERDICT_H

/*
 * In the order of the columns of benchdiff's summary.  Those before MISSING have a speed-up, unless
 * a side measured 0.
 */
enum verdict { FASTER, SLOWER, SAME, UNSURE, MISSING, ADDED, FAILED, SKIPPED, VERDICTS };

static inline const char *
verdict_name(enum verdict verdict)
{
	static const char *const names[VERDICTS] = {"faster",  "slower", "same",   "unsure",
	                                            "missing", "added",  "failed", "skipped"};

	return names[verdict];
}

/*
 * "processes" is the smaller of the two sides' counts of processes, where that is known.  A row
 * that has a speed-up and fewer than this many needs the caveat.
 */
enum { ENOUGH_PROCESSES = 4 };

#define FEW_PROCESSES_CAVEAT                                                                       \
	"A side is one process, or under four, so the intervals leave out how much processes "     \
	"differ; run the builds in turn, four times each or more."

#endif
