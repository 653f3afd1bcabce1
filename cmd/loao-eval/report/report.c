/* The reports that are tables, and where each report goes. */
#include "report/report.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/memory.h"
#include "report/summary.h"
#include "verdict.h"

static void
write_metrics(struct writer *out, const struct findings *findings)
{
	const struct results *results = &findings->results;
	const struct names *apps = &results->runs->apps;

	for (size_t i = 0; i < results->count; i++) {
		const struct method *method = &results->methods[i];

		for (size_t app = 0; app < apps->count; app++) {
			writer_string(out, method->approach);
			writer_string(out, method->model);
			writer_string(out, apps->items[app]);
			writer_real(out, method->by_app[app].median_factor);
			writer_real(out, method->by_app[app].max_factor);
			writer_real(out, method->by_app[app].mape);
			writer_end_row(out);
		}
	}
}

void
report_name_predictions(struct names *header, const struct runs *runs)
{
	names_add_list(header, "approach,model,app");
	if (runs->id_name)
		names_add(header, span_of(runs->id_name));
	names_add_list(header, "actual_s,predicted_s");
}

void
report_start_prediction(struct writer *out, const struct runs *runs, const struct method *method,
                        size_t row)
{
	const struct run *run = &runs->items[row];

	writer_string(out, method->approach);
	writer_string(out, method->model);
	writer_string(out, runs->apps.items[run->app]);
	if (runs->id_name)
		writer_string(out, run->id);
	writer_exact(out, run->seconds);
}

static void
write_predictions(struct writer *out, const struct findings *findings)
{
	const struct results *results = &findings->results;

	for (size_t i = 0; i < results->count; i++) {
		for (size_t row = 0; row < results->runs->count; row++) {
			report_start_prediction(out, results->runs, &results->methods[i], row);
			writer_real(out, results->methods[i].predicted[row]);
			writer_end_row(out);
		}
	}
}

static void
write_importance(struct writer *out, const struct findings *findings)
{
	for (size_t i = 0; i < findings->dataset->features.count; i++) {
		writer_string(out, findings->features[i].name);
		writer_real(out, findings->features[i].importance);
		writer_end_row(out);
	}
}

/* "Ridge (direct)", or an empty cell for NULL. */
static void
write_method(struct writer *out, const struct method *method)
{
	char *name = method ? string_format("%s (%s)", method->model, method->approach) : NULL;

	writer_string(out, name ? name : "");
	free(name);
}

static void
write_verdict(struct writer *out, const struct findings *findings)
{
	struct verdict verdict = verdict_reach(&findings->results);
	bool has_both = verdict.model && verdict.baseline;

	if (!has_both)
		warning("a verdict takes both a model and a baseline; add %s to --models",
		        verdict.model ? "mean" : "a model such as ridge");
	write_method(out, verdict.model);
	write_method(out, verdict.baseline);
	writer_exact(out, (double)findings->results.runs->apps.count);
	writer_exact(out, has_both ? (double)verdict.wins : NAN);
	writer_real(out, verdict.p);
	writer_string(out, verdict.is_better ? "better" : "unclear");
	writer_end_row(out);
}

static const struct {
	const char *file; /* under --outdir, or NULL */
	void (*write_rows)(struct writer *out, const struct findings *findings);
	const char *columns; /* NULL for the predictions, whose columns vary */
} reports[REPORT_COUNT] = {
    [REPORT_METRICS] = {"metrics.csv", write_metrics,
                        "approach,model,held_out_app,median_factor,max_factor,MAPE_pct"},
    [REPORT_PREDICTIONS] = {"predictions.csv", write_predictions},
    [REPORT_IMPORTANCE] = {"feature_importance.csv", write_importance, "feature,importance"},
    [REPORT_SUMMARY] = {"summary.txt"},
    [REPORT_VERDICT] = {NULL, write_verdict, "model,baseline,apps,wins,p,verdict"},
};

/* An indented block keeps the summary's columns, and nothing in it is taken for markup. */
static void
indent_for_markdown(struct buffer *text)
{
	struct buffer block = {0};
	struct span rest = buffer_span(text), line;

	while (rest.length && span_split(&rest, '\n', &line))
		buffer_format(&block, "%s%.*s\n", line.length ? "    " : "", SPAN_ARGS(line));
	buffer_free(text);
	*text = block;
}

/* With no path, a report goes to the filter's output. */
static void
write_table(enum report report, const struct findings *findings, struct filter *filter,
            const char *path)
{
	struct output *file = path ? output_open(path) : NULL;
	struct names header = {0};

	if (reports[report].columns)
		names_add_list(&header, reports[report].columns);
	else
		report_name_predictions(&header, findings->results.runs);
	struct writer *out = file ? writer_open_csv(file, &header, (int)filter->digits)
	                          : filter_writer(filter, &header);

	reports[report].write_rows(out, findings);
	names_free(&header);
	if (file) {
		writer_close(out);
		output_close(file);
	}
}

static void
write_report(enum report report, const struct findings *findings, struct filter *filter,
             const char *path)
{
	struct buffer text = {0};

	if (reports[report].write_rows) {
		write_table(report, findings, filter, path);
		return;
	}
	summary_write(&text, findings);
	if (!path && filter->markdown)
		indent_for_markdown(&text);
	if (path)
		output_save(path, buffer_span(&text));
	else
		output_write(filter_output(filter), buffer_span(&text));
	buffer_free(&text);
}

void
report_print(enum report report, const struct findings *findings, struct filter *filter)
{
	write_report(report, findings, filter, NULL);
}

void
report_save_all(const char *folder, const struct findings *findings, struct filter *filter)
{
	output_begin_group();
	for (enum report report = 0; report < REPORT_COUNT; report++) {
		if (!reports[report].file)
			continue;
		char *path = folder_join(folder, reports[report].file);

		if (report != REPORT_IMPORTANCE || findings->features)
			write_report(report, findings, filter, path);
		else
			warning(
			    "%s %s: shards hold no importances; --report importance makes them "
			    "from the table",
			    path,
			    access(path, F_OK) == 0
			        ? "is left from an earlier run, and may not match the new reports"
			        : "is not written");
		free(path);
	}
	output_end_group();
}
