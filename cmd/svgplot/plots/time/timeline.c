/*
 * A lane for each rank and stream, with a block for each event.  If there are too many events, the
 * shortest are merged: the axis is cut into bins, and a bin's block is as high as it is busy.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "plots/kinds.h"
#include "plots/ranked.h"
#include "plots/time/events.h"
#include "schema/shorten.h"

enum {
	MOST_WHOLE = 1200,  /* events that get a block of their own */
	MOST_THIN = 100,    /* of those, that are drawn wider than they are */
	MOST_MERGED = 2500, /* blocks */
	USUAL_WIDTH = 1000,
	MOST_BINS = 1500,
	LABEL_ROOM = 70, /* units that a name needs if it is to be cut */
	FEWEST_BINS = 24,
	HEIGHTS = 5, /* that a merged block can have */
	MOST_LANES = 96,
	LINES_AROUND = 12, /* that a terminal needs besides the lanes */
};

#define THICKNESS 0.8 /* of a block, as a share of its lane */

struct chart {
	struct figure figure;
	struct events in;
	struct shades shades;
	struct panel *panel;
	double origin, unit;

	double unit_length;    /* about the time that one unit of the page stands for */
	double shortest_whole; /* a shorter event is merged */
};

/* Lanes */

static bool
same_cells(const struct lane *a, const struct lane *b, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!span_equal(a->cells[i], b->cells[i]))
			return false;
	return true;
}

/*
 * Sets the ends that --xrange leaves open.  The span is described only if the picture shows all of
 * it: if rows were filtered out, the exposed and idle times fall short of the devices' extents.
 */
static void
measure(struct chart *chart)
{
	struct range all = {INFINITY, -INFINITY}, device = all, *range = &chart->in.range;
	struct wall_time *wall = &chart->in.wall;
	struct buffer text = {0};

	for (struct lane *lane = chart->in.lanes, *end = lane + chart->in.count; lane < end;
	     lane++) {
		for (size_t i = 0; i < lane->count; i++)
			device = range_widen(range_widen(device, lane->events[i].start),
			                     lane->events[i].end);
		if (lane + 1 < end && same_cells(lane, lane + 1, STREAM))
			continue;
		wall->span += device.high - device.low;
		wall->spans++;
		all = range_widen(range_widen(all, device.low), device.high);
		device = (struct range){INFINITY, -INFINITY};
	}
	buffer_format(&text, "%s event%s. ", notation_count((double)chart->in.event_count).text,
	              chart->in.event_count == 1 ? "" : "s");
	if (!range_is_given(*range) &&
	    fabs(wall->exposed + wall->idle - wall->span) < 0.001 * wall->span)
		ranking_describe_span(&text, wall);
	add_summary(&chart->figure, &chart->figure.subtitles, &text, true);
	range->low = isnan(range->low) ? all.low : range->low;
	range->high = isnan(range->high) ? all.high : range->high;
	if (!(range->high - range->low > 1e-9))
		range->high = range->low + fmax(1, 1e-9 * fabs(range->low));
}

static void
keep_busiest(struct chart *chart, size_t most)
{
	struct ranked *order = allocate(chart->in.count, sizeof *order);
	size_t kept = 0;

	for (size_t i = 0; i < chart->in.count; i++)
		order[i] = (struct ranked){chart->in.lanes[i].busy, i};
	ranked_keep_greatest(order, chart->in.count, most);
	for (size_t i = 0; i < chart->in.count; i++) {
		if (kept < most && order[kept].position == i)
			chart->in.lanes[kept++] = chart->in.lanes[i];
		else
			free(chart->in.lanes[i].events);
	}
	figure_add_footnote(&chart->figure,
	                    "These are the %zu busiest of %s lanes; pick others with csvderive -w.",
	                    kept, notation_count((double)chart->in.count).text);
	chart->in.count = kept;
	free(order);
}

/* A rank or a device is named only if it tells lanes apart. */
static void
name_lanes(struct chart *chart)
{
	bool is_named[LANE_COLUMNS] = {[STREAM] = true};
	struct buffer name = {0};

	for (size_t i = 1; i < chart->in.count; i++)
		for (size_t k = 0; k < STREAM; k++)
			is_named[k] |=
			    same_cells(&chart->in.lanes[i - 1], &chart->in.lanes[i], k) &&
			    !same_cells(&chart->in.lanes[i - 1], &chart->in.lanes[i], k + 1);
	for (const struct lane *lane = chart->in.lanes; lane < chart->in.lanes + chart->in.count;
	     lane++) {
		for (size_t k = 0; k < LANE_COLUMNS; k++)
			if (is_named[k] && lane->cells[k].length)
				ranking_add_cell(&name, lane_columns[k], lane->cells[k]);
		figure_add_category(&chart->figure, &chart->panel->y,
		                    name.length ? figure_take(&chart->figure, &name) : "all");
	}
}

/* Blocks */

static void
add_block(struct chart *chart, size_t lane, struct range time, double height,
          struct rectangle block)
{
	double bottom = (double)lane + THICKNESS / 2;

	block.kind = RECTANGLE_BLOCK;
	block.mark_class = "bar";
	block.x =
	    (struct range){(fmax(time.low, chart->in.range.low) - chart->origin) / chart->unit,
	                   (fmin(time.high, chart->in.range.high) - chart->origin) / chart->unit};
	block.y = (struct range){bottom - THICKNESS * height, bottom};
	panel_add_rectangle(chart->panel, block);
}

static size_t
count_whole(const struct chart *chart)
{
	size_t count = 0;

	for (const struct lane *lane = chart->in.lanes; lane < chart->in.lanes + chart->in.count;
	     lane++)
		for (size_t i = 0; i < lane->count; i++)
			count +=
			    lane->events[i].end - lane->events[i].start >= chart->shortest_whole;
	return count;
}

static void
add_whole(struct chart *chart, size_t lane, const struct event *event)
{
	struct figure *figure = &chart->figure;
	struct buffer name = {0};

	shorten_add_name(&name, chart->in.names.keys[event->name], SHORTEN_LONGEST);
	const char *label = figure_take(figure, &name);
	double room =
	    (fmin(event->end, chart->in.range.high) - fmax(event->start, chart->in.range.low)) /
	    chart->unit_length;

	add_block(
	    chart, lane, (struct range){event->start, event->end}, 1,
	    (struct rectangle){
	        .colour = shades_colour(&chart->shades, (int)event->category),
	        .label =
	            *label && room > fmin(7.0 * (double)strlen(label), LABEL_ROOM) ? label : NULL,
	        .tooltip = arena_format(&figure->arena, "%s%s%s", label, *label ? ": " : "",
	                                ranking_value_text(event->end - event->start, NULL).text)});
}

/* By category: the change in how many events run, and the correction for partly covered bins. */
struct bin {
	double part[CATEGORY_COUNT], step[CATEGORY_COUNT];
};

static void
fill_bins(const struct chart *chart, const struct lane *lane, struct bin *bins, size_t count)
{
	double low = chart->in.range.low, scale = (double)count / (chart->in.range.high - low);

	memset(bins, 0, (count + 1) * sizeof *bins);
	for (const struct event *event = lane->events; event < lane->events + lane->count;
	     event++) {
		double from = fmin(fmax((event->start - low) * scale, 0), (double)count - 1e-6);
		double to = fmin(fmax((event->end - low) * scale, from + 1e-7), (double)count);
		size_t first = (size_t)from, last = (size_t)to;

		if (event->end - event->start >= chart->shortest_whole)
			continue;
		bins[first].step[event->category]++;
		bins[first].part[event->category] -= from - (double)first;
		bins[last].step[event->category]--;
		bins[last].part[event->category] += to - (double)last;
	}
}

/* Neighbouring bins that look alike. */
struct run {
	size_t first;
	int height; /* from 0, if nothing runs, to HEIGHTS */
	enum category category;
};

/*
 * A bin has the colour of one of its categories: the one whose drawn area is furthest behind its
 * time, so that over several bins the areas match the times.
 */
static struct run
look_of_bin(const struct bin *bin, size_t index, double *running, double *deficit)
{
	struct run run = {index};
	double busy = 0, most = -INFINITY;

	for (enum category category = 0; category < CATEGORY_COUNT; category++) {
		running[category] += bin->step[category];
		double share = running[category] + bin->part[category];

		if (share < 1e-9)
			continue;
		busy += share;
		deficit[category] += share;
		if (deficit[category] > most) {
			most = deficit[category];
			run.category = category;
		}
	}
	deficit[run.category] -= busy;
	run.height = busy > 0 ? MAX((int)lround(HEIGHTS * fmin(busy, 1)), 1) : 0;
	return run;
}

/* A terminal cannot vary the height, so a bin that is mostly idle is light there. */
static void
add_run(struct chart *chart, size_t lane, struct run run, size_t end, size_t bins)
{
	double width = (chart->in.range.high - chart->in.range.low) / (double)bins;
	uint32_t colour = shades_colour(&chart->shades, (int)run.category);
	bool has_heights = chart->shades.can.shade;

	add_block(chart, lane,
	          (struct range){chart->in.range.low + width * (double)run.first,
	                         chart->in.range.low + width * (double)end},
	          has_heights ? (double)run.height / HEIGHTS : 1,
	          (struct rectangle){
	              .colour = colour | (!has_heights && 2 * run.height < HEIGHTS ? PALE : 0),
	              .tooltip = "short events"});
}

static void
add_merged(struct chart *chart, size_t count)
{
	struct bin *bins = allocate(count + 1, sizeof *bins);

	for (size_t lane = 0; lane < chart->in.count; lane++) {
		double running[CATEGORY_COUNT] = {0}, deficit[CATEGORY_COUNT] = {0};
		struct run run = {0};

		fill_bins(chart, &chart->in.lanes[lane], bins, count);
		for (size_t i = 0; i <= count; i++) {
			struct run next = i < count ? look_of_bin(&bins[i], i, running, deficit)
			                            : (struct run){i};

			if (next.height == run.height && next.category == run.category)
				continue;
			if (run.height)
				add_run(chart, lane, run, i, count);
			run = next;
		}
	}
	free(bins);
}

static void
add_blocks(struct chart *chart, size_t bins)
{
	double length = chart->in.range.high - chart->in.range.low;

	chart->unit_length = length / (double)bins;
	if (!chart->shades.can.shade) {
		chart->shortest_whole = INFINITY;
	} else {
		size_t all = count_whole(chart);

		chart->shortest_whole = chart->unit_length / 2;
		if (all <= MOST_WHOLE && all - count_whole(chart) <= MOST_THIN)
			chart->shortest_whole = 0;
		else
			chart->shortest_whole *= 3;
		while (count_whole(chart) > MOST_WHOLE)
			chart->shortest_whole *= 4;
	}
	for (; chart->shortest_whole > 0; bins = bins * 2 / 3) {
		chart->panel->rectangle_count = 0;
		add_merged(chart, bins);
		if (chart->panel->rectangle_count <= MOST_MERGED || bins <= FEWEST_BINS)
			break;
	}
	if (chart->panel->rectangle_count)
		figure_add_footnote(
		    &chart->figure,
		    chart->shades.can.shade
		        ? "Short events are merged in steps of %s, each as high as it is busy."
		        : "A character is about %s. A light one is mostly idle.",
		    ranking_value_text(length / (double)bins, NULL).text);
	for (size_t lane = 0; lane < chart->in.count; lane++)
		for (size_t i = 0; i < chart->in.lanes[lane].count; i++) {
			const struct event *event = &chart->in.lanes[lane].events[i];

			if (event->end - event->start >= chart->shortest_whole)
				add_whole(chart, lane, event);
		}
}

/* Times since some distant epoch would make ticks that differ only in their last digits. */
static void
add_axes(struct chart *chart)
{
	struct panel *panel = chart->panel = figure_add_panel(&chart->figure, NULL);
	struct range range = chart->in.range;

	chart->origin = fabs(range.low) > 1e6 * (range.high - range.low) ? range.low : 0;
	chart->unit = time_axis(
	    &chart->figure, &panel->x, chart->origin != 0 ? "Time from the left edge" : "Time",
	    fmax(fabs(range.low - chart->origin), fabs(range.high - chart->origin)) / 5);
	panel->x.has_fixed = panel->x.tight = true;
	panel->x.fixed = (struct range){(range.low - chart->origin) / chart->unit,
	                                (range.high - chart->origin) / chart->unit};
	panel->y = (struct axis){AXIS_CATEGORY, .pitch = chart->in.count > 16  ? 17
	                                                 : chart->in.count > 3 ? 28
	                                                                       : 44};
	name_lanes(chart);
}

/* A bin for each character or unit of the page that the names and the legend leave, roughly. */
static size_t
count_bins(const struct chart *chart, const struct plot *plot)
{
	const struct picture_size *size = &plot->settings->size;
	double width = size->width ? size->width / size_zoom(size) : USUAL_WIDTH, widest = 0;

	for (size_t i = 0; i < chart->in.count; i++)
		widest = fmax(widest, (double)strlen(chart->panel->y.categories[i]));
	if (plot->columns)
		return (size_t)fmax(plot->columns - fmin(widest, plot->columns / 2.0) - 4, 4);
	return (size_t)fmin(0.75 * width, MOST_BINS);
}

static void
draw_timeline(struct plot *plot)
{
	struct chart chart = {.figure.title = "Timeline",
	                      .figure.width = plot->columns ? 0 : USUAL_WIDTH,
	                      .shades.can = plot->can};
	size_t most = plot->columns ? (size_t)MAX(plot->rows - LINES_AROUND, 8) : MOST_LANES;

	events_read(&chart.in, plot);
	measure(&chart);
	if (chart.in.count > most)
		keep_busiest(&chart, most);
	add_axes(&chart);
	add_blocks(&chart, count_bins(&chart, plot));
	shades_add_legend(&chart.shades,
	                  plot->columns ? &chart.figure.footnotes : &chart.figure.legend);
	plot_save(plot, &chart.figure, NULL);
	events_free(&chart.in);
}

const struct plot_kind timeline_kind = {"timeline", NULL, NULL, draw_timeline,
                                        .reads_x_range = true};
