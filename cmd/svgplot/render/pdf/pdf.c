/*
 * The PDF back end.  Each mark becomes a few operators in the content of the one page.  Text is set
 * in the built-in font, and the letters that were used are embedded at the end (subset.h).  The
 * file (document.h) has no date, so the same picture always gives the same bytes.
 */
#include <math.h>
#include <stdlib.h>

#include "base/diag.h"
#include "base/memory.h"
#include "render/backends.h"
#include "render/font/letters.h"
#include "render/metrics.h"
#include "render/parts.h"
#include "render/pdf/document.h"

#define CIRCLE_HANDLE 0.5523 /* in radii: four Bezier curves with such handles make a circle */

enum { OPAQUE = 100, LONGEST_SIDE_IN_INCHES = 200 };

struct pdf {
	struct canvas canvas;
	struct document document;
	struct buffer content, box, title;
	struct buffer images; /* the page's entries for them */
	struct font font;
	struct subset subsets[2];    /* regular and bold */
	bool opacities_used[OPAQUE]; /* in percent */
};

static struct pdf *
pdf_of(struct canvas *canvas)
{
	return (struct pdf *)canvas;
}

static void
add_number(struct buffer *out, double value, int places)
{
	encode_decimal(out, value, places);
	buffer_add_byte(out, ' ');
}

/* The point, and then an operator, which can be empty. */
static void
add_point(struct buffer *out, struct point at, const char *then)
{
	add_number(out, at.x, 2);
	add_number(out, at.y, 2);
	buffer_add_string(out, then);
}

/* A matrix that takes (1, 0) to `across` and (0, 1) to `up`, and then moves to the origin. */
static void
add_matrix(struct buffer *out, struct point across, struct point up, struct point origin,
           const char *then)
{
	double numbers[] = {across.x, across.y, up.x, up.y};

	for (size_t i = 0; i < LENGTH(numbers); i++)
		add_number(out, numbers[i], 5);
	add_point(out, origin, then);
}

static void
add_colour(struct buffer *out, uint32_t colour, const char *then)
{
	for (int shift = 16; shift >= 0; shift -= 8)
		add_number(out, (colour >> shift & 0xff) / 255.0, 3);
	buffer_add_string(out, then);
}

/* Saves the graphics state, and sets the pen.  end_path paints with it, and restores the state. */
static void
start_path(struct pdf *pdf, const struct pen *pen)
{
	struct buffer *out = &pdf->content;
	long opacity = lround(OPAQUE * (1 - pen->transparency));

	buffer_add_string(out, "q ");
	if (opacity < OPAQUE) {
		pdf->opacities_used[opacity] = true;
		buffer_format(out, "/A%ld gs ", opacity);
	}
	if (pen->fill)
		add_colour(out, pen->fill, "rg ");
	if (pen->stroke) {
		add_colour(out, pen->stroke, "RG ");
		add_number(out, pen->width, 2);
		buffer_add_string(out, "w ");
	}
	if (pen->role == PATH_AXIS)
		buffer_add_string(out, "2 J "); /* square ends close the corners of a frame */
	if (pen->stroke && pen->dash > 0) {
		buffer_add_byte(out, '[');
		add_point(out, (struct point){pen->dash, pen->gap}, "]0 d ");
	}
}

static void
end_path(struct pdf *pdf, const struct pen *pen)
{
	static const char *const operators[2][2] = {{"n Q\n", "S Q\n"}, {"f Q\n", "b Q\n"}};

	buffer_add_string(&pdf->content, operators[pen->fill != 0][pen->stroke != 0]);
}

static void
add_lines(struct buffer *out, const struct point *points, size_t count)
{
	for (size_t i = 0; i < count; i++)
		add_point(out, points[i], i == 0 ? "m " : "l\n");
}

/* About the origin. */
static void
add_circle(struct buffer *out, double radius)
{
	struct point from = {radius, 0};

	add_point(out, from, "m ");
	for (int quarter = 0; quarter < 4; quarter++) {
		struct point to = {-from.y, from.x};

		add_point(
		    out,
		    (struct point){from.x + CIRCLE_HANDLE * to.x, from.y + CIRCLE_HANDLE * to.y},
		    "");
		add_point(
		    out,
		    (struct point){to.x + CIRCLE_HANDLE * from.x, to.y + CIRCLE_HANDLE * from.y},
		    "");
		add_point(out, to, "c\n");
		from = to;
	}
}

static double
pdf_text_width(const struct canvas *canvas, const char *text, const struct text_style *style)
{
	return letters_width(&((const struct pdf *)canvas)->font, text, style);
}

static void
pdf_path(struct canvas *canvas, const struct point *points, size_t count, const struct pen *pen)
{
	if (count < 2)
		return;
	start_path(pdf_of(canvas), pen);
	add_lines(&pdf_of(canvas)->content, points, count);
	end_path(pdf_of(canvas), pen);
}

/* The shape is drawn about a moved origin, so it is the same text each time and compresses well. */
static void
pdf_marker(struct canvas *canvas, struct point at, const struct marker *marker, const char *tooltip)
{
	struct pdf *pdf = pdf_of(canvas);
	struct point corners[MARKER_MOST_CORNERS];
	size_t count = marker_outline(marker, (struct point){0, 0}, corners);

	(void)tooltip;
	start_path(pdf, &marker->pen);
	add_matrix(&pdf->content, (struct point){1, 0}, (struct point){0, 1}, at, "cm ");
	if (count)
		add_lines(&pdf->content, corners, count);
	else
		add_circle(&pdf->content, marker->radius);
	buffer_add_string(&pdf->content, "h ");
	end_path(pdf, &marker->pen);
}

static void
pdf_bar(struct canvas *canvas, struct box box, uint32_t colour, const char *tooltip)
{
	struct pdf *pdf = pdf_of(canvas);
	struct pen pen = {.fill = colour};

	(void)tooltip;
	start_path(pdf, &pen);
	add_point(&pdf->content, (struct point){box.left, box.top}, "");
	add_point(&pdf->content, (struct point){box.right - box.left, box.bottom - box.top}, "re ");
	end_path(pdf, &pen);
}

/* PDF measures in points, upwards from the bottom of the page, so the first matrix turns it over.
 */
static void
pdf_begin(struct canvas *canvas, double width, double height, const char *title)
{
	struct pdf *pdf = pdf_of(canvas);
	double scale = canvas->zoom * POINTS_IN_INCH / UNITS_IN_INCH;

	if (scale * MAX(width, height) > LONGEST_SIDE_IN_INCHES * POINTS_IN_INCH)
		warning(
		    "the page is over %d inches long, which LaTeX and some viewers refuse; draw "
		    "fewer rows, or use a smaller --font-size",
		    LONGEST_SIDE_IN_INCHES);
	add_point(&pdf->box, (struct point){scale * width, scale * height}, "");
	if (title && *title) {
		buffer_add_string(&pdf->title, "/Title<FEFF");
		document_encode_text(&pdf->title, span_of(title));
		buffer_add_byte(&pdf->title, '>');
	}
	add_matrix(&pdf->content, (struct point){scale, 0}, (struct point){0, -scale},
	           (struct point){0, scale * height}, "cm 1 j\n");
	pdf_bar(canvas, (struct box){0, 0, width, height}, WHITE, NULL);
}

static void
pdf_text(struct canvas *canvas, struct point at, const char *text, const struct text_style *style)
{
	struct pdf *pdf = pdf_of(canvas);
	struct buffer *out = &pdf->content;
	struct point along = letters_direction(style), up = {along.y, -along.x};
	double back = pdf_text_width(canvas, text, style) * style->anchor / 2;
	double down = METRICS_BASELINE * style->size;
	struct point start = {at.x - back * along.x - down * up.x,
	                      at.y - back * along.y - down * up.y};

	letters_warn_of_missing(&pdf->font, text, "PDF");
	buffer_format(out, "BT /F%d ", style->bold);
	add_number(out, style->size, 2);
	buffer_add_string(out, "Tf ");
	add_colour(out, style->colour, "rg ");
	add_matrix(out, along, up, start, "Tm ");
	subset_encode(&pdf->subsets[style->bold], text, out);
	buffer_add_string(out, "Tj ET\n");
}

/* An image fills the unit square, with its first row at the top. */
static void
pdf_image(struct canvas *canvas, struct box box, const struct image *image)
{
	struct pdf *pdf = pdf_of(canvas);
	struct image large = image_enlarge(image, box);
	struct span pixels = {(const char *)(large.pixels ? large.pixels : image->pixels),
	                      3 * large.width * large.height};
	char *entries = string_format("/Type/XObject/Subtype/Image/Width %zu/Height %zu"
	                              "/ColorSpace/DeviceRGB/BitsPerComponent 8",
	                              large.width, large.height);
	size_t number = document_add_stream(&pdf->document, entries, pixels);

	buffer_format(&pdf->images, "/I%zu %zu 0 R", number, number);
	buffer_add_string(&pdf->content, "q ");
	add_matrix(&pdf->content, (struct point){box.right - box.left, 0},
	           (struct point){0, box.top - box.bottom}, (struct point){box.left, box.bottom},
	           "cm ");
	buffer_format(&pdf->content, "/I%zu Do Q\n", number);
	free(entries);
	free(large.pixels);
}

/* Embeds the fonts, and returns the number of the dictionary of all that the content names. */
static size_t
add_resources(struct pdf *pdf)
{
	struct buffer fonts = {0}, opacities = {0};

	for (int bold = 0; bold < 2; bold++)
		if (pdf->subsets[bold].letters.count)
			buffer_format(
			    &fonts, "/F%d %zu 0 R", bold,
			    subset_embed(&pdf->subsets[bold], &pdf->font, bold, &pdf->document));
	for (int percent = 0; percent < OPAQUE; percent++)
		if (pdf->opacities_used[percent])
			buffer_format(&opacities, "/A%d<</ca 0.%02d/CA 0.%02d>>\n", percent,
			              percent, percent);
	size_t number = document_add(
	    &pdf->document, "<</Font<<%s>>/XObject<<%s>>/ExtGState<<%s>>>>", buffer_string(&fonts),
	    buffer_string(&pdf->images), buffer_string(&opacities));

	buffer_free(&fonts);
	buffer_free(&opacities);
	return number;
}

static void
pdf_finish(struct canvas *canvas, struct buffer *out)
{
	struct pdf *pdf = pdf_of(canvas);
	struct document *document = &pdf->document;
	size_t resources = add_resources(pdf);
	size_t content = document_add_stream(document, "", buffer_span(&pdf->content));
	size_t page = content + 1, pages = page + 1;

	document_add(
	    document,
	    "<</Type/Page/Parent %zu 0 R/MediaBox[0 0 %s]/Resources %zu 0 R/Contents %zu 0 R>>",
	    pages, buffer_string(&pdf->box), resources, content);
	document_add(document, "<</Type/Pages/Kids[%zu 0 R]/Count 1>>", page);
	size_t catalog = document_add(document, "<</Type/Catalog/Pages %zu 0 R>>", pages);
	size_t info =
	    document_add(document, "<</Producer(svgplot)%s>>", buffer_string(&pdf->title));

	document_write(document, catalog, info, out);
}

static void
pdf_close(struct canvas *canvas)
{
	struct pdf *pdf = pdf_of(canvas);

	document_free(&pdf->document);
	buffer_free(&pdf->content);
	buffer_free(&pdf->box);
	buffer_free(&pdf->title);
	buffer_free(&pdf->images);
	font_free(&pdf->font);
	for (size_t i = 0; i < LENGTH(pdf->subsets); i++)
		subset_free(&pdf->subsets[i]);
	free(pdf);
}

struct canvas *
pdf_canvas(const struct canvas_options *options)
{
	struct pdf *pdf = allocate(1, sizeof *pdf);

	pdf->canvas = (struct canvas){
	    .can = {GRAPHIC_ABILITIES, .longest_image = LONGEST_EMBEDDED},
	    .zoom = options->zoom,
	    .text_width = pdf_text_width,
	    .begin = pdf_begin,
	    .path = pdf_path,
	    .marker = pdf_marker,
	    .bar = pdf_bar,
	    .text = pdf_text,
	    .image = pdf_image,
	    .finish = pdf_finish,
	    .close = pdf_close,
	};
	font_load(&pdf->font);
	return &pdf->canvas;
}
