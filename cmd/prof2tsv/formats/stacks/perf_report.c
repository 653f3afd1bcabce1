/*
 * perf report --stdio.  Each event has a table, whose columns are marked by a line of dots:
 *
 *	# Samples: 749  of event 'cpu-clock'
 *	# Event count (approx.): 749749749
 *	# Children      Self  Command  Shared Object  Symbol
 *	# ........  ........  .......  .............  ......
 *	    40.59%    39.12%  heat     heat           [.] sweep
 *
 * The call graphs between the rows are pruned, so only the functions' own shares are read.  Before
 * Linux 3.5 there is no event count, and the title is "# Events: 1K cycles".
 */
#include "exports/export.h"
#include "formats/format.h"
#include "formats/stacks/stack_table.h"

#define REMEDY                                                                                     \
	"run perf report --stdio --no-group --sort comm,dso,sym, or give perf script's output"

/* Shares are rounded to 0.01%.  If they lack more than this of 100, the rest gets a row. */
#define ROUNDING 0.045

enum column { SHARE, SAMPLES, PERIOD, COMMAND, FILE_NAME, SYMBOL, COLUMNS };

static const char *const titles[COLUMNS] = {"Self|Overhead", "Samples",       "Period",
                                            "Command",       "Shared Object", "Symbol"};

/* One event's table. */
struct section {
	uint32_t event;
	bool is_clock, is_percent; /* what the counts are */
	double total, listed_share;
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
	if (!section->ends[SHARE] || !section->ends[SYMBOL])
		die_at(place, "this report lacks Overhead or Symbol; " REMEDY);
}

/* A report with no event count has only percentages, and the event's name says so. */
static void
count_in_percent(struct stack_table *table, struct section *section)
{
	struct span event = table->names.keys[section->event];

	table->text.length = 0;
	buffer_format(&table->text, "percent%s%.*s", event.length ? " of " : "", SPAN_ARGS(event));
	*section = (struct section){stack_table_name(table, buffer_span(&table->text)),
	                            .is_percent = true, .total = 100};
}

static double
count_of(const struct section *section, double share)
{
	return section->is_percent ? round(100 * share) / 100 : round(share * section->total / 100);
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
	if (symbol.text[1] == 'k' && span_is(cells[FILE_NAME], "[unknown]"))
		cells[FILE_NAME] = span_of("[kernel]");
	symbol = span_after(symbol, strlen("[.] "));
	if (symbol.text[0] == ' ' || ascii_is_digit(symbol.text[0]))
		symbol.length = 0; /* an address */
	double count = number_in(cells[PERIOD]), samples = number_in(cells[SAMPLES]);

	if (isnan(count) || section->is_percent)
		count = count_of(section, share);
	if (count > 0 || samples > 0)
		add_function(table, section, cells[COMMAND],
		             stack_table_frame(table, symbol, cells[FILE_NAME]), samples, count);
	section->listed_share += share;
}

/* --percent-limit, a filter or head(1) leaves rows out, and the shares of the rest must stay. */
static void
end_section(struct stack_table *table, struct section *section, struct place place)
{
	double rest = 100 - section->listed_share;

	if (section->total > 0 && !section->ends[SYMBOL])
		die_at(place, "this report has no line of dots under its header; " REMEDY);
	if (section->total > 0 && rest > ROUNDING)
		add_function(table, section, span_of(""),
		             stack_table_name(table, span_of(NOT_LISTED)), NAN,
		             count_of(section, rest));
	*section = (struct section){stack_table_name(table, span_of("")), .total = NAN};
}

static void
start_section(struct stack_table *table, struct section *section, struct span title,
              struct place place)
{
	struct span event = span_of("");

	end_section(table, section, place);
	if (span_starts(title, "# Events: ")) {
		while (title.length)
			event = take_word(&title);
	} else {
		span_split(&title, '\'', &event);
		span_split(&title, '\'', &event);
	}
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

/* Returns the line without the colours that a terminal or --stdio-color gets. */
static struct span
without_colours(struct span line, struct buffer *room)
{
	struct span piece;

	room->length = 0;
	while (span_split(&line, '\033', &piece)) {
		buffer_add_span(room, piece);
		span_split(&line, 'm', &piece);
	}
	return buffer_span(room);
}

/* `header` is the comment before this one. */
static void
read_comment(struct stack_table *table, struct section *section, struct span line,
             struct span header, struct place place)
{
	if ((span_starts(line, "# Samples: ") && span_contains(line, " of event")) ||
	    span_starts(line, "# Events: "))
		start_section(table, section, line, place);
	add_measured(&section->total, number_after(line, "# Event count (approx.):"));
	if (!span_starts(line, "# ..") || section->total == 0)
		return;
	if (isnan(section->total))
		count_in_percent(table, section);
	find_columns(section, header, span_trim(line), place);
}

static void
read_file(struct job *job, struct source *source, struct stack_table *table)
{
	struct section section = {stack_table_name(table, span_of("")), .total = NAN};
	struct buffer header = {0}, plain = {0};
	struct span line;
	struct place place, file = {source_place(source).file};
	bool has_graphs = false;
	double lost = 0;

	(void)job;
	while (place = source_place(source), job_next_line(source, &line)) {
		line = without_colours(line, &plain);
		if (span_starts(line, "#")) {
			add_measured(&lost, number_after(line, "# Total Lost Samples:"));
			read_comment(table, &section, line, buffer_span(&header), place);
			header.length = 0;
			buffer_add_span(&header, line);
		} else if (section.ends[SYMBOL] && !source_line_is_cut(source)) {
			has_graphs |= span_is(span_trim(line), "|");
			read_row(table, &section, line);
		}
	}
	end_section(table, &section, file);
	stack_table_add_lost(table, file, lost);
	if (has_graphs)
		warning_at(file,
		           "a report's call graphs are pruned, and are not read; for stacks and "
		           "inclusive time, run: perf script | prof2tsv");
	job_check_end(source);
	buffer_free(&header);
	buffer_free(&plain);
}

static void
read_files(struct job *job)
{
	stack_table_convert(job, read_file, "this report has no samples");
}

static bool
recognise(struct span line)
{
	return signatures_match(perf_report_signatures, line);
}

static const struct advice near_misses[] = {
    {"  [.] ", "these rows of perf report lack their header; " REMEDY},
    {"  [k] ", "these rows of perf report lack their header; " REMEDY},
    {0},
};

const struct format perf_report_format = {.name = "perf-report",
                                          .read = read_files,
                                          .recognise_line = recognise,
                                          .near_misses = near_misses};
