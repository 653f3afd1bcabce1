/* A figure's panels, in rows or in stacks, with their frames lined up. */
#ifndef LAYOUT_GRID_H
#define LAYOUT_GRID_H

#include "layout/axes/frame.h"

struct grid {
	struct page *page;
	const struct figure *figure;
	struct frame *frames;
	size_t count, columns, rows;

	bool without_gaps; /* a terminal leaves no empty line between groups of lying bars */
	double frame_width;
	double stretch;        /* the frames' heights, divided by their natural heights */
	struct box box;        /* around the frames and their labels */
	struct box empty_cell; /* the part of the last row that has no panels */
};

/* The page owns the frames. */
void grid_start(struct grid *grid, struct page *page, const struct figure *figure);

/* Has each frame keep this much room to the right of its marks, and above them. */
void grid_leave_room(struct grid *grid, struct point room);

/* Also sets the frames' sizes back to a first guess. */
void grid_set_columns(struct grid *grid, size_t columns);

/*
 * Shares the width among the columns, going by where the frames were last placed.  Unless the width
 * is fixed, it takes more if it needs to.  Returns the width that it took.
 */
double grid_set_widths(struct grid *grid, double width, bool fixed);

/* Deals the panels of a stacked figure into columns of about equal height. */
void grid_stack_evenly(struct grid *grid);

/* The total height of the rows of frames: as they were last placed, or at their natural size. */
double grid_frames_height(const struct grid *grid, bool natural);

/* Places every frame, with the top left of the whole grid at the corner. */
void grid_place(struct grid *grid, struct point corner);

#endif
