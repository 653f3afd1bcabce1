/* What the back ends share: resized images, the outlines of markers, and encoded numbers. */
#ifndef RENDER_PARTS_H
#define RENDER_PARTS_H

#include "render/canvas.h"

/* The longest side, in pixels, of an image in a picture file. */
enum { LONGEST_EMBEDDED = 4096 };

/*
 * Some viewers blur large pixels whatever the file asks.  This makes a copy with each pixel
 * repeated, so that it looks sharp when it fills the box.  The caller frees its pixels, which are
 * NULL if the image is fine enough as it is.
 */
struct image image_enlarge(const struct image *image, struct box box);

/*
 * The colour, as 0xrrggbb, of pixel (x, y) when the image is stretched to width by height: the
 * nearest pixel where it grows, and the mean where it shrinks.
 */
uint32_t image_sample(const struct image *image, size_t width, size_t height, size_t x, size_t y);

enum { MARKER_MOST_CORNERS = 12 };

/* Stores the corners of the marker's polygon and returns their number, which is 0 for a circle. */
size_t marker_outline(const struct marker *marker, struct point centre, struct point *corners);

/* Rounded to so many places, with no exponent and no zeros at the end, whatever the locale. */
void encode_decimal(struct buffer *out, double value, int places);

/* The low bytes of the value, the most significant first. */
void encode_big_endian(struct buffer *out, uint64_t value, int bytes);

#endif
