/* Every profiler's format. */
#include "../tool.h"
#include "io/source.h"

const struct target target = {
    "prof2tsv",
    {"trace", "- trace/code.json", "--counters", "--levels", "-p all", "-p fp32", "--lenient",
     "--decimal comma", "--format ncu", "--format rocprof", "--format perf", "--format likwid",
     "--format ert", "--format rocprof-roofs", "--launches", "--markdown", "--stacks",
     "--operators trace/code.json"},
    {"trace/se0_sm0_sl0_wv0.json", "trace/code.json", "trace/filenames.json"},
    tool_check_table,
    .padding = USUAL_CHUNK - 64, /* so that the first read ends inside the text after it */
};
