/* How a table is to be read.  filter_start fills this in from the command line. */
#ifndef TABLE_OPTIONS_H
#define TABLE_OPTIONS_H

#include <stdint.h>

#include "base/names.h"

enum { MOST_COLUMNS = 65536 };

/* A zeroed one detects everything, strictly, on one thread. */
struct table_options {
	char separator;   /* ' ' for runs of spaces */
	char decimal;     /* '.' or ',' */
	int64_t skip;     /* lines */
	const char *rows; /* the key of the JSON array that holds the rows, or NULL */
	bool no_header, lenient;
	bool lines; /* each line of any text is a row, with the one column "line" */
	int64_t threads;

	/* Columns in which 16,32 is a name, unless `decimal` is given; or NULL. */
	const struct names *labels;

	/*
	 * If set, this sees the first lines of a file that is not plain TSV.  It returns why that
	 * file is refused, as a new string, or NULL.
	 */
	char *(*refuse)(struct span start);

	/* If set, this says whether a word is a unit, so that a row of units can be told from data.
	 */
	bool (*is_unit)(struct span word);

	/* If set, this says on any thread whether a JSON key that has no column can be left out. */
	bool (*ignores_key)(const void *context, struct span key);
	const void *context;

	bool rewindable;      /* table_rewind will be called */
	bool profiler_export; /* the header is at the top, and the tool itself knows the other lines
	                       */
	bool need_final_newline; /* a file without one was cut short */
};

#endif
