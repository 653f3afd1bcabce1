/* What a batch's last lines mean is only known from the next batch, or from the end of the file. */
#ifndef TABLE_READ_BATCH_EDGES_H
#define TABLE_READ_BATCH_EDGES_H

#include "table/read/batch_reader.h"

/* Call in input order.  *end holds the last lines of the batch before, and gets this one's. */
void batch_edges_join(struct batch_end *end, struct batch_reader *reader);

void batch_edges_end_file(const struct input *input);

#endif
