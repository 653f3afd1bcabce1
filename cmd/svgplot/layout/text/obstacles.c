/* A square has a bit for each kind of obstacle, so a label's row is tested in a word or two. */
#include "layout/text/obstacles.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

/* A box is shrunk by this, so that one that lies on whole cells touches no others. */
#define HAIR 0.02

enum { SQUARE = 2, MOST_SQUARES = 1 << 22, KINDS = 4, RUN = 64 };

/* RUN squares side by side. */
struct square_run {
	uint64_t bits[KINDS];
};

/* Rows or columns, with both ends included. */
struct index_range {
	size_t first, last;
};

/* A box in the grid's terms, where a square is 1 by 1. */
struct footprint {
	struct point corners[4]; /* unless it is level */
	struct index_range rows, columns;
	bool level;
};

static size_t
runs_in_a_row(const struct obstacles *obstacles)
{
	return obstacles->columns / RUN + 1;
}

struct obstacles
obstacles_start(struct page *page, struct box frame)
{
	double width = frame.right - frame.left, height = frame.bottom - frame.top;
	double side = MAX(SQUARE, sqrt(width * height / MOST_SQUARES));
	struct obstacles obstacles = {page, frame};

	obstacles.square = (struct point){page_across(page, side, 1), page_down(page, side, 1)};
	obstacles.origin =
	    (struct point){obstacles.square.x * floor(frame.left / obstacles.square.x),
	                   obstacles.square.y * floor(frame.top / obstacles.square.y)};
	obstacles.columns = (size_t)(width / obstacles.square.x) + 2;
	obstacles.rows = (size_t)(height / obstacles.square.y) + 2;
	obstacles.squares =
	    allocate(obstacles.rows * runs_in_a_row(&obstacles), sizeof *obstacles.squares);
	return obstacles;
}

struct obstacles
obstacles_copy(const struct obstacles *obstacles)
{
	struct obstacles copy = obstacles_start(obstacles->page, obstacles->frame);

	memcpy(copy.squares, obstacles->squares,
	       copy.rows * runs_in_a_row(&copy) * sizeof *copy.squares);
	return copy;
}

void
obstacles_free(struct obstacles *obstacles)
{
	free(obstacles->squares);
}

struct label_box
label_box_of(struct box box)
{
	return (struct label_box){{(box.left + box.right) / 2, (box.top + box.bottom) / 2},
	                          {1, 0},
	                          box.right - box.left,
	                          box.bottom - box.top};
}

struct label_box
label_box_between(struct point from, struct point to)
{
	double length = hypot(to.x - from.x, to.y - from.y);
	struct label_box line = {{(from.x + to.x) / 2, (from.y + to.y) / 2}, {1, 0}, length, 0};

	if (length > 0)
		line.along = (struct point){(to.x - from.x) / length, (to.y - from.y) / length};
	return line;
}

struct point
label_box_point(const struct label_box *box, double across, double down)
{
	double x = across * MAX(box->width - HAIR, 0), y = down * MAX(box->height - HAIR, 0);

	return (struct point){box->centre.x + x * box->along.x - y * box->along.y,
	                      box->centre.y + x * box->along.y + y * box->along.x};
}

static struct index_range
squares_between(double low, double high, size_t count)
{
	double last = (double)count - 1;

	return (struct index_range){(size_t)MIN(MAX(low, 0), last),
	                            (size_t)MIN(MAX(high, 0), last)};
}

struct box
label_box_bounds(const struct label_box *box)
{
	double width = MAX(box->width - HAIR, 0), height = MAX(box->height - HAIR, 0);
	double x = (width * fabs(box->along.x) + height * fabs(box->along.y)) / 2;
	double y = (width * fabs(box->along.y) + height * fabs(box->along.x)) / 2;

	return (struct box){box->centre.x - x, box->centre.y - y, box->centre.x + x,
	                    box->centre.y + y};
}

static struct point
in_squares(const struct obstacles *obstacles, struct point at)
{
	return (struct point){(at.x - obstacles->origin.x) / obstacles->square.x,
	                      (at.y - obstacles->origin.y) / obstacles->square.y};
}

static void
find_footprint(struct footprint *print, const struct obstacles *obstacles,
               const struct label_box *box)
{
	struct box bounds = label_box_bounds(box);
	struct point low = in_squares(obstacles, (struct point){bounds.left, bounds.top});
	struct point high = in_squares(obstacles, (struct point){bounds.right, bounds.bottom});

	print->rows = squares_between(low.y, high.y, obstacles->rows);
	print->columns = squares_between(low.x, high.x, obstacles->columns);
	print->level = box->along.y == 0;
	for (int i = 0; i < 4 && !print->level; i++)
		print->corners[i] =
		    in_squares(obstacles, label_box_point(box, i == 1 || i == 2 ? 0.5 : -0.5,
		                                          i < 2 ? -0.5 : 0.5));
}

/* The squares of one row that the box touches.  */
static struct index_range
columns_in_row(const struct obstacles *obstacles, const struct footprint *print, size_t row)
{
	double left = INFINITY, right = -INFINITY;

	if (print->level)
		return print->columns;
	for (int i = 0; i < 4; i++) {
		struct point from = print->corners[i], to = print->corners[(i + 1) % 4];
		double top = MAX(MIN(from.y, to.y), (double)row);
		double bottom = MIN(MAX(from.y, to.y), (double)row + 1);

		if (top > bottom || from.y == to.y)
			continue;
		double slope = (to.x - from.x) / (to.y - from.y);
		double first = from.x + slope * (top - from.y),
		       second = from.x + slope * (bottom - from.y);

		left = MIN(left, MIN(first, second));
		right = MAX(right, MAX(first, second));
	}
	return left <= right ? squares_between(left, right, obstacles->columns) : print->columns;
}

/* The bits of one run that lie among the columns. */
static uint64_t
mask_of(struct index_range columns, size_t run)
{
	uint64_t from = run == columns.first / RUN ? UINT64_MAX << columns.first % RUN : UINT64_MAX;

	return run == columns.last / RUN ? from & UINT64_MAX >> (RUN - 1 - columns.last % RUN)
	                                 : from;
}

static uint64_t
squares_holding(const struct square_run *run, int kinds)
{
	uint64_t bits = 0;

	for (int kind = 0; kind < KINDS; kind++)
		if (kinds >> kind & 1)
			bits |= run->bits[kind];
	return bits;
}

void
obstacles_add(struct obstacles *obstacles, const struct label_box *box, enum obstacle obstacle)
{
	if (!obstacles->squares)
		return;
	struct footprint print;

	find_footprint(&print, obstacles, box);
	for (size_t row = print.rows.first; row <= print.rows.last; row++) {
		struct index_range columns = columns_in_row(obstacles, &print, row);
		struct square_run *runs = obstacles->squares + row * runs_in_a_row(obstacles);

		for (size_t run = columns.first / RUN; run <= columns.last / RUN; run++)
			runs[run].bits[__builtin_ctz(obstacle)] |= mask_of(columns, run);
	}
}

void
obstacles_add_box(struct obstacles *obstacles, struct box box, enum obstacle obstacle)
{
	struct label_box level = label_box_of(box);

	obstacles_add(obstacles, &level, obstacle);
}

void
obstacles_add_line(struct obstacles *obstacles, struct point from, struct point to,
                   enum obstacle obstacle)
{
	struct label_box line = label_box_between(from, to);

	obstacles_add(obstacles, &line, obstacle);
}

double
obstacles_area(const struct obstacles *obstacles, const struct label_box *box, int counted,
               int refused)
{
	struct footprint print;
	size_t found = 0, touched = 0;

	find_footprint(&print, obstacles, box);
	for (size_t row = print.rows.first; row <= print.rows.last; row++) {
		struct index_range columns = columns_in_row(obstacles, &print, row);
		const struct square_run *runs = obstacles->squares + row * runs_in_a_row(obstacles);

		for (size_t run = columns.first / RUN; run <= columns.last / RUN; run++) {
			uint64_t mask = mask_of(columns, run);
			uint64_t held = squares_holding(&runs[run], counted) & mask;

			if (squares_holding(&runs[run], refused) & mask)
				return INFINITY;
			found += held ? (size_t)__builtin_popcountll(held) : 0;
		}
		touched += columns.last - columns.first + 1;
	}
	return (double)found / (double)touched * MAX(box->width, 1) * MAX(box->height, 1);
}
