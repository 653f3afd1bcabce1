/* The data of a plot whose columns the user names, and how they are read. */
#ifndef PLOTS_XY_DATA_H
#define PLOTS_XY_DATA_H

#include "base/map.h"
#include "layout/compose.h"
#include "plots/plot.h"
#include "plots/scales/values.h"

/* How the x column is taken. */
enum xy_use {
	X_AS_IT_IS,     /* as values if its cells are, and else as names */
	X_NAMES,        /* as names, in the order that they come */
	X_SORTED_NAMES, /* as names, in the order of their values if they have those */
	X_ABSENT,
};

/* What --low, --high and --size add to a point. */
struct extras {
	struct range interval; /* NaN if it has none */
	double size;
};

/* A series and a label, which many points share. */
struct tag {
	uint32_t series;
	const char *label; /* empty if they have none */
};

/* A panel's points in the order of the rows, at 20 bytes each. */
struct xy_panel {
	double *x, *y;  /* x is a category's number if x has names, and NULL if it is absent */
	uint32_t *tags; /* positions in xy.tags */
	struct extras *extras; /* NULL without those options */
	size_t count, capacity;
	struct key_unit unit;    /* of y, if each panel has its own */
	struct value_unit shown; /* how y is written */
	const char **categories; /* their whole names */
};

/* One point, for a kind that sorts them. */
struct datum {
	double x, y;
	uint32_t series, panel;
	const char *label;
	const struct extras *extras; /* or NULL */
};

/* The columns that give a point's y, and the ends of its whisker. */
struct y_columns {
	struct value_column value, low, high;
};

struct xy {
	struct plot *plot;
	enum xy_use use;

	/* A kind may change these before it reads. */
	struct names y_names;
	const char *y_unit;
	const char *color_name; /* if not NULL, it replaces --color, and rows must have a value */
	bool log_x, log_y, free_x, free_y;
	bool needs_one_y; /* two values at one x would spoil a series, as they do a line */
	bool stacks;      /* the series are parts of a whole */

	struct figure figure; /* with a panel for each value of --facet */
	struct xy_panel *panels;
	struct tag *tags;
	size_t tag_count, tag_capacity;
	struct datum *data; /* see xy_sort */
	size_t count;       /* of points */
	struct map categories, series, facets;
	bool named;       /* x has names */
	bool turned;      /* -y named the names, so x and y are swapped until the end */
	bool panel_per_y; /* and so no series for each */
	bool by_file;     /* each series's name starts with a file's, and a tab while it is read */
	bool converted;   /* some column of y is put in the first one's unit */

	int color, facet, label; /* columns */
	struct value_column x;
	struct y_columns *y;
	bool settled; /* `named` and `turned` are known */
	struct sizes sizes;
	struct tally without_interval;
	struct look *looks;   /* for each series */
	const size_t *places; /* of the series, in the palette */
	struct map labels;    /* numbers the first tags */
	struct buffer scratch;
};

/* Fills in the panels' points, the tags, and the maps of categories, series and facets. */
void xy_read_rows(struct xy *xy);

/* Frees x, y and the tags. */
void xy_free_points(struct xy_panel *panel);

static inline const char *
xy_column_name(const struct xy *xy, int column)
{
	return table_header(xy->plot->table)->items[column];
}

static inline const char *
xy_value_name(const struct xy *xy, const struct value_column *column)
{
	return xy_column_name(xy, column->measure.column);
}

static inline struct datum
xy_datum(const struct xy *xy, size_t panel, size_t index)
{
	const struct xy_panel *points = &xy->panels[panel];
	struct tag tag = xy->tags[points->tags[index]];

	return (struct datum){points->x[index], points->y[index],
	                      tag.series,       (uint32_t)panel,
	                      tag.label,        points->extras ? &points->extras[index] : NULL};
}

static inline bool
xy_has_interval(const struct datum *datum)
{
	return datum->extras && !isnan(datum->extras->interval.low);
}

#endif
