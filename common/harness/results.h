/*
 * What harnesses measured.  A reader starts a case, adds its parameters, and then adds its values
 * or says that it failed.  All text is copied.
 */
#ifndef HARNESS_RESULTS_H
#define HARNESS_RESULTS_H

#include "base/map.h"
#include "schema/unit.h"
#include "table/writer.h"
#include "json/json.h"

struct harness;

/* What a tool wants of a harness.  A zeroed one asks for the main measurement. */
struct harness_request {
	struct names metrics; /* or "all" */
	struct names keys;    /* that the user named */
	const char *by;       /* --by or -x, which is left out of `parameters` */

	/* It wants times where bandwidths have few digits, and asv's memory beside its times. */
	bool is_judging;

	/* Google Benchmark and hyperfine keep their units, and a column "name" or "command". */
	bool keeps_names;
};

enum result_status { RESULT_OK, RESULT_FAILED, RESULT_SKIPPED };
enum result_direction { DIRECTION_BY_UNIT, DIRECTION_LOWER, DIRECTION_HIGHER };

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
	int unnamed;   /* parameters so far */
	bool is_vague; /* the log leaves out something that may tell it from others */
};

struct result {
	struct result_case *of;
	const char *metric, *unit;
	double value;
	int64_t process;
	enum result_status status;
	enum result_direction direction;
};

/* How the values in one of a harness's units are written. */
struct conversion {
	struct unit from;
	struct span to;
	enum result_direction direction;
};

/* Set the request, whose lists are borrowed, and zero the rest. */
struct results {
	struct harness_request request;

	/* A reader can set these for the values that follow. */
	const char *main_metric;
	enum result_direction direction;
	int64_t process; /* it adds 1 for each new process */

	const struct harness *harness, *first_harness;
	const struct json_document *document; /* while JSON is read */
	const char *file, *commit, *date;
	struct result_case *present;

	struct result *rows;
	size_t count, capacity;
	size_t seen; /* rows, with those of metrics that were not asked for */

	struct map texts, metrics, parameter_names;
	struct parameter_column *columns; /* numbered by parameter_names */
	size_t column_capacity;
	struct arena arena;
};

/* For readers. */

void results_case(struct results *results, struct span benchmark);

/* A case from a name such as copy/4096/threads:2, where `sign` joins a parameter to its value. */
void results_case_from_path(struct results *results, struct span name, char sign);

/* An empty value adds nothing.  A parameter with no name is arg1, arg2 and so on. */
void results_parameter(struct results *results, struct span name, struct span value);

/* A parameter that is shown only if it varies, so that runs under two of its values compare. */
void results_condition(struct results *results, const char *name, struct span value);

/* In the harness's own unit, such as "ns/op".  A value that is not finite has failed. */
void results_value(struct results *results, struct span metric, double value, struct span unit);
void results_main_value(struct results *results, double value, struct span unit);

/* A row with no value for the present case. */
void results_status(struct results *results, enum result_status status);

/*
 * Both are for the rows that were added since `count` was `first`.  One marks them as failed.  The
 * other gives vague cases a parameter `run`, if their processes are too far apart to be repeats.
 */
void results_fail_since(struct results *results, size_t first);
void results_number_unlike_runs(struct results *results, size_t first);

struct conversion results_conversion(struct span name);

/* Of the cases that follow.  A date is ISO 8601 or as ctime writes it; other text is ignored. */
void results_commit(struct results *results, struct span commit);
void results_date(struct results *results, struct span date);
void results_date_ms(struct results *results, double milliseconds);

/* The member, which must have this type, or the program ends. */
const struct json *results_require(const struct results *results, const struct json *object,
                                   const char *key, enum json_type type);

/* For read.c. */

void results_start_file(struct results *results, const char *file);
void results_start(struct results *results, const struct harness *harness);

/* A failed row for a file in which not even a benchmark's name can be read. */
void results_fail_file(struct results *results);

/* For tools. */

/* A metric that was asked for and that no case has, or NULL; and the same as a fatal error. */
const char *results_missing_metric(const struct results *results);
void results_require_metrics(const struct results *results);

struct names results_header(const struct results *results);
struct names results_keys(const struct results *results);
void results_write_rows(const struct results *results, struct writer *writer);
void results_close(struct results *results);

#endif
