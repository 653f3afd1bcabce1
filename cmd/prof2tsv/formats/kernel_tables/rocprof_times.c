/*
 * rocprofv3's kernel_trace.csv, with a row for each dispatch, and kernel_stats.csv, its sums.  The
 * copies that no kernel does are in memory_copy_trace.csv, which is read with the trace.
 */
#include "formats/kernel_tables/rocprof_times.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "exports/signature.h"
#include "formats/cells.h"
#include "formats/format.h"
#include "output/launch_list.h"
#include "profile/digits.h"

#define KERNELS "kernel_trace.csv"
#define COPIES "memory_copy_trace.csv"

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

/* The two files' names differ only in their ends, as 12_kernel_trace.csv and its like do. */
static void
add_copies(struct call_table *calls, struct launch_list *list)
{
	static struct tally once;
	struct span stem = span_of(calls->file);
	const char *packing = span_ends(stem, ".gz") ? ".gz" : "";

	stem.length -= strlen(packing);
	if (!span_ends(stem, KERNELS))
		return;
	stem.length -= strlen(KERNELS);
	char *path = string_format("%.*s" COPIES "%s", SPAN_ARGS(stem), packing);

	if (access(path, F_OK) == 0) {
		struct source *source = source_open(path);
		struct table *table = job_table_from(calls->job, source);

		add_launches(list, table, "Direction");
		job_check_end(source);
		table_close(table);
	} else {
		tally_warn(&once, (struct place){calls->file},
		           "no " COPIES " is beside it, so any copies by DMA count as idle time; "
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

/* As hipMemcpy and ncclAllReduce are, but no kernel with its arguments or its .kd. */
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

bool
rocprof_lists_kernels(const char *file, struct span first_name)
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
			    !rocprof_lists_kernels(table_place(table).file, call.kernel))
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
    {"Destination_Agent_Id", "give only " KERNELS "; the copies beside it are read with it"},
    {0},
};

const struct format rocprof_times_format = {
    .name = "rocprof-times",
    .read = call_table_read,
    .read_file = read_file,
    .if_empty = "there is a header, but no kernel",
    .options = TAKES_TIMELINE_OPTIONS,
    .recognise_line = recognise,
    .near_misses = near_misses,
};
