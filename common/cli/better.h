/* --better: which way a measurement is good. */
#ifndef CLI_BETTER_H
#define CLI_BETTER_H

#include "schema/measure.h"

/* Without the option, a rate is better higher and anything else lower. */
static inline bool
better_is_higher(enum better better, enum measure_kind kind)
{
	return better == BETTER_UNKNOWN ? kind == MEASURE_RATE : better == BETTER_HIGHER;
}

#endif
