/*
 * Cutting a file into runs of whole rows.  This is the part of reading that cannot be shared among
 * threads, so it only looks into rows that hold a quote, to see whether they span lines.
 */
#ifndef TABLE_READ_CHUNK_H
#define TABLE_READ_CHUNK_H

#include "table/read/input.h"

/* Where a JSON record is in a chunk's text, and in its file. */
struct record {
	size_t offset, length;
	int64_t line;
};

/* A zeroed chunk is ready to fill. */
struct chunk {
	struct buffer text;
	int64_t first_line;
	size_t lines;
	struct record *records; /* for JSON, unless each is a line */
	size_t record_count, record_capacity;
	bool is_unended;   /* it ends the file, whose last line had no newline */
	const char *fault; /* what is wrong just after the text, so that nothing more can be read */
};

/* False at the end of the file.  Unless `live`, the cuts depend on the file's bytes alone. */
bool chunk_fill(struct chunk *chunk, struct input *input, bool live);

void chunk_free(struct chunk *chunk);

#endif
