/*
 * The survey says what csvderive finds.  For what it does not find, a looser reading of the header
 * gives candidates, and the fewest of those that complete a roofline are offered as -e options.
 */
#include "schema/advice.h"

#include <stdlib.h>

#include "schema/header/clues.h"
#include "schema/header/formula.h"
#include "schema/header/words.h"

static const char operations[] = "ops operations";

/* Sets of quantities. */
enum {
	RATE = 1 << QUANTITY_RATE,
	INTENSITY = 1 << QUANTITY_INTENSITY,
	FLOP = 1 << QUANTITY_FLOP,
	TIME = 1 << QUANTITY_TIME,
	BYTES = 1 << QUANTITY_BYTES,
	BANDWIDTH = 1 << QUANTITY_BANDWIDTH,
};

struct column_search {
	struct table *table;
	const struct names *header;
	struct survey survey;
	bool has_time_unit;
	struct findings candidates[QUANTITIES];
	unsigned found, possible; /* the quantities that the survey has, and that have candidates */
};

typedef bool goal(unsigned quantities);

static bool
has_all(unsigned set, unsigned wanted)
{
	return (set & wanted) == wanted;
}

static bool
gives_rate(unsigned set)
{
	return has_all(set, RATE) || has_all(set, FLOP | TIME);
}

static bool
gives_intensity(unsigned set)
{
	return has_all(set, INTENSITY) || has_all(set, FLOP | BYTES) ||
	       (gives_rate(set) && (has_all(set, BANDWIDTH) || has_all(set, BYTES | TIME)));
}

/* Whether its first cell is a number, with or without a unit. */
static bool
is_numeric(struct table *table, int column)
{
	struct span sample = table_sample_cell(table, column), number, unit;

	return sample.length && (number_parse(sample, STYLE_OPEN).kind != NUMBER_TEXT ||
	                         unit_split(sample, &number, &unit));
}

/* Whether csvderive would pass over a column for this word alone, though it may be the right one.
 */
static bool
is_only_doubtful(struct word word)
{
	return word.class == WORD_UNKNOWN || word.class == WORD_CACHE ||
	       word.class == WORD_EXTREME || word.class == WORD_CAPACITY ||
	       word.class == WORD_READ || word.class == WORD_WRITTEN;
}

/* The name without its doubtful words.  "per step" goes too, but not "per second". */
static char *
plainer_name(const char *name)
{
	struct span rest = span_of(name), after;
	struct buffer plain = {0};
	struct word word, next;

	while (words_next(&rest, &word)) {
		after = rest;
		if (word.class == WORD_PER && words_next(&after, &next) &&
		    (next.class == WORD_UNKNOWN || next.class == WORD_QUALIFIER))
			rest = after;
		else if (word.class == WORD_BYTE && word.is_weak)
			buffer_format(&plain, " %.*s moved", SPAN_ARGS(word.text));
		else if (!is_only_doubtful(word) || word.as_suffix > 0 ||
		         span_is_listed(word.text, operations))
			buffer_format(&plain, "%s%.*s", plain.length ? " " : "",
			              SPAN_ARGS(word.text));
	}
	return buffer_string(&plain);
}

static struct meaning
loose_meaning(const char *name, struct clues clues)
{
	char *plain = plainer_name(name);
	struct meaning meaning = clues_meaning(plain, clues);

	if (meaning.is_clock)
		meaning = (struct meaning){QUANTITY_TIME, SECOND, .is_clock = true};
	else if (meaning.lacks_unit)
		meaning =
		    (struct meaning){QUANTITY_TIME, MICROSECOND, .assumed_unit = "microseconds"};
	else if (span_is_listed(span_of(plain), "traffic dram hbm"))
		meaning = (struct meaning){QUANTITY_BYTES, 1};
	else if (span_is_listed(span_of(plain), operations))
		meaning = (struct meaning){QUANTITY_FLOP, 1};
	free(plain);
	return meaning;
}

static struct column_search
assess(struct table *table)
{
	struct column_search search = {table, table_header(table), survey_table(table),
	                               clues_have_time_unit(table)};

	for (int quantity = QUANTITY_NONE + 1; quantity < QUANTITIES; quantity++) {
		const struct findings *findings = &search.survey.of[quantity];

		if (findings->count && findings->kind != FINDINGS_TIED)
			search.found |= 1U << quantity;
	}
	for (int column = 0; column < (int)search.header->count; column++) {
		const char *name = search.header->items[column];
		struct meaning meaning =
		    loose_meaning(name, clues_of_column(table, column, search.has_time_unit));
		struct findings *candidates = &search.candidates[meaning.quantity];

		if (meaning.quantity == QUANTITY_NONE ||
		    has_all(search.found, 1U << meaning.quantity) ||
		    candidates->count == MOST_FINDINGS ||
		    !(meaning.is_clock || is_numeric(table, column)))
			continue;
		candidates->items[candidates->count++] = (struct finding){name, column, meaning};
		search.possible |= 1U << meaning.quantity;
	}
	return search;
}

/* The fewest quantities with candidates that would reach the goal, or none. */
static unsigned
fewest_to_reach(const struct column_search *search, goal *reaches)
{
	unsigned best = 0;

	for (unsigned set = 1; set < 1U << QUANTITIES; set++)
		if (has_all(search->possible, set) && reaches(search->found | set) &&
		    (!best || __builtin_popcount(set) < __builtin_popcount(best)))
			best = set;
	return best;
}

/* Adds ". If "AI_Best" is the intensity (...), give csvderive -e '...'". */
static void
offer_columns(struct buffer *out, const struct column_search *search, unsigned set)
{
	struct buffer options = {0};

	for (int quantity = QUANTITY_NONE + 1; quantity < QUANTITIES; quantity++) {
		const struct findings *candidates = &search->candidates[quantity];
		struct finding first = candidates->items[0];

		if (!has_all(set, 1U << quantity))
			continue;
		buffer_format(out, "%s\"%s\" is the %s", options.length ? " and " : ". If ",
		              first.name, meaning_standards[quantity].description);
		if (quantity == QUANTITY_BYTES)
			buffer_add_string(out, " moved");
		if (first.meaning.assumed_unit)
			buffer_format(out, " in %s", first.meaning.assumed_unit);
		for (size_t i = 1; i < candidates->count; i++)
			buffer_format(out, "%s\"%s\"%s", i == 1 ? " (it could also be " : " or ",
			              candidates->items[i].name,
			              i + 1 == candidates->count ? ")" : "");
		formula_add_option(&options, search->header, first);
	}
	if (options.length)
		buffer_format(out, ", say so: csvderive%s", buffer_string(&options));
	buffer_free(&options);
}

static bool
has_number_named(const struct column_search *search, const char *name)
{
	int count = 0, exact = 0;

	for (int i = 0; i < (int)search->header->count; i++) {
		if (span_is_any_case(span_of(search->header->items[i]), name) &&
		    is_numeric(search->table, i)) {
			count++;
			exact += strcmp(search->header->items[i], name) == 0;
		}
	}
	return count == 1 || exact == 1;
}

static bool
is_time_or_rate(const struct column_search *search, int column)
{
	const char *name = search->header->items[column];

	return measure_is_time_or_rate(
	    name,
	    clues_meaning(name, clues_of_column(search->table, column, search->has_time_unit)));
}

/* A time or a rate, by the survey if it has one; else the last column of numbers. */
static int
choose_y(const struct column_search *search)
{
	static const enum quantity order[] = {QUANTITY_RATE, QUANTITY_BANDWIDTH, QUANTITY_TIME};
	int last = NO_COLUMN;

	for (size_t i = 0; i < LENGTH(order); i++) {
		const struct findings *findings = &search->survey.of[order[i]];

		if (findings->count && is_numeric(search->table, findings->items[0].column))
			return findings->items[0].column;
	}
	for (int column = 0; column < (int)search->header->count; column++) {
		if (is_numeric(search->table, column) && is_time_or_rate(search, column))
			return column;
		last = is_numeric(search->table, column) ? column : last;
	}
	return last;
}

/* The first column of numbers that is no measurement, such as a size; else the first of text. */
static int
choose_x(const struct column_search *search, int y)
{
	int text = NO_COLUMN, other = NO_COLUMN;

	for (int column = (int)search->header->count - 1; column >= 0; column--) {
		if (column == y || !table_sample_cell(search->table, column).length)
			continue;
		if (!is_numeric(search->table, column))
			text = column;
		else if (column < y && !is_time_or_rate(search, column) &&
		         !span_is_listed(span_of(search->header->items[column]),
		                         "id index iterations"))
			other = column;
	}
	return other != NO_COLUMN ? other : text;
}

/* Backquotes are for expressions, and for a name with a comma in the list that -y takes. */
static void
add_column_option(struct buffer *out, const struct names *header, char letter, int column)
{
	struct buffer name = {0};

	formula_add_name(&name, header, column);
	struct span text = buffer_span(&name);

	if (span_starts(text, "`") && !(letter == 'y' && span_contains(text, ",")))
		text = (struct span){text.text + 1, text.length - 2};
	buffer_format(out, " -%c ", letter);
	formula_add_shell_word(out, text);
	buffer_free(&name);
}

static void
offer_plot(struct buffer *out, const struct column_search *search)
{
	int y = choose_y(search), x = y == NO_COLUMN ? NO_COLUMN : choose_x(search, y);

	if (x == NO_COLUMN)
		return;
	buffer_add_string(out, ". To plot what is there, with no roofline: svgplot");
	add_column_option(out, search->header, 'x', x);
	add_column_option(out, search->header, 'y', y);
}

static void
say_what_is_lacking(struct buffer *out, const struct column_search *search)
{
	bool has_work = search->found & (FLOP | RATE),
	     has_traffic = search->found & (BYTES | BANDWIDTH);
	char *columns = names_join(search->header);
	const char *lacking = "FLOPs and bytes";

	if (has_work && has_traffic)
		lacking = "a time";
	else if (has_work)
		lacking = gives_intensity(search->found | BYTES) ? "bytes" : "bytes and a time";
	else if (has_traffic)
		lacking = gives_intensity(search->found | FLOP) ? "FLOPs" : "FLOPs and a time";
	buffer_format(out,
	              "a roofline needs %s, or else an arithmetic_intensity, and csvderive "
	              "cannot find that among the columns (%s)",
	              lacking, columns);
	free(columns);
}

char *
advice_for_intensity(struct table *table)
{
	struct column_search search = assess(table);
	struct buffer out = {0};

	if (gives_intensity(search.found)) {
		buffer_add_string(&out,
		                  "there is no arithmetic_intensity, but csvderive can compute it "
		                  "from these columns; run csvderive first");
		return buffer_string(&out);
	}
	say_what_is_lacking(&out, &search);
	unsigned offered = fewest_to_reach(&search, gives_intensity);
	bool is_gemm = has_number_named(&search, "m") && has_number_named(&search, "n") &&
	               has_number_named(&search, "k");

	offer_columns(&out, &search, offered);
	if (is_gemm)
		buffer_add_string(&out, ". If the rows are matrix products: csvderive -r gemm");
	if (!offered && !is_gemm)
		buffer_add_string(&out,
		                  ". If you have a formula, csvderive's -e can set flop, bytes "
		                  "or time_us");
	offer_plot(&out, &search);
	return buffer_string(&out);
}

char *
advice_for_rate(struct table *table)
{
	struct column_search search = assess(table);
	unsigned offered = fewest_to_reach(&search, gives_rate);
	struct buffer out = {0};

	if (!gives_rate(search.found) && !offered)
		return NULL;
	buffer_add_string(&out, "there is no tflops, so pct_of_ceiling is empty");
	if (gives_rate(search.found))
		buffer_add_string(&out, "; run csvderive first, which computes it");
	else
		offer_columns(&out, &search, offered);
	return buffer_string(&out);
}
