/*
 * The rows that expressions are evaluated over, some thousands at a time.  A value is a struct
 * number.  One of kind NUMBER_TEXT holds a handle: the number of an input column, meaning that
 * row's cell, or a negative one for text that the frame keeps.  Empty text is missing.
 */
#ifndef EXPRESSION_FRAME_H
#define EXPRESSION_FRAME_H

#include "base/arena.h"
#include "table/batch.h"

#define MISSING ((struct number){NUMBER_MISSING})

/* A value for each row: a variable's, or an input column's as numbers. */
struct frame_register {
	struct number *values;
	bool is_loaded, is_clean;
};

/* What becomes of a value that cannot be read.  In the last two cases it is missing. */
enum bad_values { BAD_VALUES_FAIL, BAD_VALUES_WARN, BAD_VALUES_PASS };

/* A zeroed frame is ready to start. */
struct frame {
	size_t rows;
	struct batch *batch; /* NULL when the rows are groups */
	bool lenient;
	bool has_lines; /* under --lines, where \t in a cell is a tab */
	char decimal;   /* from --decimal, or 0 */
	bool is_repeat; /* an earlier pass has given the warnings */
	enum bad_values bad_values;
	bool *kept; /* by row: no test has dropped it */
	struct frame_register *registers;

	size_t register_count, capacity;
	void **scratch;
	size_t scratch_used, scratch_count, scratch_capacity;
	struct span *texts;
	size_t text_count, text_capacity;
	struct arena arena;
	struct buffer work; /* for any function, during one call */
	struct patterns *patterns;
};

void frame_start(struct frame *frame, size_t rows, size_t registers);
void frame_free(struct frame *frame);

/* Room for a value a row.  It is given back by restoring scratch_used. */
void *frame_scratch(struct frame *frame) NEVER_NULL;

/* A value for text that will outlast these rows; and for text that is copied. */
struct number frame_borrow_text(struct frame *frame, struct span text);
struct number frame_copy_text(struct frame *frame, struct span text);

/* The same for bytes that may hold a tab or not be UTF-8.  They are spelt as a cell is. */
struct number frame_copy_as_cell(struct frame *frame, struct span bytes);

/* Any value as text. */
struct span frame_text(struct frame *frame, struct number value, size_t row);

/* Any value as a number: with no complaint, so of any kind; and as batch_number does it. */
struct number frame_try_number(struct frame *frame, struct number value, size_t row);
struct number frame_number(struct frame *frame, struct number value, size_t row);

/* The decimal mark that the text of this value has. */
enum number_style frame_style(const struct frame *frame, struct number value);

/* Says that the text "is not `what`", as batch_reject does.  Returns a missing value. */
struct number frame_reject(struct frame *frame, struct number value, size_t row, const char *what);

/*
 * `work` moves as it grows.  So when each row has added to it, and set the length of its span, this
 * sets the spans' text.
 */
void frame_point_into_work(const struct frame *frame, struct span *spans);

/* Ends the program at this row, even under --lenient. */
void frame_fail(struct frame *frame, size_t row, const char *message);

/* Counts a row in the tally, whether it is an input row or a group. */
void frame_count(struct frame *frame, size_t row, struct tally *tally);

/* The same with a message, as tally_warn gives it. */
void frame_warn(struct frame *frame, size_t row, struct tally *tally, const char *message);

static inline struct number
value_integer(int64_t integer)
{
	return (struct number){NUMBER_INTEGER, .integer = integer};
}

static inline struct number
value_real(double real)
{
	return (struct number){isfinite(real) ? NUMBER_REAL : NUMBER_MISSING, .real = real};
}

static inline bool
value_can_add(int64_t a, int64_t b)
{
	return b < 0 ? a >= INT64_MIN - b : a <= INT64_MAX - b;
}

static inline bool
value_is_true(struct number value)
{
	return value.kind == NUMBER_INTEGER ? value.integer != 0
	                                    : value.kind == NUMBER_REAL && value.real != 0;
}

#endif
