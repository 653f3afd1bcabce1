/* Telling a table that has no header from one whose header has numbers. */
#ifndef TABLE_DIALECT_FIRST_ROW_H
#define TABLE_DIALECT_FIRST_ROW_H

#include "table/cells.h"

enum first_row { FIRST_ROW_HEADER, FIRST_ROW_IN_DOUBT, FIRST_ROW_DATA };

/* Compares the line, which ends with its newline, with the rows below it. */
enum first_row first_row_judge(struct span line, struct span rows, struct grammar grammar);

/* As each line of a log does. */
bool first_row_starts_with_date(struct span line);

#endif
