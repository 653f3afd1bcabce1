#include "plots/roofline/chart.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include "layout/palette.h"
#include "table/keys.h"

enum { LONGEST_COPIED = 32 }; /* bytes */

struct store
store_start(struct chart *chart)
{
	const struct roofline_settings *settings = chart->settings;

	return (struct store){chart,
	                      .may_thin = !settings->connect && !settings->baseline &&
	                                  !settings->key && !settings->annotate,
	                      .is_trace = chart->sizes.column.measure.kind == MEASURE_TIME &&
	                                  table_find(chart->plot->table, "calls") != NO_COLUMN};
}

/* Long names usually repeat, so they are shared.  A short one is quicker to copy than to find. */
static const char *
keep_name(struct name_store *names, struct span name)
{
	if (name.length <= LONGEST_COPIED)
		return name.length ? arena_copy(&names->copies, name) : "";
	size_t number = map_add(&names->distinct, name);

	return names->distinct.keys[number].text;
}

void
store_free_names(struct name_store *names)
{
	arena_free(&names->copies);
	map_free(&names->distinct);
}

static void
add_sample(struct sample *total, const struct sample *sample)
{
	double share = sample->size / (total->size + sample->size);

	total->tflops = (1 - share) * total->tflops + share * sample->tflops;
	total->size += sample->size;
	total->others += sample->others;
}

/*
 * In a trace, the sizes are times.  Labelled samples that differ only in size and rate become one,
 * with their total time and the rate over all of it.
 */
static void
add_up_repeats(struct store *store)
{
	struct chart *chart = store->chart;
	size_t *positions = allocate(chart->count + 1, sizeof *positions), kept = 0;
	struct map keys = {0};
	struct buffer key = {0};

	for (size_t i = 0; i < chart->count; i++) {
		const struct sample *sample = &chart->samples[i];
		size_t known = keys.count, number = known;
		uint32_t roof = sample->roof;

		if (*sample->label && sample->measured && sample->size > 0 && sample->size < 1e290)
			number =
			    map_add(&keys, KEY_JOIN(&key, BYTES_OF(sample->intensity),
			                            BYTES_OF(sample->groups), BYTES_OF(roof),
			                            span_of(sample->label), span_of(sample->pair)));
		if (number < known)
			add_sample(&chart->samples[positions[number]], sample);
		else
			chart->samples[positions[number] = kept++] = *sample;
	}
	store->repeats += chart->count - kept;
	chart->rows -= chart->count - kept;
	chart->count = kept;
	for (size_t i = 0; i < kept; i++)
		chart->sizes.values = range_widen(chart->sizes.values, chart->samples[i].size);
	free(positions);
	map_free(&keys);
	buffer_free(&key);
}

/* Drops the values of a role that no sample has any more. */
static void
drop_unused_values(struct chart *chart, enum role role)
{
	struct map *values = &chart->groupings[role].values, used = {0};

	for (size_t i = 0; i < chart->count; i++) {
		uint32_t *group = &chart->samples[i].groups[role];

		*group = (uint32_t)map_add(&used, values->keys[*group]);
	}
	map_free(values);
	*values = used;
}

/* The text of the samples that go is freed with them. */
static void
thin(struct store *store)
{
	struct chart *chart = store->chart;
	struct name_store names = {0};

	if (store->is_trace)
		add_up_repeats(store);
	if (chart->count > CROWD_SIZE / 2)
		chart->count = crowd_thin(&store->crowd, chart->samples, chart->count);
	for (struct sample *sample = chart->samples; sample < chart->samples + chart->count;
	     sample++) {
		sample->label = keep_name(&names, span_of(sample->label));
		sample->pair = keep_name(&names, span_of(sample->pair));
	}
	store_free_names(&chart->names);
	chart->names = names;
	for (enum role role = 0; role < ROLES; role++)
		if (chart->groupings[role].values.count > PALETTE_LOOKS)
			drop_unused_values(chart, role);
}

void
store_add(struct store *store, struct sample sample, const struct sample_text *text)
{
	struct chart *chart = store->chart;

	if (store->may_thin && chart->count == CROWD_SIZE)
		thin(store);
	for (enum role role = 0; role < ROLES; role++)
		if (text->groups[role].text)
			sample.groups[role] =
			    (uint32_t)map_add(&chart->groupings[role].values, text->groups[role]);
	sample.label = keep_name(&chart->names, text->label);
	sample.pair = keep_name(&chart->names, text->pair);
	APPEND(chart->samples, chart->count, chart->capacity, sample);
	chart->roofs[sample.roof].rows++;
	chart->rows++;
}

void
store_finish(struct store *store)
{
	if (store->is_trace)
		add_up_repeats(store);
	if (store->repeats)
		figure_add_footnote(&store->chart->figure,
		                    "Calls that repeat are one point, with their total time.");
}
