/* timesplit: how each device's wall time divides into compute, communication, copies and idling. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/filter.h"
#include "measure/rows.h"
#include "schema/outputs/ranking.h"
#include "table/keys.h"
#include "timeline/sweep.h"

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

#define MISSING INT64_MIN

/* In whole nanoseconds, so that sums do not depend on the order of the rows. */
struct split {
	int64_t busy[WORK_CLASSES];
	int64_t idle, host_wait, hidden;
	int64_t unexplained_idle; /* before launches whose time on the host is unknown */
	bool has_host_wait, lacks_hidden;
	uint32_t device;
};

/* What a row is. */
enum form {
	FORM_INTERVAL, /* an event, whose share of the wall time is found here */
	FORM_CALL,     /* a row of prof2tsv's, which comes with its share */
	FORM_SPLIT,    /* a row of timesplit's own */
};

/* The calls of one device.  Their shares cannot add up to more than their extent. */
struct extent {
	int64_t start, end, shares;
};

struct reader {
	struct names columns; /* of the keys: any rank and device, then the groups */
	struct map keys;
	struct map devices;   /* the ranks and devices of the keys */
	struct split *splits; /* by key */
	size_t split_capacity;

	enum form form;
	int category, start, end, exposed, idle, host_wait, hidden, busy[WORK_CLASSES];
	struct keyer keyer, device_keyer;
	int64_t events, untimed;

	/* Every event, or of calls just the communication, whose hidden part no column gives. */
	struct interval *intervals;
	uint32_t *owners; /* each interval's split */
	size_t interval_count, interval_capacity, owner_capacity;
	struct extent *extents;
	size_t extent_capacity;
};

/* Columns */

static void
add_key(struct reader *reader, const struct table *table, int column, bool is_device)
{
	if (column == NO_COLUMN)
		return;
	const char *name = table_header(table)->items[column];

	if (names_index(&reader->columns, name) >= 0)
		return;
	names_add(&reader->columns, span_of(name));
	keyer_add_column(&reader->keyer, column);
	if (is_device)
		keyer_add_column(&reader->device_keyer, column);
}

static void
find_columns(struct reader *reader, const struct table *table)
{
	static const char *const busy[] = {"compute_us", "communication_us", "copy_us"};

	reader->start = table_find(table, "start_us");
	reader->exposed = table_find(table, "exposed_us");
	reader->idle = table_find(table, "idle_us");
	reader->host_wait = table_find(table, "host_wait_us");
	reader->hidden = table_find(table, "hidden_communication_us");
	if (reader->start == NO_COLUMN && table_find(table, "span_us") != NO_COLUMN) {
		reader->form = FORM_SPLIT;
		reader->idle = table_require(table, "idle_us");
		for (int work = 0; work < WORK_CLASSES; work++)
			reader->busy[work] = table_require(table, busy[work]);
		return;
	}
	if (reader->start == NO_COLUMN && table_find(table, "activity") != NO_COLUMN)
		die_at(table_place(table),
		       "these calls have no start_us; give prof2tsv a trace with GPU activity or a "
		       "profiler's database, not a summary or a log");
	reader->start = table_require(table, "start_us");
	reader->end = table_require(table, "end_us");
	reader->category = table_require(table, "category");
	reader->form =
	    reader->exposed != NO_COLUMN && reader->idle != NO_COLUMN ? FORM_CALL : FORM_INTERVAL;
}

/* Cells */

/* In nanoseconds, or MISSING. */
static int64_t
read_time(struct batch *batch, size_t row, int column)
{
	struct number time = batch_number(batch, row, column);

	if (!number_is_present(time))
		return MISSING;
	if (fabs(number_value(time)) > (double)LATEST_TIME / 1024) {
		batch_fail(batch, row, column, "this is over 140 years; is it in microseconds?");
		return MISSING;
	}
	if (time.kind == NUMBER_INTEGER)
		return time.integer * 1000;
	return (int64_t)floor(time.real) * 1000 + llround((time.real - floor(time.real)) * 1000);
}

/* Adds the cell to the sum, and returns it in nanoseconds, or MISSING. */
static int64_t
add_length(int64_t *sum, struct batch *batch, size_t row, int column)
{
	int64_t length = read_time(batch, row, column);

	if (length == MISSING)
		return MISSING;
	if (length < 0 || *sum > LATEST_TIME / 4 - length) {
		batch_fail(batch, row, column,
		           length < 0 ? "a length of time cannot be negative"
		                      : "these add up to over 36 years; are they in microseconds?");
		return MISSING;
	}
	*sum += length;
	return length;
}

/* Returns false if the row is refused. */
static bool
read_class(const struct reader *reader, struct batch *batch, size_t row, enum work_class *work)
{
	struct span name = batch_cell(batch, row, reader->category);
	enum category category = category_parse(name);

	*work = category_class(category);
	if (category != CATEGORY_UNKNOWN || span_is_any_case(name, "compute"))
		return true;
	batch_reject(batch, row, reader->category,
	             "\"%s\" is not compute, communication, copy or a category of prof2tsv's",
	             excerpt(name).text);
	return false;
}

/* Rows */

static struct split *
split_of(struct reader *reader, const struct batch *batch, size_t row)
{
	size_t count = reader->keys.count, devices = reader->devices.count;
	size_t number = map_add(&reader->keys, keyer_row_key(&reader->keyer, batch, row));

	if (number < count)
		return &reader->splits[number];
	size_t device = map_add(&reader->devices, keyer_row_key(&reader->device_keyer, batch, row));

	if (device == devices)
		APPEND(reader->extents, devices, reader->extent_capacity,
		       (struct extent){LATEST_TIME, -LATEST_TIME});
	APPEND(reader->splits, count, reader->split_capacity,
	       (struct split){.device = (uint32_t)device});
	return &reader->splits[number];
}

static void
keep_interval(struct reader *reader, const struct split *split, struct interval interval)
{
	size_t count = reader->interval_count;

	interval.device = split->device;
	APPEND(reader->owners, count, reader->owner_capacity, (uint32_t)(split - reader->splits));
	APPEND(reader->intervals, reader->interval_count, reader->interval_capacity, interval);
}

/* Adds a cell that the row must have, and returns it. */
static int64_t
add_needed(int64_t *sum, struct batch *batch, size_t row, int column)
{
	int64_t length = add_length(sum, batch, row, column);

	if (length == MISSING)
		batch_reject(batch, row, column, "this time is missing");
	return MAX(length, 0);
}

static int64_t
add_idle(const struct reader *reader, struct split *split, struct batch *batch, size_t row)
{
	int64_t idle = add_needed(&split->idle, batch, row, reader->idle);

	if (add_length(&split->host_wait, batch, row, reader->host_wait) == MISSING)
		split->unexplained_idle += idle;
	else
		split->has_host_wait = true;
	return idle;
}

static void
add_call(struct reader *reader, struct batch *batch, size_t row, struct interval call)
{
	struct split *split = split_of(reader, batch, row);
	struct extent *extent = &reader->extents[split->device];
	int64_t exposed = add_needed(&split->busy[call.work], batch, row, reader->exposed);

	if (batch_cell(batch, row, reader->idle).length == 0)
		batch_fail(
		    batch, row, reader->idle,
		    "the profile may omit work, as nsys's text omits CUDA graphs; give prof2tsv "
		    "the .sqlite, or count each gap as idle with: cut -f 1-23");
	int64_t idle = add_idle(reader, split, batch, row);

	extent->start = MIN(extent->start, MAX(call.start - idle, -LATEST_TIME));
	extent->end = MAX(extent->end, call.end);
	extent->shares = MIN(extent->shares + exposed + idle, LATEST_TIME);
	if (call.work == WORK_COMMUNICATION)
		keep_interval(reader, split, call);
}

static void
add_event(struct reader *reader, struct batch *batch, size_t row)
{
	struct interval event = {read_time(batch, row, reader->start),
	                         read_time(batch, row, reader->end)};

	reader->events++;
	if (reader->form == FORM_CALL && event.start == MISSING)
		reader->untimed++;
	else if (event.start == MISSING || event.end == MISSING)
		batch_reject(batch, row, event.start == MISSING ? reader->start : reader->end,
		             "this time is missing");
	else if (event.end < event.start)
		batch_reject(batch, row, reader->end, "the row ends before it starts");
	else if (!read_class(reader, batch, row, &event.work))
		return;
	else if (reader->form == FORM_CALL)
		add_call(reader, batch, row, event);
	else
		keep_interval(reader, split_of(reader, batch, row), event);
}

static void
add_split(struct reader *reader, struct batch *batch, size_t row)
{
	struct split *split = split_of(reader, batch, row);

	for (int work = 0; work < WORK_CLASSES; work++)
		add_needed(&split->busy[work], batch, row, reader->busy[work]);
	add_idle(reader, split, batch, row);
	split->lacks_hidden |= add_length(&split->hidden, batch, row, reader->hidden) == MISSING;
}

/* After the last row */

/* A call with no place in time leaves a gap that looks idle.  Real traces have one now and then. */
static void
check_untimed(const struct reader *reader, struct place place, bool is_lenient)
{
	place.line = 0;
	if (reader->keys.count == 0)
		die_at(place, "no row has a start and an end; was a GPU's activity recorded?");
	if (reader->untimed > reader->events / 100 && !is_lenient)
		die_at(place,
		       "%" PRId64 " of %" PRId64
		       " calls have no start_us; --lenient counts their time as idle",
		       reader->untimed, reader->events);
	if (reader->untimed)
		warning_at(place,
		           "%" PRId64 " of %" PRId64
		           " calls have no start_us, and their time counts as idle",
		           reader->untimed, reader->events);
}

static void
share_out_intervals(struct reader *reader)
{
	size_t kept = 0;

	sweep_intervals(reader->intervals, reader->interval_count);
	for (size_t i = 0; i < reader->interval_count; i++) {
		struct interval event = reader->intervals[i];
		struct split *split = &reader->splits[reader->owners[i]];

		split->busy[event.work] += event.exposed;
		split->idle += event.idle;
		if (event.work == WORK_COMMUNICATION) {
			reader->owners[kept] = reader->owners[i];
			reader->intervals[kept++] = event;
		}
	}
	reader->interval_count = kept;
}

/* Swept alone, communication gets all its time.  The excess over its exposed time is hidden. */
static void
find_hidden(struct reader *reader)
{
	static struct tally once;

	sweep_intervals(reader->intervals, reader->interval_count);
	for (size_t i = 0; i < reader->interval_count; i++)
		reader->splits[reader->owners[i]].hidden += reader->intervals[i].exposed;
	for (struct split *split = reader->splits; split < reader->splits + reader->keys.count;
	     split++) {
		const struct extent *extent = &reader->extents[split->device];
		bool mixes_runs =
		    reader->form == FORM_CALL &&
		    (double)extent->shares > 1.001 * (double)(extent->end - extent->start);

		split->lacks_hidden = mixes_runs && split->hidden > 0;
		split->hidden = MAX(split->hidden - split->busy[WORK_COMMUNICATION], 0);
		if (mixes_runs)
			tally_warn(
			    &once, (struct place){0},
			    "several runs share a rank and device, and their times are added; "
			    "give their files to one prof2tsv to keep them apart");
	}
}

static void
read_splits(struct reader *reader, struct table *table, const struct names *groups, bool is_lenient)
{
	find_columns(reader, table);
	add_key(reader, table, table_find(table, "rank"), true);
	add_key(reader, table, table_find(table, "device"), true);
	for (size_t i = 0; i < groups->count; i++)
		add_key(reader, table, table_require(table, groups->items[i]), false);
	if (reader->form != FORM_CALL)
		rows_select(table, ROWS_PARTS, NULL);
	for (struct batch *batch; (batch = table_next(table));)
		for (size_t row = 0; row < batch->rows && !batch_has_failed(batch, row); row++)
			(reader->form == FORM_SPLIT ? add_split : add_event)(reader, batch, row);
	table_require_rows(table);
	check_untimed(reader, table_place(table), is_lenient);
	if (reader->form == FORM_INTERVAL)
		share_out_intervals(reader);
	if (reader->form != FORM_SPLIT)
		find_hidden(reader);
	keyer_free(&reader->keyer);
	keyer_free(&reader->device_keyer);
	free(reader->intervals);
	free(reader->owners);
	free(reader->extents);
}

/* Writing */

struct row {
	struct span key;
	const struct split *split;
};

/* Rank 2 comes before rank 10. */
static int
by_key(const void *first, const void *second)
{
	const struct row *a = first, *b = second;

	return span_compare_natural(a->key, b->key);
}

/* A few events, such as copies of unified memory, can have no launch. */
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

static void
name_straggler(struct filter *filter, const struct reader *reader)
{
	double *times = allocate(reader->devices.count, sizeof *times);
	struct buffer name = {0}, text = {0};

	for (const struct split *split = reader->splits;
	     split < reader->splits + reader->keys.count; split++)
		times[split->device] +=
		    split->lacks_hidden
		        ? NAN
		        : (double)(split->busy[WORK_COMMUNICATION] + split->hidden) / 1000;
	size_t straggler = ranking_find_straggler(times, reader->devices.count);

	if (straggler != SIZE_MAX) {
		struct span rest = reader->devices.keys[straggler], cell;

		for (size_t i = 0; span_split(&rest, '\t', &cell); i++)
			if (cell.length)
				ranking_add_cell(&name, reader->columns.items[i], cell);
		ranking_describe_straggler(&text, buffer_string(&name), times,
		                           reader->devices.count);
		filter_add_sentence(filter, "%s", buffer_string(&text));
	}
	buffer_free(&name);
	buffer_free(&text);
	free(times);
}

static void
write_table(struct filter *filter, const struct reader *reader)
{
	struct names header = columns_after_keys(&reader->columns, "group_", COLUMNS, "start_us");
	struct writer *writer = filter_writer(filter, &header);
	struct row *rows = allocate(reader->keys.count, sizeof *rows);

	for (size_t i = 0; i < reader->keys.count; i++)
		rows[i] = (struct row){reader->keys.keys[i], &reader->splits[i]};
	qsort(rows, reader->keys.count, sizeof *rows, by_key);
	for (size_t i = 0; i < reader->keys.count; i++)
		write_row(writer, rows[i], reader->columns.count);
	if (filter_is_for_people(filter))
		name_straggler(filter, reader);
	free(rows);
	names_free(&header);
}

int
main(int argc, char **argv)
{
	struct filter filter = {0};
	struct settings settings = {0};
	struct reader reader = {0};

	filter_start(&filter, &command, &settings, argc, argv);
	read_splits(&reader, filter_table(&filter), &settings.groups, filter.input.lenient);
	write_table(&filter, &reader);
	names_free(&reader.columns);
	map_free(&reader.keys);
	map_free(&reader.devices);
	free(reader.splits);
	names_free(&settings.groups);
	return filter_finish(&filter);
}
