/* The Intel MPI Benchmarks. */
#include "harness/readers/reader.h"

struct section {
	struct span name, processes, groups, mode;
	struct line header;
	const char *megabytes; /* the unit of Mbytes/sec, or NULL if no banner gave the version */
	bool is_running;       /* the run has begun, and has not said that it ends */
};

static bool
is_banner(const struct line *line)
{
	return span_starts(line->text, "#") && span_contains(line->text, "Intel") &&
	       span_contains(line->text, "MPI Benchmark");
}

static bool
is_header(const struct line *line)
{
	return line_find(line, "#repetitions") < MIN(line->count, 3U);
}

static bool
opens(const struct line *line)
{
	return is_banner(line) || (span_starts(line->text, "# #processes = ") && line->count == 4);
}

static void
start_case(struct results *results, const struct section *section, const struct line *row)
{
	results_case(results, section->name.length ? section->name : span_of("IMB"));
	results_parameter(results, span_of("processes"), section->processes);
	results_parameter(results, span_of("groups"), section->groups);
	results_parameter(results, span_of("mode"), section->mode);
	if (row) {
		results_parameter(results, span_of("group"),
		                  line_word(row, line_find(&section->header, "Group")));
		results_parameter(results, span_of("bytes"),
		                  line_word(row, line_find(&section->header, "#bytes")));
	}
}

/* The metric and the unit under a heading such as t_avg[usec].  False for a setting. */
static bool
read_heading(const struct section *section, struct span heading, struct span *metric,
             struct span *unit)
{
	*unit = heading;
	span_split(unit, '[', metric);
	unit->length -= span_ends(*unit, "]");
	if (span_is(heading, "Mbytes/sec")) {
		*metric = span_of("bandwidth");
		*unit = span_of(section->megabytes ? section->megabytes : "");
	} else if (span_is(heading, "Msg/sec")) {
		*metric = span_of("messages");
		*unit = span_of("op/s");
	}
	return unit->length > 0;
}

static bool
has_column(const struct line *header, const char *heading)
{
	return line_find(header, heading) < header->count;
}

/* A bandwidth has few digits at small sizes.  It comes from the slowest rank's time. */
static const char *
main_metric(const struct section *section, bool prefers_time)
{
	const struct line *header = &section->header;
	bool has_bandwidth = has_column(header, "Mbytes/sec");

	if (has_column(header, "t_ovrl[usec]"))
		return "t_ovrl";
	if (has_bandwidth && section->megabytes && !prefers_time)
		return "bandwidth";
	if (has_column(header, "t_avg[usec]"))
		return has_bandwidth ? "t_max" : "t_avg";
	if (has_column(header, "t[usec]"))
		return "t";
	return section->megabytes ? "bandwidth" : "messages";
}

static void
read_row(struct results *results, const struct section *section, const struct line *row)
{
	const struct line *header = &section->header;
	struct span metric, unit;
	bool has_failed = row->count != header->count || row->is_unended ||
	                  line_number(row, line_find(header, "defects")) > 0;

	for (size_t i = 0; i < row->count; i++) /* such as out-of-mem. or time-out. */
		has_failed |= isnan(line_number(row, i));
	start_case(results, section, row->count > 1 ? row : NULL);
	if (has_failed)
		results_status(results, RESULT_FAILED);
	for (size_t i = 0; !has_failed && i < header->count; i++)
		if (read_heading(section, header->words[i], &metric, &unit))
			results_value(results, metric, line_number(row, i), unit);
}

static void
end_run(struct results *results, struct section *section)
{
	if (section->is_running) {
		start_case(results, section, NULL);
		results_status(results, RESULT_FAILED);
	}
	*section = (struct section){0};
}

static void
read_comment(struct results *results, struct section *section, const struct line *line)
{
	struct span rest;

	if (is_banner(line)) {
		end_run(results, section);
		results->process++;
		section->is_running = true;
		/* Versions before 2017 are not named after a year, and have binary megabytes. */
		section->megabytes = span_contains(line->text, " 20") ? "MB/s" : "MiB/s";
	} else if (line_after(line, "# Benchmarking ", &rest)) {
		*section =
		    (struct section){rest, .megabytes = section->megabytes, section->is_running};
	} else if (span_contains(line->text, "entering MPI_Finalize")) {
		section->is_running = false;
		end_run(results, section);
	} else if (line_after(line, "# Date ", &rest) && span_starts(rest, ":")) {
		results_date(results, span_trim(span_after(rest, 1)));
	} else if (span_is(line_word(line, 1), "MODE:")) {
		section->mode = line_word(line, 2);
	} else if (span_is(line_word(line, 3), "groups")) {
		section->groups = line_word(line, 2);
		section->processes = line_word(line, 5);
	} else {
		line_after(line, "# #processes =", &section->processes);
	}
}

static void
read_text(struct results *results, struct line line)
{
	struct section section = {0};

	while (line_next(&line)) {
		if (is_header(&line)) {
			section.header = line;
			results->main_metric = main_metric(&section, results->request.is_judging);
		} else if (span_starts(line.text, "#")) {
			section.header.count = 0;
			read_comment(results, &section, &line);
		} else if (section.header.count && is_digits(line_word(&line, 0))) {
			read_row(results, &section, &line);
		}
	}
	end_run(results, &section);
}

const struct harness imb_harness = {
    "the Intel MPI Benchmarks", "t", .is_table = true, .opens = opens, .openings_in_table = 2,
    .read_text = read_text,
};
