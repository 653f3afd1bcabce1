/* Colours and markers that readers with any kind of colour blindness can tell apart on white. */
#ifndef LAYOUT_PALETTE_H
#define LAYOUT_PALETTE_H

#include "layout/figure.h"

enum { PALETTE_COLOURS = 10, PALETTE_LOOKS = PALETTE_COLOURS * MARKER_SHAPES };

#define GREY RGB(0x707070) /* for a mark that belongs to no series */

/* Repeats after PALETTE_COLOURS. */
uint32_t palette_colour(size_t index);

#define HATCHED UINT32_C(0x8000000) /* a bit in the colour of a bar, for page_bar */

/* The colour for a bar.  For black and white, five differ in lightness, and five are hatched too.
 */
uint32_t palette_fill(size_t index, struct abilities can);

/* A colour and a marker; no two of the first PALETTE_LOOKS are alike. */
struct look palette_look(size_t index);

/* The colour, darkened if it is too pale for small text. */
uint32_t palette_for_text(uint32_t colour);

/* A pale tint of the colour, for a bar on a canvas with these abilities. */
uint32_t palette_pale(uint32_t colour, struct abilities can);

/* Black or white, whichever is easier to read on this colour. */
uint32_t palette_ink_on(uint32_t colour);

/* The colour that is this share of the way from one to another. */
uint32_t palette_blend(uint32_t from, uint32_t to, double share);

/* What the user has chosen of a colour scale.  The rest is NaN. */
struct scale_choice {
	struct range range;
	double centre;
};

/*
 * A scale from dark to light over one or more values, which it reorders.  It is logarithmic if they
 * are positive, span a factor of 100, and have their median nearer the middle of such a scale.  Its
 * stops are in the arena.
 *
 * With a centre, it is white there, and darkens to orange below and to blue above.  It reaches
 * equally far each way: by the same factor if the centre is 1, as for ratios.
 */
struct colour_scale palette_scale(struct arena *arena, double *values, size_t count,
                                  struct scale_choice choice);

/* The colour of a value, or of the nearer end if the value is outside the scale. */
uint32_t palette_on_scale(const struct colour_scale *scale, double value);

/* The value that is this share of the way along the scale. */
double palette_scale_value(const struct colour_scale *scale, double share);

#endif
