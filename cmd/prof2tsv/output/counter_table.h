/* The table of every format of counters: id, kernel, time_us, precision, flop, bytes and more. */
#ifndef OUTPUT_COUNTER_TABLE_H
#define OUTPUT_COUNTER_TABLE_H

#include "job.h"

/* Writes the job's profile, and warns of what it lacks, which `command` would collect. */
void counter_table_write(struct job *job, const char *command);

struct counter_table {
	const char *command;
	enum quantity level; /* of the column bytes.  Any but DRAM adds the column memory_level */
	bool expects_gaps;   /* the format itself explains the amounts that are missing */
	struct names own_columns, own_cells; /* the format's own; the cells go launch by launch */
};

/* The same for a format whose table differs from the usual one.  It frees the table's lists. */
void counter_table_write_as(struct job *job, struct counter_table *table);

#endif
