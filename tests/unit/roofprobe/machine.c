/* Reads the files that roofprobe.bats lays out below the current folder. */
#include "machine.h"

#include <string.h>

#include "check.h"

int
main(void)
{
	/* Four cores with two threads each, 0 and 4 and so on.  Two cores share each L3. */
	const int all[] = {0, 1, 2, 3, 4, 5, 6, 7}, job[] = {1, 4, 5, 6};
	struct machine machine = machine_read("v2", all, LENGTH(all), 99);

	CHECK(strcmp(machine.processor, "Intel Xeon Gold 6148") == 0, "%s", machine.processor);
	CHECK(machine.core_count == 4 && machine.cores[3].cpu == 3, "not one thread for each core");
	CHECK(machine.cores[3].caches[0] == 48 << 10, "L1 is not the data cache");
	CHECK(machine.cores[3].caches[1] == 2 << 20 && machine.cores[3].caches[2] == 16 << 20,
	      "shares");
	CHECK(machine.memory == 500 << 20, "the job's limit is not found: %zu", machine.memory);
	machine_free(&machine);

	machine = machine_read("v2", job, LENGTH(job), 99);
	CHECK(machine.core_count == 3 && machine.cores[1].cpu == 4,
	      "the job's CPUs are not kept to");
	CHECK(machine.cores[0].caches[2] == 16 << 20 && machine.cores[2].caches[2] == 32 << 20,
	      "shares");
	machine_free(&machine);

	machine = machine_read("v1", all, LENGTH(all), 3);
	CHECK(strcmp(machine.processor, "AMD EPYC 7763") == 0, "%s", machine.processor);
	CHECK(machine.core_count == 3 && !machine.cores[0].caches[0], "caches from nowhere");
	CHECK(machine.memory == 300 << 20 && machine.sve_bytes == 64, "%zu", machine.memory);
	machine_free(&machine);

	machine = machine_read("quota2", all, LENGTH(all), 99);
	CHECK(machine.core_count == 2, "a quota of 2.5 CPUs gives %zu", machine.core_count);
	machine_free(&machine);
	machine = machine_read("quota1", all, LENGTH(all), 99);
	CHECK(machine.core_count == 1, "a quota of half a CPU gives %zu", machine.core_count);
	machine_free(&machine);
	return check_finish();
}
