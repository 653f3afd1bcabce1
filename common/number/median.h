#ifndef NUMBER_MEDIAN_H
#define NUMBER_MEDIAN_H

#include <stddef.h>

/* Sorts values that are not NaN, lowest first. */
void sort_doubles(double *values, size_t count);

/* The same, but it keeps one of each value, and returns how many that is. */
size_t sort_distinct(double *values, size_t count);

/* Reorders the values, none of which is NaN.  An even count averages the middle two; 0 is NaN. */
double median_of(double *values, size_t count);

/* The same for values that are already sorted. */
double median_of_sorted(const double *values, size_t count);

/* As median_of, for a fraction from 0 to 1.  It interpolates between ranks, as numpy does. */
double quantile_of(double *values, size_t count, double fraction);

#endif
