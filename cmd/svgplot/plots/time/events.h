/* The events of a timeline that lie within --xrange, in a lane for each rank, device and stream. */
#ifndef PLOTS_TIME_EVENTS_H
#define PLOTS_TIME_EVENTS_H

#include "base/map.h"
#include "plots/time/categories.h"

enum { RANK, DEVICE, STREAM, LANE_COLUMNS };

extern const char *const lane_columns[LANE_COLUMNS];

struct event {
	double start, end;
	uint32_t name; /* its number among the names */
	enum category category;
};

struct lane {
	struct span cells[LANE_COLUMNS];
	struct event *events;
	size_t count, capacity;
	double busy;
};

/* Times are in microseconds. */
struct events {
	struct range range; /* an end that --xrange leaves open is NaN */
	struct map lane_keys, names;
	struct lane *lanes; /* in the order of their cells */
	size_t count, capacity, event_count;
	struct wall_time wall; /* over all rows; NaN if the table lacks its columns */
	struct arena arena;
};

/* Fills a zeroed structure.  The program ends if there is no event. */
void events_read(struct events *events, struct plot *plot);

void events_free(struct events *events);

#endif
