/*
 * Holds finished rows for --sort and --top.  Each row's keys become bytes that compare as the keys
 * should, so the sort itself knows nothing of numbers or text.
 *
 * It is a merge sort.  Each batch is sorted by the thread that read it, and becomes a run.  The
 * runs are merged as they are written out.  If they near the limit of ulimit -v first, they are
 * merged into one run in a temporary file.  Rows with equal keys keep their order throughout.
 */
#ifndef CSVDERIVE_SORTER_H
#define CSVDERIVE_SORTER_H

#include <sys/types.h>

#include "table/writer.h"

/* Adds one key's bytes.  Either way, numbers come before text, and missing values last. */
void sort_key_add_number(struct buffer *key, struct number number, bool falls);
void sort_key_add_text(struct buffer *key, struct span text, bool falls);

/* A record is these lengths, then its key, then its row with the newline. */
struct record_head {
	uint32_t key_length, row_length;
};

/* Records in order.  A run in the temporary file has some of them in `text` while it is merged. */
struct run {
	char *text;
	const char *at, *end;
	size_t rows;
	off_t offset, unread; /* in the file */
};

/* Sorts `count` records into a new run.  This can run on any thread. */
struct run sort_records(struct span records, size_t count);

struct sorter {
	size_t limit; /* the most rows to write */
	struct run *runs;
	size_t count, capacity, spilled; /* the runs in the file come first */
	size_t rows, bytes, most_bytes;  /* in memory */
	int file;
	off_t file_size;
	struct buffer cutoff; /* once `limit` rows are known, the key that a row must beat */
	bool has_cutoff;
};

struct sorter sorter_start(size_t limit, size_t threads);

/* Whether a row with this key could be among the first `limit`. */
static inline bool
sorter_wants(const struct sorter *sorter, struct span key)
{
	return !sorter->has_cutoff || span_compare(key, buffer_span(&sorter->cutoff)) < 0;
}

/* Takes over a run.  Call it in input order. */
void sorter_add(struct sorter *sorter, struct run run);

/* Writes the rows in order, and frees the sorter. */
void sorter_finish(struct sorter *sorter, struct writer *writer);

#endif
