#include "json/stream.h"

#include <stdlib.h>

#include "base/memory.h"
#include "json/nesting.h"

enum { RUN_SIZE = USUAL_CHUNK - USUAL_CHUNK / 16, LONG_EVENT = 4096 };

const char json_stream_cut_short[] = "the JSON ends early; was the file cut short?";
const char json_stream_too_long[] = "one JSON value is longer than the limit of 16 MiB";

static bool
fail(struct json_stream *stream, const char *fault)
{
	if (!stream->fault)
		stream->fault = fault;
	return false;
}

/* What was expected is only worth saying if the text goes on. */
static bool
fail_expecting(struct json_stream *stream, const char *fault)
{
	return fail(stream,
	            json_stream_peek(stream) == JSON_STREAM_END ? json_stream_cut_short : fault);
}

static void
drop_passed_text(struct json_stream *stream)
{
	if (stream->keeps_text)
		return;
	source_skip(stream->source, stream->offset);
	stream->offset = 0;
}

/* The text from the stream's position, with at least one byte after the first `seen`, if any. */
static struct span
look(const struct json_stream *stream, size_t seen)
{
	return span_after(source_peek(stream->source, stream->offset + seen + 1), stream->offset);
}

int
json_stream_peek(struct json_stream *stream)
{
	struct span text;

	for (size_t start = stream->offset; !stream->fault && (text = look(stream, 0)).length;) {
		for (size_t at = 0; at < text.length; at++, stream->offset++) {
			char byte = text.text[at];

			if (byte != ' ' && byte != '\n' && byte != '\t' && byte != '\r')
				return (uint8_t)byte;
		}
		drop_passed_text(stream);
		if (stream->offset > start + LONGEST_ROW)
			fail(stream, json_stream_too_long);
	}
	return JSON_STREAM_END;
}

struct place
json_stream_place(const struct json_stream *stream)
{
	struct place place = source_place(stream->source);
	struct span passed = {source_peek(stream->source, 0).text, stream->offset};

	place.line += (int64_t)span_count(passed, '\n');
	if (place.line > 1 && source_is_drained(stream->source) &&
	    source_peek(stream->source, 0).length == stream->offset &&
	    !source_fault(stream->source))
		place.line--; /* the end of the text is on its last line */
	return place;
}

static bool
accept(struct json_stream *stream, char token)
{
	bool is_next = json_stream_peek(stream) == token;

	stream->offset += is_next;
	return is_next;
}

bool
json_stream_enter(struct json_stream *stream, char bracket)
{
	if (!accept(stream, bracket))
		return false;
	stream->needs_comma = false;
	return true;
}

static bool
next_child(struct json_stream *stream, char closer)
{
	if (accept(stream, closer)) {
		stream->needs_comma = true;
		return false;
	}
	if (stream->needs_comma && !accept(stream, ','))
		return fail_expecting(stream, closer == ']'
		                                  ? "bad JSON: expected , or ] after an item"
		                                  : "bad JSON: expected , or } after a value");
	return json_stream_peek(stream) != JSON_STREAM_END || fail(stream, json_stream_cut_short);
}

bool
json_stream_next_item(struct json_stream *stream)
{
	return next_child(stream, ']');
}

bool
json_stream_next_key(struct json_stream *stream, struct span *key)
{
	bool keeps_text = stream->keeps_text;

	if (!next_child(stream, '}'))
		return false;
	if (json_stream_peek(stream) != '"')
		return fail(stream, "bad JSON: expected a key in double quotes");
	if (!json_stream_take(stream, key))
		return false;
	size_t start = stream->offset - key->length;

	stream->keeps_text = true;
	bool has_colon =
	    accept(stream, ':') || fail_expecting(stream, "bad JSON: expected a colon");

	stream->keeps_text = keeps_text;
	*key = (struct span){source_peek(stream->source, 0).text + start + 1, key->length - 2};
	return has_colon;
}

/* Moves past the next value.  If `is_wanted`, all of it stays in the source's text. */
static bool
pass_value(struct json_stream *stream, bool is_wanted, size_t *length)
{
	struct json_nesting nesting = {0};
	size_t seen = 0, rest;
	struct span piece;

	if (json_stream_peek(stream) == JSON_STREAM_END)
		return fail(stream, json_stream_cut_short);
	drop_passed_text(stream);
	while ((rest = json_nesting_scan(&nesting, piece = span_after(look(stream, seen), seen))) ==
	       SIZE_MAX) {
		seen += piece.length;
		if (!is_wanted) {
			stream->offset += seen;
			seen = 0;
			drop_passed_text(stream);
		}
		if (piece.length == 0 || seen > LONGEST_ROW)
			return fail(stream,
			            piece.length ? json_stream_too_long : json_stream_cut_short);
	}
	*length = seen + rest;
	if (is_wanted && *length > LONGEST_ROW)
		return fail(stream, json_stream_too_long);
	if (!strchr("{[\"-0123456789tfnNI", nesting.first) || !nesting.first)
		return fail(stream, "bad JSON: expected a value");
	stream->offset += *length;
	stream->needs_comma = true;
	return true;
}

bool
json_stream_take(struct json_stream *stream, struct span *value)
{
	if (!pass_value(stream, true, &value->length))
		return false;
	value->text = source_peek(stream->source, 0).text + stream->offset - value->length;
	return true;
}

const struct json *
json_stream_parse(struct json_stream *stream, struct json_document *document)
{
	struct place place = json_stream_place(stream);
	struct span text;

	return json_stream_take(stream, &text) ? json_require(document, text, place) : NULL;
}

bool
json_stream_skip(struct json_stream *stream)
{
	size_t length;

	return pass_value(stream, stream->keeps_text, &length);
}

/* The length of an object whose braces have lines of their own, if another follows it; or 0. */
static size_t
indented_length(struct span text)
{
	static const char opening[] = "{\n    \"", closing[] = "\n  },\n  {";
	const char *end = text.text + text.length;

	if (text.length < sizeof opening || memcmp(text.text, opening, sizeof opening - 1) != 0)
		return 0;
	for (const char *at = text.text + sizeof opening - 1;
	     (at = memchr(at, '}', (size_t)(end - at))) && (size_t)(end - at) > sizeof closing;
	     at++) {
		if (memcmp(at - 3, closing, sizeof closing - 1) == 0)
			return (size_t)(at + 1 - text.text);
		if (at[1] == ',' ? at[2] == '\n' : at[-3] == '\n')
			break; /* some other layout, or the array's end */
	}
	return 0;
}

static size_t
object_length(const struct json_stream *stream, struct span text)
{
	size_t length = stream->trusts_indentation ? indented_length(text) : 0;

	return length ? length : json_value_length(text);
}

/* After an item: the usual case, of a comma and then an object whose text has all been read. */
static void
find_usual_items(struct json_stream *stream, struct json_run *run)
{
	struct span text = source_peek(stream->source, 0);

	while (stream->offset < MIN(text.length, RUN_SIZE) && text.text[stream->offset] == ',') {
		size_t start = stream->offset + 1, length;

		while (start < text.length && (text.text[start] == ' ' || text.text[start] == '\n'))
			start++;
		if (start == text.length || text.text[start] != '{' ||
		    (stream->trusts_indentation && text.length - start < LONG_EVENT))
			return;
		length =
		    object_length(stream, (struct span){text.text + start,
		                                        MIN(text.length - start, USUAL_CHUNK)});
		if (length == 0)
			return;
		APPEND(run->items, run->count, run->capacity,
		       (struct json_extent){(uint32_t)start, (uint32_t)length});
		stream->offset = start + length;
	}
}

static bool
pass_item(struct json_stream *stream, size_t *length)
{
	if (!stream->trusts_indentation || !(*length = indented_length(look(stream, LONG_EVENT))))
		return pass_value(stream, true, length);
	stream->offset += *length;
	stream->needs_comma = true;
	return true;
}

/* The closing bracket is left for the next call, so that a run is never empty. */
static void
find_items(struct json_stream *stream, struct json_run *run)
{
	size_t length;

	while (pass_item(stream, &length)) {
		APPEND(run->items, run->count, run->capacity,
		       (struct json_extent){(uint32_t)(stream->offset - length), (uint32_t)length});
		find_usual_items(stream, run);
		if (stream->offset >= RUN_SIZE || json_stream_peek(stream) == ']' ||
		    !json_stream_next_item(stream))
			return;
	}
}

bool
json_stream_next_run(struct json_stream *stream, struct json_run *run)
{
	struct source *source = stream->source;

	run->count = 0;
	if (!json_stream_next_item(stream))
		return false;
	stream->keeps_text = true;
	find_items(stream, run);
	stream->keeps_text = false;
	run->first_line = source_place(source).line;
	source_take(source, stream->offset,
	            span_count((struct span){source_peek(source, 0).text, stream->offset}, '\n'),
	            &run->text);
	stream->offset = 0;
	return run->count > 0;
}

void
json_run_free(struct json_run *run)
{
	buffer_free(&run->text);
	free(run->items);
	*run = (struct json_run){0};
}

void
json_stream_finish(struct json_stream *stream)
{
	if (json_stream_peek(stream) != JSON_STREAM_END)
		fail(stream, "bad JSON: there is more text after the end of the document");
	if (stream->fault)
		die_at(json_stream_place(stream), "%s", stream->fault);
}
