#include "measure/value.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "measure/rows.h"
#include "number/date.h"
#include "schema/header/clues.h"
#include "schema/header/survey.h"
#include "schema/header/words.h"

static const char *const value_names[] = {"value", "score", "result", "metric value",
                                          "metric_value"};
static const char *const unit_names[] = {"unit", "units", "metric unit", "metric_unit"};
static const char statistics[] = "mean avg average median min max stddev stdev std error range";

/* Units */

static enum measure_kind
kind_of_unit(struct unit unit)
{
	if (unit_is(unit, DIMENSION_TIME, DIMENSION_TIME)) /* ns/day, but not hour/ns */
		return unit_size(unit, 0) < 1 ? MEASURE_RATE : MEASURE_OTHER;
	if (unit.per == DIMENSION_TIME)
		return MEASURE_RATE;
	return unit.of == DIMENSION_TIME ? MEASURE_TIME : MEASURE_OTHER;
}

static bool
are_alike(struct unit a, struct unit b)
{
	return !isnan(unit_convert(1, a, b));
}

static enum better
better_of_kind(enum measure_kind kind)
{
	return kind == MEASURE_OTHER  ? BETTER_UNKNOWN
	       : kind == MEASURE_RATE ? BETTER_HIGHER
	                              : BETTER_LOWER;
}

/* Harnesses make up units such as ns/iter, allocs/op and widgets/sec. */
static struct key_unit
unit_of_text(struct span text)
{
	struct key_unit unit = {true, .dimensions = unit_parse(text)};
	struct span rest = text, above = text;

	snprintf(unit.name, sizeof unit.name, "%.*s", SPAN_ARGS(text));
	span_split(&rest, '/', &above);
	bool is_cost = span_is_listed(rest, "op iter it iteration call step");

	if (is_cost)
		unit.dimensions = unit_parse(above);
	if (text.length && unit_is_known(unit.dimensions)) {
		unit.kind = kind_of_unit(unit.dimensions);
		unit.size = meaning_scale(unit.dimensions);
	} else {
		unit.dimensions = (struct unit){DIMENSION_NONE};
		unit.kind = kind_of_name(unit.name) == MEASURE_RATE ? MEASURE_RATE : MEASURE_OTHER;
	}
	unit.better = is_cost ? BETTER_LOWER : better_of_kind(unit.kind);
	return unit;
}

static void
set_unit(struct measure *measure, struct span text)
{
	struct key_unit unit = unit_of_text(text);

	measure->kind = unit.kind;
	measure->better = unit.better;
	measure->unit = unit.size;
	measure->dimensions = unit.dimensions;
	measure->assumed_unit = NULL;
	memcpy(measure->unit_name, unit.name, sizeof unit.name);
}

/* What a column means */

static int
find_among(const struct names *header, const char *const *names, size_t count)
{
	for (size_t i = 0; i < header->count; i++)
		if (span_is_among(span_of(header->items[i]), names, count))
			return (int)i;
	return NO_COLUMN;
}

/* A column's own, as time_unit is time's, and JMH's scoreUnit is score's. */
static int
own_unit_column(const struct names *header, const char *name)
{
	for (size_t i = 0; i < header->count; i++) {
		struct span other = span_of(header->items[i]);

		if (span_starts_any_case(other, name) &&
		    span_is_listed(span_after(other, strlen(name)),
		                   "unit _unit .unit units _units"))
			return (int)i;
	}
	return NO_COLUMN;
}

/*
 * `unit` is that of `value` and its statistics, and of a time or a rate that it suits.  In a table
 * with no `value`, it is also that of the column on its left.
 */
static int
find_unit_column(struct table *table, const struct measure *measure)
{
	const struct names *header = table_header(table);
	const char *name = header->items[measure->column];
	int value = find_among(header, value_names, LENGTH(value_names));
	int column = own_unit_column(header, name);
	bool is_own = column != NO_COLUMN || value == measure->column;

	if (column == NO_COLUMN)
		column = find_among(header, unit_names, LENGTH(unit_names));
	if (column == NO_COLUMN)
		return NO_COLUMN;
	struct span sample = table_sample_cell(table, column);
	struct key_unit unit = unit_of_text(sample);

	if (number_is_present(number_parse(sample, STYLE_OPEN)))
		return NO_COLUMN;
	if (is_own)
		return column;
	if (measure->kind != MEASURE_OTHER)
		return unit.kind == measure->kind && value == NO_COLUMN ? column : NO_COLUMN;
	return (unit.size != 0 || unit.better != BETTER_UNKNOWN) &&
	               (span_is_listed(span_of(name), statistics) ||
	                (value == NO_COLUMN && column == measure->column + 1))
	           ? column
	           : NO_COLUMN;
}

static bool
is_speedup(struct span name)
{
	return span_contains_any_case(name, "speedup") ||
	       span_contains_any_case(name, "speed-up") || span_contains_any_case(name, "speed_up");
}

/* What the column's name, its first cell and the row of units say. */
static struct measure
describe(struct table *table, int column, bool has_time_unit)
{
	const char *name = table_header(table)->items[column];
	struct clues clues = clues_of_column(table, column, has_time_unit);
	struct meaning meaning = clues_meaning(name, clues);
	struct measure measure = {column, kind_of_name(name), .takes_bare_numbers = true,
	                          .unit_column = NO_COLUMN, .better_column = NO_COLUMN};
	struct span unit = clues_unit(clues), number;

	if (meaning.quantity != QUANTITY_NONE) {
		set_unit(&measure, span_of(meaning_standards[meaning.quantity].base_name));
		measure.unit = meaning.scale;
		measure.assumed_unit = meaning.assumed_unit;
		measure.has_units_in_cells = meaning.has_units_in_cells;
		measure.takes_bare_numbers = meaning.unit_source != UNIT_FROM_CELLS;
		unit.length = meaning.unit_source == UNIT_FROM_HEADER ? 0 : unit.length;
		snprintf(measure.unit_name, sizeof measure.unit_name, "%.*s", SPAN_ARGS(unit));
	} else if (unit.length && unit_is_known(unit_parse(unit))) {
		set_unit(&measure, unit);
		measure.has_units_in_cells = unit_split(clues.sample, &number, &unit);
		measure.takes_bare_numbers = !measure.has_units_in_cells;
	} else {
		measure.unit = measure.kind == MEASURE_TIME ? words_time_unit(name) : 0;
		measure.dimensions =
		    measure.unit != 0 ? unit_parse(span_of("ns")) : (struct unit){0};
		measure.better = better_of_kind(measure.kind);
	}
	if (measure.kind == MEASURE_TIME && measure.assumed_unit &&
	    names_index(table_header(table), "time_us") >= 0) {
		measure.unit = 0; /* time_us was made from it, so its unit is some other */
		measure.assumed_unit = NULL;
	}
	if (measure.kind == MEASURE_OTHER && is_speedup(span_of(name)))
		measure.better = BETTER_HIGHER;
	if (measure.kind == MEASURE_TIME && name_could_be_rate(name))
		measure.better = BETTER_UNKNOWN;
	if (meaning.quantity == QUANTITY_TIME && meaning.unit_source == UNIT_FROM_COLUMN)
		measure.unit_column = clues_time_unit_column(table_header(table));
	return measure;
}

/* `bytes` and `flop` name a quantity, but leave its prefix open. */
static bool
states_unit(const struct measure *measure)
{
	return *measure->unit_name || (measure->unit != 0 && !measure->assumed_unit &&
	                               (measure->unit != 1 || measure->kind == MEASURE_TIME));
}

static enum better
parse_better(struct span text)
{
	return span_is_any_case(text, "lower")    ? BETTER_LOWER
	       : span_is_any_case(text, "higher") ? BETTER_HIGHER
	                                          : BETTER_UNKNOWN;
}

struct measure
measure_of_column(struct table *table, int column)
{
	struct measure measure = describe(table, column, clues_have_time_unit(table));
	enum better better = BETTER_UNKNOWN;

	if (measure.unit_column == NO_COLUMN && !states_unit(&measure))
		measure.unit_column = find_unit_column(table, &measure);
	if (measure.unit_column != NO_COLUMN)
		set_unit(&measure, table_sample_cell(table, measure.unit_column));
	if (measure.kind == MEASURE_OTHER || measure.unit_column != NO_COLUMN)
		measure.better_column = names_index(table_header(table), "better");
	if (measure.better_column != NO_COLUMN)
		better = parse_better(table_sample_cell(table, measure.better_column));
	if (better != BETTER_UNKNOWN)
		measure.better = better;
	return measure;
}

enum measure_kind *
measure_kinds(struct table *table)
{
	size_t count = table_header(table)->count;
	enum measure_kind *kinds = allocate(count, sizeof *kinds);
	bool has_time_unit = clues_have_time_unit(table);

	for (int column = 0; column < (int)count; column++)
		kinds[column] = describe(table, column, has_time_unit).kind;
	return kinds;
}

/* Which column is the measurement */

/* A duration such as 01:02:03 is not counted as text, since reading it explains what to do. */
static bool
holds_text(struct table *table, int column)
{
	struct span cell = table_sample_cell(table, column), number, unit;

	return number_parse(cell, STYLE_OPEN).kind == NUMBER_TEXT && !duration_has_colon(cell) &&
	       !unit_split(cell, &number, &unit) && !span_contains(cell, "±");
}

/* The survey's choice, or else every column whose name is of the kind. */
static struct findings
find_candidates(struct table *table, enum measure_kind kind)
{
	const struct names *header = table_header(table);
	struct survey survey = survey_table(table);
	struct findings found = survey.of[kind == MEASURE_TIME ? QUANTITY_TIME : QUANTITY_RATE];

	if (kind == MEASURE_RATE && found.count == 0)
		found = survey.of[QUANTITY_BANDWIDTH];
	if (found.count)
		return found;
	for (size_t i = 0; i < header->count && found.count < MOST_FINDINGS; i++)
		if (kind_of_name(header->items[i]) == kind && !holds_text(table, (int)i) &&
		    measure_is_time_or_rate(header->items[i], (struct meaning){QUANTITY_NONE}))
			found.items[found.count++] = (struct finding){header->items[i], (int)i};
	found.kind = found.count > 1 ? FINDINGS_TIED : FINDINGS_ALTERNATIVES;
	return found;
}

struct measure
measure_find(struct table *table, enum measure_kind kind, const char *option)
{
	struct findings found = find_candidates(table, kind);

	if (found.kind != FINDINGS_ALTERNATIVES)
		die_at(table_place(table),
		       "the columns %s could each be the %s; choose one with %s",
		       findings_list(&found), kind == MEASURE_TIME ? "time" : "rate", option);
	return found.count ? measure_of_column(table, found.items[0].column)
	                   : (struct measure){NO_COLUMN, .unit_column = NO_COLUMN};
}

static int
find_value_beside_unit(struct table *table)
{
	const struct names *header = table_header(table);

	for (int column = 0; column < (int)header->count; column++) {
		const char *name = header->items[column];

		if ((span_is_among(span_of(name), value_names, LENGTH(value_names)) ||
		     strcmp(name, "primaryMetric.score") == 0) &&
		    !holds_text(table, column) &&
		    measure_of_column(table, column).unit_column != NO_COLUMN)
			return column;
	}
	return NO_COLUMN;
}

static _Noreturn void
ask_for_column(struct table *table, enum measure_use use)
{
	const struct names *header = table_header(table);
	struct names offered = {0};

	for (size_t i = 0; i < header->count; i++)
		if (!holds_text(table, (int)i) && !clues_names_setting(header->items[i]))
			names_add(&offered, span_of(header->items[i]));
	if (offered.count == 0)
		die_at(table_place(table), "none of the columns %s holds a measured number",
		       names_join(header));
	die_at(table_place(table),
	       "no column looks like a time%s; name the value with -y, from: %s",
	       use == MEASURE_TO_ADD ? "" : " or a rate", names_join(&offered));
}

static void
apply_unit_option(struct table *table, struct measure *measure, const char *text)
{
	struct measure own = *measure;

	set_unit(measure, span_of(text));
	measure->is_unit_given = true;
	if (measure->unit == 0 && measure->better == BETTER_UNKNOWN && own.kind != MEASURE_OTHER)
		die_usage("the unit \"%s\" is not known; give one such as us, s, GB/s or ops/s",
		          text);
	if (*own.unit_name && !measure_is_plain(&own) &&
	    are_alike(own.dimensions, measure->dimensions))
		return; /* each row states its own, and is converted */
	if (states_unit(&own) && (own.unit != measure->unit || own.kind != measure->kind))
		die_at(table_place(table),
		       "the table states another unit than %s for \"%s\"; leave the option "
		       "out, or convert the column with csvderive -e",
		       text, table_header(table)->items[own.column]);
	if (states_unit(&own))
		*measure = own;
}

struct measure
measure_choose(struct table *table, const struct measure_options *options, enum measure_use use)
{
	int column =
	    options->column ? table_require(table, options->column) : find_value_beside_unit(table);
	struct measure measure = column != NO_COLUMN ? measure_of_column(table, column)
	                                             : measure_find(table, MEASURE_TIME, "-y");

	if (measure.column == NO_COLUMN && use == MEASURE_TO_COMPARE)
		measure = measure_find(table, MEASURE_RATE, "-y");
	if (measure.column == NO_COLUMN)
		ask_for_column(table, use);
	if (options->unit)
		apply_unit_option(table, &measure, options->unit);
	if (options->better != BETTER_UNKNOWN) {
		measure.better = (enum better)options->better;
		measure.better_column = NO_COLUMN;
		measure.is_better_given = true;
	}
	return measure;
}

bool
measure_is_mean(const struct table *table, const struct measure *measure)
{
	struct span rest = span_of(table_header(table)->items[measure->column]);
	bool is_mean = false;

	for (struct word word, last = {0}; words_next(&rest, &word); last = word) {
		if (span_is_listed(word.text, "total sum"))
			return false;
		is_mean |= span_is_listed(word.text, "avg average mean median med percall") ||
		           (last.class == WORD_PER &&
		            span_is_listed(word.text, "call launch invocation instance"));
	}
	return is_mean;
}

int
measure_calls_column(const struct table *table, const struct measure *measure)
{
	static const char *const counts[] = {
	    "count",      "instances",  "invocations",   "num_calls", "ncalls",
	    "n_calls",    "num calls",  "# of calls",    "visits",    "launches",
	    "call_count", "call count", "request count", "# samples"};
	int calls = table_find(table, "calls");

	if (calls == NO_COLUMN && measure && measure_is_mean(table, measure))
		return find_among(table_header(table), counts, LENGTH(counts));
	return calls;
}

/* Reading a row */

/* The cell's number.  If the row states a unit, *unit is its text and *column is where it is. */
static inline double
read_cell(const struct measure *measure, struct batch *batch, size_t row, struct span *unit,
          int *column)
{
	struct span cell = batch_optional_cell(batch, row, measure->column), digits;
	double value;

	*column = measure->column;
	if (cell.length && !ascii_is_digit(cell.text[cell.length - 1]) &&
	    unit_is_known(measure->dimensions) && unit_split(cell, &digits, unit)) {
		value = number_value(number_parse(digits, batch_style(batch, measure->column)));
		if (isnan(value))
			batch_fail(batch, row, measure->column,
			           "the decimal mark of \"%s\" is unclear; give --decimal . or "
			           "--decimal ,",
			           excerpt(cell).text);
		return value;
	}
	value = batch_real(batch, row, measure->column);
	*column = isnan(value) ? NO_COLUMN : measure->unit_column;
	if (*column != NO_COLUMN) {
		*unit = span_trim(batch_cell(batch, row, *column));
	} else if (!measure->takes_bare_numbers && !isnan(value) && value != 0) {
		batch_reject(batch, row, measure->column,
		             "\"%s\" has no unit, but the cells above do", excerpt(cell).text);
		return NAN;
	}
	return value;
}

/* The size of the row's unit; or NaN, if it does not measure what the wanted unit does. */
static double
size_of_unit(struct batch *batch, size_t row, int column, struct span text, const char *wanted_name,
             struct unit wanted)
{
	struct unit unit = unit_parse(text);

	if (text.length && are_alike(unit, wanted))
		return meaning_scale(unit);
	struct key_unit own = unit_of_text(text);

	if (are_alike(own.dimensions, wanted) || (own.size == 0 && !strcmp(own.name, wanted_name)))
		return own.size;
	batch_reject(batch, row, column,
	             "\"%s\" is not a unit %s; csvderive -w can keep the rows of one kind",
	             excerpt(text).text,
	             unit_is(wanted, DIMENSION_TIME, DIMENSION_NONE)
	                 ? "of time"
	                 : "like those of the other rows");
	return NAN;
}

double
measure_read(const struct measure *measure, struct batch *batch, size_t row, double unit)
{
	struct span text;
	int column;

	if (row_kind(batch, row) == ROW_SPREAD && measure->kind != MEASURE_OTHER)
		return NAN;
	double value = read_cell(measure, batch, row, &text, &column), size = measure->unit;

	if (column != NO_COLUMN && value != 0)
		size =
		    size_of_unit(batch, row, column, text, measure->unit_name, measure->dimensions);
	return isnan(size) ? NAN : meaning_convert(value, size, unit == 0 ? measure->unit : unit);
}

static void
settle(struct key_unit *unit, const struct measure *measure, struct span stated, struct span better)
{
	struct key_unit own = unit_of_text(stated);

	if (measure->unit_column != NO_COLUMN &&
	    !(measure->is_unit_given && are_alike(own.dimensions, measure->dimensions))) {
		*unit = own;
	} else {
		*unit = (struct key_unit){true, measure->kind, measure->better, measure->unit,
		                          .dimensions = measure->dimensions};
		memcpy(unit->name, measure->unit_name, sizeof unit->name);
	}
	if (measure->is_better_given)
		unit->better = measure->better;
	else if (parse_better(better) != BETTER_UNKNOWN)
		unit->better = parse_better(better);
}

double
measure_read_for_key(const struct measure *measure, struct batch *batch, size_t row,
                     struct key_unit *unit)
{
	struct span text = span_of("");
	int column;
	double value = read_cell(measure, batch, row, &text, &column), size = measure->unit;

	if (isnan(value) || value == 0)
		return value;
	if (!unit->is_settled)
		settle(unit, measure, text,
		       batch_optional_cell(batch, row, measure->better_column));
	if (column != NO_COLUMN) {
		size = size_of_unit(batch, row, column, text, unit->name, unit->dimensions);
	} else if (measure->kind != unit->kind || (size == 0) != (unit->size == 0) ||
	           (size != 0 && !are_alike(measure->dimensions, unit->dimensions))) {
		batch_fail(
		    batch, row, measure->column,
		    "this cannot be converted to the unit of the key's earlier values; name a "
		    "column that all the files have with -y, or make one with csvderive -e");
		return NAN;
	}
	return isnan(size) ? NAN : meaning_convert(value, size, unit->size);
}

void
measure_read_column(const struct measure *measure, struct batch *batch, double *values)
{
	if (measure_is_plain(measure))
		batch_reals(batch, measure->column, values);
	else
		for (size_t row = 0; row < batch->rows; row++)
			values[row] = measure_read(measure, batch, row, 0);
}

char *
measure_name(const struct table *table, const struct measure *measure)
{
	const char *name = table_header(table)->items[measure->column];

	return *measure->unit_name ? string_format("%s (%s)", name, measure->unit_name)
	                           : string_copy(name);
}

const char *
measure_why_unusable(double value)
{
	if (value > 0 && isfinite(value))
		return NULL;
	return value == 0 ? "zero" : value < 0 ? "negative" : "missing";
}
