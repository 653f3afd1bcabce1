/*
 * A command or a symbol can hold spaces, digits and colons, so a line is parsed outwards from its
 * time or its event.  Where those do not settle what a number is, its padding does: perf prints a
 * thread in 5 or 7 columns, a period in 10 and an address in 16.
 */
#include "exports/stack_line.h"

#include "number/number.h"

enum { PERIOD_WIDTH = 10, ADDRESS_WIDTH = 16, TIME_DECIMALS = 6, LINES_JUDGED = 200 };

struct field {
	struct span text;
	size_t width; /* with the spaces before it */
};

static struct field
take_first(struct span *rest)
{
	const char *start = rest->text, *end = start + rest->length, *at = start;

	while (at < end && *at == ' ')
		at++;
	const char *word = at;

	while (at < end && *at != ' ')
		at++;
	*rest = span_between(at, end);
	return (struct field){span_between(word, at), (size_t)(at - start)};
}

static struct field
last_field(struct span text)
{
	const char *end = text.text + text.length;

	while (end > text.text && end[-1] == ' ')
		end--;
	const char *word = end;

	while (word > text.text && word[-1] != ' ')
		word--;
	const char *at = word;

	while (at > text.text && at[-1] == ' ')
		at--;
	return (struct field){span_between(word, end), (size_t)(end - at) + (at == text.text)};
}

static struct span
before(struct span text, struct span part)
{
	return span_between(text.text, part.text);
}

static bool
is_made_of(struct span word, const char *bytes)
{
	for (size_t i = 0; i < word.length; i++)
		if (!ascii_is_digit(word.text[i]) && !(word.text[i] && strchr(bytes, word.text[i])))
			return false;
	return word.length > 0;
}

static bool
is_address(struct span word)
{
	return word.length <= ADDRESS_WIDTH && is_made_of(word, "abcdef");
}

static bool
is_padded_address(struct field field)
{
	return field.width >= ADDRESS_WIDTH && is_address(field.text);
}

static bool
ends_with_colon(struct span word)
{
	return word.length > 1 && word.text[word.length - 1] == ':';
}

static bool
is_time(struct span word)
{
	size_t digits = ends_with_colon(word) ? span_leading_digits(word) : 0;

	return digits && word.text[digits] == '.' && is_made_of(word, ".:");
}

static bool
is_thread(struct span word)
{
	return is_made_of(word, "/-") && ascii_is_digit(word.text[word.length - 1]);
}

static bool
is_cpu(struct span word)
{
	return word.length > 2 && word.text[0] == '[' && is_made_of(word, "[-]");
}

/* Parses "COMMAND PID/TID [CPU] MODE DATE CLOCK" from the right.  -F +misc,+tod add the last 3. */
static void
parse_who(struct span text, struct sample_line *sample)
{
	struct span word = last_field(text).text, shorter = before(text, word);

	if (span_count(word, ':') == 2 && is_made_of(word, ":.")) {
		text = before(text, last_field(shorter).text);
		word = last_field(text).text;
		shorter = before(text, word);
	}
	if (word.length == 1 && strchr("KUHGg", word.text[0]) && span_trim(shorter).length)
		word = last_field(text = shorter).text;
	if (is_cpu(word))
		word = last_field(text = before(text, word)).text;
	if (is_thread(word)) {
		sample->thread = word;
		text = before(text, word);
	}
	sample->command = span_trim(text);
}

static void
parse_after_time(struct span text, struct sample_line *sample)
{
	struct span rest = text;
	struct field field = take_first(&rest);

	if (is_made_of(field.text, "") && field.width < ADDRESS_WIDTH) {
		sample->period = field.text;
		text = rest;
		field = take_first(&rest);
	}
	if (ends_with_colon(field.text)) {
		sample->event = (struct span){field.text.text, field.text.length - 1};
		text = rest;
	}
	sample->rest = text;
}

/* The event is the last word with a colon before the address, since a command can have one too. */
static void
parse_without_time(struct span line, struct sample_line *sample)
{
	struct span rest = line, head = line;

	for (struct field field; (field = take_first(&rest)).text.length;) {
		bool is_first = field.text.text == line.text + field.width - field.text.length;

		/* A padded command such as dd ends in column 16, and an address later. */
		if (is_padded_address(field) && !(is_first && field.width == ADDRESS_WIDTH)) {
			sample->rest =
			    span_between(rest.text - field.width, rest.text + rest.length);
			head = sample->event.length ? head : before(line, sample->rest);
			break;
		}
		if (ends_with_colon(field.text) &&
		    (is_first || !sample->event.length || !span_trim(head).length)) {
			sample->event = (struct span){field.text.text, field.text.length - 1};
			sample->rest = rest;
			head = before(line, field.text);
		}
	}
	struct field last = last_field(head);

	if (last.width > PERIOD_WIDTH && is_made_of(last.text, "")) {
		sample->period = last.text;
		head = before(head, last.text);
	}
	parse_who(head, sample);
}

struct sample_line
sample_line_parse(struct span line)
{
	struct span none = {line.text, 0}, rest = line;
	struct sample_line sample = {none, none, none, none, none, none};

	while (rest.length && !is_time(sample.time))
		sample.time = take_first(&rest).text;
	if (is_time(sample.time)) {
		parse_who(before(line, sample.time), &sample);
		parse_after_time(rest, &sample);
	} else {
		sample.time = none;
		parse_without_time(line, &sample);
	}
	return sample;
}

bool
sample_line_is_certain(struct span line)
{
	if (!memchr(line.text, ':', line.length) || memchr(line.text, '\t', line.length))
		return false;
	struct sample_line sample = sample_line_parse(line);

	return sample.thread.length && sample.event.length &&
	       sample.time.length >= span_leading_digits(sample.time) + TIME_DECIMALS + 2;
}

static struct span
without_offset(struct span name)
{
	size_t at = name.length;

	while (at > 0 && ascii_hex_value(name.text[at - 1]) >= 0)
		at--;
	return span_ends((struct span){name.text, at}, "+0x") ? (struct span){name.text, at - 3}
	                                                      : name;
}

/* A symbol can end with parentheses too, but has no space before them. */
static struct frame_line
split_frame(struct span text)
{
	size_t at = text.length;

	for (int depth = 0; at > 0 && (depth > 0 || at == text.length);) {
		at--;
		depth += (text.text[at] == ')') - (text.text[at] == '(');
	}
	if (!span_ends(text, ")") || text.text[at] != '(' || (at > 0 && text.text[at - 1] != ' '))
		return (struct frame_line){without_offset(text), span_of("")};
	return (struct frame_line){
	    without_offset(span_trim((struct span){text.text, at})),
	    without_offset((struct span){text.text + at + 1, text.length - at - 2})};
}

bool
frame_line_parse(struct span line, struct frame_line *frame)
{
	line = span_trim(line);
	struct span address = take_first(&line).text;

	if (!is_address(address))
		return false;
	*frame = split_frame(span_trim(line));
	frame->is_kernel = address.length == ADDRESS_WIDTH && span_starts(address, "ffff") &&
	                   !span_is(address, "ffffffffffffffff");
	return true;
}

/* A data address can come before the frame; a branch's target, registers and so on after it. */
bool
frame_line_find(struct span rest, struct frame_line *frame)
{
	struct span found = rest;
	bool has_address = false, in_file = false, is_whole = false;

	for (struct field field; (field = take_first(&rest)).text.length;) {
		struct span word = field.text;

		if (span_is(word, "=>") && has_address)
			break;
		if (is_padded_address(field) && (span_trim(rest).length || !has_address)) {
			found = word;
			has_address = true;
			in_file = is_whole = false;
		}
		if (!is_whole)
			found = span_between(found.text, rest.text);
		in_file |= word.length > 1 && word.text[0] == '(' && strchr("/[.", word.text[1]);
		is_whole |= in_file && word.text[word.length - 1] == ')';
	}
	return (has_address || is_whole) && frame_line_parse(found, frame);
}

bool
folded_line_parse(struct span line, struct span *stack, double *count)
{
	struct span word = last_field(line = span_trim(line)).text;

	*stack = span_trim(before(line, word));
	*count = is_made_of(word, ".e+") ? number_parse_real(word) : NAN;
	return stack->length && *count >= 0;
}

/* Takes the next whole line that is no comment and is not empty. */
static bool
next_line(struct span *text, struct span *line)
{
	while (span_split(text, '\n', line) && text->text) {
		line->length -= span_ends(*line, "\r");
		if (span_trim(*line).length && line->text[0] != '#')
			return true;
	}
	return false;
}

static bool
is_certain_frame(struct span line)
{
	struct frame_line frame;
	bool is_indented = line.text[0] == '\t';
	struct span rest = span_after(line, is_indented);

	if (memchr(rest.text, '\t', rest.length))
		return false;
	if (is_indented)
		return is_padded_address(take_first(&rest));
	return frame_line_find(rest, &frame) && frame.symbol.length &&
	       (span_starts(frame.file, "/") || span_starts(frame.file, "["));
}

/* With -F ip,sym and no call chains.  A column of padded numbers can look the same. */
static bool
is_possible_frame(struct span line, bool *is_hexadecimal)
{
	struct span rest = sample_line_parse(line).rest, address = rest;
	struct frame_line frame;

	*is_hexadecimal |= !is_made_of(take_first(&address).text, "");
	return !span_count(line, '\t') && frame_line_find(rest, &frame) && frame.symbol.length;
}

bool
starts_as_perf_script(struct span start)
{
	struct span line;
	size_t lines = 0, certain = 0, possible = 0;
	bool is_hexadecimal = false;

	for (; lines < LINES_JUDGED && next_line(&start, &line); lines++) {
		certain += sample_line_is_certain(line) || is_certain_frame(line);
		possible += possible == lines && is_possible_frame(line, &is_hexadecimal);
	}
	return 3 * certain > lines || (possible == lines && lines > 1 && is_hexadecimal);
}

/* The first line must have a count, which a table's header lacks. */
bool
starts_as_folded_stacks(struct span start)
{
	struct span line, stack;
	size_t lines = 0, folded = 0, joined = 0;
	double count;

	for (; lines < LINES_JUDGED && next_line(&start, &line); lines++) {
		bool is_folded = folded_line_parse(line, &stack, &count) && !span_count(line, '\t');

		if (!is_folded && lines == 0 && !span_starts(line, "//"))
			return false;
		folded += is_folded;
		joined += is_folded && span_count(stack, ';');
	}
	return joined && 2 * folded > lines;
}
