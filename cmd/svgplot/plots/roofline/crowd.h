/*
 * Thinning the points of a roofline as they are read, so that memory stays bounded.
 *
 * The plane is cut into cells, equal on a logarithmic scale and far smaller than a marker.  The
 * largest point in a cell stays, and counts the others, so a point that is alone always stays.  A
 * second, coarser grid notes which looks each of its cells has, and a point whose look is new there
 * stays too, so a rare series is not lost in a crowd.  Each grid gets coarser when it is too full.
 */
#ifndef PLOTS_ROOFLINE_CROWD_H
#define PLOTS_ROOFLINE_CROWD_H

#include <stddef.h>
#include <stdint.h>

/* What a point's colour and marker can stand for. */
enum role { ROLE_SERIES, ROLE_FAMILY, ROLE_LEVEL, ROLES };

/* One point of a roofline. */
struct sample {
	double intensity, tflops;
	double size;   /* its value for --size, or 0 */
	size_t others; /* how many more rows it stands for, in a crowd that was thinned */
	const char *label, *pair; /* empty if it has none */
	uint32_t groups[ROLES];
	uint32_t roof : 31, measured : 1; /* if it is not, tflops is the roof's */
};

enum { CROWD_SIZE = 300000 }; /* samples that are worth thinning; at most half of that stay */

/* How often each grid's cells have been doubled.  It starts zeroed, and lasts between calls. */
struct crowd {
	int cell_level, look_level;
};

/* Merges the samples, keeping the order of those that stay, and returns how many do. */
size_t crowd_thin(struct crowd *crowd, struct sample *samples, size_t count);

#endif
