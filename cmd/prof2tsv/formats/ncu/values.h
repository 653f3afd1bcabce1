/* The cells of Nsight Compute's CSV that hold metrics' values, in any unit and locale. */
#ifndef NCU_VALUES_H
#define NCU_VALUES_H

#include "formats/ncu/metrics.h"
#include "job.h"
#include "schema/unit.h"

/* What 1,234 or 1.234 shows.  Either can be a whole number, as ncu never prints three decimals. */
enum ncu_guess {
	GUESS_NOTHING, /* it is read with a decimal point, and settles nothing */
	GUESS_POINT,   /* the decimal mark is a point */
	GUESS_WHOLE,   /* its mark is the one between thousands */
};

/* What is worked out once about a metric in one unit, section and item. */
struct known_metric {
	struct metric_use use;
	struct unit unit;
	enum ncu_guess guess;
	size_t counter; /* its number in the profile, under --counters */
};

/* Set the first two members and zero the rest. */
struct ncu_values {
	struct job *job;
	struct ncu_metrics *metrics;

	/* Of the present file. */
	enum number_style style;
	bool has_semicolons;

	struct map keys, labels;
	struct known_metric *known; /* by key */
	size_t capacity;
	struct buffer key;
};

/* The metric's position in `known`, where it is added if it is new. */
size_t ncu_values_find(struct ncu_values *values, const struct metric *metric);

/* Whether a metric that does not matter has to be read all the same. */
static inline bool
ncu_values_need_all(const struct ncu_values *values)
{
	return values->job->counters || !values->job->profile.counted ||
	       values->style == STYLE_UNKNOWN;
}

void ncu_values_read(struct ncu_values *values, size_t metric, struct span text, struct place place,
                     struct launch *launch);

/* Closes the metrics too. */
void ncu_values_free(struct ncu_values *values);

#endif
