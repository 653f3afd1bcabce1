#include "table/read/json/scan.h"

#include <stdlib.h>

#include "base/memory.h"

struct placing {
	struct batch_reader *reader;
	char *stray;          /* the first key that is wanted, and has a value and no column */
	struct buffer longer; /* the name of a parent's value */
};

bool
scan_parse_record(struct batch_reader *reader, struct json_document *document, struct span text,
                  struct place place)
{
	if (span_starts(text, "#")) {
		reader_note_comment(reader, place, text);
		return false;
	}
	const char *fault = records_parse(document, text, place);

	if (fault)
		reader_reject_row(reader, document->place, "%s", fault);
	return !fault;
}

static bool
is_empty(const struct json *value)
{
	return value->type == JSON_NULL || (value->type == JSON_OBJECT && !json_first(value));
}

/* A parent's value never takes the place of the record's own, which come first. */
static size_t
find_column(struct placing *placing, struct span *path)
{
	const struct input *input = placing->reader->input;
	struct span name;

	if (!input->records.inherits || !records_parent_names(*path, &name, &placing->longer))
		return map_find(&input->keys, *path);
	size_t column = map_find(&input->keys, buffer_span(&placing->longer));

	if (column == MAP_ABSENT)
		column = map_find(&input->keys, name);
	*path = name;
	return column != MAP_ABSENT && placing->reader->values[column] ? MAP_ABSENT : column;
}

static void
place_value(void *context, struct span path, const struct json *value)
{
	struct placing *placing = context;
	const struct table_options *options = placing->reader->input->options;
	size_t column = find_column(placing, &path);

	if (column != MAP_ABSENT)
		placing->reader->values[column] = value;
	else if (!placing->stray && !is_empty(value) &&
	         !(options->ignores_key && options->ignores_key(options->context, path)))
		placing->stray = span_copy(path);
}

static void
add_row(struct batch_reader *reader, struct place place)
{
	reader_start_row(reader, place.line);
	for (size_t column = 0; column < reader->columns; column++) {
		size_t start = reader->text.length;

		if (!records_add_cell(&reader->text, reader->values[column], &reader->scratch))
			reader_note_encoding(reader, place);
		if (cells_need_quotes(span_after(buffer_span(&reader->text), start), column == 0))
			reader->plain = false;
		reader_end_cell(reader, column);
	}
	reader->rows++;
}

static void
scan_record(struct batch_reader *reader, struct span text, int64_t line)
{
	struct place place = {reader->input->place.file, line};
	struct placing placing = {reader};

	if (!scan_parse_record(reader, &reader->document, text, place))
		return;
	memset(reader->values, 0, reader->columns * sizeof *reader->values);
	reader->scratch.length = 0;
	records_visit(reader->document.root, &reader->scratch, place_value, &placing);
	if (placing.stray) {
		reader_reject_row(reader, place,
		                  "the key \"%s\" is in none of the first records, which decide "
		                  "the columns; add it to the first, as null",
		                  excerpt(span_of(placing.stray)).text);
	} else {
		add_row(reader, place);
		template_learn(&reader->template, text, reader->document.root, reader->values,
		               reader->columns);
	}
	free(placing.stray);
	buffer_free(&placing.longer);
}

/* Returns the length of the record that starts the text, or 0 if it is unlike the one before. */
static ALWAYS_INLINE size_t
scan_like_last(struct batch_reader *reader, struct span text, int64_t line)
{
	size_t length = template_match(&reader->template, text);

	if (length == 0)
		return 0;
	reader_start_row(reader, line);
	template_add_row(&reader->template, &reader->text,
	                 reader->starts + reader->rows * reader->columns + 1);
	reader->rows++;
	return length;
}

static void
scan_lines(struct batch_reader *reader)
{
	struct span rest = buffer_span(&reader->chunk.text), text;

	for (int64_t line = reader->chunk.first_line;
	     rest.length && !reader->messages.failure.message; line++) {
		size_t length = scan_like_last(reader, rest, line);

		if (length == 0) {
			length = (size_t)((const char *)memchr(rest.text, '\n', rest.length) -
			                  rest.text) +
			         1;
			text = (struct span){rest.text, length};
			if (span_trim(text).length && !records_is_aside(span_trim(text)))
				scan_record(reader,
				            span_between(span_trim(text).text, text.text + length),
				            line);
		}
		rest = span_after(rest, length);
	}
}

void
scan_json(struct batch_reader *reader)
{
	const struct chunk *chunk = &reader->chunk;

	if (!reader->values)
		reader->values = allocate(reader->columns, sizeof *reader->values);
	template_forget(&reader->template);
	if (chunk->record_count == 0)
		scan_lines(reader);
	for (size_t i = 0; i < chunk->record_count && !reader->messages.failure.message; i++) {
		const struct record *record = &chunk->records[i];
		struct span text = {chunk->text.text + record->offset, record->length};

		if (!scan_like_last(reader, text, record->line))
			scan_record(reader, text, record->line);
	}
}
