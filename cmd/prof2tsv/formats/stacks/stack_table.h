/*
 * The table that every CPU profile becomes: a row for each distinct stack, or for each function in
 * a format that has no stacks.  Names are kept once, so a stack takes four bytes a frame.
 */
#ifndef FORMATS_STACKS_STACK_TABLE_H
#define FORMATS_STACKS_STACK_TABLE_H

#include "job.h"

/* The function that stands for what a report counts in its total but does not list. */
#define NOT_LISTED "[not listed]"

/* What a format does not tell is NaN.  A column that no row has is left out. */
struct amounts {
	double samples, count, calls, time_ns;
};

/* A row's key is an array of names' numbers.  Its frames run from the leaf to the root. */
enum { KEY_EVENT, KEY_COMMAND, KEY_LEAF };

/* A zeroed table is empty. */
struct stack_table {
	bool has_stacks;
	struct map names, keys;
	struct amounts *rows;
	size_t row_capacity;
	size_t additions; /* from the present file */
	struct buffer text;
};

/* The number of a name.  An absent command or event has the empty name. */
uint32_t stack_table_name(struct stack_table *table, struct span name);

/* The number of a frame's name.  An unknown function, which is empty, is named after its file. */
uint32_t stack_table_frame(struct stack_table *table, struct span function, struct span file);

void stack_table_add(struct stack_table *table, const uint32_t *key, size_t length,
                     struct amounts amounts);

/* Whether the periods of this event of perf's are nanoseconds. */
bool event_is_clock(struct span event);

/* After a file's other rows: adds one for the samples that perf lost, if there were any. */
void stack_table_add_lost(struct stack_table *table, struct place place, double samples);

typedef void profile_reader(struct job *job, struct source *source, struct stack_table *table);

/*
 * Calls `read` for each of the job's files, and writes their sum, largest first.  A file that adds
 * nothing ends the program with the message `if_empty`.
 */
void stack_table_convert(struct job *job, profile_reader *read, const char *if_empty);

/* A line that is not what is `wanted` ends the program, or under --lenient is counted. */
void reject_line(const struct job *job, struct place place, struct span line, const char *wanted);

/* Takes the next word off the text.  It is empty only at the end. */
struct span take_word(struct span *text);

#endif
