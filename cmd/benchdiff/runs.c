#include "runs.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/key.h"
#include "measure/rows.h"
#include "table/keys.h"

/* This many sides are opened before any is read, so that all of them have a say in the key. */
enum { MOST_OPEN = 32 };

/* A file, or else a process, has a row for a key in a series. */
struct holding {
	size_t holder, pair;
};

/* What lasts while the sides are read. */
struct reading {
	struct runs *runs;
	const struct choice_options *options;
	struct names key;
	struct measure first; /* the first side's first value */
	bool has_metric, starts_with_table;
	struct map series, origins;
	struct map holdings; /* each is a struct holding */
	struct buffer text;

	const struct side *side; /* the rest is about the present one */
	size_t side_number;
	struct keyer keyer;
};

static struct repeats *
add_pair(struct runs *runs, size_t key, size_t series)
{
	size_t pair[] = {key, series}, known = runs->pairs.count;

	/* A key's repeats usually come together. */
	if (known && runs->repeats[known - 1].key == key &&
	    runs->repeats[known - 1].series == series)
		return &runs->repeats[known - 1];
	size_t number = map_add(&runs->pairs, BYTES_OF(pair));

	if (number == known)
		APPEND(runs->repeats, known, runs->capacity, (struct repeats){key, series});
	return &runs->repeats[number];
}

size_t
runs_find(const struct runs *runs, size_t key, size_t series)
{
	size_t pair[] = {key, series};

	return map_find(&runs->pairs, BYTES_OF(pair));
}

char *
runs_key_text(const struct runs *runs, size_t key)
{
	struct buffer label = {0};

	if (!runs->key_columns.count)
		return string_copy(runs->value_name);
	key_add_label(&label, &runs->key_columns, runs->keys.keys[key]);
	char *text = string_format("\"%s\"", buffer_string(&label));

	buffer_free(&label);
	return text;
}

static size_t
series_of(struct reading *reading, const struct batch *batch, size_t row)
{
	struct names *names = &reading->runs->series;

	if (reading->side->by == NO_COLUMN)
		return reading->side_number;
	struct span name = batch_cell(batch, row, reading->side->by);
	size_t series = map_add(&reading->series, name);

	if (series == names->count)
		names_add(names, name);
	return series;
}

/* A number from 1 for a file or a process of this side and series. */
static uint32_t
number_origin(struct reading *reading, size_t series, struct span file, struct span process)
{
	size_t side[] = {reading->side_number, series};

	return 1 + (uint32_t)map_add(&reading->origins,
	                             KEY_JOIN(&reading->text, BYTES_OF(side), file, process));
}

static struct origin
note_origin(struct reading *reading, struct repeats *repeats, const struct batch *batch, size_t row)
{
	const struct side *side = reading->side;
	struct span process = batch_optional_cell(batch, row, side->process), none = {"", 0};

	if (!side->is_folder && !process.length)
		return (struct origin){0};
	struct span file = side->is_folder ? harness_row_file(&side->input, batch, row) : none;
	struct origin origin = {
	    side->is_folder ? number_origin(reading, repeats->series, file, none) : 0,
	    number_origin(reading, repeats->series, file, process)};
	struct holding holding = {side->is_folder ? origin.file : origin.process,
	                          (size_t)(repeats - reading->runs->repeats)};
	size_t known = reading->holdings.count;

	repeats->holders += map_add(&reading->holdings, BYTES_OF(holding)) == known;
	return origin;
}

/*
 * A process that crashes may just leave keys out.  A folder can hold the files of several programs,
 * so a key is expected as often as the commonest key that shares a file with it.
 */
static void
count_lost(struct reading *reading)
{
	size_t *commonest = allocate(reading->origins.count + 1, sizeof *commonest);
	struct holding holding;

	for (int pass = 0; pass < 2; pass++) {
		for (size_t i = 0; i < reading->holdings.count; i++) {
			memcpy(&holding, reading->holdings.keys[i].text, sizeof holding);
			struct repeats *repeats = &reading->runs->repeats[holding.pair];
			size_t *most = &commonest[holding.holder];

			*most = MAX(*most, repeats->holders);
			repeats->lost = MAX(repeats->lost, *most - repeats->holders);
		}
	}
	free(commonest);
}

static void
add_value(struct repeats *repeats, double value, struct origin origin)
{
	if (origin.process && !repeats->origins) {
		repeats->origin_capacity = repeats->count + 1;
		repeats->origins = allocate(repeats->origin_capacity, sizeof *repeats->origins);
	}
	if (repeats->origins) {
		size_t count = repeats->count;

		APPEND(repeats->origins, count, repeats->origin_capacity, origin);
	}
	APPEND(repeats->values, repeats->count, repeats->capacity, value);
}

static void
note_fault(struct repeats *repeats, const struct side *side, const struct batch *batch, size_t row)
{
	struct span file = harness_row_file(&side->input, batch, row);

	if (!repeats->fault)
		repeats->fault =
		    side->input.is_harness
		        ? span_copy(file)
		        : string_format("%.*s:%lld", SPAN_ARGS(file),
		                        (long long)batch_place(batch, row, NO_COLUMN).line);
}

/* Keys take the unit of the very first row where they can, so that their medians share a unit. */
static double
read_value(struct reading *reading, const struct measure *measure, struct batch *batch, size_t row,
           size_t key, struct span metric)
{
	struct key_unit *unit = &reading->runs->units[key];
	bool was_settled = unit->is_settled;
	double value = measure_read_for_key(measure, batch, row, unit);

	if (was_settled || !unit->is_settled)
		return value;
	unit->better = choice_direction(reading->options, metric, unit->better);
	if (unit->better == BETTER_UNKNOWN)
		batch_fail(batch, row, NO_COLUMN,
		           "\"%s\" is not known as a time or a rate; say which way is good with "
		           "--better lower or --better higher",
		           metric.length ? excerpt(metric).text : reading->runs->value_name);
	if (reading->side->measure_count > 1 || unit->size == 0 || reading->first.unit == 0 ||
	    unit->kind != reading->first.kind ||
	    isnan(unit_convert(1, unit->dimensions, reading->first.dimensions)))
		return value;
	unit->size = reading->first.unit;
	memcpy(unit->name, reading->first.unit_name, sizeof unit->name);
	return measure_read_for_key(measure, batch, row, unit);
}

static size_t
add_key(struct reading *reading, struct span key, struct span metric)
{
	struct runs *runs = reading->runs;
	size_t known = runs->keys.count;

	if (reading->has_metric)
		key = reading->key.count ? KEY_JOIN(&reading->text, key, metric) : metric;
	size_t number = map_add(&runs->keys, key);

	if (number == known)
		APPEND(runs->units, known, runs->unit_capacity, (struct key_unit){0});
	return number;
}

static void
read_cell(struct reading *reading, struct batch *batch, size_t row, size_t index)
{
	const struct side *side = reading->side;
	const struct measure *measure = &side->measures[index];
	struct span metric = side->measure_count > 1
	                         ? span_of(reading->options->values.items[index])
	                         : batch_optional_cell(batch, row, side->metric);
	size_t key = add_key(reading, keyer_row_key(&reading->keyer, batch, row), metric);
	struct repeats *repeats = add_pair(reading->runs, key, series_of(reading, batch, row));
	struct origin origin = note_origin(reading, repeats, batch, row);
	enum row_kind kind = row_kind(batch, row);

	if (kind == ROW_SKIPPED)
		return;
	double value =
	    kind == ROW_FAILED ? NAN : read_value(reading, measure, batch, row, key, metric);

	repeats->has_status |=
	    side->status != NO_COLUMN && span_is(batch_cell(batch, row, side->status), "ok");
	if (value > 0 && isfinite(value)) {
		add_value(repeats, value, origin);
		return;
	}
	note_fault(repeats, side, batch, row);
	if (value == 0 && (measure->kind != MEASURE_RATE || repeats->has_status))
		repeats->zeros++;
	else if (kind != ROW_FAILED && !batch_cell(batch, row, measure->column).length)
		repeats->empties++;
	else
		repeats->failures++;
}

static void
read_side(struct reading *reading, const struct side *side)
{
	struct table *table = side->input.table;
	int *columns = side_find_key(side, reading->options, &reading->key);
	size_t measured = 0;

	reading->side = side;
	reading->keyer = (struct keyer){0};
	for (size_t i = 0; i < reading->key.count; i++) {
		keyer_add_column(&reading->keyer, columns[i]);
		if (!reading->side_number)
			names_add(&reading->runs->key_columns,
			          span_of(table_header(table)->items[columns[i]]));
	}
	for (struct batch *batch; (batch = table_next(table)); measured += batch->rows)
		for (size_t row = 0; row < batch->rows; row++) {
			if (side->calls != NO_COLUMN && batch_real(batch, row, side->calls) > 1)
				side_refuse_profile(side);
			for (size_t i = 0; i < side->measure_count; i++)
				read_cell(reading, batch, row, i);
		}
	if (!measured)
		die_at(table_place(table), "there is a header, but there are no rows of runs");
	reading->side_number++;
	keyer_free(&reading->keyer);
	free(columns);
}

/* Columns of different names can be compared only if their units are known. */
static void
check_value(const struct reading *reading, const struct side *side)
{
	const struct table *table = side->input.table;
	const struct measure *first = &reading->first, *own = side->measures;
	const char *name = table_header(table)->items[own->column],
	           *first_name = reading->runs->value_name;

	if (own->unit == 0 && own->unit_column == NO_COLUMN && !reading->options->values.count &&
	    !span_is_any_case(span_of(name), first_name))
		die_at(table_place(table),
		       "\"%s\" cannot be converted to the first file's \"%s\"; name a column that "
		       "both have with -y, or make one with csvderive -e",
		       name, first_name);
	if (!first->assumed_unit != !own->assumed_unit)
		warning("\"%s\" states no unit, so it is taken as %s",
		        own->assumed_unit ? name : first_name,
		        own->assumed_unit ? own->assumed_unit : first->assumed_unit);
}

static void
start_first(struct reading *reading, const struct side *side)
{
	struct table *table = side->input.table;
	struct span name = span_of(table_header(table)->items[side->measures->column]);

	reading->first = side->measures[0];
	reading->has_metric = side->measure_count > 1 || side->metric != NO_COLUMN;
	reading->starts_with_table = !side->input.is_harness;
	if (side->input.is_harness)
		name = table_sample_cell(table, table_require(table, "metric"));
	reading->runs->value_name = span_copy(name);
	for (size_t i = 0; i < reading->options->keys.count; i++)
		names_add(&reading->key, span_of(reading->options->keys.items[i]));
}

static struct side
open_side(struct reading *reading, const char *path, const struct table_options *input)
{
	const struct choice_options *options = reading->options;
	struct side side = side_open(path, input, options, reading->starts_with_table);
	bool is_first = !reading->runs->value_name;
	size_t known = reading->key.count;

	if (is_first)
		start_first(reading, &side);
	check_value(reading, &side);
	if (!options->by)
		names_add(&reading->runs->series,
		          span_of(side.is_folder ? path : table_place(side.input.table).file));
	if (!options->has_keys)
		side_extend_key(&side, options, &reading->key, is_first);
	if (reading->side_number && reading->key.count > known)
		die_at(table_place(side.input.table),
		       "rows differ in \"%s\" here, and did not in the first files; name all the "
		       "key's columns with -k",
		       reading->key.items[known]);
	return side;
}

void
runs_read(struct runs *runs, const struct filter *filter, const struct choice_options *options)
{
	struct reading reading = {runs, options};
	struct side sides[MOST_OPEN];
	size_t paths = MAX(filter->files.count, 1), open = 0;

	for (size_t i = 0; i < paths; i++) {
		sides[open++] = open_side(
		    &reading, filter->files.count ? filter->files.items[i] : "-", &filter->input);
		if (open < MOST_OPEN && i + 1 < paths)
			continue;
		for (size_t j = 0; j < open; j++) {
			read_side(&reading, &sides[j]);
			side_close(&sides[j]);
		}
		open = 0;
	}
	count_lost(&reading);
	if (reading.has_metric)
		names_add(&runs->key_columns,
		          span_of(names_index(&runs->key_columns, "metric") < 0 ? "metric" : "y"));
	names_free(&reading.key);
	map_free(&reading.series);
	map_free(&reading.origins);
	map_free(&reading.holdings);
	buffer_free(&reading.text);
}

void
runs_free(struct runs *runs)
{
	for (size_t i = 0; i < runs->pairs.count; i++) {
		free(runs->repeats[i].values);
		free(runs->repeats[i].origins);
		free(runs->repeats[i].fault);
	}
	free(runs->repeats);
	free(runs->units);
	free(runs->value_name);
	map_free(&runs->pairs);
	map_free(&runs->keys);
	names_free(&runs->series);
	names_free(&runs->key_columns);
}
