/*
 * Some choices can only be judged by trying them: the columns of panels, the place of the legend,
 * whether bars lie down, and how much room labels need.  Each is measured, and the best is drawn.
 */
#include "layout/compose.h"

#include <math.h>

#include "layout/axes/categories.h"
#include "layout/axes/frame.h"
#include "layout/marks/marks.h"
#include "layout/measure.h"
#include "render/backends.h"

enum {
	MOST_TURNED_DOTS = 100, /* categories; with more, the spread matters and not the names */
	ROUNDING = 2,      /* units by which a page can pass its size, at the cost of its margin */
	MOST_NAMES = 1000, /* along an axis; nobody expects each of more to be written */
	MOST_COLUMNS_TRIED = 8,
	MOST_TRIED_NOTES = 24,
	MOST_TRIED_DOTS = 500,
};

/* In a narrow figure, many small plots are better side by side than in one very tall stack. */
static double
narrowest_frame(const struct layout *layout)
{
	const struct panel *first = layout->figure->panels[0];
	bool small = layout_is_narrow(layout) && layout->figure->panel_count > 2 &&
	             first->y.kind != AXIS_CATEGORY && !notes_are_in(first);

	return page_across(&layout->page, small ? 125 : 170, 26);
}

/* The useful area of the smallest frame.  If the page is too tall, it is minus the excess. */
static double
merit(const struct layout *layout)
{
	double excess = layout->height - layout_height_limit(layout), least = INFINITY;

	if (excess > ROUNDING)
		return -excess;
	for (size_t i = 0; i < layout->grid.count; i++) {
		struct box box = layout->grid.frames[i].box;
		double width = box.right - box.left, height = box.bottom - box.top;

		least = MIN(least, MIN(width, 2 * height) * MIN(height, 1.5 * width));
	}
	return least;
}

/* Within a given width and height, other choices than the usual can leave larger frames. */
static void
fill_page(struct layout *layout)
{
	const struct figure *figure = layout->figure;
	struct layout_choices best = layout->choices;
	size_t most =
	    MIN(figure->panel_count, figure->columns ? figure->columns : MOST_COLUMNS_TRIED);
	double to_beat = merit(layout) * (merit(layout) > 0 ? 1.15 : 0.85);

	/* A page that can scroll is changed only for a choice that fits. */
	if (!layout->fixed_height)
		to_beat = MAX(to_beat, 0);
	for (size_t i = 0; i < LEGEND_SHARES * most; i++) {
		struct layout_choices trial = {1 + i / LEGEND_SHARES, i % LEGEND_SHARES};

		if (trial.legend_share != LEGEND_SHARE_NONE && !figure->legend.count)
			continue;
		layout_measure(layout, trial);
		bool narrow = layout->grid.frame_width < page_across(&layout->page, 90, 26);

		if (narrow && trial.legend_share == LEGEND_SHARE_NONE)
			break;
		if (!narrow && merit(layout) > to_beat) {
			to_beat = merit(layout);
			best = trial;
		}
	}
	layout_measure(layout, best);
}

/* Takes as many columns as are wanted, or as leave the frames a useful width. */
static void
arrange(struct layout *layout)
{
	size_t count = layout->figure->panel_count;
	struct layout_choices choices = {count == 3 ? 3 : (size_t)ceil(sqrt((double)count))};

	if (layout->figure->columns)
		choices.columns = MIN(layout->figure->columns, count);
	grid_start(&layout->grid, &layout->page, layout->figure);
	layout_measure(layout, choices);
	while (choices.columns > 1 && layout->grid.frame_width < narrowest_frame(layout)) {
		choices.columns--;
		layout_measure(layout, choices);
	}
	if (layout->fixed_width && isfinite(layout_height_limit(layout)) &&
	    (count > 1 || layout->legend_place == LEGEND_BELOW))
		fill_page(layout);
}

/* Bars and dots can lie down.  A line should still run from left to right. */
static bool
should_turn(const struct layout *layout)
{
	for (size_t i = 0; i < layout->figure->panel_count; i++) {
		const struct panel *panel = layout->figure->panels[i];

		if (panel->x.kind == AXIS_CATEGORY && panel_can_turn(panel) &&
		    (panel->bar_count || panel->x.category_count <= MOST_TURNED_DOTS) &&
		    categories_length(&layout->page, panel, true) > layout->grid.frame_width)
			return true;
	}
	return false;
}

static void
turn_panels(struct figure *figure)
{
	bool share_x = figure->share_x;

	for (size_t i = 0; i < figure->panel_count; i++)
		if (figure->panels[i]->x.kind == AXIS_CATEGORY)
			panel_transpose(figure, figure->panels[i]);
	figure->share_x = figure->share_y;
	figure->share_y = share_x;
}

/* Groups of lying bars close up if the page then fits a terminal's window. */
static void
close_gaps(struct layout *layout)
{
	layout->grid.without_gaps = true;
	layout_measure(layout, layout->choices);
	layout->grid.without_gaps = layout->height <= layout_height_limit(layout);
	layout_measure(layout, layout->choices);
}

/* A legend beside upright stacks lists the segments as they stand, with the first at the bottom. */
static void
match_legend_to_stacks(struct layout *layout)
{
	const struct panel *panel = layout->figure->panels[0];
	struct entry *entries = layout->figure->legend.items;
	size_t first = 0, end = layout->figure->legend.count;

	if (!panel->bar_count || !panel->bars[0].stacked || panel->x.kind != AXIS_CATEGORY ||
	    layout->legend_place == LEGEND_BELOW || layout->legend.columns > 1)
		return;
	while (first < end && entries[first].swatch != SWATCH_BOX)
		first++;
	for (; first + 1 < end; first++, end--) {
		struct entry top = entries[first];

		entries[first] = entries[end - 1];
		entries[end - 1] = top;
	}
	layout_measure(layout, layout->choices);
}

static struct composition
draw_panels(struct layout *layout)
{
	struct composition outcome = {0};
	struct marks marks = marks_start(&layout->page, layout->figure, &outcome);

	for (size_t i = 0; i < layout->grid.count; i++)
		marks_draw(&marks, &layout->grid.frames[i]);
	marks_free(&marks);
	return outcome;
}

/* Draws the panels on a canvas that is then thrown away.  The real one still measures the text. */
static struct composition
try_drawing(struct layout *layout)
{
	struct page *page = &layout->page;

	page->measurer = page->canvas;
	page->canvas = svg_canvas(&(struct canvas_options){.zoom = 1});
	struct composition outcome = draw_panels(layout);

	page->canvas->close(page->canvas);
	page->canvas = page->measurer;
	return outcome;
}

/* Weighs the labels that are lost or badly placed. */
static size_t
count_label_faults(struct layout *layout)
{
	struct composition outcome = try_drawing(layout);

	return 3 * (outcome.unlabelled + outcome.unlabelled_curves) + outcome.misplaced;
}

static void
measure_with_room(struct layout *layout, struct point room)
{
	grid_start(&layout->grid, &layout->page, layout->figure);
	grid_leave_room(&layout->grid, room);
	layout_measure(layout, layout->choices);
}

static void
set_turned_values(struct layout *layout, bool turned)
{
	for (size_t i = 0; i < layout->figure->panel_count; i++)
		layout->figure->panels[i]->turns_values = turned;
	measure_with_room(layout, (struct point){0, 0});
}

/* Values that are too wide for their upright bars run upwards, if more of them then fit. */
static void
turn_values(struct layout *layout)
{
	size_t lost = try_drawing(layout).unvalued;

	if (lost == 0)
		return;
	set_turned_values(layout, true);
	if (try_drawing(layout).unvalued >= lost)
		set_turned_values(layout, false);
}

static bool
has_few_notes(const struct figure *figure)
{
	size_t notes = 0, dots = 0;

	for (size_t i = 0; i < figure->panel_count; i++) {
		notes += figure->panels[i]->note_count;
		dots += figure->panels[i]->dot_count;
	}
	return notes > 0 && notes <= MOST_TRIED_NOTES && dots <= MOST_TRIED_DOTS;
}

/* If some labels cannot stand by their points, the axes reach further, so long as that helps. */
static void
make_room_for_labels(struct layout *layout)
{
	static const struct point rooms[] = {{60, 0}, {0, 44}, {110, 0}, {110, 44}};
	struct point best = {0, 0};
	size_t fewest = count_label_faults(layout);

	if (fewest == 0)
		return;
	for (size_t i = 0; i < LENGTH(rooms) && fewest > 0; i++) {
		measure_with_room(layout, rooms[i]);
		size_t faults = count_label_faults(layout);

		if (faults < fewest) {
			fewest = faults;
			best = rooms[i];
		}
	}
	measure_with_room(layout, best);
}

/* A line or a heat map can be read with only some of its names, as with the ticks of any axis. */
static size_t
count_unnamed(const struct layout *layout, const struct frame *frame)
{
	const struct panel *panel = frame->panel;
	bool level = panel->y.kind != AXIS_CATEGORY;
	const struct axis *axis = level ? &panel->x : &panel->y;
	const struct scale *scale = level ? &frame->x : &frame->y;

	if (level ? axis->kind != AXIS_CATEGORY || !panel->bar_count
	          : panel->x.kind == AXIS_CATEGORY || !frame->y_numbered)
		return 0;
	if (axis->category_count > MOST_NAMES || panel->bare)
		return 0;
	size_t stride =
	    categories_list(&layout->page, axis, level, fabs(scale->end - scale->start)).stride;

	return axis->category_count - (axis->category_count + stride - 1) / stride;
}

/*
 * The layout works in whole units, and the margin takes up the difference from the size that was
 * asked for.  The page is larger than that only if its content does not fit.
 */
static double
exact_size(const struct layout *layout, double needed, double rounded, double asked)
{
	if (layout->page.cells || !asked || needed > rounded + ROUNDING)
		return MAX(needed, rounded);
	return asked;
}

struct composition
compose_figure(struct figure *figure, struct canvas *canvas)
{
	struct layout layout = {{canvas, canvas->can, canvas->columns != 0}, figure};

	layout.fixed_width = page_whole_across(&layout.page, figure->width);
	layout.fixed_height = page_whole_down(&layout.page, figure->height);
	if (canvas->columns &&
	    (!layout.fixed_width || layout.fixed_width > canvas->columns * CELL_WIDTH))
		layout.fixed_width = canvas->columns * CELL_WIDTH;
	categories_measure(&layout.page, figure);
	arrange(&layout);
	if (should_turn(&layout)) {
		turn_panels(figure);
		arrange(&layout);
	}
	if (layout.page.cells && layout.height > layout_height_limit(&layout))
		close_gaps(&layout);
	if (canvas->can.turn_text && figure->panels[0]->bar_count &&
	    figure->panels[0]->x.kind == AXIS_CATEGORY)
		turn_values(&layout);
	if (figure->width && canvas->can.detail && has_few_notes(figure))
		make_room_for_labels(&layout);
	match_legend_to_stacks(&layout);
	double height = exact_size(&layout, layout.height, layout.fixed_height, figure->height);

	canvas->begin(canvas, exact_size(&layout, layout.width, layout.fixed_width, figure->width),
	              height, figure->title);
	layout_draw_heading(&layout);
	struct composition outcome = draw_panels(&layout);

	colour_bar_draw(&layout.page, &figure->colours, layout.grid.frames[0].box,
	                layout.grid.box.right);
	layout_draw_foot(&layout);
	outcome.height = height;
	for (size_t i = 0; i < layout.grid.count; i++)
		outcome.unnamed += count_unnamed(&layout, &layout.grid.frames[i]);
	arena_free(&layout.page.arena);
	return outcome;
}
