#include "layout/text/swatch.h"

#include <math.h>

#include "layout/palette.h"

double
swatch_width(const struct page *page, const struct entry *entry)
{
	enum swatch swatch = entry->swatch;

	if (swatch == SWATCH_NONE)
		return 0;
	if (swatch == SWATCH_LINE || swatch == SWATCH_LINE_AND_MARKER || swatch == SWATCH_BAND ||
	    swatch == SWATCH_INTERVAL)
		return page_across(page, 28, 4);
	return page_across(page, entry->look.size ? LARGEST_SIZE / 5.0 + 6 : 18, 2);
}

double
swatch_height(const struct page *page, const struct entry *entry)
{
	return page_down(page, ceil(entry->look.size / 5.0) + 3, 1);
}

static void
draw_box(struct page *page, const struct entry *entry, struct box box)
{
	uint32_t colour = entry->look.colour;

	if (entry->swatch == SWATCH_BAND && page->can.shade)
		colour = palette_blend(colour, WHITE, AREA_TRANSPARENCY);
	else if (entry->swatch != SWATCH_BOX)
		colour = palette_pale(colour, page->can);
	page->canvas->bar(page->canvas, box, colour, NULL);
}

void
swatch_draw(struct page *page, const struct entry *entry, struct point at)
{
	enum swatch swatch = entry->swatch;
	double width = swatch_width(page, entry) - page_across(page, 6, 1);
	double half = page_down(page, 5.5, 0.5);
	struct marker marker = page_marker(entry->look, 4.6);
	struct pen pen = page_pen(entry->look, 0);
	struct point end = {at.x + width - 0.01, at.y};

	if (swatch == SWATCH_BOX || swatch == SWATCH_PALE_BOX || swatch == SWATCH_BAND)
		draw_box(page, entry, (struct box){at.x, at.y - half, at.x + width, at.y + half});
	if (swatch == SWATCH_HOLLOW_BOX)
		page_hollow_bar(page, (struct box){at.x, at.y - half, at.x + width, at.y + half},
		                entry->look.colour, NULL);
	if (swatch == SWATCH_LINE || swatch == SWATCH_LINE_AND_MARKER)
		page_rule(page, at, end, &pen);
	if (swatch == SWATCH_INTERVAL)
		page_whisker(page, at, end, (double[]){WHISKER_CAP, WHISKER_CAP},
		             &(struct pen){entry->look.colour, .width = WHISKER_WIDTH});
	if (swatch == SWATCH_TICK)
		page_rule(page, (struct point){at.x + width / 2, at.y - half},
		          (struct point){at.x + width / 2, at.y + half - 0.01}, &pen);
	if (swatch == SWATCH_MARKER || swatch == SWATCH_LINE_AND_MARKER)
		page->canvas->marker(page->canvas, (struct point){at.x + width / 2, at.y}, &marker,
		                     NULL);
}
