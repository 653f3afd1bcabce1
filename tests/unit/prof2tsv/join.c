/* Random nests of operators, joined, against a search of every operator for each launch. */
#include "formats/pytorch/join.h"

#include "base/random.h"
#include "check.h"

enum { MOST = 200, SPAN = 1000, KINDS = 5, MODELLED = 2 };

/*
 * The first KINDS operations have no model.  The next MODELLED are the first ones again, with one.
 * Each call's order is its position before the shuffle.
 */
struct sample {
	struct operation operations[KINDS + MODELLED];
	struct range calls[MOST], nested[MOST];
	struct runtime_call launches[MOST];
	struct device_event events[MOST];
	size_t count;
};

static void
add_calls(struct sample *sample, struct random *random, int64_t start, int64_t end)
{
	while (sample->count < MOST && end - start > 3 && random_below(random, 4)) {
		int64_t first = start + (int64_t)random_below(random, 3);
		int64_t last = first + 1 + (int64_t)random_below(random, (size_t)(end - first));

		sample->nested[sample->count] =
		    (struct range){first, last, (uint32_t)random_below(random, KINDS + MODELLED),
		                   (uint32_t)sample->count};
		sample->count++;
		add_calls(sample, random, first, last);
		start = last;
	}
}

/* A call that holds another of its name is a wrapper, and loses its model. */
static uint32_t
operation_of(const struct sample *sample, size_t index)
{
	const struct range *call = &sample->nested[index];

	for (size_t i = index + 1; i < sample->count && sample->nested[i].start < call->end; i++)
		if (sample->nested[i].operation % KINDS == call->operation % KINDS)
			return call->operation % KINDS;
	return call->operation;
}

/* Callers come first, so this is the outermost operation with a model, or else the innermost. */
static uint32_t
search(const struct sample *sample, int64_t time)
{
	uint32_t found = NONE;

	for (size_t i = 0; i < sample->count && (found == NONE || found < KINDS); i++)
		if (sample->nested[i].start <= time && time < sample->nested[i].end)
			found = operation_of(sample, i);
	return found;
}

static void
check_launches(const struct sample *sample, struct join *join)
{
	join_launches(join);
	for (size_t i = 0; i < MOST; i++) {
		const struct owner *owner = &join->owners[sample->events[i].owner];
		uint32_t want = search(sample, owner->start);

		CHECK_NEAR((double)owner->correlation, (double)sample->events[i].correlation, 0);
		CHECK(owner->origin.operation == want, "launch %zu has the wrong operation", i);
		CHECK((owner->origin.call != NONE) == (want != NONE && want >= KINDS),
		      "launch %zu has the wrong call", i);
	}
}

static void
take(void *context, const struct origin *origin, int64_t duration)
{
	((int64_t *)context)[origin->operation] += duration;
}

/* A trace with no device events must divide its time as one kernel in each nanosecond would. */
static void
check_operators(const struct sample *sample, struct join *join)
{
	int64_t times[KINDS + MODELLED] = {0};

	join_operators(join, take, times);
	for (int64_t time = 0; time < SPAN; time++) {
		uint32_t operation = search(sample, time);

		if (operation != NONE)
			times[operation]--;
	}
	for (size_t i = 0; i < LENGTH(times); i++)
		CHECK_NEAR((double)times[i], 0, 0);
}

static void
fill(struct sample *sample, struct random *random, int64_t stride)
{
	for (uint32_t i = 0; i < KINDS + MODELLED; i++)
		sample->operations[i] = (struct operation){
		    .plain = i % KINDS, .category = i < KINDS ? CATEGORY_UNKNOWN : CATEGORY_OTHER};
	add_calls(sample, random, 0, SPAN);
	for (size_t i = 0; i < sample->count; i++) {
		size_t other = random_below(random, i + 1);

		sample->calls[i] = sample->calls[other];
		sample->calls[other] = sample->nested[i];
	}
	for (int64_t i = 0; i < MOST; i++) {
		sample->events[i].correlation = i * stride % MOST;
		sample->launches[i] = (struct runtime_call){(int64_t)random_below(random, SPAN), i};
	}
}

int
main(void)
{
	struct random random = {3};

	for (int round = 0; round < 200; round++) {
		struct sample sample = {0};

		fill(&sample, &random, round % 4 < 2 ? 1 : 7);
		struct process process = {.main_thread = NONE};
		struct host_thread thread = {{sample.calls, sample.count},
		                             .launches = sample.launches,
		                             .launch_count = MOST};
		struct trace trace = {&process,           &thread,
		                      sample.operations,  .events = sample.events,
		                      .process_count = 1, .thread_count = 1,
		                      .event_count = MOST};
		struct join join = {&trace};

		if (round % 2)
			check_launches(&sample, &join);
		else
			check_operators(&sample, &join);
		join_free(&join);
	}
	return check_finish();
}
