/*
 * The events pass along an assembly line in runs.  A run is cut from the file, its events are
 * picked out on any thread, and they are then added to the trace in the file's order.  A name is
 * decoded, and an operator's inputs are parsed, only the first time that their text is seen.
 */
#include "formats/pytorch/load.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/progress.h"
#include "base/workers.h"
#include "formats/pytorch/event.h"
#include "table/keys.h"
#include "json/stream.h"

#define STEP "ProfilerStep#"

struct slot {
	struct json_run run;
	struct event *events; /* the useful ones */
	size_t count, capacity;
	const char *broken; /* the first event that is, or NULL */
};

/* An operator's or an annotation's name. */
struct name {
	const struct aten_operator *model; /* or NULL */
	uint32_t operation;                /* the one with no model */
	uint32_t step;                     /* of ProfilerStep#N, else NONE */
	bool is_collective;
};

/* The last call of an operator whose model takes the inputs of one that it calls. */
struct awaited {
	struct name name;
	size_t thread, index;
	int64_t start, end;
};

struct loader {
	struct trace_file *file;
	const char *path;
	struct json_stream stream;
	const struct aten_operators *operators;
	struct slot *slots;

	/* The keys are text as it stands in the file. */
	struct map processes, threads, streams, kernels, names, inputs;
	struct name *named;         /* numbered by `names` */
	uint32_t *input_operations; /* numbered by `inputs` */
	size_t name_capacity, input_capacity, process_capacity, thread_capacity, stream_capacity;
	size_t operation_capacity, kernel_capacity, event_capacity, interval_capacity;

	size_t last_thread;
	bool are_processes_mixed;
	struct awaited awaited;
	struct buffer key;
	struct json_document documents[4];
};

/* Names */

static struct span
keep_text(struct loader *loader, struct span text)
{
	return (struct span){arena_copy(&loader->file->texts, text), text.length};
}

static struct span
unquoted(struct span text)
{
	return text.length >= 2 && *text.text == '"' ? (struct span){text.text + 1, text.length - 2}
	                                             : text;
}

/* PyTorch does not always escape names as JSON asks, and those are taken as they stand. */
static struct span
decode_name(struct loader *loader, struct span name)
{
	if (json_parse(loader->documents, name, (struct place){0}))
		return keep_text(loader, json_text(loader->documents->root));
	return keep_text(loader, unquoted(name));
}

/* These show a device at work even in a trace that recorded only the CPU. */
static bool
needs_device(struct span name)
{
	static const char *const starts[] = {"aten::cudnn_conv", "aten::miopen_conv", "triton_poi_",
	                                     "aten::_flash_attention_", "nccl:"};

	for (size_t i = 0; i < LENGTH(starts); i++)
		if (span_starts(name, starts[i]))
			return true;
	return false;
}

static uint32_t
add_operation(struct loader *loader, struct operation operation)
{
	struct trace *trace = &loader->file->trace;

	APPEND(trace->operations, trace->operation_count, loader->operation_capacity, operation);
	return (uint32_t)trace->operation_count - 1;
}

static struct name
name_of(struct loader *loader, struct span text)
{
	size_t count = loader->names.count, number = map_add(&loader->names, text);

	if (number < count)
		return loader->named[number];
	struct span name = decode_name(loader, text);
	struct operation plain = {name, (uint32_t)loader->file->trace.operation_count,
	                          CATEGORY_UNKNOWN, COST_UNKNOWN};
	double step =
	    span_starts(name, STEP) ? number_parse_real(span_after(name, strlen(STEP))) : NAN;

	loader->file->launches_work |= needs_device(name);
	APPEND(loader->named, count, loader->name_capacity,
	       (struct name){aten_find(loader->operators, name), add_operation(loader, plain),
	                     step >= 0 && step < NONE ? (uint32_t)step : NONE,
	                     span_is(name, "record_param_comms")});
	return loader->named[number];
}

/* As in multi_tensor_apply_kernel<..., AddFunctor<float, 2>> and CatArrayBatchedCopy<float, 3>. */
static double
list_item_size_of(struct span kernel)
{
	const char *end = kernel.text + kernel.length;
	const char *opaque = span_find(kernel, span_of("OpaqueType<"));
	const char *at = span_find(kernel, span_of("CatArrayBatchedCopy"));

	if (opaque) {
		struct span size = span_between(opaque + strlen("OpaqueType<"), end);

		return number_parse_real((struct span){size.text, span_leading_digits(size)});
	}
	/* CopyFunctor's two lists can differ in type. */
	if (!at && !span_contains(kernel, "CopyFunctor<"))
		at = span_find(kernel, span_of("Functor<"));
	struct span rest = span_between(at ? at : end, end), type = {"", 0};

	span_split(&rest, '<', &type);
	return span_split(&rest, ',', &type) ? dtype_named(type)->size : NAN;
}

/* s1688 and d884 are the shapes of instructions in CUTLASS's names.  Cijk_ starts Tensile's. */
static struct kernel
describe_kernel(struct span name)
{
	return (struct kernel){
	    .name = name,
	    .is_communication = category_of_kernel(span_of(""), name) == CATEGORY_COMMUNICATION,
	    .is_within_device = span_contains(name, "DtoD") || span_contains(name, "D2D") ||
	                        span_contains(name, "DeviceToDevice"),
	    .uses_tf32 = span_contains(name, "tf32") || span_contains(name, "s1688") ||
	                 span_contains(name, "_S_MX_"),
	    .uses_fp64_matrix = span_contains(name, "d884") || span_contains(name, "tensorop_d") ||
	                        (span_contains(name, "f64") && span_contains(name, "tensor")) ||
	                        (span_starts(name, "Cijk_") && span_contains(name, "_MI16x16")),
	    .list_item_size = list_item_size_of(name),
	};
}

/* The host's events */

static uint32_t
process_of(struct loader *loader, const struct event *event)
{
	struct trace *trace = &loader->file->trace;
	size_t number = map_add(&loader->processes, event->process);

	if (number == trace->process_count)
		APPEND(trace->processes, trace->process_count, loader->process_capacity,
		       (struct process){keep_text(loader, unquoted(event->process)),
		                        .main_thread = NONE});
	loader->are_processes_mixed |= number + 1 < trace->process_count;
	return (uint32_t)number;
}

static bool
is_thread_of(struct span key, const struct event *event)
{
	return key.length == event->process.length + 1 + event->thread.length &&
	       span_equal((struct span){key.text, event->process.length}, event->process) &&
	       span_equal(span_after(key, event->process.length + 1), event->thread);
}

static struct host_thread *
thread_of(struct loader *loader, const struct event *event)
{
	struct trace *trace = &loader->file->trace;

	if (trace->thread_count && is_thread_of(loader->threads.keys[loader->last_thread], event))
		return &trace->threads[loader->last_thread];
	uint32_t process = process_of(loader, event);

	loader->last_thread =
	    map_add(&loader->threads, KEY_JOIN(&loader->key, event->process, event->thread));
	if (loader->last_thread == trace->thread_count)
		APPEND(trace->threads, trace->thread_count, loader->thread_capacity,
		       (struct host_thread){.process = process});
	if (span_equal(unquoted(event->process), unquoted(event->thread)))
		trace->processes[process].main_thread = (uint32_t)loader->last_thread;
	return &trace->threads[loader->last_thread];
}

static const struct json *
parse_array(struct json_document *document, struct span text)
{
	return text.length && json_parse(document, text, (struct place){0}) ? document->root : NULL;
}

static uint32_t
modelled_operation(struct loader *loader, struct name name, const struct event *event)
{
	struct event_inputs texts = event_inputs(event);
	size_t count = loader->inputs.count;
	size_t number = map_add(&loader->inputs,
	                        KEY_JOIN(&loader->key, BYTES_OF(name.operation), texts.dimensions,
	                                 texts.types, texts.strides, texts.values));

	if (number < count)
		return loader->input_operations[number];
	struct operation operation = loader->file->trace.operations[name.operation];

	aten_model(&operation, name.model,
	           (struct inputs){parse_array(&loader->documents[0], texts.dimensions),
	                           parse_array(&loader->documents[1], texts.types),
	                           parse_array(&loader->documents[2], texts.strides),
	                           parse_array(&loader->documents[3], texts.values)});
	loader->file->lacks_values |= texts.dimensions.length && !texts.values.length &&
	                              !cost_is_known(&operation.cost) &&
	                              (name.model->category == CATEGORY_CONVOLUTION ||
	                               name.model->category == CATEGORY_ATTENTION);
	APPEND(loader->input_operations, count, loader->input_capacity,
	       operation.category ? add_operation(loader, operation) : name.operation);
	return loader->input_operations[number];
}

static const struct collective *
collective_of(struct loader *loader, const struct event *event)
{
	struct span name = event_argument(event, "\"Collective name\"");

	if (name.length == 0)
		return NULL;
	struct collective *collective = arena_allocate(&loader->file->texts, sizeof *collective);
	double size = dtype_named(unquoted(event_argument(event, "\"dtype\"")))->size;

	*collective = (struct collective){
	    keep_text(loader, unquoted(name)),
	    size * number_parse_real(event_argument(event, "\"In msg nelems\"")),
	    size * number_parse_real(event_argument(event, "\"Out msg nelems\"")),
	    number_parse_real(event_argument(event, "\"Group size\"")),
	};
	return collective;
}

static void
add_range(struct ranges *ranges, const struct event *event, uint32_t operation)
{
	APPEND(ranges->items, ranges->count, ranges->capacity,
	       (struct range){event->start, event->start + event->duration, operation,
	                      (uint32_t)ranges->count});
}

/* The last such inner call is the one that counts. */
static void
lend_inputs(struct loader *loader, struct name name, const struct event *event)
{
	struct trace *trace = &loader->file->trace;
	const struct awaited *outer = &loader->awaited;
	struct span own = trace->operations[name.operation].name;

	if (outer->thread == loader->last_thread && span_starts(own, "aten::") &&
	    span_equal(span_after(own, strlen("aten::")), outer->name.model->inner))
		trace->threads[outer->thread].operators.items[outer->index].operation =
		    modelled_operation(loader, outer->name, event);
}

static uint32_t
operation_of(struct loader *loader, struct name name, const struct event *event)
{
	struct trace *trace = &loader->file->trace;

	if (!loader->file->has_shapes)
		loader->file->has_shapes = event_inputs(event).dimensions.length > 0;
	if (event->start < loader->awaited.end && event->start >= loader->awaited.start)
		lend_inputs(loader, name, event);
	if (name.is_collective) {
		struct operation operation = trace->operations[name.operation];

		operation.collective = collective_of(loader, event);
		return operation.collective ? add_operation(loader, operation) : name.operation;
	}
	if (name.model && name.model->inner.length == 0)
		return modelled_operation(loader, name, event);
	if (name.model)
		loader->awaited = (struct awaited){
		    name, loader->last_thread, trace->threads[loader->last_thread].operators.count,
		    event->start, event->start + event->duration};
	return name.operation;
}

/* Before 2022, a step was an operator. */
static void
add_host_range(struct loader *loader, const struct event *event)
{
	struct host_thread *thread = thread_of(loader, event);
	struct name name = name_of(loader, event->name);

	if (name.step != NONE)
		add_range(&loader->file->trace.processes[thread->process].steps, event, name.step);
	else if (event->kind == EVENT_ANNOTATION)
		add_range(&thread->annotations, event, name.operation);
	else
		add_range(&thread->operators, event, operation_of(loader, name, event));
}

/* Only CUDA and HIP are known to give a device event for every launch. */
static void
add_launch(struct loader *loader, const struct event *event)
{
	struct host_thread *thread = thread_of(loader, event);
	bool launches = span_contains(event->name, "Launch") && !span_contains(event->name, "Host");
	bool is_certain = span_starts(event->name, "\"cu") || span_starts(event->name, "\"hip");

	loader->file->launches_work |= launches;
	loader->file->trace.processes[thread->process].has_launches |= launches;
	if (event->correlation != EVENT_ABSENT)
		APPEND(thread->launches, thread->launch_count, thread->launch_capacity,
		       (struct runtime_call){event->start, event->correlation,
		                             launches && is_certain});
}

/* The device's events */

/* Where an event names no device, as on MTIA, its pid is the device. */
static uint32_t
stream_of(struct loader *loader, const struct event *event)
{
	struct trace *trace = &loader->file->trace;
	uint32_t process = trace->thread_count ? trace->threads[loader->last_thread].process : NONE;
	size_t number = map_add(&loader->streams,
	                        KEY_JOIN(&loader->key, BYTES_OF(process), BYTES_OF(event->device),
	                                 BYTES_OF(event->stream), event->process, event->thread));

	if (number == trace->stream_count) {
		struct stream stream = {event->device, event->stream, process};
		double pid = number_parse_real(unquoted(event->process));

		if (stream.device == EVENT_ABSENT && pid >= 0 && pid < INT32_MAX)
			stream.device = (int64_t)pid;
		if (process != NONE)
			trace->processes[process].has_events = true;
		APPEND(trace->streams, trace->stream_count, loader->stream_capacity, stream);
	}
	return (uint32_t)number;
}

static void
add_device_event(struct loader *loader, const struct event *event)
{
	struct trace *trace = &loader->file->trace;
	struct device_event kept = {
	    .correlation = event->correlation,
	    .kernel = (uint32_t)map_add(&loader->kernels, event->name),
	    .stream = stream_of(loader, event),
	    .activity = event->kind == EVENT_KERNEL ? ACTIVITY_KERNEL
	                : event->kind == EVENT_COPY ? ACTIVITY_COPY
	                                            : ACTIVITY_FILL,
	};
	struct interval interval = {event->start, event->start + event->duration};
	size_t count = trace->event_count;

	if (kept.kernel == trace->kernel_count)
		APPEND(trace->kernels, trace->kernel_count, loader->kernel_capacity,
		       describe_kernel(decode_name(loader, event->name)));
	if (kept.activity != ACTIVITY_KERNEL) {
		kept.bytes = MAX(event->bytes, 0);
		interval.work = kept.activity == ACTIVITY_COPY ? WORK_COPY : WORK_COMPUTE;
	} else if (trace->kernels[kept.kernel].is_communication) {
		kept.collective = collective_of(loader, event);
		interval.work = WORK_COMMUNICATION;
	}
	APPEND(trace->intervals, count, loader->interval_capacity, interval);
	APPEND(trace->events, trace->event_count, loader->event_capacity, kept);
}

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
	for (const struct event *event = slot->events; event < slot->events + slot->count;
	     event++) {
		if (event->start == EVENT_ABSENT || event->duration == EVENT_ABSENT)
			loader->file->untimed++;
		else if (event->kind <= EVENT_ANNOTATION)
			add_host_range(loader, event);
		else if (event->kind == EVENT_LAUNCH)
			add_launch(loader, event);
		else
			add_device_event(loader, event);
	}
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

static void
load_devices(struct loader *loader)
{
	struct trace_file *file = loader->file;
	struct place place = json_stream_place(&loader->stream);
	struct span text;

	if (!json_stream_take(&loader->stream, &text))
		return;
	const struct json *devices = json_require(loader->documents, text, place);

	JSON_EACH (device, devices)
		APPEND(file->devices, file->device_count, file->device_capacity,
		       (struct device){number_value(json_number(json_member(device, "id"))),
		                       keep_text(loader, json_text(json_member(device, "name")))});
}

/* The next value, if it is a whole number that is not negative; else 0. */
static int64_t
take_whole(struct json_stream *stream)
{
	struct span text = {"", 0};

	json_stream_take(stream, &text);
	struct number number = number_parse(text, STYLE_POINT);

	return number.kind == NUMBER_INTEGER ? MAX(number.integer, 0) : 0;
}

static void
load_rank(struct loader *loader)
{
	for (struct span key, text; json_stream_next_key(&loader->stream, &key);) {
		if (!span_is(key, "rank"))
			json_stream_skip(&loader->stream);
		else if (json_stream_take(&loader->stream, &text))
			loader->file->rank = decode_name(loader, text);
	}
}

static void
finish_loader(struct loader *loader)
{
	struct trace *trace = &loader->file->trace;
	struct map *maps[] = {&loader->processes, &loader->threads, &loader->streams,
	                      &loader->kernels,   &loader->names,   &loader->inputs};

	trace->is_in_blocks = !loader->are_processes_mixed;
	for (size_t i = 0; i < trace->process_count; i++)
		if (trace->processes[i].has_launches && !trace->processes[i].has_events)
			trace->is_in_blocks = false;
	for (size_t i = 0; i < LENGTH(maps); i++)
		map_free(maps[i]);
	free(loader->named);
	free(loader->input_operations);
	buffer_free(&loader->key);
	for (size_t i = 0; i < LENGTH(loader->documents); i++)
		json_free(&loader->documents[i]);
}

void
trace_file_load(struct trace_file *file, struct source *source,
                const struct aten_operators *operators, int threads)
{
	struct loader loader = {
	    file, source_place(source).file, {source, .trusts_indentation = true}, operators};

	if (!json_stream_enter(&loader.stream, '{'))
		die_at(source_place(source), "a PyTorch trace is a JSON object, and this is none");
	for (struct span key; json_stream_next_key(&loader.stream, &key);) {
		if (span_is(key, "deviceProperties"))
			load_devices(&loader);
		else if (span_is(key, "baseTimeNanoseconds"))
			file->base_time = take_whole(&loader.stream);
		else if (span_is(key, "distributedInfo") && json_stream_enter(&loader.stream, '{'))
			load_rank(&loader);
		else if (span_is(key, "traceEvents") && json_stream_enter(&loader.stream, '['))
			load_events(&loader, threads);
		else
			json_stream_skip(&loader.stream);
	}
	json_stream_finish(&loader.stream);
	finish_loader(&loader);
}

void
trace_file_free(struct trace_file *file)
{
	struct trace *trace = &file->trace;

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
	free(file->devices);
	arena_free(&file->texts);
}
