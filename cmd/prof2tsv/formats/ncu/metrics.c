/*
 * A metric comes as a total (.sum) or as a rate (.sum.per_second, .sum.per_cycle_elapsed).  Any of
 * them gives a reading under the bare name, which is what data/ncu.formulas mostly uses.
 */
#include "formats/ncu/metrics.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "formats/cells.h"
#include "number/number.h"
#include "profile/formula_file.h"

/* Kernels with no matrix work reach 0.72%, because some GPUs use the tensor pipe for other jobs. */
#define MOST_IDLE_PERCENT 1.0

#define TENSOR_PREFIX "sm__ops_path_tensor_"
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

/* A metric such as sm__ops_path_tensor_op_hmma_src_fp16_dst_fp32_sparsity_off. */
struct tensor_path {
	struct span op, source, destination, sparsity; /* empty where the name has none */
	enum quantity precision;
	double count; /* in the present launch, or NaN */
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

/*
 * Tensor operations.  Their names form a tree, [op_hmma_]src_fp16[_dst_fp32][_sparsity_off], and an
 * export can hold a count together with its own parts.  Only counts that no other covers are added.
 */

/*
 * The first of these in a name's source types decides.  fp4_fp6_fp8 runs at the rate of fp8,
 * and fp16_bf16_tf32 is Turing's counter, which has only fp16.
 */
static const struct {
	const char *type;
	enum quantity precision;
} tensor_types[] = {
    {"fp64", FP64_MATRIX}, {"fp16", FP16}, {"bf16", BF16}, {"tf32", TF32}, {"fp8", FP8},
    {"int8", INT8},        {"fp6", FP6},   {"fp4", FP4},   {"int4", INT4}, {"int1", INT1},
};

/* Takes the marker and what follows it off the end of the name. */
static struct span
take_tail(struct span *name, const char *marker)
{
	struct span tail = after_mark(*name, marker);

	*name = before_mark(*name, marker);
	return tail.text ? tail : span_of("");
}

/* The name has no suffix, and must outlive the path.  False if it is no count of a known type. */
static bool
parse_tensor_path(struct span name, struct tensor_path *path)
{
	if (!span_starts(name, TENSOR_PREFIX) || span_contains(name, "."))
		return false;
	take_tail(&name, "_realtime");
	path->sparsity = take_tail(&name, "_sparsity_");
	path->destination = take_tail(&name, "_dst_");
	path->source = take_tail(&name, "_src_");
	path->op = take_tail(&name, "_op_");
	path->count = NAN;
	for (size_t i = 0; i < LENGTH(tensor_types); i++) {
		path->precision = tensor_types[i].precision;
		if (span_contains(path->source, tensor_types[i].type))
			return true;
	}
	return false;
}

/* Names can mislead: fp4_fp6 need not include fp4.  No whole is less than its part. */
static bool
covers(const struct tensor_path *whole, const struct tensor_path *part)
{
	return whole->count >= part->count && span_equal(whole->op, part->op) &&
	       span_find(whole->source, part->source) &&
	       (!whole->destination.length || span_equal(whole->destination, part->destination)) &&
	       (!whole->sparsity.length || span_equal(whole->sparsity, part->sparsity));
}

/* An empty destination stands for any. */
static bool
is_wanted(const struct tensor_path *path, const char *destination)
{
	return !isnan(path->count) && (!*destination || span_is(path->destination, destination));
}

/* If two counters measure the same work, use the first. */
static bool
is_covered(const struct tensor_path *paths, size_t count, size_t number, const char *destination)
{
	for (size_t i = 0; i < count; i++)
		if (i != number && covers(&paths[i], &paths[number]) &&
		    is_wanted(&paths[i], destination) &&
		    (i < number || !covers(&paths[number], &paths[i])))
			return true;
	return false;
}

/* Counts for one kind of instruction, and counts for any kind, are two views of one sum. */
static double
add_paths(const struct tensor_path *paths, size_t count, enum quantity precision,
          const char *destination)
{
	double views[2] = {NAN, NAN};

	for (size_t i = 0; i < count; i++)
		if (paths[i].precision == precision && is_wanted(&paths[i], destination) &&
		    (paths[i].count == 0 || !is_covered(paths, count, i, destination)))
			add_measured(&views[paths[i].op.length > 0], paths[i].count);
	return fmax(views[0], views[1]);
}

/* Names and values */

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
number_bare_name(struct ncu_metrics *metrics, struct span bare)
{
	struct tensor_path path;
	size_t number = map_find(&metrics->names, bare);

	if (number != MAP_ABSENT)
		return number > TENSOR_PIPE ? number : MAP_ABSENT;
	char *exact = string_format("%.*s.sum", SPAN_ARGS(bare));
	struct target target = {formulas_find(&metrics->formulas, bare),
	                        formulas_find(&metrics->formulas, span_of(exact)), MAP_ABSENT};

	free(exact);
	if (target.reading == MAP_ABSENT && !parse_tensor_path(bare, &path))
		return MAP_ABSENT;
	number = map_add(&metrics->names, bare);
	if (parse_tensor_path(metrics->names.keys[number], &path)) {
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

	use->number = number_bare_name(metrics, span_of(bare));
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
has_tensor_work(const struct ncu_metrics *metrics, bool is_counted, const struct result *plain)
{
	return counts_get(&metrics->values[FORM_TOTAL], TENSOR_PIPE) > MOST_IDLE_PERCENT &&
	       !(is_counted &&
	         plain[FP16].value > fmax(0, fmax(plain[FP32].value, plain[FP64].value)));
}

void
ncu_metrics_derive(struct ncu_metrics *metrics, struct span device, struct profile *profile,
                   struct launch *launch)
{
	double seconds = elapsed_seconds(&metrics->values[FORM_TOTAL]);
	const struct tensor_path *paths = metrics->paths;
	size_t count = metrics->path_count;
	bool is_counted = false, is_sparse = false;
	struct results results;

	launch->time_us = number_shift_point(seconds, 6);
	work_out_totals(metrics, seconds);
	formulas_apply(&metrics->formulas, &metrics->readings,
	               formulas_identify(&metrics->formulas, device, metrics->device), &results);
	for (size_t i = 0; i < count; i++) {
		is_counted |= !isnan(paths[i].count);
		is_sparse |= paths[i].count > 0 && span_is(paths[i].sparsity, "on");
	}
	for (int precision = 0; precision < PRECISION_COUNT && is_counted; precision++)
		results.of[MATRIX][precision] =
		    (struct result){add_paths(paths, count, precision, "")};
	results.of[PLAIN][MATRIX_USE].value =
	    has_tensor_work(metrics, is_counted, results.of[PLAIN]);
	formulas_store(&metrics->formulas, &metrics->readings, &results, profile, launch);
	launch->accumulates_fp16 =
	    add_paths(paths, count, FP16, "fp16") > launch->amounts[FP16] / 2;
	if (is_sparse)
		profile_note(profile, "some kernels ran sparse tensor operations, which can reach "
		                      "twice the dense roof that roofceil's presets hold");
	for (int form = 0; form < FORM_COUNT; form++)
		metrics->values[form].count = 0;
}
