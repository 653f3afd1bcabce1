/*
 * Drawing what is inside the frames.  marks.c takes a panel's marks from the back to the front,
 * and hands each kind to its own file: curves.c, bars.c, dots.c and so on.  Those turn values into
 * places with the frame's scales, cut off what lies outside (clip.c), thin out what is too dense to
 * be seen (merge.c), and draw the rest on the canvas with a tooltip.  Text is placed last.
 */
#ifndef LAYOUT_MARKS_MARKS_H
#define LAYOUT_MARKS_MARKS_H

#include "layout/axes/frame.h"
#include "layout/text/obstacles.h"

/* The text that a viewer shows for a mark.  All the marks share one budget for long names. */
struct tooltip {
	struct buffer text;
	double spent; /* bytes by which names have been longer than usual */
};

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

/* marks.c */
/* Adds a footnote if the figure has so many marks that some will be merged. */
void marks_explain(struct figure *figure);

struct marks marks_start(struct page *page, const struct figure *figure,
                         struct composition *outcome);

/* Draws a whole panel: shaded areas, grid, marks, axes and labels. */
void marks_draw(struct marks *marks, const struct frame *frame);

void marks_free(struct marks *marks);

/* bars.c */
enum bar_parts { BAR_BODIES = 1, BAR_LABELS = 2, BAR_BOTH = 3 };

/* If the figure has more bars than this, only the longest of the panel's neighbours stay. */
size_t bars_limit(const struct panel *panel);

void bars_draw(struct scene *scene, enum bar_parts parts);

/* curves.c: the filled curves; and the other curves, followed by the links. */
void curves_draw_areas(struct scene *scene);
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

/* tooltip.c */
/* Empties the text, and adds the name unless it is NULL. */
void tooltip_start(struct tooltip *tooltip, const char *name);

void tooltip_add_line(struct tooltip *tooltip, const char *line);

/* Adds a line such as "time: 12.5". */
void tooltip_add_value(struct tooltip *tooltip, const struct axis *axis, double value);

/* Adds a line such as "time: 11 to 14". */
void tooltip_add_range(struct tooltip *tooltip, const struct axis *axis, struct range range);

/* text/notes.c: the notes of a panel, and the labels of its curves and links. */
bool notes_are_in(const struct panel *panel);

/* Call it after the marks, whose dots have this radius.  What finds no room is counted. */
void notes_draw(struct obstacles *obstacles, const struct frame *frame, double radius,
                struct composition *outcome);

#endif
