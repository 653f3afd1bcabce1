/*
 * What a row's value means: which column holds it, in what unit, and which way is better.  A unit
 * comes from the cell (900 us), else the row's `unit` or `time_unit`, else --unit, else the header.
 */
#ifndef MEASURE_VALUE_H
#define MEASURE_VALUE_H

#include "schema/header/kind.h"
#include "table/table.h"

enum better { BETTER_UNKNOWN = -1, BETTER_LOWER, BETTER_HIGHER };

/* For the choices of --better, in the order of the enum; and the help of --unit. */
#define BETTER_CHOICES "lower|higher"
#define UNIT_HELP "the unit of -y, such as ms or GB/s, if the table does not state it"

/* What -y, --unit and --better say.  Start with MEASURE_DEFAULTS. */
struct measure_options {
	const char *column, *unit; /* or NULL */
	int better;                /* enum better */
};

#define MEASURE_DEFAULTS ((struct measure_options){.better = BETTER_UNKNOWN})

/* How to read one column.  Where rows have their own units, this describes the first row. */
struct measure {
	int column;
	enum measure_kind kind;
	enum better better;   /* unknown if it is no time or rate, and nothing else says */
	bool is_better_given; /* by --better, which overrules every row */

	/* Its unit's size, or 0 if unknown: nanoseconds for a time, else bytes, FLOP/s and so on.
	 */
	double unit;
	const char *assumed_unit; /* the unit's name, if nothing stated it */
	char unit_name[24];       /* "us" for cells such as 900 us; empty if the header shows it */
	struct unit dimensions;   /* of the unit, if they are known */

	bool has_units_in_cells; /* so they are numbers, though they look like text */
	bool takes_bare_numbers;
	bool is_unit_given;             /* by --unit */
	int unit_column, better_column; /* that give each row's, or NO_COLUMN */
};

/*
 * The measurement: -y; else `value` beside `unit`; else the time; else, unless it is to be added
 * up, the rate.  It is never a setting or a column of text.  If there is none, or two are equally
 * good, the program ends and asks for -y.  Call these three before the first batch is read.
 */
enum measure_use { MEASURE_TO_COMPARE, MEASURE_TO_ADD };

struct measure measure_choose(struct table *table, const struct measure_options *options,
                              enum measure_use use);

/* The table's time, or its FLOP rate or bandwidth; `column` is NO_COLUMN if it has none. */
struct measure measure_find(struct table *table, enum measure_kind kind, const char *option);

struct measure measure_of_column(struct table *table, int column);

/* The kind of each column, in a new array.  measure_of_column searches the header every time. */
enum measure_kind *measure_kinds(struct table *table);

/* Whether all the values are bare numbers in the measure's unit, so that batch_reals will do. */
static inline bool
measure_is_plain(const struct measure *measure)
{
	return !measure->has_units_in_cells && measure->unit_column == NO_COLUMN;
}

/*
 * A row's value, or NaN, in the wanted unit: SECOND or MICROSECOND for a time, 1 for a rate's base
 * unit, or 0 for the measure's own.  A cell that is not a number is treated as batch_real treats
 * it, and so is a row whose unit measures something else.
 */
double measure_read(const struct measure *measure, struct batch *batch, size_t row, double unit);

/* Every row's value in the measure's own unit, which is much faster. */
void measure_read_column(const struct measure *measure, struct batch *batch, double *values);

/* The column's name, and its unit if the name does not show it: "real_time (ms)".  A new string. */
char *measure_name(const struct table *table, const struct measure *measure) NEVER_NULL;

/*
 * For a filter that treats keys apart, since one table can hold seconds, B/s and allocs/op.  Keep a
 * zeroed key_unit with each key, across files too.  The key's first value settles it.
 */
struct key_unit {
	bool is_settled;
	enum measure_kind kind;
	enum better better;
	double size;   /* as a measure's `unit` */
	char name[24]; /* as a measure's `unit_name` */
	struct unit dimensions;
};

/* As measure_read, in the key's unit. */
double measure_read_for_key(const struct measure *measure, struct batch *batch, size_t row,
                            struct key_unit *unit);

/*
 * How many calls a row stands for: `calls`, or beside a mean also count, instances or invocations;
 * else NO_COLUMN.  If the measure is a mean, such as avg_us, a row's total is value times calls.
 */
int measure_calls_column(const struct table *table, const struct measure *measure);
bool measure_is_mean(const struct table *table, const struct measure *measure);

/* Ratios need a positive value.  NULL for one, and else "zero", "negative" or "missing". */
const char *measure_why_unusable(double value);

#endif
