/*
 * What identifies a run.  Rows that differ in a parameter are not repeats, so when the user names
 * no key, the parameters join it.  table/keys.h then makes each row's key of those columns.
 */
#ifndef MEASURE_KEY_H
#define MEASURE_KEY_H

#include "measure/value.h"

/* Adds the columns that name a run: bench2tsv's benchmark and parameters, or one such as name. */
void key_add_name(struct names *key, const struct table *table);

struct key_search {
	const struct measure *measure;
	const char *x;      /* the column along which a key's rows form a curve, or NULL */
	const char *series; /* a column whose values are compared, as with --by; or NULL */
	const char *option; /* that names the key: "-k" or "-g" */

	/*
	 * A regression may run across kernels and settings, so it parts only applications that were
	 * run at the same x.  It looks at the first batch alone, and neither rewinds nor stops.
	 */
	bool is_for_regression;
};

/*
 * Adds to the key each column in which its rows differ as parameters do.  If a column is in doubt
 * and matters, the program ends and names the option.  Call it after rows_select and
 * measure_choose. It may read the whole table and rewind it, so open the table with `rewindable`
 * set.
 */
void key_add_parameters(struct names *key, struct table *table, struct key_search request);

/* A key's parts with spaces between them.  Among several, a number gets its name: gemm n=256. */
void key_add_label(struct buffer *label, const struct names *columns, struct span key);

#endif
