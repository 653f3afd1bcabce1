#include "formats/ncu/values.h"

#include <stdlib.h>

#include "base/memory.h"
#include "table/keys.h"

enum { LONGEST_NUMBER = 128 };

/* Several metrics can share a label.  The first keeps it, and the others add their section. */
static size_t
name_counter(struct ncu_values *values, const struct metric *metric)
{
	struct map *counters = &values->job->profile.counter_names;
	struct span parts[] = {metric->name, metric->section, metric->item};
	struct buffer *name = &values->key;

	if (span_contains(metric->name, "__"))
		return map_add(counters, metric->name);

	/* The bare label is added just after its first meaning, so their numbers are neighbours. */
	size_t meaning = map_add(&values->labels, key_join(name, parts, LENGTH(parts)));
	bool is_first = map_add(&values->labels, metric->name) == meaning + 1;

	name->length = metric->name.length;
	if (!is_first)
		buffer_format(name, " (%.*s%s%.*s)", SPAN_ARGS(metric->section),
		              metric->item.length ? ": " : "", SPAN_ARGS(metric->item));
	return map_add(counters, buffer_span(name));
}

size_t
ncu_values_find(struct ncu_values *values, const struct metric *metric)
{
	struct span parts[] = {metric->name, metric->unit, metric->section, metric->item};
	size_t count = values->keys.count;
	size_t number = map_add(&values->keys, key_join(&values->key, parts, LENGTH(parts)));

	if (number < count)
		return number;
	struct known_metric known = {ncu_metrics_classify(values->metrics, metric),
	                             unit_parse(metric->unit)};

	if (known.use.matters && (!unit_is_known(known.unit) ||
	                          (known.use.is_time && known.unit.of != DIMENSION_TIME))) {
		known.use.matters = false;
		profile_note(&values->job->profile,
		             "%.*s is not used, as its unit \"%s\" is unknown; export it with "
		             "--print-units base",
		             SPAN_ARGS(metric->name), excerpt(metric->unit).text);
	}
	/* A guessed decimal mark holds for later numbers, so a wrong guess ends in an error. */
	if (unit_is_whole(known.unit) && known.use.is_total)
		known.guess = GUESS_WHOLE;
	else if (known.use.matters)
		known.guess = GUESS_POINT;
	if (values->job->counters)
		known.counter = name_counter(values, metric);
	APPEND(values->known, count, values->capacity, known);
	return number;
}

/* A metric with several instances is followed by their number or their values, in brackets. */
static struct span
without_instances(struct span text)
{
	for (size_t i = 1; i + 1 < text.length; i++)
		if (text.text[i] == ' ' && (text.text[i + 1] == '(' || text.text[i + 1] == '{'))
			return (struct span){text.text, i};
	return text;
}

/* In India's 12,34,567 only the last group has three digits. */
static bool
has_indian_groups(struct span text)
{
	struct span rest = text, group;
	size_t pairs = 0;

	span_split(&rest, ',', &group);
	while (span_split(&rest, ',', &group) && rest.text && group.length == 2)
		pairs++;
	return pairs && !rest.text &&
	       (group.length == 3 || (group.length > 3 && group.text[3] == '.'));
}

/* Deals with the groups that number_parse does not know: India's, and Windows-1252's space. */
static struct span
with_usual_groups(struct span text, char *out)
{
	bool is_indian = has_indian_groups(text);
	size_t length = 0;

	for (size_t i = 0; i < text.length; i++) {
		if (text.text[i] == '\xa0' && i > 0 && ascii_is_digit(text.text[i - 1]))
			out[length++] = ' ';
		else if (text.text[i] != ',' || !is_indian)
			out[length++] = text.text[i];
	}
	return (struct span){out, length};
}

/* *style starts as STYLE_UNKNOWN, and the first number that shows the decimal mark settles it. */
static struct number
parse_in_any_locale(struct span text, enum ncu_guess guess, enum number_style *style)
{
	char room[LONGEST_NUMBER];

	if (span_is(text, "no data") || span_starts(text, "(!)"))
		return (struct number){NUMBER_MISSING};
	text = without_instances(text);
	if (text.length <= sizeof room)
		text = with_usual_groups(text, room);
	struct number number = number_parse(text, *style);

	if (*style != STYLE_UNKNOWN)
		return number;
	if (number.kind == NUMBER_AMBIGUOUS && guess != GUESS_NOTHING)
		*style =
		    guess == GUESS_WHOLE && span_contains(text, ".") ? STYLE_COMMA : STYLE_POINT;
	else if (number.kind == NUMBER_AMBIGUOUS)
		return number_parse(text, STYLE_POINT);
	else if (number_parse(text, STYLE_COMMA).kind == NUMBER_CONFLICT)
		*style = STYLE_POINT;
	else if (number_parse(text, STYLE_POINT).kind == NUMBER_CONFLICT)
		*style = STYLE_COMMA;
	return number_parse(text, *style);
}

/* Any number with a point or a comma can show the decimal mark, whether or not it matters. */
static bool
can_skip(const struct ncu_values *values, struct span text)
{
	if (values->job->counters || !values->job->profile.counted)
		return false;
	for (size_t i = 0; i < text.length && values->style == STYLE_UNKNOWN; i++)
		if (text.text[i] == '.' || text.text[i] == ',')
			return false;
	return true;
}

/* A spreadsheet that writes semicolons usually has a decimal comma, which the guess would miss. */
static void
refuse_guess(const struct ncu_values *values, struct span text, struct place place)
{
	if (values->has_semicolons && values->style == STYLE_UNKNOWN &&
	    number_parse(text, STYLE_UNKNOWN).kind == NUMBER_AMBIGUOUS)
		die_at(place,
		       "in a semicolon file, the mark in \"%s\" could be a decimal mark or group "
		       "thousands; give --decimal . or --decimal ,",
		       excerpt(text).text);
}

void
ncu_values_read(struct ncu_values *values, size_t metric, struct span text, struct place place,
                struct launch *launch)
{
	const struct known_metric *known = &values->known[metric];
	struct job *job = values->job;

	if (!known->use.matters && can_skip(values, text))
		return;
	if (known->guess == GUESS_POINT)
		refuse_guess(values, text, place);
	struct number number = parse_in_any_locale(text, known->guess, &values->style);
	double value = unit_to_base(known->unit, number_value(number));

	job->profile.counted |= number_is_present(number);
	if (job->counters && isnan(counts_get(&launch->counters, known->counter)))
		*counts_at(&launch->counters, known->counter) = value;
	if (!known->use.matters)
		return;
	if (number.kind == NUMBER_CONFLICT)
		die_at(place,
		       "\"%s\" has another decimal mark than the numbers before it seemed to; "
		       "--decimal says which is right",
		       excerpt(text).text);
	if (!number_is_present(number) && number.kind != NUMBER_MISSING)
		job_reject_number(job, place, text);
	ncu_metrics_record(values->metrics, &known->use, value);
}

void
ncu_values_free(struct ncu_values *values)
{
	ncu_metrics_close(values->metrics);
	map_free(&values->keys);
	map_free(&values->labels);
	free(values->known);
	buffer_free(&values->key);
}
