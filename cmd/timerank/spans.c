#include "spans.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

void
spans_add(struct spans *spans, struct span key, struct timeline row)
{
	size_t count = spans->keys.count, number = map_add(&spans->keys, key);

	if (number == count) {
		APPEND(spans->items, count, spans->capacity, row);
		return;
	}
	struct timeline *timeline = &spans->items[number];

	timeline->start = fmin(timeline->start, row.start);
	timeline->end = fmax(timeline->end, row.end);
	timeline->listed += row.listed;
}

/* Rankings with equal spans share a timeline, whose listed time says how many they were. */
void
timeline_add_to_group(const struct timeline *timeline, struct wall_time *group)
{
	struct wall_time own = {timeline->end - timeline->start, .exposed = timeline->listed};
	double copies = own.span > 0 ? fmax(round(timeline->listed / own.span), 1) : 1;

	group->span += ranking_unlisted_time(&own) > 0 ? own.span : timeline->listed;
	group->spans += timeline->spans > 0 ? copies * timeline->spans : 1;
}

void
spans_free(struct spans *spans)
{
	map_free(&spans->keys);
	free(spans->items);
}
