/* Compression to a bare deflate stream (RFC 1951), in a fixed amount of memory. */
#ifndef RENDER_ZLIB_DEFLATE_H
#define RENDER_ZLIB_DEFLATE_H

#include <stdint.h>

#include "base/buffer.h"

struct deflate;

/* The stream is added to out, which the caller may empty between calls. */
struct deflate *deflate_start(struct buffer *out) NEVER_NULL;

/* The stream does not depend on how the bytes are divided among calls. */
void deflate_add(struct deflate *deflate, const void *bytes, size_t count);

/* Ends the stream, and frees the compressor. */
void deflate_finish(struct deflate *deflate);

/* stream.c: a zlib stream (RFC 1950), as in PNG and PDF: a header, deflate, and Adler-32. */

struct zlib_stream {
	struct buffer *out;
	struct deflate *deflate;
	uint64_t sum, sum_of_sums;
};

/* The stream is added to out, which the caller may empty between calls. */
struct zlib_stream zlib_start(struct buffer *out);

void zlib_add(struct zlib_stream *stream, const uint8_t *bytes, size_t count);

/* Ends the stream, and frees the compressor. */
void zlib_finish(struct zlib_stream *stream);

#endif
