/* --fail-slower. */
#ifndef GATE_H
#define GATE_H

#include "comparison.h"

/* Names each key that failed, is missing or is over `percent` slower, and then fails the gate. */
void gate_check(struct filter *filter, const struct comparison *comparison, double percent);

#endif
