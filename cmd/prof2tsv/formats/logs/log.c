#include "formats/logs/log.h"

#include <stdlib.h>

#include "base/memory.h"

/* Fields */

static void
add_field(struct fields *fields, struct span name, struct span value)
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
			add_field(fields, name, wants_value ? span_of("true") : word);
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
			add_field(fields, without_quotes(span_trim(name)),
			          without_quotes(span_trim(pair)));
}

bool
fields_from_row(struct fields *fields, struct span header, struct span row)
{
	bool is_whole = span_count(header, ',') == span_count(row, ',');

	fields->count = 0;
	for (struct span name, value;
	     span_split(&header, ',', &name) && span_split(&row, ',', &value);)
		add_field(fields, span_trim(name), span_trim(value));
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

/* Lines */

/*
 * One library can call another, so reading both logs could count some work twice, and reading one
 * would miss some.  A profiler's export can also lie further on than formats/choose.c looks.
 */
static void
refuse_other_format(const struct log *log, struct span line)
{
	const struct job *job = log->table->job;

	for (size_t i = 0; i < job->format_count && job->format == FORMAT_BY_CONTENT; i++)
		if (line.length && job->formats[i]->recognise_line &&
		    job->formats[i]->recognise_line(line))
			die_at(log->place,
			       "the file mixes two formats; choose --format %s or --format %s",
			       job->formats[i]->name, job->chosen->name);
}

/* A line of YAML shows its own end. */
static bool
may_be_cut(struct source *source, struct span line)
{
	return source_lacked_newline(source) && source_peek(source, 0).length == 0 &&
	       !span_ends(line, "}");
}

void
log_read_file(struct call_table *table, struct source *source)
{
	const struct format *format = table->job->chosen;
	struct log log = {table, source, source_place(source)};

	for (struct span line; job_next_line(source, &line); log.place = source_place(source)) {
		line = span_trim(line);
		if (!format->recognise_line(line))
			refuse_other_format(&log, line);
		else if (may_be_cut(source, line))
			warning_at(
			    log.place,
			    "the last line has no end, so it may be cut short, and is left out");
		else
			format->read_line(&log, line);
	}
	map_free(&log.problems);
	free(log.costs);
	free(log.fields.items);
	buffer_free(&log.hardware);
	source_close(source);
}

void
log_add(struct log *log, struct span op, const struct cost *cost, double calls, double time_us)
{
	struct call call = {
	    .op = op,
	    .kernel = op,
	    .hardware = buffer_span(&log->hardware),
	    .calls = calls,
	    .time_us = time_us,
	    .cost = cost,
	};

	call_table_add(log->table, &call);
}

void
log_reject(struct log *log)
{
	static struct tally broken = {"broken line was left out", "broken lines were left out"};

	if (!log->table->job->filter.input.lenient)
		die_at(log->place,
		       "this line is cut short or mixed with other output; give each "
		       "process a log of its own, or leave such calls out with --lenient");
	tally_add(&broken, log->place, 1);
}
