#include "choice.h"

#include <stdlib.h>

#include "base/folder.h"
#include "base/memory.h"
#include "measure/key.h"
#include "measure/rows.h"

static bool
has_columns(const struct table *table, const char *one, const char *two, const char *three)
{
	const struct names *header = table_header(table);

	return names_index(header, one) >= 0 && names_index(header, two) >= 0 &&
	       names_index(header, three) >= 0;
}

void
side_refuse_profile(const struct side *side)
{
	die_at(
	    table_place(side->input.table),
	    "this is a profile, whose rows are parts of one run and not repeats; compare two with "
	    "timerank --baseline OLD NEW");
}

/* With -k, single calls of one kernel and shape can be meant as repeats. */
static void
check_for_profile(struct side *side, const struct choice_options *options)
{
	const struct table *table = side->input.table;
	bool has_calls = has_columns(table, "activity", "calls", "time_us");

	side->calls = has_calls ? table_find(table, "calls") : NO_COLUMN;
	if (!options->has_keys && (has_calls || has_columns(table, "function", "samples", "count")))
		side_refuse_profile(side);
}

static struct harness_table
open_input(const char *path, struct table_options input, const struct choice_options *options,
           bool follows_table)
{
	input.rewindable = !options->has_keys;
	input.labels = &options->keys;
	return harness_open(&(struct names){(char **)&path, 1}, &input,
	                    (struct harness_request){options->values, options->keys, options->by,
	                                             !follows_table, !follows_table});
}

static void
choose_measures(struct side *side, const struct choice_options *options)
{
	struct table *table = side->input.table;
	struct measure_options wanted = {options->values_text, options->unit, BETTER_UNKNOWN};
	bool are_several = options->values.count > 1;

	side->metric = NO_COLUMN;
	if (side->input.is_harness) {
		if (are_several || names_index(&options->values, "all") >= 0)
			side->metric = table_require(table, "metric");
		wanted = (struct measure_options){"value", NULL, BETTER_UNKNOWN};
	}
	if (side->input.is_harness || (are_several && strchr(wanted.column, ',') &&
	                               table_find(table, wanted.column) != NO_COLUMN))
		are_several = false;
	else if (options->values.count == 1 && table_find(table, wanted.column) == NO_COLUMN)
		wanted.column = options->values.items[0];
	side->measure_count = are_several ? options->values.count : 1;
	side->measures = allocate(side->measure_count, sizeof *side->measures);
	for (size_t i = 0; i < side->measure_count; i++) {
		wanted.column = are_several ? options->values.items[i] : wanted.column;
		side->measures[i] = measure_choose(table, &wanted, MEASURE_TO_COMPARE);
		if (side->measures[i].column == side->by)
			die_usage("--by names the column of values; it takes the one that tells "
			          "builds apart");
	}
}

struct side
side_open(const char *path, const struct table_options *input, const struct choice_options *options,
          bool follows_table)
{
	struct side side = {open_input(path, *input, options, follows_table), folder_exists(path)};
	struct table *table = side.input.table;

	check_for_profile(&side, options);
	side.by = options->by ? table_require(table, options->by) : NO_COLUMN;
	side.status = names_index(table_header(table), "status");
	side.process = names_index(table_header(table), "process");
	if (side.process != NO_COLUMN &&
	    (side.process == side.by || names_index(&options->keys, "process") >= 0 ||
	     !span_leading_digits(table_sample_cell(table, side.process))))
		side.process = NO_COLUMN;
	rows_select(table, ROWS_RUNS | ROW_TOTAL | ROW_FAILED | ROW_SKIPPED, &options->keys);
	choose_measures(&side, options);
	return side;
}

static bool
is_value(const struct side *side, int column)
{
	for (size_t i = 0; i < side->measure_count; i++)
		if (column == side->measures[i].column)
			return true;
	return false;
}

/* The columns that name a run; else the table's columns of text. */
static struct names
guess_names(const struct side *side, bool *are_known)
{
	struct table *table = side->input.table;
	const struct names *header = table_header(table);
	const struct measure *measure = side->measures;
	struct names names = {0};

	key_add_name(&names, table);
	*are_known = names.count && table_find(table, names.items[0]) != side->by;
	if (*are_known)
		return names;
	names_free(&names);
	enum measure_kind *kinds = measure_kinds(table);

	for (int column = 0; column < (int)header->count; column++)
		if (column != side->by && column != side->status &&
		    column != measure->unit_column && column != measure->better_column &&
		    kinds[column] == MEASURE_OTHER && !is_value(side, column) &&
		    number_parse(table_sample_cell(table, column), STYLE_OPEN).kind == NUMBER_TEXT)
			names_add(&names, span_of(header->items[column]));
	free(kinds);
	*are_known = names.count == 1;
	return names;
}

void
side_extend_key(const struct side *side, const struct choice_options *options, struct names *key,
                bool is_first)
{
	struct table *table = side->input.table;

	if (side->input.is_harness) {
		/* The user can compare the very column that names the cases. */
		for (size_t i = !is_first; i < side->input.keys.count; i++)
			if (table_find(table, side->input.keys.items[i]) != side->by &&
			    names_index(key, side->input.keys.items[i]) < 0)
				names_add(key, span_of(side->input.keys.items[i]));
		return;
	}
	bool are_known;
	struct names names = guess_names(side, &are_known), own = {0};

	for (size_t i = 0; is_first && are_known && i < names.count; i++)
		names_add(key, span_of(names.items[i]));
	int *columns = side_find_key(side, options, key);

	for (size_t i = 0; i < key->count; i++)
		names_add(&own, span_of(table_header(table)->items[columns[i]]));
	size_t known = own.count;

	key_add_parameters(&own, table,
	                   (struct key_search){side->measures, NULL, options->by, "-k"});
	for (size_t i = known; i < own.count; i++)
		if (!is_value(side, table_find(table, own.items[i])))
			names_add(key, span_of(own.items[i]));
	if (!key->count && names.count)
		die_at(table_place(table),
		       "cannot tell which columns say what was measured; name them with -k, from: "
		       "%s; or give -k '' if all the rows are repeats",
		       names_join(&names));
	free(columns);
	names_free(&names);
	names_free(&own);
}

/* Where the key was guessed, each file can have its own word for a run's name. */
static int
find_name(const struct side *side, const char *name)
{
	struct table *table = side->input.table;
	int column = table_find(table, name);

	if (column != NO_COLUMN || side->input.is_harness)
		return column != NO_COLUMN ? column
		                           : table_require(table, side->input.keys.items[0]);
	bool are_known;
	struct names names = guess_names(side, &are_known);

	column = table_require(table, are_known && names.count == 1 ? names.items[0] : name);
	names_free(&names);
	return column;
}

int *
side_find_key(const struct side *side, const struct choice_options *options,
              const struct names *key)
{
	const struct table *table = side->input.table;
	int *columns = options->has_keys ? columns_require_each(table_header(table), key, "-k",
	                                                        table_place(table))
	                                 : allocate(key->count + 1, sizeof *columns);

	for (size_t i = 0; i < key->count; i++) {
		if (!options->has_keys)
			columns[i] = i ? table_require(table, key->items[i])
			               : find_name(side, key->items[i]);
		if (columns[i] == side->by || is_value(side, columns[i]))
			die_usage("\"%s\" cannot be in the key, since it is the %s", key->items[i],
			          columns[i] == side->by ? "--by column" : "value");
	}
	return columns;
}

/* One --better for several values settles only those that have no direction of their own. */
enum better
choice_direction(const struct choice_options *options, struct span metric, enum better own)
{
	const struct names *directions = &options->directions;
	size_t index = 0;

	if (!directions->count ||
	    (directions->count == 1 && metric.length && own != BETTER_UNKNOWN))
		return own;
	while (index + 1 < directions->count &&
	       !span_is_any_case(metric, options->values.items[index]))
		index++;
	return strcmp(directions->items[index], "higher") == 0 ? BETTER_HIGHER : BETTER_LOWER;
}

void
side_close(struct side *side)
{
	harness_close(&side->input);
	free(side->measures);
}
