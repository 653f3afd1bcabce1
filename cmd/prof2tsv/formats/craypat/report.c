/*
 * Tables are numbered differently in each report, so figures are found by their names.  They stand
 * in three kinds of place: lines of "Label: value", the Total row of a table with bars between its
 * columns, and blocks such as this, which a report can also have for each function:
 *
 *	==============================================================
 *	  Total
 *	--------------------------------------------------------------
 *	  Thread Time                                  17.766945 secs
 *	  CORE_TO_L2_CACHEABLE_REQUEST_ACCESS_STATUS:
 *	    LS_RD_BLK_C                   0.402M/sec     161,687 req
 *	==============================================================
 */
#include "formats/craypat/report.h"

#include <stdlib.h>

#include "number/number.h"

static bool
take_word(struct span *rest, struct span *word)
{
	*rest = span_trim(*rest);
	return rest->length && span_split(rest, ' ', word);
}

/* If two figures have one name, the first is kept, or with `replaces` the last. */
static void
keep_figure(struct report *report, struct span name, double value, bool replaces)
{
	if (isnan(value))
		return;
	double *figure = counts_at(&report->figures, map_add(&report->names, name));

	if (replaces || isnan(*figure))
		*figure = value;
}

/* Takes a label off the start of the text, if it is there in any case. */
static bool
take_label(struct span *text, const char *label)
{
	if (!span_starts_any_case(*text, label))
		return false;
	*text = span_after(*text, strlen(label));
	return true;
}

bool
report_starts_at(struct span line)
{
	return take_label(&line, "Number of PEs (MPI ranks):");
}

/* NaN if the text does not start with a number. */
static double
first_number(struct report *report, struct span text)
{
	struct span word = {"", 0};

	take_word(&text, &word);
	if (isnan(number_parse_real(word)))
		report->bad_figure = word;
	return number_parse_real(word);
}

/* "/home/me/vasp+pat -n 4" is vasp.  An instrumented program has an ending such as +pat or +apa. */
static void
read_program(struct report *report, struct span text)
{
	struct span path, name = {"", 0};

	report->state = take_word(&text, &path) ? IN_PROSE : AT_PROGRAM;
	while (report->state == IN_PROSE && span_split(&path, '/', &name))
		continue;
	while (span_ends(name, "+pat") || span_ends(name, "+apa") || span_ends(name, "+orig"))
		name.length -= span_ends(name, "+orig") ? 5 : 4;
	if (name.length) {
		report->program.length = 0;
		buffer_add_span(&report->program, name);
	}
}

static void
read_prose(struct report *report, struct span line)
{
	if (take_label(&line, "Number of PEs (MPI ranks):")) {
		report->ranks = first_number(report, line);
	} else if (take_label(&line, "Numbers of Threads per PE:")) {
		report->threads = first_number(report, line);
	} else if (take_label(&line, "Avg Process Time:") || take_label(&line, "Process Time:")) {
		keep_figure(report, span_of("Avg Process Time"), first_number(report, line), false);
	} else if (take_label(&line, "Original program:")) {
		report->has_original_program = true;
		read_program(report, line);
	} else if (!report->has_original_program && take_label(&line, "Program invocation:")) {
		read_program(report, line);
	}
}

static bool
is_whole_program(struct span heading)
{
	return span_is(heading, "Total") || span_is(heading, "Avg of PE values") ||
	       span_is(heading, "Totals for program");
}

/* A title runs down several lines.  The table of wall clock times is the last with Process Time. */
static void
read_table_line(struct report *report, struct span line)
{
	struct span cells[REPORT_MOST_COLUMNS];
	size_t count = 0;

	while (count < LENGTH(cells) && span_split(&line, '|', &cells[count]))
		count++;
	bool is_total = is_whole_program(span_trim(cells[count - 1]));

	for (size_t i = 0; i < count; i++) {
		struct span cell = span_trim(cells[i]), title = buffer_span(&report->columns[i]);

		if (!is_total && cell.length)
			buffer_format(&report->columns[i], "%s%.*s", title.length ? " " : "",
			              SPAN_ARGS(cell));
		else if (is_total && span_starts(title, "Process Time"))
			keep_figure(report, span_of("Process Time"), number_parse_real(cell), true);
		else if (is_total && span_is(title, "Time"))
			keep_figure(report, title, number_parse_real(cell), false);
	}
	if (is_total || span_starts(cells[MIN(1, count - 1)], "---"))
		report->state = IN_PROSE;
}

bool
report_is_event(struct span name)
{
	bool has_lower_case = false;

	for (size_t i = 0; i < name.length; i++)
		has_lower_case |= name.text[i] >= 'a' && name.text[i] <= 'z';
	return !span_contains(name, " ") &&
	       (!has_lower_case || span_contains(name, "_") || span_contains(name, ":"));
}

/* An event's name is one word, and any other ends at two spaces. */
static struct span
take_name(struct span *rest)
{
	struct span line = *rest, name = line;
	const char *gap = span_find(line, span_of("  "));

	take_word(rest, &name);
	if (span_contains(name, "_") || span_contains(name, ":"))
		return name;
	name = gap ? span_between(line.text, gap) : line;
	*rest = span_after(line, name.length);
	return name;
}

/* The count follows any rate, such as "0.119G/sec", "13.362 /sec" or "236 W".  Empty if none. */
static struct span
find_count(struct span rest)
{
	struct span count = {"", 0};

	for (struct span word; take_word(&rest, &word);) {
		if (span_ends(word, "/sec") || span_is(word, "W"))
			count.length = 0;
		else if (count.length)
			break;
		else if (!span_starts(word, "--"))
			count = word;
	}
	return count;
}

static void
read_block_line(struct report *report, struct span line)
{
	struct buffer *name = &report->wrapped_name;

	if (name->length && !span_ends(buffer_span(name), ":"))
		buffer_add_byte(name, ' ');
	buffer_add_span(name, take_name(&line));
	if (line.length == 0)
		return;
	struct span count = find_count(line);

	keep_figure(report, buffer_span(name), number_parse_real(count), false);
	/* A few derived figures, such as CPU_CLK, are named like events and end in a unit. */
	if (report_is_event(buffer_span(name)) && count.length && ascii_is_digit(count.text[0]) &&
	    !span_ends(count, "Hz") && !span_ends(count, "%") &&
	    number_parse(count, STYLE_POINT).kind > NUMBER_MISSING)
		report->bad_figure = count;
	name->length = 0;
}

void
report_read_line(struct report *report, struct span line)
{
	report->bad_figure.length = 0;
	if ((line = span_trim(line)).length == 0)
		return;
	if (span_starts(line, "Table ") && ascii_is_digit(line.text[strlen("Table ")])) {
		report->state = IN_TABLE_HEADER;
		for (size_t i = 0; i < REPORT_MOST_COLUMNS; i++)
			report->columns[i].length = 0;
	} else if (span_starts(line, "=====")) {
		report->state = AFTER_RULE;
		report->wrapped_name.length = 0;
	} else if (report->state == AFTER_RULE && is_whole_program(line)) {
		report->state = IN_TOTALS;
	} else if (report->state == IN_TOTALS) {
		if (!span_starts(line, "-----"))
			read_block_line(report, line);
	} else if (report->state == AT_PROGRAM) {
		read_program(report, line);
	} else if (report->state == IN_TABLE_HEADER && span_contains(line, "|")) {
		read_table_line(report, line);
	} else {
		report->state = report->state == AFTER_RULE ? IN_PROSE : report->state;
		read_prose(report, line);
	}
}

double
report_figure(const struct report *report, const char *name)
{
	return counts_get(&report->figures, map_find(&report->names, span_of(name)));
}

void
report_free(struct report *report)
{
	buffer_free(&report->program);
	buffer_free(&report->wrapped_name);
	for (size_t i = 0; i < REPORT_MOST_COLUMNS; i++)
		buffer_free(&report->columns[i]);
	map_free(&report->names);
	free(report->figures.values);
	*report = (struct report){0};
}
