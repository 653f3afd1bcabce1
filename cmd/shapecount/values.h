/*
 * The values on a shape's axes.  Each has one spelling, so that 16, 16.0 and 016 are the same, and
 * a code of 32 bits.  Nearly all are sizes, and a size is its own code.  The rest are numbered in a
 * dictionary, which starts zeroed.
 */
#ifndef SHAPECOUNT_VALUES_H
#define SHAPECOUNT_VALUES_H

#include "base/map.h"
#include "base/names.h"
#include "number/number.h"

/* A lower code is a size.  This one is the dictionary's first entry. */
#define FIRST_ENTRY UINT32_C(0x80000000)

struct dictionary {
	struct map texts;
	struct number *numbers; /* by entry: what each text is worth in sorting */
	size_t capacity;
};

/* Among shapes, 16,32 and 128 128 are far more often lists than numbers with separators. */
bool value_may_be_list(struct span text);

static inline bool
value_is_size(struct number number)
{
	return number.kind == NUMBER_INTEGER && (uint64_t)number.integer < FIRST_ENTRY;
}

/* The code of a text that was read as this number.  Text keeps its spelling under NUMBER_TEXT. */
uint32_t value_code(struct dictionary *dictionary, struct span text, struct number number);

/* The spelling, which may be written in `room`. */
const char *value_text(const struct dictionary *dictionary, uint32_t code, struct number_text *room)
    NEVER_NULL;

/* A new array with a key for each entry.  Numbers sort first, by value, and then text. */
uint64_t *dictionary_sort_keys(const struct dictionary *dictionary) NEVER_NULL;

static inline uint64_t
value_sort_key(const uint64_t *entry_keys, uint32_t code)
{
	return code < FIRST_ENTRY ? (uint64_t)(code + 1) << 32 : entry_keys[code - FIRST_ENTRY];
}

void dictionary_free(struct dictionary *dictionary);

/* For values that are held as a list of texts: adds one in its one spelling. */
void values_add(struct names *values, struct span text, struct number number);

/* Puts values, which are for the axes `given`, in the order of `wanted`; false if those differ. */
bool values_arrange(struct names *values, const struct names *given, const struct names *wanted);

#endif
