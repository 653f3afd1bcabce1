/* Summaries of many values.  They skip missing ones, and but for count are missing if all were. */
#ifndef EXPRESSION_AGGREGATES_H
#define EXPRESSION_AGGREGATES_H

#include "expression/node.h"
#include "number/sum.h"

/* A zeroed one has seen nothing. */
struct accumulator {
	int64_t count;
	struct number value;
	union {
		struct pair reals; /* of a sum */
		struct {
			double mean, squares; /* of a standard deviation */
		};
		struct {
			double fraction, exponent; /* of a product */
		};
		struct {
			void *items; /* the median's doubles, or the text of first and last */
			size_t size;
		};
	};
};

struct aggregate {
	const char *name;
	enum type type; /* that the argument is taken as */
	void (*add)(struct accumulator *accumulator, struct number value);
	struct number (*result)(struct accumulator *accumulator);
};

/* Positions in the table, which ends with an entry that has no name. */
enum {
	AGGREGATE_MIN,
	AGGREGATE_MAX,
	AGGREGATE_MEAN,
	AGGREGATE_MEDIAN,
	AGGREGATE_COUNT,
	AGGREGATE_FIRST,
	AGGREGATE_LAST,
	AGGREGATE_QUANTILE,
	AGGREGATE_SUM,
	AGGREGATE_ROW,
	AGGREGATE_PREVIOUS,
	AGGREGATE_FILL
};

extern const struct aggregate aggregates[];

/* row, previous and fill have a result at each row, from the rows so far. */
static inline bool
aggregate_is_running(const struct aggregate *aggregate)
{
	return aggregate >= &aggregates[AGGREGATE_ROW] && aggregate <= &aggregates[AGGREGATE_FILL];
}

void aggregate_add_text(const struct aggregate *aggregate, struct accumulator *accumulator,
                        struct frame *frame, struct number value, size_t row);

static inline void
aggregate_add(const struct aggregate *aggregate, struct accumulator *accumulator,
              struct frame *frame, struct number value, size_t row)
{
	if (LIKELY(number_is_present(value))) {
		accumulator->count++;
		aggregate->add(accumulator, value);
	} else if (value.kind == NUMBER_TEXT) {
		aggregate_add_text(aggregate, accumulator, frame, value, row);
	}
}

/* Adds a row's value to a running function, and returns that row's result. */
struct number aggregate_run(const struct aggregate *aggregate, struct accumulator *accumulator,
                            struct frame *frame, struct number value, size_t row);

/* Computes the result, once all values are added.  `fraction` is for quantile. */
void aggregate_finish(const struct aggregate *aggregate, struct accumulator *accumulator,
                      double fraction);

/* That result as a value of the frame.  Its text is still the accumulator's. */
static inline struct number
aggregate_result(const struct accumulator *accumulator, struct frame *frame)
{
	struct number value = accumulator->value;

	return value.kind == NUMBER_TEXT
	           ? frame_borrow_text(frame,
	                               (struct span){accumulator->items, (size_t)value.integer})
	           : value;
}

#endif
