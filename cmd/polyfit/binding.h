/* Where a model's columns are in a table. */
#ifndef POLYFIT_BINDING_H
#define POLYFIT_BINDING_H

#include "fits.h"
#include "measure/value.h"
#include "table/keys.h"

struct binding {
	struct measure *x, y;
	int *groups;
	size_t group_count;
};

/*
 * Finds the columns and selects the rows.  The model's names become the header's, with a unit where
 * the header does not show it.  `unit` is that of y, or NULL.  If `finds_groups`, the
 * applications may become the groups.
 */
struct binding binding_new(struct model *model, struct table *table, const char *unit,
                           bool finds_groups);

/* A cell of x or y that was read before.  An integer with no unit keeps all its bits. */
struct number binding_number(const struct measure *column, struct batch *batch, size_t row);

/* A new keyer, whose keys are those of the fits' groups. */
struct keyer binding_keyer(const struct binding *binding);

void binding_free(struct binding *binding);

#endif
