/* Adding events to a trace, in the order of its file. */
#ifndef FORMATS_PYTORCH_BUILD_H
#define FORMATS_PYTORCH_BUILD_H

#include "formats/pytorch/event.h"
#include "formats/pytorch/load.h"

struct builder *builder_start(struct trace_file *file, const struct aten_operators *operators)
    NEVER_NULL;
void builder_add(struct builder *builder, const struct event *events, size_t count);
void builder_finish(struct builder *builder);

#endif
