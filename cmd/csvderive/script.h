/* The steps that the user asked for, from options, files and recipes, parsed but not yet bound. */
#ifndef CSVDERIVE_SCRIPT_H
#define CSVDERIVE_SCRIPT_H

#include "expression/parse.h"

enum step_kind { STEP_SET, STEP_WHERE, STEP_GROUP, STEP_OVER, STEP_END_OVER, STEP_DROP };

struct step {
	enum step_kind kind;
	const char *name; /* of the column to set */
	struct node *expression;
	struct names columns; /* to group by, or to drop */
};

/* A zeroed script is empty.  A fault in what is added ends the program. */
struct script {
	struct step *steps;
	size_t count, capacity;
	enum scope scope; /* of the next step's aggregates */
	bool is_grouped, no_roofline;
	struct names labels;    /* the columns of every -g and --over */
	struct names named;     /* every name and quoted text in the steps */
	struct names sort;      /* the columns, each with a - before it if it falls */
	int64_t top;            /* or 0 */
	struct names keep;      /* from -c */
	struct names file_keep; /* from the last file that has "keep", and what later options set */
	struct arena arena;
};

/* These are the options' callbacks, so each takes its struct script as a void pointer. */
void script_add_set(void *script, const char *assignment);
void script_add_where(void *script, const char *test);
void script_add_group(void *script, const char *columns);
void script_add_over(void *script, const char *columns);
void script_add_sort(void *settings, const char *columns);
void script_add_file(void *script, const char *path);
void script_add_recipe(void *script, const char *name);

/* The text of a built-in recipe. */
struct span script_recipe(const char *name);

/* The columns to write, or none for all. */
const struct names *script_kept(const struct script *script) NEVER_NULL;

/* Whether the input must be read more than once, for an aggregate after --over. */
bool script_rereads(const struct script *script);

void script_free(struct script *script);

#endif
