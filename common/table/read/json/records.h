/*
 * Finding the records of JSON Lines, of a JSON array, of objects one after another, or of an array
 * inside such objects, without parsing them; and naming the values inside one.
 */
#ifndef TABLE_READ_JSON_RECORDS_H
#define TABLE_READ_JSON_RECORDS_H

#include "json/json.h"
#include "json/stream.h"

/* The start of the key of a parent's value in a record: ../suites/name is the name of a suite. */
#define RECORDS_PARENT "../"

/* An object or an array on the way down to the records. */
struct records_level {
	bool is_array;
	bool is_item;     /* an object that is in an array */
	bool is_surveyed; /* an object whose values are all in `inherited` already */
	bool is_entered;  /* an object whose member on the way down has been found */
	struct span name; /* of the key that led here */
	struct span rest; /* of the path; empty in the array of records */
	size_t inherited_before;
};

struct records {
	struct json_stream stream;
	struct span key; /* of the array that holds the records, such as "suites.runs"; or empty */
	bool inherits;   /* each record gets the plain values of the objects around it */
	bool is_by_line, has_found_array;
	size_t start; /* the offset of the latest record, in the source's unread text */

	struct records_level *levels;
	size_t depth, capacity;
	struct buffer inherited, joined; /* members, each after a comma; and a record with them */
	struct buffer arrays;            /* the names of those that were passed over */
	char complaint[384]; /* the stream's fault, if it is that there is no such array */
};

/* Whether text that starts so, or that is no more than this, would be taken for JSON. */
bool records_could_start(struct span text);

/* Whether the line is a code fence or a // comment, as people leave around pasted JSON. */
bool records_is_aside(struct span line);

/* As json_stream_peek between top-level values, but it passes over such lines. */
int records_peek_between(struct json_stream *stream);

/* Whether the source's unread text is JSON records. */
bool records_detect(struct source *source);

/* Set the stream, the key and `inherits`, and zero the rest.  The key must outlive the records. */
void records_open(struct records *records);
void records_free(struct records *records);

/*
 * The next record, valid until the next call.  False at the end, and at the stream's fault.  Unless
 * the stream keeps its text, the source's place is then the record's.
 */
bool records_next(struct records *records, struct span *text);

/* Parses the record.  Returns NULL, or what is wrong with it at document->place. */
const char *records_parse(struct json_document *document, struct span text, struct place place);

/* Calls visit for each value that is not an object with members, with its keys joined by dots. */
void records_visit(const struct json *object, struct buffer *path,
                   void (*visit)(void *context, struct span path, const struct json *value),
                   void *context);

/*
 * If the path is that of a parent's value, gives its name and returns true.  The buffer then holds
 * the longer name, such as suites.name, that it takes if another column has the short one.
 */
bool records_parent_names(struct span path, struct span *name, struct buffer *longer);

/* Adds a value as a cell, as encoding_add_cell does and with the same result.  Arrays stay JSON. */
bool records_add_cell(struct buffer *out, const struct json *value, struct buffer *scratch);

#endif
