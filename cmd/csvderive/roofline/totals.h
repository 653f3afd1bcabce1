/* What -g does when no step follows it. */
#ifndef ROOFLINE_TOTALS_H
#define ROOFLINE_TOTALS_H

#include "schema/aliases.h"
#include "stage.h"

/* Rows that differ in one of these columns are never added up. */
#define TOTALS_UNLIKE "hardware " ALIASES_PRECISION " memory_level"

/* As stage_group, with a count of rows and the sums of the FLOP count, time and bytes. */
struct stage *totals_group(struct stage *stage, const struct names *keys) NEVER_NULL;

/* For a group with steps of its own: warns if it mixes the rows of a hierarchical roofline. */
void totals_check_levels(const struct stage *stage, const struct names *keys);

#endif
