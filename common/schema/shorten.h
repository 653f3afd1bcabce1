/*
 * Names that are short enough for a table or a picture.  Widths are in characters, a wide one
 * counting as two.  Keeping names distinct needs at least SHORTEN_SHORTEST.
 */
#ifndef SCHEMA_SHORTEN_H
#define SCHEMA_SHORTEN_H

#include "base/arena.h"
#include "base/buffer.h"

/* The usual limits in a table and in a picture, and the least. */
enum { SHORTEN_IN_TABLE = 60, SHORTEN_LONGEST = 44, SHORTEN_SHORTEST = 12 };

/* Adds the text, with "…" for what does not fit.  A tile such as 128x256 is never cut in two. */
void shorten_add_text(struct buffer *out, struct span text, size_t longest);

/* Whether the text holds such a tile. */
bool shorten_has_tile(struct span text);

/* Adds what schema/kernel_name.h makes of the name, fitted in the same way. */
void shorten_add_name(struct buffer *out, struct span name, size_t longest);

/*
 * As shorten_add_name for each of these distinct names, in the arena.  Names that would be alike
 * keep a word in which they differ, so the results are distinct too.
 */
const char **shorten_names(struct arena *arena, const struct span *names, size_t count,
                           size_t longest) NEVER_NULL;

/* The same for a CPU profile's functions, which keep their scopes; see schema/function_name.h. */
const char **shorten_functions(struct arena *arena, const struct span *names, size_t count,
                               size_t longest) NEVER_NULL;

/* The same, where the caller has chosen a label for each name.  The labels can repeat. */
const char **shorten_labels(struct arena *arena, const struct span *labels,
                            const struct span *names, size_t count, size_t longest) NEVER_NULL;

#endif
