#include "compile.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/rows.h"
#include "roofline/columns.h"
#include "roofline/roofline.h"
#include "roofline/totals.h"
#include "schema/aliases.h"
#include "schema/header/clues.h"

static struct stage *
add_step(struct stage *stage, const struct step *step, bool is_last)
{
	switch (step->kind) {
	case STEP_SET:
		stage_set(stage, step->name, step->expression);
		break;
	case STEP_WHERE:
		stage_add_action(
		    stage,
		    (struct action){ACTION_TEST, stage_bind(stage, step->expression, TYPE_NUMBER)});
		break;
	case STEP_OVER:
		stage_over(stage, &step->columns);
		break;
	case STEP_END_OVER:
		stage->over = (struct grouping){0};
		break;
	case STEP_DROP:
		stage_drop(stage, &step->columns);
		break;
	case STEP_GROUP:
		if (is_last)
			return totals_group(stage, &step->columns);
		totals_check_levels(stage, &step->columns);
		return stage_group(stage, &step->columns);
	}
	return stage;
}

/* Columns that would be neither written nor sorted by are not worth an error or a warning. */
static bool
needs_roofline(const struct script *script)
{
	const struct names *kept = script_kept(script);
	bool is_kept = kept->count == 0;

	for (size_t i = 0; i < script->sort.count; i++) {
		const char *name = script->sort.items[i];

		is_kept |= span_is_listed(span_of(name + (*name == '-')), ROOFLINE_RESULTS);
	}
	for (size_t i = 0; i < kept->count; i++)
		is_kept |= span_is_listed(span_of(kept->items[i]), ROOFLINE_RESULTS);
	return is_kept && !script->no_roofline;
}

bool
compile_ignores(const void *context, struct span column)
{
	const struct script *script = context;
	bool has_totals = script->count && script->steps[script->count - 1].kind == STEP_GROUP;

	if ((!script->is_grouped && !script_kept(script)->count) ||
	    names_have(&script->named, column))
		return false;
	if (!has_totals && (script->is_grouped || !needs_roofline(script)))
		return true;
	char *name = span_copy(column);
	bool is_quantity = meaning_of(name).quantity != QUANTITY_NONE;

	free(name);
	return !is_quantity && !span_is_listed(column, "time_unit " TOTALS_UNLIKE);
}

/* A column whose unit differs from row to row is compared in one unit. */
static struct sort_key
find_sort_key(struct stage *stage, const char *name)
{
	bool falls = *name == '-' && names_index(&stage->names, name) < 0;
	int position = stage_require(stage, name + falls);
	struct meaning *meanings = roofline_meanings(stage);
	struct finding column = {name, position, meanings[position]};

	free(meanings);
	if (column.meaning.quantity != QUANTITY_TIME ||
	    column.meaning.unit_source != UNIT_FROM_COLUMN)
		return (struct sort_key){stage->variables[position], falls};
	return (struct sort_key){
	    stage_compute(stage, roofline_bind(stage, roofline_standard_value(stage, column))),
	    falls};
}

static void
add_order(struct stage *stage, const struct script *script)
{
	struct order *order = &stage->order;

	order->keys = allocate(script->sort.count + 1, sizeof *order->keys);
	for (; order->key_count < script->sort.count; order->key_count++)
		order->keys[order->key_count] =
		    find_sort_key(stage, script->sort.items[order->key_count]);
	if (script->top || order->key_count)
		order->limit = script->top ? (size_t)script->top : SIZE_MAX;
}

static void
warn_of_absent(const struct stage *stage)
{
	char *list = names_join(&stage->absent);

	if (stage->absent.count == 1)
		warning_at(stage->place, "there is no column \"%s\", so it is taken as missing",
		           list);
	else if (stage->absent.count)
		warning_at(stage->place,
		           "these columns are absent, so they are taken as missing: %s", list);
	free(list);
}

/* Steps see a time's bare number, which misleads if they ignore a time_unit column that varies. */
static void
watch_time_unit(struct stage *stage, const struct script *script)
{
	int units = clues_time_unit_column(&stage->names);

	if (units == NO_COLUMN || !script->count ||
	    names_have(&script->named, span_of(stage->names.items[units])))
		return;
	struct meaning *meanings = roofline_meanings(stage);
	bool is_used = false;

	for (size_t i = 0; i < stage->names.count; i++)
		is_used |= meanings[i].unit_source == UNIT_FROM_COLUMN &&
		           names_have(&script->named, span_of(stage->names.items[i]));
	free(meanings);
	if (!is_used)
		return;
	const char *name = stage->names.items[units];
	const char *check = arena_format(
	    stage->arena,
	    "!present(`%s`) || `%s` == \"%.*s\" ? 0 : assume(0, 'the unit of time changes here, "
	    "but steps see only the number; convert(COLUMN, `%s`, \"us\") gives one unit')",
	    name, name, SPAN_ARGS(table_sample_cell(stage->table, units)), name);

	stage_compute(stage, roofline_bind(stage, check));
}

/* Without the unit that the row of units gave it, later filters would take `time` as microseconds.
 */
static void
refuse_lost_unit(const struct stage *stage, const char *name)
{
	const struct stage *first = stage;

	while (first->previous)
		first = first->previous;
	int column = span_is_any_case(span_of(name), "time")
	                 ? names_index(table_header(first->table), name)
	                 : NO_COLUMN;
	struct span unit = column == NO_COLUMN ? span_of("") : table_unit(first->table, column);

	if (unit.length && !span_is(unit, "us"))
		die_usage("a step replaces \"%s\", which is in %.*s, and its result has no unit; "
		          "name the result with one, as in time_%.*s = ...",
		          name, SPAN_ARGS(unit), SPAN_ARGS(unit));
}

static void
plan_columns(struct plan *plan, struct names *units, const struct stage *stage,
             const struct names *kept)
{
	for (size_t i = 0; i < (kept->count ? kept->count : stage->names.count); i++) {
		size_t position = kept->count ? (size_t)stage_require(stage, kept->items[i]) : i;
		struct variable variable = stage->variables[position];

		if (!variable.unit.length && variable.is_set)
			refuse_lost_unit(stage, stage->names.items[position]);
		names_add(units, variable.unit.length ? variable.unit : span_of(""));
		if (variable.column == NO_COLUMN)
			plan_compute(plan, stage->names.items[position], variable.slot);
		else
			plan_copy(plan, stage->names.items[position], variable.column);
	}
	if (plan->header.count == 0)
		die_usage("these steps leave no column to write; add one with -e");
}

/* Whether the only unit worth stating is that of the time which the roofline step made time_us. */
static bool
units_are_settled(const struct stage *stage, const struct plan *plan, const struct names *units)
{
	int added = names_index(&stage->names, "time_us");
	size_t stated = 0;

	if (added < 0 || stage->previous || stage->variables[added].is_set ||
	    stage->variables[added].column != NO_COLUMN ||
	    names_index(&plan->header, "time_us") < 0)
		return false;
	for (size_t i = 0; i < units->count; i++)
		stated += *units->items[i] &&
		          !span_is_listed(span_of(units->items[i]), "flop b byte bytes");
	return stated == 1 && plan->header.count == stage->names.count;
}

/* Aggregates and the roofline step must know the totals, statistics and job steps among the rows.
 */
static void
mark_rows(const struct stage *first)
{
	struct names keys = {0};

	for (size_t i = 0; first->next && !first->last_pass && i < first->grouping.key_count; i++)
		if (first->grouping.keys[i].column != NO_COLUMN)
			names_add(
			    &keys,
			    span_of(
			        table_header(first->table)->items[first->grouping.keys[i].column]));
	if (first->next || first->last_pass ||
	    header_is_google_benchmark(table_header(first->table)))
		rows_select(first->table, ROWS_ALL, &keys);
	names_free(&keys);
}

struct stage *
compile(struct script *script, struct table *table, struct plan *plan, struct names *units)
{
	struct stage *first = stage_first(table, &script->arena), *last = first;

	watch_time_unit(first, script);
	for (size_t i = 0; i < script->count; i++)
		last = add_step(last, &script->steps[i], i + 1 == script->count);
	for (const struct stage *stage = first; stage != last; stage = stage->next)
		warn_of_absent(stage);
	warn_of_absent(last);
	if (needs_roofline(script))
		roofline_add(last);
	add_order(last, script);
	plan_columns(plan, units, last, script_kept(script));
	if (units_are_settled(last, plan, units))
		names_free(units);
	mark_rows(first);
	return first;
}
