/*
 * A table as people are shown it, on a terminal or as Markdown: in aligned columns, with rounded
 * numbers on the right.  A table that is wider than the terminal is shown a few columns at a time.
 */
#ifndef TABLE_WRITE_DISPLAY_H
#define TABLE_WRITE_DISPLAY_H

#include "base/buffer.h"

struct display_style {
	bool is_markdown;
	int digits;   /* of every fraction; or 0 for about four */
	size_t width; /* of the terminal, or 0 if there is no limit */
};

struct display;

struct display *display_open(size_t columns, struct display_style style) NEVER_NULL;

/*
 * Lays out whole rows of TSV, the first of all being the header.  On a terminal the columns widen
 * as need be.  Markdown's first rows are held back until their widths are known, or until the last
 * call.  The text is valid until the next call.
 */
struct span display_format(struct display *display, struct span rows, bool is_last);

void display_close(struct display *display);

#endif
