#include "layout/axes/categories.h"

#include <math.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "schema/kernel_name.h"
#include "schema/shorten.h"

enum { MOST_THICK_SLOTS = 12, LONGEST_SLANTED = 300, LONGEST_THINNED = 45 };
enum { FAMILY_LETTERS = 10 }; /* names that agree in so many bytes are of one family */

double
categories_margin(const struct page *page, const struct axis *axis, bool level)
{
	double units = axis->tight ? 0 : 5;

	if (axis->kind != AXIS_CATEGORY)
		return 0;
	return level ? page_across(page, units, 0.5) : page_down(page, units, 0.5);
}

/* Panels often share one list, and it can be long. */
static void
measure_axis(const struct page *page, struct axis *axis, const struct axis *before)
{
	if (before && before->categories == axis->categories &&
	    before->category_count == axis->category_count) {
		axis->widest = before->widest;
		return;
	}
	for (size_t i = 0; i < axis->category_count; i++) {
		double width = page_text_width(page, axis->categories[i], &tick_font);

		axis->widest = MAX(axis->widest, width);
	}
}

void
categories_measure(const struct page *page, struct figure *figure)
{
	struct panel **panels = figure->panels;

	for (size_t i = 0; i < figure->panel_count; i++) {
		measure_axis(page, &panels[i]->x, i ? &panels[i - 1]->x : NULL);
		measure_axis(page, &panels[i]->y, i ? &panels[i - 1]->y : NULL);
	}
}

double
categories_length(const struct page *page, const struct panel *panel, bool level)
{
	const struct axis *axis = level ? &panel->x : &panel->y;
	int slots = MIN(MAX(axis->lanes, 1), MOST_THICK_SLOTS);

	for (size_t i = 0; i < panel->bar_count; i++)
		slots = MAX(slots, MIN(panel->bars[i].slots, MOST_THICK_SLOTS));
	double pitch = page_down(page, MAX(14 * slots + 7, 15.5 * slots), slots + (slots > 1));

	if (axis->pitch > 0)
		pitch = page_down(page, axis->pitch, 1);

	if (level)
		pitch = MAX(axis->widest + page_across(page, 8, 2),
		            page_across(page, 8 * slots + 4, slots + 1));
	return pitch * (double)axis->category_count +
	       (panel->bare ? 0 : 2 * categories_margin(page, axis, level));
}

static size_t
stride_for(double needed, double pitch)
{
	return MAX((size_t)ceil(needed / pitch - 1e-6), 1);
}

struct listing
categories_list(const struct page *page, const struct axis *axis, bool level, double length)
{
	double pitch = MAX(length, 1) / (double)MAX(axis->category_count, 1);

	if (!level)
		return (struct listing){stride_for(page_line_height(page, &tick_font), pitch)};
	double widest = axis->widest, gap = page_across(page, 8, 2);
	size_t slanted = stride_for(1.1 * tick_font.size / M_SQRT1_2, pitch);

	/* The short numbers along a heat map are thinned out, rather than slanted. */
	if (page->can.turn_text && !(axis->tight && widest < LONGEST_THINNED) &&
	    slanted < stride_for(widest + gap, pitch)) {
		widest = MIN(widest, LONGEST_SLANTED);
		return (struct listing){slanted, widest, M_SQRT1_2 * widest};
	}
	widest = MIN(widest, MAX(length / 3, pitch - gap));
	return (struct listing){stride_for(widest + gap, pitch), widest};
}

struct name_family {
	struct span start; /* that all its members have */
	size_t members;
};

/* The length of the start without its last, unfinished word. */
static size_t
whole_start(struct span start)
{
	size_t length = start.length;

	/* A number keeps its name, as in size=64, and a file's name stays whole. */
	while (length > 0 && start.text[length - 1] != '_' &&
	       (kernel_name_is_word_byte(start.text[length - 1]) ||
	        strchr("=.", start.text[length - 1])))
		length--;
	return length;
}

void
categories_drop_shared_starts(struct arena *arena, struct span *names, size_t count, size_t longest)
{
	struct name_family *families = allocate(count, sizeof *families);
	struct map heads = {0};

	for (size_t i = 0; i < count; i++) {
		struct span name = {names[i].text, names[i].length - (names[i].length > 0)};
		struct name_family *family = &families[map_add(
		    &heads, (struct span){name.text, MIN(name.length, FAMILY_LETTERS)})];
		size_t same = 0;

		if (family->members++ == 0)
			family->start = name;
		while (same < MIN(name.length, family->start.length) &&
		       name.text[same] == family->start.text[same])
			same++;
		family->start.length = same;
	}
	for (size_t i = 0; i < count; i++) {
		struct span name = names[i];
		size_t number =
		    map_find(&heads, (struct span){name.text, FAMILY_LETTERS *
		                                                  (name.length > FAMILY_LETTERS)});

		if (number == MAP_ABSENT || families[number].members < 2)
			continue;
		size_t cut = whole_start(families[number].start),
		       kept = heads.count > 1 ? FAMILY_LETTERS : 0;

		while (kept > 0 && kept < cut && kernel_name_is_word_byte(name.text[kept]) &&
		       name.text[kept] != '_')
			kept++;
		if (cut >= kept + FAMILY_LETTERS && (kept == 0 || name.length > longest))
			names[i] = span_of(arena_format(arena, "%.*s…%.*s", (int)kept, name.text,
			                                SPAN_ARGS(span_after(name, cut))));
	}
	map_free(&heads);
	free(families);
}

/* Says whether the names are still distinct once they are cut. */
static bool
cut_each(struct page *page, const char **names, size_t count, double room)
{
	struct map seen = {0};

	for (size_t i = 0; i < count; i++) {
		names[i] = page_fit(page, names[i], &tick_font, room + 0.01);
		map_add(&seen, span_of(names[i]));
	}
	bool distinct = seen.count == count;

	map_free(&seen);
	return distinct;
}

/* Whether the names that end in a word to tell them apart can be shown whole. */
static bool
hints_fit(const struct page *page, const char **names, size_t count, double room)
{
	for (size_t i = 0; i < count; i++)
		if (span_ends(span_of(names[i]), "]") &&
		    page_text_width(page, names[i], &tick_font) > room)
			return false;
	return true;
}

const char **
categories_fit(struct page *page, const struct axis *axis, size_t stride, double room)
{
	size_t count = (axis->category_count + stride - 1) / stride, longest = SHORTEN_LONGEST;
	const char **names = arena_allocate(&page->arena, count * sizeof *names);
	struct span *whole = arena_allocate(&page->arena, count * sizeof *whole);

	for (size_t i = 0; i < count; i++)
		whole[i] = span_of(axis->categories[i * stride]);
	if (axis->widest > room + 0.01)
		categories_drop_shared_starts(&page->arena, whole, count,
		                              (size_t)(room / page_across(page, 6, 1)));
	for (size_t i = 0; i < count; i++)
		names[i] = whole[i].text;
	while (!cut_each(page, names, count, room) && longest > SHORTEN_SHORTEST) {
		do
			names = shorten_names(&page->arena, whole, count, longest -= 2);
		while (longest > SHORTEN_SHORTEST && !hints_fit(page, names, count, room));
	}
	return names;
}
