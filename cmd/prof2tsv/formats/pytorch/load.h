/* Reading a trace's JSON, in one pass. */
#ifndef FORMATS_PYTORCH_LOAD_H
#define FORMATS_PYTORCH_LOAD_H

#include "formats/pytorch/aten.h"
#include "formats/pytorch/event.h"
#include "io/source.h"

/* Fills a zeroed trace.  JSON that is broken or cut short ends the program. */
void trace_load(struct trace *trace, struct source *source, const struct aten_operators *operators,
                int threads);
void trace_free(struct trace *trace);

/* For load.c: build.c adds the events to the trace, in the order of the file. */
struct builder *builder_start(struct trace *trace, const struct aten_operators *operators)
    NEVER_NULL;
void builder_add(struct builder *builder, const struct event *events, size_t count);
void builder_finish(struct builder *builder);

#endif
