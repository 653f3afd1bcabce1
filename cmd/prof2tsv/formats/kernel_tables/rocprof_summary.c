/*
 * The summaries that `rocprofv3 --summary` prints between bars, and `rocpd summary` in columns or
 * as CSV.  A row has a name, perhaps its domain, its calls, its duration, and other statistics.
 * Names can hold any separator, so a row is cut from the right.
 */
#include "base/map.h"
#include "exports/signature.h"
#include "formats/cells.h"
#include "formats/format.h"
#include "formats/kernel_tables/rocprof_times.h"
#include "output/call_table.h"

/* A table that has no domains is known by its title, or else by its first row. */
enum contents { NOT_KNOWN, KERNELS, OTHERS };

struct reader {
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
is_header(struct span line)
{
	static const struct signature headers[] = {
	    {{"NAME|Name", "CALLS|Calls", "DURATION (nsec)|Duration (Nsec)"}, "Nn|\""}, {{0}}};

	return signatures_match(headers, line);
}

/* In columns, a unit such as (nsec) is no cell of its own. */
static void
read_header(struct reader *reader, struct span line)
{
	reader->separator = span_contains(line, "|") ? '|' : span_contains(line, ",") ? ',' : ' ';
	reader->has_domain = span_contains(line, "DOMAIN");
	reader->figures = 0;
	for (line = without_frame(line); line.length;) {
		struct span cell = without_quotes(take_last_cell(&line, reader->separator));

		reader->figures += !span_starts(cell, "(");
		if (span_is_any_case(cell, "calls"))
			break;
	}
}

/* --summary-per-domain lists a kernel again, with the same figures. */
static bool
is_repeat(struct reader *reader, const struct call *call)
{
	struct buffer key = {0};
	size_t known = reader->seen.count;

	buffer_format(&key, "%.*s %a %a", SPAN_ARGS(call->kernel), call->calls, call->time_us);
	map_add(&reader->seen, buffer_span(&key));
	buffer_free(&key);
	return reader->seen.count == known;
}

static void
read_row(struct reader *reader, struct span line)
{
	struct span calls = span_of(""), time = calls, domain = calls;

	line = without_frame(line);
	for (size_t i = 0; i < reader->figures; i++) {
		time = calls;
		calls = without_quotes(take_last_cell(&line, reader->separator));
	}
	if (reader->has_domain)
		domain = take_last_cell(&line, reader->separator);
	if (line.length == 0)
		die_at(reader->place,
		       "this row lacks some of the header's columns; was the file cut short?");
	struct call call = {.kernel = without_quotes(line)};

	if (reader->contents == NOT_KNOWN)
		reader->contents =
		    rocprof_lists_kernels(reader->place.file, call.kernel) ? KERNELS : OTHERS;
	if (reader->has_domain ? !span_is_listed(domain, "KERNEL_DISPATCH MEMORY_COPY")
	                       : reader->contents != KERNELS)
		return;
	call.activity = activity_of_name(call.kernel);
	call.calls = job_read_amount(reader->table->job, reader->place, calls);
	call.time_us = job_read_amount(reader->table->job, reader->place, time) / 1000;
	if (!is_repeat(reader, &call))
		call_table_add(reader->table, &call);
}

static void
read_line(struct reader *reader, struct span line)
{
	if (is_header(line)) {
		read_header(reader, line);
	} else if (span_contains(line, "_SUMMARY") && span_ends(line, ":")) {
		reader->contents = span_is(line, "KERNELS_SUMMARY:") ? KERNELS : OTHERS;
		reader->separator = '\0';
	} else if (line.length == 0) {
		reader->separator = '\0';
	} else if (reader->separator == '|' ? span_starts(line, "| ") : reader->separator) {
		read_row(reader, line);
	}
}

static void
read_file(struct call_table *table, struct source *source)
{
	struct reader reader = {table, source_place(source)};

	for (struct span line; job_next_line(source, &line); reader.place = source_place(source))
		read_line(&reader, span_trim(line));
	job_check_end(source);
	map_free(&reader.seen);
	source_close(source);
}

const struct format rocprof_summary_format = {
    .name = "rocprof-summary",
    .read = call_table_read,
    .read_file = read_file,
    .if_empty = "this summary lists no kernel; give that of rocprofv3 --kernel-trace --summary",
    .recognise_line = is_header,
};
