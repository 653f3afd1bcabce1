/*
 * Strokes are drawn with an oval pen, so that level ones are thinner than upright ones.  The oval
 * is a round pen on a page that is stretched upwards.
 */
#include "render/font/letters.h"

#include <math.h>
#include <stdlib.h>

#include "base/diag.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "render/metrics.h"
#include "render/shapes/polygon.h"

enum { MOST_ACCENTS = 3, HIGHEST_LIFT = 55 }; /* the second is in the font's units */

/* In the font's units, regular and bold. */
static const struct weight {
	struct point pen;
	double widening; /* added to each glyph's width */
} weights[2] = {{{8.8, 7.6}, 0}, {{13.8, 10.8}, 4}};

/* Where a glyph goes, measured along the baseline and up from it.  A scale can be negative. */
struct placing {
	struct point origin, scale;
	struct point pen;
};

struct typesetter {
	const struct font *font;
	bool bold;
	struct polygon *polygon;
	double stretch;        /* of the page that the polygon is on */
	double top;            /* the highest ink of the present character */
	struct placing letter; /* of the last one, but with the origin in its middle */
};

/* The middle of a pen that stays between low and high, where `at` is a place for its edge. */
static double
keep_inside(double at, double low, double high, double scale, double pen)
{
	double share = high > low ? MIN(MAX((at - low) / (high - low), 0), 1) : 0.5;
	double room = MIN(pen, fabs(scale) * (high - low));

	return scale * at + copysign(room, scale) * (0.5 - share);
}

static struct point
place_point(const struct glyph *glyph, const struct placing *placing, struct point at)
{
	struct point scale = placing->scale, pen = placing->pen;

	return (struct point){
	    placing->origin.x + keep_inside(at.x, glyph->left, glyph->right, scale.x, pen.x),
	    placing->origin.y + keep_inside(at.y, 0, glyph->height, scale.y, pen.y)};
}

static void
square_end(struct point *end, struct point inner, double half)
{
	if (end->y == inner.y)
		end->x += copysign(half, end->x - inner.x);
	else if (end->x == inner.x)
		end->y += copysign(half, end->y - inner.y);
}

static void
add_diagonal(struct polygon *polygon, struct point a, struct point b, double half)
{
	struct point low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
	double lean = (high.x - low.x) / (high.y - low.y + 2 * half);
	double across = half * sqrt(1 + lean * lean);

	polygon_add(polygon, (struct point){low.x - across, low.y - half});
	polygon_add(polygon, (struct point){high.x - across, high.y + half});
	polygon_add(polygon, (struct point){high.x + across, high.y + half});
	polygon_add(polygon, (struct point){low.x + across, low.y - half});
	polygon_close(polygon);
}

static void
add_stroke(struct typesetter *setter, const struct glyph *glyph, const struct font_part *part,
           const struct placing *placing)
{
	struct point *points = allocate(part->count, sizeof *points);
	struct stroke_style style = {placing->pen.x, .closed = part->kind == PART_CLOSED,
	                             .pointed = true};
	size_t last = part->count - 1;

	for (size_t i = 0; i <= last; i++) {
		points[i] = place_point(glyph, placing, setter->font->points[part->first + i]);
		setter->top = MAX(setter->top, points[i].y + placing->pen.y / 2);
		points[i].y *= setter->stretch;
	}
	if (part->kind == PART_OPEN) {
		square_end(&points[0], points[1], style.width / 2);
		square_end(&points[last], points[last - 1], style.width / 2);
	}
	if (part->kind == PART_DIAGONAL)
		add_diagonal(setter->polygon, points[0], points[last], style.width / 2);
	else
		stroke_add(setter->polygon, points, part->count, &style);
	free(points);
}

/* The placing of a glyph that fills a box in another.  A mark has no width to stretch. */
static struct placing
place_within(struct placing outer, const struct glyph *glyph, const struct point *box)
{
	struct placing inner = outer;

	inner.origin.x += outer.scale.x * box[0].x;
	inner.origin.y += outer.scale.y * box[0].y;
	inner.scale.x *= glyph->width > 0 ? (box[1].x - box[0].x) / glyph->width : 1;
	inner.scale.y *= (box[1].y - box[0].y) / glyph->height;
	return inner;
}

static void
add_glyph(struct typesetter *setter, const struct glyph *glyph, struct placing placing)
{
	const struct font *font = setter->font;

	for (size_t i = 0; i < glyph->count; i++) {
		const struct font_part *part = &font->parts[glyph->first + i];
		struct placing own = placing;

		own.pen.x *= part->weight;
		own.pen.y *= part->weight;
		if (part->kind == PART_GLYPH) {
			const struct glyph *used = font_find(font, part->code);

			add_glyph(setter, used,
			          place_within(own, used, font->points + part->first));
		} else {
			add_stroke(setter, glyph, part, &own);
		}
	}
}

/* Marks are drawn for small letters, so one that goes above rises by what the letter has more. */
static void
add_mark(struct typesetter *setter, const struct glyph *mark)
{
	const struct font *font = setter->font;
	struct placing placing = setter->letter;
	double excess = setter->top - placing.origin.y - (mark->height + 1) * placing.scale.y;

	if (excess > 0 && font->points[font->parts[mark->first].first].y > mark->height)
		placing.origin.y += MIN(excess, HIGHEST_LIFT * placing.scale.y);
	add_glyph(setter, mark, placing);
}

/* What shows the character: NULL if that is nothing, as for a joiner. */
static const struct glyph *
choose_glyph(const struct font *font, uint32_t code)
{
	char unraised = metrics_unraised(code);
	const struct glyph *glyph = font_find(font, unraised == '-' ? 0x2212
	                                            : unraised      ? (uint32_t)unraised
	                                                            : code);

	if (glyph || metrics_advance(code, false) == 0)
		return glyph;
	return font_find(font, UTF8_REPLACEMENT);
}

/* In ems. */
static double
advance_of(const struct font *font, uint32_t code, bool bold)
{
	const struct glyph *glyph = choose_glyph(font, code);

	if (glyph && glyph->letter)
		return advance_of(font, glyph->letter, bold);
	if (!glyph || glyph->width == 0)
		return 0;
	return (glyph->width + weights[bold].widening) / FONT_EM *
	       (metrics_unraised(code) ? METRICS_RAISED_SIZE : 1);
}

static void
add_character(struct typesetter *setter, uint32_t code, double size)
{
	double advance = size * advance_of(setter->font, code, setter->bold);
	const struct glyph *glyph = choose_glyph(setter->font, code);
	bool raised = metrics_unraised(code);
	double scale = size * (raised ? METRICS_RAISED_SIZE : 1) / FONT_EM;
	struct point pen = weights[setter->bold].pen;

	if (glyph && glyph->letter) {
		add_character(setter, glyph->letter, size);
		add_mark(setter, font_find(setter->font, glyph->mark));
	} else if (glyph && glyph->width == 0) {
		add_mark(setter, glyph);
	} else if (glyph) {
		struct placing placing = {{0, raised ? METRICS_RAISED_BY * size : 0},
		                          {advance / glyph->width, scale},
		                          {pen.x * scale, pen.y * scale}};

		setter->top = 0;
		add_glyph(setter, glyph, placing);
		setter->letter = placing;
		setter->letter.origin.x += advance / 2;
		setter->letter.scale.x = scale;
	}
}

struct span
letter_next(struct span *text)
{
	struct span letter = *text;

	utf8_next(text);
	for (int accents = 0; accents < MOST_ACCENTS && text->length; accents++) {
		struct span rest = *text;

		if (metrics_advance(utf8_next(&rest), false) > 0)
			break;
		*text = rest;
	}
	letter.length -= text->length;
	return letter;
}

double
letter_advance(const struct font *font, struct span letter, bool bold)
{
	return advance_of(font, utf8_next(&letter), bold);
}

double
letters_width(const struct font *font, const char *text, const struct text_style *style)
{
	double ems = 0;

	for (struct span rest = span_of(text); rest.length;)
		ems += letter_advance(font, letter_next(&rest), style->bold);
	return ems * style->size;
}

void
letter_outline(const struct font *font, struct span letter, bool bold, double size,
               struct polygon *outline)
{
	struct point pen = weights[bold].pen;
	struct typesetter setter = {font, bold, outline, .stretch = pen.x / pen.y};
	double scale = size / FONT_EM;

	/* An accent that starts a text has no letter to sit on. */
	setter.letter = (struct placing){{0, 0}, {scale, scale}, {pen.x * scale, pen.y * scale}};
	while (letter.length)
		add_character(&setter, utf8_next(&letter), size);
	for (size_t i = 0; i < outline->count; i++)
		outline->corners[i].y /= setter.stretch;
}

/* Rounded, because the last bits of a sine differ between C libraries. */
struct point
letters_direction(const struct text_style *style)
{
	double radians = style->angle * (M_PI / 180);

	return (struct point){round(cos(radians) * 0x1p20) * 0x1p-20,
	                      round(sin(radians) * 0x1p20) * -0x1p-20};
}

void
letters_warn_of_missing(const struct font *font, const char *text, const char *format)
{
	static bool warned;

	for (struct span rest = span_of(text); rest.length && !warned;) {
		uint32_t code = utf8_next(&rest);

		warned = code != UTF8_REPLACEMENT && !utf8_is_control(code) &&
		         choose_glyph(font, code) == font_find(font, UTF8_REPLACEMENT);
		if (warned)
			warning(
			    "the %s's font lacks characters of \"%s\", which are drawn as boxes; "
			    "SVG shows them",
			    format, excerpt(span_of(text)).text);
	}
}

/* Where the baseline passes the anchor.  Letters are sharper if it lies between pixels. */
static struct point
find_baseline(struct point at, struct point along, double size)
{
	struct point base = {at.x - along.y * METRICS_BASELINE * size,
	                     at.y + along.x * METRICS_BASELINE * size};

	return (struct point){along.x == 0 ? round(base.x) : base.x,
	                      along.y == 0 ? round(base.y) : base.y};
}

void
letters_paint(const struct font *font, struct image *image, struct point at, const char *text,
              const struct text_style *style)
{
	struct point along = letters_direction(style), base = find_baseline(at, along, style->size);
	struct polygon outline = {0};
	double start = -letters_width(font, text, style) * style->anchor / 2;

	for (struct span rest = span_of(text); rest.length;) {
		struct span letter = letter_next(&rest);

		letter_outline(font, letter, style->bold, style->size, &outline);
		for (size_t i = 0; i < outline.count; i++) {
			double x = start + outline.corners[i].x, y = outline.corners[i].y;

			outline.corners[i] = (struct point){base.x + x * along.x + y * along.y,
			                                    base.y + x * along.y - y * along.x};
		}
		polygon_paint(&outline, image, style->colour, 1);
		start += style->size * letter_advance(font, letter, style->bold);
	}
	polygon_free(&outline);
}
