#include "table/read/batch_edges.h"

/* Blank lines at the end of a file are not worth a word, so they count once a row follows them. */
void
batch_edges_join(struct batch_end *end, struct batch_reader *reader)
{
	struct batch_end own = reader->end;

	if (end->short_line && reader->opening_header) {
		reader_fail_second_table(reader, reader->opening_header, end->short_line);
		reader->rows = 0;
	}
	if (reader->rows == 0) {
		end->blank_line = end->blank_count ? end->blank_line : own.blank_line;
		end->blank_count += own.blank_count;
		return;
	}
	if (!reader->input->is_second_pass && !reader->input->extract.text)
		tally_add(&reader_blank_rows,
		          (struct place){reader->input->place.file, end->blank_line},
		          end->blank_count);
	*end = own;
}

void
batch_edges_end_file(const struct input *input)
{
	struct place last = {input->place.file, source_place(input->source).line - 1};
	bool is_unended = source_lacked_newline(input->source);

	if (is_unended && input->options->need_final_newline)
		die_at(last,
		       "the last line has no newline, so the file may have been cut short; make it "
		       "again");
	if (input->is_second_pass || input->options->profiler_export)
		return;
	if (is_unended && input->kind == INPUT_DELIMITED && !input->grammar.framed && input->header.count > 1)
		warning_at(last,
		           "the last line has no end, as when a job is killed while it writes; "
		           "check that its last cell is whole");
}
