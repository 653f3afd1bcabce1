#include "history.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/workers.h"
#include "measure/rows.h"
#include "number/date.h"
#include "number/median.h"
#include "table/keys.h"

enum { SHORTEST_HASH = 7 };

/* Reading */

const char *
histories_x_name(const struct histories *histories)
{
	return histories->x == NO_COLUMN
	           ? "file"
	           : table_header(histories->input->table)->items[histories->x];
}

static double
date_of(struct span text)
{
	double seconds;

	return date_parse(text, &seconds) ? seconds : NAN;
}

static uint32_t
know_x(struct histories *histories, const struct batch *batch, size_t row, struct span x)
{
	size_t known = histories->xs.count, number = map_add(&histories->xs, x);

	if (number == known)
		APPEND(histories->moments, known, histories->moment_capacity,
		       (struct moment){
		           histories->x == NO_COLUMN
		               ? NAN
		               : number_value(batch_try_number(batch, row, histories->x)),
		           date_of(x), date_of(batch_optional_cell(batch, row, histories->date)),
		           .rank = (uint32_t)number});
	return (uint32_t)number;
}

/* A harness can really count 0 allocations, but not 0 seconds. */
static bool
is_usable(const struct histories *histories, const struct batch *batch, size_t row, double value)
{
	struct span unit = batch_optional_cell(batch, row, histories->y.unit_column);

	return value == 0
	           ? unit.length && !unit_is(unit_parse(unit), DIMENSION_TIME, DIMENSION_NONE) &&
	                 span_is(batch_optional_cell(batch, row, histories->status), "ok")
	           : !measure_why_unusable(value);
}

static void
read_row(struct histories *histories, struct batch *batch, size_t row, size_t key)
{
	static struct tally no_x = {"row has no x, and is left out",
	                            "rows have no x, and are left out"};
	struct span x = histories->x == NO_COLUMN ? harness_row_file(histories->input, batch, row)
	                                          : batch_cell(batch, row, histories->x);
	struct history *history = &histories->items[key];
	double value = NAN;

	if (x.length == 0) {
		batch_count(batch, row, &no_x);
		return;
	}
	if (row_kind(batch, row) != ROW_FAILED)
		value = measure_read_for_key(&histories->y, batch, row, &history->unit);
	struct run run = {is_usable(histories, batch, row, value) ? value : NAN,
	                  know_x(histories, batch, row, x)};

	histories->moments[run.x].has_value |= !isnan(run.value);
	APPEND(history->runs, history->count, history->capacity, run);
}

void
histories_read(struct histories *histories)
{
	struct table *table = histories->input->table;
	struct keyer keyer = {0};
	size_t known = 0;

	for (size_t i = 0; i < histories->key_count; i++)
		keyer_add_column(&keyer, histories->key_columns[i]);
	for (struct batch *batch; (batch = table_next(table));) {
		const size_t *keys = keyer_number_rows(&keyer, batch, &histories->keys);

		while (known < histories->keys.count)
			APPEND(histories->items, known, histories->capacity, (struct history){0});
		for (size_t row = 0; row < batch->rows; row++)
			read_row(histories, batch, row, keys[row]);
	}
	keyer_free(&keyer);
	table_require_rows(table);
}

/* The order of the xs */

/* Whether two names first differ inside a word such as 3fa9c01. */
static bool
differ_in_hash(const char *a, const char *b)
{
	size_t start = 0;

	for (size_t i = 0; a[i] && a[i] == b[i]; i++)
		start = ascii_is_alphanumeric(a[i]) ? start : i + 1;
	size_t length = strspn(b + start, "0123456789abcdef");

	return length >= SHORTEST_HASH && !ascii_is_alphanumeric(b[start + length]) &&
	       strspn(b + start, "0123456789") < length;
}

/* Files that come sorted were not put in order by the user.  A shell's pattern has 10 before 9. */
static bool
files_come_sorted(const struct histories *histories)
{
	const struct span *names = histories->xs.keys;
	size_t count = 0, hashes = 0;
	bool by_bytes = true, by_numbers = true;

	for (size_t i = 0, last = 0; i < histories->xs.count; i++) {
		if (!histories->moments[i].has_value)
			continue;
		if (count++) {
			by_bytes &= span_compare(names[last], names[i]) < 0;
			by_numbers &= span_compare_natural(names[last], names[i]) < 0;
			hashes += differ_in_hash(names[last].text, names[i].text);
		}
		last = i;
	}
	if ((by_bytes || by_numbers) && count >= FEWEST_POINTS && 2 * hashes > count)
		die_at(
		    (struct place){names[0].text},
		    "the files have no dates, and are named after commits, which do not show their "
		    "order; give them oldest first, as git rev-list --reverse lists the commits");
	return by_bytes || by_numbers;
}

enum order { AS_SEEN, BY_NUMBER, BY_DATE, BY_RUN_DATE, NEWEST_FIRST, BY_NAME };

/*
 * Versions look like numbers, but 1.10 comes after 1.9.  Dates that only fall show a newest-first
 * log.  A run that crashed may have left no date.
 */
static enum order
choose_order(const struct histories *histories)
{
	struct span name = span_of(histories_x_name(histories));
	bool are_numbers = !span_is_listed(name, "version release tag commit"), are_dates = true;
	bool have_dates = true, rise = false, fall = false;
	double last = NAN;

	for (size_t i = 0; i < histories->xs.count; i++) {
		const struct moment *moment = &histories->moments[i];

		are_numbers &= !isnan(moment->number);
		are_dates &= !isnan(moment->date);
		have_dates &= !isnan(moment->run_date) || !moment->has_value;
		rise |= moment->run_date > last;
		fall |= moment->run_date < last;
		last = isnan(moment->run_date) ? last : moment->run_date;
	}
	if (are_numbers || are_dates)
		return are_numbers ? BY_NUMBER : BY_DATE;
	if (have_dates && fall && !rise)
		return NEWEST_FIRST;
	if (have_dates && rise && histories->dates_decide)
		return BY_RUN_DATE;
	return span_is(name, "file") && files_come_sorted(histories) ? BY_NAME : AS_SEEN;
}

struct sorted_x {
	struct span name;
	double position, tie;
	size_t x;
};

static int
by_name(const void *a, const void *b)
{
	return span_compare_natural(((const struct sorted_x *)a)->name,
	                            ((const struct sorted_x *)b)->name);
}

static int
by_position(const void *left, const void *right)
{
	const struct sorted_x *a = left, *b = right;

	return a->position != b->position ? COMPARE(a->position, b->position)
	                                  : COMPARE(a->tie, b->tie);
}

/* A file with no date follows the one that is before it by name, and another x the one seen last.
 */
static void
rank_xs(struct histories *histories, enum order order)
{
	size_t count = histories->xs.count;
	struct sorted_x *xs = allocate(count + 1, sizeof *xs);

	for (size_t i = 0; i < count; i++)
		xs[i] = (struct sorted_x){histories->xs.keys[i], .x = i};
	if (order != NEWEST_FIRST && strcmp(histories_x_name(histories), "file") == 0)
		qsort(xs, count, sizeof *xs, by_name);
	for (size_t i = 0; i < count; i++) {
		const struct moment *moment = &histories->moments[xs[i].x];
		double position = order == BY_NUMBER ? moment->number
		                  : order == BY_DATE ? moment->date
		                  : order == BY_NAME ? 0
		                                     : moment->run_date;

		xs[i].position = !isnan(position)        ? position
		                 : i                     ? xs[i - 1].position
		                 : order == NEWEST_FIRST ? INFINITY
		                                         : -INFINITY;
		xs[i].tie = order == NEWEST_FIRST ? -(double)i : (double)i;
	}
	qsort(xs, count, sizeof *xs, by_position);
	for (size_t i = 0; i < count; i++)
		histories->moments[xs[i].x].rank = (uint32_t)i;
	histories->is_ranked = true;
	histories->is_dated = order != BY_NUMBER && order != BY_NAME;
	free(xs);
}

/* One history */

struct studying {
	const struct histories *histories;
	double least_change;
};

static int
by_rank(const void *a, const void *b)
{
	return COMPARE(((const struct run *)a)->rank, ((const struct run *)b)->rank);
}

/* The order first seen is each key's own, since an earlier key may lack some of the xs. */
static void
sort_runs(const struct histories *histories, struct history *history)
{
	struct map seen = {0};

	for (struct run *run = history->runs; run < history->runs + history->count; run++)
		run->rank = histories->is_ranked ? histories->moments[run->x].rank
		                                 : (uint32_t)map_add(&seen, BYTES_OF(run->x));
	map_free(&seen);
	qsort(history->runs, history->count, sizeof *history->runs, by_rank);
}

/* Leaves one run for each x, with the median of its values, which also go to `medians`. */
static void
merge_repeats(struct history *history, double *medians)
{
	struct run *runs = history->runs;
	size_t points = 0;

	for (size_t first = 0, end; first < history->count; first = end) {
		size_t repeats = 0;

		for (end = first; end < history->count && runs[end].x == runs[first].x; end++)
			if (!isnan(runs[end].value))
				medians[points + repeats++] = runs[end].value;
		history->last_x = runs[first].x;
		history->ends_in_failure = repeats == 0;
		if (repeats == 0)
			continue;
		medians[points] = median_of(medians + points, repeats);
		runs[points] = (struct run){medians[points], runs[first].x};
		points++;
	}
	history->count = points;
}

static void
study_history(void *context, size_t index, int worker)
{
	const struct studying *studying = context;
	struct history *history = &studying->histories->items[index];

	(void)worker;
	if (history->count == 0)
		return;
	double *values = allocate(history->count, sizeof *values);

	sort_runs(studying->histories, history);
	merge_repeats(history, values);
	if (history->count)
		history->stairs = staircase_find(values, history->count, studying->least_change);
	free(values);
}

void
histories_study(struct histories *histories, double least_change, int threads)
{
	enum order order = choose_order(histories);

	if (order != AS_SEEN)
		rank_xs(histories, order);
	workers_each(threads, histories->keys.count, study_history,
	             &(struct studying){histories, least_change});
}

void
histories_free(struct histories *histories)
{
	for (size_t i = 0; i < histories->keys.count; i++) {
		free(histories->items[i].runs);
		free(histories->items[i].stairs.plateaus);
	}
	free(histories->items);
	free(histories->moments);
	map_free(&histories->keys);
	map_free(&histories->xs);
}
