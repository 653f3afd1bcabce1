/* timerank's table, as its two pictures need it: the first rows of each group, and the sums. */
#ifndef PLOTS_TIME_SHARES_H
#define PLOTS_TIME_SHARES_H

#include "base/map.h"
#include "plots/time/categories.h"
#include "schema/outputs/bound.h"

enum { MOST_SHARES = 20 };

/* A bar for the rest is left out if it is over this many times the longest of the others. */
enum { LONGEST_REST = 4 };

/* Times are in microseconds.  The first four have a baseline's value BASE_OF further on. */
enum field {
	VALUE,
	EXPOSED,
	IDLE,
	INCLUSIVE,
	BASE_OF,
	CALLS = 2 * BASE_OF,
	BASE_CALLS,
	HEADROOM,
	HOST_WAIT,
	COMMUNICATION,
	COPY,
	WITH_CEILING, /* the part of the exposed time, or else of the value, that has a ceiling */
	FIELDS
};

/* A row, or the sum of several. */
struct share {
	const char *name, *kernel;
	enum category category;
	enum bound bound;
	double of[FIELDS];
};

struct share_group {
	const char *title; /* or NULL */
	struct share bars[MOST_SHARES], rest, all;
	size_t count, rest_count; /* of bars, and of the rows in the rest */
	bool has_others;
	double whole; /* the total behind the percentages; more than `all` if rows were cut off */
	struct wall_time wall, base_wall;
	double last_sizes[FIELDS];
};

struct shares {
	struct figure figure;
	struct shades shades;
	bool is_terminal, is_narrow;

	bool is_comparison, has[FIELDS];
	const char *unit; /* of the value: NULL for a time, and it can be empty */
	bool is_by_event; /* so the groups' values are unlike */
	enum field order; /* what the rows are ranked by: one of the first four, or HEADROOM */
	struct share_group *groups;
	size_t count, capacity;
};

void shares_read(struct shares *shares, struct plot *plot, bool is_comparison);

/* Moves the bars that do not fit to the rest.  A terminal has `lines` for them. */
void shares_keep(struct shares *shares, int lines);

/* The name along the axis of a bar, or of its group's rest; and the name in its tooltip. */
const char *share_name(struct shares *shares, const struct share_group *group,
                       const struct share *share) NEVER_NULL;
const char *share_tooltip(struct shares *shares, const struct share *share);

/* The axis of values.  Returns the size of its unit. */
double shares_axis(struct shares *shares, struct axis *axis, const char *name, double longest);

/* Puts the text under the title, or for one of several groups over its panel, and frees it. */
void shares_describe(struct shares *shares, struct panel *panel, struct buffer *text);

/* Draws the figure, and frees everything. */
void shares_save(struct shares *shares, struct plot *plot);

#endif
