/* Drawing a histogram's bars, a box plot's boxes and a heat map's cells. */
#include "layout/marks/marks.h"

#include <math.h>

#include "layout/palette.h"

enum { THICKEST_BOX = 56, LEAST_WITH_GAP = 9 }; /* units */

/* Cut off at the frame. */
static struct box
place(const struct frame *frame, const struct rectangle *rectangle)
{
	double x[] = {scale_place_within(&frame->x, rectangle->x.low),
	              scale_place_within(&frame->x, rectangle->x.high)};
	double y[] = {scale_place_within(&frame->y, rectangle->y.low),
	              scale_place_within(&frame->y, rectangle->y.high)};

	return (struct box){MIN(x[0], x[1]), MIN(y[0], y[1]), MAX(x[0], x[1]), MAX(y[0], y[1])};
}

static struct box
shrink(struct box box, double across, double down)
{
	return (struct box){box.left + across, box.top + down, box.right - across,
	                    box.bottom - down};
}

/* Wide neighbours have a gap between them.  Narrow ones overlap, or a viewer would show seams. */
static double
inset_for(double length)
{
	return length >= LEAST_WITH_GAP ? 0.5 : -0.25;
}

/* On a grid of characters, a bar is whole cells wide.  Elsewhere, even the lowest one shows. */
static void
draw_bar(struct scene *scene, const struct rectangle *bar, struct box box)
{
	if (scene->page->cells) {
		box.left = CELL_WIDTH * round(box.left / CELL_WIDTH);
		box.right = MAX(CELL_WIDTH * round(box.right / CELL_WIDTH), box.left + CELL_WIDTH);
	} else {
		box = shrink(box, bar->translucent ? 0 : inset_for(box.right - box.left), 0);
		box.top = MAX(MIN(box.top, box.bottom - 1.5), scene->frame->box.top);
	}
	if (bar->translucent)
		canvas_outline(scene->canvas, box,
		               &(struct pen){bar->colour, bar->colour, 0.8,
		                             .transparency = BAR_TRANSPARENCY, .mark_class = "bar",
		                             .tooltip = bar->tooltip});
	else
		scene->canvas->bar(scene->canvas, box, bar->colour, bar->tooltip);
}

static void
draw_box(struct scene *scene, const struct rectangle *rectangle, struct box box)
{
	const struct frame *frame = scene->frame;
	bool horizontal = frame->y.kind == AXIS_CATEGORY;
	const struct scale *values = horizontal ? &frame->x : &frame->y;
	double thickness = horizontal ? box.bottom - box.top : box.right - box.left;
	double excess = MAX(thickness - THICKEST_BOX, 0) / 2;
	double median = scale_place(values, rectangle->median);

	box = shrink(box, horizontal ? 0 : excess, horizontal ? excess : 0);
	canvas_outline(scene->canvas, box,
	               &(struct pen){rectangle->colour, rectangle->fill, WHISKER_WIDTH,
	                             .mark_class = "box", .tooltip = rectangle->tooltip});
	if (scale_holds(values, rectangle->median))
		page_rule(scene->page,
		          horizontal ? (struct point){median, box.top}
		                     : (struct point){box.left, median},
		          horizontal ? (struct point){median, box.bottom}
		                     : (struct point){box.right, median},
		          &(struct pen){rectangle->colour, .width = 2.4});
}

/* A canvas that cannot shade shows a colour truly only in an image. */
static void
draw_cell(struct scene *scene, const struct rectangle *cell, struct box box, bool labelled)
{
	uint8_t pixel[] = {cell->colour >> 16 & 0xff, cell->colour >> 8 & 0xff,
	                   cell->colour & 0xff};
	double inset = inset_for(MIN(box.right - box.left, box.bottom - box.top));
	struct point centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};

	if (!scene->page->can.shade) {
		/* A character whose middle lies on a border would belong to neither side. */
		box.right = MIN(box.right + 0.01, scene->frame->box.right);
		box.bottom = MIN(box.bottom + 0.01, scene->frame->box.bottom);
		scene->canvas->image(scene->canvas, box, &(struct image){1, 1, pixel});
	} else {
		/* Without an edge, a cell that is nearly white would pass for a missing one. */
		bool has_edge = inset > 0 && (cell->colour & 0xe0e0e0) == 0xe0e0e0;

		canvas_outline(scene->canvas, shrink(box, inset, inset),
		               &(struct pen){has_edge ? RGB(0xb0b0b0) : 0, cell->colour, 0.5,
		                             .mark_class = "cell", .tooltip = cell->tooltip});
	}
	if (labelled && cell->label)
		page_write(scene->page, centre, ANCHOR_MIDDLE, cell->label,
		           &(struct text_style){small_font.size,
		                                page_font_on(scene->page, cell->colour).colour});
}

/* On a grid of characters a block is whole cells, and a labelled one starts with a stroke. */
static void
draw_block(struct scene *scene, const struct rectangle *block, struct box box)
{
	struct page *page = scene->page;
	struct text_style font = page_font_on(page, block->colour);
	double pad = page_across(page, 3, 1);

	if (page->cells) {
		box = page_box(
		    page, (struct point){box.left + CELL_WIDTH / 2.0, (box.top + box.bottom) / 2},
		    CELL_WIDTH,
		    MAX(CELL_HEIGHT * round((box.bottom - box.top) / CELL_HEIGHT), CELL_HEIGHT));
		box.right =
		    MAX(box.right, page_whole_across(page, place(scene->frame, block).right +
		                                               CELL_WIDTH / 2.0));
		scene->canvas->bar(scene->canvas, box, block->colour, block->tooltip);
	} else {
		box.right = MAX(box.right, box.left + 0.3);
		canvas_outline(scene->canvas,
		               shrink(box, box.right - box.left >= 4 ? 0.4 : 0,
		                      box.bottom - box.top >= 4 ? 0.4 : 0),
		               &(struct pen){.fill = block->colour,
		                             .mark_class = block->mark_class,
		                             .tooltip = block->tooltip});
	}
	double room = box.right - box.left - page_across(page, 2 * pad, 1);
	struct point at = {box.left + pad, (box.top + box.bottom) / 2};

	if (!block->label || page_line_height(page, &font) > box.bottom - box.top + 0.01 ||
	    room < MIN(page_text_width(page, block->label, &font), page_across(page, 26, 4)))
		return;
	if (page->cells)
		page_write(page, (struct point){box.left, at.y}, ANCHOR_START, "|", &font);
	page_write(page, at, ANCHOR_START, page_fit(page, block->label, &font, room), &font);
}

static bool
labels_fit(const struct scene *scene)
{
	const struct panel *panel = scene->frame->panel;

	for (size_t i = 0; i < panel->rectangle_count; i++) {
		const char *label = panel->rectangles[i].label;
		struct box box = place(scene->frame, &panel->rectangles[i]);

		if (label && panel->rectangles[i].kind == RECTANGLE_CELL &&
		    (page_text_width(scene->page, label, &small_font) + 4 > box.right - box.left ||
		     page_line_height(scene->page, &small_font) + page_down(scene->page, 1, -0.01) >
		         box.bottom - box.top))
			return false;
	}
	return true;
}

static bool
overlaps(struct range range, const struct scale *scale)
{
	return range.high >= scale->values.low && range.low <= scale->values.high;
}

void
rectangles_draw(struct scene *scene)
{
	const struct frame *frame = scene->frame;
	bool labelled = labels_fit(scene);

	for (size_t i = 0; i < frame->panel->rectangle_count; i++) {
		const struct rectangle *rectangle = &frame->panel->rectangles[i];
		struct box box = place(frame, rectangle);

		if (!overlaps(rectangle->x, &frame->x) || !overlaps(rectangle->y, &frame->y)) {
			scene->marks->outcome->outside++;
			continue;
		}
		if (rectangle->kind == RECTANGLE_BAR)
			draw_bar(scene, rectangle, box);
		else if (rectangle->kind == RECTANGLE_BOX)
			draw_box(scene, rectangle, box);
		else if (rectangle->kind == RECTANGLE_BLOCK)
			draw_block(scene, rectangle, box);
		else
			draw_cell(scene, rectangle, box, labelled);
		obstacles_add_box(&scene->obstacles, box, OBSTACLE_MARK);
	}
}
