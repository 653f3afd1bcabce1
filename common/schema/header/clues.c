#include "schema/header/clues.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/date.h"
#include "schema/header/kind.h"
#include "schema/header/words.h"
#include "schema/unit.h"

static const char *const time_unit_names[] = {"time_unit", "time_units", "timeunit", "time unit",
                                              "time-unit"};

bool
clues_names_time_unit(const char *name)
{
	return span_is_among(span_of(name), time_unit_names, LENGTH(time_unit_names));
}

bool
clues_names_setting(const char *name)
{
	static const char *const prefixes[] = {"options.", "params.",       "config.",
	                                       "context.", "machine_info.", "metadata."};

	for (size_t i = 0; i < LENGTH(prefixes); i++)
		if (span_starts(span_of(name), prefixes[i]))
			return true;
	return span_is_listed(span_of(name), "measurementTime measurement_time warmupTime "
	                                     "warm_up_time timelimit time_limit benchtime");
}

int
clues_time_unit_column(const struct names *header)
{
	int unit = NO_COLUMN;

	for (int column = 0; column < (int)header->count; column++) {
		if (clues_names_time_unit(header->items[column]))
			return column;
		if (span_is_listed(span_of(header->items[column]), "unit units"))
			unit = column;
	}
	return names_index(header, "value") < 0 ? unit : NO_COLUMN;
}

bool
clues_is_time_unit(struct table *table, int column)
{
	return column != NO_COLUMN && unit_is(unit_parse(table_sample_cell(table, column)),
	                                      DIMENSION_TIME, DIMENSION_NONE);
}

bool
clues_have_time_unit(struct table *table)
{
	return clues_is_time_unit(table, clues_time_unit_column(table_header(table)));
}

/* CUTLASS's profiler times in milliseconds, and divides its bytes by 1024 three times. */
const char *
clues_known_unit(const struct names *header, int column)
{
	const char *name = header->items[column];
	const char *unit = !strcmp(name, "Runtime") ? "ms" : !strcmp(name, "GB/s") ? "GiB/s" : NULL;

	return unit && names_index(header, "OperationKind") >= 0 ? unit : NULL;
}

struct clues
clues_of_column(struct table *table, int column, bool has_time_unit)
{
	return (struct clues){table_unit(table, column), table_sample_cell(table, column),
	                      has_time_unit, clues_known_unit(table_header(table), column)};
}

static bool
sample_has_unit(struct clues clues)
{
	struct span number, unit;

	return unit_split(clues.sample, &number, &unit);
}

struct span
clues_unit(struct clues clues)
{
	struct span number, unit;

	return unit_split(clues.sample, &number, &unit) ? unit : clues.unit_row;
}

/* What the header would mean if it ended in the quantity's unit, as a guess; or no quantity. */
static struct meaning
guess_as(const char *header, enum quantity quantity)
{
	char *longer = string_format("%s (%s)", header, meaning_standards[quantity].base_name);
	struct meaning meaning = meaning_of(longer);

	free(longer);
	if (meaning.quantity != quantity)
		return (struct meaning){QUANTITY_NONE};
	if (strcmp(header, "real_time") == 0) /* Google Benchmark's, beside cpu_time */
		meaning.rank = RANK_PLAIN;
	meaning.rank += RANK_GUESS - RANK_PLAIN;
	return meaning;
}

/* flop and bytes name a quantity, but leave its prefix open. */
static bool
states_unit(struct meaning meaning)
{
	return meaning.quantity != QUANTITY_NONE && !meaning.assumed_unit &&
	       (meaning.scale != 1 || meaning.quantity == QUANTITY_TIME);
}

/* `source` says where the unit was found.  The header's own unit holds for bare numbers. */
static struct meaning
with_unit(const char *header, struct meaning own, struct unit unit, enum unit_source source)
{
	enum quantity quantity = meaning_quantity(unit);
	struct meaning meaning = own;

	if (states_unit(own)) {
		own.has_units_in_cells = source == UNIT_FROM_CELLS && quantity == own.quantity;
		return own;
	}
	if (quantity == QUANTITY_NONE)
		return own.assumed_unit || own.lacks_unit ? (struct meaning){QUANTITY_NONE} : own;
	if (quantity != own.quantity)
		meaning = guess_as(header, quantity);
	meaning.scale = meaning_scale(unit);
	meaning.assumed_unit = NULL;
	meaning.is_bits = unit.is_bits;
	meaning.unit_source = source;
	meaning.has_units_in_cells = source == UNIT_FROM_CELLS;
	return meaning;
}

/* A "time" of dates is no duration, and one of 01:02:03 may be a time of day. */
static struct meaning
with_text(struct meaning meaning, struct span sample)
{
	bool is_open_time =
	    meaning.lacks_unit || (meaning.quantity == QUANTITY_TIME && meaning.assumed_unit);
	double seconds;

	if (meaning.rank >= RANK_GUESS || (is_open_time && date_parse(sample, &seconds)))
		return (struct meaning){QUANTITY_NONE};
	if (is_open_time && ascii_is_digit(sample.text[0]) && span_contains(sample, ":"))
		return (struct meaning){.lacks_unit = true, .is_clock = true};
	return meaning;
}

static bool
is_bare_bandwidth(const char *header)
{
	struct span rest = span_of(header);
	struct word word;
	bool found = false;

	while (words_next(&rest, &word)) {
		if (word.class <= WORD_MULTIPLE) /* an unknown word, or part of a unit */
			return false;
		found |= span_is_listed(word.text, "bw bandwidth");
	}
	return found;
}

struct meaning
clues_meaning(const char *header, struct clues clues)
{
	struct meaning meaning = meaning_of(header);
	struct span unit = clues_unit(clues);

	if (clues.known_unit)
		return (struct meaning){meaning_quantity(unit_parse(span_of(clues.known_unit))),
		                        meaning_scale(unit_parse(span_of(clues.known_unit))),
		                        RANK_PLAIN};
	if (clues_names_setting(header) ||
	    (meaning.quantity == QUANTITY_TIME && kind_of_name(header) == MEASURE_RATE))
		return (struct meaning){QUANTITY_NONE};
	if (unit.length)
		return with_unit(header, meaning, unit_parse(unit),
		                 sample_has_unit(clues) ? UNIT_FROM_CELLS : UNIT_FROM_ROW);
	if (clues.sample.length && number_parse(clues.sample, STYLE_OPEN).kind == NUMBER_TEXT)
		return with_text(meaning, clues.sample);
	if (clues.has_time_unit && words_have_class(header, WORD_TIME) &&
	    !clues_names_time_unit(header))
		return with_unit(header, meaning, unit_parse(span_of("us")), UNIT_FROM_COLUMN);
	if (meaning.quantity == QUANTITY_NONE && is_bare_bandwidth(header)) {
		meaning = guess_as(header, QUANTITY_BANDWIDTH);
		meaning.scale = 1e9;
		meaning.assumed_unit = "GB/s";
	}
	return meaning;
}

bool
measure_is_time_or_rate(const char *name, struct meaning meaning)
{
	if (meaning.quantity != QUANTITY_NONE)
		return meaning.quantity == QUANTITY_TIME || meaning.quantity == QUANTITY_RATE ||
		       meaning.quantity == QUANTITY_BANDWIDTH;
	return kind_of_name(name) != MEASURE_OTHER && !words_have_class(name, WORD_OTHER) &&
	       !words_have_class(name, WORD_CACHE) && !clues_names_time_unit(name) &&
	       !clues_names_setting(name);
}
