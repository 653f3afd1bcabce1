/*
 * The table of runs that a study learns from.  Each row's application, time and cycles go to
 * runs.h, and its other cells to the candidates, of which the numeric ones become features.
 * warnings.h then looks for signs that the study will mislead.
 */
#ifndef LOAO_DATASET_H
#define LOAO_DATASET_H

#include "data/runs.h"
#include "table/table.h"

/* For cycles and id, NULL is the usual column if the table has it, and "" is none. */
struct dataset_options {
	const char *app, *time, *unit, *cycles, *id;
	struct names features; /* empty for every other numeric column */
	struct names excluded; /* from those */
	double clock;          /* Hz */
};

struct dataset {
	struct runs runs;
	struct samples samples; /* sorted; a row for each run, in the same order */
	struct names features;
	bool features_named;       /* by -x */
	struct names not_features; /* numeric columns, other than the application and the time */
	bool id_could_be_feature;  /* it is one of those */
	struct names left_out;     /* columns that could not be features */
	char *time_name, *cycles_name; /* cycles_name is NULL if there are no cycles */
	double clock;
	size_t skipped; /* rows */
};

/* Reads the whole table.  It ends the program unless there are two applications and a feature. */
void dataset_read(struct dataset *dataset, struct table *table,
                  const struct dataset_options *options, bool lenient);

void dataset_free(struct dataset *dataset);

#endif
