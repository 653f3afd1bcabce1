#include "measure/key.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/rows.h"
#include "schema/aliases.h"
#include "schema/header/words.h"
#include "table/keys.h"

enum { MOST_VALUES = 1000, MOST_CANDIDATES = 64 };

/* Repeats that lie further apart than this are not put down to noise. */
#define WIDEST_NOISE 1.5

/* A column with one of these words in its name tells repeats apart. */
static const char repeat_words[] =
    "run rep repeat repetition iteration iter trial try attempt sample round pass index idx id "
    "jobid pid process seed date day timestamp stamp start end submit unit units host hostname "
    "node nodelist commit sha file log status state exit better note comment";

/* One with these is usually a result, though it can be a parameter. */
static const char result_words[] =
    "iterations iters repetitions calls count error err stddev stdev std min max mean median avg "
    "range extra cycles instructions misses faults switches rss energy power temp temperature "
    "loss residual checksum pct";

/* These columns are known to be parameters: names of what ran, and last words of its settings. */
static const char case_names[] = "benchmark name app application kernel case test op metric";
static const char setting_words[] =
    "size threads nthreads ranks nranks nodes nnodes procs gpus ngpus cores workers batch len "
    "length dim shape dtype precision sparsity density";

enum rank { NAMES_CASE, IS_SETTING, IS_UNFAMILIAR, IS_RESULT, IS_LAST_RESORT, IS_RULED_OUT };

struct candidate {
	int column;
	enum rank rank; /* the order in which they are tried */
	bool has_text, has_fractions;
	bool has_long_fractions; /* as a result has; a parameter has 0.5 or 0.25 */
	double least, most;
	struct map values;
	uint32_t *numbers; /* of each row's value; NULL once the column is ruled out */
};

/* The rows of the whole table, as numbers. */
struct search {
	struct candidate candidates[MOST_CANDIDATES];
	size_t candidate_count, rows, capacity;
	struct keyer keyers[2]; /* of curves, and of points */
	struct map keys[2];
	struct run {
		size_t curve; /* its key */
		size_t point; /* its key, x and series: the rows that would be taken for repeats */
		double value;
	} * runs;
};

void
key_add_name(struct names *key, const struct table *table)
{
	const struct names *header = table_header(table);
	int column = row_name_column(header);
	int benchmark = names_index(header, "benchmark");

	column = column == NO_COLUMN ? benchmark : column;
	if (benchmark != NO_COLUMN && names_index(header, "parameters") >= 0)
		names_add_list(key, "benchmark,parameters");
	else if (column != NO_COLUMN)
		names_add(key, span_of(header->items[column]));
}

static enum rank
rank_of(struct span name)
{
	struct span rest = name, last = name;
	bool is_result = false;

	if (span_is_listed(name, case_names))
		return NAMES_CASE;
	if (span_is(name, "parameters")) /* which repeats the columns beside it */
		return IS_LAST_RESORT;
	if (span_is_listed(name, "n m k np") || span_starts(name, "param_") ||
	    span_starts(name, "parameter_") || span_starts(name, "params."))
		return IS_SETTING;
	for (struct word word; words_next(&rest, &word); last = word.text) {
		if (span_is_listed(word.text, repeat_words))
			return IS_RULED_OUT;
		is_result |= span_is_listed(word.text, result_words);
	}
	return is_result                             ? IS_RESULT
	       : span_is_listed(last, setting_words) ? IS_SETTING
	                                             : IS_UNFAMILIAR;
}

static void
find_candidates(struct search *search, struct table *table, const bool *used)
{
	const struct names *header = table_header(table);
	enum measure_kind *kinds = measure_kinds(table);

	for (int column = 0; column < (int)header->count; column++) {
		struct candidate candidate = {column, rank_of(span_of(header->items[column])),
		                              .least = NAN, .most = NAN};

		if (used[column] || kinds[column] != MEASURE_OTHER ||
		    candidate.rank == IS_RULED_OUT || search->candidate_count == MOST_CANDIDATES)
			continue;
		candidate.numbers = allocate(1, sizeof *candidate.numbers);
		search->candidates[search->candidate_count++] = candidate;
	}
	free(kinds);
}

static void
note_cells(struct candidate *candidate, const struct batch *batch, size_t first)
{
	candidate->numbers =
	    reallocate(candidate->numbers, first + batch->rows + 1, sizeof *candidate->numbers);
	for (size_t row = 0; row < batch->rows; row++) {
		size_t known = candidate->values.count;
		size_t number =
		    map_add(&candidate->values, batch_cell(batch, row, candidate->column));

		if (number == known) {
			struct number cell = batch_try_number(batch, row, candidate->column);

			candidate->least = fmin(candidate->least, number_value(cell));
			candidate->most = fmax(candidate->most, number_value(cell));
			candidate->has_text |= cell.kind == NUMBER_TEXT;
			if (number_narrow(cell).kind == NUMBER_REAL) {
				candidate->has_fractions = true;
				candidate->has_long_fractions |=
				    number_round(cell.real, 2) != cell.real;
			}
		}
		candidate->numbers[first + row] = (uint32_t)number;
	}
	if (candidate->values.count > MOST_VALUES && candidate->rank > IS_SETTING &&
	    !candidate->has_text) {
		free(candidate->numbers);
		candidate->numbers = NULL;
	}
}

/* Only a bare number can be compared with its neighbours.  A bad cell is left for the filter. */
static void
note_rows(struct search *search, const struct batch *batch, int value)
{
	const size_t *curves = keyer_number_rows(&search->keyers[0], batch, &search->keys[0]);
	const size_t *points = keyer_number_rows(&search->keyers[1], batch, &search->keys[1]);

	search->runs = reserve(search->runs, &search->capacity, search->rows + batch->rows + 1,
	                       sizeof *search->runs);
	for (size_t row = 0; row < batch->rows; row++)
		search->runs[search->rows + row] = (struct run){
		    curves[row], row_kind(batch, row) & ROWS_RUNS ? points[row] : SIZE_MAX,
		    number_value(batch_try_number(batch, row, value))};
	for (size_t i = 0; i < search->candidate_count; i++)
		if (search->candidates[i].numbers)
			note_cells(&search->candidates[i], batch, search->rows);
	search->rows += batch->rows;
}

static void
read_rows(struct search *search, struct table *table, struct key_search request)
{
	const struct batch *batch;

	if (request.is_for_regression) {
		if ((batch = table_peek(table)))
			note_rows(search, batch, request.measure->column);
		return;
	}
	while ((batch = table_next(table)))
		note_rows(search, batch, request.measure->column);
	table_rewind(table);
}

/* How a column's values lie among the rows. */
struct evidence {
	size_t
	    differing_rows; /* that would repeat an earlier row, but differ from it in the column */
	size_t far_rows;    /* of those, the ones whose measurement is far from that row's */
	size_t one, other;  /* such a pair of rows, far apart if any is */
	bool splits_curves; /* a curve has several of its values, and one of those at several x */
	bool is_balanced;   /* each value comes equally often, and more than once */
};

static struct evidence
examine(const struct search *search, const struct candidate *candidate)
{
	/* Each of these holds 1 + the first row of a point, a curve or a value. */
	size_t *points = allocate(search->rows + 1, sizeof *points);
	size_t *curves = allocate(search->rows + 1, sizeof *curves);
	size_t *values = allocate(search->rows + 1, sizeof *values);
	size_t *counts = allocate(search->rows + 1, sizeof *counts);
	const uint32_t *numbers = candidate->numbers;
	struct evidence evidence = {.is_balanced = true};
	bool varies = false, spans = false;

	for (size_t row = 0; row < search->rows; row++) {
		struct run run = search->runs[row];

		counts[numbers[row]]++;
		if (run.point == SIZE_MAX)
			continue;
		size_t *firsts[] = {&points[run.point], &curves[run.curve], &values[numbers[row]]};

		for (size_t i = 0; i < LENGTH(firsts); i++)
			*firsts[i] = *firsts[i] ? *firsts[i] : row + 1;
		size_t first = *firsts[0] - 1;
		double ratio = run.value / search->runs[first].value;
		struct run alike = search->runs[*firsts[2] - 1];

		varies |= numbers[*firsts[1] - 1] != numbers[row];
		spans |= alike.curve == run.curve && alike.point != run.point;
		if (numbers[first] == numbers[row])
			continue;
		if (evidence.far_rows == 0) {
			evidence.one = first;
			evidence.other = row;
		}
		evidence.differing_rows++;
		evidence.far_rows +=
		    ratio > WIDEST_NOISE || (ratio > 0 && ratio < 1 / WIDEST_NOISE);
	}
	for (size_t i = 0; i < candidate->values.count; i++)
		evidence.is_balanced &= counts[i] == counts[0] && counts[i] > 1;
	evidence.splits_curves = varies && spans;
	free(points);
	free(curves);
	free(values);
	free(counts);
	return evidence;
}

/* As 1, 2, 3 could. */
static bool
could_number_repeats(const struct candidate *candidate)
{
	return !candidate->has_fractions && candidate->least <= 1 &&
	       candidate->most - candidate->least + 1 == (double)candidate->values.count;
}

/* A parameter's values come again and again; a result's, such as a count of cycles, do not. */
static bool
is_parameter(const struct search *search, const struct candidate *candidate,
             struct key_search request)
{
	if (candidate->values.count < 2)
		return false;
	struct evidence evidence = examine(search, candidate);

	if (request.is_for_regression)
		return evidence.splits_curves && 3 * evidence.differing_rows >= search->rows;
	if (evidence.differing_rows == 0)
		return request.x && candidate->rank == NAMES_CASE && evidence.splits_curves;
	if (candidate->rank == IS_RESULT)
		return evidence.is_balanced && evidence.far_rows && !candidate->has_fractions;
	if (candidate->rank != IS_UNFAMILIAR)
		return true;
	if (candidate->has_text)
		return 2 * candidate->values.count <= search->rows;
	return evidence.is_balanced && !could_number_repeats(candidate);
}

static void
split_runs(struct search *search, const struct candidate *candidate)
{
	struct map curves = {0}, points = {0};

	for (size_t row = 0; row < search->rows; row++) {
		struct run *run = &search->runs[row];
		size_t curve[] = {run->curve, candidate->numbers[row]};
		size_t point[] = {run->point, candidate->numbers[row]};

		run->curve = map_add(&curves, BYTES_OF(curve));
		if (run->point != SIZE_MAX)
			run->point = map_add(&points, BYTES_OF(point));
	}
	map_free(&curves);
	map_free(&points);
}

static void
stop_if_in_doubt(const struct search *search, const struct candidate *candidate,
                 const struct table *table, const struct names *key, const char *option)
{
	if (!candidate->numbers || candidate->rank == IS_RESULT || candidate->has_long_fractions ||
	    candidate->values.count < 2)
		return;
	struct evidence evidence = examine(search, candidate);
	const char *name = table_header(table)->items[candidate->column];
	const struct span *values = candidate->values.keys;
	struct buffer list = {0};

	if (!evidence.far_rows)
		return;
	for (size_t i = 0; i < key->count; i++)
		buffer_format(&list, "%s%s", i ? "," : "", key->items[i]);
	die_at(
	    table_place(table),
	    "rows that would be repeats are far apart, and differ in \"%s\" (%s and %s); give %s "
	    "'%s%s%s' if that is a parameter, or %s '%s' if they are repeats",
	    name, excerpt(values[candidate->numbers[evidence.one]]).text,
	    excerpt(values[candidate->numbers[evidence.other]]).text, option, buffer_string(&list),
	    key->count ? "," : "", name, option, buffer_string(&list));
}

static void
use_column(struct table *table, const char *name, struct keyer *keyers, size_t count, bool *used)
{
	int column = name ? table_require(table, name) : NO_COLUMN;

	for (size_t i = 0; i < count && column != NO_COLUMN; i++) {
		keyer_add_column(&keyers[i], column);
		used[column] = true;
	}
}

void
key_add_parameters(struct names *key, struct table *table, struct key_search request)
{
	const struct names *header = table_header(table);
	struct search search = {0};
	struct keyer *keyers = search.keyers;
	bool *used = allocate(header->count, sizeof *used);

	used[request.measure->column] = true;
	for (size_t i = 0; i < key->count; i++)
		use_column(table, key->items[i], keyers, 2, used);
	use_column(table, request.series, keyers, 2, used);
	use_column(table, request.x, keyers + 1, 1, used);
	for (size_t i = 0; request.is_for_regression && i < header->count; i++)
		used[i] |= !span_is_listed(span_of(header->items[i]), "app application benchmark");
	find_candidates(&search, table, used);
	if (search.candidate_count)
		read_rows(&search, table, request);
	struct candidate *end = search.candidates + search.candidate_count;

	for (unsigned rank = 0; rank < IS_RULED_OUT; rank++) {
		for (struct candidate *next = search.candidates; next < end; next++) {
			if (next->rank != rank || !next->numbers ||
			    !is_parameter(&search, next, request))
				continue;
			names_add(key, span_of(header->items[next->column]));
			split_runs(&search, next);
		}
	}
	for (struct candidate *next = search.candidates; next < end; next++) {
		if (!request.is_for_regression)
			stop_if_in_doubt(&search, next, table, key, request.option);
		map_free(&next->values);
		free(next->numbers);
	}
	for (size_t i = 0; i < LENGTH(search.keys); i++) {
		keyer_free(&keyers[i]);
		map_free(&search.keys[i]);
	}
	free(search.runs);
	free(used);
}

void
key_add_label(struct buffer *label, const struct names *columns, struct span key)
{
	size_t start = label->length;
	struct span cell;

	for (size_t i = 0; i < columns->count && span_split(&key, '\t', &cell); i++) {
		if (cell.length == 0)
			continue;
		buffer_add_string(label, label->length > start ? " " : "");
		if (columns->count > 1 && number_is_present(number_parse(cell, STYLE_POINT)))
			buffer_format(label, "%s=", columns->items[i]);
		buffer_add_span(label, cell);
	}
}
