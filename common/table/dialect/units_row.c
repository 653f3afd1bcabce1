#include "table/dialect/units_row.h"

#include "number/number.h"

static enum number_kind
kind_of(const char *cell)
{
	return number_parse(span_of(cell), STYLE_OPEN).kind;
}

/* The cell without brackets; nothing if it is missing, or only labels the row. */
static struct span
word_of(const char *cell)
{
	struct span word = span_of(cell);

	if ((span_starts(word, "[") && span_ends(word, "]")) ||
	    (span_starts(word, "(") && span_ends(word, ")")))
		word = span_trim((struct span){word.text + 1, word.length - 2});
	if (number_parse(word, STYLE_OPEN).kind == NUMBER_MISSING ||
	    span_is_listed(word, "unit units unit: units:"))
		word.length = 0;
	return word;
}

/* As the filters write it: [ms] and empty cells. */
static bool
is_bracketed(const struct names *cells)
{
	for (size_t i = 0; i < cells->count; i++) {
		struct span cell = span_of(cells->items[i]);

		if (cell.length && !(span_starts(cell, "[") && span_ends(cell, "]") &&
		                     !ascii_is_digit(cell.text[1])))
			return false;
	}
	return true;
}

bool
units_could_be_row(const struct names *cells, bool (*is_unit)(struct span word))
{
	size_t words = 0, units = 0;

	for (size_t i = 0; i < cells->count; i++) {
		enum number_kind kind = kind_of(cells->items[i]);

		if (kind != NUMBER_TEXT && kind != NUMBER_MISSING)
			return false;
		words += word_of(cells->items[i]).length > 0;
		units += is_unit(word_of(cells->items[i]));
	}
	return is_bracketed(cells) ? words > 0
	                           : cells->count > 1 && units > 0 && 2 * units >= words;
}

bool
units_take_row(const struct names *cells, const struct names *below,
               bool (*is_unit)(struct span word), struct names *units)
{
	bool has_number = false, is_ours = is_bracketed(cells);

	for (size_t i = 0; i < cells->count; i++) {
		struct span word = word_of(cells->items[i]);
		enum number_kind kind = kind_of(below->items[i]);

		if (word.length &&
		    (kind == NUMBER_TEXT || (kind == NUMBER_MISSING && !is_unit(word))))
			return false;
		has_number |= is_ours ? word.length > 0 : is_unit(word) && kind != NUMBER_MISSING;
	}
	for (size_t i = 0; has_number && i < cells->count; i++)
		names_add(units, word_of(cells->items[i]));
	return has_number;
}
