/*
 * The table that every timeline and call log gives.  Rows are written as they come.
 *
 * A reader that has timestamps first makes an interval of each device event in the file, and gives
 * them all to call_table_sweep.  It then gives each row a placement, and adds the row's intervals
 * to that.  A row with several events must not mix the classes of timeline/category.h.  If each
 * event is a row, output/launch_list.h does all this.
 */
#ifndef OUTPUT_CALL_TABLE_H
#define OUTPUT_CALL_TABLE_H

#include "base/map.h"
#include "job.h"
#include "operators/activity.h"
#include "operators/model.h"
#include "timeline/sweep.h"

#define LAUNCH_UNKNOWN INT64_MIN

/* Where and when a row's events ran.  Set the first four members and zero the rest. */
struct placement {
	int64_t device, stream, step; /* negative if unknown */
	struct span annotation;

	int64_t start, end, exposed, idle, host_wait;
	bool has_events, lacks_launch;
};

/* Adds a swept event, if valid.  `launch` is when the host's call began, or LAUNCH_UNKNOWN. */
void placement_add(struct placement *placement, const struct interval *event, int64_t launch);

/* One row.  Text that is unknown is empty, and a number is NaN. */
struct call {
	struct span op, kernel, hardware;
	enum activity activity;
	double calls;
	double time_us;          /* of all the calls */
	const struct cost *cost; /* of one call, or NULL */
	double bytes;            /* the size of all the calls of a copy or a fill, or 0 */
	bool is_within_device;   /* a copy that both reads and writes the device's own memory */
	enum category category;  /* left zero, call_table_category decides it */

	/* The table has these columns if its first row has a placement. */
	const struct placement *placement;
	double message_bytes, bus_bytes; /* from call_set_collective, or 0 */

	struct span stack; /* written under --stacks */
};

/*
 * Sets the sizes of a collective such as "allreduce" or "_reduce_scatter_base", from the bytes that
 * one rank gives and gets.  A figure that is unknown is NaN.
 */
void call_set_collective(struct call *call, struct span name, double in_bytes, double out_bytes,
                         double ranks);

/* Set the job and zero the rest. */
struct call_table {
	struct job *job;

	char *file;   /* that is being read */
	int64_t rows; /* from that file */
	bool has_placements, has_origin;
	bool omits_work; /* set by a format that leaves out some events, so a gap may not be idle */
	int64_t origin;  /* the time that is written as 0 */
	struct buffer cell, rank;
	struct map ranks, classified;
	size_t earlier_ranks;      /* how many of the ranks came from earlier files */
	enum category *categories; /* of the classified names */
	size_t category_capacity;
};

/* The job's next file, for the caller to read and close.  NULL ends the table. */
struct source *call_table_next_file(struct call_table *table);

/* Gives each of the job's files to read_file, which must close it. */
void call_table_read(struct job *job, void (*read_file)(struct call_table *, struct source *));

/*
 * The rank that the file gives for the rows that follow.  If an earlier file had that rank, or if
 * this is never called, the file's name stands for it when there are several files.
 */
void call_table_set_rank(struct call_table *table, struct span rank);

/* The category of such a call.  Each pair of names is searched only once. */
enum category call_table_category(struct call_table *table, struct span op, struct span kernel,
                                  enum activity activity);

/* As sweep_intervals.  The first call also sets the origin of start_us and end_us. */
void call_table_sweep(struct call_table *table, struct interval *events, size_t count);

void call_table_add(struct call_table *table, const struct call *call);

#endif
