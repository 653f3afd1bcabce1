/*
 * Huffman's method with two queues: the leaves in order of weight, and the joined nodes, which
 * arise in that order.  A tree that is too deep is built again with flatter weights.
 */
#include "render/zlib/block.h"

#include <stdlib.h>

#include "base/macros.h"

struct node {
	uint32_t weight;
	int symbol, parent, depth;
};

static int
compare_leaves(const void *left, const void *right)
{
	const struct node *a = left, *b = right;

	if (a->weight != b->weight)
		return a->weight < b->weight ? -1 : 1;
	return a->symbol - b->symbol;
}

static int
gather_leaves(const struct huffman *code, struct node *leaves)
{
	int count = 0;

	for (int symbol = 0; symbol < HUFFMAN_MOST_SYMBOLS; symbol++)
		if (code->counts[symbol])
			leaves[count++] = (struct node){code->counts[symbol], symbol};
	for (int symbol = 0; count < 2; symbol++)
		if (!code->counts[symbol])
			leaves[count++] = (struct node){1, symbol};
	qsort(leaves, (size_t)count, sizeof *leaves, compare_leaves);
	return count;
}

/* Returns the depth of the tree. */
static int
grow_tree(struct node *nodes, int leaf_count)
{
	int leaf = 0, joined = leaf_count, root = 2 * leaf_count - 2, deepest = 0;

	for (int next = leaf_count; next <= root; next++) {
		nodes[next] = (struct node){0};
		for (int side = 0; side < 2; side++) {
			int child = joined == next || (leaf < leaf_count &&
			                               nodes[leaf].weight <= nodes[joined].weight)
			                ? leaf++
			                : joined++;

			nodes[child].parent = next;
			nodes[next].weight += nodes[child].weight;
		}
	}
	for (int i = root - 1; i >= 0; i--) {
		nodes[i].depth = nodes[nodes[i].parent].depth + 1;
		deepest = MAX(deepest, nodes[i].depth);
	}
	return deepest;
}

static uint16_t
reverse_bits(unsigned bits, int count)
{
	unsigned reversed = 0;

	for (; count > 0; count--, bits >>= 1)
		reversed = reversed << 1 | (bits & 1);
	return (uint16_t)reversed;
}

static void
assign_codes(struct huffman *code)
{
	unsigned next = 0;

	for (int length = 1; length <= HUFFMAN_LONGEST; length++, next <<= 1)
		for (int symbol = 0; symbol < code->used; symbol++)
			if (code->lengths[symbol] == length)
				code->codes[symbol] = reverse_bits(next++, length);
}

void
huffman_build(struct huffman *code, int longest)
{
	struct node nodes[2 * HUFFMAN_MOST_SYMBOLS] = {{0}};
	int leaf_count = gather_leaves(code, nodes);

	while (grow_tree(nodes, leaf_count) > longest)
		for (int i = 0; i < leaf_count; i++)
			nodes[i].weight = (nodes[i].weight + 1) / 2;
	for (int i = 0; i < leaf_count; i++) {
		code->lengths[nodes[i].symbol] = (uint8_t)nodes[i].depth;
		code->used = MAX(code->used, nodes[i].symbol + 1);
	}
	assign_codes(code);
}
