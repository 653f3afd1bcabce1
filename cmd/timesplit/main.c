/* timesplit: how each device's wall time divides into compute, communication, copies and idling. */
#include <stdlib.h>

#include "base/memory.h"
#include "cli/filter.h"
#include "split.h"
#include "table/keys.h"

#define COLUMNS                                                                                    \
	"span_us,compute_us,communication_us,copy_us,idle_us,host_wait_us,"                        \
	"hidden_communication_us,compute_pct,communication_pct,copy_pct,idle_pct"

struct settings {
	struct names groups;
};

static const struct option_spec options[] = {
    {'g', "group", "COLS", "a row for each value of these on each device, such as step",
     OPTION(LIST, settings, groups)},
    {0},
};

static const struct command command = {
    .name = "timesplit",
    .summary = "divide each device's wall time into compute, communication, copy and idle",
    .synopsis = "[-g COLS] [FILE...]",
    .example = "prof2tsv trace.json.gz | timesplit\n"
               "prof2tsv rank*.json.gz | timesplit -g step | svgplot > steps.svg",
    .options = options,
};

struct row {
	struct span key;
	const struct split *split;
};

/* Part by part, with rank 2 before rank 10. */
static int
by_key(const void *first, const void *second)
{
	const struct row *a = first, *b = second;
	struct span rest_a = a->key, rest_b = b->key, part_a, part_b;
	int order = 0;

	while (order == 0 && span_split(&rest_a, '\t', &part_a) &&
	       span_split(&rest_b, '\t', &part_b))
		order = span_compare_natural(part_a, part_b);
	return order ? order : span_compare(a->key, b->key);
}

/* A trace can begin with a few kernels that were launched before the recording. */
static bool
knows_host_wait(const struct split *split)
{
	return split->has_host_wait && split->unexplained_idle <= split->idle / 100;
}

static void
write_row(struct writer *writer, struct row row, size_t key_columns)
{
	const struct split *split = row.split;
	const int64_t parts[] = {split->busy[WORK_COMPUTE], split->busy[WORK_COMMUNICATION],
	                         split->busy[WORK_COPY], split->idle};
	double span = (double)(parts[0] + parts[1] + parts[2] + parts[3]);

	key_write(writer, row.key, key_columns);
	writer_real(writer, span / 1000);
	for (size_t i = 0; i < LENGTH(parts); i++)
		writer_real(writer, (double)parts[i] / 1000);
	writer_real(writer, knows_host_wait(split) ? (double)split->host_wait / 1000 : NAN);
	writer_real(writer, split->lacks_hidden ? NAN : (double)split->hidden / 1000);
	for (size_t i = 0; i < LENGTH(parts); i++)
		writer_real(writer, span > 0 ? 100 * (double)parts[i] / span : NAN);
	writer_end_row(writer);
}

/* A collective ends together on every rank, so the last to arrive spends the least time in it. */
static void
name_straggler(struct filter *filter, const struct splits *splits)
{
	double *times = allocate(splits->devices.count, sizeof *times), most = 0;
	size_t least = 0;

	for (const struct split *split = splits->items; split < splits->items + splits->keys.count;
	     split++)
		times[split->device] +=
		    split->lacks_hidden ? NAN
		                        : (double)(split->busy[WORK_COMMUNICATION] + split->hidden);
	for (size_t i = 0; i < splits->devices.count; i++) {
		least = times[i] > 0 && !(times[least] > 0 && times[least] <= times[i]) ? i : least;
		most = fmax(most, times[i]);
	}
	if (times[least] > 0 && times[least] < 0.99 * most) {
		struct buffer name = {0};
		struct span rest = splits->devices.keys[least], part;

		for (size_t i = 0; span_split(&rest, '\t', &part); i++)
			if (part.length)
				buffer_format(&name, "%s%s %.*s", name.length ? ", " : "",
				              splits->columns.items[i], SPAN_ARGS(part));
		filter_add_sentence(filter,
		                    "The others probably wait for %s: it spends the least time in "
		                    "communication, %.0f%% less than the most.",
		                    buffer_string(&name), 100 - 100 * times[least] / most);
		buffer_free(&name);
	}
	free(times);
}

static void
write_table(struct filter *filter, const struct splits *splits)
{
	struct names header = columns_after_keys(&splits->columns, "group_", COLUMNS, "start_us");
	struct writer *writer = filter_writer(filter, &header);
	struct row *rows = allocate(splits->keys.count, sizeof *rows);

	for (size_t i = 0; i < splits->keys.count; i++)
		rows[i] = (struct row){splits->keys.keys[i], &splits->items[i]};
	qsort(rows, splits->keys.count, sizeof *rows, by_key);
	for (size_t i = 0; i < splits->keys.count; i++)
		write_row(writer, rows[i], splits->columns.count);
	if (filter_is_for_people(filter))
		name_straggler(filter, splits);
	free(rows);
	names_free(&header);
}

int
main(int argc, char **argv)
{
	struct filter filter = {0};
	struct settings settings = {0};
	struct splits splits = {0};

	filter_start(&filter, &command, &settings, argc, argv);
	splits_read(&splits, filter_table(&filter), &settings.groups, filter.input.lenient);
	write_table(&filter, &splits);
	splits_free(&splits);
	names_free(&settings.groups);
	return filter_finish(&filter);
}
