/* What shapecount writes, gathered by definition.  A zeroed catalogue is empty. */
#ifndef PLOTS_SHAPES_CATALOGUE_H
#define PLOTS_SHAPES_CATALOGUE_H

#include "base/map.h"
#include "plots/plot.h"

struct shape_count {
	const char *shape;
	double count;
};

struct axis_note {
	const char *axis, *description;
};

/* Text whose column the input lacks is empty. */
struct definition {
	const char *name, *axes, *fixed, *definition_file, *workload_file;
	struct names axis_names;
	struct axis_note *notes;
	size_t note_count, note_capacity;

	struct shape_count *shapes; /* in the input's order */
	size_t shape_count, shape_capacity;

	/* These take in the shapes that shapecount --top left out. */
	double total, distinct;
};

struct catalogue {
	struct map names; /* it numbers and counts the definitions */
	struct definition *definitions;
	size_t capacity;
	const char *weight; /* what was added up, if these are not counts of workloads; or NULL */
	struct arena arena;
};

/* Rows that repeat a shape are added up.  It ends the program if no row can be drawn. */
void catalogue_read(struct catalogue *catalogue, struct plot *plot);

void catalogue_free(struct catalogue *catalogue);

/* Adds "21 workloads, 11 distinct shapes". */
void catalogue_add_totals(struct buffer *out, const struct catalogue *catalogue, double total,
                          double distinct);

/* Adds "310 workloads, 95 distinct shapes, 10 definitions". */
void catalogue_add_overview(struct buffer *out, const struct catalogue *catalogue);

/* gallery.c: `save` draws the definition of that number into the file. */
void gallery_write(struct plot *plot, const char *folder, const struct catalogue *catalogue,
                   void (*save)(struct plot *plot, const struct catalogue *catalogue, size_t number,
                                const char *path));

#endif
