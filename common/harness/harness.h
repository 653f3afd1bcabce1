/*
 * The files of benchmark harnesses, as a table with a row for each measured value; bench2tsv(1)
 * describes its columns.  Tools include only this header.  Behind it:
 *
 *   read.c      finds which harness wrote a file, from the list in readers/reader.h
 *   lines.c     cleans a log, and cuts its lines into words
 *   readers/    a file for each harness, which adds cases and values to results.h
 *   results.c   keeps those, and table.c writes them as a table
 */
#ifndef HARNESS_HARNESS_H
#define HARNESS_HARNESS_H

#include "harness/results.h"
#include "table/table.h"

/* A harness's results, or a plain table. */
struct harness_table {
	struct table *table;
	struct names files; /* the paths, with each folder replaced by its files */
	bool is_harness;

	/* The rest is only for a harness. */
	struct names keys; /* the columns that tell its cases apart */
	int file_column;
	struct buffer text;
};

/*
 * Opens files and folders, or standard input if there are none.
 *
 * The files are read as plain tables if no harness wrote any of them, or if the options give a
 * layout, as --rows and --skip do.  So is a harness's file that is itself a table, if the request
 * names one of that table's own columns.
 */
struct harness_table harness_open(const struct names *paths, const struct table_options *options,
                                  struct harness_request request);

/* The name of the file that a row came from.  It is valid as long as the batch is. */
struct span harness_row_file(const struct harness_table *opened, const struct batch *batch,
                             size_t row);

void harness_close(struct harness_table *opened);

/* Adds the results in the files and folders.  It ends the program if no harness wrote any. */
void harness_read(struct results *results, const struct names *paths);

/* The harness whose text starts so, if the table reader would misread that text; else NULL. */
const char *harness_misread(struct span start);

#endif
