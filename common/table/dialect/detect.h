/*
 * Guessing, from a table's first lines, what separates its cells and which line is its header.
 * This only looks: the rows are read later, by other code, with the grammar found here.
 *
 * row_shape.h sums up each row under each grammar, and detect.c picks the grammar and the header.
 * If that leaves lines unexplained, printout.h looks for a table among other text.  Then
 * first_row.h checks the header, and decimals.h reads the numbers of the first thousand.
 */
#ifndef TABLE_DIALECT_DETECT_H
#define TABLE_DIALECT_DETECT_H

#include <stdint.h>

#include "table/cells.h"

struct detect_hints {
	char separator;    /* or 0 */
	bool has_no_title; /* lines were skipped by hand */
	bool has_no_header;
	bool is_lenient;
};

/* What most rows of the sample are like. */
struct usual_row {
	size_t width; /* counting the empty cell after a trailing separator */
	uint64_t
	    numbers; /* a bit for each of the first 64 columns that holds numbers and no text */
	bool is_bad; /* several rows, and most of them, do not agree with the header */
};

/* Offsets count from the start of the sample. */
struct dialect {
	struct grammar grammar;
	size_t header_start,
	    header_length; /* with the newline, without a leading #; or no length */
	size_t data_start;
	size_t columns; /* 0 if the sample has no row */
	size_t titles;  /* rows above the header, other than blank and # lines */
	struct usual_row usual_row;
	bool header_has_numbers;
	bool header_lacks_counter; /* the first column numbers the rows, and has no name */
	bool has_unread_gaps;      /* there is one column, but its lines have runs of spaces */

	/* How well this explains the lines below the header, from the least to the best. */
	bool is_likely;  /* there are several columns, and most rows agree with the header */
	bool is_regular; /* all of them do */
	bool is_plain;   /* and there is no title, rule or blank line above any */
};

/* Whether these first two lines so plainly start a table that no more need be seen. */
bool detect_is_clean_start(struct span two_lines, struct detect_hints hints, bool has_decimal_mark);

/* The sample is whole lines. */
struct dialect detect_dialect(struct span sample, struct detect_hints hints);

/* For a sample that is known to start with its header. */
struct dialect detect_with_grammar(struct span sample, struct grammar grammar);

#endif
