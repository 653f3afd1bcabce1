/* The distinct values of a column, such as series or panels, numbered as they first appear. */
#ifndef PLOTS_GROUPS_H
#define PLOTS_GROUPS_H

#include "base/map.h"
#include "plots/scales/values.h"

/* For each key of the map, a name to show: short, distinct and not blank.  The figure owns them. */
const char **groups_names(struct figure *figure, const struct map *groups) NEVER_NULL;

/* Whether there is more to them than one group of empty cells. */
bool groups_are_named(const struct map *groups);

/* If every key is a value, as plots/scales/values.h has it, those values; else NULL.  The figure
 * owns them. */
double *groups_values(struct figure *figure, const struct map *groups, struct value_unit *unit);

/* Puts the map in the order of these values, one a key.  Returns each old position's new one. */
uint32_t *groups_sort(struct figure *figure, struct map *groups, const double *values) NEVER_NULL;

/*
 * If every key is such a value, puts the map in their order, and returns each old position's new
 * one; else NULL.  The figure owns that.
 */
uint32_t *groups_sort_numbers(struct figure *figure, struct map *groups);

/*
 * Adds a section to the legend: the heading, unless that is NULL, and each group with the
 * palette_look of its number.  Groups beyond the looks that can be told apart are only counted.
 */
void groups_add_legend(struct figure *figure, const struct map *groups, const char *heading,
                       enum swatch swatch);

/*
 * Each group's place in the palette and the legend under --series-order.  A name that is listed and
 * absent keeps its place, so that several pictures match.  The figure owns the places.
 */
size_t *groups_places(struct figure *figure, const struct map *groups, const struct names *order)
    NEVER_NULL;

/* As groups_add_legend, in the order of the places and with their looks. */
void groups_add_ordered_legend(struct figure *figure, const struct map *groups,
                               const size_t *places, const char *heading, enum swatch swatch);

/* The group that has this name, in any case; or MAP_ABSENT. */
size_t groups_find(const struct map *groups, const char *name);

#endif
