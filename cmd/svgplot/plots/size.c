#include "plots/size.h"

#include <math.h>
#include <stdio.h>

#include "base/diag.h"
#include "layout/page.h"
#include "number/number.h"

enum { SMALLEST_FONT = 4, LARGEST_FONT = 72 };
enum { LARGEST_PAGE = 40 }; /* a bare length under this was meant in inches or centimetres */

/* In the layout's units, which shrink and grow with the text. */
enum { NARROWEST = 200, WIDEST = 20000, LOWEST = 120, TALLEST = 100000 };

static const struct length_unit {
	const char *name;
	double in_an_inch;
} length_units[] = {
    {"in", 1}, {"cm", 2.54}, {"mm", 25.4}, {"pt", POINTS_IN_INCH}, {"px", UNITS_IN_INCH}};

/* The number before the unit, or NaN if the text is not a number with that unit. */
static double
number_before(const char *text, const char *unit)
{
	struct span number = span_of(text);

	if (!span_ends_any_case(number, unit))
		return NAN;
	number.length -= strlen(unit);
	return number_parse_real(span_trim(number));
}

static double
parse_length(const char *option, const char *text)
{
	double pixels = number_before(text, "");

	if (pixels > 0 && pixels < LARGEST_PAGE)
		die_usage("--%s is only %g pixels; for another unit, write it as %gin or %gcm",
		          option, pixels, pixels, pixels);
	for (size_t i = 0; i < LENGTH(length_units) && isnan(pixels); i++)
		pixels = number_before(text, length_units[i].name) * UNITS_IN_INCH /
		         length_units[i].in_an_inch;
	if (!(pixels > 0))
		die_usage(
		    "--%s takes a length in pixels, in, cm, mm or pt, such as 600 or 3.3in, not "
		    "\"%s\"",
		    option, text);
	return pixels;
}

static double
parse_font(const char *text)
{
	double points = fmax(number_before(text, ""), number_before(text, "pt"));

	if (!(points >= SMALLEST_FONT && points <= LARGEST_FONT))
		die_usage("--font-size takes a number of points from %d to %d, not \"%s\"",
		          SMALLEST_FONT, LARGEST_FONT, text);
	return points;
}

/* The font size is that of the numbers along an axis. */
static double
usual_font_size(void)
{
	return tick_font.size * POINTS_IN_INCH / UNITS_IN_INCH;
}

double
size_zoom(const struct picture_size *size)
{
	return size->font_size ? size->font_size / usual_font_size() : 1;
}

struct length_text
size_describe(double pixels)
{
	struct length_text length;

	snprintf(length.text, sizeof length.text, "%.0f (%gin)", ceil(pixels - 1e-6),
	         ceil(100 * pixels / UNITS_IN_INCH - 1e-6) / 100);
	return length;
}

static void
check_side(const char *option, double pixels, double zoom, double least, double most)
{
	if (pixels > 0 && pixels < least * zoom - 1e-6)
		die_usage("--%s must be at least %s for text of %g points; make it so, or give a "
		          "smaller --font-size",
		          option, size_describe(least * zoom).text, zoom * usual_font_size());
	if (pixels > most * zoom)
		die_usage("--%s must be at most %.0f pixels", option, floor(most * zoom));
}

struct picture_size
size_parse(const char *width, const char *height, const char *font_size)
{
	struct picture_size size = {0};

	size.width = width ? parse_length("width", width) : 0;
	size.height = height ? parse_length("height", height) : 0;
	size.font_size = font_size ? parse_font(font_size) : 0;
	check_side("width", size.width, size_zoom(&size), NARROWEST, WIDEST);
	check_side("height", size.height, size_zoom(&size), LOWEST, TALLEST);
	return size;
}
