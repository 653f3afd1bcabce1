/* Linux's files are read where they exist.  Containers and other systems lack some or all. */
#define _GNU_SOURCE /* sched_getaffinity */
#include "machine.h"

#include <errno.h>
#include <math.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "schema/unit.h"

#define CPU_FOLDER "%s/sys/devices/system/cpu/cpu%d"
#define CACHE_FOLDER CPU_FOLDER "/cache/index%d"

enum { MOST_CPUS = 8192, MOST_CACHES = 8, MOST_HIERARCHIES = 20 };

struct line {
	char text[4096];
};

/* What follows `prefix` in the first line that starts with it, without blanks; else "". */
PRINTF_LIKE(2, 3)
static struct line
read_line(const char *prefix, const char *path_format, ...)
{
	struct line line, found = {""};
	va_list arguments;

	va_start(arguments, path_format);
	char *path = string_vformat(path_format, arguments);
	FILE *file = fopen(path, "r");

	va_end(arguments);
	free(path);
	while (file && !*found.text && fgets(line.text, sizeof line.text, file)) {
		if (span_starts(span_of(line.text), prefix)) {
			const char *rest = line.text + strlen(prefix);
			struct span value = span_trim(span_of(rest + strspn(rest, " \t:")));

			memcpy(found.text, value.text, value.length);
		}
	}
	if (file)
		fclose(file);
	return found;
}

/* Of 4096, 32K or "1024 kB"; 0 if it is not a number, as "max" is not. */
static size_t
bytes_of(struct line line)
{
	char *end;
	double bytes = (double)strtoull(line.text, &end, 10);

	bytes *= fmax(unit_binary_size(span_trim(span_of(end))), 1);
	return bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

/* How many of the machine's cores are in a list of CPUs such as 0-7,64-71. */
static size_t
count_listed(const struct machine *machine, struct line list)
{
	size_t count = 0;

	for (char *at = list.text; ascii_is_digit(*at); at += *at == ',') {
		long first = strtol(at, &at, 10),
		     last = *at == '-' ? strtol(at + 1, &at, 10) : first;

		for (size_t i = 0; i < machine->core_count; i++)
			count += machine->cores[i].cpu >= first && machine->cores[i].cpu <= last;
	}
	return count;
}

static void
read_caches(const char *root, const struct machine *machine, struct core *core)
{
	for (int i = 0; i < MOST_CACHES; i++) {
		size_t level = bytes_of(read_line("", CACHE_FOLDER "/level", root, core->cpu, i));

		if (level < 1 || level > CACHE_LEVELS ||
		    *read_line("", CACHE_FOLDER "/type", root, core->cpu, i).text == 'I')
			continue;
		size_t size = bytes_of(read_line("", CACHE_FOLDER "/size", root, core->cpu, i));
		size_t sharers = count_listed(
		    machine, read_line("", CACHE_FOLDER "/shared_cpu_list", root, core->cpu, i));

		core->caches[level - 1] = size / MAX(sharers, 1);
	}
}

/* Lowers *least to a limit, unless that is 0, which stands for unknown. */
static void
apply_limit(size_t *least, size_t limit)
{
	if (limit)
		*least = MIN(*least, limit);
}

/* Each takes a control group's folder, and returns its limit, or 0 if it has none. */
static size_t
memory_limit(const char *folder)
{
	return MAX(bytes_of(read_line("", "%s/memory.max", folder)),
	           bytes_of(read_line("", "%s/memory.limit_in_bytes", folder)));
}

/* A quota of CPU time, in whole cores.  More threads than that would only be throttled. */
static size_t
core_limit(const char *folder)
{
	struct line line = read_line("", "%s/cpu.max", folder);
	char *end;
	double quota = strtod(line.text, &end), period = strtod(end, NULL);

	if (!*line.text) {
		quota = strtod(read_line("", "%s/cpu.cfs_quota_us", folder).text, NULL);
		period = strtod(read_line("", "%s/cpu.cfs_period_us", folder).text, NULL);
	}
	return quota > 0 && period > 0 ? (size_t)fmax(1, fmin(quota / period, MOST_CPUS)) : 0;
}

/*
 * The least limit on the process's control groups and those above them, where Slurm puts a job's.
 * The first version of control groups has a numbered hierarchy for each list of controllers.
 */
static size_t
cgroup_limit(const char *root, const char *controllers, size_t (*limit_of)(const char *folder))
{
	size_t least = SIZE_MAX;

	for (int hierarchy = 0; hierarchy < MOST_HIERARCHIES; hierarchy++) {
		char prefix[64];

		snprintf(prefix, sizeof prefix, "%d:%s:", hierarchy, hierarchy ? controllers : "");
		struct line group = read_line(prefix, "%s/proc/self/cgroup", root);

		for (char *end = *group.text ? strchr(group.text, '\0') : NULL; end;
		     end = strrchr(group.text, '/')) {
			*end = '\0';
			char *folder = string_format("%s/sys/fs/cgroup/%s%s", root,
			                             hierarchy ? controllers : "", group.text);

			apply_limit(&least, limit_of(folder));
			free(folder);
		}
	}
	return least;
}

static size_t
read_memory(const char *root)
{
	size_t least = cgroup_limit(root, "memory", memory_limit);

	apply_limit(&least, bytes_of(read_line("MemAvailable", "%s/proc/meminfo", root)));
	return least;
}

/* "Intel(R) Xeon(R) Gold 6148 CPU @ 2.40GHz" is Intel Xeon Gold 6148.  A new string. */
static char *
short_processor_name(struct line model)
{
	struct span rest = {model.text, strcspn(model.text, "@")}, word;
	struct buffer name = {0};

	while (span_split(&rest, ' ', &word)) {
		const char *mark = span_find(word, span_of("("));

		word = mark ? span_between(word.text, mark) : word;
		if (word.length && !span_is_listed(word, "cpu processor") &&
		    !span_ends(word, "-Core"))
			buffer_format(&name, "%s%.*s", name.length ? " " : "", SPAN_ARGS(word));
	}
	return buffer_string(&name);
}

struct machine
machine_read(const char *root, const int *cpus, size_t cpu_count, size_t most_cores)
{
	struct machine machine = {
	    short_processor_name(read_line("model name", "%s/proc/cpuinfo", root)),
	    allocate(cpu_count, sizeof *machine.cores), .memory = read_memory(root),
	    .sve_bytes =
	        bytes_of(read_line("", "%s/proc/sys/abi/sve_default_vector_length", root))};

	apply_limit(&most_cores, cgroup_limit(root, "cpu,cpuacct", core_limit));
	apply_limit(&most_cores, cgroup_limit(root, "cpu", core_limit));
	for (size_t i = 0; i < cpu_count && machine.core_count < most_cores; i++) {
		struct line siblings =
		    read_line("", CPU_FOLDER "/topology/thread_siblings_list", root, cpus[i]);

		if (!count_listed(&machine, siblings))
			machine.cores[machine.core_count++].cpu = cpus[i];
	}
	for (size_t i = 0; i < machine.core_count; i++)
		read_caches(root, &machine, &machine.cores[i]);
	return machine;
}

static size_t
find_allowed_cpus(int cpus[MOST_CPUS])
{
	size_t count = 0;
#ifdef CPU_SET_S
	cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];

	if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
		for (int cpu = 0; cpu < MOST_CPUS; cpu++)
			if (CPU_ISSET_S(cpu, sizeof allowed, allowed))
				cpus[count++] = cpu;
#endif
	long online = count ? 0 : MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);

	for (int cpu = 0; cpu < MIN(online, MOST_CPUS); cpu++)
		cpus[count++] = cpu;
	return count;
}

/* glibc can ask the processor for its caches' sizes, though not for who shares them. */
static void
ask_libc_for_caches(struct machine *machine)
{
#ifdef _SC_LEVEL1_DCACHE_SIZE
	const int names[] = {_SC_LEVEL1_DCACHE_SIZE, _SC_LEVEL2_CACHE_SIZE, _SC_LEVEL3_CACHE_SIZE};

	for (int level = 0; level < CACHE_LEVELS; level++) {
		long size = sysconf(names[level]);

		for (size_t i = 0; size > 0 && i < machine->core_count; i++)
			machine->cores[i].caches[level] =
			    size / (level < 2 ? 1 : machine->core_count);
	}
#else
	(void)machine;
#endif
}

struct machine
machine_find(size_t most_cores)
{
	int cpus[MOST_CPUS];
	struct machine machine = machine_read("", cpus, find_allowed_cpus(cpus), most_cores);
	const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
	struct rlimit limit;
	struct utsname system;

	for (size_t i = 0; i < LENGTH(resources); i++)
		if (getrlimit(resources[i], &limit) == 0 && limit.rlim_cur < machine.memory)
			machine.memory = (size_t)limit.rlim_cur;
	if (!machine.cores[0].caches[0])
		ask_libc_for_caches(&machine);
	/* Linux gives no model name on Arm. */
	if (!*machine.processor && uname(&system) == 0) {
		free(machine.processor);
		machine.processor = string_format("%s processor", system.machine);
	}
	return machine;
}

int
machine_pin(int cpu)
{
#ifdef CPU_SET_S
	cpu_set_t only[MOST_CPUS / CPU_SETSIZE];

	CPU_ZERO_S(sizeof only, only);
	CPU_SET_S(cpu, sizeof only, only);
	return sched_setaffinity(0, sizeof only, only) == 0 ? 0 : errno;
#else
	(void)cpu;
	return ENOSYS;
#endif
}

void
machine_free(struct machine *machine)
{
	free(machine->processor);
	free(machine->cores);
}
