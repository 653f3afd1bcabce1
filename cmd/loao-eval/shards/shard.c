/* Writes a shard: the predictions, with what it takes to tell that a set of shards is whole. */
#include "shards/shard.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/random.h"
#include "report/report.h"

/* Raise this whenever a change alters predictions, so that old and new shards do not mix. */
enum { MODELS_REVISION = 1 };

static void
hash_add(struct random *hash, uint64_t bits)
{
	hash->state ^= bits;
	hash->state = random_next(hash);
}

/* NaNs differ in sign from one processor to another. */
static void
hash_add_real(struct random *hash, double value)
{
	uint64_t bits = UINT64_MAX;

	if (!isnan(value))
		memcpy(&bits, &value, sizeof bits);
	hash_add(hash, bits);
}

static void
hash_add_text(struct random *hash, const char *text)
{
	do
		hash_add(hash, (unsigned char)*text);
	while (*text++);
}

static void
hash_add_dataset(struct random *hash, const struct dataset *dataset)
{
	const struct runs *runs = &dataset->runs;

	for (size_t row = 0; row < runs->count; row++) {
		const struct run *run = &runs->items[row];

		hash_add_text(hash, runs->apps.items[run->app]);
		hash_add_text(hash, run->id);
		hash_add_real(hash, run->seconds);
		hash_add_real(hash, run->cycles / dataset->clock);
	}
	for (size_t i = 0; i < dataset->samples.rows * dataset->samples.features; i++)
		hash_add_real(hash, dataset->samples.values[i]);
}

/* Covers all that decides a prediction, and nothing that differs between machines. */
static uint64_t
fingerprint(const struct study *study)
{
	const struct model_settings *settings = &study->settings;
	const double reals[] = {settings->ridge_alpha, settings->lasso_alpha,
	                        settings->boosting_rate};
	const int64_t integers[] = {settings->lasso_sweeps,     settings->forest_trees,
	                            settings->forest_leaf_rows, settings->boosting_trees,
	                            settings->boosting_depth,   settings->seed};
	struct random hash = {MODELS_REVISION};

	_Static_assert(sizeof reals + sizeof integers == sizeof *settings, "a setting is left out");
	for (size_t i = 0; i < LENGTH(reals); i++)
		hash_add_real(&hash, reals[i]);
	for (size_t i = 0; i < LENGTH(integers); i++)
		hash_add(&hash, (uint64_t)integers[i]);
	for (size_t i = 0; i < MODEL_COUNT; i++)
		if (study->chosen[i])
			hash_add_text(&hash, models[i].name);
	hash_add_dataset(&hash, study->dataset);
	return hash.state;
}

static size_t
count_runs(const struct runs *runs, struct shard shard)
{
	size_t count = 0;

	for (size_t app = shard.first; app < runs->apps.count; app += shard.step)
		count += runs->ranges[app].count;
	return count;
}

void
shard_write(struct filter *filter, const struct study *study, struct shard shard,
            const struct results *results)
{
	const struct runs *runs = results->runs;
	const size_t counts[] = {shard.first + 1, shard.step,
	                         results->count * count_runs(runs, shard), runs->apps.count};
	struct names header = {0};
	char name[24];

	/* The letter keeps it from ever being taken for a number. */
	snprintf(name, sizeof name, "s%016" PRIx64, fingerprint(study));
	report_name_predictions(&header, runs);
	names_add_list(&header, SHARD_COLUMNS);
	struct writer *out = filter_writer(filter, &header);

	for (size_t i = 0; i < results->count; i++) {
		for (size_t row = 0; row < runs->count; row++) {
			if (!shard_holds(shard, runs->items[row].app))
				continue;
			report_start_prediction(out, runs, &results->methods[i], row);
			writer_exact(out, results->methods[i].predicted[row]);
			for (size_t k = 0; k < LENGTH(counts); k++)
				writer_exact(out, (double)counts[k]);
			writer_string(out, name);
			writer_end_row(out);
		}
	}
	names_free(&header);
}
