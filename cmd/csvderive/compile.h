/* From a script and a header to the stages that run it and the columns that come out. */
#ifndef CSVDERIVE_COMPILE_H
#define CSVDERIVE_COMPILE_H

#include "script.h"
#include "stage.h"
#include "table/plan.h"

/*
 * Returns the first stage, which uses the script's nodes.  It fills an empty plan for execute, and
 * an empty list with the units of the plan's columns.
 */
struct stage *compile(struct script *script, struct table *table, struct plan *plan,
                      struct names *units) NEVER_NULL;

/* Whether the script's result would be the same without this column of the input. */
bool compile_ignores(const void *script, struct span column);

#endif
