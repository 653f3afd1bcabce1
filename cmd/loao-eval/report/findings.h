/* All that a study found, which is what the reports are made from. */
#ifndef LOAO_FINDINGS_H
#define LOAO_FINDINGS_H

#include "data/dataset.h"
#include "results.h"

struct ranked_feature {
	const char *name;
	double importance;
};

/* Shards hold only results, and leave the rest zero. */
struct findings {
	struct results results; /* scored */
	const struct dataset *dataset;
	struct ranked_feature *features; /* one for each of the dataset's, falling */
	struct names warnings;
};

#endif
