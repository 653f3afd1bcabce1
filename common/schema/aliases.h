/* The names under which tables give what describes a row, and which column names the row. */
#ifndef SCHEMA_ALIASES_H
#define SCHEMA_ALIASES_H

#include "table/batch.h"

/* Lists for columns_find_first and span_is_listed.  The earlier name wins. */
#define ALIASES_ROW_NAME "label name shape config kernel"
#define ALIASES_PRECISION "precision dtype data_type datatype"
#define ALIASES_SERIES "series backend kind category engine backend_type engine_type"
#define ALIASES_FAMILY "family group_color op kernel_family"
#define ALIASES_PAIR "pair group kernel link"

/* The columns that csvderive's roofline step sets, and roofceil reads. */
#define ROOFLINE_RESULTS "arithmetic_intensity tflops gbps"

bool header_is_google_benchmark(const struct names *header);

/* The first of ALIASES_ROW_NAME that the header has, or NO_COLUMN.  A repeated one is no error. */
int row_name_column(const struct names *header);

/*
 * For a table that has none of those.  Of the columns with text in the batch's first row, it is
 * the first that is called "...name", else the first, else NO_COLUMN.  It is never one of `taken`,
 * nor one that describes the machine or the occasion, such as device or date.
 */
int row_name_guess(const struct names *header, const struct batch *batch, const int *taken,
                   size_t taken_count);

#endif
