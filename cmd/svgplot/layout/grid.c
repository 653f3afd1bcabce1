#include "layout/grid.h"

#include <math.h>

#include "layout/axes/categories.h"
#include "layout/compose.h"

enum {
	WIDEST_GUTTER = 340,
	TALLEST_CATEGORIES = 30000, /* units, over all panels; past it, not every one is named */
};

static bool
same_text(const char *a, const char *b)
{
	return a == b || (a && b && strcmp(a, b) == 0);
}

void
grid_start(struct grid *grid, struct page *page, const struct figure *figure)
{
	struct extent x = {0}, y = {0};

	*grid = (struct grid){page, figure, .count = figure->panel_count};
	grid->frames = arena_allocate(&page->arena, grid->count * sizeof *grid->frames);
	for (size_t i = 0; i < grid->count; i++) {
		grid->frames[i] = frame_make(grid->page, figure->panels[i]);
		extent_merge(&x, &grid->frames[i].x_extent);
		extent_merge(&y, &grid->frames[i].y_extent);
	}
	for (size_t i = 0; i < grid->count; i++) {
		if (figure->share_x)
			grid->frames[i].x_extent = x;
		if (figure->share_y)
			grid->frames[i].y_extent = y;
	}
}

void
grid_leave_room(struct grid *grid, struct point room)
{
	for (struct frame *frame = grid->frames; frame < grid->frames + grid->count; frame++) {
		frame->x_extent.room_high = MAX(frame->x_extent.room_high, room.x);
		frame->y_extent.room_high = MAX(frame->y_extent.room_high, room.y);
	}
}

/* The tallest that a frame of a set shape may be. */
static double
tallest_frame(const struct grid *grid)
{
	double tallest = grid->count == 1 ? 640 : 420;

	if (grid->figure->width && !grid->figure->height)
		tallest = MIN(tallest, grid->figure->width);
	return page_down(grid->page, tallest, grid->count == 1 ? 30 : 20);
}

static double
natural_width(const struct grid *grid)
{
	double width = grid->columns == 1   ? 580
	               : grid->columns == 2 ? 420
	               : grid->columns <= 4 ? 300
	                                    : 220;
	double aspect = grid->frames[0].panel->aspect;

	if (grid->count == 1 && aspect > 0)
		return MAX(MIN(width, floor(tallest_frame(grid) / aspect)), 160);
	return width;
}

/* An axis is not named where its neighbour to the left or below has the same name. */
void
grid_set_columns(struct grid *grid, size_t columns)
{
	const struct figure *figure = grid->figure;
	struct panel *const *panels = figure->panels;

	grid->columns = columns;
	grid->rows = (grid->count + columns - 1) / columns;
	grid->frame_width = natural_width(grid);
	grid->stretch = 1;
	for (size_t i = 0; i < grid->count; i++) {
		struct frame *frame = &grid->frames[i];
		bool first = i % columns == 0, lowest = i + columns >= grid->count;

		frame->column = i % columns;
		frame->y_numbered = first || !figure->share_y;
		frame->y_named =
		    first || (frame->y_numbered && panels[i]->y.kind == AXIS_CATEGORY) ||
		    figure->stacked || !same_text(panels[i]->y.label, panels[i - 1]->y.label);
		frame->x_named = lowest || !figure->share_x ||
		                 !same_text(panels[i]->x.label, panels[i + columns]->x.label);
	}
}

static double
list_height(const struct grid *grid, const struct panel *panel)
{
	bool has_gaps = panel->bar_count && panel->bars[0].slots > 1 && panel->y.pitch == 0;
	double gaps =
	    has_gaps && grid->without_gaps ? CELL_HEIGHT * (double)panel->y.category_count : 0;

	return categories_length(grid->page, panel, false) - gaps;
}

static double
natural_height(const struct grid *grid, const struct frame *frame)
{
	const struct page *page = grid->page;
	double width = grid->frame_width;

	if (frame->panel->y.kind == AXIS_CATEGORY)
		return MIN(list_height(grid, frame->panel),
		           (double)TALLEST_CATEGORIES / (double)grid->count);
	if (frame->panel->aspect > 0)
		return MIN(width * frame->panel->aspect, tallest_frame(grid));
	if (page->cells)
		return CELL_HEIGHT *
		       MIN(MAX(width / 32, grid->rows == 1 ? 16 : 10), grid->rows == 1 ? 30 : 16);
	/* A wide frame is flatter, as suits a figure across a page. */
	double shape = grid->columns == 1 && grid->rows > 1 ? 0.5 : 0.72;

	return MAX(MIN(shape * width, MAX(420, width / 2)),
	           MIN(grid->count == 1 ? 240 : 170, width));
}

/* Lying bars keep their thickness when a legend stretches the page. */
static struct point
frame_size(const struct grid *grid, const struct frame *frame)
{
	const struct page *page = grid->page;
	bool lying = frame->panel->y.kind == AXIS_CATEGORY;
	double stretch = lying && !grid->figure->height ? 1 : grid->stretch;
	double aspect = frame->panel->aspect, width = grid->frame_width;
	double height = MAX(natural_height(grid, frame) * stretch,
	                    lying ? page_down(page, 40, 2) : page_down(page, 70, 4));

	if (frame->panel->bare && (grid->count > 1 || !grid->figure->height))
		height = natural_height(grid, frame);
	if (aspect > 0) {
		height = MIN(height, MAX(width * aspect, page_down(page, 70, 4)));
		width = MIN(width, MAX(height / aspect, grid->count == 1 ? 160 : 80));
	}
	return (struct point){page_whole_across(grid->page, width),
	                      page_whole_down(grid->page, height)};
}

static double
row_gap(const struct grid *grid)
{
	return page_down(grid->page, 16, 1);
}

/* Panels that have their own labels at the left stand a little further apart. */
static double
column_gap(const struct grid *grid)
{
	return grid->figure->share_y ? 0 : page_across(grid->page, 12, 1);
}

/* From the start of the frame's gutter to the start of the next column's. */
static double
column_width(const struct grid *grid, const struct frame *frame)
{
	return frame->gutter + grid->frame_width + frame_tail(grid->page) + column_gap(grid);
}

/* Gives a column's frames the gutter that any of them needs, up to `widest`, and returns it. */
static double
set_gutter(struct grid *grid, size_t column, double widest)
{
	double gutter = 0;

	for (size_t i = 0; i < grid->count; i++)
		if (grid->frames[i].column == column)
			gutter = MAX(gutter, frame_gutter(&grid->frames[i], grid->page, widest));
	for (size_t i = 0; i < grid->count; i++)
		if (grid->frames[i].column == column)
			grid->frames[i].gutter = gutter;
	return gutter;
}

static double
colour_bar_room(const struct grid *grid)
{
	return colour_bar_width(grid->page, &grid->figure->colours, grid->frames[0].box);
}

/* Names can take half of a column's room, or less if the labels at the ends of bars need it. */
static double
widest_gutter(const struct grid *grid, double room)
{
	double for_labels = 2 * grid->frames[0].x_extent.room_high;

	return page_whole_across(grid->page,
	                         MAX(MAX(MIN(0.52 * room, room - for_labels), 0.42 * room), 40));
}

double
grid_set_widths(struct grid *grid, double width, bool fixed)
{
	const struct page *page = grid->page;
	double columns = (double)grid->columns, widest = WIDEST_GUTTER;
	double taken =
	    columns * frame_tail(page) + (columns - 1) * column_gap(grid) + colour_bar_room(grid);

	if (fixed)
		widest = widest_gutter(grid, (width - taken) / columns);
	for (size_t column = 0; column < grid->columns; column++)
		taken += set_gutter(grid, column, widest);
	if (!fixed)
		width = MAX(width, taken + columns * natural_width(grid));
	grid->frame_width = MAX(page_whole_across(page, (width - taken) / columns), 32);
	return width;
}

/* Gives the frame its size, and returns the room that it then needs above it. */
static double
size_frame(struct grid *grid, struct frame *frame)
{
	struct point size = frame_size(grid, frame);

	/* A bare frame has no use for the gutter of its column. */
	if (frame->panel->bare)
		size.x = page_whole_across(grid->page,
		                           size.x + frame->gutter +
		                               (grid->count == 1 ? frame_tail(grid->page) : 0));
	frame_move(frame, grid->page, (struct box){0, 0, size.x, size.y});
	return frame_head(frame, grid->page);
}

/* Moves a frame that has its size into the column that starts at `left`.  Returns where it ends. */
static double
place_frame(struct grid *grid, struct frame *frame, double left, double top)
{
	struct page *page = grid->page;

	left += frame->panel->bare ? 0 : frame->gutter;
	frame_move(frame, page,
	           (struct box){left, top, left + frame->box.right, top + frame->box.bottom});
	double bottom = frame->box.bottom + frame_foot(frame, page);

	grid->box.right =
	    MAX(grid->box.right, frame->box.right + (frame->panel->bare ? 0 : frame_tail(page)));
	grid->box.bottom = MAX(grid->box.bottom, bottom);
	return bottom;
}

static void
place_in_rows(struct grid *grid)
{
	struct frame *frames = grid->frames;
	double top = grid->box.top;

	for (size_t first = 0; first < grid->count; first += grid->columns) {
		size_t end = MIN(first + grid->columns, grid->count);
		double left = grid->box.left, head = 0;

		for (size_t i = first; i < end; i++)
			head = MAX(head, size_frame(grid, &frames[i]));
		for (size_t i = first; i < end; i++) {
			place_frame(grid, &frames[i], left, top + head);
			left += column_width(grid, &frames[i]);
		}
		if (end - first < grid->columns)
			grid->empty_cell = (struct box){
			    left + page_whole_across(grid->page, frames[end - first].gutter + 4),
			    page_whole_down(grid->page, top + head), grid->box.right,
			    grid->box.bottom};
		top = grid->box.bottom +
		      (frames[first].panel->bare ? page_down(grid->page, 8, 0) : row_gap(grid));
	}
}

static void
place_in_stacks(struct grid *grid)
{
	struct point at = {grid->box.left, grid->box.top};

	for (struct frame *frame = grid->frames; frame < grid->frames + grid->count; frame++) {
		if (frame > grid->frames && frame->column != frame[-1].column)
			at = (struct point){at.x + column_width(grid, frame - 1), grid->box.top};
		at.y += size_frame(grid, frame);
		at.y = place_frame(grid, frame, at.x, at.y) + row_gap(grid);
	}
}

void
grid_place(struct grid *grid, struct point corner)
{
	grid->box = (struct box){corner.x, corner.y, corner.x, corner.y};
	grid->empty_cell = (struct box){0};
	if (grid->figure->stacked)
		place_in_stacks(grid);
	else
		place_in_rows(grid);
	grid->box.right += colour_bar_room(grid);
}

/* Deals the frames into columns of at most this height, leaving none empty; or returns false. */
static bool
stack_within(struct grid *grid, const double *heights, double limit)
{
	size_t column = 0;
	double used = 0;

	for (size_t i = 0; i < grid->count; i++) {
		if (i > 0 &&
		    (used + heights[i] > limit || grid->count - i < grid->columns - column)) {
			column++;
			used = 0;
		}
		used += heights[i];
		grid->frames[i].column = column;
	}
	return column < grid->columns;
}

void
grid_stack_evenly(struct grid *grid)
{
	double heights[MOST_PANELS], limit = 0;

	for (size_t i = 0; i < grid->count; i++) {
		struct frame *frame = &grid->frames[i];

		heights[i] = size_frame(grid, frame) + row_gap(grid);
		heights[i] += frame->box.bottom + frame_foot(frame, grid->page);
		limit += heights[i] / (double)grid->columns;
	}
	while (!stack_within(grid, heights, limit))
		limit *= 1.02;
}

double
grid_frames_height(const struct grid *grid, bool natural)
{
	double total = 0, tallest = 0;

	for (size_t i = 0; i < grid->count; i++) {
		const struct frame *frame = &grid->frames[i];

		tallest = MAX(tallest, natural ? natural_height(grid, frame)
		                               : frame->box.bottom - frame->box.top);
		if ((i + 1) % grid->columns == 0 || i + 1 == grid->count) {
			total += tallest;
			tallest = 0;
		}
	}
	return total;
}
