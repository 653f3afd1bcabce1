/*
 * The series picks the marker, and the colour too unless there is a family.  Where the table has no
 * series, the memory level stands in; failing that the precision, or a label that many rows share.
 */
#include "layout/palette.h"
#include "plots/groups.h"
#include "plots/roofline/chart.h"
#include "plots/scales/values.h"

static enum role
role_of(const struct chart *chart, const struct grouping *grouping)
{
	return (enum role)(grouping - chart->groupings);
}

static const struct grouping *
if_named(const struct chart *chart, enum role role)
{
	return groups_are_named(&chart->groupings[role].values) ? &chart->groupings[role] : NULL;
}

static const char *
precision_of(const struct chart *chart, const struct sample *sample)
{
	return chart->roofs[sample->roof].compute;
}

static const char *
label_of(const struct chart *chart, const struct sample *sample)
{
	(void)chart;
	return sample->label;
}

/* Gives a role that has no column these values, if there are from `least` to `most` of them. */
static bool
fill_empty_role(struct chart *chart, enum role role, const char *heading, size_t least, size_t most,
                const char *(*value_of)(const struct chart *, const struct sample *))
{
	struct grouping *grouping = &chart->groupings[role];

	map_clear(&grouping->values);
	for (size_t i = 0; i < chart->count && grouping->values.count <= most; i++)
		chart->samples[i].groups[role] = (uint32_t)map_add(
		    &grouping->values, span_of(value_of(chart, &chart->samples[i])));
	grouping->heading = heading;
	if (grouping->values.count < least || grouping->values.count > most)
		map_clear(&grouping->values);
	return groups_are_named(&grouping->values);
}

/* A --color of many numbers gets a colour bar.  It is then the family, and never picks a marker. */
static void
try_colour_bar(struct chart *chart)
{
	struct grouping *grouping = &chart->groupings[chart->color_role];

	chart->value_looks = colours_by_value(chart->plot, &chart->figure, &grouping->values,
	                                      grouping->heading, SWATCH_MARKER);
	if (!chart->value_looks || chart->color_role == ROLE_FAMILY)
		return;
	chart->groupings[ROLE_FAMILY] = *grouping;
	*grouping = (struct grouping){0};
	for (struct sample *sample = chart->samples; sample < chart->samples + chart->count;
	     sample++) {
		sample->groups[ROLE_FAMILY] = sample->groups[ROLE_SERIES];
		sample->groups[ROLE_SERIES] = 0;
	}
}

static void
assign_roles(struct chart *chart)
{
	const struct grouping *level = if_named(chart, ROLE_LEVEL);
	size_t most_labels = MIN(chart->rows / 3, PALETTE_COLOURS);

	chart->groupings[ROLE_LEVEL].of_ceilings = true;
	if (!if_named(chart, ROLE_SERIES) && !level) {
		chart->groupings[ROLE_SERIES].of_ceilings = fill_empty_role(
		    chart, ROLE_SERIES, "precision", 2, MARKER_SHAPES, precision_of);
		if (!if_named(chart, ROLE_FAMILY) && !chart->settings->no_labels)
			chart->labels_in_legend =
			    fill_empty_role(chart, ROLE_FAMILY, NULL, 1, most_labels, label_of);
	}
	chart->by_marker = if_named(chart, ROLE_SERIES);
	chart->by_colour = if_named(chart, ROLE_FAMILY);
	if (!chart->by_marker)
		chart->by_marker = level;
	else if (!chart->by_colour && level && level->values.count > 1)
		chart->by_colour = level;
	if (!chart->by_colour)
		chart->by_colour = chart->by_marker;
	if (!chart->by_marker || (chart->value_looks && !chart->plot->can.colour))
		chart->by_marker = chart->by_colour;
	if (chart->by_colour != chart->by_marker && !chart->plot->can.colour) {
		chart->by_colour = chart->by_marker;
		chart->labels_in_legend = false;
	}
}

/* --series-order can name the values of both groupings.  Only a series can be listed and absent. */
static void
rank(struct chart *chart, struct grouping *grouping, const struct grouping *other)
{
	const struct names *order = &chart->plot->settings->series_order;
	struct names own = {0};

	for (size_t i = 0; i < order->count; i++)
		if (groups_find(&grouping->values, order->items[i]) != MAP_ABSENT ||
		    (grouping == chart->by_marker &&
		     groups_find(&other->values, order->items[i]) == MAP_ABSENT))
			names_add(&own, span_of(order->items[i]));
	grouping->ranks = groups_places(&chart->figure, &grouping->values, &own);
	names_free(&own);
}

static char
upper_case(char letter)
{
	return letter >= 'a' && letter <= 'z' ? (char)(letter + 'A' - 'a') : letter;
}

/* A first word of up to four letters is taken for an abbreviation, and set in capitals. */
const char *
series_style_spelling(struct chart *chart, const char *name)
{
	char *spelling = arena_copy(&chart->figure.arena, span_of(name));
	size_t word = strcspn(name, "-");

	for (size_t i = 0; word <= 4 && strcmp(name, "peak") != 0 && i < word; i++)
		spelling[i] = upper_case(name[i]);
	return spelling;
}

/* "memory_level" as "Memory level". */
static const char *
heading_of(struct chart *chart, const struct grouping *grouping)
{
	if (!grouping->heading)
		return NULL;
	char *heading = arena_copy(&chart->figure.arena, span_of(grouping->heading));

	for (char *underscore; (underscore = strchr(heading, '_'));)
		*underscore = ' ';
	heading[0] = upper_case(heading[0]);
	return heading;
}

/* Groups that pick only the marker are grey. */
static void
add_to_legend(struct chart *chart, const struct grouping *grouping, enum swatch swatch)
{
	struct entries *legend = &chart->figure.legend;
	struct look *looks = groups_looks(&chart->figure, &grouping->values, grouping->ranks);
	size_t first = legend->count;

	for (size_t i = 0; grouping != chart->by_colour && i < grouping->values.count; i++)
		looks[i] = (struct look){GREY, (uint8_t)(grouping->ranks[i] % MARKER_SHAPES)};
	groups_add_legend(&chart->figure, &grouping->values, grouping->ranks, looks,
	                  heading_of(chart, grouping), swatch);
	for (size_t i = first; grouping->of_ceilings && i < legend->count; i++)
		if (legend->items[i].swatch)
			legend->items[i].text = series_style_spelling(chart, legend->items[i].text);
}

void
series_style_choose(struct chart *chart)
{
	if (chart->plot->settings->color)
		try_colour_bar(chart);
	assign_roles(chart);
	if (!chart->by_marker || (chart->value_looks && chart->by_marker == chart->by_colour)) {
		if (chart->plot->settings->series_order.count)
			die_usage(
			    "--series-order does not apply: there is no series; --series names "
			    "its column");
		return;
	}
	rank(chart, &chart->groupings[role_of(chart, chart->by_marker)], chart->by_colour);
	if (chart->by_colour != chart->by_marker) {
		rank(chart, &chart->groupings[role_of(chart, chart->by_colour)], chart->by_marker);
		if (!chart->value_looks)
			add_to_legend(chart, chart->by_colour, SWATCH_BOX);
		if (chart->by_marker->values.count > MARKER_SHAPES)
			plot_warn(&chart->figure, "%zu series share %d markers, so some look alike",
			          chart->by_marker->values.count, MARKER_SHAPES);
	}
	add_to_legend(chart, chart->by_marker, SWATCH_MARKER);
}

struct look
series_style_of(const struct chart *chart, const struct sample *sample)
{
	const struct grouping *colour = chart->by_colour, *marker = chart->by_marker;
	size_t value = colour ? sample->groups[role_of(chart, colour)] : 0;
	struct look look = chart->value_looks ? chart->value_looks[value]
	                                      : palette_look(colour ? colour->ranks[value] : 0);

	if (marker != colour)
		look.shape = marker->ranks[sample->groups[role_of(chart, marker)]] % MARKER_SHAPES;
	look.hollow = !sample->measured;
	look.size = sizes_of(&chart->sizes, sample->size);
	return look;
}

uint32_t
series_style_ceiling_colour(const struct chart *chart, const char *name)
{
	const struct grouping *colour = chart->by_colour;
	size_t value = colour && colour->values.count > 1 && !chart->value_looks && *name
	                   ? groups_find(&colour->values, name)
	                   : MAP_ABSENT;

	return value == MAP_ABSENT ? 0 : palette_colour(colour->ranks[value]);
}
