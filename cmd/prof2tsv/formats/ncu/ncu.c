/*
 * Nsight Compute's CSV.  It is a table inside a log: the program's output and ncu's messages come
 * before and after it, and each process adds a table of its own.  So it is read line by line.
 * The long and details pages have a row for each metric; the raw page has one for each launch,
 * below a row of units.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "exports/export.h"
#include "formats/format.h"
#include "formats/ncu/values.h"
#include "output/counter_table.h"
#include "table/cells.h"
#include "table/keys.h"

#define COLLECT "ncu --csv --page raw --set roofline --metrics lts__t_sectors.sum PROGRAM"

enum role {
	ID,
	PROCESS,
	KERNEL,
	BLOCK,
	GRID,
	CAPABILITY,
	CALLS,
	SECTION,
	ITEM,
	NAME,
	UNIT,
	VALUE,
	ROLE_COUNT
};

/* Each role's column has the first of these names that the header holds. */
static const char *const role_names[ROLE_COUNT] = {
    [ID] = "ID",
    [PROCESS] = "Process ID",
    [KERNEL] = "Kernel Name|Demangled Name|Function Name",
    [BLOCK] = "Block Size",
    [GRID] = "Grid Size",
    [CAPABILITY] = "CC",
    [CALLS] = "Invocations",
    [SECTION] = "Section Name",
    [ITEM] = "Body Item Label",
    [NAME] = "Metric Name",
    [UNIT] = "Metric Unit",
    [VALUE] = "Metric Value|Average",
};

struct reader {
	struct job *job;
	struct source *source;
	struct place place;
	struct ncu_values values;
	struct tally stray_lines;

	char separator;
	size_t inner_width; /* of a section's own table, while its rows last; else 0 */
	bool is_quoted;     /* the header, and so the kernel's name in a true row */
	struct names header, units;
	int columns[ROLE_COUNT];
	struct buffer row, key;
	struct cell *cells; /* in the row */
	size_t cell_count, cell_capacity;

	/* On the raw page, from its first launch: by column, a known metric or MAP_ABSENT. */
	size_t *column_metrics;

	struct map identities; /* of this table's launches */
	struct launch *launch;
	struct buffer device; /* text that shows the launch's kind of GPU */
	double calls;         /* that the launch is the average of */
	struct counter_table table;
};

static struct cell
cell_at(const struct reader *reader, int column)
{
	bool is_there = column >= 0 && (size_t)column < reader->cell_count;

	return is_there ? reader->cells[column] : (struct cell){{"", 0}};
}

static struct span
cell(const struct reader *reader, enum role role)
{
	return span_trim(cell_at(reader, reader->columns[role]).text);
}

static void
read_value(struct reader *reader, size_t metric, int column)
{
	struct place place = {reader->place.file, reader->place.line, reader->header.items[column]};

	ncu_values_read(&reader->values, metric, cell_at(reader, column).text, place,
	                reader->launch);
}

/* A summary's row is a kernel's average launch.  Its calls and their total time go beside it. */
static void
add_totals(struct reader *reader)
{
	struct counter_table *table = &reader->table;
	const struct profile *profile = &reader->job->profile;

	if (reader->calls != 1 && !table->own_columns.count)
		names_add_list(&table->own_columns, "calls,total_time_us");
	for (size_t i = table->own_cells.count / 2; table->own_columns.count && i < profile->count;
	     i++) {
		double calls = i + 1 < profile->count ? 1 : reader->calls;

		names_add(&table->own_cells, span_of(number_text(calls, 0).text));
		names_add(&table->own_cells,
		          span_of(number_text(calls * profile->launches[i].time_us, 15).text));
	}
}

/* The digits can be grouped in any locale's way. */
static double
read_calls(const struct reader *reader)
{
	struct span text = cell(reader, CALLS);
	double calls = 0;

	for (size_t i = 0; i < text.length; i++)
		if (ascii_is_digit(text.text[i]))
			calls = 10 * calls + (text.text[i] - '0');
	return calls > 0 ? calls : job_reject_number(reader->job, reader->place, text);
}

static void
finish_launch(struct reader *reader)
{
	struct launch *launch = reader->launch;

	if (!launch)
		return;
	ncu_metrics_derive(reader->values.metrics, buffer_span(&reader->device),
	                   &reader->job->profile, launch);
	add_totals(reader);
	reader->launch = NULL;
}

static void
start_launch(struct reader *reader)
{
	finish_launch(reader);
	reader->key.length = 0;
	cells_add(&reader->key, cell_at(reader, reader->columns[KERNEL]));
	reader->launch =
	    profile_add(&reader->job->profile, cell(reader, ID), buffer_span(&reader->key));
	reader->device.length = 0;
	if (cell(reader, CAPABILITY).length)
		buffer_format(&reader->device, "CC=%.*s", SPAN_ARGS(cell(reader, CAPABILITY)));
	else
		buffer_add_span(&reader->device, buffer_span(&reader->key));
	reader->calls = reader->columns[CALLS] < 0 ? 1 : read_calls(reader);
}

static void
read_metric_row(struct reader *reader)
{
	struct metric metric = {ncu_name_without_label(cell(reader, NAME)), cell(reader, UNIT),
	                        cell(reader, SECTION), cell(reader, ITEM)};
	struct span parts[] = {cell(reader, ID), cell(reader, PROCESS), cell(reader, KERNEL),
	                       cell(reader, BLOCK), cell(reader, GRID)};
	size_t count = reader->identities.count;
	size_t number = map_add(&reader->identities,
	                        key_join(&reader->key, parts, parts[0].length ? 2 : LENGTH(parts)));

	if (number == count)
		start_launch(reader);
	else if (number != count - 1)
		die_at(reader->place, "the rows of launch %s are not together; sort the file by ID",
		       excerpt(parts[0]).text);
	if (metric.name.length)
		read_value(reader, ncu_values_find(&reader->values, &metric),
		           reader->columns[VALUE]);
}

/* The user interface exports no row of units, but heads each column "name [unit]". */
static struct metric
column_metric(const struct reader *reader, int column)
{
	struct span rest = span_of(reader->header.items[column]), none = {"", 0};
	struct metric metric = {none, none, none, none};

	if ((size_t)column < reader->units.count)
		metric.unit = span_of(reader->units.items[column]);
	if (span_split(&rest, '[', &metric.name) && rest.text)
		span_split(&rest, ']', &metric.unit);
	metric.name = span_trim(metric.name);
	metric.unit = span_trim(metric.unit);
	return metric;
}

static void
find_column_metrics(struct reader *reader)
{
	reader->column_metrics = allocate(reader->header.count, sizeof *reader->column_metrics);
	for (size_t column = 0; column < reader->header.count; column++) {
		struct metric metric = column_metric(reader, (int)column);

		reader->column_metrics[column] = span_contains(metric.name, "__")
		                                     ? ncu_values_find(&reader->values, &metric)
		                                     : MAP_ABSENT;
	}
}

static void
forget_units(struct reader *reader)
{
	names_free(&reader->units);
	free(reader->column_metrics);
	reader->column_metrics = NULL;
}

static void
read_launch_row(struct reader *reader)
{
	bool needs_all = ncu_values_need_all(&reader->values);

	if (!reader->column_metrics)
		find_column_metrics(reader);
	start_launch(reader);
	for (size_t column = 0; column < reader->header.count; column++) {
		size_t metric = reader->column_metrics[column];

		if (metric != MAP_ABSENT && (needs_all || reader->values.known[metric].use.matters))
			read_value(reader, metric, (int)column);
	}
}

static void
read_header(struct reader *reader, struct span line)
{
	/* The program's last line may lack its newline. */
	const char *start = span_find(line, span_of("\"ID\",\""));

	finish_launch(reader);
	map_clear(&reader->identities);
	names_free(&reader->header);
	forget_units(reader);
	reader->is_quoted = span_contains(line, "\"Kernel Name\"");
	reader->separator = job_separator(reader->job, line);
	reader->values.has_semicolons = reader->separator == ';';
	cells_split(start ? span_between(start, line.text + line.length) : line, reader->separator,
	            &reader->header);
	for (size_t i = 0; i < reader->header.count; i++)
		ncu_restore_column(&reader->header.items[i]);
	for (int role = 0; role < ROLE_COUNT; role++)
		reader->columns[role] = header_find(&reader->header, role_names[role]);
	if (reader->columns[NAME] >= 0 && reader->columns[VALUE] < 0)
		die_at(reader->place, "the header has no \"Metric Value\"");
}

/* ncu's rows start with two quoted cells, the first a number or empty.  Other text rarely does. */
static bool
starts_as_row(struct span line)
{
	return span_starts(line, "\"") &&
	       span_starts(span_after(line, 1 + span_leading_digits(span_after(line, 1))), "\",\"");
}

/* False if a quote is not closed. */
static bool
split_row(struct reader *reader)
{
	struct cursor cursor =
	    cells_cursor(buffer_span(&reader->row), (struct grammar){reader->separator});
	struct cell next;

	reader->cell_count = 0;
	for (cells_start_row(&cursor); cells_next(&cursor, &next);)
		APPEND(reader->cells, reader->cell_count, reader->cell_capacity, next);
	return !cursor.unclosed;
}

/* The description of a rule can run over several lines. */
static void
continue_row(struct reader *reader)
{
	size_t quotes = span_count(buffer_span(&reader->row), '"');
	struct span line;

	while (quotes % 2 && reader->row.length < LONGEST_ROW &&
	       job_next_line(reader->source, &line)) {
		buffer_add_span(&reader->row, line);
		buffer_add_byte(&reader->row, '\n');
		quotes += span_count(line, '"');
	}
	if (!split_row(reader))
		die_at(reader->place, "a quote is not closed; the export was cut short");
}

/* The details page prints some sections' own tables among its rows, such as which GPU is where. */
static bool
is_inner_row(struct reader *reader)
{
	struct cell first = cell_at(reader, 0);
	bool is_heading = first.quoted && first.text.length && ascii_is_letter(first.text.text[0]);

	if (is_heading && reader->columns[ID] == 0 && reader->columns[ITEM] >= 0)
		reader->inner_width = reader->cell_count;
	else if (reader->cell_count != reader->inner_width)
		reader->inner_width = 0;
	return reader->inner_width > 0;
}

static void
read_row(struct reader *reader, struct span line)
{
	bool is_long = reader->columns[NAME] >= 0, is_certain = starts_as_row(line);
	size_t width = is_long ? (size_t)reader->columns[VALUE] + 1 : reader->header.count;

	reader->row.length = 0;
	buffer_add_span(&reader->row, line);
	buffer_add_byte(&reader->row, '\n');
	if (!split_row(reader) && is_certain)
		continue_row(reader);
	if (is_inner_row(reader))
		return;
	struct span id = cell(reader, reader->columns[ID] >= 0 ? ID : PROCESS);

	if (reader->cell_count < width && is_certain && !reader->job->filter.input.lenient)
		die_at(reader->place, "the row ends after %zu of %zu cells; --lenient skips it",
		       reader->cell_count, width);
	if (reader->cell_count < width || (id.length && !ascii_is_digit(id.text[0])) ||
	    (reader->is_quoted && !cell_at(reader, reader->columns[KERNEL]).quoted && id.length)) {
		tally_add(&reader->stray_lines, reader->place, 1);
	} else if (is_long) {
		read_metric_row(reader);
	} else if (id.length || cell(reader, KERNEL).length) {
		read_launch_row(reader);
	} else {
		forget_units(reader);
		cells_split(buffer_span(&reader->row), reader->separator, &reader->units);
	}
}

static bool
recognise(struct span line)
{
	static const struct signature loose[] = {
	    {{"Kernel Name", "ID", NCU_METRICS}},
	    {{"Kernel Name", "ID", ".sum|.avg", "gpu time|dram bytes|cycles elapsed|pred on"}},
	    {{0}},
	};

	return signatures_match_loosely(ncu_signatures, line) ||
	       signatures_match_loosely(loose, line);
}

/* A spreadsheet saves the rows without their quotes. */
static bool
starts_with_id(struct span line, char separator)
{
	struct span id;

	span_split(&line, separator, &id);
	return line.text && number_parse(id, STYLE_POINT).kind == NUMBER_INTEGER;
}

/* Under --format, one known column is enough for a header. */
static bool
is_header(const struct reader *reader, struct span line)
{
	static const struct signature least[] = {{{"Metric Name|Kernel Name"}}, {{0}}};

	if (starts_as_row(line) ||
	    (reader->header.count && starts_with_id(line, reader->separator)))
		return false;
	return recognise(line) ||
	       (reader->job->format != FORMAT_BY_CONTENT && signatures_match_loosely(least, line));
}

/* ncu marks its own messages with == or, within a section, indents them. */
static bool
is_message(struct span line)
{
	return !span_trim(line).length || span_starts(line, "==") || span_starts(line, "    ");
}

static void
read_source(struct reader *reader)
{
	char decimal = reader->job->filter.input.decimal;
	struct span line;

	reader->values.style = !decimal         ? STYLE_UNKNOWN
	                       : decimal == ',' ? STYLE_COMMA
	                                        : STYLE_POINT;
	names_free(&reader->header);
	while (reader->place = source_place(reader->source), job_next_line(reader->source, &line)) {
		if (span_starts(line, "==ERROR=="))
			profile_note(&reader->job->profile,
			             "launches may be missing, as ncu said: %.*s", SPAN_ARGS(line));
		else if (is_header(reader, line))
			read_header(reader, line);
		else if (reader->header.count && !is_message(line))
			read_row(reader, line);
	}
	finish_launch(reader);
	if (!reader->header.count)
		die_at((struct place){reader->place.file},
		       "there is no header of Nsight Compute's CSV");
}

static void
read_files(struct job *job)
{
	struct reader reader = {
	    .job = job,
	    .values = {job, ncu_metrics_open(job->arch)},
	    .table = {COLLECT, DRAM},
	    .stray_lines = {"line below the header is no row of the table, and was skipped",
	                    "lines below the header are no rows of the table, and were skipped"},
	};

	while ((reader.source = job_next_source(job))) {
		read_source(&reader);
		source_close(reader.source);
	}
	tally_report();
	names_free(&reader.header);
	forget_units(&reader);
	free(reader.cells);
	buffer_free(&reader.row);
	buffer_free(&reader.key);
	map_free(&reader.identities);
	ncu_values_free(&reader.values);
	buffer_free(&reader.device);
	counter_table_write(job, &reader.table);
}

/* The line that starts at the first such word, or an empty one. */
static struct span
line_from(struct span text, const char *word)
{
	const char *at = span_find(text, span_of(word));
	struct span rest = at ? span_between(at, text.text + text.length) : span_of(""), line;

	span_split(&rest, '\n', &line);
	return span_trim(line);
}

static void
explain(struct span text, struct place place)
{
	struct span complaint = line_from(text, "==ERROR==");

	if (complaint.length || (complaint = line_from(text, "==WARNING==")).length)
		die_at(place, "ncu wrote no table, and said: %.*s", SPAN_ARGS(complaint));
	if (span_contains(text, "==PROF=="))
		die_at(place, "ncu wrote no table here; run it with --csv");
}

static const struct advice binary_files[] = {
    {".ncu-rep", "this is a binary report; export it with: ncu --import FILE --csv --page raw"},
    {0},
};

static const struct advice near_misses[] = {
    {"NVPROF", "nvprof's output is not read; profile with: ncu --csv --set roofline"},
    {"\"Address\",\"Source\"", "this is ncu's source page; export it with --page raw"},
    {"Metric Value", "this is Nsight Compute's display; run ncu with --csv"},
    {0},
};

const struct format ncu_format = {
    .name = "ncu",
    .read = read_files,
    .options = TAKES_COUNTER_OPTIONS,
    .recognise_line = recognise,
    .binary_files = binary_files,
    .near_misses = near_misses,
    .explain = explain,
};
