/*
 * Reading the parts that --merge joins, and the checks that every such filter makes on them:
 *
 *	struct parts parts = parts_start(paths, options);
 *
 *	while (parts_next_file(&parts))		check the header of parts.table
 *		while (parts_next_row(&parts))	check the row and add it up
 *	parts_finish(&parts);
 *
 * A merge must give what one run would, so every fault ends the program, under --lenient too.
 */
#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "base/map.h"
#include "cli/filter.h"

/* How many of a part's rows have been read, and how many it says that it has. */
struct part_length {
	int64_t read, promised;
};

struct parts {
	struct table *table; /* the file that is being read */
	struct batch *batch;
	size_t row;
	struct part_length length; /* of the present part, as parts_check_row_number finds it */

	const struct names *paths;
	struct table_options options;
	struct names files; /* those opened so far, as messages name them */
	uint64_t digest;    /* of the present part's rows so far, or 0 */
	struct map digests;
	struct tally repeats;
};

/* Markdown rounds and CSV guards text, so a part is always TSV.  The option asked for the part. */
void parts_require_tsv(struct filter *filter, const char *option);

/* No paths means standard input.  One file under two names is refused. */
struct parts parts_start(const struct names *paths, struct table_options options);

/* At the end of a file, this refuses a last part that is cut short. */
bool parts_next_file(struct parts *parts);
bool parts_next_row(struct parts *parts);

/* Reports the parts that were alike, and frees all. */
void parts_finish(struct parts *parts);

/* A cell of the present row, empty for NO_COLUMN.  A place's file lasts until parts_finish. */
struct span parts_cell(const struct parts *parts, int column);
struct place parts_place(const struct parts *parts, int column);

/* A cell that must be a whole number in the range. */
int64_t parts_integer(const struct parts *parts, int column, int64_t least, int64_t most);

/* Says that the cell is not what is `wanted`, such as "a sum". */
_Noreturn void parts_damaged(const struct parts *parts, int column, const char *wanted);

/* Says that this part has `what` `found` (degree 2), where the first has `wanted`. */
_Noreturn void parts_mismatch(const struct parts *parts, struct place place, const char *what,
                              const char *found, const char *wanted);

/* As parts_mismatch, unless the cell is what is wanted. */
void parts_expect(const struct parts *parts, int column, const char *what, const char *wanted);

/* Refuses a version of the format that is newer than `latest`. */
void parts_check_version(const struct parts *parts, int column, int64_t latest);

/*
 * For a format whose rows say "row I of N".  The numbers show where a part ends, so a file can
 * hold several, as after cat.  Refuses a row that is out of turn.
 */
void parts_check_row_number(struct parts *parts, int number_column, int count_column);

/*
 * Call this for each row of a part that is not empty, after any parts_check_row_number.  Its first
 * `columns` cells are compared.  A part whose rows have no numbers ends with its file.  A part that
 * equals an earlier one gets a warning and no error, since two shares of the data can be alike.
 */
void parts_check_repeat(struct parts *parts, int columns);

/* Refuses a part that is cut short. */
void parts_require_whole(struct part_length length, struct place place);

#endif
