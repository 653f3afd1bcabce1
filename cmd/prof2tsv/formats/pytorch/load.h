/* Reading a trace's JSON, in one pass. */
#ifndef FORMATS_PYTORCH_LOAD_H
#define FORMATS_PYTORCH_LOAD_H

#include "formats/id_map.h"
#include "formats/pytorch/aten.h"
#include "formats/pytorch/event.h"
#include "io/source.h"

struct trace_file {
	struct trace trace;
	struct id_map devices;   /* their names */
	struct span common_name; /* of all the devices, or empty */
	struct span rank;        /* or empty */
	int64_t base_time;       /* that all the trace's times count from */
	bool has_shapes, launches_work;
	bool lacks_values; /* that a convolution or attention needs beside its shapes */
	int64_t untimed;   /* events that were left out for having no time */
	struct arena texts;
};

/* Fills a zeroed trace_file.  JSON that is broken or cut short ends the program. */
void trace_file_load(struct trace_file *file, struct source *source,
                     const struct aten_operators *operators, int threads);
void trace_file_free(struct trace_file *file);

/* For load.c: build.c adds the events to the trace, in the order of the file. */
struct builder *builder_start(struct trace_file *file, const struct aten_operators *operators)
    NEVER_NULL;
void builder_add(struct builder *builder, const struct event *events, size_t count);
void builder_finish(struct builder *builder);

#endif
