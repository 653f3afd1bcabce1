/*
 * The reports.  Each is made from the findings: the tables here, and the summary in
 * summary.c.  One goes to the filter's output, or all go to a folder.
 */
#ifndef LOAO_REPORT_H
#define LOAO_REPORT_H

#include "cli/filter.h"
#include "report/findings.h"

#define REPORT_CHOICES "metrics|predictions|importance|summary|verdict"

enum report {
	REPORT_METRICS,
	REPORT_PREDICTIONS,
	REPORT_IMPORTANCE,
	REPORT_SUMMARY,
	REPORT_VERDICT,
	REPORT_COUNT
};

void report_print(enum report report, const struct findings *findings, struct filter *filter);

/* Writes each report that has a file and that the findings allow: all of them, or none. */
void report_save_all(const char *folder, const struct findings *findings, struct filter *filter);

/* A shard's rows start as those of the predictions do, with the cells up to actual_s. */
void report_name_predictions(struct names *header, const struct runs *runs);
void report_start_prediction(struct writer *out, const struct runs *runs,
                             const struct method *method, size_t row);

#endif
