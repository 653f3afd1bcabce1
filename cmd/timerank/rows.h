/* Reading a table: what each row adds, and to which key. */
#ifndef ROWS_H
#define ROWS_H

#include "columns.h"
#include "spans.h"

struct input {
	struct columns columns;
	bool has_ceilings, has_stacks, has_wall_clock;
	struct totals totals;
	struct spans spans;

	/* The rows of others in a ranking that is read again, by group alone. */
	struct totals others;
	struct place first_others;
};

/* The input's `first_others` is valid until the table is closed. */
struct input rows_read(struct table *table, const struct request *request);

void input_free(struct input *input);

#endif
