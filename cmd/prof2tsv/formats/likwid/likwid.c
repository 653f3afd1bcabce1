/*
 * likwid-perfctr's output, as CSV (-O) or as tables drawn with bars.  A region has a title and up
 * to five tables with a column for each thread: its run time, the raw events, their statistics,
 * the metrics, and theirs.  Statistics are skipped.  Events and metrics are added over the threads,
 * and data/cpu.formulas says what they mean.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "exports/export.h"
#include "formats/cells.h"
#include "formats/format.h"
#include "formats/likwid/regions.h"
#include "output/counter_table.h"
#include "profile/formula_file.h"

enum table_kind { NO_TABLE, REGION_INFO, EVENTS, METRICS, STATISTICS };

/* Half of the last of a metric's four decimals. */
#define METRIC_ROUNDING 0.00005

/* One group's tables for one region, while they are read. */
struct region {
	bool has_events;
	struct measurement measurement;
	struct counts seconds; /* by thread */
	int time_digits;
};

struct reader {
	struct job *job;
	struct place place;
	struct formulas formulas;
	int device;
	struct buffer name, group;
	bool follows_group;

	enum table_kind table;
	size_t thread_count;
	struct span *cells;
	size_t cell_count, cell_capacity;

	struct region region;
	struct regions regions;
};

static int
group_precision(struct span group)
{
	if (span_ends(group, "_DP"))
		return FP64;
	if (span_ends(group, "_SP"))
		return FP32;
	return span_ends(group, "_HP") ? FP16 : -1;
}

static void
finish_region(struct reader *reader)
{
	struct region *region = &reader->region;
	struct measurement *measurement = &region->measurement;
	double seconds = NAN;

	if (!region->has_events)
		return;
	for (size_t i = 0; i < region->seconds.count; i++)
		seconds = fmax(seconds, region->seconds.values[i]);
	measurement->region = buffer_span(&reader->name);
	measurement->group = buffer_span(&reader->group);
	measurement->file = job_run_name(reader->job, span_of(""));
	measurement->follows_group = reader->follows_group;
	measurement->seconds = seconds > 0 ? seconds : NAN;
	measurement->events.device = reader->device;
	measurement->events.picked_precision = job_picked_precision(reader->job);
	measurement->events.group_precision = group_precision(measurement->group);
	regions_add(&reader->regions, measurement);
	free(region->seconds.values);
	*region = (struct region){0};
	reader->name.length = reader->group.length = 0;
}

static void
set_text(struct buffer *buffer, struct span text)
{
	buffer->length = 0;
	buffer_add_span(buffer, span_trim(text));
}

/* "TABLE,Region r,Group 1 Raw,MEM,19", "Region r, Group 1: MEM", "Group 1: MEM" or "Region: r". */
static void
read_title(struct reader *reader, struct span line)
{
	bool is_csv = span_starts(line, "TABLE,");
	struct span rest = span_after(line, is_csv ? strlen("TABLE,") : 0), field;
	const char *end = line.text + line.length;
	const char *group = span_starts(rest, "Group ")
	                        ? rest.text
	                        : span_find(rest, span_of(is_csv ? ",Group " : ", Group "));

	if (is_csv ? !span_contains(line, " Raw,") : !group && !span_starts(rest, "Region: "))
		return;
	finish_region(reader);
	if (span_starts(rest, "Region ") || span_starts(rest, "Region:"))
		set_text(&reader->name,
		         span_between(rest.text + strlen("Region:"),
		                      MAX(group ? group : end, rest.text + strlen("Region:"))));
	rest = span_between(group ? group + 1 : end, end);
	span_split(&rest, is_csv ? ',' : ':', &field);
	reader->follows_group =
	    field.length && !span_ends(field, " 1") && !span_ends(field, " 1 Raw");
	if (span_split(&rest, ',', &field))
		set_text(&reader->group, field);
}

/* Without the empty cells that pad a CSV row, or lie outside a row's bars. */
static void
split_row(struct reader *reader, struct span line)
{
	bool has_bars = span_starts(line, "|");
	struct span rest = span_after(line, has_bars), cell;

	reader->cell_count = 0;
	while (span_split(&rest, has_bars ? '|' : ',', &cell))
		APPEND(reader->cells, reader->cell_count, reader->cell_capacity, span_trim(cell));
	while (reader->cell_count && !reader->cells[reader->cell_count - 1].length)
		reader->cell_count--;
}

static bool
read_header(struct reader *reader)
{
	const struct span *cells = reader->cells;
	size_t labels = 1;
	enum table_kind table;

	if (reader->cell_count < 2)
		return false;
	if (span_is(cells[0], "Region Info"))
		table = REGION_INFO;
	else if (span_is(cells[0], "Metric"))
		table = METRICS;
	else if (span_is(cells[0], "Event") && span_is(cells[1], "Counter") &&
	         reader->cell_count > 2)
		table = EVENTS;
	else
		return false;
	labels += table == EVENTS;
	reader->thread_count = reader->cell_count - labels;
	if (span_is(cells[labels], "Sum") || (table == METRICS && !reader->region.has_events))
		table = STATISTICS;
	if (table == REGION_INFO || table == EVENTS)
		finish_region(reader);
	reader->region.has_events |= table == EVENTS;
	reader->table = table;
	return true;
}

/* Values are counted from the right, since a metric's name can hold the separator. */
static struct span
thread_cell(const struct reader *reader, size_t thread)
{
	return reader->cells[reader->cell_count - reader->thread_count + thread];
}

static double
thread_value(struct reader *reader, size_t thread)
{
	struct span text = thread_cell(reader, thread);
	struct number number = number_parse(text, STYLE_OPEN);

	if (number_is_present(number) || number.kind == NUMBER_MISSING || span_is(text, "nil"))
		return number_value(number);
	return job_reject_number(reader->job, reader->place, text);
}

/* The run time is printed twice, to different numbers of digits. */
static void
read_times(struct reader *reader)
{
	struct region *region = &reader->region;
	double longest = 0;
	int digits = 0;

	for (size_t i = 0; i < reader->thread_count; i++) {
		double seconds = thread_value(reader, i);

		if (seconds > longest) {
			longest = seconds;
			digits = written_digits(thread_cell(reader, i));
		}
	}
	if (digits <= region->time_digits)
		return;
	region->time_digits = digits;
	for (size_t i = 0; i < reader->thread_count; i++)
		*counts_at(&region->seconds, i) = thread_value(reader, i);
}

static double
add_threads(struct reader *reader)
{
	double total = NAN;

	for (size_t i = 0; i < reader->thread_count; i++)
		add_measured(&total, thread_value(reader, i));
	return total;
}

static void
read_event(struct reader *reader)
{
	struct profile *profile = &reader->job->profile;
	struct measurement *measurement = &reader->region.measurement;
	struct span event = reader->cells[0];
	double total = add_threads(reader);

	profile->counted |= !isnan(total);
	reader->device = formulas_identify(&reader->formulas, event, reader->device);
	measurement->events.has_absent_event |= isnan(total) != 0;
	cpu_events_add(&reader->formulas, &measurement->events, event, total);
	if (reader->job->counters)
		add_measured(
		    counts_at(&measurement->counters, map_add(&profile->counter_names, event)),
		    total);
}

/* The metrics that formulas use are in MFLOP/s or GBytes. */
static void
read_metric(struct reader *reader)
{
	struct cpu_events *events = &reader->region.measurement.events;
	struct span name = reader->cells[0];
	bool is_rate = span_contains(name, "/s");

	if (formulas_find(&reader->formulas, name) == MAP_ABSENT)
		return;
	for (size_t i = 0; i < reader->thread_count; i++) {
		double seconds = is_rate ? counts_get(&reader->region.seconds, i) : 1;

		cpu_events_add(&reader->formulas, events, name,
		               number_shift_point(thread_value(reader, i), is_rate ? 6 : 9) *
		                   seconds);
		if (is_rate && seconds > 0)
			events->rounding += METRIC_ROUNDING * 1e6 * seconds;
	}
}

static bool
is_event_name(struct span name)
{
	for (size_t i = 0; i < name.length; i++)
		if (name.text[i] != '_' && !ascii_is_digit(name.text[i]) &&
		    !(name.text[i] >= 'A' && name.text[i] <= 'Z'))
			return false;
	return span_contains(name, "_") && ascii_is_letter(name.text[0]);
}

/* CSV tables have no closing line: one ends where the next run's output begins. */
static void
read_row(struct reader *reader, bool has_bars)
{
	size_t width = reader->thread_count + 1 + (reader->table == EVENTS);
	struct span label = reader->cell_count ? reader->cells[0] : span_of("");

	if (reader->cell_count < width &&
	    (has_bars || (reader->table == EVENTS && is_event_name(label))))
		die_at(reader->place, "the row has %zu of its %zu cells; the output was cut short",
		       reader->cell_count, width);
	if (reader->cell_count < width || !label.length || !ascii_is_letter(label.text[0]))
		reader->table = has_bars ? reader->table : NO_TABLE;
	else if (span_starts(label, "RDTSC Runtime") || span_starts(label, "Runtime ("))
		read_times(reader);
	else if (span_is(label, "call count") || span_is(label, "Region calls"))
		reader->region.measurement.calls = add_threads(reader);
	else if (reader->table == EVENTS)
		read_event(reader);
	else if (reader->table == METRICS)
		read_metric(reader);
}

static void
read_line(struct reader *reader, struct span line)
{
	if (span_starts(line, "+-"))
		return;
	if (span_starts(line, "CPU name:")) {
		finish_region(reader);
		reader->table = NO_TABLE;
		reader->device = formulas_named_device(&reader->formulas, reader->job->arch);
	}
	if (span_starts(line, "CPU name:") || span_starts(line, "CPU type:"))
		reader->device = formulas_identify(&reader->formulas, line, reader->device);
	if (span_starts(line, "TABLE,") || span_starts(line, "STRUCT,") ||
	    span_starts(line, "Group ") ||
	    (span_starts(line, "Region") && !span_starts(line, "Region Info,") &&
	     !span_starts(line, "Region calls,"))) {
		reader->table = NO_TABLE;
		read_title(reader, line);
		return;
	}
	split_row(reader, line);
	if (!read_header(reader) && reader->table != NO_TABLE && reader->table != STATISTICS)
		read_row(reader, span_starts(line, "|"));
}

/* Metrics follow the events of every group but a custom one. */
static void
check_end(const struct reader *reader, const struct source *source)
{
	struct span group = buffer_span(&reader->group);

	if (reader->table == EVENTS && group.length && !span_is(group, "Custom"))
		die_at(reader->place, "the output stops among a region's events, so it was cut "
		                      "short; delete that last table, or measure again");
	else if (reader->table != NO_TABLE && reader->table != STATISTICS)
		job_check_end(source);
}

static void
read_files(struct job *job)
{
	struct reader reader = {.job = job};
	struct span line;

	formulas_parse(&reader.formulas, data_file("cpu.formulas"));
	reader.device = formulas_named_device(&reader.formulas, job->arch);
	reader.regions = (struct regions){&reader.formulas, &job->profile};
	for (struct source *source; (source = job_next_source(job));) {
		reader.table = NO_TABLE;
		while (reader.place = source_place(source), job_next_line(source, &line))
			read_line(&reader, span_trim(line));
		check_end(&reader, source);
		finish_region(&reader);
		source_close(source);
	}
	free(reader.region.seconds.values);
	free(reader.cells);
	buffer_free(&reader.name);
	buffer_free(&reader.group);
	regions_finish(&reader.regions);
	counter_table_write(job,
	                    &(struct counter_table){
	                        formulas_command(&reader.formulas, reader.device, "likwid"), DRAM});
	formulas_free(&reader.formulas);
}

static bool
recognise(struct span line)
{
	static const struct signature loose[] = {{{"Event,Counter,", ",Core |,HWThread |:0:"}, "E"},
	                                         {{0}}};

	return signatures_match(likwid_signatures, line) || signatures_match(loose, line);
}

static const struct advice near_misses[] = {
    {"CPU type:", "LIKWID printed no table of events here; check its messages"},
    {0},
};

const struct format likwid_format = {
    .name = "likwid",
    .read = read_files,
    .options = TAKES_COUNTER_OPTIONS,
    .recognise_line = recognise,
    .near_misses = near_misses,
};
