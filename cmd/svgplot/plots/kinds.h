/*
 * The kinds of plot, and how a header picks one.  To add a kind, write a file that defines its
 * struct plot_kind, and add a row to EACH_KIND.
 */
#ifndef PLOTS_KINDS_H
#define PLOTS_KINDS_H

#include "plots/plot.h"

/*
 * An option that only one kind takes is declared in that kind's file, and attached with
 * KIND_OPTIONS; xy/hist.c is a short example.  The draw function finds the values at plot->own,
 * zeroed where no option was given.  The type OPTION_CALL cannot be used.
 */
struct plot_kind {
	const char *name;
	const char *columns; /* that pick this kind, with spaces between; NULL if only -k does */
	const char *takes;   /* the long names of main.c's options, from -x on, that it takes */
	void (*draw)(struct plot *plot);
	const char *needs; /* the options that must be given, as in "-x COL --value COL" */
	const struct option_spec *options;
	size_t settings_size;
	bool (*suits)(struct table *table); /* a further test after the columns; or NULL */
	bool reads_x_range; /* it parses text.x_range itself, and fixes its own axis */

	/* If set, this is drawn instead where it suits the table and -x is absent. */
	const struct plot_kind *variant;
};

#define KIND_OPTIONS(table, structure) .options = (table), .settings_size = sizeof(struct structure)

/* Where a header suits several kinds, the earlier row has it. */
#define EACH_KIND(ROW)                                                                             \
	ROW(flame_kind)                                                                            \
	ROW(profile_change_kind)                                                                   \
	ROW(ranking_kind)                                                                          \
	ROW(timesplit_kind)                                                                        \
	ROW(timeline_kind)                                                                         \
	ROW(roofline_kind)                                                                         \
	ROW(fit_kind)                                                                              \
	ROW(curves_kind)                                                                           \
	ROW(shapes_kind)                                                                           \
	ROW(raster_kind)                                                                           \
	ROW(predictions_kind)                                                                      \
	ROW(errors_kind)                                                                           \
	ROW(importance_kind)                                                                       \
	ROW(sweep_kind)                                                                            \
	ROW(changes_kind)                                                                          \
	ROW(scaling_kind)                                                                          \
	ROW(steps_kind)                                                                            \
	ROW(scatter_kind)                                                                          \
	ROW(line_kind)                                                                             \
	ROW(bars_kind)                                                                             \
	ROW(hist_kind)                                                                             \
	ROW(cdf_kind)                                                                              \
	ROW(box_kind)                                                                              \
	ROW(heatmap_kind)

#define DECLARE_KIND(kind) extern const struct plot_kind kind;
EACH_KIND(DECLARE_KIND)
DECLARE_KIND(speedup_bars_kind) /* what -k bars draws of benchdiff's table */

/* The kind that has this name; an unknown one is a usage error. */
const struct plot_kind *kinds_named(const char *name) NEVER_NULL;

/* Whether the table has the columns that pick the kind, and passes its test. */
bool kinds_suits(const struct plot_kind *kind, struct table *table);

/* The first kind whose columns the table has, and that takes -y if that was given; or an error. */
const struct plot_kind *kinds_detect(struct table *table, bool has_y) NEVER_NULL;

/* The options of all the kinds as one table, and the memory that it stores their values in. */
struct all_options {
	struct option_spec *table;
	struct plot_settings *settings; /* each kind's own structure follows it */
};

/* The table starts with the common options, which store into the plot_settings. */
struct all_options kinds_gather_options(const struct option_spec *common);
const void *kinds_own_settings(const struct all_options *all, const struct plot_kind *kind);
void kinds_free_options(struct all_options *all);

/*
 * It is a usage error if the kind would ignore an option that was given, or lacks one that it
 * needs.  The options before -x are for every kind.
 */
void kinds_check_options(const struct plot_kind *kind, const struct option_spec *option,
                         const struct filter *filter);

#endif
