/*
 * What every tool's main does first and last.  filter_start parses the tool's options and the
 * shared ones (options.h, help.h).  The tool then reads filter_table and writes to filter_writer or
 * filter_output.  filter_finish reports the counted warnings and puts the output in place.
 */
#ifndef CLI_FILTER_H
#define CLI_FILTER_H

#include "cli/options.h"
#include "table/table.h"

struct filter {
	struct names files; /* the arguments that are not options */
	struct names given; /* the long names of the options that were given */
	struct table_options input;
	const char *output_path; /* or NULL */
	int64_t digits;          /* or 0 */
	bool quiet, markdown, csv;

	struct output *output;
	struct writer *writer;
	struct table *table;
	char *failed_gate;      /* or NULL */
	bool keeps_table_plain; /* if set, only a filter that reads the pipe is told of the gate */
};

/* Parses the command's options into settings, and the shared ones.  It answers --help itself. */
void filter_start(struct filter *filter, const struct command *command, void *settings, int argc,
                  char **argv);

/* Whether the option was on the command line, by its long name without the dashes. */
bool filter_given(const struct filter *filter, const char *option);

/* Each of these is opened by its first call, and closed by filter_finish. */
struct table *filter_table(struct filter *filter) NEVER_NULL;
struct output *filter_output(struct filter *filter) NEVER_NULL;
struct writer *filter_writer(struct filter *filter, const struct names *header) NEVER_NULL;

/* filter_writer for a fixed header, such as "x,y,w,h". */
struct writer *filter_writer_for(struct filter *filter, const char *columns) NEVER_NULL;

/* Whether the table is for people to read, on a terminal or as Markdown, and not for a program. */
bool filter_is_for_people(struct filter *filter);

/*
 * Only for people: these end the present table, and after an empty line start another, or write a
 * sentence.  The sentence is plain text, and is escaped or wrapped as the output needs.
 */
struct writer *filter_next_table(struct filter *filter, const struct names *header) NEVER_NULL;
void filter_add_sentence(struct filter *filter, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether -o names a file with this ending, such as ".png", in any case. */
bool filter_output_ends(const struct filter *filter, const char *ending);

/*
 * Records that the filter's gate failed, with a one-line summary.  The filter goes on to write all
 * its output.  filter_finish then prints the summary, and tells the later filters of a pipeline.
 */
void filter_fail_gate(struct filter *filter, const char *format, ...) PRINTF_LIKE(2, 3);

/*
 * Reports the tallies and completes the output.  Returns the status for main, which is 1 if this
 * filter's gate failed, or an earlier filter's did.
 */
int filter_finish(struct filter *filter);

#endif
