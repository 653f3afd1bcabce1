/* What all kinds of plot share: counting what cannot be drawn, and drawing the rest. */
#include "plots/plot.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "layout/compose.h"
#include "layout/marks/marks.h"
#include "measure/rows.h"
#include "number/date.h"

#define USUAL_DPI 200

#define MISSING " not drawn: a value is missing"
#define NOT_POSITIVE " not drawn: a log axis needs values above zero"

/* A number or a date; or nothing, which is NaN. */
static bool
parse_end(struct span text, double *end)
{
	text = span_trim(text);
	*end = number_parse_real(text);
	return !isnan(*end) || !text.length || date_parse(text, end);
}

/* "LOW:HIGH" or "LOW,HIGH".  A time of day has colons too, so each place is tried in turn. */
struct range
plot_parse_range(const char *option, const char *value)
{
	struct range range = {NAN, NAN};

	if (!value)
		return range;
	for (const char *separator = ":,"; *separator; separator++) {
		for (const char *at = value; (at = strchr(at, *separator)); at++) {
			if (!parse_end(span_between(value, at), &range.low) ||
			    !parse_end(span_of(at + 1), &range.high))
				continue;
			if (range.low >= range.high)
				die_usage("--%s %s: the low end must be less than the high end",
				          option, value);
			return range;
		}
	}
	die_usage("--%s takes LOW:HIGH, such as 0:100 or 0:, not \"%s\"", option, value);
}

struct canvas *
plot_open_canvas(const struct plot *plot, const char *path)
{
	const struct plot_settings *settings = plot->settings;
	struct canvas_options options = {size_zoom(&settings->size),
	                                 settings->dpi ? settings->dpi : USUAL_DPI,
	                                 !path && output_is_terminal(filter_output(plot->filter))};

	return settings->backend->open(&options);
}

struct plot
plot_start(const struct plot_settings *settings, struct filter *filter)
{
	struct plot plot = {
	    settings,
	    NULL,
	    filter,
	    filter_table(filter),
	    {"row is" MISSING, "rows are" MISSING},
	    {"row is" NOT_POSITIVE, "rows are" NOT_POSITIVE},
	    {"run is not drawn: it did not complete", "runs are not drawn: they did not complete"}};
	struct canvas *canvas = plot_open_canvas(&plot, NULL);

	plot.can = canvas->can;
	plot.columns = canvas->columns;
	plot.rows = canvas->rows;
	canvas->close(canvas);
	return plot;
}

void
plot_select_rows(struct plot *plot, unsigned kinds, const char *apart, bool series_apart)
{
	const struct plot_settings *settings = plot->settings;
	const char *columns[] = {apart, settings->facet, settings->color, settings->series};
	struct names groups = {0};

	for (size_t i = 0; i < (series_apart ? LENGTH(columns) : 2); i++)
		if (columns[i])
			names_add(&groups, span_of(columns[i]));
	rows_select(plot->table, kinds | ROW_FAILED, &groups);
	names_free(&groups);
}

bool
plot_is_failed(struct plot *plot, struct batch *batch, size_t row)
{
	if (LIKELY(row_kind(batch, row) != ROW_FAILED))
		return false;
	batch_count(batch, row, &plot->failed);
	return true;
}

void
plot_count_points(struct plot *plot)
{
	plot->missing = (struct tally){"point is" MISSING, "points are" MISSING};
	plot->not_positive = (struct tally){"point is" NOT_POSITIVE, "points are" NOT_POSITIVE};
}

bool
plot_can_draw(struct plot *plot, struct batch *batch, size_t row, double value, bool log)
{
	if (LIKELY(isfinite(value) && (value > 0 || !log)))
		return true;
	batch_count(batch, row, isfinite(value) ? &plot->not_positive : &plot->missing);
	return false;
}

void
plot_warn(struct figure *figure, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *text = string_vformat(format, arguments);

	va_end(arguments);
	warning("%s", text);
	figure_add_footnote(figure, "%c%s.",
	                    *text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text, text + 1);
	free(text);
}

void
plot_require_marks(struct plot *plot, size_t count, const char *needs)
{
	table_require_rows(plot->table);
	if (count)
		return;
	tally_report();
	die_at((struct place){table_place(plot->table).file}, "nothing to draw: no row has %s",
	       needs);
}

static void
adjust_axis(struct axis *axis, const char *label, struct range range, const char *option)
{
	if (label)
		axis->label = label;
	if (!range_is_given(range))
		return;
	if (axis->kind == AXIS_CATEGORY)
		die_usage("--%s does not apply: that axis has names, not numbers", option);
	if (axis->kind == AXIS_LOG && (range.low <= 0 || range.high <= 0))
		die_usage("--%s must be above zero, since the axis is logarithmic", option);
	axis->fixed = range;
	axis->has_fixed = true;
}

static void
insert_entry(struct entries *entries, size_t at, struct entry entry)
{
	entries_add(entries, entry);
	memmove(entries->items + at + 1, entries->items + at,
	        (entries->count - 1 - at) * sizeof entry);
	entries->items[at] = entry;
}

/* The colours have a bar, or else the legend's first section, unless that is a key of sizes. */
static void
name_colours(struct figure *figure, const char *name)
{
	struct entries *legend = &figure->legend;
	size_t first = legend->count && legend->items[0].heading;

	figure->colours.label = name;
	if (figure->colours.count)
		return;
	if (first == legend->count || !legend->items[first].swatch ||
	    legend->items[first].look.size)
		die_usage("--colorlabel does not apply: this picture has no colour bar, and no "
		          "legend of colours");
	if (first)
		memmove(legend->items, legend->items + 1, --legend->count * sizeof *legend->items);
	if (*name)
		insert_entry(legend, 0, (struct entry){name, .heading = true});
}

/* Where y has names, the values run along x, and so --hline stands upright. */
static void
add_rule(struct figure *figure, struct panel *panel, const char *option, double value,
         struct look look)
{
	bool upright = *option == 'v' || panel->y.kind == AXIS_CATEGORY;
	const struct axis *axis = upright ? &panel->x : &panel->y;

	if (panel->bare)
		return;
	if (axis->kind == AXIS_CATEGORY)
		die_usage("--%s does not apply: %s names, not numbers", option,
		          panel->y.kind == AXIS_CATEGORY ? "both axes have" : "the x axis has");
	if (axis->kind == AXIS_LOG && value <= 0)
		die_usage("--%s must be above zero, since the axis is logarithmic", option);
	(upright ? panel_add_vline : panel_add_hline)(figure, panel, value,
	                                              (struct curve){.look = look, .width = 1.2});
}

/* Each item is VALUE or NAME=VALUE.  The legend names the rules, since a label could hide data. */
static void
add_rules(struct figure *figure, const char *option, const struct names *items, size_t *count)
{
	static const struct look looks[] = {
	    {INK, .dashed = true}, {INK}, {RGB(0x999999), .dashed = true}, {RGB(0x999999)}};

	for (size_t i = 0; i < items->count; i++, ++*count) {
		const char *item = items->items[i], *equals = strrchr(item, '=');
		struct span number = span_trim(span_of(equals ? equals + 1 : item));
		struct look look = looks[*count % LENGTH(looks)];
		double value;

		if (!parse_end(number, &value) || !isfinite(value))
			die_usage("--%s takes a number, or a name and a number such as target=6, "
			          "not \"%s\"",
			          option, item);
		if (figure->panels[figure->panel_count - 1]->bare)
			die_usage("--%s does not apply: this picture has no axes", option);
		for (size_t k = 0; k < figure->panel_count; k++)
			add_rule(figure, figure->panels[k], option, value, look);
		const char *label =
		    arena_format(&figure->arena, "%.*s%s%.*s", equals ? (int)(equals - item) : 0,
		                 item, equals ? ": " : "", SPAN_ARGS(number));

		insert_entry(&figure->legend, *count, (struct entry){label, SWATCH_LINE, look});
	}
}

static void
adjust(struct figure *figure, const struct plot_settings *settings, double zoom)
{
	if (settings->title)
		figure->title = settings->title;
	if (settings->color_label)
		name_colours(figure, settings->color_label);
	if (settings->size.width)
		figure->width = settings->size.width / zoom;
	if (settings->size.height)
		figure->height = settings->size.height / zoom;
	for (size_t i = 0; i < figure->panel_count; i++) {
		adjust_axis(&figure->panels[i]->x, settings->x_label, settings->x_range, "xrange");
		adjust_axis(&figure->panels[i]->y, settings->y_label, settings->y_range, "yrange");
	}
}

/* The picture outlives the warning, so it says what is not in it. */
static void
add_omission(struct figure *figure, const struct tally *tally)
{
	if (tally->count)
		figure_add_footnote(figure, "%s %s.", notation_count((double)tally->count).text,
		                    tally->count == 1 ? tally->one : tally->many);
}

/* Moves the notes to standard error.  With `plain`, every entry without a swatch is a note. */
static void
move_notes_out(struct entries *entries, const char *owner, bool plain)
{
	size_t kept = 0;

	for (size_t i = 0; i < entries->count; i++) {
		const struct entry *entry = &entries->items[i];

		if (entry->is_note || (plain && entry->swatch == SWATCH_NONE))
			warning("note: %s%s%s", owner ? owner : "", owner ? ": " : "", entry->text);
		else
			entries->items[kept++] = *entry;
	}
	entries->count = kept;
}

/* The tallies of rows that were left out reach standard error by themselves. */
static void
settle_footnotes(const struct plot *plot, struct figure *figure, bool has_all_rows)
{
	if (has_all_rows && !plot->settings->no_notes) {
		add_omission(figure, &plot->missing);
		add_omission(figure, &plot->not_positive);
		add_omission(figure, &plot->failed);
	}
	marks_explain(figure);
	if (!plot->settings->no_notes)
		return;
	/* A figure that has a caption in its paper needs no heading. */
	move_notes_out(&figure->subtitles, NULL, plot->settings->title && !*plot->settings->title);
	for (size_t i = 0; i < figure->panel_count; i++)
		move_notes_out(&figure->panels[i]->captions, figure->panels[i]->title, false);
	for (size_t i = 0; i < figure->footnotes.count; i++)
		warning("note: %s", figure->footnotes.items[i].text);
	figure->footnotes.count = 0;
}

static void
report(const struct plot *plot, struct composition outcome, double zoom)
{
	const struct plot_settings *settings = plot->settings;
	const char *more_room = settings->backend->for_terminal
	                            ? "a larger window or --height"
	                            : "a larger --width or --height, or a smaller --font-size";

	if (outcome.outside)
		warning("%zu %s beyond --xrange or --yrange", outcome.outside,
		        outcome.outside == 1 ? "mark lies" : "marks lie");
	if (outcome.unlabelled)
		warning("there is no room for %zu %s; try %s", outcome.unlabelled,
		        outcome.unlabelled == 1 ? "label" : "labels", more_room);
	if (outcome.unlabelled_curves)
		warning("there is no room for the %s of %zu %s; try %s",
		        outcome.unlabelled_curves == 1 ? "label" : "labels",
		        outcome.unlabelled_curves,
		        outcome.unlabelled_curves == 1 ? "line" : "lines", more_room);
	if (outcome.unvalued)
		warning("there is no room to write the %s of %zu %s; try %s",
		        outcome.unvalued == 1 ? "value" : "values", outcome.unvalued,
		        outcome.unvalued == 1 ? "bar" : "bars", more_room);
	if (outcome.unnamed)
		warning("there is no room for %zu of the names along an axis; draw fewer rows, or "
		        "try %s",
		        outcome.unnamed, more_room);
	if (settings->size.height && zoom * outcome.height > settings->size.height + 1)
		warning("--height is too little for what the picture holds, so it is %s",
		        size_describe(zoom * outcome.height).text);
}

void
plot_require_panels(size_t count, const char *what)
{
	if (count > MOST_PANELS)
		die("%zu %s would each need a panel, and a picture holds at most %d; pick some "
		    "with csvderive -w",
		    count, what, MOST_PANELS);
}

void
plot_save(struct plot *plot, struct figure *figure, const char *path)
{
	const struct plot_settings *settings = plot->settings;
	struct buffer picture = {0};
	size_t rules = 0;

	plot_require_panels(figure->panel_count, "groups of rows");
	struct canvas *canvas = plot_open_canvas(plot, path);

	adjust(figure, settings, canvas->zoom);
	add_rules(figure, "hline", &settings->hlines, &rules);
	add_rules(figure, "vline", &settings->vlines, &rules);
	settle_footnotes(plot, figure, !path);
	struct composition outcome = compose_figure(figure, canvas);

	canvas->finish(canvas, &picture);
	if (path)
		output_save(path, buffer_span(&picture));
	else
		output_write(filter_output(plot->filter), buffer_span(&picture));
	report(plot, outcome, canvas->zoom);
	canvas->close(canvas);
	buffer_free(&picture);
	figure_free(figure);
}
