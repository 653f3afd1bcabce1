#include "table/read/chunk.h"

#include <stdlib.h>

#include "base/memory.h"

/* Tools keep arrays by row, and short rows are padded, so bytes alone do not bound memory. */
static size_t
most_rows(const struct input *input)
{
	enum { MOST_ROWS = 1 << 14, MOST_CELLS = 1 << 20 };

	return MIN(MOST_ROWS, MOST_CELLS / input->header.count);
}

static const char *
line_start(const char *floor, const char *at)
{
	while (at > floor && at[-1] != '\n')
		at--;
	return at;
}

/* Cutting is done by one thread at a time, so it looks near the end for a row to start from. */
static const char *
late_row_start(const struct cursor *cursor)
{
	enum { MOST_LINES = 16 };
	const char *end = cursor->end;

	for (int i = 0; i < MOST_LINES && end > cursor->at; i++) {
		const char *start = line_start(cursor->at, end - 1);

		if (cells_surely_starts_row(span_between(start, end), cursor->grammar))
			return start;
		end = start;
	}
	return cursor->at;
}

/* The length of the whole rows.  Unless the text is final, a quote may yet be closed after it. */
static size_t
whole_rows(const struct input *input, struct span text, bool final)
{
	struct cursor cursor = {text.text, line_start(text.text, text.text + text.length),
	                        input->grammar};
	const char *quote;
	struct span comment;
	struct cell cell;

	if (input->kind != INPUT_DELIMITED)
		return (size_t)(cursor.end - text.text);
	cursor.at = late_row_start(&cursor);
	while ((quote = memchr(cursor.at, '"', (size_t)(cursor.end - cursor.at)))) {
		const char *row = cursor.at = line_start(cursor.at, quote);

		if (cells_take_comment(&cursor, &comment))
			continue;
		for (cells_start_row(&cursor); cells_next(&cursor, &cell);)
			continue;
		if (cursor.starved && !final)
			return (size_t)(row - text.text);
	}
	return (size_t)(cursor.end - text.text);
}

/* The rows that end within the window, which doubles until there is one.  0 if none can. */
static size_t
measure_window(struct input *input, size_t window)
{
	for (;; window = MIN(2 * window, (size_t)LONGEST_ROW + 1)) {
		struct span text = source_peek(input->source, window + 1);
		bool is_last = text.length <= window;
		size_t length =
		    whole_rows(input, (struct span){text.text, MIN(text.length, window)}, is_last);

		if (length || is_last)
			return length;
		if (window > LONGEST_ROW) { /* a quote that is still open never closes */
			length = source_peek_line(input->source, 0);
			return length == SIZE_MAX ? 0 : length;
		}
	}
}

/* The rows that a slow pipe has delivered; or 0 once there is enough for an ordinary chunk. */
static size_t
measure_delivered(struct input *input)
{
	struct source *source = input->source;

	for (struct span text = source_peek(source, 1);
	     text.length <= USUAL_CHUNK && !source_is_drained(source);
	     text = source_peek(source, text.length + 1)) {
		size_t length = source_is_ready(source) ? 0 : whole_rows(input, text, false);

		if (length)
			return length;
	}
	return 0;
}

static size_t
count_lines(struct input *input, size_t length)
{
	return span_count((struct span){source_peek(input->source, 0).text, length}, '\n');
}

static size_t
measure(struct input *input, bool live, size_t *lines)
{
	size_t window = USUAL_CHUNK, length = live ? measure_delivered(input) : 0;

	if (length == 0)
		length = measure_window(input, window);
	while ((*lines = count_lines(input, length)) > most_rows(input) && window > 1)
		length = measure_window(input, window = MIN(window, length) / 2);
	return length;
}

static void
gather_records(struct chunk *chunk, struct input *input)
{
	struct records *records = &input->records;
	struct span text;

	chunk->text.length = chunk->lines = 0;
	while (chunk->text.length < USUAL_CHUNK && chunk->record_count < most_rows(input) &&
	       records_next(records, &text)) {
		APPEND(chunk->records, chunk->record_count, chunk->record_capacity,
		       (struct record){chunk->text.length, text.length,
		                       source_place(input->source).line});
		buffer_add_span(&chunk->text, text);
	}
	if ((chunk->fault = records->stream.fault))
		chunk->first_line = json_stream_place(&records->stream).line;
}

static void
gather_lines(struct chunk *chunk, struct input *input, bool live)
{
	size_t length = measure(input, live, &chunk->lines);

	if (length)
		input_vote(input, length, live);
	else if (source_peek(input->source, 1).length)
		chunk->fault = ROW_TOO_LONG;
	chunk->first_line = source_place(input->source).line;
	source_take(input->source, length, chunk->lines, &chunk->text);
	chunk->is_unended =
	    source_lacked_newline(input->source) && source_peek(input->source, 1).length == 0;
}

bool
chunk_fill(struct chunk *chunk, struct input *input, bool live)
{
	struct source *source = input->source;

	chunk->record_count = 0;
	chunk->fault = NULL;
	source_hold_fault(source, true);
	if (input->kind == INPUT_JSON && !input->records.is_by_line)
		gather_records(chunk, input);
	else
		gather_lines(chunk, input, live);
	if (source_fault(source) && (chunk->text.length == 0 || chunk->fault)) {
		chunk->fault = source_fault(source);
		chunk->first_line = source_place(source).line;
	}
	source_hold_fault(source, false);
	return chunk->text.length || chunk->fault;
}

void
chunk_free(struct chunk *chunk)
{
	buffer_free(&chunk->text);
	free(chunk->records);
}
