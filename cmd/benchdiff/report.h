/* benchdiff's two tables. */
#ifndef REPORT_H
#define REPORT_H

#include "comparison.h"

/* A row for each key and series; and for people, the summary under it. */
void report_changes(struct filter *filter, const struct comparison *comparison);

/* A row for each series. */
void report_summary(struct filter *filter, const struct comparison *comparison);

/* Names each key that failed, is missing or is over `percent` slower, and then fails the gate. */
void report_gate(struct filter *filter, const struct comparison *comparison, double percent);

#endif
