/*
 * Command lines.  One table of options drives parsing, --help and the shells' completions.
 * Options and files can come in any order, and "--" ends the options.  Long names take their value
 * as "--name VALUE" or "--name=VALUE", and cannot be abbreviated.  Misuse ends with status 2.
 */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdint.h>

#include "base/names.h"

/* Each says what the member at the option's offset is. */
enum option_type {
	OPTION_FLAG,    /* bool */
	OPTION_TEXT,    /* const char *, pointing into argv */
	OPTION_LIST,    /* struct names: each "a,b" adds two, and "" none; the caller frees it */
	OPTION_INTEGER, /* int64_t from minimum to maximum, in decimal or 0x hexadecimal */
	OPTION_REAL,    /* double from minimum to maximum */
	OPTION_CHOICE,  /* int: the position among choices */
	OPTION_CALL,    /* none: call gets the settings and the value */
};

/* An option's type and offset: {'d', "degree", "N", "...", OPTION(INTEGER, settings, degree)}. */
#define OPTION(type, structure, member) OPTION_##type, offsetof(struct structure, member)

struct option_spec {
	char letter;       /* or 0 */
	const char *name;  /* NULL ends a table */
	const char *value; /* as --help shows it, or NULL.  FILE and DIR are completed as such */
	const char *help;
	enum option_type type;
	size_t offset;
	double minimum, maximum;
	const char *choices; /* "a|b|c"; for a type other than OPTION_CHOICE, only completions */
	void (*call)(void *settings, const char *value);
	const char *alias; /* another long name */
};

/* Where two groups claim a letter, the first has it. */
struct option_group {
	const char *title;
	const struct option_spec *options;
	void *settings;
};

struct command {
	const char *name;
	const char *summary;  /* one line */
	const char *synopsis; /* what follows the name; a line for each form */
	const char *example;  /* one or more lines */
	const struct option_spec *options;
	bool writes_pictures; /* not tables */
	bool is_row_filter;   /* so -o may replace the table that it reads */
	bool reads_nothing;   /* so it has no options about input */
	const char *notes;    /* whole lines that --help shows after the options, or NULL */
};

/*
 * Stores the options, adds their long names to `given`, and adds the other arguments to operands.
 * The last group has no title.
 */
void options_parse(const struct option_group *groups, int argc, char **argv, struct names *operands,
                   struct names *given);

/* The option that has this letter, or NULL; and in *group, if that is not NULL, its group. */
const struct option_spec *options_find_letter(const struct option_group *groups, char letter,
                                              const struct option_group **group);

#endif
