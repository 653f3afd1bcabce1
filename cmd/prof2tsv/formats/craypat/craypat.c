/* The text of CrayPat's pat_report: a row for each report, which is one rank of a whole program. */
#include "formats/craypat/report.h"
#include "formats/format.h"
#include "output/counter_table.h"

#define COMMAND "pat_run -r PROGRAM"

/* Each list has the best figure first. */
static const char *const times[] = {"Thread Time", "Process Time", "Avg Process Time", "Time",
                                    NULL};
static const char *const double_flop[] = {"Total DP ops", "PAPI_DP_OPS", NULL};
static const char *const single_flop[] = {"Total SP ops", "PAPI_SP_OPS", NULL};
static const char *const any_flop[] = {"PAPI_FP_OPS", "HW FP Ops / User time",
                                       "RETIRED_SSE_AVX_FLOPS:ANY", NULL};

/*
 * csvderive -r craypat knows PAPI's names and AMD EPYC's, but a report often has other events.  A
 * counter that it lacks is the sum in the first of these rows whose figures it has.
 */
static const struct equivalent {
	const char *name;
	struct {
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

static double
evaluate(const struct equivalent *equivalent, const struct report *report)
{
	double sum = 0;

	for (size_t i = 0; i < LENGTH(equivalent->terms) && equivalent->terms[i].figure; i++)
		sum += equivalent->terms[i].factor *
		       report_figure(report, equivalent->terms[i].figure);
	return sum;
}

static void
add_equivalents(struct profile *profile, struct launch *launch, const struct report *report)
{
	for (size_t i = 0; i < LENGTH(equivalents); i++) {
		double count = evaluate(&equivalents[i], report);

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
		if (report_is_event(report->names.keys[i]))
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
		if (report_starts_at(span_trim(line))) {
			if (has_started)
				add_row(job, &report, cells);
			report_free(&report);
			has_started = true;
		}
		if (has_started && !source_line_is_cut(source))
			report_read_line(&report, line);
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
	counter_table_write_as(job, &table);
}

static bool
recognise(struct span line)
{
	return span_starts(line, "CrayPat/X:") || report_starts_at(line);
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
