/* What stepfind says about its histories: the table, the warnings and the gate. */
#ifndef REPORT_H
#define REPORT_H

#include "cli/filter.h"
#include "history.h"

struct report {
	struct filter *filter;
	const struct histories *histories;
	const struct names *key_names;
	bool is_for_people;
};

/* A row for each step or drift; or a row for each point. */
void report_steps(const struct report *report);
void report_points(const struct report *report);

/* Counts the histories that are too short to judge, have gaps, or end early. */
void report_gaps(const struct report *report);

/* `percent` is the most that a history may have slowed, among its `last` points. */
void report_gate(const struct report *report, double percent, size_t last);

#endif
