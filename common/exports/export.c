#include "exports/export.h"

#include "exports/perf_line.h"
#include "exports/stack_line.h"

enum { FEWEST_PERF_FIELDS = 5 };

const struct signature ncu_signatures[] = {
    {{"Metric Name", "Metric Unit", "Kernel Name", "Metric Value|Average"}},
    {{"Process ID", "Host Name", "Kernel Name", "__"}},
    {{"Function Name", "Demangled Name", NCU_METRICS}},
    {{0}},
};

static const struct signature rocprof_signatures[] = {
    {{"Counter_Name", "Counter_Value", "Kernel_Name", "Dispatch_I"}},
    {{"Kernel_Name|KernelName", "Dispatch_I|Index", AMD_COUNTERS, "SGPR|sgpr"}},
    {{0}},
};

const struct signature likwid_signatures[] = {
    {{"TABLE,", "Group ", " Raw,"}, "T"},
    {{" Event ", " Counter ", " Core | HWThread | core |:0:"}, "|"},
    {{0}},
};

const struct signature perf_report_signatures[] = {
    {{"# Samples: ", " of event"}, "#"},
    {{"# Overhead  |# Children  ", "  Symbol"}, "#"},
    {{0}},
};

const struct signature perf_json_signatures[] = {{{"\"counter-value\"", "\"event\""}, "{"}, {{0}}};
const struct signature ert_signatures[] = {{{"\"empirical\":|\"empirical\" :"}, "{\""}, {{0}}};
const struct signature att_signatures[] = {{{"\"num_stitched\":|\"wave_filenames\":"}, "{\""},
                                           {{0}}};

static const struct signature rocprof_roofs_signatures[] = {{{"HBMBwLow", "FlopsLow"}}, {{0}}};
static const struct signature craypat_signatures[] = {{{"CrayPat/X:", "Version"}, "C"}, {{0}}};
static const struct signature lackey_signatures[] = {{{"== Lackey, an example"}, "="}, {{0}}};
static const struct signature nvbit_signatures[] = {{{"MEMTRACE: CTX"}, "M"}, {{0}}};
static const struct signature trace_signatures[] = {
    {{"\"traceEvents\":|\"traceEvents\" :"}, "{\""},
    {{"\"schemaVersion\"", "\"deviceProperties\""}, "{\""},
    {{0}},
};
static const struct signature gprof_signatures[] = {{{"Each sample counts as "}, "E"}, {{0}}};
static const struct signature callgrind_signatures[] = {
    {{"# callgrind format|creator: callgrind-"}, "#c"}, {{0}}};
static const struct signature scorep_signatures[] = {
    {{"max_buf[B]", "visits", "time[s]", "region"}}, {{0}}};
static const struct signature mpip_signatures[] = {{{"@ mpiP"}, "@"}, {{0}}};

static const struct {
	const char *profiler;
	const struct signature *signatures;
	const char *elsewhere; /* text that some line must hold too, or NULL */
} exports[] = {
    {"Nsight Compute", ncu_signatures},
    {"rocprofv3 or rocprof-compute", rocprof_signatures},
    {"perf stat", perf_json_signatures},
    {"LIKWID", likwid_signatures},
    {"the Empirical Roofline Toolkit", ert_signatures, "\"gbytes\""},
    {"rocprof-compute", rocprof_roofs_signatures},
    {"rocprofv3 --att", att_signatures},
    {"CrayPat", craypat_signatures, "Number of PEs"},
    {"valgrind's lackey", lackey_signatures},
    {"NVBit", nvbit_signatures},
    {"PyTorch's profiler or another tracer", trace_signatures},
    {"perf report", perf_report_signatures},
    {"gprof", gprof_signatures},
    {"callgrind", callgrind_signatures},
    {"Score-P", scorep_signatures},
    {"mpiP", mpip_signatures},
};

static const char *
find_profiler(struct span line, struct span start)
{
	for (size_t i = 0; i < LENGTH(exports); i++)
		if (signatures_match(exports[i].signatures, line) &&
		    (!exports[i].elsewhere || span_contains(start, exports[i].elsewhere)))
			return exports[i].profiler;
	return NULL;
}

/* Whether a line of the text could head a table with as many columns as perf writes. */
static bool
holds_header(struct span text, char separator)
{
	struct span line;

	while (span_split(&text, '\n', &line))
		if (span_count(line, separator) >= FEWEST_PERF_FIELDS - 1)
			return true;
	return false;
}

const char *
export_recognise(struct span start)
{
	struct span rest = start, line;
	bool could_be_perf = true;

	while (span_split(&rest, '\n', &line)) {
		const char *profiler = find_profiler(span_trim(line), start);
		char separator = could_be_perf ? perf_line_separator(line) : '\0';

		if (profiler)
			return profiler;
		/* Numbers in perf's order below a header are somebody's own table. */
		if (separator && !holds_header(span_between(start.text, line.text), separator))
			return "perf stat";
		could_be_perf = could_be_perf && !separator;
	}
	if (starts_as_perf_script(start))
		return "perf script";
	return starts_as_folded_stacks(start) ? "folded stacks" : NULL;
}
