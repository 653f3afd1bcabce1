/* The options that choose a device or change its ceilings. */
#ifndef ROOFCEIL_ROOF_OPTIONS_H
#define ROOFCEIL_ROOF_OPTIONS_H

#include <stdint.h>

#include "base/names.h"
#include "roof.h"

/* One that was not given is NULL, 0 or empty. */
struct roof_options {
	const char *hardware, *precision;
	double peak_tflops, peak_gbps;
	struct names ceilings, roof_files;
	int64_t devices, ranks;
};

/* Fills the catalogue with the presets, the user's files and the options' own figures. */
struct roof_rules roof_options_apply(const struct roof_options *options,
                                     struct catalogue *catalogue);

/* Whether any of them was given. */
bool roof_options_any(const struct roof_options *options);

#endif
