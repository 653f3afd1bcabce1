/* Naming, sorting and listing groups. */
#include "plots/groups.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/memory.h"
#include "layout/axes/categories.h"
#include "layout/axes/notation.h"
#include "layout/palette.h"
#include "measure/key.h"
#include "plots/plot.h"
#include "plots/ranked.h"
#include "schema/kernel_name.h"
#include "schema/shorten.h"

/* A whole number loses the .0 that pandas gives it if all the keys have that. */
static void
trim_numbers(struct span *labels, size_t count)
{
	bool all_whole = true;

	for (size_t i = 0; i < count; i++) {
		labels[i] = notation_trim_zeros(labels[i]);
		all_whole = all_whole && span_ends(labels[i], ".0") && labels[i].length > 2 &&
		            span_leading_digits(labels[i]) == labels[i].length - 2;
	}
	for (size_t i = 0; all_whole && i < count; i++)
		labels[i].length -= 2;
}

static const char **
names_of(struct figure *figure, const struct span *keys, size_t count)
{
	struct span *labels = allocate(count, sizeof *labels);
	struct arena texts = {0};
	struct buffer label = {0};
	bool is_too_long = false;

	for (size_t i = 0; i < count; i++) {
		label.length = 0;
		kernel_name_add(&label, keys[i]);
		labels[i] = (struct span){arena_copy(&texts, buffer_span(&label)), label.length};
		is_too_long |= label.length > SHORTEN_LONGEST;
	}
	trim_numbers(labels, count);
	if (is_too_long)
		categories_drop_shared_starts(&texts, labels, count, SHORTEN_LONGEST);
	const char **names = shorten_labels(&figure->arena, labels, keys, count, SHORTEN_LONGEST);

	buffer_free(&label);
	arena_free(&texts);
	free(labels);
	for (size_t i = 0; i < count; i++)
		if (!span_trim(keys[i]).length)
			names[i] = "(none)";
	return names;
}

const char **
groups_names(struct figure *figure, const struct map *groups)
{
	return names_of(figure, groups->keys, groups->count);
}

size_t
groups_add_row(struct map *groups, const struct table *table, const struct batch *batch, size_t row,
               int columns)
{
	struct buffer label = {0};

	if (columns)
		key_add_label(&label, &(struct names){table_header(table)->items, (size_t)columns},
		              batch_cells(batch, row, 0, columns));
	size_t number = map_add(groups, buffer_span(&label));

	buffer_free(&label);
	return number;
}

bool
groups_are_named(const struct map *groups)
{
	return groups->count > 1 || (groups->count == 1 && groups->keys[0].length);
}

double *
groups_values(struct figure *figure, const struct map *groups, struct value_unit *unit)
{
	double *values = arena_allocate(&figure->arena, groups->count * sizeof *values);

	for (size_t i = 0; i < groups->count; i++) {
		values[i] = values_parse(unit, groups->keys[i]);
		if (!isfinite(values[i]))
			return NULL;
	}
	return values;
}

uint32_t *
groups_sort(struct figure *figure, struct map *groups, const double *values)
{
	struct ranked *order = arena_allocate(&figure->arena, groups->count * sizeof *order);
	uint32_t *positions = arena_allocate(&figure->arena, groups->count * sizeof *positions);
	struct map sorted = {0};

	for (size_t i = 0; i < groups->count; i++)
		order[i] = (struct ranked){values[i], i};
	ranked_sort_rising(order, groups->count);
	for (size_t i = 0; i < groups->count; i++)
		positions[order[i].position] =
		    (uint32_t)map_add(&sorted, groups->keys[order[i].position]);
	map_free(groups);
	*groups = sorted;
	return positions;
}

uint32_t *
groups_sort_numbers(struct figure *figure, struct map *groups)
{
	const double *values = groups_values(figure, groups, &(struct value_unit){0});

	return values ? groups_sort(figure, groups, values) : NULL;
}

size_t
groups_find(const struct map *groups, const char *name)
{
	size_t found = map_find(groups, span_of(name));

	for (size_t i = 0; found == MAP_ABSENT && i < groups->count; i++)
		if (span_is_any_case(groups->keys[i], name))
			found = i;
	return found;
}

size_t *
groups_places(struct figure *figure, const struct map *groups, const struct names *order)
{
	size_t *places = arena_allocate(&figure->arena, groups->count * sizeof *places), next = 0;

	if (order->count && !groups_are_named(groups))
		die_usage("--series-order does not apply: this picture has no series");
	for (size_t i = 0; i < groups->count; i++)
		places[i] = MAP_ABSENT;
	for (size_t i = 0; i < order->count; i++) {
		size_t group = groups_find(groups, order->items[i]);

		if (group == MAP_ABSENT)
			warning("--series-order: no row is of the series \"%s\"", order->items[i]);
		if (group == MAP_ABSENT)
			next++;
		else if (places[group] == MAP_ABSENT)
			places[group] = next++;
	}
	for (size_t i = 0; i < groups->count; i++)
		if (places[i] == MAP_ABSENT)
			places[i] = next++;
	return places;
}

const size_t *
groups_in_order(struct figure *figure, const size_t *places, size_t count)
{
	struct ranked *ranked = allocate(count, sizeof *ranked);
	size_t *order = arena_allocate(&figure->arena, count * sizeof *order);

	for (size_t i = 0; i < count; i++)
		ranked[i] = (struct ranked){(double)(places ? places[i] : i), i};
	ranked_sort_rising(ranked, count);
	for (size_t i = 0; i < count; i++)
		order[i] = ranked[i].position;
	free(ranked);
	return order;
}

struct look *
groups_looks(struct figure *figure, const struct map *groups, const size_t *places)
{
	struct look *looks = arena_allocate(&figure->arena, groups->count * sizeof *looks);

	for (size_t i = 0; i < groups->count; i++)
		looks[i] = palette_look(places ? places[i] : i);
	return looks;
}

void
groups_add_legend(struct figure *figure, const struct map *groups, const size_t *places,
                  const struct look *looks, const char *heading, enum swatch swatch)
{
	size_t distinct =
	    swatch == SWATCH_BOX || swatch == SWATCH_LINE ? PALETTE_COLOURS : PALETTE_LOOKS;
	size_t count = MIN(groups->count, (size_t)PALETTE_LOOKS);
	const size_t *order = groups_in_order(figure, places, groups->count);
	struct span keys[PALETTE_LOOKS];

	for (size_t i = 0; i < count; i++)
		keys[i] = groups->keys[order[i]];
	const char **names = names_of(figure, keys, count);

	looks = looks ? looks : groups_looks(figure, groups, places);
	if (heading)
		entries_add(&figure->legend, (struct entry){heading, .heading = true});
	for (size_t i = 0; i < count; i++)
		entries_add(&figure->legend, (struct entry){names[i], swatch, looks[order[i]]});
	if (count < groups->count)
		entries_add(&figure->legend,
		            (struct entry){arena_format(&figure->arena, "and %zu more",
		                                        groups->count - count)});
	if (groups->count > distinct)
		plot_warn(
		    figure,
		    "%zu series are more than the %zu that can be told apart, so some look alike",
		    groups->count, distinct);
}
