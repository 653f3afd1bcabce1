/* The run time and percentage fix the separator; what lies before them is then read by shape. */
#include "exports/perf_line.h"

enum { LONGEST_THREAD_NAME = 64, LONGEST_LINE = 1024, STAMP_DECIMALS = 9 };

/* The length of the digits that start the text, with a point and more digits if those follow. */
static size_t
number_length(struct span text)
{
	size_t whole = span_leading_digits(text);

	if (!whole || whole == text.length || text.text[whole] != '.')
		return whole;
	return whole + 1 + span_leading_digits(span_after(text, whole + 1));
}

/* As number_length, but there must be decimals: after a comma, the two that perf writes. */
static size_t
decimal_length(struct span text)
{
	size_t whole = span_leading_digits(text);

	if (number_length(text) > whole)
		return number_length(text);
	bool has_comma = whole && whole < text.length && text.text[whole] == ',';

	return has_comma && span_leading_digits(span_after(text, whole + 1)) == 2 ? whole + 3 : 0;
}

bool
perf_line_is_stamp(struct span text)
{
	size_t whole = span_leading_digits(text);

	return number_length(text) == text.length && text.length == whole + 1 + STAMP_DECIMALS;
}

static bool
is_value(struct span text)
{
	return span_starts(text, "<not ") || (text.length && number_length(text) == text.length);
}

/* Takes a field of this length off the text, if the separator or the end follows it. */
static bool
take(struct span *rest, size_t length, char separator, struct span *field)
{
	if (!length || (length < rest->length && rest->text[length] != separator))
		return false;
	*field = (struct span){rest->text, length};
	*rest = span_after(*rest, MIN(length + 1, rest->length));
	return true;
}

/* With `takes_text`, any field passes for a value. */
static bool
take_value(struct span *rest, struct perf_line *line, bool takes_text)
{
	static const char *const absent[] = {"<not counted>", "<not supported>"};

	if (takes_text)
		return span_split(rest, line->separator, &line->value) && rest->text &&
		       line->value.length;
	for (size_t i = 0; i < LENGTH(absent); i++)
		if (span_starts(*rest, absent[i]))
			return take(rest, strlen(absent[i]), line->separator, &line->value);
	return take(rest, decimal_length(*rest), line->separator, &line->value) ||
	       take(rest, span_leading_digits(*rest), line->separator, &line->value);
}

/* Sockets, dies, cores and nodes (S0, S0-D0-C1, N0) come with a count of their CPUs. */
static bool
take_where(struct span *rest, struct perf_line *line)
{
	struct span cpus;

	if (!span_split(rest, line->separator, &line->where) || !rest->text)
		return false;
	if (line->where.length < 2 || !ascii_is_digit(line->where.text[line->where.length - 1]))
		return false;
	if ((line->where.text[0] == 'S' || line->where.text[0] == 'N') &&
	    ascii_is_digit(line->where.text[1]))
		take(rest, span_leading_digits(*rest), line->separator, &cpus);
	return true;
}

/* A thread is NAME-ID, and its name can hold anything. */
static bool
take_thread(struct span *rest, struct perf_line *line)
{
	for (size_t i = 0; i < MIN(rest->length, LONGEST_THREAD_NAME + 1); i++) {
		struct span after = span_after(*rest, i + 1), id;

		if (rest->text[i] == '-' &&
		    take(&after, span_leading_digits(after), line->separator, &id)) {
			line->where = span_between(rest->text, id.text + id.length);
			*rest = after;
			return true;
		}
	}
	return false;
}

/* Drops a last field such as 1.25% or 1,25%. */
static struct span
without_variance(struct span text, char separator)
{
	struct span rest = text;

	if (!span_ends(rest, "%") || rest.length < sizeof ",0.00%")
		return text;
	rest.length -= strlen(".00%");
	while (rest.length && ascii_is_digit(rest.text[rest.length - 1]))
		rest.length--;
	if (!rest.length || rest.text[rest.length - 1] != separator)
		return text;
	return (struct span){rest.text, rest.length - 1};
}

/* In pmu/a=1,b=2/ a separator is part of the name, as is a colon before a modifier. */
static bool
split_event(struct span text, struct perf_line *line)
{
	bool in_terms = false;
	size_t length = 0;

	for (; length < text.length; length++) {
		if (text.text[length] == line->separator && !in_terms && line->separator != ':')
			break;
		in_terms ^= text.text[length] == '/';
	}
	line->event = (struct span){text.text, length};
	line->cgroup = span_after(text, MIN(length + 1, text.length));
	return length && !is_value(line->event);
}

/* Another profiler's row can have perf's shape, with a piece of a kernel's name for its unit. */
static bool
is_unit(struct span text)
{
	return !is_value(text) && !memchr(text.text, '"', text.length) &&
	       !memchr(text.text, '(', text.length);
}

static bool
parse_from_value(struct span rest, struct perf_line *line, bool takes_text)
{
	return take_value(&rest, line, takes_text) && !perf_line_is_stamp(line->value) &&
	       span_split(&rest, line->separator, &line->unit) && rest.text &&
	       is_unit(line->unit) && split_event(without_variance(rest, line->separator), line);
}

/* If any text passes for a value, a leading CPU or thread must be tried first. */
static bool
parse_count(struct span text, struct perf_line *line, bool takes_text)
{
	struct span after_where = text, after_thread = text;

	line->where = span_of("");
	if ((!takes_text && parse_from_value(text, line, takes_text)) ||
	    (take_where(&after_where, line) && parse_from_value(after_where, line, takes_text)) ||
	    (take_thread(&after_thread, line) && parse_from_value(after_thread, line, takes_text)))
		return true;
	line->where = span_of("");
	return takes_text && parse_from_value(text, line, takes_text);
}

/* A stamp has a decimal point in every locale. */
static bool
parse_head(struct span head, struct perf_line *line, bool takes_text)
{
	struct span rest = head;
	size_t length = span_starts(head, "summary") ? strlen("summary") : number_length(head);

	if (length > span_leading_digits(head) &&
	    take(&rest, length, line->separator, &line->stamp) &&
	    parse_count(rest, line, takes_text))
		return true;
	line->stamp = span_of("");
	return parse_count(head, line, takes_text);
}

static bool
parse(struct span text, struct perf_line *line, bool takes_text)
{
	struct span run_time;

	text = span_trim(text);
	for (size_t i = 0; i < text.length; i++) {
		char c = text.text[i];
		struct span rest = span_after(text, i + 1);

		if (ascii_is_alphanumeric(c) || c == '.')
			continue;
		line->separator = c;
		if (take(&rest, span_leading_digits(rest), c, &run_time) &&
		    take(&rest, decimal_length(rest), c, &line->percent) &&
		    line->percent.length <= strlen("100.00") &&
		    parse_head((struct span){text.text, i}, line, takes_text))
			return true;
	}
	return false;
}

bool
perf_line_parse(struct span text, struct perf_line *line)
{
	return parse(text, line, false);
}

bool
perf_line_parse_any_value(struct span text, struct perf_line *line)
{
	return text.length <= LONGEST_LINE && parse(text, line, true);
}

char
perf_line_separator(struct span text)
{
	struct perf_line line;

	return text.length <= LONGEST_LINE && perf_line_parse(text, &line) ? line.separator : '\0';
}
