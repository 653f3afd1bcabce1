/*
 * Intel's unitrace.  --device-timeline prints a line for each launch.  --device-timing then prints
 * a summary: for each back end, a table with commas that a blank line ends.  Names hold commas and
 * need not be quoted, so both kinds of line are split from the right.
 */
#include "formats/cells.h"
#include "formats/format.h"
#include "output/launch_list.h"

struct reader {
	struct call_table *table;
	struct place place;
	struct launch_list *list;
	int64_t launches;
	struct map devices; /* their handles, which are addresses */
};

/* Other tables start with Kernel and Calls too, but none has this time next. */
static bool
is_header(struct span line)
{
	static const char *const names[] = {"Kernel", "Calls", "Time (ns)"};
	struct span cell;

	for (size_t i = 0; i < LENGTH(names); i++)
		if (!span_split(&line, ',', &cell) || !span_is(span_trim(cell), names[i]))
			return false;
	return true;
}

/* From "zeCommandListAppendMemoryCopy(M2D)[4096]"; or 0. */
static double
bytes_of(struct span name)
{
	struct span size = after_mark(name, "[");

	return span_ends(size, "]")
	           ? fmax((double)index_of((struct span){size.text, size.length - 1}), 0)
	           : 0;
}

static bool
is_launch(struct span line)
{
	return span_ends(line, " (end)") && span_starts(line, "Thread ");
}

/* Takes a time and its label, as in "12 (start)", off the end of the line. */
static int64_t
take_time(const struct reader *reader, struct span *line)
{
	take_last_cell(line, ' ');
	struct span text = take_last_cell(line, ' ');
	struct number time = number_parse(text, STYLE_POINT);

	if (time.kind == NUMBER_INTEGER)
		return time.integer;
	job_reject_number(reader->table->job, reader->place, text);
	return NO_TIME;
}

/* Thread 7 Device 9476 : NAME [ns] 10 (append) 11 (submit) 12 (start) 15 (end) */
static void
read_launch(struct reader *reader, struct span line)
{
	struct timed_launch launch = {.stream = -1, .correlation = ++reader->launches};
	struct host_call submission = {.correlation = launch.correlation};

	launch.end = take_time(reader, &line);
	launch.start = take_time(reader, &line);
	submission.start = take_time(reader, &line);
	take_time(reader, &line);
	const char *colon = span_find(line, span_of(" : "));

	if (!span_is(take_last_cell(&line, ' '), "[ns]") || !colon ||
	    colon + strlen(" : ") > line.text + line.length)
		die_at(reader->place,
		       "this launch is mixed with other output; give unitrace -o FILE");
	struct span place = span_between(line.text, colon);

	launch.device = (int64_t)map_add(&reader->devices, take_last_cell(&place, ' '));
	launch.kernel =
	    without_quotes(span_between(colon + strlen(" : "), line.text + line.length));
	launch.activity = activity_of_name(launch.kernel);
	launch.bytes = launch.activity == ACTIVITY_KERNEL ? 0 : bytes_of(launch.kernel);
	launch.is_within_device = copy_is_within_device(launch.kernel);
	launch_list_add(reader->list, &launch);
	launch_list_add_host_call(reader->list, submission);
}

static void
read_row(const struct reader *reader, struct span line, size_t commas)
{
	struct span calls = {0}, time = {0};

	for (size_t i = 0; i < commas; i++) {
		time = calls;
		calls = take_last_cell(&line, ',');
		if (line.length == 0)
			die_at(reader->place,
			       "this row lacks some of the header's %zu columns; was the file "
			       "cut short?",
			       commas + 1);
	}
	struct call call = {.kernel = without_quotes(line)};

	call.activity = activity_of_name(call.kernel);
	call.calls = job_read_amount(reader->table->job, reader->place, calls);
	call.time_us = job_read_amount(reader->table->job, reader->place, time) / 1000;
	if (call.activity != ACTIVITY_KERNEL)
		call.bytes = bytes_of(call.kernel) * call.calls;
	call.is_within_device = copy_is_within_device(call.kernel);
	call_table_add(reader->table, &call);
}

/* A summary after a timeline only repeats it. */
static void
read_file(struct call_table *table, struct source *source)
{
	struct reader reader = {table, source_place(source), launch_list_new(table, 0)};
	size_t commas = 0; /* in the header of the table that is being read */

	for (struct span line; job_next_line(source, &line); reader.place = source_place(source)) {
		line = span_trim(line);
		if (line.length == 0 || span_starts(line, "=="))
			commas = 0;
		else if (commas)
			read_row(&reader, line, commas);
		else if (is_launch(line))
			read_launch(&reader, line);
		else if (is_header(line) && reader.launches == 0)
			commas = span_count(line, ',');
	}
	launch_list_write(reader.list);
	map_free(&reader.devices);
	job_check_end(source);
	source_close(source);
}

#define NO_KERNELS "unitrace timed no kernel here; run it with --device-timing"

static bool
recognise(struct span line)
{
	return span_starts(line, "=== Device Timing") || is_launch(line);
}

static const struct advice near_misses[] = {{"=== API Timing", NO_KERNELS}, {0}};

const struct format unitrace_format = {
    .name = "unitrace",
    .read_file = read_file,
    .if_empty = NO_KERNELS,
    .options = TAKES_TIMELINE_OPTIONS,
    .recognise_line = recognise,
    .near_misses = near_misses,
};
