#include "table/read/input.h"

#include <stdlib.h>

#include "io/encoding.h"
#include "table/error_line.h"

static const char waiting[] = "waiting for 1000 lines; --separator and --decimal let rows flow";

struct span
input_peek_lines(const struct input *input, size_t count, size_t bytes)
{
	struct source *source = input->source;
	size_t length = 0;

	for (size_t i = 0; i < count && (length < bytes || i < 2); i++) {
		source_explain_waiting(source, i >= 2 ? waiting : NULL);
		size_t line = source_peek_line(source, length);

		if (line == SIZE_MAX && i == 0)
			die_at(source_place(source), ROW_TOO_LONG);
		if (line == 0 || line == SIZE_MAX)
			break;
		length += line;
	}
	source_explain_waiting(source, NULL);
	return (struct span){source_peek(source, length).text, length};
}

struct place
input_place_of(const struct input *input, const char *at)
{
	struct span before = span_between(source_peek(input->source, 0).text, at);

	return (struct place){input->place.file,
	                      source_place(input->source).line + (int64_t)span_count(before, '\n')};
}

void
input_check_unread(const struct input *input, size_t length)
{
	struct span rest = {source_peek(input->source, 0).text, length}, line;

	while (span_split(&rest, '\n', &line)) {
		if (span_count(line, '\0'))
			die_at(input_place_of(input, line.text), "%s", encoding_nul_message);
		if (is_error_line(line))
			error_line_check(line, input_place_of(input, line.text));
		gate_line_note(line);
	}
}

void
input_check_not_refused(const struct input *input, struct span start)
{
	char *reason = input->options->refuse ? input->options->refuse(start) : NULL;

	if (reason)
		die_at((struct place){input->place.file}, "%s", reason);
}

void
input_check_width(const struct input *input, size_t columns)
{
	if (columns > MOST_COLUMNS)
		die_at(input->place, "more than the limit of 65,536 columns; is the file a table?");
}

void
input_die_empty(const struct input *input)
{
	die_at((struct place){input->place.file},
	       "the input is empty%s: a table needs at least a header",
	       input->options->skip ? " after --skip" : "");
}

/* Votes on the lines from this offset, as far as `limit` or the sample's end. */
static size_t
vote_lines(struct input *input, size_t offset, size_t limit)
{
	size_t end = offset;

	while (end < limit && input->lines_to_vote) {
		size_t line = source_peek_line(input->source, end);

		if (line == 0 || line == SIZE_MAX) {
			input->lines_to_vote = 0;
			break;
		}
		end += line;
		input->bytes_to_vote -= MIN(line, input->bytes_to_vote);
		input->lines_to_vote = input->bytes_to_vote ? input->lines_to_vote - 1 : 0;
	}
	decimals_vote(&input->decimals,
	              (struct span){source_peek(input->source, 0).text + offset, end - offset});
	return end;
}

void
input_vote(struct input *input, size_t count, bool live)
{
	struct decimals *decimals = &input->decimals;
	size_t voted = 0;

	if (input->lines_to_vote == 0)
		return;
	if (live && decimals->streams) {
		voted = vote_lines(input, 0, count);
		if (input->lines_to_vote && !decimals->must_wait)
			return;
	}
	source_explain_waiting(input->source, waiting);
	vote_lines(input, voted, SIZE_MAX);
	source_explain_waiting(input->source, NULL);
	decimals_settle(decimals);
	if (decimals->doubtful >= 0 && input->grammar.separator == ';' && !input->is_second_pass)
		warning_at(
		    (struct place){input->place.file, 0, input->header.items[decimals->doubtful]},
		    "in a semicolon file, 1.234 could be 1234; --decimal . or --decimal , settles "
		    "it");
}

void
input_close(struct input *input)
{
	if (input->extract.text)
		source_close(input->source);
	names_free(&input->header);
	names_free(&input->units);
	names_free(&input->first_cells);
	decimals_free(&input->decimals);
	ruler_free(&input->ruler);
	buffer_free(&input->header_text);
	buffer_free(&input->header_row);
	buffer_free(&input->units_row);
	buffer_free(&input->extract);
	buffer_free(&input->rows_key);
	map_free(&input->keys);
	records_free(&input->records);
}
