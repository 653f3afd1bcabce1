/*
 * POSIX extended regular expressions.  libc compiles every pattern, and says what each of its atoms
 * matches.  Each frame has its own, since libc locks a pattern while it is used.  The programs
 * never set a locale, so a character is a byte.
 */
#ifndef EXPRESSION_PATTERNS_H
#define EXPRESSION_PATTERNS_H

#include "base/span.h"

struct pattern;
struct patterns;

/*
 * The compiled pattern, valid until the next call, or NULL if it is not valid.  *patterns starts as
 * NULL.  One that will be used on many rows is studied for ways to spare libc's slow search.
 */
struct pattern *patterns_get(struct patterns **patterns, const char *text, bool extracts,
                             bool is_much_used);

/* If the pattern extracts, `found` gets its first group, or the whole match if it has no group. */
bool pattern_search(struct pattern *pattern, struct span text, struct span *found);

void patterns_free(struct patterns *patterns);

#endif
