#include "plots/scales/values.h"

#include <stdio.h>

#include "layout/axes/notation.h"
#include "number/date.h"

static bool
is_bytes(struct unit dimensions, double size)
{
	return unit_is(dimensions, DIMENSION_BYTES, DIMENSION_NONE) && size == 1;
}

double
values_parse(struct value_unit *unit, struct span text)
{
	struct value_unit own = {FORM_NUMBER};
	double value = number_parse_real(text);
	struct span digits, name;

	if (isnan(value) && date_parse(text, &value)) {
		own.form = FORM_DATE;
	} else if (isnan(value) && unit_split(text, &digits, &name)) {
		value = number_value(number_parse(digits, STYLE_OPEN));
		own.unit = unit_parse(name);
		snprintf(own.name, sizeof own.name, "%.*s", SPAN_ARGS(name));
		own.is_bytes = is_bytes(own.unit, unit_size(own.unit, 0));
	}
	if (unit->form == FORM_UNSETTLED && !isnan(value))
		*unit = own;
	if (own.form != unit->form)
		return NAN;
	return *own.name || *unit->name ? unit_convert(value, own.unit, unit->unit) : value;
}

/* The last word says so, as in size_bytes or "Size (B)", and the name is no ratio. */
static bool
is_named_bytes(struct span name)
{
	size_t end = name.length, start;

	while (end > 0 && !ascii_is_alphanumeric(name.text[end - 1]))
		end--;
	for (start = end; start > 0 && ascii_is_alphanumeric(name.text[start - 1]);)
		start--;
	struct span word = {name.text + start, end - start};

	return (span_is_listed(word, "bytes nbytes") ||
	        (span_is(word, "B") && end < name.length)) &&
	       !span_contains(name, "/") && !span_contains_any_case(name, "per_") &&
	       !span_contains_any_case(name, "per ");
}

struct value_column
values_column(struct table *table, const char *name, const char *unit)
{
	struct value_column column = {{NO_COLUMN, .unit_column = NO_COLUMN}};
	struct measure_options options = {name, unit, BETTER_UNKNOWN};

	if (name)
		column.measure = measure_choose(table, &options, MEASURE_TO_COMPARE);
	if (name && column.measure.unit == 0 && !*column.measure.unit_name &&
	    is_named_bytes(span_of(name))) {
		column.measure.dimensions = unit_parse(span_of("B"));
		column.measure.unit = 1;
	}
	snprintf(column.unit.name, sizeof column.unit.name, "%s", column.measure.unit_name);
	column.unit.is_bytes = is_bytes(column.measure.dimensions, column.measure.unit);
	column.unit.is_of_rows = column.measure.unit_column != NO_COLUMN;
	return column;
}

bool
values_share_unit(struct value_column *column, const struct value_column *other)
{
	const struct measure *own = &column->measure, *wanted = &other->measure;

	if (own->assumed_unit || wanted->assumed_unit ||
	    isnan(unit_convert(1, own->dimensions, wanted->dimensions)))
		return false;
	column->wanted = wanted->unit;
	return own->unit != wanted->unit;
}

struct value_unit
values_unit_of_key(const struct key_unit *unit)
{
	struct value_unit values = {FORM_NUMBER, .is_bytes = is_bytes(unit->dimensions, unit->size),
	                            .is_of_rows = true};

	snprintf(values.name, sizeof values.name, "%s", unit->name);
	return values;
}

double
values_read(struct value_column *column, struct batch *batch, size_t row)
{
	const struct measure *measure = &column->measure;
	struct span cell = batch_optional_cell(batch, row, measure->column);
	double time;

	if (column->unit.form != FORM_NUMBER && date_parse(cell, &time)) {
		column->unit.form = FORM_DATE;
		return time;
	}
	bool is_plain = !*measure->unit_name && measure_is_plain(measure) &&
	                (!column->wanted || column->wanted == measure->unit);
	double value = is_plain ? batch_real(batch, row, measure->column)
	                        : measure_read(measure, batch, row, column->wanted);

	if (isnan(value))
		return value;
	if (column->unit.form == FORM_DATE) {
		batch_reject(batch, row, measure->column,
		             "%s is not a date, but the cells above are", excerpt(cell).text);
		return NAN;
	}
	column->unit.form = FORM_NUMBER;
	return value;
}

bool
values_is_name(const struct value_column *column, const struct batch *batch, size_t row)
{
	return !column->measure.has_units_in_cells &&
	       batch_try_number(batch, row, column->measure.column).kind == NUMBER_TEXT;
}

const char *
values_label(struct figure *figure, const struct value_unit *unit, const char *name)
{
	if (!*unit->name)
		return name;
	return arena_format(&figure->arena, "%s (%s)", name, unit->name);
}

/* The units of bench2tsv, in which most values are very large or very small; else NULL. */
static const char *
base_unit(const struct value_unit *unit)
{
	static const char *const names[] = {"s", "B/s", "FLOP/s", "op/s"};

	for (size_t i = 0; unit->is_of_rows && i < LENGTH(names); i++)
		if (strcmp(unit->name, names[i]) == 0)
			return names[i];
	return NULL;
}

const char *
values_text(struct figure *figure, const struct value_unit *unit, double value)
{
	int power;

	if (!base_unit(unit))
		return (unit->is_bytes ? notation_about_bytes : notation_value)(&figure->arena,
		                                                                value);
	const char *prefix = notation_prefix(fabs(value), unit->name, &power);

	return arena_format(&figure->arena, "%s %s%s",
	                    notation_value(&figure->arena, number_shift_point(value, -power)),
	                    prefix, unit->name);
}

struct axis
values_axis(struct figure *figure, const struct value_unit *unit, const char *name, bool log)
{
	if (unit->form == FORM_DATE && log)
		die_usage("\"%s\" has dates, which cannot go on a logarithmic axis", name);
	if (base_unit(unit))
		return (struct axis){log ? AXIS_LOG : AXIS_LINEAR, name,
		                     .base_unit = base_unit(unit)};
	if (unit->is_bytes && unit->form != FORM_DATE)
		return (struct axis){log ? AXIS_LOG : AXIS_LINEAR, name, .ticks = TICKS_BYTES};
	return (struct axis){log ? AXIS_LOG : AXIS_LINEAR, values_label(figure, unit, name),
	                     .ticks = unit->form == FORM_DATE ? TICKS_TIME : TICKS_ROUND};
}
