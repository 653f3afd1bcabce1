/* From Nsight Compute's metrics, or their labels on the details page, to FLOPs, bytes and time. */
#ifndef NCU_METRICS_H
#define NCU_METRICS_H

#include "profile/profile.h"

/* A metric as a row or column of the export names it.  item is its "Body Item Label". */
struct metric {
	struct span name, unit, section, item;
};

/* Turns a column that was retyped as words, "Dram Bytes.Sum", back into dram__bytes.sum. */
void ncu_restore_column(char **name);

/* --print-metric-name label-name writes "Duration (gpu__time_duration.sum)". */
struct span ncu_name_without_label(struct span name);

enum metric_form { FORM_TOTAL, FORM_PER_SECOND, FORM_PER_CYCLE, FORM_COUNT };

/* What to do with a metric's values.  It is worked out once, since there can be millions. */
struct metric_use {
	bool matters;      /* FLOPs, bytes or time can depend on it */
	bool is_total;     /* it adds up over the launch, as a rate or a share does not */
	bool is_time;      /* so it is useless without a unit */
	bool is_preferred; /* to an earlier value under the same label */
	size_t number;
	enum metric_form form;
	double multiple;
};

/* Gathers one launch's values at a time. */
struct ncu_metrics;

/* `arch` is the device of --arch, or NULL. */
struct ncu_metrics *ncu_metrics_open(const char *arch) NEVER_NULL;
void ncu_metrics_close(struct ncu_metrics *metrics);

struct metric_use ncu_metrics_classify(struct ncu_metrics *metrics, const struct metric *metric);

/* Records a value, in base units, of a metric that matters. */
void ncu_metrics_record(struct ncu_metrics *metrics, const struct metric_use *use, double value);

/* Gives the launch its time and amounts, and forgets the values. */
void ncu_metrics_derive(struct ncu_metrics *metrics, struct span device, struct profile *profile,
                        struct launch *launch);

#endif
