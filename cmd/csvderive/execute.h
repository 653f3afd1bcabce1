/* Running bound stages over the table. */
#ifndef CSVDERIVE_EXECUTE_H
#define CSVDERIVE_EXECUTE_H

#include "cli/filter.h"
#include "stage.h"
#include "table/plan.h"

/* The filter's writer is open.  The plan is of the last stage's columns; its computed ones are
 * numbered by register. */
void execute(struct filter *filter, const struct stage *first, const struct plan *plan);

#endif
