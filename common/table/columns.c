#include "table/columns.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"

static bool
fits(const char *column, const char *name, bool any_case)
{
	return any_case ? span_is_any_case(span_of(column), name) : strcmp(column, name) == 0;
}

static int
find_only(const struct names *columns, const char *name, bool any_case, struct place header)
{
	int found = NO_COLUMN;

	for (int i = 0; i < (int)columns->count; i++) {
		if (!fits(columns->items[i], name, any_case))
			continue;
		header.column = name;
		if (found != NO_COLUMN)
			die_at(header,
			       "the name fits both column %d (\"%s\") and column %d (\"%s\"); "
			       "call them %s#1 and %s#2, or rename one in the header",
			       found + 1, columns->items[found], i + 1, columns->items[i], name,
			       name);
		found = i;
	}
	return found;
}

/* name#2 is the second column of that name.  Case only counts if the exact name is repeated. */
static int
find_numbered(const struct names *columns, const char *name)
{
	const char *mark = strrchr(name, '#');
	char *end;
	long wanted = mark && ascii_is_digit(mark[1]) ? strtol(mark + 1, &end, 10) : 0;
	int found = NO_COLUMN;

	if (wanted == 0 || *end)
		return NO_COLUMN;
	char *stem = span_copy(span_between(name, mark));
	size_t exact = 0;

	for (size_t i = 0; i < columns->count; i++)
		exact += fits(columns->items[i], stem, false);
	for (int i = 0; i < (int)columns->count && wanted > 0; i++)
		if (fits(columns->items[i], stem, exact < 2) && --wanted == 0)
			found = i;
	free(stem);
	return found;
}

int
columns_find(const struct names *columns, const char *name, struct place header)
{
	int found = find_only(columns, name, false, header);

	if (found == NO_COLUMN)
		found = find_only(columns, name, true, header);
	return found == NO_COLUMN ? find_numbered(columns, name) : found;
}

int
columns_find_first(const struct names *columns, const char *names, struct place header)
{
	struct span rest = span_of(names), word;
	int found = NO_COLUMN;

	while (found == NO_COLUMN && span_split(&rest, ' ', &word)) {
		char *name = span_copy(word);

		found = columns_find(columns, name, header);
		free(name);
	}
	return found;
}

int
columns_require(const struct names *columns, const char *name, struct place header)
{
	int found = columns_find(columns, name, header);

	if (found != NO_COLUMN)
		return found;
	const char *suggestion = names_suggest(columns, name);

	die_at(header, "no column \"%s\"%s The columns are: %s", name,
	       *suggestion ? suggestion : ".", names_join(columns));
}

int
columns_require_group(const struct names *columns, const char *name, struct place header)
{
	if (strchr(name, ',') && columns_find(columns, name, header) == NO_COLUMN)
		die_usage("-g takes one column, not \"%s\"; join several first, as in "
		          "csvderive -e 'both=concat(a, \"/\", b)'",
		          name);
	return columns_require(columns, name, header);
}

int *
columns_require_each(const struct names *columns, const struct names *names, const char *option,
                     struct place header)
{
	int *found = allocate(names->count + 1, sizeof *found);

	for (size_t i = 0; i < names->count; i++) {
		found[i] = columns_require(columns, names->items[i], header);
		for (size_t earlier = 0; earlier < i; earlier++)
			if (found[earlier] == found[i])
				die_usage("%s names the column \"%s\" twice", option,
				          columns->items[found[i]]);
	}
	return found;
}

void
columns_add_apart(struct names *header, const struct names *names, const struct names *own,
                  const struct names *optional, const char *prefix, const char *suffix)
{
	struct map used = {0}; /* the own names first, and then the users' */

	for (size_t i = 0; i < own->count; i++)
		map_add(&used, span_of(own->items[i]));
	size_t own_count = used.count;

	for (size_t i = 0; i < names->count; i++)
		map_add(&used, span_of(names->items[i]));
	for (size_t i = 0; i < names->count; i++) {
		char *name = string_copy(names->items[i]);
		bool taken = map_find(&used, span_of(name)) < own_count ||
		             names_have(optional, span_of(name));

		for (; taken; taken = map_find(&used, span_of(name)) != MAP_ABSENT) {
			char *longer = string_format("%s%s%s", prefix, name, suffix);

			free(name);
			name = longer;
		}
		names_add(header, span_of(name));
		free(name);
	}
	map_free(&used);
}

struct names
columns_after_keys(const struct names *keys, const char *prefix, const char *own,
                   const char *optional)
{
	struct names header = {0}, own_names = {0}, optional_names = {0};

	names_add_list(&own_names, own);
	names_add_list(&optional_names, optional);
	columns_add_apart(&header, keys, &own_names, &optional_names, prefix, "");
	for (size_t i = 0; i < header.count; i++)
		if (strcmp(header.items[i], keys->items[i]) != 0)
			warning(
			    "the column \"%s\" is written as %s, since %s has its own of that name",
			    keys->items[i], header.items[i], diag_tool());
	names_add_list(&header, own);
	names_free(&own_names);
	names_free(&optional_names);
	return header;
}
