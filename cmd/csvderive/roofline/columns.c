#include "roofline/columns.h"

#include <stdlib.h>

#include "base/memory.h"
#include "expression/parse.h"
#include "schema/aliases.h"
#include "schema/header/clues.h"
#include "schema/header/formula.h"
#include "schema/header/words.h"

static bool
has_time_unit(const struct stage *stage)
{
	int position = clues_time_unit_column(&stage->names);

	if (position == NO_COLUMN)
		return false;
	if (stage->variables[position].column == NO_COLUMN)
		return clues_names_time_unit(stage->names.items[position]);
	return clues_is_time_unit(stage->table, stage->variables[position].column);
}

/* Looking past an empty first cell holds up a live pipe, so it is done only for a lacking unit. */
static struct clues
find_clues(struct table *table, int column, const char *name)
{
	if ((words_have_class(name, WORD_TIME) || words_have_class(name, WORD_SPEED)) &&
	    !words_have_class(name, WORD_OTHER) && meaning_of(name).quantity == QUANTITY_NONE)
		return clues_of_column(table, column, false);
	return (struct clues){table_unit(table, column), table_first_cell(table, column),
	                      .known_unit = clues_known_unit(table_header(table), column)};
}

bool
roofline_is_unclear_counter(const struct stage *stage, int position)
{
	const char *name = stage->names.items[position];

	return stage->variables[position].column != NO_COLUMN &&
	       !stage->variables[position].is_set && meaning_of(name).quantity == QUANTITY_FLOP &&
	       header_is_google_benchmark(&stage->names) &&
	       (span_is_any_case(span_of(name), "flops") ||
	        names_index(&stage->names, "bytes_per_second") >= 0);
}

static struct meaning
meaning_at(const struct stage *stage, int position, bool table_has_time_unit)
{
	const char *name = stage->names.items[position];
	struct variable variable = stage->variables[position];
	struct clues clues = {0};

	if (roofline_is_unclear_counter(stage, position))
		return (struct meaning){QUANTITY_NONE};
	if (variable.column != NO_COLUMN)
		clues = find_clues(stage->table, variable.column, name);
	else
		clues.unit_row = variable.unit;
	/* A step that sets "time" may well have applied time_unit itself. */
	clues.has_time_unit = table_has_time_unit && !(variable.is_set && !stage->previous &&
	                                               meaning_of(name).assumed_unit);
	struct meaning meaning = clues_meaning(name, clues);

	/* So -e settles a tie even between tflops and TFLOPS. */
	if (variable.is_set && meaning.quantity != QUANTITY_NONE &&
	    strcmp(name, meaning_standards[meaning.quantity].name) == 0)
		meaning.rank = -1;
	return meaning;
}

struct meaning *
roofline_meanings(const struct stage *stage)
{
	struct meaning *meanings = allocate(stage->names.count + 1, sizeof *meanings);
	bool table_has_time_unit = has_time_unit(stage);

	for (size_t i = 0; i < stage->names.count; i++)
		meanings[i] = meaning_at(stage, (int)i, table_has_time_unit);
	return meanings;
}

struct survey
roofline_survey(const struct stage *stage)
{
	struct meaning *meanings = roofline_meanings(stage);
	struct survey survey = survey_columns(&stage->names, meanings);

	free(meanings);
	return survey;
}

const char *
roofline_standard_value(struct stage *stage, struct finding finding)
{
	struct buffer text = {0};

	formula_add_finding(&text, &stage->names, finding);
	formula_add_scale(&text, formula_unit(finding),
	                  meaning_standards[finding.meaning.quantity].unit);
	return stage_keep_text(stage, &text);
}

const char *
roofline_spread_test(const struct stage *stage)
{
	return header_is_google_benchmark(&stage->names) ? "_is_spread()" : NULL;
}

struct node *
roofline_bind(struct stage *stage, const char *text)
{
	if (roofline_spread_test(stage))
		text = arena_format(stage->arena, "_is_spread() ? missing : %s", text);
	return stage_bind(stage, parse_own(text, stage->arena), TYPE_NUMBER);
}
