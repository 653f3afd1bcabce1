/*
 * The PNG back end.  Lines (stroke.c) and letters (letters.h) become polygons, which are painted
 * on an image in memory (polygon.h).  At the end the image is compressed into a file (encoder.h).
 */
#include <math.h>
#include <stdlib.h>

#include "base/diag.h"
#include "base/memory.h"
#include "render/backends.h"
#include "render/font/letters.h"
#include "render/metrics.h"
#include "render/parts.h"
#include "render/png/encoder.h"
#include "render/shapes/polygon.h"

/* The image then takes 450 MB.  libpng, and so most viewers, refuse a longer side. */
#define MOST_PIXELS 150e6
#define LONGEST_SIDE 1e6

struct png_canvas {
	struct canvas canvas;
	double dpi, scale; /* pixels to the inch, and to the unit */
	struct image image;
	struct polygon polygon;
	struct font font;
};

static struct png_canvas *
png_of(struct canvas *canvas)
{
	return (struct png_canvas *)canvas;
}

static struct point
in_pixels(const struct png_canvas *png, struct point point)
{
	return (struct point){point.x * png->scale, point.y * png->scale};
}

static void
paint(struct png_canvas *png, uint32_t colour, const struct pen *pen)
{
	polygon_paint(&png->polygon, &png->image, colour, 1 - pen->transparency);
}

static void
png_begin(struct canvas *canvas, double width, double height, const char *title)
{
	struct png_canvas *png = png_of(canvas);
	double across = MAX(round(width * png->scale), 1),
	       down = MAX(round(height * png->scale), 1);
	double excess = MAX(sqrt(across * down / MOST_PIXELS), MAX(across, down) / LONGEST_SIDE);

	(void)title;
	if (excess > 1)
		die("a PNG of %.0f by %.0f pixels is too large; use --dpi %.0f or less, or -T svg",
		    across, down, floor(0.999 * png->dpi / excess));
	font_load(&png->font);
	png->image = (struct image){(size_t)across, (size_t)down};
	png->image.pixels = reallocate(NULL, png->image.height, 3 * png->image.width);
	memset(png->image.pixels, 0xff, png->image.height * 3 * png->image.width);
}

/* Frames, ticks and grid lines are sharp, and all look alike, if they cover whole pixels. */
static void
sharpen_rule(struct point *ends, struct stroke_style *style)
{
	bool level = ends[0].y == ends[1].y;
	double width = round(style->width), half = width / 2;

	if (width < 1 || (!level && ends[0].x != ends[1].x))
		return;
	style->width = width;
	for (int i = 0; i < 2; i++)
		ends[i] =
		    (struct point){round(ends[i].x - half) + half, round(ends[i].y - half) + half};
}

static void
png_path(struct canvas *canvas, const struct point *points, size_t count, const struct pen *pen)
{
	struct png_canvas *png = png_of(canvas);
	struct point *corners = allocate(count + 1, sizeof *corners);
	struct stroke_style style = {pen->width * png->scale, pen->dash * png->scale,
	                             pen->gap * png->scale, .closed = pen->fill != 0};

	for (size_t i = 0; i < count; i++)
		corners[i] = in_pixels(png, points[i]);
	if (pen->fill) {
		for (size_t i = 0; i < count; i++)
			polygon_add(&png->polygon, corners[i]);
		polygon_close(&png->polygon);
		paint(png, pen->fill, pen);
	}
	if (pen->stroke) {
		if (count == 2 && pen->role != PATH_DATA)
			sharpen_rule(corners, &style);
		stroke_add(&png->polygon, corners, count, &style);
		paint(png, pen->stroke, pen);
	}
	free(corners);
}

static void
paint_circle(struct png_canvas *png, struct point centre, double radius, const struct pen *pen)
{
	double half = pen->width * png->scale / 2;

	if (pen->fill) {
		stroke_add_disc(&png->polygon, centre, radius);
		paint(png, pen->fill, pen);
	}
	if (pen->stroke) {
		stroke_add_disc(&png->polygon, centre, radius + half);
		if (radius > half)
			stroke_add_disc(&png->polygon, centre, half - radius);
		paint(png, pen->stroke, pen);
	}
}

static void
png_marker(struct canvas *canvas, struct point at, const struct marker *marker, const char *tooltip)
{
	struct png_canvas *png = png_of(canvas);
	struct point corners[MARKER_MOST_CORNERS];
	size_t count = marker_outline(marker, at, corners);

	(void)tooltip;
	if (count)
		png_path(canvas, corners, count, &marker->pen);
	else
		paint_circle(png, in_pixels(png, at), marker->radius * png->scale, &marker->pen);
}

static void
png_bar(struct canvas *canvas, struct box box, uint32_t colour, const char *tooltip)
{
	(void)tooltip;
	canvas_outline(canvas, box, &(struct pen){.fill = colour});
}

static void
png_text(struct canvas *canvas, struct point at, const char *text, const struct text_style *style)
{
	struct png_canvas *png = png_of(canvas);
	struct text_style scaled = *style;

	letters_warn_of_missing(&png->font, text, "PNG");
	scaled.size *= png->scale;
	letters_paint(&png->font, &png->image, in_pixels(png, at), text, &scaled);
}

/* The nearest line between pixels, on a side of the picture that has so many. */
static size_t
pixel_edge(const struct png_canvas *png, double units, size_t count)
{
	return (size_t)MIN(MAX(round(units * png->scale), 0), (double)count);
}

static void
png_image(struct canvas *canvas, struct box box, const struct image *image)
{
	struct png_canvas *png = png_of(canvas);
	size_t left = pixel_edge(png, box.left, png->image.width);
	size_t top = pixel_edge(png, box.top, png->image.height);
	size_t width = pixel_edge(png, box.right, png->image.width) - left;
	size_t height = pixel_edge(png, box.bottom, png->image.height) - top;

	for (size_t y = 0; y < height; y++) {
		uint8_t *pixel = png->image.pixels + 3 * ((top + y) * png->image.width + left);

		for (size_t x = 0; x < width; x++) {
			uint32_t colour = image_sample(image, width, height, x, y);

			for (int shift = 16; shift >= 0; shift -= 8)
				*pixel++ = (uint8_t)(colour >> shift);
		}
	}
}

static void
png_canvas_finish(struct canvas *canvas, struct buffer *out)
{
	png_encode(out, &png_of(canvas)->image, png_of(canvas)->dpi);
}

static void
png_close(struct canvas *canvas)
{
	struct png_canvas *png = png_of(canvas);

	free(png->image.pixels);
	polygon_free(&png->polygon);
	font_free(&png->font);
	free(png);
}

struct canvas *
png_canvas(const struct canvas_options *options)
{
	struct png_canvas *png = allocate(1, sizeof *png);

	png->canvas = (struct canvas){
	    .can = {GRAPHIC_ABILITIES, .bitmap = true, .longest_image = LONGEST_EMBEDDED},
	    .zoom = options->zoom,
	    .text_width = metrics_text_width,
	    .begin = png_begin,
	    .path = png_path,
	    .marker = png_marker,
	    .bar = png_bar,
	    .text = png_text,
	    .image = png_image,
	    .finish = png_canvas_finish,
	    .close = png_close,
	};
	png->dpi = options->dpi;
	png->scale = options->zoom * options->dpi / UNITS_IN_INCH;
	return &png->canvas;
}
