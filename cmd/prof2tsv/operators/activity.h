/* What a device does in one row of a timeline. */
#ifndef OPERATORS_ACTIVITY_H
#define OPERATORS_ACTIVITY_H

#include "base/span.h"

enum activity { ACTIVITY_KERNEL, ACTIVITY_COPY, ACTIVITY_FILL };

/* By the names that nsys, ROCm and unitrace give to copies and fills. */
static inline enum activity
activity_of_name(struct span name)
{
	if (!span_starts(name, "[CUDA ") && !span_starts(name, "MEMORY_COPY_") &&
	    !span_starts(name, "__amd_rocclr_copy") && !span_starts(name, "__amd_rocclr_fill") &&
	    !span_starts(name, "zeCommandListAppend") && !span_starts(name, "clEnqueue"))
		return ACTIVITY_KERNEL;
	return span_contains_any_case(name, "fill") || span_contains_any_case(name, "memset")
	           ? ACTIVITY_FILL
	           : ACTIVITY_COPY;
}

/* Whether a copy with this name both reads and writes the device's own memory. */
static inline bool
copy_is_within_device(struct span name)
{
	return !span_contains(name, "Unified") &&
	       (span_contains(name, "DtoD") || span_contains(name, "D2D") ||
	        span_contains(name, "DeviceToDevice") || span_contains(name, "Device-to-Device"));
}

#endif
