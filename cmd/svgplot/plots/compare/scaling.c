/* scalefit's table: the measurement and the efficiency against x, with the law and its band. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "number/elementary.h"
#include "number/median.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "schema/outputs/law.h"

enum { STEPS = 12, MOST_LABELS = 4 };

enum { X, MEDIAN, LEAST, MOST, SPEEDUP, EFFICIENCY, FIT, LOW, HIGH, NUMBERS };

static const char *const number_columns[NUMBERS] = {
    "x", "median", "min", "max", "speedup", "efficiency_pct", "fit", "low", "high"};

/* A prediction has no median. */
struct scale {
	double of[NUMBERS];
};

struct study {
	struct scale *scales;
	size_t count, capacity;
	struct law law;
	const struct scale *base; /* the first that was measured, or NULL */
	int ideal_power; /* of x in an ideal y: -1, 0 under weak scaling, or 1 for a rate */
};

struct drawing {
	struct figure figure;
	struct panel *values, *efficiency;
	struct map groups;
	struct study studies[PALETTE_COLOURS];
	size_t marks;
	bool has_ideal, has_whisker, has_law, has_prediction;
};

static void
read_scale(struct plot *plot, struct drawing *drawing, struct batch *batch, size_t row,
           const int *columns)
{
	struct table *table = plot->table;
	int x_name = table_require(table, "x_name");
	size_t group = groups_add_row(&drawing->groups, table, batch, row, x_name);
	struct scale scale;

	for (int i = 0; i < NUMBERS; i++) {
		scale.of[i] = batch_real(batch, row, columns[i]);
		scale.of[i] = scale.of[i] > 0 || i == X ? scale.of[i] : NAN;
	}
	if (group >= PALETTE_COLOURS || !plot_can_draw(plot, batch, row, scale.of[X], true) ||
	    !plot_can_draw(plot, batch, row, fmax(scale.of[MEDIAN], scale.of[FIT]), true))
		return;
	struct study *study = &drawing->studies[group];

	APPEND(study->scales, study->count, study->capacity, scale);
	study->law = law_parse(batch_optional_cell(batch, row, table_find(table, "law")));
	if (drawing->marks++)
		return;
	drawing->values->x.label = figure_copy(&drawing->figure, batch_cell(batch, row, x_name));
	drawing->values->y.label =
	    figure_copy(&drawing->figure, batch_cell(batch, row, table_require(table, "y_name")));
}

static void
read_studies(struct plot *plot, struct drawing *drawing)
{
	int columns[NUMBERS];

	for (int i = 0; i < NUMBERS; i++)
		columns[i] = table_find(plot->table, number_columns[i]);
	for (struct batch *batch; (batch = table_next(plot->table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_scale(plot, drawing, batch, row, columns);
}

static int
by_x(const void *left, const void *right)
{
	double a = ((const struct scale *)left)->of[X], b = ((const struct scale *)right)->of[X];

	return COMPARE(a, b);
}

/* The table does not say whether y is a rate or the scaling weak, but its last run shows both. */
static void
find_ideal(struct study *study)
{
	const struct scale *last = NULL;

	qsort(study->scales, study->count, sizeof *study->scales, by_x);
	for (const struct scale *s = study->scales; s < study->scales + study->count; s++) {
		if (s->of[MEDIAN] > 0 && s->of[SPEEDUP] > 0 && s->of[EFFICIENCY] > 0) {
			study->base = study->base ? study->base : s;
			last = s;
		}
	}
	if (!last || last == study->base) {
		study->base = NULL;
		return;
	}
	const double *from = study->base->of, *to = last->of;
	bool is_rate = (to[SPEEDUP] - from[SPEEDUP]) * (to[MEDIAN] - from[MEDIAN]) > 0;
	double loss = (from[EFFICIENCY] / from[SPEEDUP]) / (to[EFFICIENCY] / to[SPEEDUP]);

	study->ideal_power = is_rate ? 1 : loss > sqrt(to[X] / from[X]) ? -1 : 0;
}

static double
ideal_at(const struct study *study, double x)
{
	const double *base = study->base->of;
	double share = study->ideal_power > 0 ? 100 / base[EFFICIENCY] : base[EFFICIENCY] / 100;

	return base[MEDIAN] * share * elementary_pow(x / base[X], study->ideal_power);
}

static void
draw_ideal(struct drawing *drawing, const struct study *study, uint32_t colour)
{
	struct point *ends = figure_points(&drawing->figure, 2);

	for (int i = 0; i < 2; i++) {
		ends[i].x = (i ? &study->scales[study->count - 1] : study->base)->of[X];
		ends[i].y = ideal_at(study, ends[i].x);
		if (!(ends[i].y > 0 && isfinite(ends[i].y)))
			return;
	}
	panel_add_curve(drawing->values,
	                (struct curve){ends, 2, {colour, .dashed = true}, 1, .loose = true});
	drawing->has_ideal = true;
}

/* Part of the way from a to b, on a logarithmic axis. */
static double
between(double a, double b, double share)
{
	return elementary_exp(elementary_log(a) * (1 - share) + elementary_log(b) * share);
}

/* Between two rows the law is evaluated, and the band keeps its proportion to it. */
static void
draw_law(struct drawing *drawing, const struct study *study, uint32_t colour)
{
	struct figure *figure = &drawing->figure;
	size_t room = (STEPS + 1) * study->count, count = 0;
	struct point *fits = figure_points(figure, 3 * room), *lows = fits + room,
	             *highs = lows + room;

	for (size_t i = 0; i + 1 < study->count; i++) {
		const double *a = study->scales[i].of, *b = study->scales[i + 1].of;

		if (isnan(a[FIT] + a[LOW] + a[HIGH] + b[FIT] + b[LOW] + b[HIGH]))
			continue;
		for (int step = count > 0; step <= STEPS; step++, count++) {
			double share = (double)step / STEPS, x = between(a[X], b[X], share);
			double straight = between(a[FIT], b[FIT], share),
			       exact = law_at(&study->law, x);
			double bend =
			    exact > straight / 10 && exact < straight * 10 ? exact / straight : 1;

			fits[count] = (struct point){x, straight * bend};
			lows[count] = (struct point){x, between(a[LOW], b[LOW], share) * bend};
			highs[count] = (struct point){x, between(a[HIGH], b[HIGH], share) * bend};
		}
	}
	if (!count)
		return;
	panel_add_band(figure, drawing->values, lows, highs, count, colour);
	panel_add_curve(drawing->values, (struct curve){fits, count, {colour}});
	drawing->has_law = true;
}

static void
draw_value(struct drawing *drawing, const double *of, struct look look, const char *name)
{
	double y = look.hollow ? of[FIT] : of[MEDIAN];

	if (of[MOST] > of[LEAST]) {
		panel_add_interval(drawing->values, (struct interval){of[X], of[LEAST], of[MOST],
		                                                      false, look.colour, name});
		drawing->has_whisker = true;
	}
	panel_add_dot(drawing->values, (struct dot){of[X], y, look, name});
	drawing->has_prediction |= look.hollow;
	if (look.hollow && drawing->groups.count <= MOST_LABELS)
		panel_add_note(
		    drawing->values,
		    (struct note){{of[X], y}, notation_value(&drawing->figure.arena, y)});
}

/* A predicted efficiency is that of the fit. */
static double
efficiency_of(const struct study *study, const double *of)
{
	if (!isnan(of[MEDIAN]) || !study->base)
		return of[EFFICIENCY];
	double ratio = of[FIT] / ideal_at(study, of[X]);

	return study->ideal_power > 0 ? 100 * ratio : 100 / ratio;
}

static void
draw_study(struct drawing *drawing, struct study *study, struct look look, const char *name)
{
	struct point *measured = figure_points(&drawing->figure, study->count);
	size_t count = 0;

	find_ideal(study);
	draw_law(drawing, study, look.colour);
	if (study->base)
		draw_ideal(drawing, study, drawing->groups.count > 1 ? look.colour : GREY);
	for (const struct scale *s = study->scales; s < study->scales + study->count; s++) {
		struct point point = {s->of[X], efficiency_of(study, s->of)};

		look.hollow = isnan(s->of[MEDIAN]);
		draw_value(drawing, s->of, look, name);
		if (!isfinite(point.y))
			continue;
		panel_add_dot(drawing->efficiency, (struct dot){point.x, point.y, look, name});
		if (!look.hollow)
			measured[count++] = point;
	}
	panel_add_curve(drawing->efficiency, (struct curve){measured, count, {look.colour}});
}

/* The ticks are the scales themselves, since those are what people ask for. */
static void
tick_scales(struct drawing *drawing)
{
	double *ticks = arena_allocate(&drawing->figure.arena, drawing->marks * sizeof *ticks);
	size_t count = 0;

	for (const struct study *s = drawing->studies; s < drawing->studies + PALETTE_COLOURS; s++)
		for (size_t i = 0; i < s->count; i++)
			ticks[count++] = s->scales[i].of[X];
	drawing->values->x.tick_values = ticks;
	drawing->values->x.tick_count = sort_distinct(ticks, count);
	drawing->efficiency->x = drawing->values->x;
}

static void
add_key(struct drawing *drawing, bool shades)
{
	struct entries *legend = &drawing->figure.legend;
	uint32_t colour = drawing->groups.count > 1 ? GREY : palette_colour(0);

	entries_add(legend, (struct entry){"median", SWATCH_MARKER, {colour}});
	if (drawing->has_whisker)
		entries_add(legend, (struct entry){"min to max", SWATCH_INTERVAL, {colour}});
	if (drawing->has_prediction)
		entries_add(legend,
		            (struct entry){"predicted", SWATCH_MARKER, {colour, .hollow = true}});
	if (drawing->has_law)
		entries_add(legend, (struct entry){"law", SWATCH_LINE, {colour}});
	if (drawing->has_law && shades)
		entries_add(legend, (struct entry){"likely range", SWATCH_BAND, {colour}});
	if (drawing->has_ideal)
		entries_add(legend, (struct entry){"ideal", SWATCH_LINE, {GREY, .dashed = true}});
}

/* Each group's law under the title is its key too, unless --no-notes moves the laws out. */
static void
add_subtitle(struct drawing *drawing, size_t group, struct look look, const char *name)
{
	const struct law *law = &drawing->studies[group].law;
	struct buffer text = {0};

	if (name)
		buffer_format(&text, law->count ? "%s: " : "%s", name);
	if (law->count) {
		buffer_format(&text, "%s = ", drawing->values->y.label);
		law_spell(&text, law, drawing->values->x.label, 3);
	}
	if (text.length)
		entries_add(&drawing->figure.subtitles,
		            (struct entry){figure_take(&drawing->figure, &text),
		                           name ? SWATCH_MARKER : SWATCH_NONE, look,
		                           .is_note = true});
}

static void
draw_scaling(struct plot *plot)
{
	struct drawing drawing = {.figure = {"Scaling", .share_x = true, .columns = 2}};
	struct figure *figure = &drawing.figure;

	drawing.values = figure_add_panel(figure, NULL);
	drawing.efficiency = figure_add_panel(figure, NULL);
	drawing.values->x.kind = drawing.values->y.kind = AXIS_LOG;
	drawing.efficiency->y =
	    (struct axis){AXIS_LINEAR, "Efficiency (%)", .has_fixed = true, .fixed = {0, NAN}};
	read_studies(plot, &drawing);
	plot_require_marks(plot, drawing.marks, "an x and a median");

	tick_scales(&drawing);
	panel_add_hline(figure, drawing.efficiency, 100,
	                (struct curve){.look = {GREY, .dashed = true}, .width = 1});
	const char **names =
	    groups_are_named(&drawing.groups) ? groups_names(figure, &drawing.groups) : NULL;
	const size_t *places =
	    groups_places(figure, &drawing.groups, &plot->settings->series_order);
	size_t count = MIN(drawing.groups.count, PALETTE_COLOURS);
	const size_t *order = groups_in_order(figure, places, count);

	for (size_t next = 0; next < count; next++) {
		size_t i = order[next];
		struct look look = palette_look(places[i]);
		const char *name = names ? names[i] : NULL;

		if (!drawing.studies[i].count)
			continue;
		draw_study(&drawing, &drawing.studies[i], look, name);
		add_subtitle(&drawing, i, look, name);
		if (name && plot->settings->no_notes)
			entries_add(&figure->legend, (struct entry){name, SWATCH_MARKER, look});
		free(drawing.studies[i].scales);
	}
	add_key(&drawing, plot->can.shade);
	if (drawing.groups.count > PALETTE_COLOURS)
		figure_add_footnote(figure,
		                    "The first %d of %zu groups; choose others with csvderive -w.",
		                    PALETTE_COLOURS, drawing.groups.count);
	plot_save(plot, figure, NULL);
	map_free(&drawing.groups);
}

const struct plot_kind scaling_kind = {"scaling", "x_name y_name x median efficiency_pct fit",
                                       "series-order", draw_scaling};
