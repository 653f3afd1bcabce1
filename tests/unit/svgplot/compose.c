/* Random figures on a canvas that records them: whatever the data, the page stays in order. */
#include <float.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/utf8.h"
#include "check.h"
#include "layout/compose.h"
#include "layout/palette.h"
#include "render/metrics.h"

enum { FIGURES = 100, MOST_SHAPES = 20000 };

struct shape {
	struct point corners[4];
	struct box bounds;
	char text[40]; /* empty for a dot */
};

struct recorder {
	struct canvas canvas;
	double width, height;
	int seed;
	size_t count, dots, bars;
	struct shape shapes[MOST_SHAPES];
};

static double
cells_width(const struct canvas *canvas, const char *text, const struct text_style *style)
{
	(void)canvas, (void)style;
	return (double)(CELL_WIDTH * utf8_width(span_of(text)));
}

static void
check_on_page(struct canvas *canvas, struct point at, const char *what)
{
	const struct recorder *page = (struct recorder *)canvas;

	CHECK(at.x >= -0.01 && at.x <= page->width + 0.01 && at.y >= -0.01 &&
	          at.y <= page->height + 0.01,
	      "seed %d: %s at %g,%g is off a page of %g by %g", page->seed, what, at.x, at.y,
	      page->width, page->height);
}

static void
record_begin(struct canvas *canvas, double width, double height, const char *title)
{
	struct recorder *page = (struct recorder *)canvas;

	(void)title;
	page->width = width;
	page->height = height;
	if (canvas->columns)
		CHECK(width <= canvas->columns * CELL_WIDTH && fmod(width, CELL_WIDTH) == 0 &&
		          fmod(height, CELL_HEIGHT) == 0,
		      "seed %d: %g by %g is not whole cells", page->seed, width, height);
}

static void
record_path(struct canvas *canvas, const struct point *points, size_t count, const struct pen *pen)
{
	(void)pen;
	for (size_t i = 0; i < count; i++)
		check_on_page(canvas, points[i], "a path");
}

static void
record_marker(struct canvas *canvas, struct point at, const struct marker *marker,
              const char *tooltip)
{
	struct recorder *page = (struct recorder *)canvas;
	double r = canvas->columns ? 0.03 : marker->radius / 2;

	check_on_page(canvas, at, "a marker");
	page->dots += tooltip != NULL;
	page->shapes[page->count++] = (struct shape){{{at.x - r, at.y - r},
	                                              {at.x + r, at.y - r},
	                                              {at.x + r, at.y + r},
	                                              {at.x - r, at.y + r}}};
}

static void
record_bar(struct canvas *canvas, struct box box, uint32_t colour, const char *tooltip)
{
	(void)colour;
	((struct recorder *)canvas)->bars += tooltip != NULL;
	check_on_page(canvas, (struct point){box.left, box.top}, "a bar");
	check_on_page(canvas, (struct point){box.right, box.bottom}, "a bar");
}

static void
record_image(struct canvas *canvas, struct box box, const struct image *image)
{
	(void)image;
	record_bar(canvas, box, INK, NULL);
}

static void
record_text(struct canvas *canvas, struct point at, const char *text,
            const struct text_style *style)
{
	struct recorder *page = (struct recorder *)canvas;
	struct shape *shape = &page->shapes[page->count++];
	double width = canvas->text_width(canvas, text, style), left = -width * style->anchor / 2;
	double half = canvas->columns ? CELL_HEIGHT / 2.0 : 0.55 * style->size;
	double angle = -style->angle * M_PI / 180;

	snprintf(shape->text, sizeof shape->text, "\"%s\"", text);
	for (int i = 0; i < 4; i++) {
		double x = left + (i == 1 || i == 2) * width, y = i < 2 ? -half : half;

		shape->corners[i] = (struct point){at.x + x * cos(angle) - y * sin(angle),
		                                   at.y + x * sin(angle) + y * cos(angle)};
		check_on_page(canvas, shape->corners[i], shape->text);
	}
	if (canvas->columns)
		CHECK(fmod(at.x + left, CELL_WIDTH) == 0 && fmod(at.y - half, CELL_HEIGHT) == 0 &&
		          angle == 0,
		      "seed %d: %s is not on the cells", page->seed, shape->text);
}

/* Whether one of a's sides has all of b beyond it. */
static bool
is_beyond(const struct shape *a, const struct shape *b)
{
	for (int side = 0; side < 4; side++) {
		struct point from = a->corners[side], to = a->corners[(side + 1) % 4];
		double length = hypot(to.x - from.x, to.y - from.y);
		int beyond = 0;

		for (int i = 0; i < 4; i++)
			beyond += (to.x - from.x) * (b->corners[i].y - from.y) -
			              (to.y - from.y) * (b->corners[i].x - from.x) <=
			          0.1 * length;
		if (beyond == 4)
			return true;
	}
	return false;
}

static bool
are_far_apart(const struct shape *a, const struct shape *b)
{
	return a->bounds.right < b->bounds.left || b->bounds.right < a->bounds.left ||
	       a->bounds.bottom < b->bounds.top || b->bounds.bottom < a->bounds.top;
}

static void
check_overlaps(struct recorder *page)
{
	struct shape *end = page->shapes + page->count;

	for (struct shape *shape = page->shapes; shape < end; shape++) {
		struct box *box = &shape->bounds;

		*box = (struct box){INFINITY, INFINITY, -INFINITY, -INFINITY};
		for (const struct point *at = shape->corners; at < shape->corners + 4; at++)
			*box = (struct box){MIN(box->left, at->x), MIN(box->top, at->y),
			                    MAX(box->right, at->x), MAX(box->bottom, at->y)};
	}
	for (const struct shape *a = page->shapes; a < end; a++)
		for (const struct shape *b = page->shapes; *a->text && b < end; b++)
			if ((b < a || !*b->text) && !are_far_apart(a, b))
				CHECK(is_beyond(a, b) || is_beyond(b, a), "seed %d: %s touches %s",
				      page->seed, a->text, *b->text ? b->text : "a marker");
}

static bool
one_in(struct random *random, uint64_t count)
{
	return random_below(random, count) == 0;
}

static const char *
random_text(struct random *random, struct figure *figure)
{
	static const char *const pieces[] = {"gemm", " ",    "W",    "_kernel", "1024",
	                                     "行列", "ядро", " of ", "i"};
	struct buffer text = {0};

	for (size_t n = 1 + random_below(random, one_in(random, 8) ? 60 : 4); n > 0; n--)
		buffer_add_string(&text, pieces[random_below(random, LENGTH(pieces))]);
	const char *copy = arena_copy(&figure->arena, buffer_span(&text));

	buffer_free(&text);
	return copy;
}

static struct range
random_range(struct random *random, bool log)
{
	static const struct range ranges[] = {
	    {1, 100},        {5, 5},       {0.001, 0.002}, {1e15, 1e15 + 900},
	    {1e-300, 1e300}, {1, DBL_MAX}, {1e6, 9e6},     {5e-324, 1e-323},
	    {0, 0},          {-3, 8},      {-1e307, 1e307}};

	return ranges[random_below(random, LENGTH(ranges) - (log ? 3 : 0))];
}

static double
random_value(struct random *random, const struct axis *axis, struct range range)
{
	double share = random_unit(random);

	if (axis->kind == AXIS_CATEGORY)
		return (double)random_below(random, axis->category_count);
	if (axis->kind == AXIS_LOG)
		return MAX(MIN(pow(range.low, 1 - share) * pow(range.high, share), range.high),
		           range.low);
	return range.low + share * (range.high - range.low);
}

static struct axis
random_axis(struct random *random, struct figure *figure, bool named)
{
	struct axis axis = {one_in(random, 2) ? AXIS_LOG : AXIS_LINEAR,
	                    random_text(random, figure)};

	for (size_t n = named ? 1 + random_below(random, 30) : 0; n > 0; n--)
		figure_add_category(figure, &axis, random_text(random, figure));
	return axis;
}

static void
add_points(struct random *random, struct figure *figure, struct panel *panel)
{
	struct range x = random_range(random, panel->x.kind == AXIS_LOG),
	             y = random_range(random, panel->y.kind == AXIS_LOG);
	size_t count = 1 + random_below(random, 25);
	struct point *points = figure_points(figure, count);

	for (size_t i = 0; i < count; i++) {
		points[i].x = random_value(random, &panel->x, x);
		points[i].y = random_value(random, &panel->y, y);
		panel_add_dot(panel, (struct dot){points[i].x, points[i].y, palette_look(i)});
		if (i > 0 && one_in(random, 4))
			panel_add_interval(
			    panel, (struct interval){points[i].x, MIN(points[i].y, points[0].y),
			                             MAX(points[i].y, points[0].y), .colour = INK});
		if (one_in(random, 3))
			panel_add_note(panel,
			               (struct note){points[i], random_text(random, figure)});
		if (i > 0 && one_in(random, 6))
			panel_add_link(panel,
			               (struct link){points[i - 1], points[i], INK, true, "2.50×"});
	}
	panel_add_curve(panel,
	                (struct curve){points, MIN(count, 3), {INK}, .label = "DRAM 900 GB/s"});
}

static void
add_bars(struct random *random, struct panel *panel)
{
	struct range y = random_range(random, panel->y.kind == AXIS_LOG);
	int slots = 1 + (int)random_below(random, 3);

	for (size_t i = 0; i < panel->x.category_count; i++)
		for (int slot = 0; slot < slots; slot++)
			panel_add_bar(panel, (struct bar){i, random_value(random, &panel->y, y), 0,
			                                  slot, slots, INK, "12.5"});
}

static void
add_entries(struct random *random, struct figure *figure, struct entries *entries, size_t most)
{
	for (size_t n = random_below(random, most + 1); n > 0; n--)
		entries_add(entries,
		            (struct entry){random_text(random, figure),
		                           (enum swatch)random_below(random, SWATCH_INTERVAL + 1),
		                           palette_look(n), one_in(random, 9)});
}

static void
make_figure(struct random *random, struct figure *figure)
{
	bool named = one_in(random, 3), barred = named && !one_in(random, 3);
	struct axis x = random_axis(random, figure, named), y = random_axis(random, figure, false);

	figure->title = random_text(random, figure);
	figure->share_x = one_in(random, 2);
	figure->share_y = one_in(random, 2);
	figure->stacked = !figure->share_x && !figure->share_y && one_in(random, 2);
	figure->width = one_in(random, 3) ? (double)(200 + random_below(random, 900)) : 0;
	figure->height = one_in(random, 3) ? (double)(120 + random_below(random, 700)) : 0;
	add_entries(random, figure, &figure->legend, one_in(random, 3) ? 60 : 4);
	if (one_in(random, 4)) {
		struct range values = random_range(random, false);

		figure->colours = palette_scale(&figure->arena, (double[]){values.low, values.high},
		                                2, (struct scale_choice){{NAN, NAN}, NAN});
		figure->colours.label = random_text(random, figure);
	}
	add_entries(random, figure, &figure->subtitles, 1);
	add_entries(random, figure, &figure->footnotes, 1);
	for (size_t n = one_in(random, 2) ? 1 : 1 + random_below(random, 7); n > 0; n--) {
		struct panel *panel = figure_add_panel(
		    figure, one_in(random, 2) ? random_text(random, figure) : NULL);

		panel->x = x;
		panel->y = y;
		panel->aspect = !named && one_in(random, 6) ? 0.2 + 2 * random_unit(random) : 0;
		add_entries(random, figure, &panel->captions, 1);
		if (barred)
			add_bars(random, panel);
		else
			add_points(random, figure, panel);
	}
}

static void
check_figure(struct recorder *page, int seed)
{
	struct random random = {(uint64_t)seed};
	int columns = seed % 3 ? 0 : 40 + (int)random_below(&random, 140);
	struct figure figure = {0};
	size_t dots = 0, bars = 0;

	page->canvas = (struct canvas){
	    .can = columns ? (struct abilities){0} : (struct abilities){GRAPHIC_ABILITIES},
	    .columns = columns,
	    .rows = columns ? 24 : 0,
	    .text_width = columns ? cells_width : metrics_text_width,
	    .begin = record_begin,
	    .path = record_path,
	    .marker = record_marker,
	    .bar = record_bar,
	    .text = record_text,
	    .image = record_image,
	};
	page->seed = seed;
	page->count = page->dots = page->bars = 0;
	make_figure(&random, &figure);
	for (size_t i = 0; i < figure.panel_count; i++) {
		dots += figure.panels[i]->dot_count;
		bars += figure.panels[i]->bar_count;
	}
	struct composition outcome = compose_figure(&figure, &page->canvas);

	CHECK(page->dots == dots && page->bars == bars && outcome.outside == 0,
	      "seed %d: %zu of %zu dots, %zu of %zu bars, %zu outside", seed, page->dots, dots,
	      page->bars, bars, outcome.outside);
	CHECK(columns || !figure.width || page->width == figure.width, "seed %d: the width is %g",
	      seed, page->width);
	check_overlaps(page);
	figure_free(&figure);
}

int
main(int argc, char **argv)
{
	struct recorder *page = allocate(1, sizeof *page);
	long figures = argc > 1 ? strtol(argv[1], NULL, 10) : FIGURES;

	for (int seed = 0; seed < figures; seed++)
		check_figure(page, seed);
	free(page);
	return check_finish();
}
