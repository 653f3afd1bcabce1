/* polyfit's table of coefficients: the fitted curves alone, each over the range of its points. */
#include <float.h>
#include <stdio.h>

#include "layout/palette.h"
#include "plots/fit/figure.h"
#include "plots/kinds.h"

struct drawing {
	struct fit_figure fits;
	int degree;
	int coefficients[MOST_DEGREE + 1], x_min, x_max, sigma, r2, count; /* columns */
	enum swatch swatch; /* without colour, a marker at its end tells one curve from another */
	struct tally blurred;
};

/* A table that someone wrote by hand may give no range, and then --xrange must. */
static int
find_end(const struct plot *plot, const char *name, double given)
{
	int column = table_find(plot->table, name);

	if (column == NO_COLUMN && isnan(given))
		die_at(table_place(plot->table), "there is no column %s; add it, or give --xrange",
		       name);
	return column;
}

static void
bind_columns(struct drawing *drawing, const struct plot *plot)
{
	drawing->coefficients[0] = table_require(plot->table, "c0");
	for (; drawing->degree < MOST_DEGREE; drawing->degree++) {
		char name[16];

		snprintf(name, sizeof name, "c%d", drawing->degree + 1);
		drawing->coefficients[drawing->degree + 1] = table_find(plot->table, name);
		if (drawing->coefficients[drawing->degree + 1] == NO_COLUMN)
			break;
	}
	drawing->x_min = find_end(plot, "x_min", plot->settings->x_range.low);
	drawing->x_max = find_end(plot, "x_max", plot->settings->x_range.high);
	drawing->sigma = table_find(plot->table, "sigma");
	drawing->r2 = table_find(plot->table, "r2");
	drawing->count = table_find(plot->table, "n");
}

static double
read_end(struct batch *batch, size_t row, int column, double given)
{
	return column == NO_COLUMN ? given : batch_real(batch, row, column);
}

/* Returns whether the row can be drawn. */
static bool
read_equation(struct drawing *drawing, struct batch *batch, size_t row, struct equation *equation,
              double *coefficients)
{
	struct plot *plot = drawing->fits.plot;

	*equation = (struct equation){coefficients, drawing->degree};
	equation->scale = fit_figure_scale(&drawing->fits, batch, row);
	equation->x_min = read_end(batch, row, drawing->x_min, plot->settings->x_range.low);
	equation->x_max = read_end(batch, row, drawing->x_max, plot->settings->x_range.high);
	equation->sigma = batch_real(batch, row, drawing->sigma);
	equation->r2 = batch_real(batch, row, drawing->r2);
	equation->count = batch_real(batch, row, drawing->count);
	for (int power = 0; power <= drawing->degree; power++) {
		coefficients[power] = batch_real(batch, row, drawing->coefficients[power]);
		if (batch_has_failed(batch, row) ||
		    !plot_can_draw(plot, batch, row, coefficients[power], false))
			return false;
	}
	return equation->scale != FIT_SCALES &&
	       plot_can_draw(plot, batch, row, equation->x_min, equation->scale & FIT_LOG_X) &&
	       plot_can_draw(plot, batch, row, equation->x_max, equation->scale & FIT_LOG_X);
}

static struct curve
trace_equation(struct figure *figure, const struct equation *equation)
{
	struct point points[FIT_TRACE_POINTS];
	size_t count = equation->degree > 1 ? FIT_TRACE_POINTS : 2;

	for (size_t i = 0; i < count; i++) {
		double fraction = (double)i / (double)(count - 1);

		points[i] = (struct point){equation_x_along(equation, fraction),
		                           equation_y_along(equation, fraction)};
	}
	return fit_trace_curve(figure, points, count, equation->scale);
}

static void
add_row(struct drawing *drawing, struct batch *batch, size_t row)
{
	struct fit_figure *fits = &drawing->fits;
	double coefficients[MOST_DEGREE + 1];
	struct equation equation;
	struct buffer label = {0};

	if (!read_equation(drawing, batch, row, &equation, coefficients))
		return;
	struct curve curve = trace_equation(&fits->figure, &equation);

	if (!plot_can_draw(fits->plot, batch, row, curve.count ? 1 : NAN, false))
		return;
	struct fit_slot slot = fit_figure_slot(fits, batch, row, equation.scale);
	struct panel *panel = fits->figure.panels[slot.panel];
	size_t series = fits->x_name > 0 ? slot.group : panel->curve_count;

	if (equation_cancellation(&equation) * DBL_EPSILON > 0.01)
		batch_count(batch, row, &drawing->blurred);
	curve.look = palette_look(series);
	panel_add_curve(panel, curve);
	if (drawing->swatch == SWATCH_LINE_AND_MARKER) {
		struct point end = curve.points[curve.count - 1];

		panel_add_dot(panel, (struct dot){end.x, end.y, curve.look});
	}
	equation_add_label(&label, &equation);
	fit_figure_add(fits, (struct fit_caption){slot, curve.look, drawing->swatch,
	                                          figure_take(&fits->figure, &label)});
}

static void
draw_curves(struct plot *plot)
{
	struct drawing drawing = {
	    .swatch = plot->can.colour ? SWATCH_LINE : SWATCH_LINE_AND_MARKER,
	    .blurred = {
	        "curve is lost in the rounding of its coefficients; use polyfit --points",
	        "curves are lost in the rounding of their coefficients; use polyfit --points"}};
	struct batch *batch;

	fit_figure_start(&drawing.fits, plot);
	bind_columns(&drawing, plot);
	while ((batch = table_next(plot->table)))
		for (size_t row = 0; row < batch->rows; row++)
			add_row(&drawing, batch, row);
	plot_require_marks(plot, drawing.fits.caption_count,
	                   "a fit; polyfit --points gives the points");
	tally_report();
	fit_figure_finish(&drawing.fits, drawing.swatch);
}

const struct plot_kind curves_kind = {"curves", "x_name y_name c0", "series-order", draw_curves};
