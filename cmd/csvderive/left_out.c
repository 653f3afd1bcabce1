#include "left_out.h"

#include <stdlib.h>

#include "expression/aggregates.h"

static struct tally incomplete_rows = {
    "row lacks a FLOP count, time or bytes, and is left out of the totals",
    "rows lack a FLOP count, time or bytes, and are left out of the totals"};
static struct tally zero_time_rows = {"row has a time of zero, and is left out of the totals",
                                      "rows have a time of zero, and are left out of the totals"};

/* No term has this bit, since the first summary is the count of rows. */
enum { HAS_ZERO_TIME = 1 };

/* For each row, the terms that it has. */
static const unsigned *
find_terms(const struct stage *stage, struct frame *frame)
{
	unsigned *terms = memset(frame_scratch(frame), 0, frame->rows * sizeof *terms);

	for (size_t i = 1; i < stage->grouping.summary_count; i++) {
		const struct number *values =
		    frame->registers[stage->grouping.summaries[i].argument_slot].values;
		unsigned bit = 1U << i;
		unsigned if_zero = bit == stage->totals.time_terms ? bit | HAS_ZERO_TIME : bit;

		for (size_t row = 0; row < frame->rows; row++)
			if (number_is_present(values[row]))
				terms[row] |= value_is_true(values[row]) ? bit : if_zero;
	}
	return terms;
}

static void
count_row(int64_t *count, struct place *first, const struct frame *frame, size_t row)
{
	if ((*count)++ == 0 && frame->batch)
		*first = batch_place(frame->batch, row, NO_COLUMN);
}

static void
start_again(struct left_out *left_out, struct groups *groups)
{
	struct place *first = &left_out->first_incomplete, counted = left_out->first_counted;

	groups_restart(groups);
	if (left_out->counted &&
	    (!left_out->incomplete || (counted.file == first->file && counted.line < first->line)))
		*first = counted;
	left_out->incomplete += left_out->counted;
	left_out->counted = 0;
}

static bool
lacks_flops(const struct left_out *left_out, struct totals totals)
{
	return totals.flop_terms && !(left_out->seen & totals.flop_terms);
}

void
left_out_clear(struct left_out *left_out, struct groups *groups, const struct stage *stage,
               struct frame *frame)
{
	const unsigned *terms = find_terms(stage, frame);
	unsigned seen = 0;

	for (size_t row = 0; row < frame->rows; row++)
		seen |= frame->kept[row] && !(terms[row] & HAS_ZERO_TIME) ? terms[row] : 0;
	left_out->seen |= seen;
	unsigned required = left_out->seen &
	                    (lacks_flops(left_out, stage->totals) ? stage->totals.time_terms : ~0U);

	if (required != left_out->required)
		start_again(left_out, groups);
	left_out->required = required;
	for (size_t row = 0; row < frame->rows; row++) {
		if (!frame->kept[row])
			continue;
		if (LIKELY((terms[row] & (required | HAS_ZERO_TIME)) == required)) {
			count_row(&left_out->counted, &left_out->first_counted, frame, row);
			continue;
		}
		if (terms[row] & HAS_ZERO_TIME)
			count_row(&left_out->zero_times, &left_out->first_zero_time, frame, row);
		else
			count_row(&left_out->incomplete, &left_out->first_incomplete, frame, row);
		for (size_t i = 0; i < groups->by->summary_count; i++)
			frame->registers[groups->by->summaries[i].argument_slot].values[row] =
			    MISSING;
	}
}

/* Adds a key as its cells that are not empty, with a space between them. */
static void
add_group_name(struct names *names, struct span key)
{
	struct buffer name = {0};
	struct span cell;

	while (span_split(&key, '\t', &cell))
		if (cell.length)
			buffer_format(&name, "%s%s", name.length ? " " : "", excerpt(cell).text);
	names_add(names, name.length ? buffer_span(&name) : span_of("\"\""));
	buffer_free(&name);
}

void
left_out_report(const struct left_out *left_out, const struct groups *groups,
                const struct stage *stage)
{
	struct names gone = {0};

	tally_add(&incomplete_rows, left_out->first_incomplete, left_out->incomplete);
	tally_add(&zero_time_rows, left_out->first_zero_time, left_out->zero_times);
	if (left_out->counted && lacks_flops(left_out, stage->totals))
		warning("no row has a FLOP count, so the totals give no tflops");
	if (left_out->counted && stage->totals.time_terms &&
	    !(left_out->seen & stage->totals.time_terms))
		warning("no row has a time, so the totals give no rates");
	for (size_t i = 0; i < groups->keys.count; i++)
		if (groups->accumulators[i * groups->by->summary_count].count == 0)
			add_group_name(&gone, groups->keys.keys[i]);
	char *list = names_join(&gone);

	if (gone.count)
		warning("%s no row left, and so no total: %s",
		        gone.count == 1 ? "this group has" : "these groups have", list);
	free(list);
	names_free(&gone);
}
