/* Colours that stand for numbers: those of a heat map, or of a --color column with many. */
#ifndef PLOTS_SCALES_COLOURS_H
#define PLOTS_SCALES_COLOURS_H

#include "base/map.h"
#include "plots/plot.h"

/* The scale for these values, which it reorders, under --colorrange and --center. */
struct colour_scale colours_scale(const struct plot *plot, struct figure *figure, double *values,
                                  size_t count);

/*
 * If the keys are more numbers than the palette has colours, or one of those options is given,
 * returns a look for each key, and gives the figure a colour bar with that name.  A canvas with no
 * colour gets a legend of ranges instead, with this swatch.  For any other keys it returns NULL.
 * The figure owns the looks.
 */
struct look *colours_by_value(const struct plot *plot, struct figure *figure,
                              const struct map *keys, const char *name, enum swatch swatch);

/* It is a usage error if --colorrange or --center is given. */
void colours_refuse_options(const struct plot *plot);

#endif
