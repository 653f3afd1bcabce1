/*
 * FLOPs and bytes as weighted sums of counters.  The formulas are text, in the folder data:
 *
 *	device mi300  gfx942 TCC_BUBBLE		a kind of device, and words that show it
 *		collect perf stat ...		a command that collects its counters
 *	dram = 64 * (reads + writes)		a quantity; see below
 *		on mi300 mi350			only on these devices
 *		warn some text			said when the formula gives more than 0
 *
 * Of the formulas for one quantity, the first that has its counters is used.  A counter is written:
 *
 *	name	if the formula does not apply without it
 *	name?	if the sum is incomplete without it
 *	name!	if its weight is a lower bound, so that a count above 0 makes the sum incomplete
 *	[name]	if only some devices have it
 *
 * An incomplete sum is missing, unless LIKWID's own metric confirms it.
 * `name{0..7}` is the sum of eight counters.  Names match in any case, and without their spaces,
 * dots, underscores and brackets.  Of the devices that something shows, the first is taken.
 *
 * A quantity is a precision, `any` for all precisions together, a memory level, or one of those in
 * the enum below.  The word `matrix` before it marks the work of tensor or matrix cores, which is
 * added to the rest.  The word `likwid` marks a metric of LIKWID's, which stands in for events.
 */
#ifndef PROFILE_FORMULA_H
#define PROFILE_FORMULA_H

#include <math.h>
#include <stdint.h>

#include "base/names.h"
#include "profile/profile.h"

enum {
	DRAM_READ = QUANTITY_COUNT, /* dram_read and dram_written add up to dram */
	DRAM_WRITTEN,
	MATRIX_USE, /* matrix_use: above 0 if the matrix cores did anything */
	RESULT_COUNT,
};

enum formula_kind { PLAIN, MATRIX, LIKWID_METRIC, FORMULA_KINDS };

enum { UNKNOWN_DEVICE = 31 };

/* What it means that a term's counter is absent. */
enum need {
	NEEDED,  /* the formula does not apply */
	WANTED,  /* the sum is incomplete */
	OPTIONAL /* nothing: only some devices have it */
};

struct term {
	size_t counter;
	double weight;
	enum need need;
	struct span name;
	bool is_lower_bound;
};

struct formula {
	enum formula_kind kind;
	int quantity;
	size_t first_term, term_count;
	uint32_t devices; /* a bit for each that it applies to */
	struct span warning;
};

struct device {
	struct span name;
	struct names signs, commands;
};

/* One file of formulas.  Readings are numbered by its map of counters. */
struct formulas {
	struct formula *items;
	size_t count, capacity;
	struct term *terms;
	size_t term_count, term_capacity;
	struct map counters;
	struct device devices[UNKNOWN_DEVICE + 1];
	int device_count;
};

/* The number of this counter, or MAP_ABSENT if no formula uses it. */
size_t formulas_find(const struct formulas *formulas, struct span name);
size_t formulas_add_counter(struct formulas *formulas, struct span name);

/* The device that this text shows, if it comes before the one known so far; else that one. */
int formulas_identify(const struct formulas *formulas, struct span text, int device);

/* The device that --arch names, or UNKNOWN_DEVICE for NULL.  An unknown name is bad usage. */
int formulas_named_device(const struct formulas *formulas, const char *arch);

/* The device's command that starts with `tool`, else the unknown device's, else "". */
const char *formulas_command(const struct formulas *formulas, int device, const char *tool);

struct result {
	double value;                  /* NaN if no formula applied */
	const struct formula *formula; /* or NULL */
	bool is_partial;               /* the value is only a lower bound */
};

struct results {
	struct result of[FORMULA_KINDS][RESULT_COUNT];
};

/* The reading of a counter that the device has, but that the profiler never ran. */
#define NOT_COUNTED (-INFINITY)

void formulas_apply(const struct formulas *formulas, const struct counts *readings, int device,
                    struct results *results);

/* Gives the launch its amounts from the plain and matrix results, and notes their warnings. */
void formulas_store(const struct formulas *formulas, const struct counts *readings,
                    const struct results *results, struct profile *profile, struct launch *launch);

#endif
