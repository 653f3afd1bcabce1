/*
 * A label goes on its fit's first row, which only a pass in input order can find.  So batches are
 * written as they are collected until every label is out, and by the workers from then on.
 */
#include "points.h"

#include <stdlib.h>

#include "base/memory.h"
#include "report.h"
#include "solve_all.h"

#define POINT_COLUMNS "x_name,y_name,x,y,fit,residual,fit_label"

struct drawn_fit {
	struct curve curve;
	char *label; /* NULL once it is written */
};

struct pass {
	const struct fits *fits;
	const struct binding *binding;
	struct drawn_fit *drawn;
	size_t labels_left; /* workers read it while a batch is collected */
};

struct state {
	struct keyer keyer;
	struct map keys;
	const size_t *key_numbers; /* by row */
	bool written;
};

static char *
label_of(const struct fit *fit, const struct solution *solution, enum fit_scale scale)
{
	struct equation equation = {
	    solution->coefficients,  fit->sums.degree, scale,        number_value(fit->low),
	    number_value(fit->high), solution->sigma,  solution->r2, (double)fit->sums.count};
	struct buffer text = {0};

	if (solution->outcome == SOLVED)
		equation_add_label(&text, &equation);
	else if (solution->outcome == TOO_WIDE)
		buffer_format(&text, "no fit: x spans too much, n = %.0f", equation.count);
	else
		buffer_format(&text, "no fit: %d distinct x, n = %.0f", solution->distinct,
		              equation.count);
	return buffer_string(&text);
}

static void
keep_fit(void *context, size_t index, const struct solution *solution, struct curve curve)
{
	struct pass *pass = context;
	const struct fit *fit = fits_item(pass->fits, index);

	pass->drawn[index].curve = curve;
	if (fit->sums.count) {
		pass->drawn[index].label = label_of(fit, solution, pass->fits->model->scale);
		pass->labels_left++;
	}
}

static bool
can_fit(struct number value, bool logarithmic)
{
	return number_is_present(value) && (!logarithmic || number_value(value) > 0);
}

/* A double is too coarse to tell a timestamp in nanoseconds from its fit. */
static double
residual_of(struct number y, struct pair fit)
{
	bool is_huge = y.kind == NUMBER_INTEGER && fabs((double)y.integer) >= 0x1p53;

	return is_huge ? pair_difference(y, fit.high).high - fit.low : number_value(y) - fit.high;
}

static void
write_point(const struct pass *pass, struct writer *out, size_t index, struct number x,
            struct number y)
{
	const struct model *model = pass->fits->model;
	const struct drawn_fit *drawn = &pass->drawn[index];
	struct pair fit = curve_at(&drawn->curve, scale_apply(x, model->scale & FIT_LOG_X));

	if (model->scale & FIT_LOG_Y)
		fit = (struct pair){elementary_pow(10, fit.high)};
	fits_write_group(pass->fits, index, out);
	writer_string(out, model->x.items[index % model->x.count]);
	writer_string(out, model->y.items[0]);
	report_input(out, x);
	report_input(out, y);
	writer_real(out, fit.high);
	writer_real(out, residual_of(y, fit));
	writer_string(out, drawn->label ? drawn->label : "");
	if (model->scale != FIT_LINEAR)
		writer_string(out, fit_scale_names[model->scale]);
	writer_end_row(out);
}

/* Returns how many labels it wrote. */
static size_t
write_row(const struct pass *pass, struct batch *batch, size_t row, const struct state *state)
{
	const struct model *model = pass->fits->model;
	struct number y = binding_number(&pass->binding->y, batch, row);
	size_t group = map_find(&pass->fits->groups, state->keys.keys[state->key_numbers[row]]);
	size_t labels = 0;

	if (group == MAP_ABSENT) {
		batch_fail(batch, row, NO_COLUMN, "the file changed while it was being read");
		return 0;
	}
	for (size_t i = 0; can_fit(y, model->scale & FIT_LOG_Y) && i < model->x.count; i++) {
		struct number x = binding_number(&pass->binding->x[i], batch, row);
		size_t index = group * model->x.count + i;

		if (!can_fit(x, model->scale & FIT_LOG_X))
			continue;
		write_point(pass, &batch->out, index, x, y);
		if (pass->drawn[index].label) {
			free(pass->drawn[index].label);
			pass->drawn[index].label = NULL;
			labels++;
		}
	}
	return labels;
}

static void
work(const void *context, struct batch *batch, void *batch_state)
{
	const struct pass *pass = context;
	struct state *state = batch_state;

	if (!state->key_numbers)
		state->keyer = binding_keyer(pass->binding);
	map_clear(&state->keys);
	state->key_numbers = keyer_number_rows(&state->keyer, batch, &state->keys);
	state->written = __atomic_load_n(&pass->labels_left, __ATOMIC_ACQUIRE) == 0;
	for (size_t row = 0; state->written && row < batch->rows; row++)
		write_row(pass, batch, row, state);
}

static void
collect(void *context, struct batch *batch, void *batch_state)
{
	struct pass *pass = context;
	struct state *state = batch_state;
	size_t labels = 0;

	for (size_t row = 0; !state->written && row < batch->rows; row++)
		labels += write_row(pass, batch, row, state);
	__atomic_fetch_sub(&pass->labels_left, labels, __ATOMIC_RELEASE);
}

static void
release(void *batch_state)
{
	struct state *state = batch_state;

	keyer_free(&state->keyer);
	map_free(&state->keys);
}

static struct writer *
start_output(const struct model *model, struct filter *filter)
{
	struct names header = model_header(
	    model, model->scale == FIT_LINEAR ? POINT_COLUMNS : POINT_COLUMNS ",scale");
	struct writer *writer = filter_writer(filter, &header);

	names_free(&header);
	return writer;
}

void
points_write(const struct fits *fits, const struct binding *binding, struct filter *filter)
{
	struct pass pass = {fits, binding, allocate(fits->count, sizeof *pass.drawn)};

	solve_all(&(struct solve_job){fits, true, keep_fit, &pass}, (int)filter->input.threads);
	table_rewind(filter_table(filter));
	table_run(filter_table(filter),
	          &(struct table_job){work, collect, release, &pass, sizeof(struct state),
	                              start_output(fits->model, filter)});
	for (size_t i = 0; i < fits->count; i++) {
		curve_free(&pass.drawn[i].curve);
		free(pass.drawn[i].label);
	}
	free(pass.drawn);
}
