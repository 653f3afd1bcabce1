/* The roofline: performance against arithmetic intensity, under each device's ceilings. */
#include <stdlib.h>

#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/roofline/chart.h"

static void
describe(const void *context, const struct dot *dot, struct buffer *tooltip)
{
	const struct chart *chart = context;
	const struct sample *sample = &chart->samples[dot->id];
	const struct roof *roof = &chart->roofs[sample->roof];
	double share =
	    100 * sample->tflops / MIN(roof->tflops, sample->intensity * roof->gbps / 1000);

	buffer_format(tooltip, "%s FLOP/byte, %s %s", number_text(dot->x, 4).text,
	              number_text(dot->y, 4).text, chart->unit);
	if (!sample->measured)
		buffer_add_string(tooltip, " at most; not measured");
	else if (isfinite(share + roof->tflops))
		buffer_format(tooltip, ", %s%% of the roof", number_text(share, 3).text);
	if (sample->size > 0)
		buffer_format(tooltip, "\n%s: %s", chart->sizes.name,
		              notation_exact(sample->size).text);
	for (enum role role = 0; role < ROLES; role++) {
		const struct grouping *grouping = &chart->groupings[role];

		if (grouping->heading && groups_are_named(&grouping->values))
			buffer_format(tooltip, "\n%s: %s", grouping->heading,
			              grouping->values.keys[sample->groups[role]].text);
	}
}

static void
choose_unit(struct chart *chart)
{
	double top = 0;

	for (size_t i = 0; i < chart->roof_count; i++)
		top = fmax(top, chart->roofs[i].tflops);
	chart->scale = top > 0 && top < 1 ? 1000 : 1;
	chart->unit = chart->scale == 1 ? "TFLOP/s" : "GFLOP/s";
}

/* One device's name is the title, or under a title of the user's. */
static void
add_panels(struct chart *chart)
{
	struct figure *figure = &chart->figure;

	plot_require_panels(chart->devices.count, "devices");
	/* Half of a terminal's width has no room for labels. */
	if (!chart->plot->can.detail)
		figure->columns = 1;
	for (size_t i = 0; i < chart->devices.count; i++) {
		const char *name = chart->devices.keys[i].text;
		bool is_nameless = !*name || strcmp(name, "custom") == 0;
		struct panel *panel = figure_add_panel(figure, NULL);

		panel->x = (struct axis){AXIS_LOG, "Arithmetic intensity (FLOP/byte)"};
		panel->y = (struct axis){
		    AXIS_LOG, arena_format(&figure->arena, "Performance (%s)", chart->unit)};
		if (chart->devices.count > 1)
			panel->title = *name ? name : "(no device)";
		else if (is_nameless)
			figure->title = "Roofline";
		else if (chart->plot->settings->title)
			entries_add(&figure->subtitles, (struct entry){name});
		else
			figure->title = name;
	}
}

static void
add_dots(struct chart *chart)
{
	size_t unmeasured = 0;

	for (size_t i = 0; i < chart->count; i++) {
		const struct sample *sample = &chart->samples[i];
		struct point at = chart_point(chart, sample);

		unmeasured += !sample->measured;
		panel_add_dot(chart->figure.panels[chart_device(chart, sample)],
		              (struct dot){at.x, at.y, series_style_of(chart, sample),
		                           sample_name(sample), i, sample->others});
	}
	if (unmeasured)
		entries_add(&chart->figure.legend, (struct entry){"not measured: on the roof",
		                                                  SWATCH_MARKER,
		                                                  {GREY, .hollow = true}});
	if (unmeasured == chart->count)
		warning("no row has tflops, so every point is drawn hollow on the roof; csvderive "
		        "needs a FLOP rate, or a FLOP count and a time");
}

static void
draw_roofline(struct plot *plot)
{
	struct chart chart = {
	    plot,
	    plot->own,
	    {.share_x = true, .share_y = true, .describe = describe, .context = &chart}};

	plot->missing = (struct tally){"row is not drawn: its intensity or rate is unknown",
	                               "rows are not drawn: their intensity or rate is unknown"};
	rows_read(&chart);
	plot_require_marks(plot, chart.count,
	                   "an arithmetic_intensity and a tflops or a roof, all above zero");
	choose_unit(&chart);
	add_panels(&chart);
	series_style_choose(&chart);
	add_dots(&chart);
	sizes_explain(&chart.sizes, &chart.figure);
	ceilings_draw(&chart);
	workloads_draw(&chart);
	ceilings_explain(&chart);
	plot_save(plot, &chart.figure, NULL);

	free(chart.samples);
	free(chart.roofs);
	store_free_names(&chart.names);
	map_free(&chart.devices);
	for (enum role role = 0; role < ROLES; role++)
		map_free(&chart.groupings[role].values);
}

#define SETTING(type, member) OPTION(type, roofline_settings, member)

static const struct option_spec options[] = {
    {0, "family", "COL", "roofline: the column that picks colour, leaving the marker to the series",
     SETTING(TEXT, family)},
    {0, "pair", "COL", "roofline: the column that joins the rows of one workload",
     SETTING(TEXT, pair)},
    {0, "connect", NULL, "roofline: draw an arrow in each pair, with the ratio of TFLOP/s",
     SETTING(FLAG, connect)},
    {0, "baseline", "SERIES", "roofline: the series where arrows start (orig*, base* or before*)",
     SETTING(TEXT, baseline)},
    {0, "annotate", NULL, "roofline: put the labels beside the points", SETTING(FLAG, annotate)},
    {0, "key", NULL, "roofline: number the points, and list their labels at the side",
     SETTING(FLAG, key)},
    {0, "no-labels", NULL, "roofline: leave the points unlabelled", SETTING(FLAG, no_labels)},
    {0},
};

const struct plot_kind roofline_kind = {"roofline", "ceiling_tflops",
                                        "series color label series-order logx logy size",
                                        draw_roofline, KIND_OPTIONS(options, roofline_settings)};
