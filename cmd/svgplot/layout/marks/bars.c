/* A bar runs along the axis of values, and has its thickness across the axis of categories. */
#include "layout/marks/marks.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"

enum { MOST_BARS = 6000, MOST_HATCHED = 500, THICKEST = 64 };

struct bar_layout {
	struct scene *scene;
	enum bar_parts parts;
	bool horizontal, labelled;
	const struct scale *categories, *values;
	double pitch;
	struct range reach; /* the frame, along the bars */
};

static double
slot_pitch(const struct bar_layout *layout, const struct bar *bar)
{
	double cell = layout->horizontal ? CELL_HEIGHT : CELL_WIDTH, slots = MAX(bar->slots, 1);
	double share = layout->scene->frame->panel->bare ? 1 : slots > 1 ? 0.86 : 0.74;
	double pitch = MIN(layout->pitch * share / slots, THICKEST);

	if (layout->scene->page->cells && layout->pitch >= cell * slots)
		return cell * MAX(floor(pitch / cell + 0.3), 1);
	return pitch;
}

static struct range
across(const struct bar_layout *layout, const struct bar *bar)
{
	double cell = layout->horizontal ? CELL_HEIGHT : CELL_WIDTH,
	       pitch = slot_pitch(layout, bar);
	double low =
	    scale_place(layout->categories, (double)bar->category) - pitch * MAX(bar->slots, 1) / 2;

	if (layout->scene->page->cells && pitch >= cell)
		low = cell * floor(low / cell + 0.501);
	low += pitch * bar->slot;
	return (struct range){low, low + MAX(pitch, 0.5)};
}

/* The room that a label takes across its bar and along it.  A turned one runs upwards. */
static struct point
label_size(const struct bar_layout *layout, const char *label, bool turned)
{
	const struct page *page = layout->scene->page;
	double width = page_text_width(page, label, &small_font);
	double height = page_line_height(page, &small_font);

	if (layout->horizontal || turned)
		return (struct point){turned ? small_font.size : height,
		                      width + page_across(page, 8, 2)};
	return (struct point){width + page_across(page, 2, 1), height + page_down(page, 3, 0.9)};
}

static bool
has_room_across(const struct bar_layout *layout, const struct bar *bar, struct point size)
{
	return size.x <= (bar->slots > 1 ? slot_pitch(layout, bar) : layout->pitch) + 0.01;
}

/* Labels go on all the bars or on none. */
static bool
labels_fit(const struct bar_layout *layout)
{
	const struct panel *panel = layout->scene->frame->panel;

	for (const struct bar *bar = panel->bars; bar < panel->bars + panel->bar_count; bar++)
		if (bar->label &&
		    !has_room_across(layout, bar,
		                     label_size(layout, bar->label, panel->turns_values)))
			return false;
	return true;
}

static struct point
point_at(const struct bar_layout *layout, double along, double aside)
{
	return layout->horizontal ? (struct point){along, aside} : (struct point){aside, along};
}

/* A patch behind a label keeps a rule, or its bar's stripes, from crossing it. */
static void
clear_behind(struct scene *scene, struct box box, uint32_t background)
{
	struct label_box label = label_box_of(box);

	if (background & HATCHED ||
	    (scene->frame->panel->has_rules &&
	     obstacles_area(&scene->obstacles, &label, OBSTACLE_THIN | OBSTACLE_LINE, 0) > 0))
		canvas_outline(scene->canvas, box,
		               &(struct pen){.fill = background ? background & ~HATCHED : WHITE,
		                             .role = PATH_DECOR});
}

static void
write_label(const struct bar_layout *layout, const char *label, struct point at,
            struct text_style font, bool turned)
{
	struct page *page = layout->scene->page;
	double width = page_text_width(page, label, &font), height = page_line_height(page, &font);
	struct box box = page_box(page, at, turned ? font.size : width, turned ? width : height);

	font.angle = turned ? 90 : 0;
	clear_behind(layout->scene, box, font.background);
	page_write(page, at, ANCHOR_MIDDLE, label, &font);
	obstacles_add_box(&layout->scene->obstacles, box, OBSTACLE_TEXT);
}

/* Writes a label in the middle of the stretch between two places, or returns false. */
static bool
write_inside(const struct bar_layout *layout, const struct bar *bar, const char *label, double from,
             double to, bool turned)
{
	const struct page *page = layout->scene->page;
	struct range side = across(layout, bar);
	struct point size = label_size(layout, label, turned);

	if (page->cells && !layout->horizontal)
		size.y = CELL_HEIGHT;
	if (size.x > side.high - side.low + 0.01 || size.y > fabs(to - from) + 0.01)
		return false;
	write_label(layout, label, point_at(layout, (from + to) / 2, (side.low + side.high) / 2),
	            bar->hollow ? small_font : page_font_on(page, bar->colour), turned);
	return true;
}

/* A label stands past the bar's end, or inside that end if it would leave the frame. */
static bool
write_at_end(const struct bar_layout *layout, const struct bar *bar, double middle, double base,
             double tip)
{
	bool turned = layout->scene->frame->panel->turns_values;
	bool onwards = tip == base ? layout->values->end > layout->values->start : tip > base;
	double depth = label_size(layout, bar->label, turned).y * (onwards ? 1 : -1);

	if (bar->has_interval)
		tip = scale_place_within(layout->values, bar->value < bar->base
		                                             ? MIN(bar->interval.low, bar->value)
		                                             : MAX(bar->interval.high, bar->value));
	if (layout->scene->page->cells && layout->horizontal)
		tip = CELL_WIDTH *
		      (onwards ? ceil(tip / CELL_WIDTH - 1.0 / 16) : floor(tip / CELL_WIDTH));
	if (tip + depth < layout->reach.low - 0.01 || tip + depth > layout->reach.high + 0.01)
		return !bar->stacked && !bar->has_interval && !(bar->part > 0) &&
		       fabs(depth) <= fabs(tip - base) &&
		       write_inside(layout, bar, bar->label, tip - depth, tip, turned);
	if (!layout->horizontal || layout->scene->page->cells) {
		write_label(layout, bar->label, point_at(layout, tip + depth / 2, middle),
		            small_font, turned);
		return true;
	}
	clear_behind(layout->scene,
	             page_box(layout->scene->page, (struct point){tip + depth / 2, middle},
	                      fabs(depth) - 4, small_font.size),
	             0);
	page_write(layout->scene->page, (struct point){tip + (onwards ? 4 : -4), middle},
	           onwards ? ANCHOR_START : ANCHOR_END, bar->label, &small_font);
	return true;
}

/* Whether neither neighbour is cut, so that this bar's value can be wider than the bar. */
static bool
is_cut_alone(const struct bar_layout *layout, const struct bar *bar)
{
	const struct panel *panel = layout->scene->frame->panel;

	return (bar == panel->bars || scale_holds(layout->values, bar[-1].value)) &&
	       (bar + 1 == panel->bars + panel->bar_count ||
	        scale_holds(layout->values, bar[1].value));
}

/*
 * Breaks a bar near the edge of the frame that cuts it.  The gap holds the label, if there is one.
 * Returns whether the label had room.
 */
static bool
draw_break(const struct bar_layout *layout, const struct bar *bar, double edge, const char *label)
{
	struct page *page = layout->scene->page;
	struct range side = across(layout, bar);
	bool turned = label && page->can.turn_text && !layout->horizontal &&
	              !has_room_across(layout, bar, label_size(layout, label, false));
	bool fits = label && (has_room_across(layout, bar, label_size(layout, label, turned)) ||
	                      (page->cells && !layout->horizontal && is_cut_alone(layout, bar)));
	double inwards = edge - layout->reach.low < layout->reach.high - edge ? 1 : -1;
	double slant = 2, gap = fits ? label_size(layout, label, turned).y + slant : 3;
	double near = edge + inwards * page_across(page, 7, 1), far = near + inwards * gap;
	struct point corners[] = {point_at(layout, near - slant, side.low - 0.3),
	                          point_at(layout, near + slant, side.high + 0.3),
	                          point_at(layout, far + slant, side.high + 0.3),
	                          point_at(layout, far - slant, side.low - 0.3)};

	page->canvas->path(page->canvas, corners, LENGTH(corners),
	                   &(struct pen){.fill = WHITE, .role = PATH_DECOR});
	if (page->cells)
		label = arena_format(&page->arena, "/%s/", fits ? label : "");
	if (fits || page->cells)
		write_label(layout, label,
		            point_at(layout, (near + far) / 2, (side.low + side.high) / 2),
		            small_font, turned);
	return fits;
}

static struct box
box_between(const struct bar_layout *layout, struct range side, double from, double to)
{
	if (layout->horizontal)
		return (struct box){MIN(from, to), side.low, MAX(from, to), side.high};
	return (struct box){side.low, MIN(from, to), side.high, MAX(from, to)};
}

/* A bar in two parts is pale over its whole length, with the solid part drawn on top. */
static void
draw_body(const struct bar_layout *layout, const struct bar *bar, struct range side, double base,
          double tip)
{
	struct canvas *canvas = layout->scene->canvas;
	const char *tooltip = buffer_string(&layout->scene->marks->tooltip.text);
	struct box box = box_between(layout, side, base, tip);

	obstacles_add_box(&layout->scene->obstacles, box, OBSTACLE_MARK);
	if (bar->hollow) {
		page_hollow_bar(layout->scene->page, box, bar->colour, tooltip);
		return;
	}
	if (!(bar->part > 0)) {
		page_bar(layout->scene->page, box,
		         layout->scene->marks->bars > MOST_HATCHED ? bar->colour & ~HATCHED
		                                                   : bar->colour,
		         tooltip);
		return;
	}
	double split = scale_place_within(layout->values,
	                                  bar->value - copysign(bar->part, bar->value - bar->base));
	double cell = layout->horizontal ? CELL_WIDTH : CELL_HEIGHT;

	if (layout->scene->page->cells)
		split = cell * round(split / cell);
	canvas->bar(canvas, box, palette_pale(bar->colour, canvas->can), tooltip);
	if (bar->part < fabs(bar->value - bar->base))
		canvas->bar(canvas, box_between(layout, side, base, split), bar->colour, NULL);
}

/* Segments meet between the cells of a terminal. */
static double
place_end(const struct bar_layout *layout, const struct bar *bar, double value)
{
	double place = scale_place_within(layout->values, value);

	if (!bar->stacked || !layout->scene->page->cells)
		return place;
	return layout->horizontal ? CELL_WIDTH * floor(place / CELL_WIDTH + 0.5)
	                          : CELL_HEIGHT * ceil(place / CELL_HEIGHT - 0.5);
}

/* A segment that a later one continues leaves the break and the value to that one. */
static bool
is_continued(const struct bar_layout *layout, const struct bar *bar)
{
	const struct panel *panel = layout->scene->frame->panel;

	return bar->stacked && bar + 1 < panel->bars + panel->bar_count && bar[1].stacked &&
	       bar[1].category == bar->category && bar[1].base == bar->value;
}

static void
draw_labels(const struct bar_layout *layout, const struct bar *bar, double middle, double base,
            double tip)
{
	struct composition *outcome = layout->scene->marks->outcome;
	bool is_cut = !scale_holds(layout->values, bar->value);
	bool starts_outside = !scale_holds(layout->values, bar->base) && base != tip &&
	                      (layout->values->kind != AXIS_LOG || bar->base > 0);

	if (starts_outside && fabs(tip - base) > 14)
		draw_break(layout, bar, base, NULL);
	if (bar->inner_label && !is_cut)
		write_inside(layout, bar, bar->inner_label, base, tip, false);
	if (is_cut && !is_continued(layout, bar)) {
		const char *value = bar->label
		                        ? bar->label
		                        : notation_value(&layout->scene->page->arena, bar->value);

		outcome->outside += !draw_break(layout, bar, tip, value);
	} else if (bar->label) {
		outcome->unvalued +=
		    !layout->labelled || !write_at_end(layout, bar, middle, base, tip);
	}
}

static void
draw_bar(const struct bar_layout *layout, const struct bar *bar)
{
	struct scene *scene = layout->scene;
	const struct panel *panel = scene->frame->panel;
	const struct axis *categories = layout->horizontal ? &panel->y : &panel->x;
	const char *name = bar->name ? bar->name : categories->categories[bar->category];
	struct range side = across(layout, bar);
	double base = place_end(layout, bar, bar->base), tip = place_end(layout, bar, bar->value);
	double middle = (side.low + side.high) / 2;

	tooltip_start(&scene->marks->tooltip, name);
	if (!bar->described)
		tooltip_add_value(&scene->marks->tooltip,
		                  layout->horizontal ? &panel->x : &panel->y,
		                  bar->stacked ? bar->value - bar->base : bar->value);
	if (layout->parts & BAR_BODIES && !bar->is_absent)
		draw_body(layout, bar, side, base, tip);
	if (layout->parts & BAR_BODIES && bar->has_interval)
		intervals_draw_one(scene,
		                   &(struct interval){0, bar->interval.low, bar->interval.high,
		                                      layout->horizontal, INK, name},
		                   middle, MIN(WHISKER_CAP, (side.high - side.low) / 3));
	if (layout->parts & BAR_LABELS)
		draw_labels(layout, bar, middle, base, tip);
}

/* Where bars run both ways, a line shows what they start from. */
static void
draw_base(const struct bar_layout *layout, double base)
{
	struct box box = layout->scene->frame->box;
	struct pen pen = {FAINT_INK, .width = 0.8, .role = PATH_DECOR};
	double at = scale_place_within(layout->values, base);

	if (at > layout->reach.low + 1 && at < layout->reach.high - 1)
		page_rule(layout->scene->page,
		          layout->horizontal ? (struct point){at, box.top}
		                             : (struct point){box.left, at},
		          layout->horizontal ? (struct point){at, box.bottom}
		                             : (struct point){box.right, at},
		          &pen);
}

/* Of the bars in each of so many strips, draws the highest and the lowest. */
static void
draw_extremes(struct bar_layout *layout, size_t strips)
{
	const struct panel *panel = layout->scene->frame->panel;
	const struct bar *(*extremes)[2] = allocate(strips, sizeof *extremes);
	double categories = layout->categories->values.high + 0.5;

	for (const struct bar *bar = panel->bars; bar < panel->bars + panel->bar_count; bar++) {
		double place = (double)bar->category + (double)bar->slot / MAX(bar->slots, 1);
		const struct bar **kept = &extremes[(size_t)(place / categories * (double)strips)]
		                                   [bar->value < bar->base];

		if (!*kept || fabs(bar->value - bar->base) > fabs((*kept)->value - (*kept)->base))
			*kept = bar;
	}
	for (size_t i = 0; i < 2 * strips; i++)
		if (extremes[i / 2][i % 2])
			draw_bar(layout, extremes[i / 2][i % 2]);
	free(extremes);
}

size_t
bars_limit(const struct panel *panel)
{
	if (panel->bar_count == 0 || panel->bars[0].stacked)
		return SIZE_MAX;
	return panel->bars[0].has_interval ? MOST_BARS / 2 : MOST_BARS;
}

void
bars_draw(struct scene *scene, enum bar_parts parts)
{
	struct marks *marks = scene->marks;
	const struct frame *frame = scene->frame;
	const struct panel *panel = frame->panel;
	struct bar_layout layout = {scene, parts, .horizontal = panel->y.kind == AXIS_CATEGORY};

	if (panel->bar_count == 0)
		return;
	layout.categories = layout.horizontal ? &frame->y : &frame->x;
	layout.values = layout.horizontal ? &frame->x : &frame->y;
	layout.pitch = fabs(scale_place(layout.categories, 1) - scale_place(layout.categories, 0));
	layout.reach = (struct range){MIN(layout.values->start, layout.values->end),
	                              MAX(layout.values->start, layout.values->end)};
	if (parts & BAR_BODIES)
		draw_base(&layout, panel->bars[0].base);
	size_t most = bars_limit(panel);

	if (marks->bars > most) {
		draw_extremes(&layout, most / 2 * panel->bar_count / marks->bars + 1);
		return;
	}
	layout.labelled = labels_fit(&layout);
	for (size_t i = 0; i < panel->bar_count; i++)
		draw_bar(&layout, &panel->bars[i]);
}
