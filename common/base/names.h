/* A list of strings that owns them.  A zeroed list is empty. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/span.h"

struct names {
	char **items;
	size_t count, capacity;
};

void names_add(struct names *names, struct span name);

/* Adds each name of "a,b,c", trimmed.  A name that holds a comma goes in backquotes. */
void names_add_list(struct names *names, const char *list);

/* The position of the first such name, or -1. */
int names_index(const struct names *names, const char *name);

/* Whether it is among them, in any case.  NULL stands for no names. */
bool names_have(const struct names *names, struct span name);

/* Sorts them as span_compare_natural does, with pass_2 before pass_10. */
void names_sort_naturally(struct names *names);

bool names_equal(const struct names *a, const struct names *b);

/* "a, b, c", cut short with a count if there are many: a new string for a message. */
char *names_join(const struct names *names) NEVER_NULL;

/* "; did you mean x or y?", or "" if no name is near the word: a new string for a message. */
char *names_suggest(const struct names *names, const char *word) NEVER_NULL;

void names_free(struct names *names);

#endif
