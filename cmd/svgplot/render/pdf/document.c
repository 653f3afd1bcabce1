#include "render/pdf/document.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "render/zlib/deflate.h"

/* The comment of high bytes tells programs that the file is binary. */
static const char header[] = "%PDF-1.4\n%\xd2\xc9\xc4\xc7\n";

static void
start_object(struct document *document)
{
	if (document->count == 0)
		buffer_add_string(&document->bytes, header);
	APPEND(document->offsets, document->count, document->capacity, document->bytes.length);
	buffer_format(&document->bytes, "%zu 0 obj\n", document->count);
}

size_t
document_add(struct document *document, const char *format, ...)
{
	va_list arguments;

	start_object(document);
	va_start(arguments, format);
	buffer_vformat(&document->bytes, format, arguments);
	va_end(arguments);
	buffer_add_string(&document->bytes, "\nendobj\n");
	return document->count;
}

size_t
document_add_stream(struct document *document, const char *entries, struct span data)
{
	struct buffer compressed = {0};
	struct zlib_stream stream = zlib_start(&compressed);

	zlib_add(&stream, (const uint8_t *)data.text, data.length);
	zlib_finish(&stream);
	start_object(document);
	buffer_format(&document->bytes, "<<%s/Filter/FlateDecode/Length %zu>>\nstream\n", entries,
	              compressed.length);
	buffer_add_span(&document->bytes, buffer_span(&compressed));
	buffer_add_string(&document->bytes, "\nendstream\nendobj\n");
	buffer_free(&compressed);
	return document->count;
}

/* Each line of the table has exactly 20 bytes. */
void
document_write(const struct document *document, size_t catalog, size_t info, struct buffer *out)
{
	buffer_add_span(out, buffer_span(&document->bytes));
	buffer_format(out, "xref\n0 %zu\n0000000000 65535 f \n", document->count + 1);
	for (size_t i = 0; i < document->count; i++)
		buffer_format(out, "%010zu 00000 n \n", document->offsets[i]);
	buffer_format(out, "trailer\n<</Size %zu/Root %zu 0 R/Info %zu 0 R>>\n",
	              document->count + 1, catalog, info);
	buffer_format(out, "startxref\n%zu\n%%%%EOF\n", document->bytes.length);
}

void
document_free(struct document *document)
{
	buffer_free(&document->bytes);
	free(document->offsets);
}

void
document_encode_text(struct buffer *out, struct span text)
{
	while (text.length) {
		unsigned code = utf8_next(&text);

		if (code > 0xffff)
			buffer_format(out, "%04X%04X", 0xd800 + ((code - 0x10000) >> 10),
			              0xdc00 + (code & 0x3ff));
		else
			buffer_format(out, "%04X", utf8_is_control(code) ? UTF8_REPLACEMENT : code);
	}
}
