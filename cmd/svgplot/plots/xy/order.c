/* Naming the series, and putting the series, the categories, the panels and the points in order. */
#include <stdlib.h>

#include "base/memory.h"
#include "plots/groups.h"
#include "plots/xy/xy.h"

/* The last part of a key, such as what follows a file's name. */
static struct span
after_tab(struct span key)
{
	size_t at = key.length;

	while (at > 0 && key.text[at - 1] != '\t')
		at--;
	return span_after(key, at);
}

/*
 * Whether a series would mix two files in this panel.  Under --color, files that only continue each
 * other along x do not count.
 */
static bool
mixes_files(const struct xy *xy, const struct xy_panel *panel)
{
	size_t count = xy->series.count;
	struct range *spans = allocate(2 * count, sizeof *spans), *earlier = spans + count;
	struct map names = {0};
	bool mixes = false;

	for (size_t i = 0; i < 2 * count; i++)
		spans[i] = (struct range){INFINITY, -INFINITY};
	for (size_t i = 0; i < panel->count; i++) {
		struct range *span = &spans[xy->tags[panel->tags[i]].series];

		*span = range_widen(*span, xy->color == NO_COLUMN ? 0 : panel->x[i]);
	}
	for (size_t i = 0; i < count; i++) {
		struct range *same = &earlier[map_add(&names, after_tab(xy->series.keys[i]))];

		mixes |= spans[i].low <= same->high && same->low <= spans[i].high;
		*same =
		    (struct range){MIN(same->low, spans[i].low), MAX(same->high, spans[i].high)};
	}
	map_free(&names);
	free(spans);
	return mixes;
}

/* Replaces the tab in each key with a comma, or drops the first part.  Returns the new numbers. */
static const uint32_t *
join_parts(struct xy *xy, struct map *keys, bool keeps_first)
{
	uint32_t *numbers = arena_allocate(&xy->figure.arena, keys->count * sizeof *numbers);
	struct map joined = {0};

	for (size_t i = 0; i < keys->count; i++) {
		struct span key = keys->keys[i], rest = after_tab(key);

		xy->scratch.length = 0;
		if (keeps_first && rest.length < key.length)
			buffer_add(&xy->scratch, key.text, key.length - rest.length - 1);
		buffer_add_string(&xy->scratch, xy->scratch.length && rest.length ? ", " : "");
		buffer_add_span(&xy->scratch, rest);
		numbers[i] = (uint32_t)map_add(&joined, buffer_span(&xy->scratch));
	}
	map_free(keys);
	*keys = joined;
	return numbers;
}

static void
renumber_series(struct xy *xy, const uint32_t *numbers)
{
	for (size_t i = 0; numbers && i < xy->tag_count; i++)
		xy->tags[i].series = numbers[xy->tags[i].series];
}

static void
renumber_categories(struct xy *xy, const uint32_t *numbers)
{
	for (struct xy_panel *panel = xy->panels; numbers && panel < xy->panels + MOST_PANELS;
	     panel++)
		for (size_t i = 0; i < panel->count; i++)
			panel->x[i] = numbers[(size_t)panel->x[i]];
}

static void
order_series(struct xy *xy)
{
	const struct names *order = &xy->plot->settings->series_order;

	if (xy->by_file) {
		xy->by_file = false;
		for (size_t i = 0; i < MOST_PANELS && !xy->by_file; i++)
			xy->by_file = xy->panels[i].count && mixes_files(xy, &xy->panels[i]);
		renumber_series(xy, join_parts(xy, &xy->series, xy->by_file));
	}
	renumber_series(xy, groups_sort_numbers(&xy->figure, &xy->series));
	if (order->count == 0)
		return;
	size_t count = xy->series.count, *places = groups_places(&xy->figure, &xy->series, order);
	double *values = arena_allocate(&xy->figure.arena, count * sizeof *values);

	for (size_t i = 0; i < count; i++)
		values[i] = (double)places[i];
	const uint32_t *numbers = groups_sort(&xy->figure, &xy->series, values);

	renumber_series(xy, numbers);
	for (size_t i = 0; i < count; i++)
		places[numbers[i]] = (size_t)values[i];
	xy->places = places;
}

/* Stacks that share an x stand together. */
static void
order_stacks(struct xy *xy)
{
	double *firsts = arena_allocate(&xy->figure.arena, xy->categories.count * sizeof *firsts);
	struct map names = {0};

	for (size_t i = 0; i < xy->categories.count; i++) {
		const char *key = xy->categories.keys[i].text;

		firsts[i] = (double)map_add(&names, (struct span){key, strcspn(key, "\t")});
	}
	map_free(&names);
	renumber_categories(xy, groups_sort(&xy->figure, &xy->categories, firsts));
	renumber_categories(xy, join_parts(xy, &xy->categories, true));
}

/* A value of --facet that has no point gets no panel. */
static size_t
order_panels(struct xy *xy)
{
	const uint32_t *numbers = groups_sort_numbers(&xy->figure, &xy->facets);
	struct xy_panel *sorted = arena_allocate(&xy->figure.arena, MOST_PANELS * sizeof *sorted);
	struct map kept = {0};

	for (size_t i = 0; i < xy->facets.count; i++)
		sorted[numbers ? numbers[i] : i] = xy->panels[i];
	memset(xy->panels, 0, MOST_PANELS * sizeof *xy->panels);
	for (size_t i = 0; i < xy->facets.count; i++)
		if (sorted[i].capacity)
			xy->panels[map_add(&kept, xy->facets.keys[i])] = sorted[i];
	map_free(&xy->facets);
	xy->facets = kept;
	return kept.count;
}

/* Series and panels that are numbers come in their order, and others as they first appear. */
size_t
xy_order_groups(struct xy *xy)
{
	order_series(xy);
	if (xy->use == X_SORTED_NAMES)
		renumber_categories(xy, groups_sort_numbers(&xy->figure, &xy->categories));
	if (xy->stacks)
		order_stacks(xy);
	if (xy->facet != NO_COLUMN)
		return order_panels(xy);
	return xy->panel_per_y ? xy->y_names.count : 1;
}

/* Ties are broken to the end, so that any qsort gives the same picture. */
static int
compare_rest(const struct datum *a, const struct datum *b)
{
	if (a->y != b->y)
		return COMPARE(a->y, b->y);
	if (xy_has_interval(a) != xy_has_interval(b))
		return xy_has_interval(a) - xy_has_interval(b);
	if (xy_has_interval(a) && a->extras->interval.low != b->extras->interval.low)
		return COMPARE(a->extras->interval.low, b->extras->interval.low);
	if (xy_has_interval(a) && a->extras->interval.high != b->extras->interval.high)
		return COMPARE(a->extras->interval.high, b->extras->interval.high);
	return strcmp(a->label, b->label);
}

static int
compare_by_series(const void *first, const void *second)
{
	const struct datum *a = first, *b = second;

	if (a->panel != b->panel)
		return COMPARE(a->panel, b->panel);
	if (a->series != b->series)
		return COMPARE(a->series, b->series);
	return a->x != b->x ? COMPARE(a->x, b->x) : compare_rest(a, b);
}

static int
compare_by_x(const void *first, const void *second)
{
	const struct datum *a = first, *b = second;

	if (a->panel != b->panel || a->x == b->x)
		return compare_by_series(a, b);
	return COMPARE(a->x, b->x);
}

void
xy_sort(struct xy *xy, enum xy_order order)
{
	struct datum *datum = xy->data = allocate(xy->count, sizeof *xy->data);

	for (size_t panel = 0; panel < xy->figure.panel_count; panel++) {
		for (size_t i = 0; i < xy->panels[panel].count; i++)
			*datum++ = xy_datum(xy, panel, i);
		xy_free_points(&xy->panels[panel]);
	}
	qsort(xy->data, xy->count, sizeof *xy->data,
	      order == BY_X ? compare_by_x : compare_by_series);
}

size_t
xy_count_alike(const struct xy *xy, size_t first, enum xy_order shared)
{
	const struct datum *start = &xy->data[first], *end = start;

	while (end < xy->data + xy->count && end->panel == start->panel &&
	       (!(shared & BY_X) || end->x == start->x) &&
	       (!(shared & BY_SERIES) || end->series == start->series))
		end++;
	return (size_t)(end - start);
}

double *
xy_copy_values(const struct datum *data, size_t count)
{
	double *values = allocate(count, sizeof *values);

	for (size_t i = 0; i < count; i++)
		values[i] = data[i].y;
	return values;
}

struct grouped_values
xy_group_values(const struct xy *xy, struct range range)
{
	size_t groups = xy->figure.panel_count * xy->series.count;
	struct grouped_values grouped = {allocate(xy->count, sizeof(double)),
	                                 allocate(groups + 2, sizeof(size_t))};

	/* The first pass counts each group, and the second fills it. */
	for (int pass = 0; pass < 2; pass++) {
		for (size_t number = 0; number < xy->figure.panel_count; number++) {
			const struct xy_panel *panel = &xy->panels[number];
			size_t *ends = grouped.starts + number * xy->series.count + 2 - pass;

			for (size_t i = 0; i < panel->count; i++) {
				if (panel->y[i] < range.low || panel->y[i] > range.high)
					continue;
				size_t at = ends[xy->tags[panel->tags[i]].series]++;

				if (pass == 1)
					grouped.values[at] = panel->y[i];
			}
		}
		for (size_t i = 2; pass == 0 && i < groups + 2; i++)
			grouped.starts[i] += grouped.starts[i - 1];
	}
	return grouped;
}
