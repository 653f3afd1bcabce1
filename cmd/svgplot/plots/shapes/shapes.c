/* Shape bars: one bar for each exact shape, and a panel for each definition. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/compose.h"
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/ranked.h"
#include "plots/shapes/catalogue.h"
#include "schema/shorten.h"

enum {
	MOST_UPRIGHT = 24,
	LEAST_REACH = 4,       /* of the axis of counts, so that counts of 1 are short bars */
	MOST_IN_A_COLUMN = 60, /* a lone definition with more is folded into columns */
	MOST_COLUMNS_OF_BARS = 4,
	MOST_BARS = 2000, /* keeps the file under 5 MB, and a PNG within memory */
};

struct drawing {
	struct figure figure;
	const struct catalogue *catalogue;
	size_t left_out; /* shapes */
};

/* The shapes that get a bar, with the names that stand beside them. */
struct selection {
	struct ranked *shapes;
	const char **names;
	size_t count;
};

static struct selection
select_shapes(struct drawing *drawing, const struct definition *definition, size_t most)
{
	struct arena *arena = &drawing->figure.arena;
	struct ranked *shapes = arena_allocate(arena, definition->shape_count * sizeof *shapes);

	for (size_t i = 0; i < definition->shape_count; i++)
		shapes[i] = (struct ranked){definition->shapes[i].count, i};
	size_t count = ranked_keep_greatest(shapes, definition->shape_count, most);
	struct span *texts = arena_allocate(arena, count * sizeof *texts);

	for (size_t i = 0; i < count; i++) {
		const char *text = definition->shapes[shapes[i].position].shape;

		texts[i] = span_of(*text ? text : "(empty)");
	}
	drawing->left_out += definition->shape_count - count;
	return (struct selection){shapes, shorten_names(arena, texts, count, SHORTEN_LONGEST),
	                          count};
}

static void
add_description(struct drawing *drawing, struct entries *lines, const struct definition *definition,
                size_t shown)
{
	struct figure *figure = &drawing->figure;
	struct buffer text = {0};

	catalogue_add_totals(&text, drawing->catalogue, definition->total, definition->distinct);
	if (shown == 1 && definition->distinct > 1)
		buffer_add_string(&text, "; the commonest shown");
	else if ((double)shown < definition->distinct)
		buffer_format(&text, "; the %s commonest shown",
		              notation_count((double)shown).text);
	entries_add(lines, (struct entry){figure_take(figure, &text),
	                                  .heading = lines == &figure->subtitles});
	if (*definition->fixed)
		entries_add(lines, (struct entry){arena_format(&figure->arena, "Fixed: %s",
		                                               definition->fixed)});
	for (size_t axis = 0; axis < definition->axis_names.count; axis++) {
		for (size_t i = 0; i < definition->note_count; i++) {
			const struct axis_note *note = &definition->notes[i];

			if (strcmp(note->axis, definition->axis_names.items[axis]) == 0)
				entries_add(lines, (struct entry){arena_format(&figure->arena,
				                                               "%s: %s", note->axis,
				                                               note->description)});
		}
	}
}

static const char *
axes_label(const struct definition *definition)
{
	if (definition->axis_names.count)
		return definition->axes;
	return *definition->axes ? "No variable axis" : "Shape";
}

/* A panel with the bars of the selection from `first` up to `end`. */
static struct panel *
add_bars(struct drawing *drawing, const struct definition *definition,
         const struct selection *selection, size_t first, size_t end)
{
	struct figure *figure = &drawing->figure;
	struct panel *panel = figure_add_panel(figure, NULL);
	const char *weight = drawing->catalogue->weight;
	bool upright = definition->axis_names.count == 1 && selection->count <= MOST_UPRIGHT;
	struct axis *shapes = upright ? &panel->x : &panel->y;
	struct axis *counts = upright ? &panel->y : &panel->x;

	*shapes = (struct axis){AXIS_CATEGORY, axes_label(definition)};
	*counts = (struct axis){AXIS_LINEAR, "Workloads", .whole = !weight};
	if (weight)
		counts->label = arena_format(&figure->arena, "Total %s", weight);
	else
		axis_hold(counts, LEAST_REACH);
	for (size_t i = first; i < end; i++) {
		const struct shape_count *shape =
		    &definition->shapes[selection->shapes[i].position];
		struct number_text label = notation_count(shape->count);

		panel_add_bar(panel, (struct bar){
		                         figure_add_category(figure, shapes, selection->names[i]),
		                         shape->count,
		                         .colour = palette_colour(0),
		                         .label = arena_copy(&figure->arena, span_of(label.text)),
		                         .name = shape->shape,
		                     });
	}
	return panel;
}

static void
save(struct plot *plot, struct drawing *drawing, const char *path)
{
	if (drawing->left_out) {
		figure_add_footnote(&drawing->figure, "%zu rarer shapes are not drawn.",
		                    drawing->left_out);
		warning_at((struct place){path},
		           "%zu rarer shapes are not drawn, since a picture holds %d bars and %d "
		           "definitions; shapecount --top or --gallery can choose",
		           drawing->left_out, MOST_BARS, MOST_PANELS);
	}
	figure_add_footnote(&drawing->figure,
	                    "One equally spaced bar for each exact shape. The counts "
	                    "describe this data set, not production traffic in general.");
	plot_save(plot, &drawing->figure, path);
}

static void
save_one(struct plot *plot, const struct catalogue *catalogue, size_t number, const char *path)
{
	const struct definition *definition = &catalogue->definitions[number];
	struct drawing drawing = {.catalogue = catalogue};
	struct figure *figure = &drawing.figure;
	struct selection selection = select_shapes(&drawing, definition, MOST_BARS);
	size_t columns = !plot->can.detail ? 1
	                                   : MIN((selection.count - 1) / MOST_IN_A_COLUMN + 1,
	                                         MOST_COLUMNS_OF_BARS);
	size_t length = (selection.count - 1) / columns + 1;

	figure->title = *definition->name ? definition->name : "Shapes";
	if (plot->settings->title && *definition->name)
		entries_add(&figure->subtitles, (struct entry){definition->name});
	add_description(&drawing, &figure->subtitles, definition, selection.count);
	figure->columns = columns;
	figure->share_x = columns > 1;
	for (size_t first = 0; first < selection.count; first += length)
		add_bars(&drawing, definition, &selection, first,
		         MIN(first + length, selection.count));
	save(plot, &drawing, path);
}

/* The most shapes that any one of these definitions can show, for all to fit in MOST_BARS. */
static size_t
fair_share(const struct catalogue *catalogue, const struct ranked *chosen, size_t count)
{
	for (size_t share = MOST_BARS;; share--) {
		size_t bars = 0;

		for (size_t i = 0; i < count; i++)
			bars += MIN(catalogue->definitions[chosen[i].position].shape_count, share);
		if (bars <= MOST_BARS)
			return share;
	}
}

static void
add_overview(struct drawing *drawing, size_t shown)
{
	const struct catalogue *catalogue = drawing->catalogue;
	struct buffer text = {0};

	catalogue_add_overview(&text, catalogue);
	if (shown < catalogue->names.count)
		buffer_format(&text, "; the %zu largest shown", shown);
	drawing->figure.title = "Shapes";
	entries_add(&drawing->figure.subtitles,
	            (struct entry){figure_take(&drawing->figure, &text)});
}

static void
save_all(struct plot *plot, const struct catalogue *catalogue)
{
	struct drawing drawing = {.catalogue = catalogue};
	struct ranked *chosen = allocate(catalogue->names.count, sizeof *chosen);
	const char **titles = groups_names(&drawing.figure, &catalogue->names);

	for (size_t i = 0; i < catalogue->names.count; i++)
		chosen[i] = (struct ranked){catalogue->definitions[i].total, i};
	size_t count = ranked_keep_greatest(chosen, catalogue->names.count, MOST_PANELS);
	size_t share = fair_share(catalogue, chosen, count);

	for (size_t i = count; i < catalogue->names.count; i++)
		drawing.left_out += catalogue->definitions[chosen[i].position].shape_count;
	add_overview(&drawing, count);
	drawing.figure.stacked = true;
	for (size_t i = 0; i < count; i++) {
		const struct definition *definition = &catalogue->definitions[chosen[i].position];
		struct selection selection = select_shapes(&drawing, definition, share);
		struct panel *panel =
		    add_bars(&drawing, definition, &selection, 0, selection.count);

		panel->title = titles[chosen[i].position];
		add_description(&drawing, &panel->captions, definition, selection.count);
	}
	free(chosen);
	save(plot, &drawing, NULL);
}

struct shapes_settings {
	const char *gallery;
};

static const struct option_spec options[] = {
    {0, "gallery", "DIR", "shapes: write a picture for each definition, and a README.md",
     OPTION(TEXT, shapes_settings, gallery)},
    {0},
};

static void
draw_shapes(struct plot *plot)
{
	const struct shapes_settings *settings = plot->own;
	struct catalogue catalogue = {0};

	if (settings->gallery && plot->settings->backend->for_terminal)
		die_usage("--gallery writes PDF, SVG or PNG; leave it out to see the bars in the "
		          "terminal");
	catalogue_read(&catalogue, plot);
	if (settings->gallery)
		gallery_write(plot, settings->gallery, &catalogue, save_one);
	else if (catalogue.names.count == 1)
		save_one(plot, &catalogue, 0, NULL);
	else
		save_all(plot, &catalogue);
	catalogue_free(&catalogue);
}

const struct plot_kind shapes_kind = {"shapes", "shape count", NULL, draw_shapes,
                                      KIND_OPTIONS(options, shapes_settings)};
