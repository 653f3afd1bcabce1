/* Two tables of runs, or the JSON of a benchmark harness. */
#include "../tool.h"

const struct target target = {
    "benchdiff",
    {"- second", "--by build", "-k kernel", "-y time_us", "--better higher", "--summary",
     "--fail-slower 5", "--lenient", "--markdown", "--baseline b", "--by command", "--min-change 0",
     "-y time_us,n", "-y all", "--unit ms"},
    {"first", "second"},
    tool_check_table,
};
