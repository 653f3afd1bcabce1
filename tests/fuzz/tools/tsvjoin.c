/* Joins of two tables. */
#include "../tool.h"

const struct target target = {
    "tsvjoin --with second",
    {"-k k", "-k x=y", "--many", "--keep matched", "--keep unmatched", "--lenient", "--markdown",
     "--decimal comma"},
    {"first", "second"},
    tool_check_table,
};
