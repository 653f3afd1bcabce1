/*
 * PNG's chunks and row filters.  Plots
 * are flat colour, so a pixel is sent as its difference from the one to its left; or, in a row
 * where that makes far fewer changes, from the one above.
 */
#include "render/png/encoder.h"

#include <stdlib.h>

#include "base/crc32.h"
#include "base/memory.h"
#include "base/word.h"
#include "render/parts.h"
#include "render/zlib/deflate.h"

enum { PIXEL_BYTES = 3, FILTER_SUB = 1, FILTER_UP = 2, CHUNK_BYTES = 1 << 16 };

struct png_encoder {
	struct buffer *out;
	struct buffer chunk; /* the data of the next chunk */
	struct zlib_stream stream;
	size_t row_bytes;
	uint8_t *above, *difference; /* with room to work in whole words */
};

static void
write_chunk(struct png_encoder *png, const char *type)
{
	encode_big_endian(png->out, png->chunk.length, 4);
	size_t start = png->out->length;

	buffer_add_string(png->out, type);
	buffer_add_span(png->out, buffer_span(&png->chunk));
	encode_big_endian(png->out, crc32_add(0, span_after(buffer_span(png->out), start)), 4);
	png->chunk.length = 0;
}

static void
compress(struct png_encoder *png, const uint8_t *bytes, size_t count)
{
	for (size_t done = 0; done < count; done += CHUNK_BYTES) {
		zlib_add(&png->stream, bytes + done, MIN(count - done, CHUNK_BYTES));
		if (png->chunk.length >= CHUNK_BYTES)
			write_chunk(png, "IDAT");
	}
}

/* How many words of the row hold a change of colour. */
static size_t
count_changes(const uint8_t *row, size_t count)
{
	size_t changes = 0;

	for (size_t i = PIXEL_BYTES; i + 8 <= count; i += 8)
		changes += word_load(row + i) != word_load(row + i - PIXEL_BYTES);
	return changes;
}

/* a - b in each byte, with no borrow from one to the next. */
static void
subtract_bytes(uint8_t *difference, const uint8_t *a, const uint8_t *b, size_t count)
{
	const uint64_t high = EVERY_BYTE(0x80);

	for (size_t i = 0; i < count; i += 8) {
		uint64_t x = word_load(a + i), y = word_load(b + i);

		word_store(difference + i, ((x | high) - (y & ~high)) ^ ((x ^ ~y) & high));
	}
}

/* Leaves the row in png->above and what to send in png->difference.  Returns the filter. */
static uint8_t
filter_row(struct png_encoder *png, const uint8_t *row)
{
	uint8_t *above = png->above, *difference = png->difference;
	size_t count = png->row_bytes;

	if (memcmp(row, above, count) == 0) {
		memset(difference, 0, count);
		return FILTER_UP;
	}
	memcpy(difference, above, count);
	memcpy(above, row, count);
	subtract_bytes(difference, above, difference, count);
	if (2 * count_changes(difference, count) < count_changes(row, count))
		return FILTER_UP;
	memcpy(difference, row, PIXEL_BYTES);
	subtract_bytes(difference + PIXEL_BYTES, above + PIXEL_BYTES, above, count - PIXEL_BYTES);
	return FILTER_SUB;
}

static void
write_head(struct png_encoder *png, size_t width, size_t height, double dpi)
{
	static const char eight_bit_rgb[] = {8, 2, 0, 0, 0};

	buffer_add_string(png->out, "\x89PNG\r\n\x1a\n");
	encode_big_endian(&png->chunk, width, 4);
	encode_big_endian(&png->chunk, height, 4);
	buffer_add(&png->chunk, eight_bit_rgb, sizeof eight_bit_rgb);
	write_chunk(png, "IHDR");
	if (dpi > 0) {
		for (int axis = 0; axis < 2; axis++)
			encode_big_endian(&png->chunk, (uint64_t)(dpi / 0.0254 + 1.0 / 2), 4);
		buffer_add_byte(&png->chunk, 1); /* the unit is the metre */
		write_chunk(png, "pHYs");
	}
}

struct png_encoder *
png_start(struct buffer *out, size_t width, size_t height, double dpi)
{
	struct png_encoder *png = allocate(1, sizeof *png);

	png->out = out;
	png->row_bytes = PIXEL_BYTES * width;
	png->above = allocate(png->row_bytes + 8, 1);
	png->difference = allocate(png->row_bytes + 8, 1);
	write_head(png, width, height, dpi);
	png->stream = zlib_start(&png->chunk);
	return png;
}

void
png_add_row(struct png_encoder *png, const uint8_t *row)
{
	uint8_t filter = filter_row(png, row);

	compress(png, &filter, 1);
	compress(png, png->difference, png->row_bytes);
}

void
png_finish(struct png_encoder *png)
{
	zlib_finish(&png->stream);
	write_chunk(png, "IDAT");
	write_chunk(png, "IEND");
	buffer_free(&png->chunk);
	free(png->above);
	free(png->difference);
	free(png);
}

void
png_encode(struct buffer *out, const struct image *image, double dpi)
{
	struct png_encoder *png = png_start(out, image->width, image->height, dpi);

	for (size_t y = 0; y < image->height; y++)
		png_add_row(png, image->pixels + PIXEL_BYTES * y * image->width);
	png_finish(png);
}
