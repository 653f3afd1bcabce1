/*
 * The roofline.  rows.c reads the table into samples, one for each point, and the distinct roofs
 * that they are under.  store.c keeps the samples: it adds up the calls of a trace, and has
 * crowd.c thin them if there are very many.  series_style.c gives each sample a colour and a
 * marker, and roofline.c adds it to its device's panel.  ceilings.c then draws the roofs,
 * workloads.c joins the points that belong together, and point_labels.c names them.  Values are in
 * TFLOP/s, GB/s and FLOP/byte.
 */
#ifndef PLOTS_ROOFLINE_CHART_H
#define PLOTS_ROOFLINE_CHART_H

#include "base/map.h"
#include "plots/plot.h"
#include "plots/roofline/crowd.h"
#include "plots/scales/values.h"

/* A ceiling that the device lacks is NaN. */
struct roof {
	size_t device;
	const char *compute, *memory; /* the ceilings' names, which can be empty */
	double tflops, gbps;
	size_t rows;        /* that are drawn under it */
	bool has_flops;     /* some row under it does; if none does, its peak is not drawn */
	const char *preset; /* the cell of the column hardware */
};

struct grouping {
	const char *heading;
	struct map values;
	bool of_ceilings; /* the values are their names */
	size_t *ranks;    /* each value's place in the legend and the palette */
};

struct name_store {
	struct arena copies; /* of short names */
	struct map distinct; /* long ones */
};

struct roofline_settings {
	const char *family, *pair, *baseline;
	bool connect, annotate, key, no_labels;
};

struct chart {
	struct plot *plot;
	const struct roofline_settings *settings;
	struct figure figure; /* with a panel for each device */

	struct sample *samples;
	size_t count, capacity;
	size_t rows;             /* that the samples stand for */
	struct name_store names; /* it holds their labels and pairs */
	struct sizes sizes;
	struct roof *roofs;
	size_t roof_count, roof_capacity;
	struct map devices;
	struct grouping groupings[ROLES];

	const struct grouping *by_marker, *by_colour; /* can be the same, or NULL */
	enum role color_role;                         /* the one that --color names */
	const struct look *value_looks; /* for each value of by_colour, if it has a colour bar */
	bool labels_in_legend;
	const char *unit; /* of the y axis */
	double scale;     /* from TFLOP/s to that */
};

static inline struct point
chart_point(const struct chart *chart, const struct sample *sample)
{
	return (struct point){sample->intensity, fmin(sample->tflops * chart->scale, 1e308)};
}

static inline size_t
chart_device(const struct chart *chart, const struct sample *sample)
{
	return chart->roofs[sample->roof].device;
}

static inline const char *
sample_name(const struct sample *sample)
{
	return *sample->label ? sample->label : sample->pair;
}

/* rows.c: reads the table. */
void rows_read(struct chart *chart);

/* series_style.c: decides what colours and markers stand for, and explains them in the legend. */
void series_style_choose(struct chart *chart);
struct look series_style_of(const struct chart *chart, const struct sample *sample);

/* "fp64-matrix" as "FP64-matrix", and "dram" as "DRAM". */
const char *series_style_spelling(struct chart *chart, const char *name) NEVER_NULL;

/* The colour of the series that is named after this ceiling, or 0. */
uint32_t series_style_ceiling_colour(const struct chart *chart, const char *name);

/* ceilings.c: draws each device's roofs, and makes the axes hold their ridges. */
void ceilings_draw(struct chart *chart);

/* Says in a footnote whether the roofs are published figures or the user's own. */
void ceilings_explain(struct chart *chart);

/* workloads.c: joins the points that belong together, and labels them. */
void workloads_draw(struct chart *chart);

/* One measurement: a sample, or the rightmost of those that are its memory levels. */
struct run {
	const struct sample *sample;
	const struct run *tail; /* if an arrow ends here, where it starts */
	const char *ratio;      /* if an arrow with one starts here */
};

/* point_labels.c: puts labels or the key's numbers beside the runs. */
void point_labels_draw(struct chart *chart, const struct run *runs, size_t count);

/* store.c: keeps the samples as they are read, in memory that stops growing. */
struct store {
	struct chart *chart;
	bool may_thin; /* no option needs every row */
	struct crowd crowd;
	bool is_trace;  /* --size is a time, and rows are calls that can be added up */
	size_t repeats; /* rows that were added to others */
};

/* A row's cells.  The text of a role that has no column is NULL. */
struct sample_text {
	struct span label, pair, groups[ROLES];
};

/* The chart's sizes must have been started. */
struct store store_start(struct chart *chart);

/* Adds the sample to the chart, with its names and groups taken from the text. */
void store_add(struct store *store, struct sample sample, const struct sample_text *text);

/* For a trace, adds up the last repeats, and says so in a footnote. */
void store_finish(struct store *store);

void store_free_names(struct name_store *names);

#endif
