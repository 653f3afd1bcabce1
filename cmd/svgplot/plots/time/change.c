/* The table of timerank --baseline: both spans, and then a bar to either side for each key. */
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/kinds.h"
#include "plots/time/shares.h"

enum { LINES_AROUND = 11 };

#define MIXED RGB(0xb4b4b4) /* for a bar of several categories */

static bool
has_spans(const struct shares *shares)
{
	return shares->has[EXPOSED] && shares->has[IDLE] && shares->has[BASE_OF + EXPOSED] &&
	       shares->has[BASE_OF + IDLE];
}

static double
change_of(const struct shares *shares, const struct share *share)
{
	double new = share->of[shares->order], old = share->of[BASE_OF + shares->order];

	return fabs(new - old) > 1e-12 * old ? new - old : 0;
}

static void
describe(struct shares *shares, const struct share_group *group, struct panel *panel)
{
	const double *all = group->all.of;
	struct buffer text = {0};

	if (has_spans(shares))
		ranking_describe_spans(&text, &group->base_wall, &group->wall);
	buffer_format(&text, " The total%s went ",
	              group->whole > all[VALUE] ? " of these rows alone"
	              : has_spans(shares)       ? " of the calls"
	                                        : "");
	ranking_describe_change(&text, all[BASE_OF + VALUE], all[VALUE], shares->unit);
	buffer_add_byte(&text, '.');
	shares_describe(shares, panel, &text);
}

/* The mean span of a device.  Only the new side's table says what the busy time was spent on. */
static void
add_span(struct shares *shares, struct panel *panel, const char *name, struct wall_time wall,
         double unit)
{
	struct figure *figure = &shares->figure;
	double spans = fmax(wall.spans, 1), end = 0;
	struct bar bar = {figure_add_category(figure, &panel->y, name)};
	const double times[] = {wall.exposed, wall.idle, ranking_unlisted_time(&wall)};
	const int shades[] = {CATEGORY_UNKNOWN, SHADE_IDLE, SHADE_UNLISTED};
	const char *const names[] = {"busy", "idle", "left out"};
	struct shades unlisted = {shares->shades.can};

	for (size_t i = 0; i < LENGTH(times); i++) {
		if (i > 0 && times[i] == 0)
			continue;
		bar.value = times[i] / spans / unit;
		bar.colour = shades_colour(&unlisted, shades[i]);
		bar.inner_label = bar.name =
		    arena_format(&figure->arena, "%s %s", names[i],
		                 ranking_value_text(times[i] / spans, NULL).text);
		bar.described = true;
		panel_add_segment(panel, bar, &end);
	}
	panel->bars[panel->bar_count - 1].label =
	    figure_copy(figure, span_of(ranking_value_text(wall.span / spans, NULL).text));
}

static void
add_spans(struct shares *shares, const struct share_group *group, struct panel *panel)
{
	double longest = fmax(group->wall.span / fmax(group->wall.spans, 1),
	                      group->base_wall.span / fmax(group->base_wall.spans, 1));
	double unit = time_axis(&shares->figure, &panel->x, "Span", longest);

	panel->y = (struct axis){AXIS_CATEGORY, .pitch = 24};
	add_span(shares, panel, "baseline", group->base_wall, unit);
	add_span(shares, panel, "new", group->wall, unit);
}

static const char *
label_of(struct shares *shares, const struct share *share)
{
	const double *of = share->of;
	double new = of[shares->order], old = of[BASE_OF + shares->order];
	const char *sign = new > old                    ? "+"
	                   : new == old                 ? ""
	                   : shares->shades.can.typeset ? "−"
	                                                : "-";
	struct arena *arena = &shares->figure.arena;
	const char *size = arena_format(arena, "%s%s", sign,
	                                ranking_value_text(fabs(new - old), shares->unit).text);

	if (shares->is_narrow || new == old)
		return size;
	if (of[VALUE] + of[INCLUSIVE] == 0 || of[BASE_OF + VALUE] + of[BASE_OF + INCLUSIVE] == 0)
		return arena_format(arena, "%s (%s)", size, new > old ? "new" : "gone");
	if (old == 0)
		return size;
	if (new >= 3 * old)
		return arena_format(arena, "%s (×%s)", size, notation_value(arena, new / old));
	return arena_format(arena, "%s (%s%s)", size, sign,
	                    ranking_share_text(fabs(new - old), old).text);
}

static void
add_bar(struct shares *shares, const struct share_group *group, struct panel *panel,
        const struct share *share, double unit)
{
	double change = change_of(shares, share);
	uint32_t colour = share == &group->rest ? MIXED : palette_colour(change > 0);

	if (shares->is_terminal && !shares->shades.can.colour)
		colour = GREY;
	else if (shares->has[EXPOSED] && !shares->is_terminal)
		colour =
		    share->category ? shades_colour(&shares->shades, (int)share->category) : MIXED;
	panel_add_bar(panel, (struct bar){figure_add_category(&shares->figure, &panel->y,
	                                                      share_name(shares, group, share)),
	                                  change / unit, .colour = colour,
	                                  .label = label_of(shares, share),
	                                  .name = share_tooltip(shares, share)});
}

static void
add_changes(struct shares *shares, const struct share_group *group, struct panel *panel)
{
	static const char *const names[BASE_OF][2] = {
	    [VALUE] = {"Change in time", "Change"},
	    [EXPOSED] = {"Change in exposed time"},
	    [IDLE] = {"Change in idle time before the calls"},
	    [INCLUSIVE] = {"Change in inclusive time", "Inclusive change"}};
	double longest = 0, rest = change_of(shares, &group->rest);
	bool has_rest = group->count == 0 || (rest != 0 && shares->order != INCLUSIVE);

	for (size_t i = 0; i < group->count; i++)
		longest = fmax(longest, fabs(change_of(shares, &group->bars[i])));
	bool draws_rest = has_rest && (longest == 0 || fabs(rest) <= LONGEST_REST * longest);
	double unit = shares_axis(shares, &panel->x, names[shares->order][shares->unit != NULL],
	                          fmax(longest, draws_rest ? fabs(rest) : 0));

	panel->y = (struct axis){AXIS_CATEGORY};
	for (size_t i = 0; i < group->count; i++)
		if (i == 0 || change_of(shares, &group->bars[i]) != 0)
			add_bar(shares, group, panel, &group->bars[i], unit);
	if (draws_rest)
		add_bar(shares, group, panel, &group->rest, unit);
	else if (has_rest)
		figure_add_footnote(
		    &shares->figure, "The %s%s%s, not drawn, changed by %s.",
		    share_name(shares, group, &group->rest), shares->count > 1 ? " in " : "",
		    shares->count > 1 ? group->title : "", label_of(shares, &group->rest));
}

static bool
has_mixed_bar(const struct figure *figure)
{
	for (size_t i = 0; i < figure->panel_count; i++)
		for (size_t k = 0; k < figure->panels[i]->bar_count; k++)
			if (figure->panels[i]->bars[k].colour == MIXED)
				return true;
	return false;
}

static void
draw_change(struct plot *plot)
{
	struct shares shares;

	shares_read(&shares, plot, true);
	shares.figure.title = "What changed";
	if (shares.order >= BASE_OF || !shares.has[BASE_OF + shares.order])
		shares.order = VALUE;
	shares_keep(&shares, plot->rows - LINES_AROUND);
	for (const struct share_group *group = shares.groups; group < shares.groups + shares.count;
	     group++) {
		struct panel *panel =
		    figure_add_panel(&shares.figure, shares.count > 1 ? group->title : NULL);

		describe(&shares, group, panel);
		if (has_spans(&shares) && !shares.is_terminal) {
			add_spans(&shares, group, panel);
			panel = figure_add_panel(&shares.figure, NULL);
		}
		add_changes(&shares, group, panel);
	}
	shades_add_legend(&shares.shades, &shares.figure.legend);
	if (shares.figure.legend.count && has_mixed_bar(&shares.figure))
		entries_add(&shares.figure.legend, (struct entry){"mixed", SWATCH_BOX, {MIXED}});
	shares_save(&shares, plot);
}

const struct plot_kind profile_change_kind = {"profile-change", "short_name base_calls", NULL,
                                              draw_change};
