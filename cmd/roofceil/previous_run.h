/* Reading roofceil's own output, whose rows already have a roof. */
#ifndef ROOFCEIL_PREVIOUS_RUN_H
#define ROOFCEIL_PREVIOUS_RUN_H

#include "column_map.h"

/* If the row's device is custom, takes its peaks from the row: no catalogue has them. */
bool previous_custom_roof(const struct column_map *columns, const struct batch *batch, size_t row,
                          struct roof *roof);

/* Rejects a changed peak, or warns of a changed precision, unless an option chose the figure. */
void previous_check_peaks(const struct column_map *columns, const struct roof_rules *rules,
                          struct batch *batch, size_t row, const struct roof *roof,
                          struct tally *changed);

bool previous_has_only_roof_cells(const struct column_map *columns, const struct batch *batch,
                                  size_t row);

/* Whether the row is one that --all-roofs appended. */
static inline bool
previous_is_roof_only_row(const struct column_map *columns, const struct batch *batch, size_t row)
{
	return columns->is_own_output && previous_has_only_roof_cells(columns, batch, row);
}

/* A set of those rows, so that --all-roofs does not append one twice. */
void previous_add_roof_only_row(struct map *set, const struct column_map *columns,
                                const struct batch *batch, size_t row);
bool previous_has_roof_only_row(const struct map *set, const struct roof *roof);

#endif
