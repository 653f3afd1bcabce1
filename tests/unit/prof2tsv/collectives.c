/* The sizes of collectives, as nccl-tests's PERFORMANCE.md defines them. */
#include "check.h"
#include "output/call_table.h"

static bool
agrees(double got, double want)
{
	return want > 0 ? got == want : !(got > 0);
}

int
main(void)
{
	static const struct {
		const char *name;
		double in, out, ranks, message, bus; /* 0 for a size that is missing */
	} cases[] = {
	    {"allreduce", 800, 800, 4, 800, 1200},
	    {"allreduce_coalesced", 800, 800, NAN, 800, 0},
	    {"_allgather_base", 200, 800, 4, 800, 600},
	    {"all_gather", 200, NAN, 4, 800, 600},
	    {"_reduce_scatter_base", 800, 200, 4, 800, 600},
	    {"all_to_allv", 800, 1600, 4, 800, 600},
	    {"broadcast", 800, 800, 4, 800, 800},
	    {"reduce", 800, 800, 4, 800, 800},
	    {"send", 800, 0, 4, 800, 800},
	    {"recv", 0, 800, 4, 800, 800},
	    {"barrier", 4, 4, 4, 4, 0},
	    {"allreduce", NAN, NAN, 4, 0, 0},
	};

	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct call call = {0};

		call_set_collective(&call, span_of(cases[i].name), cases[i].in, cases[i].out,
		                    cases[i].ranks);
		CHECK(agrees(call.message_bytes, cases[i].message) &&
		          agrees(call.bus_bytes, cases[i].bus),
		      "%s has %g and %g", cases[i].name, call.message_bytes, call.bus_bytes);
	}
	return check_finish();
}
