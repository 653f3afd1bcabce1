/* The wall time of events, of prof2tsv's calls and of earlier splits. */
#include "../tool.h"

const struct target target = {
    "timesplit",
    {"-g step", "-g category,rank", "--lenient", "--markdown"},
    {"rows"},
    tool_check_table,
};
