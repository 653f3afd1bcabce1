/* An axis of names: how much room they need, and how they make do with less. */
#ifndef LAYOUT_AXES_CATEGORIES_H
#define LAYOUT_AXES_CATEGORIES_H

#include "layout/page.h"

/* Names that are too wide to stand side by side rise at this angle, where text can turn. */
#define CATEGORIES_SLANT 45

/* Between the frame and the first or last category.  `level` says that the axis is x. */
double categories_margin(const struct page *page, const struct axis *axis, bool level);

/* Sets the widest name of each axis, which the rest rely on. */
void categories_measure(const struct page *page, struct figure *figure);

/* The length that the panel's axis needs in order to name them all. */
double categories_length(const struct page *page, const struct panel *panel, bool level);

struct listing {
	size_t stride; /* every name is shown, or every second one, and so on */
	double room;   /* for the text of each, on a level axis */
	double drop;   /* how far they reach below their ticks, and to the left, if they slant */
};

/* How the names go along an axis of this length. */
struct listing categories_list(const struct page *page, const struct axis *axis, bool level,
                               double length);

/*
 * Cuts the long start that names share, at the end of a word, so that what differs has the room.
 * If only some names share it, its first word stays, and only those longer than `longest` are cut.
 * New text goes in the arena.
 */
void categories_drop_shared_starts(struct arena *arena, struct span *names, size_t count,
                                   size_t longest);

/* Every stride-th name, cut to the room so that they stay distinct if that can be done. */
const char **categories_fit(struct page *page, const struct axis *axis, size_t stride, double room)
    NEVER_NULL;

#endif
