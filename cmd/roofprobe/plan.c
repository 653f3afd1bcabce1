#include "plan.h"

#include "base/memory.h"

#define MIB ((size_t)1 << 20)

const char *const ceiling_names[CEILINGS] = {"fp64", "fp32", "l1", "l2", "l3", "dram"};

/* The core's share of all its caches.  If the system does not say, a generous guess. */
static size_t
all_caches(const struct core *core)
{
	return core->caches[0] ? core->caches[0] + core->caches[1] + core->caches[2] : 8 * MIB;
}

/* Well inside this cache, and well beyond the level before, whether or not it is inclusive. */
static size_t
cache_working_set(const struct core *core, enum ceiling level)
{
	size_t half = core->caches[level - L1] / 2;
	size_t before = level == L1 ? 0 : core->caches[level - L1 - 1];

	return level == L1 ? half : MIN(8 * before, before + half);
}

/* Eight times the caches, but on one core 2 GiB already takes seconds. */
static size_t
dram_working_set(const struct machine *machine, const struct core *core)
{
	size_t caches = all_caches(core);
	size_t bytes = caches < 256 * MIB ? 8 * caches : MAX(2048 * MIB, 3 * caches);

	return MAX(bytes, 256 * MIB / machine->core_count);
}

static size_t
working_set(const struct plan *plan, const struct core *core, enum ceiling ceiling)
{
	size_t bytes = 0;

	if (ceiling == DRAM)
		bytes = MIN(dram_working_set(plan->machine, core), plan->most_bytes);
	else if (ceiling >= L1)
		bytes = cache_working_set(core, ceiling);
	return bytes / PAGE_BYTES * PAGE_BYTES;
}

size_t
plan_core_bytes(const struct plan *plan, const struct experiment *experiment, size_t core)
{
	if (experiment->ceiling == NO_CEILING)
		return experiment->sweep_bytes;
	return working_set(plan, &plan->machine->cores[core], experiment->ceiling);
}

size_t
plan_total_bytes(const struct plan *plan, const struct experiment *experiment)
{
	size_t total = 0;

	for (size_t core = 0; core < plan->machine->core_count; core++)
		total += plan_core_bytes(plan, experiment, core);
	return total;
}

static const char *
find_obstacle(const struct plan *plan, const struct core *core, enum ceiling level)
{
	static const char little_memory[] =
	    "it needs more memory; raise --memory, or the job's limit";
	size_t bytes = working_set(plan, core, level);

	if (level == DRAM)
		return bytes < 3 * all_caches(core) ? little_memory : NULL;
	if (!bytes)
		return "the system does not give its size; --sweep shows its bandwidth";
	if (level > L1 && core->caches[level - L1] < core->caches[level - L1 - 1] / 2)
		return "a core's share of it is too small beside the level before; try fewer cores "
		       "with -j";
	return bytes > plan->most_bytes ? little_memory : NULL;
}

/* A streaming store bypasses the caches, so it is timed only for dram. */
static bool
suits(const struct kernel *kernel, enum ceiling ceiling)
{
	if (kernel->type != KERNEL_MEMORY)
		return ceiling == (kernel->type == KERNEL_FP64 ? FP64 : FP32);
	return ceiling == DRAM || (ceiling >= L1 && kernel->target != TARGET_STREAM);
}

static void
add_roof_experiments(struct plan *plan, const struct instruction_set *set, const bool *wanted)
{
	for (enum ceiling ceiling = 0; ceiling < CEILINGS; ceiling++)
		for (const struct kernel *kernel = set->kernels; kernel->name; kernel++)
			if (wanted[ceiling] && suits(kernel, ceiling))
				APPEND(plan->experiments, plan->count, plan->capacity,
				       (struct experiment){ceiling, set, kernel});
}

struct plan
plan_roofs(const struct machine *machine, const struct instruction_set *set, size_t memory)
{
	struct plan plan = {machine, memory / machine->core_count};
	bool wanted[CEILINGS] = {[FP64] = true, [FP32] = true};

	for (enum ceiling level = L1; level < CEILINGS; level++) {
		/* Some processors have no L3. */
		if (level == L3 && machine->cores[0].caches[0] && !machine->cores[0].caches[2])
			continue;
		for (size_t i = 0; i < machine->core_count && !plan.obstacles[level]; i++)
			plan.obstacles[level] = find_obstacle(&plan, &machine->cores[i], level);
		wanted[level] = !plan.obstacles[level];
	}
	add_roof_experiments(&plan, set, wanted);
	plan.required = plan.count;
	if (set->rival)
		add_roof_experiments(&plan, set->rival, wanted);
	return plan;
}

/* The kernels with one or two arrays, which are few enough to tell apart in a picture. */
static bool
is_swept(const struct kernel *kernel)
{
	return kernel->type == KERNEL_MEMORY && kernel->target != TARGET_STREAM &&
	       kernel->sources <= 1;
}

/* Two sizes to each doubling, from 4 KiB: 4, 6, 8, 12, 16 and so on. */
static size_t
next_sweep_size(size_t bytes)
{
	return bytes % 3 ? bytes / 2 * 3 : bytes / 3 * 4;
}

struct plan
plan_sweep(const struct machine *machine, const struct instruction_set *set, size_t memory)
{
	struct plan plan = {machine, memory / machine->core_count};
	size_t largest = working_set(&plan, &machine->cores[0], DRAM);

	/* The passes add up to over three times the largest size, which must not take too long. */
	largest = MIN(largest, 1024 * MIB);
	plan.obstacles[DRAM] = find_obstacle(&plan, &machine->cores[0], DRAM);
	for (const struct kernel *kernel = set->kernels; kernel->name; kernel++)
		for (size_t bytes = PAGE_BYTES; is_swept(kernel) && bytes <= largest;
		     bytes = next_sweep_size(bytes))
			APPEND(plan.experiments, plan.count, plan.capacity,
			       (struct experiment){NO_CEILING, set, kernel, bytes});
	plan.required = plan.count;
	return plan;
}
