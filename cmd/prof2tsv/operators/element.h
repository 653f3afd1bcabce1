/* The type of a tensor's elements, from the names that libraries give it. */
#ifndef OPERATORS_ELEMENT_H
#define OPERATORS_ELEMENT_H

#include "schema/precision.h"

struct element {
	enum precision precision;
	bool is_complex;
};

#define ELEMENT_UNKNOWN ((struct element){PRECISION_UNKNOWN})

/* From f32_r, f64_c, R_16BF, s8 and the like. */
struct element element_parse(struct span name);

/* From the letter that starts a BLAS routine's name, in either case. */
struct element element_of_letter(char letter);

/* NaN if the type is unknown. */
double element_bytes(struct element element);

#endif
