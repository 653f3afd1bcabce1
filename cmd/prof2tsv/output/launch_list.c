#include "output/launch_list.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "formats/cells.h"

/* What a launch has besides its interval. */
struct entry {
	int64_t stream, correlation;
	double bytes;
	uint32_t kernel;
	uint8_t activity;
	bool is_within_device;
};

/* A device as one process sees it. */
struct device {
	int64_t process, number;
	struct span hardware;
};

struct ranges {
	struct host_range *items;
	size_t count, capacity;
};

enum { STEPS, OPERATORS, ANNOTATIONS, RANGE_KINDS };

struct launch_list {
	struct call_table *table;
	int64_t epoch;
	struct interval *intervals;
	struct entry *entries;
	struct host_call *calls;
	struct device *devices;
	enum category *categories; /* of each kernel, with no operator */
	size_t count, call_count, last_call;
	size_t interval_capacity, entry_capacity, call_capacity, device_capacity, category_capacity;
	struct map kernels, device_keys, texts;
	struct ranges ranges[RANGE_KINDS];
};

struct launch_list *
launch_list_new(struct call_table *table, int64_t epoch)
{
	struct launch_list *list = allocate(1, sizeof *list);

	list->table = table;
	list->epoch = epoch > 0 && epoch < LATEST_TIME ? epoch : 0;
	return list;
}

/* Adding */

static struct span
keep_text(struct launch_list *list, struct span text)
{
	size_t number = map_add(&list->texts, text);

	return list->texts.keys[number];
}

/* A time that is out of range stays so, and makes its interval invalid. */
static int64_t
since_epoch(const struct launch_list *list, int64_t time)
{
	return time < -LATEST_TIME || time > LATEST_TIME ? time : time + list->epoch;
}

void
launch_list_add(struct launch_list *list, const struct timed_launch *launch)
{
	int64_t device_key[] = {launch->process, launch->device};
	size_t devices = list->device_keys.count, kernels = list->kernels.count,
	       count = list->count;
	size_t device = map_add(&list->device_keys, BYTES_OF(device_key));
	size_t kernel = map_add(&list->kernels, launch->kernel);

	if (device == devices)
		APPEND(list->devices, devices, list->device_capacity,
		       (struct device){launch->process, launch->device,
		                       keep_text(list, launch->hardware)});
	if (kernel == kernels)
		APPEND(list->categories, kernels, list->category_capacity,
		       call_table_category(list->table, span_of(""), launch->kernel,
		                           launch->activity));
	APPEND(list->intervals, count, list->interval_capacity,
	       (struct interval){since_epoch(list, launch->start), since_epoch(list, launch->end),
	                         (uint32_t)device, category_class(list->categories[kernel])});
	APPEND(list->entries, list->count, list->entry_capacity,
	       (struct entry){launch->stream, launch->correlation, launch->bytes, (uint32_t)kernel,
	                      (uint8_t)launch->activity, launch->is_within_device});
}

void
launch_list_add_host_call(struct launch_list *list, struct host_call call)
{
	if (call.correlation && call.start != NO_TIME)
		APPEND(list->calls, list->call_count, list->call_capacity, call);
}

static void
add_range(struct ranges *ranges, struct host_range range)
{
	APPEND(ranges->items, ranges->count, ranges->capacity, range);
}

/* PyTorch's emit_nvtx names a range after its operator, as "aten::mm, seq = 7, op_id = 12". */
void
launch_list_add_range(struct launch_list *list, struct host_range range)
{
	struct span op = before_mark(
	    range.name, span_contains(range.name, ", seq = ") ? ", seq = " : ", op_id = ");
	bool is_operator = op.length < range.name.length;

	if (range.start == NO_TIME || range.end <= range.start)
		return;
	range.name = keep_text(list, op);
	if (step_of_name(range.name) >= 0) {
		range.thread = 0; /* the backward pass has a thread of its own */
		add_range(&list->ranges[STEPS], range);
	} else {
		add_range(&list->ranges[is_operator ? OPERATORS : ANNOTATIONS], range);
	}
}

/* Finding the host's side of a launch */

static int
compare_starts(const struct host_range *a, const struct host_range *b)
{
	if (a->process != b->process)
		return COMPARE(a->process, b->process);
	return a->thread != b->thread ? COMPARE(a->thread, b->thread) : COMPARE(a->start, b->start);
}

/* The name only makes the order the same with any qsort. */
static int
outermost_first(const void *first, const void *second)
{
	const struct host_range *a = first, *b = second;
	int order = compare_starts(a, b);

	if (order == 0)
		order = COMPARE(b->end, a->end);
	return order ? order : span_compare(a->name, b->name);
}

/* Cuts nested ranges into pieces that do not overlap, each named after the innermost range. */
static void
flatten(struct ranges *ranges)
{
	struct ranges pieces = {0}, open = {0};

	if (ranges->count)
		qsort(ranges->items, ranges->count, sizeof *ranges->items, outermost_first);
	for (size_t i = 0; i < ranges->count; i++) {
		const struct host_range *range = &ranges->items[i], *next = range + 1;
		bool is_last = i + 1 == ranges->count || next->process != range->process ||
		               next->thread != range->thread;
		int64_t until = is_last ? INT64_MAX : next->start;

		add_range(&open, *range);
		for (int64_t now = range->start; open.count && now < until;) {
			struct host_range piece = open.items[open.count - 1];

			open.count -= piece.end <= until;
			piece.start = now;
			piece.end = MIN(piece.end, until);
			if (piece.end > now)
				add_range(&pieces, piece);
			now = MAX(now, piece.end);
		}
		open.count = is_last ? 0 : open.count;
	}
	free(open.items);
	free(ranges->items);
	*ranges = pieces;
}

static int
compare_moment(const void *moment, const void *item)
{
	const struct host_range *at = moment, *piece = item;
	bool is_inside = at->process == piece->process && at->thread == piece->thread &&
	                 piece->start <= at->start && at->start < piece->end;

	return is_inside ? 0 : compare_starts(at, piece);
}

static struct span
name_at(const struct ranges *pieces, const struct host_call *call, int64_t thread)
{
	struct host_range moment = {call->process, thread, call->start};
	const struct host_range *piece =
	    pieces->count
	        ? bsearch(&moment, pieces->items, pieces->count, sizeof *piece, compare_moment)
	        : NULL;

	return piece ? piece->name : span_of("");
}

static int
compare_correlations(const void *first, const void *second)
{
	const struct host_call *a = first, *b = second;

	return a->process != b->process ? COMPARE(a->process, b->process)
	                                : COMPARE(a->correlation, b->correlation);
}

static int
earliest_call_first(const void *first, const void *second)
{
	const struct host_call *a = first, *b = second;
	int order = compare_correlations(a, b);

	if (order == 0)
		order = COMPARE(a->start, b->start);
	return order ? order : COMPARE(a->thread, b->thread);
}

/* A runtime's call and the driver's call inside it can share a correlation.  The outer is kept. */
static void
sort_calls(struct launch_list *list)
{
	struct host_call *calls = list->calls;
	size_t sorted = 1, kept = 0;

	while (sorted < list->call_count &&
	       earliest_call_first(&calls[sorted - 1], &calls[sorted]) <= 0)
		sorted++;
	if (sorted < list->call_count)
		qsort(calls, list->call_count, sizeof *calls, earliest_call_first);
	for (size_t i = 0; i < list->call_count; i++)
		if (kept == 0 || compare_correlations(&calls[kept - 1], &calls[i]) != 0)
			calls[kept++] = calls[i];
	list->call_count = kept;
}

/* Launches are mostly in the order of their calls, so the call after the last is tried first. */
static const struct host_call *
find_call(struct launch_list *list, struct host_call key)
{
	size_t next = list->last_call + 1;
	const struct host_call *call = NULL;

	if (next < list->call_count && compare_correlations(&key, &list->calls[next]) == 0)
		call = &list->calls[next];
	else if (list->call_count)
		call =
		    bsearch(&key, list->calls, list->call_count, sizeof key, compare_correlations);
	if (call)
		list->last_call = (size_t)(call - list->calls);
	return call;
}

/* Writing */

static void
write_launch(struct launch_list *list, const struct interval *interval, const struct entry *entry)
{
	static struct tally untimed = {"launch has no valid start and end, and so no time",
	                               "launches have no valid start and end, and so no time"};
	const struct device *device = &list->devices[interval->device];
	const struct host_call *host =
	    find_call(list, (struct host_call){device->process, entry->correlation});
	struct placement placement = {device->number, entry->stream, -1, span_of("")};
	struct call call = {
	    .op = span_of(""),
	    .kernel = list->kernels.keys[entry->kernel],
	    .hardware = device->hardware,
	    .activity = (enum activity)entry->activity,
	    .calls = 1,
	    .time_us = NAN,
	    .bytes = entry->bytes,
	    .is_within_device = entry->is_within_device,
	    .placement = &placement,
	};

	if (host) {
		placement.step = step_of_name(name_at(&list->ranges[STEPS], host, 0));
		placement.annotation = name_at(&list->ranges[ANNOTATIONS], host, host->thread);
		call.op = name_at(&list->ranges[OPERATORS], host, host->thread);
	}
	call.category = call.op.length ? CATEGORY_UNKNOWN : list->categories[entry->kernel];
	placement_add(&placement, interval, host ? since_epoch(list, host->start) : LAUNCH_UNKNOWN);
	if (placement.has_events)
		call.time_us = (double)(interval->end - interval->start) / 1000;
	else
		tally_add(&untimed, (struct place){list->table->file}, 1);
	call_table_add(list->table, &call);
}

/* Each process may see its own GPU as device 0, so the number alone then names no device. */
static bool
device_numbers_recur(const struct launch_list *list)
{
	struct map numbers = {0};

	for (size_t i = 0; i < list->device_keys.count; i++)
		map_add(&numbers, BYTES_OF(list->devices[i].number));
	bool recur = numbers.count < list->device_keys.count;

	map_free(&numbers);
	return recur;
}

/* The rank becomes "pid 12", or "pid 12.1" in the second run, after the file's own rank. */
static void
name_process(struct buffer *rank, size_t kept, int64_t process)
{
	rank->length = kept;
	buffer_format(rank, "%spid %" PRId64, kept ? " " : "", process & UINT32_MAX);
	if (process >> 32)
		buffer_format(rank, ".%" PRId64, process >> 32);
}

void
launch_list_write(struct launch_list *list)
{
	struct buffer *rank = &list->table->rank;
	size_t file_rank = rank->length;
	bool names_processes = device_numbers_recur(list);

	for (int kind = 0; kind < RANGE_KINDS; kind++)
		flatten(&list->ranges[kind]);
	sort_calls(list);
	call_table_sweep(list->table, list->intervals, list->count);
	for (size_t i = 0; i < list->count; i++) {
		const struct interval *interval = &list->intervals[i];

		if (names_processes && (i == 0 || interval->device != interval[-1].device))
			name_process(rank, file_rank, list->devices[interval->device].process);
		write_launch(list, interval, &list->entries[i]);
	}
	rank->length = file_rank;
	for (int kind = 0; kind < RANGE_KINDS; kind++)
		free(list->ranges[kind].items);
	free(list->intervals);
	free(list->entries);
	free(list->calls);
	free(list->devices);
	free(list->categories);
	map_free(&list->kernels);
	map_free(&list->device_keys);
	map_free(&list->texts);
	free(list);
}
