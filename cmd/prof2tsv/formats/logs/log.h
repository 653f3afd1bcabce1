/*
 * Logs in which a library prints a line for each call, among whatever the program prints.  Each
 * library's file here recognises its lines and turns one into a call.  log.c walks over the lines,
 * and splits those that are made of names and values.
 */
#ifndef FORMATS_LOGS_LOG_H
#define FORMATS_LOGS_LOG_H

#include "formats/cells.h"
#include "formats/format.h"
#include "output/call_table.h"

struct field {
	struct span name, value;
};

/* The named values of one line.  They point into the line.  A zeroed list is empty. */
struct fields {
	struct field *items;
	size_t count, capacity;
};

/* These replace the list.  From "-m 8 --beta -1 --bias", where the last has the value "true". */
void fields_from_options(struct fields *fields, struct span text);

/* From "M: 8, type: 'f32'" or "rows=8 cols=4".  Values lose their quotes. */
void fields_from_pairs(struct fields *fields, struct span text, char separator, char equals);

/* From a header and a row, both with commas.  False if they differ in length. */
bool fields_from_row(struct fields *fields, struct span header, struct span row);

/* The value of the first of these space-separated names that the line has; else empty. */
struct span fields_text(const struct fields *fields, const char *names);

/* The same as a number.  It is `otherwise` if there is no such field, and NaN if that is text. */
double fields_number(const struct fields *fields, const char *names, double otherwise);

/* The state of reading one file. */
struct log {
	struct call_table *table;
	struct source *source;
	struct place place;     /* of the present line */
	struct fields fields;   /* for the format to use */
	struct buffer hardware; /* for the format to set, if the log names the device */
	bool skips_next;        /* for the format to use */

	struct map problems; /* oneDNN's recent problems, which number the costs */
	struct cost *costs;
	size_t cost_capacity;
};

/* Gives the format's read_line each line that the format recognises, and closes the source. */
void log_read_file(struct call_table *table, struct source *source);

/* Adds a row.  The cost is that of one call, and the time that of all. */
void log_add(struct log *log, struct span op, const struct cost *cost, double calls,
             double time_us);

/* The present line is not as the library writes it.  Only under --lenient does this return. */
void log_reject(struct log *log);

#endif
