/*
 * From cells to what the eye sees.  This file reads cells as values on an axis: plain numbers,
 * numbers with a unit such as "1.2 ms", or dates.  colours.h and sizes.h turn values into looks.
 */
#ifndef PLOTS_SCALES_VALUES_H
#define PLOTS_SCALES_VALUES_H

#include "layout/figure.h"
#include "measure/value.h"

enum value_form { FORM_UNSETTLED, FORM_NUMBER, FORM_DATE };

/* How some values are written.  It starts zeroed, and the first value sets it. */
struct value_unit {
	enum value_form form;
	struct unit unit; /* unknown for plain numbers */
	char name[24];    /* empty if the axis need not name the unit */
	bool is_bytes;
	bool is_of_rows; /* a column such as `unit` gives it */
};

/* The text's value, in the unit of the first.  NaN if it has none, or is unlike the first. */
double values_parse(struct value_unit *unit, struct span text);

/* A column that must hold values. */
struct value_column {
	struct measure measure; /* its column can be NO_COLUMN */
	double wanted;          /* the unit to convert to, as measure_read takes it */
	struct value_unit unit;
};

/*
 * An unknown name ends the program.  For NULL, every value is missing.  `unit` is what the user
 * says that the column is in, or NULL.
 */
struct value_column values_column(struct table *table, const char *name, const char *unit);

/* Has a column converted to the unit of another on its axis.  Returns whether its values change. */
bool values_share_unit(struct value_column *column, const struct value_column *other);

/* How the values of a key are written, where each key has its own unit. */
struct value_unit values_unit_of_key(const struct key_unit *unit);

/* NaN if the cell is missing.  Any other cell that has no value is rejected. */
double values_read(struct value_column *column, struct batch *batch, size_t row);

/* Whether the cell is text, in a column whose cells are not numbers with units. */
bool values_is_name(const struct value_column *column, const struct batch *batch, size_t row);

/* The name, followed by the unit if that needs to be named. */
const char *values_label(struct figure *figure, const struct value_unit *unit, const char *name);

/* A value as a label gives it. */
const char *values_text(struct figure *figure, const struct value_unit *unit, double value)
    NEVER_NULL;

/* An axis for these values, with that label. */
struct axis values_axis(struct figure *figure, const struct value_unit *unit, const char *name,
                        bool log);

#endif
