/* Rankings, comparisons, and the short names of their keys. */
#include "../tool.h"

const struct target target = {
    "timerank",
    {"--by headroom", "--top 1", "-k kernel,bound", "-y calls", "--lenient", "--markdown",
     "--baseline old", "-g rank", "--by exposed", "--by idle", "--by inclusive", "-k stack",
     "--unit ms"},
    {"rows", "old"},
    tool_check_table,
};
