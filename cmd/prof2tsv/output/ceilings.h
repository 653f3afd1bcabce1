/* One device's measured ceilings, in the form that roofceil --roofs reads. */
#ifndef OUTPUT_CEILINGS_H
#define OUTPUT_CEILINGS_H

#include "job.h"
#include "schema/outputs/ceilings_table.h"

struct ceilings {
	struct job *job;
	const char *device, *source; /* for the columns name and source */
	const char *ending;          /* of the preset's name, such as "-thread"; or NULL */
	struct map written;          /* the names of this preset's ceilings */
	bool has_rows;
};

/* In GFLOP/s or GB/s.  False, with no row, if the value is not positive or the name is taken. */
bool ceilings_write(struct ceilings *ceilings, enum ceiling_kind kind, struct span name,
                    double value);

/* Ends the program if none was written. */
void ceilings_finish(struct ceilings *ceilings, struct place place);

#endif
