/*
 * One event of a trace, picked out of its JSON text without building anything.  Most of a trace is
 * of no use here, so reading stops as soon as an event is known to be useless or complete.
 * BUFFER_SLACK bytes after the text must be readable.
 */
#ifndef FORMATS_PYTORCH_EVENT_H
#define FORMATS_PYTORCH_EVENT_H

#include <stdint.h>

#include "base/span.h"

enum event_kind {
	EVENT_USELESS,
	EVENT_BROKEN,
	EVENT_OPERATOR,
	EVENT_ANNOTATION,
	EVENT_LAUNCH, /* a call of the device's runtime; this and the rest have a correlation */
	EVENT_KERNEL,
	EVENT_COPY,
	EVENT_FILL,
};

enum { EVENT_ABSENT = -1 };

/* The spans are JSON values as they were written, quotes and all. */
struct event {
	enum event_kind kind;
	struct span name, process, thread;
	struct span arguments;   /* starts with that object, and may run on; or is empty */
	int64_t start, duration; /* in nanoseconds */
	bool starts_kernel;      /* a runtime's call that launches a kernel or a graph */
	int64_t correlation, device, stream, bytes; /* each can be EVENT_ABSENT */
};

/* Returns the event's kind.  Its other members are set only if it is of use. */
enum event_kind event_read(struct event *event, struct span text);

/* What PyTorch recorded of an operator's inputs: four JSON arrays, each empty if it is absent. */
struct event_inputs {
	struct span dimensions, types, strides, values;
};

struct event_inputs event_inputs(const struct event *event);

/* The JSON text of any one argument, whose key is given in quotes.  Empty if it is absent. */
struct span event_argument(const struct event *event, const char *key);

#endif
