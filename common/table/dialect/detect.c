/*
 * The sample is split with each grammar in turn.  Each split gets a header, and a score for the
 * rows that agree with that header.  The first row is the header unless a later one is clearly
 * better, so a table with a bad row gets an error about that row, and does not lose its top to a
 * guess.
 */
#include "table/dialect/detect.h"

#include "table/dialect/row_shape.h"

/* In order of preference. */
static const struct grammar grammars[] = {
    {'\t'}, {';'}, {','}, {'|', .framed = true}, {'|'}, {' '}, {' ', .wide_gaps = true},
};

enum { MOST_TITLES = 200 };

struct candidate {
	struct dialect dialect;
	size_t score;
	bool is_perfect;  /* the first row is a header, and all the others agree with it */
	bool is_usable;   /* most rows have several cells */
	bool is_in_doubt; /* of single spaces: wide gaps may yet explain the table better */
	bool joins_numbers;
};

static bool
is_all_words(const struct row_shape *row)
{
	return row->values == 0 && !row->splits_bracket && !row->is_rule;
}

static bool
has_values(const struct row_shapes *shapes, size_t from, size_t to)
{
	for (size_t i = from; i < to; i++)
		if (shapes->rows[i].values)
			return true;
	return false;
}

/* Whether most of the rows below this one, if there are any, agree with it and not with `rival`. */
static bool
explains_more(const struct row_shapes *shapes, size_t at, const struct row_shape *rival)
{
	size_t count = 0;

	for (size_t i = at + 1; i < shapes->count; i++) {
		const struct row_shape *row = &shapes->rows[i];

		count += row_shape_agrees(row, &shapes->rows[at]) &&
		         (row->filled > rival->filled || row->width < rival->filled);
	}
	return 2 * count >= shapes->count - at - 1 && (count > 0 || rival->filled == 1);
}

/* Whether the best header so far is only a title, such as "Results of run 7". */
static bool
is_header_below_title(const struct row_shapes *shapes, size_t at, size_t best, char separator)
{
	const struct row_shape *row = &shapes->rows[at], *old = &shapes->rows[best];
	bool is_lone_title = old->filled == 1 && separator != ' ';

	return (is_all_words(row) || (is_lone_title && row->words)) &&
	       explains_more(shapes, at, old);
}

/* Whether the old header could be the top of some lines of settings, such as "device,A100". */
static bool
follows_settings(const struct row_shapes *shapes, size_t at, size_t best)
{
	const struct row_shape *row = &shapes->rows[at], *old = &shapes->rows[best];
	bool old_heads_values = old->values == 0 && has_values(shapes, best + 1, at);

	return is_all_words(row) && has_values(shapes, at + 1, shapes->count) &&
	       !old_heads_values && !span_equal(row->text, old->text);
}

static bool
is_better_header(const struct row_shapes *shapes, size_t at, size_t best, char separator)
{
	const struct row_shape *row = &shapes->rows[at], *old = &shapes->rows[best];

	if (row->filled < 2 || row->splits_bracket || row->is_rule)
		return false;
	if (old->is_rule && separator != '\t')
		return true;
	if (row->filled > old->filled)
		return is_header_below_title(shapes, at, best, separator);
	if (!follows_settings(shapes, at, best))
		return false;
	if (row->filled == old->filled) /* then only one blank line tells settings from rows */
		return row->follows_blank && !shapes->rows[at + 1].follows_blank;
	return explains_more(shapes, at, old);
}

/* The search stops at a row with two numbers.  One number could be a setting, as in "gpus,4". */
static size_t
find_header(const struct row_shapes *shapes, char separator)
{
	size_t best = 0;

	for (size_t at = 1; at < MIN(shapes->count, MOST_TITLES); at++) {
		const struct row_shape *row = &shapes->rows[at], *header = &shapes->rows[best];

		if (is_better_header(shapes, at, best, separator))
			best = at;
		else if (row->values >= 2 && header->filled >= 2 && row_shape_agrees(row, header) &&
		         header->values == 0)
			break;
	}
	return best;
}

/* A # line that fits is the header if the first row has numbers, or if no row has any. */
static const struct row_shape *
find_commented_header(const struct row_shapes *shapes, char separator)
{
	const struct row_shape *first = &shapes->rows[0];

	for (size_t i = shapes->comment_count; i-- > 0;) {
		const struct row_shape *comment = &shapes->comments[i];
		bool is_prose =
		    separator == ' ' || comment->filled < 2 || span_contains(comment->text, ", ");

		if (comment->filled == 0 || comment->is_rule || comment->values > 0 ||
		    !row_shape_agrees(first, comment))
			continue;
		if (first->values > 0 ||
		    (!is_prose && !has_values(shapes, 0, shapes->count) &&
		     !span_equal(span_trim(comment->text), span_trim(first->text))))
			return comment;
	}
	return NULL;
}

/* The narrowest rows that agree with the header are taken as sound. */
static struct usual_row
find_usual_row(const struct row_shapes *shapes, const struct row_shape *header, size_t from)
{
	struct usual_row usual = {SIZE_MAX};
	uint64_t words = 0;

	for (size_t i = from; i < shapes->count; i++)
		if (row_shape_agrees(&shapes->rows[i], header))
			usual.width = MIN(usual.width, shapes->rows[i].width);
	for (size_t i = from; i < shapes->count; i++) {
		const struct row_shape *row = &shapes->rows[i];

		if (row->width == usual.width && (row->values || row->duration_cells)) {
			usual.numbers |= row->number_cells | row->duration_cells;
			words |= row->word_cells & ~row->duration_cells;
		}
	}
	usual.numbers &= ~words;
	return usual;
}

static void
judge_dialect(struct dialect *dialect, const struct row_shapes *shapes,
              const struct row_shape *header, size_t from)
{
	size_t agreeing = 0, count = shapes->count - from;
	bool is_broken = false;

	for (size_t i = 0; i < shapes->count; i++) {
		const struct row_shape *row = &shapes->rows[i];

		agreeing += i >= from && row_shape_agrees(row, header);
		is_broken |= row->is_rule || (i > 0 && row->follows_blank) ||
		             (i == 1 && span_starts(span_trim(row->text), "--"));
	}
	dialect->usual_row = find_usual_row(shapes, header, from);
	dialect->usual_row.is_bad = count > 1 && 2 * agreeing < count;
	dialect->is_likely = header->filled > 1 && 2 * agreeing >= count;
	dialect->is_regular = header->filled > 1 && agreeing == count;
	dialect->is_plain = dialect->is_regular && !is_broken && dialect->titles == 0;
}

static void
score_rows(struct candidate *candidate, const struct row_shapes *shapes,
           const struct row_shape *header, size_t from)
{
	size_t agreeing = 0, split = 0, other_gaps = 0, count = shapes->count - from;

	for (size_t i = from; i < shapes->count; i++) {
		const struct row_shape *row = &shapes->rows[i];

		agreeing += row_shape_agrees(row, header);
		split += row->width > 1;
		other_gaps += row->wide_gaps != header->wide_gaps;
		candidate->joins_numbers |= row->joins_numbers;
		if (row->filled <= header->width)
			candidate->dialect.columns = MAX(candidate->dialect.columns, row->filled);
	}
	judge_dialect(&candidate->dialect, shapes, header, from);
	if (header->filled < 2)
		return;
	candidate->score = 2 + agreeing + split;
	candidate->is_perfect = agreeing == count && candidate->dialect.titles == 0;
	candidate->is_usable = 2 * split >= count;
	if (candidate->dialect.grammar.separator != ' ')
		return;
	candidate->is_in_doubt = other_gaps == count || header->has_fraction ||
	                         (header->words == 0 && header->values > 0);
	if (!has_values(shapes, from, shapes->count))
		candidate->is_usable = candidate->is_perfect;
}

static size_t
offset_after(struct span sample, const struct row_shape *row)
{
	return (size_t)(row->text.text - sample.text) + row->text.length;
}

static void
place_header(struct candidate *candidate, const struct row_shapes *shapes, struct span sample,
             struct detect_hints hints)
{
	struct dialect *dialect = &candidate->dialect;
	char separator = dialect->grammar.separator;
	size_t at = hints.has_no_title ? 0 : find_header(shapes, separator), from = at + 1;
	const struct row_shape *header = at == 0 ? find_commented_header(shapes, separator) : NULL;

	if (header)
		from = 0;
	else
		header = &shapes->rows[at];
	dialect->header_start = (size_t)(header->text.text - sample.text);
	dialect->header_length = header->text.length;
	dialect->columns = header->filled;
	dialect->titles = at;
	dialect->header_has_numbers = header->number_cells != 0;
	dialect->header_lacks_counter = header->lacks_counter;
	dialect->data_start = offset_after(sample, header);
	if (from < shapes->count && separator != '\t' &&
	    (shapes->rows[from].is_rule || dialect->grammar.ruler))
		dialect->data_start = offset_after(sample, &shapes->rows[from++]);
	score_rows(candidate, shapes, header, from);
}

static struct candidate
try_grammar(struct span sample, struct grammar grammar, struct detect_hints hints)
{
	struct row_shapes shapes = row_shapes_make(sample, grammar);
	struct candidate candidate = {.dialect.grammar = grammar};

	if (shapes.count && hints.has_no_header) {
		candidate.dialect.columns = shapes.rows[0].filled;
		score_rows(&candidate, &shapes, &shapes.rows[0], 1);
	} else if (shapes.count) {
		place_header(&candidate, &shapes, sample, hints);
	}
	row_shapes_free(&shapes);
	return candidate;
}

static bool
could_fit(struct span sample, struct grammar grammar, char wanted)
{
	if (grammar.framed && !span_starts(span_trim(sample), "|") && !span_contains(sample, "\n|"))
		return false;
	if (grammar.framed && !span_contains(sample, "|\n") && !span_contains(sample, "|\r"))
		return false;
	if (grammar.wide_gaps && !span_contains(sample, "  "))
		return false;
	return wanted ? grammar.separator == wanted : span_count(sample, grammar.separator) > 0;
}

/* Names and prose hold spaces, so spaces only win over a separator that needs a title to fit. */
static bool
is_better(const struct candidate *new, const struct candidate *old)
{
	if (new->dialect.grammar.separator == ' ' && old->dialect.grammar.separator != ' ' &&
	    old->is_usable && old->dialect.titles == 0)
		return false;
	if (old->is_perfect) /* but in doubt, as "Time (ms)  GFLOPS" is over "gemm v1  200" */
		return new->is_perfect && !new->joins_numbers &&new->score >= old->score;
	if (new->is_usable != old->is_usable)
		return new->is_usable;
	return new->score > old->score &&
	       (new->is_usable ||
	        (new->dialect.titles == 0 && new->dialect.grammar.separator != ' '));
}

struct dialect
detect_dialect(struct span sample, struct detect_hints hints)
{
	/* Where no separator fits, the table has one column, which is TSV. */
	struct candidate best =
	    try_grammar(sample, (struct grammar){hints.separator ? hints.separator : '\t'}, hints);

	for (size_t i = 1; i < LENGTH(grammars) && (!best.is_perfect || best.is_in_doubt); i++) {
		if (!could_fit(sample, grammars[i], hints.separator))
			continue;
		struct candidate candidate = try_grammar(sample, grammars[i], hints);

		if (is_better(&candidate, &best))
			best = candidate;
	}
	best.dialect.has_unread_gaps = best.dialect.columns == 1 && !hints.separator &&
	                               span_contains(sample, "  ") &&
	                               !span_contains(sample, "\"") && !span_contains(sample, "#");
	return best.dialect;
}

struct dialect
detect_with_grammar(struct span sample, struct grammar grammar)
{
	return try_grammar(sample, grammar, (struct detect_hints){.has_no_title = true}).dialect;
}

bool
detect_is_clean_start(struct span two_lines, struct detect_hints hints, bool has_decimal_mark)
{
	struct row_shapes shapes =
	    row_shapes_make(two_lines, (struct grammar){hints.separator ? hints.separator : '\t'});
	const struct row_shape *rows = shapes.rows;
	bool is_clean = shapes.count == 2 && rows[0].filled > 1 && rows[1].width == rows[0].width &&
	                (rows[0].values == 0 || hints.has_no_header) &&
	                (rows[1].values > 0 || rows[1].width > 2);

	if (is_clean &&
	    has_decimal_mark) /* a trailing separator needs a row with a number under it */
		is_clean = rows[0].filled + (rows[1].values > 0) >= rows[0].width &&
		           !rows[1].is_rule && span_count(two_lines, '"') % 2 == 0 &&
		           (hints.separator != ' ' || rows[0].wide_gaps == rows[1].wide_gaps);
	else if (is_clean)
		is_clean = rows[0].filled == rows[0].width && !rows[1].has_comma_number &&
		           !span_contains(two_lines, "\"");
	row_shapes_free(&shapes);
	return is_clean;
}
