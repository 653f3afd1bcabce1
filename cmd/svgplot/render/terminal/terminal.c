/*
 * The terminal back end: a canvas of characters.  Marks go on a screen (screen.h), which is printed
 * at the end.  Markers are kept until then, because a crowd of them is better shown as Braille
 * dots, which are eight times as fine.
 */
#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "render/backends.h"
#include "render/metrics.h"
#include "render/terminal/colour.h"
#include "render/terminal/screen.h"

enum {
	CROWD = 200,         /* markers; more are shown as dots */
	LONGEST_IMAGE = 128, /* a larger one is averaged, which would fade a lone pixel to black */
};

struct spot {
	struct point at;
	uint32_t symbol, colour;
};

struct terminal {
	struct canvas canvas;
	struct screen screen;
	struct map bar_colours; /* numbers the textures */
	struct spot *spots;
	size_t spot_count, spot_capacity;
};

/* ASCII spellings, for a terminal that has no others. */
static const struct stand_in {
	uint32_t code;
	const char *text;
} stand_ins[] = {
    {0x00a0, " "},     {0x00b0, "deg"},   {0x00b1, "+/-"},   {0x00b5, "u"},      {0x00b7, "."},
    {0x00c6, "AE"},    {0x00df, "ss"},    {0x00e6, "ae"},    {0x0394, "Delta"},  {0x03a3, "Sigma"},
    {0x03a9, "Omega"}, {0x03b1, "alpha"}, {0x03b2, "beta"},  {0x03b3, "gamma"},  {0x03b4, "delta"},
    {0x03b5, "eps"},   {0x03b7, "eta"},   {0x03b8, "theta"}, {0x03bb, "lambda"}, {0x03bc, "u"},
    {0x03c0, "pi"},    {0x03c1, "rho"},   {0x03c3, "sigma"}, {0x03c4, "tau"},    {0x2009, " "},
    {0x2013, "-"},     {0x2014, "--"},    {0x2018, "'"},     {0x2019, "'"},      {0x201c, "\""},
    {0x201d, "\""},    {0x2022, "*"},     {0x2026, "..."},   {0x202f, " "},      {0x2190, "<-"},
    {0x2192, "->"},    {0x2212, "-"},     {0x221e, "inf"},   {0x2248, "~"},      {0x2260, "!="},
    {0x2264, "<="},    {0x2265, ">="},
};

/* From U+00C0 on, without their accents. */
static const char latin[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
                            "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiJjJjKkkLlLlLlL"
                            "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

static void
add_ascii(struct buffer *out, uint32_t code, uint32_t before)
{
	for (size_t i = 0; i < LENGTH(stand_ins); i++) {
		if (stand_ins[i].code == code) {
			buffer_add_string(out, stand_ins[i].text);
			return;
		}
	}
	if (metrics_unraised(code)) {
		buffer_add_string(out, metrics_unraised(before) ? "" : "^");
		buffer_add_byte(out, metrics_unraised(code));
	} else if (code >= 0xc0 && code - 0xc0 < sizeof latin - 1) {
		buffer_add_byte(out, latin[code - 0xc0]);
	} else if (utf8_code_width(code) > 0) {
		buffer_add_byte(out, code < 0x80 ? (char)code : '?');
	}
}

/* Terminals disagree on the width of what these join or turn into a picture. */
static bool
upsets_width(uint32_t code)
{
	return code == 0x200d || code == 0xfe0f || code == 0xad;
}

/* Adds any bytes as well-formed UTF-8, or else as ASCII, with no control character. */
static void
transliterate(struct buffer *out, const char *text, bool unicode)
{
	uint32_t before = 0;

	for (struct span rest = span_of(text); rest.length;) {
		uint32_t code = utf8_next(&rest);

		if (utf8_is_control(code))
			code = UTF8_REPLACEMENT;
		if (upsets_width(code))
			continue;
		if (unicode)
			utf8_add(out, code);
		else
			add_ascii(out, code, before);
		before = code;
	}
}

static struct terminal *
terminal_of(struct canvas *canvas)
{
	return (struct terminal *)canvas;
}

static uint32_t
shown_colour(const struct terminal *terminal, uint32_t colour)
{
	return terminal->screen.device.colours ? colour_legible(colour) : 0;
}

static double
terminal_text_width(const struct canvas *canvas, const char *text, const struct text_style *style)
{
	struct buffer shown = {0};

	(void)style;
	transliterate(&shown, text, ((const struct terminal *)canvas)->screen.device.unicode);
	size_t width = utf8_width(buffer_span(&shown));

	buffer_free(&shown);
	return (double)(CELL_WIDTH * width);
}

static void
terminal_begin(struct canvas *canvas, double width, double height, const char *title)
{
	struct screen *screen = &terminal_of(canvas)->screen;

	(void)title;
	screen->width = MIN(MAX(lround(width / CELL_WIDTH), 1), canvas->columns);
	screen->height = MAX(lround(height / CELL_HEIGHT), 1);
	screen->cells = allocate(screen->width * screen->height, sizeof *screen->cells);
}

static void
terminal_path(struct canvas *canvas, const struct point *points, size_t count,
              const struct pen *pen)
{
	struct terminal *terminal = terminal_of(canvas);

	if (pen->role == PATH_DECOR || count < 2)
		return;
	uint32_t colour = shown_colour(terminal, pen->stroke ? pen->stroke : pen->fill);

	for (size_t i = 1; i < count + (pen->fill != 0); i++) {
		if (pen->role == PATH_AXIS)
			lines_add_rule(&terminal->screen, points[i - 1], points[i % count], colour);
		else
			lines_add_segment(&terminal->screen, points[i - 1], points[i % count],
			                  colour, pen->dash > 0);
	}
}

static void
put_symbol(struct screen *screen, const struct spot *spot)
{
	screen_put(screen, (long)floor(spot->at.x / CELL_WIDTH),
	           (long)floor(spot->at.y / CELL_HEIGHT), LAYER_MARKER, spot->symbol, spot->colour);
}

static void
terminal_marker(struct canvas *canvas, struct point at, const struct marker *marker,
                const char *tooltip)
{
	static const uint32_t symbols[2][2][MARKER_SHAPES + 1] = {{U"o^#@v*+x", U"OAHDVSPX"},
	                                                          {U"●▲■◆▼★+×", U"○△□◇▽☆⊕⊗"}};
	struct terminal *terminal = terminal_of(canvas);
	struct spot spot = {
	    at, symbols[terminal->screen.device.unicode][marker->hollow][marker->shape],
	    shown_colour(terminal, marker->hollow ? marker->pen.stroke : marker->pen.fill)};

	if (marker->minor)
		spot.symbol = terminal->screen.device.unicode ? U'·' : '.';
	if (tooltip)
		APPEND(terminal->spots, terminal->spot_count, terminal->spot_capacity, spot);
	else
		put_symbol(&terminal->screen, &spot);
}

/* Whether colour alone tells all that the symbols do. */
static bool
symbols_are_redundant(const struct terminal *terminal)
{
	uint32_t symbols[256] = {0};

	for (size_t i = 0; i < terminal->spot_count; i++) {
		const struct spot *spot = &terminal->spots[i];

		if (symbols[spot->colour] && symbols[spot->colour] != spot->symbol)
			return false;
		symbols[spot->colour] = spot->symbol;
	}
	return true;
}

static void
put_spots(struct terminal *terminal)
{
	bool as_dots = terminal->screen.device.unicode && terminal->spot_count > CROWD &&
	               symbols_are_redundant(terminal);

	for (size_t i = 0; i < terminal->spot_count; i++) {
		const struct spot *spot = &terminal->spots[i];

		if (as_dots)
			lines_add_dot(&terminal->screen, spot->at, spot->colour);
		else
			put_symbol(&terminal->screen, spot);
	}
}

static void
terminal_bar(struct canvas *canvas, struct box box, uint32_t colour, const char *tooltip)
{
	struct terminal *terminal = terminal_of(canvas);
	struct span key = BYTES_OF(colour);
	size_t texture = 0;

	(void)tooltip;
	if (colour & PALE)
		texture = FILLS_PALE;
	else if (colour & HOLLOW)
		texture = FILLS_HOLLOW;
	else if (!terminal->screen.device.colours)
		texture = map_add(&terminal->bar_colours, key);
	fills_add_bar(&terminal->screen, box, shown_colour(terminal, colour & ~(PALE | HOLLOW)),
	              texture);
}

static void
terminal_text(struct canvas *canvas, struct point at, const char *text,
              const struct text_style *style)
{
	struct terminal *terminal = terminal_of(canvas);
	struct buffer shown = {0};
	double left = at.x - terminal_text_width(canvas, text, style) * style->anchor / 2;
	/* No one grey reads well on both black and white. */
	uint32_t colour = style->colour == FAINT_INK ? INK : style->colour;
	uint32_t background = style->background ? shown_colour(terminal, style->background) : 0;

	transliterate(&shown, text, terminal->screen.device.unicode);
	screen_write(&terminal->screen, (long)floor(left / CELL_WIDTH + 0.5),
	             (long)floor(at.y / CELL_HEIGHT), buffer_span(&shown),
	             background ? colour_nearest(WHITE) : shown_colour(terminal, colour),
	             background, style->bold);
	buffer_free(&shown);
}

static void
terminal_image(struct canvas *canvas, struct box box, const struct image *image)
{
	fills_add_image(&terminal_of(canvas)->screen, box, image);
}

static void
terminal_finish(struct canvas *canvas, struct buffer *out)
{
	struct terminal *terminal = terminal_of(canvas);

	put_spots(terminal);
	screen_print(&terminal->screen, out);
}

static void
terminal_close(struct canvas *canvas)
{
	struct terminal *terminal = terminal_of(canvas);

	free(terminal->screen.cells);
	free(terminal->spots);
	map_free(&terminal->bar_colours);
	free(terminal);
}

struct canvas *
terminal_canvas(const struct canvas_options *options)
{
	struct terminal *terminal = allocate(1, sizeof *terminal);

	terminal->screen.device = device_detect(options->on_terminal);
	terminal->canvas = (struct canvas){
	    .can = {.colour = terminal->screen.device.colours != DEVICE_NO_COLOUR,
	            .longest_image = LONGEST_IMAGE},
	    .columns = terminal->screen.device.columns,
	    .rows = terminal->screen.device.rows,
	    .zoom = 1,
	    .text_width = terminal_text_width,
	    .begin = terminal_begin,
	    .path = terminal_path,
	    .marker = terminal_marker,
	    .bar = terminal_bar,
	    .text = terminal_text,
	    .image = terminal_image,
	    .finish = terminal_finish,
	    .close = terminal_close,
	};
	return &terminal->canvas;
}
