#include "formats/stacks/stack_table.h"

#include <float.h>
#include <stdlib.h>

#include "base/memory.h"
#include "exports/stack_line.h"

struct row {
	struct span key;
	struct amounts amounts;
	size_t position;
};

uint32_t
stack_table_name(struct stack_table *table, struct span name)
{
	return (uint32_t)map_add(&table->names, name);
}

/* A semicolon would split the frame.  Java has one after a class, and Rust inside an array type. */
uint32_t
stack_table_frame(struct stack_table *table, struct span function, struct span file)
{
	struct buffer *name = &table->text;
	struct span base = span_of("unknown");

	name->length = 0;
	if (function.length == 0) {
		while (file.length && span_split(&file, '/', &base))
			continue;
		buffer_format(name, span_starts(base, "[") ? "%.*s" : "[%.*s]", SPAN_ARGS(base));
	}
	buffer_add_span(name, function);
	char *text = buffer_string(name);

	name->length = 0;
	for (const char *at = text; *at; at++)
		if (*at != ';' || (at[1] != ':' && at[1] != '.'))
			text[name->length++] = *at == ';' ? ':' : *at;
	return stack_table_name(table, buffer_span(name));
}

void
stack_table_add(struct stack_table *table, const uint32_t *key, size_t length,
                struct amounts amounts)
{
	size_t count = table->keys.count;
	size_t number =
	    map_add(&table->keys, (struct span){(const char *)key, length * sizeof *key});

	table->additions++;
	if (number == count) {
		APPEND(table->rows, count, table->row_capacity, amounts);
		return;
	}
	struct amounts *row = &table->rows[number];

	row->samples += amounts.samples;
	row->count += amounts.count;
	row->time_ns += amounts.time_ns;
	add_measured(&row->calls, amounts.calls);
}

bool
event_is_clock(struct span event)
{
	return span_starts(event, "cpu-clock") || span_starts(event, "task-clock");
}

static uint32_t
key_part(struct span key, size_t index)
{
	uint32_t number;

	memcpy(&number, key.text + index * sizeof number, sizeof number);
	return number;
}

void
stack_table_add_lost(struct stack_table *table, struct place place, double samples)
{
	if (!(samples > 0) || table->additions == 0)
		return;
	uint32_t key[] = {key_part(table->keys.keys[0], KEY_EVENT),
	                  stack_table_name(table, span_of("")),
	                  stack_table_name(table, span_of(LOST_SAMPLES))};

	stack_table_add(table, key, LENGTH(key), (struct amounts){samples, NAN, NAN, NAN});
	warning_at(place, "perf lost %s samples; record with a lower -F or a larger -m",
	           number_text(samples, 0).text);
}

/* The row of lost samples has neither a count nor a time, and comes last. */
static double
size_of(const struct row *row)
{
	return fmax(isnan(row->amounts.count) ? row->amounts.time_ns : row->amounts.count,
	            -DBL_MAX);
}

static int
compare_rows(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	if (key_part(a->key, KEY_EVENT) != key_part(b->key, KEY_EVENT))
		return COMPARE(key_part(a->key, KEY_EVENT), key_part(b->key, KEY_EVENT));
	if (size_of(a) != size_of(b))
		return COMPARE(size_of(b), size_of(a));
	return COMPARE(a->position, b->position);
}

enum column { FUNCTION, STACK, COMMAND, EVENT, SAMPLES, COUNT, CALLS, TIME, COLUMNS };

/* Time is written only if every count has one, since a ranking by time would lose the other rows.
 */
static void
choose_columns(const struct stack_table *table, bool *shown)
{
	shown[FUNCTION] = shown[TIME] = true;
	shown[STACK] = table->has_stacks;
	for (size_t i = 0; i < table->keys.count; i++) {
		shown[COMMAND] |=
		    table->names.keys[key_part(table->keys.keys[i], KEY_COMMAND)].length > 0;
		shown[EVENT] |=
		    table->names.keys[key_part(table->keys.keys[i], KEY_EVENT)].length > 0;
		shown[SAMPLES] |= !isnan(table->rows[i].samples);
		shown[COUNT] |= !isnan(table->rows[i].count);
		shown[CALLS] |= !isnan(table->rows[i].calls);
		shown[TIME] &= !isnan(table->rows[i].time_ns) || isnan(table->rows[i].count);
	}
}

static void
write_row(struct stack_table *table, struct writer *writer, const struct row *row,
          const bool *shown)
{
	const struct span *names = table->names.keys;

	table->text.length = 0;
	for (size_t i = row->key.length / sizeof(uint32_t); i-- > KEY_LEAF;) {
		buffer_add_span(&table->text, names[key_part(row->key, i)]);
		buffer_add_string(&table->text, i > KEY_LEAF ? ";" : "");
	}
	const struct span texts[] = {names[key_part(row->key, KEY_LEAF)], buffer_span(&table->text),
	                             names[key_part(row->key, KEY_COMMAND)],
	                             names[key_part(row->key, KEY_EVENT)]};
	const double numbers[] = {row->amounts.samples, row->amounts.count, row->amounts.calls};

	for (int column = 0; column < TIME; column++)
		if (shown[column] && column < SAMPLES)
			writer_text(writer, texts[column]);
		else if (shown[column])
			writer_exact(writer, numbers[column - SAMPLES]);
	if (shown[TIME])
		writer_real(writer, row->amounts.time_ns / 1000);
	writer_end_row(writer);
}

static void
write_table(struct job *job, struct stack_table *table)
{
	static const char *const titles[] = {"function", "stack", "command", "event",
	                                     "samples",  "count", "calls",   "time_us"};
	struct row *rows = allocate(table->keys.count, sizeof *rows);
	struct names header = {0};
	bool shown[COLUMNS] = {0};

	choose_columns(table, shown);
	for (int column = 0; column < COLUMNS; column++)
		if (shown[column])
			names_add(&header, span_of(titles[column]));
	for (size_t i = 0; i < table->keys.count; i++)
		rows[i] = (struct row){table->keys.keys[i], table->rows[i], i};
	qsort(rows, table->keys.count, sizeof *rows, compare_rows);
	struct writer *writer = filter_writer(&job->filter, &header);

	for (size_t i = 0; i < table->keys.count; i++)
		write_row(table, writer, &rows[i], shown);
	names_free(&header);
	free(rows);
}

void
stack_table_convert(struct job *job, profile_reader *read, const char *if_empty)
{
	struct stack_table table = {0};

	for (struct source *source; (source = job_next_source(job)); source_close(source)) {
		table.additions = 0;
		read(job, source, &table);
		if (table.additions == 0)
			die_at((struct place){source_place(source).file}, "%s", if_empty);
	}
	write_table(job, &table);
	map_free(&table.names);
	map_free(&table.keys);
	buffer_free(&table.text);
	free(table.rows);
}

void
reject_line(const struct job *job, struct place place, struct span line, const char *wanted)
{
	static struct tally skipped = {"bad line was skipped", "bad lines were skipped"};

	if (!job->filter.input.lenient)
		die_at(place, "\"%s\" is not %s; --lenient skips such lines",
		       excerpt(span_trim(line)).text, wanted);
	tally_add(&skipped, place, 1);
}

struct span
take_word(struct span *text)
{
	size_t length = 0;

	*text = span_trim(*text);
	while (length < text->length && (unsigned char)text->text[length] > ' ')
		length++;
	struct span word = {text->text, MAX(length, MIN(text->length, 1))};

	*text = span_after(*text, word.length);
	return word;
}
