/* What the names in rocprofv3's tables of times show. */
#ifndef FORMATS_KERNEL_TABLES_ROCPROF_TIMES_H
#define FORMATS_KERNEL_TABLES_ROCPROF_TIMES_H

#include "base/span.h"

/* The statistics of host calls and of whole domains have the same header as those of kernels. */
bool rocprof_lists_kernels(const char *file, struct span first_name);

#endif
