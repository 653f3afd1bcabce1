/* The built-in font is complete, and its ink stays in the box that the layout allows it. */
#include "base/utf8.h"
#include "check.h"
#include "render/font/letters.h"
#include "render/metrics.h"

enum { SIDE = 96, MIDDLE = SIDE / 2, EM = 32 };

static uint8_t pixels[SIDE][SIDE][3];
static struct font font;

/* The box of the ink, about the anchor. */
static struct box
write_text(const char *text, struct text_style style)
{
	struct image image = {SIDE, SIDE, (uint8_t *)pixels};
	struct box ink = {SIDE, SIDE, -SIDE, -SIDE};

	memset(pixels, 0xff, sizeof pixels);
	letters_paint(&font, &image, (struct point){MIDDLE, MIDDLE}, text, &style);
	for (int y = -MIDDLE; y < MIDDLE; y++)
		for (int x = -MIDDLE; x < MIDDLE; x++)
			if (pixels[MIDDLE + y][MIDDLE + x][0] < 192)
				ink = (struct box){MIN(ink.left, x), MIN(ink.top, y),
				                   MAX(ink.right, x + 1), MAX(ink.bottom, y + 1)};
	return ink;
}

static bool
look_alike(const char *a, const char *b)
{
	static uint8_t first[sizeof pixels];

	write_text(a, (struct text_style){EM});
	memcpy(first, pixels, sizeof pixels);
	write_text(b, (struct text_style){EM});
	return memcmp(first, pixels, sizeof pixels) == 0;
}

/* As in any font, a hook can reach a little past the box, and so can two accents on a capital. */
static void
check_glyph(uint32_t code, bool bold)
{
	const struct glyph *glyph = font_find(&font, code);
	struct buffer text = {0};

	utf8_add(&text, code);
	struct box ink = write_text(buffer_string(&text), (struct text_style){EM, .bold = bold});
	double spare = EM * (code < 0x80 ? 0.04 : 0.13), top = glyph->letter ? -0.85 : -0.6;

	CHECK(ink.right > ink.left || (!glyph->count && !glyph->letter), "U+%04X is blank", code);
	CHECK(ink.left >= -spare && ink.right <= EM * metrics_advance(code, bold) + spare &&
	          ink.top >= EM * top - 1 && ink.bottom <= EM * 0.6 + 1,
	      "U+%04X reaches from %g, %g to %g, %g", code, ink.left, ink.top, ink.right,
	      ink.bottom);
	buffer_free(&text);
}

static void
check_repertoire(void)
{
	static const uint32_t ranges[][2] = {{0x20, 0x7e},   {0xa0, 0x137},  {0x14a, 0x17e},
	                                     {0x391, 0x3a1}, {0x3a3, 0x3ce}, {0x400, 0x45f}};

	for (size_t i = 0; i < LENGTH(ranges); i++)
		for (uint32_t code = ranges[i][0]; code <= ranges[i][1]; code++)
			CHECK(font_find(&font, code) || metrics_unraised(code), "no U+%04X", code);
	for (struct span signs = span_of("−…→·≥≤≈∞–’"); signs.length;) {
		uint32_t code = utf8_next(&signs);

		CHECK(font_find(&font, code), "no U+%04X", code);
	}
	for (uint32_t code = 0; code <= UTF8_REPLACEMENT; code++) {
		if (font_find(&font, code) && metrics_advance(code, false) > 0) {
			check_glyph(code, false);
			check_glyph(code, true);
		}
	}
}

static void
check_placing(void)
{
	struct box start = write_text("H", (struct text_style){EM});
	struct box middle = write_text("H", (struct text_style){EM, .anchor = ANCHOR_MIDDLE});
	struct box end = write_text("H", (struct text_style){EM, .anchor = ANCHOR_END});
	struct box turned = write_text("H", (struct text_style){EM, .angle = 90});

	CHECK_NEAR(start.bottom, EM * METRICS_BASELINE, 0.5);
	CHECK_NEAR(start.bottom - start.top, EM * 0.7, 1);
	CHECK_NEAR(middle.left, -middle.right, 0);
	CHECK_NEAR(end.right, -start.left, 0);
	CHECK(turned.bottom == -start.left && turned.top == -start.right &&
	          turned.right == start.bottom,
	      "text at 90 degrees does not read upwards");
	CHECK(write_text("²", (struct text_style){EM}).bottom <= 0, "a superscript is not raised");
}

/* The widths are sums of the advances in DejaVu Sans's own files, whose em is 2048. */
static void
check_room(void)
{
	static const struct {
		const char *text;
		double widths[2];
	} samples[] = {{"Arithmetic intensity (FLOP/byte)", {32876, 37534}},
	               {"−1,234.5×10", {13855, 14963}},
	               {"Ядро, µs ≤ Œ", {14273, 15853}}};

	for (size_t i = 0; i < 2 * LENGTH(samples); i++) {
		struct text_style style = {2048, .bold = i % 2};
		double room = metrics_text_width(NULL, samples[i / 2].text, &style);
		double width = samples[i / 2].widths[style.bold];

		CHECK(room >= width && room < 1.06 * width, "%g for \"%s\"", room,
		      samples[i / 2].text);
		CHECK(letters_width(&font, samples[i / 2].text, &style) <= room,
		      "our font is wider");
	}
}

int
main(void)
{
	font_load(&font);
	check_repertoire();
	check_placing();
	check_room();
	CHECK(look_alike("É", "E\u0301"), "an accent differs when it comes apart");
	CHECK(look_alike("\033", "\xff") && look_alike("\033", "\ufffd"), "no box for bad bytes");
	CHECK(look_alike("a\u200bb", "ab"), "a zero-width space shows");
	CHECK(!look_alike("語", " ") && !look_alike("l", "I"), "characters cannot be told apart");
	font_free(&font);
	return check_finish();
}
