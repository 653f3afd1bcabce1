#include "previous_run.h"

#include <stdlib.h>

#include "base/memory.h"

static double
old_figure(const struct column_map *columns, const struct batch *batch, size_t row,
           enum output_column peak)
{
	return number_value(batch_try_number(batch, row, columns->existing[peak]));
}

bool
previous_custom_roof(const struct column_map *columns, const struct batch *batch, size_t row,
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

void
previous_check_peaks(const struct column_map *columns, const struct roof_rules *rules,
                     struct batch *batch, size_t row, const struct roof *roof,
                     struct tally *changed)
{
	for (enum output_column peak = PEAK_TFLOPS; peak <= PEAK_GBPS; peak++) {
		double old = old_figure(columns, batch, row, peak);
		double now = peak == PEAK_TFLOPS ? roof->tflops : roof->gbps;
		struct span old_name = batch_cell(batch, row, columns->existing[ROOF]);

		/* The margin is for peaks that --digits rounded. */
		if (!(fabs(old - now) > now / 100) ||
		    is_chosen_by_option(rules, roof, peak, old_name))
			continue;
		if (peak == PEAK_GBPS || span_is(old_name, roof->name))
			batch_reject(batch, row, columns->existing[peak],
			             "%s would become %s; give the earlier run's options, such as "
			             "--devices, again, or --devices 1 for the device's own figure",
			             number_text(old, 0).text, number_text(now, 0).text);
		else
			batch_warn(
			    batch, row, columns->existing[peak], changed,
			    "the roof %s becomes %s; to keep it, give the earlier run's -p again",
			    excerpt(old_name).text, roof->name);
	}
}

bool
previous_has_only_roof_cells(const struct column_map *columns, const struct batch *batch,
                             size_t row)
{
	size_t length = batch->columns - 1; /* of the tabs */

	for (int i = 0; i < ROOF_CELLS; i++)
		length += batch_cell(batch, row, columns->existing[i]).length;
	return batch_cells(batch, row, 0, (int)batch->columns).length == length &&
	       batch_cell(batch, row, columns->existing[ROOF]).length > 0;
}

/* A new string. */
static char *
key_of(struct span hardware, struct span roof)
{
	return string_format("%.*s\t%.*s", SPAN_ARGS(hardware), SPAN_ARGS(roof));
}

void
previous_add_roof_only_row(struct map *set, const struct column_map *columns,
                           const struct batch *batch, size_t row)
{
	char *key = key_of(batch_cell(batch, row, columns->existing[HARDWARE]),
	                   batch_cell(batch, row, columns->existing[ROOF]));

	map_add(set, span_of(key));
	free(key);
}

bool
previous_has_roof_only_row(const struct map *set, const struct roof *roof)
{
	char *key = key_of(span_of(roof->device->preset), span_of(roof->name));
	bool found = map_find(set, span_of(key)) != MAP_ABSENT;

	free(key);
	return found;
}
