/* Turns a batch of rows into accesses, and finds where each lies in the matrix. */
#ifndef ADDR2RGB_DECODE_H
#define ADDR2RGB_DECODE_H

#include "colour.h"
#include "matrix.h"
#include "table/table.h"

#define ADD_PREFIX "add the 0x with: csvderive -e 'Address=concat(\"0x\", Address)'"

enum { USUAL_WIDTH = 16 };

/* A cache is modelled line by line, so the width of one access has a limit. */
enum { WIDEST_ACCESS = 1 << 20 };

struct trace_options {
	struct matrix matrix;
	int64_t width;        /* of every access; or 0 for the column access_bytes, else 16 */
	unsigned identifiers; /* bit I asks for identifier I, and the others are left 0 */
	bool keeps_outside;   /* the accesses outside the matrix are passed on too */
};

struct access {
	int64_t offset; /* from the start of the matrix */
	int64_t width;
	int64_t identifiers[IDENTIFIERS];
};

/* The addresses outside the matrix, for the advice if there are no others. */
struct outside_range {
	struct number lowest, highest;
	bool has_leading_zero;
};

struct decoder {
	struct trace_options options;
	bool width_is_assumed;
	bool is_quiet; /* skipped rows were counted in an earlier pass */
	int address_column, width_column, identifier_columns[IDENTIFIERS];
	struct tally outside, incomplete;
};

/* One batch, decoded.  It starts zeroed, and can be used again. */
struct decoded {
	struct number *addresses, *widths, *identifiers[IDENTIFIERS]; /* by row */
	struct access *accesses;
	size_t count, inside, capacity;
	int64_t largest[IDENTIFIERS];
	struct outside_range outside_range;
};

/* Finds the columns, or ends the program. */
void decoder_open(struct decoder *decoder, struct table *table, struct trace_options options);

/* On any thread. */
void decode_batch(struct decoder *decoder, struct batch *batch, struct decoded *decoded);

/* Takes a struct decoded. */
void decoded_free(void *state);

/* Takes in the address, unless it is missing. */
void outside_range_widen(struct outside_range *range, struct number address);

#endif
