/* From the left: the bar, its ticks and their labels, and its name. */
#include "layout/axes/frame.h"

#include <math.h>
#include <stdio.h>

#include "layout/axes/notation.h"
#include "layout/axes/ticks.h"
#include "layout/palette.h"

enum { STRIPS = 120, WIDEST_LABEL = 9 * CELL_WIDTH, LONGEST_NAME_IN_CELLS = 14 };

struct colour_bar {
	struct scale scale;
	struct ticks ticks;
	const char *name;
	double thickness, labels_start, labels_width, width;
};

static const struct pen pen = {RGB(0x444444), .width = 0.7, .role = PATH_AXIS};

static void
make_gradient(struct colour_bar *bar, const struct page *page, const struct colour_scale *colours,
              double bottom, double top)
{
	struct axis axis = {colours->log ? AXIS_LOG : AXIS_LINEAR, .tight = true};
	struct extent extent = {0};

	extent_add(&extent, colours->stops[0].value);
	extent_add(&extent, colours->stops[colours->count - 1].value);
	extent.has_fraction = !colours->whole;
	extent.has_odd_factor = true;
	bar->scale = scale_make(&axis, &extent, bottom, top);
	ticks_choose(&bar->ticks, page, &bar->scale, false);
}

/* The scale counts the bands.  If they are thinner than a line, not every one has a label. */
static void
make_bands(struct colour_bar *bar, const struct page *page, const struct colour_scale *colours,
           double bottom, double top)
{
	struct axis axis = {AXIS_CATEGORY, .category_count = colours->count};
	double thickness = fmax(bottom - top, 1) / (double)colours->count;
	size_t stride = (size_t)ceil(page_line_height(page, &tick_font) / thickness);

	bar->scale = scale_make(&axis, &(struct extent){0}, bottom, top);
	for (size_t i = 0; i < colours->count && bar->ticks.count < MOST_TICKS; i += stride) {
		struct tick *tick = &bar->ticks.items[bar->ticks.count++];

		tick->value = (double)i;
		snprintf(tick->label, sizeof tick->label, "%s",
		         notation_exact(colours->stops[i].value).text);
	}
}

/* Where text cannot turn, the name has the first line, and the bar starts below it. */
static void
arrange(struct colour_bar *bar, struct page *page, const struct colour_scale *colours,
        struct box frame)
{
	*bar = (struct colour_bar){.thickness = page_across(page, 14, 2),
	                           .labels_start = page_across(page, 21, 3)};
	(colours->in_bands ? make_bands : make_gradient)(bar, page, colours, frame.bottom,
	                                                 frame.top + page_down(page, 0, 1));
	for (size_t i = 0; i < bar->ticks.count; i++)
		bar->labels_width =
		    fmax(bar->labels_width,
		         page_text_width(page, bar->ticks.items[i].label, &tick_font));
	bar->labels_width = fmin(bar->labels_width, WIDEST_LABEL);
	bar->name = page_fit(page, colours->label ? colours->label : "", &axis_font,
	                     page->can.turn_text ? frame.bottom - frame.top
	                                         : LONGEST_NAME_IN_CELLS * CELL_WIDTH);
	bar->width = bar->labels_start + bar->labels_width;
	if (page->can.turn_text)
		bar->width = ceil(bar->width + 6 + page_line_height(page, &axis_font));
	else
		bar->width = fmax(bar->width, page_text_width(page, bar->name, &axis_font));
}

double
colour_bar_width(struct page *page, const struct colour_scale *colours, struct box frame)
{
	struct colour_bar bar;

	if (colours->count == 0)
		return 0;
	arrange(&bar, page, colours, frame);
	return bar.width;
}

static uint32_t
strip_colour(const struct colour_scale *colours, int strip)
{
	if (colours->in_bands)
		return colours->stops[(size_t)(STRIPS - 1 - strip) * colours->count / STRIPS]
		    .colour;
	return palette_on_scale(colours, palette_scale_value(colours, 1 - strip / (STRIPS - 1.0)));
}

/* Each strip reaches under the next, so that no seam shows between them. */
static void
draw_strips(struct page *page, const struct colour_scale *colours, struct box box)
{
	double step = (box.bottom - box.top) / STRIPS;
	struct point corners[] = {{box.left, box.top},
	                          {box.right, box.top},
	                          {box.right, box.bottom},
	                          {box.left, box.bottom},
	                          {box.left, box.top}};

	for (int i = 0; i < STRIPS; i++)
		page->canvas->bar(page->canvas,
		                  (struct box){box.left, box.top + i * step, box.right,
		                               box.top + MIN(i + 2, STRIPS) * step},
		                  strip_colour(colours, i), NULL);
	page->canvas->path(page->canvas, corners, LENGTH(corners), &pen);
}

/* A canvas that cannot shade shows colours truly only in an image. */
static void
draw_image(struct page *page, const struct colour_scale *colours, struct box box)
{
	uint8_t pixels[STRIPS][3];

	for (int i = 0; i < STRIPS; i++)
		for (int part = 0; part < 3; part++)
			pixels[i][part] = strip_colour(colours, i) >> (16 - 8 * part) & 0xff;
	box.top -= CELL_HEIGHT / 2.0;
	box.bottom += CELL_HEIGHT / 2.0;
	page->canvas->image(page->canvas, box, &(struct image){1, STRIPS, (uint8_t *)pixels});
}

void
colour_bar_draw(struct page *page, const struct colour_scale *colours, struct box frame,
                double right)
{
	struct text_style turned = axis_font;
	struct colour_bar bar;

	if (colours->count == 0)
		return;
	arrange(&bar, page, colours, frame);
	double left = right - bar.width, edge = left + bar.thickness;

	(page->can.shade ? draw_strips : draw_image)(
	    page, colours, (struct box){left, bar.scale.end, edge, bar.scale.start});
	for (size_t i = 0; i < bar.ticks.count; i++) {
		double y = scale_place(&bar.scale, bar.ticks.items[i].value);

		page_rule(page, (struct point){edge, y},
		          (struct point){edge + page_across(page, 4, 0.5), y}, &pen);
		page_write(page, (struct point){left + bar.labels_start, y}, ANCHOR_START,
		           page_fit(page, bar.ticks.items[i].label, &tick_font, WIDEST_LABEL),
		           &tick_font);
	}
	turned.angle = 90;
	if (page->can.turn_text)
		page_write(page,
		           (struct point){right - page_line_height(page, &axis_font) / 2,
		                          (frame.top + frame.bottom) / 2},
		           ANCHOR_MIDDLE, bar.name, &turned);
	else
		page_write(page, (struct point){left, frame.top}, ANCHOR_START, bar.name,
		           &axis_font);
}
