/* What a table says of a column besides its name: a row of units, a time_unit column, its cells. */
#ifndef SCHEMA_HEADER_CLUES_H
#define SCHEMA_HEADER_CLUES_H

#include "schema/header/meaning.h"
#include "table/table.h"

/* A zeroed one says nothing. */
struct clues {
	struct span unit_row;   /* the column's cell in a row of units */
	struct span sample;     /* its first cell that is not empty */
	bool has_time_unit;     /* the table has a column that gives each row's unit of time */
	const char *known_unit; /* see clues_known_unit */
};

/*
 * Whether the name is time_unit, however spelt; and the position of such a column, else of a `unit`
 * that is not that of a `value`, else NO_COLUMN.
 */
bool clues_names_time_unit(const char *name);
int clues_time_unit_column(const struct names *header);

/* Whether the name is that of a harness's setting, such as JMH's measurementTime. */
bool clues_names_setting(const char *name);

/* Whether a column does hold units of time; and whether the table has a time_unit that does. */
bool clues_is_time_unit(struct table *table, int column);
bool clues_have_time_unit(struct table *table);

/* The true unit of a column that a known program names badly, or NULL. */
const char *clues_known_unit(const struct names *header, int column);

struct clues clues_of_column(struct table *table, int column, bool has_time_unit);

/* The unit in the sample, else the one in the row of units; it may be unknown, or empty. */
struct span clues_unit(struct clues clues);

/* meaning_of, with what the clues add.  A reading that the header alone does not give is a guess.
 */
struct meaning clues_meaning(const char *header, struct clues clues);

/* Whether a column is a measured time or rate, and so not a roof, a spread or a date. */
bool measure_is_time_or_rate(const char *name, struct meaning meaning);

#endif
