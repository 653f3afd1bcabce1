/* Thinning and clipping: what a reader would look for is still there. */
#include "layout/marks/merge.h"

#include "base/memory.h"
#include "base/random.h"
#include "check.h"
#include "layout/marks/clip.h"
#include "layout/palette.h"

enum { CROWD = 100000, MOST = 3000 };

static const struct box box = {0, 0, 600, 400};

static struct spot
spot_at(const void *spots, size_t index)
{
	return ((const struct spot *)spots)[index];
}

/* The last three are a rare look, an outlier, and a spot that is out of sight. */
static void
check_spots(struct random *random)
{
	struct spot *spots = allocate(CROWD, sizeof *spots),
	            *kept = allocate(MOST + 1, sizeof *kept);
	size_t weight = 0, special = 0;
	double side;

	for (size_t i = 0; i < CROWD; i++)
		spots[i] = (struct spot){
		    {500 * random_unit(random), 300 * random_unit(random)}, palette_look(0), i, 1};
	spots[CROWD - 3].look = palette_look(1);
	spots[CROWD - 2].at = (struct point){600, 400};
	spots[CROWD - 1] = (struct spot){{-900, 900}, palette_look(2), CROWD - 1, 0};
	size_t count =
	    merge_spots(&(struct merging){spot_at, spots, CROWD, MOST, box}, kept, &side);

	for (size_t i = 0; i < count; i++) {
		weight += kept[i].weight;
		special += kept[i].dot >= CROWD - 3;
	}
	CHECK(count <= MOST && count > MOST / 2, "%zu are left", count);
	CHECK(weight == CROWD - 1, "they stand for %zu", weight);
	CHECK(special == 2, "the rare one or the outlier is lost");
	CHECK_NEAR(side, sqrt(500.0 * 300 / MOST), 1.5);
	free(spots);
	free(kept);
}

static void
check_line(void)
{
	struct point points[] = {{0, 5}, {1, 4}, {2, 9}, {3, 6}, {4, 1}, {5, 3}, {12, 7}};
	const struct point wanted[] = {{0, 5}, {2, 9}, {4, 1}, {5, 3}, {12, 7}};
	size_t count = merge_line(points, LENGTH(points), 10, false);

	CHECK(count == LENGTH(wanted), "%zu points", count);
	for (size_t i = 0; i < LENGTH(wanted); i++)
		CHECK(points[i].x == wanted[i].x && points[i].y == wanted[i].y, "point %zu", i);
}

static void
check_clipping(void)
{
	struct point from = {-100, -100}, to = {900, 900}, left = {-10, 5}, above = {5, -10};
	const struct point triangle[] = {{-1000, -1000}, {1000, 1000}, {-1000, 1000}};
	size_t count = LENGTH(triangle);
	struct point *part = clip_polygon(box, triangle, &count);
	double twice_area = 0;

	CHECK(clip_segment(box, &from, &to), "the diagonal misses the box");
	CHECK_NEAR(hypot(from.x, from.y), 0, 1e-9);
	CHECK_NEAR(hypot(to.x - 400, to.y - 400), 0, 1e-9);
	CHECK(!clip_segment(box, &left, &above), "a segment that passes the corner is kept");
	for (size_t i = 0; i < count; i++)
		twice_area +=
		    part[i].x * part[(i + 1) % count].y - part[i].y * part[(i + 1) % count].x;
	CHECK_NEAR(fabs(twice_area), 400.0 * 400, 1e-6);
	free(part);
}

static void
check_image(void)
{
	uint8_t pixels[3 * 4 * 2] = {[3 * 5] = 55, [3 * 6] = 66};
	struct box place = {-250, -400, 750, 400};
	struct arena arena = {0};
	struct image part = clip_image(box, &(struct image){4, 2, pixels}, &place, &arena);

	CHECK(part.width == 2 && part.height == 1 && part.pixels[0] == 55 && part.pixels[3] == 66,
	      "wrong pixels");
	CHECK(place.left == 0 && place.right == 500 && place.top == 0, "wrong place");
	arena_free(&arena);
}

int
main(void)
{
	check_spots(&(struct random){3});
	check_line();
	check_clipping();
	check_image();
	return check_finish();
}
