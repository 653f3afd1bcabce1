#include "io/encoding.h"

#include "base/utf8.h"
#include "base/word.h"

#define SIGNATURE(bytes)                                                                           \
	{                                                                                          \
		bytes, sizeof(bytes) - 1                                                           \
	}

enum { TAR_MAGIC_AT = 257 };

static const struct {
	struct span signature;
	const char *kind, *remedy;
} binary_kinds[] = {
    {SIGNATURE("\x1f\x8b"), "gzip data inside gzip data", "pipe it through gzip -dc"},
    {SIGNATURE("BZh91AY&SY"), "bzip2 data", "pipe it through bzip2 -dc"},
    {SIGNATURE("\xfd"
               "7zXZ"),
     "xz data", "pipe it through xz -dc"},
    {SIGNATURE("\x28\xb5\x2f\xfd"), "zstd data", "pipe it through zstd -dc"},
    {SIGNATURE("PK\3\4"), "a zip archive or an xlsx workbook",
     "unzip it, or save the sheet as CSV"},
    {SIGNATURE("7z\xbc\xaf"), "a 7z archive", "unpack it first"},
    {SIGNATURE("\xd0\xcf\x11\xe0"), "an xls workbook", "save the sheet as CSV"},
    {SIGNATURE("PAR1\x15"), "a Parquet file", "export it as CSV"},
    {SIGNATURE("ARROW1\0"), "an Arrow file", "export it as CSV"},
    {SIGNATURE("SQLite for"), "an SQLite database",
     "give that of nsys or rocprofv3 to prof2tsv, or export a table as CSV"},
    {SIGNATURE("\x89HDF"), "an HDF5 file", "export a table as CSV"},
    {SIGNATURE("\x93NUMPY"), "a NumPy array", "export it as CSV"},
    {SIGNATURE("NVR\0"), "an Nsight Compute report", "pipe ncu --import FILE --csv into prof2tsv"},
    {SIGNATURE("PERFILE2"), "a perf recording", "use perf script -i FILE | prof2tsv"},
    {SIGNATURE("gmon\1\0\0\0"), "a gprof recording", "use gprof PROGRAM FILE | prof2tsv"},
    {SIGNATURE("\x89PNG"), "a PNG picture", "give a table instead"},
    {SIGNATURE("%PDF-"), "a PDF document", "give a table instead"},
    {SIGNATURE("\177ELF"), "a program", "give a table instead"},
    {SIGNATURE("\xff\xfe\0\0"), "UTF-32", "pipe it through iconv -f UTF-32 -t UTF-8"},
    {SIGNATURE("\0\0\xfe\xff"), "UTF-32", "pipe it through iconv -f UTF-32 -t UTF-8"},
};

/* Bytes 0x80 to 0x9f.  The rest of Windows-1252 is the same as Unicode. */
static const uint16_t windows_1252[32] = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178,
};

const char encoding_nul_message[] =
    "a NUL byte: this is binary data, or a damaged file; give a table as text, such as CSV";

static bool
starts_with(struct span bytes, struct span signature)
{
	return span_equal((struct span){bytes.text, MIN(bytes.length, signature.length)},
	                  signature);
}

enum encoding
encoding_detect(struct span start, struct place place)
{
	const char *byte = start.text;

	for (size_t i = 0; i < LENGTH(binary_kinds); i++)
		if (starts_with(start, binary_kinds[i].signature))
			die_at(place, "this is %s, not a table in text; %s", binary_kinds[i].kind,
			       binary_kinds[i].remedy);
	if (start.length > TAR_MAGIC_AT &&
	    starts_with(span_after(start, TAR_MAGIC_AT), span_of("ustar")) &&
	    memchr(byte, '\0', TAR_MAGIC_AT))
		die_at(place, "this is a tar archive, not a table in text; unpack it first");
	if (span_starts(start, "\xff\xfe"))
		return ENCODING_UTF16_LITTLE;
	if (span_starts(start, "\xfe\xff"))
		return ENCODING_UTF16_BIG;
	if (start.length >= 4 && byte[0] && !byte[1] && byte[2] && !byte[3])
		return ENCODING_UTF16_LITTLE;
	if (start.length >= 4 && !byte[0] && byte[1] && !byte[2] && byte[3])
		return ENCODING_UTF16_BIG;
	return ENCODING_BYTES;
}

static uint32_t
unit_at(const char *bytes, enum encoding encoding)
{
	int high = encoding == ENCODING_UTF16_LITTLE;

	return (uint32_t)(uint8_t)bytes[high] << 8 | (uint8_t)bytes[!high];
}

size_t
encoding_add_utf16(struct buffer *text, struct span bytes, enum encoding encoding)
{
	size_t at = 0;

	for (; at + 2 <= bytes.length; at += 2) {
		uint32_t code = unit_at(bytes.text + at, encoding);

		if ((code & 0xfc00) == 0xd800) {
			if (at + 4 > bytes.length)
				break;
			uint32_t low = unit_at(bytes.text + at + 2, encoding);

			if ((low & 0xfc00) == 0xdc00) {
				code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
				at += 2;
			}
		}
		utf8_add(text, code >> 11 == 0xd800 >> 11 ? UTF8_REPLACEMENT : code);
	}
	return at;
}

/* Takes one character that is not printable ASCII, and returns whether it was well formed. */
static bool
add_special(struct buffer *out, struct span *text)
{
	static const char escaped[] = "\t\r\n", letters[] = "trn0";
	uint8_t byte = (uint8_t)text->text[0];
	const char *escape = memchr(escaped, byte, sizeof escaped);
	uint32_t code;
	size_t length = utf8_decode(*text, &code);

	if (escape)
		buffer_add(out, (char[]){'\\', letters[escape - escaped]}, 2);
	else if (length)
		buffer_add(out, text->text, length);
	else
		utf8_add(out, byte < 0xa0 ? windows_1252[byte & 0x1f] : byte);
	*text = span_after(*text, MAX(length, 1));
	return length > 0;
}

/* Whether eight bytes are all from the space to the end of ASCII. */
static inline bool
is_printable_word(const char *bytes)
{
	uint64_t word = word_load(bytes);

	return !((word | (word - EVERY_BYTE(' '))) & EVERY_BYTE(0x80));
}

bool
encoding_add_cell(struct buffer *out, struct span text)
{
	bool well_formed = true;

	for (;;) {
		char *to = buffer_reserve(out, text.length);
		size_t count = 0;

		for (; count + 8 <= text.length && is_printable_word(text.text + count); count += 8)
			memcpy(to + count, text.text + count, 8);
		for (; count < text.length && (signed char)text.text[count] >= ' '; count++)
			to[count] = text.text[count];
		out->length += count;
		if (count == text.length)
			return well_formed;
		text = span_after(text, count);
		well_formed &= add_special(out, &text);
	}
}
