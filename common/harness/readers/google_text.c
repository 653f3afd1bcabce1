/* Google Benchmark's CSV, and what it prints to the console. */
#include "harness/readers/google.h"
#include "number/date.h"

static const char csv_times[] = "name,iterations,real_time,cpu_time,time_unit";

/* The lines before a table have the date, and show where a new process starts. */
static void
read_context(struct results *results, struct reports *reports, const struct line *line)
{
	double seconds;

	if (span_starts(line->text, "Run on (") || date_parse(line->text, &seconds)) {
		google_end_process(results, reports);
		results_date(results, line->text);
	}
}

static void
add_crash(struct reports *reports, struct span name)
{
	google_add_report(reports, (struct report){name, .status = RESULT_FAILED, REPORT_RUN});
}

static bool
opens_csv(const struct line *line)
{
	struct span rest;

	return line_after(line, csv_times, &rest) &&
	       span_starts(rest, ",bytes_per_second,items_per_second,label");
}

static void
read_csv_row(struct reports *reports, const struct line *row, const struct line *header)
{
	enum { NAME, ITERATIONS, REAL_TIME, CPU_TIME, UNIT, LABEL = 7, ERROR, MESSAGE };
	struct report report = {row->words[NAME], line_number(row, ITERATIONS)};
	struct span unit = line_word(row, UNIT), error = line_word(row, ERROR);

	if (error.length)
		report.status = span_is(error, "false") ? RESULT_SKIPPED : RESULT_FAILED;
	else if (row->count <= LABEL || (row->is_unended && row->count < header->count))
		report.status = RESULT_FAILED;
	else if (!google_is_time_unit(unit)) /* a fit of complexity */
		return;
	google_add_report(reports, report);
	for (size_t i = REAL_TIME; i < header->count && i + row->is_unended < row->count; i++)
		if (i != UNIT && (i < LABEL || i > MESSAGE))
			google_add_value(reports, header->words[i], line_number(row, i),
			                 i < UNIT ? unit : span_of(""));
}

static void
read_csv(struct results *results, struct line line)
{
	struct reports reports = {0};
	struct line header = {0};

	while (line_next(&line)) {
		bool is_header = opens_csv(&line);

		read_context(results, &reports, &line);
		line_split_csv(&line, ',', &results->arena);
		if (is_header) {
			google_end_process(results, &reports);
			header = line;
		} else if (header.count &&
		           (span_starts(line.text, "\"") || line.count == header.count ||
		            (line.count > 4 && is_digits(line.words[1])))) {
			read_csv_row(&reports, &line, &header);
		} else if (line_reports_crash(&line)) {
			add_crash(&reports, span_of("(crash)"));
		}
	}
	google_end_process(results, &reports);
}

static bool
opens_text(const struct line *line)
{
	return line->count >= 4 && span_is(line->words[0], "Benchmark") &&
	       span_is(line->words[1], "Time") && span_is(line->words[2], "CPU") &&
	       span_is(line->words[3], "Iterations") && !span_contains(line->text, "\t");
}

/* A counter such as 46.7Gi/s or 799ps.  Before 1.8.3, bytes were binary without saying so. */
static void
read_counter(struct reports *reports, struct span name, struct span text)
{
	static const char large[] = "KMGTPE", small[] = "munpfa";
	const char *unit = span_ends(text, "/s") ? "1/s" : span_ends(text, "s") ? "s" : "";

	text.length -= span_ends(text, "/s") ? 2 : strlen(unit);
	text.length -= span_ends(text, "B");
	bool is_binary = span_ends(text, "i") || span_is(name, "bytes_per_second");

	text.length -= span_ends(text, "i");
	char prefix = text.length ? text.text[text.length - 1] : '0';
	const char *up = strchr(large, prefix == 'k' ? 'K' : prefix), *down = strchr(small, prefix);
	int steps = up ? (int)(up - large) + 1 : down ? -(int)(down - small) - 1 : 0;
	double value = number_parse_real((struct span){text.text, text.length - (steps != 0)});

	google_add_value(reports, name,
	                 is_binary && steps > 0 ? ldexp(value, 10 * steps)
	                                        : number_shift_point(value, 3 * steps),
	                 span_of(unit));
}

/* They are name=value, or stand under the header's names, or before 1.5 are bare rates. */
static void
read_counters(struct reports *reports, const struct line *row, size_t first,
              const struct line *header)
{
	for (size_t i = first; i + row->is_unended < row->count; i++) {
		struct span word = row->words[i], name = line_word(header, 4 + i - first);

		if (span_count(word, '=') == 1) {
			span_split(&word, '=', &name);
			read_counter(reports, name, word);
		} else if (span_ends(word, "B/s")) {
			read_counter(reports, span_of("bytes_per_second"), word);
		} else if (span_is(line_word(row, i + 1), "items/s")) {
			read_counter(reports, span_of("items_per_second"), word);
		} else if (name.length && !span_is(name, "UserCounters...")) {
			read_counter(reports, name, word);
		}
	}
}

/* A name can hold spaces, so a row is known by the words that follow its name. */
static bool
read_text_row(struct reports *reports, const struct line *row, const struct line *header)
{
	for (size_t i = 1; i < row->count; i++) {
		struct report report = {span_trim(span_between(row->text.text, row->words[i].text)),
		                        line_number(row, i + 4)};

		if (span_is(row->words[i], "SKIPPED:"))
			report.status = RESULT_SKIPPED;
		else if (span_is(row->words[i], "ERROR") &&
		         span_is(line_word(row, i + 1), "OCCURRED:"))
			report.status = RESULT_FAILED;
		else if (span_is(line_word(row, i + 1), "%") && is_digits(line_word(row, i + 4)))
			report.kind = REPORT_STATISTIC;
		else if (isnan(line_number(row, i)) || isnan(line_number(row, i + 2)) ||
		         !google_is_time_unit(line_word(row, i + 1)) ||
		         !google_is_time_unit(line_word(row, i + 3)) || isnan(report.iterations))
			continue;
		google_add_report(reports, report);
		google_add_value(reports, span_of("real_time"), line_number(row, i),
		                 line_word(row, i + 1));
		google_add_value(reports, span_of("cpu_time"), line_number(row, i + 2),
		                 line_word(row, i + 3));
		read_counters(reports, row, i + 5, header);
		return true;
	}
	return false;
}

static void
read_text(struct results *results, struct line line)
{
	struct reports reports = {0};
	struct line header = {0};

	while (line_next(&line)) {
		read_context(results, &reports, &line);
		if (opens_text(&line)) {
			/* Only counters in columns make one process print its header again. */
			if (span_equal(line.text, header.text))
				google_end_process(results, &reports);
			header = line;
		} else if (!header.count || read_text_row(&reports, &line, &header)) {
			continue;
		} else if (line_reports_crash(&line)) {
			add_crash(&reports, span_of("(crash)"));
		} else if (line.is_unended && line.count && ascii_is_letter(line.text.text[0]) &&
		           !span_ends(line.words[0], "_RMS")) {
			add_crash(&reports, line.words[0]);
		}
	}
	google_end_process(results, &reports);
}

const struct harness google_csv_harness = {
    "Google Benchmark",   "real_time",        "name",
    .is_table = true,     .opens = opens_csv, .openings_in_table = SIZE_MAX,
    .read_text = read_csv};

const struct harness google_text_harness = {
    "Google Benchmark", "real_time", "name", .opens = opens_text, .read_text = read_text,
};
