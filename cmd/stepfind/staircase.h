/*
 * The levels of one history.  history.c reads the runs and puts them in order, staircase.c finds
 * their levels, and report.c writes the steps between them and applies the gate.
 */
#ifndef STAIRCASE_H
#define STAIRCASE_H

#include <stdbool.h>
#include <stddef.h>

/* With fewer points, noise cannot be told from a step. */
enum { FEWEST_POINTS = 10 };

/* The points from first to before end.  Those between two plateaus belong to a drift. */
struct plateau {
	size_t first, end;
	double level;
	bool ends_drift; /* else a step leads to it, unless it is the first */
};

struct staircase {
	struct plateau *plateaus; /* to be released with free */
	size_t count;
};

/* There is at least one value, and none is below 0.  least_change is a ratio, such as 1.03. */
struct staircase staircase_find(const double *values, size_t count, double least_change);

/* The level at a point of this plateau, or of the drift that leads to it. */
double staircase_level(const struct plateau *plateau, size_t point);

#endif
