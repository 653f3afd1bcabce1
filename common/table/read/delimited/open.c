#include "table/read/delimited/open.h"

#include <inttypes.h>

#include "base/names.h"
#include "number/number.h"
#include "table/columns.h"
#include "table/dialect/first_row.h"
#include "table/dialect/printout.h"
#include "table/dialect/row_shape.h"

/* Telling a row of units under the header, such as ",FLOP,B,ms", from the first row of data. */

static enum number_kind
kind_of(const char *cell)
{
	return number_parse(span_of(cell), STYLE_OPEN).kind;
}

/* The cell without brackets; nothing if it is missing, or only labels the row. */
static struct span
word_of(const char *cell)
{
	struct span word = span_of(cell);

	if ((span_starts(word, "[") && span_ends(word, "]")) ||
	    (span_starts(word, "(") && span_ends(word, ")")))
		word = span_trim((struct span){word.text + 1, word.length - 2});
	if (number_parse(word, STYLE_OPEN).kind == NUMBER_MISSING ||
	    span_is_listed(word, "unit units unit: units:"))
		word.length = 0;
	return word;
}

/* As the filters write it: [ms] and empty cells. */
static bool
is_bracketed(const struct names *cells)
{
	for (size_t i = 0; i < cells->count; i++) {
		struct span cell = span_of(cells->items[i]);

		if (cell.length && !(span_starts(cell, "[") && span_ends(cell, "]") &&
		                     !ascii_is_digit(cell.text[1])))
			return false;
	}
	return true;
}

/* Whether the row has no number, and at least half of its words are units. */
static bool
units_could_be_row(const struct names *cells, bool (*is_unit)(struct span word))
{
	size_t words = 0, units = 0;

	for (size_t i = 0; i < cells->count; i++) {
		enum number_kind kind = kind_of(cells->items[i]);

		if (kind != NUMBER_TEXT && kind != NUMBER_MISSING)
			return false;
		words += word_of(cells->items[i]).length > 0;
		units += is_unit(word_of(cells->items[i]));
	}
	return is_bracketed(cells) ? words > 0
	                           : cells->count > 1 && units > 0 && 2 * units >= words;
}

/*
 * For such a row: if its words stand above numbers, adds each column's unit, without brackets, to
 * `units` and returns true.
 */
static bool
units_take_row(const struct names *cells, const struct names *below,
               bool (*is_unit)(struct span word), struct names *units)
{
	bool has_number = false, is_ours = is_bracketed(cells);

	for (size_t i = 0; i < cells->count; i++) {
		struct span word = word_of(cells->items[i]);
		enum number_kind kind = kind_of(below->items[i]);

		if (word.length &&
		    (kind == NUMBER_TEXT || (kind == NUMBER_MISSING && !is_unit(word))))
			return false;
		has_number |= is_ours ? word.length > 0 : is_unit(word) && kind != NUMBER_MISSING;
	}
	for (size_t i = 0; has_number && i < cells->count; i++)
		names_add(units, word_of(cells->items[i]));
	return has_number;
}

/* How much is read to find a table among other text.  A longer table must run to the file's end. */
enum { LONGEST_PRINTOUT = 4 << 20 };

/* Excel's "sep=;" line names the separator. */
static char
take_separator_line(const struct input *input)
{
	struct span line = input_peek_lines(input, 1, 0);

	if (!span_starts(line, "sep=") || !strchr(";,|\t", line.text[4]) ||
	    strspn(line.text + 5, ";,\t\r ") + 6 != line.length)
		return 0;
	char separator = line.text[4];

	source_skip(input->source, line.length);
	return separator;
}

/* A file can be looked into at no cost, so this only matters for a pipe that is read once. */
static bool
is_told_dialect(const struct input *input)
{
	const struct table_options *options = input->options;

	return options->separator && options->decimal && !options->rewindable &&
	       !source_is_file(input->source);
}

/* Whether the first two lines may settle the dialect, so that a live pipe flows. */
static bool
starts_clean(const struct input *input, struct span two_lines, struct detect_hints hints)
{
	if (is_told_dialect(input))
		return detect_is_clean_start(two_lines, hints, true);
	return (!hints.separator || hints.separator == '\t') && !hints.has_no_header &&
	       detect_is_clean_start(two_lines, hints, false);
}

/* Comments can be longer than one sample. */
static struct dialect
detect(struct input *input, struct detect_hints hints, bool is_clean)
{
	for (;;) {
		struct span sample =
		    input_peek_lines(input, is_clean ? 2 : SAMPLE_LINES, SAMPLE_BYTES);

		if (sample.length == 0)
			input_die_empty(input);
		struct dialect dialect = detect_dialect(sample, hints);

		if (dialect.columns)
			return dialect;
		input_check_unread(input, sample.length);
		source_skip(input->source, sample.length);
	}
}

static _Noreturn void
refuse_unlike_tables(const struct input *input, const struct printout *printout)
{
	enum { MOST_LISTED = 8 };
	int64_t base = source_place(input->source).line;
	struct buffer list = {0};

	for (size_t i = 0; i < MIN(printout->table_count, MOST_LISTED); i++)
		buffer_format(&list, "%s%" PRId64 "-%" PRId64, i ? ", " : "",
		              base + (int64_t)printout->tables[i].first,
		              base + (int64_t)printout->tables[i].end - 1);
	die_at((struct place){input->place.file, base + (int64_t)printout->tables[1].first},
	       "there are %zu tables that are not alike, on lines %s%s; cut one out, as with "
	       "sed -n %" PRId64 ",%" PRId64 "p",
	       printout->table_count, buffer_string(&list),
	       printout->table_count > MOST_LISTED ? ", ..." : "",
	       base + (int64_t)printout->tables[0].first,
	       base + (int64_t)printout->tables[0].end - 1);
}

static void
mention_printout(const struct input *input, const struct printout *printout)
{
	int64_t base = source_place(input->source).line;
	struct place place = {input->place.file, base + (int64_t)printout->tables[0].first};

	if (input->is_second_pass || printout->left_out == 0)
		return;
	warning_at(place, "%s here, and %zu line%s of other text %s left out",
	           printout->table_count > 1 ? "tables with one header are joined, starting"
	                                     : "the table starts",
	           printout->left_out, printout->left_out > 1 ? "s" : "",
	           printout->left_out > 1 ? "are" : "is");
}

/* Leaves the input's source at the table's header, with nothing but its rows to follow. */
static void
go_to_table(struct input *input, const struct printout *printout, struct span text)
{
	input_check_unread(input, printout->has_text_below ? text.length : printout->header_offset);
	if (!printout->has_text_below) {
		source_skip(input->source, printout->header_offset);
		return;
	}
	size_t lines_above = (size_t)source_place(input->source).line - 1;

	buffer_repeat(&input->extract, '\n', lines_above);
	printout_add_table(&input->extract, printout);
	source_skip(input->source, text.length);
	input->source = source_from_text(input->place.file, buffer_span(&input->extract));
	source_peek(input->source, lines_above + printout->tables[0].first);
	source_skip(input->source, lines_above + printout->tables[0].first);
}

/* The last resort: a table under a rule of dashes, or among other text.  False if there is none. */
static bool
find_in_printout(struct input *input, const struct dialect *usual, struct detect_hints hints)
{
	struct span text = input_peek_lines(input, SAMPLE_LINES, SAMPLE_BYTES);
	struct printout printout = printout_read(text, usual, hints);

	if (printout.verdict != PRINTOUT_HAS_UNLIKE_TABLES && printout.table_count &&
	    (printout.tables[0].kind != BLOCK_PLAIN || printout.verdict == PRINTOUT_HAS_TABLE)) {
		printout_free(&printout);
		text = input_peek_lines(input, SIZE_MAX, LONGEST_PRINTOUT);
		printout = printout_read(text, usual, hints);
	}
	bool is_found =
	    printout.verdict == PRINTOUT_HAS_TABLE &&
	    (!printout.has_text_below || (source_is_drained(input->source) &&
	                                  source_peek(input->source, 0).length == text.length));

	if (printout.verdict == PRINTOUT_HAS_UNLIKE_TABLES)
		refuse_unlike_tables(input, &printout);
	if (is_found) {
		mention_printout(input, &printout);
		input->grammar = printout_take_grammar(&printout, &input->ruler);
		go_to_table(input, &printout, text);
	}
	printout_free(&printout);
	return is_found;
}

static struct dialect
find_dialect(struct input *input, bool *is_clean)
{
	const struct table_options *options = input->options;
	char named = take_separator_line(input);
	struct detect_hints hints = {options->separator ? options->separator : named,
	                             options->skip > 0, options->no_header, options->lenient};

	*is_clean = starts_clean(input, input_peek_lines(input, 2, 0), hints);
	struct dialect dialect = detect(input, hints, *is_clean);

	if (dialect.grammar.separator != '\t' ||
	    (!*is_clean && (!dialect.is_plain || dialect.header_has_numbers)))
		input_check_not_refused(
		    input, input_peek_lines(input, *is_clean ? 2 : SAMPLE_LINES, SAMPLE_BYTES));
	if (*is_clean || dialect.is_plain || hints.has_no_header || options->profiler_export ||
	    !find_in_printout(input, &dialect, hints))
		return dialect;
	return detect_with_grammar(input_peek_lines(input, SAMPLE_LINES, SAMPLE_BYTES),
	                           input->grammar);
}

/* Adds the line's cells to the names and, as a batch would hold them, to the row. */
static bool
split_row(struct span line, struct grammar grammar, size_t count, struct names *names,
          struct buffer *row)
{
	struct cursor cursor = cells_cursor(line, grammar);
	struct cell cell;

	for (cells_start_row(&cursor); names->count < count;) {
		size_t start = row->length;

		if (cells_next(&cursor, &cell))
			cells_add(row, cell);
		names_add(names, span_after(buffer_span(row), start));
		buffer_add_byte(row, names->count < count ? '\t' : '\n');
	}
	while (cells_next(&cursor, &cell))
		continue;
	return !cursor.unclosed;
}

static void
read_header(struct input *input, const struct dialect *dialect)
{
	struct span text = {source_peek(input->source, 0).text + dialect->header_start,
	                    dialect->header_length};

	input->place = input_place_of(input, text.text);
	if (span_starts(text, "{\"") && !input->options->separator)
		die_at(input->place, "this looks like JSON below other text; give --skip %" PRId64,
		       input->place.line - 1);
	buffer_add_span(&input->header_text, text);
	if (dialect->header_lacks_counter) {
		names_add(&input->header, span_of(""));
		buffer_add_byte(&input->header_row, '\t');
	}
	for (size_t i = 1; text.length == 0 && i <= dialect->columns; i++)
		names_add(&input->header, span_of(number_text((double)i, 0).text));
	if (text.length && !split_row(text, dialect->grammar, dialect->columns, &input->header,
	                              &input->header_row))
		die_at(
		    input->place,
		    "a quote in the header is not closed; close it, or double it to make it text");
}

/* A row of units is looked for first on its own, so that a live pipe is not waited for. */
static void
read_units(struct input *input)
{
	struct span line = input_peek_lines(input, 1, 0);
	struct names cells = {0}, below = {0};
	struct buffer row = {0}, row_below = {0};
	size_t count = input->header.count, length = line.length;

	if (length && split_row(line, input->grammar, count, &cells, &row) &&
	    row_shape_of(line, input->grammar).filled <= count &&
	    units_could_be_row(&cells, input->options->is_unit)) {
		line = span_after(input_peek_lines(input, 2, 0), length);
		if (split_row(line.length ? line : span_of("\n"), input->grammar, count, &below,
		              &row_below) &&
		    units_take_row(&cells, &below, input->options->is_unit, &input->units)) {
			buffer_add_span(&input->units_row, buffer_span(&row));
			source_skip(input->source, length);
		}
	}
	names_free(&cells);
	names_free(&below);
	buffer_free(&row);
	buffer_free(&row_below);
}

static void
refuse_data_as_header(const struct input *input, const struct dialect *dialect)
{
	if (!input->options->refuse || input->is_second_pass ||
	    !(dialect->header_has_numbers ||
	      first_row_starts_with_date(buffer_span(&input->header_text))))
		return;
	struct span sample = input_peek_lines(input, SAMPLE_LINES, SAMPLE_BYTES);
	enum first_row verdict =
	    first_row_judge(buffer_span(&input->header_text),
	                    span_after(sample, dialect->data_start), input->grammar);

	if (verdict == FIRST_ROW_DATA)
		die_at(input->place, "this looks like a row of data, with no header above it; give "
		                     "--no-header, or --lenient if it is the header");
	if (verdict == FIRST_ROW_IN_DOUBT)
		warning_at(input->place,
		           "the header looks like a row of data; if it is one, give --no-header");
}

static void
mention_guesses(const struct input *input, const struct dialect *dialect)
{
	if (input->is_second_pass || input->options->profiler_export)
		return;
	if (dialect->titles)
		warning_at(input->place,
		           "this is taken as the header, and %zu line%s above it as a title; "
		           "--skip N says otherwise",
		           dialect->titles, dialect->titles > 1 ? "s" : "");
	if (dialect->header_lacks_counter)
		warning_at(input->place,
		           "the rows are numbered and the header is one short, so the "
		           "first column is left with no name");
	if (dialect->has_unread_gaps)
		warning_at(input->place,
		           "each line is read as one cell, since its spaces do not show the "
		           "columns; export the table with a separator, as sacct -P does");
}

static void
mark_labels(struct input *input)
{
	const struct names *labels = input->options->decimal ? NULL : input->options->labels;

	for (size_t i = 0; labels && i < labels->count; i++) {
		int column = columns_find(&input->header, labels->items[i], input->place);

		if (column != NO_COLUMN)
			input->decimals.columns[column].is_label = true;
	}
}

void
open_delimited(struct input *input)
{
	const struct table_options *options = input->options;
	bool is_clean;
	struct dialect dialect = find_dialect(input, &is_clean);

	if (options->rows && !input->is_second_pass)
		warning_at((struct place){input->place.file},
		           "--rows is ignored: this is not JSON");
	input_check_unread(input, dialect.data_start);
	input->grammar = dialect.grammar;
	input->usual_row = dialect.usual_row;
	input_check_width(input, dialect.columns);
	read_header(input, &dialect);
	refuse_data_as_header(input, &dialect);
	mention_guesses(input, &dialect);
	source_skip(input->source, dialect.data_start);
	if (options->is_unit && !options->profiler_export && !options->no_header)
		read_units(input);
	decimals_start(&input->decimals, dialect.columns, dialect.grammar, options->decimal,
	               is_clean && (options->decimal != ',' || is_told_dialect(input)));
	mark_labels(input);
	input->lines_to_vote = SAMPLE_LINES;
	input->bytes_to_vote = SAMPLE_BYTES;
}
