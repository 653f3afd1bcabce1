/* For --fail-below: names the rows that fall short, and fails once all have been read. */
#ifndef ROOFCEIL_GATE_H
#define ROOFCEIL_GATE_H

#include "cli/filter.h"
#include "roof.h"
#include "table/table.h"

struct gate_counts {
	int64_t rows, slow, unmeasured, impossible;
};

struct gate {
	double minimum_percent; /* NaN if there is no gate */
	const struct names *header;
	struct gate_counts counts;
};

/* A batch's verdicts, which its own thread writes.  A zeroed one is ready for gate_start. */
struct gate_batch {
	int label; /* a column that names a row besides the first, or NO_COLUMN */
	struct gate_counts counts;
	struct buffer complaints, sentence;
};

void gate_start(const struct gate *gate, struct gate_batch *verdicts, const struct batch *batch);

/* `times_peak` is the row's FLOP rate over its compute ceiling. */
void gate_check(const struct gate *gate, struct gate_batch *verdicts, const struct batch *batch,
                size_t row, double percent, double times_peak);

/* Takes the batches in input order, and prints their complaints. */
void gate_collect(struct gate *gate, const struct gate_batch *verdicts);

void gate_batch_free(struct gate_batch *verdicts);

/* Fails the gate if a row did, or if there were none. */
void gate_finish(const struct gate *gate, struct filter *filter);

#endif
