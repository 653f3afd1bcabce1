/* timesplit's table, as a stacked bar for each row. */
#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "layout/axes/notation.h"
#include "plots/kinds.h"
#include "plots/ranked.h"
#include "plots/time/categories.h"

enum { MOST_ROWS = 48, LINES_AROUND = 11 };

struct row {
	struct span cells;   /* those that name it */
	size_t place, group; /* the numbers of its rank and device, and of its other cells */
	struct wall_time wall;
	double hidden;
	bool is_straggler;
};

struct chart {
	struct figure figure;
	struct shades shades;
	const struct names *header;
	int name_count;  /* of the first columns, which name a row */
	int place_count; /* of those, the rank and the device */
	bool names_device;
	struct map places, groups, ranks;
	struct row *rows;
	size_t count, capacity;
};

static double
communication_of(const struct row *row)
{
	return row->wall.communication + row->hidden;
}

static struct span
cells_between(struct batch *batch, size_t row, int first, int end)
{
	return end > first ? batch_cells(batch, row, first, end - first) : span_of("");
}

static void
read_rows(struct plot *plot, struct chart *chart)
{
	static const char *const names[] = {
	    "span_us", "compute_us",   "communication_us",       "copy_us",
	    "idle_us", "host_wait_us", "hidden_communication_us"};
	enum { SPAN, COMPUTE, COMMUNICATION, COPY, IDLE, HOST_WAIT, HIDDEN };
	int columns[LENGTH(names)];

	chart->header = table_header(plot->table);
	chart->name_count = (int)chart->header->count;
	for (size_t i = 0; i < LENGTH(names); i++) {
		columns[i] = (i <= IDLE ? table_require : table_find)(plot->table, names[i]);
		if (columns[i] != NO_COLUMN)
			chart->name_count = MIN(chart->name_count, columns[i]);
	}
	while (span_is_listed(span_of(chart->header->items[chart->place_count]), "rank device"))
		chart->place_count++;
	for (struct batch *batch; (batch = table_next(plot->table));) {
		for (size_t i = 0; i < batch->rows; i++) {
			double t[LENGTH(names)];

			for (size_t k = 0; k < LENGTH(names); k++) {
				t[k] = batch_real(batch, i, columns[k]);
				t[k] = t[k] < 0 || t[k] > 1e290 ? NAN : t[k];
			}
			double busy = t[COMPUTE] + t[COMMUNICATION] + t[COPY];
			struct span cells = cells_between(batch, i, 0, chart->name_count);

			if (!plot_can_draw(plot, batch, i, t[SPAN] + busy + t[IDLE], false))
				continue;
			map_add(&chart->ranks,
			        cells_between(batch, i, 0, MIN(chart->place_count, 1)));
			APPEND(chart->rows, chart->count, chart->capacity,
			       (struct row){span_of(figure_copy(&chart->figure, cells)),
			                    map_add(&chart->places,
			                            cells_between(batch, i, 0, chart->place_count)),
			                    map_add(&chart->groups,
			                            cells_between(batch, i, chart->place_count,
			                                          chart->name_count)),
			                    {fmax(t[SPAN], busy + t[IDLE]), 1, busy,
			                     t[COMMUNICATION], t[COPY], t[IDLE], t[HOST_WAIT]},
			                    fmin(fmax(t[HIDDEN], 0), t[COMPUTE])});
		}
	}
	plot_require_marks(plot, chart->count, "all the parts of a span");
	chart->names_device = chart->places.count > chart->ranks.count;
}

/* Such as "rank 1, step 551", from the first `count` cells.  A lone rank or device is left out. */
static const char *
name_of(struct chart *chart, struct span cells, int count)
{
	struct buffer name = {0};
	struct span cell;

	for (int i = 0; i < count && span_split(&cells, '\t', &cell); i++) {
		bool is_place = i < chart->place_count;
		bool is_named =
		    !is_place || (i == 0 ? chart->ranks.count > 1 : chart->names_device);

		if (!is_named && (chart->places.count > 1 || count > chart->place_count))
			continue;
		if (cell.length || !is_place)
			ranking_add_cell(&name, chart->header->items[i], cell);
	}
	return name.length ? figure_take(&chart->figure, &name) : "all";
}

/* The rank that the others wait for */

static int
by_group(const void *first, const void *second)
{
	const struct row *a = first, *b = second;

	if (a->group != b->group)
		return COMPARE(a->group, b->group);
	return a->place != b->place ? COMPARE(a->place, b->place)
	                            : COMPARE(a->wall.span, b->wall.span);
}

/* Puts the ranks of each group, such as a step, side by side, and marks its straggler. */
static void
mark_stragglers(struct chart *chart)
{
	double *times = allocate(chart->count, sizeof *times);

	qsort(chart->rows, chart->count, sizeof *chart->rows, by_group);
	for (size_t first = 0, end = 0; first < chart->count; first = end) {
		for (; end < chart->count && chart->rows[end].group == chart->rows[first].group;
		     end++)
			times[end] = communication_of(&chart->rows[end]);
		size_t straggler = ranking_find_straggler(times + first, end - first);

		if (straggler != SIZE_MAX && chart->rows[first].place != chart->rows[end - 1].place)
			chart->rows[first + straggler].is_straggler = true;
	}
	free(times);
}

static void
describe(struct chart *chart, bool is_narrow)
{
	struct wall_time all = {.spans = (double)chart->count};
	double *times = allocate(chart->places.count, sizeof *times);
	struct buffer text = {0};

	for (const struct row *row = chart->rows; row < chart->rows + chart->count; row++) {
		all.span += row->wall.span;
		all.exposed += row->wall.exposed;
		all.communication += row->wall.communication;
		all.copy += row->wall.copy;
		all.idle += row->wall.idle;
		all.host_wait += row->wall.host_wait;
		times[row->place] += communication_of(row);
	}
	size_t straggler = ranking_find_straggler(times, chart->places.count);

	ranking_describe_span(&text, &all);
	add_summary(&chart->figure, &chart->figure.subtitles, &text, is_narrow);
	if (straggler != SIZE_MAX) {
		ranking_describe_straggler(
		    &text, name_of(chart, chart->places.keys[straggler], chart->place_count), times,
		    chart->places.count);
		add_summary(&chart->figure, &chart->figure.subtitles, &text, true);
	}
	free(times);
}

/* Marks */

/* Of too many rows, keeps an even choice from the least time in communication to the most. */
static void
thin_rows(struct chart *chart, size_t most)
{
	struct ranked *order = allocate(chart->count, sizeof *order);
	bool *kept = allocate(chart->count, sizeof *kept), communicates = false;
	size_t count = 0;

	for (size_t i = 0; i < chart->count; i++)
		communicates |= communication_of(&chart->rows[i]) > 0;
	for (size_t i = 0; i < chart->count; i++)
		order[i] = (struct ranked){
		    communicates ? communication_of(&chart->rows[i]) : chart->rows[i].wall.span, i};
	ranked_sort_rising(order, chart->count);
	for (size_t i = 0; i < most; i++)
		kept[order[i * (chart->count - 1) / (most - 1)].position] = true;
	for (size_t i = 0; i < chart->count; i++)
		if (kept[i])
			chart->rows[count++] = chart->rows[i];
	figure_add_footnote(
	    &chart->figure,
	    "These %zu of %s rows are picked evenly, from the least %s to the most.", count,
	    notation_count((double)chart->count).text, communicates ? "communication" : "time");
	chart->count = count;
	free(order);
	free(kept);
}

/* Communication runs on as a thin line under the compute that hides it. */
static void
add_hidden(struct chart *chart, struct panel *panel, const struct row *row, double at, double unit)
{
	double compute = row->wall.exposed - row->wall.communication - row->wall.copy;
	struct point ends[] = {{(compute - row->hidden) / unit, at}, {compute / unit, at}};

	panel_add_curve(panel,
	                (struct curve){figure_copy_points(&chart->figure, ends, LENGTH(ends)),
	                               LENGTH(ends),
	                               {shades_colour(&chart->shades, CATEGORY_COMMUNICATION)},
	                               .width = 4,
	                               .loose = true});
}

static void
add_bars(struct chart *chart)
{
	struct figure *figure = &chart->figure;
	struct panel *panel = figure_add_panel(figure, NULL);
	double longest = 0;

	for (size_t i = 0; i < chart->count; i++)
		longest = fmax(longest, chart->rows[i].wall.span);
	double unit = time_axis(figure, &panel->x, "Time", longest);

	panel->y = (struct axis){AXIS_CATEGORY, .pitch = chart->count > 16 ? 24 : 34};
	for (const struct row *row = chart->rows; row < chart->rows + chart->count; row++) {
		size_t category = figure_add_category(
		    figure, &panel->y, name_of(chart, row->cells, chart->name_count));

		shades_add_span(
		    &chart->shades, figure, panel, &row->wall,
		    (struct span_bar){category, unit, 0, row->is_straggler ? "← straggler" : NULL});
		if (row->hidden > 0.002 * longest && chart->shades.can.shade)
			add_hidden(chart, panel, row, (double)category + 0.37 - 2 / panel->y.pitch,
			           unit);
	}
	shades_add_legend(&chart->shades, &figure->legend);
	if (panel->curve_count)
		entries_add(&figure->legend, (struct entry){"hidden communication", SWATCH_LINE,
		                                            panel->curves[0].look});
}

static void
draw_split(struct plot *plot)
{
	struct chart chart = {.figure.title = "How the span divides", .shades.can = plot->can};
	size_t most = plot->rows ? (size_t)MAX(plot->rows - LINES_AROUND, 4) : MOST_ROWS;

	read_rows(plot, &chart);
	mark_stragglers(&chart);
	describe(&chart, plot_is_narrow(plot));
	if (chart.count > most)
		thin_rows(&chart, most);
	add_bars(&chart);
	plot_save(plot, &chart.figure, NULL);
	map_free(&chart.places);
	map_free(&chart.groups);
	map_free(&chart.ranks);
	free(chart.rows);
}

const struct plot_kind timesplit_kind = {
    "timesplit", "span_us compute_us communication_us copy_us idle_us", NULL, draw_split};
