/* A recursive descent over words.  Brackets are multiplied out, so a formula is a list of terms. */
#include "profile/formula_file.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/embed.h"
#include "base/memory.h"
#include "number/number.h"

struct parser {
	struct formulas *formulas;
	struct span word; /* the next one, without quotes; empty at the end */
	struct span rest; /* what follows it */
};

struct span
data_file(const char *name)
{
	const struct embedded_file *file = embedded_files;

	while (file->name && strcmp(file->name, name) != 0)
		file++;
	if (!file->name)
		die("this program was built without %s", name);
	return file->content;
}

/* Takes a word off the text: what is in quotes, or else all up to a space or one of `stops`. */
static struct span
take_word(struct span *text, const char *stops)
{
	struct span word = span_trim(*text);
	const char *end = text->text + text->length;
	size_t length = word.length > 0;

	if (span_starts(word, "\"")) {
		*text = span_after(word, 1);
		span_split(text, '"', &word);
		*text = span_between(MIN(word.text + word.length + 1, end), end);
		return word;
	}
	while (length < word.length && !strchr(stops, word.text[0]) &&
	       !strchr(stops, word.text[length]) && !strchr(" \t\n", word.text[length]))
		length++;
	*text = span_between(word.text + length, end);
	return (struct span){word.text, length};
}

static struct span
take_line(struct span *text)
{
	const char *newline = memchr(text->text, '\n', text->length);
	struct span line = newline ? span_between(text->text, newline) : *text;

	*text = span_after(*text, line.length);
	return span_trim(line);
}

static void
advance(struct parser *parser)
{
	while (span_starts(parser->word = take_word(&parser->rest, "()"), "#"))
		take_line(&parser->rest);
}

static bool
accept(struct parser *parser, const char *word)
{
	if (!span_is(parser->word, word))
		return false;
	advance(parser);
	return true;
}

/* If the next word is this keyword, takes it and the rest of its line. */
static bool
accept_line(struct parser *parser, const char *keyword, struct span *line)
{
	if (!span_is(parser->word, keyword))
		return false;
	*line = take_line(&parser->rest);
	advance(parser);
	return true;
}

static void
require(bool is_sound, struct span word)
{
	if (!is_sound)
		die("the built-in formulas have a fault at \"%.*s\"", SPAN_ARGS(word));
}

static void
add_term(struct formulas *formulas, struct span name, struct term term)
{
	term.counter = formulas_add_counter(formulas, name);
	APPEND(formulas->terms, formulas->term_count, formulas->term_capacity, term);
}

/* The name, or for name{0..7} each of the eight. */
static void
add_terms(struct formulas *formulas, struct term term)
{
	const char *range = span_find(term.name, span_of("{0.."));

	if (!range) {
		add_term(formulas, term.name, term);
		return;
	}
	for (long i = 0, last = strtol(range + strlen("{0.."), NULL, 10); i <= last; i++) {
		char *name =
		    string_format("%.*s%ld", SPAN_ARGS(span_between(term.name.text, range)), i);

		add_term(formulas, span_of(name), term);
		free(name);
	}
}

static void parse_sum(struct parser *parser, double weight);

static void
parse_product(struct parser *parser, double weight)
{
	struct number factor = number_parse(parser->word, STYLE_POINT);
	struct term term = {.weight = weight, .need = NEEDED, .name = parser->word};

	require(term.name.length && !strchr("+-*=)", term.name.text[0]), term.name);
	advance(parser);
	if (number_is_present(factor)) {
		require(accept(parser, "*"), parser->word);
		parse_product(parser, weight * number_value(factor));
	} else if (span_is(term.name, "(")) {
		parse_sum(parser, weight);
		require(accept(parser, ")"), parser->word);
	} else {
		if (span_starts(term.name, "["))
			term.need = OPTIONAL;
		else if (span_ends(term.name, "?"))
			term.need = WANTED;
		else if (span_ends(term.name, "!"))
			term.is_lower_bound = true;
		term.name.length -= term.need == WANTED || term.is_lower_bound;
		add_terms(parser->formulas, term);
	}
}

static void
parse_sum(struct parser *parser, double weight)
{
	parse_product(parser, weight);
	for (bool adds; (adds = accept(parser, "+")) || accept(parser, "-");)
		parse_product(parser, adds ? weight : -weight);
}

static int
find_quantity(struct span name)
{
	static const char *const others[] = {"dram_read", "dram_written", "matrix_use"};
	int quantity = 0;

	while (quantity < RESULT_COUNT &&
	       !span_equal(name, quantity < QUANTITY_COUNT
	                             ? quantity_name(quantity)
	                             : span_of(others[quantity - QUANTITY_COUNT])))
		quantity++;
	require(quantity < RESULT_COUNT, name);
	return quantity;
}

static uint32_t
find_devices(const struct formulas *formulas, struct span names)
{
	uint32_t devices = 0;

	for (struct span name; (name = take_word(&names, "")).length;) {
		int device = 0;

		while (device <= UNKNOWN_DEVICE &&
		       !span_equal(name, formulas->devices[device].name))
			device++;
		require(device <= UNKNOWN_DEVICE, name);
		devices |= UINT32_C(1) << device;
	}
	return devices;
}

static void
parse_formula(struct parser *parser)
{
	struct formulas *formulas = parser->formulas;
	struct formula formula = {.first_term = formulas->term_count, .devices = UINT32_MAX};
	struct span names;

	if (accept(parser, "matrix"))
		formula.kind = MATRIX;
	else if (accept(parser, "likwid"))
		formula.kind = LIKWID_METRIC;
	formula.quantity = find_quantity(parser->word);
	advance(parser);
	require(accept(parser, "="), parser->word);
	parse_sum(parser, 1);
	formula.term_count = formulas->term_count - formula.first_term;
	if (accept_line(parser, "on", &names))
		formula.devices = find_devices(formulas, names);
	accept_line(parser, "warn", &formula.warning);
	APPEND(formulas->items, formulas->count, formulas->capacity, formula);
}

static void
parse_device(struct parser *parser, struct span line)
{
	struct formulas *formulas = parser->formulas;
	struct span name = take_word(&line, "");

	require(formulas->device_count < UNKNOWN_DEVICE, name);
	struct device *device =
	    &formulas
	         ->devices[span_is(name, "unknown") ? UNKNOWN_DEVICE : formulas->device_count++];

	device->name = name;
	for (struct span sign; (sign = take_word(&line, "")).length;)
		names_add(&device->signs, sign);
	while (accept_line(parser, "collect", &line))
		names_add(&device->commands, line);
}

void
formulas_parse(struct formulas *formulas, struct span text)
{
	struct parser parser = {formulas, .rest = text};
	struct span line;

	for (advance(&parser); parser.word.length;)
		if (accept_line(&parser, "device", &line))
			parse_device(&parser, line);
		else
			parse_formula(&parser);
}

void
formulas_free(struct formulas *formulas)
{
	for (size_t i = 0; i < LENGTH(formulas->devices); i++) {
		names_free(&formulas->devices[i].signs);
		names_free(&formulas->devices[i].commands);
	}
	free(formulas->items);
	free(formulas->terms);
	map_free(&formulas->counters);
}
