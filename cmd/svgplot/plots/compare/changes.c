/*
 * benchdiff's table.  Each key has its speed-up and its interval: as a marker, in a panel for each
 * series and metric, or as a bar from 1, in a panel for each metric.
 */
#include "plots/kinds.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "measure/key.h"
#include "number/elementary.h"
#include "plots/groups.h"
#include "plots/ranked.h"
#include "schema/outputs/verdict.h"

enum { MOST_KEYS = 60, MOST_NAMED = 4 };

#define COLUMNS "series speedup low high verdict"
#define AXIS_NAME "Speed-up (over 1 is better)"
#define NOT_SHOWN SIZE_MAX

/* Wedges point the way of the change, so that the verdict does not rest on colour alone. */
static const struct look looks[VERDICTS] = {
    [FASTER] = {RGB(0x0072b2), MARKER_TRIANGLE},
    [SLOWER] = {RGB(0xd55e00), MARKER_WEDGE},
    [SAME] = {GREY, MARKER_SQUARE},
    [UNSURE] = {GREY, MARKER_CIRCLE, .hollow = true},
};

struct change {
	size_t key, series, metric;
	enum verdict verdict;
	double speedup, low, high; /* NaN if there is no speed-up */
};

struct changes {
	struct plot *plot;
	struct figure figure;
	struct map keys, series, metrics;
	const char **key_names, **series_names, **metric_names;
	struct change *items;
	size_t count, capacity;
	bool has_interval, has_few_processes;
	struct axis axis; /* of the keys */
	size_t *lines;    /* for each key, its place on that axis, or NOT_SHOWN */
};

static const struct change *
end_of(const struct changes *changes)
{
	return changes->items + changes->count;
}

/* Reading */

static enum verdict
verdict_named(struct span name)
{
	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		if (span_is(name, verdict_name(verdict)))
			return verdict;
	return UNSURE;
}

/* The key's columns are the first ones.  A lone number gets its column's name too. */
static size_t
add_key(struct changes *changes, const struct batch *batch, size_t row, int columns)
{
	struct names header = {table_header(changes->plot->table)->items, (size_t)columns};
	struct buffer key = {0}, label = {0};

	for (int column = 0; column < columns; column++) {
		buffer_add_string(&key, column ? "\t" : "");
		buffer_add_span(&key, notation_trim_zeros(batch_cell(batch, row, column)));
	}
	if (columns == 1 && number_is_present(batch_try_number(batch, row, 0)))
		buffer_format(&label, "%s=%s", header.items[0], buffer_string(&key));
	else if (columns > 0)
		key_add_label(&label, &header, span_of(buffer_string(&key)));
	size_t number =
	    map_add(&changes->keys, label.length ? buffer_span(&label) : span_of("all runs"));

	buffer_free(&key);
	buffer_free(&label);
	return number;
}

static void
read_changes(struct changes *changes)
{
	struct table *table = changes->plot->table;
	int series = table_require(table, "series"), verdict = table_require(table, "verdict");
	int speedup = table_require(table, "speedup"), processes = table_find(table, "processes");
	int low = table_require(table, "low"), high = table_require(table, "high");
	int metric =
	    series > 0 && table_find(table, "metric") == series - 1 ? series - 1 : NO_COLUMN;

	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct change change = {.verdict =
			                            verdict_named(batch_cell(batch, row, verdict))};

			change.speedup =
			    change.verdict < MISSING ? batch_real(batch, row, speedup) : NAN;
			if (!isnan(change.speedup) &&
			    !plot_can_draw(changes->plot, batch, row, change.speedup, true))
				continue;
			change.low = batch_real(batch, row, low);
			change.high = batch_real(batch, row, high);
			if (!(change.speedup > 0 && change.low > 0 && change.high >= change.low &&
			      isfinite(change.high)))
				change.low = change.high = NAN;
			change.key =
			    add_key(changes, batch, row, metric == NO_COLUMN ? series : metric);
			change.series = map_add(&changes->series, batch_cell(batch, row, series));
			change.metric =
			    map_add(&changes->metrics, batch_optional_cell(batch, row, metric));
			changes->has_interval |= change.low > 0;
			changes->has_few_processes |=
			    change.speedup > 0 && processes > series &&
			    batch_real(batch, row, processes) < ENOUGH_PROCESSES;
			APPEND(changes->items, changes->count, changes->capacity, change);
		}
	}
	plot_require_marks(changes->plot, changes->count, "a speed-up");
}

/* What both pictures have */

/* Failures come first, then sure changes, then the rest; and within each sort, the larger. */
static double
interest(const struct change *change)
{
	if (change->verdict >= MISSING)
		return change->verdict == FAILED ? 4 : 0;
	double size = isnan(change->speedup) ? 1e9 * (change->verdict < SAME)
	                                     : fabs(elementary_log(change->speedup));

	return size / (1 + size) + (change->verdict < SAME) + 1;
}

/*
 * The keys keep the table's order.  If there are too many, those that changed most are kept.  Keys
 * that one side lacks are left to a footnote, unless there are no others.
 */
static void
choose_lines(struct changes *changes)
{
	size_t count = changes->keys.count, matched = 0;
	struct ranked *keys = allocate(count, sizeof *keys);
	const char **names = changes->key_names =
	    groups_own_names(&changes->figure, &changes->keys);

	changes->lines = allocate(count, sizeof *changes->lines);
	for (size_t i = 0; i < count; i++)
		keys[i].position = i;
	for (const struct change *change = changes->items; change < end_of(changes); change++)
		keys[change->key].value = fmax(keys[change->key].value, interest(change));
	ranked_sort_falling(keys, count);
	for (size_t i = 0; i < count; i++) {
		matched += keys[i].value > 0;
		changes->lines[keys[i].position] =
		    i < MOST_KEYS && (keys[i].value > 0 || matched == 0) ? 0 : NOT_SHOWN;
	}
	for (size_t i = 0; i < count; i++)
		if (changes->lines[i] != NOT_SHOWN)
			changes->lines[i] =
			    figure_add_category(&changes->figure, &changes->axis, names[i]);
	if (matched > MOST_KEYS)
		figure_add_footnote(
		    &changes->figure,
		    "The %d of %zu keys that changed most. The geometric mean is of them all.",
		    MOST_KEYS, matched);
	free(keys);
}

/* A series can be a file, or a name such as fix/cache, so only a path from elsewhere is cut. */
static const char *
without_folder(const char *name)
{
	return *name == '/' || span_starts(span_of(name), "../") ? strrchr(name, '/') + 1 : name;
}

/* Names the series's keys that have this verdict.  Failures go under the title. */
static void
list_keys(struct changes *changes, size_t series, enum verdict verdict, const char *words)
{
	struct figure *figure = &changes->figure;
	struct buffer list = {0};
	struct map keys = {0};

	for (const struct change *change = changes->items; change < end_of(changes); change++)
		if (change->series == series && change->verdict == verdict)
			map_add(&keys, span_of(changes->key_names[change->key]));
	for (size_t i = 0; i < MIN(keys.count, MOST_NAMED); i++)
		buffer_add_item(&list, keys.keys[i].text);
	if (keys.count > MOST_NAMED)
		buffer_format(&list, " and %zu more", keys.count - MOST_NAMED);
	if (keys.count)
		entries_add(
		    verdict == FAILED ? &figure->subtitles : &figure->footnotes,
		    (struct entry){arena_format(&figure->arena, "%s %s: %s.", words,
		                                without_folder(changes->series.keys[series].text),
		                                buffer_string(&list)),
		                   .heading = verdict == FAILED});
	buffer_free(&list);
	map_free(&keys);
}

static void
start(struct changes *changes, struct plot *plot)
{
	struct figure *figure = &changes->figure;
	bool has_zero = false, has_speedup = false;

	*changes =
	    (struct changes){plot, {"Change from the baseline", .share_x = true, .share_y = true}};
	read_changes(changes);
	changes->series_names = groups_names(figure, &changes->series);
	changes->metric_names = groups_names(figure, &changes->metrics);
	plot_require_panels(changes->series.count * changes->metrics.count, "series");
	if (changes->series.count == 1)
		figure->title = arena_format(&figure->arena, "%s against the baseline",
		                             without_folder(changes->series.keys[0].text));
	choose_lines(changes);
	for (const struct change *change = changes->items; change < end_of(changes); change++) {
		has_speedup |= change->speedup > 0;
		has_zero |= change->verdict < MISSING && isnan(change->speedup);
	}
	if (has_speedup && !changes->has_interval)
		figure_add_footnote(figure, "There are too few runs for an interval.");
	if (changes->has_few_processes)
		figure_add_footnote(figure, FEW_PROCESSES_CAVEAT);
	if (has_zero)
		figure_add_footnote(
		    figure, "A key that measured 0 has only its verdict, and is not in the mean.");
	for (size_t i = 0; i < changes->series.count; i++) {
		list_keys(changes, i, FAILED, "Failed in the baseline or in");
		list_keys(changes, i, MISSING, "Missing from");
		list_keys(changes, i, ADDED, "Added in");
		list_keys(changes, i, SKIPPED, "Skipped in the baseline and in");
	}
}

static void
finish(struct changes *changes)
{
	if (changes->has_interval)
		entries_add(&changes->figure.legend,
		            (struct entry){"95% interval", SWATCH_INTERVAL, {GREY}});
	plot_save(changes->plot, &changes->figure, NULL);
	free(changes->items);
	free(changes->lines);
	map_free(&changes->keys);
	map_free(&changes->series);
	map_free(&changes->metrics);
}

/* NaN unless there are two speed-ups or more. */
static double
geometric_mean(const struct changes *changes, size_t series, size_t metric)
{
	double logs = 0, count = 0;

	for (const struct change *change = changes->items; change < end_of(changes); change++) {
		if (change->series == series && change->metric == metric && change->speedup > 0) {
			logs += elementary_log(change->speedup);
			count++;
		}
	}
	return count > 1 ? elementary_exp(logs / count) : NAN;
}

static void
add_verdict_legend(struct changes *changes, enum swatch swatch, const struct look *own_looks)
{
	size_t counts[VERDICTS] = {0};

	for (const struct change *change = changes->items; change < end_of(changes); change++)
		counts[change->verdict]++;
	for (enum verdict verdict = 0; verdict < MISSING; verdict++)
		if (counts[verdict])
			entries_add(
			    &changes->figure.legend,
			    (struct entry){arena_format(&changes->figure.arena, "%s (%zu)",
			                                verdict_name(verdict), counts[verdict]),
			                   swatch == SWATCH_BOX && own_looks[verdict].hollow
			                       ? SWATCH_HOLLOW_BOX
			                       : swatch,
			                   own_looks[verdict]});
}

/* Markers */

static void
add_marker(struct changes *changes, struct panel *panel, const struct change *change)
{
	struct look look = looks[change->verdict];
	const char *name = changes->keys.keys[change->key].text;
	double line = (double)changes->lines[change->key];

	if (change->low > 0)
		panel_add_interval(panel, (struct interval){line, change->low, change->high, true,
		                                            look.colour, name});
	if (change->speedup > 0)
		panel_add_dot(panel, (struct dot){change->speedup, line, look, name});
	else /* A bar of no length sets the verdict beside the rule. */
		panel_add_bar(panel, (struct bar){(size_t)line, 1, 1,
		                                  .label = verdict_name(change->verdict),
		                                  .name = name, .is_absent = true});
}

static void
add_marker_panel(struct changes *changes, size_t series, size_t metric)
{
	struct figure *figure = &changes->figure;
	const char *series_name = changes->series.count > 1 ? changes->series_names[series] : NULL;
	const char *metric_name = changes->metrics.count > 1 ? changes->metric_names[metric] : NULL;
	struct panel *panel = figure_add_panel(figure, series_name ? series_name : metric_name);
	struct look dashed = {GREY, .dashed = true};
	double mean = geometric_mean(changes, series, metric);

	if (series_name && metric_name)
		panel->title = arena_format(&figure->arena, "%s, %s", series_name, metric_name);
	panel->x = (struct axis){AXIS_LOG, AXIS_NAME};
	panel->y = changes->axis;
	panel_add_vline(figure, panel, 1, (struct curve){.look = {RGB(0x333333)}, .width = 1});
	if (!isnan(mean)) {
		panel_add_vline(figure, panel, mean, (struct curve){.look = dashed, .width = 1});
		entries_add(panel->title ? &panel->captions : &figure->legend,
		            (struct entry){arena_format(&figure->arena, "geometric mean %s",
		                                        notation_ratio(&figure->arena, mean)),
		                           SWATCH_LINE, dashed});
	}
	for (const struct change *change = changes->items; change < end_of(changes); change++)
		if (change->series == series && change->metric == metric &&
		    changes->lines[change->key] != NOT_SHOWN)
			add_marker(changes, panel, change);
}

static void
draw_markers(struct plot *plot)
{
	struct changes changes;

	start(&changes, plot);
	changes.figure.columns =
	    MIN(changes.series.count > 1 ? changes.series.count : changes.metrics.count, 3);
	const size_t *order = groups_in_order(
	    &changes.figure,
	    groups_places(&changes.figure, &changes.series, &plot->settings->series_order),
	    changes.series.count);

	add_verdict_legend(&changes, SWATCH_MARKER, looks);
	for (size_t metric = 0; metric < changes.metrics.count; metric++)
		for (size_t series = 0; series < changes.series.count; series++)
			add_marker_panel(&changes, order[series], metric);
	finish(&changes);
}

/* Bars */

static void
add_bar(struct changes *changes, const struct change *change, struct bar bar)
{
	struct figure *figure = &changes->figure;

	bar.base = 1;
	bar.slots = (int)changes->series.count;
	bar.is_absent = isnan(change->speedup);
	bar.value = bar.is_absent ? 1 : change->speedup;
	bar.label = bar.is_absent ? verdict_name(change->verdict)
	                          : notation_ratio(&figure->arena, bar.value);
	bar.has_interval = change->low > 0;
	bar.interval = (struct range){change->low, change->high};
	if (changes->series.count > 1)
		bar.name = arena_format(&figure->arena, "%s, %s", bar.name,
		                        changes->series.keys[change->series].text);
	panel_add_bar(figure->panels[change->metric], bar);
}

/* One series is coloured by its verdicts, and several by their series. */
static void
draw_bars(struct plot *plot)
{
	const struct look fills[VERDICTS] = {[FASTER] = {palette_fill(0, plot->can)},
	                                     [SLOWER] = {palette_fill(1, plot->can)},
	                                     [SAME] = {plot->can.shade ? RGB(0xdddddd) : GREY},
	                                     [UNSURE] = {GREY, .hollow = true}};
	struct changes changes;
	struct figure *figure = &changes.figure;

	start(&changes, plot);
	size_t count = changes.series.count,
	       *places = groups_places(figure, &changes.series, &plot->settings->series_order);
	struct bar *styles = arena_allocate(&figure->arena, count * sizeof *styles);
	struct look *colours = groups_looks(figure, &changes.series, places);
	const size_t *order = groups_in_order(figure, places, count);
	size_t last = changes.keys.count > 1
	                  ? figure_add_category(figure, &changes.axis, "geometric mean")
	                  : 0;

	for (size_t slot = 0; slot < count; slot++) {
		size_t i = order[slot];

		colours[i].colour = count == 1 ? RGB(0x333333) : palette_fill(places[i], plot->can);
		styles[i] = (struct bar){last, .slot = (int)slot, .colour = colours[i].colour,
		                         .name = "geometric mean"};
	}
	if (count == 1)
		add_verdict_legend(&changes, SWATCH_BOX, fills);
	else
		groups_add_legend(figure, &changes.series, places, colours, NULL, SWATCH_BOX);
	for (size_t i = 0; i < changes.metrics.count; i++) {
		struct panel *panel = figure_add_panel(
		    figure, changes.metrics.count > 1 ? changes.metric_names[i] : NULL);

		panel->x = changes.axis;
		panel->y = (struct axis){AXIS_LOG, AXIS_NAME};
		axis_hold(&panel->y, 1);
	}
	for (const struct change *change = changes.items; change < end_of(&changes); change++) {
		struct bar bar = styles[change->series];

		bar.category = changes.lines[change->key];
		bar.name = changes.keys.keys[change->key].text;
		bar.colour = count == 1 ? fills[change->verdict].colour : bar.colour;
		bar.hollow = count == 1 && fills[change->verdict].hollow;
		if (bar.category != NOT_SHOWN)
			add_bar(&changes, change, bar);
	}
	for (size_t i = 0; i < count * changes.metrics.count; i++) {
		struct change mean = {.series = i % count,
		                      i / count,
		                      .speedup = geometric_mean(&changes, i % count, i / count)};

		if (last && mean.speedup > 0)
			add_bar(&changes, &mean, styles[mean.series]);
	}
	finish(&changes);
}

const struct plot_kind changes_kind = {"changes", COLUMNS, "series-order", draw_markers};
const struct plot_kind speedup_bars_kind = {"speed-up", COLUMNS, "series-order", draw_bars};
