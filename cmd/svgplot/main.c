/*
 * svgplot draws a table.  The header or -k picks a kind of plot (plots/), which reads the rows and
 * describes a figure.  The layout (layout/) decides where each part of the figure goes, and draws
 * it on the canvas of the chosen format (render/).
 */

#include "measure/value.h"
#include "plots/kinds.h"

#define SETTING(type, member) OPTION(type, plot_settings, member)

/* From -x on, a kind takes only the options that it lists. */
static const struct option_spec options[] = {
    {'k', "kind", "KIND", "the kind of plot, if the header should not pick it",
     SETTING(TEXT, kind)},
    {'T', "format", "FORMAT",
     "svg, png, pdf or term (by -o's ending; term on a terminal; else svg)",
     SETTING(TEXT, text.format), .choices = "svg|png|pdf|term"},
    {'t', "title", "TEXT", "the title", SETTING(TEXT, title)},
    {0, "xlabel", "TEXT", "the name of the x axis", SETTING(TEXT, x_label)},
    {0, "ylabel", "TEXT", "the name of the y axis", SETTING(TEXT, y_label)},
    {0, "colorlabel", "TEXT", "the name of the legend or the colour bar",
     SETTING(TEXT, color_label)},
    {0, "xrange", "LOW:HIGH", "the ends of the x axis; either can be left out",
     SETTING(TEXT, text.x_range)},
    {0, "yrange", "LOW:HIGH", "the ends of the y axis", SETTING(TEXT, text.y_range)},
    {0, "hline", "[NAME=]Y", "a dashed rule at this value, such as a target",
     SETTING(LIST, hlines)},
    {0, "vline", "[NAME=]X", "the same, at a value of x", SETTING(LIST, vlines)},
    {0, "width", "LENGTH", "the picture's width: pixels, or with in, cm, mm or pt",
     SETTING(TEXT, text.width)},
    {0, "height", "LENGTH", "the picture's height", SETTING(TEXT, text.height)},
    {0, "font-size", "POINTS", "the size of text (9); markers and lines scale with it",
     SETTING(TEXT, text.font_size)},
    {0, "no-notes", NULL, "put the footnotes on standard error, not in the picture",
     SETTING(FLAG, no_notes)},
    {0, "dpi", "N", "a PNG's pixels to the inch (200)", SETTING(REAL, dpi), 10, 2400},
    {'x', "x-column", "COL", "any table: the column along x", SETTING(TEXT, x), .alias = "x"},
    {'y', "y-column", "COLS", "the column along y, or several", SETTING(LIST, y), .alias = "y"},
    {0, "color", "COL", "a colour and a marker for each value of COL, or a colour bar",
     SETTING(TEXT, color), .alias = "colour"},
    {0, "facet", "COL", "a panel for each value of COL", SETTING(TEXT, facet)},
    {0, "free", "AXES", "x, y or xy: each panel has its own range", SETTING(CHOICE, free_axes),
     .choices = "none|x|y|xy"},
    {0, "xunit", "UNIT", "the unit of -x; B gives ticks in KiB and MiB", SETTING(TEXT, x_unit)},
    {0, "unit", "UNIT", UNIT_HELP, SETTING(TEXT, y_unit), .alias = "yunit"},
    {0, "colorrange", "LOW:HIGH", "the ends of the colour bar", SETTING(TEXT, text.color_range)},
    {0, "center", "VALUE", "make the colours diverge from this value", SETTING(REAL, centre),
     -1e300, 1e300, .alias = "centre"},
    {0, "logx", NULL, "a logarithmic x axis", SETTING(FLAG, log_x)},
    {0, "logy", NULL, "a logarithmic y axis", SETTING(FLAG, log_y)},
    {0, "low", "COL", "the column with the low end of each whisker", SETTING(LIST, low)},
    {0, "high", "COL", "the column with its high end", SETTING(LIST, high)},
    {0, "size", "COL", "scatter, roofline: the column that gives a marker's area",
     SETTING(TEXT, marker_size)},
    {0, "series", "COL", "the column that picks colour and marker", SETTING(TEXT, series)},
    {0, "label", "COL", "scatter, roofline: the column that names a point", SETTING(TEXT, label)},
    {0, "series-order", "A,B", "the order of the legend and the colours",
     SETTING(LIST, series_order)},
    {0},
};

static const struct command svgplot = {
    "svgplot",
    "draw a table as SVG, PNG or PDF, or in the terminal",
    "[OPTION...] [FILE...]\n"
    "-x COL -y COLS [-k scatter|line|bars|box] [OPTION...] [FILE...]\n"
    "-k hist|cdf -x COL [OPTION...] [FILE...]\n"
    "-k heatmap -x COL -y COL --value COL [OPTION...] [FILE...]",
    "csvderive runs.csv | roofceil -h max-1550 | svgplot --connect > roofline.svg\n"
    "svgplot -k line -x cores -y seconds --color app --logx -o plot.png times.csv",
    .writes_pictures = true,
};

/* The first is the default for files and pipes. */
static const struct backend backends[] = {
    {"svg", ".svg", "SVG", .for_web = true, .open = svg_canvas},
    {"png", ".png", "PNG", .binary = true, .for_web = true, .open = png_canvas},
    {"pdf", ".pdf", "PDF", .binary = true, .open = pdf_canvas},
    {"term", ".txt", "text", .for_terminal = true, .open = terminal_canvas},
};

static const struct backend *
backend_named(const char *name)
{
	struct names known = {0};

	for (size_t i = 0; i < LENGTH(backends); i++)
		if (span_is_any_case(span_of(name), backends[i].name))
			return &backends[i];
	for (size_t i = 0; i < LENGTH(backends); i++)
		names_add(&known, span_of(backends[i].name));
	die_usage("--format takes one of %s, not \"%s\"%s", names_join(&known), name,
	          names_suggest(&known, name));
}

/* The ending of the name given to -o; NULL if it has none, as in /dev/stdout or plot-1.5. */
static const char *
output_ending(const struct filter *filter)
{
	const char *dot = filter->output_path ? strrchr(filter->output_path, '.') : NULL;

	return dot && !strchr(dot, '/') && dot[1 + strspn(dot + 1, "0123456789")] ? dot : NULL;
}

static const struct backend *
default_backend(struct filter *filter, bool to_output)
{
	const struct backend *chosen = backends;

	for (size_t i = 0; i < LENGTH(backends); i++)
		if (filter_output_ends(filter, backends[i].ending))
			return &backends[i];
	if (output_ending(filter))
		die_usage("cannot write a %s file: name it .svg, .png, .pdf or .txt, or give the "
		          "format with -T",
		          output_ending(filter));
	for (size_t i = 0; to_output && i < LENGTH(backends); i++) {
		if (backends[i].binary && !filter->output_path &&
		    output_stdout_ends(backends[i].ending))
			return &backends[i];
		if (backends[i].for_terminal && output_is_terminal(filter_output(filter)))
			chosen = &backends[i];
	}
	return chosen;
}

static const struct backend *
choose_backend(struct filter *filter, const char *format)
{
	bool to_output = !filter_given(filter, "gallery");

	if (!to_output && filter->output_path)
		die_usage("--gallery names its own files, so it takes no -o");
	const struct backend *backend =
	    format ? backend_named(format) : default_backend(filter, to_output);

	if (backend->binary && to_output && output_is_terminal(filter_output(filter)))
		die_usage("a %s would garble the terminal; name a file with -o", backend->title);
	return backend;
}

int
main(int argc, char **argv)
{
	struct all_options all = kinds_gather_options(options);
	struct plot_settings *settings = all.settings;
	struct command command = svgplot;
	struct filter filter;
	const struct plot_kind *kind = NULL;

	command.options = all.table;
	settings->centre = NAN;
	filter_start(&filter, &command, settings, argc, argv);
	settings->y_range = plot_parse_range("yrange", settings->text.y_range);
	settings->color_range = plot_parse_range("colorrange", settings->text.color_range);
	settings->size =
	    size_parse(settings->text.width, settings->text.height, settings->text.font_size);
	settings->backend = choose_backend(&filter, settings->text.format);
	if (settings->kind || settings->x)
		kind = kinds_named(settings->kind ? settings->kind : "scatter");
	if (kind && (settings->x || settings->y.count || !kind->variant))
		kinds_check_options(kind, all.table, &filter);
	settings->x_range =
	    plot_parse_range("xrange", kind && kind->reads_x_range ? NULL : settings->text.x_range);
	struct plot plot = plot_start(settings, &filter);

	if (!kind)
		kind = kinds_detect(plot.table, settings->y.count > 0);
	else if (kind->variant && !settings->x && kinds_suits(kind->variant, plot.table))
		kind = kind->variant;
	kinds_check_options(kind, all.table, &filter);
	plot.own = kinds_own_settings(&all, kind);
	kind->draw(&plot);
	kinds_free_options(&all);
	return filter_finish(&filter);
}
