#include "decode.h"

#include <stdlib.h>

#include "base/memory.h"

static const char *const identifier_names[IDENTIFIERS] = {"WorkgroupX", "WorkgroupY", "Workitem"};

void
outside_range_widen(struct outside_range *range, struct number address)
{
	if (!number_is_present(address))
		return;
	if (!number_is_present(range->lowest) || number_compare(address, range->lowest) < 0)
		range->lowest = address;
	if (!number_is_present(range->highest) || number_compare(address, range->highest) > 0)
		range->highest = address;
}

static void
count_once(struct decoder *decoder, struct batch *batch, size_t row, struct tally *tally)
{
	if (!decoder->is_quiet)
		batch_count(batch, row, tally);
}

/* For a cell that is not plainly an integer: whether it is whole all the same, as 16.0 is. */
static bool
is_whole(struct decoder *decoder, struct batch *batch, size_t row, int column,
         struct number *number)
{
	if (!number_is_present(*number)) {
		count_once(decoder, batch, row, &decoder->incomplete);
		return false;
	}
	*number = number_narrow(*number);
	if (number->kind == NUMBER_INTEGER || floor(number->real) == number->real)
		return true;
	batch_reject(batch, row, column, "%s is not a whole number",
	             excerpt(batch_cell(batch, row, column)).text);
	return false;
}

static bool
has_leading_zero(struct span cell)
{
	return cell.length > 1 && cell.text[0] == '0' && ascii_hex_value(cell.text[1]) >= 0;
}

/* 0403601a is no number, and 04036e10 would be the wrong one.  1e3 is still a thousand. */
static bool
is_bare_hexadecimal(struct span cell, struct number number)
{
	size_t digits = 0;

	for (size_t i = 0; i < cell.length; i++) {
		if (ascii_hex_value(cell.text[i]) < 0)
			return false;
		digits += ascii_is_digit(cell.text[i]);
	}
	return digits > 0 && digits < cell.length &&
	       (!(number_value(number) < 0x1p64) || has_leading_zero(cell));
}

/* For an address that is not plainly an integer: whether it can be used all the same. */
static bool
check_address(struct decoder *decoder, struct batch *batch, size_t row, struct number *address)
{
	int column = decoder->address_column;
	struct span cell = batch_cell(batch, row, column);

	if (is_bare_hexadecimal(cell, *address)) {
		batch_fail(batch, row, column, "\"%s\" is hexadecimal with no prefix; " ADD_PREFIX,
		           excerpt(cell).text);
		return false;
	}
	if (!number_is_present(*address))
		*address = batch_number(batch, row, column);
	return is_whole(decoder, batch, row, column, address);
}

/* Modulo 2^64.  An address from 2^63 up was read as a double, so it is only near the true one. */
static int64_t
offset_of(const struct matrix *matrix, struct number address)
{
	uint64_t bits = address.kind == NUMBER_INTEGER ? (uint64_t)address.integer
	                                               : (uint64_t)fmod(fabs(address.real), 0x1p64);

	return (int64_t)(bits - (uint64_t)matrix->base);
}

static inline bool
is_inside(const struct matrix *matrix, struct number address)
{
	return address.kind == NUMBER_INTEGER && address.integer >= matrix->base &&
	       address.integer - matrix->base < matrix_size(matrix);
}

static inline bool
decode_width(struct decoder *decoder, struct batch *batch, size_t row, struct decoded *decoded)
{
	struct number *width = &decoded->widths[row];
	int column = decoder->width_column;

	decoded->accesses[decoded->count].width = decoder->options.width;
	if (column == NO_COLUMN)
		return true;
	if (UNLIKELY(width->kind != NUMBER_INTEGER) &&
	    !is_whole(decoder, batch, row, column, width))
		return false;
	if (UNLIKELY(number_value(*width) < 1 || number_value(*width) > WIDEST_ACCESS)) {
		batch_reject(batch, row, column, "%s is not a width from 1 to %d bytes",
		             excerpt(batch_cell(batch, row, column)).text, WIDEST_ACCESS);
		return false;
	}
	decoded->accesses[decoded->count].width = width->integer;
	return true;
}

static inline bool
decode_identifiers(struct decoder *decoder, struct batch *batch, size_t row,
                   struct decoded *decoded)
{
	int64_t *identifiers = decoded->accesses[decoded->count].identifiers;

	for (int i = 0; i < IDENTIFIERS; i++) {
		int column = decoder->identifier_columns[i];
		struct number *number = &decoded->identifiers[i][row];

		identifiers[i] = 0;
		if (column == NO_COLUMN)
			continue;
		if (UNLIKELY(number->kind != NUMBER_INTEGER) &&
		    !is_whole(decoder, batch, row, column, number))
			return false;
		if (UNLIKELY(number->kind != NUMBER_INTEGER || number->integer < 0)) {
			batch_reject(batch, row, column, "%s is not an index from 0 up",
			             excerpt(batch_cell(batch, row, column)).text);
			return false;
		}
		identifiers[i] = number->integer;
	}
	for (int i = 0; i < IDENTIFIERS; i++)
		decoded->largest[i] = MAX(decoded->largest[i], identifiers[i]);
	return true;
}

static inline void
decode_row(struct decoder *decoder, struct batch *batch, size_t row, struct decoded *decoded)
{
	struct number *address = &decoded->addresses[row];

	if (UNLIKELY(address->kind != NUMBER_INTEGER) &&
	    !check_address(decoder, batch, row, address))
		return;
	bool inside = is_inside(&decoder->options.matrix, *address);

	if (!inside) {
		outside_range_widen(&decoded->outside_range, *address);
		decoded->outside_range.has_leading_zero |=
		    has_leading_zero(batch_cell(batch, row, decoder->address_column));
		count_once(decoder, batch, row, &decoder->outside);
	}
	if ((inside || decoder->options.keeps_outside) &&
	    decode_width(decoder, batch, row, decoded) &&
	    decode_identifiers(decoder, batch, row, decoded)) {
		decoded->accesses[decoded->count++].offset =
		    offset_of(&decoder->options.matrix, *address);
		decoded->inside += inside;
	}
}

void
decoded_free(void *state)
{
	struct decoded *decoded = state;

	free(decoded->addresses);
	free(decoded->accesses);
}

static void
start_decoding(struct decoded *decoded, size_t rows)
{
	if (rows >= decoded->capacity) {
		decoded_free(decoded);
		decoded->capacity = rows + rows / 8 + 1;
		decoded->accesses = allocate(decoded->capacity, sizeof *decoded->accesses);
		decoded->addresses =
		    allocate((2 + IDENTIFIERS) * decoded->capacity, sizeof *decoded->addresses);
	}
	for (int i = 0; i < IDENTIFIERS; i++) {
		decoded->identifiers[i] = decoded->addresses + (2 + i) * decoded->capacity;
		decoded->largest[i] = 0;
	}
	decoded->widths = decoded->addresses + decoded->capacity;
	decoded->count = decoded->inside = 0;
	decoded->outside_range = (struct outside_range){{NUMBER_MISSING}, {NUMBER_MISSING}};
}

void
decode_batch(struct decoder *decoder, struct batch *batch, struct decoded *decoded)
{
	start_decoding(decoded, batch->rows);
	batch_try_numbers(batch, decoder->address_column, decoded->addresses);
	if (decoder->width_column != NO_COLUMN)
		batch_numbers(batch, decoder->width_column, decoded->widths);
	for (int i = 0; i < IDENTIFIERS; i++)
		if (decoder->identifier_columns[i] != NO_COLUMN)
			batch_numbers(batch, decoder->identifier_columns[i],
			              decoded->identifiers[i]);
	for (size_t row = 0; row < batch->rows; row++)
		decode_row(decoder, batch, row, decoded);
}

static int
require_identifier(const struct table *table, const char *name)
{
	if (table_find(table, name) == NO_COLUMN)
		complain_at(table_place(table),
		            "this theme needs %s; -t heat, order and misses need only Address",
		            name);
	return table_require(table, name);
}

/* rocRoller's trace has a Size too, but that is the whole buffer's. */
static int
find_widths(struct table *table)
{
	enum { WIDEST_LIKELY = 256 };
	int named = table_find(table, "access_bytes"), size = table_find(table, "size");

	if (named != NO_COLUMN || size == NO_COLUMN)
		return named;
	return number_parse_real(table_sample_cell(table, size)) <= WIDEST_LIKELY ? size
	                                                                          : NO_COLUMN;
}

void
decoder_open(struct decoder *decoder, struct table *table, struct trace_options options)
{
	*decoder = (struct decoder){
	    .options = options,
	    .address_column = table_require(table, "Address"),
	    .width_column = options.width ? NO_COLUMN : find_widths(table),
	    .outside = {"address is outside the matrix and was skipped",
	                "addresses are outside the matrix and were skipped"},
	    .incomplete = {"row lacks a value and was skipped",
	                   "rows lack a value and were skipped"},
	};
	decoder->width_is_assumed = !options.width && decoder->width_column == NO_COLUMN;
	if (decoder->width_is_assumed)
		decoder->options.width = USUAL_WIDTH;
	if (options.keeps_outside)
		decoder->outside = (struct tally){
		    "address is outside the matrix, and only passed through the cache",
		    "addresses are outside the matrix, and only passed through the cache"};
	for (int i = 0; i < IDENTIFIERS; i++)
		decoder->identifier_columns[i] =
		    options.identifiers >> i & 1 ? require_identifier(table, identifier_names[i])
		                                 : NO_COLUMN;
}
