/* RFC 4180 CSV with LF line ends, in which a spreadsheet finds no formula to run. */
#ifndef TABLE_WRITE_CSV_H
#define TABLE_WRITE_CSV_H

#include "base/buffer.h"

/* Converts whole rows of the writer's TSV.  The result replaces the buffer's text. */
struct span csv_from_tsv(struct buffer *csv, struct span rows);

#endif
