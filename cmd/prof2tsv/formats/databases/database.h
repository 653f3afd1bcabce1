/*
 * The profilers that write SQLite.  Their files also hold the process's environment, so a reader
 * writes only the texts that a launch, its device or a range around it refers to.
 */
#ifndef FORMATS_DATABASES_DATABASE_H
#define FORMATS_DATABASES_DATABASE_H

#include "output/call_table.h"
#include "sqlite/sqlite.h"

/* Each writes the database's rows, or returns false if another program wrote it. */
bool nsys_database_read(struct call_table *table, struct database *database);
bool rocpd_read(struct call_table *table, struct database *database);

#endif
