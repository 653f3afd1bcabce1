/*
 * A run of steps between groupings, bound to its columns.  The first stage's rows are the input's.
 * Each later one's are the groups that the stage before it made.
 *
 * An aggregate after --over needs all the rows before any row can use it, so such a stage goes over
 * its rows several times.  Each action knows the first pass in which it can run.
 */
#ifndef CSVDERIVE_STAGE_H
#define CSVDERIVE_STAGE_H

#include "expression/node.h"
#include "table/table.h"

/* A column as the steps see it: one of the input's, or else a register's values. */
struct variable {
	int column; /* or NO_COLUMN */
	int slot;
	enum type type;
	bool is_set;      /* by one of the user's steps */
	struct span unit; /* from the row of units, for as long as the values are in it */
};

enum action_kind {
	ACTION_STORE,   /* the value, in the register */
	ACTION_TEST,    /* drop the rows where it is not true, counting them if there is a tally */
	ACTION_COMPARE, /* warn of an early row where it and `other` disagree */
	ACTION_COUNT_ZEROS, /* in the tally */
	ACTION_WINDOW,      /* give each row the results of the window whose number is `slot` */
};

struct action {
	enum action_kind kind;
	const struct node *value, *other;
	int slot;
	struct tally *tally;
	const char *name, *value_text, *other_text; /* for that warning */
	bool is_guess; /* the user did not ask for this value, so a bad cell is only a warning */
	int pass;
};

/* An aggregate's argument and result are in registers.  After -g the result is the next stage's. */
struct summary {
	const struct aggregate *aggregate;
	int argument_slot, result_slot;
	double fraction;  /* of a quantile */
	struct span text; /* as written */
};

/*
 * The keys that put rows in groups, and what is computed over each group.  A stage that ends in -g
 * has one.  It also has a window for each running function, such as fill, and one for each set of
 * aggregates after --over that can be gathered together.
 */
struct grouping {
	const struct variable *keys;
	struct summary *summaries;
	size_t key_count, summary_count, summary_capacity;
	int pass;        /* in which a window's rows are gathered */
	bool is_running; /* each row needs only the rows before it */
};

/* For a -g with no step after it.  Bit i of a set of terms is summary i; the first counts rows. */
struct totals {
	bool is_plain;
	unsigned flop_terms, time_terms;
};

struct sort_key {
	struct variable variable;
	bool falls;
};

/* The last stage's --sort and --top. */
struct order {
	struct sort_key *keys;
	size_t key_count, limit; /* a limit of 0 means that there is neither */
};

struct stage {
	struct names names;
	struct variable *variables; /* under the same numbers */
	struct action *actions;
	size_t variable_capacity, action_count, action_capacity, slot_count;

	/* If there is a next stage.  Its first registers hold the keys. */
	struct grouping grouping;
	struct totals totals;

	struct grouping over; /* the keys of the latest --over; NULL if there has been none */
	struct grouping *windows;
	size_t window_count, window_capacity;
	int *slot_passes; /* by register: the first pass in which it has its values */
	size_t slot_capacity;
	int test_pass, last_pass; /* of the latest test, and of any action so far */

	struct order order;
	bool is_guessing; /* the values that are stored meanwhile are guesses */

	struct stage *previous, *next;
	struct table *table;
	struct place place; /* of the input's header */
	struct arena *arena;
	int *column_slots;   /* by input column: from 1, the register that holds it as numbers */
	struct names absent; /* the names that col() did not find */
};

/* A variable's value in one row of a frame that the stage's actions have run on. */
static inline struct number
stage_value(const struct frame *frame, struct variable variable, size_t row)
{
	return variable.column == NO_COLUMN
	           ? frame->registers[variable.slot].values[row]
	           : (struct number){NUMBER_TEXT, .integer = variable.column};
}

/* The stage and those after it are freed together.  The arena is the one that holds the nodes. */
struct stage *stage_first(struct table *table, struct arena *arena) NEVER_NULL;
void stage_free(struct stage *stage);

/* Ends the stage by grouping on these columns, and returns the next. */
struct stage *stage_group(struct stage *stage, const struct names *keys) NEVER_NULL;

/* Later aggregates and running functions work within the groups that these columns make. */
void stage_over(struct stage *stage, const struct names *keys);

/* Takes the columns out of the table. */
void stage_drop(struct stage *stage, const struct names *columns);

/* Binds a parsed expression, converting its result to a number if that is the wanted type. */
struct node *stage_bind(struct stage *stage, struct node *node, enum type wanted) NEVER_NULL;

/* Adds what it takes to compute a bound expression, and returns where its values will be. */
struct variable stage_compute(struct stage *stage, const struct node *node);

/* Names the variable.  It replaces the column at `position`, or for NO_COLUMN goes on the right. */
void stage_name(struct stage *stage, int position, const char *name, struct variable variable);

/* Binds, computes and names: what "name = expression" does. */
void stage_set(struct stage *stage, const char *name, struct node *expression);

void stage_add_action(struct stage *stage, struct action action);

/* Moves the text of an expression from the buffer, which it frees, to the arena. */
const char *stage_keep_text(struct stage *stage, struct buffer *text) NEVER_NULL;

/* The position of a column, or the end of the program. */
int stage_require(const struct stage *stage, const char *name);

#endif
