/*
 * Reading a JSON document of any size from a source, in constant memory.  The stream finds where
 * values start and end without building them.  Inside a value it checks only the strings and the
 * brackets; json_parse does the rest, on any thread.  For {"events": [{...}, {...}], ...}:
 *
 *	json_stream_enter(&stream, '{');
 *	while (json_stream_next_key(&stream, &key))
 *		if (span_is(key, "events") && json_stream_enter(&stream, '['))
 *			while (json_stream_next_run(&stream, &run))
 *				use(&run);
 *		else
 *			json_stream_skip(&stream);
 *	json_stream_finish(&stream);
 *
 * After a fault every function returns false, and json_stream_finish reports it.
 */
#ifndef JSON_STREAM_H
#define JSON_STREAM_H

#include "io/source.h"
#include "json/json.h"

enum { JSON_STREAM_END = -1 };

/* Set the source and zero the rest. */
struct json_stream {
	struct source *source;
	size_t offset;     /* in the source's unread text */
	const char *fault; /* or NULL */
	bool needs_comma;
	bool keeps_text; /* the source is left where it is, so a copy of a stream can look ahead */

	/* In a run, an object that is indented as PyTorch's events are ends where its indent does.
	 * That is quicker, and survives the quotes that PyTorch leaves unescaped in names. */
	bool trusts_indentation;
};

/* Two of the faults. */
extern const char json_stream_cut_short[], json_stream_too_long[];

struct json_extent {
	uint32_t start, length;
};

/* Whole items of an array, about USUAL_CHUNK bytes of them.  A zeroed run is ready to fill. */
struct json_run {
	struct buffer text;
	int64_t first_line; /* of the text */
	struct json_extent *items;
	size_t count, capacity;
};

/* The next byte that is not white space, or JSON_STREAM_END.  The byte is left unread. */
int json_stream_peek(struct json_stream *stream);

/* The file, and the line that the stream has reached. */
struct place json_stream_place(const struct json_stream *stream);

/* Goes into the next value if it starts with this bracket, which is { or [. */
bool json_stream_enter(struct json_stream *stream, char bracket);

/*
 * These move to the next value of the object or array, which the caller must then enter, take or
 * skip.  At the closing bracket they leave the container and return false.  The key is as it was
 * written, without its quotes, and is valid until the next call on the stream.
 */
bool json_stream_next_key(struct json_stream *stream, struct span *key);
bool json_stream_next_item(struct json_stream *stream);

/* The next value's text, valid until the next call on the stream.  Past 16 MiB it is a fault. */
bool json_stream_take(struct json_stream *stream, struct span *value);

/* Takes the next value and parses it, as json_require does.  NULL if the stream has a fault. */
const struct json *json_stream_parse(struct json_stream *stream, struct json_document *document);

/* Passes over the next value, however long it is. */
bool json_stream_skip(struct json_stream *stream);

/* In an array: fills the run with the next items, or leaves the array and returns false. */
bool json_stream_next_run(struct json_stream *stream, struct json_run *run);

void json_run_free(struct json_run *run);

/* Ends the program if there was a fault, or if more than white space is left. */
void json_stream_finish(struct json_stream *stream);

#endif
