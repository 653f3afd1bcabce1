/* The columns that roofceil reads and writes, and where a table has them. */
#ifndef ROOFCEIL_COLUMN_MAP_H
#define ROOFCEIL_COLUMN_MAP_H

#include "roof.h"
#include "table/keys.h"
#include "table/plan.h"
#include "table/table.h"
#include "table/writer.h"

/* The first ROOF_CELLS of these are the same for all rows that share a roof. */
enum output_column {
	HARDWARE,
	HARDWARE_NAME,
	ROOF,
	PEAK_TFLOPS,
	PEAK_GBPS,
	CEILING,
	PERCENT,
	BOUND
};
enum { ROOF_CELLS = CEILING, OUTPUT_COLUMNS = BOUND + 1 };

enum input { INTENSITY, TFLOPS, GBPS, INPUTS };
enum { MAX_PART_NAMES = 4 };

/* Positions in the input.  A column that it lacks is NO_COLUMN. */
struct column_map {
	int inputs[INPUTS];
	int parts[ROOF_PARTS][MAX_PART_NAMES]; /* in the order that they are tried */
	int hints[HINTS];
	int ranks, flop, rank_flop[3]; /* in prof2tsv's tables from CrayPat and Advisor */
	bool has_times;                /* so timerank could rank the table without roofs */
	bool has_calls;                /* from a trace, in which rows with no model are usual */
	int existing[OUTPUT_COLUMNS];  /* those that already have an output column's name */
	bool is_own_output; /* the table is roofceil's own output, and so has all of `existing` */
	struct plan plan;
};

/* What an error about unknown hardware adds for a table with times. */
#define TIMERANK_ADVICE ". To rank by time alone, leave out roofceil and go straight to timerank"

/* Ends the program if the table lacks what the rules need.  The caller frees the plan. */
struct column_map column_map_new(struct table *table, const struct roof_rules *rules);

/* A new keyer, which numbers the rows by their roof.  Its context is the batch. */
struct keyer column_map_keyer(const struct column_map *columns);

/* Each part is its first cell that is neither empty nor NA.  `from` gets their columns. */
struct roof_request column_map_request(const struct column_map *columns, const struct batch *batch,
                                       size_t row, int from[ROOF_PARTS]);

/* Writes one of the first ROOF_CELLS columns. */
void column_write_roof_cell(struct writer *writer, const struct roof *roof,
                            enum output_column column);

#endif
