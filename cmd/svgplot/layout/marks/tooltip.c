#include "layout/marks/marks.h"

#include "base/utf8.h"
#include "layout/axes/calendar.h"
#include "layout/axes/notation.h"

/* In bytes.  With the limits on the numbers of marks, these keep an SVG under 5 MB. */
enum {
	USUAL_NAME = 110, /* what each line can always have */
	SPARE_BYTES = 600000,
	LONGEST_AXIS_NAME = 40,
};

/* Adds as much of the text as takes `room` bytes at worst once escaped, and returns that size. */
static double
add_within(struct buffer *out, const char *text, double room)
{
	struct span rest = span_of(text);
	double size = 0;

	while (rest.length && size < room) {
		uint32_t code = utf8_next(&rest);

		size += code < ' ' || code > '~' || strchr("<>&", (int)code) ? 5 : 1;
	}
	buffer_add_span(out, span_between(text, rest.text));
	if (rest.length)
		buffer_add_string(out, "…");
	return size;
}

void
tooltip_add_line(struct tooltip *tooltip, const char *line)
{
	if (tooltip->text.length)
		buffer_add_byte(&tooltip->text, '\n');
	double room = USUAL_NAME + MAX(SPARE_BYTES - tooltip->spent, 0);
	double size = add_within(&tooltip->text, line, room);

	tooltip->spent += MAX(size - USUAL_NAME, 0);
}

void
tooltip_start(struct tooltip *tooltip, const char *name)
{
	tooltip->text.length = 0;
	if (name)
		tooltip_add_line(tooltip, name);
}

static void
add_value(struct buffer *text, const struct axis *axis, double value)
{
	if (axis->kind == AXIS_CATEGORY)
		add_within(
		    text,
		    axis->categories[MIN((size_t)MAX(round(value), 0), axis->category_count - 1)],
		    USUAL_NAME);
	else if (axis->ticks == TICKS_TIME)
		buffer_add_string(text, calendar_text(value).text);
	else
		buffer_add_string(text, notation_exact(value).text);
	if (axis->base_unit)
		buffer_format(text, " %s", axis->base_unit);
}

void
tooltip_add_value(struct tooltip *tooltip, const struct axis *axis, double value)
{
	struct buffer *text = &tooltip->text;

	if (text->length)
		buffer_add_byte(text, '\n');
	if (axis->label && *axis->label) {
		add_within(text, axis->label, LONGEST_AXIS_NAME);
		buffer_add_string(text, ": ");
	}
	add_value(text, axis, value);
}

void
tooltip_add_range(struct tooltip *tooltip, const struct axis *axis, struct range range)
{
	tooltip_add_value(tooltip, axis, range.low);
	buffer_add_string(&tooltip->text, " to ");
	add_value(&tooltip->text, axis, range.high);
}
