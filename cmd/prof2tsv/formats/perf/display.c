#include "formats/perf/display.h"

#include "formats/cells.h"

enum { MOST_WORDS = 16, GROUP = 3 };

bool
display_is_title(struct span line)
{
	return span_starts(line, "Performance counter stats for ");
}

bool
display_is_interval_header(struct span line)
{
	return span_starts(line, "#") && span_starts(span_trim(span_after(line, 1)), "time ") &&
	       span_contains(line, " counts ") && span_ends(line, " events");
}

bool
display_parse_elapsed(struct span line, struct span *seconds)
{
	return span_contains(line, " seconds time elapsed") && span_split(&line, ' ', seconds);
}

/* The share of the time that the counter ran: "(33.33%)", or "[33.33%]" in old versions. */
static struct span
find_percent(struct span text)
{
	if (!span_ends(text, "%)") && !span_ends(text, "%]"))
		return span_of("");
	size_t end = text.length - strlen("%)"), start = end;

	while (start > 0 && strchr("0123456789.,", text.text[start - 1]))
		start--;
	if (start == 0 || !strchr("([", text.text[start - 1]))
		return span_of("");
	return (struct span){text.text + start, end - start};
}

/* Digits, with any locale's marks between them. */
static bool
is_number(struct span word)
{
	for (size_t i = 0; i < word.length; i++)
		if ((unsigned char)word.text[i] < 0x80 && !strchr("0123456789.,' ", word.text[i]))
			return false;
	return span_leading_digits(word) && ascii_is_digit(word.text[word.length - 1]);
}

/* One space stays inside "<not counted>", "name [uncore_imc_0]" and 1 234 567. */
static bool
continues(struct span word, struct span next)
{
	if (word.text + word.length + 1 != next.text)
		return false;
	return span_is(word, "<not") || span_starts(next, "[") ||
	       (is_number(word) && is_number(next) && span_leading_digits(next) == GROUP &&
	        span_leading_digits(word) <= GROUP);
}

static size_t
split_words(struct span text, struct span *words)
{
	size_t count = 0;

	for (struct span word; count < MOST_WORDS && span_split(&text, ' ', &word);) {
		word = span_trim(word);
		if (word.length && count && continues(words[count - 1], word))
			words[count - 1].length += 1 + word.length;
		else if (word.length)
			words[count++] = word;
	}
	return count;
}

/* perf writes no number with three decimals, so the last mark is decimal unless three follow it. */
static struct span
respell(struct span number, struct buffer *room)
{
	size_t last = number.length;

	while (last > 0 && ascii_is_digit(number.text[last - 1]))
		last--;
	room->length = 0;
	for (size_t i = 0; i < number.length; i++) {
		if (i == last && last > 0 && number.length - last != GROUP)
			buffer_add_byte(room, '.');
		if (ascii_is_digit(number.text[i]))
			buffer_add_byte(room, number.text[i]);
	}
	return buffer_span(room);
}

static bool
is_value(struct span word)
{
	return is_number(word) || span_starts(word, "<not ");
}

/* A unit follows the value after one space.  So does an event, if the spaces were squeezed. */
static bool
is_unit(struct span value, struct span word)
{
	for (size_t i = 0; i < word.length; i++)
		if (!ascii_is_letter(word.text[i]))
			return false;
	return value.text + value.length + 1 == word.text &&
	       !span_is_listed(word, "cycles instructions branches cs faults migrations slots");
}

/* Passes over CPU3, or a socket, die, core or node (S0, S0-D0-C1, N0) with its count of CPUs. */
static size_t
skip_place(const struct span *words, size_t count)
{
	if (count && span_starts(words[0], "CPU") && span_leading_digits(span_after(words[0], 3)))
		return 1;
	bool is_group = count > 1 && strchr("SN", words[0].text[0]) &&
	                span_leading_digits(span_after(words[0], 1)) && is_number(words[1]);

	return is_group ? 2 : 0;
}

/* A thread's name can come first, and hold spaces.  With no number, count from the right. */
static size_t
find_value(const struct span *words, size_t first, size_t count)
{
	for (size_t i = first; i + 1 < count; i++)
		if (is_value(words[i]) && !is_number(words[i + 1]))
			return i;
	return count - first > 2 && is_unit(words[count - 3], words[count - 2]) ? count - 3
	                                                                        : count - 2;
}

bool
display_parse(struct span text, struct perf_line *line, struct buffer *room)
{
	struct span all[MOST_WORDS], *words = all, none = span_of("");
	struct span percent = find_percent(text), head = before_mark(before_mark(text, "#"), " (");
	size_t count = split_words(percent.length ? before_mark(head, "  [") : head, all);

	*line = (struct perf_line){none, none, none, none, none, none, percent, ' '};
	if (count && perf_line_is_stamp(words[0])) {
		line->stamp = *words++;
		count--;
	}
	size_t first = skip_place(words, count);

	if (count < first + 2 || (count == first + 2 && is_number(words[count - 1])))
		return false;
	size_t at = find_value(words, first, count);

	line->where = span_between(words[0].text, words[at].text);
	line->where = span_trim(first == 2 ? words[0] : line->where);
	line->value = is_number(words[at]) ? respell(words[at], room) : words[at];
	if (++at + 1 < count && is_unit(words[at - 1], words[at]))
		line->unit = words[at++];
	else if (span_contains(text, " (msec)"))
		line->unit = span_of("msec");
	line->event = words[at];
	line->cgroup = at + 1 < count ? words[at + 1] : none;
	return true;
}
