/*
 * tsvjoin: adds the columns of one table to the rows of another that have the same key.  The table
 * of --with is held, with its cells already as they will be written.  The input streams past it.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/filter.h"
#include "table/keys.h"

enum keep { KEEP_ALL, KEEP_MATCHED, KEEP_UNMATCHED };

struct settings {
	struct names keys;
	const char *with;
	int keep;
	bool many;
};

/* One of the two tables. */
struct side {
	struct table *table;
	struct names key_names;
	int *key_columns;
};

struct held_row {
	struct held_row *next; /* with the same key */
	int64_t line;
	size_t length;
	char cells[];
};

struct held_rows {
	struct held_row *first, *last;
};

struct join {
	const struct settings *settings;
	struct side input, with;
	int *added; /* the columns of --with that are written */
	size_t added_count;

	struct map keys;
	struct held_rows *rows; /* by key */
	size_t capacity;
	struct arena arena;
};

/* Makes the keys of one batch. */
struct row_keys {
	struct keyer keyer;
	const struct batch *batch;
	char digits[NUMBER_ROOM];
};

static const struct option_spec options[] = {
    {'k', "key", "COLS", "the columns that must agree; ours=theirs if the names differ",
     OPTION(LIST, settings, keys)},
    {0, "with", "FILE", "the table whose columns are added", OPTION(TEXT, settings, with)},
    {0, "keep", "WHICH", "the rows to write: all, matched or unmatched (all)",
     OPTION(CHOICE, settings, keep), .choices = "all|matched|unmatched"},
    {0, "many", NULL, "let FILE repeat a key, and write a row for every pair",
     OPTION(FLAG, settings, many)},
    {0},
};

static const struct command command = {
    "tsvjoin",
    "add the columns of another table to the rows that share its keys",
    "-k COLS --with FILE [--keep WHICH] [--many] [FILE...]",
    "tsvjoin -k job=JobID --with jobs.txt runs.csv\n"
    "tsvjoin -k kernel,m --with old.tsv --keep unmatched new.tsv",
    options,
    .is_row_filter = true,
};

/* A number is respelt, so that 08, 8.0 and 8 are one key.  An id past 64 bits stays text. */
static struct span
key_part(void *context, int column, size_t row)
{
	struct row_keys *keys = context;
	struct span cell = batch_cell(keys->batch, row, column);
	size_t digits = 0;

	while (digits < cell.length && ascii_is_digit(cell.text[digits]))
		digits++;
	if (ascii_is_letter(cell.text[0]) || (digits == cell.length && cell.text[0] != '0'))
		return cell;
	struct number number = batch_try_number(keys->batch, row, column);

	if (!number_is_present(number) || (digits == cell.length && !number_is_whole(number)))
		return cell;
	number = number_narrow(number);
	return span_between(keys->digits, number_is_whole(number)
	                                      ? number_print_whole(keys->digits, number)
	                                      : number_print(keys->digits, number.real));
}

static const struct span *
make_keys(struct row_keys *keys, const struct side *side, const struct batch *batch)
{
	for (size_t i = 0; !keys->batch && i < side->key_names.count; i++)
		keyer_add_computed(&keys->keyer, side->key_columns[i]);
	keys->keyer.compute = key_part;
	keys->keyer.context = keys;
	keys->batch = batch;
	return keyer_keys(&keys->keyer, batch, batch->rows, NULL);
}

static void
free_keys(void *state)
{
	keyer_free(&((struct row_keys *)state)->keyer);
}

/* Keeps a row of --with.  `cells` starts with a stand-in for the input's cells. */
static void
hold_row(struct join *join, struct batch *batch, size_t row, struct span key, struct writer *cells)
{
	size_t known = join->keys.count, number = map_add(&join->keys, key);

	if (number == known)
		APPEND(join->rows, known, join->capacity, (struct held_rows){0});
	struct held_rows *same = &join->rows[number];

	if (same->first && !join->settings->many && join->settings->keep != KEEP_UNMATCHED) {
		batch_fail(batch, row, NO_COLUMN,
		           "the key \"%s\" is on line %" PRId64 " too; add a column to -k, or give "
		           "--many for a row for every pair",
		           excerpt(key).text, same->first->line);
		return;
	}
	cells->text.length = 1;
	for (size_t i = 0; i < join->added_count; i++)
		writer_text(cells, batch_cell(batch, row, join->added[i]));
	size_t length = cells->text.length - 1;
	struct held_row *held = arena_allocate(&join->arena, sizeof *held + length);

	*held = (struct held_row){NULL, batch_place(batch, row, NO_COLUMN).line, length};
	memcpy(held->cells, cells->text.text + 1, length);
	*(same->first ? &same->last->next : &same->first) = held;
	same->last = held;
}

/* A key whose cells are all empty identifies nothing, so it is not held and matches no row. */
static void
hold_table(struct join *join)
{
	struct row_keys maker = {0};
	struct writer cells = {0};

	writer_missing(&cells);
	for (struct batch *batch; (batch = table_next(join->with.table));) {
		const struct span *keys = make_keys(&maker, &join->with, batch);

		for (size_t row = 0; row < batch->good_rows; row++)
			if (keys[row].length >= join->with.key_names.count)
				hold_row(join, batch, row, keys[row], &cells);
	}
	buffer_free(&cells.text);
	free_keys(&maker);
}

static void
write_row(const struct join *join, struct batch *batch, size_t row, const struct held_row *match)
{
	static struct tally unmatched = {"row has no match, so its new cells are missing",
	                                 "rows have no match, so their new cells are missing"};
	enum keep keep = join->settings->keep;
	struct writer *out = &batch->out;

	if (keep == (match ? KEEP_UNMATCHED : KEEP_MATCHED))
		return;
	if (!match && keep == KEEP_ALL)
		batch_count(batch, row, &unmatched);
	do {
		batch_write_cells(out, batch, row, 0, (int)batch->columns);
		if (match)
			buffer_add(&out->text, match->cells, match->length);
		else
			buffer_repeat(&out->text, '\t', join->added_count);
		writer_end_row(out);
	} while (match && (match = match->next));
}

static void
join_batch(const void *context, struct batch *batch, void *state)
{
	const struct join *join = context;
	const struct span *keys = make_keys(state, &join->input, batch);

	for (size_t first = 0; first < batch->rows; first += MAP_AT_ONCE) {
		size_t count = MIN(batch->rows - first, MAP_AT_ONCE), numbers[MAP_AT_ONCE];
		const struct held_row *matches[MAP_AT_ONCE];

		map_find_each(&join->keys, keys + first, count, numbers);
		for (size_t i = 0; i < count; i++) {
			matches[i] = numbers[i] == MAP_ABSENT ? NULL : join->rows[numbers[i]].first;
			__builtin_prefetch(matches[i]);
		}
		for (size_t i = 0; i < count; i++)
			write_row(join, batch, first + i, matches[i]);
	}
}

static void
split_keys(struct join *join)
{
	const struct names *keys = &join->settings->keys;

	for (size_t i = 0; i < keys->count; i++) {
		struct span theirs = span_of(keys->items[i]), ours;

		span_split(&theirs, '=', &ours);
		names_add(&join->input.key_names, span_trim(ours));
		names_add(&join->with.key_names, span_trim(theirs.text ? theirs : ours));
	}
}

static void
find_keys(struct side *side, struct table *table)
{
	side->table = table;
	side->key_columns =
	    columns_require_each(table_header(table), &side->key_names, "-k", table_place(table));
}

static void
check_key_units(const struct join *join)
{
	for (size_t i = 0; i < join->with.key_names.count; i++) {
		struct span ours = table_unit(join->input.table, join->input.key_columns[i]),
		            theirs = table_unit(join->with.table, join->with.key_columns[i]);
		struct place place = table_place(join->with.table);

		place.column = join->with.key_names.items[i];
		if (ours.length && theirs.length && !span_equal(ours, theirs))
			die_at(place,
			       "this key is in %s, but the input's is in %s; csvderive can convert "
			       "one of them",
			       excerpt(theirs).text, excerpt(ours).text);
	}
}

static bool
is_key(const struct side *side, int column)
{
	for (size_t i = 0; i < side->key_names.count; i++)
		if (side->key_columns[i] == column)
			return true;
	return false;
}

/* Chooses the columns to add, and writes the header. */
static struct writer *
start_output(struct filter *filter, struct join *join)
{
	const struct names *ours = table_header(join->input.table),
	                   *theirs = table_header(join->with.table);
	struct names header = {0}, added = {0}, units = {0};

	join->added = allocate(theirs->count, sizeof *join->added);
	for (int i = 0; i < (int)ours->count; i++) {
		names_add(&header, span_of(ours->items[i]));
		names_add(&units, table_unit(join->input.table, i));
	}
	for (int i = 0; i < (int)theirs->count && join->settings->keep != KEEP_UNMATCHED; i++) {
		if (is_key(&join->with, i))
			continue;
		join->added[join->added_count++] = i;
		names_add(&added, span_of(theirs->items[i]));
		names_add(&units, table_unit(join->with.table, i));
	}
	columns_add_apart(&header, &added, ours, &(struct names){0}, "", "_2");
	if (header.count > MOST_COLUMNS)
		die("the two tables have more than the limit of 65,536 columns");
	struct writer *writer = filter_writer(filter, &header);

	writer_units(writer, &units);
	names_free(&header);
	names_free(&added);
	names_free(&units);
	return writer;
}

static void
check_usage(const struct filter *filter, const struct settings *settings)
{
	if (!settings->keys.count || !settings->with)
		die_usage("give the key and the other table, as in -k job --with jobs.csv");
	if (strcmp(settings->with, "-") == 0 &&
	    (filter->files.count == 0 || names_index(&filter->files, "-") >= 0))
		die_usage("only one of the two tables can come from standard input");
}

static void
free_side(struct side *side)
{
	names_free(&side->key_names);
	free(side->key_columns);
}

int
main(int argc, char **argv)
{
	struct settings settings = {0};
	struct join join = {&settings};
	struct filter filter;

	filter_start(&filter, &command, &settings, argc, argv);
	check_usage(&filter, &settings);
	split_keys(&join);

	/* The options that describe a layout are the input's alone. */
	struct table_options detected = filter.input;

	detected.separator = 0;
	detected.skip = 0;
	detected.rows = NULL;
	detected.no_header = false;
	detected.labels = &join.with.key_names;
	filter.input.labels = &join.input.key_names;
	find_keys(&join.with, table_from_source(source_open(settings.with), &detected));
	find_keys(&join.input, filter_table(&filter));
	check_key_units(&join);
	struct writer *writer = start_output(&filter, &join);

	hold_table(&join);
	table_run(join.input.table,
	          &(struct table_job){join_batch, NULL, free_keys, &join, sizeof(struct row_keys),
	                              .writer = writer, .live = true});
	table_close(join.with.table);
	free_side(&join.input);
	free_side(&join.with);
	free(join.added);
	free(join.rows);
	map_free(&join.keys);
	arena_free(&join.arena);
	names_free(&settings.keys);
	return filter_finish(&filter);
}
