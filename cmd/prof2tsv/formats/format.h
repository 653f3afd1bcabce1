/*
 * What prof2tsv knows of a format.  To add one, define `const struct format NAME_format` in a file
 * or folder here, and give it a row in formats/list.h.
 *
 * choose.c shows the start of the first file to each format in turn, and the first format that
 * recognises it reads all the files.  It writes a table with filter_writer: its own columns, row by
 * row, or one of the shared tables in output/.
 */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "job.h"

/* The options that only some formats can honour.  Any other is refused as bad usage. */
enum {
	TAKES_PRECISION = 1,
	TAKES_LEVELS = 2,
	TAKES_COUNTERS = 4,
	TAKES_LAUNCHES = 8,
	TAKES_STACKS = 16,
	TAKES_RANK = 32,
	TAKES_OPERATORS = 64,
	TAKES_COUNTER_OPTIONS = TAKES_PRECISION | TAKES_LEVELS | TAKES_COUNTERS,
	TAKES_TIMELINE_OPTIONS = TAKES_LAUNCHES | TAKES_RANK,
};

/* An error message for input that is close to a format.  A list ends with an empty entry. */
struct advice {
	const char *sign, *text;
};

struct call_table;
struct log;

/* It needs a name, one reader, and at least one way to be recognised.  The rest is optional. */
struct format {
	const char *name; /* for --format */
	unsigned options; /* TAKES_* */

	/* The readers: of all the files, from job_next_source; of one file of calls; of a log. */
	void (*read)(struct job *job);
	void (*read_file)(struct call_table *table, struct source *source); /* closes the source */
	void (*read_line)(struct log *log, struct span line);
	const char *if_empty; /* the error message for a file that has no call */

	/* Gets the first 64 KiB of a file, before any line is tried.  For JSON on one long line. */
	bool (*recognise_start)(struct span start);

	/*
	 * Gets each line, trimmed, until some format accepts one: the profiled program may have
	 * printed megabytes first.  So it must reject quickly.  exports/signature.h can help.
	 */
	bool (*recognise_line)(struct span line);

	/* Gets the first argument, if that is a folder. */
	bool (*recognise_folder)(const char *path);

	const struct advice *binary_files; /* signs that end the name of a file that is not read */
	const struct advice *near_misses;  /* signs in text that no format recognised */

	/* Gets that text if no near miss applies, and may end the program with a better message. */
	void (*explain)(struct span text, struct place place);
};

#define FORMAT(name) extern const struct format name##_format;
#include "formats/list.h"
#undef FORMAT

/* "ncu|rocprof|...", in the order of job->format's numbers: a new string. */
char *format_names(void) NEVER_NULL;

/* Sets job->chosen, by the input's content or by --format.  Unknown input ends the program. */
void format_choose(struct job *job);

#endif
