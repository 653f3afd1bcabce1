/*
 * A row labelled Total is a total unless its numbers disprove that.  A label such as Sum or Mean
 * can also name a kernel, so such a row is a total only if its numbers prove it.
 */
#include "measure/totals.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "measure/rows.h"
#include "number/date.h"
#include "number/elementary.h"
#include "schema/header/kind.h"
#include "table/markdown.h"

/* In a longer table, only the first and the last row are tried for labels that need proof. */
enum { SHORT_TABLE = 1000, LONGEST_LABEL = 40 };

static const char sum_words[] = "sum all tot total totals totale totaal subtotal overall summe "
                                "gesamt suma soma somme summary aggregate aggregated cumulative "
                                "combined whole Σ 合计 总计 合計 Итого Всего";
static const char statistic_words[] = "average avg mean geomean gmean median min minimum max "
                                      "maximum std stddev stdev";

/* Some rows' positive values in one column. */
struct parts {
	size_t count;
	double sum, least, most;
	double log_sum; /* only where a statistic is to be proven */
};

/* A row's time, in seconds if the row has its own unit; or NaN. */
static double
amount_at(const struct total_search *search, const struct batch *batch, size_t row, int column)
{
	struct span cell = batch_cell(batch, row, column), digits;
	struct span unit_name = batch_optional_cell(batch, row, search->unit_column);
	double value = number_value(batch_try_number(batch, row, column));

	if (isnan(value) && duration_has_colon(cell))
		return duration_seconds(cell);
	if (isnan(value) && unit_split(cell, &digits, &unit_name))
		value = number_value(number_parse(digits, batch_style(batch, column)));
	if (unit_name.length == 0)
		return value;
	struct unit unit = unit_parse(unit_name);

	return unit_is_known(unit) ? unit_to_base(unit, value) : value;
}

static void
add_part(struct parts *parts, double value)
{
	if (!(value > 0))
		return;
	parts->least = parts->count++ ? fmin(parts->least, value) : value;
	parts->most = fmax(parts->most, value);
	parts->sum += value;
}

static bool
can_be_part(const struct batch *batch, size_t row)
{
	return !(row_kind(batch, row) & (ROW_TOTAL | ROW_JOB_STEP));
}

/* Labels that say Total */

static struct span
plain_label(struct span cell)
{
	cell = markdown_without_emphasis(cell);
	cell.length -= span_ends(cell, ":");
	return cell;
}

static bool
says_total(struct span cell)
{
	static const char *const labels[] = {"total",    "totals",    "grand total",
	                                     "subtotal", "sub-total", "overall"};

	return span_is_among(plain_label(cell), labels, LENGTH(labels));
}

/* The first two letters rule out nearly every cell, with no branch. */
static inline bool
starts_like_total(const char *cell)
{
	unsigned pair = (uint8_t)cell[0] | (uint8_t)cell[1] << 8 | 0x2020; /* in lower case */

	return (pair == ('t' | 'o' << 8)) | (pair == ('g' | 'r' << 8)) |
	       (pair == ('o' | 'v' << 8)) | (pair == ('s' | 'u' << 8)) | (pair == ('*' | '*' << 8));
}

/* Whether most totals are the largest of the rows since the total before, going down or up. */
static bool
totals_end_runs(const struct total_search *search, const struct batch *batch, int label, int column,
                bool goes_up)
{
	size_t runs = 0, ended = 0;
	double most = NAN;

	for (size_t i = 0; i < batch->rows; i++) {
		size_t row = goes_up ? batch->rows - 1 - i : i;
		double value = amount_at(search, batch, row, column);

		if (!says_total(batch_cell(batch, row, label))) {
			most = can_be_part(batch, row) ? fmax(most, value) : most;
		} else if (!isnan(most)) {
			runs++;
			ended += !(value < most);
			most = NAN;
		}
	}
	return runs && 4 * ended >= 3 * runs;
}

/*
 * A kernel can be called total.  A true total is the largest row, and if it is alone in the middle
 * of a table, it is the sum of the others.  A capitalised one at an end may hold their average.
 */
static bool
could_be_totals(const struct total_search *search, const struct batch *batch, int label)
{
	struct span last = batch_cell(batch, batch->rows - 1, label);
	struct span end = says_total(last) ? last : batch_cell(batch, 0, label);
	bool is_at_end = says_total(end), is_disproved = false;

	for (size_t i = 0; i < (search->time_count ? search->time_count : search->amount_count);
	     i++) {
		struct parts totals = {0}, others = {0};

		for (size_t row = 0; row < batch->rows; row++)
			if (can_be_part(batch, row))
				add_part(says_total(batch_cell(batch, row, label)) ? &totals
				                                                   : &others,
				         amount_at(search, batch, row, search->amounts[i]));
		if (totals.count == 0 || others.count == 0)
			continue;
		double bound = !is_at_end && totals.count == 1  ? 0.98 * others.sum
		               : is_at_end && end.text[0] < 'a' ? others.least
		                                                : others.most;

		if (totals.most >= bound && (totals.most > others.least || others.count == 1) &&
		    (totals.count == 1 ||
		     totals_end_runs(search, batch, label, search->amounts[i], false) ||
		     totals_end_runs(search, batch, label, search->amounts[i], true)))
			return true;
		is_disproved = true;
	}
	return !is_disproved;
}

static void
mark_named_totals(const struct total_search *search, struct batch *batch, struct total_label label)
{
	const uint32_t *start = batch->starts + label.column;
	size_t totals = 0;
	bool is_sure = !label.holds_names;

	for (size_t row = 0; row < batch->rows; row++, start += batch->columns) {
		if (LIKELY(!starts_like_total(batch->text + *start)) || start[1] - *start > 20)
			continue;
		struct span cell = batch_cell(batch, row, label.column);

		totals += says_total(cell);
		is_sure |= says_total(cell) && cell.length > strlen("overall");
	}
	if (totals == 0 ||
	    (totals == batch->rows ? label.starts_with_total
	                           : !is_sure && !could_be_totals(search, batch, label.column)))
		return;
	for (size_t row = 0; row < batch->rows; row++)
		if (says_total(batch_cell(batch, row, label.column)))
			batch_marks(batch, ROW_PLAIN)[row] = ROW_TOTAL;
}

/* Labels that need proof */

enum hint { HINT_NONE, HINT_STATISTIC, HINT_SUM };

static bool
is_mark(char byte)
{
	return !ascii_is_alphanumeric(byte) && !(byte & 0x80);
}

static struct span
without_marks(struct span word)
{
	while (word.length && is_mark(word.text[0]))
		word = span_after(word, 1);
	while (word.length && is_mark(word.text[word.length - 1]))
		word.length--;
	return word;
}

/* Only spaces part words, so all_reduce and std::max give no hint.  A first cell with none does. */
static enum hint
hint_of(struct span label, bool is_first_column)
{
	struct span rest = without_marks(label), word;

	if (rest.length == 0)
		return is_first_column ? HINT_SUM : HINT_NONE;
	if (rest.length > LONGEST_LABEL || ascii_is_digit(rest.text[0]))
		return HINT_NONE;
	enum hint hint = span_contains_any_case(rest, "total") ? HINT_SUM : HINT_NONE;

	while (span_split(&rest, ' ', &word)) {
		if (span_is_listed(without_marks(word), statistic_words))
			return HINT_STATISTIC;
		if (span_is_listed(without_marks(word), sum_words))
			hint = HINT_SUM;
	}
	return hint;
}

/* A row with a hint.  Rows that have the same label are judged together. */
struct suspect {
	size_t row;
	enum hint hint;
	bool is_blank, is_proven;
};

struct suspects {
	struct suspect *items;
	size_t count, capacity;
};

/* Half a unit in the last digit that the cell shows, as a fraction of its value. */
static double
rounding_of(struct span cell)
{
	double digits = 0;

	for (size_t i = 0; i < cell.length && !ascii_is_letter(cell.text[i]); i++)
		if (ascii_is_digit(cell.text[i]))
			digits = 10 * digits + (cell.text[i] - '0');
	return 0.5 / digits;
}

static bool
is_near(double value, double wanted, double fraction)
{
	return fabs(value - wanted) <= value * fmax(1e-4, fmin(fraction, 0.02));
}

static bool
sums_up(struct parts parts, double value, double rounding, enum hint hint)
{
	double count = (double)parts.count;

	if (parts.count < 2)
		return false;
	if (hint == HINT_SUM)
		return is_near(value, parts.sum, rounding * (count + 1)) ||
		       (parts.count > 2 && parts.least < parts.most &&
		        is_near(value, parts.sum / count, rounding));
	return parts.least < parts.most &&
	       (value == parts.least || value == parts.most ||
	        is_near(value, parts.sum / count, rounding) ||
	        is_near(value, elementary_exp(parts.log_sum / count), rounding));
}

/* The rows from a suspect to the next suspects above it, or below it. */
static struct parts
run_beside(const double *values, size_t rows, const struct suspects *suspects, size_t i, bool above)
{
	const struct suspect *items = suspects->items;
	struct parts parts = {0};

	while (above && i > 0 && items[i - 1].row + 1 == items[i].row)
		i--;
	size_t start = !above ? items[i].row + 1 : i > 0 ? items[i - 1].row + 1 : 0;
	size_t end = above ? items[i].row : i + 1 < suspects->count ? items[i + 1].row : rows;

	for (size_t row = start; row < end; row++) {
		add_part(&parts, values[row]);
		parts.log_sum += values[row] > 0 ? elementary_log(values[row]) : 0;
	}
	return parts;
}

/* A sum may be of any set of rows, but a statistic follows its own.  Small counts prove nothing. */
static void
prove(const struct total_search *search, const struct batch *batch, size_t amount,
      struct suspects *suspects)
{
	int column = search->amounts[amount];
	bool is_time = amount < search->time_count;
	double *values = allocate(batch->rows, sizeof *values);
	struct parts all = {0}, plain = {0};

	for (size_t row = 0, next = 0; row < batch->rows; row++) {
		values[row] = can_be_part(batch, row) ? amount_at(search, batch, row, column) : NAN;
		add_part(&all, values[row]);
		if (next < suspects->count && suspects->items[next].row == row)
			next++;
		else
			add_part(&plain, values[row]);
	}
	for (size_t i = 0; i < suspects->count; i++) {
		struct suspect *suspect = &suspects->items[i];
		double value = values[suspect->row];
		double rounding = rounding_of(batch_cell(batch, suspect->row, column));
		struct parts sets[] = {run_beside(values, batch->rows, suspects, i, true),
		                       run_beside(values, batch->rows, suspects, i, false),
		                       plain,
		                       {all.count - 1, all.sum - value}};

		if (!(value > 0) ||
		    (value < 10 && value == floor(value) && (!is_time || suspect->is_blank)))
			continue;
		if (!is_time && search->time_count) /* as a count of calls beside a mean */
			suspect->is_proven |= suspect->hint == HINT_SUM && plain.count > 2 &&
			                      value == plain.sum && value != 2 * plain.most;
		else if (suspect->hint == HINT_STATISTIC)
			suspect->is_proven |= sums_up(sets[0], value, rounding, HINT_STATISTIC);
		else
			for (size_t set = 0; set < LENGTH(sets); set++)
				suspect->is_proven |= sums_up(sets[set], value, rounding, HINT_SUM);
	}
	free(values);
}

/* One match among many rows of one label is chance, so half of them must be proven. */
static void
mark_suspects(struct batch *batch, int column, const struct suspects *suspects)
{
	int *votes = allocate(suspects->count, sizeof *votes);
	struct map labels = {0};
	const struct suspect *end = suspects->items + suspects->count;

	for (const struct suspect *next = suspects->items; next < end; next++)
		votes[map_add(&labels, batch_cell(batch, next->row, column))] +=
		    next->is_proven ? 1 : -1;
	for (const struct suspect *next = suspects->items; next < end; next++)
		if (votes[map_find(&labels, batch_cell(batch, next->row, column))] >= 0)
			batch_marks(batch, ROW_PLAIN)[next->row] = ROW_TOTAL;
	map_free(&labels);
	free(votes);
}

static void
mark_proven_totals(const struct total_search *search, struct batch *batch, int column)
{
	struct suspects suspects = {0};

	for (size_t row = 0; row < batch->rows; row++) {
		struct span label = batch_cell(batch, row, column);
		enum hint hint = hint_of(label, column == 0);

		if (hint != HINT_NONE && can_be_part(batch, row))
			APPEND(suspects.items, suspects.count, suspects.capacity,
			       (struct suspect){row, hint, label.length == 0});
	}
	for (size_t i = 0; i < search->amount_count && suspects.count; i++)
		prove(search, batch, i, &suspects);
	if (suspects.count)
		mark_suspects(batch, column, &suspects);
	free(suspects.items);
}

/* Statistics that end a table need no proof if they follow a total. */
static void
mark_footer(struct batch *batch, int column)
{
	size_t start = batch->rows;

	while (start > 0 && row_kind(batch, start - 1) != ROW_TOTAL &&
	       hint_of(batch_cell(batch, start - 1, column), false) == HINT_STATISTIC)
		start--;
	if (start > 1 && row_kind(batch, start - 1) == ROW_TOTAL)
		memset(batch->marks + start, ROW_TOTAL, batch->rows - start);
}

static struct parts
times_except(const struct total_search *search, const struct batch *batch, size_t skipped)
{
	struct parts parts = {0};

	for (size_t row = 0; row < batch->rows; row++)
		if (row != skipped && can_be_part(batch, row))
			add_part(&parts, amount_at(search, batch, row, search->amounts[0]));
	return parts;
}

/* Whatever its name, a last row is a total if its time is exactly the sum, and no round number. */
static void
mark_exact_sum(const struct total_search *search, struct batch *batch)
{
	size_t last = batch->rows - 1;
	double value = amount_at(search, batch, last, search->amounts[0]);
	struct parts parts = times_except(search, batch, last);

	if (parts.count >= 3 && fabs(parts.sum - value) <= 1e-9 * value &&
	    number_round(value, 2) != value && value != 2 * parts.most &&
	    !ascii_is_digit(batch_cell(batch, last, 0).text[0]))
		batch_marks(batch, ROW_PLAIN)[last] = ROW_TOTAL;
}

/* A batch has only some of a long table's rows, so the table's total is at least their sum. */
static void
mark_long_total(const struct total_search *search, struct batch *batch, size_t row, int column)
{
	if (!search->time_count || hint_of(batch_cell(batch, row, column), column == 0) != HINT_SUM)
		return;
	struct parts parts = times_except(search, batch, row);

	if (parts.count >= 100 &&
	    amount_at(search, batch, row, search->amounts[0]) >= 0.999 * parts.sum)
		batch_marks(batch, ROW_PLAIN)[row] = ROW_TOTAL;
}

void
totals_mark(const struct total_search *search, struct batch *batch)
{
	bool is_short = batch->starts_file && batch->rows <= SHORT_TABLE;

	for (size_t i = 0; i < search->label_count; i++)
		if (is_short || search->labels[i].holds_names)
			mark_named_totals(search, batch, search->labels[i]);
	for (size_t i = 0; i < search->label_count; i++) {
		int column = search->labels[i].column;

		if (is_short)
			mark_proven_totals(search, batch, column);
		else
			mark_long_total(search, batch, batch->rows - 1, column);
		if (!is_short && batch->starts_file)
			mark_long_total(search, batch, 0, column);
		if (batch->marks)
			mark_footer(batch, column);
	}
	if (is_short && search->time_count && search->label_count && search->labels[0].column == 0)
		mark_exact_sum(search, batch);
}

struct total_search
totals_prepare(struct table *table, const struct names *groups)
{
	const struct names *header = table_header(table);
	struct total_search search = {.unit_column = NO_COLUMN};

	for (int column = 0; column < (int)header->count; column++) {
		const char *name = header->items[column];
		struct span first = table_first_cell(table, column);
		bool holds_names =
		    column == 0 || number_parse(first, STYLE_OPEN).kind == NUMBER_TEXT;

		if (span_is_listed(span_of(name), "unit units time_unit"))
			search.unit_column = column;
		else if (search.amount_count < MOST_TOTAL_COLUMNS &&
		         kind_of_name(name) == MEASURE_TIME)
			search.amounts[search.amount_count++] = column;
		if (search.label_count < MOST_TOTAL_COLUMNS && (holds_names || column < 4) &&
		    !names_have(groups, span_of(name)))
			search.labels[search.label_count++] =
			    (struct total_label){column, holds_names, says_total(first)};
	}
	search.time_count = search.amount_count;
	for (int column = 0; column < (int)header->count; column++)
		if (search.amount_count < MOST_TOTAL_COLUMNS &&
		    kind_of_name(header->items[column]) != MEASURE_TIME)
			search.amounts[search.amount_count++] = column;
	return search;
}
