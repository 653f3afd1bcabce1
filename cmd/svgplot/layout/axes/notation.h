/* Numbers as they are printed, rather than as a program reads them. */
#ifndef LAYOUT_AXES_NOTATION_H
#define LAYOUT_AXES_NOTATION_H

#include "base/arena.h"
#include "base/buffer.h"
#include "number/number.h"

/* Adds the base, and the exponent in superscripts. */
void notation_add_power(struct buffer *out, const char *base, int exponent);

/* An equation with x^−0.5 and 2e-7 written as powers. */
const char *notation_equation(struct arena *arena, const char *equation) NEVER_NULL;

/* A value for a label: three figures, but never so few that a count is rounded. */
const char *notation_value(struct arena *arena, double value) NEVER_NULL;

/* A speed-up or the like, as 0.047×, 1.50× or 12.0×. */
const char *notation_ratio(struct arena *arena, double ratio) NEVER_NULL;

/* A value for a tooltip: every digit of a whole number, and seven of any other. */
struct number_text notation_exact(double value);

/* Bytes in the largest unit in which they are exact quarters: 1000 B, 1.5 KiB or 4 MiB. */
struct number_text notation_bytes(double bytes);

/* Bytes for a label, to three figures: 1.18 MiB. */
const char *notation_about_bytes(struct arena *arena, double bytes) NEVER_NULL;

/* The SI prefix that suits a size in this unit, and its power of ten.  Seconds get none above 1. */
const char *notation_prefix(double size, const char *unit, int *power) NEVER_NULL;

/* Cuts the zeros that printf's %f leaves, as in 1024.000000.  Other text, such as 3.10, stays. */
struct span notation_trim_zeros(struct span text);

/* A count or a weight, not negative: 12,345 or 0.25. */
struct number_text notation_count(double count);

#endif
