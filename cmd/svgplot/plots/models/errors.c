/* The error on each held-out application, with a line for each model. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "number/median.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/models/outcomes.h"
#include "plots/ranked.h"

enum { MOST_MODELS = 500 };

static void
describe_error(const void *context, const struct dot *dot, struct buffer *tooltip)
{
	const struct outcomes *outcomes = context;
	const struct outcome *outcome = &outcomes->items[dot->id];

	if (groups_are_named(&outcomes->methods))
		buffer_format(tooltip, "%s, ", outcomes->methods.keys[outcome->method].text);
	buffer_format(tooltip, "median error factor %s", number_text(outcome->value, 4).text);
}

/* The methods by their median over applications, best first: a new array. */
static struct ranked *
rank_methods(const struct outcomes *outcomes)
{
	size_t methods = outcomes->methods.count;
	struct ranked *standings = allocate(methods, sizeof *standings);
	double *factors = allocate(outcomes->count, sizeof *factors);

	for (size_t method = 0; method < methods; method++) {
		size_t count = 0;

		for (size_t i = 0; i < outcomes->count; i++)
			if (outcomes->items[i].method == method)
				factors[count++] = outcomes->items[i].value;
		standings[method] = (struct ranked){median_of(factors, count), method};
	}
	ranked_sort_rising(standings, methods);
	free(factors);
	return standings;
}

static void
shade_line(struct figure *figure, double line)
{
	const struct point corners[] = {
	    {1e-300, line - 0.5}, {1e300, line - 0.5}, {1e300, line + 0.5}, {1e-300, line + 0.5}};

	panel_add_curve(
	    figure->panels[0],
	    (struct curve){
	        figure_copy_points(figure, corners, 4), 4, {GREY}, .loose = true, .filled = true});
}

/* Adds a line of the plot for each method, with its median.  Returns each method's line. */
static size_t *
add_method_lines(struct figure *figure, const struct outcomes *outcomes,
                 const struct ranked *standings, double limit)
{
	const char **names = groups_names(figure, &outcomes->methods);
	size_t *lines = arena_allocate(&figure->arena, outcomes->methods.count * sizeof *lines);
	struct panel *panel = figure->panels[0];

	for (size_t line = 0; line < outcomes->methods.count; line++) {
		struct point *ends = figure_points(figure, 2);
		double median = fmin(standings[line].value, limit);
		const char *name = arena_format(
		    &figure->arena, "%s: %s",
		    groups_are_named(&outcomes->methods) ? names[standings[line].position]
		                                         : "Median",
		    notation_value(&figure->arena, standings[line].value));

		lines[standings[line].position] = figure_add_category(figure, &panel->y, name);
		ends[0] = (struct point){median, (double)line - 0.42};
		ends[1] = (struct point){median, (double)line + 0.42};
		panel_add_curve(panel, (struct curve){ends, 2, {INK}, .loose = true});
		if (line % 2)
			shade_line(figure, (double)line);
	}
	return lines;
}

/* Each application has its own height in a line, so that equal errors do not hide each other. */
static double
lane_of(const struct outcomes *outcomes, size_t index)
{
	return 0.6 *
	       (((double)outcomes->items[index].app + 0.5) / (double)outcomes->apps.count - 0.5);
}

static void
draw_errors(struct plot *plot)
{
	struct outcomes outcomes = {0};
	struct figure figure = {.title = "Error on the held-out application, best model first",
	                        .describe = describe_error,
	                        .context = &outcomes};
	struct panel *panel = figure_add_panel(&figure, NULL);
	size_t far_out = 0;

	outcomes_read(plot, &figure, &outcomes, NO_COLUMN,
	              table_require(plot->table, "median_factor"));
	plot_require_marks(plot, outcomes.count, "a positive median_factor");
	if (outcomes.methods.count > MOST_MODELS)
		die("%zu models would each need a line, and a picture holds at most %d; pick some "
		    "with csvderive -w",
		    outcomes.methods.count, MOST_MODELS);
	struct ranked *standings = rank_methods(&outcomes);
	double limit = FAR_OUT * standings[(outcomes.methods.count - 1) / 2].value;

	panel->x = (struct axis){AXIS_LOG, "Median error factor (1 is exact, 2 is double or half)"};
	panel->y = (struct axis){AXIS_CATEGORY, .pitch = 42};
	axis_hold(&panel->x, 1);
	size_t *lines = add_method_lines(&figure, &outcomes, standings, limit);

	for (size_t i = 0; i < outcomes.count; i++) {
		double shown = fmin(outcomes.items[i].value, limit);
		struct dot dot = outcomes_dot(&outcomes, i, shown);

		dot.x = shown;
		dot.y = (double)lines[outcomes.items[i].method] + lane_of(&outcomes, i);
		far_out += dot.look.hollow;
		panel_add_dot(panel, dot);
	}
	const char *key = "Median of the applications, which also follows each name";

	outcomes_explain(&figure, &outcomes, (struct entry){key, SWATCH_TICK, {INK}}, far_out);
	plot_save(plot, &figure, NULL);
	free(standings);
	outcomes_free(&outcomes);
}

const struct plot_kind errors_kind = {"errors", "median_factor", "series-order", draw_errors};
