/* The structure of a PDF 1.4 file: numbered objects, and a table of where each one starts. */
#ifndef RENDER_PDF_DOCUMENT_H
#define RENDER_PDF_DOCUMENT_H

#include "base/buffer.h"
#include "render/font/font.h"

/* A zeroed document is empty. */
struct document {
	struct buffer bytes;
	size_t *offsets; /* of objects 1, 2, and so on */
	size_t count, capacity;
};

/* Adds an object, and returns its number, which is one more than that of the one before. */
size_t document_add(struct document *document, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds the data as a compressed stream.  `entries` are any others for its dictionary. */
size_t document_add_stream(struct document *document, const char *entries, struct span data);

/* Adds the whole file to out.  `catalog` and `info` are numbers of objects. */
void document_write(const struct document *document, size_t catalog, size_t info,
                    struct buffer *out);

void document_free(struct document *document);

/* Adds the text in hexadecimal UTF-16, in which none of its bytes can be taken for syntax. */
void document_encode_text(struct buffer *out, struct span text);

/* subset.c: the letters that a PDF uses in one weight of the built-in font. */

/* A zeroed subset is empty. */
struct subset {
	struct map letters; /* numbers the glyphs */
};

/* Adds the text to out as a PDF string of glyph numbers, and its letters to the subset. */
void subset_encode(struct subset *subset, const char *text, struct buffer *out);

/* Adds the font's objects to the document, and returns the number of the one that a page names. */
size_t subset_embed(const struct subset *subset, const struct font *font, bool bold,
                    struct document *document);

void subset_free(struct subset *subset);

#endif
