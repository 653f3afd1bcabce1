#include "render/terminal/screen.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/span.h"

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, FEWEST_COLUMNS = 20, LONGEST_SIDE = 1000 };

static struct span
variable(const char *name)
{
	const char *value = getenv(name);

	return span_of(value ? value : "");
}

/* Standard error still leads to the terminal when the picture goes through a pager. */
static int
choose_side(size_t of_output, size_t of_errors, size_t usual)
{
	size_t side = of_output ? of_output : of_errors;

	return (int)MIN(side ? side : usual, LONGEST_SIDE);
}

/* By name, since ssh brings the name of the user's locale to hosts that do not have it. */
static bool
locale_is_utf8(void)
{
	static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
	struct span locale = {"", 0}, name = locale, encoding = locale;

	for (size_t i = 0; i < LENGTH(names) && !locale.length; i++)
		locale = variable(names[i]);
	span_split(&locale, '@', &name);
	while (span_split(&name, '.', &encoding))
		continue;
	return span_is_any_case(encoding, "utf-8") || span_is_any_case(encoding, "utf8");
}

static enum device_colours
find_colours(void)
{
	struct span depth = variable("COLORTERM");

	if (variable("NO_COLOR").length || span_is(variable("TERM"), "dumb"))
		return DEVICE_NO_COLOUR;
	return span_is(depth, "truecolor") || span_is(depth, "24bit") ? DEVICE_ANY_COLOUR
	                                                              : DEVICE_256_COLOURS;
}

struct device
device_detect(bool on_terminal)
{
	struct terminal_size output = descriptor_terminal_size(STDOUT_FILENO);
	struct terminal_size errors = descriptor_terminal_size(STDERR_FILENO);
	int columns = choose_side(output.columns, errors.columns, USUAL_COLUMNS);

	return (struct device){MAX(columns, FEWEST_COLUMNS),
	                       choose_side(output.rows, errors.rows, USUAL_ROWS), locale_is_utf8(),
	                       on_terminal ? find_colours() : DEVICE_NO_COLOUR};
}
