/*
 * A device's ceilings.  Each bandwidth rises to the highest peak, and each peak reaches left to the
 * highest bandwidth.  The stretches that rows are measured against are bold, and the rest dashed.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/palette.h"
#include "plots/roofline/chart.h"
#include "schema/presets.h"

#define FAR_LEFT 1e-270 /* intensities off any sensible page */
#define FAR_RIGHT 1e308

enum { MOST_LABELLED_IN_TERMINAL = 2 }; /* of a kind; with more, a label could be any line's */

enum { MOST_NAMED = 8 }; /* of the user's own ceilings, in a footnote */

enum ceiling_kind { COMPUTE, MEMORY, CEILING_KINDS };

/* Ceilings of one kind with the same figure are one line. */
struct ceiling {
	double value;
	struct names names;
	double partner; /* the highest ceiling of the other kind that rows use with it, or 0 */
	bool used;
};

struct device {
	struct chart *chart;
	struct panel *panel;
	struct ceiling *ceilings[CEILING_KINDS];
	size_t counts[CEILING_KINDS], capacities[CEILING_KINDS];
	double top[CEILING_KINDS];
};

static double
ridge_of(double tflops, double gbps)
{
	return 1000 * tflops / gbps;
}

static void
note_ceiling(struct device *device, enum ceiling_kind kind, const struct roof *roof)
{
	double value = kind == COMPUTE ? roof->tflops : roof->gbps;
	const char *name = kind == COMPUTE ? roof->compute : roof->memory;
	size_t at = 0;

	if (isnan(value))
		return;
	while (at < device->counts[kind] && device->ceilings[kind][at].value != value)
		at++;
	if (at == device->counts[kind])
		APPEND(device->ceilings[kind], device->counts[kind], device->capacities[kind],
		       (struct ceiling){value});
	struct ceiling *ceiling = &device->ceilings[kind][at];

	if (*name && names_index(&ceiling->names, name) < 0)
		names_add(&ceiling->names, span_of(name));
	if (roof->rows)
		ceiling->partner =
		    fmax(ceiling->partner, kind == COMPUTE ? roof->gbps : roof->tflops);
	ceiling->used |= roof->rows > 0;
	device->top[kind] = MAX(device->top[kind], value);
}

static const char *
label_of(struct chart *chart, enum ceiling_kind kind, const struct ceiling *ceiling)
{
	struct buffer label = {0};

	for (size_t i = 0; i < MIN(ceiling->names.count, 3); i++)
		buffer_add_item(&label, series_style_spelling(
		                            chart, excerpt(span_of(ceiling->names.items[i])).text));
	buffer_format(&label, "%s%s %s",
	              ceiling->names.count > 3 ? ", … "
	              : label.length           ? " "
	                                       : "",
	              number_text(ceiling->value * (kind == COMPUTE ? chart->scale : 1), 5).text,
	              kind == COMPUTE ? chart->unit : "GB/s");
	return figure_take(&chart->figure, &label);
}

static void
add_curve(struct device *device, const struct point *corners, size_t count, struct curve curve)
{
	struct point *points = figure_points(&device->chart->figure, count);

	for (size_t i = 0; i < count; i++)
		points[i] = (struct point){corners[i].x, corners[i].y * device->chart->scale};
	curve.points = points;
	curve.count = count;
	curve.loose = true;
	panel_add_curve(device->panel, curve);
}

/* Where the ceiling meets one of the other kind; with none, it runs on off the page. */
static struct point
meeting(enum ceiling_kind kind, double value, double other)
{
	if (kind == COMPUTE)
		return (struct point){other > 0 ? ridge_of(value, other) : FAR_LEFT, value};
	other = other > 0 ? other : 1e200;
	return (struct point){ridge_of(other, value), other};
}

static struct point
far_end(enum ceiling_kind kind, double value)
{
	return kind == COMPUTE ? (struct point){FAR_RIGHT, value}
	                       : (struct point){FAR_LEFT, FAR_LEFT * value / 1000};
}

static void
spare_room_for(struct chart *chart, const char *label)
{
	struct axis *x = &chart->figure.panels[0]->x;

	if (x->has_held && (!x->spare_for || strlen(label) > strlen(x->spare_for)))
		x->spare_for = label;
}

static bool
are_listed(const struct device *device, enum ceiling_kind kind)
{
	return !device->chart->plot->can.detail && device->counts[kind] > MOST_LABELLED_IN_TERMINAL;
}

static int
compare_ceilings(const void *first, const void *second)
{
	const struct ceiling *a = first, *b = second;

	return COMPARE(b->value, a->value);
}

static void
list_ceilings(struct device *device, enum ceiling_kind kind)
{
	struct chart *chart = device->chart;
	struct buffer list = {0};

	qsort(device->ceilings[kind], device->counts[kind], sizeof(struct ceiling),
	      compare_ceilings);
	buffer_format(&list, "%s, from the top", kind == COMPUTE ? "Peaks" : "Slopes");
	for (size_t i = 0; i < device->counts[kind]; i++)
		buffer_format(&list, "%c %s", i ? ';' : ':',
		              label_of(chart, kind, &device->ceilings[kind][i]));
	entries_add(&device->panel->captions, (struct entry){figure_take(&chart->figure, &list)});
}

static void
draw_ceiling(struct device *device, enum ceiling_kind kind, const struct ceiling *ceiling)
{
	struct curve faint = {.look = {GREY, .dashed = true}, .width = 1};
	double top = device->top[!kind];
	double partner = ceiling->used && ceiling->partner > 0 ? ceiling->partner : top;
	struct point corner = meeting(kind, ceiling->value, partner);
	struct curve curve = faint;

	if (ceiling->used) {
		uint32_t colour =
		    ceiling->names.count == 1
		        ? series_style_ceiling_colour(device->chart, ceiling->names.items[0])
		        : 0;

		curve = (struct curve){.look = {colour ? colour : INK}, .width = 2};
	}
	curve.label = are_listed(device, kind) ? NULL : label_of(device->chart, kind, ceiling);
	curve.label_at = kind == COMPUTE ? 0 : 0.55;
	if (kind == COMPUTE && curve.label)
		spare_room_for(device->chart, curve.label);
	if (partner < top)
		add_curve(device, (struct point[]){corner, meeting(kind, ceiling->value, top)}, 2,
		          faint);

	/* A step round the corner gives the two lines a proper joint. */
	struct point past = {corner.x * (kind == COMPUTE ? 0.998 : 1.002),
	                     corner.y * (kind == COMPUTE ? 0.998 : 1)};

	add_curve(device, (struct point[]){far_end(kind, ceiling->value), corner, past}, 3, curve);
}

static void
draw_shade(struct device *device)
{
	double peak = device->top[COMPUTE], bandwidth = device->top[MEMORY];

	if (peak == 0 || bandwidth == 0)
		return;
	struct point corners[] = {far_end(MEMORY, bandwidth),
	                          meeting(MEMORY, bandwidth, peak),
	                          far_end(COMPUTE, peak),
	                          {FAR_RIGHT, 1e305},
	                          {FAR_LEFT, 1e305}};

	add_curve(device, corners, LENGTH(corners), (struct curve){.look = {GREY}, .filled = true});
}

static bool
has_ridge(const struct roof *roof)
{
	return !isnan(roof->tflops + roof->gbps);
}

/* Of two roofs with as many rows, the one of main memory is the usual one. */
static bool
is_more_used(const struct roof *roof, const struct roof *other)
{
	return !other || roof->rows > other->rows ||
	       (roof->rows == other->rows && roof->gbps < other->gbps);
}

static void
draw_ridge(struct device *device, size_t number)
{
	struct chart *chart = device->chart;
	const struct roof *usual = NULL;

	for (const struct roof *roof = chart->roofs; roof < chart->roofs + chart->roof_count;
	     roof++)
		if (roof->device == number && has_ridge(roof) && is_more_used(roof, usual))
			usual = roof;
	if (!usual)
		return;
	double ridge = ridge_of(usual->tflops, usual->gbps);
	struct curve curve = {.look = {GREY, .dashed = true}, .width = 0.7};

	curve.label = arena_format(&chart->figure.arena, "ridge %s FLOP/byte",
	                           number_text(ridge, ridge < 1000 ? 3 : 4).text);
	add_curve(device, (struct point[]){{ridge, 1e-305}, {ridge, usual->tflops}}, 2, curve);
}

/* The ceilings in use come first, so that their labels get the best places. */
static void
draw_device(struct chart *chart, size_t number)
{
	struct device device = {chart, chart->figure.panels[number]};

	for (size_t i = 0; i < chart->roof_count; i++)
		for (enum ceiling_kind kind = 0;
		     chart->roofs[i].device == number && kind < CEILING_KINDS; kind++)
			note_ceiling(&device, kind, &chart->roofs[i]);
	draw_shade(&device);
	for (int used = 1; used >= 0; used--)
		for (enum ceiling_kind kind = 0; kind < CEILING_KINDS; kind++)
			for (size_t i = 0; i < device.counts[kind]; i++)
				if (device.ceilings[kind][i].used == used)
					draw_ceiling(&device, kind, &device.ceilings[kind][i]);
	draw_ridge(&device, number);
	for (enum ceiling_kind kind = 0; kind < CEILING_KINDS; kind++) {
		if (are_listed(&device, kind))
			list_ceilings(&device, kind);
		for (size_t i = 0; i < device.counts[kind]; i++)
			names_free(&device.ceilings[kind][i].names);
		free(device.ceilings[kind]);
	}
}

/* The axes are shared, so one panel can hold the ridges of all, and room for the peaks' labels. */
static void
hold_ridges(struct chart *chart)
{
	struct panel *panel = chart->figure.panels[0];

	for (const struct roof *roof = chart->roofs; roof < chart->roofs + chart->roof_count;
	     roof++) {
		double peak = roof->tflops * chart->scale,
		       ridge = ridge_of(roof->tflops, roof->gbps);
		double slope = roof->rows ? 8 : 1.5; /* how much of it to show, at the least */

		if (peak > 0) {
			axis_hold(&panel->y, peak);
			axis_hold(&panel->y, peak / slope);
			panel->y.spare_after = panel->y.held.high;
			panel->y.spare_for = chart->unit;
		}
		if (has_ridge(roof)) {
			axis_hold(&panel->x, ridge);
			axis_hold(&panel->x, ridge / slope);
			panel->x.spare_after = panel->x.held.high;
		}
	}
}

/* Returns whether the ceiling is a datasheet's.  Any other is added to the user's own. */
static bool
note_source(struct chart *chart, const struct roof *roof, enum ceiling_kind kind, struct names *own)
{
	double value = kind == COMPUTE ? roof->tflops : roof->gbps;
	const char *name = kind == COMPUTE ? roof->compute : roof->memory;
	struct span device = chart->devices.keys[roof->device];

	if (isnan(value) || preset_has_figure(span_of(roof->preset), device, span_of(name), value))
		return !isnan(value);
	name =
	    *name ? series_style_spelling(chart, excerpt(span_of(name)).text) : "one with no name";
	if (chart->devices.count > 1)
		name = arena_format(&chart->figure.arena, "%s of %s", name, excerpt(device).text);
	if (own->count <= MOST_NAMED && names_index(own, name) < 0)
		names_add(own, span_of(name));
	return false;
}

void
ceilings_explain(struct chart *chart)
{
	struct names own = {0};
	struct buffer list = {0};
	bool any_published = false;

	for (size_t i = 0; i < chart->roof_count; i++)
		for (enum ceiling_kind kind = 0; kind < CEILING_KINDS; kind++)
			any_published |= note_source(chart, &chart->roofs[i], kind, &own);
	for (size_t i = 0; i < own.count; i++)
		buffer_add_item(&list, i < MOST_NAMED ? own.items[i] : "…");
	if (any_published)
		figure_add_footnote(&chart->figure, "Roofs: datasheet peaks%s%s.",
		                    own.count ? ", and the user's own for " : "",
		                    buffer_string(&list));
	else if (own.count)
		figure_add_footnote(&chart->figure, "Roofs: the user's own figures.");
	names_free(&own);
	buffer_free(&list);
}

void
ceilings_draw(struct chart *chart)
{
	hold_ridges(chart);
	for (size_t i = 0; i < chart->devices.count; i++)
		draw_device(chart, i);
}
