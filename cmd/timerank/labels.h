/* What to call a key. */
#ifndef LABELS_H
#define LABELS_H

#include "base/names.h"
#include "rank.h"

/*
 * A short name for each of these keys, in the arena.  They are distinct, and none is that of
 * the row of others.  `columns` names the parts of a key.
 */
const char **labels_choose(struct arena *arena, const struct names *columns,
                           const struct ranked_key *ranked, size_t count) NEVER_NULL;

#endif
