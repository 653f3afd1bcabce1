/* From the counters of AMD Instinct GPUs to FLOPs and bytes; see data/rocprof.formulas. */
#include "formats/rocprof/rocprof.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

static bool
is_sum(struct span name)
{
	return name.length > strlen("_sum") && span_ends_any_case(name, "_sum");
}

size_t
rocprof_counter_find(const struct formulas *formulas, struct span name)
{
	name.length -= is_sum(name) ? strlen("_sum") : 0;
	return formulas_find(formulas, name);
}

/* A counter's name with ">0" after it is a sign too, if any launch has a value above 0. */
static int
identify_by_value(const struct formulas *formulas, int device, const struct profile *profile,
                  size_t counter)
{
	struct span name = profile->counter_names.keys[counter];
	size_t launch = 0;

	while (launch < profile->count &&
	       !(counts_get(&profile->launches[launch].counters, counter) > 0))
		launch++;
	if (launch == profile->count)
		return device;
	name.length -= is_sum(name) ? strlen("_sum") : 0;
	char *sign = string_format("%.*s>0", SPAN_ARGS(name));

	device = formulas_identify(formulas, span_of(sign), device);
	free(sign);
	return device;
}

/* Where a counter of the profile goes among the readings. */
struct route {
	size_t counter, reading;
	bool is_sum; /* AMD's own sum over the instances, which beats ours */
};

static void
take_readings(const struct route *routes, size_t count, const struct launch *launch,
              struct counts *readings)
{
	readings->count = 0;
	for (const struct route *route = routes; route < routes + count; route++) {
		double value = counts_get(&launch->counters, route->counter);
		double *reading = counts_at(readings, route->reading);

		if (isnan(*reading) || (route->is_sum && !isnan(value)))
			*reading = value;
	}
}

void
rocprof_counters_derive(const struct formulas *formulas, int device, struct profile *profile)
{
	struct route *routes = allocate(profile->counter_names.count + 1, sizeof *routes);
	struct counts readings = {0};
	struct results results;
	size_t count = 0;

	for (size_t i = 0; i < profile->counter_names.count; i++) {
		struct span name = profile->counter_names.keys[i];
		size_t reading = rocprof_counter_find(formulas, name);

		if (reading != MAP_ABSENT) {
			routes[count++] = (struct route){i, reading, is_sum(name)};
			device = identify_by_value(formulas, device, profile, i);
		}
	}
	for (size_t i = 0; i < profile->count; i++) {
		take_readings(routes, count, &profile->launches[i], &readings);
		formulas_apply(formulas, &readings, device, &results);
		formulas_store(formulas, &readings, &results, profile, &profile->launches[i]);
	}
	free(readings.values);
	free(routes);
}
