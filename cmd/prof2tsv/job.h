/*
 * One run of prof2tsv: its options, and its files, which a format's reader takes one by one.
 *
 * formats/ recognises and reads the input; see formats/format.h.  A format of counters fills the
 * job's profile, and profile/ turns the counters into FLOPs and bytes.  output/ writes the tables
 * that several formats share.
 */
#ifndef JOB_H
#define JOB_H

#include "cli/filter.h"
#include "exports/signature.h"
#include "profile/profile.h"

enum { PICK_LARGEST = -1, PICK_ALL = PRECISION_COUNT };
enum { FORMAT_BY_CONTENT = -1 };

struct job {
	struct filter filter;
	int precision; /* a precision, PICK_LARGEST or PICK_ALL */
	int format;    /* as --format numbers them, or FORMAT_BY_CONTENT */
	bool levels, counters, launches, stacks;
	const char *rank, *operators, *arch; /* or NULL */

	struct profile profile;
	struct tally bad_numbers;
	size_t files_taken;

	/* Set by format_choose. */
	const struct format *chosen, *const *formats;
	size_t format_count;
	struct source *(*open_file)(struct job *job, const char *path); /* and check its format */
	struct source *waiting; /* the first file, if it was opened to choose the format */
};

/* The next file, for the caller to close, or NULL.  It is in the chosen format. */
struct source *job_next_source(struct job *job);

/* Opens a file of any format, past the lines of --skip.  An empty one ends the program. */
struct source *job_open_source(const struct job *job, const char *path) NEVER_NULL;

/* As source_next_line, but a NUL or an earlier filter's "#error" line ends the program. */
bool job_next_line(struct source *source, struct span *line);

/* Warns if the file lacks its last newline, for formats in which a cut number would not show. */
void job_check_end(const struct source *source);

/* What to call a run that has no name: the file's, if there are several files, else `otherwise`. */
struct span job_run_name(const struct job *job, struct span otherwise);

/* The precision of -p, or -1 if it names none. */
int job_picked_precision(const struct job *job);

/* The separator of --separator, or else the commonest of comma, semicolon and tab in the header. */
char job_separator(const struct job *job, struct span header);

/* Skips to the first line that has one of the signatures, in any case and spacing. */
void job_find_header(struct source *source, const struct signature *signatures);

/* A table whose header is the source's next line. */
struct table *job_table_from(struct job *job, struct source *source) NEVER_NULL;

/* A table whose header is the source's first line with either word. */
struct table *job_open_table(struct job *job, struct source *source, const char *word,
                             const char *other_word) NEVER_NULL;

/* A count or a time, with a decimal point.  Anything else goes to job_reject_number. */
double job_read_amount(struct job *job, struct place place, struct span text);

/* Text where a number is needed: ends the program, or under --lenient is counted and gives NaN. */
double job_reject_number(struct job *job, struct place place, struct span text);

#endif
