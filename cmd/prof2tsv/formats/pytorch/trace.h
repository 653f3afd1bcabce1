/*
 * What is kept of a PyTorch trace: a few bytes for each operator, launch and device event.
 *
 * load.c streams the file, and has event.c pick the events out of it on worker threads.  build.c
 * adds them to a trace, and aten.c gives an operator's cost from its inputs.  join.c finds the
 * operator, step and annotation behind each device event, and pytorch.c writes the rows.  Times
 * are in nanoseconds.
 */
#ifndef FORMATS_PYTORCH_TRACE_H
#define FORMATS_PYTORCH_TRACE_H

#include <stdint.h>

#include "formats/id_map.h"
#include "operators/activity.h"
#include "operators/model.h"
#include "timeline/sweep.h"

#define NONE UINT32_MAX

/* kChunkSize in ATen's MultiTensorApply.cuh, in elements; and the longest list that has sizes. */
enum { CHUNK = 65536, LONGEST_RECORDED_LIST = 30 };

/* What one rank gives and gets.  A figure that is unknown is NaN. */
struct collective {
	struct span name;
	double in_bytes, out_bytes, ranks;
};

/* An operator's or an annotation's name with the model of its inputs, which many calls share. */
struct operation {
	struct span name;
	uint32_t plain;         /* the operation of the same name that has no model */
	enum category category; /* CATEGORY_UNKNOWN if there is no model */
	struct cost cost;
	double list_elements; /* add to the bytes, at a size that only a kernel's name tells */
	bool lacks_sizes;     /* of its lists, so list_elements is for each element of one list */
	double unmasked_flop; /* of attention that may or may not be causal; else 0 */
	const struct collective *collective; /* or NULL */
};

/* A call of an operator, an annotation or a step. */
struct range {
	int64_t start, end;
	uint32_t operation; /* of a step, its number */
	uint32_t order;     /* in the file, where a caller comes before what it calls */
};

struct ranges {
	struct range *items;
	size_t count, capacity;
};

/* A call of the device's runtime.  What it starts on the device has the same correlation. */
struct runtime_call {
	int64_t start, correlation;
	bool starts_kernel; /* for certain */
};

struct host_thread {
	struct ranges operators, annotations;
	struct runtime_call *launches;
	size_t launch_count, launch_capacity;
	uint32_t process;
	uint32_t *enclosing; /* set by the join: the annotation around each annotation, or NONE */
};

struct process {
	struct span id;
	struct ranges steps;
	uint32_t main_thread; /* or NONE */
	bool has_launches, has_events;
};

/* What the name of a kernel, a copy or a fill tells. */
struct kernel {
	struct span name;
	enum activity activity; /* ROCm copies and fills with kernels */
	bool is_communication, is_within_device;
	bool has_chunks; /* each of its blocks takes one CHUNK of one tensor of a list */
	bool uses_tf32, uses_fp64_matrix;
	double list_item_size; /* or NaN */
	double unmasked_share; /* of attention's scores: 1, a half if it is causal, or NaN */
};

struct stream {
	int64_t device, number; /* negative if unknown */
	uint32_t process;       /* whose host events came last before this in the file */
};

/* Its times are in the interval with the same index. */
struct device_event {
	int64_t correlation; /* negative if absent */
	int64_t size;        /* the bytes of a copy or fill, the blocks of a chunked kernel, or 0 */
	const struct collective *collective; /* or NULL */
	uint32_t kernel, stream;
	enum activity activity;
	uint32_t owner; /* set by the join; NONE if its launch is not in the trace */
};

/* The gradients that all the backward passes have given to some of the model's parameters. */
struct gradients {
	double tensors, elements, chunks;
};

/* An optimiser usually has all the parameters in one group, or the matrices in one of their own. */
enum { ALL_PARAMETERS, MATRICES, PARAMETER_GROUPS };

/* A zeroed trace is empty. */
struct trace {
	struct process *processes;
	struct host_thread *threads;
	struct operation *operations;
	struct kernel *kernels;
	struct stream *streams;
	struct device_event *events;
	struct interval *intervals;
	size_t process_count, thread_count, operation_count, kernel_count, stream_count,
	    event_count;
	struct gradients gradients[PARAMETER_GROUPS];

	/* Each process's events stand together, as when ranks' files are joined end to end. */
	bool is_in_blocks;

	struct id_map devices;   /* their names */
	struct span common_name; /* of all the devices, or empty */
	struct span rank;        /* or empty */
	int64_t base_time;       /* that all the trace's times count from */
	bool has_shapes, launches_work;
	bool lacks_values; /* that a convolution or attention needs beside its shapes */
	int64_t untimed;   /* events that were left out for having no time */
	struct arena texts;
};

#endif
