#include "base/names.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"

enum { MOST_LISTED = 40, MOST_SUGGESTED = 4, LONGEST_COMPARED = 64 };

void
names_add(struct names *names, struct span name)
{
	APPEND(names->items, names->count, names->capacity, span_copy(name));
}

void
names_add_list(struct names *names, const char *list)
{
	for (;; list++) {
		list += strspn(list, " ");
		const char *close = *list == '`' ? strchr(list + 1, '`') : NULL;
		const char *end = close ? close + strcspn(close, ",") : list + strcspn(list, ",");

		names_add(names, close ? span_between(list + 1, close)
		                       : span_trim(span_between(list, end)));
		list = end;
		if (!*list)
			return;
	}
}

bool
names_have(const struct names *names, struct span name)
{
	return names && span_is_among(name, (const char *const *)names->items, names->count);
}

int
names_index(const struct names *names, const char *name)
{
	for (size_t i = 0; i < names->count; i++)
		if (strcmp(names->items[i], name) == 0)
			return (int)i;
	return -1;
}

static int
compare_naturally(const void *a, const void *b)
{
	return span_compare_natural(span_of(*(char *const *)a), span_of(*(char *const *)b));
}

void
names_sort_naturally(struct names *names)
{
	if (names->count)
		qsort(names->items, names->count, sizeof *names->items, compare_naturally);
}

bool
names_equal(const struct names *a, const struct names *b)
{
	if (a->count != b->count)
		return false;
	for (size_t i = 0; i < a->count; i++)
		if (strcmp(a->items[i], b->items[i]) != 0)
			return false;
	return true;
}

char *
names_join(const struct names *names)
{
	struct buffer list = {0};

	for (size_t i = 0; i < MIN(names->count, MOST_LISTED); i++)
		buffer_add_item(&list, names->items[i][0] ? names->items[i] : "\"\"");
	if (names->count > MOST_LISTED)
		buffer_format(&list, " and %zu more", names->count - MOST_LISTED);
	return buffer_string(&list);
}

/* Edits that turn one text into the other, ignoring case; swapping two neighbours is one edit. */
static size_t
edit_distance(struct span a, struct span b)
{
	uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];

	for (size_t i = 0; i <= a.length; i++) {
		for (size_t j = 0; j <= b.length; j++) {
			if (i == 0 || j == 0) {
				cost[i][j] = (uint8_t)(i + j);
				continue;
			}
			char x = ascii_lower(a.text[i - 1]), y = ascii_lower(b.text[j - 1]);
			int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;

			best = MIN(best, cost[i - 1][j - 1] + (x != y));
			if (i > 1 && j > 1 && x == ascii_lower(b.text[j - 2]) &&
			    y == ascii_lower(a.text[i - 2]))
				best = MIN(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = (uint8_t)best;
		}
	}
	return cost[a.length][b.length];
}

/* Lower is nearer, and SIZE_MAX is too far to suggest.  Being part of a name counts as one edit. */
static size_t
remoteness(const char *candidate, const char *word)
{
	struct span name = span_of(candidate), wanted = span_of(word);

	if (wanted.length >= 2 && span_contains_any_case(name, word))
		return name.length > wanted.length;
	if (name.length > LONGEST_COMPARED || wanted.length > LONGEST_COMPARED)
		return SIZE_MAX;
	size_t edits = edit_distance(name, wanted);

	return edits <= (wanted.length + 1) / 3 ? edits : SIZE_MAX;
}

char *
names_suggest(const struct names *names, const char *word)
{
	struct buffer text = {0};
	size_t nearest = SIZE_MAX, found = 0;

	for (size_t i = 0; i < names->count; i++) {
		size_t distance = remoteness(names->items[i], word);

		nearest = MIN(nearest, distance);
	}
	for (size_t i = 0; nearest != SIZE_MAX && i < names->count && found < MOST_SUGGESTED; i++)
		if (remoteness(names->items[i], word) == nearest)
			buffer_format(&text, "%s%s", found++ ? " or " : "; did you mean ",
			              names->items[i]);
	if (found)
		buffer_add_byte(&text, '?');
	return buffer_string(&text);
}

void
names_free(struct names *names)
{
	for (size_t i = 0; i < names->count; i++)
		free(names->items[i]);
	free(names->items);
	*names = (struct names){0};
}
