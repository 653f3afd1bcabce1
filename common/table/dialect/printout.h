/*
 * Finding a table among other text, such as a benchmark's banner or a Markdown page's prose. It
 * is a last resort, so it gives way to the usual reading wherever that could be right.  In
 * particular a line that could be a bad row is never taken for prose, but is left to get its error.
 */
#ifndef TABLE_DIALECT_PRINTOUT_H
#define TABLE_DIALECT_PRINTOUT_H

#include "table/dialect/block.h"
#include "table/dialect/detect.h"

struct printout {
	enum { PRINTOUT_IS_USUAL, PRINTOUT_HAS_TABLE, PRINTOUT_HAS_UNLIKE_TABLES } verdict;
	struct block *tables; /* more than one are joined, unless they are unlike */
	size_t table_count, table_capacity;
	size_t header_offset; /* in the text */
	size_t left_out;      /* lines of text */
	bool has_text_below;  /* the header, which must be taken out from among or after the rows */

	struct line *lines;
	size_t line_count, line_capacity;
};

/* The text is whole lines, and `usual` is what detect_dialect made of its start. */
struct printout printout_read(struct span text, const struct dialect *usual,
                              struct detect_hints hints);

/* The table's grammar.  Its ruler, if it has one, is moved to *ruler. */
struct grammar printout_take_grammar(struct printout *printout, struct ruler *ruler);

/* Adds the table's lines, and an empty line for each of the others, so that they keep their
 * numbers. */
void printout_add_table(struct buffer *out, const struct printout *printout);

void printout_free(struct printout *printout);

#endif
