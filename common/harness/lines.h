/* A harness's log, a line at a time. */
#ifndef HARNESS_LINES_H
#define HARNESS_LINES_H

#include "base/arena.h"
#include "base/buffer.h"

enum { MOST_WORDS = 256 };

/* Set `rest` to the log, and zero the others. */
struct line {
	struct span rest;
	struct span raw, text; /* as it stands, and trimmed */
	bool is_unended;       /* it is the last, and has no newline, so it may have been cut */
	size_t count;
	struct span words[MOST_WORDS];
};

/*
 * The log without colour codes, text that a CR overwrote, and the labels that mpirun --tag-output,
 * mpiexec -l, srun -l and GitHub Actions put before each line.
 */
struct buffer lines_clean(struct span text);

/* Moves to the next line, and cuts it into words at white space.  False at the end. */
bool line_next(struct line *line);

/* Cuts the line again, into the cells of CSV, which the arena keeps. */
void line_split_csv(struct line *line, char separator, struct arena *arena);

/* The word, or nothing if the line is shorter; and the number that it is, or NaN. */
struct span line_word(const struct line *line, size_t index);
double line_number(const struct line *line, size_t index);

/* The position of the first such word, or `count`. */
size_t line_find(const struct line *line, const char *word);

/* Whether the line starts with the prefix; and if so, the trimmed text after it. */
bool line_after(const struct line *line, const char *prefix, struct span *rest);

/* Whether a shell, an MPI launcher or Slurm says on this line that the program died. */
bool line_reports_crash(const struct line *line);

/* Whether it is one or more digits. */
bool is_digits(struct span word);

#endif
