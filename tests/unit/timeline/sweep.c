/* The sweep, against a clock that looks at every event on every tick. */
#include "timeline/sweep.h"
#include "base/random.h"
#include "check.h"

/* Up to 12 events can share a tick of this many nanoseconds with no remainder. */
enum { MOST_EVENTS = 12, TICK = 27720, TICKS = 60, DEVICES = 2 };

static int64_t
draw(int64_t limit)
{
	static struct random random;

	return (int64_t)random_below(&random, (uint64_t)limit);
}

static void
share_tick(struct interval *events, size_t count, uint32_t device, int64_t now)
{
	struct interval *running[MOST_EVENTS], *next = NULL;
	size_t sharing = 0;
	bool has_begun = false;

	for (struct interval *event = events; event < events + count; event++) {
		if (event->device != device || event->end < event->start)
			continue;
		has_begun |= event->start <= now;
		if (event->start > now && (!next || event->start < next->start))
			next = event;
		if (event->start > now || event->end <= now ||
		    (sharing && event->work > running[0]->work))
			continue;
		sharing = sharing && event->work < running[0]->work ? 0 : sharing;
		running[sharing++] = event;
	}
	for (size_t i = 0; i < sharing; i++)
		running[i]->exposed += TICK / (int64_t)sharing;
	if (!sharing && has_begun && next)
		next->idle += TICK;
}

static void
check_against_ticks(void)
{
	struct interval got[MOST_EVENTS], want[MOST_EVENTS];
	size_t count = (size_t)draw(MOST_EVENTS + 1);

	for (size_t i = 0; i < count; i++) {
		int64_t start = draw(TICKS / 2) - 5,
		        length = draw(1 + draw(TICKS / 2)) - (draw(9) == 0);

		got[i] = (struct interval){start * TICK, (start + length) * TICK};
		got[i].device = (uint32_t)draw(DEVICES);
		got[i].work = (enum work_class)draw(WORK_CLASSES);
		want[i] = got[i];
	}
	sweep_intervals(got, count);
	for (uint32_t device = 0; device < DEVICES; device++)
		for (int64_t tick = -5; tick < TICKS; tick++)
			share_tick(want, count, device, tick * TICK);
	for (size_t i = 0; i < count; i++)
		CHECK(got[i].exposed == want[i].exposed && got[i].idle == want[i].idle,
		      "event %zu of %zu differs", i, count);
}

/* With any times, the shares still add up to the span, and none exceeds its event. */
static void
check_sums(void)
{
	static struct interval events[5000];
	int64_t first = INT64_MAX, last = 0, sum = 0;

	for (size_t i = 0; i < LENGTH(events); i++) {
		events[i].start = LATEST_TIME - 2000000 + draw(1000000);
		events[i].end = events[i].start + draw(1 + draw(3000));
		events[i].work = (enum work_class)draw(WORK_CLASSES);
		first = MIN(first, events[i].start);
		last = MAX(last, events[i].end);
	}
	sweep_intervals(events, LENGTH(events));
	for (size_t i = 0; i < LENGTH(events); i++) {
		CHECK(events[i].exposed >= 0 &&
		          events[i].exposed <= events[i].end - events[i].start,
		      "event %zu has more than its time", i);
		sum += events[i].exposed + events[i].idle;
	}
	CHECK(sum == last - first, "the shares are not the span");
}

int
main(void)
{
	for (int round = 0; round < 3000; round++)
		check_against_ticks();
	check_sums();
	return check_finish();
}
