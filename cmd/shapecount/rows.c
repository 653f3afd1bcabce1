/*
 * Each thread keeps a cache from the raw text of a row's key cells to their shape, so the usual row
 * costs one hash look-up and one increment.  The texts that are new to the thread are parsed,
 * and are then looked up in the shared counts together, under one lock for the batch.  Weights are
 * added in input order instead, since a sum of fractions depends on its order.
 */
#include "rows.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"
#include "measure/rows.h"
#include "number/quick.h"
#include "table/keys.h"

/* A cache is emptied at this size, so that threads do not each hold a copy of huge counts. */
enum { CACHE_MOST_KEYS = 1 << 17 };

struct entry {
	int64_t rows; /* those not yet added to the shape */
	uint32_t shape;
	bool is_claimed; /* its shape is known, or is about to be */
};

/* The first row that needs a text's shape. */
struct claim {
	size_t row;
	struct entry *entry;
	bool has_codes;
};

struct cache {
	struct keyer keyer;
	struct map texts;
	struct entry *entries;  /* by the text's number */
	struct claim *claims;   /* in the present batch */
	struct number *numbers; /* by claim, then by key */
	uint32_t *codes;        /* by claim: its shape's key */
	struct map groups;
	uint32_t *definitions; /* by the group's number */
	size_t claim_count, capacity, claim_capacity, number_capacity, code_capacity,
	    definition_capacity;
	char padding[64]; /* keeps two threads' caches off one cache line */
};

struct counter {
	struct counts *counts;
	pthread_mutex_t *counts_lock;
	int *keys, group;
	struct measure weight; /* its column is NO_COLUMN if rows are counted */
	int calls;             /* what multiplies a weight that is a mean, or NO_COLUMN */
	struct cache *caches;  /* by worker */
	size_t threads;
	struct tally *no_weight;
};

/* What a batch's rows weigh. */
struct weighing {
	uint32_t *shapes;
	struct number *weights; /* missing in a row that is skipped */
	size_t shape_capacity, weight_capacity;
};

static struct number
key_number(struct batch *batch, size_t row, int column)
{
	struct span cell = batch_cell(batch, row, column);
	int64_t size;

	if (LIKELY(quick_whole(cell, 8, &size)))
		return (struct number){NUMBER_INTEGER, .integer = size};
	if (span_ends(cell, "%") ||
	    (value_may_be_list(cell) && !batch_has_numeric_labels(batch, column)))
		return (struct number){NUMBER_TEXT};
	struct number number = batch_try_number(batch, row, column);

	return number.kind == NUMBER_AMBIGUOUS ? batch_number(batch, row, column) : number;
}

/* The code of a group's name or of a value that is no size.  The caller holds the lock. */
static void
fill_in_codes(const struct counter *counter, struct cache *cache, const struct batch *batch,
              size_t claim)
{
	struct counts *counts = counter->counts;
	size_t row = cache->claims[claim].row, axes = counts->keys.count;
	uint32_t *codes = &cache->codes[claim * (1 + axes)];
	struct span group = batch_optional_cell(batch, row, counter->group);
	size_t known = cache->groups.count;

	codes[0] = counts_require(counts, group)->number;
	if (map_add(&cache->groups, group) == known)
		APPEND(cache->definitions, known, cache->definition_capacity, codes[0]);
	for (size_t axis = 0; axis < axes; axis++)
		codes[1 + axis] =
		    value_code(&counts->dictionary, batch_cell(batch, row, counter->keys[axis]),
		               cache->numbers[claim * axes + axis]);
}

/* Needs no lock.  Returns false if the shape has a new group, or a value that is no size. */
static bool
find_codes(const struct counter *counter, struct cache *cache, struct batch *batch, size_t claim)
{
	size_t row = cache->claims[claim].row, axes = counter->counts->keys.count;
	size_t group = map_find(&cache->groups, batch_optional_cell(batch, row, counter->group));
	uint32_t *codes = &cache->codes[claim * (1 + axes)];
	struct number *numbers = &cache->numbers[claim * axes];
	bool is_whole = group != MAP_ABSENT;

	codes[0] = is_whole ? cache->definitions[group] : 0;
	for (size_t axis = 0; axis < axes; axis++) {
		numbers[axis] = key_number(batch, row, counter->keys[axis]);
		is_whole &= value_is_size(numbers[axis]);
		codes[1 + axis] = (uint32_t)numbers[axis].integer;
	}
	return is_whole;
}

/* Resolves up to MAP_AT_ONCE claims from `first` on.  The caller holds the lock. */
static void
look_up(const struct counter *counter, struct cache *cache, const struct batch *batch, size_t first)
{
	size_t count = MIN(cache->claim_count - first, MAP_AT_ONCE);
	size_t width = 1 + counter->counts->keys.count, shapes[MAP_AT_ONCE];
	struct span keys[MAP_AT_ONCE] = {{0}};

	for (size_t i = 0; i < count; i++) {
		if (!cache->claims[first + i].has_codes)
			fill_in_codes(counter, cache, batch, first + i);
		keys[i] = (struct span){(const char *)&cache->codes[(first + i) * width],
		                        width * sizeof *cache->codes};
	}
	counts_find_shapes(counter->counts, keys, count, shapes);
	for (size_t i = 0; i < count; i++)
		cache->claims[first + i].entry->shape = (uint32_t)shapes[i];
}

static void
resolve_claims(const struct counter *counter, struct cache *cache, struct batch *batch)
{
	size_t room = cache->claim_count * (1 + counter->counts->keys.count);

	if (cache->claim_count == 0)
		return;
	cache->numbers =
	    reserve(cache->numbers, &cache->number_capacity, room, sizeof *cache->numbers);
	cache->codes = reserve(cache->codes, &cache->code_capacity, room, sizeof *cache->codes);
	for (size_t i = 0; i < cache->claim_count; i++)
		cache->claims[i].has_codes = find_codes(counter, cache, batch, i);
	pthread_mutex_lock(counter->counts_lock);
	for (size_t first = 0; first < cache->claim_count; first += MAP_AT_ONCE)
		look_up(counter, cache, batch, first);
	pthread_mutex_unlock(counter->counts_lock);
	cache->claim_count = 0;
}

static void
empty_cache(const struct counter *counter, struct cache *cache)
{
	pthread_mutex_lock(counter->counts_lock);
	for (size_t i = 0; i < cache->texts.count; i++)
		if (cache->entries[i].rows)
			counter->counts->wholes[cache->entries[i].shape] += cache->entries[i].rows;
	pthread_mutex_unlock(counter->counts_lock);
	map_clear(&cache->texts);
}

/* The number of each row's text in the cache. */
static const size_t *
number_rows(const struct counter *counter, struct cache *cache, const struct batch *batch)
{
	if (cache->texts.count >= CACHE_MOST_KEYS)
		empty_cache(counter, cache);
	size_t known = cache->texts.count;
	const size_t *numbers = keyer_number_rows(&cache->keyer, batch, &cache->texts);

	cache->entries = reserve(cache->entries, &cache->capacity, cache->texts.count + 1,
	                         sizeof *cache->entries);
	cache->claims =
	    reserve(cache->claims, &cache->claim_capacity, batch->rows + 1, sizeof *cache->claims);
	while (known < cache->texts.count)
		cache->entries[known++] = (struct entry){0};
	return numbers;
}

static inline void
claim(struct cache *cache, size_t row, struct entry *entry)
{
	if (UNLIKELY(!entry->is_claimed)) {
		entry->is_claimed = true;
		cache->claims[cache->claim_count++] = (struct claim){row, entry};
	}
}

static void
count_batch(const void *context, struct batch *batch, void *state)
{
	const struct counter *counter = context;
	struct cache *cache = &counter->caches[batch->worker];
	const size_t *numbers = number_rows(counter, cache, batch);

	(void)state;
	for (size_t row = 0; row < batch->rows; row++) {
		struct entry *entry = &cache->entries[numbers[row]];

		claim(cache, row, entry);
		entry->rows++;
	}
	resolve_claims(counter, cache, batch);
}

static bool
has_weight(const struct counter *counter, struct batch *batch, size_t row, struct number weight)
{
	if (!number_is_present(weight))
		batch_count(batch, row, counter->no_weight);
	else if (number_value(weight) < 0)
		batch_reject(batch, row, counter->weight.column, "the weight %s is negative",
		             excerpt(batch_cell(batch, row, counter->weight.column)).text);
	return number_value(weight) >= 0;
}

/* Bare integers stay exact. */
static void
read_weights(const struct counter *counter, struct batch *batch, struct number *weights)
{
	if (measure_is_plain(&counter->weight) && counter->calls == NO_COLUMN) {
		batch_numbers(batch, counter->weight.column, weights);
		return;
	}
	for (size_t row = 0; row < batch->rows; row++) {
		double weight = measure_read(&counter->weight, batch, row, 0);

		weight *= counter->calls == NO_COLUMN ? 1 : batch_real(batch, row, counter->calls);
		weights[row] =
		    (struct number){isnan(weight) ? NUMBER_MISSING : NUMBER_REAL, .real = weight};
	}
}

static void
weigh_batch(const void *context, struct batch *batch, void *state)
{
	const struct counter *counter = context;
	struct weighing *weighing = state;
	struct cache *cache = &counter->caches[batch->worker];
	const size_t *numbers = number_rows(counter, cache, batch);

	weighing->shapes = reserve(weighing->shapes, &weighing->shape_capacity, batch->rows + 1,
	                           sizeof *weighing->shapes);
	weighing->weights = reserve(weighing->weights, &weighing->weight_capacity, batch->rows + 1,
	                            sizeof *weighing->weights);
	read_weights(counter, batch, weighing->weights);
	for (size_t row = 0; row < batch->rows; row++) {
		if (has_weight(counter, batch, row, weighing->weights[row]))
			claim(cache, row, &cache->entries[numbers[row]]);
		else
			weighing->weights[row].kind = NUMBER_MISSING;
	}
	resolve_claims(counter, cache, batch);
	for (size_t row = 0; row < batch->rows; row++)
		weighing->shapes[row] = cache->entries[numbers[row]].shape;
}

static void
add_weights(void *context, struct batch *batch, void *state)
{
	const struct counter *counter = context;
	const struct weighing *weighing = state;

	pthread_mutex_lock(counter->counts_lock);
	for (size_t row = 0; row < batch->rows; row++)
		if (number_is_present(weighing->weights[row]))
			counts_add(counter->counts, weighing->shapes[row], weighing->weights[row]);
	pthread_mutex_unlock(counter->counts_lock);
}

static void
release_weighing(void *state)
{
	struct weighing *weighing = state;

	free(weighing->shapes);
	free(weighing->weights);
}

/* The order of a key's cells does not matter here, and the table's own is quickest. */
static void
start_caches(struct counter *counter, const bool *used, size_t columns)
{
	counter->caches = allocate(counter->threads, sizeof *counter->caches);
	for (size_t column = 0; column < columns; column++)
		for (size_t i = 0; used[column] && i < counter->threads; i++)
			keyer_add_column(&counter->caches[i].keyer, (int)column);
}

static void
finish_caches(struct counter *counter)
{
	for (struct cache *cache = counter->caches; cache < counter->caches + counter->threads;
	     cache++) {
		empty_cache(counter, cache);
		keyer_free(&cache->keyer);
		map_free(&cache->texts);
		free(cache->entries);
		free(cache->claims);
		free(cache->numbers);
		free(cache->codes);
		map_free(&cache->groups);
		free(cache->definitions);
	}
	free(counter->caches);
}

/* With no --weight, a row stands for its calls, unless those are part of its shape. */
static void
choose_weight(struct counter *counter, struct table *table, struct measure_options options,
              const bool *used)
{
	char *const *names = table_header(table)->items;
	int calls = measure_calls_column(table, NULL);

	counter->weight.column = counter->calls = NO_COLUMN;
	if (!options.column && calls != NO_COLUMN && !used[calls])
		options.column = names[calls];
	if (!options.column || !*options.column)
		return;
	counter->weight = measure_choose(table, &options, MEASURE_TO_ADD);
	if (measure_is_mean(table, &counter->weight))
		counter->calls = measure_calls_column(table, &counter->weight);
	char *name = measure_name(table, &counter->weight);

	counter->counts->weight =
	    counter->calls == NO_COLUMN
	        ? arena_copy(&counter->counts->arena, span_of(name))
	        : arena_format(&counter->counts->arena, "%s * %s", name, names[counter->calls]);
	free(name);
}

static void
bind_columns(struct counter *counter, struct table *table, const struct row_columns *columns)
{
	const struct names *header = table_header(table);
	bool *used = allocate(header->count, sizeof *used);
	struct names groups = {0};

	counter->keys = columns_require_each(header, &columns->keys, "-k", table_place(table));
	for (size_t i = 0; i < columns->keys.count; i++) {
		used[counter->keys[i]] = true;
		names_add(&counter->counts->keys, span_of(header->items[counter->keys[i]]));
	}
	counter->group = columns->group
	                     ? columns_require_group(header, columns->group, table_place(table))
	                     : NO_COLUMN;
	if (counter->group != NO_COLUMN) {
		used[counter->group] = true;
		names_add(&groups, span_of(header->items[counter->group]));
	}
	rows_select(table, ROWS_PARTS, &groups);
	names_free(&groups);
	choose_weight(counter, table, columns->weight, used);
	start_caches(counter, used, header->count);
	free(used);
}

void
rows_count(struct counts *counts, struct filter *filter, const struct row_columns *columns)
{
	filter->input.labels = &columns->keys;
	struct table *table = filter_table(filter);
	pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	struct tally no_weight = {"row has no weight and was skipped",
	                          "rows have no weight and were skipped"};
	struct counter counter = {counts, &lock, .threads = (size_t)filter->input.threads,
	                          .no_weight = &no_weight};
	struct table_job counting = {count_batch, .context = &counter};
	struct table_job weighing = {weigh_batch, add_weights, release_weighing, &counter,
	                             sizeof(struct weighing)};

	bind_columns(&counter, table, columns);
	table_run(table, counts->weight ? &weighing : &counting);
	tally_report();
	finish_caches(&counter);
	free(counter.keys);
}
