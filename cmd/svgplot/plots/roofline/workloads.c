/* Lines between the memory levels of one run, and arrows between the runs of one workload. */
#include "plots/roofline/chart.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "table/keys.h"

enum {
	MOST_LINKS = 1500,
	RUNS_SEARCHED = 64,   /* for the other levels of a row */
	MOST_UNASKED = 50000, /* rows, past which no label could be read anyway */
};

struct runs {
	struct run *items;
	size_t count, capacity;
};

struct member {
	size_t run;
	const struct sample *sample;
};

static int
compare_members(const void *first, const void *second)
{
	const struct member *a = first, *b = second;

	if (a->run != b->run)
		return COMPARE(a->run, b->run);
	if (a->sample->intensity != b->sample->intensity)
		return COMPARE(a->sample->intensity, b->sample->intensity);
	return COMPARE(a->sample, b->sample);
}

/* What is known of the run that starts at a sample. */
struct start {
	uint64_t levels; /* a bit for each that it has */
	size_t previous; /* the start of the last run with the same names, plus one; or 0 */
};

/* One run has one FLOP rate, give or take the rounding of the cells that it was worked out from. */
static bool
have_one_rate(const struct sample *a, const struct sample *b)
{
	return a->measured == b->measured &&
	       (!a->measured || fabs(a->tflops - b->tflops) <= 0.005 * a->tflops);
}

/* The start of a recent run that has the sample's rate and lacks its level; else `index`. */
static size_t
find_start(const struct chart *chart, const struct start *starts, size_t latest, size_t index,
           uint64_t level)
{
	for (int tries = 0; latest && tries < RUNS_SEARCHED; tries++) {
		if (!(starts[latest - 1].levels & level) &&
		    have_one_rate(&chart->samples[latest - 1], &chart->samples[index]))
			return latest - 1;
		latest = starts[latest - 1].previous;
	}
	return index;
}

/* Rows with the same names and the same rate are the levels of one run. */
static struct member *
gather_levels(const struct chart *chart)
{
	struct member *members = allocate(chart->count, sizeof *members);
	struct start *starts = allocate(chart->count, sizeof *starts);
	size_t *latest = allocate(chart->count, sizeof *latest);
	struct map keys = {0};
	struct buffer key = {0};

	for (size_t i = 0; i < chart->count; i++) {
		const struct sample *sample = &chart->samples[i];
		size_t place = chart_device(chart, sample) +
		               chart->devices.count * sample->groups[ROLE_SERIES];
		size_t number =
		    map_add(&keys, KEY_JOIN(&key, BYTES_OF(place), span_of(sample->pair),
		                            span_of(sample->label)));
		uint64_t level = UINT64_C(1) << sample->groups[ROLE_LEVEL] % 64;
		size_t start = find_start(chart, starts, latest[number], i, level);

		if (start == i) {
			starts[i].previous = latest[number];
			latest[number] = i + 1;
		}
		starts[start].levels |= level;
		members[i] = (struct member){start, sample};
	}
	qsort(members, chart->count, sizeof *members, compare_members);
	free(starts);
	free(latest);
	map_free(&keys);
	buffer_free(&key);
	return members;
}

static void
add_link(struct chart *chart, const struct sample *from, const struct sample *to, struct link link)
{
	bool one_colour = series_style_of(chart, from).colour == series_style_of(chart, to).colour;

	link.from = chart_point(chart, from);
	link.size = sizes_of(&chart->sizes, to->size);
	link.to = chart_point(chart, to);
	link.colour = one_colour ? series_style_of(chart, from).colour : FAINT_INK;
	panel_add_link(chart->figure.panels[chart_device(chart, from)], link);
}

static struct runs
find_runs(struct chart *chart)
{
	struct member *members =
	    chart->groupings[ROLE_LEVEL].values.count > 1 ? gather_levels(chart) : NULL;
	struct runs runs = {0};

	for (size_t i = 0; i < chart->count; i++) {
		if (!members || i + 1 == chart->count || members[i + 1].run != members[i].run)
			APPEND(runs.items, runs.count, runs.capacity,
			       (struct run){members ? members[i].sample : &chart->samples[i]});
		else if (chart->rows <= MOST_LINKS)
			add_link(chart, members[i].sample, members[i + 1].sample, (struct link){0});
	}
	free(members);
	return runs;
}

/* The runs of a pair that an arrow may join. */
struct pair {
	struct run *baseline, *rival; /* the rival is the best of the others */
	struct run *lowest, *highest;
	size_t baselines;
};

static struct span
series_of(const struct chart *chart, const struct run *run)
{
	const struct map *values = &chart->groupings[ROLE_SERIES].values;

	return values->count ? values->keys[run->sample->groups[ROLE_SERIES]] : span_of("");
}

static bool
is_baseline(const struct chart *chart, struct span series)
{
	const char *chosen = chart->settings->baseline;

	if (chosen)
		return span_is_any_case(series, chosen);
	return span_starts_any_case(series, "orig") || span_starts_any_case(series, "base") ||
	       span_starts_any_case(series, "before");
}

static bool
is_better_rival(const struct chart *chart, const struct run *run, const struct run *rival)
{
	bool optimised = span_starts_any_case(series_of(chart, run), "opt");

	if (optimised != span_starts_any_case(series_of(chart, rival), "opt"))
		return optimised;
	return run->sample->tflops > rival->sample->tflops;
}

static void
add_to_pair(const struct chart *chart, struct pair *pair, struct run *run)
{
	if (!pair->lowest || run->sample->tflops < pair->lowest->sample->tflops)
		pair->lowest = run;
	if (!pair->highest || run->sample->tflops >= pair->highest->sample->tflops)
		pair->highest = run;
	if (!is_baseline(chart, series_of(chart, run))) {
		if (!pair->rival || is_better_rival(chart, run, pair->rival))
			pair->rival = run;
	} else if (pair->baselines++ == 0) {
		pair->baseline = run;
	}
}

/* A point that is only on the roof gives no ratio, nor does one baseline among several. */
static bool
add_arrow(struct chart *chart, const struct pair *pair)
{
	struct run *tail = pair->baseline ? pair->baseline : pair->lowest;
	struct run *head = pair->baseline ? pair->rival : pair->highest;

	if (!head || head == tail)
		return false;
	head->tail = tail;
	double ratio = head->sample->tflops / tail->sample->tflops;

	if (pair->baselines == 1 && tail->sample->measured && head->sample->measured &&
	    isnormal(ratio))
		tail->ratio = notation_ratio(&chart->figure.arena, ratio);
	add_link(chart, tail->sample, head->sample,
	         (struct link){.arrow = true, .label = tail->ratio});
	return true;
}

static void
require_baseline(const struct chart *chart)
{
	const struct map *series = &chart->groupings[ROLE_SERIES].values;
	const char *chosen = chart->settings->baseline;
	struct names known = {0};

	for (size_t i = 0; i < series->count; i++)
		if (is_baseline(chart, series->keys[i]))
			return;
	if (series->count == 0 || chart->groupings[ROLE_SERIES].of_ceilings)
		die("--baseline %s: there is no series; --series names its column", chosen);
	for (size_t i = 0; i < series->count; i++)
		names_add(&known, series->keys[i]);
	die("--baseline %s: the series are %s, from the column \"%s\" (--series names another)%s",
	    chosen, names_join(&known), chart->groupings[ROLE_SERIES].heading,
	    names_suggest(&known, chosen));
}

/* The input is valid, so the warning goes only to a terminal. */
static void
explain_no_baseline(struct chart *chart)
{
	figure_add_footnote(&chart->figure,
	                    "In a pair with no baseline, the arrow runs from the lowest "
	                    "point to the highest, whichever came first.");
	if (!chart->settings->baseline && isatty(STDERR_FILENO))
		warning("with no baseline, an arrow points up even at a regression; --baseline "
		        "names the series where arrows start, and --series its column");
}

static void
connect_pairs(struct chart *chart, struct runs runs)
{
	struct pair *pairs = allocate(runs.count, sizeof *pairs);
	struct map keys = {0};
	struct buffer key = {0};
	size_t arrows = 0, doubtful = 0, baseless = 0, done = 0;

	for (struct run *run = runs.items; run < runs.items + runs.count; run++) {
		size_t device = chart_device(chart, run->sample);
		struct span pair = span_of(run->sample->pair);

		if (pair.length)
			add_to_pair(chart,
			            &pairs[map_add(&keys, KEY_JOIN(&key, BYTES_OF(device), pair))],
			            run);
	}
	for (; done < keys.count && arrows < MOST_LINKS; done++) {
		bool drawn = add_arrow(chart, &pairs[done]);

		arrows += drawn;
		doubtful += drawn && pairs[done].baselines > 1;
		baseless += drawn && pairs[done].baselines == 0;
	}
	if (baseless)
		explain_no_baseline(chart);
	if (done < keys.count)
		plot_warn(&chart->figure, "only the first %d pairs have arrows", MOST_LINKS);
	if (arrows == 0)
		warning("--connect found nothing to join: no two rows of a device share a pair and "
		        "differ in series; --pair and --series name those columns");
	if (doubtful)
		warning("%zu %s several rows of the baseline, so the arrow starts at the first and "
		        "has no ratio; --pair can name a column that tells them apart",
		        doubtful, doubtful == 1 ? "pair has" : "pairs have");
	free(pairs);
	map_free(&keys);
	buffer_free(&key);
}

void
workloads_draw(struct chart *chart)
{
	const struct roofline_settings *settings = chart->settings;
	bool connect = settings->connect || settings->baseline;

	if (settings->baseline)
		require_baseline(chart);
	if (chart->rows > MOST_UNASKED && !chart->sizes.name && !connect && !settings->key &&
	    !settings->annotate)
		return;
	struct runs runs = find_runs(chart);

	if (connect)
		connect_pairs(chart, runs);
	point_labels_draw(chart, runs.items, runs.count);
	free(runs.items);
}
