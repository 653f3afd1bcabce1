/* The printed tables of gprof, Score-P and mpiP.  data/summaries describes each of them. */
#include "formats/format.h"
#include "formats/stacks/stack_table.h"
#include "profile/formula_file.h"

enum { MOST_SUMMARIES = 8, MOST_FORMS = 8 };

/* Reports round their times, so a smaller part of the whole than this is not taken as unlisted. */
#define ROUNDING 0.01

struct forms {
	struct span items[MOST_FORMS];
	size_t count;
};

struct summary {
	struct span name, command, skip;
	struct forms after, rows, totals;
};

struct row {
	struct span function;
	double time_ns, calls, share;
};

struct reader {
	const struct summary *summary; /* NULL outside a table */
	size_t passed;                 /* of its `after` lines */
	size_t rows;
	double total_ns, listed_ns, listed_share;
};

/* The list ends with one that has no name. */
static const struct summary *
summaries(void)
{
	static struct summary list[MOST_SUMMARIES + 1];
	struct summary *last = NULL;
	struct span line;

	if (list->name.length)
		return list;
	for (struct span text = data_file("summaries"); span_split(&text, '\n', &line);) {
		struct span key = take_word(&line), value = span_trim(line);

		if (span_is(key, "summary") && last != &list[MOST_SUMMARIES - 1])
			(last = last ? last + 1 : list)->name = value;
		if (!last)
			continue;
		struct forms *forms = span_is(key, "after")   ? &last->after
		                      : span_is(key, "row")   ? &last->rows
		                      : span_is(key, "total") ? &last->totals
		                                              : NULL;

		if (forms && forms->count < MOST_FORMS)
			forms->items[forms->count++] = value;
		if (span_is(key, "command"))
			last->command = value;
		if (span_is(key, "skip"))
			last->skip = value;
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
	for (const struct summary *summary = summaries(); summary->name.length; summary++)
		if (has_phrase(line, summary->after.items[0]))
			return summary;
	return NULL;
}

static bool
fits_form(struct span line, struct span form, struct row *row)
{
	*row = (struct row){span_of(""), NAN, NAN, NAN};
	for (struct span part; (part = take_word(&form)).length;) {
		bool is_name = span_is(part, "function");

		if (is_name && form.length == 0) {
			row->function = span_trim(line);
			return row->function.length && !ascii_is_digit(row->function.text[0]);
		}
		struct span word = take_word(&line);
		double number = word.length ? number_parse_real(word) : NAN;

		if (is_name)
			row->function = word;
		else if (span_is(part, "s") || span_is(part, "ms"))
			row->time_ns = number_shift_point(number, part.length == 1 ? 9 : 6);
		else if (span_is(part, "calls"))
			row->calls = number;
		else if (span_is(part, "%"))
			row->share = number;
		else if (span_is(part, "us/call") && row->time_ns == 0 &&
		         isfinite(number * row->calls))
			row->time_ns = number_round(1000 * number * row->calls, 12);
		if (span_is_listed(part, "s ms calls % us/call #")
		        ? !(number >= 0) && !span_is_listed(word, "nan -nan inf")
		        : !is_name && !span_is(part, "_") && !span_equal(part, word))
			return false;
	}
	return line.length == 0;
}

static bool
fits_any(struct span line, const struct forms *forms, struct row *row)
{
	for (size_t i = 0; i < forms->count; i++)
		if (fits_form(line, forms->items[i], row) && row->time_ns >= 0)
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

static void
add_row(struct stack_table *table, struct row row)
{
	uint32_t none = stack_table_name(table, span_of(""));
	uint32_t key[] = {none, none, stack_table_name(table, row.function)};

	stack_table_add(table, key, LENGTH(key),
	                (struct amounts){NAN, NAN, row.calls, row.time_ns});
}

static void
end_table(struct reader *reader, struct stack_table *table, struct place place)
{
	double total = reader->listed_share > 0 ? 100 * reader->listed_ns / reader->listed_share
	                                        : reader->total_ns;

	if (reader->summary && reader->rows == 0)
		die_at(place, "%.*s's table has no functions; they come from %.*s",
		       SPAN_ARGS(reader->summary->name), SPAN_ARGS(reader->summary->command));
	if (total - reader->listed_ns > ROUNDING * total)
		add_row(table, (struct row){span_of(NOT_LISTED),
		                            number_round(total - reader->listed_ns, 4), NAN});
	*reader = (struct reader){0};
}

static void
read_file(struct job *job, struct source *source, struct stack_table *table)
{
	struct reader reader = {0};
	struct span line;
	struct place place;
	struct row row;

	while (place = source_place(source), job_next_line(source, &line)) {
		const struct summary *summary = reader.summary;

		line = span_trim(line);
		if (!summary) {
			reader = (struct reader){find_summary(line), 1};
		} else if (reader.passed < summary->after.count) {
			reader.passed += has_phrase(line, summary->after.items[reader.passed]);
			if (fits_any(line, &summary->totals, &row))
				reader.total_ns = row.time_ns;
		} else if (!reader.rows && summary->skip.length &&
		           has_phrase(line, summary->skip)) {
			reader.passed--;
		} else if (!line.length || line.text[0] == '\f' || span_starts(line, "---")) {
			end_table(&reader, table, place);
		} else if (fits_any(line, &summary->rows, &row)) {
			row.function = without_index(row.function);
			add_row(table, row);
			reader.rows++;
			reader.listed_ns += row.time_ns;
			reader.listed_share += row.share;
		} else if (!source_line_is_cut(source)) {
			reject_line(job, place, line, "a row of the table");
		}
	}
	end_table(&reader, table, (struct place){place.file});
	job_check_end(source);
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
