#include "execute.h"

#include <stdlib.h>

#include "base/memory.h"
#include "left_out.h"
#include "results.h"

#define DISAGREEMENT 0.05

enum { EARLY_ROWS = 100, GROUPS_AT_ONCE = 2048 };

/* One stage at work. */
struct progress {
	const struct stage *stage;
	const struct plan *plan;
	struct filter *filter;
	int pass;
	size_t rows_read;
	struct groups *windows;

	/* What the last pass makes: groups, or in the last stage perhaps sorted rows. */
	struct groups groups;
	struct left_out left_out;
	struct sorter sorter;
};

/* The keys that one grouping gives the rows. */
struct row_keys {
	struct keyer keyer;
	const struct span *keys;
};

/* A batch, or some of the groups of the stage before, on the way through one pass. */
struct rows {
	struct frame frame;
	size_t first_group;
	size_t next_action;
	struct row_keys *windows, own; /* the latter are for the next stage, or for the sort */
	size_t window_count;
	struct writer part;
	struct run sorted;
};

static void
store(struct frame *frame, const struct action *action)
{
	struct number *target = frame->registers[action->slot].values;
	const struct number *values = evaluate(frame, action->value, frame->kept, target);

	if (values != target)
		memcpy(target, values, frame->rows * sizeof *values);
}

static void
test(struct frame *frame, const struct action *action)
{
	const struct number *values =
	    evaluate(frame, action->value, frame->kept, frame_scratch(frame));

	for (size_t row = 0; row < frame->rows; row++) {
		bool passes = value_is_true(values[row]);

		if (action->tally && frame->kept[row] && !passes)
			frame_count(frame, row, action->tally);
		frame->kept[row] &= passes;
	}
}

/* For a value that is only checked: a bad cell is missing, and is not reported. */
static const struct number *
evaluate_quietly(struct frame *frame, const struct node *node)
{
	frame->bad_values = BAD_VALUES_PASS;
	return evaluate(frame, node, frame->kept, frame_scratch(frame));
}

static void
count_zeros(struct frame *frame, const struct action *action)
{
	const struct number *values = evaluate_quietly(frame, action->value);

	for (size_t row = 0; row < frame->rows; row++)
		if (UNLIKELY(!value_is_true(values[row])) && number_is_present(values[row]) &&
		    frame->kept[row])
			frame_count(frame, row, action->tally);
}

static bool
is_early(const struct rows *rows, size_t row)
{
	const struct frame *frame = &rows->frame;

	if (row >= frame->rows)
		return false;
	return frame->batch ? batch_is_early_row(frame->batch, row, EARLY_ROWS)
	                    : rows->first_group + row < EARLY_ROWS;
}

static void
report_disagreement(struct frame *frame, const struct action *action, size_t row, double a,
                    double b)
{
	const char *message = arena_format(
	    &frame->arena,
	    "two sources of %s disagree: %s is %s, which is used, but %s is %s; check their units",
	    action->name, action->value_text, number_text(a, 4).text, action->other_text,
	    number_text(b, 4).text);

	frame_warn(frame, row, action->tally, message);
}

static void
compare(struct rows *rows, const struct action *action)
{
	struct frame *frame = &rows->frame;

	if (!is_early(rows, 0))
		return;
	const struct number *first = evaluate_quietly(frame, action->value);
	const struct number *second = evaluate_quietly(frame, action->other);

	for (size_t row = 0; is_early(rows, row); row++) {
		double a = number_value(first[row]), b = number_value(second[row]);

		if (frame->kept[row] && fabs(a - b) > DISAGREEMENT * fmin(fabs(a), fabs(b))) {
			report_disagreement(frame, action, row, a, b);
			return;
		}
	}
}

static void
make_keys(struct row_keys *made, const struct grouping *by, struct frame *frame)
{
	made->keys = groups_make_keys(&made->keyer, by, frame);
}

static void
run_window(struct groups *window, struct row_keys *made, struct frame *frame)
{
	make_keys(made, window->by, frame);
	if (window->by->is_running)
		groups_run(window, frame, made->keys);
	else
		groups_look_up(window, frame, made->keys);
}

/* Under --lenient the reader counts bad cells only in its first pass, so later passes warn. */
static enum bad_values
usual_bad_values(const struct progress *progress, const struct frame *frame)
{
	return progress->pass && frame->lenient && frame->batch ? BAD_VALUES_WARN : BAD_VALUES_FAIL;
}

static void
run_action(const struct progress *progress, struct rows *rows, const struct action *action)
{
	struct frame *frame = &rows->frame;

	frame->is_repeat = action->pass < progress->pass;
	frame->bad_values = action->is_guess ? BAD_VALUES_WARN : usual_bad_values(progress, frame);
	switch (action->kind) {
	case ACTION_STORE:
		store(frame, action);
		break;
	case ACTION_TEST:
		test(frame, action);
		break;
	case ACTION_COMPARE:
		compare(rows, action);
		break;
	case ACTION_COUNT_ZEROS:
		count_zeros(frame, action);
		break;
	case ACTION_WINDOW:
		run_window(&progress->windows[action->slot], &rows->windows[action->slot], frame);
		break;
	}
	frame->is_repeat = false;
	frame->bad_values = usual_bad_values(progress, frame);
	frame->scratch_used = 0;
}

static bool
is_gathered(const struct progress *progress, size_t window)
{
	const struct grouping *by = &progress->stage->windows[window];

	return by->pass == progress->pass && !by->is_running;
}

/* What follows the last action, and can run on any thread. */
static void
prepare_results(const struct progress *progress, struct rows *rows, struct writer *writer)
{
	const struct stage *stage = progress->stage;
	struct frame *frame = &rows->frame;

	if (progress->pass < stage->last_pass) {
		for (size_t i = 0; i < stage->window_count; i++)
			if (is_gathered(progress, i))
				make_keys(&rows->windows[i], &stage->windows[i], frame);
	} else if (stage->next) {
		make_keys(&rows->own, &stage->grouping, frame);
	} else if (stage->order.limit) {
		rows->own.keys = results_make_keys(stage, frame);
		if (stage->order.limit == SIZE_MAX)
			rows->sorted = results_sort(NULL, progress->filter->writer, &rows->part,
			                            frame, progress->plan, rows->own.keys);
	} else {
		results_write(writer, frame, progress->plan);
	}
}

/* Runs this pass's remaining actions.  Out of input order, it stops at a running function. */
static void
advance(const struct progress *progress, struct rows *rows, bool in_order, struct writer *writer)
{
	const struct stage *stage = progress->stage;

	for (; rows->next_action < stage->action_count; rows->next_action++) {
		const struct action *action = &stage->actions[rows->next_action];

		if (action->pass > progress->pass)
			continue;
		if (!in_order && action->kind == ACTION_WINDOW &&
		    stage->windows[action->slot].is_running)
			return;
		run_action(progress, rows, action);
	}
	prepare_results(progress, rows, writer);
}

static void
gather_window(struct groups *window, struct frame *frame, const struct span *keys)
{
	bool *counted = memcpy(frame_scratch(frame), frame->kept, frame->rows);

	groups_add_repeats(window, frame, counted, keys);
	groups_add(window, frame, counted, keys);
}

/* What follows prepare_results, in input order. */
static void
gather(struct progress *progress, struct rows *rows)
{
	const struct stage *stage = progress->stage;
	struct frame *frame = &rows->frame;

	if (progress->pass < stage->last_pass) {
		for (size_t i = 0; i < stage->window_count; i++)
			if (is_gathered(progress, i))
				gather_window(&progress->windows[i], frame, rows->windows[i].keys);
	} else if (stage->next) {
		groups_add_repeats(&progress->groups, frame, frame->kept, rows->own.keys);
		if (stage->totals.is_plain)
			left_out_clear(&progress->left_out, &progress->groups, stage, frame);
		groups_add(&progress->groups, frame, frame->kept, rows->own.keys);
	} else if (stage->order.limit) {
		if (stage->order.limit < SIZE_MAX)
			rows->sorted =
			    results_sort(&progress->sorter, progress->filter->writer, &rows->part,
			                 frame, progress->plan, rows->own.keys);
		sorter_add(&progress->sorter, rows->sorted);
	}
}

static void
start_rows(const struct progress *progress, struct rows *rows, size_t count, struct batch *batch)
{
	const struct table_options *options = &progress->filter->input;
	struct frame *frame = &rows->frame;

	frame_start(frame, count, progress->stage->slot_count);
	frame->batch = batch;
	frame->lenient = options->lenient;
	frame->has_lines = options->lines;
	frame->decimal = options->decimal;
	rows->next_action = 0;
	rows->window_count = progress->stage->window_count;
	if (!rows->windows)
		rows->windows = allocate(rows->window_count, sizeof *rows->windows);
}

static void
work(const void *context, struct batch *batch, void *state)
{
	start_rows(context, state, batch->rows, batch);
	advance(context, state, false, &batch->out);
}

static void
collect(void *context, struct batch *batch, void *state)
{
	struct progress *progress = context;
	struct rows *rows = state;

	if (rows->next_action < progress->stage->action_count)
		advance(progress, rows, true, &batch->out);
	gather(progress, rows);
	progress->rows_read += batch->rows;
}

static void
release(void *state)
{
	struct rows *rows = state;

	frame_free(&rows->frame);
	keyer_free(&rows->own.keyer);
	for (size_t i = 0; i < rows->window_count; i++)
		keyer_free(&rows->windows[i].keyer);
	free(rows->windows);
	buffer_free(&rows->part.text);
}

static void
pass_over_input(struct progress *progress)
{
	const struct stage *stage = progress->stage;
	bool writes = progress->pass == stage->last_pass && !stage->next && !stage->order.limit;
	size_t rows_before = progress->rows_read;

	if (progress->pass)
		table_rewind(stage->table);
	progress->rows_read = 0;
	table_run(stage->table,
	          &(struct table_job){work, collect, release, progress, sizeof(struct rows),
	                              .writer = writes ? progress->filter->writer : NULL,
	                              .live = writes && progress->pass == 0});
	if (progress->pass && progress->rows_read != rows_before)
		die_at(stage->place, "the input changed while --over read it twice; use a copy, or "
		                     "pipe it in");
	if (stage->next)
		table_require_rows(stage->table);
}

static void
pass_over_groups(struct progress *progress, const struct groups *groups)
{
	struct rows rows = {0};

	for (; rows.first_group < groups->keys.count; rows.first_group += rows.frame.rows) {
		start_rows(progress, &rows,
		           MIN(groups->keys.count - rows.first_group, GROUPS_AT_ONCE), NULL);
		groups_load(groups, &rows.frame, rows.first_group);
		advance(progress, &rows, true, progress->filter->writer);
		gather(progress, &rows);
	}
	release(&rows);
}

static void
end_pass(struct progress *progress)
{
	for (size_t i = 0; i < progress->stage->window_count; i++) {
		struct groups *window = &progress->windows[i];

		if (window->by->is_running)
			groups_free(window);
		else if (is_gathered(progress, i))
			groups_finish(window, GROUPS_AS_WINDOW);
	}
}

/* Runs a stage over the groups of the stage before, or else the input.  Returns its own groups. */
static struct groups
run_stage(struct progress progress, const struct groups *earlier)
{
	const struct stage *stage = progress.stage;

	progress.groups.by = &stage->grouping;
	progress.sorter = sorter_start(stage->order.limit, (size_t)progress.filter->input.threads);
	progress.windows = allocate(stage->window_count, sizeof *progress.windows);
	for (size_t i = 0; i < stage->window_count; i++)
		progress.windows[i].by = &stage->windows[i];
	for (; progress.pass <= stage->last_pass; progress.pass++) {
		if (stage->previous)
			pass_over_groups(&progress, earlier);
		else
			pass_over_input(&progress);
		end_pass(&progress);
	}
	for (size_t i = 0; i < stage->window_count; i++)
		groups_free(&progress.windows[i]);
	free(progress.windows);
	if (stage->totals.is_plain)
		left_out_report(&progress.left_out, &progress.groups, stage);
	groups_finish(&progress.groups, stage->totals.is_plain ? GROUPS_AS_TOTALS : GROUPS_AS_ROWS);
	sorter_finish(&progress.sorter, progress.filter->writer);
	return progress.groups;
}

void
execute(struct filter *filter, const struct stage *first, const struct plan *plan)
{
	struct groups earlier = {&first->grouping};

	for (const struct stage *stage = first; stage; stage = stage->next) {
		struct groups made = run_stage((struct progress){stage, plan, filter}, &earlier);

		groups_free(&earlier);
		earlier = made;
	}
	groups_free(&earlier);
}
