/* The ink that shapes leave on an image, against their areas. */
#include "base/random.h"
#include "check.h"
#include "render/parts.h"
#include "render/shapes/polygon.h"

enum { SIDE = 64 };

static uint8_t pixels[SIDE][SIDE][3];
static struct image image = {SIDE, SIDE, (uint8_t *)pixels};
static struct polygon polygon;

/* Paints the polygon in black on white, and returns how many pixels' worth that took. */
static double
ink(double opacity)
{
	double sum = 0;

	memset(pixels, 0xff, sizeof pixels);
	polygon_paint(&polygon, &image, RGB(0), opacity);
	for (int y = 0; y < SIDE; y++)
		for (int x = 0; x < SIDE; x++)
			sum += 1 - pixels[y][x][0] / 255.0;
	return sum;
}

static void
check_ink(const char *what, double want, double tolerance)
{
	double got = ink(1);

	CHECK(fabs(got - want) <= tolerance, "%s took %g of ink, not %g", what, got, want);
}

static void
add_box(double left, double top, double right, double bottom)
{
	polygon_add(&polygon, (struct point){left, top});
	polygon_add(&polygon, (struct point){right, top});
	polygon_add(&polygon, (struct point){right, bottom});
	polygon_add(&polygon, (struct point){left, bottom});
	polygon_close(&polygon);
}

static void
check_boxes(void)
{
	check_ink("nothing", 0, 0);
	add_box(2.25, 3.5, 10, 9);
	check_ink("a box", 7.75 * 5.5, 0.05);
	CHECK(pixels[5][2][0] == 64 && pixels[3][5][1] == 128 && pixels[5][10][2] == 255, "edges");
	add_box(0, 0, 10, 10);
	add_box(5, 5, 15, 15);
	check_ink("two boxes that overlap", 175, 0);
	add_box(-1e9, -1e9, 1e9, 1e9);
	check_ink("a box around the image", SIDE * SIDE, 0);
	add_box(SIDE, 0, 2 * SIDE, SIDE);
	add_box(0, -9, SIDE, 0);
	check_ink("boxes outside the image", 0, 0);
	add_box(0, 0, 10, 10);
	ink(0.25);
	CHECK(pixels[5][5][0] == 191, "a quarter of black on white is %d", pixels[5][5][0]);
}

static struct point
random_point(struct random *random)
{
	double x = 8 + 48 * random_unit(random);

	return (struct point){x, 8 + 48 * random_unit(random)};
}

static void
check_random_shapes(struct random *random)
{
	struct point a = random_point(random), b = random_point(random), c = random_point(random);
	double width = 0.3 + 8 * random_unit(random), length = hypot(b.x - a.x, b.y - a.y);

	polygon_add(&polygon, a);
	polygon_add(&polygon, b);
	polygon_add(&polygon, c);
	polygon_close(&polygon);
	check_ink("a triangle", fabs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2, 2);
	stroke_add(&polygon, (struct point[]){a, a, b, b}, 4, &(struct stroke_style){width});
	check_ink("a line", width * length, 0.1 + length / 16);
	stroke_add(&polygon, (struct point[]){a, b, a}, 3, &(struct stroke_style){width});
	check_ink("a line that turns back", width * length + M_PI * width * width / 8,
	          0.5 + length / 16);
	stroke_add_disc(&polygon, a, width / 2);
	check_ink("a disc", M_PI * width * width / 4, 0.5);
}

static void
check_joins_and_dashes(void)
{
	const struct point square[] = {{10, 10}, {50, 10}, {50, 50}, {10, 50}};

	stroke_add(&polygon, square, 4, &(struct stroke_style){8, .closed = true, .pointed = true});
	check_ink("a square", 48 * 48 - 32 * 32, 0);
	stroke_add(&polygon, square, 4, &(struct stroke_style){8, .closed = true});
	check_ink("a round-cornered square", 48 * 48 - 32 * 32 - (64 - 16 * M_PI), 0.5);
	stroke_add(&polygon, square, 3, &(struct stroke_style){2, 6, 3, .pointed = true});
	check_ink("nine dashes, one around a corner", 9 * 6 * 2, 0);
	CHECK(pixels[10][15][0] == 0 && pixels[10][16][0] == 255 && pixels[10][19][0] == 0, "gap");
	stroke_add_disc(&polygon, (struct point){32, 32}, 20);
	stroke_add_disc(&polygon, (struct point){32, 32}, -15);
	check_ink("a ring", M_PI * (400 - 225), 2);
}

static void
check_sampling(void)
{
	uint8_t two[] = {10, 20, 30, 30, 40, 250};
	struct image small = {2, 1, two};

	CHECK(image_sample(&small, 6, 3, 2, 2) == 0x0a141e, "the left half");
	CHECK(image_sample(&small, 6, 3, 3, 0) == 0x1e28fa, "the right half");
	CHECK(image_sample(&small, 1, 1, 0, 0) == 0x141e8c, "the mean");
}

int
main(void)
{
	struct random random = {1};

	check_boxes();
	for (int i = 0; i < 300; i++)
		check_random_shapes(&random);
	check_joins_and_dashes();
	check_sampling();
	polygon_free(&polygon);
	return check_finish();
}
