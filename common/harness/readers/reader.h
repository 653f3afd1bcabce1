/* What a harness's file gives to read.c: how to know its output, and how to read it. */
#ifndef HARNESS_READERS_READER_H
#define HARNESS_READERS_READER_H

#include "exports/signature.h"
#include "harness/lines.h"
#include "harness/results.h"
#include "io/source.h"

struct harness {
	const char *name;
	const char *metric;      /* the main measurement, unless the reader names another */
	const char *name_column; /* in benchdiff's table, if not benchmark and parameters */
	bool is_table;           /* the table reader can read it too */

	/* For JSON: keys that its start must hold, and the member with the results, if any. */
	struct signature keys[2];
	const char *member;
	void (*read_json)(struct results *results, const struct json *root);

	/*
	 * For text: whether a line is surely this harness's, and how many such lines one table has.
	 * The reader gets the whole log, with other programs' lines.
	 */
	bool (*opens)(const struct line *line);
	size_t openings_in_table;
	void (*read_text)(struct results *results, struct line line);
};

extern const struct harness asv_harness, criterion_harness, github_action_harness, go_harness,
    google_csv_harness, google_json_harness, google_text_harness, hpl_harness, hyperfine_harness,
    imb_harness, jmh_csv_harness, jmh_json_harness, nccl_harness, nvbench_harness, osu_harness,
    pyperf_harness, pytest_harness, stream_harness;

/*
 * Adds the file's results and returns their harness, or NULL.  It only peeks at the source.
 * Unless `is_expected`, a file whose start shows no harness is read no further.
 */
const struct harness *read_results(struct results *results, struct source *source,
                                   bool is_expected);

/* A member's text, or nothing; and its number, which can be in a string, or NaN. */
static inline struct span
member_text(const struct json *object, const char *key)
{
	return json_text(json_member(object, key));
}

static inline double
member_number(const struct json *object, const char *key)
{
	return number_value(json_number(json_member(object, key)));
}

/* Of a list that is not empty. */
static inline double
mean_of(const struct json *list)
{
	double sum = 0;

	JSON_EACH (item, list)
		sum += number_value(json_number(item));
	return sum / list->length;
}

/* Each member of the object is a parameter of the present case. */
static inline void
add_parameters(struct results *results, const struct json *object)
{
	JSON_EACH (member, json_is(object, JSON_OBJECT) ? object : NULL)
		results_parameter(results, json_key(member),
		                  json_is(member, JSON_OBJECT) ? member_text(member, "value")
		                                               : json_text(member));
}

#endif
