/*
 * An expression as a tree.  The parser builds it, the binder gives its names their columns and
 * its nodes their types, and each node is then evaluated for all of a frame's rows at once.
 */
#ifndef EXPRESSION_NODE_H
#define EXPRESSION_NODE_H

#include "expression/frame.h"

/* A cell is TYPE_ANY: it is a number where one is needed, and text where that is. */
enum type { TYPE_ANY, TYPE_NUMBER, TYPE_TEXT };

enum node_kind {
	NODE_CONSTANT,
	NODE_NAME,
	NODE_EXPECTED_NAME, /* col("name") */
	NODE_OPTIONAL_NAME, /* optional("name", ...) */
	NODE_CALL,          /* of a function or an operator */
	NODE_AGGREGATE,
};

struct node;

/*
 * Returns a value for each row, in `out` or elsewhere.  Only the wanted rows' values mean anything,
 * and only they can raise a complaint, so the branch not taken never fails.
 */
typedef const struct number *evaluator(struct frame *frame, const struct node *node,
                                       const bool *wanted, struct number *out);

struct node {
	enum node_kind kind;
	enum type type;
	evaluator *evaluate;
	struct node **arguments;
	size_t count;
	int height;

	struct number constant;
	struct span
	    text; /* a name, a text constant or an aggregate as written, followed by a NUL */
	const struct function *function;
	const struct aggregate *aggregate;
	int column, slot;    /* the input column, and the frame's register */
	struct tally *tally; /* for assume() */
	struct span unit;    /* of a column, or of an aggregate of one */
};

static inline bool
node_is_text(const struct node *node)
{
	return node->kind == NODE_CONSTANT && node->type == TYPE_TEXT;
}

/* One row's arguments. */
struct call {
	struct frame *frame;
	const struct node *node;
	const struct number *arguments;
	size_t count, row;
};

static inline struct span
call_text(const struct call *call, size_t index)
{
	return frame_text(call->frame, call->arguments[index], call->row);
}

/* How the types of a function's arguments and result are decided. */
enum typing {
	TYPING_NUMBERS,      /* numbers to a number */
	TYPING_TEXTS,        /* anything, to text */
	TYPING_CELL,         /* anything, to what is a number or text as a cell is */
	TYPING_READING,      /* anything, to a number */
	TYPING_COMPARISON,   /* as numbers if either is one */
	TYPING_CHOICE,       /* a number, and two of anything */
	TYPING_ALTERNATIVES, /* numbers if any is one */
};

struct function {
	const char *name;
	size_t fewest, most; /* arguments */
	enum typing typing;
	evaluator *evaluate;

	/* What the evaluator needs. */
	struct number (*row)(const struct call *call);
	double (*real)(double);
	int code;

	/* If set, this sees each call once it is parsed, and returns what is wrong with it, or
	 * NULL. */
	const char *(*check)(struct node *call, struct arena *arena);
};

/* Each ends with an entry that has no name. */
extern const struct function operators[], number_functions[], text_functions[], choice_functions[],
    unit_functions[];

/* Evaluators of leaves: a constant, a cell, a column as numbers, and a register. */
evaluator evaluate_constant, evaluate_cell, evaluate_column, evaluate_register;

/* file(), which only the input's rows have. */
evaluator evaluate_file;

/* Makes a number of its one argument. */
evaluator evaluate_as_number;

/* Calls function->row for each wanted row. */
evaluator evaluate_by_row;

static inline const struct number *
evaluate(struct frame *frame, const struct node *node, const bool *wanted, struct number *out)
{
	size_t used = frame->scratch_used;
	const struct number *values = node->evaluate(frame, node, wanted, out);

	frame->scratch_used = used;
	return values;
}

/* The same into scratch room, which lasts until the caller's own evaluation ends. */
static inline const struct number *
evaluate_argument(struct frame *frame, const struct node *node, size_t index, const bool *wanted)
{
	return evaluate(frame, node->arguments[index], wanted, frame_scratch(frame));
}

#endif
