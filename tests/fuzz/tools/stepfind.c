/* Histories of runs. */
#include "../tool.h"

const struct target target = {
    "stepfind",
    {"-x x -y time_ms", "-k g", "--points", "--fail-slower 5", "--min-change 0", "--better higher",
     "--lenient"},
    {"first"},
    tool_check_table,
};
