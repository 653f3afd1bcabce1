/*
 * Output that is whole or absent.  A file is written beside its name and renamed at the end, so a
 * failure or a signal leaves the old one as it was.  A link is followed and the mode is kept; a
 * device, a FIFO or /dev/fd/N is written directly.  A failed write ends the program with status 1.
 */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/span.h"

struct output;

/* NULL or "-" is standard output. */
struct output *output_open(const char *path) NEVER_NULL;

/* Not buffered: pass large blocks.  A closed pipe ends the program quietly. */
void output_write(struct output *output, struct span bytes);

bool output_is_terminal(const struct output *output);
size_t output_terminal_width(const struct output *output); /* 0 if it is not known */

/* Whether the path, or standard output for NULL, leads to the regular file that `input` names. */
bool output_is_same_file(const char *path, const char *input);

/* Whether another program reads this output as it is written. */
bool output_is_pipe(const struct output *output);

/* Whether standard output is a file whose name has this ending.  Only Linux tells. */
bool output_stdout_ends(const char *ending);

/* Whether output_open would write to a file that is already open, rather than replace one. */
bool output_is_descriptor(const char *path);

/* From now on, a failure or a signal ends the output with an "#error" line for the next filter. */
void output_carry_failure(struct output *output);

/*
 * Sets whether a failure before any output also writes that line, if standard output is a pipe.
 * The next filter then names the cause, and does not complain that its input is empty.
 */
void output_carry_early_failure(bool carries);

/*
 * For a filter that may follow an endless input, where TERM is the usual way to stop.  If TERM
 * comes between two rows, a reader that is no filter then gets its rows with no "#error" line.
 */
void output_expect_termination(void);

/* Puts the file in place, and frees the output. */
void output_close(struct output *output);

/* Open, write and close in one. */
void output_save(const char *path, struct span bytes);

/*
 * The files that are closed or saved between these two calls are put in place together, by the
 * second.  A failure or a signal at any point leaves all the old files, and none of the new.
 */
void output_begin_group(void);
void output_end_group(void);

/* Like mkdir -p. */
void output_make_folder(const char *path);

#endif
