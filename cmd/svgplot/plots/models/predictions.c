/* Predicted against actual time, with a panel for each model. */
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/kinds.h"
#include "plots/models/outcomes.h"

#define BAND 2.0 /* the factor either side of the diagonal that is shaded */

static void
describe_prediction(const void *context, const struct dot *dot, struct buffer *tooltip)
{
	const struct outcomes *outcomes = context;
	const struct outcome *outcome = &outcomes->items[dot->id];

	if (outcomes->id_name)
		buffer_format(tooltip, "%s %s, ", outcomes->id_name, outcome->id);
	buffer_format(tooltip, "actual %s s, predicted %s s", number_text(outcome->actual, 4).text,
	              number_text(outcome->value, 4).text);
}

static double
clamp(double value, struct range range)
{
	return fmax(range.low, fmin(value, range.high));
}

/* What both axes hold: every actual time, and the predictions that are not far out. */
static struct range
time_range(const struct outcomes *outcomes)
{
	struct range actual = {INFINITY, 0}, range;

	for (size_t i = 0; i < outcomes->count; i++)
		actual = range_widen(actual, outcomes->items[i].actual);
	range = actual;
	for (size_t i = 0; i < outcomes->count; i++) {
		double value = outcomes->items[i].value;

		if (value >= actual.low / FAR_OUT && value <= actual.high * FAR_OUT)
			range = range_widen(range, value);
	}
	return range;
}

/* The diagonal and its band reach well past any frame, which cuts them off. */
static void
add_diagonal(struct figure *figure, struct panel *panel, struct range range)
{
	double low = fmax(range.low * 1e-12, 1e-300), high = fmin(range.high * 1e12, 1e300);
	const struct point corners[] = {{low, low / BAND}, {high, high / BAND}, {high, high * BAND},
	                                {low, low * BAND}, {low, low},          {high, high}};
	const struct point *points = figure_copy_points(figure, corners, LENGTH(corners));

	panel_add_curve(panel, (struct curve){points, 4, {GREY}, .loose = true, .filled = true});
	panel_add_curve(panel, (struct curve){points + 4, 2, {INK}, .width = 1, .loose = true});
}

static void
add_time_panels(struct figure *figure, const struct outcomes *outcomes, struct range range)
{
	const char **names = groups_names(figure, &outcomes->methods);

	for (size_t method = 0; method < outcomes->methods.count; method++) {
		struct panel *panel = figure_add_panel(
		    figure, groups_are_named(&outcomes->methods) ? names[method] : NULL);

		panel->aspect = 1;
		panel->x = (struct axis){AXIS_LOG, "Actual time (s)"};
		axis_hold(&panel->x, range.low);
		axis_hold(&panel->x, range.high);
		panel->y = panel->x;
		panel->y.label = "Predicted time (s)";
		add_diagonal(figure, panel, range);
	}
}

static void
draw_predictions(struct plot *plot)
{
	struct outcomes outcomes = {0};
	struct figure figure = {.title = "Predicted against actual run time",
	                        .share_x = true,
	                        .share_y = true,
	                        .describe = describe_prediction,
	                        .context = &outcomes};
	int actual = table_require(plot->table, "actual_s");
	size_t far_out = 0;

	outcomes_read(plot, &figure, &outcomes, actual, table_require(plot->table, "predicted_s"));
	plot_require_marks(plot, outcomes.count, "a positive actual_s and predicted_s");
	plot_require_panels(outcomes.methods.count, "models");
	struct range range = time_range(&outcomes);

	add_time_panels(&figure, &outcomes, range);
	for (size_t i = 0; i < outcomes.count; i++) {
		double shown = clamp(outcomes.items[i].value, range);
		struct dot dot = outcomes_dot(&outcomes, i, shown);

		dot.x = outcomes.items[i].actual;
		dot.y = shown;
		far_out += dot.look.hollow;
		panel_add_dot(figure.panels[outcomes.items[i].method], dot);
	}
	const char *key =
	    !plot->can.shade ? "Exact" : "Exact; the band around it is within a factor of 2";

	outcomes_explain(&figure, &outcomes, (struct entry){key, SWATCH_LINE, {INK}}, far_out);
	plot_save(plot, &figure, NULL);
	outcomes_free(&outcomes);
}

const struct plot_kind predictions_kind = {"predictions", "actual_s predicted_s", "series-order",
                                           draw_predictions};
