/* Writing a PNG of 8-bit RGB, not interlaced, a row at a time. */
#ifndef RENDER_PNG_ENCODER_H
#define RENDER_PNG_ENCODER_H

#include "render/canvas.h"

struct png_encoder;

/*
 * The file is added to out, which the caller may write and empty between calls.  Each side is from
 * 1 to 2^31 - 1.  dpi is recorded, so that a document shows the picture at its size, unless it is
 * 0.
 */
struct png_encoder *png_start(struct buffer *out, size_t width, size_t height, double dpi)
    NEVER_NULL;

/* Three bytes for each pixel.  Call it once for each row, from the top. */
void png_add_row(struct png_encoder *png, const uint8_t *row);

/* Ends the file, and frees the encoder. */
void png_finish(struct png_encoder *png);

/* Adds a whole image as a file. */
void png_encode(struct buffer *out, const struct image *image, double dpi);

#endif
