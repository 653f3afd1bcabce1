/* Under --lenient: choosing, among several files, those that can be read as one table. */
#ifndef TABLE_READ_READABLE_H
#define TABLE_READ_READABLE_H

#include "table/options.h"

/*
 * Takes out, each with a warning, the files that cannot be opened as a table, and those whose
 * header is not that of most files.  If none is left, the program ends.  No other thread may be
 * running.
 */
void readable_keep(struct names *paths, const struct table_options *options);

#endif
