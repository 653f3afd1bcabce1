/* Which columns of a side's table are the key, the values, the series and the process. */
#ifndef CHOICE_H
#define CHOICE_H

#include "harness/harness.h"
#include "measure/value.h"

/* What the command line says about them. */
struct choice_options {
	struct names keys;
	bool has_keys; /* -k was given, though it may name nothing */
	struct names values;
	const char *values_text; /* the last -y as it was typed, since a name can hold a comma */
	struct names directions; /* one, or one for each value */
	const char *unit, *by;   /* or NULL */
};

/* A file or a folder, and what is read from it.  A column that it lacks is NO_COLUMN. */
struct side {
	struct harness_table input;
	bool is_folder;
	struct measure *measures;
	size_t measure_count;
	int by, process, status;
	int metric; /* that names a harness's value, if several were asked for */
	int calls;  /* in a profile */
};

/* `follows_table` says that the first side was a plain table.  What cannot be told is fatal. */
struct side side_open(const char *path, const struct table_options *input,
                      const struct choice_options *options, bool follows_table);

/* Adds the side's name and parameters to a key that the user did not give. */
void side_extend_key(const struct side *side, const struct choice_options *options,
                     struct names *key, bool is_first);

/* The key's columns, in a new array. */
int *side_find_key(const struct side *side, const struct choice_options *options,
                   const struct names *key) NEVER_NULL;

/* The direction that --better gives a metric whose own is this. */
enum better choice_direction(const struct choice_options *options, struct span metric,
                             enum better own);

_Noreturn void side_refuse_profile(const struct side *side);
void side_close(struct side *side);

#endif
