/*
 * The Callgrind format, as valgrind's manual specifies it; cachegrind and Xdebug write it too.
 *
 *	positions: line		what the numbers at the start of a cost line are
 *	events: Ir Dr		what the rest are
 *	fn=(7) main		the function; "(7)" alone stands for this name from now on
 *	19 24 3			its own costs
 *	cfn=(8) step
 *	calls=4 18		the calls of that function
 *	19 5447 812		their costs, which the callee's own lines give again
 *
 * It records callers but not whole stacks, so a row is a function and an event.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "formats/format.h"
#include "formats/stacks/stack_table.h"

enum { MOST_EVENTS = 64 };

/* The names that numbers in parentheses stand for. */
struct abbreviations {
	struct map numbers;
	uint32_t *names;
	size_t capacity;
};

struct reader {
	struct job *job;
	struct stack_table *table;
	struct place place;
	uint32_t none; /* the empty name */

	size_t positions, event_count;
	uint32_t events[MOST_EVENTS];
	bool awaits_totals, is_call_cost;

	struct abbreviations functions, objects;
	uint32_t function, callee, object, callee_object;
};

static void
add(struct reader *reader, size_t event, uint32_t function, double count, double calls)
{
	uint32_t key[] = {reader->events[event], reader->none, function};

	stack_table_add(reader->table, key, LENGTH(key), (struct amounts){NAN, count, calls, NAN});
}

/* Xdebug's memory can be negative. */
static double
take_count(struct reader *reader, struct span *text)
{
	struct span word = take_word(text);
	double count = word.length == 0 || span_is(word, ".") ? 0 : number_parse_real(word);

	if (isnan(count))
		reject_line(reader->job, reader->place, word, "a count");
	return isnan(count) ? 0 : count;
}

static void
read_costs(struct reader *reader, struct span line)
{
	for (size_t i = 0; i < reader->positions; i++)
		take_word(&line);
	for (size_t i = 0; i < reader->event_count && line.length; i++) {
		double count = take_count(reader, &line);

		if (count != 0)
			add(reader, i, reader->function, count, NAN);
	}
}

/* callgrind calls a function fib'2 when it recurs, and an unknown one by its address. */
static uint32_t
name_function(struct reader *reader, struct span name, uint32_t object)
{
	struct span file = reader->table->names.keys[object];

	for (size_t i = 1; i < name.length; i++)
		if (name.text[i] == '\'' && !strchr("<& ", name.text[i - 1]))
			name.length = i;
	if (span_starts(name, "0x") || span_is(name, "???"))
		name.length = 0;
	return stack_table_frame(reader->table, name, span_is(file, "???") ? span_of("") : file);
}

/* Reads "(7) name", "(7)" or "name".  A function lies in `object`. */
static uint32_t
read_name(struct reader *reader, struct abbreviations *known, struct span text, uint32_t object)
{
	size_t digits = span_starts(text, "(") ? span_leading_digits(span_after(text, 1)) : 0;
	struct span number = {text.text, digits && digits + 1 < text.length ? digits + 2 : 0};
	struct span name = span_trim(span_after(text, number.length));

	if (number.length && name.length == 0) {
		size_t found = map_find(&known->numbers, number);

		if (found == MAP_ABSENT && known == &reader->objects)
			return reader->none; /* old versions give an unknown object no name */
		if (found == MAP_ABSENT)
			die_at(reader->place, "%s has not been given a name", excerpt(number).text);
		return known->names[found];
	}
	size_t at = map_add(&known->numbers, number);

	known->names = reserve(known->names, &known->capacity, at + 1, sizeof *known->names);
	return known->names[at] = known == &reader->objects ? stack_table_name(reader->table, name)
	                                                    : name_function(reader, name, object);
}

static void
read_setting(struct reader *reader, struct span key, struct span value)
{
	if (span_is(key, "fn")) {
		reader->function = read_name(reader, &reader->functions, value, reader->object);
	} else if (span_is(key, "cfn") || span_is(key, "jfn")) {
		reader->callee =
		    read_name(reader, &reader->functions, value, reader->callee_object);
	} else if (span_is(key, "ob")) {
		reader->callee_object = reader->object =
		    read_name(reader, &reader->objects, value, 0);
	} else if (span_is(key, "cob")) {
		reader->callee_object = read_name(reader, &reader->objects, value, 0);
	} else if (span_is(key, "calls")) {
		double calls = take_count(reader, &value);

		for (size_t i = 0; i < reader->event_count; i++)
			add(reader, i, reader->callee, 0, calls);
		reader->callee_object = reader->object;
		reader->is_call_cost = true;
	}
}

static void
read_heading(struct reader *reader, struct span key, struct span value)
{
	if (span_is(key, "positions")) {
		for (reader->positions = 0; take_word(&value).length;)
			reader->positions++;
	} else if (span_is(key, "events")) {
		reader->event_count = 0;
		for (struct span event; (event = take_word(&value)).length;) {
			if (reader->event_count == MOST_EVENTS)
				die_at(reader->place, "the limit is %d events", MOST_EVENTS);
			reader->events[reader->event_count++] =
			    stack_table_name(reader->table, event);
		}
	} else if (span_is(key, "creator")) {
		reader->awaits_totals = span_starts(span_trim(value), "callgrind");
	} else if (span_is(key, "totals")) {
		reader->awaits_totals = false;
	}
}

static void
read_line(struct reader *reader, struct span line)
{
	size_t length = 0;

	while (length < line.length && ascii_is_letter(line.text[length]))
		length++;
	struct span key = {line.text, length}, rest = span_after(line, length);

	if (length == 0 && reader->event_count && strchr("0123456789+-*", line.text[0])) {
		if (!reader->is_call_cost)
			read_costs(reader, line);
		reader->is_call_cost = false;
	} else if (span_starts(rest, "=")) {
		read_setting(reader, key, span_after(rest, 1));
	} else if (span_starts(rest, ":")) {
		read_heading(reader, key, span_after(rest, 1));
	} else {
		reject_line(reader->job, reader->place, line, "a line of the Callgrind format");
	}
}

/* Any function can have more costs and calls further on, so no row of a cut file can be trusted. */
static void
read_file(struct job *job, struct source *source, struct stack_table *table)
{
	uint32_t unknown = stack_table_frame(table, span_of(""), span_of(""));
	uint32_t none = stack_table_name(table, span_of(""));
	struct reader reader = {job,
	                        table,
	                        .none = none,
	                        .positions = 1,
	                        .function = unknown,
	                        .callee = unknown,
	                        .object = none,
	                        .callee_object = none};
	struct span line;

	while (reader.place = source_place(source), job_next_line(source, &line))
		if ((line = span_trim(line)).length && line.text[0] != '#')
			read_line(&reader, line);
	if (reader.awaits_totals)
		die_at((struct place){reader.place.file},
		       "the file is cut short: callgrind ends it with a line of totals");
	job_check_end(source);
	map_free(&reader.functions.numbers);
	map_free(&reader.objects.numbers);
	free(reader.functions.names);
	free(reader.objects.names);
}

static void
read_files(struct job *job)
{
	stack_table_convert(job, read_file, "this profile has no costs");
}

static bool
recognise(struct span start)
{
	return span_starts(start, "# callgrind format") ||
	       ((span_starts(start, "events: ") || span_contains(start, "\nevents: ")) &&
	        span_contains(start, "\nfn="));
}

const struct format callgrind_format = {
    .name = "callgrind", .read = read_files, .recognise_start = recognise};
