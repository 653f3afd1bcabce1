/* Reading roofceil's rows into samples and roofs. */
#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "measure/rows.h"
#include "plots/roofline/chart.h"
#include "schema/advice.h"
#include "schema/aliases.h"

enum { MOST_ROOFS = 2000 };

enum roof_cell { DEVICE, ROOF_NAME, PEAK_TFLOPS, PEAK_GBPS, ROOF_CELLS };

struct reader {
	struct chart *chart;
	int intensity, tflops, ceiling, label, pair, preset, time, pct;
	int roof_cells[ROOF_CELLS], groups[ROLES];
	struct map roof_keys;
	struct buffer key;
	bool wants_label;     /* no column names the points, and no row has been seen */
	size_t without_flops; /* rows */
	double all_time, time_left_out, time_without_flops;
	double time_with_pct, time_at_roof; /* of the rows without FLOPs */
	bool has_all_roofs;                 /* roofceil --all-roofs has added its rows */
	struct store store;
	double *reals;        /* a batch's intensities, and then its tflops */
	struct number *times; /* a batch's */
	size_t time_capacity;
	size_t real_capacity;
};

static int
find_role(const struct table *table, const char *chosen, const char *usual)
{
	if (chosen)
		return table_require(table, chosen);
	return columns_find_first(table_header(table), usual, table_place(table));
}

static int
require_from_roofceil(const struct table *table, const char *name)
{
	int column = table_find(table, name);

	if (column == NO_COLUMN)
		die_at(table_place(table),
		       "a roofline needs the column %s, as in the output of csvderive | roofceil",
		       name);
	return column;
}

/* --color is the family beside another series, and otherwise the series, with no family. */
static void
bind_colour(struct reader *reader, int column)
{
	int *series = &reader->groups[ROLE_SERIES], *family = &reader->groups[ROLE_FAMILY];

	if (reader->chart->settings->family)
		die_usage("--color and --family both pick a roofline's colours; give one");
	if (*series == NO_COLUMN)
		*series = column;
	*family = *series == column ? NO_COLUMN : column;
	reader->chart->color_role = *series == column ? ROLE_SERIES : ROLE_FAMILY;
}

static void
bind_columns(struct reader *reader)
{
	const struct plot_settings *settings = reader->chart->plot->settings;
	const struct table *table = reader->chart->plot->table;

	reader->intensity = table_find(table, "arithmetic_intensity");
	if (reader->intensity == NO_COLUMN)
		die_at(table_place(table), "%s", advice_for_intensity(reader->chart->plot->table));
	reader->ceiling = require_from_roofceil(table, "ceiling_tflops");
	reader->tflops = table_find(table, "tflops");
	reader->roof_cells[DEVICE] = find_role(table, NULL, "hardware_name hardware");
	reader->time = table_find(table, "time_us");
	reader->pct = table_find(table, "pct_of_ceiling");
	reader->preset = table_find(table, "hardware");
	reader->roof_cells[ROOF_NAME] = table_find(table, "roof");
	reader->roof_cells[PEAK_TFLOPS] = require_from_roofceil(table, "peak_tflops");
	reader->roof_cells[PEAK_GBPS] = require_from_roofceil(table, "peak_gbps");
	reader->groups[ROLE_SERIES] = find_role(table, settings->series, ALIASES_SERIES);
	/* The category that prof2tsv gives a call only repeats its operator. */
	if (!settings->series && table_find(table, "calls") != NO_COLUMN &&
	    reader->groups[ROLE_SERIES] == table_find(table, "category"))
		reader->groups[ROLE_SERIES] = NO_COLUMN;
	reader->groups[ROLE_FAMILY] =
	    find_role(table, reader->chart->settings->family, ALIASES_FAMILY);
	if (settings->color)
		bind_colour(reader, table_require(table, settings->color));
	reader->groups[ROLE_LEVEL] = table_find(table, "memory_level");
	reader->label = settings->label ? table_require(table, settings->label)
	                                : row_name_column(table_header(table));
	reader->pair = find_role(table, reader->chart->settings->pair, ALIASES_PAIR);
	reader->wants_label = reader->label == NO_COLUMN && reader->pair == NO_COLUMN;
	for (enum role role = 0; role < ROLES; role++)
		if (reader->groups[role] != NO_COLUMN)
			reader->chart->groupings[role].heading =
			    table_header(table)->items[reader->groups[role]];
}

/* Limits far past any machine's keep all later products and quotients finite. */
static double
read_peak(struct batch *batch, size_t row, int column)
{
	double peak = batch_real(batch, row, column);

	if (!(peak < 1e-30 || peak > 1e30))
		return peak;
	batch_reject(batch, row, column, "%s is no peak: it must be from 1e-30 to 1e30",
	             number_text(peak, 0).text);
	return NAN;
}

static void
add_roof(struct reader *reader, struct batch *batch, size_t row)
{
	struct chart *chart = reader->chart;
	struct span memory = batch_optional_cell(batch, row, reader->roof_cells[ROOF_NAME]),
	            compute;
	struct roof roof = {
	    map_add(&chart->devices, batch_optional_cell(batch, row, reader->roof_cells[DEVICE]))};

	if (chart->roof_count == MOST_ROOFS)
		batch_fail(batch, row, NO_COLUMN, "more than %d different roofs cannot be drawn",
		           MOST_ROOFS);
	span_split(&memory, '/', &compute);
	roof.compute = arena_copy(&chart->figure.arena, compute);
	roof.memory = arena_copy(&chart->figure.arena, memory);
	roof.preset = figure_copy(&chart->figure, batch_optional_cell(batch, row, reader->preset));
	roof.tflops = read_peak(batch, row, reader->roof_cells[PEAK_TFLOPS]);
	roof.gbps = read_peak(batch, row, reader->roof_cells[PEAK_GBPS]);
	APPEND(chart->roofs, chart->roof_count, chart->roof_capacity, roof);
}

static bool
has_roof_of_last_row(const struct reader *reader, const struct batch *batch, size_t row)
{
	for (enum roof_cell cell = 0; row > 0 && cell < ROOF_CELLS; cell++)
		if (!span_equal(batch_optional_cell(batch, row, reader->roof_cells[cell]),
		                batch_optional_cell(batch, row - 1, reader->roof_cells[cell])))
			return false;
	return row > 0;
}

static size_t
roof_of(struct reader *reader, struct batch *batch, size_t row)
{
	reader->key.length = 0;
	for (enum roof_cell cell = 0; cell < ROOF_CELLS; cell++) {
		buffer_add_span(&reader->key,
		                batch_optional_cell(batch, row, reader->roof_cells[cell]));
		buffer_add_byte(&reader->key, '\t');
	}
	size_t roof = map_add(&reader->roof_keys, buffer_span(&reader->key));

	if (roof == reader->chart->roof_count)
		add_roof(reader, batch, row);
	return roof;
}

/* roofceil --all-roofs adds such rows.  They have a roof, and no other cell is filled. */
static bool
is_bare_roof(const struct reader *reader, const struct batch *batch, size_t row)
{
	for (int column = 0; column < (int)batch->columns; column++) {
		bool of_roof = column == reader->preset;

		for (enum roof_cell cell = 0; cell < ROOF_CELLS; cell++)
			of_roof |= column == reader->roof_cells[cell];
		if (!of_roof && batch_cell(batch, row, column).length)
			return false;
	}
	return true;
}

static void
add_sample(struct reader *reader, const struct batch *batch, size_t row, struct sample sample)
{
	struct sample_text text = {batch_optional_cell(batch, row, reader->label),
	                           batch_optional_cell(batch, row, reader->pair)};

	for (enum role role = 0; role < ROLES; role++)
		if (reader->groups[role] != NO_COLUMN)
			text.groups[role] = batch_cell(batch, row, reader->groups[role]);
	store_add(&reader->store, sample, &text);
}

static void
count_without_flops(struct reader *reader, struct batch *batch, size_t row, double time)
{
	double pct = batch_real(batch, row, reader->pct);
	static struct tally left_out = {"row is not drawn: it has no FLOPs",
	                                "rows are not drawn: they have no FLOPs"};

	batch_count(batch, row, &left_out);
	reader->without_flops++;
	reader->time_without_flops += time;
	if (isfinite(pct)) {
		reader->time_with_pct += time;
		reader->time_at_roof += time * pct / 100;
	}
}

/* Such rows can be most of a model's time, so the picture says how well they do. */
static void
explain_without_flops(const struct reader *reader)
{
	double share = 100 * reader->time_without_flops / reader->all_time;
	double reached = 100 * reader->time_at_roof / reader->time_with_pct;
	bool one = reader->without_flops == 1;
	struct buffer text = {0};

	buffer_format(&text, "%s %s no FLOPs, and no place on these axes.",
	              notation_count((double)reader->without_flops).text,
	              one ? "row has" : "rows have");
	if (isfinite(share))
		buffer_format(&text, " %s %s%% of the time", one ? "It takes" : "They take",
		              number_text(share, 3).text);
	if (isfinite(share + reached))
		buffer_format(&text, ", at %s%% of the memory roof", number_text(reached, 3).text);
	figure_add_footnote(&reader->chart->figure, "%s%s", buffer_string(&text),
	                    isfinite(share) ? "." : "");
	buffer_free(&text);
}

/* 0 if it is not known.  Only shares of it are shown, so the unit does not matter. */
static double
time_of(struct reader *reader, struct batch *batch, size_t row)
{
	if (reader->time != NO_COLUMN)
		return fmax(number_value(reader->times[row]), 0);
	return reader->store.is_trace
	           ? fmax(values_read(&reader->chart->sizes.column, batch, row), 0)
	           : 0;
}

static void
read_sample(struct reader *reader, struct batch *batch, size_t row, size_t roof)
{
	struct chart *chart = reader->chart;
	double tflops = reader->tflops == NO_COLUMN ? NAN : reader->reals[batch->rows + row];
	struct sample sample = {reader->reals[row], tflops, .roof = roof};
	bool is_bare = isnan(sample.intensity) && is_bare_roof(reader, batch, row);

	reader->has_all_roofs |= is_bare;
	chart->roofs[roof].has_flops |= sample.intensity > 0;
	if (is_bare || plot_is_failed(chart->plot, batch, row))
		return;
	double time = time_of(reader, batch, row);

	reader->all_time += time;
	sample.measured = !isnan(sample.tflops);
	if (!sample.measured)
		sample.tflops = batch_real(batch, row, reader->ceiling);
	if (sample.intensity == 0)
		count_without_flops(reader, batch, row, time);
	if (sample.intensity == 0 ||
	    !plot_can_draw(chart->plot, batch, row, sample.intensity, true) ||
	    !plot_can_draw(chart->plot, batch, row, sample.tflops, true)) {
		reader->time_left_out += time;
		return;
	}
	sample.size = sizes_read(&chart->sizes, batch, row);
	add_sample(reader, batch, row, sample);
}

static void
read_batch(struct reader *reader, struct batch *batch)
{
	size_t roof = 0;

	if (reader->wants_label && batch->rows) {
		reader->label = row_name_guess(table_header(reader->chart->plot->table), batch,
		                               reader->groups, ROLES);
		reader->wants_label = false;
	}
	reader->reals = reserve(reader->reals, &reader->real_capacity, 2 * batch->rows + 1,
	                        sizeof *reader->reals);
	reader->times =
	    reserve(reader->times, &reader->time_capacity, batch->rows + 1, sizeof *reader->times);
	if (reader->time != NO_COLUMN)
		batch_try_numbers(batch, reader->time, reader->times);
	batch_reals(batch, reader->intensity, reader->reals);
	if (reader->tflops != NO_COLUMN)
		batch_reals(batch, reader->tflops, reader->reals + batch->rows);
	for (size_t row = 0; row < batch->rows; row++) {
		if (!has_roof_of_last_row(reader, batch, row))
			roof = roof_of(reader, batch, row);
		read_sample(reader, batch, row, roof);
	}
}

static _Noreturn void
refuse_without_flops(const struct reader *reader)
{
	const struct table *table = reader->chart->plot->table;

	tally_report();
	die_at((struct place){table_place(table).file},
	       "nothing to draw: %zu %s no FLOPs, and a roofline has no place for an intensity of "
	       "0; for each one's share of the bandwidth, try -k bars -x %s -y pct_of_ceiling",
	       reader->without_flops, reader->without_flops == 1 ? "row does" : "rows do",
	       reader->label == NO_COLUMN ? "COL" : table_header(table)->items[reader->label]);
}

void
rows_read(struct chart *chart)
{
	struct reader reader = {chart};

	bind_columns(&reader);
	chart->sizes = sizes_start(chart->plot);
	reader.store = store_start(chart);
	plot_select_rows(chart->plot, ROWS_RUNS | ROW_TOTAL, chart->settings->family, true);
	for (struct batch *batch; (batch = table_next(chart->plot->table));)
		read_batch(&reader, batch);
	if (chart->count == 0 && reader.without_flops)
		refuse_without_flops(&reader);
	store_finish(&reader.store);
	double drawn = 100 * (1 - reader.time_left_out / reader.all_time);

	if (reader.time_left_out > reader.time_without_flops && isfinite(drawn))
		figure_add_footnote(&chart->figure, "The points are %s%% of the time.",
		                    number_text(drawn, 3).text);
	if (reader.without_flops)
		explain_without_flops(&reader);
	for (size_t i = 0; i < chart->roof_count; i++)
		if (!chart->roofs[i].has_flops && !reader.has_all_roofs)
			chart->roofs[i].tflops = NAN;
	free(reader.reals);
	free(reader.times);
	map_free(&reader.roof_keys);
	buffer_free(&reader.key);
}
