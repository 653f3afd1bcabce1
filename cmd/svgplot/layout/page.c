/* Text and pens for the rest of the layout. */
#include "layout/page.h"

#include <math.h>

#include "layout/palette.h"
#include "schema/shorten.h"

const struct text_style title_font = {16, INK, true};
const struct text_style heading_font = {13, INK, true};
const struct text_style axis_font = {13, INK};
const struct text_style tick_font = {12, INK};
const struct text_style small_font = {11, INK};
const struct text_style aside_font = {12, FAINT_INK};

/* More bytes than any line holds; it bounds the work that a huge text can cause. */
enum { LONGEST_LINE = 2000 };

double
page_whole_across(const struct page *page, double units)
{
	double step = page_across(page, 1, 1);

	return step * floor(units / step + 1e-6);
}

double
page_whole_down(const struct page *page, double units)
{
	double step = page_down(page, 1, 1);

	return step * floor(units / step + 1e-6);
}

double
page_text_width(const struct page *page, const char *text, const struct text_style *font)
{
	const struct canvas *canvas = page->measurer ? page->measurer : page->canvas;

	return canvas->text_width(canvas, text, font);
}

double
page_line_height(const struct page *page, const struct text_style *font)
{
	return canvas_line_height(page->canvas, font);
}

struct box
page_box(const struct page *page, struct point centre, double width, double height)
{
	double left = centre.x - width / 2, top = centre.y - height / 2;

	if (page->cells) {
		left = CELL_WIDTH * floor(left / CELL_WIDTH + 0.5);
		top = CELL_HEIGHT * floor(top / CELL_HEIGHT + 0.5);
	}
	return (struct box){left, top, left + width, top + height};
}

void
page_write(struct page *page, struct point at, enum text_anchor anchor, const char *text,
           const struct text_style *font)
{
	struct text_style style = *font;

	style.anchor = anchor;
	if (page->cells) {
		double width = page_text_width(page, text, font);
		struct point centre = {at.x + width / 2 * (ANCHOR_MIDDLE - (int)anchor), at.y};
		struct box box = page_box(page, centre, width, CELL_HEIGHT);

		at = (struct point){box.left, (box.top + box.bottom) / 2};
		style.anchor = ANCHOR_START;
	}
	if (*text)
		page->canvas->text(page->canvas, at, text, &style);
}

/* Moves a position back to the start of its character. */
static size_t
character_start(struct span text, size_t at)
{
	while (at > 0 && at < text.length && (text.text[at] & 0xc0) == 0x80)
		at--;
	return at;
}

/* About `kept` bytes of the text: its start, or with `elided` both ends around an ellipsis. */
static const char *
abridge(struct buffer *out, struct span text, size_t kept, bool elided)
{
	size_t tail = elided ? kept * 2 / 5 : 0;

	out->length = 0;
	if (elided && shorten_has_tile(text)) {
		shorten_add_text(out, text, kept + 1);
		return buffer_string(out);
	}
	buffer_add(out, text.text, character_start(text, kept - tail));
	if (elided) {
		struct span end = span_after(text, character_start(text, text.length - tail));

		if (!span_ends(buffer_span(out), "…") && !span_starts(end, "…"))
			buffer_add_string(out, "…");
		buffer_add_span(out, end);
	}
	return buffer_string(out);
}

/* The longest abridgement that fits, found by binary search. */
static const char *
abridge_to(struct page *page, struct span text, const struct text_style *font, double width,
           bool elided)
{
	struct buffer trial = {0};
	size_t fits = 0, too_long = MIN(text.length, LONGEST_LINE) + 1;

	while (too_long - fits > 1) {
		size_t kept = (fits + too_long) / 2;

		if (page_text_width(page, abridge(&trial, text, kept, elided), font) <= width)
			fits = kept;
		else
			too_long = kept;
	}
	const char *result = arena_copy(&page->arena, span_of(abridge(&trial, text, fits, elided)));

	buffer_free(&trial);
	return result;
}

const char *
page_fit(struct page *page, const char *text, const struct text_style *font, double width)
{
	if (strlen(text) <= LONGEST_LINE && page_text_width(page, text, font) <= width)
		return text;
	return abridge_to(page, span_of(text), font, width, true);
}

/* The length of the first line of a text.  It ends at a clause, a word or a part of a name. */
static size_t
line_length(struct page *page, const char *text, const struct text_style *font, double width)
{
	size_t length = strlen(abridge_to(page, span_of(text), font, width, false));

	if (!text[length])
		return length;
	for (size_t at = length; at > length * 2 / 3; at--)
		if (text[at] == ' ' && text[at - 1] == ',')
			return at;
	for (size_t at = length; at > length / 3; at--)
		if (text[at] == ' ')
			return at;
	for (size_t at = length; at > length / 2; at--)
		if (text[at - 1] == '_')
			return at;
	return length;
}

struct lines
page_wrap(struct page *page, const char *text, const struct text_style *font, double width,
          size_t most)
{
	struct lines lines = {0};

	while (text && *text && lines.count + 1 < MIN(most, PAGE_MOST_LINES)) {
		size_t length = line_length(page, text, font, width);

		if (length == 0)
			break;
		lines.items[lines.count++] = arena_copy(&page->arena, (struct span){text, length});
		text += length + strspn(text + length, " ");
	}
	if (text && *text)
		lines.items[lines.count++] = page_fit(page, text, font, width);
	return lines;
}

void
page_rule(struct page *page, struct point from, struct point to, const struct pen *pen)
{
	page->canvas->path(page->canvas, (struct point[]){from, to}, 2, pen);
}

void
page_bar(struct page *page, struct box box, uint32_t colour, const char *tooltip)
{
	double pitch = MAX(6, (box.right - box.left + box.bottom - box.top) / 120);
	struct pen pen = {palette_ink_on(colour), .width = 0.7, .transparency = 0.25,
	                  .role = PATH_DECOR};

	page->canvas->bar(page->canvas, box, colour & ~HATCHED, tooltip);
	/* Along each stripe, x + y is the same. */
	for (long i = lround((box.left + box.top) / pitch);
	     colour & HATCHED && pitch * (double)i < box.right + box.bottom; i++) {
		double sum = pitch * (double)i;
		double left = MAX(box.left, sum - box.bottom),
		       right = MIN(box.right, sum - box.top);

		if (left < right)
			page_rule(page, (struct point){left, sum - left},
			          (struct point){right, sum - right}, &pen);
	}
}

void
page_hollow_bar(struct page *page, struct box box, uint32_t colour, const char *tooltip)
{
	if (page->can.shade)
		canvas_outline(page->canvas,
		               (struct box){box.left, box.top + 0.5, box.right, box.bottom - 0.5},
		               &(struct pen){colour, WHITE, 1, .mark_class = tooltip ? "bar" : NULL,
		                             .tooltip = tooltip});
	else
		page->canvas->bar(page->canvas, box, colour | HOLLOW, tooltip);
}

struct text_style
page_font_on(const struct page *page, uint32_t colour)
{
	return (struct text_style){small_font.size, page->cells ? INK : palette_ink_on(colour),
	                           .background = colour};
}

void
page_whisker(struct page *page, struct point from, struct point to, const double caps[2],
             const struct pen *pen)
{
	struct point side = from.x != to.x ? (struct point){0, 1} : (struct point){1, 0};
	struct point points[] = {{from.x - caps[0] * side.x, from.y - caps[0] * side.y},
	                         {from.x + caps[0] * side.x, from.y + caps[0] * side.y},
	                         from,
	                         to,
	                         {to.x - caps[1] * side.x, to.y - caps[1] * side.y},
	                         {to.x + caps[1] * side.x, to.y + caps[1] * side.y}};

	page->canvas->path(page->canvas, points, LENGTH(points), pen);
}

/* A white rim keeps large markers apart where they touch. */
struct marker
page_marker(struct look look, double radius)
{
	if (look.size)
		radius = look.size / 10.0;
	struct marker marker = {look.shape,
	                        radius,
	                        {.fill = look.colour},
	                        look.hollow,
	                        look.size && look.size < MINOR_SIZE};

	if (look.hollow) {
		marker.radius = MAX(radius, 3.3) - 0.7;
		marker.pen = (struct pen){look.colour, WHITE, 1.4};
	} else if (radius > 3) {
		marker.pen = (struct pen){WHITE, look.colour, 0.6};
	}
	return marker;
}

struct pen
page_pen(struct look look, double width)
{
	return (struct pen){.stroke = look.colour,
	                    .width = width > 0 ? width : 1.8,
	                    .dash = look.dashed ? 6 : 0,
	                    .gap = look.dashed ? 3.5 : 0};
}
