/* Writing literals and matches as a deflate block with its own Huffman codes (RFC 1951, 3.2.7). */
#ifndef RENDER_ZLIB_BLOCK_H
#define RENDER_ZLIB_BLOCK_H

#include <stdint.h>

#include "base/buffer.h"

enum { BLOCK_SHORTEST_MATCH = 3, BLOCK_LONGEST_MATCH = 258, BLOCK_FARTHEST_MATCH = 32768 };

/* A match, or with a distance of 0 the literal byte that is in length. */
struct block_token {
	uint16_t length, distance;
};

/* Blocks do not end on a byte, so some bits wait here for the next.  Set out; zero the rest. */
struct block_writer {
	struct buffer *out;
	uint64_t bits;
	int bit_count;
};

/* The last block is filled out to a whole byte. */
void block_write(struct block_writer *writer, const struct block_token *tokens, size_t count,
                 bool last);

/* huffman.c: canonical Huffman codes of limited length (RFC 1951, 3.2.2). */

enum { HUFFMAN_MOST_SYMBOLS = 286, HUFFMAN_LONGEST = 15 };

/* Count the symbols in a zeroed code, then build it. */
struct huffman {
	uint32_t counts[HUFFMAN_MOST_SYMBOLS];
	uint8_t lengths[HUFFMAN_MOST_SYMBOLS]; /* 0 for a symbol that has no code */
	uint16_t codes[HUFFMAN_MOST_SYMBOLS];  /* with the bit that is sent first lowest */
	int used;                              /* one past the last symbol that has a code */
};

/* The code is always complete, and so has at least two symbols. */
void huffman_build(struct huffman *code, int longest);

#endif
