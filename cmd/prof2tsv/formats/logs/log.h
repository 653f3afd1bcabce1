/*
 * Logs in which a library prints a line for each call, among whatever the program prints.  Each
 * library's file here recognises its lines and turns one into a call.  log.c walks over the lines,
 * and fields.c takes apart those that are made of names and values.
 */
#ifndef FORMATS_LOGS_LOG_H
#define FORMATS_LOGS_LOG_H

#include "formats/format.h"
#include "formats/logs/fields.h"
#include "output/call_table.h"

/* The state of reading one file. */
struct log {
	struct call_table *table;
	struct source *source;
	struct place place;     /* of the present line */
	struct fields fields;   /* for the format to use */
	struct buffer hardware; /* for the format to set, if the log names the device */
	bool skips_next;        /* for the format to use */

	struct map problems; /* that were seen lately; they number the costs */
	struct cost *costs;
	size_t cost_capacity;
};

/* Gives the format's read_line each line of the job's files that the format recognises. */
void log_read(struct job *job);

/* A log repeats a few problems, so their costs are kept.  NULL if this one's is not. */
const struct cost *log_find_cost(const struct log *log, struct span problem);
const struct cost *log_keep_cost(struct log *log, struct span problem, struct cost cost) NEVER_NULL;

/* Adds a row.  The cost is that of one call, and the time that of all. */
void log_add(struct log *log, struct span op, const struct cost *cost, double calls,
             double time_us);

/* The present line is not as the library writes it.  Only under --lenient does this return. */
void log_reject(struct log *log);

#endif
