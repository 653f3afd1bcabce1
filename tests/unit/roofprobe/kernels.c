/* Every kernel that this processor can run gives the right result, and its work is counted rightly.
 */
#include <string.h>

#include "check.h"
#include "kernels/kernel.h"

static const struct kernel *honest;

static uint64_t
skip_a_pass(const struct operands *operands, size_t passes)
{
	return honest->run(operands, passes - 1);
}

static uint64_t
skip_a_block(const struct operands *operands, size_t passes)
{
	struct operands shorter = *operands;

	shorter.length -= BLOCK_BYTES / sizeof(uint64_t);
	return honest->run(&shorter, passes);
}

/* The bytes for each element, as STREAM and likwid-bench count them. */
static int
bytes_for(const char *name)
{
	static const struct {
		const char *name;
		int bytes;
	} counts[] = {{"load", 8},        {"load4", 32}, {"update", 16}, {"update4", 64},
	              {"accumulate", 24}, {"copy", 16},  {"add", 24},    {"store-nt", 8},
	              {"copy-nt", 16},    {"add-nt", 24}};

	for (size_t i = 0; i < LENGTH(counts); i++)
		if (strcmp(counts[i].name, name) == 0)
			return counts[i].bytes;
	return 0;
}

static void
check_kernel(const char *set, const struct kernel *kernel)
{
	static _Alignas(PAGE_BYTES) char memory[(24 << 10) + OPERAND_PADDING];
	struct operands operands = kernel_operands(kernel, memory, 24 << 10);
	double work = kernel_work(kernel, &operands);
	struct kernel lazy = *kernel;

	CHECK(kernel_is_correct(kernel), "%s %s is wrong", set, kernel->name);
	honest = kernel;
	lazy.run = kernel->type == KERNEL_MEMORY ? skip_a_block : skip_a_pass;
	CHECK(!kernel_is_correct(&lazy), "%s %s can skip work unseen", set, kernel->name);
	if (kernel->type == KERNEL_MEMORY) {
		CHECK(operands.length * 8 * kernel_array_count(kernel) == 24 << 10, "%s",
		      kernel->name);
		CHECK_NEAR(work, (double)operands.length * bytes_for(kernel->name), 0);
	} else {
		/* It returns its number of operations.  All are two FLOPs, but for the adds. */
		double operations = (double)kernel->run(&operands, 1);
		double vectors = operations / kernel->lanes;
		double adds = strstr(kernel->name, "2:1")   ? vectors / 3
		              : strstr(kernel->name, "1:1") ? floor(vectors / 2)
		                                            : 0;

		CHECK_NEAR(work, (2 * vectors - adds) * kernel->lanes, 0);
	}
}

int
main(void)
{
	for (const struct instruction_set *const *set = instruction_sets; *set; set++)
		for (const struct kernel *kernel = (*set)->kernels;
		     kernel->name && instruction_set_is_supported(*set); kernel++)
			check_kernel((*set)->name, kernel);
	return check_finish();
}
