#include "rows.h"

#include <stdlib.h>

#include "base/memory.h"
#include "schema/aliases.h"
#include "schema/outputs/bound.h"
#include "schema/outputs/ranking.h"
#include "table/keys.h"
#include "timeline/category.h"

/* The weight of a wholly hidden call, as a share of its time.  It keeps the call's percentage. */
#define LEAST_WEIGHT 1e-18

/* A hierarchical roofline lists each launch once for each memory level. */
struct launch {
	size_t key_number;
	struct sample sample;
};

struct levels {
	struct map listings, launch_keys;
	size_t *counts; /* of the rows with each identity and level, numbered by `listings` */
	struct launch *launches;
	size_t count_capacity, launch_capacity;
	struct buffer key;
};

struct reader {
	struct input *input;
	const struct columns *columns;
	struct table *table;
	const struct batch *batch; /* that is being added */

	struct keyer keyer, group, timeline, identity;
	struct levels levels;
	struct buffer caller;
	int64_t *last_rows; /* for each key, the last row that its inclusive time has counted */
	size_t last_row_count, last_row_capacity;
	int64_t rows, unplaced_rows;
	double *group_shares; /* the sum of a ranking's pct, numbered as `groups` */
	size_t share_capacity;
	struct map groups;
};

struct row {
	bool counts;    /* it adds something */
	bool is_placed; /* it has an exposed time */
	bool is_others; /* it is an earlier ranking's row of others */
	double pct_of_ceiling, start, end;
	struct sample sample;
};

/* What the rows of a batch add. */
struct rows {
	struct row *items;
	double *pcts;
	size_t capacity, pct_capacity;
};

static struct tally unmeasured = {"row has no value to rank, and is left out",
                                  "rows have no value to rank, and are left out"};
static struct tally untimed = {"row has no time, and is left out",
                               "rows have no time, and are left out"};

/* Making samples, on any thread */

/* The value, unless it is negative. */
static double
reject_negative(struct batch *batch, size_t row, int column, double value)
{
	if (LIKELY(!(value < 0)))
		return value;
	batch_reject(batch, row, column, "%s is negative",
	             excerpt(batch_cell(batch, row, column)).text);
	return NAN;
}

static double
read_amount(struct batch *batch, size_t row, int column)
{
	return column == NO_COLUMN
	           ? NAN
	           : reject_negative(batch, row, column, batch_real(batch, row, column));
}

/* Returns whether the row has a place on the wall clock. */
static bool
read_wall_clock(const struct columns *columns, struct batch *batch, size_t index, struct row *row)
{
	double *of = row->sample.of;
	enum category category =
	    category_parse(batch_optional_cell(batch, index, columns->category));

	for (enum sum sum = SUM_EXPOSED; sum < SUMS; sum++)
		of[sum] = read_amount(batch, index, columns->sums[sum]);
	if (isnan(of[SUM_COMMUNICATION]))
		of[SUM_COMMUNICATION] = category == CATEGORY_COMMUNICATION ? of[SUM_EXPOSED] : 0;
	if (isnan(of[SUM_COPY]))
		of[SUM_COPY] = category == CATEGORY_COPY ? of[SUM_EXPOSED] : 0;
	if (of[SUM_IDLE] == 0)
		of[SUM_HOST_WAIT] = 0;
	row->sample.categories = 1U << category;
	row->start = columns->span == NO_COLUMN ? batch_real(batch, index, columns->start) : 0;
	row->end = batch_real(batch, index, MAX(columns->span, columns->end));
	return !isnan(of[SUM_EXPOSED] + of[SUM_IDLE]);
}

/* Only exposed time can be won: a call that is hidden behind another delays nothing. */
static void
read_ceiling(const struct columns *columns, struct batch *batch, size_t index, struct row *row)
{
	double *of = row->sample.of, pct = row->pct_of_ceiling;
	double time = of[row->is_placed ? SUM_EXPOSED : SUM_VALUE];
	double headroom = read_amount(batch, index, columns->sums[SUM_HEADROOM]);
	enum bound bound = bound_parse(batch_optional_cell(batch, index, columns->bound));

	if (isnan(headroom))
		headroom = time * MAX(0, 100 - pct) / 100;
	else
		time = ranking_time_with_ceiling(time, pct, headroom);
	of[SUM_WEIGHT] = MAX(time, LEAST_WEIGHT * of[SUM_VALUE]);
	of[SUM_WEIGHTED_PCT] = of[SUM_WEIGHT] * pct;
	of[SUM_HEADROOM] = headroom;
	of[SUM_MEMORY_BOUND] = bound == BOUND_MEMORY ? of[SUM_WEIGHT] : 0;
	of[SUM_COMPUTE_BOUND] = bound == BOUND_COMPUTE ? of[SUM_WEIGHT] : 0;
}

/* A call with no time of its own can still have ended a gap, which is part of the span. */
static void
read_row(const struct reader *reader, struct batch *batch, size_t index, struct row *row)
{
	const struct columns *columns = reader->columns;
	double *of = row->sample.of;
	double value = reject_negative(
	    batch, index, columns->value.column,
	    measure_read(&columns->value, batch, index, columns->is_time ? MICROSECOND : 0));
	double calls = columns->sums[SUM_CALLS] != NO_COLUMN || columns->is_profile
	                   ? read_amount(batch, index, columns->sums[SUM_CALLS])
	                   : 1;

	if (columns->is_mean && columns->sums[SUM_CALLS] != NO_COLUMN)
		value *= calls;
	row->is_placed =
	    columns->sums[SUM_EXPOSED] != NO_COLUMN && read_wall_clock(columns, batch, index, row);
	row->counts = !isnan(value) || (row->is_placed && of[SUM_EXPOSED] + of[SUM_IDLE] > 0);
	if (isnan(value)) {
		batch_count(batch, index, columns->is_time ? &untimed : &unmeasured);
		calls = value = 0;
	}
	of[SUM_CALLS] = calls;
	of[SUM_VALUE] = value;
	memset(&of[SUM_WEIGHT], 0, (SUM_EXPOSED - SUM_WEIGHT) * sizeof *of);
	if (!isnan(row->pct_of_ceiling))
		read_ceiling(columns, batch, index, row);
	if (reader->input->totals.width <= SUM_SAMPLES)
		return;
	of[SUM_SAMPLES] = read_amount(batch, index, columns->sums[SUM_SAMPLES]);
	of[SUM_INCLUSIVE] = columns->stack != NO_COLUMN
	                        ? of[SUM_VALUE]
	                        : read_amount(batch, index, columns->sums[SUM_INCLUSIVE]);
}

static void
read_rows(const void *context, struct batch *batch, void *state)
{
	const struct reader *reader = context;
	struct rows *rows = state;
	int pct = reader->columns->pct_of_ceiling;

	rows->items = reserve(rows->items, &rows->capacity, batch->rows + 1, sizeof *rows->items);
	rows->pcts = reserve(rows->pcts, &rows->pct_capacity, batch->rows + 1, sizeof *rows->pcts);
	if (pct != NO_COLUMN)
		batch_reals(batch, pct, rows->pcts);
	for (size_t i = 0; i < batch->rows; i++) {
		struct row *row = &rows->items[i];

		row->pct_of_ceiling =
		    pct == NO_COLUMN ? NAN : reject_negative(batch, i, pct, rows->pcts[i]);
		row->is_others = span_is(batch_optional_cell(batch, i, reader->columns->short_name),
		                         RANKING_OTHERS);
		row->sample.categories = 0;
		read_row(reader, batch, i, row);
	}
}

static void
release_rows(void *state)
{
	struct rows *rows = state;

	free(rows->items);
	free(rows->pcts);
}

/* Adding them up, in order */

/*
 * Kernels differ between devices, so a comparison goes by the operator where there is one.  PyTorch
 * gives all collectives the same operator, which therefore tells nothing.
 */
static struct span
kernel_unless_op(void *context, int kernel, size_t row)
{
	const struct reader *reader = context;
	struct span op = batch_cell(reader->batch, row, reader->columns->op);

	return op.length && !span_is(op, "record_param_comms")
	           ? span_of("")
	           : batch_cell(reader->batch, row, kernel);
}

static void
start_keyers(struct reader *reader)
{
	const struct columns *columns = reader->columns;
	const struct table *table = reader->table;

	reader->keyer = (struct keyer){kernel_unless_op, reader};
	for (size_t i = 0; i < columns->names.count; i++) {
		if (columns->parts[i] == columns->kernel)
			keyer_add_computed(&reader->keyer, columns->kernel);
		else
			keyer_add_column(&reader->keyer, columns->parts[i]);
		keyer_add_column(&reader->identity, columns->parts[i]);
	}
	keyer_add_column(&reader->identity, table_find(table, "id"));
	keyer_add_column(&reader->identity, row_name_column(table_header(table)));
	keyer_add_column(&reader->identity, columns->value.column);
	for (size_t i = 0; i < columns->group_count; i++) {
		keyer_add_column(&reader->group, columns->parts[i]);
		keyer_add_column(&reader->timeline, columns->parts[i]);
	}
	if (columns->sums[SUM_EXPOSED] == NO_COLUMN)
		return;
	keyer_add_column(&reader->timeline, columns->span);
	if (columns->span == NO_COLUMN) {
		keyer_add_column(&reader->timeline, table_find(table, "rank"));
		keyer_add_column(&reader->timeline, table_find(table, "device"));
	}
}

/* Returns whether this is the first time that the present row meets the key. */
static bool
is_new_in_stack(struct reader *reader, size_t number)
{
	while (reader->last_row_count <= number)
		APPEND(reader->last_rows, reader->last_row_count, reader->last_row_capacity, 0);
	bool is_new = reader->last_rows[number] != reader->rows;

	reader->last_rows[number] = reader->rows;
	return is_new;
}

/* Each function in the stack gets the row's time once, however often it recurs. */
static void
add_to_callers(struct reader *reader, struct span stack, size_t leaf, double value)
{
	struct totals *totals = &reader->input->totals;
	struct span key = totals->keys.keys[leaf], rest = key, function = key, frame;
	struct sample sample = {.of[SUM_INCLUSIVE] = value};

	for (int part = 0; part <= reader->columns->function_part; part++)
		span_split(&rest, '\t', &function);
	struct span before = span_between(key.text, function.text);
	struct span after = span_after(key, before.length + function.length);

	is_new_in_stack(reader, leaf);
	while (span_split(&stack, ';', &frame)) {
		if (frame.length == 0)
			continue;
		reader->caller.length = 0;
		buffer_add_span(&reader->caller, before);
		buffer_add_span(&reader->caller, frame);
		buffer_add_span(&reader->caller, after);
		size_t number = map_add(&totals->keys, buffer_span(&reader->caller));

		if (is_new_in_stack(reader, number))
			totals_add(totals, number, &sample);
	}
}

/* Follows the shares of a ranking, which pass 100% in a group if several rankings are joined. */
static void
add_share(struct reader *reader, struct batch *batch, size_t index)
{
	size_t count = reader->groups.count;
	size_t group = map_add(&reader->groups, keyer_row_key(&reader->group, batch, index));

	if (group == count)
		APPEND(reader->group_shares, count, reader->share_capacity, 0);
	reader->group_shares[group] += fmax(batch_real(batch, index, reader->columns->pct), 0);
}

/*
 * A launch counts once, at the level where it is nearest its ceiling.  Its rows share the identity.
 * Launches can be alike: an identity's second row at one level belongs with its second at another.
 */
static void
add_level(struct levels *levels, struct span identity, struct span level, size_t key_number,
          const struct sample *sample)
{
	size_t listings = levels->listings.count, launches = levels->launch_keys.count;
	size_t listing = map_add(&levels->listings, KEY_JOIN(&levels->key, identity, level));

	if (listing == listings)
		APPEND(levels->counts, listings, levels->count_capacity, 0);
	size_t repeat = levels->counts[listing]++;
	size_t number =
	    map_add(&levels->launch_keys, KEY_JOIN(&levels->key, identity, BYTES_OF(repeat)));

	if (number == launches)
		APPEND(levels->launches, launches, levels->launch_capacity,
		       (struct launch){key_number, *sample});
	else if (sample_pct_of_ceiling(sample) >
	         fmax(-1, sample_pct_of_ceiling(&levels->launches[number].sample)))
		levels->launches[number].sample = *sample;
}

static void
finish_levels(struct levels *levels, struct totals *totals)
{
	for (size_t i = 0; i < levels->launch_keys.count; i++)
		totals_add(totals, levels->launches[i].key_number, &levels->launches[i].sample);
	map_free(&levels->listings);
	map_free(&levels->launch_keys);
	free(levels->counts);
	free(levels->launches);
	buffer_free(&levels->key);
}

static void
add_to_timeline(struct input *input, struct span key, struct timeline row)
{
	size_t count = input->timeline_keys.count, number = map_add(&input->timeline_keys, key);

	if (number == count) {
		APPEND(input->timelines, count, input->timeline_capacity, row);
		return;
	}
	struct timeline *timeline = &input->timelines[number];

	timeline->start = fmin(timeline->start, row.start);
	timeline->end = fmax(timeline->end, row.end);
	timeline->listed += row.listed;
}

static void
add_row(struct reader *reader, struct batch *batch, size_t index, const struct row *row,
        size_t number)
{
	const struct columns *columns = reader->columns;
	struct input *input = reader->input;
	const double *of = row->sample.of;

	reader->rows++;
	if (row->is_placed)
		add_to_timeline(input, keyer_row_key(&reader->timeline, batch, index),
		                (struct timeline){row->start, row->end,
		                                  of[SUM_EXPOSED] + of[SUM_IDLE],
		                                  read_amount(batch, index, columns->spans)});
	else
		reader->unplaced_rows++;
	if (columns->is_ranking)
		add_share(reader, batch, index);
	if (row->is_others) {
		number = map_add(&input->others.keys, keyer_row_key(&reader->group, batch, index));
		totals_add(&input->others, number, &row->sample);
		if (!input->first_others.file)
			input->first_others = batch_place(batch, index, NO_COLUMN);
		return;
	}
	if (columns->level != NO_COLUMN)
		add_level(&reader->levels, keyer_row_key(&reader->identity, batch, index),
		          batch_cell(batch, index, columns->level), number, &row->sample);
	else
		totals_add(&input->totals, number, &row->sample);
	if (columns->stack != NO_COLUMN)
		add_to_callers(reader, batch_cell(batch, index, columns->stack), number,
		               of[SUM_VALUE]);
}

static void
add_rows(void *context, struct batch *batch, void *state)
{
	struct reader *reader = context;
	const struct row *rows = ((struct rows *)state)->items;

	if (batch->rows == 0)
		return;
	if (!columns_have_key(reader->columns))
		columns_guess_key(&reader->input->columns, reader->table, batch);
	if (!reader->batch)
		start_keyers(reader);
	reader->batch = batch;
	const struct span *keys = keyer_keys(&reader->keyer, batch, batch->rows, NULL);

	for (size_t first = 0; first < batch->rows; first += MAP_AT_ONCE) {
		size_t end = MIN(first + MAP_AT_ONCE, batch->rows), count = 0, numbers[MAP_AT_ONCE];
		struct span wanted[MAP_AT_ONCE];

		for (size_t i = first; i < end; i++)
			if (rows[i].counts && !rows[i].is_others)
				wanted[count++] = keys[i];
		map_add_each(&reader->input->totals.keys, wanted, count, numbers);
		count = 0;
		for (size_t i = first; i < end; i++)
			if (rows[i].counts)
				add_row(reader, batch, i, &rows[i],
				        rows[i].is_others ? 0 : numbers[count++]);
	}
}

/* A key that is among the others of one ranking would lack that time in the sum of several. */
static void
refuse_hidden_keys(const struct reader *reader)
{
	bool is_joined = reader->columns->is_rekeyed;

	for (size_t i = 0; i < reader->groups.count; i++)
		is_joined |= reader->group_shares[i] > 101;
	if (is_joined && reader->input->others.count)
		die_at(reader->input->first_others,
		       "--top has put some keys among the others here, so their sums would be too "
		       "small; make the rankings without --top, and give it only in the last step");
}

static void
finish(struct reader *reader)
{
	struct input *input = reader->input;
	const struct columns *columns = reader->columns;

	table_require_rows(reader->table);
	finish_levels(&reader->levels, &input->totals);
	if (input->totals.count == 0)
		die_at(table_place(reader->table), "no row has a value of \"%s\"%s",
		       table_header(reader->table)->items[columns->value.column],
		       columns->sums[SUM_CALLS] == NO_COLUMN
		           ? ""
		           : "; to rank calls that have no times, use shapecount --weight calls");
	refuse_hidden_keys(reader);
	input->has_ceilings = columns->pct_of_ceiling != NO_COLUMN;
	input->has_stacks =
	    columns->stack != NO_COLUMN || columns->sums[SUM_INCLUSIVE] != NO_COLUMN;
	input->has_wall_clock = reader->unplaced_rows == 0;
	if (reader->unplaced_rows && reader->unplaced_rows < reader->rows)
		warning("only some rows have an exposed_us, so nothing is said of the span");
}

struct input
rows_read(struct table *table, const struct request *request)
{
	struct input input = {columns_choose(table, request)};
	struct reader reader = {&input, &input.columns, table};

	input.totals.width = input.others.width = columns_width(&input.columns);
	table_run(table, &(struct table_job){read_rows, add_rows, release_rows, &reader,
	                                     sizeof(struct rows)});
	finish(&reader);
	keyer_free(&reader.keyer);
	keyer_free(&reader.group);
	keyer_free(&reader.timeline);
	keyer_free(&reader.identity);
	buffer_free(&reader.caller);
	map_free(&reader.groups);
	free(reader.last_rows);
	free(reader.group_shares);
	return input;
}

void
input_free(struct input *input)
{
	columns_free(&input->columns);
	totals_free(&input->totals);
	totals_free(&input->others);
	map_free(&input->timeline_keys);
	free(input->timelines);
}
