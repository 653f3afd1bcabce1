#include <math.h>

#include "render/parts.h"

#include "base/memory.h"
#include "number/number.h"

enum { LONGEST_ENLARGED = 2000 }; /* pixels a side */

/* How often to repeat each of so many pixels, for the result to be fine at this length. */
static size_t
repeats_for(double length, size_t pixels)
{
	return MAX((size_t)MIN(2 * length, LONGEST_ENLARGED) / pixels, 1);
}

struct image
image_enlarge(const struct image *image, struct box box)
{
	size_t across = repeats_for(box.right - box.left, image->width);
	size_t down = repeats_for(box.bottom - box.top, image->height);
	struct image large = {across * image->width, down * image->height};

	if (across == 1 && down == 1)
		return large;
	uint8_t *pixel = large.pixels = allocate(large.width * large.height, 3);

	for (size_t y = 0; y < large.height; y++)
		for (size_t x = 0; x < large.width; x++, pixel += 3)
			memcpy(pixel, image->pixels + 3 * (y / down * image->width + x / across),
			       3);
	return large;
}

struct run {
	size_t first, end;
};

/* Which of `from` pixels make the one at `at` among `to`. */
static struct run
find_sources(size_t from, size_t to, size_t at)
{
	size_t nearest = (2 * at + 1) * from / (2 * to);

	if (from <= to)
		return (struct run){nearest, nearest + 1};
	return (struct run){at * from / to, (at + 1) * from / to};
}

uint32_t
image_sample(const struct image *image, size_t width, size_t height, size_t x, size_t y)
{
	struct run across = find_sources(image->width, width, x);
	struct run down = find_sources(image->height, height, y);
	uint64_t sums[3] = {0}, count = (across.end - across.first) * (down.end - down.first);
	uint32_t colour = 0;

	for (size_t row = down.first; row < down.end; row++)
		for (size_t column = across.first; column < across.end; column++)
			for (size_t channel = 0; channel < 3; channel++)
				sums[channel] +=
				    image->pixels[3 * (row * image->width + column) + channel];
	for (size_t channel = 0; channel < 3; channel++)
		colour = colour << 8 | (uint32_t)((sums[channel] + count / 2) / count);
	return colour;
}

/* Marker polygons, in radii, sized to carry about as much ink as the circle. */
static const struct outline {
	size_t count;
	struct point corners[MARKER_MOST_CORNERS];
} outlines[MARKER_SHAPES] = {
    /* clang-format off */
    [MARKER_TRIANGLE] = {3, {{0, -1.4}, {1.22, 0.78}, {-1.22, 0.78}}},
    [MARKER_SQUARE] = {4, {{-0.88, -0.88}, {0.88, -0.88}, {0.88, 0.88}, {-0.88, 0.88}}},
    [MARKER_DIAMOND] = {4, {{0, -1.3}, {1.15, 0}, {0, 1.3}, {-1.15, 0}}},
    [MARKER_WEDGE] = {3, {{0, 1.4}, {-1.22, -0.78}, {1.22, -0.78}}},
    [MARKER_STAR] = {10, {{0, -1.44}, {0.4, -0.55}, {1.37, -0.44}, {0.65, 0.21}, {0.85, 1.16},
                          {0, 0.68}, {-0.85, 1.16}, {-0.65, 0.21}, {-1.37, -0.44}, {-0.4, -0.55}}},
    [MARKER_PLUS] = {12, {{-0.4, -1.2}, {0.4, -1.2}, {0.4, -0.4}, {1.2, -0.4}, {1.2, 0.4},
                          {0.4, 0.4}, {0.4, 1.2}, {-0.4, 1.2}, {-0.4, 0.4}, {-1.2, 0.4},
                          {-1.2, -0.4}, {-0.4, -0.4}}},
    [MARKER_CROSS] = {12, {{0, -0.56}, {0.56, -1.12}, {1.12, -0.56}, {0.56, 0}, {1.12, 0.56},
                           {0.56, 1.12}, {0, 0.56}, {-0.56, 1.12}, {-1.12, 0.56}, {-0.56, 0},
                           {-1.12, -0.56}, {-0.56, -1.12}}},
    /* clang-format on */
};

size_t
marker_outline(const struct marker *marker, struct point centre, struct point *corners)
{
	const struct outline *outline = &outlines[marker->shape];

	for (size_t i = 0; i < outline->count; i++)
		corners[i] = (struct point){centre.x + marker->radius * outline->corners[i].x,
		                            centre.y + marker->radius * outline->corners[i].y};
	return outline->count;
}

void
encode_decimal(struct buffer *out, double value, int places)
{
	char *end = buffer_reserve(out, NUMBER_ROOM + 2 + (size_t)places);
	int64_t one = 1;

	while (places-- > 0)
		one *= 10;
	int64_t rest = llround(fabs(value) * (double)one);

	if (value < 0 && rest)
		*end++ = '-';
	end = number_print_integer(end, rest / one);
	if (rest % one)
		*end++ = '.';
	while ((rest %= one) != 0) {
		one /= 10;
		*end++ = (char)('0' + rest / one);
	}
	out->length = (size_t)(end - out->text);
}

void
encode_big_endian(struct buffer *out, uint64_t value, int bytes)
{
	while (bytes-- > 0)
		buffer_add_byte(out, (char)(value >> 8 * bytes));
}
