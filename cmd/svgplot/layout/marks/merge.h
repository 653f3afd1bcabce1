/* Thinning marks that are too many to draw, so that the picture looks the same. */
#ifndef LAYOUT_MARKS_MERGE_H
#define LAYOUT_MARKS_MERGE_H

#include "layout/figure.h"

/* A dot on the page. */
struct spot {
	struct point at;
	struct look look;
	size_t dot;    /* its position in the panel */
	size_t weight; /* how many dots it stands for; 0 if it is out of sight */
};

struct merging {
	struct spot (*get)(const void *context, size_t index); /* is called many times for each */
	const void *context;
	size_t count;
	size_t most;     /* spots that may be left */
	struct box box;  /* that holds them all */
	bool any_colour; /* colours stand for numbers, so a rare one is no rare series */
};

/*
 * Merges spots that lie close together until few enough are left, and puts those in `kept`, in
 * their order.  It needs room for most + 1.  A spot that is alone stays, and so does a rare look in
 * a crowd.  Returns how many are kept, and sets the side of the squares within which they merged.
 */
size_t merge_spots(const struct merging *merging, struct spot *kept, double *side);

/*
 * Of each run of points that share a strip of this width, keeps the first, the last and the two
 * extremes.  The strips are upright, or level for a line that runs downwards.  Returns the count.
 */
size_t merge_line(struct point *points, size_t count, double strip, bool downwards);

#endif
