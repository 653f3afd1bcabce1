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

static size_t
know_x(struct histories *histories, const struct batch *batch, size_t row, struct span x)
{
	size_t known = histories->xs.count, number = map_add(&histories->xs, x);

	if (number == known)
		APPEND(histories->moments, known, histories->moment_capacity,
		       (struct moment){
		           histories->x == NO_COLUMN
		               ? NAN
		               : number_value(batch_try_number(batch, row, histories->x)),
		           date_of(x), date_of(batch_optional_cell(batch, row, histories->date))});
	return number;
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
	APPEND(history->runs, history->count, history->capacity,
	       (struct run){0, measure_why_unusable(value) ? NAN : value,
	                    know_x(histories, batch, row, x)});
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
static void
order_files(struct histories *histories)
{
	const struct span *names = histories->xs.keys;
	size_t count = histories->xs.count, hashes = 0;
	bool by_bytes = true, by_numbers = true;
	struct names sorted = {0};

	for (size_t i = 1; i < count; i++) {
		by_bytes &= span_compare(names[i - 1], names[i]) < 0;
		by_numbers &= span_compare_natural(names[i - 1], names[i]) < 0;
		hashes += differ_in_hash(names[i - 1].text, names[i].text);
	}
	if (!by_bytes && !by_numbers)
		return;
	if (count >= FEWEST_POINTS && 2 * hashes > count)
		die_at(
		    (struct place){names[0].text},
		    "the files have no dates, and are named after commits, which do not show their "
		    "order; give them oldest first, as git rev-list --reverse lists the commits");
	for (size_t i = 0; i < count; i++)
		names_add(&sorted, names[i]);
	names_sort_naturally(&sorted);
	for (size_t i = 0; i < count; i++)
		histories->moments[map_find(&histories->xs, span_of(sorted.items[i]))].position =
		    (double)i;
	names_free(&sorted);
}

/* Versions look like numbers, but 1.10 comes after 1.9.  Dates that only fall show a newest-first
 * log. */
static void
order_xs(struct histories *histories)
{
	struct moment *first = histories->moments, *end = first + histories->xs.count;
	struct span name = span_of(histories_x_name(histories));
	bool are_numbers = !span_is_listed(name, "version release tag commit"), are_dates = true,
	     have_dates = true, fall = true;

	for (const struct moment *moment = first; moment < end; moment++) {
		are_numbers &= !isnan(moment->number);
		are_dates &= !isnan(moment->date);
		have_dates &= !isnan(moment->run_date);
		fall &= moment == first || moment->run_date <= moment[-1].run_date;
	}
	have_dates = have_dates && first < end &&
	             (fall ? first->run_date > end[-1].run_date : histories->dates_decide);
	for (struct moment *moment = first; moment < end; moment++)
		moment->position = are_numbers  ? moment->number
		                   : are_dates  ? moment->date
		                   : have_dates ? moment->run_date
		                                : NAN;
	if (first < end && isnan(first->position) && span_is(name, "file"))
		order_files(histories);
	/* Of the commits of one day in a newest-first log, the one that is seen last came first. */
	histories->ties_fall = have_dates && fall;
}

/* One history */

struct studying {
	const struct histories *histories;
	double least_change;
};

static int
by_position(const void *left, const void *right)
{
	const struct run *a = left, *b = right;

	return a->position != b->position ? COMPARE(a->position, b->position) : COMPARE(a->x, b->x);
}

static int
by_position_and_falling_x(const void *left, const void *right)
{
	const struct run *a = left, *b = right;

	return a->position != b->position ? COMPARE(a->position, b->position) : COMPARE(b->x, a->x);
}

/* The order first seen is each key's own, since an earlier key may lack some of the xs. */
static void
sort_runs(const struct histories *histories, struct history *history)
{
	struct map seen = {0};

	for (struct run *run = history->runs; run < history->runs + history->count; run++) {
		run->position = histories->moments[run->x].position;
		if (isnan(run->position))
			run->position = (double)map_add(&seen, BYTES_OF(run->x));
	}
	map_free(&seen);
	qsort(history->runs, history->count, sizeof *history->runs,
	      histories->ties_fall ? by_position_and_falling_x : by_position);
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
		runs[points] = (struct run){runs[first].position, medians[points], runs[first].x};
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
	order_xs(histories);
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
