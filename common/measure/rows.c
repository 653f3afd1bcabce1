/*
 * Each batch is judged alone, so that threads share nothing.  The table's first row stands in for
 * the batches that came before.
 */
#include "measure/rows.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "measure/totals.h"
#include "schema/aliases.h"

/* Google Benchmark writes at most this many rows of statistics after a benchmark's runs. */
enum { MOST_STATISTICS = 8 };

/* Positions in the header, or NO_COLUMN. */
struct selection {
	unsigned kinds;
	int job, job_name, partition, state, exit_code, status, success, error_occurred, skipped;
	int benchmark, iterations, run_type, aggregate_unit;
	bool starts_with_job;
	struct total_search totals;
};

static void
mark(struct batch *batch, size_t row, enum row_kind kind)
{
	batch_marks(batch, ROW_PLAIN)[row] = (uint8_t)kind;
}

/* Google Benchmark */

struct name_counts {
	struct map names;
	size_t *counts;
	struct buffer scratch;
};

static size_t
count_of(struct name_counts *names, struct span base, const char *suffix)
{
	names->scratch.length = 0;
	buffer_add_span(&names->scratch, base);
	buffer_add_string(&names->scratch, suffix);
	size_t number = map_find(&names->names, buffer_span(&names->scratch));

	return number == MAP_ABSENT ? 0 : names->counts[number];
}

/* A user's own statistic follows the others, and has the count of runs as its iterations too. */
static bool
continues_statistics(const struct selection *selection, const struct batch *batch, size_t row)
{
	return row > 0 && row_kind(batch, row - 1) != ROW_PLAIN &&
	       span_equal(batch_optional_cell(batch, row, selection->iterations),
	                  batch_optional_cell(batch, row - 1, selection->iterations));
}

/*
 * A statistic's row has the benchmark's name, an underscore, and the statistic's name.  Only JSON
 * says which rows those are.  In CSV, BM_rolling_mean is a run unless the rows near it show more.
 */
static enum row_kind
benchmark_kind(const struct selection *selection, const struct batch *batch, size_t row,
               struct name_counts *names)
{
	struct span name = batch_cell(batch, row, selection->benchmark), base = name;
	struct span type = batch_optional_cell(batch, row, selection->run_type);

	while (base.length && base.text[--base.length] != '_')
		continue;
	struct span suffix = span_after(name, base.length);
	bool is_spread = span_is_listed(suffix, "_stddev _cv");
	bool is_average = span_is_listed(suffix, "_mean _median");
	size_t own = count_of(names, name, ""), runs = count_of(names, base, "");
	bool is_in_series = count_of(names, base, is_spread ? "_mean" : "_stddev") > 0;

	if (!batch->starts_file && row < MOST_STATISTICS && own == 1 && (is_spread || is_average))
		runs = SIZE_MAX; /* they may be in the batch before */
	if (span_is(type, "iteration"))
		return ROW_PLAIN;
	if (span_is(suffix, "_BigO") || span_is(suffix, "_RMS") ||
	    span_is(batch_optional_cell(batch, row, selection->aggregate_unit), "percentage"))
		return ROW_SPREAD;
	if (!span_is(type, "aggregate") &&
	    !(is_spread ? is_in_series || runs >= own
	      : is_average
	          ? is_in_series || runs > own
	          : is_in_series && runs > own && continues_statistics(selection, batch, row)))
		return ROW_PLAIN;
	if (is_spread)
		return ROW_SPREAD;
	return runs == 0 && span_is(suffix, "_mean") ? ROW_LONE_MEAN : ROW_AVERAGE;
}

static void
mark_statistics(const struct selection *selection, struct batch *batch)
{
	struct name_counts names = {.counts = allocate(batch->rows, sizeof *names.counts)};

	for (size_t row = 0; row < batch->rows; row++)
		names.counts[map_add(&names.names, batch_cell(batch, row, selection->benchmark))]++;
	for (size_t row = 0; row < batch->rows; row++)
		if (!span_is(batch_optional_cell(batch, row, selection->run_type), "iteration"))
			mark(batch, row, benchmark_kind(selection, batch, row, &names));
	map_free(&names.names);
	buffer_free(&names.scratch);
	free(names.counts);
}

/* Slurm */

/* 101 in 101.batch; or nothing if the id is a job's. */
static struct span
job_of_step(struct span id)
{
	const char *dot = memchr(id.text, '.', id.length);

	return span_between(id.text, dot && span_leading_digits(id) ? dot : id.text);
}

/*
 * A numbered step repeats its job only if the job is there too, so a table of steps alone can be
 * studied.  The steps that Slurm adds itself, such as batch and extern, repeat any other row.
 */
static void
mark_steps(const struct selection *selection, struct batch *batch)
{
	struct map jobs = {0};
	size_t first_job = batch->rows;
	bool has_others = selection->starts_with_job;

	for (size_t row = 0; row < batch->rows; row++) {
		struct span id = batch_cell(batch, row, selection->job), job = job_of_step(id);

		if (job.length == 0) {
			map_add(&jobs, id);
			first_job = MIN(first_job, row);
		}
		has_others |= job.length == 0 || ascii_is_digit(id.text[job.length + 1]);
	}
	for (size_t row = 0; row < batch->rows; row++) {
		struct span id = batch_cell(batch, row, selection->job), job = job_of_step(id);

		if (job.length && (ascii_is_digit(id.text[job.length + 1])
		                       ? map_find(&jobs, job) != MAP_ABSENT ||
		                             (row < first_job && selection->starts_with_job)
		                       : has_others))
			mark(batch, row, ROW_JOB_STEP);
	}
	map_free(&jobs);
}

/* Where JobID is cut short before its dot, or absent, a step has no partition or Slurm's name. */
static void
mark_steps_without_ids(const struct selection *selection, struct batch *batch)
{
	for (size_t row = 0; row < batch->rows; row++) {
		struct span id = batch_optional_cell(batch, row, selection->job);
		struct span name = batch_optional_cell(batch, row, selection->job_name);

		if (selection->job != NO_COLUMN && (!span_ends(id, "+") || job_of_step(id).length))
			continue;
		if (selection->partition != NO_COLUMN
		        ? batch_cell(batch, row, selection->partition).length == 0
		        : span_is(name, "batch") || span_is(name, "extern"))
			mark(batch, row, ROW_JOB_STEP);
	}
}

/* Failures */

/* Only the first word counts, as in "error: no memory" and "CANCELLED by 12". */
static enum row_kind
outcome_of_status(struct span status)
{
	static const char failures[] =
	    "failed fail failure error err crashed crash timeout timed timedout killed oom out "
	    "cancelled canceled aborted abort segfault sigsegv diverged dnf incomplete invalid";
	struct span word = {status.text, 0};

	while (word.length < status.length && ascii_is_letter(word.text[word.length]))
		word.length++;
	if (word.length == 0 || span_is(word, "ok"))
		return ROW_PLAIN;
	if (span_is_listed(word, "skipped skip pending notrun"))
		return ROW_SKIPPED;
	return span_is_listed(word, failures) ? ROW_FAILED : ROW_PLAIN;
}

static enum row_kind
outcome(const struct selection *selection, const struct batch *batch, size_t row)
{
	struct span state = batch_optional_cell(batch, row, selection->state);
	struct span code = batch_optional_cell(batch, row, selection->exit_code);
	struct span success = batch_optional_cell(batch, row, selection->success);

	if (span_is_any_case(batch_optional_cell(batch, row, selection->error_occurred), "true") ||
	    (success.length && span_is_listed(success, "false no")))
		return ROW_FAILED;
	if (span_is_any_case(batch_optional_cell(batch, row, selection->skipped), "true") ||
	    span_is(state, "PENDING"))
		return ROW_SKIPPED;
	if (state.length && !span_starts_any_case(state, "COMPLETE") &&
	    !span_is_listed(state, "CD done ok finished success"))
		return ROW_FAILED;
	if (span_leading_digits(span_after(code, span_starts(code, "-"))) &&
	    !span_is_listed(code, "0 0:0 0.0"))
		return ROW_FAILED;
	return outcome_of_status(batch_optional_cell(batch, row, selection->status));
}

static void
mark_failures(const struct selection *selection, struct batch *batch)
{
	for (size_t row = 0; row < batch->rows; row++) {
		enum row_kind kind = outcome(selection, batch, row);

		if (kind != ROW_PLAIN)
			mark(batch, row, kind);
	}
}

/* Selecting */

static void
count_left_out(struct batch *batch, size_t row)
{
	static struct {
		enum row_kind kind;
		struct tally tally;
	} notes[] = {
	    {ROW_FAILED,
	     {"row is a run that did not complete, and is left out",
	      "rows are runs that did not complete, and are left out"}},
	    {ROW_TOTAL, {"row is a total, and is left out", "rows are totals, and are left out"}},
	    {ROW_JOB_STEP,
	     {"row is a step of a Slurm job, and is left out",
	      "rows are steps of Slurm jobs, and are left out"}},
	};

	for (size_t i = 0; i < LENGTH(notes) && !batch_is_second_pass(batch); i++)
		if (notes[i].kind == row_kind(batch, row))
			batch_count(batch, row, &notes[i].tally);
}

/* A later mark replaces an earlier one, so the failed step of a job is a step. */
static void
select_rows(const void *context, struct batch *batch)
{
	const struct selection *selection = context;

	if (selection->benchmark != NO_COLUMN)
		mark_statistics(selection, batch);
	if (MAX(MAX(MAX(selection->state, selection->exit_code), selection->status),
	        MAX(MAX(selection->error_occurred, selection->skipped), selection->success)) !=
	    NO_COLUMN)
		mark_failures(selection, batch);
	if (selection->job != NO_COLUMN)
		mark_steps(selection, batch);
	if (selection->job_name != NO_COLUMN || selection->partition != NO_COLUMN)
		mark_steps_without_ids(selection, batch);
	totals_mark(&selection->totals, batch);
	if (!batch->marks)
		return;
	for (size_t row = 0; row < batch->rows; row++)
		if (!(row_kind(batch, row) & selection->kinds))
			count_left_out(batch, row);
	batch_keep_marked(batch, selection->kinds);
}

/* The first column with one of the names, unless it is among the groups. */
static int
find_column(const struct names *header, const char *names, const struct names *groups)
{
	for (size_t i = 0; i < header->count; i++)
		if (span_is_listed(span_of(header->items[i]), names))
			return names_have(groups, span_of(header->items[i])) ? NO_COLUMN : (int)i;
	return NO_COLUMN;
}

static void
find_benchmark_columns(struct selection *selection, const struct names *header)
{
	bool is_ours = header_is_google_benchmark(header);

	selection->benchmark = is_ours ? names_index(header, "name") : NO_COLUMN;
	selection->iterations = is_ours ? names_index(header, "iterations") : NO_COLUMN;
	selection->run_type = is_ours ? names_index(header, "run_type") : NO_COLUMN;
	selection->aggregate_unit = is_ours ? names_index(header, "aggregate_unit") : NO_COLUMN;
	selection->error_occurred = is_ours ? names_index(header, "error_occurred") : NO_COLUMN;
	selection->skipped = is_ours ? names_index(header, "skipped") : NO_COLUMN;
}

void
rows_select(struct table *table, unsigned kinds, const struct names *groups)
{
	const struct names *header = table_header(table);
	struct selection *selection = allocate(1, sizeof *selection);
	bool is_slurm =
	    find_column(header, "JobID JobIDRaw JobName NNodes NCPUS AllocCPUS", NULL) != NO_COLUMN;

	selection->kinds = kinds;
	selection->job = find_column(header, "JobID JobIDRaw", groups);
	bool seeks_steps =
	    selection->job != NO_COLUMN || find_column(header, "JobID JobIDRaw", NULL) == NO_COLUMN;

	selection->job_name = seeks_steps ? names_index(header, "JobName") : NO_COLUMN;
	selection->partition =
	    seeks_steps && is_slurm ? names_index(header, "Partition") : NO_COLUMN;
	selection->state = is_slurm ? find_column(header, "State", groups) : NO_COLUMN;
	selection->exit_code =
	    !is_slurm || find_column(header, "State", NULL) == NO_COLUMN
	        ? find_column(header, "ExitCode exit_code exit_status returncode return_code",
	                      groups)
	        : NO_COLUMN;
	selection->status =
	    find_column(header, is_slurm ? "status" : "status state outcome", groups);
	selection->success = find_column(header, "success passed", groups);
	selection->starts_with_job = selection->job != NO_COLUMN &&
	                             !job_of_step(table_first_cell(table, selection->job)).length;
	find_benchmark_columns(selection, header);
	selection->totals = totals_prepare(table, groups);
	table_set_selector(table, select_rows, selection);
}
