/*
 * The roofline model.  A ceiling is one limit of a device, such as fp32 or dram.  A roof is the
 * compute ceiling and the memory ceiling that apply to a row.
 *
 * How data moves through roofceil:
 *   1. catalogue.c reads the presets and the user's files of devices.
 *   2. main.c applies the command line to the catalogue, and makes the roof_rules.
 *   3. column_map.c finds the table's columns for device, precision, level, intensity and rate.
 *   4. rows.c streams the table.  roof_choose picks each row's roof, with device_name.c to read
 *      the device's name, and roof_evaluate compares the row with it.
 *   5. gate.c (--fail-below) and all_roofs.c (--all-roofs) see the rows in input order.
 */
#ifndef ROOFCEIL_ROOF_H
#define ROOFCEIL_ROOF_H

#include <math.h>

#include "catalogue.h"
#include "schema/outputs/bound.h"

/* The cells of a row that choose its roof. */
enum roof_part { ROOF_HARDWARE, ROOF_PRECISION, ROOF_LEVEL, ROOF_PARTS };

/* The cells of other tools' tables that can show a precision: a_type, q_dtype_w, A and B. */
enum precision_hint { HINT_A_TYPE, HINT_WEIGHTS, HINT_A, HINT_B, HINTS };

/* What a row says about its roof.  A cell that it does not give is empty. */
struct roof_request {
	struct span parts[ROOF_PARTS], hints[HINTS];
};

/* What the command line says about every row's roof. */
struct roof_rules {
	const struct catalogue *catalogue;
	const struct device *forced;   /* overrides the row's; or NULL */
	const struct device *fallback; /* for a row that names none; or NULL */
	const char *precision;         /* overrides the row's; or NULL */
	double peak_tflops;            /* overrides every precision's; or 0 */
	bool multiplies_devices;       /* --devices or --ranks is given */
};

struct roof {
	const struct device *device;            /* NULL if the row names none that is known */
	const struct ceiling *compute, *memory; /* NULL if the device lacks it */
	char *name;                             /* fp16/dram, or NULL */
	double tflops, gbps;                    /* or NaN */
	char *problems[ROOF_PARTS];             /* a message about each part, or NULL */
	bool replaces_unknown;                  /* -h stands in for a name that is not known */
	char *assumptions[ROOF_PARTS]; /* a message about a part that had to be guessed, or NULL */
};

struct roof roof_choose(const struct roof_rules *rules, const struct roof_request *request);

void roof_free(struct roof *roof);

/* The relative error that rounding alone can put in a percentage. */
#define PERCENT_NOISE 1e-12

/* Any of these can be NaN. */
struct measurement {
	double intensity, tflops, gbps;
};

/* What cannot be known is NaN. */
struct efficiency {
	double ceiling_tflops, percent;
	enum bound bound;
};

/* The intensity, which is 0 for a row with no FLOPs; NaN if there is none that can be used. */
static inline double
measurement_intensity(struct measurement measured)
{
	if (measured.intensity >= 0)
		return measured.intensity;
	return isnan(measured.intensity) && measured.tflops == 0 && measured.gbps > 0 ? 0 : NAN;
}

static inline struct efficiency
roof_evaluate(const struct roof *roof, struct measurement measured)
{
	double intensity = measurement_intensity(measured), slope = intensity * roof->gbps / 1000;

	/* A row with no FLOPs needs no compute ceiling. */
	if (isnan(slope) || (isnan(roof->tflops) && intensity > 0))
		return (struct efficiency){NAN, NAN, BOUND_UNKNOWN};
	bool computes = slope >= roof->tflops;
	double ceiling = computes ? roof->tflops : slope;
	double percent =
	    intensity == 0 ? 100 * measured.gbps / roof->gbps : 100 * measured.tflops / ceiling;

	return (struct efficiency){ceiling, percent >= 0 && isfinite(percent) ? percent : NAN,
	                           computes ? BOUND_COMPUTE : BOUND_MEMORY};
}

#endif
