/*
 * A metric comes as a total (.sum) or as a rate (.sum.per_second, .sum.per_cycle_elapsed).  Any of
 * them gives a reading under the bare name, which is what data/ncu.formulas mostly uses.
 */
#include "formats/ncu/metrics.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "formats/ncu/tensor.h"
#include "number/number.h"
#include "profile/formula_file.h"

/* Kernels with no matrix work reach 0.72%, because some GPUs use the tensor pipe for other jobs. */
#define MOST_IDLE_PERCENT 1.0

#define EXECUTED(name) "Predicated-On " name " Thread Instructions Executed Per Cycle"

enum { CLOCK_DOMAINS = 3, DURATIONS = 2 };

/* The numbers of the values that no formula uses. */
enum {
	CLOCK = 0,
	CYCLES = CLOCK + CLOCK_DOMAINS,
	DURATION = CYCLES + CLOCK_DOMAINS,
	ACTIVE_TIME = DURATION + DURATIONS,
	TENSOR_PIPE = ACTIVE_TIME + DURATIONS,
};

static const char *const fixed_names[] = {
    [CLOCK] = "smsp__cycles_elapsed.avg.per_second",
    "sm__cycles_elapsed.avg.per_second",
    "gpc__cycles_elapsed.avg.per_second",
    [CYCLES] = "smsp__cycles_elapsed.avg",
    "sm__cycles_elapsed.avg",
    "gpc__cycles_elapsed.avg",
    [DURATION] = "gpu__time_duration.sum",
    "gpu__time_duration.avg",
    [ACTIVE_TIME] = "gpu__time_active.sum",
    "gpu__time_active.avg",
    [TENSOR_PIPE] = "",
};

static const char *const suffixes[FORM_COUNT] = {
    [FORM_TOTAL] = ".sum",
    [FORM_PER_SECOND] = ".sum.per_second",
    [FORM_PER_CYCLE] = ".sum.per_cycle_elapsed",
};

/* Where a metric's total goes.  Each can be MAP_ABSENT. */
struct target {
	size_t reading, exact_reading, path;
};

struct ncu_metrics {
	struct formulas formulas;
	int device;             /* of --arch */
	struct map names;       /* the fixed ones, and then bare ones */
	struct target *targets; /* by name */
	size_t target_capacity;
	struct tensor_path *paths;
	size_t path_count, path_capacity;

	struct counts values[FORM_COUNT]; /* by name */
	struct counts readings;
};

/* Adds the metric that a label such as "DRAM Achieved Value (Src:fp16 Dst:fp32)" means, if any. */
static bool
add_tensor_name(struct buffer *out, struct span label)
{
	const char *open = memchr(label.text, '(', label.length);

	if (!open || !span_contains(label, "Achieved") || !span_ends(label, ")"))
		return false;
	buffer_add_string(out, TENSOR_PREFIX);
	for (const char *at = open + 1; at < label.text + label.length - 1; at++)
		buffer_add_byte(out, ascii_is_alphanumeric(*at) ? ascii_lower(*at) : '_');
	return true;
}

/* Replaces a name that data/ncu_labels.tsv has with its metric, and returns the multiple. */
static double
follow_label(struct span *name)
{
	struct span lines = data_file("ncu_labels.tsv"), line, label, multiple;

	while (span_split(&lines, '\n', &line)) {
		span_split(&line, '\t', &label);
		if (span_equal(label, *name) && span_split(&line, '\t', &multiple) && line.text) {
			*name = line;
			return number_parse_real(multiple);
		}
	}
	return 1;
}

/* Only the unit tells the half-precision chart's doubled counts from plain ones. */
static bool
is_doubled(const struct metric *metric)
{
	return span_is(metric->unit, "inst") &&
	       (span_is(metric->name, EXECUTED("HADD")) || span_is(metric->name, EXECUTED("HMUL")));
}

/*
 * Adds the metric's usual name, in lower case and with any suffix such as .sum.per_second.
 * Returns how many times that metric's value the export shows.
 */
static double
add_usual_name(struct buffer *out, const struct metric *metric)
{
	bool is_label = !span_contains(metric->name, "__");
	struct buffer lower = {0};
	double multiple = 1;

	if (span_is(metric->name, "Tensor Operations Per Cycle")) {
		if (add_tensor_name(out, metric->item))
			buffer_add_string(out, ".sum.per_cycle_elapsed");
		return 1;
	}
	for (size_t i = 0; i < metric->name.length; i++)
		buffer_add_byte(&lower, ascii_lower(metric->name.text[i]));
	struct span name = is_label ? metric->name : buffer_span(&lower);

	if (is_label || span_starts(name, "derived__"))
		multiple = follow_label(&name);
	buffer_add_span(out,
	                span_after(name, span_starts(name, "derived__") ? strlen("derived__") : 0));
	buffer_free(&lower);
	return is_doubled(metric) ? 2 : multiple;
}

/* The first word is a part of the GPU, which two underscores follow.  A unit in [] stays. */
void
ncu_restore_column(char **name)
{
	struct span rest = span_of(*name), word;
	struct buffer restored = {0};
	bool is_derived = span_starts(rest, "Derived ") || span_starts(rest, "derived ");

	if (span_contains(rest, "__") || !(is_derived || span_contains(rest, ".")))
		return;
	for (size_t count = 0; span_split(&rest, ' ', &word); count++) {
		if (span_starts(word, "["))
			buffer_add_byte(&restored, ' ');
		else if (count)
			buffer_add_string(&restored,
			                  count == 1 || (count == 2 && is_derived) ? "__" : "_");
		for (size_t i = 0; i < word.length; i++)
			buffer_add_byte(&restored, ascii_lower(word.text[i]));
	}
	free(*name);
	*name = buffer_string(&restored);
}

struct span
ncu_name_without_label(struct span name)
{
	size_t start = name.length;

	while (start > 0 && name.text[start - 1] != '(')
		start--;
	if (!start || !span_ends(name, ")") || !span_contains(span_after(name, start), "__"))
		return name;
	return (struct span){name.text + start, name.length - start - 1};
}

struct ncu_metrics *
ncu_metrics_open(const char *arch)
{
	struct ncu_metrics *metrics = allocate(1, sizeof *metrics);

	formulas_parse(&metrics->formulas, data_file("ncu.formulas"));
	metrics->device = formulas_named_device(&metrics->formulas, arch);
	for (size_t i = 0; i < LENGTH(fixed_names); i++)
		map_add(&metrics->names, span_of(fixed_names[i]));
	return metrics;
}

void
ncu_metrics_close(struct ncu_metrics *metrics)
{
	formulas_free(&metrics->formulas);
	map_free(&metrics->names);
	free(metrics->targets);
	free(metrics->paths);
	for (int form = 0; form < FORM_COUNT; form++)
		free(metrics->values[form].values);
	free(metrics->readings.values);
	free(metrics);
}

/* The number of a bare name, or MAP_ABSENT if nothing depends on it. */
static size_t
know_name(struct ncu_metrics *metrics, struct span bare)
{
	struct tensor_path path;
	size_t number = map_find(&metrics->names, bare);

	if (number != MAP_ABSENT)
		return number > TENSOR_PIPE ? number : MAP_ABSENT;
	char *exact = string_format("%.*s.sum", SPAN_ARGS(bare));
	struct target target = {formulas_find(&metrics->formulas, bare),
	                        formulas_find(&metrics->formulas, span_of(exact)), MAP_ABSENT};

	free(exact);
	if (target.reading == MAP_ABSENT && !ncu_tensor_parse(bare, &path))
		return MAP_ABSENT;
	number = map_add(&metrics->names, bare);
	if (ncu_tensor_parse(metrics->names.keys[number], &path)) {
		target.path = metrics->path_count;
		APPEND(metrics->paths, metrics->path_count, metrics->path_capacity, path);
	}
	metrics->targets =
	    reserve(metrics->targets, &metrics->target_capacity, number + 1, sizeof target);
	metrics->targets[number] = target;
	return number;
}

/* Whether it is the tensor pipe's utilisation.  Sampled metrics can include other kernels. */
static bool
is_tensor_share(struct span name)
{
	return span_contains(name, "_pipe_tensor") && !span_starts(name, "pmsampling:") &&
	       (span_contains(name, ".avg.pct_of_peak") || span_contains(name, ".sum.pct_of_peak"));
}

static void
find_number(struct ncu_metrics *metrics, struct span name, struct metric_use *use)
{
	use->number = map_find(&metrics->names, name);
	if (use->number < TENSOR_PIPE) {
		use->is_total = use->number >= CYCLES;
		use->is_time = use->number >= DURATION;
		return;
	}
	use->number = MAP_ABSENT;
	use->is_total = span_ends(name, suffixes[FORM_TOTAL]);
	while (use->form < FORM_COUNT && !span_ends(name, suffixes[use->form]))
		use->form++;
	if (use->form == FORM_COUNT)
		return;
	name.length -= strlen(suffixes[use->form]);
	char *bare = span_starts(name, "smsp__")
	                 ? string_format("sm%.*s", SPAN_ARGS(span_after(name, strlen("smsp"))))
	                 : span_copy(name);

	use->number = know_name(metrics, span_of(bare));
	free(bare);
}

struct metric_use
ncu_metrics_classify(struct ncu_metrics *metrics, const struct metric *metric)
{
	struct buffer usual = {0};
	struct metric_use use = {.number = MAP_ABSENT};
	bool is_share = span_is(metric->unit, "%");

	use.multiple = add_usual_name(&usual, metric);

	/* If a label repeats, use the value under the roofline chart's achieved point. */
	use.is_preferred = span_contains(metric->item, "Achieved");
	if (is_tensor_share(buffer_span(&usual)) && (is_share || !metric->unit.length))
		use.number = TENSOR_PIPE;
	else if (!is_share)
		find_number(metrics, buffer_span(&usual), &use);
	use.matters = use.number != MAP_ABSENT;
	buffer_free(&usual);
	return use;
}

void
ncu_metrics_record(struct ncu_metrics *metrics, const struct metric_use *use, double value)
{
	double *known = counts_at(&metrics->values[use->form], use->number);

	if (use->number == TENSOR_PIPE)
		*known = fmax(*known, value);
	else if (isnan(*known) || (use->is_preferred && !isnan(value)))
		*known = value / use->multiple;
}

static double
first_value(const struct counts *values, size_t first, size_t count)
{
	double value = NAN;

	for (size_t i = first; i < first + count && isnan(value); i++)
		value = counts_get(values, i);
	return value;
}

static bool
is_duration(double seconds)
{
	return seconds > 0 && isfinite(seconds);
}

static double
elapsed_seconds(const struct counts *values)
{
	double seconds = first_value(values, DURATION, DURATIONS);

	for (size_t i = 0; i < CLOCK_DOMAINS && !is_duration(seconds); i++)
		seconds = counts_get(values, CYCLES + i) / counts_get(values, CLOCK + i);
	if (!is_duration(seconds))
		seconds = first_value(values, ACTIVE_TIME, DURATIONS);
	return is_duration(seconds) ? seconds : NAN;
}

static void
work_out_totals(struct ncu_metrics *metrics, double seconds)
{
	const struct counts *values = metrics->values;
	double cycles = seconds * first_value(values, CLOCK, CLOCK_DOMAINS);

	if (isnan(cycles))
		cycles = first_value(values, CYCLES, CLOCK_DOMAINS);
	for (size_t i = LENGTH(fixed_names); i < metrics->names.count; i++) {
		const struct target *target = &metrics->targets[i];
		double total = counts_get(&values[FORM_TOTAL], i);

		if (target->exact_reading != MAP_ABSENT)
			*counts_at(&metrics->readings, target->exact_reading) = total;
		if (isnan(total))
			total = round(counts_get(&values[FORM_PER_SECOND], i) * seconds);
		if (isnan(total))
			total = round(counts_get(&values[FORM_PER_CYCLE], i) * cycles);
		if (target->reading != MAP_ABSENT)
			*counts_at(&metrics->readings, target->reading) = total;
		if (target->path != MAP_ABSENT)
			metrics->paths[target->path].count = total;
	}
}

/* Some GPUs run ordinary fp16 instructions on the tensor pipe, and those are counted. */
static bool
has_tensor_work(const struct ncu_metrics *metrics, const struct tensor_work *work,
                const struct result *plain)
{
	return counts_get(&metrics->values[FORM_TOTAL], TENSOR_PIPE) > MOST_IDLE_PERCENT &&
	       !(work->is_counted &&
	         plain[FP16].value > fmax(0, fmax(plain[FP32].value, plain[FP64].value)));
}

void
ncu_metrics_derive(struct ncu_metrics *metrics, struct span device, struct profile *profile,
                   struct launch *launch)
{
	double seconds = elapsed_seconds(&metrics->values[FORM_TOTAL]);
	struct results results;

	launch->time_us = number_shift_point(seconds, 6);
	work_out_totals(metrics, seconds);
	formulas_apply(&metrics->formulas, &metrics->readings,
	               formulas_identify(&metrics->formulas, device, metrics->device), &results);
	struct tensor_work work = ncu_tensor_add_up(metrics->paths, metrics->path_count);

	for (int precision = 0; precision < PRECISION_COUNT && work.is_counted; precision++)
		results.of[MATRIX][precision] = (struct result){work.operations[precision]};
	results.of[PLAIN][MATRIX_USE].value = has_tensor_work(metrics, &work, results.of[PLAIN]);
	formulas_store(&metrics->formulas, &metrics->readings, &results, profile, launch);
	launch->accumulates_fp16 = work.fp16_accumulated > launch->amounts[FP16] / 2;
	if (work.is_sparse)
		profile_note(profile, "some kernels ran sparse tensor operations, which can reach "
		                      "twice the dense roof that roofceil's presets hold");
	for (int form = 0; form < FORM_COUNT; form++)
		metrics->values[form].count = 0;
}
