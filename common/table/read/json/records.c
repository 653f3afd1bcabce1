#include "table/read/json/records.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "io/encoding.h"
#include "json/nesting.h"

bool
records_could_start(struct span text)
{
	if (!span_starts(text, "{") && !span_starts(text, "["))
		return false;
	struct span rest = span_trim(span_after(text, 1));

	return rest.length == 0 || strchr(text.text[0] == '{' ? "\"}" : "{[]", rest.text[0]);
}

bool
records_is_aside(struct span line)
{
	return span_starts(line, "```") || span_starts(line, "//");
}

int
records_peek_between(struct json_stream *stream)
{
	for (int next; (next = json_stream_peek(stream)) != JSON_STREAM_END;) {
		size_t length = next == '`' || next == '/'
		                    ? source_peek_line(stream->source, stream->offset)
		                    : 0;
		struct span line = {source_peek(stream->source, 0).text + stream->offset, length};

		if (length == SIZE_MAX || stream->offset > LONGEST_ROW || !records_is_aside(line))
			return next;
		stream->offset += length;
	}
	return JSON_STREAM_END;
}

bool
records_detect(struct source *source)
{
	struct json_stream ahead = {source, .keeps_text = true};
	char start[2] = {(char)records_peek_between(&ahead)};

	if (!json_stream_enter(&ahead, '{') && !json_stream_enter(&ahead, '['))
		return false;
	start[1] = (char)json_stream_peek(&ahead);
	return records_could_start((struct span){start, sizeof start});
}

static bool
fail(struct records *records, const char *fault)
{
	if (!records->stream.fault)
		records->stream.fault = fault;
	return false;
}

/* In JSON Lines a bad record ends with its line, so --lenient can go on from there. */
static bool
is_by_line(struct source *source)
{
	struct json_stream ahead = {source, .keeps_text = true};
	struct span first;

	if (records_peek_between(&ahead) != '{' || !json_stream_take(&ahead, &first) ||
	    span_count(first, '\n'))
		return false;
	size_t rest = source_peek_line(source, ahead.offset);

	return rest != SIZE_MAX &&
	       span_trim((struct span){source_peek(source, 0).text + ahead.offset, rest}).length ==
	           0;
}

static void
fail_for_key(struct records *records)
{
	if (records->stream.fault)
		return;
	snprintf(records->complaint, sizeof records->complaint,
	         "there is no array \"%s\" for --rows%s%.200s", excerpt(records->key).text,
	         records->arrays.length ? "; the arrays here are: " : "",
	         buffer_string(&records->arrays));
	fail(records, records->complaint);
}

/* If the key starts the level's path, gives what follows it. */
static bool
leads_down(const struct records_level *level, struct span key, struct span *rest)
{
	struct span path = level->rest;

	if (key.length > path.length || !span_equal(key, (struct span){path.text, key.length}) ||
	    (key.length < path.length && path.text[key.length] != '.'))
		return false;
	*rest = span_after(path, MIN(key.length + 1, path.length));
	return true;
}

/* Passes over a member's value, and keeps it if it is plain.  An item's objects count as plain. */
static void
inherit_member(struct records *records, struct json_stream *stream, struct span key)
{
	const struct records_level *level = &records->levels[records->depth - 1];
	struct buffer *out = &records->inherited;
	size_t before = out->length;
	struct span value;
	bool is_on_path = leads_down(level, key, &value);

	buffer_format(out, ",\"" RECORDS_PARENT "%.*s/%.*s\":", SPAN_ARGS(level->name),
	              SPAN_ARGS(key));
	int first = json_stream_peek(stream);

	if (is_on_path || first == '[' || (first == '{' && !level->is_item)) {
		out->length = before;
		json_stream_skip(stream);
	} else if (json_stream_take(stream, &value)) {
		buffer_add_span(out, value);
	}
}

/* Whether the value that starts here is short enough to look through before its records are read.
 */
static bool
is_short(const struct json_stream *stream, size_t limit)
{
	for (size_t wanted = 1;; wanted *= 2) {
		struct span text = span_after(source_peek(stream->source, stream->offset + wanted),
		                              stream->offset);

		if (json_value_length((struct span){text.text, MIN(text.length, limit)}))
			return true;
		if (text.length < wanted || text.length >= limit)
			return false;
		wanted = text.length;
	}
}

/* Goes into the object or array that comes next.  A parent's values may follow its records. */
static void
enter(struct records *records, struct records_level level)
{
	enum { LONGEST_WRAPPER = 1 << 20 };
	struct json_stream *stream = &records->stream;
	struct span key;

	level.is_array = json_stream_peek(stream) == '[';
	records->arrays.length = 0;
	level.inherited_before = records->inherited.length;
	level.is_surveyed = records->inherits && !level.is_array &&
	                    is_short(stream, level.is_item ? LONGEST_ROW : LONGEST_WRAPPER);
	records->has_found_array |= level.is_array && level.rest.length == 0;
	if (records->depth == JSON_DEEPEST)
		fail(records, "bad JSON: it is nested deeper than the limit of 256");
	if (!json_stream_enter(stream, level.is_array ? '[' : '{'))
		return;
	APPEND(records->levels, records->depth, records->capacity, level);
	struct json_stream ahead = *stream;

	ahead.keeps_text = true;
	while (level.is_surveyed && json_stream_next_key(&ahead, &key))
		inherit_member(records, &ahead, key);
}

static void
leave(struct records *records)
{
	records->inherited.length = records->levels[--records->depth].inherited_before;
	if (records->depth == 0 && !records->has_found_array)
		fail_for_key(records);
}

/* In an object: deals with the next member. */
static void
step_in_object(struct records *records)
{
	struct records_level *level = &records->levels[records->depth - 1];
	struct json_stream *stream = &records->stream;
	struct span key, rest;

	if (!json_stream_next_key(stream, &key)) {
		leave(records);
		return;
	}
	records->joined.length = 0;
	buffer_add_span(&records->joined, key); /* since looking at the value can move the text */
	key = buffer_span(&records->joined);
	int first = json_stream_peek(stream);

	if (!level->is_entered && leads_down(level, key, &rest) &&
	    (first == '[' || (first == '{' && rest.length))) {
		level->is_entered = true;
		enter(records,
		      (struct records_level){.name = {level->rest.text, key.length}, .rest = rest});
		return;
	}
	if (first == '[' && !level->is_entered &&
	    records->arrays.length < sizeof records->complaint)
		buffer_add_item(&records->arrays, excerpt(key).text);
	if (level->is_item && !level->is_surveyed && level->is_entered && first != '[')
		fail(records,
		     "this value follows over 16 MiB of its object's rows, which have gone by "
		     "without it; write it before their array");
	if (records->inherits && !level->is_surveyed && !level->is_entered)
		inherit_member(records, stream, key);
	else
		json_stream_skip(stream);
}

/* Moves to the next record; false if there is none. */
static bool
find_record(struct records *records)
{
	struct json_stream *stream = &records->stream;

	while (!stream->fault) {
		struct records_level level = {.name = span_of("parent"), .rest = records->key};

		if (records->depth)
			level = records->levels[records->depth - 1];
		if (records->depth && !level.is_array) {
			step_in_object(records);
			continue;
		}
		if (records->depth && !json_stream_next_item(stream)) {
			leave(records);
			continue;
		}
		int first =
		    records->depth ? json_stream_peek(stream) : records_peek_between(stream);

		level.is_item = records->depth > 0;
		if (first == '[' ? !records->depth || records->inherits
		                 : first == '{' && level.rest.length)
			enter(records, level);
		else if (level.rest.length && records->depth)
			json_stream_skip(stream); /* such as a null among the parents */
		else
			return first != JSON_STREAM_END;
	}
	return false;
}

void
records_open(struct records *records)
{
	records->is_by_line = !records->key.length && is_by_line(records->stream.source);
}

void
records_free(struct records *records)
{
	free(records->levels);
	buffer_free(&records->inherited);
	buffer_free(&records->joined);
	buffer_free(&records->arrays);
}

/* Takes the text up to the end of the line, or of the file. */
static bool
take_rest(struct records *records, struct span *text)
{
	struct json_stream *stream = &records->stream;

	if (!stream->keeps_text) {
		source_skip(stream->source, stream->offset);
		stream->offset = 0;
	}
	size_t length = records->is_by_line
	                    ? source_peek_line(stream->source, stream->offset)
	                    : source_peek(stream->source, 0).length - stream->offset;

	if (length == SIZE_MAX)
		return fail(records, ROW_TOO_LONG);
	*text = (struct span){source_peek(stream->source, 0).text + stream->offset, length};
	records->start = stream->offset;
	stream->offset += length;
	return true;
}

/* The record with its parents' values.  A bare value becomes a record, under its array's name. */
static struct span
with_inherited(struct records *records, struct span text)
{
	struct span members = buffer_span(&records->inherited);
	struct buffer *out = &records->joined;

	if (text.text[0] == '{' && members.length == 0)
		return text;
	out->length = 0;
	if (text.text[0] != '{')
		buffer_format(out,
		              "{\"%.*s\":", SPAN_ARGS(records->levels[records->depth - 1].name));
	else if (span_trim((struct span){text.text, --text.length}).length == 1)
		members = span_after(members, 1);
	buffer_add_span(out, text);
	buffer_add_span(out, members);
	buffer_add_byte(out, '}');
	return buffer_span(out);
}

bool
records_next(struct records *records, struct span *text)
{
	struct json_stream *stream = &records->stream;

	if (records->is_by_line)
		return records_peek_between(stream) != JSON_STREAM_END && take_rest(records, text);
	if (!find_record(records))
		return false;
	if (json_stream_peek(stream) != '{' && !(records->inherits && records->depth))
		return fail(
		    records,
		    "bad JSON: expected a record, which is an object such as {\"name\": 1}");
	if (json_stream_take(stream, text)) {
		records->start = stream->offset - text->length;
		*text = with_inherited(records, *text);
		return true;
	}
	if (stream->fault != json_stream_cut_short || source_fault(stream->source))
		return false;
	stream->fault =
	    NULL; /* the parser can say better what is wrong with a record that never ends */
	return take_rest(records, text);
}

const char *
records_parse(struct json_document *document, struct span text, struct place place)
{
	if (span_starts(text, BYTE_ORDER_MARK))
		text = span_after(text, strlen(BYTE_ORDER_MARK));
	if (!json_parse(document, text, place))
		return arena_format(&document->strings, "bad JSON: %s", document->error);
	return document->root->type == JSON_OBJECT
	           ? NULL
	           : "a JSON record must be an object such as {\"name\": 1}";
}

void
records_visit(const struct json *object, struct buffer *path,
              void (*visit)(void *context, struct span path, const struct json *value),
              void *context)
{
	size_t stem = path->length;

	JSON_EACH (member, object) {
		path->length = stem;
		encoding_add_cell(path, json_key(member));
		if (member->type == JSON_OBJECT && json_first(member)) {
			buffer_add_byte(path, '.');
			records_visit(member, path, visit, context);
		} else {
			visit(context, buffer_span(path), member);
		}
	}
	path->length = stem;
}

bool
records_parent_names(struct span path, struct span *name, struct buffer *longer)
{
	struct span parent;

	if (!span_starts(path, RECORDS_PARENT))
		return false;
	*name = span_after(path, strlen(RECORDS_PARENT));
	if (!span_split(name, '/', &parent) || !name->text)
		return false;
	longer->length = 0;
	buffer_format(longer, "%.*s.%.*s", SPAN_ARGS(parent), SPAN_ARGS(*name));
	return true;
}

bool
records_add_cell(struct buffer *out, const struct json *value, struct buffer *scratch)
{
	if (!json_is(value, JSON_ARRAY))
		return encoding_add_cell(out, json_text(value));
	scratch->length = 0;
	json_add(scratch, value);
	return encoding_add_cell(out, buffer_span(scratch));
}
