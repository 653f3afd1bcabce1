#include "table/read/batch_reader.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "table/error_line.h"

struct tally reader_blank_rows = {"empty row was skipped", "empty rows were skipped"};
static struct tally skipped_rows = {"bad row was skipped", "bad rows were skipped"};
static struct tally comments = {"line starts with # and was skipped",
                                "lines start with # and were skipped"};
static struct tally not_utf8;

void
reader_warn(struct batch_reader *reader, struct tally *tally, struct place place,
            const char *format, ...)
{
	char **message =
	    reader->input->is_second_pass ? NULL : deferred_add(&reader->messages, tally, place);
	va_list arguments;

	va_start(arguments, format);
	if (message && format)
		*message = string_vformat(format, arguments);
	va_end(arguments);
}

void
reader_reject_row(struct batch_reader *reader, struct place place, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *fault = string_vformat(format, arguments);

	va_end(arguments);
	if (reader->input->options->lenient)
		reader_warn(reader, &skipped_rows, place, "%s", fault);
	else
		deferred_fail(&reader->messages, place,
		              string_format("%s%s", fault,
		                            reader->input->usual_row.is_bad
		                                ? ""
		                                : "; --lenient skips such rows"));
	free(fault);
}

void
reader_note_comment(struct batch_reader *reader, struct place place, struct span line)
{
	if (is_error_line(line))
		deferred_fail(&reader->messages, place, error_line_describe(line));
	else if (!gate_line_note(line))
		reader_warn(reader, &comments, place, NULL);
}

void
reader_note_encoding(struct batch_reader *reader, struct place place)
{
	reader_warn(reader, &not_utf8, place, "the text is not UTF-8, and is read as Windows-1252");
}

void
reader_reserve_cells(struct batch_reader *reader, size_t cells)
{
	if (cells + 1 > reader->start_capacity)
		reader->starts = reserve(reader->starts, &reader->start_capacity, cells + 1,
		                         sizeof *reader->starts);
}

void
reader_grow_rows(struct batch_reader *reader)
{
	reader_reserve_cells(reader, (reader->rows + 1) * reader->columns);
	reader->lines =
	    reserve(reader->lines, &reader->line_capacity, reader->rows + 1, sizeof *reader->lines);
}

void
reader_count_blanks(struct batch_reader *reader)
{
	struct place place = {reader->input->place.file, reader->end.blank_line};

	for (; reader->end.blank_count > 0; reader->end.blank_count--)
		if (!reader->input->extract.text)
			reader_warn(reader, &reader_blank_rows, place, NULL);
}

void
reader_fail_second_table(struct batch_reader *reader, int64_t header_line, int64_t title_line)
{
	deferred_fail(&reader->messages, (struct place){reader->input->place.file, title_line},
	              string_format("this short row, just above the header again on line %" PRId64
	                            ", is the title of "
	                            "a second table; split the file, or put # before each title",
	                            header_line));
}

void
reader_free(struct batch_reader *reader)
{
	chunk_free(&reader->chunk);
	deferred_free(&reader->messages);
	buffer_free(&reader->text);
	buffer_free(&reader->scratch);
	buffer_free(&reader->unquoted);
	json_free(&reader->document);
	template_free(&reader->template);
	free(reader->starts);
	free(reader->lines);
	free(reader->marks);
	free(reader->values);
}
