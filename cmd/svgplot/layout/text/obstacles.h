/*
 * Where labels may go inside a frame.  The frame is divided into small squares, and each mark that
 * is drawn records itself there as an obstacle.  label_place.h then searches for a free place for
 * one label, and notes.c does so for all the labels of a panel, and writes them.
 */
#ifndef LAYOUT_TEXT_OBSTACLES_H
#define LAYOUT_TEXT_OBSTACLES_H

#include "layout/page.h"

/* Text can lie over a thin line, over another line as a last resort, and over nothing else. */
enum obstacle { OBSTACLE_THIN = 1, OBSTACLE_LINE = 2, OBSTACLE_MARK = 4, OBSTACLE_TEXT = 8 };

/* A zeroed struct ignores obstacles. */
struct obstacles {
	struct page *page;
	struct box frame;
	struct point origin, square; /* the first square's corner, and the size of each */
	size_t columns, rows;
	struct square_run *squares; /* row by row */
};

/* A rectangle that can be turned: where a text would lie, or with no height, a line. */
struct label_box {
	struct point centre;
	struct point along; /* a unit vector */
	double width, height;
};

struct obstacles obstacles_start(struct page *page, struct box frame);
struct obstacles obstacles_copy(const struct obstacles *obstacles);
void obstacles_free(struct obstacles *obstacles);

void obstacles_add(struct obstacles *obstacles, const struct label_box *box,
                   enum obstacle obstacle);
void obstacles_add_box(struct obstacles *obstacles, struct box box, enum obstacle obstacle);
void obstacles_add_line(struct obstacles *obstacles, struct point from, struct point to,
                        enum obstacle obstacle);

/*
 * The area of the box that holds any of the `counted` obstacles, where a line is one unit high.
 * It is infinite if the box holds any of the `refused` ones.
 */
double obstacles_area(const struct obstacles *obstacles, const struct label_box *box, int counted,
                      int refused);

struct label_box label_box_of(struct box box);
struct label_box label_box_between(struct point from, struct point to);

/* The smallest level box around it. */
struct box label_box_bounds(const struct label_box *box);

/* The point of the box at these shares of its width and height, each from -0.5 to 0.5. */
struct point label_box_point(const struct label_box *box, double across, double down);

#endif
