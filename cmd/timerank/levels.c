#include "levels.h"

#include <stdlib.h>

#include "base/memory.h"
#include "table/keys.h"

struct launch {
	size_t key_number;
	struct sample sample;
};

void
levels_add(struct levels *levels, struct span identity, struct span level, size_t key_number,
           const struct sample *sample)
{
	size_t listings = levels->listings.count, launches = levels->launch_keys.count;
	size_t listing = map_add(&levels->listings, KEY_JOIN(&levels->key, identity, level));

	if (listing == listings)
		APPEND(levels->counts, listings, levels->count_capacity, 0);
	size_t repeat = levels->counts[listing]++;
	size_t number =
	    map_add(&levels->launch_keys, KEY_JOIN(&levels->key, identity, BYTES_OF(repeat)));

	if (number == launches)
		APPEND(levels->launches, launches, levels->launch_capacity,
		       (struct launch){key_number, *sample});
	else if (sample_pct_of_ceiling(sample) >
	         fmax(-1, sample_pct_of_ceiling(&levels->launches[number].sample)))
		levels->launches[number].sample = *sample;
}

void
levels_finish(struct levels *levels, struct totals *totals)
{
	for (size_t i = 0; i < levels->launch_keys.count; i++)
		totals_add(totals, levels->launches[i].key_number, &levels->launches[i].sample);
	map_free(&levels->listings);
	map_free(&levels->launch_keys);
	free(levels->counts);
	free(levels->launches);
	buffer_free(&levels->key);
}
