#include "layout/axes/notation.h"

#include <math.h>
#include <stdio.h>

#include "base/utf8.h"
#include "render/metrics.h"

#define MINUS "−"

/* The length of the number with a sign or none that starts the text; 0 if there is none. */
static size_t
exponent_length(const char *text, const char *figures)
{
	size_t sign = span_starts(span_of(text), MINUS) ? strlen(MINUS) : *text == '-';

	return ascii_is_digit(text[sign]) ? sign + strspn(text + sign, figures) : 0;
}

static void
add_raised(struct buffer *out, struct span exponent)
{
	while (exponent.length) {
		uint32_t code = utf8_next(&exponent);

		utf8_add(out, metrics_raised(code == U'−' ? '-' : code));
	}
}

void
notation_add_power(struct buffer *out, const char *base, int exponent)
{
	buffer_add_string(out, base);
	add_raised(out, span_of(number_text(exponent, 0).text));
}

/* A power that has an exponent of its own, as x^1e-9 does, is left as it is. */
const char *
notation_equation(struct arena *arena, const char *equation)
{
	struct buffer text = {0};

	for (const char *at = equation; *at; at++) {
		bool of_ten = *at == 'e' && at > equation && ascii_is_digit(at[-1]);
		size_t length = of_ten       ? exponent_length(at + 1, "0123456789")
		                : *at == '^' ? exponent_length(at + 1, "0123456789.")
		                             : 0;

		if (length == 0) {
			buffer_add_byte(&text, *at);
		} else if (at[1 + length] == 'e') {
			length += 1 + exponent_length(at + 2 + length, "0123456789");
			buffer_add(&text, at, 1 + length);
		} else {
			buffer_add_string(&text, of_ten ? "×10" : "");
			add_raised(&text, (struct span){at + 1, length});
		}
		at += length;
	}
	const char *result = arena_copy(arena, buffer_span(&text));

	buffer_free(&text);
	return result;
}

const char *
notation_value(struct arena *arena, double value)
{
	const char *sign = value < 0 ? MINUS : "";
	double size = fabs(value);

	if (size < 1e9) {
		struct number_text text =
		    size < 100 ? number_text(size, 3) : number_text(round(size), 0);

		return notation_equation(arena, arena_format(arena, "%s%s", sign, text.text));
	}
	int power = (int)floor(log10(size * 0.10005)) + 1;
	struct number_text factor = number_text(size / pow(10, power), 3);

	return notation_equation(arena, arena_format(arena, "%s%se%d", sign, factor.text, power));
}

const char *
notation_ratio(struct arena *arena, double ratio)
{
	if (ratio < 0.1 || ratio >= 99.95)
		return arena_format(
		    arena, "%s×",
		    notation_value(arena, ratio < 1 ? number_round(ratio, 2) : ratio));
	return arena_format(arena, "%.*f×", ratio < 9.995 ? 2 : 1, ratio);
}

struct number_text
notation_exact(double value)
{
	return number_text(value, value == floor(value) ? 0 : 7);
}

static const char *const byte_units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

struct number_text
notation_bytes(double bytes)
{
	struct number_text text;
	size_t unit = 0;

	for (; unit + 1 < LENGTH(byte_units) && fabs(bytes) >= 1024 && fmod(bytes, 256) == 0;
	     unit++)
		bytes /= 1024;
	snprintf(text.text, sizeof text.text, "%.24s %s", notation_exact(bytes).text,
	         byte_units[unit]);
	return text;
}

const char *
notation_about_bytes(struct arena *arena, double bytes)
{
	size_t unit = 0;

	for (; unit + 1 < LENGTH(byte_units) && fabs(bytes) >= 1024; unit++)
		bytes /= 1024;
	return arena_format(arena, "%s %s", notation_value(arena, bytes), byte_units[unit]);
}

const char *
notation_prefix(double size, const char *unit, int *power)
{
	static const char *const prefixes[] = {"n", "µ", "m", "", "k", "M", "G", "T", "P", "E"};
	bool is_time = strcmp(unit, "s") == 0;
	double thousands = size > 0 ? floor(log10(size) / 3 + 1e-9) : 0;

	*power = 3 * (int)(is_time ? fmin(fmax(thousands, -3), 0) : fmin(fmax(thousands, 0), 6));
	return prefixes[*power / 3 + 3];
}

struct span
notation_trim_zeros(struct span text)
{
	size_t sign = span_starts(text, "-"),
	       point = sign + span_leading_digits(span_after(text, sign));

	if (point == sign || text.length < point + 5 || text.text[point] != '.' ||
	    span_leading_digits(span_after(text, point + 1)) != text.length - point - 1)
		return text;
	while (text.text[text.length - 1] == '0')
		text.length--;
	text.length -= text.length == point + 1;
	return text;
}

struct number_text
notation_count(double count)
{
	if (count >= 0x1p53 || (count < 1000 && count != floor(count)))
		return number_text(count, 4);
	struct number_text grouped = {{0}};
	char digits[NUMBER_ROOM], *out = grouped.text;
	const char *end = number_print_integer(digits, llround(count));

	for (const char *digit = digits; digit < end; digit++) {
		if (digit > digits && (end - digit) % 3 == 0)
			*out++ = ',';
		*out++ = *digit;
	}
	return grouped;
}
