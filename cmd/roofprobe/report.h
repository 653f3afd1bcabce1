/* The tables that roofprobe writes from a plan that has been measured. */
#ifndef ROOFPROBE_REPORT_H
#define ROOFPROBE_REPORT_H

#include "plan.h"
#include "schema/outputs/ceilings_table.h"

#define SWEEP_HEADER "working_set_bytes,kernel,gbps"

/* The caveat ends the device's name, so that pictures show it too. */
void report_roofs(const struct plan *plan, const char *preset, const char *caveat,
                  struct writer *writer);
void report_sweep(const struct plan *plan, struct writer *writer);

/* How far a typical trial fell short of the best, as a fraction, over all the experiments. */
double report_typical_spread(const struct plan *plan);

#endif
