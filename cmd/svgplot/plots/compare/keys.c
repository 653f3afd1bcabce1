/* Short names for the keys of a benchmark harness, which are long and mostly alike. */
#include "plots/groups.h"

enum { SHORTEST_SHARED = 12, LONG_KEY = 30, LONGEST_SEARCHED = 400 }; /* bytes of a key */

/* Whether every key has this word, or with `as_start` a word that starts with it. */
static bool
all_have(const struct map *keys, struct span word, bool as_start)
{
	for (size_t i = 0; i < keys->count; i++) {
		struct span rest = keys->keys[i], other;
		bool found = false;

		while (!found && span_split(&rest, ' ', &other))
			found =
			    span_equal(word, (struct span){other.text,
			                                   as_start ? MIN(other.length, word.length)
			                                            : other.length});
		if (!found)
			return false;
	}
	return true;
}

/* What all keys have of this word: the whole, or the start of a long path or class name. */
static struct span
shared_part(const struct map *keys, struct span word)
{
	if ((span_contains(word, "=") || keys->keys[0].length > LONG_KEY) &&
	    all_have(keys, word, false))
		return word;
	while (word.length-- > SHORTEST_SHARED)
		if (strchr("./", word.text[word.length - 1]) &&
		    !ascii_is_digit(word.text[word.length]) && all_have(keys, word, true))
			return word;
	return span_of("");
}

static void
add_own_part(struct buffer *text, struct span word, const struct map *shared)
{
	struct span name = {"", 0};

	if (map_find(shared, word) != MAP_ABSENT)
		return;
	for (const struct span *start = shared->keys; start < shared->keys + shared->count;
	     start++) {
		if (strchr("./", start->text[start->length - 1]) &&
		    span_starts(word, start->text)) {
			if (span_contains(*start, "="))
				name = (struct span){word.text, strcspn(start->text, "=") + 1};
			word = span_after(word, start->length);
			break;
		}
	}
	buffer_format(text, "%s%.*s%.*s", text->length ? " " : "", SPAN_ARGS(name),
	              SPAN_ARGS(word));
}

/* Drops the "Benchmark" of Go and JMH, and the name of a parameter whose value is a word. */
static void
add_brief_word(struct buffer *text, struct span word)
{
	const char *noun = span_find(word, span_of("Benchmark")), *end = word.text + word.length;
	struct span value = word, name;

	span_split(&value, '=', &name);
	if (name.length < word.length) {
		if (value.length > 2 && !ascii_is_digit(value.text[*value.text == '-']) &&
		    !span_is_listed(value, "true false True False off yes auto none null default"))
			word = value;
	} else if (noun && word.length > strlen("Benchmark")) {
		buffer_add_span(text, span_between(word.text, noun));
		word = span_between(noun + strlen("Benchmark"), end);
		word = span_after(word, span_starts(word, "s."));
	}
	buffer_add_span(text, word);
}

/* If any key is long, all are made brief, unless two would then be alike. */
static const char **
brief_names(struct figure *figure, const struct map *keys)
{
	struct map brief = {0};
	struct buffer text = {0};
	size_t longest = 0;

	for (size_t i = 0; i < keys->count; i++) {
		struct span rest = keys->keys[i], word;

		longest = MAX(longest, rest.length);
		for (text.length = 0; span_split(&rest, ' ', &word);) {
			buffer_add_string(&text, text.length ? " " : "");
			add_brief_word(&text, word);
		}
		map_add(&brief, buffer_span(&text));
	}
	const char **names =
	    groups_names(figure, longest > LONG_KEY && brief.count == keys->count ? &brief : keys);

	buffer_free(&text);
	map_free(&brief);
	return names;
}

const char **
groups_own_names(struct figure *figure, const struct map *groups)
{
	struct span rest = groups->keys[0], word;
	struct map shared = {0}, keys = {0};
	struct buffer text = {0};

	rest.length = groups->count > 1 ? MIN(rest.length, LONGEST_SEARCHED) : 0;
	while (rest.length && span_split(&rest, ' ', &word)) {
		struct span part = shared_part(groups, word);

		if (part.length == 0)
			continue;
		map_add(&shared, part);
		buffer_format(&text, "%s%.*s%s", text.length ? " " : "All have ", SPAN_ARGS(part),
		              part.length < word.length ? "*" : "");
	}
	if (shared.count == 0)
		return brief_names(figure, groups);
	entries_add(&figure->subtitles,
	            (struct entry){figure_copy(figure, buffer_span(&text)), .is_note = true});
	for (size_t i = 0; i < groups->count; i++) {
		text.length = 0;
		for (rest = groups->keys[i]; span_split(&rest, ' ', &word);)
			add_own_part(&text, word, &shared);
		map_add(&keys, span_of(buffer_string(&text)));
	}
	const char **names = brief_names(figure, keys.count == groups->count ? &keys : groups);

	map_free(&shared);
	map_free(&keys);
	buffer_free(&text);
	return names;
}
