/* Small pieces of text that several formats take apart. */
#ifndef FORMATS_CELLS_H
#define FORMATS_CELLS_H

#include "number/number.h"

/* What follows the first occurrence of the mark.  Its text is NULL if the mark is absent. */
static inline struct span
after_mark(struct span text, const char *mark)
{
	const char *at = span_find(text, span_of(mark));

	return at ? span_between(at + strlen(mark), text.text + text.length) : (struct span){0};
}

/* What precedes the first occurrence of the mark, or all of the text. */
static inline struct span
before_mark(struct span text, const char *mark)
{
	const char *at = span_find(text, span_of(mark));

	return at ? span_between(text.text, at) : text;
}

/* Takes the last cell off the line, and trims both.  The line is left empty if that was all. */
static inline struct span
take_last_cell(struct span *line, char separator)
{
	size_t at = line->length;

	while (at > 0 && line->text[at - 1] != separator)
		at--;
	struct span cell = span_trim(span_after(*line, at));

	*line = span_trim((struct span){line->text, at ? at - 1 : 0});
	return cell;
}

static inline struct span
without_quotes(struct span cell)
{
	bool is_quoted = cell.length > 1 && (*cell.text == '"' || *cell.text == '\'') &&
	                 cell.text[cell.length - 1] == *cell.text;

	return is_quoted ? (struct span){cell.text + 1, cell.length - 2} : cell;
}

/* The whole number that is all of the text, or -1. */
static inline int64_t
index_of(struct span text)
{
	struct number number = number_narrow(number_parse(text, STYLE_POINT));

	return number.kind == NUMBER_INTEGER ? number.integer : -1;
}

/* The N of PyTorch's ProfilerStep#N, or -1. */
static inline int64_t
step_of_name(struct span name)
{
	return span_starts(name, "ProfilerStep#")
	           ? index_of(span_after(name, strlen("ProfilerStep#")))
	           : -1;
}

/* How many significant digits the number was written with. */
static inline int
written_digits(struct span number)
{
	int digits = 0;

	for (size_t i = 0; i < number.length && ascii_lower(number.text[i]) != 'e'; i++)
		digits += ascii_is_digit(number.text[i]) && (digits || number.text[i] != '0');
	return digits;
}

/*
 * How many nanoseconds a timestamp can be off.  Data frames turn them into reals, and give them
 * fractions when they average passes.  Spreadsheets round them to a few digits.
 */
static inline double
timestamp_error(struct number stamp, struct span text)
{
	if (stamp.kind != NUMBER_REAL)
		return 0;
	return fmax(stamp.real * 0x1p-53,
	            pow(10, floor(log10(stamp.real)) + 1 - written_digits(text)));
}

/* Whether the time between two stamps in nanoseconds, as they were written, could be 1% off. */
static inline bool
timestamps_are_rounded(struct number start, struct span start_text, struct number end,
                       struct span end_text)
{
	enum { FEWEST_STEPS = 100 };
	double error = fmax(timestamp_error(start, start_text), timestamp_error(end, end_text));

	return error > 1 && number_difference(end, start) < FEWEST_STEPS * error;
}

#endif
