/*
 * The distinct values of a column, such as series or panels, numbered as they first appear.  The
 * figure owns the arrays that these functions return, which have an item for each group.
 */
#ifndef PLOTS_GROUPS_H
#define PLOTS_GROUPS_H

#include "base/map.h"
#include "plots/scales/values.h"

/* Adds the group that the row's first columns name, as in "gemm n=256".  Returns its number. */
size_t groups_add_row(struct map *groups, const struct table *table, const struct batch *batch,
                      size_t row, int columns);

/* The group that has this name, in any case; or MAP_ABSENT. */
size_t groups_find(const struct map *groups, const char *name);

/* Names to show: short, distinct and not blank. */
const char **groups_names(struct figure *figure, const struct map *groups) NEVER_NULL;

/* compare/keys.c: the same, but a subtitle says what all have, such as procs=8 or com.example. */
const char **groups_own_names(struct figure *figure, const struct map *groups) NEVER_NULL;

/* False if there is at most one group, and its cells are empty. */
bool groups_are_named(const struct map *groups);

/* The keys as numbers or dates (plots/scales/values.h); NULL if any key is neither. */
double *groups_values(struct figure *figure, const struct map *groups, struct value_unit *unit);

/* Sorts the groups by these values, and returns each group's new number. */
uint32_t *groups_sort(struct figure *figure, struct map *groups, const double *values) NEVER_NULL;

/* The same by groups_values.  If there are none, it changes nothing and returns NULL. */
uint32_t *groups_sort_numbers(struct figure *figure, struct map *groups);

/*
 * Each group's place in the palette and the legend under --series-order.  A name that is listed and
 * absent keeps its place, so that several pictures match.  Below, NULL places are 0, 1, 2 and so
 * on.
 */
size_t *groups_places(struct figure *figure, const struct map *groups, const struct names *order)
    NEVER_NULL;

/* The numbers of the first `count` groups, sorted by their places. */
const size_t *groups_in_order(struct figure *figure, const size_t *places, size_t count) NEVER_NULL;

/* The palette's look for each group's place. */
struct look *groups_looks(struct figure *figure, const struct map *groups, const size_t *places)
    NEVER_NULL;

/*
 * Adds a section to the legend.  The heading can be NULL, and NULL looks are those of groups_looks.
 * Groups past PALETTE_LOOKS are only counted.
 */
void groups_add_legend(struct figure *figure, const struct map *groups, const size_t *places,
                       const struct look *looks, const char *heading, enum swatch swatch);

#endif
