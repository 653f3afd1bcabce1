/*
 * A letter's outline is a polygon with many short sides.  TrueType's curves are quadratic splines,
 * so a corner where the outline only bends a little is written as a control point, and the viewer
 * draws a smooth curve there.  The layout of the tables is that of the OpenType specification.
 */
#include "render/pdf/truetype.h"

#include <math.h>

#include "render/parts.h"

enum { UNITS_IN_EM = 2000, FINENESS = UNITS_IN_EM / FONT_EM, PER_THOUSANDTH = UNITS_IN_EM / 1000 };
enum { ON_CURVE = 0x01, CONTOURS_OVERLAP = 0x40 };
enum { GLYF, HEAD, HHEA, HMTX, LOCA, MAXP, TABLES };
enum { ADJUSTMENT_AT = 8 }; /* in the head table */

#define GENTLE_BEND 0.9  /* the cosine of the angle that the outline turns by */
#define LONGEST_CHORD 15 /* in the font's units; a longer side is meant to be straight */

static const char tags[TABLES][5] = {"glyf", "head", "hhea", "hmtx", "loca", "maxp"};

struct truetype {
	struct buffer tables[TABLES];
	long glyphs, most_points, most_contours, widest;
};

static void
add_words(struct buffer *out, const long *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		encode_big_endian(out, (uint64_t)words[i], 2);
}

/* Adds any number of 16-bit words. */
#define ADD_WORDS(out, ...)                                                                        \
	add_words(out, (const long[]){__VA_ARGS__}, sizeof(long[]){__VA_ARGS__} / sizeof(long))

static void
pad_to_four(struct buffer *out)
{
	while (out->length % 4)
		buffer_add_byte(out, 0);
}

static bool
is_on_a_curve(struct point before, struct point at, struct point after)
{
	struct point in = {at.x - before.x, at.y - before.y},
	             out = {after.x - at.x, after.y - at.y};
	double first = sqrt(in.x * in.x + in.y * in.y),
	       second = sqrt(out.x * out.x + out.y * out.y);

	return MAX(first, second) < LONGEST_CHORD &&
	       in.x * out.x + in.y * out.y > GENTLE_BEND * first * second;
}

static void
add_flags(struct buffer *out, const struct polygon *outline)
{
	for (size_t ring = 0, start = 0; ring < outline->ring_count;
	     start = outline->ends[ring++]) {
		const struct point *corners = outline->corners + start;
		size_t count = outline->ends[ring] - start;

		for (size_t i = 0; i < count; i++) {
			bool control = is_on_a_curve(corners[(i + count - 1) % count], corners[i],
			                             corners[(i + 1) % count]);

			buffer_add_byte(out, (char)((control ? 0 : ON_CURVE) |
			                            (start + i == 0 ? CONTOURS_OVERLAP : 0)));
		}
	}
}

static long
coordinate(const struct polygon *outline, size_t index, bool vertical)
{
	return lround(FINENESS *
	              (vertical ? outline->corners[index].y : outline->corners[index].x));
}

/* Returns the left edge of the ink. */
static long
add_outline(struct buffer *out, const struct polygon *outline)
{
	long low[2] = {INT16_MAX, INT16_MAX}, high[2] = {INT16_MIN, INT16_MIN};

	for (int axis = 0; axis < 2; axis++) {
		for (size_t i = 0; i < outline->count; i++) {
			low[axis] = MIN(low[axis], coordinate(outline, i, axis));
			high[axis] = MAX(high[axis], coordinate(outline, i, axis));
		}
	}
	ADD_WORDS(out, (long)outline->ring_count, low[0], low[1], high[0], high[1]);
	for (size_t ring = 0; ring < outline->ring_count; ring++)
		ADD_WORDS(out, (long)outline->ends[ring] - 1);
	ADD_WORDS(out, 0); /* no hinting instructions */
	add_flags(out, outline);
	for (int axis = 0; axis < 2; axis++)
		for (size_t i = 0; i < outline->count; i++)
			ADD_WORDS(out, coordinate(outline, i, axis) -
			                   (i ? coordinate(outline, i - 1, axis) : 0));
	pad_to_four(out);
	return low[0];
}

static void
add_glyph(struct truetype *file, const struct font *font, bool bold, struct span letter)
{
	struct polygon outline = {0};
	long advance = lround(UNITS_IN_EM * letter_advance(font, letter, bold));

	letter_outline(font, letter, bold, FONT_EM, &outline);
	long left = outline.count ? add_outline(&file->tables[GLYF], &outline) : 0;

	encode_big_endian(&file->tables[LOCA], file->tables[GLYF].length, 4);
	ADD_WORDS(&file->tables[HMTX], advance, left);
	file->glyphs++;
	file->most_points = MAX(file->most_points, (long)outline.count);
	file->most_contours = MAX(file->most_contours, (long)outline.ring_count);
	file->widest = MAX(file->widest, advance);
	polygon_free(&outline);
}

static void
add_headers(struct truetype *file, bool bold)
{
	struct buffer *head = &file->tables[HEAD], *hhea = &file->tables[HHEA];
	struct buffer *maxp = &file->tables[MAXP];
	const long unit = PER_THOUSANDTH;

	ADD_WORDS(head, 1, 0, 1, 0);           /* the table's version, and the font's */
	ADD_WORDS(head, 0, 0, 0x5f0f, 0x3cf5); /* the adjustment, and the magic number */
	ADD_WORDS(head, 3, UNITS_IN_EM);       /* the origin is on the baseline */
	buffer_repeat(head, 0, 16);            /* no dates */
	ADD_WORDS(head, unit * TRUETYPE_LEFT, unit * TRUETYPE_BOTTOM, unit * TRUETYPE_RIGHT,
	          unit * TRUETYPE_TOP);
	ADD_WORDS(head, bold, 6, 2); /* style, least size in pixels, direction */
	ADD_WORDS(head, 1, 0);       /* long offsets, and the glyph format */

	ADD_WORDS(hhea, 1, 0, unit * TRUETYPE_ASCENT, unit * TRUETYPE_DESCENT, 0);
	ADD_WORDS(hhea, file->widest, unit * TRUETYPE_LEFT, unit * TRUETYPE_LEFT,
	          unit * TRUETYPE_RIGHT);
	ADD_WORDS(hhea, 1, 0, 0);   /* an upright caret */
	buffer_repeat(hhea, 0, 10); /* reserved */
	ADD_WORDS(hhea, file->glyphs);

	ADD_WORDS(maxp, 1, 0, file->glyphs, file->most_points, file->most_contours);
	ADD_WORDS(maxp, 0, 0, 1);   /* no composite glyphs, and one zone */
	buffer_repeat(maxp, 0, 16); /* no instructions */
}

static uint32_t
checksum(struct span bytes)
{
	uint32_t sum = 0;

	for (size_t i = 0; i < bytes.length; i++)
		sum += (uint32_t)(uint8_t)bytes.text[i] << (24 - 8 * (i % 4));
	return sum;
}

/* The directory's last three words set up a binary search of six entries. */
static void
join_tables(struct buffer *out, const struct buffer *tables)
{
	size_t offsets[TABLES + 1] = {12 + 16 * TABLES};

	ADD_WORDS(out, 1, 0, TABLES, 64, 2, 32);
	for (int i = 0; i < TABLES; i++) {
		buffer_add_string(out, tags[i]);
		encode_big_endian(out, checksum(buffer_span(&tables[i])), 4);
		encode_big_endian(out, offsets[i], 4);
		encode_big_endian(out, tables[i].length, 4);
		offsets[i + 1] = offsets[i] + (tables[i].length + 3) / 4 * 4;
	}
	for (int i = 0; i < TABLES; i++) {
		buffer_add_span(out, buffer_span(&tables[i]));
		pad_to_four(out);
	}
	uint32_t adjustment = UINT32_C(0xb1b0afba) - checksum(buffer_span(out));

	for (size_t i = 0; i < 4; i++)
		out->text[offsets[HEAD] + ADJUSTMENT_AT + i] = (char)(adjustment >> (24 - 8 * i));
}

void
truetype_write(struct buffer *out, const struct font *font, bool bold, const struct span *letters,
               size_t count)
{
	struct truetype file = {0};

	encode_big_endian(&file.tables[LOCA], 0, 4);
	for (size_t i = 0; i < count; i++)
		add_glyph(&file, font, bold, letters[i]);
	add_headers(&file, bold);
	join_tables(out, file.tables);
	for (int i = 0; i < TABLES; i++)
		buffer_free(&file.tables[i]);
}
