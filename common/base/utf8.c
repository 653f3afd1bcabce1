#include "base/utf8.h"

#include "base/word.h"

struct range {
	uint32_t first, last;
};

/* The main blocks of Unicode's categories Mn and Cf, and of East Asian widths W and F. */
static const struct range zero_width[] = {
    {0x0300, 0x036f}, {0x0483, 0x0489}, {0x0591, 0x05bd}, {0x064b, 0x065f},
    {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200b, 0x200f}, {0x20d0, 0x20ff},
    {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0xfeff, 0xfeff},
};
static const struct range double_width[] = {
    {0x1100, 0x115f},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},   {0xac00, 0xd7a3},
    {0xf900, 0xfaff},   {0xfe30, 0xfe6f},   {0xff01, 0xff60},   {0xffe0, 0xffe6},
    {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd},
};
static const struct range controls[] = {
    {0x00, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}};

static bool
in_ranges(uint32_t code, const struct range *ranges, size_t count)
{
	for (size_t i = 0; i < count && code >= ranges[i].first; i++)
		if (code <= ranges[i].last)
			return true;
	return false;
}

size_t
utf8_decode(struct span text, uint32_t *code)
{
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	const unsigned char *bytes = (const unsigned char *)text.text;
	size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;

	*code = bytes[0];
	if (bytes[0] < 0x80)
		return 1;
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > text.length)
		return 0;
	*code &= 0x7fu >> length;
	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | (bytes[i] & 0x3f);
	}
	bool surrogate = *code >= 0xd800 && *code <= 0xdfff;

	return *code < smallest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

uint32_t
utf8_next(struct span *text)
{
	uint32_t code;
	size_t length = utf8_decode(*text, &code);

	*text = span_after(*text, length ? length : 1);
	return length ? code : UTF8_REPLACEMENT;
}

void
utf8_add(struct buffer *buffer, uint32_t code)
{
	static const unsigned char lead[] = {0x00, 0xc0, 0xe0, 0xf0};
	int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

	buffer_add_byte(buffer, (char)(lead[more] | code >> 6 * more));
	while (more--)
		buffer_add_byte(buffer, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

size_t
utf8_valid_length(struct span text)
{
	size_t at = 0, step = 1;

	for (; step && at < text.length; at += step) {
		uint32_t code;
		bool ascii =
		    at + 8 <= text.length && !(word_load(text.text + at) & EVERY_BYTE(0x80));

		step = ascii ? 8 : utf8_decode(span_after(text, at), &code);
	}
	return at;
}

bool
utf8_is_control(uint32_t code)
{
	return in_ranges(code, controls, LENGTH(controls));
}

int
utf8_code_width(uint32_t code)
{
	if (in_ranges(code, zero_width, LENGTH(zero_width)))
		return 0;
	return in_ranges(code, double_width, LENGTH(double_width)) ? 2 : 1;
}

size_t
utf8_width(struct span text)
{
	size_t width = 0;

	while (text.length)
		width += (size_t)utf8_code_width(utf8_next(&text));
	return width;
}

void
utf8_add_printable(struct buffer *buffer, struct span text)
{
	size_t plain = 0;

	while (plain < text.length && text.text[plain] >= ' ' && text.text[plain] <= '~')
		plain++;
	buffer_add(buffer, text.text, plain);
	for (text = span_after(text, plain); text.length;) {
		uint32_t code;
		size_t length = utf8_decode(text, &code);

		if (length && !utf8_is_control(code)) {
			buffer_add(buffer, text.text, length);
		} else {
			length = 1;
			buffer_format(buffer, "\\x%02x", (unsigned char)text.text[0]);
		}
		text = span_after(text, length);
	}
}

void
utf8_add_wrapped(struct buffer *buffer, struct span text, size_t margin, size_t width)
{
	size_t column = margin;

	for (struct span word; span_split(&text, ' ', &word); column += utf8_width(word)) {
		if (column > margin && column + 1 + utf8_width(word) > width) {
			buffer_add_byte(buffer, '\n');
			buffer_repeat(buffer, ' ', column = margin);
		} else if (column > margin) {
			buffer_add_byte(buffer, ' ');
			column++;
		}
		buffer_add_span(buffer, word);
	}
	buffer_add_byte(buffer, '\n');
}
