/*
 * The threads spin between trials, so that all start within a microsecond and no core sleeps.  Each
 * repeats the kernel until a common deadline, so a slow core does not hold a fast one back.  The
 * rate is all their work over the time until the last one ends, so a delay can only lower it.
 */
#define _GNU_SOURCE /* madvise */
#include "team.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

#include "base/diag.h"
#include "base/memory.h"

enum {
	HUGE_PAGE_BYTES = 2 << 20,
	STACK_BYTES = 256 << 10,
	WORK_BETWEEN_CLOCKS = 8000000 /* FLOPs or bytes: some tens of microseconds */
};

struct member {
	struct team *team;
	size_t core;
	pthread_t thread;
	void *memory;
	size_t bytes;
	int pin_error;
	double work, end; /* of the last trial */
};

struct team {
	const struct plan *plan;
	struct member *members;
	size_t count;
	double start, start_cpu;

	const struct experiment *experiment; /* NULL ends the threads */
	double deadline;
	atomic_size_t trials_started, members_running;
};

static double
read_clock(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double
seconds_now(void)
{
	return read_clock(CLOCK_MONOTONIC);
}

/* Huge pages spare the TLB, and spread an array evenly over a cache's sets. */
static void
reserve_memory(struct member *member, const struct plan *plan)
{
	for (size_t i = 0; i < plan->count; i++)
		member->bytes =
		    MAX(member->bytes, plan_core_bytes(plan, &plan->experiments[i], member->core));
	member->bytes += OPERAND_PADDING;
	if (posix_memalign(&member->memory, HUGE_PAGE_BYTES, member->bytes) != 0)
		die("there is not enough memory for %zu MiB on each core; --memory asks for less",
		    member->bytes >> 20);
#ifdef MADV_HUGEPAGE
	madvise(member->memory, member->bytes, MADV_HUGEPAGE);
#endif
}

/* The data must not be zero, since some processors skip a store of zeros over zeros. */
static void
pin_and_touch(struct member *member)
{
	member->pin_error = machine_pin(member->team->plan->machine->cores[member->core].cpu);
	memset(member->memory, 1, member->bytes);
}

static void
run_trial(struct member *member)
{
	const struct team *team = member->team;
	const struct kernel *kernel = team->experiment->kernel;
	struct operands operands = kernel_operands(
	    kernel, member->memory, plan_core_bytes(team->plan, team->experiment, member->core));
	double work = kernel_work(kernel, &operands), deadline = team->deadline, now;
	size_t passes = (size_t)MAX(WORK_BETWEEN_CLOCKS / work, 1), done = 0;

	do {
		kernel->run(&operands, passes);
		done += passes;
	} while ((now = seconds_now()) < deadline);
	member->work = work * (double)done;
	member->end = now;
}

static void *
run_member(void *argument)
{
	struct member *member = argument;
	struct team *team = member->team;

	pin_and_touch(member);
	for (size_t trials = 0;; trials++) {
		team->members_running--;
		while (team->trials_started == trials)
			;
		if (!team->experiment)
			return NULL;
		run_trial(member);
	}
}

static void
wait_for_members(const struct team *team)
{
	while (team->members_running)
		;
}

static void
start_threads(struct team *team)
{
	pthread_attr_t attributes;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	team->members_running = team->count - 1;
	for (struct member *member = team->members + 1; member < team->members + team->count;
	     member++) {
		int error = pthread_create(&member->thread, &attributes, run_member, member);

		if (error)
			die("cannot start %zu threads: %s; -j asks for fewer", team->count,
			    strerror(error));
	}
	pthread_attr_destroy(&attributes);
}

struct team *
team_start(const struct plan *plan)
{
	struct team *team = allocate(1, sizeof *team);

	team->plan = plan;
	team->count = plan->machine->core_count;
	team->members = allocate(team->count, sizeof *team->members);
	for (size_t core = 0; core < team->count; core++) {
		team->members[core] = (struct member){team, core};
		reserve_memory(&team->members[core], plan);
	}
	start_threads(team);
	pin_and_touch(&team->members[0]);
	wait_for_members(team);
	for (size_t core = 0; core < team->count; core++) {
		if (team->members[core].pin_error) {
			warning("cannot bind a thread to its core (%s), so the figures may be low",
			        strerror(team->members[core].pin_error));
			break;
		}
	}
	team->start = seconds_now();
	team->start_cpu = read_clock(CLOCK_PROCESS_CPUTIME_ID);
	return team;
}

double
team_run(struct team *team, const struct experiment *experiment, double seconds)
{
	double start = seconds_now(), end = start, work = 0;

	team->experiment = experiment;
	team->deadline = start + seconds;
	team->members_running = team->count - 1;
	team->trials_started++;
	run_trial(&team->members[0]);
	wait_for_members(team);
	for (size_t i = 0; i < team->count; i++) {
		work += team->members[i].work;
		end = MAX(end, team->members[i].end);
	}
	return work / (end - start);
}

double
team_stop(struct team *team)
{
	double cpu_seconds = read_clock(CLOCK_PROCESS_CPUTIME_ID) - team->start_cpu;
	double share = cpu_seconds / (seconds_now() - team->start) / (double)team->count;

	team->experiment = NULL;
	team->trials_started++;
	for (size_t i = 0; i < team->count; i++) {
		if (i > 0)
			pthread_join(team->members[i].thread, NULL);
		free(team->members[i].memory);
	}
	free(team->members);
	free(team);
	return share;
}
