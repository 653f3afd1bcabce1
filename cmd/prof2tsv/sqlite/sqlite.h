/*
 * Reading the tables of an SQLite database, row by row, with no SQL and no index.  The layout is
 * that of SQLite's "Database File Format".  A file that is damaged, cut short or still being
 * written ends the program, and no message quotes what a row holds.
 */
#ifndef SQLITE_SQLITE_H
#define SQLITE_SQLITE_H

#include "base/names.h"
#include "io/source.h"

#define SQLITE_SIGNATURE "SQLite format 3"

struct database;
struct scan;

/* The source must have allowed the signature, and must outlive the database. */
struct database *database_open(struct source *source) NEVER_NULL;
void database_close(struct database *database);

struct place database_place(const struct database *database);

/* The names of the tables.  Views hold no rows, and are not among them. */
const struct names *database_tables(const struct database *database);

/*
 * Starts a scan of some columns, such as "start end bytes?", which are then numbered from 0.  The
 * table must have each column without a question mark.  A table that is absent has no rows.
 */
struct scan *scan_open(struct database *database, const char *table, const char *columns)
    NEVER_NULL;

/* Moves to the next row.  After the last, it frees the scan and returns false. */
bool scan_next(struct scan *scan);

/* The value of a column of whole numbers, or `otherwise` if it is NULL. */
int64_t scan_integer(const struct scan *scan, int column, int64_t otherwise);

/* Valid until the next row.  A value that is not text gives none. */
struct span scan_text(const struct scan *scan, int column);

#endif
