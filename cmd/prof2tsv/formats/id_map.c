#include "formats/id_map.h"

#include <stdlib.h>

#include "base/memory.h"

void
id_map_set(struct id_map *map, int64_t id, struct span text, int64_t number)
{
	size_t at = map_add(&map->ids, BYTES_OF(id));

	text.text = text.length ? arena_copy(&map->texts, text) : "";
	map->entries = reserve(map->entries, &map->capacity, at + 1, sizeof *map->entries);
	map->entries[at] = (struct id_entry){text, number};
}

void
id_map_read(struct id_map *map, struct scan *scan)
{
	while (scan_next(scan))
		id_map_set(map, scan_integer(scan, 0, -1), scan_text(scan, 1), 0);
}

struct id_entry
id_map_get(const struct id_map *map, int64_t id)
{
	size_t at = map_find(&map->ids, BYTES_OF(id));

	return at == MAP_ABSENT ? (struct id_entry){{"", 0}, -1} : map->entries[at];
}

void
id_map_free(struct id_map *map)
{
	map_free(&map->ids);
	free(map->entries);
	arena_free(&map->texts);
}
