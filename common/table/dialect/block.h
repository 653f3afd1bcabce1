/* Recognising a table that starts at one line of a text: a header and the rows that fit under it.
 */
#ifndef TABLE_DIALECT_BLOCK_H
#define TABLE_DIALECT_BLOCK_H

#include "table/dialect/row_shape.h"

enum line_kind { LINE_BLANK, LINE_COMMENT, LINE_RULE, LINE_TEXT };

struct line {
	struct span text; /* with its newline */
	enum line_kind kind;
	bool is_kept; /* as part of the printout's table */
};

/* From the weakest sign of a table to the strongest. */
enum block_kind {
	BLOCK_NONE,
	BLOCK_PLAIN,   /* names, above rows with numbers */
	BLOCK_RULED,   /* a rule of dashes has a run for each column */
	BLOCK_MARKDOWN /* a rule with bars or corners stands under a header with bars */
};

struct block {
	enum block_kind kind;
	size_t first, end; /* lines: the header, and the one after the last row */
	struct grammar grammar;
	struct ruler ruler; /* which the grammar does not point to; see block_grammar */
	struct row_shape header, first_row;
};

struct line block_classify_line(struct span text);

/* The table whose header is lines[first], if there is one.  The separator can be 0, for any. */
struct block block_at(const struct line *lines, size_t count, size_t first, char separator);

/* Valid while the block stays where it is. */
struct grammar block_grammar(const struct block *block);

/* Whether a line that stands apart from the block looks like one more of its rows. */
bool block_could_hold(const struct block *block, struct span line);

bool block_is_like(const struct block *a, const struct block *b);

#endif
