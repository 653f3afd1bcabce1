/*
 * A timeline in which each kernel, copy or fill is a row of the table of calls.  A reader adds a
 * file's launches, host calls and ranges in any order, and then writes the list.
 */
#ifndef OUTPUT_LAUNCH_LIST_H
#define OUTPUT_LAUNCH_LIST_H

#include "output/call_table.h"

/* A time that the file lacks.  A launch that has one is written with no times. */
#define NO_TIME INT64_MIN

/* Times are in nanoseconds.  Text is copied. */
struct timed_launch {
	struct span kernel, hardware;
	enum activity activity;
	int64_t start, end;
	int64_t process;        /* from launch_process, or 0 if the file has only one */
	int64_t device, stream; /* negative if unknown */
	int64_t correlation;    /* that of the host call that made it, or 0 */
	double bytes;           /* as in struct call */
	bool is_within_device;
};

/* A call of the device's runtime.  The process and correlation identify it. */
struct host_call {
	int64_t process, correlation, thread, start;
};

/* A part of a host thread's time that the program has named, as with NVTX or ROCTx. */
struct host_range {
	int64_t process, thread, start, end;
	struct span name;
};

struct launch_list;

/* A process, in a file that may hold several runs in which the same pid recurs. */
static inline int64_t
launch_process(size_t run, int64_t pid)
{
	return (int64_t)run << 32 | (pid & UINT32_MAX);
}

/* `epoch` is added to the launches' times, to put several files on one clock. */
struct launch_list *launch_list_new(struct call_table *table, int64_t epoch) NEVER_NULL;

void launch_list_add(struct launch_list *list, const struct timed_launch *launch);
void launch_list_add_host_call(struct launch_list *list, struct host_call call);
void launch_list_add_range(struct launch_list *list, struct host_range range);

/* Writes the launches in the order that they were added, and frees the list. */
void launch_list_write(struct launch_list *list);

#endif
