/*
 * The counts: definitions, and how often each of their shapes was seen.  They start zeroed.
 *
 * One of four readers fills them: rows.h from a table, records.h from JSON Lines, dataset.h from a
 * data set's folder, or merge.h from earlier outputs.  order.h sorts them, and report.h writes
 * them.
 *
 * There can be millions of shapes, so each is only a number, from 0 in the order first seen.  Its
 * key is an array of uint32_t: its definition's number, and then a code (values.h) for each axis.
 */
#ifndef SHAPECOUNT_COUNTS_H
#define SHAPECOUNT_COUNTS_H

#include "base/buffer.h"
#include "number/sum.h"
#include "values.h"

/* Whole amounts add up exactly, and others with their rounding errors carried along. */
struct total {
	int64_t whole;
	struct pair rest;
};

/* What a data set says of a definition besides its axes. */
enum detail { DETAIL_FIXED, DETAIL_NOTES, DETAIL_DEFINITION_FILE, DETAIL_WORKLOAD_FILE, DETAILS };

struct definition {
	uint32_t number;
	struct span name;
	struct names axes;
	const char *details[DETAILS]; /* in the arena of the counts, or NULL */
};

struct counts {
	struct names keys;  /* a table's key columns, which are then every definition's axes */
	const char *weight; /* the column that is added up, in the arena; or NULL */
	bool detailed;      /* definitions have their details */

	struct definition **definitions;
	struct map definition_names; /* its count is that of the definitions */
	struct map shapes;
	struct dictionary dictionary;

	/* Each shape's struct total, in two arrays.  Trailing zero remainders are not stored. */
	int64_t *wholes;
	struct pair *rests;
	size_t rest_count, definition_capacity, whole_capacity, rest_capacity;

	struct buffer key;
	struct arena arena;
};

/* The definition of this name, or NULL. */
struct definition *counts_find(const struct counts *counts, struct span name);

/* Adds a definition of a new name, with a copy of the axes. */
struct definition *counts_define(struct counts *counts, struct span name, const struct names *axes)
    NEVER_NULL;

/* The definition of this name, which is added with the keys as its axes if it is new. */
struct definition *counts_require(struct counts *counts, struct span name) NEVER_NULL;

/* Finds or adds the shape that has these values on the definition's axes. */
size_t counts_shape(struct counts *counts, const struct definition *definition,
                    const struct names *values);

/* The same for 1 to MAP_AT_ONCE keys, which is much faster. */
void counts_find_shapes(struct counts *counts, const struct span *keys, size_t count,
                        size_t *shapes);

static inline const uint32_t *
counts_codes(const struct counts *counts, size_t shape)
{
	return (const uint32_t *)(const void *)counts->shapes.keys[shape].text + 1;
}

static inline const struct definition *
counts_definition(const struct counts *counts, size_t shape)
{
	return counts->definitions[counts_codes(counts, shape)[-1]];
}

/* The amount is present and not negative. */
void counts_add(struct counts *counts, size_t shape, struct number amount);
struct number counts_total(const struct counts *counts, size_t shape);

void counts_free(struct counts *counts);

/* The amount is present and not negative. */
void total_add(struct total *total, struct number amount);
struct number total_value(const struct total *total);

#endif
