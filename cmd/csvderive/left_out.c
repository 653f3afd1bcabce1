#include "left_out.h"

#include <stdlib.h>

#include "expression/aggregates.h"
#include "measure/key.h"

static struct tally untimed_rows = {"row lacks a time, and is left out of the totals",
                                    "rows lack a time, and are left out of the totals"};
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
	struct place *first = &left_out->first_untimed, counted = left_out->first_counted;

	groups_restart(groups);
	if (left_out->counted &&
	    (!left_out->untimed || (counted.file == first->file && counted.line < first->line)))
		*first = counted;
	left_out->untimed += left_out->counted;
	left_out->counted = 0;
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
	unsigned required = left_out->seen & stage->totals.time_terms;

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
			count_row(&left_out->untimed, &left_out->first_untimed, frame, row);
		for (size_t i = 0; i < groups->by->summary_count; i++)
			frame->registers[groups->by->summaries[i].argument_slot].values[row] =
			    MISSING;
	}
}

static void
add_group_name(struct names *names, const struct stage *stage, struct span key)
{
	struct buffer name = {0};

	key_add_label(&name, &(struct names){stage->next->names.items, stage->grouping.key_count},
	              key);
	names_add(names, span_of(name.length ? excerpt(buffer_span(&name)).text : "\"\""));
	buffer_free(&name);
}

/* Frees the names. */
static void
warn_of_groups(struct names *groups, const char *what)
{
	char *list = names_join(groups);

	if (groups->count)
		warning("%s %s: %s", groups->count == 1 ? "this group has" : "these groups have",
		        what, list);
	free(list);
	names_free(groups);
}

void
left_out_report(const struct left_out *left_out, const struct groups *groups,
                const struct stage *stage)
{
	struct names gone = {0}, partial = {0};
	size_t width = groups->by->summary_count;

	tally_add(&untimed_rows, left_out->first_untimed, left_out->untimed);
	tally_add(&zero_time_rows, left_out->first_zero_time, left_out->zero_times);
	if (left_out->counted && stage->totals.flop_terms &&
	    !(left_out->seen & stage->totals.flop_terms))
		warning("no row has a FLOP count, so the totals give no tflops");
	if (left_out->counted && stage->totals.time_terms && !left_out->required)
		warning("no row has a time, so the totals give no rates");
	for (size_t i = 0; i < groups->keys.count; i++) {
		const struct accumulator *totals = &groups->accumulators[i * width];
		bool is_partial = false;

		for (size_t term = 1; term < width; term++)
			is_partial |= totals[term].count && totals[term].count < totals[0].count;
		if (is_partial || totals[0].count == 0)
			add_group_name(is_partial ? &partial : &gone, stage, groups->keys.keys[i]);
	}
	warn_of_groups(&gone, "no row left, and so no total");
	warn_of_groups(&partial, "FLOPs or bytes in only some rows, so that total is missing "
	                         "(-w 'present(flop) && present(bytes)' keeps those rows)");
}
