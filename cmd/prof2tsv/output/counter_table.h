/* The table of every format of counters: id, kernel, time_us, precision, flop, bytes and more. */
#ifndef OUTPUT_COUNTER_TABLE_H
#define OUTPUT_COUNTER_TABLE_H

#include "job.h"

struct counter_table {
	const char *command; /* that would collect what the profile lacks */
	enum quantity level; /* of the column bytes.  Any but DRAM adds the column memory_level */
	bool expects_gaps;   /* the format itself explains the amounts that are missing */
	struct names own_columns, own_cells; /* the format's own; the cells go launch by launch */
};

/* Writes the job's profile, warns of what it lacks, and frees the table's lists. */
void counter_table_write(struct job *job, struct counter_table *table);

#endif
