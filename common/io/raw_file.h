/*
 * The bytes of a file, a pipe or a block of memory, as they are.  io/source.h makes text of them.
 * Failures end the program.
 */
#ifndef IO_RAW_FILE_H
#define IO_RAW_FILE_H

#include <sys/types.h>

#include "base/buffer.h"

struct raw_file {
	char *name;
	int descriptor; /* -1 for bytes in memory */
	struct span memory;
	bool is_seekable;        /* so a read never waits */
	const char *why_waiting; /* shown on a terminal while a pipe is silent; or NULL */
	off_t origin, size;      /* the size is 0 if it is unknown */
	int spool;               /* a copy of what a pipe has delivered, or -1 */
	double bytes_read;
};

/* "-" is standard input, which is named "stdin". */
struct raw_file raw_file_open(const char *path);

/* The bytes must outlive the file. */
struct raw_file raw_file_from_memory(const char *name, struct span bytes);

void raw_file_close(struct raw_file *file);

/* One read, which adds at most `room` bytes to the buffer.  Returns false at the end. */
bool raw_file_read(struct raw_file *file, struct buffer *into, size_t room);

/* Before any reading: starts a spool in $TMPDIR if the file could not be read again otherwise. */
void raw_file_allow_rewind(struct raw_file *file);

/* Counts the bytes as read, and keeps them if there is a spool. */
void raw_file_add_to_spool(struct raw_file *file, struct span bytes);

/* A file that has a spool must have been read to its end. */
void raw_file_rewind(struct raw_file *file);

#endif
