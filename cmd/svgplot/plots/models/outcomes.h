/*
 * The held-out results of loao-eval, as the plots of predictions and of errors both read them.  A
 * linear model can miss by many powers of ten, which would squeeze all else into a corner.  So a
 * value that is far out is drawn hollow at a limit, and its tooltip has the true value.
 */
#ifndef PLOTS_MODELS_OUTCOMES_H
#define PLOTS_MODELS_OUTCOMES_H

#include "base/map.h"
#include "plots/plot.h"

#define FAR_OUT 100.0 /* times beyond the actual times, or beyond the median error */

struct outcome {
	size_t method, app;
	double actual; /* 1 for an error factor */
	double value;  /* a predicted time, or an error factor */
	const char *id;
};

struct outcomes {
	struct outcome *items;
	size_t count, capacity;
	struct map methods, apps;
	const char *id_name;  /* the column that identifies a run, or NULL */
	const size_t *places; /* of the applications, in the palette */
	struct arena ids;
};

/* Reads every row.  `actual` and `value` are columns, and the first is NO_COLUMN for errors. */
void outcomes_read(struct plot *plot, struct figure *figure, struct outcomes *outcomes, int actual,
                   int value);
void outcomes_free(struct outcomes *outcomes);

/* An outcome's dot, hollow if `shown` is not its value.  The caller sets the coordinates. */
struct dot outcomes_dot(const struct outcomes *outcomes, size_t index, double shown);

/* Adds the legend of applications, and footnotes for the key and the dots that are far out. */
void outcomes_explain(struct figure *figure, const struct outcomes *outcomes, struct entry key,
                      size_t far_out);

#endif
