/* One or two files of any harness. */
#include "../tool.h"

const struct target target = {
    "bench2tsv",
    {"- second", "--metric all", "--metric time", "--markdown"},
    {"first", "second"},
    tool_check_table,
};
