/*
 * rocprofv3's tables of times: kernel_trace.csv, with a row for each dispatch; kernel_stats.csv,
 * its sums; and the printed summaries.  The copies that no kernel does are in
 * memory_copy_trace.csv, which is read with the trace.
 */
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "exports/signature.h"
#include "formats/cells.h"
#include "formats/format.h"
#include "output/launch_list.h"

#define KERNEL_FILE "kernel_trace.csv"
#define COPY_FILE "memory_copy_trace.csv"

/* From "Agent 4" or "4"; or -1. */
static int64_t
trailing_index(struct span cell)
{
	return index_of(take_last_cell(&cell, ' '));
}

static int64_t
nanoseconds_of(struct number stamp)
{
	if (stamp.kind == NUMBER_INTEGER)
		return stamp.integer;
	return fabs(number_value(stamp)) < 0x1p62 ? llround(stamp.real) : NO_TIME;
}

/* Versions that record no stream have the queue. */
static void
add_launches(struct launch_list *list, struct table *table, const char *name_column)
{
	static struct tally rounded = {
	    "dispatch has rounded timestamps; give the file that rocprofv3 wrote",
	    "dispatches have rounded timestamps; give the file that rocprofv3 wrote"};
	int name = table_require(table, name_column);
	int agent =
	    columns_find_first(table_header(table), "Agent_Id Source_Agent_Id", table_place(table));
	int destination = table_find(table, "Destination_Agent_Id");
	int start = table_require(table, "Start_Timestamp");
	int end = table_require(table, "End_Timestamp");
	int stream =
	    columns_find_first(table_header(table), "Stream_Id Queue_Id", table_place(table));

	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct number first = batch_number(batch, row, start);
			struct number last = batch_number(batch, row, end);
			struct timed_launch launch = {
			    .kernel = batch_cell(batch, row, name),
			    .start = nanoseconds_of(first),
			    .end = nanoseconds_of(last),
			    .device = trailing_index(batch_optional_cell(batch, row, agent)),
			    .stream = trailing_index(batch_optional_cell(batch, row, stream)),
			};

			if (timestamps_are_rounded(first, batch_cell(batch, row, start), last,
			                           batch_cell(batch, row, end))) {
				batch_count(batch, row, &rounded);
				launch.start = NO_TIME;
			}
			if (span_is(launch.kernel, "MEMORY_COPY_HOST_TO_DEVICE"))
				launch.device =
				    trailing_index(batch_optional_cell(batch, row, destination));
			launch.activity = activity_of_name(launch.kernel);
			if (launch.kernel.length == 0)
				batch_reject(batch, row, name, "this row names no kernel or copy");
			else if (!span_is(launch.kernel, "MEMORY_COPY_HOST_TO_HOST"))
				launch_list_add(list, &launch);
		}
	}
}

/* The copies of 12_kernel_trace.csv are in 12_memory_copy_trace.csv. */
static void
add_copies(struct call_table *calls, struct launch_list *list)
{
	static struct tally once;
	struct span stem = span_of(calls->file);
	const char *packing = span_ends(stem, ".gz") ? ".gz" : "";

	stem.length -= strlen(packing);
	if (!span_ends(stem, KERNEL_FILE))
		return;
	stem.length -= strlen(KERNEL_FILE);
	char *path = string_format("%.*s" COPY_FILE "%s", SPAN_ARGS(stem), packing);

	if (access(path, F_OK) == 0) {
		struct source *source = source_open(path);
		struct table *table = job_table_from(calls->job, source);

		add_launches(list, table, "Direction");
		job_check_end(source);
		table_close(table);
	} else {
		tally_warn(&once, (struct place){calls->file},
		           "no " COPY_FILE
		           " is beside it, so any copies by DMA count as idle time; "
		           "rocprofv3 --memory-copy-trace records them");
	}
	free(path);
}

static void
read_trace(struct call_table *calls, struct table *table)
{
	struct launch_list *list = launch_list_new(calls, 0);

	add_launches(list, table, "Kernel_Name");
	add_copies(calls, list);
	launch_list_write(list);
}

/* Such as hipMemcpy or ncclAllReduce.  A name with arguments or with .kd is a kernel's. */
static bool
is_host_function(struct span name)
{
	static const char *const libraries[] = {"hip", "__hip", "nccl", "roctx"};

	if (span_contains(name, "(") || span_contains(name, "Kernel_") || span_ends(name, ".kd"))
		return false;
	for (size_t i = 0; i < LENGTH(libraries); i++) {
		size_t length = strlen(libraries[i]);

		if (span_starts(name, libraries[i]) && name.length > length &&
		    ascii_lower(name.text[length]) != name.text[length])
			return true;
	}
	return span_starts(name, "hsa_");
}

/* The statistics of host calls and of whole domains have the same header as those of kernels. */
static bool
lists_kernels(const char *file, struct span first_name)
{
	if (strstr(file, "kernel_stats"))
		return true;
	return !strstr(file, "api_stats") && !is_host_function(first_name) &&
	       !span_ends(first_name, "_API") &&
	       !span_is_listed(first_name, "KERNEL_DISPATCH MEMORY_COPY MEMORY_ALLOCATION");
}

static void
read_statistics(struct call_table *calls, struct table *table)
{
	int name = table_require(table, "Name"), count = table_require(table, "Calls");
	int total = table_require(table, "TotalDurationNs");

	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct call call = {.kernel = batch_cell(batch, row, name)};

			if (calls->rows == 0 &&
			    !lists_kernels(table_place(table).file, call.kernel))
				die_at(batch_place(batch, row, name),
				       "these are not the statistics of kernels; give the "
				       "kernel_stats.csv of rocprofv3 --kernel-trace --stats");
			call.activity = activity_of_name(call.kernel);
			call.calls = batch_real(batch, row, count);
			call.time_us = batch_real(batch, row, total) / 1000;
			call_table_add(calls, &call);
		}
	}
}

static void
read_file(struct call_table *calls, struct source *source)
{
	struct table *table =
	    job_open_table(calls->job, source, "Start_Timestamp", "TotalDurationNs");

	if (table_find(table, "TotalDurationNs") != NO_COLUMN)
		read_statistics(calls, table);
	else
		read_trace(calls, table);
	job_check_end(source);
	table_close(table);
}

/* Files of counters have timestamps too, and formats/list.h tries them first. */
static bool
recognise(struct span line)
{
	static const struct signature headers[] = {
	    {{"Kernel_Name", "Start_Timestamp", "End_Timestamp"}},
	    {{"Name", "Calls", "TotalDurationNs"}},
	    {{0}},
	};

	return signatures_match(headers, line);
}

static const struct advice near_misses[] = {
    {"Destination_Agent_Id", "give only " KERNEL_FILE "; the copies beside it are read with it"},
    {0},
};

const struct format rocprof_times_format = {
    .name = "rocprof-times",
    .read_file = read_file,
    .if_empty = "there is a header, but no kernel",
    .options = TAKES_TIMELINE_OPTIONS,
    .recognise_line = recognise,
    .near_misses = near_misses,
};

/*
 * The summaries that `rocprofv3 --summary` prints between bars, and `rocpd summary` in columns or
 * as CSV.  A row has a name, perhaps its domain, its calls, its duration, and other statistics.
 * Names can hold any separator, so a row is cut from the right.
 */

/* A table that has no domains is known by its title, or else by its first row. */
enum contents { NOT_KNOWN, KERNELS, OTHERS };

struct summary {
	struct call_table *table;
	struct place place;
	char separator;  /* 0 outside a table */
	size_t figures;  /* the cells from the calls to the end */
	bool has_domain; /* which then says what a row is */
	enum contents contents;
	struct map seen;
};

static struct span
without_frame(struct span line)
{
	line = span_trim(line);
	if (line.length > 1 && span_starts(line, "|") && span_ends(line, "|"))
		line = span_trim((struct span){line.text + 1, line.length - 2});
	return line;
}

static bool
is_summary_header(struct span line)
{
	static const struct signature headers[] = {
	    {{"NAME|Name", "CALLS|Calls", "DURATION (nsec)|Duration (Nsec)"}, "Nn|\""}, {{0}}};

	return signatures_match(headers, line);
}

/* In columns, a unit such as (nsec) is no cell of its own. */
static void
read_summary_header(struct summary *summary, struct span line)
{
	summary->separator = span_contains(line, "|") ? '|' : span_contains(line, ",") ? ',' : ' ';
	summary->has_domain = span_contains(line, "DOMAIN");
	summary->figures = 0;
	for (line = without_frame(line); line.length;) {
		struct span cell = without_quotes(take_last_cell(&line, summary->separator));

		summary->figures += !span_starts(cell, "(");
		if (span_is_any_case(cell, "calls"))
			break;
	}
}

/* --summary-per-domain lists a kernel again, with the same figures. */
static bool
is_repeat(struct summary *summary, const struct call *call)
{
	struct buffer key = {0};
	size_t known = summary->seen.count;

	buffer_format(&key, "%.*s %a %a", SPAN_ARGS(call->kernel), call->calls, call->time_us);
	map_add(&summary->seen, buffer_span(&key));
	buffer_free(&key);
	return summary->seen.count == known;
}

static void
read_summary_row(struct summary *summary, struct span line)
{
	struct span calls = span_of(""), time = calls, domain = calls;

	line = without_frame(line);
	for (size_t i = 0; i < summary->figures; i++) {
		time = calls;
		calls = without_quotes(take_last_cell(&line, summary->separator));
	}
	if (summary->has_domain)
		domain = take_last_cell(&line, summary->separator);
	if (line.length == 0)
		die_at(summary->place,
		       "this row lacks some of the header's columns; was the file cut short?");
	struct call call = {.kernel = without_quotes(line)};

	if (summary->contents == NOT_KNOWN)
		summary->contents =
		    lists_kernels(summary->place.file, call.kernel) ? KERNELS : OTHERS;
	if (summary->has_domain ? !span_is_listed(domain, "KERNEL_DISPATCH MEMORY_COPY")
	                        : summary->contents != KERNELS)
		return;
	call.activity = activity_of_name(call.kernel);
	call.calls = job_read_amount(summary->table->job, summary->place, calls);
	call.time_us = job_read_amount(summary->table->job, summary->place, time) / 1000;
	if (!is_repeat(summary, &call))
		call_table_add(summary->table, &call);
}

static void
read_summary_line(struct summary *summary, struct span line)
{
	if (is_summary_header(line)) {
		read_summary_header(summary, line);
	} else if (span_contains(line, "_SUMMARY") && span_ends(line, ":")) {
		summary->contents = span_is(line, "KERNELS_SUMMARY:") ? KERNELS : OTHERS;
		summary->separator = '\0';
	} else if (line.length == 0) {
		summary->separator = '\0';
	} else if (summary->separator == '|' ? span_starts(line, "| ") : summary->separator) {
		read_summary_row(summary, line);
	}
}

static void
read_summary(struct call_table *table, struct source *source)
{
	struct summary summary = {table, source_place(source)};

	for (struct span line; job_next_line(source, &line); summary.place = source_place(source))
		read_summary_line(&summary, span_trim(line));
	job_check_end(source);
	map_free(&summary.seen);
	source_close(source);
}

const struct format rocprof_summary_format = {
    .name = "rocprof-summary",
    .read_file = read_summary,
    .if_empty = "this summary lists no kernel; give that of rocprofv3 --kernel-trace --summary",
    .recognise_line = is_summary_header,
};
