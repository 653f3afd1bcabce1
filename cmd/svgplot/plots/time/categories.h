/* What the pictures of time share: the categories' colours, and a span as a stacked bar. */
#ifndef PLOTS_TIME_CATEGORIES_H
#define PLOTS_TIME_CATEGORIES_H

#include "plots/plot.h"
#include "schema/outputs/ranking.h"
#include "timeline/category.h"

/* CATEGORY_UNKNOWN is compute of any kind.  These two stand beside the categories. */
enum { SHADE_IDLE = CATEGORY_COUNT, SHADE_UNLISTED, SHADES };

/* The shades that a picture has used.  Set `can` in a zeroed one. */
struct shades {
	struct abilities can;
	bool is_used[SHADES];
};

/* The colour of a category or of another shade, which the legend will now list. */
uint32_t shades_colour(struct shades *shades, int shade);

void shades_add_legend(const struct shades *shades, struct entries *legend);

/* Where a span's bar goes, and how it is written. */
struct span_bar {
	size_t category;
	double unit;       /* of the axis, in microseconds */
	int letters;       /* that fit along the bar, so that long segments are named; or 0 */
	const char *label; /* at its end, or NULL */
};

void shades_add_span(struct shades *shades, struct figure *figure, struct panel *panel,
                     const struct wall_time *wall, struct span_bar bar);

/* Adds the text, and frees it.  A long text gives its first sentence an entry of its own. */
void add_summary(struct figure *figure, struct entries *entries, struct buffer *text,
                 bool is_one_entry);

/* A linear axis that is called "NAME (ms)" or the like.  Returns the size of that unit. */
double time_axis(struct figure *figure, struct axis *axis, const char *name, double longest);

/* A terminal or a paper's column, where labels must be short. */
bool plot_is_narrow(const struct plot *plot);

#endif
