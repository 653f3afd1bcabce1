/* Each result is written as an expression, which is both what runs and what the user is told. */
#include "roofline/roofline.h"

#include <stdlib.h>

#include "roofline/columns.h"
#include "schema/header/formula.h"
#include "schema/header/survey.h"
#include "stage.h"

/* What the roofline step says of its choices.  `used` has a bit for each quantity that it uses. */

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

/* Ends the program if any of them has equal candidates, with the options that settle them all. */
static void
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

/* Says why a counter of Google Benchmark gives no rate. */
static void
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

/* Warns of each unit that was assumed or could be misread, and of what kept it from a rate. */
static void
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

enum { INTENSITY, TFLOPS, GBPS, RESULTS, MOST_SOURCES = 3 };

/* A quantity, or its ratio to another. */
struct source {
	enum quantity above, below;
};

/* The first source is the quantity itself, which gives the result its name and its unit. */
static const struct source sources[RESULTS][MOST_SOURCES + 1] = {
    {{QUANTITY_INTENSITY}, {QUANTITY_FLOP, QUANTITY_BYTES}, {QUANTITY_RATE, QUANTITY_BANDWIDTH}},
    {{QUANTITY_RATE}, {QUANTITY_FLOP, QUANTITY_TIME}},
    {{QUANTITY_BANDWIDTH}, {QUANTITY_BYTES, QUANTITY_TIME}},
};

static struct tally disagreements[RESULTS], rivalries[QUANTITIES];
static struct tally zero_times = {"row has a time of zero, which gives no rate",
                                  "rows have a time of zero, which gives no rate"};

/* The expressions that one result can come from, best first. */
struct formulas {
	const char *texts[MOST_SOURCES + 1];
	size_t count;
	bool ends_with_third; /* the last comes from the other two results */
	unsigned used;        /* a bit for each quantity in them */
};

struct step {
	struct stage *stage;
	struct survey survey;
};

static const struct standard *
standard_of(int result)
{
	return &meaning_standards[sources[result][0].above];
}

static const char *
write_source(const struct step *step, struct source source, double unit)
{
	const struct findings *above = &step->survey.of[source.above],
	                      *below = &step->survey.of[source.below];
	double size = formula_unit(above->items[0]) * (source.below == QUANTITY_TIME ? SECOND : 1);
	struct buffer text = {0};

	formula_add_findings(&text, &step->stage->names, above);
	if (source.below) {
		buffer_add_string(&text, " / ");
		formula_add_findings(&text, &step->stage->names, below);
		unit *= formula_unit(below->items[0]);
	}
	formula_add_scale(&text, size, unit);
	return stage_keep_text(step->stage, &text);
}

static bool
can_use(const struct findings *findings, bool takes_ties, bool takes_guesses)
{
	if (findings_are_guess(findings))
		return takes_guesses && findings->kind != FINDINGS_TIED;
	return findings->count && (takes_ties || findings->kind != FINDINGS_TIED);
}

/* A tie is taken, to become an error, only where it stands in the way of tflops or the intensity.
 */
static struct formulas
find_formulas(const struct step *step, int result, bool takes_guesses)
{
	const struct findings *of = step->survey.of;
	struct formulas formulas = {0};

	for (const struct source *source = sources[result]; source->above; source++) {
		bool takes_ties = formulas.count == 0 && result != GBPS && !takes_guesses;

		if (!can_use(&of[source->above], takes_ties, takes_guesses) ||
		    (source->below && !can_use(&of[source->below], takes_ties, takes_guesses)))
			continue;
		formulas.texts[formulas.count++] =
		    write_source(step, *source, standard_of(result)->unit);
		formulas.used |= 1U << source->above | (source->below ? 1U << source->below : 0);
	}
	return formulas;
}

/* Such as from a rate, bytes and a time. */
static struct formulas
intensity_from_results(const struct step *step, bool takes_guesses)
{
	struct formulas tflops = find_formulas(step, TFLOPS, takes_guesses),
	                gbps = find_formulas(step, GBPS, takes_guesses);

	if (tflops.count == 0 || gbps.count == 0)
		return (struct formulas){0};
	return (struct formulas){{arena_format(step->stage->arena, "1000 * (%s) / (%s)",
	                                       tflops.texts[0], gbps.texts[0])},
	                         1,
	                         .used = tflops.used | gbps.used};
}

static struct formulas
best_formulas(const struct step *step, int result)
{
	struct formulas formulas = {0};

	for (int takes_guesses = 0; takes_guesses <= 1 && formulas.count == 0; takes_guesses++) {
		formulas = find_formulas(step, result, takes_guesses);
		if (formulas.count == 0 && result == INTENSITY)
			formulas = intensity_from_results(step, takes_guesses);
	}
	return formulas;
}

/*
 * The intensity and one of the rate and the bandwidth give the other.  That adds nothing if the
 * intensity was itself made from both, or if both come from the same time.
 */
static void
add_third(const struct step *step, struct formulas all[RESULTS], int result, int other)
{
	struct formulas *own = &all[result];
	unsigned stated = 1U << sources[other][0].above;

	if (all[other].count == all[other].ends_with_third ||
	    !(all[INTENSITY].used & (1U << QUANTITY_INTENSITY | 1U << QUANTITY_FLOP)) ||
	    (own->count && !(all[other].used & stated)))
		return;
	own->texts[own->count++] = arena_format(
	    step->stage->arena, result == TFLOPS ? "(%s) * (%s) / 1000" : "1000 * (%s) / (%s)",
	    all[other].texts[0], all[INTENSITY].texts[0]);
	own->ends_with_third = true;
	if (own->count == 1)
		own->used = all[other].used | all[INTENSITY].used;
}

static const char *
join_formulas(struct stage *stage, const struct formulas *formulas)
{
	const char *text = formulas->texts[0];

	for (size_t i = 1; i < formulas->count; i++)
		text = arena_format(stage->arena, "%s, %s", text, formulas->texts[i]);
	return formulas->count > 1 ? arena_format(stage->arena, "coalesce(%s)", text) : text;
}

static void
add_check(const struct step *step, const char *name, const char *used, const char *other,
          struct tally *tally)
{
	stage_add_action(step->stage,
	                 (struct action){ACTION_COMPARE, roofline_bind(step->stage, used),
	                                 roofline_bind(step->stage, other), .tally = tally, name,
	                                 used, other});
}

/* Two of the input's columns for one quantity, such as tflops and gflops.  -e has the last word. */
static void
check_rivals(const struct step *step, enum quantity quantity)
{
	struct stage *stage = step->stage;
	const struct findings *findings = &step->survey.of[quantity];
	const struct finding *items = findings->items;

	if (findings->kind != FINDINGS_ALTERNATIVES || findings->count < 2 ||
	    items[1].meaning.assumed_unit || stage->variables[items[0].column].column == NO_COLUMN)
		return;
	add_check(step, meaning_standards[quantity].name, roofline_standard_value(stage, items[0]),
	          roofline_standard_value(stage, items[1]), &rivalries[quantity]);
}

static void
count_zero_times(const struct step *step)
{
	struct buffer text = {0};

	formula_add_findings(&text, &step->stage->names, &step->survey.of[QUANTITY_TIME]);
	stage_add_action(
	    step->stage,
	    (struct action){ACTION_COUNT_ZEROS,
	                    roofline_bind(step->stage, stage_keep_text(step->stage, &text)),
	                    .tally = &zero_times});
}

static void
add_checks(const struct step *step, unsigned used)
{
	for (int quantity = QUANTITY_NONE + 1; quantity < QUANTITIES; quantity++)
		if (used & 1U << quantity)
			check_rivals(step, quantity);
	/* In prof2tsv's table of calls, a clock of whole microseconds often gives 0. */
	if (used & 1U << QUANTITY_TIME && names_index(&step->stage->names, "activity") < 0)
		count_zero_times(step);
}

static struct variable
compute(struct stage *stage, const char *text, bool is_guess)
{
	stage->is_guessing = is_guess;
	struct variable value = stage_compute(stage, roofline_bind(stage, text));

	stage->is_guessing = false;
	return value;
}

/* The worst rank among the columns that these quantities come from. */
static int
worst_rank(const struct step *step, unsigned used)
{
	int worst = 0;

	for (int quantity = 0; quantity < QUANTITIES; quantity++)
		if (used & 1U << quantity)
			worst = MAX(worst, step->survey.of[quantity].items[0].meaning.rank);
	return worst;
}

/* The arithmetic goes in the report if more than standard names went into it. */
static struct variable
compute_result(const struct step *step, int result, const struct formulas *formulas,
               struct buffer *report)
{
	const char *text = join_formulas(step->stage, formulas), *name = standard_of(result)->name;
	struct variable value =
	    compute(step->stage, text, worst_rank(step, formulas->used) >= RANK_GUESS);

	for (size_t other = 1; other + formulas->ends_with_third < formulas->count; other++)
		add_check(step, name, formulas->texts[0], formulas->texts[other],
		          &disagreements[result]);
	if (worst_rank(step, formulas->used) >= RANK_PLAIN)
		buffer_format(report, "%s%s = %s", report->length ? "; " : "", name, text);
	return value;
}

/* A time that took its unit from the row of units is added as time_us, for tools that skip that
 * row. */
static void
add_standard_time(const struct step *step, unsigned used)
{
	const struct findings *times = &step->survey.of[QUANTITY_TIME];

	if (used & 1U << QUANTITY_TIME && times->items[0].meaning.unit_source == UNIT_FROM_ROW)
		stage_name(step->stage, NO_COLUMN, meaning_standards[QUANTITY_TIME].name,
		           compute(step->stage,
		                   roofline_standard_value(step->stage, times->items[0]),
		                   findings_are_guess(times)));
}

void
roofline_add(struct stage *stage)
{
	struct step step = {stage, roofline_survey(stage)};
	struct formulas formulas[RESULTS];
	struct variable values[RESULTS];
	struct buffer report = {0};
	unsigned used = 0;

	for (int i = 0; i < RESULTS; i++) {
		formulas[i] = best_formulas(&step, i);
		used |= formulas[i].used;
	}
	roofline_warn_of_counters(stage, &step.survey);
	if (formulas[INTENSITY].count == 0)
		return;
	add_third(&step, formulas, TFLOPS, GBPS);
	add_third(&step, formulas, GBPS, TFLOPS);
	roofline_refuse_ties(stage, &step.survey, used);
	for (int i = 0; i < RESULTS; i++)
		if (formulas[i].count)
			values[i] = compute_result(&step, i, &formulas[i], &report);
	if (report.length)
		warning("from the header's words: %s", buffer_string(&report));
	buffer_free(&report);
	add_checks(&step, used);
	roofline_warn_of_doubts(stage, &step.survey, used, formulas[TFLOPS].count > 0);
	add_standard_time(&step, used);
	for (int i = 0; i < RESULTS; i++)
		if (formulas[i].count)
			stage_name(stage,
			           columns_find(&stage->names, standard_of(i)->name, stage->place),
			           standard_of(i)->name, values[i]);
}
