#include "column_map.h"

#include <stdlib.h>

#include "base/memory.h"
#include "schema/advice.h"
#include "schema/aliases.h"

static const char *const output_names[OUTPUT_COLUMNS] = {
    "hardware",  "hardware_name",  "roof",           "peak_tflops",
    "peak_gbps", "ceiling_tflops", "pct_of_ceiling", "bound"};
static const char *const input_names[INPUTS] = {"arithmetic_intensity", "tflops", "gbps"};
static const char *const part_names[ROOF_PARTS] = {"hardware", ALIASES_PRECISION, "memory_level"};
static const char *const hint_names[HINTS] = {"a_type", "q_dtype_w", "A", "B"};

static void
find_parts(struct column_map *columns, const struct table *table, const struct roof_rules *rules)
{
	for (enum roof_part part = 0; part < ROOF_PARTS; part++) {
		bool wanted = !(part == ROOF_PRECISION && rules->precision);
		struct span rest = span_of(part_names[part]), word;

		for (int i = 0; i < MAX_PART_NAMES; i++) {
			char *name =
			    wanted && span_split(&rest, ' ', &word) ? span_copy(word) : NULL;

			columns->parts[part][i] = name ? table_find(table, name) : NO_COLUMN;
			free(name);
		}
	}
	/* Only as those tools spell them, since any table may have columns called a and b. */
	for (enum precision_hint hint = 0; hint < HINTS; hint++)
		columns->hints[hint] = rules->precision
		                           ? NO_COLUMN
		                           : names_index(table_header(table), hint_names[hint]);
}

static void
find_rank_columns(struct column_map *columns, const struct names *header,
                  const struct roof_rules *rules)
{
	columns->flop = names_index(header, "flop");
	columns->rank_flop[0] = names_index(header, "flop_fp64");
	columns->rank_flop[1] = names_index(header, "flop_fp32");
	columns->rank_flop[2] = names_index(header, "flop_any");
	columns->ranks =
	    rules->multiplies_devices || columns->flop == NO_COLUMN
	        ? NO_COLUMN
	        : MAX(names_index(header, "ranks"), names_index(header, "busy_threads"));
}

static void
require_inputs(const struct column_map *columns, struct table *table,
               const struct roof_rules *rules)
{
	bool lacks_intensity = columns->inputs[INTENSITY] == NO_COLUMN;

	if (lacks_intensity && names_index(table_header(table), "preset") >= 0 &&
	    names_index(table_header(table), "ceiling") >= 0)
		complain_at(table_place(table),
		            "this is a file of ceilings, so give it to --roofs");
	if (!rules->forced && !rules->fallback && columns->existing[HARDWARE] == NO_COLUMN) {
		if (lacks_intensity)
			complain_at(table_place(table), "%s", advice_for_intensity(table));
		die_usage("which hardware? Give -h NAME (--list-hardware shows the presets), both "
		          "--peak-tflops and --peak-bandwidth, or a hardware column%s",
		          columns->has_times ? TIMERANK_ADVICE : "");
	}
	if (lacks_intensity)
		die_at(table_place(table), "%s", advice_for_intensity(table));
}

/* A table of intensities alone is valid, so there is advice only if a column looks like a rate. */
static void
warn_of_unread_rate(struct table *table)
{
	char *advice = advice_for_rate(table);

	if (advice)
		warning_at(table_place(table), "%s", advice);
	free(advice);
}

static void
warn_of_replaced(const struct column_map *columns, const struct table *table)
{
	for (int i = HARDWARE + 1; i < OUTPUT_COLUMNS; i++) {
		struct place place = table_place(table);

		if (columns->existing[i] == NO_COLUMN)
			continue;
		place.column = table_header(table)->items[columns->existing[i]];
		warning_at(place,
		           "roofceil's own column replaces it; to keep it, copy it first with "
		           "csvderive -e old_%s=%s",
		           output_names[i], place.column);
	}
}

struct column_map
column_map_new(struct table *table, const struct roof_rules *rules)
{
	struct column_map columns = {.is_own_output = true};
	struct names added = {0};

	for (enum input input = 0; input < INPUTS; input++)
		columns.inputs[input] = table_find(table, input_names[input]);
	for (int i = 0; i < OUTPUT_COLUMNS; i++) {
		columns.existing[i] = table_find(table, output_names[i]);
		columns.is_own_output &= columns.existing[i] != NO_COLUMN;
	}
	columns.has_times = names_index(table_header(table), "time_us") >= 0;
	columns.has_calls = names_index(table_header(table), "activity") >= 0;
	find_parts(&columns, table, rules);
	find_rank_columns(&columns, table_header(table), rules);
	require_inputs(&columns, table, rules);
	if (columns.inputs[TFLOPS] == NO_COLUMN)
		warn_of_unread_rate(table);
	if (!columns.is_own_output)
		warn_of_replaced(&columns, table);
	for (int i = 0; i < OUTPUT_COLUMNS; i++)
		names_add(&added, span_of(output_names[i]));
	plan_extend(&columns.plan, table_header(table), &added);
	names_free(&added);
	return columns;
}

/* A column of numbers that is called A must not give each row a roof of its own. */
static struct span
hint_cell(void *batch, int column, size_t row)
{
	struct span cell = batch_cell(batch, row, column);

	return (struct span){cell.text, ascii_is_letter(*cell.text) ? cell.length : 0};
}

struct keyer
column_map_keyer(const struct column_map *columns)
{
	struct keyer keyer = {hint_cell};

	for (enum roof_part part = 0; part < ROOF_PARTS; part++)
		for (int i = 0; i < MAX_PART_NAMES; i++)
			keyer_add_column(&keyer, columns->parts[part][i]);
	for (enum precision_hint hint = 0; hint < HINTS; hint++)
		if (columns->hints[hint] != NO_COLUMN)
			keyer_add_computed(&keyer, columns->hints[hint]);
	for (int i = HARDWARE + 1; columns->is_own_output && i < ROOF_CELLS; i++)
		keyer_add_column(&keyer, columns->existing[i]);
	return keyer;
}

static struct span
find_part(const struct column_map *columns, const struct batch *batch, size_t row,
          enum roof_part part, int *column)
{
	*column = columns->parts[part][0];
	for (int i = 0; i < MAX_PART_NAMES; i++) {
		struct span cell = batch_optional_cell(batch, row, columns->parts[part][i]);

		if (number_parse(cell, STYLE_POINT).kind != NUMBER_MISSING) {
			*column = columns->parts[part][i];
			return cell;
		}
	}
	return span_of("");
}

struct roof_request
column_map_request(const struct column_map *columns, const struct batch *batch, size_t row,
                   int from[ROOF_PARTS])
{
	struct roof_request request;

	for (enum roof_part part = 0; part < ROOF_PARTS; part++)
		request.parts[part] = find_part(columns, batch, row, part, &from[part]);
	for (enum precision_hint hint = 0; hint < HINTS; hint++)
		request.hints[hint] = batch_optional_cell(batch, row, columns->hints[hint]);
	return request;
}

void
column_write_roof_cell(struct writer *writer, const struct roof *roof, enum output_column column)
{
	if (!roof->device)
		writer_missing(writer);
	else if (column == HARDWARE)
		writer_string(writer, roof->device->preset);
	else if (column == HARDWARE_NAME)
		writer_string(writer, device_title(roof->device));
	else if (column == ROOF)
		writer_string(writer, roof->name);
	else
		writer_real(writer, column == PEAK_TFLOPS ? roof->tflops : roof->gbps);
}
