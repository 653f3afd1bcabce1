#include "stage.h"

#include <stdlib.h>

#include "base/memory.h"
#include "expression/aggregates.h"
#include "schema/aliases.h"

static struct stage *
new_stage(struct table *table, struct arena *arena)
{
	struct stage *stage = allocate(1, sizeof *stage);

	stage->table = table;
	stage->place = table_place(table);
	stage->arena = arena;
	return stage;
}

struct stage *
stage_first(struct table *table, struct arena *arena)
{
	const struct names *header = table_header(table);
	struct stage *stage = new_stage(table, arena);

	stage->column_slots = allocate(header->count, sizeof *stage->column_slots);
	for (size_t i = 0; i < header->count; i++)
		stage_name(stage, NO_COLUMN, header->items[i],
		           (struct variable){(int)i, .unit = table_unit(table, (int)i)});
	return stage;
}

void
stage_free(struct stage *stage)
{
	while (stage) {
		struct stage *next = stage->next;

		names_free(&stage->names);
		names_free(&stage->absent);
		free(stage->variables);
		free(stage->actions);
		free(stage->grouping.summaries);
		while (stage->window_count)
			free(stage->windows[--stage->window_count].summaries);
		free(stage->windows);
		free(stage->slot_passes);
		free(stage->order.keys);
		free(stage->column_slots);
		free(stage);
		stage = next;
	}
}

static struct variable
new_variable(struct stage *stage, enum type type)
{
	APPEND(stage->slot_passes, stage->slot_count, stage->slot_capacity, 0);
	return (struct variable){NO_COLUMN, (int)stage->slot_count - 1, type};
}

int
stage_require(const struct stage *stage, const char *name)
{
	struct place place = stage->place;

	if (stage->previous && columns_find(&stage->names, name, place) == NO_COLUMN &&
	    columns_find(&stage->previous->names, name, place) != NO_COLUMN) {
		place.column = name;
		die_at(place, "a group has many values of this; group by it too, or put it in an "
		              "aggregate such as first() or sum()");
	}
	if (span_is_listed(span_of(name), ROOFLINE_RESULTS) &&
	    columns_find(&stage->names, name, place) == NO_COLUMN)
		complain_at(
		    place,
		    "the roofline step sets \"%s\" only after all other steps, and only if the "
		    "header gives an intensity; to use it in a step, pipe into a second csvderive",
		    name);
	return columns_require(&stage->names, name, place);
}

struct stage *
stage_group(struct stage *stage, const struct names *keys)
{
	struct stage *next = stage->next = new_stage(stage->table, stage->arena);
	struct variable *variables = arena_allocate(stage->arena, keys->count * sizeof *variables);

	next->previous = stage;
	stage->grouping.keys = variables;
	for (size_t i = 0; i < keys->count; i++) {
		int position = stage_require(stage, keys->items[i]);

		if (names_index(&next->names, stage->names.items[position]) >= 0)
			continue;
		struct variable key = new_variable(next, TYPE_ANY);

		key.unit = stage->variables[position].unit;
		variables[stage->grouping.key_count++] = stage->variables[position];
		stage_name(next, NO_COLUMN, stage->names.items[position], key);
	}
	return next;
}

void
stage_over(struct stage *stage, const struct names *keys)
{
	struct variable *variables = arena_allocate(stage->arena, keys->count * sizeof *variables);

	stage->over = (struct grouping){variables, .key_count = keys->count};
	for (size_t i = 0; i < keys->count; i++) {
		variables[i] = stage->variables[stage_require(stage, keys->items[i])];
		if (variables[i].column == NO_COLUMN)
			stage->over.pass =
			    MAX(stage->over.pass, stage->slot_passes[variables[i].slot]);
	}
}

void
stage_drop(struct stage *stage, const struct names *columns)
{
	for (size_t i = 0; i < columns->count; i++) {
		size_t at = (size_t)stage_require(stage, columns->items[i]);

		free(stage->names.items[at]);
		for (stage->names.count--; at < stage->names.count; at++) {
			stage->names.items[at] = stage->names.items[at + 1];
			stage->variables[at] = stage->variables[at + 1];
		}
	}
}

void
stage_name(struct stage *stage, int position, const char *name, struct variable variable)
{
	if (position == NO_COLUMN) {
		position = (int)stage->names.count;
		names_add(&stage->names, span_of(name));
		stage->variables = reserve(stage->variables, &stage->variable_capacity,
		                           stage->names.count, sizeof variable);
	} else {
		free(stage->names.items[position]);
		stage->names.items[position] = string_copy(name);
	}
	stage->variables[position] = variable;
}

/* The first pass in which a bound expression can be evaluated. */
static int
pass_of(const struct stage *stage, const struct node *node)
{
	int pass = 0;

	if (!node)
		return 0;
	if (node->evaluate == evaluate_register)
		return stage->slot_passes[node->slot];
	for (size_t i = 0; node->kind == NODE_CALL && i < node->count; i++) {
		int needed = pass_of(stage, node->arguments[i]);

		pass = MAX(pass, needed);
	}
	return pass;
}

/* A test waits for all the actions before it, so that it drops no row that they have yet to see. */
void
stage_add_action(struct stage *stage, struct action action)
{
	int value_pass = pass_of(stage, action.value), other_pass = pass_of(stage, action.other);

	if (action.kind == ACTION_TEST)
		stage->test_pass = stage->last_pass;
	action.pass = MAX(MAX(action.pass, stage->test_pass), MAX(value_pass, other_pass));
	stage->last_pass = MAX(stage->last_pass, action.pass);
	if (action.kind == ACTION_STORE)
		stage->slot_passes[action.slot] = action.pass;
	APPEND(stage->actions, stage->action_count, stage->action_capacity, action);
}

const char *
stage_keep_text(struct stage *stage, struct buffer *text)
{
	const char *copy = arena_copy(stage->arena, buffer_span(text));

	buffer_free(text);
	return copy;
}

static struct variable
store(struct stage *stage, const struct node *node)
{
	struct variable variable = new_variable(stage, node->type);

	stage_add_action(stage, (struct action){ACTION_STORE, node, .slot = variable.slot,
	                                        .is_guess = stage->is_guessing});
	return variable;
}

struct variable
stage_compute(struct stage *stage, const struct node *node)
{
	if (node->evaluate == evaluate_cell)
		return (struct variable){node->column, .unit = node->unit};
	if (node->evaluate == evaluate_register)
		return (struct variable){NO_COLUMN, node->slot, node->type, .unit = node->unit};
	return store(stage, node);
}

/*
 * Only the exact name is replaced, so that n and N can both be columns.  If the name is repeated,
 * the others become name#2 and so on, which leaves no doubt about the one that was set.
 */
void
stage_set(struct stage *stage, const char *name, struct node *expression)
{
	struct variable variable = stage_compute(stage, stage_bind(stage, expression, TYPE_ANY));
	int first = names_index(&stage->names, name), count = 1;

	variable.is_set = true;
	for (int i = first + 1; first != NO_COLUMN && i < (int)stage->names.count; i++)
		if (strcmp(stage->names.items[i], name) == 0)
			stage_name(stage, i, arena_format(stage->arena, "%s#%d", name, ++count),
			           stage->variables[i]);
	stage_name(stage, first, name, variable);
}

static void
bind_variable(struct node *node, struct variable variable)
{
	node->evaluate = variable.column == NO_COLUMN ? evaluate_register : evaluate_cell;
	node->column = variable.column;
	node->slot = variable.slot;
	node->type = variable.type;
	node->unit = variable.unit;
}

/* col() and optional(): the first of their names that is a column, or else a missing value. */
static void
bind_optional_name(struct stage *stage, struct node *node)
{
	struct span first = node->arguments[0]->text;

	for (size_t i = 0; i < node->count; i++) {
		int position =
		    columns_find(&stage->names, node->arguments[i]->text.text, stage->place);

		if (position != NO_COLUMN) {
			bind_variable(node, stage->variables[position]);
			return;
		}
	}
	if (node->kind == NODE_EXPECTED_NAME && names_index(&stage->absent, first.text) < 0)
		names_add(&stage->absent, first);
	*node = (struct node){NODE_CONSTANT, TYPE_ANY, evaluate_constant, .constant = MISSING};
}

/* Aggregates share a window if they have the same keys and their arguments are ready together. */
static struct grouping *
find_window(struct stage *stage, struct summary summary)
{
	struct grouping wanted = stage->over;

	wanted.pass = MAX(wanted.pass, stage->slot_passes[summary.argument_slot]);
	wanted.is_running = aggregate_is_running(summary.aggregate);
	int result_pass = stage->slot_passes[summary.result_slot] =
	    wanted.pass + !wanted.is_running;

	for (size_t i = 0; i < stage->window_count && !wanted.is_running; i++) {
		struct grouping *window = &stage->windows[i];

		if (window->keys == wanted.keys && window->pass == wanted.pass &&
		    !window->is_running)
			return window;
	}
	stage_add_action(stage, (struct action){ACTION_WINDOW, .slot = (int)stage->window_count,
	                                        .pass = result_pass});
	APPEND(stage->windows, stage->window_count, stage->window_capacity, wanted);
	return &stage->windows[stage->window_count - 1];
}

/* After -g, an aggregate's argument is bound to the rows that were grouped. */
static void
bind_aggregate(struct stage *stage, struct node *node)
{
	const struct aggregate *aggregate = node->aggregate;
	bool is_window = stage->over.keys || aggregate_is_running(aggregate);
	bool counts =
	    aggregate == &aggregates[AGGREGATE_COUNT] || aggregate == &aggregates[AGGREGATE_ROW];
	struct stage *rows = is_window ? stage : stage->previous;
	const struct node *argument = stage_bind(rows, node->arguments[0], aggregate->type);
	struct variable result = new_variable(stage, counts ? TYPE_NUMBER : argument->type);
	struct summary summary = {aggregate, store(rows, argument).slot, result.slot,
	                          number_value(node->arguments[node->count - 1]->constant),
	                          node->text};
	struct grouping *grouping = is_window ? find_window(stage, summary) : &rows->grouping;

	APPEND(grouping->summaries, grouping->summary_count, grouping->summary_capacity, summary);
	result.unit = counts ? result.unit : argument->unit;
	bind_variable(node, result);
}

static void make_number(struct stage *stage, struct node *node);

static void
make_numbers(struct stage *stage, struct node *node)
{
	for (size_t i = 0; i < node->count; i++)
		make_number(stage, node->arguments[i]);
	node->type = TYPE_NUMBER;
}

/* The conversion moves down to the columns where it can, since they convert fastest. */
static void
make_number(struct stage *stage, struct node *node)
{
	if (node->type == TYPE_NUMBER)
		return;
	if (node->evaluate == evaluate_cell) {
		int *slot = &stage->column_slots[node->column];

		if (*slot == 0)
			*slot = 1 + new_variable(stage, TYPE_NUMBER).slot;
		node->slot = *slot - 1;
		node->evaluate = evaluate_column;
		node->type = TYPE_NUMBER;
	} else if (node->kind == NODE_CALL && (node->function->typing == TYPING_CHOICE ||
	                                       node->function->typing == TYPING_ALTERNATIVES)) {
		make_numbers(stage, node);
	} else {
		struct node *inner = arena_allocate(stage->arena, sizeof *inner);

		*inner = *node;
		*node = (struct node){NODE_CALL,
		                      TYPE_NUMBER,
		                      evaluate_as_number,
		                      arena_allocate(stage->arena, sizeof inner),
		                      1,
		                      .unit = inner->unit};
		node->arguments[0] = inner;
	}
}

static size_t
count_typed(const struct node *node, size_t first, enum type type)
{
	size_t count = 0;

	for (size_t i = first; i < node->count; i++)
		count += node->arguments[i]->type == type;
	return count;
}

static void
bind_call(struct stage *stage, struct node *node)
{
	enum typing typing = node->function->typing;
	size_t first = typing == TYPING_CHOICE; /* of the arguments that decide the type */

	for (size_t i = 0; i < node->count; i++)
		stage_bind(stage, node->arguments[i], i < first ? TYPE_NUMBER : TYPE_ANY);
	size_t numbers = count_typed(node, first, TYPE_NUMBER),
	       texts = count_typed(node, first, TYPE_TEXT);

	node->evaluate = node->function->evaluate;
	if (node->evaluate == evaluate_file && stage->previous)
		die_usage(
		    "a group has no file(); write first(file()), or before -g, -e 'file = file()'");
	if (typing == TYPING_NUMBERS || (typing == TYPING_COMPARISON && numbers) ||
	    (typing == TYPING_ALTERNATIVES && numbers && !texts) ||
	    (typing == TYPING_CHOICE && numbers == 2))
		make_numbers(stage, node);
	else if (typing == TYPING_READING || typing == TYPING_COMPARISON)
		node->type = TYPE_NUMBER;
	else
		node->type = typing == TYPING_TEXTS || (typing != TYPING_CELL && texts && !numbers)
		                 ? TYPE_TEXT
		                 : TYPE_ANY;
}

/* In State == COMPLETED, the quotes were forgotten, or the shell took them away. */
static void
suggest_quotes(const struct stage *stage, const char *name)
{
	const struct names *header = table_header(stage->table);

	if (columns_find(&stage->names, name, stage->place) != NO_COLUMN || stage->previous)
		return;
	for (int column = 0; column < (int)header->count; column++) {
		if (span_is(table_first_cell(stage->table, column), name)) {
			complain_at(stage->place,
			            "to compare with text, put it in quotes, as in '%s == \"%s\"'",
			            header->items[column], name);
			return;
		}
	}
}

struct node *
stage_bind(struct stage *stage, struct node *node, enum type wanted)
{
	switch (node->kind) {
	case NODE_CONSTANT:
		node->evaluate = evaluate_constant;
		break;
	case NODE_NAME:
		suggest_quotes(stage, node->text.text);
		bind_variable(node, stage->variables[stage_require(stage, node->text.text)]);
		break;
	case NODE_EXPECTED_NAME:
	case NODE_OPTIONAL_NAME:
		bind_optional_name(stage, node);
		break;
	case NODE_CALL:
		bind_call(stage, node);
		break;
	case NODE_AGGREGATE:
		bind_aggregate(stage, node);
		break;
	}
	if (wanted == TYPE_NUMBER)
		make_number(stage, node);
	return node;
}
