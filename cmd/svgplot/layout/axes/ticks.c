/*
 * Each scale has a series of tick sets, from dense to sparse, and the first one that leaves room
 * between its labels is taken.  A tick is made as digits times a power of ten, so its label is
 * exact.
 */
#include "layout/axes/ticks.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "layout/axes/calendar.h"
#include "layout/axes/notation.h"
#include "number/number.h"

enum { RANKS = 10 }; /* sets of ticks to try, on any scale but of time */

enum notation { NOTATION_PLAIN, NOTATION_GROUPED, NOTATION_SCIENTIFIC };

struct chooser {
	const struct page *page;
	const struct scale *scale;
	bool level, whole;
	bool plain; /* the style of the scale gave too few ticks, so round numbers are tried */
	struct buffer label;
};

static void
add_scientific(struct chooser *chooser, struct span digits, int exponent)
{
	struct buffer *label = &chooser->label;

	exponent += (int)digits.length - 1;
	while (digits.text[digits.length - 1] == '0')
		digits.length--;
	if (chooser->page->can.typeset && chooser->scale->kind == AXIS_LOG &&
	    span_is(digits, "1")) {
		notation_add_power(label, "10", exponent);
		return;
	}
	buffer_add_byte(label, digits.text[0]);
	if (digits.length > 1)
		buffer_format(label, ".%.*s", SPAN_ARGS(span_after(digits, 1)));
	if (chooser->page->cells)
		buffer_format(label, "e%d", exponent);
	else
		notation_add_power(&chooser->label, "×10", exponent);
}

static void
add_plain(struct buffer *label, struct span digits, int exponent, bool grouped)
{
	int highest = (int)digits.length - 1 + exponent;

	for (int place = MAX(highest, 0); place >= MIN(exponent, 0); place--) {
		bool given = place <= highest && place >= exponent;

		if (place == -1)
			buffer_add_byte(label, '.');
		buffer_add_byte(label, given ? digits.text[highest - place] : '0');
		if (grouped && place > 0 && place % 3 == 0)
			buffer_add_byte(label, ',');
	}
}

static double
decimal(int64_t digits, int exponent)
{
	char text[2 * NUMBER_ROOM], *end = number_print_integer(text, digits);

	*end++ = 'e';
	*number_print_integer(end, exponent) = 0;
	return strtod(text, NULL);
}

static bool
is_on_scale(const struct chooser *chooser, double value)
{
	return isfinite(value) && (!chooser->whole || value == floor(value)) &&
	       scale_holds(chooser->scale, value);
}

/* Takes the chooser's label.  A set that fills up is too dense to be chosen. */
static void
add_labelled(struct chooser *chooser, struct ticks *ticks, double value)
{
	if (ticks->count < MOST_TICKS && is_on_scale(chooser, value)) {
		struct tick *tick = &ticks->items[ticks->count++];

		tick->value = value;
		snprintf(tick->label, sizeof tick->label, "%s", buffer_string(&chooser->label));
	}
	chooser->label.length = 0;
}

static void
add_tick(struct chooser *chooser, struct ticks *ticks, int64_t number, int exponent,
         enum notation notation)
{
	char room[NUMBER_ROOM];
	struct span digits = span_between(room, number_print_integer(room, llabs(number)));
	const struct scale *scale = chooser->scale;
	const char *unit = scale->ticks == TICKS_BYTES ? "B" : scale->base_unit, *prefix = "";
	int power = 0;

	if (scale->base_unit) {
		double size = scale->kind == AXIS_LOG ? decimal(number, exponent)
		                                      : MAX(-scale->values.low, scale->values.high);

		prefix = notation_prefix(size, unit, &power);
		notation = abs(exponent - power) > 6 ? NOTATION_SCIENTIFIC : NOTATION_PLAIN;
	}
	if (number < 0)
		buffer_add_string(&chooser->label, chooser->page->can.typeset ? "−" : "-");
	if (number == 0)
		buffer_add_byte(&chooser->label, '0');
	else if (notation == NOTATION_SCIENTIFIC)
		add_scientific(chooser, digits, exponent - power);
	else
		add_plain(&chooser->label, digits, exponent - power, notation == NOTATION_GROUPED);
	if (number != 0 && unit)
		buffer_format(&chooser->label, " %s%s", prefix, unit);
	if (number > 0 || chooser->scale->kind != AXIS_LOG)
		add_labelled(chooser, ticks, decimal(number, exponent));
	chooser->label.length = 0;
}

/* Steps of 1, 2 or 5 times a power of ten. */
static void
even_ticks(struct chooser *chooser, struct ticks *ticks, int rank)
{
	struct range values = chooser->scale->values;
	double size = MAX(fabs(values.low), fabs(values.high));
	int finest = (int)floor(log10(MAX(values.high / 100 - values.low / 100, 1e-322)));
	int exponent = MAX(finest, chooser->whole ? 0 : finest) + rank / 3;
	int multiple = (int[]){1, 2, 5}[rank % 3];
	double step = decimal(multiple, exponent);
	enum notation notation = exponent >= 6 || size < 1e-3 ? NOTATION_SCIENTIFIC
	                         : size >= 1e5                ? NOTATION_GROUPED
	                                                      : NOTATION_PLAIN;
	int64_t last = (int64_t)ceil(values.high / step);

	for (int64_t i = (int64_t)floor(values.low / step); i <= last && ticks->count < MOST_TICKS;
	     i++)
		add_tick(chooser, ticks, i * multiple, exponent, notation);
}

/* 1, 2 and 5 in each decade; then every decade, every second one, and so on. */
static void
decade_ticks(struct chooser *chooser, struct ticks *ticks, int rank)
{
	static const int strides[] = {1, 1, 2, 3, 5, 10, 20, 50, 100, 200, 400};
	struct range decades = chooser->scale->measures;
	enum notation notation = chooser->scale->in_powers ? NOTATION_SCIENTIFIC
	                         : decades.high >= 5       ? NOTATION_GROUPED
	                                                   : NOTATION_PLAIN;
	int densest = floor(decades.high) - ceil(decades.low) >= 2;

	while ((decades.high - decades.low) / strides[densest] > MOST_TICKS)
		densest++;
	rank = MIN(rank + densest, (int)LENGTH(strides) - 1);
	for (int decade = (int)floor(decades.low); decade <= decades.high + 1e-9; decade++) {
		if (decade % strides[rank] == 0)
			add_tick(chooser, ticks, 1, decade, notation);
		for (int multiple = 2; rank == 0 && multiple <= 5; multiple += 3)
			add_tick(chooser, ticks, multiple, decade, notation);
	}
}

static void
binary_ticks(struct chooser *chooser, struct ticks *ticks, int rank)
{
	static const int byte_strides[] = {1, 2, 5, 10, 20, 30, 60}; /* these land on KiB and MiB */
	bool plain = !chooser->page->can.typeset || chooser->scale->values.high < 0x1p18;
	bool bytes = chooser->scale->ticks == TICKS_BYTES;
	int stride = bytes ? byte_strides[MIN(rank, (int)LENGTH(byte_strides) - 1)] : rank + 1;

	for (int power = 0; power < 62; power += stride) {
		if (bytes)
			buffer_add_string(&chooser->label, notation_bytes(ldexp(1, power)).text);
		else if (plain)
			buffer_format(&chooser->label, "%" PRId64, INT64_C(1) << power);
		else
			notation_add_power(&chooser->label, "2", power);
		add_labelled(chooser, ticks, ldexp(1, power));
	}
}

/* Steps of a power of two, on a linear scale. */
static void
even_byte_ticks(struct chooser *chooser, struct ticks *ticks, int rank)
{
	struct range values = chooser->scale->values;
	double step = ldexp(1, ilogb(MAX(values.high / 16 - values.low / 16, 1)) + rank);

	for (int i = 0; i < MOST_TICKS && values.high < 0x1p62 && values.low > -0x1p62; i++) {
		double value = (floor(values.low / step) + i) * step;

		buffer_add_string(&chooser->label, value == 0 ? "0" : notation_bytes(value).text);
		add_labelled(chooser, ticks, value);
	}
}

static void
time_ticks(struct chooser *chooser, struct ticks *ticks, int rank)
{
	struct calendar_tick found[MOST_TICKS];

	ticks->count = calendar_ticks(chooser->scale->values, rank, found, MOST_TICKS);
	for (size_t i = 0; i < ticks->count; i++) {
		ticks->items[i].value = found[i].time;
		snprintf(ticks->items[i].label, sizeof ticks->items[i].label, "%s",
		         found[i].label.text);
	}
}

static bool
is_calendar(const struct chooser *chooser)
{
	return chooser->scale->ticks == TICKS_TIME && !chooser->plain;
}

static void
ticks_of_rank(struct chooser *chooser, struct ticks *ticks, int rank)
{
	const struct scale *scale = chooser->scale;

	ticks->count = ticks->minor_count = 0;
	if (is_calendar(chooser))
		time_ticks(chooser, ticks, rank);
	else if (scale->binary && !chooser->plain)
		binary_ticks(chooser, ticks, rank);
	else if (scale->ticks == TICKS_BYTES && !chooser->plain)
		even_byte_ticks(chooser, ticks, rank);
	else if (scale->kind == AXIS_LOG && scale->measures.high - scale->measures.low >= 0.95)
		decade_ticks(chooser, ticks, rank);
	else
		even_ticks(chooser, ticks, rank);
}

/* The space between two labels. */
static double
gap_between(const struct chooser *chooser, const struct tick *a, const struct tick *b)
{
	const struct page *page = chooser->page;
	double apart =
	    fabs(scale_place(chooser->scale, a->value) - scale_place(chooser->scale, b->value));

	if (!chooser->level)
		return apart - page_line_height(page, &tick_font);
	return apart - (page_text_width(page, a->label, &tick_font) +
	                page_text_width(page, b->label, &tick_font)) /
	                   2;
}

static double
least_gap(const struct chooser *chooser)
{
	return chooser->level ? page_across(chooser->page, 10, 2) : page_down(chooser->page, 3, 0);
}

static double
narrowest_gap(const struct chooser *chooser, const struct ticks *ticks)
{
	double narrowest = INFINITY;

	for (size_t i = 1; i < ticks->count; i++)
		narrowest =
		    fmin(narrowest, gap_between(chooser, &ticks->items[i - 1], &ticks->items[i]));
	return narrowest;
}

/* Takes each of the scale's own values that has room.  The last pushes its neighbours out. */
static void
choose_given(const struct chooser *chooser, struct ticks *ticks)
{
	const struct scale *scale = chooser->scale;

	for (size_t i = 0; i < scale->tick_count && ticks->count < MOST_TICKS; i++) {
		struct tick tick = {scale->tick_values[i]};

		if (!scale_holds(scale, tick.value))
			continue;
		snprintf(tick.label, sizeof tick.label, "%s", notation_exact(tick.value).text);
		while (i + 1 == scale->tick_count && ticks->count > 1 &&
		       gap_between(chooser, &ticks->items[ticks->count - 1], &tick) <
		           least_gap(chooser))
			ticks->count--;
		if (ticks->count == 0 || gap_between(chooser, &ticks->items[ticks->count - 1],
		                                     &tick) >= least_gap(chooser))
			ticks->items[ticks->count++] = tick;
	}
}

static void
choose(struct chooser *chooser, struct ticks *best)
{
	const struct page *page = chooser->page;
	double ample = chooser->level ? page_across(page, 30, 3) : page_down(page, 20, 1);
	bool fits = false;
	struct ticks trial;

	best->count = best->minor_count = 0;
	for (int rank = 0; rank < (is_calendar(chooser) ? CALENDAR_STEPS : RANKS); rank++) {
		ticks_of_rank(chooser, &trial, rank);
		if (trial.count < (fits ? 3 : 2))
			break;
		double gap = narrowest_gap(chooser, &trial);

		*best = trial;
		fits = gap >= least_gap(chooser) && trial.count < MOST_TICKS;
		if (fits && gap >= ample &&
		    trial.count <= (chooser->scale->kind == AXIS_LOG ? 13 : 9))
			break;
	}
	if (!fits && best->count > 2) {
		best->items[1] = best->items[best->count - 1];
		best->count = 2;
	}
}

/* Marks 1 to 9 in each decade, where they have room and are not labelled already. */
static void
add_minors(const struct chooser *chooser, struct ticks *ticks)
{
	const struct scale *scale = chooser->scale;
	double decades = scale->measures.high - scale->measures.low;
	size_t next = 0;

	if (decades < 0.95 || decades > 12 || fabs(scale->end - scale->start) < 45 * decades)
		return;
	for (int decade = (int)floor(scale->measures.low); decade < scale->measures.high;
	     decade++) {
		for (int multiple = 1; multiple <= 9; multiple++) {
			double value = decimal(multiple, decade);

			if (next < ticks->count && ticks->items[next].value == value)
				next++;
			else if (is_on_scale(chooser, value))
				ticks->minors[ticks->minor_count++] = value;
		}
	}
}

void
ticks_choose(struct ticks *ticks, const struct page *page, const struct scale *scale, bool level)
{
	struct chooser chooser = {page, scale, level, scale->whole};

	ticks->count = ticks->minor_count = 0;
	choose_given(&chooser, ticks);
	if (ticks->count >= 2)
		return;
	choose(&chooser, ticks);
	chooser.whole = false;
	if (ticks->count < 2)
		choose(&chooser, ticks);
	chooser.plain = true;
	if (ticks->count < 2)
		choose(&chooser, ticks);
	if (scale->kind == AXIS_LOG && !scale->binary && page->can.detail)
		add_minors(&chooser, ticks);
	buffer_free(&chooser.label);
}
