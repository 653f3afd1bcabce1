/*
 * The table that timerank writes, which svgplot draws and timerank itself reads again.  Its columns
 * are the groups, short_name, the keys, calls, and then the results.
 */
#ifndef SCHEMA_OUTPUTS_RANKING_H
#define SCHEMA_OUTPUTS_RANKING_H

#include "base/buffer.h"
#include "base/names.h"
#include "number/number.h"

/* The short_name of a group's last row, which holds all that --top leaves out. */
#define RANKING_OTHERS "others"

/* How many of the first columns are groups: none, if the columns have been rearranged. */
int ranking_group_count(const struct names *header);

/*
 * How much of a row's time has a ceiling.  The table does not say, but the headroom and the
 * percentage are both taken over just that time.  Where the table has exposed_us, pass that.
 */
double ranking_time_with_ceiling(double time, double pct_of_ceiling, double headroom);

/* How the wall clock divides, in microseconds, added up over the spans of one or more devices. */
struct wall_time {
	double span, spans;
	double exposed, communication, copy; /* the last two are parts of the first */
	double idle, host_wait;              /* the second is a part of the first */
};

/* The part of the span that belongs to rows that were filtered out, or 0. */
double ranking_unlisted_time(const struct wall_time *wall);

/*
 * A collective ends on every rank at once, so the last to arrive spends the least time in it.  Of
 * these times in communication, returns the index of one that is clearly least, or SIZE_MAX.
 */
size_t ranking_find_straggler(const double *times, size_t count);

/* Adds a sentence on the straggler among the same times, which is called `name`. */
void ranking_describe_straggler(struct buffer *text, const char *name, const double *times,
                                size_t count);

/* Adds a part of a name such as "rank 1, step (none)". */
void ranking_add_cell(struct buffer *name, const char *column, struct span cell);

/* Adds "The span is 8 ms: 25.0% compute, 75.0% idle.", and a sentence about the host. */
void ranking_describe_span(struct buffer *text, const struct wall_time *wall);

/* Adds a sentence on what the roofs would save, of the exposed time that has a ceiling. */
void ranking_describe_headroom(struct buffer *text, const struct wall_time *wall, double headroom,
                               double with_ceiling);

/* Adds "from 2 ms to 3 ms (+50.0%)" and the like.  `unit` is NULL for a time. */
void ranking_describe_change(struct buffer *text, double old, double new, const char *unit);

/* Adds a sentence on the two spans.  Only `span` and `spans` are read. */
void ranking_describe_spans(struct buffer *text, const struct wall_time *old,
                            const struct wall_time *new);

struct ranking_unit {
	const char *name;
	double size; /* in microseconds */
};

struct ranking_unit ranking_unit_for(double time);

struct ranking_text {
	char text[96];
};

/* For a label: "1.23 ms" if `unit` is NULL, else "12.3 M" and then the unit, which can be empty. */
struct ranking_text ranking_value_text(double value, const char *unit);

/* "12.5%", or "<0.1%". */
struct ranking_text ranking_share_text(double part, double whole);

#endif
