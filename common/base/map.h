/*
 * A hash table that numbers keys 0, 1, 2, ... in the order first seen.  The caller keeps the
 * values, in an array under the same numbers.  Keys are any bytes.  A zeroed map is empty.
 */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stdint.h>

#include "base/arena.h"

#define MAP_ABSENT SIZE_MAX

enum { MAP_AT_ONCE = 64 };

struct map {
	size_t count;
	struct span *keys; /* by number: copies that never move, each followed by a NUL */

	size_t key_capacity, slot_count;
	struct map_slot *slots;
	struct arena arena;
};

/* The key's number, which is the old count if the key is new. */
size_t map_add(struct map *map, struct span key);

/* As map_add for each of up to MAP_AT_ONCE keys in turn, and much faster if the map is large. */
void map_add_each(struct map *map, const struct span *keys, size_t count, size_t *numbers);

/* The key's number, or MAP_ABSENT. */
size_t map_find(const struct map *map, struct span key);

/* As map_find for each of up to MAP_AT_ONCE keys, and much faster if the map is large. */
void map_find_each(const struct map *map, const struct span *keys, size_t count, size_t *numbers);

/* Both leave the map empty and usable; map_clear keeps its table for the next keys. */
void map_clear(struct map *map);
void map_free(struct map *map);

#endif
