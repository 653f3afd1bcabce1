#include "schema/header/kind.h"

#include "schema/header/words.h"

/* Words that are rates in themselves, and words that make "rate" a share. */
static const char rate_words[] = "fps qps rps tps iops ips gops tops mops mips mlups glups gups";
static const char share_words[] = "miss hit error err fail failure learning";
static const char counted_words[] =
    "tokens tok items samples images img frames steps iters it ops req requests rows elements "
    "cells msgs msg messages events evals updates zones points particles atoms timesteps queries "
    "records packets pkts edges transactions txns words lines pixels files tasks jobs cycles";

/* In seconds, or 0.  Here min, h and day count, since they follow "per". */
static double
period_of(struct word word)
{
	struct unit unit = unit_parse(word.text);

	return unit_is(unit, DIMENSION_TIME, DIMENSION_NONE) ? unit_size(unit, 0) : 0;
}

/* As in cells_s and Mcells_s. */
static bool
is_counted(struct word word)
{
	return span_is_listed(word.text, counted_words) ||
	       (word.text.length > 3 && strchr("kmg", ascii_lower(word.text.text[0])) &&
	        span_is_listed(span_after(word.text, 1), counted_words));
}

/* Whether the word ends a rate, as in tokens_s and ns/day.  But hour/ns is a simulation's cost. */
static bool
ends_rate(struct word before_last, struct word last, struct word word)
{
	if (period_of(word) == 0)
		return word.class == WORD_BYTE_RATE ||
		       (word.class == WORD_FLOPS && word.scale > 1) ||
		       span_is_listed(word.text, rate_words);
	if (last.class == WORD_PER)
		return period_of(before_last) < period_of(word);
	if (span_is_any_case(word.text, "day"))
		return period_of(last) > 0 || is_counted(last);
	return word.class == WORD_TIME_UNIT && word.scale == SECOND &&
	       ((last.class >= WORD_FLOP && last.class <= WORD_BYTE &&
	         (!last.is_weak || last.scale > 1)) ||
	        is_counted(last));
}

enum measure_kind
kind_of_name(const char *name)
{
	struct span rest = span_of(name);
	struct word word, last = {.text = span_of("")}, before_last = last;
	bool says_time = false, says_speed = false, says_share = false;
	bool divides_count = false; /* as in cells/cpu_second */

	for (; words_next(&rest, &word); before_last = last, last = word) {
		if (ends_rate(before_last, last, word) &&
		    !(says_time && (is_counted(last) || last.is_weak)))
			return MEASURE_RATE;
		if (divides_count && (word.class == WORD_TIME || period_of(word) >= 1))
			return MEASURE_RATE;
		divides_count |= word.class == WORD_PER && is_counted(last) && !says_time;
		if (last.class == WORD_PER && period_of(word) != 0)
			return MEASURE_OTHER;
		says_time |= word.class == WORD_TIME ||
		             (word.class == WORD_TIME_UNIT && (!word.is_weak || last.text.length));
		says_speed |= word.class == WORD_SPEED;
		says_share |= span_is_listed(word.text, share_words);
	}
	if (says_time && !span_is_listed(last.text, "speedup efficiency"))
		return MEASURE_TIME;
	return says_speed && !says_share ? MEASURE_RATE : MEASURE_OTHER;
}

static bool
is_plural(struct span word)
{
	return word.length > 3 && span_ends(word, "s") && unit_parse(word).of != DIMENSION_TIME &&
	       !span_is_listed(span_after(word, word.length - 2), "ss is us cs");
}

bool
name_could_be_rate(const char *name)
{
	struct span rest = span_of(name), plural = span_of("");
	struct word word, last = {.text = plural};

	for (; words_next(&rest, &word); last = word) {
		if (word.class == WORD_TIME || word.class == WORD_PER)
			return word.class == WORD_PER && is_plural(last.text);
		plural = last.text;
	}
	return span_is_listed(last.text, "s sec") &&
	       (is_plural(plural) || words_have_class(name, WORD_SPEED));
}
