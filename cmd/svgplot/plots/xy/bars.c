/* A bar for each value, from zero: side by side, or stacked. */
#include "layout/axes/notation.h"
#include "plots/kinds.h"
#include "plots/xy/xy.h"

enum { MOST_LABELLED_BARS = 2000, MOST_SEGMENTS = 6000 };

struct bars_settings {
	bool stack, percent;
};

static const struct option_spec options[] = {
    {0, "stack", NULL, "bars: stack the columns of -y, or the values of --color",
     OPTION(FLAG, bars_settings, stack)},
    {0, "percent", NULL, "bars: stack them as shares of 100%",
     OPTION(FLAG, bars_settings, percent)},
    {0},
};

static struct bar
bar_of(struct xy *xy, const struct datum *datum)
{
	struct bar bar = {(size_t)datum->x, datum->y, .colour = xy->looks[datum->series].colour};
	const char *name = xy_name(xy, datum),
	           *category = xy->panels[datum->panel].categories[bar.category];

	bar.name = !*name ? category
	           : strcmp(datum->label, category) == 0 || strcmp(name, category) == 0
	               ? name
	               : arena_format(&xy->figure.arena, "%s, %s", category, name);
	return bar;
}

static const char *
label_of(struct xy *xy, const struct datum *datum, double value)
{
	if (xy->count > MOST_LABELLED_BARS)
		return NULL;
	return values_text(&xy->figure, &xy->panels[datum->panel].shown, value);
}

static void
add_bar(struct xy *xy, const struct datum *datum, size_t slot, size_t slots)
{
	struct bar bar = bar_of(xy, datum);

	bar.slot = (int)slot;
	bar.slots = (int)slots;
	bar.has_interval = xy_has_interval(datum);
	if (bar.has_interval)
		bar.interval = datum->extras->interval;
	/* A number beyond a whisker would be taken for the whisker's. */
	if (!datum->extras)
		bar.label = label_of(xy, datum, datum->y);
	panel_add_bar(xy->figure.panels[datum->panel], bar);
}

/* Where series share categories, each keeps its own slot.  Rows that repeat stand side by side. */
static void
add_bars(struct xy *xy, size_t repeats)
{
	size_t largest = 0;

	for (size_t first = 0; first < xy->count; first += xy_count_alike(xy, first, BY_X))
		largest = MAX(largest, xy_count_alike(xy, first, BY_X));
	bool by_series = !repeats && largest > 1 && xy->series.count <= 2 * largest;

	for (size_t first = 0, size; first < xy->count; first += size) {
		size = xy_count_alike(xy, first, BY_X);
		for (size_t i = first; i < first + size; i++)
			add_bar(xy, &xy->data[i],
			        by_series ? xy->data[i].series : i - first + (largest - size) / 2,
			        by_series ? xy->series.count : largest);
	}
	if (repeats)
		warning("%zu %s the \"%s\" of another, and %s a bar beside it; csvderive -g can "
		        "combine them",
		        repeats, repeats == 1 ? "row has" : "rows have", xy_value_name(xy, &xy->x),
		        repeats == 1 ? "is" : "each is");
}

/* Stacks the data that lie on one side of zero.  A whole stack is labelled with its sum. */
static void
add_stack(struct xy *xy, const struct datum *data, size_t count, bool negative, bool percent)
{
	struct panel *panel = xy->figure.panels[data->panel];
	double sum = 0, end = 0;
	size_t segments = 0;
	bool lacks_part = count < xy->y_names.count;

	if (percent && lacks_part)
		die("\"%s\" lacks a value, so its shares are unknown; "
		    "leave the row out with csvderive -w, or if the value is 0, "
		    "fill it with csvderive -e 'COL=coalesce(COL,0)'",
		    excerpt(span_of(panel->x.categories[(size_t)data->x])).text);
	for (const struct datum *datum = data; datum < data + count; datum++) {
		if (percent && datum->y < 0)
			die("--percent cannot draw the negative value %s of \"%s\"; use --stack "
			    "alone",
			    notation_exact(datum->y).text,
			    excerpt(span_of(bar_of(xy, datum).name)).text);
		sum += (datum->y < 0) == negative ? datum->y : 0;
	}
	if (!isfinite(sum))
		die("the stack of \"%s\" is too large to add up",
		    excerpt(span_of(bar_of(xy, data).name)).text);
	for (const struct datum *datum = data; datum < data + count; datum++) {
		if ((datum->y < 0) != negative)
			continue;
		struct bar bar = bar_of(xy, datum);

		bar.value = percent && sum > 0 ? 100 * (datum->y / sum) : datum->y;
		bar.inner_label = percent ? arena_format(&xy->figure.arena, "%.0f%%", bar.value)
		                          : label_of(xy, datum, datum->y);
		panel_add_segment(panel, bar, &end);
		segments++;
	}
	if (segments == 0 || percent || lacks_part)
		return;
	struct bar *last = &panel->bars[panel->bar_count - 1];

	last->label = label_of(xy, data, sum);
	last->inner_label = segments > 1 ? last->inner_label : NULL;
}

static void
add_stacks(struct xy *xy, size_t repeats, bool percent)
{
	if (xy->series.count < 2 && xy->color == NO_COLUMN && xy->y_names.count == 1)
		die_usage("there is nothing to stack: give several columns to -y, or name the "
		          "parts with --color");
	if (repeats)
		die("%zu %s the \"%s\" and the series of another, and could be parts or repeats; "
		    "add or average them first with csvderive -g",
		    repeats, repeats == 1 ? "value has" : "values have", xy_value_name(xy, &xy->x));
	if (xy->count > MOST_SEGMENTS)
		die("there would be %zu segments, and a picture holds at most %d; combine some "
		    "with csvderive -g",
		    xy->count, MOST_SEGMENTS);
	for (size_t first = 0, size; first < xy->count; first += size) {
		size = xy_count_alike(xy, first, BY_X);
		add_stack(xy, &xy->data[first], size, false, percent);
		add_stack(xy, &xy->data[first], size, true, percent);
	}
	for (size_t i = 0; percent && i < xy->figure.panel_count; i++)
		xy->figure.panels[i]->y =
		    (struct axis){AXIS_LINEAR, "Share of the total (%)", .tight = true};
}

static void
draw_bars(struct plot *plot)
{
	const struct bars_settings *own = plot->own;
	const struct plot_settings *settings = plot->settings;
	struct xy xy = xy_start(plot, X_NAMES);
	size_t repeats = 0;

	xy.stacks = own->stack || own->percent;
	xy.needs_one_y = !xy.stacks;
	if (xy.stacks &&
	    (settings->log_x || settings->log_y || settings->low.count || settings->high.count))
		die_usage("stacked bars can have neither a logarithmic axis nor whiskers");
	xy_read(&xy);
	xy_choose_looks(&xy, SWATCH_BOX);
	xy_sort(&xy, BY_X);
	for (size_t first = 0, size; first < xy.count; first += size) {
		size = xy_count_alike(&xy, first, BY_BOTH);
		repeats += size - 1;
	}
	if (xy.stacks)
		add_stacks(&xy, repeats, own->percent);
	else
		add_bars(&xy, repeats);
	xy_finish(&xy);
}

const struct plot_kind bars_kind = {"bars",
                                    NULL,
                                    XY_OPTIONS " low high",
                                    draw_bars,
                                    XY_NEEDS,
                                    KIND_OPTIONS(options, bars_settings),
                                    .variant = &speedup_bars_kind};
