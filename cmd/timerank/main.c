/* timerank: where the time goes.  totals.h shows how the parts fit. */
#include "rank.h"

struct settings {
	struct request request;
	const char *baseline;
	int order; /* enum order */
	int64_t top;
};

static const struct option_spec options[] = {
    {'k', "keys", "COLS", "add up the rows that agree in these (op, shape and kernel; or function)",
     OPTION(LIST, settings, request.keys)},
    {'g', "group", "COLS", "rank each group of rows apart, such as each step or rank",
     OPTION(LIST, settings, request.groups)},
    {'y', "time", "COL", "the time, or another amount that adds up (time_us)",
     OPTION(TEXT, settings, request.value.column)},
    {0, "unit", "UNIT", UNIT_HELP, OPTION(TEXT, settings, request.value.unit)},
    {0, "by", "WHAT", "rank by time, headroom, exposed time, idle time before, or inclusive time",
     OPTION(CHOICE, settings, order), .choices = "time|headroom|exposed|idle|inclusive"},
    {0, "baseline", "FILE", "rank by the change since this earlier profile",
     OPTION(TEXT, settings, baseline)},
    {0, "top", "N", "keep the first N, and add the rest up in one last row",
     OPTION(INTEGER, settings, top), 1, 1e15},
    {0},
};

static const struct command command = {
    .name = "timerank",
    .summary = "where the time goes, and how much of it could be won",
    .synopsis = "[-k COLS] [-g COLS] [-y COL] [--by WHAT] [--top N] [FILE...]\n"
                "--baseline OLD [-k COLS] [--top N] [NEW...]",
    .example = "prof2tsv trace.json.gz | csvderive | roofceil | timerank | svgplot > time.svg\n"
               "prof2tsv new.json.gz | timerank --baseline old.tsv --top 10",
    .options = options,
};

static void
require_order(const struct input *input, const struct table *table, enum order order)
{
	if (order == BY_HEADROOM && !input->has_ceilings)
		die_at(table_place(table),
		       "--by headroom needs a time and the column pct_of_ceiling; pass the "
		       "table through csvderive and roofceil first");
	if ((order == BY_EXPOSED || order == BY_IDLE) && !input->has_wall_clock)
		die_at(
		    table_place(table),
		    "--by %s needs time_us, exposed_us and idle_us in every row; prof2tsv writes "
		    "them for a PyTorch trace or a database, but not for a summary",
		    order == BY_IDLE ? "idle" : "exposed");
	if (order == BY_INCLUSIVE && !input->has_stacks)
		die_at(table_place(table),
		       "--by inclusive needs the column stack, and function as the key; record the "
		       "stacks with perf record -g");
}

static bool
share_a_group(const struct ranking *ranking)
{
	for (size_t i = 0; i < ranking->count; i++)
		if (ranking->groups[i].all[NEW].of[SUM_VALUE] > 0 &&
		    ranking->groups[i].all[BASE].of[SUM_VALUE] > 0)
			return true;
	return false;
}

static void
require_alike(const struct input *input, const struct input *base, const struct table *table)
{
	const struct columns *new = &input->columns, *old = &base->columns;

	if (!names_equal(&new->names, &old->names) || new->group_count != old->group_count)
		die_at(
		    table_place(table),
		    "the baseline is ranked by %s, but the new profile by %s; give both the same "
		    "columns",
		    names_join(&old->names), names_join(&new->names));
	if (new->is_time != old->is_time ||
	    (!new->is_time &&strcmp(new->value.unit_name, old->value.unit_name) != 0))
		die_at(table_place(table), "the baseline is not measured in the new profile's "
		                           "unit; name a column that both have with -y");
	if (input->others.count || base->others.count)
		die_at(input->others.count ? input->first_others : base->first_others,
		       "--top has put some keys among the others here, so their change is unknown; "
		       "make the ranking without --top");
}

/* The baseline is read with the new profile's keys and groups. */
static struct input
read_baseline(struct table *table, struct request request, const struct input *input)
{
	const struct columns *columns = &input->columns;

	request.has_groups = true;
	request.groups = (struct names){columns->names.items, columns->group_count};
	request.keys = (struct names){columns->names.items + columns->group_count,
	                              columns->names.count - columns->group_count};
	struct input base = rows_read(table, &request);

	require_alike(input, &base, table);
	return base;
}

static struct table *
open_baseline(const struct filter *filter, const char *path)
{
	struct names paths = {0};

	if (strcmp(path, "-") == 0 &&
	    (filter->files.count == 0 || names_index(&filter->files, "-") >= 0))
		die_usage("standard input cannot be both the baseline and the new profile");
	names_add(&paths, span_of(path));
	struct table *table = table_open(&paths, &filter->input);

	names_free(&paths);
	return table;
}

int
main(int argc, char **argv)
{
	struct settings settings = {.request.value = MEASURE_DEFAULTS};
	struct request *request = &settings.request;
	struct filter filter;
	struct input base = {0};

	filter_start(&filter, &command, &settings, argc, argv);
	filter.input.labels = &request->keys;
	request->has_groups = filter_given(&filter, "group");
	request->by_operator = settings.baseline && !request->keys.count;
	enum order order = (enum order)settings.order;
	struct table *old = settings.baseline ? open_baseline(&filter, settings.baseline) : NULL;
	struct input input = rows_read(filter_table(&filter), request);

	require_order(&input, filter.table, order);
	if (old) {
		base = read_baseline(old, *request, &input);
		require_order(&base, old, order == BY_HEADROOM ? BY_TIME : order);
	}
	struct ranking ranking = rank_keys(&input, old ? &base : NULL, order,
	                                   settings.top ? (size_t)settings.top : SIZE_MAX);

	if (old && ranking.count > 1 && !share_a_group(&ranking))
		die_at(
		    table_place(old),
		    "the two profiles have no value of %s in common, so nothing can be compared; "
		    "make the values agree with csvderive -e",
		    names_join(
		        &(struct names){base.columns.names.items, base.columns.group_count}));
	report_write(&filter, &ranking);
	ranking_free(&ranking);
	input_free(&input);
	input_free(&base);
	if (old)
		table_close(old);
	names_free(&request->keys);
	names_free(&request->groups);
	return filter_finish(&filter);
}
