/*
 * What a point and a comma mean in each column's numbers.  The first rows vote: 1,5 and 1.234,5
 * for a decimal comma, 1.5 and 1,234.5 for a point.  A column follows its own votes, and otherwise
 * the table's.
 */
#ifndef TABLE_DIALECT_DECIMALS_H
#define TABLE_DIALECT_DECIMALS_H

#include "number/number.h"
#include "table/cells.h"

struct decimal_column {
	enum number_style style;
	bool respell;  /* the scanner rewrites its commas, and the style is then STYLE_POINT */
	bool is_label; /* it has no vote, and is never rewritten */
	bool has_numeric_labels;    /* it was a label, until a value such as 0,5 showed otherwise */
	unsigned proven, ruled_out; /* a bit for each style, as a label's values show it */

	size_t numbers, words;
	bool is_settled;         /* early, so that rows can flow */
	char first_vote;         /* '.' or ',', or 0 */
	bool has_sure_fraction;  /* such as 0,5, which is not a list of two numbers */
	bool is_from_one_column; /* its decimal comma rests on one other column, which could hold
	                            lists */
	bool has_unsure_point;   /* as in 1.234 */
	bool point_was_used;     /* 1.234 may already have been written as a decimal fraction */
};

struct decimals {
	struct decimal_column *columns;
	size_t count;
	struct grammar grammar;
	char given;     /* by --decimal, or 0 */
	bool streams;   /* rows may be passed on before the vote ends... */
	bool must_wait; /* ...until a number has a comma that --decimal does not explain */
	bool any_rewritten;
	bool has_certain_comma; /* as in 0,5 */

	/* A column whose 1.234 is in doubt, or -1; see decimals_settle. */
	int doubtful;
};

/* Until they are settled, all columns have the style that suits a table with no votes. */
void decimals_start(struct decimals *decimals, size_t count, struct grammar grammar, char given,
                    bool streams);

void decimals_vote(struct decimals *decimals, struct span rows);

/*
 * In a semicolon file, a doubtful column stays ambiguous.  Elsewhere it has a decimal point, which
 * is an error only if another column's decimal comma is used.
 */
void decimals_settle(struct decimals *decimals);

void decimals_free(struct decimals *decimals);

#endif
