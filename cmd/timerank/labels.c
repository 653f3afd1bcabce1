#include "labels.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/key.h"
#include "schema/function_name.h"
#include "schema/kernel_name.h"
#include "schema/outputs/ranking.h"
#include "schema/shorten.h"

enum { SHORTEST_OP = 16 };

/* The columns of a key that have a meaning here. */
enum role { OP, SHAPE, KERNEL, FUNCTION, STACK, ROLES };

static const char *const role_names[ROLES] = {"op", "shape", "kernel", "function", "stack"};

struct key_columns {
	const struct names *names;
	int positions[ROLES];  /* or NO_COLUMN */
	struct buffer shorter; /* room for a key of shortened cells */
};

static struct span
cell_of(const struct key_columns *columns, struct span key, enum role role)
{
	struct span cell = {"", 0};

	for (int i = 0; i <= columns->positions[role]; i++)
		span_split(&key, '\t', &cell);
	return cell;
}

/* The op gives way to the shape.  First it loses the start that many of PyTorch's share. */
static void
add_op_and_shape(struct buffer *label, struct span op, struct span shape)
{
	static const char attention[] = "aten::_scaled_dot_product_";
	size_t room = SHORTEN_IN_TABLE - MIN(shape.length + 1, SHORTEN_IN_TABLE - SHORTEST_OP);

	if (span_starts(op, attention))
		op = span_after(op, strlen(attention));
	else if (span_starts(op, "aten::") && op.length > room)
		op = span_after(op, strlen("aten::"));
	shorten_add_text(label, op, room);
	buffer_add_byte(label, ' ');
	buffer_add_span(label, shape);
}

static void
add_cells(struct buffer *label, struct key_columns *columns, struct span key)
{
	struct buffer *shorter = &columns->shorter;

	shorter->length = 0;
	for (struct span cell; span_split(&key, '\t', &cell); buffer_add_byte(shorter, '\t')) {
		if (span_starts(cell, "aten::"))
			buffer_add_span(shorter, cell);
		else
			kernel_name_add(shorter, cell);
	}
	key_add_label(label, columns->names, buffer_span(shorter));
}

static struct span
leaf_of(struct span stack)
{
	struct span frame = stack;

	while (span_split(&stack, ';', &frame))
		continue;
	return frame;
}

static void
add_label(struct buffer *label, struct key_columns *columns, struct span key)
{
	struct span op = cell_of(columns, key, OP), shape = cell_of(columns, key, SHAPE);
	struct span kernel = cell_of(columns, key, KERNEL);
	bool is_alone = columns->names->count == 1;

	if (op.length && shape.length)
		add_op_and_shape(label, op, shape);
	else if (kernel.length && span_equal(kernel, op))
		buffer_add_span(label, op);
	else if (kernel.length)
		kernel_name_add(label, kernel);
	else if (is_alone && columns->positions[FUNCTION] == 0)
		function_name_add(label, key);
	else if (is_alone && columns->positions[STACK] == 0)
		function_name_add(label, leaf_of(key));
	else
		add_cells(label, columns, key);
	if (label->length == 0)
		buffer_add_string(label, "(no name)");
	if (span_is(buffer_span(label), RANKING_OTHERS))
		buffer_add_string(label, " [key]");
}

const char **
labels_choose(struct arena *arena, const struct names *columns, const struct ranked_key *ranked,
              size_t count)
{
	struct span *labels = allocate(count + 1, sizeof *labels);
	struct span *keys = allocate(count + 1, sizeof *keys);
	struct buffer label = {0};
	struct key_columns found = {columns};

	for (enum role role = 0; role < ROLES; role++) {
		found.positions[role] = NO_COLUMN;
		for (size_t i = columns->count; i-- > 0;)
			if (span_is_any_case(span_of(columns->items[i]), role_names[role]))
				found.positions[role] = (int)i;
	}
	for (size_t i = 0; i < count; i++) {
		keys[i] = ranked[i].key;
		label.length = 0;
		add_label(&label, &found, keys[i]);
		labels[i] = (struct span){arena_copy(arena, buffer_span(&label)), label.length};
	}
	const char **names = shorten_labels(arena, labels, keys, count, SHORTEN_IN_TABLE);

	buffer_free(&label);
	buffer_free(&found.shorter);
	free(labels);
	free(keys);
	return names;
}
