/*
 * The last lines by which one filter tells the next of a failure.  After "#error ..." the table is
 * not whole, so the reader stops.  After "#gate failed: ..." it is whole, so the reader finishes
 * its work, passes the line on, and only then fails.
 */
#ifndef TABLE_ERROR_LINE_H
#define TABLE_ERROR_LINE_H

#include "base/diag.h"
#include "base/span.h"

#define GATE_LINE_PREFIX "#gate failed: "

bool is_error_line(struct span line);

/* The message for an "#error" line, as a new string. */
char *error_line_describe(struct span line) NEVER_NULL;

/* Ends the program if this is an "#error" line. */
void error_line_check(struct span line, struct place place);

/* Whether this is a failed gate's line, which is then remembered.  Any thread may call it. */
bool gate_line_note(struct span line);

/* The remembered line's message, or NULL.  Call it when all the input has been read. */
const char *gate_line_message(void);

#endif
