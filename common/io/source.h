/*
 * A file as a stream of text, with look-ahead.  Its bytes go through these steps:
 *
 *   gzip.h, inflate.h   gzip is decompressed
 *   encoding.h          other binary files are refused by name, and UTF-16 becomes UTF-8
 *   source.c            a byte order mark goes, lone CRs become LFs in a file whose first line ends
 *                       so, and the last line is ended if it is not
 *
 * Failures end the program.  BUFFER_SLACK bytes after any text that is shown can be read.
 */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "base/buffer.h"
#include "base/diag.h"

/* A chunk, and what is made from it, should stay in a core's own cache. */
enum { LONGEST_ROW = 16 << 20, USUAL_CHUNK = 128 << 10 };

#define ROW_TOO_LONG "this row is longer than the limit of 16 MiB; is the file a table?"

struct source;

/* "-" is standard input, which messages call "stdin". */
struct source *source_open(const char *path) NEVER_NULL;

/* Reads text from memory, which must outlive the source. */
struct source *source_from_text(const char *name, struct span text) NEVER_NULL;

void source_close(struct source *source);

/* The file's name, valid until source_close, and the line of the next unread byte. */
struct place source_place(const struct source *source);

/*
 * The unread text: at least `wanted` bytes of it, or all if the file ends first.  It may be longer
 * than wanted.  Valid until the next peek or source_next_line.
 */
struct span source_peek(struct source *source, size_t wanted);

/* All the unread text of a small file.  Past 16 MiB it is refused, as not being `what`. */
struct span source_peek_all(struct source *source, const char *what);

/* Peeks at the line at this offset: its length with the LF, 0 at the end, SIZE_MAX if too long. */
size_t source_peek_line(struct source *source, size_t offset);

/* Passes over text that source_peek has shown. */
void source_skip(struct source *source, size_t count);

/* Takes a line, without its LF or CRLF; false at the end.  Valid as source_peek's text is. */
bool source_next_line(struct source *source, struct span *line);

/* Whether the file ended without a final newline, as one that was cut short does. */
bool source_lacked_newline(const struct source *source);

/* Whether the line that was just taken is such a last line. */
bool source_line_is_cut(struct source *source);

/* Before any reading: a file that starts with this is not refused, and is peeked at as it is. */
void source_allow_binary(struct source *source, const char *signature);

/* Such a file, for pread, until source_close.  A pipe or gzip data is first copied to $TMPDIR. */
const struct raw_file *source_binary_file(struct source *source) NEVER_NULL;

/* For the table reader. */

/*
 * While a fault is held, damaged gzip data only ends the text early, perhaps inside a line, and
 * source_fault then says why.  So the rows before the damage can be dealt with first.
 */
void source_hold_fault(struct source *source, bool hold);
const char *source_fault(const struct source *source);

/* Until this is called again, a wait of over a second for a pipe shows the message on a terminal.
 */
void source_explain_waiting(struct source *source, const char *message);

/* Whether reading ahead never means waiting for another program. */
bool source_is_file(const struct source *source);

/* Whether source_peek shows all that is left; and whether more could be read without waiting. */
bool source_is_drained(const struct source *source);
bool source_is_ready(const struct source *source);

/*
 * Moves the next `count` bytes, which have been peeked and hold that many newlines, into the buffer
 * in place of its own.
 */
void source_take(struct source *source, size_t count, size_t lines, struct buffer *into);

/* Bytes read from the file so far, and its size, or 0 if that is unknown. */
void source_progress(const struct source *source, double *done, double *total);

/* Before any reading: keeps a copy in $TMPDIR if the file could not be read again otherwise. */
void source_allow_rewind(struct source *source);
void source_rewind(struct source *source);

#endif
