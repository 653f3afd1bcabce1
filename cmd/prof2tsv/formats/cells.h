/* The cells of lines that no table reader can split, since a name in them can hold anything. */
#ifndef FORMATS_CELLS_H
#define FORMATS_CELLS_H

#include "number/number.h"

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

#endif
