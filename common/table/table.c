/* A table is its files in turn.  Each is filled, worked on and drained a batch at a time. */
#include "table/table.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/progress.h"
#include "base/workers.h"
#include "table/read/json/scan.h"
#include "table/read/open.h"
#include "table/read/readable.h"
#include "table/read/scan.h"

/* A file gets threads only once it has run past this. */
enum { SMALL_INPUT = 3 * USUAL_CHUNK };

struct slot {
	struct batch batch;
	struct batch_reader reader;
	void *state;
};

struct table {
	struct table_options options;
	struct names paths, file_names;
	struct source **sources; /* those that are open, by file */
	size_t current;
	struct input input;
	bool is_second_pass, has_rows, has_left_out, at_fault, is_in_file;

	struct names header, units;
	struct place place;
	struct batch_end end;
	bool skips_damage;  /* under --lenient with several files */
	const char *damage; /* what ended the present file early */
	int64_t damage_line;
	struct slot pulled; /* table_next's */
	bool is_peeked;     /* so the chunk in `pulled` comes again */

	void (*select)(const void *context, struct batch *batch);
	void *selection;
};

struct run {
	struct table *table;
	const struct table_job *job;
	struct slot *slots;
};

static struct source *
source_of(struct table *table, size_t file)
{
	if (!table->sources[file]) {
		table->sources[file] = source_open(table->paths.items[file]);
		if (table->options.rewindable)
			source_allow_rewind(table->sources[file]);
	}
	if (file == table->file_names.count)
		names_add(&table->file_names, span_of(source_place(table->sources[file]).file));
	return table->sources[file];
}

static void
open_file(struct table *table, size_t file)
{
	struct input *input = &table->input;
	struct source *source = source_of(table, file);

	input_close(input);
	*input = (struct input){&table->options,
	                        source,
	                        {table->file_names.items[file]},
	                        .is_first = file == 0,
	                        .is_second_pass = table->is_second_pass};
	table->current = file;
	table->is_in_file = table->at_fault = false;
	table->end = (struct batch_end){0};
	input_open(input);
	if (table->header.count) {
		input_match(input, &table->header, &table->units, table->place);
		return;
	}
	for (size_t i = 0; i < input->header.count; i++)
		names_add(&table->header, span_of(input->header.items[i]));
	for (size_t i = 0; i < input->units.count; i++)
		names_add(&table->units, span_of(input->units.items[i]));
	table->place = input->place;
}

static void
check_last_line(const struct input *input)
{
	struct place last = {input->place.file, source_place(input->source).line - 1};
	bool is_unended = source_lacked_newline(input->source);

	if (is_unended && input->options->need_final_newline)
		die_at(last,
		       "the last line has no newline, so the file may have been cut short; make it "
		       "again");
	if (input->is_second_pass || input->options->profiler_export)
		return;
	if (is_unended && input->kind == INPUT_DELIMITED && !input->grammar.framed &&
	    input->header.count > 1)
		warning_at(last,
		           "the last line has no end, as when a job is killed while it writes; "
		           "check that its last cell is whole");
}

/* Ends the present file, and returns whether there is another. */
static bool
next_file(struct table *table)
{
	if (!table->damage)
		check_last_line(&table->input);
	else if (!table->is_second_pass)
		warning_at((struct place){table->input.place.file, table->damage_line},
		           "the rest of this file is skipped: %s", table->damage);
	table->damage = NULL;
	table->end = (struct batch_end){0};
	if (table->current + 1 == table->paths.count)
		return false;
	/* A file that can be opened again is closed, since thousands may be named. */
	if (!table->options.rewindable ||
	    (table->current > 0 && source_is_file(table->sources[table->current]) &&
	     strcmp(table->paths.items[table->current], "-") != 0)) {
		source_close(table->sources[table->current]);
		table->sources[table->current] = NULL;
	}
	open_file(table, table->current + 1);
	return true;
}

struct table *
table_open_from(const struct names *paths, struct source *first,
                const struct table_options *options)
{
	struct table *table = allocate(1, sizeof *table);

	table->options = *options;
	if (options->profiler_export)
		table->options.refuse = NULL;
	for (size_t i = 0; i < MAX(paths->count, 1); i++)
		names_add(&table->paths, span_of(paths->count ? paths->items[i] : "-"));
	if ((table->skips_damage = options->lenient && paths->count > 1) && !first)
		readable_keep(&table->paths, &table->options);
	table->sources = allocate(table->paths.count, sizeof *table->sources);
	table->sources[0] = first;
	open_file(table, 0);
	return table;
}

struct table *
table_open(const struct names *paths, const struct table_options *options)
{
	return table_open_from(paths, NULL, options);
}

struct table *
table_from_source(struct source *source, const struct table_options *options)
{
	return table_open_from(&(struct names){0}, source, options);
}

static void
free_slot(struct slot *slot)
{
	reader_free(&slot->reader);
	buffer_free(&slot->batch.out.text);
	free(slot->state);
}

void
table_close(struct table *table)
{
	for (size_t i = 0; i < table->paths.count; i++)
		if (table->sources[i])
			source_close(table->sources[i]);
	input_close(&table->input);
	free_slot(&table->pulled);
	names_free(&table->paths);
	names_free(&table->file_names);
	names_free(&table->header);
	names_free(&table->units);
	free(table->selection);
	free(table->sources);
	free(table);
}

void
table_rewind(struct table *table)
{
	for (size_t i = 0; i < table->file_names.count; i++)
		if (table->sources[i])
			source_rewind(table->sources[i]);
	table->is_second_pass = true;
	open_file(table, 0);
}

const struct names *
table_header(const struct table *table)
{
	return &table->header;
}

struct place
table_place(const struct table *table)
{
	return table->place;
}

struct span
table_unit(const struct table *table, int column)
{
	return span_of(table->units.count ? table->units.items[column] : "");
}

struct span
table_sample_cell(struct table *table, int column)
{
	return input_first_cell(&table->input, (size_t)column, true);
}

struct span
table_first_cell(struct table *table, int column)
{
	return input_first_cell(&table->input, (size_t)column, false);
}

int
table_find(const struct table *table, const char *name)
{
	return columns_find(&table->header, name, table->place);
}

int
table_require(const struct table *table, const char *name)
{
	return columns_require(&table->header, name, table->place);
}

void
table_require_rows(const struct table *table)
{
	if (!table->has_rows)
		die_at(table->place, table->has_left_out
		                         ? "no row is a measurement: each is a failed or skipped "
		                           "run, or a statistic of other rows"
		                         : "there is a header, but there are no rows");
}

void
table_set_selector(struct table *table, void (*select)(const void *context, struct batch *batch),
                   void *context)
{
	free(table->selection);
	table->select = select;
	table->selection = context;
}

static void
show_progress(const struct table *table)
{
	double done, total;

	source_progress(table->input.source, &done, &total);
	progress_show(table->input.place.file, done / 1e6, total / 1e6, "MB");
}

static bool
fill_slot(struct table *table, struct slot *slot, bool live)
{
	struct batch_reader *reader = &slot->reader;

	if (table->is_peeked) {
		struct chunk spare = reader->chunk;

		reader->chunk = table->pulled.reader.chunk;
		table->pulled.reader.chunk = spare;
		table->is_peeked = table->is_in_file = false;
	} else if (table->at_fault || !chunk_fill(&reader->chunk, &table->input, live)) {
		return false;
	}
	table->at_fault |= reader->chunk.fault != NULL;
	if (reader->chunk.fault && table->skips_damage) {
		table->damage = reader->chunk.fault;
		table->damage_line = reader->chunk.first_line + (int64_t)reader->chunk.lines;
		reader->chunk.fault = NULL;
	}
	reader->input = &table->input;
	slot->batch.starts_file = !table->is_in_file;
	table->is_in_file = true;
	if (!reader->indexer)
		reader->indexer = index_choose();
	show_progress(table);
	return true;
}

static void
scan_slot(const struct table *table, struct slot *slot)
{
	struct batch_reader *reader = &slot->reader;
	struct batch *batch = &slot->batch;

	scan_chunk(reader);
	batch->rows = batch->good_rows = reader->rows;
	batch->columns = reader->columns;
	batch->text = reader->text.text;
	batch->starts = reader->starts;
	batch->plain = reader->plain;
	batch->reader = reader;
	batch->marks = NULL;
	if (table->select && batch->rows)
		table->select(table->selection, batch);
}

/* Blank lines at the end of a file are not worth a word, so they count once a row follows them. */
static void
join_edges(struct batch_end *end, struct batch_reader *reader)
{
	struct batch_end own = reader->end;

	if (end->short_line && reader->opening_header) {
		reader_fail_second_table(reader, reader->opening_header, end->short_line);
		reader->rows = 0;
	}
	if (reader->rows == 0) {
		end->blank_line = end->blank_count ? end->blank_line : own.blank_line;
		end->blank_count += own.blank_count;
		return;
	}
	if (!reader->input->is_second_pass && !reader->input->extract.text)
		tally_add(&reader_blank_rows,
		          (struct place){reader->input->place.file, end->blank_line},
		          end->blank_count);
	*end = own;
}

static void
join_slot(struct table *table, struct slot *slot)
{
	join_edges(&table->end, &slot->reader);
	if (slot->reader.rows == 0)
		slot->batch.rows = slot->batch.good_rows = 0;
	table->has_rows |= slot->batch.rows > 0;
	table->has_left_out |= slot->batch.rows < slot->reader.rows;
}

struct batch *
table_next(struct table *table)
{
	struct slot *slot = &table->pulled;

	deferred_show(&slot->reader.messages);
	while (!fill_slot(table, slot, false))
		if (!next_file(table))
			return NULL;
	scan_slot(table, slot);
	join_slot(table, slot);
	return &slot->batch;
}

const struct batch *
table_peek(struct table *table)
{
	struct slot *slot = &table->pulled;

	if (!fill_slot(table, slot, false))
		return NULL;
	scan_slot(table, slot);
	deferred_free(&slot->reader.messages);
	slot->reader.messages = (struct deferred_messages){0};
	table->is_peeked = true;
	return &slot->batch;
}

static bool
fill(void *context, size_t slot)
{
	struct run *run = context;

	return fill_slot(run->table, &run->slots[slot], run->job->live);
}

static void
work(void *context, size_t index, int worker)
{
	const struct run *run = context;
	const struct table_job *job = run->job;
	struct slot *slot = &run->slots[index];

	if (!slot->state)
		slot->state = allocate(1, MAX(job->state_size, 1));
	if (job->writer)
		writer_start_part(&slot->batch.out, job->writer);
	slot->batch.worker = worker;
	scan_slot(run->table, slot);
	if (job->work)
		job->work(job->context, &slot->batch, slot->state);
}

static void
drain(void *context, size_t index)
{
	const struct run *run = context;
	const struct table_job *job = run->job;
	struct slot *slot = &run->slots[index];
	struct batch *batch = &slot->batch;

	join_slot(run->table, slot);
	if (job->collect && !slot->reader.tool_failed)
		job->collect(job->context, batch, slot->state);
	if (job->writer)
		writer_send_part(job->writer, &batch->out,
		                 slot->reader.tool_failed ? batch->good_rows : SIZE_MAX);
	deferred_show(&slot->reader.messages);
}

/* Threads also wait for the decimal marks to be settled, since all of them read those. */
static void
run_file(struct run *run, int threads)
{
	for (size_t done = 0; done < SMALL_INPUT || run->table->input.lines_to_vote;) {
		if (!fill(run, 0))
			return;
		done += run->slots[0].reader.chunk.text.length;
		work(run, 0, 0);
		drain(run, 0);
	}
	workers_run_line(threads, &(struct assembly_line){fill, work, drain, run});
}

void
table_run(struct table *table, const struct table_job *job)
{
	int threads = (int)MAX(table->options.threads, 1);
	size_t count = workers_slot_count(threads);
	struct run run = {table, job, allocate(count, sizeof *run.slots)};

	do
		run_file(&run, threads);
	while (next_file(table));
	for (size_t i = 0; i < count; i++) {
		if (job->release && run.slots[i].state)
			job->release(run.slots[i].state);
		free_slot(&run.slots[i]);
	}
	free(run.slots);
}

bool
table_is_json(const struct table *table)
{
	return table->input.kind == INPUT_JSON;
}

static bool
take_record(struct table *table, struct span *text, struct place *place)
{
	struct input *input = &table->input;

	do {
		if (input->kind != INPUT_JSON)
			die_at(input->place, "this is not JSON, but %s is", table->place.file);
		if (records_next(&input->records, text)) {
			*place =
			    (struct place){input->place.file, source_place(input->source).line};
			return true;
		}
		json_stream_finish(&input->records.stream);
	} while (next_file(table));
	return false;
}

const struct json *
table_next_record(struct table *table, struct json_document *document)
{
	struct batch_reader *reader = &table->pulled.reader;
	struct span text;
	struct place place;

	reader->input = &table->input;
	while (take_record(table, &text, &place)) {
		if (place.line % 1024 == 0)
			show_progress(table);
		if (scan_parse_record(reader, document, text, place)) {
			table->has_rows = true;
			return document->root;
		}
		deferred_show(&reader->messages);
	}
	return NULL;
}
