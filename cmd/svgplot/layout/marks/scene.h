/* What the code for each kind of mark is given while a panel is drawn, and what it offers. */
#ifndef LAYOUT_MARKS_SCENE_H
#define LAYOUT_MARKS_SCENE_H

#include "layout/axes/frame.h"
#include "layout/marks/tooltip.h"
#include "layout/outcome.h"
#include "layout/text/obstacles.h"

/* What all of a figure's panels share. */
struct marks {
	struct page *page;
	const struct figure *figure;
	struct composition *outcome;
	size_t dots, bars, vertices, intervals; /* in the whole figure */
	struct tooltip tooltip;
	struct buffer description; /* of one dot */
};

/* One panel. */
struct scene {
	struct marks *marks;
	struct page *page;
	struct canvas *canvas;
	const struct frame *frame;
	struct obstacles obstacles; /* each mark tells this where text must not go */
	double radius;              /* of the dots */
};

/* bars.c */
void bars_draw(struct scene *scene);

/* curves.c */
/* The filled curves. */
void curves_draw_areas(struct scene *scene);

/* The other curves, and then the links. */
void curves_draw_lines(struct scene *scene);

/* dots.c */
enum { MOST_DOTS = 6000 }; /* in a figure; past this, dots that fall on one spot are merged */

/* The usual radius of the frame's dots, which shrinks as their number grows. */
double dots_radius(const struct frame *frame);

/* How many points the dots stand for, with those that the plot has thinned. */
size_t dots_count_points(const struct panel *panel);

void dots_draw(struct scene *scene);

/* intervals.c */
enum { MOST_INTERVALS = 2000 }; /* in a figure; past this, only the longest of neighbours stay */

/* Draws one whisker at a place on the page, instead of at its own `at`. */
void intervals_draw_one(struct scene *scene, const struct interval *interval, double place,
                        double cap);

void intervals_draw(struct scene *scene);

/* rectangles.c */
void rectangles_draw(struct scene *scene);

#endif
