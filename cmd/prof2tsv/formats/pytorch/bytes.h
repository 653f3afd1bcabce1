/* The formulas for an operator's bytes.  data/aten.operators explains their language. */
#ifndef FORMATS_PYTORCH_BYTES_H
#define FORMATS_PYTORCH_BYTES_H

#include "formats/pytorch/inputs.h"

/* NaN if the inputs do not tell.  If the formula is wrong, *fault is its text from that point. */
double bytes_evaluate(struct span formula, const struct inputs *inputs, const char **fault);

#endif
