#include "timeline/sweep.h"

#include <stdlib.h>

#include "base/memory.h"

/* The events of one class that have started and not ended. */
struct running {
	struct interval **heap; /* the one that ends first is on top */
	size_t count, capacity;
	int64_t share; /* what an event would have got by now, had it run from the start */
};

struct sweep {
	struct running classes[WORK_CLASSES];
	int64_t now;
};

static bool
starts_before(const struct interval *a, const struct interval *b)
{
	return a->device != b->device ? a->device < b->device : a->start < b->start;
}

/* A stable merge sort, which is quick on a profiler's long runs of ordered events. */
static void
sort_by_start(struct interval **items, size_t count, struct interval **spare)
{
	for (size_t width = 1; width < count; width *= 2) {
		for (size_t to = 0; to + width < count;) {
			size_t left = 0, right = to + width, end = MIN(right + width, count);

			if (starts_before(items[right], items[right - 1])) {
				memcpy(spare, items + to, width * sizeof(struct interval *));
				while (left < width)
					items[to++] =
					    right < end && starts_before(items[right], spare[left])
					        ? items[right++]
					        : spare[left++];
			}
			to = end;
		}
	}
}

static void
start_event(struct running *running, struct interval *event)
{
	size_t at = running->count++;

	running->heap =
	    reserve(running->heap, &running->capacity, running->count, sizeof(struct interval *));
	for (; at > 0 && event->end < running->heap[(at - 1) / 2]->end; at = (at - 1) / 2)
		running->heap[at] = running->heap[(at - 1) / 2];
	running->heap[at] = event;
	event->exposed = -running->share;
}

static void
end_first_event(struct running *running)
{
	struct interval **heap = running->heap, *last = heap[--running->count];
	size_t at = 0;

	heap[0]->exposed += running->share;
	for (size_t child; (child = 2 * at + 1) < running->count; at = child) {
		child += child + 1 < running->count && heap[child + 1]->end < heap[child]->end;
		if (heap[child]->end >= last->end)
			break;
		heap[at] = heap[child];
	}
	heap[at] = last;
}

/* Moves the clock towards `time`, and stops early if the device falls idle. */
static void
run_until(struct sweep *sweep, int64_t time)
{
	for (;;) {
		struct running *owner = NULL, *ending = NULL;

		for (int work = WORK_CLASSES - 1; work >= 0; work--) {
			if (sweep->classes[work].count == 0)
				continue;
			owner = &sweep->classes[work];
			if (!ending || owner->heap[0]->end < ending->heap[0]->end)
				ending = owner;
		}
		if (!owner)
			return;
		int64_t next = MIN(ending->heap[0]->end, time), length = next - sweep->now;

		/* One event gets the nanoseconds that do not divide, so the sum stays exact. */
		owner->share += length / (int64_t)owner->count;
		owner->heap[0]->exposed += length % (int64_t)owner->count;
		sweep->now = next;
		if (ending->heap[0]->end > time)
			return;
		end_first_event(ending);
	}
}

/* Sweeps the events of the first event's device, and returns how many those are. */
static size_t
sweep_device(struct interval *const *events, size_t count)
{
	struct sweep sweep = {.now = events[0]->start};
	size_t done = 0;

	for (; done < count && events[done]->device == events[0]->device; done++) {
		struct interval *event = events[done];

		run_until(&sweep, event->start);
		event->idle = event->start - sweep.now;
		sweep.now = event->start;
		start_event(&sweep.classes[event->work], event);
	}
	run_until(&sweep, LATEST_TIME);
	for (int work = 0; work < WORK_CLASSES; work++)
		free(sweep.classes[work].heap);
	return done;
}

void
sweep_intervals(struct interval *intervals, size_t count)
{
	struct interval **order = allocate(2 * count + 1, sizeof(struct interval *));
	size_t valid = 0;

	for (size_t i = 0; i < count; i++) {
		intervals[i].exposed = intervals[i].idle = 0;
		if (interval_is_valid(&intervals[i]))
			order[valid++] = &intervals[i];
	}
	sort_by_start(order, valid, order + count);
	for (size_t done = 0; done < valid;)
		done += sweep_device(order + done, valid - done);
	free(order);
}
