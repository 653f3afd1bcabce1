/*
 * Cells as values on an axis: plain numbers, numbers with a unit such as "1.2 ms", or dates. Values
 * can also become the sizes or the colours of marks.
 */
#ifndef PLOTS_SCALES_VALUES_H
#define PLOTS_SCALES_VALUES_H

#include "base/map.h"
#include "layout/figure.h"
#include "measure/value.h"
#include "plots/plot.h"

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

/* sizes.c: under --size, a marker's area is in proportion to a column's value. */

struct sizes {
	struct abilities can;
	const char *name; /* of the column; NULL without --size */
	struct value_column column;
	struct range values;
	size_t missing;
};

struct sizes sizes_start(const struct plot *plot);

/* The value in a row that will be drawn; 0 if it has none.  A negative one is rejected. */
double sizes_read(struct sizes *sizes, struct batch *batch, size_t row);

/* The size for a look, once every row is read; 0 without --size. */
uint8_t sizes_of(const struct sizes *sizes, double value);

/* Adds the key to the legend, and says how many rows had no value. */
void sizes_explain(const struct sizes *sizes, struct figure *figure);

/* colours.c: colours that stand for numbers, in a heat map or a --color column of many. */

/* The scale for these values, which it reorders, under --colorrange and --center. */
struct colour_scale colours_scale(const struct plot *plot, struct figure *figure, double *values,
                                  size_t count);

/*
 * If the keys are more numbers than the palette has colours, or one of those options is given,
 * returns a look for each key, and gives the figure a colour bar with that name.  A canvas with no
 * colour gets a legend of ranges instead, with this swatch.  For any other keys it returns NULL.
 * The figure owns the looks.
 */
struct look *colours_by_value(const struct plot *plot, struct figure *figure,
                              const struct map *keys, const char *name, enum swatch swatch);

/* It is a usage error if --colorrange or --center is given. */
void colours_refuse_options(const struct plot *plot);

#endif
