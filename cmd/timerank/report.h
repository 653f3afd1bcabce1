/* Writing the ranking, and for people a summary under it. */
#ifndef REPORT_H
#define REPORT_H

#include "cli/filter.h"
#include "rank.h"

void report_write(struct filter *filter, const struct ranking *ranking);

#endif
