#include "report.h"

#include <stdlib.h>

#include "base/memory.h"
#include "number/median.h"

/* Runs agree to two or three digits, so more than four would only be noise. */
enum { DIGITS = 4 };

/* A mix of FMAs and adds gets a ceiling of its own only if it is faster by more than noise. */
#define LEAST_MIX_GAIN 1.05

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
write_roof(struct writer *writer, struct ceilings_row row, const struct plan *plan,
           const struct experiment *best)
{
	bool computes = best->ceiling < L1;
	char *source = describe_source(plan, best);
	char *ceiling = string_format("%s%s", ceiling_names[best->ceiling],
	                              best->kernel->adds ? "-fma-add" : "");

	ceilings_write_row(
	    writer, (struct ceilings_row){
	                row.preset, row.name, computes ? CEILING_COMPUTE : CEILING_MEMORY, ceiling,
	                number_round(best->rates.best / (computes ? 1e12 : 1e9), DIGITS), source});
	free(ceiling);
	free(source);
}

void
report_roofs(const struct plan *plan, const char *preset, const char *caveat, struct writer *writer)
{
	size_t cores = plan->machine->core_count;
	char *name = string_format("%s, %zu core%s, measured%s", plan->machine->processor, cores,
	                           cores == 1 ? "" : "s", caveat);

	for (enum ceiling ceiling = 0; ceiling < CEILINGS; ceiling++) {
		const struct experiment *best = find_best(plan, ceiling, false),
		                        *mix = find_best(plan, ceiling, true);

		if (best)
			write_roof(writer, (struct ceilings_row){preset, name}, plan, best);
		if (best && mix && mix->rates.best > LEAST_MIX_GAIN * best->rates.best)
			write_roof(writer, (struct ceilings_row){preset, name}, plan, mix);
	}
	free(name);
}

void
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

double
report_typical_spread(const struct plan *plan)
{
	double *spreads = allocate(plan->required, sizeof *spreads);

	for (size_t i = 0; i < plan->required; i++)
		spreads[i] = spread_of(plan->experiments[i].rates);
	double typical = median_of(spreads, plan->required);

	free(spreads);
	return typical;
}
