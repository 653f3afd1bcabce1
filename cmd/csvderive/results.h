/* Sends the last stage's rows on: straight to a writer, or through the sorter. */
#ifndef CSVDERIVE_RESULTS_H
#define CSVDERIVE_RESULTS_H

#include "sorter.h"
#include "stage.h"
#include "table/plan.h"

/* Writes the frame's kept rows, with the plan's columns. */
void results_write(struct writer *writer, struct frame *frame, const struct plan *plan);

/* Each kept row's sort key, valid until the frame starts again.  This can run on any thread. */
const struct span *results_make_keys(const struct stage *stage, struct frame *frame) NEVER_NULL;

/*
 * The kept rows, as `writer` would write them, in a new sorted run.  With a sorter, it has only the
 * rows that the sorter wants; with NULL, this can run on any thread.  `part` is scratch room.
 */
struct run results_sort(const struct sorter *sorter, const struct writer *writer,
                        struct writer *part, struct frame *frame, const struct plan *plan,
                        const struct span *keys);

#endif
