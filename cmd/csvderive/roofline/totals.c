#include "roofline/totals.h"

#include <stdlib.h>

#include "expression/parse.h"
#include "measure/value.h"
#include "roofline/columns.h"
#include "schema/header/clues.h"
#include "schema/header/formula.h"

static struct tally spreads = {
    "row is a spread, such as a stddev, and is left out of the totals",
    "rows are spreads, such as a stddev, and are left out of the totals"};

static struct stage *
group_like_with_like(struct stage *stage, const struct names *keys)
{
	struct names all = {0};
	struct span rest = span_of(TOTALS_UNLIKE), name;

	for (size_t i = 0; i < keys->count; i++)
		names_add(&all, span_of(keys->items[i]));
	while (span_split(&rest, ' ', &name))
		if (columns_find(&stage->names, arena_copy(stage->arena, name), stage->place) !=
		    NO_COLUMN)
			names_add(&all, name);
	struct stage *groups = stage_group(stage, &all);

	names_free(&all);
	return groups;
}

/* Returns the bit of the new total, as struct totals has them. */
static unsigned
add_total(struct stage *groups, const char *name, const char *expression)
{
	if (names_index(&groups->names, name) >= 0)
		die_at((struct place){groups->place.file, groups->place.line, name},
		       "this cannot be both a group's key and its total; say what to "
		       "compute, as with -e 'n = count()' after -g");
	stage_set(groups, name, parse_own(expression, groups->arena));
	return 1U << (groups->previous->grouping.summary_count - 1);
}

/* If the time is a mean beside a count of calls, the position of that count; else NO_COLUMN. */
static int
find_calls(const struct stage *stage, const struct findings *times)
{
	struct measure time = {times->count ? stage->variables[times->items[0].column].column
	                                    : NO_COLUMN};

	if (time.column == NO_COLUMN || !measure_is_mean(stage->table, &time))
		return NO_COLUMN;
	int calls = measure_calls_column(stage->table, &time);

	return calls == NO_COLUMN
	           ? NO_COLUMN
	           : names_index(&stage->names, table_header(stage->table)->items[calls]);
}

/*
 * Sums the findings as one column, under the first's name.  If that name does not show the unit,
 * the total is in the standard unit, and has the standard name if it is the quantity's only one.
 * A row that describes one of several calls is multiplied by their count.
 */
static unsigned
add_sum(struct stage *groups, const struct findings *findings, bool is_only, int calls)
{
	struct finding first = findings->items[0];
	const struct standard *standard = &meaning_standards[first.meaning.quantity];
	bool is_per_call =
	    calls != NO_COLUMN && !span_contains_any_case(span_of(first.name), "total");
	bool shows_unit = first.meaning.unit_source == UNIT_FROM_HEADER && !is_per_call;
	const char *name = first.name;
	struct buffer sum = {0};

	if (!shows_unit)
		name = is_only ? standard->name
		               : arena_format(groups->arena, "%s (%s)", name, standard->unit_name);
	buffer_add_string(&sum, "sum(");
	formula_add_findings(&sum, &groups->previous->names, findings);
	formula_add_scale(&sum, formula_unit(first),
	                  shows_unit ? first.meaning.scale : standard->unit);
	if (is_per_call) {
		buffer_add_string(&sum, " * ");
		formula_add_name(&sum, &groups->previous->names, calls);
	}
	buffer_add_byte(&sum, ')');
	groups->previous->is_guessing = findings_are_guess(findings);
	unsigned term = add_total(groups, name, stage_keep_text(groups, &sum));

	groups->previous->is_guessing = false;
	return term;
}

static bool
is_summed(const struct findings *findings)
{
	return findings->count &&
	       !(findings->kind == FINDINGS_TIED && findings_are_guess(findings));
}

/* Alternatives are summed as one, and halves or rivals each by itself. */
static unsigned
add_sums(struct stage *groups, const struct findings *findings, int calls)
{
	unsigned terms = 0;

	if (!is_summed(findings))
		return 0;
	if (findings->kind == FINDINGS_ALTERNATIVES)
		return add_sum(groups, findings, true, calls);
	for (size_t i = 0; i < findings->count; i++)
		terms |=
		    add_sum(groups, &(struct findings){.items = {findings->items[i]}, .count = 1},
		            false, calls);
	return terms;
}

/* A column value is the time if the unit beside it says so.  Rows in other units are left out. */
static unsigned
add_sum_of_values(struct stage *groups)
{
	struct stage *stage = groups->previous;
	int value = names_index(&stage->names, "value"), unit = names_index(&stage->names, "unit");

	if (value < 0 || unit < 0 || names_index(&groups->names, "value") >= 0 ||
	    !clues_is_time_unit(stage->table, stage->variables[unit].column))
		return 0;
	stage->is_guessing = true;
	unsigned term = add_total(groups, "time_us", "sum(convert(value, unit, \"us\"))");

	stage->is_guessing = false;
	return term;
}

static bool
is_among(const struct findings *findings, int column)
{
	for (size_t i = 0; i < findings->count; i++)
		if (findings->items[i].column == column)
			return true;
	return false;
}

/* Whether the column is summed, or the roofline step makes its like again from the totals. */
static bool
survives(const struct findings of[QUANTITIES], int column)
{
	bool has_time = is_summed(&of[QUANTITY_TIME]);
	bool has_intensity = is_summed(&of[QUANTITY_FLOP]) && is_summed(&of[QUANTITY_BYTES]);

	if (is_among(&of[QUANTITY_TIME], column))
		return has_time;
	return has_time && has_intensity &&
	       (is_among(&of[QUANTITY_RATE], column) || is_among(&of[QUANTITY_BANDWIDTH], column));
}

static void
warn_of_dropped(const struct stage *stage, const struct survey *survey)
{
	struct meaning *meanings = roofline_meanings(stage);
	struct names dropped = {0};
	struct buffer step = {0}, word = {0};

	buffer_add_string(&step, "typical = median(");
	for (int i = 0; i < (int)stage->names.count; i++) {
		const char *name = stage->names.items[i];

		if (!measure_is_time_or_rate(name, meanings[i]) || survives(survey->of, i) ||
		    names_index(&stage->next->names, name) >= 0)
			continue;
		if (dropped.count == 0)
			formula_add_finding(&step, &stage->names,
			                    (struct finding){name, i, meanings[i]});
		names_add(&dropped, span_of(arena_format(stage->arena, "\"%s\"", name)));
	}
	buffer_add_byte(&step, ')');
	formula_add_shell_word(&word, buffer_span(&step));
	char *list = names_join(&dropped);

	if (dropped.count)
		warning_at(
		    stage->place,
		    "the totals leave out %s, since rates cannot be added up and only one "
		    "time is summed; steps after -g, such as -e %s, take the place of the totals",
		    list, buffer_string(&word));
	free(list);
	free(meanings);
	names_free(&dropped);
	buffer_free(&step);
	buffer_free(&word);
}

void
totals_check_levels(const struct stage *stage, const struct names *keys)
{
	int level = columns_find(&stage->names, "memory_level", stage->place);
	bool is_key = false;

	for (size_t i = 0; i < keys->count; i++)
		is_key |= stage_require(stage, keys->items[i]) == level;
	if (level != NO_COLUMN && !is_key)
		warning_at(stage->place,
		           "if a kernel has a row for each memory_level, sums count it "
		           "several times; group by memory_level too");
}

struct stage *
totals_group(struct stage *stage, const struct names *keys)
{
	struct survey survey = roofline_survey(stage);
	struct stage *groups = group_like_with_like(stage, keys);
	int calls = find_calls(stage, &survey.of[QUANTITY_TIME]);
	const char *spread_test = roofline_spread_test(stage);

	if (spread_test) {
		struct node *test =
		    parse_own(arena_format(stage->arena, "!%s", spread_test), stage->arena);

		stage_add_action(stage,
		                 (struct action){ACTION_TEST, stage_bind(stage, test, TYPE_NUMBER),
		                                 .tally = &spreads});
	}
	warn_of_dropped(stage, &survey);
	add_total(groups, "rows", "count()");
	stage->totals.is_plain = true;
	stage->totals.flop_terms = add_sums(groups, &survey.of[QUANTITY_FLOP], calls);
	stage->totals.time_terms = add_sums(groups, &survey.of[QUANTITY_TIME], calls);
	if (survey.of[QUANTITY_TIME].count == 0)
		stage->totals.time_terms = add_sum_of_values(groups);
	add_sums(groups, &survey.of[QUANTITY_BYTES], calls);
	return groups;
}
