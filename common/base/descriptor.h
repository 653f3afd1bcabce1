/* Reading and writing file descriptors, through interruptions and non-blocking pipes. */
#ifndef BASE_DESCRIPTOR_H
#define BASE_DESCRIPTOR_H

#include <sys/types.h>

#include "base/span.h"

/* If 0, 1 or 2 is closed, keeps a file from getting its number.  Using it still fails. */
void descriptor_reserve_standard(void);

/* As read(2), but it waits for at least one byte or the end. */
ssize_t descriptor_read(int descriptor, void *bytes, size_t room);

/* Writes everything, or returns false with errno set. */
bool descriptor_write(int descriptor, struct span bytes);

/* Whether a read would return within the time. */
bool descriptor_is_ready(int descriptor, int milliseconds);

/* $TMPDIR or /tmp; and a new file there, or -1 with errno set.  It has no name, so it cannot stay.
 */
const char *descriptor_temporary_folder(void);
int descriptor_open_temporary(void);

struct terminal_size {
	size_t columns, rows;
};

/* $COLUMNS and $LINES, or else the sides of the terminal.  A side that is not known is 0. */
struct terminal_size descriptor_terminal_size(int descriptor);

/* Asks for a pipe that holds several batches, so that both its ends can work at once. */
void descriptor_widen_pipe(int descriptor);

/*
 * Every filter announces itself on the pipe that it reads, with a lock.  A writer can then tell a
 * filter from a program such as awk.  It waits a little for the reader; in doubt, it is a filter.
 */
void descriptor_announce_reader(int descriptor);
bool descriptor_feeds_filter(int descriptor);

#endif
