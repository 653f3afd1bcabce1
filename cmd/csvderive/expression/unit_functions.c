/* Functions that read a number from text: a duration, a size, a date, a type, a value with a unit.
 */
#include "expression/node.h"
#include "measure/rows.h"
#include "number/date.h"
#include "schema/precision.h"
#include "schema/unit.h"

/* What Slurm writes where there is no limit, no date or no figure yet. */
static const char slurm_blanks[] =
    "unlimited infinite partition_limit partition+ invalid not_set unknown";

static bool
is_blank(const struct call *call)
{
	return frame_try_number(call->frame, call->arguments[0], call->row).kind ==
	           NUMBER_MISSING ||
	       span_is_listed(call_text(call, 0), slurm_blanks);
}

static bool
is_word(const struct call *call)
{
	return frame_try_number(call->frame, call->arguments[0], call->row).kind == NUMBER_TEXT;
}

static struct number
plain_number(const struct call *call)
{
	return frame_number(call->frame, call->arguments[0], call->row);
}

/* The value, or if it is NaN a complaint that the first argument is not what was expected. */
static struct number
checked(const struct call *call, double value, const char *expected)
{
	return isnan(value) ? frame_reject(call->frame, call->arguments[0], call->row, expected)
	                    : number_narrow(value_real(value));
}

/* A number that was cut from the first argument, with the decimal mark of its column. */
static double
read_part(const struct call *call, struct span digits)
{
	return number_value(number_parse(digits, frame_style(call->frame, call->arguments[0])));
}

/* The shell's 1m2.5s, Go's 1h2m3s, and Python's "2 days, 01:02:03"; else NaN. */
static double
compound_seconds(struct span rest)
{
	double total = 0, last_size = INFINITY;

	while ((rest = span_trim(rest)).length && !duration_has_colon(rest)) {
		struct span digits = {rest.text, 0}, unit;

		while (digits.length < rest.length &&
		       strchr("0123456789.", rest.text[digits.length]))
			digits.length++;
		rest = span_trim(span_after(rest, digits.length));
		for (unit = (struct span){rest.text, 0};
		     unit.length < rest.length && ascii_is_letter(rest.text[unit.length]);)
			unit.length++;
		double size = span_is_listed(unit, "d day days") ? SECONDS_IN_DAY
		              : span_is(unit, "h")               ? 3600
		              : span_is(unit, "m")               ? 60
		              : span_is(unit, "s")               ? 1
		                                                 : NAN;

		if (!(size < last_size))
			return NAN;
		total += number_parse_real(digits) * (last_size = size);
		rest = span_after(rest, unit.length);
		rest = span_after(rest, span_starts(rest, ","));
	}
	return total + (rest.length ? duration_seconds(rest) : 0);
}

static struct number
seconds(const struct call *call)
{
	struct span digits, unit;

	if (is_blank(call))
		return MISSING;
	if (!is_word(call))
		return plain_number(call);
	double total = duration_seconds(call_text(call, 0));

	if (isnan(total) && unit_split(call_text(call, 0), &digits, &unit))
		total = unit_convert(read_part(call, digits), unit_parse(unit),
		                     unit_parse(span_of("s")));
	if (isnan(total))
		total = compound_seconds(call_text(call, 0));
	return checked(call, total, "a time such as 1-02:03:04, 03:04.5 or 900 ms");
}

/* Slurm's 4Gc and 4Gn are for each core and each node.  With three arguments, those are counted. */
static struct number
bytes(const struct call *call)
{
	struct span text = call_text(call, 0), digits = {text.text, 0};

	if (is_blank(call) || span_is(text, "0?")) /* which sacct writes for no request */
		return MISSING;
	if (!is_word(call))
		return plain_number(call);
	while (digits.length < text.length && !ascii_is_letter(text.text[digits.length]))
		digits.length++;
	struct span suffix = span_after(text, digits.length);

	bool is_per_core = span_is_listed(suffix, "c kc mc gc tc pc");
	bool is_per_node = span_is_listed(suffix, "n kn mn gn tn pn");

	suffix.length -= is_per_core || is_per_node;
	double size = read_part(call, span_trim(digits)) * unit_binary_size(suffix);

	if (!(size >= 0))
		return checked(call, NAN, "a size such as 1234K or 1.5G");
	if (call->count == 1 && is_per_core)
		return checked(
		    call, NAN,
		    "a whole size, but one for each core; bytes(ReqMem, AllocCPUS, NNodes) "
		    "gives the job's");
	if (call->count == 3 && (is_per_core || is_per_node))
		size *= number_value(
		    frame_number(call->frame, call->arguments[1 + is_per_node], call->row));
	return number_narrow(value_real(size));
}

static const char *
check_counts(struct node *call, struct arena *arena)
{
	(void)arena;
	return call->count == 2 ? "bytes takes a size, or a size and the counts of cores and nodes"
	                        : NULL;
}

static char
byte_at(struct span text, size_t at)
{
	return at < text.length ? text.text[at] : '\0';
}

/* The length of the digits that start the text, with any marks between them and an exponent. */
static size_t
number_length(struct span text)
{
	size_t at = 0;

	if (span_starts_any_case(text, "0x") && ascii_hex_value(byte_at(text, 2)) >= 0) {
		for (at = 2; ascii_hex_value(byte_at(text, at)) >= 0;)
			at++;
		return at;
	}
	while (at < text.length &&
	       (ascii_is_digit(text.text[at]) ||
	        (strchr(".,':", text.text[at]) && ascii_is_digit(byte_at(text, at + 1)))))
		at++;
	size_t letter = at + (byte_at(text, at) == '.'); /* as in 1.e5 */
	size_t sign = byte_at(text, letter + 1) == '+' || byte_at(text, letter + 1) == '-';
	char mark = ascii_lower(byte_at(text, letter));

	/* Fortran writes 1.5D+03, but 2d3 is more likely days. */
	if ((mark == 'e' || (mark == 'd' && sign)) &&
	    ascii_is_digit(byte_at(text, letter + 1 + sign)))
		return letter + 1 + sign + span_leading_digits(span_after(text, letter + 1 + sign));
	return at;
}

/* A point or a minus belongs to the number unless it follows a word or its like: run-3, wait...5.
 */
static size_t
take_in(struct span text, size_t start, const char *mark)
{
	struct span before = {text.text, start};

	if (!span_ends(before, mark))
		return start;
	before.length -= strlen(mark);
	if (span_ends(before, "\\t")) /* as a cell spells a tab */
		return before.length;
	if (span_ends(before, mark) ||
	    (before.length && ascii_is_alphanumeric(before.text[before.length - 1])))
		return start;
	return before.length;
}

/* The text of the first number, or nothing. */
static struct span
find_number(struct span text)
{
	size_t first = 0;

	while (first < text.length && !ascii_is_digit(text.text[first]))
		first++;
	if (first == text.length)
		return span_of("");
	size_t end = first + number_length(span_after(text, first));

	first = take_in(text, take_in(text, take_in(text, first, "."), "-"), "\xe2\x88\x92");
	return (struct span){text.text + first, end - first};
}

/* 16,32 could be a list or a fraction, and 1,742 a thousand times more or less. */
static struct number
first_number(const struct call *call)
{
	struct frame *frame = call->frame;
	struct span text = call_text(call, 0), digits = find_number(text), first;
	enum number_style style = frame->decimal == ',' ? STYLE_COMMA : STYLE_POINT;

	if (number_is_present(call->arguments[0]))
		return call->arguments[0];
	if (digits.length == text.length && call->node->arguments[0]->evaluate == evaluate_cell &&
	    !frame->has_lines && !is_word(call))
		return plain_number(call); /* the reader has settled this column's decimal mark */
	struct number value = number_parse(digits, style);
	bool has_comma = memchr(digits.text, ',', digits.length);

	if (has_comma && !frame->decimal) {
		value = number_parse(digits, STYLE_OPEN);
		if (value.kind == NUMBER_REAL && !span_contains(digits, "."))
			value.kind = NUMBER_AMBIGUOUS;
	}
	if (has_comma && style == STYLE_POINT &&
	    (value.kind == NUMBER_TEXT || value.kind == NUMBER_CONFLICT) &&
	    span_split(&digits, ',', &first))
		value = number_parse(digits = first, style); /* of a list */
	if (value.kind <= NUMBER_MISSING)
		return value;
	return frame_reject(frame, frame_copy_text(frame, digits), call->row,
	                    value.kind != NUMBER_TEXT
	                        ? "clear in its decimal mark, which --decimal names"
	                    : span_contains(digits, ":")
	                        ? "a plain number; seconds(extract(...)) reads a duration"
	                        : "a number; extract() can pick out the part that has one");
}

static struct number
epoch(const struct call *call)
{
	double since;

	if (is_blank(call))
		return MISSING;
	return checked(call, date_parse(call_text(call, 0), &since) ? since : NAN,
	               "a date such as 2026-03-01 or 2026-03-01T12:00:00");
}

static struct number
size_of(const struct call *call)
{
	if (frame_try_number(call->frame, call->arguments[0], call->row).kind == NUMBER_MISSING)
		return MISSING;
	return checked(call, precision_element_bytes(span_trim(call_text(call, 0))),
	               "a type such as fp32, torch.bfloat16 or int8");
}

/* convert(x, to) and convert(x, from, to).  A unit in x itself wins, and 0 needs none. */
static struct number
convert(const struct call *call)
{
	struct span digits, from, to = call_text(call, call->count - 1);
	double value;

	if (unit_split(call_text(call, 0), &digits, &from)) {
		value = read_part(call, digits);
		if (isnan(value))
			return checked(call, NAN,
			               "clear in its decimal mark, which --decimal names");
	} else {
		value = number_value(plain_number(call));
		from = call->count == 3 ? span_trim(call_text(call, 1)) : span_of("");
		if (isnan(value) || value == 0)
			return number_narrow(value_real(value));
		if (from.length == 0)
			return checked(call, NAN, "given with a unit");
	}
	value = unit_convert(value, unit_parse(from), unit_parse(to));
	if (!isnan(value))
		return number_narrow(value_real(value));
	return checked(call, NAN,
	               arena_format(&call->frame->arena, "convertible from \"%s\" to \"%s\"",
	                            excerpt(from).text, excerpt(to).text));
}

static const char *
check_units(struct node *call, struct arena *arena)
{
	for (size_t i = 1; i < call->count; i++) {
		struct span unit = call->arguments[i]->text;

		if (node_is_text(call->arguments[i]) && !unit_is_known(unit_parse(unit)))
			return arena_format(arena,
			                    "\"%s\" is not a unit such as us, MiB, GB/s or TFLOP/s",
			                    excerpt(unit).text);
	}
	return NULL;
}

static struct number
is_spread(const struct call *call)
{
	const struct batch *batch = call->frame->batch;

	return value_integer(batch && row_kind(batch, call->row) == ROW_SPREAD);
}

const struct function unit_functions[] = {
    {"seconds", 1, 1, TYPING_READING, evaluate_by_row, seconds},
    {"bytes", 1, 3, TYPING_READING, evaluate_by_row, bytes, .check = check_counts},
    {"number", 1, 1, TYPING_READING, evaluate_by_row, first_number},
    {"epoch", 1, 1, TYPING_READING, evaluate_by_row, epoch},
    {"sizeof", 1, 1, TYPING_READING, evaluate_by_row, size_of},
    {"convert", 2, 3, TYPING_READING, evaluate_by_row, convert, .check = check_units},
    {"_is_spread", 0, 0, TYPING_READING, evaluate_by_row, is_spread}, /* for the roofline step */
    {0},
};
