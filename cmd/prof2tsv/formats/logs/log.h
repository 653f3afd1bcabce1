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

/*
 * Gives read_line each line of the job's files that its format recognises.  A file with no call in
 * it ends the program, with `nothing` as the message.
 */
void log_read(struct job *job, void (*read_line)(struct log *log, struct span line),
              const char *nothing);

/* A log repeats a few problems, so their costs are kept.  The caller fills in one that is new. */
struct cost *log_find_cost(struct log *log, struct span problem, bool *is_new) NEVER_NULL;

/* Adds a row.  The cost is that of one call, and the time that of all. */
void log_add(struct log *log, struct span op, const struct cost *cost, double calls,
             double time_us);

/* Warns that the present line is left out, since it is not as the library writes it. */
void log_reject(struct log *log);

#endif
