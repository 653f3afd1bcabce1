/* Where a column is in a table's records.  Only the table's CREATE TABLE statement says. */
#ifndef SQLITE_DEFINITION_H
#define SQLITE_DEFINITION_H

#include "base/span.h"

struct stored_column {
	int position;     /* in a record, or -1 if the table stores no such column */
	bool is_rowid;    /* an INTEGER PRIMARY KEY, whose place in the record holds NULL */
	bool has_default; /* which rows older than the column would take */
};

struct stored_column definition_find_column(struct span statement, const char *name);

#endif
