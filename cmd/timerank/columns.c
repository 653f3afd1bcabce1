#include "columns.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/rows.h"
#include "schema/aliases.h"
#include "schema/outputs/ranking.h"

static bool
has(const struct table *table, const char *name)
{
	return table_find(table, name) != NO_COLUMN;
}

static int
find_if(bool applies, const struct table *table, const char *name)
{
	return applies ? table_find(table, name) : NO_COLUMN;
}

/* The value */

/* Where a table has total_time_us, its time_us is that of one call. */
static void
choose_value(struct columns *columns, struct table *table, const struct request *request)
{
	struct measure_options options = request->value;
	const struct names *header = table_header(table);
	const char *usual = columns->is_ranking   ? "time_us amount"
	                    : columns->is_profile ? "time_us count samples"
	                                          : "total_time_us time_us";
	int column =
	    options.column ? NO_COLUMN : columns_find_first(header, usual, table_place(table));

	if (column != NO_COLUMN)
		options.column = header->items[column];
	columns->value = measure_choose(table, &options, MEASURE_TO_ADD);
	const char *name = header->items[columns->value.column];

	if (columns->value.kind == MEASURE_RATE)
		die_usage("\"%s\" is a rate, and rates do not add up; -y takes a time or an amount",
		          name);
	columns->is_time = columns->value.kind == MEASURE_TIME && columns->value.unit != 0;
	if (columns->value.kind == MEASURE_TIME && columns->value.assumed_unit)
		warning("\"%s\" states no unit, so it is taken to be in %s", name,
		        columns->value.assumed_unit);
	else if (columns->value.kind == MEASURE_TIME && !columns->is_time)
		warning("\"%s\" states no unit, so it is ranked as an amount; give one with --unit",
		        name);
	columns->is_mean = measure_is_mean(table, &columns->value);
	columns->sums[SUM_CALLS] = measure_calls_column(table, &columns->value);
}

/* The groups and the key */

static int
part_of(const struct columns *columns, int column)
{
	for (size_t i = 0; i < columns->names.count; i++)
		if (columns->parts[i] == column)
			return (int)i;
	return -1;
}

/* A column that is a group already need not be in the key too. */
static void
add_part(struct columns *columns, const struct table *table, int column)
{
	size_t count = columns->names.count;

	if (column == NO_COLUMN || part_of(columns, column) >= 0)
		return;
	APPEND(columns->parts, count, columns->part_capacity, column);
	names_add(&columns->names, span_of(table_header(table)->items[column]));
}

static void
add_named_parts(struct columns *columns, const struct table *table, const struct names *names,
                const char *option)
{
	int *found = columns_require_each(table_header(table), names, option, table_place(table));

	for (size_t i = 0; i < names->count; i++)
		add_part(columns, table, found[i]);
	free(found);
}

/* A ranking keeps its groups.  Cycles and instructions are never added, so each is a group. */
static void
choose_groups(struct columns *columns, const struct table *table, const struct request *request)
{
	int own = columns->is_ranking ? ranking_group_count(table_header(table)) : 0;
	int event = table_find(table, "event");

	if (columns->is_profile || event < own)
		add_part(columns, table, event);
	if (request->has_groups)
		add_named_parts(columns, table, &request->groups, "-g");
	for (int column = 0; !request->has_groups && column < own; column++)
		add_part(columns, table, column);
	columns->group_count = columns->names.count;
}

/* A ranking keeps its key. */
static void
choose_key(struct columns *columns, const struct table *table, const struct request *request)
{
	static const char *const usual[] = {"op", "shape", "kernel"};

	if (request->keys.count) {
		add_named_parts(columns, table, &request->keys, "-k");
		if (!columns_have_key(columns))
			die_usage("each column of -k is a group, which leaves nothing to rank");
	} else if (columns->is_ranking) {
		for (int column = columns->short_name + 1; column < columns->sums[SUM_CALLS];
		     column++)
			add_part(columns, table, column);
	} else if (columns->is_profile) {
		add_part(columns, table, table_find(table, "function"));
	} else {
		for (size_t i = 0; i < LENGTH(usual); i++)
			add_part(columns, table, table_find(table, usual[i]));
	}
	if (!columns_have_key(columns))
		add_part(columns, table, row_name_column(table_header(table)));
}

void
columns_guess_key(struct columns *columns, const struct table *table, const struct batch *batch)
{
	size_t count = columns->group_count;
	int *taken = allocate(count + 2, sizeof *taken);

	for (size_t i = 0; i < count; i++)
		taken[i] = columns->parts[i];
	taken[count] = columns->value.column;
	taken[count + 1] = columns->level;
	add_part(columns, table, row_name_guess(table_header(table), batch, taken, count + 2));
	free(taken);
	if (!columns_have_key(columns))
		die_at(table_place(table),
		       "none of the columns %s names a row; choose the key with -k",
		       names_join(table_header(table)));
}

static bool
is_rekeyed(const struct columns *columns)
{
	for (int column = 0; column < columns->sums[SUM_CALLS]; column++)
		if (column != columns->short_name && part_of(columns, column) < 0)
			return true;
	return false;
}

/* What else is added up */

static void
find_ceilings(struct columns *columns, const struct table *table)
{
	columns->pct_of_ceiling = find_if(columns->is_time, table, "pct_of_ceiling");
	columns->bound = table_find(table, "bound");
	columns->level = find_if(!columns->is_ranking, table, "memory_level");
	columns->sums[SUM_HEADROOM] = find_if(columns->is_ranking, table, "headroom_us");
}

/* Inclusive time belongs to a function.  It cannot be added up over several. */
static void
find_stacks(struct columns *columns, const struct table *table)
{
	int part = part_of(columns, table_find(table, "function"));
	bool applies =
	    part >= (int)columns->group_count && part_of(columns, table_find(table, "stack")) < 0;

	columns->function_part = part;
	columns->stack = find_if(applies && !columns->is_ranking, table, "stack");
	columns->sums[SUM_INCLUSIVE] =
	    find_if(applies && columns->is_ranking, table,
	            columns->is_time ? "inclusive_us" : "inclusive_amount");
	if (columns->is_ranking ? table_find(table, "samples") > columns->pct : columns->is_profile)
		columns->sums[SUM_SAMPLES] = table_find(table, "samples");
}

static void
find_wall_clock(struct columns *columns, const struct table *table)
{
	bool applies = columns->value.column == table_find(table, "time_us") &&
	               has(table, "exposed_us") && has(table, "idle_us") &&
	               columns->level == NO_COLUMN;

	columns->sums[SUM_EXPOSED] = find_if(applies, table, "exposed_us");
	columns->sums[SUM_IDLE] = find_if(applies, table, "idle_us");
	columns->sums[SUM_HOST_WAIT] = find_if(applies, table, "host_wait_us");
	columns->sums[SUM_COMMUNICATION] = find_if(applies, table, "exposed_communication_us");
	columns->sums[SUM_COPY] = find_if(applies, table, "exposed_copy_us");
	columns->category = find_if(applies, table, "category");
	columns->start = find_if(applies && !columns->is_ranking, table, "start_us");
	columns->end = find_if(applies && !columns->is_ranking, table, "end_us");
	columns->span = find_if(applies && columns->is_ranking, table, "span_us");
	columns->spans = find_if(applies && columns->is_ranking, table, "spans");
}

struct columns
columns_choose(struct table *table, const struct request *request)
{
	struct columns columns = {0};

	for (enum sum sum = 0; sum < SUMS; sum++)
		columns.sums[sum] = NO_COLUMN;
	columns.short_name =
	    find_if(!request->value.column && has(table, "cumulative_pct"), table, "short_name");
	columns.is_ranking = columns.short_name != NO_COLUMN;
	columns.pct = find_if(columns.is_ranking, table, "pct");
	columns.is_profile = has(table, "function") &&
	                     (has(table, "samples") ? has(table, "count") || has(table, "event")
	                                            : has(table, "count") && (has(table, "event") ||
	                                                                      has(table, "stack")));
	if (!columns.is_ranking && !columns.is_profile)
		rows_select(table, ROWS_PARTS, &request->groups);
	choose_value(&columns, table, request);
	choose_groups(&columns, table, request);
	choose_key(&columns, table, request);
	columns.is_rekeyed = columns.is_ranking && is_rekeyed(&columns);
	columns.op = find_if(request->by_operator, table, "op");
	columns.kernel = find_if(part_of(&columns, columns.op) >= 0, table, "kernel");
	find_ceilings(&columns, table);
	find_stacks(&columns, table);
	find_wall_clock(&columns, table);
	return columns;
}

size_t
columns_width(const struct columns *columns)
{
	if (columns->sums[SUM_EXPOSED] != NO_COLUMN)
		return SUMS;
	if (columns->stack != NO_COLUMN || columns->sums[SUM_INCLUSIVE] != NO_COLUMN ||
	    columns->sums[SUM_SAMPLES] != NO_COLUMN)
		return SUM_EXPOSED;
	return columns->pct_of_ceiling != NO_COLUMN ? SUM_SAMPLES : SUM_WEIGHT;
}

void
columns_free(struct columns *columns)
{
	names_free(&columns->names);
	free(columns->parts);
}
