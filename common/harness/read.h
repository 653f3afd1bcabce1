/* Finding which harness wrote a file, and calling its reader. */
#ifndef HARNESS_READ_H
#define HARNESS_READ_H

#include "harness/readers/reader.h"
#include "io/source.h"

/*
 * Adds the file's results and returns their harness, or NULL.  It only peeks at the source.
 * Unless `is_expected`, a file whose first MiB shows no harness is left at that.
 */
const struct harness *read_results(struct results *results, struct source *source,
                                   bool is_expected);

/* The harness of text that is no table, or that holds several of a harness's tables; or NULL. */
const struct harness *read_find_misread(struct span start);

#endif
