#include "table/dialect/printout.h"

#include <stdlib.h>

#include "base/memory.h"

/* Returns whether a line has an odd number of quotes, as where a CSV cell runs over several. */
static bool
split_lines(struct printout *printout, struct span text)
{
	bool has_open_quote = false;

	for (struct span line; text.length && span_split(&text, '\n', &line);) {
		line.length++;
		has_open_quote |= span_count(line, '"') % 2;
		APPEND(printout->lines, printout->line_count, printout->line_capacity,
		       block_classify_line(line));
	}
	return has_open_quote;
}

static size_t
offset_of(const struct printout *printout, size_t line)
{
	return (size_t)(printout->lines[line].text.text - printout->lines[0].text.text);
}

static bool
has_repeated_name(const struct block *block)
{
	struct cursor cursor = cells_cursor(block->header.text, block->grammar);
	struct cell cell, before = {{"", 0}};

	for (cells_start_row(&cursor); cells_next(&cursor, &cell); before = cell)
		if (cell.text.length && span_equal(cell.text, before.text))
			return true;
	return false;
}

/* A row with words in place of its numbers, such as "b,FAILED", can look like another header. */
static bool
is_only_odd_row(const struct printout *printout, const struct block *block)
{
	const struct block *above = &printout->tables[printout->table_count - 1];
	bool is_as_wide = block->header.filled == above->header.filled;

	if (block->kind != BLOCK_PLAIN || block_is_like(block, above))
		return false;
	if (span_equal(block->header.text, above->header.text))
		return true;
	if (block->first == above->end)
		return block->grammar.separator == above->grammar.separator &&
		       block->grammar.wide_gaps == above->grammar.wide_gaps;
	return is_as_wide && (above->first_row.values < 2 || has_repeated_name(block));
}

/* Lines such as "Threads  4" or "Began: 1 May" are settings, if a fuller table follows them. */
static bool
outranks(const struct block *block, const struct block *earlier)
{
	if (block->kind == BLOCK_MARKDOWN)
		return earlier->kind != BLOCK_MARKDOWN;
	if (earlier->kind != BLOCK_PLAIN || earlier->grammar.separator != ' ')
		return false;
	if (span_contains(earlier->header.text, ": ") &&
	    span_contains(earlier->first_row.text, ": "))
		return !span_contains(block->header.text, ": ");
	return earlier->first_row.values < 2 && earlier->header.filled <= 3 &&
	       earlier->header.filled < block->header.filled;
}

static void
drop_tables(struct printout *printout)
{
	while (printout->table_count)
		ruler_free(&printout->tables[--printout->table_count].ruler);
}

static void
add_table(struct printout *printout, struct block block)
{
	if (printout->table_count && outranks(&block, &printout->tables[printout->table_count - 1]))
		drop_tables(printout);
	if (printout->table_count &&
	    (outranks(&printout->tables[0], &block) || is_only_odd_row(printout, &block)))
		ruler_free(&block.ruler);
	else
		APPEND(printout->tables, printout->table_count, printout->table_capacity, block);
}

/*
 * Names above a single number are weak evidence.  They could be settings among the lines that the
 * usual reading took for titles, or the names in a table of one column, such as "gemm 1".
 */
static bool
is_convincing(const struct printout *printout, const struct block *block,
              const struct dialect *usual)
{
	bool is_title =
	    usual->is_regular && offset_of(printout, block->first) < usual->header_start;
	bool has_single_spaces = block->grammar.separator == ' ' && !block->grammar.wide_gaps;

	if (block->kind != BLOCK_PLAIN)
		return block->kind != BLOCK_NONE;
	if (is_title)
		return block->first_row.values > 1 && block->end - block->first > 2 &&
		       block->grammar.separator != usual->grammar.separator;
	return block->first_row.values > 1 || usual->columns > 1 || !has_single_spaces;
}

static void
find_tables(struct printout *printout, const struct dialect *usual, char separator)
{
	for (size_t at = 0; at < printout->line_count; at++) {
		struct block block = block_at(printout->lines, printout->line_count, at, separator);

		if (is_convincing(printout, &block, usual)) {
			add_table(printout, block);
			at = block.end - 1;
		}
	}
}

static bool
are_alike(const struct printout *printout)
{
	for (size_t i = 1; i < printout->table_count; i++)
		if (!block_is_like(&printout->tables[0], &printout->tables[i]))
			return false;
	return true;
}

/* Whether a line above the header could show that the table really starts higher up. */
static bool
could_be_table_above(const struct printout *printout, size_t at)
{
	const struct block *table = &printout->tables[0];
	const struct line *lines = printout->lines;

	if (table->kind != BLOCK_PLAIN)
		return false;
	return block_could_hold(table, lines[at].text) ||
	       (at + 1 < table->first && lines[at + 1].kind == LINE_TEXT &&
	        row_shape_of(lines[at].text, table->grammar).width == table->header.width &&
	        row_shape_of(lines[at + 1].text, table->grammar).width == table->header.width &&
	        !span_contains(lines[at].text, ":"));
}

/* Prose stands apart from the rows, except in a program's log, and is not mostly numbers. */
static bool
could_be_bad_row(const struct printout *printout, size_t at, bool has_banner)
{
	const struct block *table = &printout->tables[0];
	struct span line = span_trim(printout->lines[at].text);
	struct row_shape shape = row_shape_of(printout->lines[at].text, table->grammar);
	bool is_setting = span_contains(line, ": ") || span_contains(line, " = ");

	if (table->kind == BLOCK_MARKDOWN)
		return false;
	if (printout->lines[at - 1].is_kept && printout->lines[at - 1].kind == LINE_TEXT &&
	    !has_banner)
		return true;
	if (table->grammar.separator != ' ')
		return shape.width > 1 || !span_contains(line, " ");
	return 2 * shape.values >= shape.width && !is_setting;
}

static void
keep_tables(struct printout *printout)
{
	for (size_t i = 0; i < printout->table_count; i++) {
		const struct block *table = &printout->tables[i];
		size_t rows_start = table->first + (table->kind == BLOCK_PLAIN ? 1 : 2);

		for (size_t at = i == 0 ? table->first : rows_start; at < table->end; at++)
			printout->lines[at].is_kept = true;
		for (size_t at = table->first; i > 0 && at < rows_start; at++)
			printout->lines[at].kind = LINE_RULE; /* neither kept nor counted */
	}
}

/* Sorts the other lines into rows and prose.  Returns false if one could be either. */
static bool
sort_lines(struct printout *printout)
{
	const struct block *table = &printout->tables[0],
	                   *last = &printout->tables[printout->table_count - 1];
	size_t banner = 0;

	keep_tables(printout);
	for (size_t at = 0; at < printout->line_count; at++) {
		struct line *line = &printout->lines[at];
		bool is_heading = line->kind == LINE_COMMENT && table->kind == BLOCK_MARKDOWN;

		if (line->is_kept || (line->kind != LINE_TEXT && !is_heading))
			continue;
		if (at < table->first) {
			if (could_be_table_above(printout, at))
				return false;
			banner += !is_heading;
		} else if (!is_heading && block_could_hold(table, line->text)) {
			if (table->kind == BLOCK_PLAIN && printout->left_out)
				return false;
			line->is_kept = true;
		} else if (could_be_bad_row(printout, at, banner > 0) ||
		           (table->kind == BLOCK_PLAIN && at < last->first)) {
			return false;
		} else {
			printout->left_out++;
		}
	}
	printout->has_text_below =
	    printout->left_out > 0 || (printout->table_count > 1 && table->kind != BLOCK_PLAIN);
	printout->left_out += banner;
	return true;
}

/* Whether the usual reading finds the same table, or has a better claim than a plain block. */
static bool
usual_stands(const struct printout *printout, const struct dialect *usual)
{
	const struct block *table = &printout->tables[0];
	bool is_same = usual->header_start == printout->header_offset && usual->columns > 1 &&
	               usual->grammar.separator == table->grammar.separator &&
	               usual->grammar.framed == table->grammar.framed;

	if (table->kind == BLOCK_RULED)
		return false;
	if (table->kind == BLOCK_MARKDOWN)
		return is_same && !printout->has_text_below;
	if (usual->is_regular && !printout->has_text_below)
		return true;
	if (is_same)
		return !printout->has_text_below;
	return usual->is_regular || (usual->is_likely && usual->grammar.separator != ' ');
}

static bool
starts_with_table(const struct printout *printout)
{
	for (size_t at = 0; at < printout->tables[0].first; at++)
		if (printout->lines[at].kind == LINE_TEXT)
			return false;
	return true;
}

struct printout
printout_read(struct span text, const struct dialect *usual, struct detect_hints hints)
{
	struct printout printout = {PRINTOUT_IS_USUAL};
	bool is_delimited = usual->is_likely && !strchr(" |", usual->grammar.separator);

	if (split_lines(&printout, text) && is_delimited)
		return printout;
	find_tables(&printout, usual, hints.separator);
	if (printout.table_count == 0)
		return printout;
	bool is_markdown = printout.tables[0].kind == BLOCK_MARKDOWN;

	printout.header_offset = offset_of(&printout, printout.tables[0].first);
	if (!are_alike(&printout)) {
		if (is_markdown || !hints.is_lenient)
			printout.verdict = PRINTOUT_HAS_UNLIKE_TABLES;
	} else if ((is_markdown || !hints.has_no_title || starts_with_table(&printout)) &&
	           sort_lines(&printout) && !usual_stands(&printout, usual)) {
		printout.verdict = PRINTOUT_HAS_TABLE;
	}
	return printout;
}

struct grammar
printout_take_grammar(struct printout *printout, struct ruler *ruler)
{
	struct grammar grammar = printout->tables[0].grammar;

	*ruler = printout->tables[0].ruler;
	printout->tables[0].ruler = (struct ruler){0};
	grammar.ruler = ruler->count ? ruler : NULL;
	return grammar;
}

void
printout_add_table(struct buffer *out, const struct printout *printout)
{
	for (size_t at = 0; at < printout->line_count; at++)
		buffer_add_span(out, printout->lines[at].is_kept ? printout->lines[at].text
		                                                 : span_of("\n"));
}

void
printout_free(struct printout *printout)
{
	drop_tables(printout);
	free(printout->tables);
	free(printout->lines);
}
