#include "formats/logs/fields.h"

#include <stdlib.h>

#include "base/memory.h"
#include "formats/cells.h"

static void
add(struct fields *fields, struct span name, struct span value)
{
	APPEND(fields->items, fields->count, fields->capacity, (struct field){name, value});
}

static bool
is_option(struct span word)
{
	return word.length > 1 && word.text[0] == '-' && !ascii_is_digit(word.text[1]) &&
	       word.text[1] != '.';
}

void
fields_from_options(struct fields *fields, struct span text)
{
	bool wants_value = false;

	fields->count = 0;
	for (struct span word, name; span_split(&text, ' ', &word);) {
		if (is_option(word)) {
			word = span_after(word, word.text[1] == '-' ? 2 : 1);
			span_split(&word, '=', &name);
			wants_value = !word.text;
			add(fields, name, wants_value ? span_of("true") : word);
		} else if (word.length && wants_value) {
			fields->items[fields->count - 1].value = word;
			wants_value = false;
		}
	}
}

void
fields_from_pairs(struct fields *fields, struct span text, char separator, char equals)
{
	fields->count = 0;
	for (struct span pair, name; span_split(&text, separator, &pair);)
		if (span_split(&pair, equals, &name) && pair.text)
			add(fields, without_quotes(span_trim(name)),
			    without_quotes(span_trim(pair)));
}

bool
fields_from_row(struct fields *fields, struct span header, struct span row)
{
	bool is_whole = span_count(header, ',') == span_count(row, ',');

	fields->count = 0;
	for (struct span name, value;
	     span_split(&header, ',', &name) && span_split(&row, ',', &value);)
		add(fields, span_trim(name), span_trim(value));
	return is_whole;
}

struct span
fields_text(const struct fields *fields, const char *names)
{
	for (struct span rest = span_of(names), name; span_split(&rest, ' ', &name);)
		for (size_t i = 0; i < fields->count; i++)
			if (span_equal(fields->items[i].name, name))
				return fields->items[i].value;
	return span_of("");
}

double
fields_number(const struct fields *fields, const char *names, double otherwise)
{
	struct span text = fields_text(fields, names);

	return text.length ? number_parse_real(text) : otherwise;
}

void
fields_free(struct fields *fields)
{
	free(fields->items);
	*fields = (struct fields){0};
}
