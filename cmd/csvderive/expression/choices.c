/* What evaluates an argument only for the rows that need it: && || ?: and coalesce. */
#include "expression/node.h"

static bool
is_missing(struct frame *frame, const struct node *node, struct number value, size_t row)
{
	if (value.kind != NUMBER_TEXT)
		return value.kind == NUMBER_MISSING;
	if (node->type == TYPE_TEXT)
		return frame_text(frame, value, row).length == 0;
	return frame_try_number(frame, value, row).kind == NUMBER_MISSING;
}

static inline bool
is_truth(struct number value, bool truth)
{
	return value.kind != NUMBER_MISSING && value_is_true(value) == truth;
}

/* As in SQL: one side can decide the result, even if the other is missing. */
static const struct number *
join(struct frame *frame, const struct node *node, const bool *wanted, struct number *out)
{
	bool decisive = node->function->code, *undecided = frame_scratch(frame);
	const struct number *left = evaluate(frame, node->arguments[0], wanted, out);

	for (size_t row = 0; row < frame->rows; row++)
		undecided[row] = wanted[row] && !is_truth(left[row], decisive);
	const struct number *right = evaluate_argument(frame, node, 1, undecided);

	for (size_t row = 0; row < frame->rows; row++)
		if (!undecided[row] || is_truth(right[row], decisive))
			out[row] = value_integer(decisive);
		else if (left[row].kind == NUMBER_MISSING || right[row].kind == NUMBER_MISSING)
			out[row] = MISSING;
		else
			out[row] = value_integer(!decisive);
	return out;
}

static const struct number *
choose(struct frame *frame, const struct node *node, const bool *wanted, struct number *out)
{
	const struct number *test = evaluate(frame, node->arguments[0], wanted, out);
	bool *first = frame_scratch(frame), *second = frame_scratch(frame);

	for (size_t row = 0; row < frame->rows; row++) {
		first[row] = wanted[row] && is_truth(test[row], true);
		second[row] = wanted[row] && is_truth(test[row], false);
	}
	const struct number *if_true = evaluate_argument(frame, node, 1, first);
	const struct number *if_false = evaluate_argument(frame, node, 2, second);

	for (size_t row = 0; row < frame->rows; row++)
		out[row] = first[row] ? if_true[row] : second[row] ? if_false[row] : MISSING;
	return out;
}

static const struct number *
coalesce(struct frame *frame, const struct node *node, const bool *wanted, struct number *out)
{
	bool *open = memcpy(frame_scratch(frame), wanted, frame->rows), any_open = true;
	struct number *room = frame_scratch(frame);

	for (size_t i = 0; i < node->count && any_open; i++) {
		const struct number *values = evaluate(frame, node->arguments[i], open, room);

		any_open = false;
		for (size_t row = 0; row < frame->rows; row++) {
			bool found = open[row] && !is_missing(frame, node, values[row], row);

			if (found || i == 0)
				out[row] = found ? values[row] : MISSING;
			open[row] &= !found;
			any_open |= open[row];
		}
	}
	return out;
}

static const struct number *
present(struct frame *frame, const struct node *node, const bool *wanted, struct number *out)
{
	const struct number *values = evaluate(frame, node->arguments[0], wanted, out);

	for (size_t row = 0; row < frame->rows; row++)
		out[row] = value_integer(wanted[row] &&
		                         !is_missing(frame, node->arguments[0], values[row], row));
	return out;
}

/* The first argument, with a warning the first time that a row needs it. */
static const struct number *
assume(struct frame *frame, const struct node *node, const bool *wanted, struct number *out)
{
	const bool *first = memchr(wanted, true, frame->rows);

	if (first)
		frame_warn(frame, (size_t)(first - wanted), node->tally,
		           node->arguments[1]->text.text);
	return evaluate(frame, node->arguments[0], wanted, out);
}

static const char *
check_assumption(struct node *call, struct arena *arena)
{
	call->tally = arena_allocate(arena, sizeof *call->tally);
	return node_is_text(call->arguments[1]) ? NULL
	                                        : "assume takes a value, and a warning in quotes";
}

static struct number
stop(const struct call *call)
{
	frame_fail(call->frame, call->row, arena_copy(&call->frame->arena, call_text(call, 0)));
	return MISSING;
}

const struct function choice_functions[] = {
    {"&&", 2, 2, TYPING_NUMBERS, join, .code = false},
    {"||", 2, 2, TYPING_NUMBERS, join, .code = true},
    {"?", 3, 3, TYPING_CHOICE, choose},
    {"coalesce", 1, SIZE_MAX, TYPING_ALTERNATIVES, coalesce},
    {"present", 1, 1, TYPING_READING, present},
    {"assume", 2, 2, TYPING_CELL, assume, .check = check_assumption},
    {"stop", 1, 1, TYPING_CELL, evaluate_by_row, stop},
    {0},
};
