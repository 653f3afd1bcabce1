/*
 * tsvpivot: turns columns into rows, or rows into columns.  --longer streams.  --wider and
 * --transpose put each cell in a grid, which is written when the input ends.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/filter.h"
#include "measure/value.h"
#include "table/keys.h"

struct settings {
	struct names longer, keys;
	const char *wider, *value;
	bool transpose;
};

/* Some of the input's columns. */
struct columns {
	int *numbers;
	struct names names, units;
};

struct longer {
	struct columns kept, turned;
	bool has_units;
};

struct grid_cell {
	struct grid_cell *earlier; /* in the same row */
	const char *file;
	int64_t line;
	uint32_t column, length;
	char text[];
};

/* A row holds only the cells that it was given, so a sparse table takes little memory. */
struct grid {
	struct grid_cell **rows; /* the latest cell of each */
	size_t row_count, capacity;
	struct names columns;
	struct grid_cell **present; /* by column, for one row */
	struct arena arena;
};

struct wider {
	int name_column, value_column, unit_column;
	struct columns key;
	struct map keys; /* of the grid's rows */
	struct grid grid;
	struct names units; /* of its columns */
};

static const struct option_spec options[] = {
    {0, "longer", "COLS", "turn these columns into rows of name and value",
     OPTION(LIST, settings, longer)},
    {0, "wider", "COL", "make a column of each value of COL", OPTION(TEXT, settings, wider)},
    {'y', "value", "COL", "with --wider, the column that fills the new ones",
     OPTION(TEXT, settings, value)},
    {'k', "key", "COLS", "with --wider, the columns that identify a row (all the others)",
     OPTION(LIST, settings, keys)},
    {0, "transpose", NULL, "exchange rows and columns", OPTION(FLAG, settings, transpose)},
    {0},
};

static const struct command command = {
    "tsvpivot",
    "turn columns into rows, or rows into columns",
    "--longer COLS [FILE...]\n"
    "--wider COL -y COL [-k COLS] [FILE...]\n"
    "--transpose [FILE...]",
    "tsvpivot --longer cublas,triton matmul.csv | svgplot -x m -y value --series name\n"
    "tsvpivot --wider machine -y seconds -k app runs.csv",
    options,
};

static struct columns
columns_at(const struct table *table, int *numbers, size_t count)
{
	struct columns columns = {numbers};

	for (size_t i = 0; i < count; i++) {
		names_add(&columns.names, span_of(table_header(table)->items[numbers[i]]));
		names_add(&columns.units, table_unit(table, numbers[i]));
	}
	return columns;
}

static struct columns
columns_named(const struct table *table, const struct names *names, const char *option)
{
	return columns_at(
	    table, columns_require_each(table_header(table), names, option, table_place(table)),
	    names->count);
}

static struct columns
columns_except(const struct table *table, const int *taken, size_t taken_count)
{
	size_t width = table_header(table)->count, count = 0;
	bool *is_taken = allocate(width, sizeof *is_taken);
	int *numbers = allocate(width, sizeof *numbers);

	for (size_t i = 0; i < taken_count; i++)
		is_taken[taken[i]] = true;
	for (size_t i = 0; i < width; i++)
		if (!is_taken[i])
			numbers[count++] = (int)i;
	free(is_taken);
	return columns_at(table, numbers, count);
}

static bool
has_units(const struct columns *columns)
{
	for (size_t i = 0; i < columns->units.count; i++)
		if (*columns->units.items[i])
			return true;
	return false;
}

static void
columns_free(struct columns *columns)
{
	free(columns->numbers);
	names_free(&columns->names);
	names_free(&columns->units);
}

/* Writes a header of the old columns and then the new. */
static struct writer *
start_output(struct filter *filter, const struct columns *old, const struct names *new,
             const struct names *new_units)
{
	struct names header = {0}, units = {0};

	for (size_t i = 0; i < old->names.count; i++) {
		names_add(&header, span_of(old->names.items[i]));
		names_add(&units, span_of(old->units.items[i]));
	}
	columns_add_apart(&header, new, &old->names, &(struct names){0}, "", "_2");
	for (size_t i = 0; i < new->count; i++)
		names_add(&units, span_of(new_units ? new_units->items[i] : ""));
	struct writer *writer = filter_writer(filter, &header);

	writer_units(writer, &units);
	names_free(&header);
	names_free(&units);
	return writer;
}

/* The kept cells are written once for a row, and then copied. */
static void
lengthen_batch(const void *context, struct batch *batch, void *state)
{
	const struct longer *longer = context;
	struct writer *kept = state, *out = &batch->out;

	for (size_t row = 0; row < batch->rows; row++) {
		kept->text.length = 0;
		for (size_t i = 0; i < longer->kept.names.count; i++)
			batch_write_cells(kept, batch, row, longer->kept.numbers[i], 1);
		for (size_t i = 0; i < longer->turned.names.count; i++) {
			buffer_add_span(&out->text, buffer_span(&kept->text));
			writer_string(out, longer->turned.names.items[i]);
			batch_write_cells(out, batch, row, longer->turned.numbers[i], 1);
			if (longer->has_units)
				writer_string(out, longer->turned.units.items[i]);
			writer_end_row(out);
		}
	}
}

static void
free_kept(void *state)
{
	buffer_free(&((struct writer *)state)->text);
}

static void
lengthen(struct filter *filter, const struct settings *settings)
{
	struct table *table = filter_table(filter);
	struct longer longer = {.turned = columns_named(table, &settings->longer, "--longer")};
	struct names new = {0};

	longer.kept = columns_except(table, longer.turned.numbers, longer.turned.names.count);
	longer.has_units = has_units(&longer.turned);
	names_add_list(&new, longer.has_units ? "name,value,unit" : "name,value");
	table_run(table,
	          &(struct table_job){
	              lengthen_batch, NULL, free_kept, &longer, sizeof(struct writer),
	              .writer = start_output(filter, &longer.kept, &new, NULL), .live = true});
	names_free(&new);
	columns_free(&longer.kept);
	columns_free(&longer.turned);
}

/* The row is an old one, or the next. */
static void
grid_put(struct grid *grid, size_t row, size_t column, struct span text, struct place place)
{
	struct grid_cell *cell = arena_allocate(&grid->arena, sizeof *cell + text.length);

	if (row == grid->row_count)
		APPEND(grid->rows, grid->row_count, grid->capacity, NULL);
	*cell = (struct grid_cell){grid->rows[row], place.file, place.line, (uint32_t)column,
	                           (uint32_t)text.length};
	memcpy(cell->text, text.text, text.length);
	grid->rows[row] = cell;
}

static void
grid_add_column(struct grid *grid, struct span name, size_t old_columns, struct place place)
{
	if (old_columns + grid->columns.count >= MOST_COLUMNS)
		die_at(place, "this would make more than the limit of 65,536 columns");
	names_add(&grid->columns, name);
}

/* Lays out a row in grid->present.  Two cells in one place end the program. */
static void
grid_lay_out(struct grid *grid, size_t row)
{
	const struct grid_cell *first = NULL, *second = NULL;

	if (!grid->present)
		grid->present = allocate(grid->columns.count, sizeof *grid->present);
	memset(grid->present, 0, grid->columns.count * sizeof *grid->present);
	for (struct grid_cell *cell = grid->rows[row]; cell; cell = cell->earlier) {
		if (grid->present[cell->column]) {
			second = grid->present[cell->column];
			first = cell;
		}
		grid->present[cell->column] = cell;
	}
	if (first)
		die_at((struct place){second->file, second->line},
		       "this is a second value of \"%s\" for the key of %s:%" PRId64
		       "; add a column "
		       "to -k, or first make one row of them with csvderive -g",
		       excerpt(span_of(grid->columns.items[first->column])).text, first->file,
		       first->line);
}

/* Ends the writer's present row with the cells of one of the grid's. */
static void
grid_write_row(struct grid *grid, size_t row, struct writer *writer)
{
	grid_lay_out(grid, row);
	for (size_t i = 0; i < grid->columns.count; i++) {
		const struct grid_cell *cell = grid->present[i];

		writer_text(writer, cell ? (struct span){cell->text, cell->length} : span_of(""));
	}
	writer_end_row(writer);
}

static void
grid_free(struct grid *grid)
{
	free(grid->rows);
	free(grid->present);
	names_free(&grid->columns);
	arena_free(&grid->arena);
}

/* A column that gives each value's unit, unless it stays in the table or names the new columns. */
static int
find_dropped_units(struct table *table, const struct wider *wider)
{
	int column = measure_of_column(table, wider->value_column).unit_column;

	for (size_t i = 0; i < wider->key.names.count; i++)
		if (wider->key.numbers[i] == column)
			return NO_COLUMN;
	return column == wider->name_column || column == wider->value_column ? NO_COLUMN : column;
}

/* A new column gets the unit of its first value, and the others must agree. */
static void
check_unit(struct wider *wider, struct batch *batch, size_t row, size_t column)
{
	struct span unit = batch_cell(batch, row, wider->unit_column);

	if (column == wider->units.count)
		names_add(&wider->units, unit);
	else if (unit.length && !span_is(unit, wider->units.items[column]))
		batch_fail(
		    batch, row, wider->unit_column,
		    "the unit changes here within a new column; add this column to -k, or first "
		    "give all values one unit with csvderive's convert");
}

static void
read_wider(struct table *table, struct wider *wider)
{
	const struct columns *key = &wider->key;
	struct grid *grid = &wider->grid;
	struct keyer keyer = {0};
	struct map names = {0};

	for (size_t i = 0; i < key->names.count; i++)
		keyer_add_column(&keyer, key->numbers[i]);
	for (struct batch *batch; (batch = table_next(table));) {
		const size_t *rows = keyer_number_rows(&keyer, batch, &wider->keys);

		for (size_t row = 0; row < batch->good_rows; row++) {
			struct span name = batch_cell(batch, row, wider->name_column);
			struct place place = batch_place(batch, row, wider->name_column);
			size_t column = map_add(&names, name);

			if (name.length == 0)
				batch_fail(
				    batch, row, wider->name_column,
				    "an empty cell cannot name a column; fill it or drop the row "
				    "with csvderive");
			if (column == grid->columns.count)
				grid_add_column(grid, name, key->names.count, place);
			if (wider->unit_column != NO_COLUMN)
				check_unit(wider, batch, row, column);
			grid_put(grid, rows[row], column,
			         batch_cell(batch, row, wider->value_column), place);
		}
	}
	keyer_free(&keyer);
	map_free(&names);
}

static void
widen(struct filter *filter, const struct settings *settings)
{
	struct table *table = filter_table(filter);
	int used[] = {table_require(table, settings->wider), table_require(table, settings->value)};
	struct wider wider = {used[0], used[1]};
	struct grid *grid = &wider.grid;

	wider.key = filter_given(filter, "key") ? columns_named(table, &settings->keys, "-k")
	                                        : columns_except(table, used, LENGTH(used));
	wider.unit_column = find_dropped_units(table, &wider);
	read_wider(table, &wider);
	if (wider.key.names.count == 0)
		table_require_rows(table);
	for (size_t row = 0; row < grid->row_count; row++)
		grid_lay_out(grid, row); /* so that a clash is found before any output */
	while (wider.units.count < grid->columns.count)
		names_add(&wider.units, table_unit(table, wider.value_column));
	struct writer *writer = start_output(filter, &wider.key, &grid->columns, &wider.units);

	for (size_t row = 0; row < grid->row_count; row++) {
		key_write(writer, wider.keys.keys[row], wider.key.names.count);
		grid_write_row(grid, row, writer);
	}
	grid_free(grid);
	map_free(&wider.keys);
	names_free(&wider.units);
	columns_free(&wider.key);
}

/* The first column becomes the header, and a row of units becomes a last column. */
static void
transpose(struct filter *filter)
{
	struct table *table = filter_table(filter);
	struct columns others = columns_except(table, (int[]){0}, 1);
	struct grid grid = {0};

	grid_add_column(&grid, span_of(table_header(table)->items[0]), 0, table_place(table));
	for (size_t i = 0; i < others.names.count; i++)
		grid_put(&grid, i, 0, span_of(others.names.items[i]), table_place(table));
	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct place place = batch_place(batch, row, NO_COLUMN);

			for (size_t i = 0; i < others.names.count; i++)
				grid_put(&grid, i, grid.columns.count,
				         batch_cell(batch, row, others.numbers[i]), place);
			grid_add_column(&grid, batch_cell(batch, row, 0), 0, place);
		}
	}
	if (has_units(&others)) {
		for (size_t i = 0; i < others.names.count; i++)
			grid_put(&grid, i, grid.columns.count, span_of(others.units.items[i]),
			         table_place(table));
		grid_add_column(&grid, span_of("unit"), 0, table_place(table));
	}
	struct writer *writer = filter_writer(filter, &grid.columns);

	for (size_t row = 0; row < grid.row_count; row++)
		grid_write_row(&grid, row, writer);
	grid_free(&grid);
	columns_free(&others);
}

int
main(int argc, char **argv)
{
	struct settings settings = {0};
	struct names labels = {0};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	if ((settings.longer.count > 0) + (settings.wider != NULL) + settings.transpose != 1)
		die_usage("give one of --longer COLS, --wider COL and --transpose");
	if (settings.wider && !settings.value)
		die_usage("--wider needs -y, the column that fills the new ones");
	if (!settings.wider && (settings.value || filter_given(&filter, "key")))
		die_usage("-y and -k go only with --wider");
	for (size_t i = 0; settings.wider && i <= settings.keys.count; i++)
		names_add(&labels, span_of(i ? settings.keys.items[i - 1] : settings.wider));
	filter.input.labels = &labels;
	if (settings.wider)
		widen(&filter, &settings);
	else if (settings.transpose)
		transpose(&filter);
	else
		lengthen(&filter, &settings);
	names_free(&labels);
	names_free(&settings.longer);
	names_free(&settings.keys);
	return filter_finish(&filter);
}
