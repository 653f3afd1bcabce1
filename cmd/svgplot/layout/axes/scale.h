/* From values on an axis to places on the page. */
#ifndef LAYOUT_AXES_SCALE_H
#define LAYOUT_AXES_SCALE_H

#include "layout/figure.h"

/* What an axis has to hold.  A zeroed extent is empty. */
struct extent {
	bool any;
	struct range values;
	bool has_fraction, has_odd_factor; /* some value is not whole; is not a power of two */
	bool has_base;                     /* bars start at base, so no margin lies beyond it */
	double base;
	double room_low, room_high; /* units that labels need past the lowest and highest values */
	double spare, spare_after;  /* units that one needs past this value */
};

void extent_add(struct extent *extent, double value);
void extent_merge(struct extent *extent, const struct extent *other);

struct scale {
	enum axis_kind kind;
	bool whole, binary; /* ticks should be whole numbers; powers of two */
	bool in_powers;     /* a logarithmic scale is too wide for its ticks to be written out */
	enum tick_style ticks;
	const char *base_unit;
	const double *tick_values; /* as in its axis */
	size_t tick_count;
	struct range values;
	struct range measures; /* their logarithms or their halves, whose difference is finite */
	double start, end;     /* the places of the lowest and the highest value */
};

/* A scale from start to end that holds the extent with a margin, unless the axis says otherwise. */
struct scale scale_make(const struct axis *axis, const struct extent *extent, double start,
                        double end);

/* Finite, however far outside the value is. */
double scale_place(const struct scale *scale, double value);

/* The place of the value or, if it is not on the scale, of the nearer end. */
double scale_place_within(const struct scale *scale, double value);

/* True also for a value that rounding has left just outside. */
bool scale_holds(const struct scale *scale, double value);

#endif
