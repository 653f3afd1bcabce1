#include "layout/marks/marks.h"

#include "layout/axes/notation.h"
#include "layout/marks/clip.h"

struct marks
marks_start(struct page *page, const struct figure *figure, struct composition *outcome)
{
	struct marks marks = {page, figure, outcome};

	for (size_t i = 0; i < figure->panel_count; i++) {
		const struct panel *panel = figure->panels[i];

		marks.dots += panel->dot_count;
		marks.bars += panel->bar_count;
		marks.intervals += panel->interval_count;
		for (size_t k = 0; k < panel->curve_count; k++)
			marks.vertices += panel->curves[k].count;
	}
	return marks;
}

void
marks_explain(struct figure *figure)
{
	struct marks marks = marks_start(NULL, figure, NULL);
	size_t points = 0;

	for (size_t i = 0; i < figure->panel_count; i++)
		points += dots_count_points(figure->panels[i]);
	if (points > MOST_DOTS)
		figure_add_footnote(
		    figure, "%s points. Where many fall on one spot, one mark stands for them.",
		    notation_count((double)points).text);
	if (marks.bars > bars_limit(figure->panels[0]))
		figure_add_footnote(figure, "%s bars. Where many are close, the longest are drawn.",
		                    notation_count((double)marks.bars).text);
	if (marks.intervals > MOST_INTERVALS)
		figure_add_footnote(figure,
		                    "%s whiskers. Where many are close, those that reach furthest "
		                    "are drawn.",
		                    notation_count((double)marks.intervals).text);
}

void
marks_free(struct marks *marks)
{
	buffer_free(&marks->tooltip.text);
	buffer_free(&marks->description);
}

/* Under a fixed range, the picture is cut to the whole pixels that lie in the frame. */
static void
draw_image(struct scene *scene)
{
	const struct panel *panel = scene->frame->panel;
	struct point first =
	    frame_place(scene->frame, (struct point){panel->image_box.left, panel->image_box.top});
	struct point last = frame_place(
	    scene->frame, (struct point){panel->image_box.right, panel->image_box.bottom});
	struct box box = {MIN(first.x, last.x), MIN(first.y, last.y), MAX(first.x, last.x),
	                  MAX(first.y, last.y)};
	struct image part = clip_image(scene->frame->box, panel->image, &box, &scene->page->arena);

	if (part.width && part.height)
		scene->canvas->image(scene->canvas, box, &part);
}

void
marks_draw(struct marks *marks, const struct frame *frame)
{
	const struct panel *panel = frame->panel;
	struct scene scene = {marks, marks->page, marks->page->canvas, frame,
	                      .radius = dots_radius(frame)};

	if (notes_are_in(panel) || (panel->has_rules && panel->bar_count))
		scene.obstacles = obstacles_start(marks->page, frame->box);
	curves_draw_areas(&scene);
	frame_draw_grid(frame, marks->page);
	if (panel->image)
		draw_image(&scene);
	rectangles_draw(&scene);
	bars_draw(&scene, panel->has_rules ? BAR_BODIES : BAR_BOTH);
	frame_draw_axes(frame, marks->page);
	intervals_draw(&scene);

	/* Lines go under a few dots, and over a crowd that would bury them. */
	bool crowded = panel->dot_count > (panel->curve_count == 1 ? 60 : 500);

	if (crowded)
		dots_draw(&scene);
	curves_draw_lines(&scene);
	if (panel->has_rules)
		bars_draw(&scene, BAR_LABELS);
	if (!crowded)
		dots_draw(&scene);
	notes_draw(&scene.obstacles, frame, scene.radius, marks->outcome);
	obstacles_free(&scene.obstacles);
}
