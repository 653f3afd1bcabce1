/* stepfind's points: a panel for each history that changed, worst first, with its steps named. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "layout/palette.h"
#include "number/date.h"
#include "number/median.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "schema/shorten.h"

enum { MOST_PANELS = 48, MOST_UNCHANGED = 6, MOST_NOTES = 4, HASH_SHOWN = 8 };

/* The speed-up of a count that fell to 0, whose cell is empty. */
#define ENDLESS 0x1p60

enum { X_NAME, Y_NAME, X, Y, LEVEL, SPEEDUP, VERDICT, UNIT, COLUMNS };

static const char *const column_names[COLUMNS] = {"x_name", "y_name",  "x",       "y",
                                                  "level",  "speedup", "verdict", "y_unit"};

/* A change of level, at the first point of the new one. */
struct change {
	size_t point;
	double speedup;
	bool is_drift;
	const char *x;
};

struct history {
	size_t number;      /* among the names */
	struct point *runs; /* x is NaN for text */
	double *levels;
	struct change *changes;
	size_t count, capacity, level_capacity, change_count, change_capacity;
	double speedup; /* of all its changes together */
	struct axis y_axis;
};

struct drawing {
	struct figure figure;
	struct map names;
	struct history *histories;
	size_t capacity;
	const char *x_name;
	bool has_text, has_dates, has_clipped;
};

static double
position_of(struct drawing *drawing, const struct batch *batch, size_t row, int column)
{
	double position = number_value(batch_try_number(batch, row, column));

	if (date_parse(batch_cell(batch, row, column), &position))
		drawing->has_dates = true;
	drawing->has_text |= isnan(position);
	return position;
}

/* A commit is known by the start of its hash, and a date or a file by its day, or else by name. */
static const char *
short_x(struct figure *figure, struct span x)
{
	size_t day = strlen("2026-01-01");
	double seconds;

	for (struct span folder; span_contains(x, "/") && span_split(&x, '/', &folder);)
		continue;
	for (size_t at = 0; at + day <= x.length; at++)
		if (date_parse((struct span){x.text + at, day}, &seconds))
			return figure_copy(figure, (struct span){x.text + at, day});
	if (x.length >= 20 && strspn(figure_copy(figure, x), "0123456789abcdef") == x.length)
		x.length = HASH_SHOWN;
	return figure_copy(figure, x);
}

static struct history *
history_of(struct drawing *drawing, const struct table *table, const struct batch *batch,
           size_t row, const int *columns)
{
	size_t known = drawing->names.count;
	size_t number = groups_add_row(&drawing->names, table, batch, row, columns[X_NAME]);

	if (number < known)
		return &drawing->histories[number];
	struct span name = batch_cell(batch, row, columns[Y_NAME]);
	struct value_unit unit = {FORM_NUMBER, .is_of_rows = true};

	snprintf(unit.name, sizeof unit.name, "%.*s",
	         SPAN_ARGS(span_is(name, "seconds")
	                       ? span_of("s")
	                       : batch_optional_cell(batch, row, columns[UNIT])));
	if (span_is(span_of(unit.name), "s") && span_is_listed(name, "value seconds"))
		name = span_of("time");
	else if (span_ends(span_of(unit.name), "/s") && span_is(name, "value"))
		name = span_of("rate");
	unit.is_bytes = span_is(span_of(unit.name), "B");
	struct axis axis =
	    values_axis(&drawing->figure, &unit, figure_copy(&drawing->figure, name), false);

	drawing->x_name = figure_copy(&drawing->figure, batch_cell(batch, row, columns[X_NAME]));
	APPEND(drawing->histories, known, drawing->capacity,
	       (struct history){number, .speedup = 1, .y_axis = axis});
	return &drawing->histories[number];
}

static void
read_point(struct drawing *drawing, struct history *history, struct batch *batch, size_t row,
           const int *columns)
{
	struct point run = {position_of(drawing, batch, row, columns[X]),
	                    batch_real(batch, row, columns[Y])};
	struct span verdict = batch_cell(batch, row, columns[VERDICT]);
	double speedup = fmax(fmin(batch_real(batch, row, columns[SPEEDUP]), ENDLESS), 1 / ENDLESS);
	size_t point = history->count;

	drawing->has_text |= point > 0 && run.x < history->runs[point - 1].x; /* as versions do */
	if (verdict.length && point > 0) {
		APPEND(
		    history->changes, history->change_count, history->change_capacity,
		    (struct change){point, speedup, span_is(verdict, "drift"),
		                    short_x(&drawing->figure, batch_cell(batch, row, columns[X]))});
		history->speedup = fmax(fmin(history->speedup * speedup, DBL_MAX), DBL_MIN);
	}
	APPEND(history->levels, point, history->level_capacity,
	       batch_real(batch, row, columns[LEVEL]));
	APPEND(history->runs, history->count, history->capacity, run);
}

static void
read_histories(struct plot *plot, struct drawing *drawing)
{
	int columns[COLUMNS];

	for (int i = 0; i < COLUMNS; i++)
		columns[i] = (i == UNIT ? table_find : table_require)(plot->table, column_names[i]);

	for (struct batch *batch; (batch = table_next(plot->table));)
		for (size_t row = 0; row < batch->rows; row++)
			if (plot_can_draw(plot, batch, row, batch_real(batch, row, columns[Y]),
			                  false))
				read_point(drawing,
				           history_of(drawing, plot->table, batch, row, columns),
				           batch, row, columns);
}

static int
by_slowdown(const void *left, const void *right)
{
	const struct history *a = left, *b = right;

	if ((a->change_count > 0) != (b->change_count > 0))
		return a->change_count ? -1 : 1;
	return a->speedup != b->speedup ? COMPARE(a->speedup, b->speedup)
	                                : COMPARE(a->number, b->number);
}

static uint32_t
colour_of(double speedup)
{
	return palette_colour(speedup < 1 ? 1 : 0);
}

static const char *
describe(struct figure *figure, double speedup, bool is_size)
{
	double factor = speedup < 1 ? 1 / speedup : speedup;
	const char *way = speedup < 1 ? (is_size ? "worse" : "slower")
	                  : is_size   ? "better"
	                              : "faster";

	if (factor >= ENDLESS)
		return way;
	if (factor >= 2)
		return arena_format(&figure->arena, "%s× %s",
		                    number_text(factor, factor < 10 ? 2 : 3).text, way);
	return arena_format(&figure->arena, "%s%% %s", number_text(100 * (factor - 1), 2).text,
	                    way);
}

/* Room for the levels and the usual runs.  A spike beyond that would flatten the steps. */
static struct range
usual_range(const struct history *history)
{
	struct range levels = {INFINITY, -INFINITY}, runs = levels;
	double *misses = allocate(history->count, sizeof *misses);

	for (size_t i = 0; i < history->count; i++) {
		double level = isnan(history->levels[i]) ? history->runs[i].y : history->levels[i];

		levels = range_widen(levels, level);
		runs = range_widen(runs, history->runs[i].y);
		misses[i] = fabs(history->runs[i].y - level);
	}
	double room = fmax(fmax(levels.high - levels.low, levels.high / 20),
	                   8 * median_of(misses, history->count));

	free(misses);
	return (struct range){fmax(runs.low, levels.low - room),
	                      fmin(runs.high, levels.high + room)};
}

static void
draw_runs(struct drawing *drawing, struct panel *panel, const struct history *history)
{
	struct range range = usual_range(history);

	for (const struct point *run = history->runs; run < history->runs + history->count; run++) {
		double y = fmin(fmax(run->y, range.low), range.high);
		struct dot dot = {run->x, y, {GREY, .size = 16}};

		if (y != run->y) {
			dot.look = (struct look){GREY, y < run->y ? MARKER_TRIANGLE : MARKER_WEDGE,
			                         .hollow = true, .size = 26};
			dot.name = arena_format(&drawing->figure.arena, "off the scale at %s",
			                        number_text(run->y, 4).text);
			drawing->has_clipped = true;
		}
		panel_add_dot(panel, dot);
	}
}

/* The line has a corner on each side of a change.  A step stands at the new level's first x. */
static void
draw_level(struct figure *figure, struct panel *panel, const struct history *history)
{
	struct point *points = figure_points(figure, 2 * history->count);
	const struct change *change = history->changes, *end = change + history->change_count;
	size_t count = 0;

	for (size_t i = 0; i < history->count && !isnan(history->levels[i]); i++) {
		const double *level = &history->levels[i];
		bool is_changed = change < end && change->point == i;

		if (is_changed && !change->is_drift)
			points[count++] = (struct point){history->runs[i].x, level[-1]};
		if (i == 0 || i + 1 == history->count || level[-1] != *level || level[1] != *level)
			points[count++] = (struct point){history->runs[i].x, *level};
		change += is_changed;
	}
	if (count)
		panel_add_curve(panel, (struct curve){points, count, {INK}, 1.3});
}

static double
size_of(const struct change *change)
{
	return fmax(change->speedup, 1 / change->speedup);
}

/* Only the largest few are named. */
static void
draw_changes(struct drawing *drawing, struct panel *panel, const struct history *history)
{
	struct figure *figure = &drawing->figure;
	double *sizes = allocate(history->change_count + 1, sizeof *sizes);
	size_t notes = 0;

	for (size_t i = 0; i < history->change_count; i++)
		sizes[i] = -size_of(&history->changes[i]);
	sort_doubles(sizes, history->change_count);
	for (size_t i = 0; i < history->change_count; i++) {
		const struct change *change = &history->changes[i];
		struct point at = {history->runs[change->point].x, history->levels[change->point]};
		struct look look = {colour_of(change->speedup),
		                    change->speedup < 1 ? MARKER_DIAMOND : MARKER_SQUARE};
		const char *text = arena_format(
		    &figure->arena, change->is_drift ? "drifted %s until %s" : "%s at %s",
		    describe(figure, change->speedup, panel->y.ticks == TICKS_BYTES), change->x);

		if (isnan(at.y))
			continue;
		panel_add_dot(panel, (struct dot){at.x, at.y, look, text});
		if (-size_of(change) <= sizes[MIN(history->change_count, MOST_NOTES) - 1] &&
		    notes++ < MOST_NOTES)
			entries_add(&panel->captions, (struct entry){text, SWATCH_MARKER, look});
	}
	free(sizes);
}

static void
draw_history(struct drawing *drawing, struct history *history, const char *name, double aspect)
{
	struct figure *figure = &drawing->figure;
	struct panel *panel = figure_add_panel(figure, name);

	for (size_t i = 0; drawing->has_text && i < history->count; i++)
		history->runs[i].x = (double)i + 1;
	panel->x.label = drawing->has_text
	                     ? arena_format(&figure->arena, "%s, counted in order", drawing->x_name)
	                     : drawing->x_name;
	panel->x.ticks = drawing->has_dates && !drawing->has_text ? TICKS_TIME : TICKS_ROUND;
	panel->y = history->y_axis;
	panel->aspect = aspect;
	draw_runs(drawing, panel, history);
	draw_level(figure, panel, history);
	draw_changes(drawing, panel, history);
}

/* A long name such as pkg.Class.method loses its qualifiers, unless that makes two alike. */
static const char **
name_panels(struct drawing *drawing, size_t shown)
{
	struct map whole = {0}, unqualified = {0};

	for (size_t i = 0; i < shown; i++) {
		struct span name = drawing->names.keys[drawing->histories[i].number];
		size_t start = name.length > SHORTEN_LONGEST ? strcspn(name.text, " <([") : 0;

		while (start &&
		       !(strchr(".:", name.text[start - 1]) && ascii_is_letter(name.text[start])))
			start--;
		map_add(&whole, name);
		map_add(&unqualified, span_after(name, start));
	}
	const char **names =
	    groups_own_names(&drawing->figure, unqualified.count == shown ? &unqualified : &whole);

	map_free(&whole);
	map_free(&unqualified);
	return names;
}

static void
add_summary(struct drawing *drawing, size_t changed, size_t shown)
{
	struct figure *figure = &drawing->figure;
	static const char *const endings[] = {"slower", "faster", "within 2% of the start"};
	size_t count = drawing->names.count, ended[LENGTH(endings)] = {0};
	const char *text = changed
	                       ? arena_format(&figure->arena, "%zu of %zu changed:", changed, count)
	                       : "No step or drift was found";

	for (const struct history *at = drawing->histories; at < drawing->histories + changed; at++)
		ended[at->speedup < 0.98 ? 0 : at->speedup > 1.02 ? 1 : 2]++;
	for (size_t i = 0, listed = 0; i < LENGTH(endings); i++)
		if (ended[i])
			text = arena_format(&figure->arena,
			                    listed++ ? "%s, %zu %s" : "%s %zu ended %s", text,
			                    ended[i], endings[i]);
	if (count > 1 || !changed)
		entries_add(&figure->subtitles,
		            (struct entry){arena_format(
		                &figure->arena, "%s.%s", text,
		                shown > 1 && changed ? " The worst come first." : "")});
	if (shown < (changed ? changed : count))
		figure_add_footnote(figure, "Only %zu of %zu fit; choose others with csvderive -w.",
		                    shown, changed ? changed : count);
	entries_add(&figure->legend, (struct entry){"run", SWATCH_MARKER, {GREY, .size = 16}});
	if (drawing->has_clipped)
		entries_add(&figure->legend,
		            (struct entry){"off the scale",
		                           SWATCH_MARKER,
		                           {GREY, MARKER_TRIANGLE, .hollow = true, .size = 26}});
	entries_add(&figure->legend, (struct entry){"level", SWATCH_LINE, {INK}});
}

static void
draw_steps(struct plot *plot)
{
	struct drawing drawing = {.figure = {"Changes in the history"}};
	size_t changed = 0;

	read_histories(plot, &drawing);
	size_t count = drawing.names.count;

	plot_require_marks(plot, count, "a y");
	qsort(drawing.histories, count, sizeof *drawing.histories, by_slowdown);
	while (changed < count && drawing.histories[changed].change_count)
		changed++;
	size_t shown =
	    MIN(changed ? changed : MIN(count, MOST_UNCHANGED), plot->can.shade ? MOST_PANELS : 1);

	const char **names = groups_are_named(&drawing.names) ? name_panels(&drawing, shown) : NULL;

	drawing.figure.columns = shown <= 2 ? 1 : shown <= 6 ? 2 : 4;
	for (size_t i = 0; i < shown; i++)
		draw_history(&drawing, &drawing.histories[i], names ? names[i] : NULL,
		             plot->can.shade ? 0.5 : 0.25);
	add_summary(&drawing, changed, shown);
	plot_save(plot, &drawing.figure, NULL);
	for (size_t i = 0; i < count; i++) {
		free(drawing.histories[i].runs);
		free(drawing.histories[i].levels);
		free(drawing.histories[i].changes);
	}
	free(drawing.histories);
	map_free(&drawing.names);
}

const struct plot_kind steps_kind = {"steps", "x_name y_name x y level speedup verdict", NULL,
                                     draw_steps};
