#include "roofline/warnings.h"

#include <stdlib.h>

#include "roofline/columns.h"
#include "schema/header/formula.h"

/* Adds what the rivals are to one buffer, and the option that picks the first to the other. */
static void
describe_tie(const struct stage *stage, const struct findings *tied, struct buffer *rivals,
             struct buffer *options)
{
	char *list = findings_list(tied);

	buffer_format(rivals, "%s%s could each be the %s",
	              rivals->length ? ", and " : "the columns ", list,
	              meaning_standards[tied->items[0].meaning.quantity].description);
	formula_add_option(options, &stage->names, tied->items[0]);
	free(list);
}

void
roofline_refuse_ties(const struct stage *stage, const struct survey *survey, unsigned used)
{
	struct buffer rivals = {0}, options = {0};

	for (int quantity = 0; quantity < QUANTITIES; quantity++)
		if (used & 1U << quantity && survey->of[quantity].kind == FINDINGS_TIED)
			describe_tie(stage, &survey->of[quantity], &rivals, &options);
	if (rivals.length)
		die_at(stage->place, "%s; choose one, as with%s, or give --no-roofline",
		       buffer_string(&rivals), buffer_string(&options));
}

/* Warns of the column, ending with the option that takes it as having a unit of this size. */
static void
warn_with_option(const struct stage *stage, struct finding finding, double size, const char *text)
{
	struct buffer option = {0};

	finding.meaning.scale = size;
	formula_add_option(&option, &stage->names, finding);
	warning_at((struct place){stage->place.file, stage->place.line, finding.name}, "%s%s", text,
	           buffer_string(&option));
	buffer_free(&option);
}

static void
warn_of_unit(const struct stage *stage, struct finding finding)
{
	struct place place = {stage->place.file, stage->place.line, finding.name};
	struct meaning meaning = finding.meaning;

	if (meaning.assumed_unit)
		warning_at(place,
		           "it states no unit, so %s is assumed; -e '%s = ...' says otherwise",
		           meaning.assumed_unit, meaning_standards[meaning.quantity].name);
	if (meaning.is_operations)
		warning_at(place,
		           "its operations are taken as FLOPs, since nothing else gives a rate");
	if (meaning.is_bits && !meaning.has_units_in_cells)
		warn_with_option(stage, finding, 8 * meaning.scale,
		                 "b is read as a bit; if it is a byte, give");
	else if (meaning.is_bits)
		warning_at(place, "b is read as a bit, so Gb/s is an eighth of GB/s");
}

/* In tables of neural networks, GFLOPs with a small s is the work of one pass. */
static void
refuse_plural(const struct stage *stage, const struct findings of[QUANTITIES])
{
	struct finding plural = of[QUANTITY_RATE].items[0];
	struct buffer as_rate = {0}, as_count = {0};

	if (!of[QUANTITY_RATE].count || !span_ends(span_of(plural.name), "FLOPs") ||
	    !of[QUANTITY_TIME].count || of[QUANTITY_FLOP].count)
		return;
	formula_add_option(&as_rate, &stage->names, plural);
	formula_add_name(&as_count, &stage->names, plural.column);
	die_at(
	    (struct place){stage->place.file, stage->place.line, plural.name},
	    "this could be a rate or a count; for a rate give%s, and for a count -e 'tflops = %s / "
	    "TIME' with the factor that makes TFLOP/s",
	    buffer_string(&as_rate), buffer_string(&as_count));
}

void
roofline_warn_of_counters(const struct stage *stage, const struct survey *survey)
{
	for (int i = 0; i < (int)stage->names.count && !survey->of[QUANTITY_RATE].count &&
	                !survey->of[QUANTITY_FLOP].count;
	     i++) {
		struct finding counter = {stage->names.items[i], i, {QUANTITY_RATE}};

		if (roofline_is_unclear_counter(stage, i))
			warn_with_option(
			    stage, counter, meaning_of(counter.name).scale,
			    "this counter could be a count or a rate, so there is no tflops; for "
			    "one iteration's count set flop with -e, and for a rate give");
	}
}

static void
warn_of_no_rate(const struct stage *stage, const struct survey *survey)
{
	const struct findings *tied = &survey->of[QUANTITY_RATE];
	struct finding time = survey->time_without_unit;
	struct buffer rivals = {0}, options = {0};

	if (tied->kind != FINDINGS_TIED && survey->of[QUANTITY_FLOP].count)
		tied = &survey->of[QUANTITY_TIME];
	if (tied->kind == FINDINGS_TIED) {
		describe_tie(stage, tied, &rivals, &options);
		warning_at(stage->place, "%s, so there is no tflops; choose one, as with%s",
		           buffer_string(&rivals), buffer_string(&options));
	} else if (time.name && survey->of[QUANTITY_FLOP].count) {
		time.meaning.quantity = QUANTITY_TIME;
		warn_with_option(
		    stage, time, time.meaning.is_clock ? SECOND : 1000 * MICROSECOND,
		    time.meaning.is_clock
		        ? "this is not a number, so there is no tflops; if it is a duration, give"
		        : "it states no unit, so there is no tflops; if it is in milliseconds, "
		          "give");
	}
	buffer_free(&rivals);
	buffer_free(&options);
}

void
roofline_warn_of_doubts(const struct stage *stage, const struct survey *survey, unsigned used,
                        bool has_tflops)
{
	refuse_plural(stage, survey->of);
	for (int quantity = 0; quantity < QUANTITIES; quantity++)
		for (size_t i = 0; used & 1U << quantity && i < survey->of[quantity].count; i++)
			warn_of_unit(stage, survey->of[quantity].items[i]);
	if (!has_tflops)
		warn_of_no_rate(stage, survey);
}
