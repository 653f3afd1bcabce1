/* The JSON files of a thread trace: the listing of the code, and a wave's instructions as rows. */
#ifndef WAVE_H
#define WAVE_H

#include "base/map.h"
#include "table/writer.h"
#include "json/json.h"

#define WAVE_COLUMNS "wave,begin,end,time,category,stall,duration,idle,instruction"

/* The text of each line of code.json, ready for writer_verbatim.  A zeroed listing is empty. */
struct listing {
	struct map lines;
	struct span *texts;
	size_t capacity;
	struct arena arena;
};

/* A fault ends the program.  The writer only lends its settings. */
void listing_read(struct listing *listing, const struct json_document *code,
                  const struct writer *writer);
void listing_free(struct listing *listing);

/* A wave whose rows are being written.  Set the first two members and zero the rest. */
struct wave {
	struct span name;
	const struct listing *listing;
	int64_t begin, end;
	int64_t busy_until; /* when the instructions so far had all ended; at first, begin */

	int64_t unknown_lines;
	const char *error; /* or NULL */
	struct place place;
};

/*
 * Writes a whole file's rows to a part that holds no row yet.  The document's text must be a
 * buffer's, for the slack after it.  There is no I/O, so any thread can call this.
 */
void wave_write(struct wave *wave, struct writer *part, const struct json_document *document);

/* For a file too long to hold.  Returns how many lines the listing lacks; a fault is fatal. */
int64_t wave_stream(struct writer *writer, const char *path, struct span name,
                    const struct listing *listing);

#endif
