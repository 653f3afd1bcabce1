/*
 * The events pass along an assembly line in runs.  A run is cut from the file, its events are
 * picked out on any thread, and they are then added to the trace in the file's order.
 */
#include "formats/pytorch/load.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/progress.h"
#include "base/workers.h"
#include "formats/cells.h"
#include "json/stream.h"

struct slot {
	struct json_run run;
	struct event *events; /* the useful ones */
	size_t count, capacity;
	const char *broken; /* the text of the first broken event, or NULL */
};

struct loader {
	struct trace *trace;
	const char *path;
	struct json_stream stream;
	struct builder *builder;
	struct slot *slots;
	struct json_document document;
};

/* The assembly line */

static bool
cut_run(void *context, size_t index)
{
	struct loader *loader = context;
	double done, total;

	source_progress(loader->stream.source, &done, &total);
	progress_show("reading the trace", done / 1e6, total / 1e6, "MB");
	return json_stream_next_run(&loader->stream, &loader->slots[index].run);
}

static void
pick_events(void *context, size_t index, int worker)
{
	struct slot *slot = &((struct loader *)context)->slots[index];
	const struct json_run *run = &slot->run;

	(void)worker;
	slot->events = reserve(slot->events, &slot->capacity, run->count + 1, sizeof *slot->events);
	slot->count = 0;
	for (size_t i = 0; i < run->count && !slot->broken; i++) {
		struct span text = {run->text.text + run->items[i].start, run->items[i].length};
		enum event_kind kind = event_read(&slot->events[slot->count], text);

		if (kind == EVENT_BROKEN)
			slot->broken = text.text;
		slot->count += kind > EVENT_BROKEN;
	}
}

static void
add_events(void *context, size_t index)
{
	struct loader *loader = context;
	const struct slot *slot = &loader->slots[index];

	if (slot->broken) {
		size_t lines = span_count(span_between(slot->run.text.text, slot->broken), '\n');

		die_at((struct place){loader->path, slot->run.first_line + (int64_t)lines},
		       "the event that starts here is no valid JSON object; mend or remove it");
	}
	builder_add(loader->builder, slot->events, slot->count);
}

static void
load_events(struct loader *loader, int threads)
{
	size_t count = workers_slot_count(threads);

	loader->slots = allocate(count, sizeof *loader->slots);
	workers_run_line(threads,
	                 &(struct assembly_line){cut_run, pick_events, add_events, loader});
	progress_clear();
	for (size_t i = 0; i < count; i++) {
		json_run_free(&loader->slots[i].run);
		free(loader->slots[i].events);
	}
	free(loader->slots);
}

/* The whole file */

static struct span
kept_text(const struct loader *loader, const struct json *scalar)
{
	return span_of(arena_copy(&loader->trace->texts, json_text(scalar)));
}

static void
load_devices(struct loader *loader)
{
	struct trace *trace = loader->trace;
	const struct json *devices = json_stream_parse(&loader->stream, &loader->document);

	JSON_EACH (device, devices) {
		struct span name = kept_text(loader, json_member(device, "name"));
		bool is_alike =
		    device == json_first(devices) || span_equal(name, trace->common_name);

		trace->common_name = is_alike ? name : span_of("");
		id_map_set(&trace->devices, index_of(json_text(json_member(device, "id"))), name,
		           0);
	}
}

/* The next value, if it is a whole number that is not negative; else 0. */
static int64_t
take_whole(struct json_stream *stream)
{
	struct span text;
	int64_t whole = json_stream_take(stream, &text) ? index_of(text) : 0;

	return MAX(whole, 0);
}

static void
load_rank(struct loader *loader)
{
	struct json_stream *stream = &loader->stream;

	for (struct span key; json_stream_next_key(stream, &key);)
		if (span_is(key, "rank"))
			loader->trace->rank =
			    kept_text(loader, json_stream_parse(stream, &loader->document));
		else
			json_stream_skip(stream);
}

static void
load_members(struct loader *loader, int threads)
{
	for (struct span key; json_stream_next_key(&loader->stream, &key);) {
		if (span_is(key, "deviceProperties"))
			load_devices(loader);
		else if (span_is(key, "baseTimeNanoseconds"))
			loader->trace->base_time = take_whole(&loader->stream);
		else if (span_is(key, "distributedInfo") && json_stream_enter(&loader->stream, '{'))
			load_rank(loader);
		else if (span_is(key, "traceEvents") && json_stream_enter(&loader->stream, '['))
			load_events(loader, threads);
		else
			json_stream_skip(&loader->stream);
	}
}

void
trace_load(struct trace *trace, struct source *source, const struct aten_operators *operators,
           int threads)
{
	struct loader loader = {trace,
	                        source_place(source).file,
	                        {source, .trusts_indentation = true},
	                        builder_start(trace, operators)};

	trace->common_name = span_of("");
	if (json_stream_enter(&loader.stream, '{'))
		load_members(&loader, threads);
	else if (json_stream_enter(&loader.stream, '['))
		load_events(&loader, threads);
	else
		die_at(source_place(source), "a PyTorch trace is a JSON object, and this is none");
	json_stream_finish(&loader.stream);
	builder_finish(loader.builder);
	json_free(&loader.document);
}

void
trace_free(struct trace *trace)
{
	for (size_t i = 0; i < trace->thread_count; i++) {
		free(trace->threads[i].operators.items);
		free(trace->threads[i].annotations.items);
		free(trace->threads[i].launches);
	}
	for (size_t i = 0; i < trace->process_count; i++)
		free(trace->processes[i].steps.items);
	free(trace->processes);
	free(trace->threads);
	free(trace->operations);
	free(trace->kernels);
	free(trace->streams);
	free(trace->events);
	free(trace->intervals);
	id_map_free(&trace->devices);
	arena_free(&trace->texts);
}
