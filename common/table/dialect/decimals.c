#include "table/dialect/decimals.h"

#include <stdlib.h>

#include "base/memory.h"
#include "table/markdown.h"

/* A number with a comma or a space could also be a list, such as the shape 16,32. */
enum list_chance {
	LIST_POSSIBLE,   /* 16,32 and 3,3 and 32,1 */
	LIST_UNLIKELY,   /* 2,25 and -1,5 and 1,0 */
	LIST_IMPOSSIBLE, /* 0,5 and 1,05 and 1,048,576 and 1.234,5 */
};

/* STYLE_UNKNOWN for a cell that reads either way, such as 12 or 1,234. */
static enum number_style
mark_of(struct span text)
{
	if (number_parse(text, STYLE_POINT).kind == NUMBER_CONFLICT)
		return STYLE_COMMA;
	return number_parse(text, STYLE_COMMA).kind == NUMBER_CONFLICT ? STYLE_POINT
	                                                               : STYLE_UNKNOWN;
}

/* No list has an item such as 048 or 05. */
static bool
has_padded_item(struct span text)
{
	for (size_t i = 2; i < text.length; i++)
		if ((text.text[i - 2] == ',' || text.text[i - 2] == ' ') &&
		    text.text[i - 1] == '0' && ascii_is_digit(text.text[i]))
			return true;
	return false;
}

/* Sizes are mostly even, or 1, or the same twice. */
static bool
ends_in_odd_size(struct span text)
{
	struct span second = text, first;

	span_split(&second, ',', &first);
	return strchr("13579", text.text[text.length - 1]) && !span_equal(first, second) &&
	       !span_is(second, "1");
}

static enum list_chance
list_chance_of(struct span text)
{
	bool could_be_padding = span_is(text, "0,0") || span_is(text, "0,1");

	if (has_padded_item(text) || span_contains(text, ".") ||
	    (span_starts(text, "0,") && !could_be_padding))
		return LIST_IMPOSSIBLE;
	if (ends_in_odd_size(text) || text.text[0] == '0' || span_contains(text, ",0") ||
	    span_contains(text, "-") || span_contains(text, "+"))
		return LIST_UNLIKELY;
	return LIST_POSSIBLE;
}

static enum number_style
style_without_votes(const struct decimals *decimals)
{
	if (decimals->given)
		return decimals->given == ',' ? STYLE_COMMA : STYLE_POINT;
	return decimals->grammar.separator == ';' ? STYLE_UNKNOWN : STYLE_OPEN;
}

void
decimals_start(struct decimals *decimals, size_t count, struct grammar grammar, char given,
               bool streams)
{
	*decimals = (struct decimals){allocate(count, sizeof *decimals->columns),
	                              count,
	                              grammar,
	                              given,
	                              streams,
	                              .doubtful = -1};
	for (size_t i = 0; i < count; i++)
		decimals->columns[i].style = style_without_votes(decimals);
}

static bool
is_numeric(const struct decimal_column *column)
{
	return column->numbers >= column->words;
}

static void
set_respelling(struct decimals *decimals, struct decimal_column *column, bool respell)
{
	column->is_settled = true;
	column->respell = respell;
	if (respell)
		column->style = STYLE_POINT;
	decimals->any_rewritten |= respell;
}

static void
vote(struct decimals *decimals, struct decimal_column *column, struct span text)
{
	enum number_kind kind = number_parse(text, STYLE_POINT).kind;

	column->words += kind == NUMBER_TEXT;
	if (kind == NUMBER_TEXT || kind == NUMBER_MISSING)
		return;
	enum number_style mark = mark_of(text);

	column->numbers++;
	decimals->must_wait |= !decimals->given && span_contains(text, ",");
	if (mark == STYLE_COMMA) {
		column->has_sure_fraction |=
		    list_chance_of(text) != LIST_POSSIBLE && column->words == 0;
		decimals->has_certain_comma |=
		    list_chance_of(text) == LIST_IMPOSSIBLE && column->words == 0;
		if (!column->first_vote && !column->point_was_used)
			column->first_vote = ',';
	} else if (mark == STYLE_POINT) {
		if (!column->first_vote)
			column->first_vote = '.';
	} else if (span_contains(text, ".")) {
		column->has_unsure_point = true;
		column->point_was_used |= decimals->streams && !decimals->must_wait;
	}
	/* Rows that flow cannot wait for the vote, so a column's first number with a mark ends it.
	 */
	if (decimals->streams && decimals->given == ',' && !column->is_settled &&
	    (span_contains(text, ",") || span_contains(text, ".")))
		set_respelling(decimals, column, mark != STYLE_POINT && is_numeric(column));
}

/* A key such as 16,32 is a name, unless its column has a value that cannot be a list. */
static void
vote_on_label(struct decimal_column *column, struct span text)
{
	if (!span_contains(text, ",") && !span_contains(text, " "))
		return;
	bool is_certain = number_is_present(number_parse(text, STYLE_UNKNOWN)) &&
	                  list_chance_of(text) == LIST_IMPOSSIBLE;

	for (enum number_style style = STYLE_POINT; style <= STYLE_COMMA; style++) {
		if (!number_is_present(number_parse(text, style)))
			column->ruled_out |= 1U << style;
		else if (is_certain)
			column->proven |= 1U << style;
	}
}

static void
settle_label(struct decimal_column *column)
{
	unsigned styles = column->proven & ~column->ruled_out;

	if (!column->is_label || !styles)
		return;
	column->is_label = false;
	column->has_numeric_labels = true;
	column->first_vote = styles & 1U << STYLE_POINT ? '.' : ',';
}

void
decimals_vote(struct decimals *decimals, struct span rows)
{
	struct cursor cursor = cells_cursor(rows, decimals->grammar);
	struct span comment;
	struct cell cell;

	while (cursor.at < cursor.end) {
		if (cells_take_comment(&cursor, &comment))
			continue;
		cells_start_row(&cursor);
		for (size_t i = 0; cells_next(&cursor, &cell); i++) {
			struct span text = markdown_without_emphasis(cell.text);

			if (i < decimals->count && decimals->columns[i].is_label)
				vote_on_label(&decimals->columns[i], text);
			else if (i < decimals->count)
				vote(decimals, &decimals->columns[i], text);
		}
	}
}

/* How many numeric columns show each mark. */
struct vote_counts {
	size_t points, commas, sure_fractions;
	bool has_unsure_point;
};

static struct vote_counts
count_votes(const struct decimals *decimals)
{
	struct vote_counts counts = {0};

	for (size_t i = 0; i < decimals->count; i++) {
		const struct decimal_column *column = &decimals->columns[i];

		if (is_numeric(column)) {
			counts.points += column->first_vote == '.';
			counts.commas += column->first_vote == ',';
			counts.sure_fractions += column->has_sure_fraction;
			counts.has_unsure_point |= column->has_unsure_point;
		}
	}
	return counts;
}

/* The style of columns with no vote of their own. */
static enum number_style
shared_style(const struct decimals *decimals, struct vote_counts counts)
{
	bool semicolons = decimals->grammar.separator == ';';

	if (counts.commas && !counts.points && (semicolons || counts.sure_fractions))
		return STYLE_COMMA;
	if (!counts.commas && (counts.points || (counts.has_unsure_point && !semicolons)))
		return STYLE_POINT;
	return style_without_votes(decimals);
}

static void
choose_style(struct decimals *decimals, size_t number, struct vote_counts counts)
{
	struct decimal_column *column = &decimals->columns[number];
	enum number_style shared = shared_style(decimals, counts);

	if (column->first_vote) {
		column->style = column->first_vote == ',' ? STYLE_COMMA : STYLE_POINT;
		return;
	}
	column->style = column->point_was_used ? STYLE_POINT : shared;
	column->is_from_one_column = column->style == STYLE_COMMA && counts.sure_fractions == 1 &&
	                             !decimals->has_certain_comma &&
	                             decimals->grammar.separator != ';';
	if (column->has_unsure_point && is_numeric(column) && shared != STYLE_POINT &&
	    column->style != STYLE_COMMA && decimals->doubtful < 0)
		decimals->doubtful = (int)number;
}

/* Where other columns have decimal points, 16,32 is more likely a pair, even among semicolons. */
static bool
should_respell(const struct decimals *decimals, const struct decimal_column *column,
               struct vote_counts counts)
{
	if (column->style != STYLE_COMMA || column->first_vote == '.' || column->is_label ||
	    !is_numeric(column))
		return false;
	return decimals->given ||
	       (decimals->grammar.separator == ';' &&
	        (!counts.points || column->has_sure_fraction || column->has_numeric_labels));
}

void
decimals_settle(struct decimals *decimals)
{
	struct vote_counts counts = count_votes(decimals);

	for (size_t i = 0; i < decimals->count; i++) {
		struct decimal_column *column = &decimals->columns[i];

		settle_label(column);
		if (!decimals->given)
			choose_style(decimals, i, counts);
		if (!column->is_settled)
			set_respelling(decimals, column, should_respell(decimals, column, counts));
	}
}

void
decimals_free(struct decimals *decimals)
{
	free(decimals->columns);
	decimals->columns = NULL;
}
