/* What a profiler's file says of each id, in a table that other records refer to. */
#ifndef FORMATS_ID_MAP_H
#define FORMATS_ID_MAP_H

#include "base/map.h"
#include "sqlite/sqlite.h"

struct id_entry {
	struct span text;
	int64_t number;
};

/* A zeroed one is empty. */
struct id_map {
	struct map ids;
	struct id_entry *entries;
	size_t capacity;
	struct arena texts;
};

/* Copies the text.  An id that is given again takes the new values. */
void id_map_set(struct id_map *map, int64_t id, struct span text, int64_t number);

/* Adds every row of a scan of two columns: an id and its text. */
void id_map_read(struct id_map *map, struct scan *scan);

/* An unknown id has no text, and the number -1. */
struct id_entry id_map_get(const struct id_map *map, int64_t id);

void id_map_free(struct id_map *map);

#endif
