/*
 * Spots merge on a grid, which is made coarser until few enough are left.  Each square keeps the
 * first spot that falls in it.  A second grid, four times coarser, notes which looks have been
 * kept, and a spot whose look is new there stays even if its square is taken.
 */
#include "layout/marks/merge.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { NEIGHBOURHOOD = 4, LOOK_WORDS = 16, MOST_SQUARES = 1 << 20 };
enum { LEAST_SAMPLED = 200000, SAMPLE_STRIDE = 29 };

struct grid {
	struct box box;
	double side;
	size_t columns;
	uint32_t *holders; /* for each square, its spot's position among the kept plus one */
	uint64_t (*looks)[LOOK_WORDS];
};

static struct grid
grid_make(struct box box, double side)
{
	size_t columns = (size_t)((box.right - box.left) / side) + NEIGHBOURHOOD + 1;
	size_t rows = (size_t)((box.bottom - box.top) / side) + NEIGHBOURHOOD + 1;
	size_t neighbourhoods = (columns / NEIGHBOURHOOD) * (rows / NEIGHBOURHOOD);

	return (struct grid){box, side, columns, allocate(columns * rows, sizeof(uint32_t)),
	                     allocate(neighbourhoods, sizeof(uint64_t[LOOK_WORDS]))};
}

/* Notes the look in a neighbourhood's set, and says whether it was new. */
static bool
is_new_look(uint64_t *set, struct look look)
{
	uint32_t key = look.colour ^ (uint32_t)look.shape << 25 ^ (uint32_t)look.hollow << 30;
	uint32_t bit = (key * UINT32_C(0x9e3779b1) >> 16) % (64 * LOOK_WORDS);
	uint64_t before = set[bit / 64];

	set[bit / 64] |= UINT64_C(1) << bit % 64;
	return set[bit / 64] != before;
}

/*
 * Returns how many are kept, or stops at one more than `most`.  With a stride it counts the squares
 * that a sample fills, which is a quick lower bound.
 */
static size_t
merge_on(struct grid grid, const struct merging *merging, struct spot *kept, size_t stride)
{
	bool one_square =
	    grid.side > MAX(grid.box.right - grid.box.left, grid.box.bottom - grid.box.top);
	size_t kept_count = 0;

	for (size_t i = 0; i < merging->count && kept_count <= merging->most; i += stride) {
		struct spot spot = merging->get(merging->context, i);

		if (spot.weight == 0)
			continue;
		size_t column = (size_t)MAX((spot.at.x - grid.box.left) / grid.side, 0);
		size_t row = (size_t)MAX((spot.at.y - grid.box.top) / grid.side, 0);
		size_t near =
		    row / NEIGHBOURHOOD * (grid.columns / NEIGHBOURHOOD) + column / NEIGHBOURHOOD;
		uint32_t *holder = &grid.holders[row * grid.columns + column];
		struct look look = spot.look;

		if (merging->any_colour)
			look.colour = 0;
		if ((stride == 1 && !one_square && is_new_look(grid.looks[near], look)) ||
		    !*holder) {
			kept[kept_count++] = spot;
			*holder = (uint32_t)kept_count;
		} else {
			kept[*holder - 1].weight += spot.weight;
		}
	}
	free(grid.holders);
	free(grid.looks);
	return kept_count;
}

size_t
merge_spots(const struct merging *merging, struct spot *kept, double *side)
{
	struct box box = merging->box;
	size_t count;

	*side = MAX(1, sqrt((box.right - box.left) * (box.bottom - box.top) / MOST_SQUARES));
	while (merging->count > LEAST_SAMPLED &&
	       merge_on(grid_make(box, *side), merging, kept, SAMPLE_STRIDE) > merging->most)
		*side *= 1.2;
	while ((count = merge_on(grid_make(box, *side), merging, kept, 1)) > merging->most)
		*side *= 1.2;
	return count;
}

size_t
merge_line(struct point *points, size_t count, double strip, bool downwards)
{
	size_t kept = 0;

	for (size_t first = 0, end = 0; first < count; first = end) {
		double number = floor((downwards ? points[first].y : points[first].x) / strip);
		size_t lowest = first, highest = first;
		struct range reach = {INFINITY, -INFINITY};

		for (; end < count; end++) {
			double along = downwards ? points[end].y : points[end].x;
			double across = downwards ? points[end].x : points[end].y;

			if (floor(along / strip) != number)
				break;
			lowest = across < reach.low ? end : lowest;
			highest = across > reach.high ? end : highest;
			reach = (struct range){MIN(reach.low, across), MAX(reach.high, across)};
		}
		size_t picks[] = {first, MIN(lowest, highest), MAX(lowest, highest), end - 1};

		for (size_t i = 0; i < LENGTH(picks); i++)
			if (i == 0 || picks[i] != picks[i - 1])
				points[kept++] = points[picks[i]];
	}
	return kept;
}
