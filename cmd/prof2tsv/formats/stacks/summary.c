/* The printed tables of gprof, Score-P and mpiP.  data/summaries describes each of them. */
#include <stdlib.h>

#include "base/memory.h"
#include "formats/format.h"
#include "formats/stacks/stack_table.h"
#include "profile/formula_file.h"

enum { MOST_SUMMARIES = 8, MOST_VALUES = 8 };

/* Reports round their times, so a smaller part of the whole than this is not taken as unlisted. */
#define ROUNDING 0.01

/* The keys of a description.  Each can have several lines. */
enum key { NAME, AFTER, SKIP, ROW, BETWEEN, TOTAL, LIMIT, COMPLETES, COMMAND, KEYS };

static const char *const key_names[KEYS] = {"summary", "after", "skip",      "row",    "between",
                                            "total",   "limit", "completes", "command"};

struct values {
	struct span items[MOST_VALUES];
	size_t count;
};

struct summary {
	struct values of[KEYS];
};

struct row {
	struct span function;
	double time_ns, calls, share;
};

struct rows {
	struct row *items;
	size_t count, capacity;
};

struct reader {
	struct stack_table *table;
	const struct summary *summary; /* NULL outside a table */
	size_t passed;                 /* of its `after` lines */
	double total_ns;
	struct rows rows;
	struct rows partial; /* a table that reached its limit, which a later one may replace */
};

/* The list ends with one that has no name. */
static const struct summary *
summaries(void)
{
	static struct summary list[MOST_SUMMARIES + 1];
	static size_t count;
	struct span line;

	for (struct span text = count ? (struct span){0} : data_file("summaries");
	     span_split(&text, '\n', &line);) {
		struct span word = take_word(&line);

		count += span_is(word, key_names[NAME]) && count < MOST_SUMMARIES;
		for (enum key key = 0; key < KEYS && count; key++) {
			struct values *values = &list[count - 1].of[key];

			if (span_is(word, key_names[key]) && values->count < MOST_VALUES)
				values->items[values->count++] = span_trim(line);
		}
	}
	return list;
}

static bool
has_phrase(struct span line, struct span phrase)
{
	struct span word = take_word(&phrase);
	const char *found = word.length ? span_find(line, word) : NULL;

	if (!found)
		return word.length == 0 && line.length == 0;
	line = span_between(found + word.length, line.text + line.length);
	while ((word = take_word(&phrase)).length)
		if (!span_equal(take_word(&line), word))
			return false;
	return true;
}

static const struct summary *
find_summary(struct span line)
{
	for (const struct summary *summary = summaries(); summary->of[NAME].count; summary++)
		if (has_phrase(line, summary->of[AFTER].items[0]))
			return summary;
	return NULL;
}

static bool
fits_form(struct span line, struct span form, struct row *row)
{
	double factor = NAN;

	*row = (struct row){span_of(""), NAN, NAN, NAN};
	for (struct span part; (part = take_word(&form)).length;) {
		bool is_name = span_is(part, "function");

		if (is_name && form.length == 0) {
			row->function = span_trim(line);
			return row->function.length && !ascii_is_digit(row->function.text[0]);
		}
		struct span word = take_word(&line);
		double number = word.length ? number_parse_real(word) : NAN;
		int scale = span_starts(part, "us") ? 3 : span_starts(part, "ms") ? 6 : 9;

		if (is_name)
			row->function = word;
		else if (span_is_listed(part, "s ms"))
			row->time_ns = number_shift_point(number, scale);
		else if (span_is(part, "calls"))
			factor = row->calls = number;
		else if (span_is(part, "tasks"))
			factor = number;
		else if (span_is(part, "%"))
			row->share = number;
		else if (span_ends(part, "-each") && !(row->time_ns > 0) &&
		         isfinite(number * factor))
			row->time_ns = number_round(number_shift_point(number, scale) * factor, 12);
		if (span_is_listed(part, "s ms ms-each us-each calls tasks % #")
		        ? !(number >= 0) && !span_is_listed(word, "nan -nan inf")
		        : !is_name && !span_is(part, "_") && !span_equal(part, word))
			return false;
	}
	return line.length == 0;
}

static bool
fits_any(struct span line, const struct summary *summary, enum key key, struct row *row)
{
	for (size_t i = 0; i < summary->of[key].count; i++)
		if (fits_form(line, summary->of[key].items[i], row) &&
		    (key == BETWEEN || row->time_ns >= 0))
			return true;
	return false;
}

/* BSD's and AIX's gprof put an index after a name, such as [3] or (41). */
static struct span
without_index(struct span name)
{
	struct span rest = name, last = name;

	while (rest.length)
		last = take_word(&rest);
	if (last.length > 2 && last.length < name.length &&
	    (span_starts(last, "[") || span_starts(last, "(")) &&
	    span_leading_digits(span_after(last, 1)) == last.length - 2)
		return span_trim(span_between(name.text, last.text));
	return name;
}

/* A copy that lasts as long as the table. */
static struct span
keep_name(struct stack_table *table, struct span name, const char *suffix)
{
	table->text.length = 0;
	buffer_format(&table->text, "%.*s%s", SPAN_ARGS(name), suffix);
	uint32_t number = stack_table_name(table, buffer_span(&table->text));

	return table->names.keys[number];
}

static void
move_rows(struct stack_table *table, struct rows *rows)
{
	uint32_t none = stack_table_name(table, span_of(""));

	for (size_t i = 0; i < rows->count; i++) {
		struct row row = rows->items[i];
		uint32_t key[] = {none, none, stack_table_name(table, row.function)};

		stack_table_add(table, key, LENGTH(key),
		                (struct amounts){NAN, NAN, row.calls, row.time_ns});
	}
	rows->count = 0;
}

static void
add_unlisted(struct rows *rows, double total_ns)
{
	double listed_ns = 0, share = 0;

	for (size_t i = 0; i < rows->count; i++) {
		listed_ns += rows->items[i].time_ns;
		share += rows->items[i].share;
	}
	total_ns = share > 0 ? 100 * listed_ns / share : total_ns;
	if (total_ns - listed_ns > ROUNDING * total_ns)
		APPEND(
		    rows->items, rows->count, rows->capacity,
		    (struct row){span_of(NOT_LISTED), number_round(total_ns - listed_ns, 4), NAN});
}

/* `is_whole` says that the table did not end with the file, which may have been cut short. */
static void
end_table(struct reader *reader, struct place place, bool is_whole)
{
	const struct values *of = reader->summary->of;
	struct rows *rows = &reader->rows, emptied;
	bool is_partial =
	    of[LIMIT].count && (double)rows->count == number_parse_real(of[LIMIT].items[0]);

	reader->summary = NULL;
	if (of[COMPLETES].count) {
		if (is_whole && reader->partial.count && rows->count) {
			reader->partial.count = 0;
			move_rows(reader->table, rows);
		}
		rows->count = 0;
		return;
	}
	if (rows->count == 0)
		die_at(place, "%.*s's table has no functions; they come from %.*s",
		       SPAN_ARGS(of[NAME].items[0]), SPAN_ARGS(of[COMMAND].items[0]));
	for (size_t i = 0; is_partial && i < rows->count; i++)
		rows->items[i].function =
		    keep_name(reader->table, rows->items[i].function, " (listed part)");
	add_unlisted(rows, reader->total_ns);
	move_rows(reader->table, &reader->partial);
	if (is_partial) {
		emptied = reader->partial;
		reader->partial = *rows;
		*rows = emptied;
	}
	move_rows(reader->table, rows);
}

/* Returns false for a line of a table that fits none of its forms. */
static bool
read_line(struct reader *reader, struct span line, struct place place)
{
	const struct summary *summary = reader->summary;
	struct rows *rows = &reader->rows;
	struct row row;

	if (!summary) {
		reader->summary = find_summary(line);
		reader->passed = 1;
		reader->total_ns = 0;
	} else if (reader->passed < summary->of[AFTER].count) {
		reader->passed += has_phrase(line, summary->of[AFTER].items[reader->passed]);
		if (fits_any(line, summary, TOTAL, &row))
			reader->total_ns = row.time_ns;
	} else if (!rows->count && summary->of[SKIP].count &&
	           has_phrase(line, summary->of[SKIP].items[0])) {
		reader->passed--;
	} else if (fits_any(line, summary, ROW, &row)) {
		row.function = keep_name(reader->table, without_index(row.function), "");
		APPEND(rows->items, rows->count, rows->capacity, row);
	} else if (!fits_any(line, summary, BETWEEN, &row)) {
		if (line.length && line.text[0] != '\f' && !span_starts(line, "---"))
			return false;
		end_table(reader, place, true);
	}
	return true;
}

static void
read_file(struct job *job, struct source *source, struct stack_table *table)
{
	struct reader reader = {table};
	struct span line;
	struct place place;

	while (place = source_place(source), job_next_line(source, &line))
		if (!read_line(&reader, span_trim(line), place) && !source_line_is_cut(source))
			reject_line(job, place, line, "a row of the table");
	if (reader.summary)
		end_table(&reader, (struct place){place.file}, false);
	move_rows(table, &reader.partial);
	job_check_end(source);
	free(reader.rows.items);
	free(reader.partial.items);
}

static void
read_files(struct job *job)
{
	stack_table_convert(job, read_file, "there is no table of gprof, Score-P or mpiP here");
}

static bool
recognise(struct span line)
{
	return find_summary(line);
}

static const struct advice binary_files[] = {
    {"gmon.out", "export this profile as text: gprof PROGRAM FILE | prof2tsv"},
    {".cubex", "export this profile as text: scorep-score -r FILE | prof2tsv"},
    {0},
};

const struct format summary_format = {
    .name = "summary",
    .read = read_files,
    .recognise_line = recognise,
    .binary_files = binary_files,
};
