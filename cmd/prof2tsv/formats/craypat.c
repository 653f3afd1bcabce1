/*
 * The text of CrayPat's pat_report: a row for each report.  The row is one rank of a whole program,
 * since every figure is the mean over the ranks, even under "Total".
 *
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
#include <stdlib.h>

#include "formats/cells.h"
#include "formats/format.h"
#include "output/counter_table.h"

#define COMMAND "pat_run -r PROGRAM"

enum { REPORT_MOST_COLUMNS = 16 };

/* A zeroed report is empty. */
struct report {
	double ranks, threads; /* the second is for each rank, and is 0 if it is not given */
	struct buffer program; /* its name, or empty */

	struct map names;
	struct counts figures;  /* by the name's number */
	struct span bad_figure; /* text in a number's place on the last line, or empty */

	enum { IN_PROSE, IN_TABLE_HEADER, AFTER_RULE, IN_TOTALS, AT_PROGRAM } state;
	bool has_original_program;
	struct buffer wrapped_name;
	struct buffer columns[REPORT_MOST_COLUMNS]; /* the titles of the present table */
};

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

static bool
starts_report(struct span line)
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

static bool
is_event(struct span name)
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

	take_word(rest, &name);
	if (span_contains(name, "_") || span_contains(name, ":"))
		return name;
	name = before_mark(line, "  ");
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
	if (is_event(buffer_span(name)) && count.length && ascii_is_digit(count.text[0]) &&
	    !span_ends(count, "Hz") && !span_ends(count, "%") &&
	    number_parse(count, STYLE_POINT).kind > NUMBER_MISSING)
		report->bad_figure = count;
	name->length = 0;
}

static void
read_line(struct report *report, struct span line)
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

/* An event's count, or a line such as "Thread Time".  NaN if it is absent. */
static double
report_figure(const struct report *report, const char *name)
{
	return counts_get(&report->figures, map_find(&report->names, span_of(name)));
}

static void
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

/* Each list has the best figure first. */
static const char *const times[] = {"Thread Time", "Process Time", "Avg Process Time", "Time",
                                    NULL};
static const char *const double_flop[] = {"Total DP ops", "PAPI_DP_OPS", NULL};
static const char *const single_flop[] = {"Total SP ops", "PAPI_SP_OPS", NULL};
static const char *const any_flop[] = {"PAPI_FP_OPS", "HW FP Ops / User time",
                                       "RETIRED_SSE_AVX_FLOPS:ANY", NULL};

/*
 * csvderive -r craypat knows PAPI's names and AMD EPYC's, but a report often has other events.  A
 * missing counter is worked out by the first of these rows whose figures the report has.
 */
static const struct {
	const char *name;
	struct term {
		double factor;
		const char *figure;
	} terms[2];
} equivalents[] = {
    {"PAPI_TOT_CYC", {{1, "CYCLES_NOT_IN_HALT"}}},
    {"PAPI_TOT_CYC", {{1, "UNHALTED_CORE_CYCLES"}}},
    {"PAPI_TOT_CYC", {{1, "CPU_CLK_THREAD_UNHALTED:THREAD_P"}}},
    {"PAPI_TOT_CYC", {{1, "CPU_CLK_UNHALTED:THREAD_P"}}},
    {"PAPI_TOT_INS", {{1, "RETIRED_INSTRUCTIONS"}}},
    {"PAPI_TOT_INS", {{1, "INSTRUCTION_RETIRED"}}},
    {"PAPI_TOT_INS", {{1, "INST_RETIRED:ANY_P"}}},
    {"PAPI_FP_OPS", {{1, "HW FP Ops / User time"}}},
    {"PAPI_FP_OPS", {{1, "Total DP ops"}, {1, "Total SP ops"}}},
    {"PAPI_FP_OPS", {{1, "RETIRED_SSE_AVX_FLOPS:ANY"}}},
    {"PAPI_L2_DCH", {{1, "L2_RQSTS:DEMAND_DATA_RD_HIT"}}},
    {"PAPI_L2_DCM", {{1, "L2_RQSTS:ALL_DEMAND_DATA_RD"}, {-1, "L2_RQSTS:DEMAND_DATA_RD_HIT"}}},
    {"PAPI_TLB_DM",
     {{1, "DTLB_LOAD_MISSES:MISS_CAUSES_A_WALK"}, {1, "DTLB_STORE_MISSES:MISS_CAUSES_A_WALK"}}},
    {"UNC_L3_CACHE_MISSES",
     {{1, "OFFCORE_RESPONSE_0:ANY_REQUEST:L3_MISS_LOCAL"},
      {1, "OFFCORE_RESPONSE_1:ANY_REQUEST:L3_MISS_REMOTE"}}},
    {"UNC_L3_CACHE_MISSES", {{1, "OFFCORE_RESPONSE_0:ANY_REQUEST:L3_MISS_LOCAL"}}},
};

static void
add_equivalents(struct profile *profile, struct launch *launch, const struct report *report)
{
	for (size_t i = 0; i < LENGTH(equivalents); i++) {
		const struct term *terms = equivalents[i].terms;
		double count = terms[0].factor * report_figure(report, terms[0].figure);

		if (terms[1].figure)
			count += terms[1].factor * report_figure(report, terms[1].figure);
		if (!(count >= 0))
			continue;
		double *counter = profile_counter(profile, launch, span_of(equivalents[i].name));

		if (isnan(*counter))
			*counter = count;
	}
}

static double
first_figure(const struct report *report, const char *const *names)
{
	while (names[1] && isnan(report_figure(report, *names)))
		names++;
	return report_figure(report, *names);
}

static void
set_flop(const struct job *job, struct launch *launch, const struct report *report)
{
	int picked = job_picked_precision(job);

	launch->amounts[FP64] = first_figure(report, double_flop);
	launch->amounts[FP32] = first_figure(report, single_flop);
	if (isnan(launch->amounts[FP64]) && isnan(launch->amounts[FP32]))
		launch->amounts[picked < 0 ? ANY_FLOP : picked] = first_figure(report, any_flop);
}

/* CrayPat prints two decimals, so 0.00 is only a bound. */
static void
set_bytes(struct profile *profile, struct launch *launch, const struct report *report)
{
	double gigabytes = report_figure(report, "Memory traffic GBytes");

	if (gigabytes > 0)
		launch->amounts[DRAM] = number_shift_point(gigabytes, 9);
	if (gigabytes < 0.5)
		profile_note(
		    profile,
		    "memory traffic is rounded to 0.01 GB, which is coarse for so short a run");
}

static void
note_limits(struct profile *profile, const struct launch *launch, const struct report *report)
{
	const char *advice =
	    "which takes a processor that has the events, and a PAT_RT_PERFCTR that names them";

	profile_note(profile,
	             "a row is one rank, the mean of them all; for a roofline, give roofceil "
	             "--ranks N, the ranks that share a processor");
	if (isnan(launch->time_us))
		profile_note(profile,
		             "a report has no time; add its table with pat_report -O program_time");
	if (isnan(launch->amounts[FP64]) && isnan(launch->amounts[FP32]) &&
	    isnan(first_figure(report, any_flop)))
		profile_note(profile, "a report has no count of FLOPs, %s", advice);
	if (isnan(launch->amounts[DRAM]))
		profile_note(profile, "a report has no memory traffic, %s", advice);
}

static void
add_number(struct names *cells, double value)
{
	names_add(cells, span_of(number_text(value, 0).text));
}

static void
add_row(struct job *job, const struct report *report, struct names *cells)
{
	struct profile *profile = &job->profile;
	struct span name = report->program.length ? buffer_span(&report->program)
	                                          : job_run_name(job, span_of("program"));
	struct launch *launch = profile_add(profile, job_run_name(job, span_of("")), name);
	double seconds = first_figure(report, times);

	launch->time_us = number_shift_point(seconds, 6);
	set_flop(job, launch, report);
	set_bytes(profile, launch, report);
	profile->counted |= report->names.count > 0;
	for (size_t i = 0; job->counters && i < report->names.count; i++)
		if (is_event(report->names.keys[i]))
			*profile_counter(profile, launch, report->names.keys[i]) =
			    report->figures.values[i];
	note_limits(profile, launch, report);
	add_number(cells, report->ranks);
	if (!job->counters)
		return;
	add_equivalents(profile, launch, report);
	names_add(cells, name);
	add_number(cells, report->ranks * fmax(report->threads, 1));
	add_number(cells, seconds);
}

/* The program's output can come first, and a file can hold several reports. */
static void
read_file(struct job *job, struct source *source, struct names *cells)
{
	struct report report = {0};
	struct place place = source_place(source);
	bool has_started = false;

	for (struct span line; job_next_line(source, &line); place.line++) {
		if (starts_report(span_trim(line))) {
			if (has_started)
				add_row(job, &report, cells);
			report_free(&report);
			has_started = true;
		}
		if (has_started && !source_line_is_cut(source))
			read_line(&report, line);
		if (report.bad_figure.length)
			job_reject_number(job, place, report.bad_figure);
	}
	if (!has_started)
		die_at((struct place){place.file},
		       "there is no report here, which would have the line \"Number of PEs\"; "
		       "run pat_report on the experiment's data folder");
	job_check_end(source);
	add_row(job, &report, cells);
	report_free(&report);
}

/* Under --counters, the columns after ranks are those that csvderive -r craypat starts from. */
static void
read_files(struct job *job)
{
	struct counter_table table = {COMMAND, DRAM, .expects_gaps = true};

	names_add_list(&table.own_columns, job->counters ? "ranks,app,ncore,runtime_s" : "ranks");
	for (struct source *source; (source = job_next_source(job));) {
		read_file(job, source, &table.own_cells);
		source_close(source);
	}
	counter_table_write(job, &table);
}

static bool
recognise(struct span line)
{
	return span_starts(line, "CrayPat/X:") || starts_report(line);
}

static const struct advice binary_files[] = {
    {".ap2", "this is CrayPat's own data; give the text that pat_report makes of it"},
    {".xf", "this is CrayPat's own data; give the text that pat_report makes of it"},
    {0},
};

const struct format craypat_format = {
    .name = "craypat",
    .read = read_files,
    .options = TAKES_COUNTER_OPTIONS,
    .recognise_line = recognise,
    .binary_files = binary_files,
};
