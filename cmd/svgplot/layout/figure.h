/*
 * A picture, described in data space: panels with axes and marks, a legend, and lines of text.
 * A plot fills one in, and layout/compose.h decides where everything goes.
 *
 * Zero is the default for every member.  Strings and points are borrowed until the figure is
 * freed, so keep them in its arena if nothing else holds them.  Every coordinate must be finite,
 * and positive on a log axis.  On a category axis it is the category's position, from 0.
 */
#ifndef LAYOUT_FIGURE_H
#define LAYOUT_FIGURE_H

#include <math.h>

#include "base/arena.h"
#include "render/canvas.h"

struct range {
	double low, high;
};

/* The range, stretched if need be to hold the value.  {INFINITY, -INFINITY} holds none. */
static inline struct range
range_widen(struct range range, double value)
{
	return (struct range){MIN(range.low, value), MAX(range.high, value)};
}

/* Where a value lies along an axis: its logarithm, or its half, so that no difference overflows. */
static inline double
axis_measure(double value, bool is_log)
{
	return is_log ? log10(value) : value / 2;
}

/* The value that is this share of the way along the range, on a linear or a logarithmic scale. */
double range_at(struct range range, bool is_log, double share);

enum axis_kind { AXIS_LINEAR, AXIS_LOG, AXIS_CATEGORY };

/* The values that get ticks, and how they are written. */
enum tick_style {
	TICKS_ROUND, /* round numbers; powers of two on a log axis whose values all are */
	TICKS_BYTES, /* as 512 B or 4 MiB: powers of two, or on a linear axis their multiples */
	TICKS_TIME,  /* dates and times of day, on a linear axis of seconds since 1970 in UTC */
};

/* An axis stretches to hold the marks of its panel. */
struct axis {
	enum axis_kind kind;
	const char *label;
	bool whole;    /* only whole ticks; implied if every value is whole */
	bool tight;    /* no margin around the data */
	bool reversed; /* low at the top or the right.  Categories always read downwards */

	const char **categories; /* see figure_add_category */
	size_t category_count, category_capacity;
	double pitch;  /* from one category to the next one down, in units; 0 is the usual */
	int lanes;     /* how many marks other than bars stand side by side in a category */
	double widest; /* of the names; the layout sets this */

	enum tick_style ticks;
	const char *base_unit;     /* such as B/s, if round ticks show it with a prefix: 2 GB/s */
	const double *tick_values; /* rising; if set, the ticks are as many of these as fit */
	size_t tick_count;

	bool has_held, has_fixed;
	struct range held;  /* see axis_hold */
	struct range fixed; /* the ends, whatever the marks; one that is NaN stays free */

	/* If this label is set, room for it is kept beyond the value spare_after. */
	const char *spare_for;
	double spare_after;
};

/* The size of the largest marker, and of one with a tenth of its area. */
enum { LARGEST_SIZE = 120, MINOR_SIZE = 38 };

/* How a mark looks; layout/palette.h has one for each series. */
struct look {
	uint32_t colour;
	uint8_t shape; /* enum marker_shape */
	bool hollow, dashed;
	uint8_t size; /* a marker's radius in tenths of a unit, if its area stands for a value */
};

/* The tooltip has the name, which can be NULL, and then the coordinates. */
struct dot {
	double x, y;
	struct look look;
	const char *name;
	size_t id;     /* for the figure's describe */
	size_t others; /* how many more points it stands for, if the plot has thinned them */
};

/* One axis of its panel is of categories.  The tooltip has the name, else the category. */
struct bar {
	size_t category;
	double value;
	double base;     /* where it starts; 0 on a log axis is the axis's end */
	int slot, slots; /* its place among the bars that share the category, if several do */
	uint32_t colour;
	const char *label; /* at its end, if there is room; or NULL */
	const char *name;
	double part; /* the length of its far end that is set apart, by a pale tint */
	bool has_interval;
	struct range interval;   /* a whisker over its middle; a label stands past that */
	bool is_absent;          /* it has no value, so only its label is drawn */
	bool hollow;             /* only its outline is in the colour */
	bool described;          /* the name is its whole tooltip */
	bool stacked;            /* it is a segment of a stack; see panel_add_segment */
	const char *inner_label; /* written inside it, if there is room; or NULL */
};

/*
 * A whisker: a line with a cap at each end.  It runs along y from low to high, where x is `at`; or
 * along x if it is horizontal.  On a log axis, an end that is not positive is the frame's edge.
 */
struct interval {
	double at, low, high;
	bool horizontal;
	uint32_t colour;
	const char *name; /* for the tooltip, or NULL */
};

enum rectangle_kind {
	RECTANGLE_BAR,   /* of a histogram */
	RECTANGLE_BOX,   /* of a box plot; one axis of its panel is of categories */
	RECTANGLE_CELL,  /* of a heat map */
	RECTANGLE_BLOCK, /* of a timeline or a flame graph; its label is cut to fit */
};

#define BAR_TRANSPARENCY 0.45 /* of one that is translucent */

struct rectangle {
	enum rectangle_kind kind;
	struct range x, y;
	uint32_t colour;
	const char *tooltip;
	const char *label;      /* written in a cell if all the cells have room; or NULL */
	double median;          /* where a line crosses a box */
	bool translucent;       /* a bar that others may lie behind, on a canvas that can shade */
	const char *mark_class; /* of a block in SVG, such as "frame"; it needs a tooltip */
	uint32_t fill;          /* of a box */
};

/* A line through points, cut off at the frame. */
struct curve {
	const struct point *points;
	size_t count;
	struct look look;
	double width; /* in units; 0 is the usual */
	bool loose;   /* the axes do not stretch for it: a roof, a diagonal */
	bool filled;  /* a polygon, shaded in a pale tint of the colour */

	const char *label; /* along the longest stretch in sight; or NULL */
	double label_at;   /* the best place on that stretch, from 0 to 1 */
};

/* A thin line or an arrow between two dots. */
struct link {
	struct point from, to;
	uint32_t colour;
	bool arrow;
	const char *label;
	bool repeated; /* the legend has the label too, so it is left out of a tangle */
	uint8_t size;  /* of the dot at its head, as in a look */
};

/* Text near a point, where it hides nothing, with a leader if it has to stand far off. */
struct note {
	struct point at;
	const char *text;
	bool bold;
	uint8_t size; /* of the dot at that point, as in a look */
};

enum swatch {
	SWATCH_NONE,
	SWATCH_MARKER,
	SWATCH_LINE,
	SWATCH_LINE_AND_MARKER,
	SWATCH_TICK,
	SWATCH_BOX,
	SWATCH_PALE_BOX, /* the part of a bar that is set apart */
	SWATCH_HOLLOW_BOX,
	SWATCH_BAND,
	SWATCH_INTERVAL,
};

/* A line of a legend, or of text above or below the panels.  Only the text is required. */
struct entry {
	const char *text;
	enum swatch swatch;
	struct look look;
	bool heading;       /* it is bold, and in a legend starts a section */
	bool is_note;       /* among subtitles or captions: --no-notes moves it to standard error */
	const char *number; /* in a legend, in place of a swatch */
	const char *remark; /* in a legend, at the right */
};

struct entries {
	struct entry *items;
	size_t count, capacity;
};

struct colour_stop {
	double value;
	uint32_t colour;
};

/* Colours that stand for numbers.  Between two stops the colour changes evenly. */
struct colour_scale {
	const char *label;
	const struct colour_stop *stops; /* in rising order of value */
	size_t count;
	bool log, whole; /* as for an axis */

	/* The stops are the only values, so the bar has an equal band for each, and no gradient. */
	bool in_bands;
};

/* Makes a panel's dots on demand, since an array of millions would be too large. */
struct dot_source {
	struct dot (*make)(const void *context, size_t index, bool with_name);
	const void *context;
	bool transposed;
};

/* If x has more names than fit side by side, the layout turns the panel, or slants them. */
struct panel {
	const char *title;
	struct entries captions; /* between the title and the frame, wrapped to fit */
	struct axis x, y;
	bool bare; /* no frame, ticks, names or grid; y has categories, and each is y.pitch high */
	bool has_rules;    /* see panel_add_hline */
	bool turns_values; /* the labels of upright bars run upwards; the layout sets this */
	double aspect;     /* the frame's height over its width, if that matters */

	const struct image *image; /* or NULL */
	struct box image_box;      /* in data space; top is the y of its first row's upper edge */

	struct dot_source dot_source; /* if it is set, it gives all dot_count dots */
	struct dot *dots;
	struct bar *bars;
	struct curve *curves;
	struct link *links;
	struct note *notes;
	struct interval *intervals;
	struct rectangle *rectangles;
	size_t dot_count, bar_count, curve_count, link_count, note_count;
	size_t dot_capacity, bar_capacity, curve_capacity, link_capacity, note_capacity;
	size_t interval_count, interval_capacity, rectangle_count, rectangle_capacity;
};

struct figure {
	const char *title;
	struct entries subtitles, footnotes; /* wrapped to fit */
	struct entries legend;               /* beside or below the panels, never over them */
	struct colour_scale colours;         /* if it has stops, a colour bar stands at the right */

	struct panel **panels;
	size_t panel_count, panel_capacity;
	size_t columns;        /* of panels, at most; 0 makes a grid that is nearly square */
	bool stacked;          /* they differ in height, so they run down the columns, in no rows */
	bool share_x, share_y; /* one range for all panels; categories must then be the same */
	double width, height;  /* of the whole, in units; 0 suits the content */

	/* If set, this writes the rest of a dot's tooltip, in place of the coordinates. */
	void (*describe)(const void *context, const struct dot *dot, struct buffer *tooltip);
	const void *context;

	struct arena arena;
};

/* What the user should be told once a figure is drawn. */
struct composition {
	size_t outside;           /* marks beyond a fixed range */
	size_t unlabelled;        /* labels of points and links that found no room */
	size_t unlabelled_curves; /* labels of curves that found no room */
	size_t unvalued;          /* bars whose labels found no room */
	size_t misplaced; /* labels that are nearer another mark than their own, or hide a line */
	size_t unnamed;   /* bars and the like whose names were skipped on their axis */
	double height;    /* more than the figure asked for, if that was too little */
};

/* The panel never moves. */
struct panel *figure_add_panel(struct figure *figure, const char *title) NEVER_NULL;

/* Returns the new category's position. */
size_t figure_add_category(struct figure *figure, struct axis *axis, const char *name);

void figure_add_footnote(struct figure *figure, const char *format, ...) PRINTF_LIKE(2, 3);

/* A copy of the text, in the figure's arena. */
const char *figure_copy(struct figure *figure, struct span text) NEVER_NULL;

/* The same for a buffer's text.  The buffer is freed, and can be used again. */
const char *figure_take(struct figure *figure, struct buffer *text) NEVER_NULL;

/* Room for a curve's points, in the figure's arena. */
struct point *figure_points(struct figure *figure, size_t count) NEVER_NULL;

/* A copy of the points, in the figure's arena. */
const struct point *figure_copy_points(struct figure *figure, const struct point *points,
                                       size_t count) NEVER_NULL;

/* Leaves the figure empty and usable. */
void figure_free(struct figure *figure);

static inline struct dot
panel_dot(const struct panel *panel, size_t index, bool with_name)
{
	const struct dot_source *source = &panel->dot_source;

	if (!source->make)
		return panel->dots[index];
	struct dot dot = source->make(source->context, index, with_name);

	return source->transposed ? (struct dot){dot.y, dot.x, dot.look, dot.name} : dot;
}

void panel_add_dot(struct panel *panel, struct dot dot);
void panel_add_bar(struct panel *panel, struct bar bar);
void panel_add_curve(struct panel *panel, struct curve curve);
void panel_add_link(struct panel *panel, struct link link);
void panel_add_note(struct panel *panel, struct note note);
void panel_add_interval(struct panel *panel, struct interval interval);
void panel_add_rectangle(struct panel *panel, struct rectangle rectangle);

/*
 * Adds a segment of a stacked bar, from *end to *end + bar.value, and moves *end there.  *end is 0
 * for the first segment.  Give the last one the label of the whole stack.
 */
void panel_add_segment(struct panel *panel, struct bar bar, double *end);

/* Shades the area between two curves of `count` points each.  The axes stretch to hold it. */
void panel_add_band(struct figure *figure, struct panel *panel, const struct point *lower,
                    const struct point *upper, size_t count, uint32_t colour);

/*
 * A line across the whole frame at this y, or at this x, with the look, width and label of `style`.
 * Set the panel's axes first.  They stretch to hold the value.
 */
void panel_add_hline(struct figure *figure, struct panel *panel, double y, struct curve style);
void panel_add_vline(struct figure *figure, struct panel *panel, double x, struct curve style);

/* Whether the layout may swap the axes: no line runs along them, and it is not a heat map. */
bool panel_can_turn(const struct panel *panel);

/* Swaps x and y in a panel that has no links.  The figure keeps the new curves. */
void panel_transpose(struct figure *figure, struct panel *panel);

/* Makes the axis reach a value where there may be no mark. */
void axis_hold(struct axis *axis, double value);

void entries_add(struct entries *entries, struct entry entry);

#endif
