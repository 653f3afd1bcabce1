#include "formats/pytorch/join.h"

#include <stdlib.h>

#include "base/memory.h"

/* Levels beyond this are left out of a stack, and of the search for a wrapper. */
enum { DEEPEST = 128, NEARBY = 8 };

/* An operator that has started and not yet ended. */
struct frame {
	struct range range;
	struct origin origin;
	int64_t own_time; /* outside the operators that it calls */
};

/* The annotations of a thread that are open at a time, which only moves forward. */
struct cursor {
	const struct host_thread *thread;
	size_t started; /* the number of its annotations that have started */
	struct ranges open;
};

/* One pass over a thread, in order of time. */
struct pass {
	struct join *join;
	const struct host_thread *thread;
	struct frame *frames;
	size_t depth, capacity;
	struct cursor own, main;
	struct buffer stack;
};

/* Sorting */

static int
callers_first(const void *first, const void *second)
{
	const struct range *a = first, *b = second;

	if (a->start != b->start)
		return COMPARE(a->start, b->start);
	return a->end != b->end ? COMPARE(b->end, a->end) : COMPARE(a->order, b->order);
}

static int
earlier_first(const void *first, const void *second)
{
	const struct runtime_call *a = first, *b = second;

	return a->start != b->start ? COMPARE(a->start, b->start)
	                            : COMPARE(a->correlation, b->correlation);
}

/* The last two members only make the order the same with any qsort. */
static int
by_correlation(const void *first, const void *second)
{
	const struct owner *a = first, *b = second;

	if (a->correlation != b->correlation)
		return COMPARE(a->correlation, b->correlation);
	if (a->origin.process != b->origin.process)
		return COMPARE(a->origin.process, b->origin.process);
	return a->start != b->start ? COMPARE(a->start, b->start)
	                            : COMPARE(a->origin.operation, b->origin.operation);
}

/* Most of a trace is in order already. */
static ALWAYS_INLINE void
sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	for (size_t i = 1; i < count; i++) {
		if (compare((char *)items + (i - 1) * size, (char *)items + i * size) > 0) {
			qsort(items, count, size, compare);
			return;
		}
	}
}

static void
sort_ranges(struct ranges *ranges)
{
	sort(ranges->items, ranges->count, sizeof *ranges->items, callers_first);
}

/* Wrappers */

/*
 * Autocast, vmap and tensor subclasses call an operator again with other inputs.  They can also
 * turn a product into a larger one, or into one of another type.  Any other inner call is a piece.
 */
static bool
is_wrapper(const struct operation *outer, const struct operation *inner)
{
	if (outer->plain == inner->plain)
		return true;
	if (outer->category == CATEGORY_GEMM && inner->category == CATEGORY_GEMM)
		return inner->cost.flop > outer->cost.flop ||
		       inner->cost.element.precision != outer->cost.element.precision;
	return outer->cost.flop == 0 && inner->cost.flop > 0;
}

static void
drop_wrappers_models(const struct operation *operations, struct ranges *calls)
{
	struct range *open[DEEPEST];
	size_t depth = 0;

	for (size_t i = 0; i < calls->count; i++) {
		const struct operation *inner = &operations[calls->items[i].operation];

		while (depth && open[depth - 1]->end <= calls->items[i].start)
			depth--;
		for (size_t level = 0; level < depth; level++)
			if (is_wrapper(&operations[open[level]->operation], inner))
				open[level]->operation = operations[open[level]->operation].plain;
		if (inner->category && depth < DEEPEST)
			open[depth++] = &calls->items[i];
	}
}

/* For each sorted annotation, the innermost one that is open at its start, or NONE. */
static uint32_t *
find_enclosing(struct arena *arena, const struct ranges *all)
{
	uint32_t *enclosing = arena_allocate(arena, all->count * sizeof *enclosing);

	for (uint32_t i = 0; i < all->count; i++) {
		uint32_t outer = i ? i - 1 : NONE;

		while (outer != NONE && all->items[outer].end <= all->items[i].start)
			outer = enclosing[outer];
		enclosing[i] = outer;
	}
	return enclosing;
}

static void
prepare(struct join *join)
{
	struct trace *trace = join->trace;

	for (size_t i = 0; i < trace->process_count; i++)
		sort_ranges(&trace->processes[i].steps);
	for (size_t i = 0; i < trace->thread_count; i++) {
		struct host_thread *thread = &trace->threads[i];

		sort_ranges(&thread->operators);
		sort_ranges(&thread->annotations);
		thread->enclosing = find_enclosing(&join->arena, &thread->annotations);
		sort(thread->launches, thread->launch_count, sizeof *thread->launches,
		     earlier_first);
		drop_wrappers_models(trace->operations, &thread->operators);
	}
}

/* Steps, annotations and stacks */

/* How many of the sorted ranges have started by this time. */
static size_t
count_started(const struct ranges *ranges, int64_t time)
{
	size_t low = 0, high = ranges->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (ranges->items[middle].start <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static uint32_t
step_at(const struct ranges *steps, int64_t time)
{
	size_t count = count_started(steps, time);

	return count && time < steps->items[count - 1].end ? steps->items[count - 1].operation
	                                                   : NONE;
}

static void
close_until(struct ranges *open, int64_t time)
{
	while (open->count && open->items[open->count - 1].end <= time)
		open->count--;
}

/*
 * Opens the last annotation to have started, and those around it.  It never visits the rest, since
 * each of many backward threads would then walk over all of the main thread's annotations.
 */
static void
jump_to(struct cursor *cursor, int64_t time)
{
	const struct ranges *all = &cursor->thread->annotations;
	const uint32_t *enclosing = cursor->thread->enclosing;
	struct ranges *open = &cursor->open;
	uint32_t last = (uint32_t)count_started(all, time) - 1, outermost = last;
	size_t added = 1;

	for (; enclosing[outermost] != NONE && enclosing[outermost] >= cursor->started; added++)
		outermost = enclosing[outermost];
	close_until(open, all->items[outermost].start);
	open->count += added;
	open->items = reserve(open->items, &open->capacity, open->count, sizeof *open->items);
	for (size_t i = 1, at = last; i <= added; i++, at = enclosing[at])
		open->items[open->count - i] = all->items[at];
	cursor->started = last + 1;
}

static const struct ranges *
open_at(struct cursor *cursor, int64_t time)
{
	const struct ranges *all = &cursor->thread->annotations;

	if (cursor->started < all->count && all->items[cursor->started].start <= time)
		jump_to(cursor, time);
	close_until(&cursor->open, time);
	return &cursor->open;
}

static void
add_name(struct pass *pass, const struct range *range, int64_t time)
{
	struct span name = pass->join->trace->operations[range->operation].name;

	if (range->end <= time && range->start < time)
		return;
	if (pass->stack.length)
		buffer_add_byte(&pass->stack, ';');
	stack_add_name(&pass->stack, name);
}

void
stack_add_name(struct buffer *stack, struct span name)
{
	for (size_t i = 0; i < name.length; i++)
		buffer_add_byte(stack, name.text[i] == ';' ? ':' : name.text[i]);
}

/* The thread's own annotations and its operators are merged in the order that they began. */
static uint32_t
stack_at(struct pass *pass, const struct ranges *outer, const struct ranges *own, int64_t time)
{
	size_t next = 0, count = MIN(own->count, DEEPEST);

	pass->stack.length = 0;
	for (size_t i = 0; i < MIN(outer->count, DEEPEST); i++)
		add_name(pass, &outer->items[i], time);
	for (size_t i = 0; i < MIN(pass->depth, DEEPEST); i++) {
		while (next < count && own->items[next].start <= pass->frames[i].range.start)
			add_name(pass, &own->items[next++], time);
		add_name(pass, &pass->frames[i].range, time);
	}
	while (next < count)
		add_name(pass, &own->items[next++], time);
	return (uint32_t)map_add(&pass->join->stacks, buffer_span(&pass->stack));
}

/* Autograd's threads work for the main thread, so its annotations surround their own. */
static void
set_context(struct pass *pass, struct origin *origin, int64_t time)
{
	const struct trace *trace = pass->join->trace;
	const struct ranges none = {0}, *outer = &none, *own = open_at(&pass->own, time);

	if (pass->main.thread && pass->depth &&
	    span_starts(trace->operations[pass->frames[0].range.operation].name, "autograd::"))
		outer = open_at(&pass->main, time);
	const struct ranges *nearest = own->count ? own : outer;

	origin->process = pass->thread->process;
	origin->step = step_at(&trace->processes[origin->process].steps, time);
	origin->annotation = nearest->count ? nearest->items[nearest->count - 1].operation : NONE;
	origin->stack = pass->join->wants_stacks ? stack_at(pass, outer, own, time) : NONE;
}

static struct pass
start_pass(struct join *join, size_t index)
{
	const struct host_thread *threads = join->trace->threads, *thread = &threads[index];
	uint32_t main = join->trace->processes[thread->process].main_thread;

	return (struct pass){join, thread, .own = {thread},
	                     .main = {main == NONE || main == index ? NULL : &threads[main]}};
}

static void
end_pass(struct pass *pass)
{
	free(pass->frames);
	free(pass->own.open.items);
	free(pass->main.open.items);
	buffer_free(&pass->stack);
}

static struct frame *
innermost(struct pass *pass)
{
	return pass->depth ? &pass->frames[pass->depth - 1] : NULL;
}

/* A trace with device events */

static void
leave_until(struct pass *pass, int64_t time)
{
	while (pass->depth && innermost(pass)->range.end <= time)
		pass->depth--;
}

/* An operator on lists may fall back to a call for each tensor, and those calls tell more. */
static bool
absorbs(const struct join *join, const struct operation *outer, const struct operation *inner)
{
	if (!outer->category || (join->splits_calls && outer->cost.flop == 0))
		return false;
	return outer->list_elements == 0 || !inner->category;
}

static void
enter(struct pass *pass, struct range call)
{
	const struct operation *operations = pass->join->trace->operations;
	const struct operation *own = &operations[call.operation];
	struct frame frame = {call, {call.operation, NONE}};

	leave_until(pass, call.start);
	if (pass->depth && absorbs(pass->join, &operations[innermost(pass)->origin.operation], own))
		frame.origin = innermost(pass)->origin;
	else if (own->category || own->collective)
		frame.origin.call = pass->join->call_count++;
	APPEND(pass->frames, pass->depth, pass->capacity, frame);
}

static void
find_owners(struct pass *pass)
{
	const struct ranges *calls = &pass->thread->operators;
	struct join *join = pass->join;
	size_t next = 0;

	for (size_t i = 0; i < pass->thread->launch_count; i++) {
		struct runtime_call launch = pass->thread->launches[i];
		struct owner owner = {
		    launch.correlation, launch.start, {NONE, NONE}, launch.starts_kernel};

		while (next < calls->count && calls->items[next].start <= launch.start)
			enter(pass, calls->items[next++]);
		leave_until(pass, launch.start);
		if (pass->depth)
			owner.origin = innermost(pass)->origin;
		set_context(pass, &owner.origin, launch.start);
		APPEND(join->owners, join->owner_count, join->owner_capacity, owner);
	}
}

/* The first owner that does not come before the key.  That is usually just after the last one. */
static size_t
search(const struct join *join, const struct owner *key, size_t last)
{
	size_t low = 0, high = join->owner_count;

	if (last + NEARBY < high && join->owners[last].correlation < key->correlation &&
	    key->correlation < join->owners[last + NEARBY].correlation) {
		low = last;
		high = last + NEARBY;
	}
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (by_correlation(&join->owners[middle], key) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* A correlation belongs to a process, and only its place in the file tells a device event's. */
static uint32_t
owner_of(const struct join *join, const struct device_event *event, size_t *last)
{
	bool has_process = join->has_ranks && join->trace->is_in_blocks;
	struct owner key = {event->correlation, INT64_MIN};

	key.origin.process = has_process ? join->trace->streams[event->stream].process : 0;
	size_t found = *last = search(join, &key, *last);

	if (found == join->owner_count || join->owners[found].correlation != key.correlation)
		return NONE;
	if (has_process)
		return join->owners[found].origin.process == key.origin.process ? (uint32_t)found
		                                                                : NONE;
	key.origin.process = join->owners[found].origin.process + 1;
	size_t other = join->has_ranks ? search(join, &key, found) : join->owner_count;

	if (other < join->owner_count && join->owners[other].correlation == key.correlation)
		return NONE;
	return (uint32_t)found;
}

void
join_launches(struct join *join)
{
	struct trace *trace = join->trace;
	size_t last = 0;

	prepare(join);
	for (size_t i = 0; i < trace->thread_count; i++) {
		struct pass pass = start_pass(join, i);

		find_owners(&pass);
		end_pass(&pass);
	}
	sort(join->owners, join->owner_count, sizeof *join->owners, by_correlation);

	/* A runtime's launch and the driver's within it share a correlation, and count as one. */
	for (size_t i = 1; i < join->owner_count; i++) {
		struct owner *a = &join->owners[i - 1], *b = &join->owners[i];

		if (a->correlation == b->correlation && a->origin.process == b->origin.process)
			b->lacks_kernel = false;
		else if (a->correlation == b->correlation)
			join->has_ranks |= trace->processes[a->origin.process].has_launches &&
			                   trace->processes[b->origin.process].has_launches;
	}
	for (size_t i = 0; i < trace->event_count; i++) {
		trace->events[i].owner = owner_of(join, &trace->events[i], &last);
		if (trace->events[i].owner != NONE)
			join->owners[trace->events[i].owner].lacks_kernel = false;
	}
}

/* A trace without them */

/* A modelled call keeps the time of what it calls.  Rounding can make that end after its caller. */
static void
time_operator(struct pass *pass, struct range call)
{
	const struct operation *operation = &pass->join->trace->operations[call.operation];
	struct frame *caller = innermost(pass);
	bool is_modelled =
	    operation->category && operation->list_elements == 0 && !pass->join->splits_calls;

	if (caller && caller->origin.call != NONE)
		return;
	if (caller) {
		call.end = MIN(call.end, caller->range.end);
		caller->own_time -= call.end - call.start;
	}
	APPEND(
	    pass->frames, pass->depth, pass->capacity,
	    (struct frame){call, {call.operation, is_modelled ? 0 : NONE}, call.end - call.start});
	set_context(pass, &innermost(pass)->origin, call.start);
}

void
join_operators(struct join *join,
               void (*take)(void *context, const struct origin *origin, int64_t duration),
               void *context)
{
	prepare(join);
	for (size_t i = 0; i < join->trace->thread_count; i++) {
		struct pass pass = start_pass(join, i);
		const struct ranges *calls = &pass.thread->operators;

		for (size_t next = 0; next <= calls->count; next++) {
			int64_t time = next < calls->count ? calls->items[next].start : INT64_MAX;

			for (; pass.depth && innermost(&pass)->range.end <= time; pass.depth--)
				take(context, &innermost(&pass)->origin,
				     innermost(&pass)->own_time);
			if (next < calls->count)
				time_operator(&pass, calls->items[next]);
		}
		end_pass(&pass);
	}
}

void
join_free(struct join *join)
{
	free(join->owners);
	map_free(&join->stacks);
	arena_free(&join->arena);
}
