/* The modes: a whole study, one shard of it, and the merging of shards. */
#include "modes.h"

#include <stdlib.h>

#include "base/memory.h"
#include "data/warnings.h"
#include "forecast.h"
#include "report/report.h"
#include "shards/merge.h"
#include "shards/shard.h"

/* Ties go by name, so that the order does not depend on qsort. */
static int
compare_features(const void *first, const void *second)
{
	const struct ranked_feature *a = first, *b = second;

	if (a->importance != b->importance)
		return a->importance > b->importance ? -1 : 1;
	return strcmp(a->name, b->name);
}

/* Takes an importance for each of the dataset's features. */
static void
rank_features(struct findings *findings, const double *importance)
{
	const struct names *names = &findings->dataset->features;

	findings->features = allocate(names->count, sizeof *findings->features);
	for (size_t i = 0; i < names->count; i++)
		findings->features[i] = (struct ranked_feature){names->items[i], importance[i]};
	qsort(findings->features, names->count, sizeof *findings->features, compare_features);
}

static void
findings_free(struct findings *findings)
{
	results_free(&findings->results);
	free(findings->features);
	names_free(&findings->warnings);
}

/* --predict takes the place of any report. */
static int
report_to_print(const struct settings *settings, struct filter *filter)
{
	bool on_terminal = output_is_terminal(filter_output(filter)) && !filter->markdown;

	if (settings->report != NO_REPORT || settings->predict)
		return settings->report;
	return settings->outdir || on_terminal ? REPORT_SUMMARY : REPORT_METRICS;
}

static void
deliver(const struct settings *settings, struct filter *filter, const struct findings *findings)
{
	int report = report_to_print(settings, filter);

	if (settings->outdir)
		report_save_all(settings->outdir, findings, filter);
	if (report != NO_REPORT)
		report_print((enum report)report, findings, filter);
}

static void
run_merge(const struct settings *settings, struct filter *filter)
{
	struct findings findings = {0};
	struct runs runs;

	merge_shards(filter, &runs, &findings.results);
	results_score(&findings.results);
	if (settings->outdir)
		output_make_folder(settings->outdir);
	deliver(settings, filter, &findings);
	findings_free(&findings);
	runs_free(&runs);
}

static void
run_shard(struct settings *settings, struct filter *filter, struct findings *findings)
{
	size_t apps = findings->dataset->runs.apps.count;

	if (settings->shard.first >= apps)
		warning("there are only %zu applications, so this shard has no rows", apps);
	study_hold_out(&settings->study, settings->shard, &findings->results);
	shard_write(filter, &settings->study, settings->shard, &findings->results);
}

/* Trains only what the reports that were asked for need. */
static void
run_whole(struct settings *settings, struct filter *filter, struct findings *findings)
{
	int report = report_to_print(settings, filter);
	struct forecast forecast;

	if (settings->predict)
		forecast_read(&forecast, settings->predict, filter, findings->dataset);
	if (settings->outdir)
		output_make_folder(settings->outdir);
	if (settings->outdir || report != REPORT_IMPORTANCE) {
		study_hold_out(&settings->study, (struct shard){0, 1}, &findings->results);
		results_score(&findings->results);
	}
	if (settings->outdir || report == REPORT_IMPORTANCE || report == REPORT_SUMMARY) {
		double *importance = study_importance(&settings->study);

		rank_features(findings, importance);
		free(importance);
	}
	deliver(settings, filter, findings);
	if (settings->predict)
		forecast_write(&forecast, filter, &settings->study, &findings->results);
}

/* The id keeps its name in the predictions, where no other column may have it. */
static void
check_id_name(const char *name)
{
	struct names taken = {0};

	report_name_predictions(&taken, &(struct runs){0});
	names_add_list(&taken, SHARD_COLUMNS);
	for (size_t i = 0; name && i < taken.count; i++)
		if (span_is_any_case(span_of(name), taken.items[i]))
			die_usage(
			    "--id cannot be \"%s\", which the predictions use themselves; copy "
			    "the column with csvderive -e id=%s",
			    name, name);
	names_free(&taken);
}

static void
run_study(struct settings *settings, struct filter *filter)
{
	struct dataset dataset;
	struct findings findings = {.dataset = &dataset};
	struct study *study = &settings->study;

	check_id_name(settings->table.id);
	dataset_read(&dataset, filter_table(filter), &settings->table, filter->input.lenient);
	if (!dataset.cycles_name && !settings->table.cycles)
		warning("there is no cycles column, so only the direct approach runs; --cycles COL "
		        "names one");
	warnings_find(&dataset, &findings.warnings);
	for (size_t i = 0; i < findings.warnings.count; i++)
		warning("%s", findings.warnings.items[i]);
	study->dataset = &dataset;
	study->threads = (int)filter->input.threads;
	if (settings->shard.step)
		run_shard(settings, filter, &findings);
	else
		run_whole(settings, filter, &findings);
	if (study->unconverged)
		warning("%zu of the lasso's fits did not converge; raise --lasso-sweeps or "
		        "--lasso-alpha",
		        study->unconverged);
	study->dataset = NULL;
	findings_free(&findings);
	dataset_free(&dataset);
}

void
modes_run(struct settings *settings, struct filter *filter)
{
	if (settings->merge)
		run_merge(settings, filter);
	else
		run_study(settings, filter);
}
