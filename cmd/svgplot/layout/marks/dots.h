/* Drawing the dots of a panel. */
#ifndef LAYOUT_MARKS_DOTS_H
#define LAYOUT_MARKS_DOTS_H

#include "layout/marks/scene.h"

enum { MOST_DOTS = 6000 }; /* in a figure; past this, dots that fall on one spot are merged */

/* The usual radius of the frame's dots, which shrinks as their number grows. */
double dots_radius(const struct frame *frame);

/* How many points the dots stand for, with those that the plot has thinned. */
size_t dots_count_points(const struct panel *panel);

void dots_draw(struct scene *scene);

#endif
