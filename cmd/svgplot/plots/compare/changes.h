/* The pictures of benchdiff's table. */
#ifndef PLOTS_COMPARE_CHANGES_H
#define PLOTS_COMPARE_CHANGES_H

#include "plots/kinds.h"

/* What -k bars draws of that table, if no columns are named. */
extern const struct plot_kind speedup_bars_kind;

#endif
