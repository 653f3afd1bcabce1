/*
 * Finding a table among other text, such as a benchmark's banner or a Markdown document's prose. It
 * is a last resort, so it gives way to the usual reading wherever that could be right.  In
 * particular a line that could be a bad row is never taken for prose, but is left to get its error.
 */
#ifndef TABLE_DIALECT_DOCUMENT_H
#define TABLE_DIALECT_DOCUMENT_H

#include "table/dialect/block.h"
#include "table/dialect/detect.h"

struct document {
	enum { DOCUMENT_IS_USUAL, DOCUMENT_HAS_TABLE, DOCUMENT_HAS_UNLIKE_TABLES } verdict;
	struct block *tables; /* more than one are joined, unless they are unlike */
	size_t table_count, table_capacity;
	size_t header_offset; /* in the text */
	size_t left_out;      /* lines of text */
	bool has_text_below;  /* the header, which must be taken out from among or after the rows */

	struct line *lines;
	size_t line_count, line_capacity;
};

/* The text is whole lines, and `usual` is what detect_dialect made of its start. */
struct document document_read(struct span text, const struct dialect *usual,
                              struct detect_hints hints);

/* The table's grammar.  Its ruler, if it has one, is moved to *ruler. */
struct grammar document_take_grammar(struct document *document, struct ruler *ruler);

/* Adds the table's lines, and an empty line for each of the others, so that they keep their
 * numbers. */
void document_add_table(struct buffer *out, const struct document *document);

void document_free(struct document *document);

#endif
