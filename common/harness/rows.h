/* What results.c stores, and table.c writes. */
#ifndef HARNESS_ROWS_H
#define HARNESS_ROWS_H

#include "harness/readers/reader.h"

struct parameter {
	size_t column;
	const char *value;
	struct parameter *next;
};

struct parameter_column {
	const char *first_value;
	bool is_shown;
};

/* Equal texts are one string, so pointers to them can be compared. */
struct result_case {
	const char *benchmark, *full_name, *file, *commit, *date;
	struct parameter *parameters;
	int unnamed; /* parameters so far */
};

struct result {
	const struct result_case *of;
	const char *metric, *unit;
	double value;
	int64_t process;
	enum result_status status;
	enum result_direction direction;
};

#endif
