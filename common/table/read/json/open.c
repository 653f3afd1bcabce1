#include "table/read/json/open.h"

#include <stdlib.h>

#include "base/memory.h"

/* How far into nested objects an array of records is looked for, so as to name it in advice. */
enum { DEEPEST_KEY = 8 };

/* What the text's first object holds. */
struct survey {
	struct json_stream stream;
	struct buffer path;
	size_t arrays;         /* of objects, among its own members */
	bool has_number;       /* among its own members */
	struct buffer longest; /* the path to the longest array of objects, at any depth */
	size_t longest_length;
	struct buffer own_key; /* of the last of `arrays` */
	size_t own_offset;
};

static bool
holds_objects(struct json_stream stream)
{
	return json_stream_enter(&stream, '[') && json_stream_peek(&stream) == '{';
}

static void
survey_array(struct survey *survey, int depth)
{
	size_t start = survey->stream.offset;
	size_t length =
	    json_stream_skip(&survey->stream) ? survey->stream.offset - start : SIZE_MAX;

	if (depth == 0) {
		survey->arrays++;
		survey->own_offset = start;
		survey->own_key.length = 0;
		buffer_add_span(&survey->own_key, buffer_span(&survey->path));
	}
	if (length > survey->longest_length) {
		survey->longest_length = length;
		survey->longest.length = 0;
		buffer_add_span(&survey->longest, buffer_span(&survey->path));
	}
}

static void
survey_members(struct survey *survey, int depth)
{
	struct json_stream *stream = &survey->stream;
	size_t stem = survey->path.length;
	struct span key;

	while (json_stream_next_key(stream, &key)) {
		survey->path.length = stem;
		buffer_add_span(&survey->path, key);
		int first = json_stream_peek(stream);

		survey->has_number |= depth == 0 && first > 0 && strchr("-0123456789NI", first);
		if (holds_objects(*stream)) {
			survey_array(survey, depth);
		} else if (depth < DEEPEST_KEY && json_stream_enter(stream, '{')) {
			buffer_add_byte(&survey->path, '.');
			survey_members(survey, depth + 1);
		} else {
			json_stream_skip(stream);
		}
		if (stream->offset > LONGEST_ROW && !stream->fault)
			stream->fault = json_stream_too_long;
	}
}

static void
advise_on_array(const struct input *input, struct span key, bool is_too_long)
{
	struct excerpt shown = excerpt(key);
	char *advice =
	    span_is(key, "traceEvents")
	        ? string_copy("it looks like a PyTorch trace, which prof2tsv reads")
	        : string_format("--rows %s takes the rows from its array instead", shown.text);

	if (is_too_long)
		die_at(input->place, "this object is longer than the limit of 16 MiB for a row; %s",
		       advice);
	if (!input->is_second_pass)
		warning_at(input->place, "this one object is read as one row; %s", advice);
	free(advice);
}

/*
 * Benchmark libraries write one object, with facts about the run and then an array of results.  If
 * it has numbers of its own or several such arrays, it could as well be one row.
 */
static void
choose_rows_key(struct input *input)
{
	struct survey survey = {{input->source, .keeps_text = true}};

	if (records_peek_between(&survey.stream) == '{' && json_stream_enter(&survey.stream, '{'))
		survey_members(&survey, 0);
	bool is_too_long = survey.stream.fault == json_stream_too_long;
	bool is_alone =
	    records_peek_between(&survey.stream) == JSON_STREAM_END && !survey.stream.fault;

	if ((is_alone || is_too_long) && survey.arrays == 1 && !survey.has_number &&
	    survey.own_key.length)
		buffer_add_span(&input->rows_key, buffer_span(&survey.own_key));
	else if ((is_alone || is_too_long) && survey.longest.length)
		advise_on_array(input, buffer_span(&survey.longest), is_too_long);
	if (input->rows_key.length && !input->is_second_pass)
		warning_at(
		    input_place_of(input, source_peek(input->source, 0).text + survey.own_offset),
		    "the rows are taken from the array \"%s\", and the rest is left out",
		    excerpt(buffer_span(&input->rows_key)).text);
	buffer_free(&survey.path);
	buffer_free(&survey.longest);
	buffer_free(&survey.own_key);
}

/* An indented document has no key on its first line.  It is not a live stream, so read on. */
static struct span
peek_start(struct source *source)
{
	for (size_t wanted = 1;;) {
		struct span text = source_peek(source, wanted);
		bool is_all = text.length < wanted || text.length >= SAMPLE_BYTES;

		text.length = MIN(text.length, SAMPLE_BYTES);
		struct span rest = text, line;

		span_split(&rest, '\n', &line);
		if (span_contains(line, "\"") && (rest.text || is_all))
			return line;
		if (is_all)
			return text;
		wanted = rest.text ? SAMPLE_BYTES : text.length + 1;
	}
}

static void
add_column(struct input *input, struct span name)
{
	if (map_add(&input->keys, name) == input->header.count) {
		names_add(&input->header, name);
		names_add(&input->first_cells, span_of(""));
	}
	input_check_width(input, input->header.count);
}

/* A look through the first records, for their own keys or for their parents'. */
struct key_survey {
	struct input *input;
	bool wants_parents;
	struct map parent_paths;
	struct buffer longer;
};

static void
note_value(void *context, struct span path, const struct json *value)
{
	struct key_survey *survey = context;
	struct input *input = survey->input;
	size_t parents_seen = survey->parent_paths.count;
	struct span name = path;

	if ((input->records.inherits && records_parent_names(path, &name, &survey->longer)) !=
	    survey->wants_parents)
		return;
	if (survey->wants_parents && map_add(&survey->parent_paths, path) < parents_seen)
		return;
	if (survey->wants_parents && map_find(&input->keys, name) != MAP_ABSENT)
		name = buffer_span(&survey->longer);
	add_column(input, name);
	char **first = &input->first_cells.items[map_find(&input->keys, name)];
	struct buffer cell = {0}, scratch = {0};

	if (**first)
		return;
	records_add_cell(&cell, value, &scratch);
	free(*first);
	*first = buffer_string(&cell);
	buffer_free(&scratch);
}

static void
find_columns(struct input *input, bool wants_parents)
{
	struct records ahead = input->records; /* which has not yet begun */
	struct key_survey survey = {input, wants_parents};
	struct json_document document = {0};
	struct buffer path = {0};
	struct span text;

	ahead.stream.keeps_text = true;
	for (int i = 0; i < SAMPLE_LINES && ahead.stream.offset < LONGEST_ROW / 4 &&
	                records_next(&ahead, &text);
	     i++) {
		if (!records_parse(&document, text, (struct place){0}))
			records_visit(document.root, &path, note_value, &survey);
		else if (!input->options->lenient && !span_starts(text, "#")) {
			const char *start = source_peek(input->source, 0).text + ahead.start;
			const char *fault =
			    records_parse(&document, text, input_place_of(input, start));

			die_at(document.place, "%s", fault);
		}
	}
	if (input->header.count == 0 && wants_parents == ahead.inherits)
		die_at(json_stream_place(&ahead.stream), "%s",
		       ahead.stream.fault ? ahead.stream.fault
		                          : "the input is empty: no JSON record has a key");
	json_free(&document);
	buffer_free(&path);
	records_free(&ahead);
	map_free(&survey.parent_paths);
	buffer_free(&survey.longer);
}

void
open_json(struct input *input)
{
	const struct table_options *options = input->options;

	input->kind = INPUT_JSON;
	if (options->rows) {
		buffer_add_string(&input->rows_key, options->rows);
	} else {
		input_check_not_refused(input, peek_start(input->source));
		choose_rows_key(input);
	}
	input->records = (struct records){{input->source},
	                                  buffer_span(&input->rows_key),
	                                  .inherits = options->rows && *options->rows};
	records_open(&input->records);
	source_explain_waiting(input->source, "waiting for 1000 records, which decide the columns");
	find_columns(input, false);
	if (input->records.inherits)
		find_columns(input, true);
	source_explain_waiting(input->source, NULL);

	/* JSON's own numbers have a point, whatever --decimal says. */
	decimals_start(&input->decimals, input->header.count, (struct grammar){'\t'},
	               options->decimal == '.' ? '.' : 0, false);
}

void
adopt_json_columns(struct input *input, const struct names *header)
{
	map_clear(&input->keys);
	names_free(&input->header);
	names_free(&input->first_cells);
	for (size_t i = 0; i < header->count; i++)
		add_column(input, span_of(header->items[i]));
	decimals_free(&input->decimals);
	decimals_start(&input->decimals, header->count, input->decimals.grammar,
	               input->decimals.given, false);
}
