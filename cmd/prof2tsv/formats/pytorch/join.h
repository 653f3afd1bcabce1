/*
 * Joining a trace's events.
 *
 * A device event is joined to its launch by their correlation, and the launch to the operators and
 * annotations of its thread whose spans hold its start.  "External id" is not used, since whole
 * traces have it wrong.  Operators nest, as convolution holds cudnn_convolution.  Of those that
 * have a model the outermost counts, unless it only wraps the same work, as under autocast.
 */
#ifndef FORMATS_PYTORCH_JOIN_H
#define FORMATS_PYTORCH_JOIN_H

#include "base/buffer.h"
#include "formats/pytorch/trace.h"

/* What the host was doing at some moment.  Each member can be NONE. */
struct origin {
	uint32_t operation; /* the one whose model counts, else the innermost */
	uint32_t call;      /* numbers that call, if it has a model or is a collective */
	uint32_t step, annotation, stack, process;
};

struct owner {
	int64_t correlation, start;
	struct origin origin;
	bool lacks_kernel; /* the launch started one, and the trace has lost it */
};

/* Set the first three members and zero the rest. */
struct join {
	struct trace *trace;
	bool splits_calls; /* each kernel has a row, or on a CPU each operator */
	bool wants_stacks;

	struct owner *owners;
	size_t owner_count, owner_capacity;
	uint32_t call_count;
	struct map stacks; /* names with ; between them */
	bool has_ranks;    /* several processes use the same correlations */
	struct arena arena;
};

/* Fills the owners, and gives each device event its own.  Both functions sort the threads. */
void join_launches(struct join *join);

/* Divides the time of the outermost operators among all the operators, and gives each to `take`. */
void join_operators(struct join *join,
                    void (*take)(void *context, const struct origin *origin, int64_t duration),
                    void *context);

/* Adds a name to a stack, with : in place of any ; */
void stack_add_name(struct buffer *stack, struct span name);

void join_free(struct join *join);

#endif
