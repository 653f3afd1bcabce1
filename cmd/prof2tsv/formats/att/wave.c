#include "formats/att/wave.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/quick.h"
#include "json/stream.h"

enum { CODE_TEXT = 0, CODE_LINE = 2 };
enum { TIME, CATEGORY, STALL, DURATION, LINE, FIELD_COUNT };

/* Clock values this far from 0 can be added and subtracted without overflow. */
#define LARGEST_CYCLES (INT64_C(1) << 61)

#define WAVE_LACKS_BOUNDS "there is no \"wave\" with a whole \"begin\" and \"end\""
#define WAVE_LACKS_INSTRUCTIONS "the wave has no list \"instructions\""

/* False unless the node is a whole number that cycles can be added to safely. */
static bool
read_whole(const struct json *node, int64_t *value)
{
	struct number number = json_number(node);

	if (UNLIKELY(number.kind != NUMBER_INTEGER))
		number = number_narrow(number);
	*value = number.integer;
	return number.kind == NUMBER_INTEGER && *value > -LARGEST_CYCLES && *value < LARGEST_CYCLES;
}

void
listing_read(struct listing *listing, const struct json_document *code, const struct writer *writer)
{
	const struct json *rows = json_member(code->root, "code");
	struct writer cell = {0};
	int64_t line;

	if (!json_is(rows, JSON_ARRAY) && !json_is(rows, JSON_NULL))
		die_at(code->place,
		       "there is no list \"code\"; this is not a thread trace's code.json");
	JSON_EACH (row, rows) {
		if (!json_is(json_item(row, CODE_TEXT), JSON_STRING) ||
		    !read_whole(json_item(row, CODE_LINE), &line))
			die_at(json_place(code, row),
			       "a row of code should start [text, 0, line number");
		size_t number = map_add(&listing->lines, BYTES_OF(line));

		/* After an empty cell, since a row's first is quoted by other rules. */
		writer_start_part(&cell, writer);
		writer_missing(&cell);
		writer_text(&cell, span_trim(json_text(json_item(row, CODE_TEXT))));
		struct span text = {cell.text.text + 1, cell.text.length - 2};

		listing->texts =
		    reserve(listing->texts, &listing->capacity, number + 1, sizeof text);
		listing->texts[number] =
		    (struct span){arena_copy(&listing->arena, text), text.length};
	}
	buffer_free(&cell.text);
}

void
listing_free(struct listing *listing)
{
	map_free(&listing->lines);
	arena_free(&listing->arena);
	free(listing->texts);
}

/* Nearly every field is a short integer, whose text can then be copied as it is. */
static ALWAYS_INLINE bool
copy_field(struct writer *part, const struct json *node, int64_t *value)
{
	enum { SHORT = 16 };
	struct span text = {node->text, node->length};
	struct number number;

	if (LIKELY(node->type == JSON_NUMBER && text.length <= SHORT && text.text[0] != '-' &&
	           quick_number(text, false, &number))) {
		char *out = buffer_reserve(&part->text, SHORT + 1);

		memcpy(out, text.text, SHORT);
		writer_end_cell(part, out + text.length);
		*value = number.integer;
		return true;
	}
	if (!read_whole(node, value))
		return false;
	writer_integer(part, *value);
	return true;
}

/* Writes all the fields but the line. */
static bool
copy_fields(struct writer *part, const struct json *instruction, int64_t *fields)
{
	size_t end = 0;

	if (!json_is(instruction, JSON_ARRAY) || instruction->length < FIELD_COUNT)
		return false;
	/* Scalars are one node each, and a container among them fails before the next is read. */
	for (int i = 0; i < FIELD_COUNT; i++) {
		end = part->text.length;
		if (!copy_field(part, instruction + 1 + i, &fields[i]))
			return false;
	}
	part->text.length = end;
	return true;
}

/* NULL if there is no such line.  Its number is usually its position. */
static const struct span *
find_text(const struct listing *listing, int64_t line)
{
	const struct map *lines = &listing->lines;
	size_t number = (size_t)line;

	if (number >= lines->count || memcmp(lines->keys[number].text, &line, sizeof line) != 0)
		number = map_find(lines, BYTES_OF(line));
	return number == MAP_ABSENT ? NULL : &listing->texts[number];
}

static void
fail(struct wave *wave, const struct json_document *document, const struct json *node,
     const char *error)
{
	wave->error = error;
	wave->place = json_place(document, node);
}

/* The part holds the cells that start every row.  Idle time is any gap since all before ended. */
static void
write_instructions(struct wave *wave, struct writer *part, const struct json_document *document,
                   const struct json *instructions)
{
	size_t start_length = part->text.length;
	int64_t fields[FIELD_COUNT];

	JSON_EACH (instruction, instructions) {
		if (writer_is_at_row_start(part)) {
			char *out = buffer_reserve(&part->text, start_length);

			memcpy(out, part->text.text, start_length);
			part->text.length += start_length;
		}
		if (!copy_fields(part, instruction, fields)) {
			fail(wave, document, instruction,
			     "an instruction should be five whole numbers");
			return;
		}
		const struct span *text = find_text(wave->listing, fields[LINE]);

		writer_integer(part, MAX(fields[TIME] - wave->busy_until, 0));
		writer_verbatim(part, text ? *text : span_of(""));
		writer_end_row(part);
		wave->busy_until = MAX(wave->busy_until, fields[TIME] + fields[DURATION]);
		wave->unknown_lines += !text;
	}
}

static void
write_list(struct wave *wave, struct writer *part, const struct json_document *document,
           const struct json *instructions)
{
	if (!json_is(instructions, JSON_ARRAY) && !json_is(instructions, JSON_NULL)) {
		fail(wave, document, instructions, WAVE_LACKS_INSTRUCTIONS);
		return;
	}
	writer_text(part, wave->name);
	writer_integer(part, wave->begin);
	writer_integer(part, wave->end);
	if (json_first(instructions)) {
		write_instructions(wave, part, document, instructions);
		return;
	}
	for (size_t column = 3; column < part->columns; column++)
		writer_missing(part);
	writer_end_row(part);
}

void
wave_write(struct wave *wave, struct writer *part, const struct json_document *document)
{
	const struct json *object = json_member(document->root, "wave");

	if (!read_whole(json_member(object, "begin"), &wave->begin) ||
	    !read_whole(json_member(object, "end"), &wave->end)) {
		fail(wave, document, object, WAVE_LACKS_BOUNDS);
		return;
	}
	wave->busy_until = wave->begin;
	write_list(wave, part, document, json_member(object, "instructions"));
}

/*
 * Streaming a long wave.  Every row needs the wave's begin and end, which can follow its
 * instructions.  So the file is opened twice: until both are found, and then for the instructions.
 */

struct reader {
	struct json_stream stream;
	struct json_document document;
	struct wave wave;
	struct writer *writer, part;
};

/* Passes over members until the next is the one with this key.  False at the object's end. */
static bool
find_member(struct json_stream *stream, const char *wanted)
{
	for (struct span key; json_stream_next_key(stream, &key); json_stream_skip(stream))
		if (span_is(key, wanted))
			return true;
	return false;
}

static bool
enter_wave(struct json_stream *stream, const char *path)
{
	*stream = (struct json_stream){source_open(path)};
	return json_stream_enter(stream, '{') && find_member(stream, "wave") &&
	       json_stream_enter(stream, '{');
}

static _Noreturn void
refuse(struct json_stream *stream, const char *error)
{
	if (stream->fault)
		json_stream_finish(stream);
	die_at(json_stream_place(stream), "%s", error);
}

static void
read_bounds(struct reader *reader, const char *path)
{
	struct json_stream *stream = &reader->stream;
	bool is_inside = enter_wave(stream, path), has_begin = false, has_end = false;

	for (struct span key; !has_begin || !has_end;) {
		if (!is_inside || !json_stream_next_key(stream, &key))
			refuse(stream, WAVE_LACKS_BOUNDS);
		if (span_is(key, "begin"))
			has_begin = read_whole(json_stream_parse(stream, &reader->document),
			                       &reader->wave.begin);
		else if (span_is(key, "end"))
			has_end = read_whole(json_stream_parse(stream, &reader->document),
			                     &reader->wave.end);
		else
			json_stream_skip(stream);
	}
	reader->wave.busy_until = reader->wave.begin;
	source_close(stream->source);
}

static void
write_rows(struct reader *reader, struct span list, struct place place)
{
	const struct json *instructions = json_require(&reader->document, list, place);

	writer_start_part(&reader->part, reader->writer);
	write_list(&reader->wave, &reader->part, &reader->document, instructions);
	if (reader->wave.error)
		die_at(reader->wave.place, "%s", reader->wave.error);
	writer_send_part(reader->writer, &reader->part, SIZE_MAX);
}

/* Each run of instructions is put in brackets, and parsed as a list of its own. */
static void
write_runs(struct reader *reader, const char *path)
{
	struct json_run run = {0};
	struct buffer list = {0};

	while (json_stream_next_run(&reader->stream, &run)) {
		const struct json_extent *last = &run.items[run.count - 1];
		struct span before = {run.text.text, run.items[0].start};

		list.length = 0;
		buffer_add_byte(&list, '[');
		buffer_add(&list, before.text + before.length,
		           last->start + last->length - before.length);
		buffer_add_byte(&list, ']');
		write_rows(
		    reader, buffer_span(&list),
		    (struct place){path, run.first_line + (int64_t)span_count(before, '\n')});
	}
	if (!list.length && !reader->stream.fault)
		write_rows(reader, span_of("[]"), (struct place){path});
	json_run_free(&run);
	buffer_free(&list);
}

int64_t
wave_stream(struct writer *writer, const char *path, struct span name,
            const struct listing *listing)
{
	struct reader reader = {.wave = {name, listing}, .writer = writer};
	struct json_stream *stream = &reader.stream;
	struct span other;

	read_bounds(&reader, path);
	if (!enter_wave(stream, path) || !find_member(stream, "instructions"))
		refuse(stream, WAVE_LACKS_INSTRUCTIONS);
	if (json_stream_enter(stream, '['))
		write_runs(&reader, path);
	else if (json_stream_take(stream, &other))
		write_rows(&reader, other, json_stream_place(stream));

	/* The rest of the wave, and then of the file, must be there too. */
	for (int depth = 0; depth < 2; depth++)
		while (json_stream_next_key(stream, &other))
			json_stream_skip(stream);
	json_stream_finish(stream);
	source_close(stream->source);
	json_free(&reader.document);
	buffer_free(&reader.part.text);
	return reader.wave.unknown_lines;
}
