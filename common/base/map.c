/*
 * Open addressing with linear probing.  A slot keeps its key's hash.  Most keys are of 4 to 32
 * bytes, and are hashed and compared as a fixed number of words that may overlap, so that no branch
 * depends on the exact length.
 */
#include "base/map.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/memory.h"
#include "base/word.h"

struct map_slot {
	uint32_t hash;
	uint32_t entry; /* the key's number plus one, or 0 in a free slot */
};

enum { BLOCK = 32, SMALL_TABLE = 1 << 16 };

/* Words that between them hold every byte of a text of up to BLOCK bytes. */
struct block {
	uint64_t a, b, c, d;
};

static ALWAYS_INLINE struct block
block_of(const char *text, size_t length)
{
	uint32_t first, last;

	if (length >= 8) {
		size_t end = length - 8;

		return (struct block){word_load(text), word_load(text + MIN(end, 8)),
		                      word_load(text + MIN(end, 16)), word_load(text + end)};
	}
	if (length >= 4) {
		memcpy(&first, text, sizeof first);
		memcpy(&last, text + length - 4, sizeof last);
		return (struct block){first, last};
	}
	if (length == 0)
		return (struct block){0};
	return (struct block){(uint8_t)text[0], (uint8_t)text[length / 2],
	                      (uint8_t)text[length - 1]};
}

static inline uint64_t
mix(uint64_t a, uint64_t b)
{
	struct wide product =
	    word_multiply(a ^ UINT64_C(0x9e3779b97f4a7c15), b ^ UINT64_C(0xbf58476d1ce4e5b9));

	return product.high ^ product.low;
}

static ALWAYS_INLINE uint64_t
mix_block(uint64_t state, struct block block)
{
	return mix(mix(block.a, block.b) + state, mix(block.c, block.d));
}

static ALWAYS_INLINE uint32_t
hash_of(struct span key)
{
	uint64_t state = key.length;

	for (; key.length > BLOCK; key = span_after(key, BLOCK))
		state = mix_block(state, block_of(key.text, BLOCK));
	return (uint32_t)mix_block(state, block_of(key.text, key.length));
}

static ALWAYS_INLINE bool
keys_equal(struct span one, struct span other)
{
	if (one.length != other.length || one.length > BLOCK)
		return span_equal(one, other);
	struct block x = block_of(one.text, one.length), y = block_of(other.text, one.length);

	return ((x.a ^ y.a) | (x.b ^ y.b) | (x.c ^ y.c) | (x.d ^ y.d)) == 0;
}

/* The slot that holds the key, or the free one where it belongs. */
static ALWAYS_INLINE struct map_slot *
probe(const struct map *map, struct span key, uint32_t hash)
{
	for (size_t at = hash;; at++) {
		struct map_slot *slot = &map->slots[at & (map->slot_count - 1)];

		if (!slot->entry ||
		    (slot->hash == hash && keys_equal(map->keys[slot->entry - 1], key)))
			return slot;
	}
}

/* A collision costs a mispredicted branch, so a table that fits in the cache is kept emptier. */
static inline bool
is_crowded(const struct map *map)
{
	return (map->slot_count <= SMALL_TABLE ? 4 : 2) * map->count >= map->slot_count;
}

static void
grow(struct map *map)
{
	size_t count = map->slot_count ? 2 * map->slot_count : 16;

	if (map->count >= INT32_MAX)
		die("more than %d distinct keys", INT32_MAX);
	struct map_slot *slots = allocate(count, sizeof *slots);

	for (size_t i = 0; i < map->slot_count; i++) {
		size_t at = map->slots[i].hash;

		if (!map->slots[i].entry)
			continue;
		while (slots[at & (count - 1)].entry)
			at++;
		slots[at & (count - 1)] = map->slots[i];
	}
	free(map->slots);
	map->slots = slots;
	map->slot_count = count;
}

size_t
map_add(struct map *map, struct span key)
{
	if (UNLIKELY(is_crowded(map)))
		grow(map);
	uint32_t hash = hash_of(key);
	struct map_slot *slot = probe(map, key, hash);

	if (UNLIKELY(!slot->entry)) {
		key.text = arena_copy(&map->arena, key);
		APPEND(map->keys, map->count, map->key_capacity, key);
		*slot = (struct map_slot){hash, (uint32_t)map->count};
	}
	return slot->entry - 1;
}

/* The entry of the first slot that has the hash, which is almost surely the key's; or 0. */
static inline uint32_t
likely_entry(const struct map *map, uint32_t hash)
{
	for (size_t at = hash;; at++) {
		const struct map_slot *slot = &map->slots[at & (map->slot_count - 1)];

		if (slot->hash == hash || !slot->entry)
			return slot->entry;
	}
}

/* A look-up waits for memory three times, so each step is taken for all keys before the next. */
static ALWAYS_INLINE void
find_likely_entries(const struct map *map, const struct span *keys, size_t count, uint32_t *entries)
{
	uint32_t hashes[MAP_AT_ONCE];

	for (size_t i = 0; i < count; i++) {
		hashes[i] = hash_of(keys[i]);
		__builtin_prefetch(&map->slots[hashes[i] & (map->slot_count - 1)]);
	}
	for (size_t i = 0; i < count; i++)
		if ((entries[i] = likely_entry(map, hashes[i])))
			__builtin_prefetch(&map->keys[entries[i] - 1]);
	for (size_t i = 0; i < count; i++)
		if (entries[i])
			__builtin_prefetch(map->keys[entries[i] - 1].text);
}

void
map_add_each(struct map *map, const struct span *keys, size_t count, size_t *numbers)
{
	uint32_t entries[MAP_AT_ONCE];

	if (UNLIKELY(is_crowded(map)))
		grow(map);
	find_likely_entries(map, keys, count, entries);
	for (size_t i = 0; i < count; i++) {
		bool found = entries[i] && keys_equal(map->keys[entries[i] - 1], keys[i]);

		numbers[i] = LIKELY(found) ? entries[i] - 1 : map_add(map, keys[i]);
	}
}

size_t
map_find(const struct map *map, struct span key)
{
	uint32_t entry = map->count ? probe(map, key, hash_of(key))->entry : 0;

	return entry ? entry - 1 : MAP_ABSENT;
}

void
map_find_each(const struct map *map, const struct span *keys, size_t count, size_t *numbers)
{
	uint32_t entries[MAP_AT_ONCE] = {0};

	if (map->count)
		find_likely_entries(map, keys, count, entries);
	for (size_t i = 0; i < count; i++) {
		if (entries[i] && keys_equal(map->keys[entries[i] - 1], keys[i]))
			numbers[i] = entries[i] - 1;
		else
			numbers[i] = entries[i] ? map_find(map, keys[i]) : MAP_ABSENT;
	}
}

void
map_clear(struct map *map)
{
	if (map->count)
		memset(map->slots, 0, map->slot_count * sizeof *map->slots);
	map->count = 0;
	arena_free(&map->arena);
}

void
map_free(struct map *map)
{
	free(map->keys);
	free(map->slots);
	arena_free(&map->arena);
	*map = (struct map){0};
}
