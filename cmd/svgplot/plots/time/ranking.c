/*
 * timerank's table, as horizontal bars in its own order.  A bar's pale end is its headroom.  Where
 * the table knows the wall clock, a strip first shows how the span divides, a bar is solid only for
 * its exposed time, and every share is of the span.
 */
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/kinds.h"
#include "plots/time/shares.h"

enum { STRIP_HEIGHT = 24, LINES_AROUND = 11, LINES_FOR_SPAN = 4 };

struct chart {
	struct shares shares;
	bool has_span, has_colour;
	bool has_ceilings, has_hollow, is_shown[BOUNDS];
	const struct share_group *group; /* that is being drawn */
};

/* The solid part of a bar, and the whole. */
static double
solid_length(const struct chart *chart, const struct share *share)
{
	if (chart->shares.order == IDLE)
		return share->of[IDLE];
	return share->of[chart->shares.has[EXPOSED] ? EXPOSED : VALUE];
}

static double
full_length(const struct chart *chart, const struct share *share)
{
	enum field order = chart->shares.order;

	return fmax(share->of[order == IDLE || order == INCLUSIVE ? order : VALUE],
	            solid_length(chart, share));
}

/* Text */

static struct ranking_text
share_text(const struct chart *chart, double value)
{
	return ranking_share_text(value,
	                          chart->has_span ? chart->group->wall.span : chart->group->whole);
}

static void
describe_total(const struct chart *chart, struct buffer *text)
{
	const double *all = chart->group->all.of;

	buffer_add_string(text, ranking_value_text(all[VALUE], chart->shares.unit).text);
	if (all[CALLS] > 0 && !chart->shares.unit)
		buffer_format(text, " in %s call%s.", notation_count(all[CALLS]).text,
		              all[CALLS] == 1 ? "" : "s");
	else
		buffer_add_string(text, " in all.");
	if (all[WITH_CEILING] > 0)
		buffer_format(text, " Reaching the roofs would save %s (%s) of that.",
		              ranking_value_text(all[HEADROOM], NULL).text,
		              ranking_share_text(all[HEADROOM], all[VALUE]).text);
}

static void
describe(struct chart *chart, struct panel *panel)
{
	const struct share_group *group = chart->group;
	const double *all = group->all.of;
	double unknown = all[chart->shares.has[EXPOSED] ? EXPOSED : VALUE] - all[WITH_CEILING];
	struct buffer text = {0};

	if (!chart->has_span) {
		describe_total(chart, &text);
	} else {
		ranking_describe_span(&text, &group->wall);
		buffer_add_byte(&text, ' ');
		if (all[WITH_CEILING] > 0)
			ranking_describe_headroom(&text, &group->wall, all[HEADROOM],
			                          all[WITH_CEILING]);
	}
	shares_describe(&chart->shares, panel, &text);
	const char *title = chart->shares.count > 1
	                        ? arena_format(&chart->shares.figure.arena, "In %s: ", group->title)
	                        : "";

	if (group->whole > all[VALUE])
		figure_add_footnote(&chart->shares.figure,
		                    "%sThese rows are a part of the ranking, with %s of its total.",
		                    title, ranking_share_text(all[VALUE], group->whole).text);
	if (chart->shares.has[HEADROOM] && !chart->has_span && unknown > 0.0005 * all[VALUE])
		figure_add_footnote(&chart->shares.figure,
		                    "%s%s of the time has no ceiling, so its headroom is unknown.",
		                    title, share_text(chart, unknown).text);
}

/* The most useful detail.  Many short calls need a different cure from one long call. */
static void
add_detail(const struct chart *chart, const struct share *share, struct buffer *detail)
{
	const struct shares *shares = &chart->shares;
	const double *of = share->of;
	double solid = solid_length(chart, share);

	if (shares->order == INCLUSIVE)
		buffer_format(detail, "%s self", share_text(chart, solid).text);
	else if (shares->order != IDLE && solid < (shares->is_narrow ? 0.5 : 0.9) * of[VALUE])
		buffer_format(detail, "%.0f%% hidden", floor(100 - 100 * solid / of[VALUE] + 0.5));
	else if (shares->is_narrow || share == &chart->group->rest)
		return;
	else if (of[INCLUSIVE] > of[VALUE] + 0.01 * chart->group->whole)
		buffer_format(detail, "%s with callees", share_text(chart, of[INCLUSIVE]).text);
	else if (of[CALLS] > 1)
		buffer_format(
		    detail, "%s × %s", notation_count(of[CALLS]).text,
		    ranking_value_text(full_length(chart, share) / of[CALLS], shares->unit).text);
}

/* A label names the bound where the colour does not. */
static const char *
label_of(struct chart *chart, const struct share *share)
{
	struct shares *shares = &chart->shares;
	bool names_bound = share->bound != BOUND_UNKNOWN && share != &chart->group->rest &&
	                   shares->order != IDLE &&
	                   (shares->is_terminal || (shares->has[EXPOSED] && !shares->is_narrow));
	double value =
	    shares->order == INCLUSIVE ? share->of[INCLUSIVE] : solid_length(chart, share);
	struct buffer label = {0}, detail = {0};

	add_detail(chart, share, &detail);
	buffer_add_string(&label, share_text(chart, value).text);
	if (detail.length)
		buffer_format(&label, " (%s)", buffer_string(&detail));
	if (names_bound && !(shares->is_terminal && detail.length))
		buffer_format(&label, "%s %.*s%s", shares->is_terminal ? "" : ",",
		              SPAN_ARGS(bound_name(share->bound)),
		              shares->has[EXPOSED] ? " bound" : "");
	buffer_free(&detail);
	return figure_take(&shares->figure, &label);
}

/* Marks */

static uint32_t
bound_colour(const struct chart *chart, enum bound bound)
{
	if (!chart->has_colour || !chart->has_ceilings)
		return palette_colour(0);
	return bound == BOUND_UNKNOWN ? GREY : palette_colour(bound == BOUND_COMPUTE);
}

/* A key of several categories has a segment for each class of work.  Returns the last colour. */
static uint32_t
add_solid(struct chart *chart, struct panel *panel, const struct share *share, struct bar bar,
          double unit, double *end)
{
	struct shares *shares = &chart->shares;
	const double *of = share->of;
	double compute = solid_length(chart, share) - of[COMMUNICATION] - of[COPY];
	int compute_shade = category_class(share->category) == WORK_COMPUTE ? (int)share->category
	                                                                    : CATEGORY_UNKNOWN;
	const struct {
		int shade;
		double length;
	} parts[] = {{CATEGORY_COMMUNICATION, of[COMMUNICATION]},
	             {CATEGORY_COPY, of[COPY]},
	             {compute_shade, compute}};
	double headroom = of[HEADROOM];

	if (!shares->has[EXPOSED] || shares->order == IDLE) {
		bar.value = solid_length(chart, share) / unit;
		bar.part = shares->order == IDLE ? 0 : headroom / unit;
		bar.colour = shares->order == IDLE ? shades_colour(&shares->shades, SHADE_IDLE)
		             : share == &chart->group->rest && chart->has_colour
		                 ? GREY
		                 : bound_colour(chart, share->bound);
		chart->is_shown[share->bound] |= share != &chart->group->rest;
		panel_add_segment(panel, bar, end);
		return bar.colour;
	}
	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (!(parts[i].length > 1e-9 * of[EXPOSED]))
			continue;
		double later = i == 0 ? of[COPY] + compute : i == 1 ? compute : 0;

		bar.value = parts[i].length / unit;
		bar.part = fmin(fmax(headroom - later, 0), parts[i].length) / unit;
		bar.colour = shades_colour(&shares->shades, parts[i].shade);
		panel_add_segment(panel, bar, end);
	}
	return shades_colour(&shares->shades, (int)share->category);
}

static void
add_bar(struct chart *chart, struct panel *panel, const struct share *share, double unit)
{
	struct shares *shares = &chart->shares;
	const char *name = share_name(shares, chart->group, share);
	struct bar bar = {figure_add_category(&shares->figure, &panel->y, name),
	                  .name = share_tooltip(shares, share)};
	double end = 0, hollow = full_length(chart, share) - solid_length(chart, share);
	size_t first = panel->bar_count;

	bar.colour = add_solid(chart, panel, share, bar, unit, &end);
	if (hollow > 0.005 * full_length(chart, share) || panel->bar_count == first) {
		bar.value = hollow / unit;
		bar.hollow = true;
		chart->has_hollow |= hollow > 0;
		panel_add_segment(panel, bar, &end);
	}
	/* A terminal rounds only stacks. */
	panel->bars[first].stacked = panel->bar_count > first + 1;
	panel->bars[panel->bar_count - 1].label = label_of(chart, share);
}

static double
longest_bar(const struct chart *chart, const struct share_group *group)
{
	double longest = 0, rest = full_length(chart, &group->rest);

	for (size_t i = 0; i < group->count; i++)
		longest = fmax(longest, full_length(chart, &group->bars[i]));
	return longest == 0 || rest <= LONGEST_REST * longest ? fmax(longest, rest) : longest;
}

static void
add_bars(struct chart *chart, struct panel *panel, double longest)
{
	struct shares *shares = &chart->shares;
	const struct share_group *group = chart->group;
	const char *name = shares->order == IDLE   ? "Idle time before"
	                   : shares->unit          ? "Amount"
	                   : group->wall.spans > 1 ? "Summed time"
	                                           : "Time";
	double unit = shares_axis(shares, &panel->x, name, longest);
	double rest = full_length(chart, &group->rest);

	if (chart->has_span)
		panel->x.label =
		    arena_format(&shares->figure.arena,
		                 shares->is_narrow ? "%s; %% of span" : "%s and share of the span",
		                 panel->x.label);
	panel->y = (struct axis){AXIS_CATEGORY};
	axis_hold(&panel->x, longest / unit);
	for (size_t i = 0; i < group->count; i++)
		if (i == 0 || full_length(chart, &group->bars[i]) > 0)
			add_bar(chart, panel, &group->bars[i], unit);
	/* The inclusive times of callers and their callees cannot be added. */
	if (group->count && (rest == 0 || shares->order == INCLUSIVE))
		return;
	if (rest <= longest)
		add_bar(chart, panel, &group->rest, unit);
	else
		figure_add_footnote(
		    &shares->figure, "The %s%s%s, not drawn, take %s (%s).",
		    share_name(shares, group, &group->rest), shares->count > 1 ? " in " : "",
		    shares->count > 1 ? group->title : "",
		    ranking_value_text(solid_length(chart, &group->rest), shares->unit).text,
		    share_text(chart, solid_length(chart, &group->rest)).text);
}

static void
add_group(struct chart *chart, double longest)
{
	struct shares *shares = &chart->shares;
	struct figure *figure = &shares->figure;
	struct panel *panel =
	    figure_add_panel(figure, shares->count > 1 ? chart->group->title : NULL);
	const struct wall_time *wall = &chart->group->wall;

	describe(chart, panel);
	if (chart->has_span && wall->span > 0) {
		panel->bare = true;
		panel->x = (struct axis){AXIS_LINEAR, .tight = true};
		panel->y = (struct axis){AXIS_CATEGORY, .tight = true, .pitch = STRIP_HEIGHT};
		shades_add_span(&shares->shades, figure, panel, wall,
		                (struct span_bar){figure_add_category(figure, &panel->y, "span"),
		                                  wall->span,
		                                  shares->is_terminal ? 76
		                                  : shares->is_narrow ? 55
		                                                      : 115});
		panel = figure_add_panel(figure, NULL);
	}
	add_bars(chart, panel, longest);
}

/* A terminal has no room for a legend. */
static void
add_legend(struct chart *chart)
{
	static const char *const bounds[BOUNDS] = {"no ceiling", "memory bound", "compute bound"};
	struct shares *shares = &chart->shares;
	struct figure *figure = &shares->figure;
	bool has_pale = chart->has_ceilings && shares->order != IDLE;
	const char *hollow = shares->order == INCLUSIVE ? "in callees" : "hidden by other work";

	if (shares->is_terminal) {
		if (has_pale)
			figure_add_footnote(figure, "The light end of a bar is its headroom.");
		if (chart->has_hollow)
			entries_add(&figure->footnotes,
			            (struct entry){hollow, SWATCH_HOLLOW_BOX, {GREY}});
		return;
	}
	shades_add_legend(&shares->shades, &figure->legend);
	for (int i = 1; has_pale && i <= BOUNDS; i++)
		if (chart->is_shown[i % BOUNDS])
			entries_add(
			    &figure->legend,
			    (struct entry){bounds[i % BOUNDS],
			                   SWATCH_BOX,
			                   {bound_colour(chart, (enum bound)(i % BOUNDS))}});
	if (shares->order == INCLUSIVE)
		entries_add(&figure->legend,
		            (struct entry){"self", SWATCH_BOX, {palette_colour(0)}});
	if (has_pale)
		entries_add(&figure->legend,
		            (struct entry){"pale: could be won",
		                           SWATCH_PALE_BOX,
		                           {palette_colour(chart->is_shown[BOUND_COMPUTE] &&
		                                           !chart->is_shown[BOUND_MEMORY])}});
	if (chart->has_hollow)
		entries_add(&figure->legend, (struct entry){hollow, SWATCH_HOLLOW_BOX, {GREY}});
}

static void
draw_ranking(struct plot *plot)
{
	struct chart chart = {.has_colour = plot->can.colour};
	struct shares *shares = &chart.shares;
	double longest = 0;

	shares_read(shares, plot, false);
	chart.has_span = shares->has[EXPOSED] && shares->has[IDLE];
	shares->figure.title = shares->order == IDLE ? "Where the device waits"
	                       : shares->unit        ? "Largest shares"
	                                             : "Where the time goes";
	shares_keep(shares, plot->rows - LINES_AROUND - (chart.has_span ? LINES_FOR_SPAN : 0));
	for (size_t i = 0; i < shares->count; i++) {
		chart.has_ceilings |= shares->groups[i].all.of[WITH_CEILING] > 0;
		longest = fmax(longest, longest_bar(&chart, &shares->groups[i]));
	}
	for (chart.group = shares->groups; chart.group < shares->groups + shares->count;
	     chart.group++)
		add_group(&chart, shares->is_by_event ? longest_bar(&chart, chart.group) : longest);
	add_legend(&chart);
	shares_save(shares, plot);
}

const struct plot_kind ranking_kind = {"ranking", "short_name cumulative_pct", NULL, draw_ranking};
