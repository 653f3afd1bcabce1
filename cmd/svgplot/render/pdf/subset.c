/*
 * The font is a composite one (Type 0) over an embedded TrueType file, with two bytes to a glyph.
 * Its ToUnicode map gives each glyph's text, so a reader can search and copy even a letter that is
 * drawn as a box.
 */
#include "render/pdf/document.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "render/pdf/truetype.h"

enum { TAG_LENGTH = 6, MOST_IN_A_BLOCK = 100 };

/* Glyph 0 stands for a missing one, so it must not be a letter of any text. */
static const char missing_glyph[] = "\xef\xbf\xbd\xef\xbb\xbf\xef\xbb\xbf\xef\xbb\xbf\xef\xbb\xbf";

void
subset_encode(struct subset *subset, const char *text, struct buffer *out)
{
	map_add(&subset->letters, span_of(missing_glyph));
	buffer_add_byte(out, '<');
	for (struct span rest = span_of(text); rest.length;) {
		size_t glyph = map_add(&subset->letters, letter_next(&rest));

		buffer_format(out, "%04zX", glyph < TRUETYPE_MOST_GLYPHS ? glyph : 0);
	}
	buffer_add_byte(out, '>');
}

static size_t
glyph_count(const struct subset *subset)
{
	return MIN(subset->letters.count, TRUETYPE_MOST_GLYPHS);
}

static size_t
add_unicode_map(const struct subset *subset, struct document *document)
{
	struct buffer map = {0};

	buffer_add_string(&map, "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"
	                        "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n"
	                        "/CMapName/Adobe-Identity-UCS def /CMapType 2 def\n"
	                        "1 begincodespacerange <0000> <FFFF> endcodespacerange\n");
	for (size_t first = 1; first < glyph_count(subset); first += MOST_IN_A_BLOCK) {
		size_t end = MIN(first + MOST_IN_A_BLOCK, glyph_count(subset));

		buffer_format(&map, "%zu beginbfchar\n", end - first);
		for (size_t glyph = first; glyph < end; glyph++) {
			buffer_format(&map, "<%04zX> <", glyph);
			document_encode_text(&map, subset->letters.keys[glyph]);
			buffer_add_string(&map, ">\n");
		}
		buffer_add_string(&map, "endbfchar\n");
	}
	buffer_add_string(&map, "endcmap CMapName currentdict/CMap defineresource pop end end\n");
	size_t number = document_add_stream(document, "", buffer_span(&map));

	buffer_free(&map);
	return number;
}

/*
 * A subset's name starts with six capitals.  They are a hash (FNV-1a) of the font file, because
 * programs that join figures into a paper take fonts of the same name to be the same.
 */
static char *
name_for(struct span file, bool bold)
{
	uint64_t hash = UINT64_C(0xcbf29ce484222325);
	char tag[TAG_LENGTH + 1] = "";

	for (size_t i = 0; i < file.length; i++)
		hash = (hash ^ (uint8_t)file.text[i]) * UINT64_C(0x100000001b3);
	for (int i = 0; i < TAG_LENGTH; i++, hash /= 26)
		tag[i] = (char)('A' + hash % 26);
	return string_format("%s+RidgepoleSans%s", tag, bold ? "-Bold" : "");
}

static size_t
add_descriptor(struct document *document, const char *name, struct span file, bool bold)
{
	char *entries = string_format("/Length1 %zu", file.length);
	size_t stream = document_add_stream(document, entries, file);

	free(entries);
	return document_add(document,
	                    "<</Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[%d %d %d %d]"
	                    "/ItalicAngle 0/Ascent %d/Descent %d/CapHeight %d/StemV %d"
	                    "/FontFile2 %zu 0 R>>",
	                    name, TRUETYPE_LEFT, TRUETYPE_BOTTOM, TRUETYPE_RIGHT, TRUETYPE_TOP,
	                    TRUETYPE_ASCENT, TRUETYPE_DESCENT, 1000 * FONT_CAPITAL_HEIGHT / FONT_EM,
	                    bold ? 138 : 88, stream);
}

size_t
subset_embed(const struct subset *subset, const struct font *font, bool bold,
             struct document *document)
{
	const struct span *letters = subset->letters.keys;
	struct buffer file = {0}, widths = {0};

	truetype_write(&file, font, bold, letters, glyph_count(subset));
	for (size_t i = 0; i < glyph_count(subset); i++)
		buffer_format(&widths, "%ld%c",
		              lround(1000 * letter_advance(font, letters[i], bold)),
		              i % 20 == 19 ? '\n' : ' ');
	char *name = name_for(buffer_span(&file), bold);
	size_t descriptor = add_descriptor(document, name, buffer_span(&file), bold);
	size_t glyphs =
	    document_add(document,
	                 "<</Type/Font/Subtype/CIDFontType2/BaseFont/%s"
	                 "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
	                 "/FontDescriptor %zu 0 R/CIDToGIDMap/Identity\n/W[0[%s]]>>",
	                 name, descriptor, buffer_string(&widths));
	size_t unicode = add_unicode_map(subset, document);
	size_t number = document_add(document,
	                             "<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H"
	                             "/DescendantFonts[%zu 0 R]/ToUnicode %zu 0 R>>",
	                             name, glyphs, unicode);

	free(name);
	buffer_free(&file);
	buffer_free(&widths);
	return number;
}

void
subset_free(struct subset *subset)
{
	map_free(&subset->letters);
}
