/*
 * A table has few roofs and many rows.  So each roof is chosen once for many batches, and the cells
 * that describe it are written once and then copied.
 */
#include "rows.h"

#include <stdlib.h>

#include "all_roofs.h"
#include "base/memory.h"
#include "gate.h"
#include "measure/rows.h"

enum { MOST_CACHED_ROOFS = 1000 };

/* In a trace, an operator whose tensors lie in a cache can pass the DRAM roof by far. */
enum { MOST_CACHED_PERCENT = 1000 };

struct tallies {
	struct tally no_intensity, negative, above, overruled, no_level, changed, replaced;
	struct tally assumed[ROOF_PARTS];
};

struct pass {
	const struct roof_rules *rules;
	const struct rows_options *options;
	struct column_map columns;
	int adjacent[ROOF_CELLS]; /* how many more roof cells directly follow each in the output */
	struct writer *writer;
	struct tallies *tallies;
	struct gate gate;
	struct all_roofs all_roofs;
};

struct cached_roof {
	struct roof roof;
	int columns[ROOF_PARTS]; /* where its parts came from */
	bool is_from_previous_run;
	bool is_used;                  /* by a row other than a roof-only one */
	bool has_flops;                /* in one of those rows */
	struct buffer text;            /* its cells, each followed by a tab */
	size_t starts[ROOF_CELLS + 1]; /* of each, and then of the end */
};

/* A row that was the first with its roof, or the first of those with FLOPs. */
struct first_use {
	size_t roof;
	bool has_flops;
};

/* What a batch needs while it is worked on and collected. */
struct state {
	double *intensities, *rates; /* by row, in one allocation */
	size_t row_capacity;
	struct keyer keyer;
	struct map keys; /* a row's parts, which number the roofs */
	struct cached_roof *roofs;
	size_t roof_count, roof_capacity;
	struct first_use *uses; /* in this batch, in the order of its rows */
	size_t use_count, use_capacity;
	struct gate_batch verdicts;
};

/* Input that roofceil itself wrote, whose rows already have a roof */

static double
old_figure(const struct column_map *columns, const struct batch *batch, size_t row,
           enum output_column peak)
{
	return number_value(batch_try_number(batch, row, columns->existing[peak]));
}

/* If the row's device is custom, takes its peaks from the row: no catalogue has them. */
static bool
take_custom_roof(const struct column_map *columns, const struct batch *batch, size_t row,
                 struct roof *roof)
{
	if (!columns->is_own_output ||
	    !span_is(batch_cell(batch, row, columns->existing[HARDWARE]), CUSTOM_DEVICE))
		return false;
	*roof = (struct roof){.tflops = old_figure(columns, batch, row, PEAK_TFLOPS),
	                      .gbps = old_figure(columns, batch, row, PEAK_GBPS)};
	return !(roof->tflops <= 0 || roof->gbps <= 0);
}

/* The fp16 of fp16/dram. */
static struct span
precision_of(struct span roof)
{
	struct span precision = roof;

	span_split(&roof, '/', &precision);
	return precision;
}

static bool
is_chosen_by_option(const struct roof_rules *rules, const struct roof *roof,
                    enum output_column peak, struct span old_name)
{
	const struct ceiling *ceiling = peak == PEAK_TFLOPS ? roof->compute : roof->memory;
	bool is_other_device = roof->problems[ROOF_HARDWARE] != NULL;

	if (peak == PEAK_TFLOPS && rules->peak_tflops)
		return true;
	if (peak == PEAK_TFLOPS &&
	    !span_equal(precision_of(old_name), precision_of(span_of(roof->name))))
		return rules->precision != NULL;
	return is_other_device || rules->multiplies_devices || ceiling->origin == FROM_OPTION;
}

/* Rejects a changed peak, or warns of a changed precision, unless an option chose the figure. */
static void
check_old_peaks(const struct pass *pass, struct batch *batch, size_t row, const struct roof *roof)
{
	const struct column_map *columns = &pass->columns;

	for (enum output_column peak = PEAK_TFLOPS; peak <= PEAK_GBPS; peak++) {
		double old = old_figure(columns, batch, row, peak);
		double now = peak == PEAK_TFLOPS ? roof->tflops : roof->gbps;
		struct span old_name = batch_cell(batch, row, columns->existing[ROOF]);

		/* The margin is for peaks that --digits rounded. */
		if (!(fabs(old - now) > now / 100) ||
		    is_chosen_by_option(pass->rules, roof, peak, old_name))
			continue;
		if (peak == PEAK_GBPS || span_is(old_name, roof->name))
			batch_reject(batch, row, columns->existing[peak],
			             "%s would become %s; give the earlier run's options, such as "
			             "--devices, again, or --devices 1 for the device's own figure",
			             number_text(old, 0).text, number_text(now, 0).text);
		else
			batch_warn(
			    batch, row, columns->existing[peak], &pass->tallies->changed,
			    "the roof %s becomes %s; to keep it, give the earlier run's -p again",
			    excerpt(old_name).text, roof->name);
	}
}

/* Whether the row is one that an earlier --all-roofs appended. */
static inline bool
is_roof_only_row(const struct column_map *columns, const struct batch *batch, size_t row)
{
	size_t length = batch->columns - 1; /* of the tabs */

	if (!columns->is_own_output)
		return false;
	for (int i = 0; i < ROOF_CELLS; i++)
		length += batch_cell(batch, row, columns->existing[i]).length;
	return batch_cells(batch, row, 0, (int)batch->columns).length == length &&
	       batch_cell(batch, row, columns->existing[ROOF]).length > 0;
}

/* Rows */

static struct cached_roof
prepare_roof(const struct pass *pass, const struct batch *batch, size_t row)
{
	struct cached_roof cached = {0};
	struct roof_request request =
	    column_map_request(&pass->columns, batch, row, cached.columns);

	cached.is_from_previous_run = !pass->options->chooses_roof &&
	                              take_custom_roof(&pass->columns, batch, row, &cached.roof);
	if (!cached.is_from_previous_run)
		cached.roof = roof_choose(pass->rules, &request);
	struct writer scratch = {.digits = batch->out.digits};

	for (int column = 0; column < ROOF_CELLS; column++) {
		/* Each is quoted as if it began its row, since it may. */
		scratch.row_start = scratch.text.length;
		/* Under --lenient, a name that is not known stays as it was. */
		if (cached.is_from_previous_run || (column == HARDWARE && !cached.roof.device))
			writer_text(&scratch, batch_optional_cell(batch, row,
			                                          pass->columns.existing[column]));
		else
			column_write_roof_cell(&scratch, &cached.roof, column);
		cached.starts[column + 1] = scratch.text.length;
	}
	cached.text = scratch.text;
	return cached;
}

static inline struct span
roof_cells(const struct cached_roof *roof, int first, int last)
{
	return span_between(roof->text.text + roof->starts[first],
	                    roof->text.text + roof->starts[last + 1] - 1);
}

static void
forget_roofs(struct state *state)
{
	for (size_t i = 0; i < state->roof_count; i++) {
		roof_free(&state->roofs[i].roof);
		buffer_free(&state->roofs[i].text);
	}
	state->roof_count = 0;
	map_clear(&state->keys);
}

static void
report_problems(const struct pass *pass, struct batch *batch, size_t row,
                const struct cached_roof *cached, bool has_flops)
{
	char *const *problems = cached->roof.problems;
	const int *columns = cached->columns;

	if (problems[ROOF_HARDWARE] && !cached->roof.device)
		batch_reject(batch, row, columns[ROOF_HARDWARE], "%s%s", problems[ROOF_HARDWARE],
		             pass->columns.has_times ? TIMERANK_ADVICE : "");
	else if (problems[ROOF_HARDWARE])
		batch_warn(batch, row, columns[ROOF_HARDWARE],
		           cached->roof.replaces_unknown ? &pass->tallies->replaced
		                                         : &pass->tallies->overruled,
		           "%s", problems[ROOF_HARDWARE]);
	if (problems[ROOF_PRECISION] && has_flops)
		batch_reject(batch, row, columns[ROOF_PRECISION], "%s", problems[ROOF_PRECISION]);
	else if (problems[ROOF_LEVEL])
		batch_warn(batch, row, columns[ROOF_LEVEL], &pass->tallies->no_level, "%s",
		           problems[ROOF_LEVEL]);
}

/* A row of CrayPat's is one rank, and of Advisor's one thread, unless its flop was multiplied. */
static void
refuse_one_rank(const struct column_map *columns, struct batch *batch, size_t row,
                const struct device *device)
{
	struct span flop = batch_cell(batch, row, columns->flop);

	if (!device || device->from_file || strcmp(device->preset, CUSTOM_DEVICE) == 0 ||
	    !flop.length || !(number_value(batch_try_number(batch, row, columns->ranks)) > 1))
		return;
	for (size_t i = 0; i < LENGTH(columns->rank_flop); i++)
		if (span_equal(flop, batch_optional_cell(batch, row, columns->rank_flop[i]))) {
			batch_reject(
			    batch, row, columns->ranks,
			    "this row is one rank or thread, and %s is a whole processor; give "
			    "--ranks N, the number that share one",
			    device->preset);
			return;
		}
}

static void
note_first_use(const struct pass *pass, struct batch *batch, struct state *state, size_t row,
               struct cached_roof *cached, bool has_flops)
{
	const bool is_due[ROOF_PARTS] = {
	    [ROOF_HARDWARE] = !cached->is_used, [ROOF_PRECISION] = has_flops};

	for (enum roof_part part = 0; part < ROOF_PARTS; part++)
		if (is_due[part] && cached->roof.assumptions[part])
			batch_warn(batch, row, NO_COLUMN, &pass->tallies->assumed[part], "%s",
			           cached->roof.assumptions[part]);
	cached->is_used = true;
	cached->has_flops = has_flops;
	APPEND(state->uses, state->use_count, state->use_capacity,
	       (struct first_use){(size_t)(cached - state->roofs), has_flops});
}

static void
count_suspect_row(const struct pass *pass, struct batch *batch, size_t row,
                  struct measurement measured, struct efficiency efficiency)
{
	/* A row that is exactly on the roof can come out a rounding error above it. */
	double usual = measured.intensity > 0 || !pass->columns.has_calls
	                   ? 100 * (1 + PERCENT_NOISE)
	                   : MOST_CACHED_PERCENT;

	if (UNLIKELY(efficiency.percent > usual))
		batch_count(batch, row, &pass->tallies->above);
	else if (UNLIKELY(isnan(measurement_intensity(measured))) && !pass->columns.has_calls)
		batch_count(batch, row, &pass->tallies->no_intensity);
	else if (UNLIKELY((measured.intensity > 0 ? measured.tflops : measured.gbps) < 0))
		batch_count(batch, row, &pass->tallies->negative);
}

static void
write_row(const struct pass *pass, struct batch *batch, size_t row, const struct cached_roof *roof,
          struct efficiency efficiency)
{
	const struct plan_part *part = pass->columns.plan.parts,
	                       *end = part + pass->columns.plan.part_count;
	struct writer *out = &batch->out;

	for (; part < end; part++) {
		if (part->copied) {
			batch_write_cells(out, batch, row, part->first, part->copied);
		} else if (part->first < ROOF_CELLS) {
			int count = pass->adjacent[part->first];

			writer_verbatim(out, roof_cells(roof, part->first, part->first + count));
			part += count;
		} else if (part->first == BOUND) {
			writer_verbatim(out, bound_name(efficiency.bound));
		} else if (part->first == PERCENT) {
			writer_real(out, efficiency.percent);
		} else if (efficiency.bound == BOUND_COMPUTE) {
			writer_verbatim(out, roof_cells(roof, PEAK_TFLOPS, PEAK_TFLOPS));
		} else {
			writer_real(out, efficiency.ceiling_tflops);
		}
	}
	writer_end_row(out);
}

/* Returns the number of each row's roof. */
static const size_t *
start_batch(const struct pass *pass, struct batch *batch, struct state *state)
{
	size_t rows = batch->rows;

	if (!state->intensities)
		state->keyer = column_map_keyer(&pass->columns);
	state->intensities =
	    reserve(state->intensities, &state->row_capacity, 2 * rows + 1, sizeof(double));
	state->rates = state->intensities + rows;
	batch_reals(batch, pass->columns.inputs[INTENSITY], state->intensities);
	batch_reals(batch, pass->columns.inputs[TFLOPS], state->rates);
	if (!isnan(pass->gate.minimum_percent))
		gate_start(&pass->gate, &state->verdicts, batch);
	if (state->roof_count > MOST_CACHED_ROOFS)
		forget_roofs(state);
	state->use_count = 0;
	state->keyer.context = batch;
	return keyer_number_rows(&state->keyer, batch, &state->keys);
}

static ALWAYS_INLINE void
place_row(const struct pass *pass, struct batch *batch, struct state *state, size_t row,
          struct cached_roof *roof)
{
	struct measurement measured = {state->intensities[row], state->rates[row], NAN};
	bool has_flops = measured.intensity > 0;

	if (!has_flops)
		measured.gbps = batch_real(batch, row, pass->columns.inputs[GBPS]);
	if (UNLIKELY(!roof->is_used || has_flops > roof->has_flops))
		note_first_use(pass, batch, state, row, roof, has_flops);
	report_problems(pass, batch, row, roof, has_flops);
	if (UNLIKELY(pass->columns.ranks != NO_COLUMN))
		refuse_one_rank(&pass->columns, batch, row, roof->roof.device);
	struct efficiency efficiency = roof_evaluate(&roof->roof, measured);

	if (UNLIKELY(pass->columns.is_own_output))
		check_old_peaks(pass, batch, row, &roof->roof);
	count_suspect_row(pass, batch, row, measured, efficiency);
	if (!isnan(pass->gate.minimum_percent))
		gate_check(&pass->gate, &state->verdicts, batch, row, efficiency.percent,
		           measured.tflops / roof->roof.tflops);
	write_row(pass, batch, row, roof, efficiency);
}

static void
work(const void *context, struct batch *batch, void *batch_state)
{
	const struct pass *pass = context;
	struct state *state = batch_state;
	const size_t *numbers = start_batch(pass, batch, state);

	for (size_t row = 0; row < batch->good_rows; row++) {
		if (UNLIKELY(numbers[row] == state->roof_count))
			APPEND(state->roofs, state->roof_count, state->roof_capacity,
			       prepare_roof(pass, batch, row));
		if (UNLIKELY(is_roof_only_row(&pass->columns, batch, row))) {
			batch_write_cells(&batch->out, batch, row, 0, (int)batch->columns);
			writer_end_row(&batch->out);
		} else {
			place_row(pass, batch, state, row, &state->roofs[numbers[row]]);
		}
	}
}

static void
collect(void *context, struct batch *batch, void *batch_state)
{
	struct pass *pass = context;
	const struct state *state = batch_state;

	gate_collect(&pass->gate, &state->verdicts);
	if (!pass->options->all_roofs)
		return;
	for (size_t i = 0; i < state->use_count; i++)
		all_roofs_note_roof(&pass->all_roofs, &state->roofs[state->uses[i].roof].roof,
		                    state->uses[i].has_flops);
	for (size_t row = 0; row < batch->rows; row++)
		if (is_roof_only_row(&pass->columns, batch, row))
			all_roofs_note_earlier_row(&pass->all_roofs, batch, row);
}

static void
release(void *batch_state)
{
	struct state *state = batch_state;

	forget_roofs(state);
	map_free(&state->keys);
	keyer_free(&state->keyer);
	free(state->roofs);
	free(state->uses);
	free(state->intensities);
	gate_batch_free(&state->verdicts);
}

static void
find_adjacent(struct pass *pass)
{
	for (size_t i = pass->columns.plan.part_count - 1; i > 0; i--) {
		struct plan_part left = pass->columns.plan.parts[i - 1],
		                 right = pass->columns.plan.parts[i];

		if (!left.copied && !right.copied && right.first < ROOF_CELLS &&
		    right.first == left.first + 1)
			pass->adjacent[left.first] = pass->adjacent[right.first] + 1;
	}
}

static void
pass_units_on(const struct pass *pass, const struct table *table)
{
	const struct plan *plan = &pass->columns.plan;
	struct names units = {0};

	for (const struct plan_part *part = plan->parts; part < plan->parts + plan->part_count;
	     part++)
		for (int i = 0; i < MAX(part->copied, 1); i++)
			names_add(&units,
			          part->copied ? table_unit(table, part->first + i) : span_of(""));
	writer_units(pass->writer, &units);
	names_free(&units);
}

void
rows_run(struct filter *filter, const struct roof_rules *rules, const struct rows_options *options)
{
	struct tallies tallies = {
	    .no_intensity = {"row has no usable intensity, and so no ceiling",
	                     "rows have no usable intensity, and so no ceiling"},
	    .negative = {"row has a negative rate", "rows have a negative rate"},
	    .above = {"row is above the roof, so check its units, precision and device",
	              "rows are above the roof, so check their units, precision and device"},
	    .overruled = {"row named other hardware", "rows named other hardware"},
	    .no_level = {"row has no memory ceiling", "rows have no memory ceiling"},
	};
	struct table *table = filter_table(filter);
	struct pass pass = {rules, options, column_map_new(table, rules), .tallies = &tallies,
	                    .gate = {options->fail_below, table_header(table)}};

	if (!isnan(options->fail_below))
		rows_select(table, ROWS_ALL, NULL);
	find_adjacent(&pass);
	pass.writer = filter_writer(filter, &pass.columns.plan.header);
	pass.all_roofs = (struct all_roofs){&pass.columns, pass.writer};
	pass_units_on(&pass, table);
	table_run(table, &(struct table_job){work, collect, release, &pass, sizeof(struct state),
	                                     pass.writer, .live = true});
	if (options->all_roofs)
		all_roofs_finish(&pass.all_roofs, rules);
	if (!isnan(options->fail_below))
		gate_finish(&pass.gate, filter);
	tally_report();
	plan_free(&pass.columns.plan);
}
