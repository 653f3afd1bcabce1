#include "operators/element.h"

#include <math.h>

/* The spellings that schema/precision.h does not know.  Each may have more text after it. */
static const struct {
	const char *start;
	struct element element;
} spellings[] = {
    /* cuBLASLt */
    {"R_64F", {PRECISION_FP64}},
    {"C_64F", {PRECISION_FP64, true}},
    {"R_32F", {PRECISION_FP32}},
    {"C_32F", {PRECISION_FP32, true}},
    {"R_16F", {PRECISION_FP16}},
    {"R_16BF", {PRECISION_BF16}},
    {"R_8F", {PRECISION_FP8}},
    {"R_6F", {PRECISION_FP6}},
    {"R_4F", {PRECISION_FP4}},
    {"R_8I", {PRECISION_INT8}},
    {"R_8U", {PRECISION_INT8}},
    {"R_32I", {PRECISION_INT32}},

    /* hipBLASLt, which has variants such as f8_fnuz_r */
    {"f8_", {PRECISION_FP8}},
    {"bf8_", {PRECISION_FP8}},
    {"bf6_", {PRECISION_FP6}},
};

struct element
element_parse(struct span name)
{
	bool is_complex = span_ends(name, "_c");

	for (size_t i = 0; i < LENGTH(spellings); i++)
		if (span_starts(name, spellings[i].start))
			return spellings[i].element;
	if (is_complex || span_ends(name, "_r"))
		name.length -= strlen("_r");
	return (struct element){precision_parse(name), is_complex};
}

struct element
element_of_letter(char letter)
{
	switch (ascii_lower(letter)) {
	case 'h':
		return (struct element){PRECISION_FP16};
	case 's':
		return (struct element){PRECISION_FP32};
	case 'd':
		return (struct element){PRECISION_FP64};
	case 'c':
		return (struct element){PRECISION_FP32, true};
	case 'z':
		return (struct element){PRECISION_FP64, true};
	default:
		return ELEMENT_UNKNOWN;
	}
}

double
element_bytes(struct element element)
{
	if (element.precision == PRECISION_UNKNOWN)
		return NAN;
	return precision_bytes(element.precision) * (element.is_complex ? 2 : 1);
}
