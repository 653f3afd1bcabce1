#include "render/zlib/block.h"

enum {
	END_OF_BLOCK = 256,
	FIRST_LENGTH = 257,
	LONGEST_LENGTH = 285,
	DYNAMIC_CODES = 2,
	/* The alphabet in which the header gives the lengths of the other two codes. */
	REPEAT_LAST = 16,
	FEW_ZEROS = 17,
	MANY_ZEROS = 18,
	HEADER_SYMBOLS = 19,
	HEADER_LONGEST = 7,
};

/* A symbol, and the plain bits that follow it. */
struct symbol {
	unsigned number, extra;
	int extra_count;
};

static void
put_bits(struct block_writer *writer, unsigned bits, int count)
{
	writer->bits |= (uint64_t)bits << writer->bit_count;
	for (writer->bit_count += count; writer->bit_count >= 8; writer->bit_count -= 8) {
		buffer_add_byte(writer->out, (char)writer->bits);
		writer->bits >>= 8;
	}
}

static void
put_symbol(struct block_writer *writer, const struct huffman *code, struct symbol symbol)
{
	int length = code->lengths[symbol.number];

	put_bits(writer, code->codes[symbol.number] | symbol.extra << length,
	         length + symbol.extra_count);
}

/* Lengths and distances are coded like floating-point numbers, with a short mantissa. */
static struct symbol
floating_symbol(unsigned first, unsigned value, int mantissa_bits)
{
	int shift = MAX(31 - __builtin_clz(value | 1) - mantissa_bits, 0);

	return (struct symbol){first + ((unsigned)shift << mantissa_bits) + (value >> shift),
	                       value & ((1U << shift) - 1), shift};
}

static struct symbol
length_symbol(struct block_token token)
{
	if (!token.distance)
		return (struct symbol){token.length};
	if (token.length == BLOCK_LONGEST_MATCH)
		return (struct symbol){LONGEST_LENGTH};
	return floating_symbol(FIRST_LENGTH, token.length - BLOCK_SHORTEST_MATCH, 2);
}

static struct symbol
distance_symbol(struct block_token token)
{
	return floating_symbol(0, token.distance - 1U, 1);
}

/* The header symbol for the code lengths from *at on, which is moved past those that it covers. */
static struct symbol
header_symbol(const uint8_t *lengths, int count, int *at)
{
	int start = *at, run = 1, most = lengths[start] ? 6 : 138;

	while (start + run < count && run < most && lengths[start + run] == lengths[start])
		run++;
	if (run < 3 || (lengths[start] && (start == 0 || lengths[start - 1] != lengths[start])))
		return (struct symbol){lengths[(*at)++]};
	*at += run;
	if (lengths[start])
		return (struct symbol){REPEAT_LAST, (unsigned)run - 3, 2};
	if (run < 11)
		return (struct symbol){FEW_ZEROS, (unsigned)run - 3, 3};
	return (struct symbol){MANY_ZEROS, (unsigned)run - 11, 7};
}

static void
put_header_code(struct block_writer *writer, const struct huffman *code)
{
	static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
	                                              11, 4,  12, 3, 13, 2, 14, 1, 15};
	int count = HEADER_SYMBOLS;

	while (count > 4 && !code->lengths[order[count - 1]])
		count--;
	put_bits(writer, (unsigned)count - 4, 4);
	for (int i = 0; i < count; i++)
		put_bits(writer, code->lengths[order[i]], 3);
}

static void
put_codes(struct block_writer *writer, const struct huffman *literals,
          const struct huffman *distances)
{
	uint8_t lengths[2 * HUFFMAN_MOST_SYMBOLS];
	int count = literals->used + distances->used;
	struct huffman code = {0};

	memcpy(lengths, literals->lengths, (size_t)literals->used);
	memcpy(lengths + literals->used, distances->lengths, (size_t)distances->used);
	for (int at = 0; at < count;)
		code.counts[header_symbol(lengths, count, &at).number]++;
	huffman_build(&code, HEADER_LONGEST);

	put_bits(writer, (unsigned)literals->used - FIRST_LENGTH, 5);
	put_bits(writer, (unsigned)distances->used - 1, 5);
	put_header_code(writer, &code);
	for (int at = 0; at < count;)
		put_symbol(writer, &code, header_symbol(lengths, count, &at));
}

void
block_write(struct block_writer *writer, const struct block_token *tokens, size_t count, bool last)
{
	struct huffman literals = {.counts[END_OF_BLOCK] = 1}, distances = {0};

	for (size_t i = 0; i < count; i++) {
		literals.counts[length_symbol(tokens[i]).number]++;
		if (tokens[i].distance)
			distances.counts[distance_symbol(tokens[i]).number]++;
	}
	huffman_build(&literals, HUFFMAN_LONGEST);
	huffman_build(&distances, HUFFMAN_LONGEST);

	put_bits(writer, last, 1);
	put_bits(writer, DYNAMIC_CODES, 2);
	put_codes(writer, &literals, &distances);
	for (size_t i = 0; i < count; i++) {
		put_symbol(writer, &literals, length_symbol(tokens[i]));
		if (tokens[i].distance)
			put_symbol(writer, &distances, distance_symbol(tokens[i]));
	}
	put_symbol(writer, &literals, (struct symbol){END_OF_BLOCK});
	if (last)
		put_bits(writer, 0, -writer->bit_count & 7);
}
