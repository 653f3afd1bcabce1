/* What rocprofv3's database and its JSON share: records that refer to agents and kernels by id. */
#ifndef FORMATS_DATABASES_ROCPROF_RUN_H
#define FORMATS_DATABASES_ROCPROF_RUN_H

#include "formats/id_map.h"
#include "output/launch_list.h"

/* Set the first two members and zero the rest. */
struct rocprof_run {
	struct launch_list *list;
	struct place place;
	struct id_map gpus;    /* each one's product name, and the N of "Agent N" */
	struct id_map kernels; /* each one's name */
};

/* A dispatch or a copy. */
struct rocprof_record {
	int64_t start, end, process, stream, correlation;
	int64_t agent; /* that ran the kernel, or that the copy read from */
	bool is_copy;
	int64_t kernel;             /* of a dispatch */
	int64_t destination, bytes; /* of a copy */
};

/* The run's GPUs and kernels must all be known by now. */
void rocprof_run_add(struct rocprof_run *run, const struct rocprof_record *record);

void rocprof_run_free(struct rocprof_run *run);

#endif
