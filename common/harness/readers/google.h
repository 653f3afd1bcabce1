/* Google Benchmark's three formats give the same reports, among which are rows of statistics. */
#ifndef HARNESS_READERS_GOOGLE_H
#define HARNESS_READERS_GOOGLE_H

#include "harness/readers/reader.h"

enum report_kind { REPORT_UNMARKED, REPORT_RUN, REPORT_STATISTIC };

struct report {
	struct span name;
	double iterations;
	enum result_status status;
	enum report_kind kind;
	size_t first_value;
};

struct report_value {
	struct span metric, unit;
	double value;
};

/* Those of one process.  Their text is borrowed.  A zeroed one is empty. */
struct reports {
	struct report *items;
	size_t count, capacity;
	struct report_value *values;
	size_t value_count, value_capacity;
};

void google_add_report(struct reports *reports, struct report report);

/* Adds a value to the last report.  The library's own counters get their units here. */
void google_add_value(struct reports *reports, struct span metric, double value, struct span unit);

bool google_is_time_unit(struct span unit);

/* Adds the runs to the results, or the median where there are none, and empties the reports. */
void google_end_process(struct results *results, struct reports *reports);

#endif
