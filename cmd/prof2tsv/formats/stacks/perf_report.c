/*
 * perf report --stdio.  Each event has a table, whose columns are marked by a line of dots:
 *
 *	# Samples: 749  of event 'cpu-clock'
 *	# Event count (approx.): 749749749
 *	# Children      Self  Command  Shared Object  Symbol
 *	# ........  ........  .......  .............  ......
 *	    40.59%    39.12%  heat     heat           [.] sweep
 *
 * The call graphs between the rows are pruned, so only the functions' own shares are read.
 */
#include "formats/format.h"
#include "formats/stacks/stack_table.h"

#define REMEDY                                                                                     \
	"run perf report --stdio --no-group --sort comm,dso,sym, or give perf script's output"

/* A share is rounded to 0.01%.  A sum of shares that is further than this from 100 lacks rows. */
#define ROUNDING 0.005
#define MOST_ROUNDING 0.5

enum column { SHARE, SAMPLES, PERIOD, COMMAND, FILE_NAME, SYMBOL, COLUMNS };

static const char *const titles[COLUMNS] = {"Self|Overhead", "Samples",       "Period",
                                            "Command",       "Shared Object", "Symbol"};

/* One event's table. */
struct section {
	uint32_t event;
	bool is_clock;
	double total, listed_share;
	size_t rows;
	size_t starts[COLUMNS], ends[COLUMNS]; /* in bytes; both 0 for an absent column */
};

static struct span
slice(struct span line, size_t start, size_t end)
{
	return span_trim(
	    span_between(line.text + MIN(start, line.length), line.text + MIN(end, line.length)));
}

/* perf follows the locale's decimal mark, and writes no thousands separators. */
static double
number_in(struct span text)
{
	text.length -= span_ends(text, "%");
	return number_value(
	    number_parse(span_trim(text), span_contains(text, ",") ? STYLE_COMMA : STYLE_POINT));
}

static void
find_columns(struct section *section, struct span header, struct span dots, struct place place)
{
	for (size_t start = 1, end = 1; end < dots.length; start = end) {
		while (end < dots.length && dots.text[end] != '.')
			end++;
		while (end < dots.length && dots.text[end] == '.')
			end++;
		for (int column = 0; column < COLUMNS; column++) {
			if (header_name_is(slice(header, start, end), titles[column])) {
				section->starts[column] = start;
				section->ends[column] = end == dots.length ? SIZE_MAX : end;
			}
		}
	}
	if (!section->ends[SHARE] || !section->ends[SYMBOL] || isnan(section->total))
		die_at(place, "this report lacks Overhead, Symbol or its event count; " REMEDY);
}

static void
add_function(struct stack_table *table, const struct section *section, struct span command,
             uint32_t function, double samples, double count)
{
	uint32_t key[] = {section->event, stack_table_name(table, command), function};

	stack_table_add(table, key, LENGTH(key),
	                (struct amounts){samples, count, NAN, section->is_clock ? count : NAN});
}

/* A row's symbol starts with its mode, such as "[.] " or "[k] ".  Under -v an address is first. */
static void
read_row(struct stack_table *table, struct section *section, struct span line)
{
	struct span cells[COLUMNS];

	for (int column = 0; column < COLUMNS; column++)
		cells[column] = slice(line, section->starts[column], section->ends[column]);
	struct span symbol = cells[SYMBOL];
	const char *mode = memchr(symbol.text, '[', symbol.length);
	double share = span_ends(cells[SHARE], "%") ? number_in(cells[SHARE]) : NAN;

	symbol = span_after(symbol, mode ? (size_t)(mode - symbol.text) : 0);
	if (!(share >= 0) || symbol.length < 5 || memcmp(symbol.text + 2, "] ", 2) != 0)
		return;
	symbol = span_after(symbol, strlen("[.] "));
	if (span_starts(symbol, "0x") || span_is(symbol, "0000000000000000"))
		symbol.length = 0;
	double count = number_in(cells[PERIOD]), samples = number_in(cells[SAMPLES]);

	if (isnan(count))
		count = round(share * section->total / 100);
	if (count > 0 || samples > 0)
		add_function(table, section, cells[COMMAND],
		             stack_table_frame(table, symbol, cells[FILE_NAME]), samples, count);
	section->listed_share += share;
	section->rows += share > 0;
}

/* --percent-limit, a filter or head(1) leaves rows out, and the shares of the rest must stay. */
static void
end_section(struct stack_table *table, struct section *section, struct place place)
{
	double rest = 100 - section->listed_share;

	if (section->total > 0 && !section->ends[SYMBOL])
		die_at(place, "this report has no line of dots under its header; " REMEDY);
	if (section->total > 0 && rest > MIN(ROUNDING * (double)section->rows, MOST_ROUNDING))
		add_function(table, section, span_of(""),
		             stack_table_name(table, span_of(NOT_LISTED)), NAN,
		             round(rest * section->total / 100));
	*section = (struct section){stack_table_name(table, span_of("")), .total = NAN};
}

static bool
is_title(struct span line)
{
	return span_starts(line, "# Samples: ") && span_contains(line, " of event");
}

static void
start_section(struct stack_table *table, struct section *section, struct span title,
              struct place place)
{
	struct span event = span_of("");

	end_section(table, section, place);
	span_split(&title, '\'', &event);
	span_split(&title, '\'', &event);
	if (span_contains(event, ", "))
		die_at(place, "this report has several events in each column; " REMEDY);
	section->event = stack_table_name(table, event);
	section->is_clock = event_is_clock(event);
}

/* The number that follows this start of the line; NaN for any other line. */
static double
number_after(struct span line, const char *start)
{
	return span_starts(line, start) ? number_in(span_after(line, strlen(start))) : NAN;
}

static void
read_file(struct job *job, struct source *source, struct stack_table *table)
{
	struct section section = {stack_table_name(table, span_of("")), .total = NAN};
	struct buffer header = {0};
	struct span line;
	struct place place;

	(void)job;
	while (place = source_place(source), job_next_line(source, &line)) {
		if (!span_starts(line, "#")) {
			if (section.ends[SYMBOL] && !line_was_cut(source))
				read_row(table, &section, line);
			continue;
		}
		double lost = number_after(line, "# Total Lost Samples:");

		if (lost > 0)
			warn_of_lost_samples(place, lost);
		if (is_title(line))
			start_section(table, &section, line, place);
		add_measured(&section.total, number_after(line, "# Event count (approx.):"));
		if (span_starts(line, "# ..") && section.total != 0)
			find_columns(&section, buffer_span(&header), span_trim(line), place);
		header.length = 0;
		buffer_add_span(&header, line);
	}
	end_section(table, &section, (struct place){place.file});
	job_check_end(source);
	buffer_free(&header);
}

static void
read_files(struct job *job)
{
	stack_table_convert(job, read_file, "this report has no samples");
}

const struct format perf_report_format = {
    .name = "perf-report", .read = read_files, .recognise_line = is_title};
