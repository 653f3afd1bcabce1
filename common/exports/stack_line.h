/* The lines of perf script and of folded stacks.  prof2tsv reads them; other filters spot them. */
#ifndef EXPORTS_STACK_LINE_H
#define EXPORTS_STACK_LINE_H

#include "base/span.h"

/* In a table of stacks, the function and stack of the row that counts perf's lost samples. */
#define LOST_SAMPLES "[lost]"

/*
 * The line that starts a sample: "COMMAND PID/TID [CPU] TIME: PERIOD EVENT: ADDRESS SYMBOL (FILE)".
 * perf's version and its option -F decide which parts there are.  An absent part is empty.
 */
struct sample_line {
	struct span command, thread, time, period, event;
	struct span rest; /* after the event */
};

struct sample_line sample_line_parse(struct span line);

/* Whether the line has a thread, a time and an event, which nothing but perf writes together. */
bool sample_line_is_certain(struct span line);

/* "ADDRESS SYMBOL+OFFSET (FILE)".  Only the address is always there. */
struct frame_line {
	struct span symbol, file;
	bool is_kernel; /* by its address */
};

/* Parses a line of a call chain.  Returns false if the line does not start with an address. */
bool frame_line_parse(struct span line, struct frame_line *frame);

/* Finds the frame in a sample's `rest`, where perf puts it if there is no call chain. */
bool frame_line_find(struct span rest, struct frame_line *frame);

/* Parses "main;solve;dot 31".  Returns false if the line does not end with a count. */
bool folded_line_parse(struct span line, struct span *stack, double *count);

/* Whether a file that starts with this text is in that format.  No table is taken for either. */
bool starts_as_perf_script(struct span start);
bool starts_as_folded_stacks(struct span start);

#endif
