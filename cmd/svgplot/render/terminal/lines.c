#include "render/terminal/screen.h"

#include <math.h>

enum { BRAILLE_BLANK = 0x2800, DOTS_ACROSS = 2, DOTS_DOWN = 4, DOT = CELL_WIDTH / DOTS_ACROSS };
enum { ARM_LEFT = 1, ARM_RIGHT = 2, ARM_UP = 4, ARM_DOWN = 8 };

void
lines_add_dot(struct screen *screen, struct point at, uint32_t colour)
{
	static const uint8_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
	long x = (long)floor(at.x / DOT), y = (long)floor(at.y / DOT);
	struct screen_cell *cell =
	    x < 0 || y < 0 ? NULL
	                   : screen_claim(screen, x / DOTS_ACROSS, y / DOTS_DOWN, LAYER_LINE);

	if (cell) {
		cell->parts |= bits[y % DOTS_DOWN][x % DOTS_ACROSS];
		cell->codes[0] = BRAILLE_BLANK + cell->parts;
		cell->colour = colour;
	}
}

/* A gentle slope shows in how high its strokes sit in their cells, as in _.-' */
static uint32_t
ascii_stroke(struct point at, struct point step)
{
	double down = fabs(step.y) / CELL_HEIGHT, across = fabs(step.x) / CELL_WIDTH;
	int quarter = (int)floor(at.y / DOT) & 3;

	if (down > 2.5 * across)
		return '|';
	if (down > 0.7 * across)
		return (step.x > 0) == (step.y > 0) ? '\\' : '/';
	return down == 0 ? '-' : (uint32_t) "'-._"[quarter];
}

/* Marks each place where the segment crosses the middle of a column, or if it is steep, a row. */
void
lines_add_segment(struct screen *screen, struct point from, struct point to, uint32_t colour,
                  bool dashed)
{
	bool unicode = screen->device.unicode;
	struct point step = {to.x - from.x, to.y - from.y};
	struct point grain = {unicode ? DOT : CELL_WIDTH, unicode ? DOT : CELL_HEIGHT};
	bool steep = fabs(step.y) / grain.y > fabs(step.x) / grain.x;
	double start = steep ? from.y / grain.y : from.x / grain.x;
	double end = steep ? to.y / grain.y : to.x / grain.x;

	for (long i = (long)ceil(MIN(start, end) - 0.5); (double)i + 0.5 < MAX(start, end); i++) {
		double share = ((double)i + 0.5 - start) / (end - start);
		struct point at = {from.x + share * step.x, from.y + share * step.y};

		if (dashed && (unicode ? i % 5 >= 3 : i % 3 == 2))
			continue;
		if (unicode)
			lines_add_dot(screen, at, colour);
		else
			screen_put(screen, (long)floor(at.x / CELL_WIDTH),
			           (long)floor(at.y / CELL_HEIGHT), LAYER_LINE,
			           ascii_stroke(at, step), colour);
	}
	if (unicode && !dashed)
		lines_add_dot(screen, to, colour);
}

static void
add_arms(struct screen *screen, long column, long row, int arms, uint32_t colour)
{
	static const uint32_t joints[2][17] = {U" ---|+++|+++|+++", U" ╴╶─╵┘└┴╷┐┌┬│┤├┼"};
	struct screen_cell *cell = arms ? screen_claim(screen, column, row, LAYER_AXIS) : NULL;

	if (cell) {
		cell->parts |= (uint8_t)arms;
		cell->codes[0] = joints[screen->device.unicode][cell->parts];
		cell->colour = colour;
	}
}

void
lines_add_rule(struct screen *screen, struct point from, struct point to, uint32_t colour)
{
	bool level = fabs(to.x - from.x) > fabs(to.y - from.y);
	double start = level ? MIN(from.x, to.x) / CELL_WIDTH : MIN(from.y, to.y) / CELL_HEIGHT;
	double end = level ? MAX(from.x, to.x) / CELL_WIDTH : MAX(from.y, to.y) / CELL_HEIGHT;
	long lane = (long)floor(level ? from.y / CELL_HEIGHT : from.x / CELL_WIDTH);

	for (long i = (long)floor(start); (double)i < end; i++) {
		double middle = (double)i + 0.5;
		int arms = 0;

		if (start < middle && end >= middle)
			arms |= level ? ARM_LEFT : ARM_UP;
		if (end > middle && start <= middle)
			arms |= level ? ARM_RIGHT : ARM_DOWN;
		add_arms(screen, level ? i : lane, level ? lane : i, arms, colour);
	}
}
