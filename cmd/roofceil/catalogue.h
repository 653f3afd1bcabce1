/* Devices and their ceilings: the built-in presets, and those of the user's files. */
#ifndef ROOFCEIL_CATALOGUE_H
#define ROOFCEIL_CATALOGUE_H

#include "base/arena.h"
#include "cli/filter.h"
#include "schema/outputs/ceilings_table.h"

/* The device that has only the figures of the command line. */
#define CUSTOM_DEVICE "custom"

enum origin { FROM_PRESETS, FROM_ENVIRONMENT, FROM_OPTION };

struct ceiling {
	const char *name, *source;
	enum ceiling_kind kind;
	double value; /* TFLOP/s or GB/s */
	enum origin origin;
	const char *spelling; /* the name as a file of ceilings wrote it; or NULL */
};

struct device {
	const char *preset, *name;
	const char *multiple_name; /* "8 × " and the name, under --devices; else NULL */
	struct ceiling *ceilings;
	size_t count, capacity;
	bool from_file;      /* defined or extended by the user's file */
	bool is_replaceable; /* a preset that the user's file would replace, and not extend */
};

/* The name that the output shows. */
static inline const char *
device_title(const struct device *device)
{
	return device->multiple_name ? device->multiple_name : device->name;
}

/* A zeroed catalogue is empty.  Adding a device moves the others. */
struct catalogue {
	struct device *devices;
	size_t count, capacity;
	struct arena strings;
};

/* The device with this preset name, in any case; or NULL. */
struct device *catalogue_find(const struct catalogue *catalogue, struct span preset);

/* The device with this preset name, which is added with no ceilings if it is new. */
struct device *catalogue_add(struct catalogue *catalogue, struct span preset) NEVER_NULL;

/* These add the presets, and a file in catalogue_write's form.  A fault ends the program. */
void catalogue_read_presets(struct catalogue *catalogue);
void catalogue_read(struct catalogue *catalogue, const char *path, enum origin origin);

/* Writes every ceiling of `only`, or of every device if that is NULL. */
void catalogue_write(const struct catalogue *catalogue, const struct device *only,
                     struct filter *filter);

void catalogue_free(struct catalogue *catalogue);

/* Adds the ceiling, or replaces the one of its name.  Its strings must outlive the device. */
void device_set(struct device *device, struct ceiling ceiling);

/* By its name as ceiling_name_parse gives it; else NULL. */
const struct ceiling *device_find(const struct device *device, enum ceiling_kind kind,
                                  const char *name);

/* The names of the device's ceilings of one kind, or "none": a new string for a message. */
char *device_ceiling_names(const struct device *device, enum ceiling_kind kind) NEVER_NULL;

/* A ceiling's name as the presets spell it: fp32 for torch.float32, dram for HBM. */
struct ceiling_name {
	char *name;             /* a new string; an unknown name is only put in lower case */
	enum ceiling_kind kind; /* what the name alone suggests */
};

struct ceiling_name ceiling_name_parse(struct span name);

struct ceiling_unit {
	enum ceiling_kind kind; /* CEILING_UNKNOWN if the text is not a ceiling's unit */
	double size;            /* in TFLOP/s or GB/s; 1 if the kind is unknown */
};

struct ceiling_unit ceiling_unit_parse(struct span text);

/* A figure times a factor, rounded so that 3 times 9.7 is 29.1, not 29.099999999999998. */
double ceiling_scale(double figure, double factor);

#endif
