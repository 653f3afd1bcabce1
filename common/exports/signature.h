/* Recognising a line, such as an export's header, by the words in it. */
#ifndef EXPORTS_SIGNATURE_H
#define EXPORTS_SIGNATURE_H

#include "base/names.h"

/* The line must hold every word.  A word can have alternatives: "Kernel_Name|KernelName". */
struct signature {
	const char *words[4];
	const char *first_bytes; /* if not NULL, the line must also start with one of these */
};

/* Whether the line has any signature of a list that ends with an empty one. */
bool signatures_match(const struct signature *signatures, struct span line);

/* The same in any case, with a word's parts joined by spaces, by _ or not at all. */
bool signatures_match_loosely(const struct signature *signatures, struct span line);

/* Whether a name is one of these, "Kernel_Name|Name", in any case and spacing. */
bool header_name_is(struct span name, const char *names);

/* The column with the first of these names that the header has in any case and spacing, or -1. */
int header_find(const struct names *header, const char *names);

#endif
