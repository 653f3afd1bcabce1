#include "plots/flame_tree.h"

#include <regex.h>
#include <stdlib.h>

#include "base/memory.h"
#include "exports/stack_line.h"
#include "measure/rows.h"
#include "schema/function_name.h"
#include "table/keys.h"

struct reader {
	struct plot *plot;
	struct forest forest;
	size_t node_capacity, tree_capacity;
	struct map edges, groups; /* number the nodes and the trees */
	struct buffer text;

	int stack, command, event, facet, samples, short_name, weights[PROFILES];

	const char *focus;
	regex_t pattern;
	bool *is_focus; /* by name */
	size_t focus_capacity;
};

static void
find_weights(struct reader *reader)
{
	static const char *const choices[][PROFILES] = {
	    {"time_us", "base_us"}, {"amount", "base_amount"}, {"count"}, {"samples"}};
	const struct table *table = reader->plot->table;
	const struct names *y = &reader->plot->settings->y;
	size_t i = 0;

	if (y->count > 1)
		die_usage("a flame graph takes one column in -y");
	while (i < LENGTH(choices) && table_find(table, choices[i][AFTER]) == NO_COLUMN)
		i++;
	if (!y->count && i == LENGTH(choices))
		die_at(table_place(table), "there is no time_us or count; name the weight with -y");
	const char *name = y->count ? y->items[0] : choices[i][AFTER];
	const char *base = y->count ? NULL : choices[i][BEFORE];

	reader->weights[AFTER] = table_require(table, name);
	reader->weights[BEFORE] = base ? table_find(table, base) : NO_COLUMN;
	reader->forest.profiles = reader->weights[BEFORE] == NO_COLUMN ? 1 : 2;
	reader->forest.unit = span_ends(span_of(name), "_us") ? NULL : name;
}

/* The pattern is tried on the whole name, and on the name without its parameters. */
static uint32_t
number_name(struct reader *reader, struct span text)
{
	struct map *names = &reader->forest.names;
	size_t count = names->count, name = map_add(names, text);

	if (name == count && reader->focus) {
		reader->text.length = 0;
		function_name_add(&reader->text, text);
		APPEND(reader->is_focus, count, reader->focus_capacity,
		       regexec(&reader->pattern, names->keys[name].text, 0, NULL, 0) == 0 ||
		           regexec(&reader->pattern, buffer_string(&reader->text), 0, NULL, 0) ==
		               0);
	}
	return (uint32_t)name;
}

static uint32_t
find_node(struct reader *reader, struct node node)
{
	struct forest *forest = &reader->forest;
	uint32_t edge[] = {node.tree, node.parent, node.name};
	size_t number = map_add(&reader->edges, BYTES_OF(edge));

	if (number == forest->node_count)
		APPEND(forest->nodes, forest->node_count, reader->node_capacity, node);
	return (uint32_t)number;
}

static uint32_t
find_child(struct reader *reader, uint32_t parent, uint32_t name)
{
	const struct node *node = &reader->forest.nodes[parent];

	return find_node(reader, (struct node){node->tree, parent, name, node->depth + 1});
}

static struct tree *
find_tree(struct reader *reader, struct span event, struct span facet)
{
	struct forest *forest = &reader->forest;
	size_t number = map_add(&reader->groups, KEY_JOIN(&reader->text, event, facet));

	if (number == forest->tree_count) {
		struct tree tree = {find_node(reader, (struct node){(uint32_t)number, UINT32_MAX}),
		                    arena_copy(&forest->arena, event),
		                    arena_copy(&forest->arena, facet)};

		APPEND(forest->trees, forest->tree_count, reader->tree_capacity, tree);
	}
	return &forest->trees[number];
}

/* The node at which the stack ends, or the root if the stack does not pass through the focus. */
static uint32_t
find_leaf(struct reader *reader, uint32_t root, struct span command, struct span stack)
{
	uint32_t node = root;

	if (reader->command != NO_COLUMN && !reader->focus)
		node = find_child(reader, root, number_name(reader, command));
	for (struct span frame; span_split(&stack, ';', &frame);) {
		uint32_t name = number_name(reader, frame.length ? frame : span_of("[unknown]"));

		if (node != root || !reader->focus || reader->is_focus[name])
			node = find_child(reader, node, name);
	}
	return node;
}

static void
read_row(struct reader *reader, struct batch *batch, size_t row)
{
	double weights[PROFILES] = {0};
	struct tree *tree = find_tree(reader, batch_optional_cell(batch, row, reader->event),
	                              batch_optional_cell(batch, row, reader->facet));
	struct span stack = batch_cell(batch, row, reader->stack);

	if (span_is(stack, LOST_SAMPLES)) {
		tree->lost += batch_real(batch, row, reader->samples);
		return;
	}
	for (int i = 0; i < reader->forest.profiles; i++) {
		weights[i] = batch_real(batch, row, reader->weights[i]);
		if (weights[i] < 0) {
			batch_reject(batch, row, reader->weights[i],
			             "a stack's weight is negative");
			return;
		}
		if (!plot_can_draw(reader->plot, batch, row, weights[i], false))
			return;
	}
	/* The row in which timerank --top adds up the rest has only a short name. */
	if (stack.length == 0)
		stack = batch_optional_cell(batch, row, reader->short_name);
	uint32_t leaf =
	    find_leaf(reader, tree->root, batch_optional_cell(batch, row, reader->command), stack);

	tree->samples += batch_real(batch, row, reader->samples);
	for (int i = 0; i < PROFILES; i++) {
		tree->whole[i] += weights[i];
		reader->forest.nodes[leaf].self[i] += leaf == tree->root ? 0 : weights[i];
	}
	if (isinf(100 * (tree->whole[AFTER] + tree->whole[BEFORE])))
		batch_fail(batch, row, NO_COLUMN, "the weights are too large to add up");
}

struct sibling {
	struct node *node;
	struct span name;
};

static int
compare_siblings(const void *left, const void *right)
{
	const struct sibling *a = left, *b = right;
	double a_size = a->node->total[AFTER] + a->node->total[BEFORE];
	double b_size = b->node->total[AFTER] + b->node->total[BEFORE];

	if (a->node->parent != b->node->parent)
		return COMPARE(a->node->parent, b->node->parent);
	return a_size != b_size ? COMPARE(b_size, a_size) : span_compare(a->name, b->name);
}

/* Parents have lower numbers, so totals run down the numbers, and starts run up them. */
static void
place_nodes(struct forest *forest)
{
	struct sibling *order = allocate(forest->node_count, sizeof *order);
	size_t count = 0;

	for (struct node *node = forest->nodes + forest->node_count; node-- > forest->nodes + 1;) {
		for (int i = 0; i < PROFILES && node->depth; i++)
			forest->nodes[node->parent].total[i] += node->total[i] += node->self[i];
		if (node->depth)
			order[count++] = (struct sibling){node, forest->names.keys[node->name]};
	}
	qsort(order, count, sizeof *order, compare_siblings);
	for (size_t at = 0; at < count; at++) {
		struct node *node = order[at].node, *left = at ? order[at - 1].node : NULL;

		for (int i = 0; i < PROFILES; i++)
			node->start[i] = left && left->parent == node->parent
			                     ? left->start[i] + left->total[i]
			                     : forest->nodes[node->parent].start[i];
	}
	free(order);
}

struct forest
forest_read(struct plot *plot, const char *focus)
{
	struct table *table = plot->table;
	const char *facet = plot->settings->facet;
	struct reader reader = {
	    plot,
	    .stack = table_require(table, "stack"),
	    .command = table_find(table, "command"),
	    .event = table_find(table, "event"),
	    .facet = facet ? table_require(table, facet) : NO_COLUMN,
	    .samples = table_find(table, "samples"),
	    .short_name = table_find(table, "short_name"),
	    .focus = focus,
	};
	size_t weighted = 0;

	if (focus && regcomp(&reader.pattern, focus, REG_EXTENDED | REG_NOSUB) != 0)
		die_usage("--focus takes a regular expression, and \"%s\" is not one", focus);
	find_weights(&reader);
	rows_select(table, ROWS_PARTS, NULL);
	for (struct batch *batch; (batch = table_next(table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_row(&reader, batch, row);
	for (size_t i = 0; i < reader.forest.node_count; i++)
		weighted +=
		    reader.forest.nodes[i].self[AFTER] + reader.forest.nodes[i].self[BEFORE] > 0;
	plot_require_marks(plot, weighted,
	                   focus ? "a function that matches --focus" : "a weight above zero");
	plot_require_panels(reader.forest.tree_count, "events or facets");
	reader.forest.has_commands = reader.command != NO_COLUMN && !focus;
	place_nodes(&reader.forest);
	if (focus)
		regfree(&reader.pattern);
	map_free(&reader.edges);
	map_free(&reader.groups);
	buffer_free(&reader.text);
	free(reader.is_focus);
	return reader.forest;
}

void
forest_free(struct forest *forest)
{
	map_free(&forest->names);
	arena_free(&forest->arena);
	free(forest->nodes);
	free(forest->trees);
}
