/*
 * Lays a figure out on a canvas, and draws it there.
 *
 * A plot describes a picture in data space, as a figure (figure.h).  measure.h divides the page
 * among the title, the legend, the footnotes and a grid of panels (grid.h).  axes/ gives each panel
 * a frame, with scales and ticks.  marks/ draws what is inside the frames, and text/ finds places
 * for labels and legends.  All of them measure and write through a page (page.h), which wraps the
 * canvas (render/canvas.h).  Nothing here reads a table or writes a file.
 */
#ifndef LAYOUT_COMPOSE_H
#define LAYOUT_COMPOSE_H

#include "layout/figure.h"

enum { MOST_PANELS = 144, MOST_CURVES = 2000 };

/*
 * The figure has from one to MOST_PANELS panels, and upright bars in it may be turned to lie down.
 * The caller finishes and closes the canvas.
 */
struct composition compose_figure(struct figure *figure, struct canvas *canvas);

#endif
