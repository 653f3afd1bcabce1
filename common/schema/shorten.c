/*
 * A profiler's "void at::native::fill_kernel<float, 4>(float*, int)" becomes "fill_kernel".  If
 * another name does too, each gets as a hint the word at which it parts from the other:
 * "fill_kernel [float]".  Names that are still alike after a few hints are numbered.
 */
#include "schema/shorten.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "schema/function_name.h"
#include "schema/kernel_name.h"

enum { FEW_LETTERS = 5, LONGEST_HINT = 22, PIECE_OF_A_WORD = 12, MOST_HINTS = 3 };

#define ELLIPSIS "…"

/* Fitting text to a width */

static bool
is_tile_byte(char byte)
{
	return ascii_is_digit(byte) || byte == 'x';
}

/* Whether the byte at this offset is the x of a tile such as 128x256. */
static bool
is_tile_cross(struct span text, size_t at)
{
	return at > 0 && at + 1 < text.length && text.text[at] == 'x' &&
	       ascii_is_digit(text.text[at - 1]) && ascii_is_digit(text.text[at + 1]);
}

/* The nearest place at or before this one where a cut splits neither a tile nor a character. */
static size_t
safe_cut(struct span text, size_t at)
{
	size_t start = at, end = at;

	while (at > 0 && at < text.length && (text.text[at] & 0xc0) == 0x80)
		start = end = --at;
	while (start > 0 && is_tile_byte(text.text[start - 1]))
		start--;
	while (end < text.length && is_tile_byte(text.text[end]))
		end++;
	for (size_t i = start; i < end && at < end; i++)
		if (is_tile_cross(text, i))
			return start;
	return at;
}

/* The length of the longest start of the text that is no wider than this, and safe to cut off. */
static size_t
length_within(struct span text, size_t width)
{
	struct span rest = text;

	for (size_t used = 0; rest.length;) {
		const char *start = rest.text;

		used += (size_t)utf8_code_width(utf8_next(&rest));
		if (used > width || rest.text - text.text > 8 * (ptrdiff_t)width + 8)
			return safe_cut(text, (size_t)(start - text.text));
	}
	return text.length;
}

/* The first tile with the letters around it, such as MT128x64x32; or an empty span. */
static struct span
first_tile(struct span text)
{
	size_t start = 0;

	while (start < text.length && !is_tile_cross(text, start))
		start++;
	size_t end = start;

	while (start > 0 && start < text.length && ascii_is_alphanumeric(text.text[start - 1]))
		start--;
	while (end < text.length && ascii_is_alphanumeric(text.text[end]))
		end++;
	return (struct span){text.text + start, end - start};
}

bool
shorten_has_tile(struct span text)
{
	return first_tile(text).length > 0;
}

/*
 * What is kept after the ellipsis.  The first tile tells one matrix kernel from the next, so it is
 * that, if the start would not reach it.  Text with no tile keeps its end.
 */
static struct span
kept_part(struct span text, size_t longest)
{
	struct span tile = first_tile(text), end = span_after(text, text.length);

	if (tile.length == 0) {
		end = span_after(text, text.length - MIN(text.length, longest / 3));
		while (end.length && (end.text[0] & 0xc0) == 0x80)
			end = span_after(end, 1);
		return end;
	}
	struct span onwards = span_between(tile.text, end.text);

	if (onwards.length <= longest / 2)
		return onwards;
	if (tile.text + tile.length <= text.text + length_within(text, longest - 1))
		return end;
	return tile.length <= longest / 2 ? tile : end;
}

/* A start of the text, without the few letters of a word that it would end in. */
static struct span
whole_words(struct span start, struct span text)
{
	for (size_t at = start.length; at > start.length / 2 && start.length - at < FEW_LETTERS;
	     at--)
		if (text.text[at] == '_')
			return (struct span){text.text, at};
	return start;
}

void
shorten_add_text(struct buffer *out, struct span text, size_t longest)
{
	if (length_within(text, longest) == text.length) {
		buffer_add_span(out, text);
		return;
	}
	struct span kept = kept_part(text, longest);
	bool is_followed = kept.text + kept.length < text.text + text.length;
	size_t room = longest - MIN(longest, kept.length + 1 + is_followed);

	buffer_add_span(out,
	                whole_words((struct span){text.text, length_within(text, room)}, text));
	buffer_add_string(out, ELLIPSIS);
	buffer_add_span(out, kept);
	buffer_add_string(out, is_followed ? ELLIPSIS : "");
}

void
shorten_add_name(struct buffer *out, struct span name, size_t longest)
{
	struct buffer label = {0};

	kernel_name_add(&label, name);
	shorten_add_text(out, buffer_span(&label), longest);
	buffer_free(&label);
}

/* Keeping names distinct */

/* The word around this offset, or the next one.  Underscores divide words only if `in_parts`. */
static struct span
word_at(struct span name, size_t at, bool in_parts)
{
	char divider = in_parts ? '_' : ' ';
	size_t start = at + (in_parts && at < name.length && name.text[at] == '_'), end = start;

	at = start;
	while (start > 0 && kernel_name_is_word_byte(name.text[start - 1]) &&
	       name.text[start - 1] != divider && at - start <= LONGEST_HINT)
		start--;
	while (start == end && end < name.length &&
	       (!kernel_name_is_word_byte(name.text[end]) || name.text[end] == divider))
		start = ++end;
	while (end < name.length && kernel_name_is_word_byte(name.text[end]) &&
	       name.text[end] != divider)
		end++;
	return (struct span){name.text + start, end - start};
}

/* The word of the name at which it first differs from the other, or a part of a long one. */
static struct span
parting_word(struct span name, struct span other)
{
	size_t at = 0;

	while (at < name.length && at < other.length && name.text[at] == other.text[at])
		at++;
	struct span word = word_at(name, at, false);

	if (span_is(word, "c10")) /* PyTorch's namespace, as in c10::Half */
		word = word_at(name, MIN(at + strlen("c10:"), name.length), false);
	if (word.length > LONGEST_HINT)
		word = word_at(name, at, true);
	else if (span_ends(span_between(name.text, word.text), "aten::")) /* one of its operators */
		return span_between(word.text - strlen("aten::"), word.text + word.length);
	if (word.length <= LONGEST_HINT)
		return word;
	size_t start = MAX((size_t)(word.text - name.text) + 4, at) - 4;

	word = span_between(name.text + safe_cut(name, start), word.text + word.length);
	return (struct span){word.text, length_within(word, PIECE_OF_A_WORD)};
}

struct short_name {
	struct span label, last_hint;
	struct buffer hints;
	size_t group; /* of the names that are spelt alike so far */
};

static void
spell(struct buffer *out, const struct short_name *name, size_t longest)
{
	size_t hints = name->hints.length ? MIN(name->hints.length, longest / 2) + 3 : 0;

	out->length = 0;
	shorten_add_text(out, name->label, longest - MIN(hints, longest));
	if (hints) {
		buffer_add_string(out, " [");
		shorten_add_text(out, buffer_span(&name->hints), longest / 2);
		buffer_add_byte(out, ']');
	}
}

/* Gives a hint to each name that is spelt like another, and says whether there were any. */
static bool
add_hints(struct short_name *shorts, const struct span *names, size_t count, size_t longest)
{
	size_t(*first_two)[2] = allocate(count + 1, sizeof *first_two); /* of each group, from 1 */
	struct map spellings = {0};
	struct buffer text = {0};

	for (size_t i = 0; i < count; i++) {
		spell(&text, &shorts[i], longest);
		size_t *pair = first_two[shorts[i].group = map_add(&spellings, buffer_span(&text))];

		if (!pair[1])
			pair[pair[0] != 0] = i + 1;
	}
	for (size_t i = 0; i < count; i++) {
		const size_t *pair = first_two[shorts[i].group];

		if (!pair[1])
			continue;
		struct span word = parting_word(names[i], names[pair[pair[0] == i + 1] - 1]);

		if (word.length == 0 || span_equal(word, shorts[i].last_hint))
			continue;
		if (shorts[i].hints.length)
			buffer_add_string(&shorts[i].hints, ", ");
		shorts[i].last_hint = word;
		buffer_add_span(&shorts[i].hints, word);
	}
	bool alike = spellings.count < count;

	buffer_free(&text);
	map_free(&spellings);
	free(first_two);
	return alike;
}

/* Spells the name as one that is not taken, which may need a number, and takes that. */
static void
spell_apart(struct buffer *out, struct short_name *name, size_t longest, struct map *taken)
{
	size_t position = taken->count;

	spell(out, name, longest);
	for (size_t number = position + 1; map_add(taken, buffer_span(out)) != position; number++) {
		char suffix[sizeof " #18446744073709551615"];
		size_t length = (size_t)snprintf(suffix, sizeof suffix, " #%zu", number);

		name->hints.length = 0;
		spell(out, name, longest - MIN(length, longest));
		buffer_add_string(out, suffix);
	}
}

const char **
shorten_labels(struct arena *arena, const struct span *labels, const struct span *names,
               size_t count, size_t longest)
{
	const char **results = arena_allocate(arena, count * sizeof *results);
	struct short_name *shorts = allocate(count + 1, sizeof *shorts);
	struct map taken = {0};
	struct buffer text = {0};

	for (size_t i = 0; i < count; i++)
		shorts[i].label = labels[i];
	for (int round = 0; round < MOST_HINTS && add_hints(shorts, names, count, longest);)
		round++;
	for (size_t i = 0; i < count; i++) {
		spell_apart(&text, &shorts[i], longest, &taken);
		results[i] = arena_copy(arena, buffer_span(&text));
		buffer_free(&shorts[i].hints);
	}
	buffer_free(&text);
	map_free(&taken);
	free(shorts);
	return results;
}

static const char **
shorten_with(void (*add_label)(struct buffer *out, struct span name), struct arena *arena,
             const struct span *names, size_t count, size_t longest)
{
	struct span *labels = allocate(count + 1, sizeof *labels);
	struct arena texts = {0};
	struct buffer label = {0};

	for (size_t i = 0; i < count; i++) {
		label.length = 0;
		add_label(&label, names[i]);
		labels[i] = (struct span){arena_copy(&texts, buffer_span(&label)), label.length};
	}
	const char **results = shorten_labels(arena, labels, names, count, longest);

	buffer_free(&label);
	arena_free(&texts);
	free(labels);
	return results;
}

const char **
shorten_names(struct arena *arena, const struct span *names, size_t count, size_t longest)
{
	return shorten_with(kernel_name_add, arena, names, count, longest);
}

const char **
shorten_functions(struct arena *arena, const struct span *names, size_t count, size_t longest)
{
	return shorten_with(function_name_add, arena, names, count, longest);
}
