/*
 * The raw exports that the table reader would misread, so that every filter can send them to
 * prof2tsv.  The signatures here are strict, because somebody's own table must never match one;
 * prof2tsv adds looser ones.  A format that is harmless as a table needs no entry.
 */
#ifndef EXPORTS_EXPORT_H
#define EXPORTS_EXPORT_H

#include "exports/signature.h"

/* How the names of Nsight Compute's metrics and of AMD's counters start. */
#define NCU_METRICS "gpu__|sm__|smsp__|dram__|lts__|l1tex__|launch__|device__"
#define AMD_COUNTERS                                                                               \
	"SQ_|SQC_|TCC_|TCP_|GRBM_|FETCH_SIZE|WRITE_SIZE|FetchSize|WriteSize|"                      \
	"VALUInsts|VALUBusy|VALUUtil|L2CacheHit"

extern const struct signature ncu_signatures[], perf_json_signatures[], perf_report_signatures[],
    likwid_signatures[], ert_signatures[], att_signatures[];

/* The profiler whose export starts with these lines, such as "Nsight Compute"; else NULL. */
const char *export_recognise(struct span start);

#endif
