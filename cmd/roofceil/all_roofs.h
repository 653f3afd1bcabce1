/* For --all-roofs: a row for each ceiling that no row has used. */
#ifndef ROOFCEIL_ALL_ROOFS_H
#define ROOFCEIL_ALL_ROOFS_H

#include "column_map.h"

/* Set the first two members and zero the rest. */
struct all_roofs {
	const struct column_map *columns;
	struct writer *writer;
	struct map used;         /* the addresses of ceilings */
	struct map earlier_rows; /* the device and roof of each row that an earlier run appended */
	struct buffer key;
	struct first_roof *firsts;
	size_t count, capacity;
};

/* Marks a row's ceilings as used.  A row with no FLOPs uses no compute ceiling. */
void all_roofs_note_roof(struct all_roofs *all, const struct roof *roof, bool has_flops);

/* Notes a row that an earlier --all-roofs appended, so that it is not appended twice. */
void all_roofs_note_earlier_row(struct all_roofs *all, const struct batch *batch, size_t row);

/* Pairs each unused ceiling of the noted devices with a used one, writes it, and frees `all`. */
void all_roofs_finish(struct all_roofs *all, const struct roof_rules *rules);

#endif
