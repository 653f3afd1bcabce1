/* A folder with a picture for each definition, and a README.md that presents them. */
#ifndef PLOTS_SHAPES_GALLERY_H
#define PLOTS_SHAPES_GALLERY_H

#include "plots/shapes/catalogue.h"

/* `save` draws the definition of that number into the file. */
void gallery_write(struct plot *plot, const char *folder, const struct catalogue *catalogue,
                   void (*save)(struct plot *plot, const struct catalogue *catalogue, size_t number,
                                const char *path));

#endif
