/*
 * A flame graph: each function stands on its caller, and is as wide as the time spent in it and in
 * what it calls.  Colour shows self time.  Two profiles get a panel each, on one scale, so that
 * code which has gone is seen too; colour then shows the change.
 */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/page.h"
#include "layout/palette.h"
#include "plots/flame_tree.h"
#include "plots/kinds.h"
#include "schema/function_name.h"
#include "schema/outputs/ranking.h"
#include "schema/shorten.h"

enum {
	USUAL_WIDTH = 1000, /* units */
	PITCH = 17,
	HEADING_ROOM = 100, /* for what stands above and below a panel */
	USUAL_LEVELS = 12,  /* are always drawn, however thin */
	MOST_LEVELS = 256,
	MOST_FRAMES = 8000,
	LONGEST_PLAIN_NAME = 40, /* characters; a longer one is always simplified */
	LONGEST_NAME = 300,
};

#define TRUNK_SHARE 0.9 /* of the width */

#define COOL RGB(0xfde9b8)
#define WARM RGB(0xf9a357)
#define HOT RGB(0xc9352b)
#define SAME RGB(0xe6e6e6)
#define LESS RGB(0x2f6db5)

struct flame_settings {
	const char *focus;
};

struct chart {
	struct figure figure;
	struct forest forest;
	struct page page;    /* only to measure text on */
	double width;        /* of a panel, or a little less */
	size_t most_levels;  /* in a panel */
	const char **labels; /* by name; a template's instances each have a hint */
	struct buffer text;
	bool is_base_cut;
	double cut_share; /* of the frames above the top level; the largest of any tree */
};

/* What is drawn of one tree. */
struct view {
	const struct tree *tree;
	uint32_t number;
	double scale;       /* the weight that fills the width */
	double narrowest;   /* the least weight that gets a frame */
	uint32_t base, top; /* the depths of the lowest and the highest frames */
	double *self;       /* by name: over all of the function's frames */
	double hottest;     /* the largest self time, or the largest change in a frame's */
};

static double
larger_total(const struct node *node)
{
	return MAX(node->total[AFTER], node->total[BEFORE]);
}

static double
change_of(const struct node *node)
{
	return node->total[AFTER] - node->total[BEFORE];
}

/* Text */

static struct ranking_text
weight_text(const struct chart *chart, double weight)
{
	return ranking_value_text(weight, chart->forest.unit ? "" : NULL);
}

static struct ranking_text
change_text(const struct chart *chart, double change)
{
	const char *minus = chart->page.can.typeset ? "−" : "-";
	struct ranking_text signed_text;

	snprintf(signed_text.text, sizeof signed_text.text, "%s%.40s", change < 0 ? minus : "+",
	         weight_text(chart, fabs(change)).text);
	return signed_text;
}

static const char *
if_it_fits(struct chart *chart, struct span name, const char *suffix, double room)
{
	struct buffer *text = &chart->text;

	text->length = 0;
	buffer_format(text, "%.*s%s", SPAN_ARGS(name), suffix);
	return page_text_width(&chart->page, buffer_string(text), &small_font) <= room
	           ? figure_copy(&chart->figure, buffer_span(text))
	           : NULL;
}

static const char *
cut_label(struct chart *chart, struct span name, double room)
{
	const char *label = NULL;

	/* Matrix kernels start alike, and differ in their tiles. */
	if (shorten_has_tile(name) && room > page_across(&chart->page, 6, 1) * SHORTEN_SHORTEST)
		return page_fit(&chart->page, figure_copy(&chart->figure, name), &small_font, room);

	/* Leading underscores would be all that shows of many names. */
	while (name.length > 1 && name.text[0] == '_')
		name = span_after(name, 1);
	for (size_t length = name.length; !label && length >= 3; length--)
		if (length == name.length || (name.text[length] & 0xc0) != 0x80)
			label = if_it_fits(chart, (struct span){name.text, length},
			                   length == name.length ? "" : "…", room);
	return label;
}

/* As room runs out, a name loses its parameters, then its scopes one by one, and then its end. */
static const char *
fit_label(struct chart *chart, uint32_t name, const char *amount, double room)
{
	struct span whole = chart->forest.names.keys[name], last = whole;
	const char *suffix = arena_format(&chart->figure.arena, " %s", amount);
	const char *label = NULL;
	struct buffer simple = {0};

	if (whole.length <= LONGEST_PLAIN_NAME && !span_starts(whole, "_Z") &&
	    !span_count(whole, '@'))
		label = if_it_fits(chart, whole, suffix, room);
	if (!label)
		label = if_it_fits(chart, span_of(chart->labels[name]), suffix, room);
	function_name_add(&simple, whole);
	simple.length = MIN(simple.length, LONGEST_NAME);
	for (struct span rest = buffer_span(&simple); !label && rest.length;
	     rest = function_name_without_scope(last = rest))
		if (!(label = if_it_fits(chart, rest, suffix, room)))
			label = if_it_fits(chart, rest, "", room);
	if (!label)
		label = cut_label(chart, last, room);
	buffer_free(&simple);
	return label;
}

static const char *
describe(struct chart *chart, const struct view *view, const struct node *node)
{
	struct buffer *text = &chart->text;
	double whole = view->tree->whole[AFTER];

	text->length = 0;
	shorten_add_text(text, chart->forest.names.keys[node->name], LONGEST_NAME);
	if (chart->forest.profiles == 2)
		buffer_format(text, "\nbefore: %s\nafter: %s (%s)\nchange in self: %s",
		              weight_text(chart, node->total[BEFORE]).text,
		              weight_text(chart, node->total[AFTER]).text,
		              change_text(chart, change_of(node)).text,
		              change_text(chart, node->self[AFTER] - node->self[BEFORE]).text);
	else
		buffer_format(text, "\ntotal: %s (%s)\nself: %s (%s)",
		              weight_text(chart, node->total[AFTER]).text,
		              ranking_share_text(node->total[AFTER], whole).text,
		              weight_text(chart, node->self[AFTER]).text,
		              ranking_share_text(node->self[AFTER], whole).text);
	return figure_copy(&chart->figure, buffer_span(text));
}

/* Such as "750 ms of cpu-clock in 749 samples", or "274 ms of 750 ms (36.6%)" under --focus. */
static const char *
summarise(struct chart *chart, const struct view *view, enum profile profile)
{
	const struct tree *tree = view->tree;
	const char *unit = chart->forest.unit;
	double drawn = chart->forest.nodes[tree->root].total[profile];
	bool is_samples =
	    unit && (tree->samples == tree->whole[profile] || !strcmp(unit, "samples"));
	struct buffer *text = &chart->text;

	text->length = 0;
	if (drawn < (1 - 1e-9) * tree->whole[profile])
		buffer_format(text, "%s (%s) of ", weight_text(chart, drawn).text,
		              ranking_share_text(drawn, tree->whole[profile]).text);
	buffer_add_string(text, weight_text(chart, tree->whole[profile]).text);
	if (is_samples)
		buffer_add_string(text, " samples");
	else if (unit && !span_is_listed(span_of(unit), "count amount"))
		buffer_format(text, " %s", unit);
	else if (!*tree->event && chart->forest.profiles == 1)
		buffer_add_string(text, " in all");
	if (*tree->event)
		buffer_format(text, " %s%s", !unit || is_samples ? "of " : "", tree->event);
	if (!is_samples && tree->samples > 0 && chart->forest.profiles == 1)
		buffer_format(text, ", from %s sample%s", notation_count(tree->samples).text,
		              tree->samples == 1 ? "" : "s");
	if (tree->lost > 0)
		buffer_format(text, " (%s more lost)", notation_count(tree->lost).text);
	return figure_copy(&chart->figure, buffer_span(text));
}

/* Choosing the frames */

static size_t
count_frames(const struct forest *forest, const struct view *view)
{
	size_t count = 0;

	for (const struct node *node = forest->nodes; node < forest->nodes + forest->node_count;
	     node++)
		count += node->tree == view->number && node->depth <= view->top &&
		         larger_total(node) >= view->narrowest;
	return count;
}

/*
 * A thin spire would leave most of the picture empty, so the levels end where no frame is wide
 * enough to be seen well.  If they are still too many, the frames that most stacks share go first.
 */
static void
choose_levels(struct chart *chart, struct view *view)
{
	const struct forest *forest = &chart->forest;
	double notable = view->scale * page_across(&chart->page, 8, 2) / chart->width;
	uint32_t deepest = 1, trunk = 0;

	view->base = 1;
	view->top = 1 + forest->has_commands;
	for (const struct node *node = forest->nodes; node < forest->nodes + forest->node_count;
	     node++) {
		if (node->tree != view->number || !node->depth || !(larger_total(node) > 0))
			continue;
		if (larger_total(node) >= notable)
			view->top = MAX(view->top, node->depth);
		if (larger_total(node) >= view->narrowest)
			deepest = MAX(deepest, node->depth);
		if (larger_total(node) >= TRUNK_SHARE * view->scale)
			trunk = MAX(trunk, node->depth);
		if (forest->has_commands && node->depth == 1 && larger_total(node) == view->scale)
			view->base = 2; /* a lone command says nothing */
	}
	if (deepest <= MAX(view->top + 2, USUAL_LEVELS) && deepest <= chart->most_levels)
		view->top = deepest;
	for (; view->top - view->base >= chart->most_levels && view->base < trunk; view->base++)
		chart->is_base_cut = true;
	view->top = (uint32_t)MIN(view->top, view->base + chart->most_levels - 1);
	while (count_frames(forest, view) > MOST_FRAMES / forest->tree_count + MOST_LEVELS &&
	       view->narrowest < view->scale)
		view->narrowest *= 1.5;
}

static void
add_up(struct chart *chart, struct view *view)
{
	const struct forest *forest = &chart->forest;
	double cut = 0;

	for (const struct node *node = forest->nodes; node < forest->nodes + forest->node_count;
	     node++) {
		if (node->tree != view->number || !node->depth)
			continue;
		view->self[node->name] += node->self[AFTER];
		view->hottest =
		    MAX(view->hottest, forest->profiles == 2
		                           ? fabs(node->self[AFTER] - node->self[BEFORE])
		                           : view->self[node->name]);
		cut += node->depth == view->top + 1 ? node->total[AFTER] : 0;
	}
	if (cut > 0)
		chart->cut_share = MAX(chart->cut_share, cut / view->tree->whole[AFTER]);
}

/* Drawing */

/*
 * The frame whose own time made the change gets the full colour, and its callers a tint that leads
 * to it.  It takes a tenth of the whole to get the full colour, so that noise stays pale.
 */
static double
strength_of_change(const struct view *view, const struct node *node)
{
	double change = change_of(node), own = node->self[AFTER] - node->self[BEFORE];
	double shown = fmin(fmax(change > 0 ? own : -own, fabs(change) / 12), fabs(change));

	return sqrt(fmin(shown / MAX(view->hottest, view->scale / 10), 1));
}

/*
 * A frame with no self time is cool, however hot its function is elsewhere.  A terminal has few
 * colours on which text can be read, and no pale ones.
 */
static uint32_t
colour_of(const struct chart *chart, const struct view *view, const struct node *node)
{
	static const uint32_t steps[2][3] = {{RGB(0x767676), RGB(0xaf5f00), RGB(0xd70000)},
	                                     {RGB(0x767676), RGB(0x5f87af), RGB(0x005fff)}};
	bool is_pair = chart->forest.profiles == 2, is_less = is_pair && change_of(node) < 0;
	double heat = is_pair                 ? strength_of_change(view, node)
	              : node->self[AFTER] > 0 ? sqrt(view->self[node->name] / view->hottest)
	                                      : 0;

	if (!chart->page.can.colour)
		return GREY | PALE;
	if (chart->page.cells)
		return steps[is_less][(heat > 0.25) + (heat > 0.7)];
	if (is_pair)
		return palette_blend(SAME, is_less ? LESS : HOT, heat);
	return heat < 0.5 ? palette_blend(COOL, WARM, 2 * heat)
	                  : palette_blend(WARM, HOT, 2 * heat - 1);
}

/* A terminal marks the start of each frame that has a label, even an empty one. */
static void
add_frame(struct chart *chart, struct panel *panel, const struct view *view,
          const struct node *node, enum profile profile)
{
	double left = node->start[profile] / view->scale * chart->width;
	double right = left + node->total[profile] / view->scale * chart->width;
	double level = view->top - node->depth;

	if (chart->page.cells) {
		left = CELL_WIDTH * round(left / CELL_WIDTH);
		right = CELL_WIDTH * round(right / CELL_WIDTH);
	}
	if (right <= left)
		return;
	double room = right - left - page_across(&chart->page, 7, 1);
	struct ranking_text amount =
	    chart->forest.profiles == 1
	        ? ranking_share_text(node->total[AFTER], view->tree->whole[AFTER])
	    : profile == BEFORE ? weight_text(chart, node->total[BEFORE])
	                        : change_text(chart, change_of(node));
	const char *label = room > 10 ? fit_label(chart, node->name, amount.text, room) : NULL;

	panel_add_rectangle(panel, (struct rectangle){
	                               RECTANGLE_BLOCK,
	                               {left, MIN(right, chart->width)},
	                               {level - 0.5, level + 0.5},
	                               colour_of(chart, view, node),
	                               describe(chart, view, node),
	                               label || !chart->page.cells ? label : "",
	                               .mark_class = "frame",
	                           });
}

static void
add_panel(struct chart *chart, const struct view *view, enum profile profile)
{
	const struct forest *forest = &chart->forest;
	struct figure *figure = &chart->figure;
	const char *summary = summarise(chart, view, profile), *facet = view->tree->facet;
	const char *side = forest->profiles == 1 ? "" : profile == BEFORE ? "Before: " : "After: ";
	bool is_alone = forest->tree_count == 1 && forest->profiles == 1 && !*facet;
	struct panel *panel =
	    figure_add_panel(figure, is_alone ? NULL
	                                      : arena_format(&figure->arena, "%s%s%s%s", facet,
	                                                     *facet ? ": " : "", side, summary));

	if (is_alone)
		entries_add(&figure->subtitles, (struct entry){summary});
	panel->bare = true;
	panel->x = (struct axis){.tight = true, .has_fixed = true, .fixed = {0, chart->width}};
	panel->y = (struct axis){AXIS_CATEGORY, .pitch = PITCH};
	for (uint32_t depth = view->base; depth <= view->top; depth++)
		figure_add_category(figure, &panel->y, "");
	for (const struct node *node = forest->nodes; node < forest->nodes + forest->node_count;
	     node++)
		if (node->tree == view->number && node->depth >= view->base &&
		    node->depth <= view->top && node->total[profile] >= view->narrowest)
			add_frame(chart, panel, view, node, profile);
}

static void
add_tree(struct chart *chart, uint32_t number)
{
	const struct forest *forest = &chart->forest;
	struct view view = {&forest->trees[number], number};

	view.scale = larger_total(&forest->nodes[view.tree->root]);
	if (!(view.scale > 0))
		return;
	view.narrowest =
	    fmax(view.scale * page_across(&chart->page, 0.5, 0.5) / chart->width, DBL_TRUE_MIN);
	view.self = allocate(forest->names.count, sizeof *view.self);
	choose_levels(chart, &view);
	add_up(chart, &view);
	for (int profile = forest->profiles - 1; profile >= 0; profile--)
		add_panel(chart, &view, profile);
	free(view.self);
}

static void
explain(struct chart *chart, bool is_on_device)
{
	struct figure *figure = &chart->figure;
	bool is_time = !chart->forest.unit;

	figure->title = chart->forest.profiles == 2 ? "What changed, by call stack"
	                : is_time && is_on_device   ? "GPU time by call stack"
	                : is_time                   ? "Time by call stack"
	                                            : "Profile by call stack";
	if (chart->page.can.colour && chart->forest.profiles == 2)
		figure_add_footnote(figure, "Red frames grew and blue frames shrank. Strong "
		                            "colours mark large changes in a function's own code.");
	else if (chart->page.can.colour)
		figure_add_footnote(figure,
		                    "Each function stands on its caller. Redder functions have "
		                    "more %s of their own.",
		                    is_time ? "time" : "cost");
	if (chart->is_base_cut)
		figure_add_footnote(figure,
		                    "The lowest levels, which most stacks share, are left out.");
	if (chart->cut_share > 0)
		figure_add_footnote(figure, "Deeper frames, with %s%s of the total, are not drawn.",
		                    chart->forest.tree_count > 1 ? "up to " : "",
		                    ranking_share_text(chart->cut_share, 1).text);
}

/* Labels and levels depend on the size of the page, so that is settled before the layout. */
static void
measure_page(struct chart *chart, struct plot *plot)
{
	const struct picture_size *size = &plot->settings->size;
	struct canvas *canvas = plot_open_canvas(plot, NULL);
	double panels = (double)chart->forest.tree_count * chart->forest.profiles;

	chart->page = (struct page){canvas, canvas->can, canvas->columns != 0};
	chart->figure.width = size->width ? size->width / canvas->zoom : USUAL_WIDTH;
	if (canvas->columns && (!size->width || size->width > CELL_WIDTH * canvas->columns))
		chart->figure.width = CELL_WIDTH * canvas->columns;
	double margins = page_across(&chart->page, chart->figure.width < 520 ? 20 : 44, 2);
	double room = (size->height / canvas->zoom - HEADING_ROOM) / panels - PITCH * (panels > 1);

	chart->width = MAX(page_whole_across(&chart->page, chart->figure.width - margins), 32);
	chart->most_levels =
	    size->height ? (size_t)fmin(fmax(room / CELL_HEIGHT, 3), MOST_LEVELS) : MOST_LEVELS;
}

static void
draw_flame(struct plot *plot)
{
	const struct plot_settings *settings = plot->settings;
	const struct flame_settings *own = plot->own;

	if (range_is_given(settings->x_range) || range_is_given(settings->y_range))
		die_usage("a flame graph has no axes; --focus shows a part of it");
	struct chart chart = {{.columns = 1, .stacked = true}, forest_read(plot, own->focus)};

	measure_page(&chart, plot);
	chart.labels = shorten_functions(&chart.figure.arena, chart.forest.names.keys,
	                                 chart.forest.names.count, LONGEST_NAME);
	for (uint32_t tree = 0; tree < chart.forest.tree_count; tree++)
		add_tree(&chart, tree);
	explain(&chart, table_find(plot->table, "exposed_us") != NO_COLUMN);
	chart.page.canvas->close(chart.page.canvas);
	plot_save(plot, &chart.figure, NULL);
	arena_free(&chart.page.arena);
	forest_free(&chart.forest);
	buffer_free(&chart.text);
}

/* A column named stack can also hold names such as cuda and rocm, or be a part of a roofline. */
static bool
has_call_stacks(struct table *table)
{
	if (table_find(table, "arithmetic_intensity") != NO_COLUMN)
		return false;
	return table_find(table, "function") != NO_COLUMN ||
	       table_find(table, "exposed_us") != NO_COLUMN ||
	       table_find(table, "cumulative_pct") != NO_COLUMN ||
	       span_contains(table_sample_cell(table, table_find(table, "stack")), ";");
}

static const struct option_spec options[] = {
    {0, "focus", "REGEX", "flame: only the stacks through such a function, from there up",
     OPTION(TEXT, flame_settings, focus)},
    {0},
};

const struct plot_kind flame_kind = {"flame",
                                     "stack",
                                     "y-column facet",
                                     draw_flame,
                                     KIND_OPTIONS(options, flame_settings),
                                     .suits = has_call_stacks};
