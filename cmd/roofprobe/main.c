/* roofprobe: measures the ceilings of this node's processors.  plan.h has an overview. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/progress.h"
#include "cli/filter.h"
#include "number/median.h"
#include "schema/outputs/ceilings_table.h"
#include "team.h"

/* Runs agree to two or three digits, so more than four would only be noise. */
enum { DIGITS = 4 };

/* A mix of FMAs and adds gets a ceiling of its own only if it is faster by more than noise. */
#define LEAST_MIX_GAIN 1.05

/* A visit to a large working set has one trial, since a single pass outlasts several. */
enum { TRIALS_IN_A_VISIT = 4, LARGE_BYTES = 16 << 20 };

/* Short enough to fit between two turns of another process. */
static const double longest_trial = 0.002;

struct settings {
	int64_t cores, memory_mib;
	bool sweep;
	const char *name, *isa;
	double seconds;
};

static const struct option_spec options[] = {
    {'j', "cores", "N", "use N physical cores (all that are allowed)",
     OPTION(INTEGER, settings, cores), 1, 1e6},
    {0, "sweep", NULL, "write the bandwidth at every size, for svgplot",
     OPTION(FLAG, settings, sweep)},
    {0, "name", "NAME", "the preset's name (here)", OPTION(TEXT, settings, name)},
    {0, "seconds", "S", "measure for about S seconds (5)", OPTION(REAL, settings, seconds), 0.01,
     3600},
    {0, "memory", "MIB", "use at most this much memory (a quarter of what is available)",
     OPTION(INTEGER, settings, memory_mib), 1, 1e9},
    {0, "isa", "NAME", "the instruction set (the widest that the processor has)",
     OPTION(TEXT, settings, isa), .choices = "avx512|avx2|sse2|neon|portable"},
    {0},
};

static const struct command command = {
    "roofprobe",
    "measure this node's peak FLOP/s and bandwidths",
    "[-j N] [--sweep] [--name NAME] [OPTION...]",
    "roofprobe > here.tsv\n"
    "csvderive runs.csv | roofceil --roofs here.tsv --all-roofs | svgplot > roofline.svg",
    options,
    .reads_nothing = true,
};

static void
check_usage(struct settings *settings, const struct filter *filter)
{
	if (filter->files.count)
		die_usage("this reads no file; to write \"%s\", use -o", filter->files.items[0]);
	if (settings->sweep && filter_given(filter, "name"))
		die_usage("--name names a preset, and --sweep writes none");
	if (!span_trim(span_of(settings->name)).length)
		die_usage("--name cannot be empty");
	if (!settings->cores && filter_given(filter, "jobs"))
		settings->cores = filter->input.threads;
}

static const struct instruction_set *
choose_set(const char *name)
{
	struct buffer supported = {0};

	for (const struct instruction_set *const *set = instruction_sets; *set; set++) {
		if (!instruction_set_is_supported(*set))
			continue;
		if (!name || span_is_any_case(span_of(name), (*set)->name)) {
			buffer_free(&supported);
			return *set;
		}
		buffer_add_item(&supported, (*set)->name);
	}
	die_usage("--isa takes one of %s on this processor, not \"%s\"", buffer_string(&supported),
	          name);
}

static void
check_kernels(const struct plan *plan)
{
	for (size_t i = 0; i < plan->count; i++) {
		const struct experiment *experiment = &plan->experiments[i];

		if (!kernel_is_correct(experiment->kernel))
			die("the %s kernel \"%s\" gives a wrong result, so its speed would mean "
			    "nothing; build with other CFLAGS, or choose other kernels with --isa",
			    experiment->set->title, experiment->kernel->name);
	}
}

/* The first run brings the caches and the clock to their steady state, and is not counted. */
static void
visit(struct team *team, struct experiment *experiment, int trials, double trial_seconds)
{
	struct rates *rates = &experiment->rates;

	team_run(team, experiment, trial_seconds);
	for (int i = 0; i < trials; i++) {
		double rate = team_run(team, experiment, trial_seconds);

		APPEND(rates->all, rates->trials, rates->capacity, rate);
		rates->best = MAX(rates->best, rate);
	}
}

/*
 * Sets each experiment's rates, and returns the share of the cores' time that other work left.
 * Each experiment is visited in every round, so a disturbance of a second costs each a few trials
 * and spoils none.
 */
static double
measure(struct plan *plan, double seconds)
{
	double start = seconds_now(), trial_seconds = MIN(seconds / 2500, longest_trial);

	check_kernels(plan);
	struct team *team = team_start(plan);

	for (size_t turn = 0; turn < plan->required || seconds_now() < start + seconds; turn++) {
		size_t i = turn % plan->count;
		bool is_large = plan_core_bytes(plan, &plan->experiments[i], 0) > LARGE_BYTES;

		visit(team, &plan->experiments[i], is_large ? 1 : TRIALS_IN_A_VISIT, trial_seconds);
		progress_show("measuring", MIN(seconds_now() - start, seconds), seconds, "seconds");
	}
	double cpu_share = team_stop(team);

	progress_clear();
	for (size_t i = 0; i < plan->count; i++) {
		struct rates *rates = &plan->experiments[i].rates;

		rates->median = median_of(rates->all, rates->trials);
		free(rates->all);
	}
	return cpu_share;
}

static double
spread_of(struct rates rates)
{
	return 1 - rates.median / rates.best;
}

/* The fastest experiment for the ceiling, among the kernels with adds or the others; or NULL. */
static const struct experiment *
find_best(const struct plan *plan, enum ceiling ceiling, bool with_adds)
{
	const struct experiment *best = NULL;

	for (size_t i = 0; i < plan->count; i++) {
		const struct experiment *experiment = &plan->experiments[i];

		if (experiment->ceiling == ceiling && (experiment->kernel->adds > 0) == with_adds &&
		    experiment->rates.best > (best ? best->rates.best : 0))
			best = experiment;
	}
	return best;
}

/* A new string. */
static char *
describe_source(const struct plan *plan, const struct experiment *best)
{
	double kib = (double)plan_total_bytes(plan, best) / 1024;
	struct buffer text = {0};

	buffer_format(&text, "roofprobe: %s kernel, %s, ", best->kernel->name, best->set->title);
	if (best->ceiling < L1)
		buffer_add_string(&text, "in registers");
	else
		buffer_format(&text, "%s %s",
		              number_text(kib < 1024 ? kib : kib / 1024, DIGITS).text,
		              kib < 1024 ? "KiB" : "MiB");
	buffer_format(&text, ", best of %zu, spread %.0f%%", best->rates.trials,
	              100 * spread_of(best->rates));
	return buffer_string(&text);
}

static void
write_roof(struct writer *writer, const char *preset, const char *name, const struct plan *plan,
           const struct experiment *best)
{
	bool computes = best->ceiling < L1;
	char *source = describe_source(plan, best);
	char *ceiling = string_format("%s%s", ceiling_names[best->ceiling],
	                              best->kernel->adds ? "-fma-add" : "");

	ceilings_write_row(
	    writer, (struct ceilings_row){
	                preset, name, computes ? CEILING_COMPUTE : CEILING_MEMORY, ceiling,
	                number_round(best->rates.best / (computes ? 1e12 : 1e9), DIGITS), source});
	free(ceiling);
	free(source);
}

/* The caveat ends the device's name, so that pictures show it too. */
static void
report_roofs(const struct plan *plan, const char *preset, const char *caveat, struct writer *writer)
{
	size_t cores = plan->machine->core_count;
	char *name = string_format("%s, %zu core%s, measured%s", plan->machine->processor, cores,
	                           cores == 1 ? "" : "s", caveat);

	for (enum ceiling ceiling = 0; ceiling < CEILINGS; ceiling++) {
		const struct experiment *best = find_best(plan, ceiling, false),
		                        *mix = find_best(plan, ceiling, true);

		if (best)
			write_roof(writer, preset, name, plan, best);
		if (best && mix && mix->rates.best > LEAST_MIX_GAIN * best->rates.best)
			write_roof(writer, preset, name, plan, mix);
	}
	free(name);
}

static void
report_sweep(const struct plan *plan, struct writer *writer)
{
	for (size_t i = 0; i < plan->count; i++) {
		const struct experiment *experiment = &plan->experiments[i];

		writer_integer(writer, (int64_t)plan_total_bytes(plan, experiment));
		writer_string(writer, experiment->kernel->name);
		writer_real(writer, number_round(experiment->rates.best / 1e9, DIGITS));
		writer_end_row(writer);
	}
}

/* How far a typical trial fell short of the best, as a fraction. */
static double
typical_spread(const struct plan *plan)
{
	double *spreads = allocate(plan->required, sizeof *spreads);

	for (size_t i = 0; i < plan->required; i++)
		spreads[i] = spread_of(plan->experiments[i].rates);
	double typical = median_of(spreads, plan->required);

	free(spreads);
	return typical;
}

/* Says beforehand why a ceiling will be missing. */
static void
warn_of_limits(const struct settings *settings, const struct plan *plan)
{
	const struct machine *machine = plan->machine;

	if ((size_t)settings->cores > machine->core_count)
		warning("-j asks for %lld cores, but this process may use only %zu",
		        (long long)settings->cores, machine->core_count);
	for (enum ceiling level = L1; level < CEILINGS; level++)
		if (plan->obstacles[level])
			warning("%s is not measured: %s", ceiling_names[level],
			        plan->obstacles[level]);
}

/* Warns if the figures may be too low, and returns the reason, to follow "measured". */
static const char *
find_caveat(const struct plan *plan, bool is_narrow, double cpu_share)
{
	static const char remedy[] = "so the figures may be low; run it on an idle node";

#ifndef __OPTIMIZE__
	warning("this program was built without optimisation, so its figures are far too low");
	return " by an unoptimised build";
#endif
	double spread = typical_spread(plan);

	if (is_narrow)
		warning("this processor may have wider vectors than the kernels use, so real code "
		        "may pass these roofs");
	if (cpu_share < 0.9)
		warning("the machine is busy: other work took %.0f%% of the cores' time, %s",
		        100 * (1 - cpu_share), remedy);
	else if (spread > 0.15)
		warning("the machine is busy: a typical trial was %.0f%% slower than the best, %s",
		        100 * spread, remedy);
	else
		return is_narrow ? " with narrow vectors" : "";
	return is_narrow ? " with narrow vectors while busy" : " while busy";
}

int
main(int argc, char **argv)
{
	struct settings settings = {.name = "here", .seconds = 5};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	check_usage(&settings, &filter);
	const struct instruction_set *set = choose_set(settings.isa);
	struct writer *writer = filter_writer_for(
	    &filter, settings.sweep ? "working_set_bytes,kernel,gbps" : CEILINGS_HEADER);
	struct machine machine = machine_find(settings.cores ? (size_t)settings.cores : SIZE_MAX);
	size_t memory = settings.memory_mib ? (size_t)MIN(settings.memory_mib << 20, PTRDIFF_MAX)
	                                    : machine.memory / 4;
	struct plan plan = (settings.sweep ? plan_sweep : plan_roofs)(&machine, set, memory);

	warn_of_limits(&settings, &plan);
	if (!plan.count)
		die("there is too little memory for a sweep; raise --memory, or the job's limit");
	bool is_narrow = machine.sve_bytes > 16 || (!settings.isa && set->is_fallback);
	const char *caveat = find_caveat(&plan, is_narrow, measure(&plan, settings.seconds));

	if (settings.sweep)
		report_sweep(&plan, writer);
	else
		report_roofs(&plan, settings.name, caveat, writer);
	free(plan.experiments);
	machine_free(&machine);
	return filter_finish(&filter);
}
