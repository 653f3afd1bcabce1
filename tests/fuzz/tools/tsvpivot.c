/* The three ways to reshape a table. */
#include "../tool.h"

const struct target target = {
    "tsvpivot",
    {"--longer x,y", "--wider k -y x", "-k y", "--transpose", "--lenient", "--markdown",
     "--no-header"},
    {"rows"},
    tool_check_table,
};
