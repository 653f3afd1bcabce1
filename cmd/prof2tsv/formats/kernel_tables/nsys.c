/*
 * What `nsys stats` prints: one report after another, as CSV, as TSV, or in columns under a rule of
 * dashes.  The reports are told apart by their headers, which outlast their names.  Three are read:
 * the summary of kernels, the summary of memory operations, and the trace, which has both.
 * The trace omits CUDA graphs without saying so, and its gaps are therefore not given as idle time.
 */
#include "exports/signature.h"
#include "formats/cells.h"
#include "formats/format.h"
#include "output/launch_list.h"
#include "schema/unit.h"
#include "table/cells.h"

/* The table that is being read. */
struct report {
	bool is_open;
	char separator;     /* or 0 for columns */
	struct ruler ruler; /* of columns; its count is 0 until the rule is seen */
	size_t count;       /* of columns */
	int start, time, calls, name, category, device, stream, bytes, share;
	struct unit start_unit, time_unit, bytes_unit;
	size_t layout;                /* the same for two tables of one kind */
	struct launch_list *launches; /* of a trace that places them in time, or NULL */
};

struct reader {
	struct call_table *table;
	struct place place;
	struct report report;
	struct names cells;                /* of the present line */
	size_t kernel_layout, copy_layout; /* of the tables that these are taken from, or 0 */
	struct map cut_names;
};

static bool
is_header(struct span line)
{
	static const struct signature headers[] = {
	    {{"Total Time", "Instances", "Name|Category"}},
	    {{"Total Time", "Count|Operations", "Operation"}},
	    {{"Duration", "CorrId", "GrdX", "Name"}},
	    {{0}},
	};

	/* Summaries of MPI's events and of NVTX's ranges have instances too. */
	return (span_contains(line, "Total Time") || span_contains(line, "CorrId")) &&
	       signatures_match(headers, line) && !span_contains(line, "Source") &&
	       !span_contains(line, "Range");
}

/* Cells */

static struct span
cell_at(const struct reader *reader, int column)
{
	return span_of((size_t)column < reader->cells.count ? reader->cells.items[column] : "");
}

/* In columns, two spaces or more divide the header's names. */
static void
split_header(struct reader *reader, struct span line)
{
	for (const char *separator = ",;\t|"; *separator; separator++)
		if (span_count(line, *separator))
			reader->report.separator = *separator;
	names_free(&reader->cells);
	if (reader->report.separator) {
		cells_split(line, reader->report.separator, &reader->cells);
		return;
	}
	for (line = span_trim(line); line.length;) {
		struct span cell = before_mark(line, "  ");

		names_add(&reader->cells, cell);
		line = span_trim(span_after(line, cell.length));
	}
}

/* Returns false if a quote is not closed, or if there is text where the rule has a gap. */
static bool
split_row(struct reader *reader, struct span line)
{
	const struct report *report = &reader->report;

	names_free(&reader->cells);
	if (report->separator)
		return cells_split(line, report->separator, &reader->cells);
	struct ruler_walk walk = ruler_start_walk(&report->ruler, line);

	while (walk.ruler && walk.column < report->count)
		names_add(&reader->cells, span_trim(ruler_next_cell(&walk)));
	return walk.ruler;
}

/* Headers */

/* The first column whose name starts with one of these, or NO_COLUMN. */
static int
find_column(const struct names *header, const char *starts)
{
	for (struct span rest = span_of(starts), start; span_split(&rest, '|', &start);)
		for (size_t i = 0; i < header->count; i++)
			if (strncmp(header->items[i], start.text, start.length) == 0)
				return (int)i;
	return NO_COLUMN;
}

/* From "Total Time (ns)".  Old versions state none. */
static struct unit
unit_of(struct span name, const char *otherwise)
{
	struct span unit = after_mark(name, "(");

	return unit_parse(span_ends(unit, ")") ? (struct span){unit.text, unit.length - 1}
	                                       : span_of(otherwise));
}

static void
close_report(struct report *report)
{
	if (report->launches)
		launch_list_write(report->launches);
	ruler_free(&report->ruler);
	*report = (struct report){0};
}

/* Coarser units round the starts too much to show the gaps between launches. */
static bool
is_fine_time(struct unit unit)
{
	return unit_is(unit, DIMENSION_TIME, DIMENSION_NONE) && unit_size(unit, -6) <= 1;
}

static void
read_header(struct reader *reader, struct span line)
{
	struct report *report = &reader->report;
	const struct names *header = &reader->cells;

	close_report(report);
	split_header(reader, line);
	report->count = header->count;
	report->start = find_column(header, "Start");
	report->time = find_column(header, "Total Time|Duration");
	report->calls = find_column(header, "Instances|Count|Operations");
	report->name = MAX(names_index(header, "Name"), names_index(header, "Operation"));
	report->category = find_column(header, "Category");
	report->device = find_column(header, "Device");
	report->stream = find_column(header, "Strm");
	report->bytes = find_column(header, "Bytes");
	report->share = find_column(header, "Time");
	report->layout = header->count << 1 | (find_column(header, "Name") != NO_COLUMN);
	report->is_open = report->time != NO_COLUMN && report->name != NO_COLUMN;
	if (!report->is_open)
		return;
	report->start_unit = unit_of(cell_at(reader, report->start), "");
	report->time_unit = unit_of(cell_at(reader, report->time), "ns");
	report->bytes_unit = unit_of(cell_at(reader, report->bytes), "B");
	if (!unit_is(report->time_unit, DIMENSION_TIME, DIMENSION_NONE))
		die_at(reader->place,
		       "\"%s\" has no known unit of time; use nsys stats --timeunit ns",
		       excerpt(cell_at(reader, report->time)).text);
	if (is_fine_time(report->start_unit) && is_fine_time(report->time_unit))
		report->launches = launch_list_new(reader->table, 0);
}

static void
read_rule(struct reader *reader, struct span line)
{
	reader->report.ruler = ruler_make(line);
	if (reader->report.ruler.count != reader->report.count)
		die_at(reader->place,
		       "expected a rule of dashes for the %zu columns above; give what nsys stats "
		       "printed, with its spacing",
		       reader->report.count);
}

/* Rows */

/*
 * Columns are printed in the user's locale.  A figure that need not be whole always has decimals,
 * so its last mark is the decimal mark.  In a whole number, either mark groups thousands.
 */
static double
read_number(struct reader *reader, int column, bool is_whole)
{
	struct span text = cell_at(reader, column);
	struct span sample = reader->report.share != NO_COLUMN
	                         ? cell_at(reader, reader->report.share)
	                     : is_whole ? span_of("")
	                                : text;
	const char *comma = strrchr(sample.text, ',');
	struct number number =
	    number_parse(text, comma && !strchr(comma, '.') ? STYLE_COMMA : STYLE_POINT);

	if (is_whole && number.kind != NUMBER_INTEGER) {
		struct number other = number_parse(text, STYLE_COMMA);

		number = other.kind == NUMBER_INTEGER ? other : number;
	}
	if (number_value(number) >= 0)
		return number_value(number);
	return job_reject_number(reader->table->job, reader->place, text);
}

/* The value in 10^power seconds or bytes. */
static double
read_quantity(struct reader *reader, int column, struct unit unit, int power)
{
	double value = read_number(reader, column, unit_is_whole(unit));

	unit.power -= power;
	return unit_to_base(unit, value);
}

static int64_t
read_nanoseconds(struct reader *reader, int column, struct unit unit)
{
	double time = read_quantity(reader, column, unit, -9);

	return time < 0x1p61 ? llround(time) : NO_TIME;
}

/* nsys rounds to 0.001 MB, so the size of a small copy is not known. */
static double
read_bytes(struct reader *reader)
{
	const struct report *report = &reader->report;

	if (!unit_is(report->bytes_unit, DIMENSION_BYTES, DIMENSION_NONE) ||
	    written_digits(cell_at(reader, report->bytes)) <
	        (unit_is_whole(report->bytes_unit) ? 1 : 3))
		return 0;
	return round(read_quantity(reader, report->bytes, report->bytes_unit, 0));
}

/* Takes the index off "Tesla V100-SXM2-16GB (0)", and returns it or -1. */
static int64_t
take_device_index(struct span *device)
{
	struct span name = *device, last = take_last_cell(&name, ' ');
	int64_t index = span_starts(last, "(") && span_ends(last, ")")
	                    ? index_of((struct span){last.text + 1, last.length - 2})
	                    : -1;

	*device = index < 0 ? *device : name;
	return index;
}

/* A trace and a summary show the same time, so only the kind of table that came first counts. */
static bool
is_first_of_its_kind(struct reader *reader, enum activity activity)
{
	static struct tally repeats = {
	    "row was left out, since an earlier report has its time",
	    "rows were left out, since an earlier report has their time"};
	size_t *layout =
	    activity == ACTIVITY_KERNEL ? &reader->kernel_layout : &reader->copy_layout;

	if (*layout == 0)
		*layout = reader->report.layout;
	tally_add(&repeats, reader->place, *layout != reader->report.layout);
	return *layout == reader->report.layout;
}

static void
check_cut_name(struct reader *reader, struct span name)
{
	static struct tally alike;
	size_t count = reader->cut_names.count;

	if (reader->report.calls != NO_COLUMN && span_ends(name, "…") &&
	    map_add(&reader->cut_names, name) < count)
		tally_warn(&alike, reader->place,
		           "nsys has cut long names short, so that different kernels look alike; "
		           "nsys stats --format csv keeps them whole");
}

static void
add_launch(struct reader *reader, const struct call *call, int64_t device)
{
	const struct report *report = &reader->report;
	int64_t start = read_nanoseconds(reader, report->start, report->start_unit);
	int64_t time = read_nanoseconds(reader, report->time, report->time_unit);

	launch_list_add(report->launches,
	                &(struct timed_launch){
	                    .kernel = call->kernel,
	                    .hardware = call->hardware,
	                    .activity = call->activity,
	                    .start = start,
	                    .end = start == NO_TIME || time == NO_TIME ? NO_TIME : start + time,
	                    .device = device,
	                    .stream = index_of(cell_at(reader, report->stream)),
	                    .bytes = call->bytes,
	                    .is_within_device = call->is_within_device,
	                });
}

static void
read_row(struct reader *reader)
{
	const struct report *report = &reader->report;
	struct span name = cell_at(reader, report->name);
	struct call call = {.kernel = name, .activity = activity_of_name(name), .calls = 1};

	/* The summary of everything has the host's calls too, and says so in its Category. */
	if (span_is(cell_at(reader, report->category), "CUDA_API") ||
	    !is_first_of_its_kind(reader, call.activity))
		return;
	check_cut_name(reader, name);
	call.hardware = cell_at(reader, report->device);
	call.bytes = call.activity == ACTIVITY_KERNEL ? 0 : read_bytes(reader);
	call.is_within_device = call.bytes > 0 && copy_is_within_device(name);
	int64_t device = take_device_index(&call.hardware);

	if (report->launches) {
		add_launch(reader, &call, device);
		return;
	}
	call.time_us = read_quantity(reader, report->time, report->time_unit, -6);
	if (report->calls != NO_COLUMN)
		call.calls = read_number(reader, report->calls, true);
	call_table_add(reader->table, &call);
}

static bool
starts_with_digit(struct span text)
{
	text = span_trim(text);
	return text.length && ascii_is_digit(text.text[0]);
}

/* In columns, only a blank line or the next rule ends a table, so other text interrupts it. */
static bool
interrupts(struct span line)
{
	line = span_trim(line);
	return line.length && !span_starts(line, "--") && !starts_with_digit(line);
}

/* A table ends at a line that has no number at its start or as its time.  +---+ is a frame. */
static void
read_table_line(struct reader *reader, struct span line)
{
	struct report *report = &reader->report;

	if (span_starts(line, "+-") || (report->ruler.count && interrupts(line)))
		return;
	if (!report->separator && !report->ruler.count) {
		read_rule(reader, line);
		return;
	}
	bool is_split = split_row(reader, line);

	report->is_open = starts_with_digit(line) ||
	                  (report->separator && starts_with_digit(cell_at(reader, report->time)));
	if (!report->is_open)
		return;
	if (!is_split && !report->separator)
		die_at(reader->place,
		       "this row does not line up with the dashes above it; give what "
		       "nsys stats printed, with its spacing, or use its --format csv");
	if (!is_split || reader->cells.count < report->count ||
	    cell_at(reader, report->name).length == 0)
		die_at(reader->place,
		       "this row lacks some of the header's %zu columns; was the file cut short?",
		       report->count);
	if (reader->cells.count > report->count)
		die_at(reader->place,
		       "this row has more cells than the header's %zu; quote a name "
		       "that holds the separator",
		       report->count);
	read_row(reader);
}

static void
read_file(struct call_table *table, struct source *source)
{
	struct reader reader = {table, source_place(source)};

	table->omits_work = true;
	for (struct span line; job_next_line(source, &line); reader.place = source_place(source)) {
		if (is_header(line))
			read_header(&reader, line);
		else if (reader.report.is_open)
			read_table_line(&reader, line);
	}
	job_check_end(source);
	close_report(&reader.report);
	names_free(&reader.cells);
	map_free(&reader.cut_names);
	source_close(source);
}

#define NO_KERNELS "nsys lists no kernel here; use: nsys stats -r cuda_gpu_kern_sum REPORT"

static const struct advice near_misses[] = {
    {"Num Calls", NO_KERNELS},
    {"does not contain CUDA kernel data", NO_KERNELS},
    {0},
};

const struct format nsys_format = {
    .name = "nsys",
    .read_file = read_file,
    .if_empty = NO_KERNELS,
    .options = TAKES_TIMELINE_OPTIONS,
    .recognise_line = is_header,
    .near_misses = near_misses,
};
