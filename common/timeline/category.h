/* The column "category": what kind of work a call does. */
#ifndef TIMELINE_CATEGORY_H
#define TIMELINE_CATEGORY_H

#include "base/span.h"

enum category {
	CATEGORY_UNKNOWN, /* not decided yet; never written */
	CATEGORY_GEMM,
	CATEGORY_CONVOLUTION,
	CATEGORY_ATTENTION,
	CATEGORY_ELEMENTWISE,
	CATEGORY_NORMALIZATION,
	CATEGORY_REDUCTION,
	CATEGORY_COMMUNICATION,
	CATEGORY_COPY,
	CATEGORY_OTHER,
	CATEGORY_COUNT,
};

/* A moment on a device belongs to the first of these classes that has an event running. */
enum work_class { WORK_COMPUTE, WORK_COMMUNICATION, WORK_COPY, WORK_CLASSES };

static inline enum work_class
category_class(enum category category)
{
	if (category == CATEGORY_COMMUNICATION)
		return WORK_COMMUNICATION;
	return category == CATEGORY_COPY ? WORK_COPY : WORK_COMPUTE;
}

const char *category_name(enum category category) NEVER_NULL;

/* The category with this name, in any case, or CATEGORY_UNKNOWN. */
enum category category_parse(struct span name);

/*
 * The category of a kernel, from its name and that of its operator, which can be empty.  Only the
 * kernel's name decides whether it is communication, and no kernel is a copy.  This searches the
 * names many times, so keep the result.
 */
enum category category_of_kernel(struct span op, struct span kernel);

#endif
