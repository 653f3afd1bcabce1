/* roofprobe --sweep: bandwidth against working set, where each cache is a step of a staircase. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/kinds.h"

struct sample {
	size_t kernel;
	struct point at;
};

struct samples {
	struct sample *items;
	size_t count, capacity;
	struct map kernels;
};

static void
read_samples(struct plot *plot, struct samples *samples)
{
	int bytes = table_require(plot->table, "working_set_bytes");
	int kernel = table_require(plot->table, "kernel");
	int gbps = table_require(plot->table, "gbps");

	for (struct batch *batch; (batch = table_next(plot->table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct point at = {batch_real(batch, row, bytes),
			                   batch_real(batch, row, gbps)};

			if (plot_can_draw(plot, batch, row, at.x, true) &&
			    plot_can_draw(plot, batch, row, at.y, true))
				APPEND(samples->items, samples->count, samples->capacity,
				       (struct sample){map_add(&samples->kernels,
				                               batch_cell(batch, row, kernel)),
				                       at});
		}
	}
}

static int
compare_samples(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;

	if (a->kernel != b->kernel)
		return a->kernel < b->kernel ? -1 : 1;
	if (a->at.x != b->at.x)
		return a->at.x < b->at.x ? -1 : 1;
	return COMPARE(b->at.y, a->at.y);
}

/* Where several runs have the same size, the line goes through the best, which is sorted first. */
static void
add_line(struct figure *figure, struct panel *panel, const struct sample *samples, size_t count,
         const char *name, struct look look)
{
	struct point *points = figure_points(figure, count);
	struct curve curve = {points, .look = look};

	for (size_t i = 0; i < count; i++) {
		if (i == 0 || samples[i].at.x != samples[i - 1].at.x)
			points[curve.count++] = samples[i].at;
		panel_add_dot(panel,
		              (struct dot){samples[i].at.x, samples[i].at.y, curve.look, name});
	}
	panel_add_curve(panel, curve);
}

static void
draw_sweep(struct plot *plot)
{
	struct samples samples = {0};
	struct figure figure = {.title = "Bandwidth by working set"};
	struct panel *panel = figure_add_panel(&figure, NULL);

	read_samples(plot, &samples);
	plot_require_marks(plot, samples.count, "a positive working_set_bytes and gbps");
	if (samples.count > 1)
		qsort(samples.items, samples.count, sizeof *samples.items, compare_samples);
	const size_t *places =
	    groups_places(&figure, &samples.kernels, &plot->settings->series_order);

	panel->x = (struct axis){AXIS_LOG, "Working set", .ticks = TICKS_BYTES};
	panel->y = (struct axis){AXIS_LOG, "Bandwidth (GB/s)"};
	for (size_t first = 0, end = 0; first < samples.count; first = end) {
		size_t kernel = samples.items[first].kernel;

		while (end < samples.count && samples.items[end].kernel == kernel)
			end++;
		add_line(&figure, panel, samples.items + first, end - first,
		         samples.kernels.keys[kernel].text, palette_look(places[kernel]));
	}
	groups_add_legend(&figure, &samples.kernels, places, NULL, "kernel",
	                  SWATCH_LINE_AND_MARKER);
	plot_save(plot, &figure, NULL);
	free(samples.items);
	map_free(&samples.kernels);
}

const struct plot_kind sweep_kind = {"sweep", "working_set_bytes kernel gbps", "series-order",
                                     draw_sweep};
