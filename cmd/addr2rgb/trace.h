/* Passes over a memory trace, with advice where the options do not seem to fit it. */
#ifndef ADDR2RGB_TRACE_H
#define ADDR2RGB_TRACE_H

#include "decode.h"

struct accesses {
	const struct access *items;
	size_t count;
};

struct trace {
	/* These are complete after the first pass. */
	int64_t inside; /* accesses */
	int64_t largest[IDENTIFIERS];

	struct table *table;
	struct decoder decoder;
	int passes;
	struct outside_range outside_range;
	uint64_t ones, zeros; /* the bits that some offset has set, and has clear */
};

/* What a pass does with each batch's accesses.  Any member can be NULL. */
struct trace_pass {
	/* On any thread. */
	void (*work)(const void *context, struct accesses accesses, struct writer *out);

	/* On one thread at a time, in the trace's order. */
	void (*collect)(void *context, struct accesses accesses, struct writer *out);

	void *context;
	struct writer *writer; /* where the rows that are written to `out` go */
	bool live;             /* they go as soon as a slow pipe delivers the accesses */
};

void trace_open(struct trace *trace, struct table *table, struct trace_options options);

/* A pass from the start.  The first reports what was skipped, and fails if that is everything. */
void trace_run(struct trace *trace, const struct trace_pass *pass);

#endif
