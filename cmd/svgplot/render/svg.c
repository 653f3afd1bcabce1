/* The canvas as SVG 1.1 that stands alone: no script, no style sheet and no outside reference. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "render/backends.h"
#include "render/metrics.h"
#include "render/parts.h"
#include "render/png/encoder.h"

struct svg {
	struct canvas canvas;
	struct buffer text;
};

static struct buffer *
text_of(struct canvas *canvas)
{
	return &((struct svg *)canvas)->text;
}

/* To a hundredth of a pixel. */
static void
add_number(struct buffer *out, double value)
{
	encode_decimal(out, value, 2);
}

static void
add_pair(struct buffer *out, double first, double second)
{
	add_number(out, first);
	buffer_add_byte(out, ' ');
	add_number(out, second);
}

static void
add_attribute(struct buffer *out, const char *name, double value)
{
	buffer_add_byte(out, ' ');
	buffer_add_string(out, name);
	buffer_add_string(out, "=\"");
	add_number(out, value);
	buffer_add_byte(out, '"');
}

static void
add_colour(struct buffer *out, const char *name, uint32_t colour)
{
	if (colour)
		buffer_format(out, " %s=\"#%06x\"", name, (unsigned)(colour & 0xffffff));
	else
		buffer_format(out, " %s=\"none\"", name);
}

static void
add_box(struct buffer *out, struct box box)
{
	add_attribute(out, "x", box.left);
	add_attribute(out, "y", box.top);
	add_attribute(out, "width", box.right - box.left);
	add_attribute(out, "height", box.bottom - box.top);
}

static void
add_pen(struct buffer *out, const struct pen *pen)
{
	add_colour(out, "fill", pen->fill);
	if (pen->stroke) {
		add_colour(out, "stroke", pen->stroke);
		add_attribute(out, "stroke-width", pen->width);
	}
	if (pen->stroke && pen->dash > 0) {
		buffer_add_string(out, " stroke-dasharray=\"");
		add_pair(out, pen->dash, pen->gap);
		buffer_add_byte(out, '"');
	}
	if (pen->transparency > 0 && pen->fill)
		add_attribute(out, "fill-opacity", 1 - pen->transparency);
	if (pen->transparency > 0 && pen->stroke)
		add_attribute(out, "stroke-opacity", 1 - pen->transparency);
}

static void
add_outline(struct buffer *out, const struct point *points, size_t count, bool closed)
{
	buffer_add_string(out, "<path d=\"");
	for (size_t i = 0; i < count; i++) {
		buffer_add_byte(out, i == 0 ? 'M' : i == 1 ? 'L' : ' ');
		add_pair(out, points[i].x, points[i].y);
	}
	buffer_add_string(out, closed ? "Z\"" : "\"");
}

/* XML 1.0 has no way to write most control characters, or U+FFFE and U+FFFF. */
static void
add_character(struct buffer *out, uint32_t code)
{
	if (code == '<')
		buffer_add_string(out, "&lt;");
	else if (code == '>')
		buffer_add_string(out, "&gt;");
	else if (code == '&')
		buffer_add_string(out, "&amp;");
	else if (utf8_is_control(code) || code == 0xfffe || code == 0xffff)
		utf8_add(out, UTF8_REPLACEMENT);
	else
		utf8_add(out, code);
}

static void
add_title(struct buffer *out, const char *title)
{
	buffer_add_string(out, "<title>");
	for (struct span rest = span_of(title); rest.length;) {
		uint32_t code = utf8_next(&rest);

		if (code == '\n')
			buffer_add_byte(out, '\n');
		else
			add_character(out, code);
	}
	buffer_add_string(out, "</title>");
}

static void
end_mark(struct buffer *out, const char *element, const char *class, const char *tooltip)
{
	if (!tooltip) {
		buffer_add_string(out, "/>\n");
		return;
	}
	buffer_format(out, " class=\"%s\">", class);
	add_title(out, tooltip);
	buffer_format(out, "</%s>\n", element);
}

static void
svg_begin(struct canvas *canvas, double width, double height, const char *title)
{
	struct buffer *out = text_of(canvas);

	buffer_add_string(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
	                       "<svg xmlns=\"http://www.w3.org/2000/svg\""
	                       " xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
	add_attribute(out, "width", canvas->zoom * width);
	add_attribute(out, "height", canvas->zoom * height);
	buffer_add_string(out, " viewBox=\"0 0 ");
	add_pair(out, width, height);
	buffer_add_string(out,
	                  "\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\""
	                  " text-rendering=\"geometricPrecision\" stroke-linejoin=\"round\">\n");
	if (title)
		add_title(out, title);
	buffer_add_string(out, "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n");
}

static void
svg_path(struct canvas *canvas, const struct point *points, size_t count, const struct pen *pen)
{
	struct buffer *out = text_of(canvas);

	add_outline(out, points, count, pen->fill);
	add_pen(out, pen);
	end_mark(out, "path", pen->mark_class, pen->tooltip);
}

static void
svg_marker(struct canvas *canvas, struct point at, const struct marker *marker, const char *tooltip)
{
	struct buffer *out = text_of(canvas);
	struct point corners[MARKER_MOST_CORNERS];
	size_t count = marker_outline(marker, at, corners);

	if (count) {
		add_outline(out, corners, count, true);
	} else {
		buffer_add_string(out, "<circle");
		add_attribute(out, "cx", at.x);
		add_attribute(out, "cy", at.y);
		add_attribute(out, "r", marker->radius);
	}
	add_pen(out, &marker->pen);
	end_mark(out, count ? "path" : "circle", "point", tooltip);
}

static void
svg_bar(struct canvas *canvas, struct box box, uint32_t colour, const char *tooltip)
{
	struct buffer *out = text_of(canvas);

	buffer_add_string(out, "<rect");
	add_box(out, box);
	add_colour(out, "fill", colour);
	end_mark(out, "rect", "bar", tooltip);
}

static bool
starts_raised(struct span text)
{
	return text.length && metrics_unraised(utf8_next(&text));
}

/* Fonts lack most superscripts or draw them unalike, so a power is set in small digits. */
static void
add_words(struct buffer *out, const char *text, double size)
{
	bool after_digit = false, raised = false, shifted = false;

	for (struct span rest = span_of(text); rest.length;) {
		uint32_t code = utf8_next(&rest);
		char plain =
		    after_digit || raised || starts_raised(rest) ? metrics_unraised(code) : 0;

		if (raised != (plain != 0)) {
			raised = plain;
			buffer_add_string(out, shifted ? "</tspan><tspan" : "<tspan");
			add_attribute(out, "dy", (raised ? -size : size) * METRICS_RAISED_BY);
			add_attribute(out, "font-size", raised ? size * METRICS_RAISED_SIZE : size);
			buffer_add_byte(out, '>');
			shifted = true;
		}
		add_character(out, plain == '-' ? 0x2212 : plain ? (uint32_t)plain : code);
		after_digit = ascii_is_digit((int)code);
	}
	if (shifted)
		buffer_add_string(out, "</tspan>");
}

static void
svg_text(struct canvas *canvas, struct point at, const char *text, const struct text_style *style)
{
	static const char *const anchors[] = {"", " text-anchor=\"middle\"",
	                                      " text-anchor=\"end\""};
	struct buffer *out = text_of(canvas);

	buffer_add_string(out, "<text");
	add_attribute(out, "x", at.x);
	add_attribute(out, "y", at.y + METRICS_BASELINE * style->size);
	add_attribute(out, "font-size", style->size);
	add_colour(out, "fill", style->colour);
	buffer_add_string(out, anchors[style->anchor]);
	if (style->bold)
		buffer_add_string(out, " font-weight=\"bold\"");
	if (style->angle != 0) {
		buffer_add_string(out, " transform=\"rotate(");
		add_number(out, -style->angle);
		buffer_add_byte(out, ' ');
		add_pair(out, at.x, at.y);
		buffer_add_string(out, ")\"");
	}
	buffer_add_byte(out, '>');
	add_words(out, text, style->size);
	buffer_add_string(out, "</text>\n");
}

static void
add_base64(struct buffer *out, struct span bytes)
{
	static const char digits[] =
	    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	for (size_t at = 0; at < bytes.length; at += 3) {
		size_t count = MIN(3, bytes.length - at);
		uint32_t group = 0;

		for (size_t i = 0; i < count; i++)
			group |= (uint32_t)(unsigned char)bytes.text[at + i] << (16 - 8 * i);
		for (size_t i = 0; i < 4; i++)
			buffer_add_byte(out, i <= count ? digits[group >> (18 - 6 * i) & 63] : '=');
	}
}

/* Some renderers know only the attribute, and browsers only the style. */
static void
add_image(struct buffer *out, struct box box, const struct image *image)
{
	struct buffer file = {0};

	png_encode(&file, image, 0);
	buffer_add_string(out, "<image");
	add_box(out, box);
	buffer_add_string(out, " preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\""
	                       " style=\"image-rendering:pixelated\""
	                       " xlink:href=\"data:image/png;base64,");
	add_base64(out, buffer_span(&file));
	buffer_free(&file);
	buffer_add_string(out, "\"/>\n");
}

/*
 * The first image is the exact one, for whoever extracts it.  librsvg 2.54 blurs large pixels
 * whatever it is asked, so those are covered by a copy that is enlarged already.
 */
static void
svg_image(struct canvas *canvas, struct box box, const struct image *image)
{
	struct image large = image_enlarge(image, box);

	add_image(text_of(canvas), box, image);
	if (large.pixels)
		add_image(text_of(canvas), box, &large);
	free(large.pixels);
}

static void
svg_finish(struct canvas *canvas, struct buffer *out)
{
	buffer_add_span(out, buffer_span(text_of(canvas)));
	buffer_add_string(out, "</svg>\n");
}

static void
svg_close(struct canvas *canvas)
{
	buffer_free(text_of(canvas));
	free(canvas);
}

struct canvas *
svg_canvas(const struct canvas_options *options)
{
	struct svg *svg = allocate(1, sizeof *svg);

	svg->canvas = (struct canvas){
	    .can = {GRAPHIC_ABILITIES, .longest_image = LONGEST_EMBEDDED},
	    .zoom = options->zoom,
	    .text_width = metrics_text_width,
	    .begin = svg_begin,
	    .path = svg_path,
	    .marker = svg_marker,
	    .bar = svg_bar,
	    .text = svg_text,
	    .image = svg_image,
	    .finish = svg_finish,
	    .close = svg_close,
	};
	return &svg->canvas;
}
