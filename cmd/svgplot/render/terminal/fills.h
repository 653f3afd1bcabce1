/* Bars and images in characters.  Boxes are in the canvas's units. */
#ifndef RENDER_TERMINAL_FILLS_H
#define RENDER_TERMINAL_FILLS_H

#include "render/terminal/screen.h"

#define FILLS_PALE SIZE_MAX /* a texture that is lighter than all the others */
#define FILLS_HOLLOW (FILLS_PALE - 1)

/* Texture 0 is solid.  The others tell bars apart where there is no colour. */
void fills_add_bar(struct screen *screen, struct box box, uint32_t colour, size_t texture);

void fills_add_image(struct screen *screen, struct box box, const struct image *image);

#endif
