/* A name is decoded, and an operator's inputs are parsed, only when they are first seen. */
#include "formats/pytorch/load.h"

#include <stdlib.h>

#include "base/memory.h"
#include "formats/cells.h"
#include "table/keys.h"

/* An operator's or an annotation's name. */
struct name {
	const struct aten_operator *model; /* or NULL */
	uint32_t operation;                /* its operation with no model */
	uint32_t step;                     /* of ProfilerStep#N, else NONE */
	bool is_collective, is_gradient;
};

/* The latest call of an operator whose model needs the inputs of an operator that it calls. */
struct outer_call {
	struct name name;
	size_t thread, index;
	int64_t start, end;
};

struct builder {
	struct trace *trace;
	const struct aten_operators *operators;

	/* The keys are text as it stands in the file. */
	struct map processes, threads, streams, kernels, names, inputs;
	struct name *named;         /* numbered by `names` */
	uint32_t *input_operations; /* numbered by `inputs` */
	size_t name_capacity, input_capacity, process_capacity, thread_capacity, stream_capacity;
	size_t operation_capacity, kernel_capacity, event_capacity, interval_capacity;

	size_t last_thread;
	bool are_processes_mixed;
	struct outer_call outer;
	struct buffer key;
	struct json_document documents[4];
};

/* Names */

static struct span
keep_text(struct builder *builder, struct span text)
{
	return (struct span){arena_copy(&builder->trace->texts, text), text.length};
}

/* PyTorch does not always escape names as JSON asks, and those are taken as they stand. */
static struct span
decode_name(struct builder *builder, struct span name)
{
	if (json_parse(builder->documents, name, (struct place){0}))
		return keep_text(builder, json_text(builder->documents->root));
	return keep_text(builder, without_quotes(name));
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
add_operation(struct builder *builder, struct operation operation)
{
	struct trace *trace = builder->trace;

	APPEND(trace->operations, trace->operation_count, builder->operation_capacity, operation);
	return (uint32_t)trace->operation_count - 1;
}

static struct name
name_of(struct builder *builder, struct span text)
{
	size_t count = builder->names.count, number = map_add(&builder->names, text);

	if (number < count)
		return builder->named[number];
	struct span name = decode_name(builder, text);
	struct operation plain = {name, (uint32_t)builder->trace->operation_count, CATEGORY_UNKNOWN,
	                          COST_UNKNOWN};
	int64_t step = step_of_name(name);

	builder->trace->launches_work |= needs_device(name);
	APPEND(builder->named, count, builder->name_capacity,
	       (struct name){aten_find(builder->operators, name), add_operation(builder, plain),
	                     step >= 0 && step < NONE ? (uint32_t)step : NONE,
	                     span_is(name, "record_param_comms"),
	                     span_is(name, "torch::autograd::AccumulateGrad")});
	return builder->named[number];
}

/* As in multi_tensor_apply_kernel<..., AddFunctor<float, 2>> and CatArrayBatchedCopy<float, 3>. */
static double
list_item_size_of(struct span kernel)
{
	struct span size = after_mark(kernel, "OpaqueType<"), type;
	struct span rest = after_mark(kernel, "CatArrayBatchedCopy");

	if (size.text)
		return number_parse_real((struct span){size.text, span_leading_digits(size)});
	if (rest.text)
		rest = after_mark(rest, "<");
	else if (!span_contains(kernel, "CopyFunctor<")) /* whose two lists can differ in type */
		rest = after_mark(kernel, "Functor<");
	return span_split(&rest, ',', &type) ? dtype_named(type)->size : NAN;
}

/* After their traits, these kernels of FlashAttention have the flags Is_dropout and Is_causal. */
static double
unmasked_share_of(struct span kernel)
{
	if (!span_contains(kernel, "flash_fwd_kernel<") &&
	    !span_contains(kernel, "flash_bwd_dq_dk_dv_loop_seqk_parallel_kernel<"))
		return NAN;
	if (span_contains(kernel, ">, false, true,") || span_contains(kernel, ">, true, true,"))
		return 0.5;
	if (span_contains(kernel, ">, false, false,") || span_contains(kernel, ">, true, false,"))
		return 1;
	return NAN;
}

/* s1688 and d884 are the shapes of instructions in CUTLASS's names.  Cijk_ starts Tensile's. */
static struct kernel
describe_kernel(struct span name)
{
	return (struct kernel){
	    .name = name,
	    .is_communication = category_of_kernel(span_of(""), name) == CATEGORY_COMMUNICATION,
	    .activity = activity_of_name(name),
	    .is_within_device = copy_is_within_device(name),
	    .has_chunks = span_contains(name, "multi_tensor_apply_kernel"),
	    .uses_tf32 = span_contains(name, "tf32") || span_contains(name, "s1688") ||
	                 span_contains(name, "_S_MX_"),
	    .uses_fp64_matrix = span_contains(name, "d884") || span_contains(name, "tensorop_d") ||
	                        (span_contains(name, "f64") && span_contains(name, "tensor")) ||
	                        (span_starts(name, "Cijk_") && span_contains(name, "_MI16x16")),
	    .list_item_size = list_item_size_of(name),
	    .unmasked_share = unmasked_share_of(name),
	};
}

/* The host's events */

static uint32_t
process_of(struct builder *builder, const struct event *event)
{
	struct trace *trace = builder->trace;
	size_t number = map_add(&builder->processes, event->process);

	if (number == trace->process_count)
		APPEND(trace->processes, trace->process_count, builder->process_capacity,
		       (struct process){keep_text(builder, without_quotes(event->process)),
		                        .main_thread = NONE});
	builder->are_processes_mixed |= number + 1 < trace->process_count;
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
thread_of(struct builder *builder, const struct event *event)
{
	struct trace *trace = builder->trace;

	if (trace->thread_count && is_thread_of(builder->threads.keys[builder->last_thread], event))
		return &trace->threads[builder->last_thread];
	uint32_t process = process_of(builder, event);

	builder->last_thread =
	    map_add(&builder->threads, KEY_JOIN(&builder->key, event->process, event->thread));
	if (builder->last_thread == trace->thread_count)
		APPEND(trace->threads, trace->thread_count, builder->thread_capacity,
		       (struct host_thread){.process = process});
	if (span_equal(without_quotes(event->process), without_quotes(event->thread)))
		trace->processes[process].main_thread = (uint32_t)builder->last_thread;
	return &trace->threads[builder->last_thread];
}

static const struct json *
parse_array(struct json_document *document, struct span text)
{
	return text.length && json_parse(document, text, (struct place){0}) ? document->root : NULL;
}

static uint32_t
modelled_operation(struct builder *builder, struct name name, const struct event *event)
{
	struct event_inputs texts = event_inputs(event);
	size_t count = builder->inputs.count;
	size_t number = map_add(&builder->inputs,
	                        KEY_JOIN(&builder->key, BYTES_OF(name.operation), texts.dimensions,
	                                 texts.types, texts.strides, texts.values));

	if (number < count)
		return builder->input_operations[number];
	struct operation operation = builder->trace->operations[name.operation];

	aten_model(&operation, name.model,
	           (struct inputs){parse_array(&builder->documents[0], texts.dimensions),
	                           parse_array(&builder->documents[1], texts.types),
	                           parse_array(&builder->documents[2], texts.strides),
	                           parse_array(&builder->documents[3], texts.values)});
	builder->trace->lacks_values |= texts.dimensions.length && !texts.values.length &&
	                                !cost_is_known(&operation.cost) &&
	                                (name.model->category == CATEGORY_CONVOLUTION ||
	                                 name.model->category == CATEGORY_ATTENTION);
	APPEND(builder->input_operations, count, builder->input_capacity,
	       operation.category ? add_operation(builder, operation) : name.operation);
	return builder->input_operations[number];
}

static const struct collective *
collective_of(struct builder *builder, const struct event *event)
{
	struct span name = event_argument(event, "\"Collective name\"");

	if (name.length == 0)
		return NULL;
	struct collective *collective = arena_allocate(&builder->trace->texts, sizeof *collective);
	double size = dtype_named(without_quotes(event_argument(event, "\"dtype\"")))->size;

	*collective = (struct collective){
	    keep_text(builder, without_quotes(name)),
	    size * number_parse_real(event_argument(event, "\"In msg nelems\"")),
	    size * number_parse_real(event_argument(event, "\"Out msg nelems\"")),
	    number_parse_real(event_argument(event, "\"Group size\"")),
	};
	return collective;
}

static void
add_gradient(struct builder *builder, const struct event *event)
{
	struct event_inputs texts = event_inputs(event);
	struct inputs inputs = {parse_array(&builder->documents[0], texts.dimensions),
	                        parse_array(&builder->documents[1], texts.types)};
	struct input tensor = input_at(&inputs, 0);

	for (int group = 0; group <= (tensor.rank > 1 ? MATRICES : ALL_PARAMETERS); group++) {
		struct gradients *sum = &builder->trace->gradients[group];

		sum->tensors += tensor.is_tensor;
		sum->elements += tensor.count;
		sum->chunks += ceil(tensor.count / CHUNK);
	}
}

static void
add_range(struct ranges *ranges, const struct event *event, uint32_t operation)
{
	APPEND(ranges->items, ranges->count, ranges->capacity,
	       (struct range){event->start, event->start + event->duration, operation,
	                      (uint32_t)ranges->count});
}

/* If the outer call makes several calls of its inner operator, the last one's inputs count. */
static void
model_outer_call(struct builder *builder, struct name name, const struct event *event)
{
	struct trace *trace = builder->trace;
	const struct outer_call *outer = &builder->outer;
	struct span own = trace->operations[name.operation].name;

	if (outer->thread == builder->last_thread && span_starts(own, "aten::") &&
	    span_equal(span_after(own, strlen("aten::")), outer->name.model->inner))
		trace->threads[outer->thread].operators.items[outer->index].operation =
		    modelled_operation(builder, outer->name, event);
}

static uint32_t
operation_of(struct builder *builder, struct name name, const struct event *event)
{
	struct trace *trace = builder->trace;

	if (!builder->trace->has_shapes)
		builder->trace->has_shapes = event_inputs(event).dimensions.length > 0;
	if (event->start < builder->outer.end && event->start >= builder->outer.start)
		model_outer_call(builder, name, event);
	if (name.is_gradient)
		add_gradient(builder, event);
	if (name.is_collective) {
		struct operation operation = trace->operations[name.operation];

		operation.collective = collective_of(builder, event);
		return operation.collective ? add_operation(builder, operation) : name.operation;
	}
	if (name.model && name.model->inner.length == 0)
		return modelled_operation(builder, name, event);
	if (name.model)
		builder->outer =
		    (struct outer_call){name, builder->last_thread,
		                        trace->threads[builder->last_thread].operators.count,
		                        event->start, event->start + event->duration};
	return name.operation;
}

/* Before 2022, a step was an operator. */
static void
add_host_range(struct builder *builder, const struct event *event)
{
	struct host_thread *thread = thread_of(builder, event);
	struct name name = name_of(builder, event->name);

	if (name.step != NONE)
		add_range(&builder->trace->processes[thread->process].steps, event, name.step);
	else if (event->kind == EVENT_ANNOTATION)
		add_range(&thread->annotations, event, name.operation);
	else
		add_range(&thread->operators, event, operation_of(builder, name, event));
}

/* Only CUDA and HIP are known to give a device event for every launch. */
static void
add_launch(struct builder *builder, const struct event *event)
{
	struct host_thread *thread = thread_of(builder, event);
	bool launches = event->starts_kernel;
	bool is_certain =
	    launches && (span_starts(event->name, "\"cu") || span_starts(event->name, "\"hip"));

	builder->trace->launches_work |= launches;
	builder->trace->processes[thread->process].has_launches |= launches;
	if (event->correlation != EVENT_ABSENT)
		APPEND(thread->launches, thread->launch_count, thread->launch_capacity,
		       (struct runtime_call){event->start, event->correlation, is_certain});
}

/* The device's events */

/* Where an event names no device, as on MTIA, its pid is the device. */
static uint32_t
stream_of(struct builder *builder, const struct event *event)
{
	struct trace *trace = builder->trace;
	uint32_t process =
	    trace->thread_count ? trace->threads[builder->last_thread].process : NONE;
	size_t number = map_add(&builder->streams,
	                        KEY_JOIN(&builder->key, BYTES_OF(process), BYTES_OF(event->device),
	                                 BYTES_OF(event->stream), event->process, event->thread));

	if (number == trace->stream_count) {
		struct stream stream = {event->device, event->stream, process};

		if (stream.device == EVENT_ABSENT)
			stream.device = index_of(without_quotes(event->process));
		if (process != NONE)
			trace->processes[process].has_events = true;
		APPEND(trace->streams, trace->stream_count, builder->stream_capacity, stream);
	}
	return (uint32_t)number;
}

static int64_t
blocks_of(struct builder *builder, const struct event *event)
{
	const struct json *grid =
	    parse_array(builder->documents, event_argument(event, "\"grid\""));

	return index_of(json_text(json_item(grid, 0)));
}

static void
add_device_event(struct builder *builder, const struct event *event)
{
	struct trace *trace = builder->trace;
	struct device_event kept = {
	    .correlation = event->correlation,
	    .kernel = (uint32_t)map_add(&builder->kernels, event->name),
	    .stream = stream_of(builder, event),
	};
	struct interval interval = {event->start, event->start + event->duration};
	size_t count = trace->event_count;

	if (kept.kernel == trace->kernel_count)
		APPEND(trace->kernels, trace->kernel_count, builder->kernel_capacity,
		       describe_kernel(decode_name(builder, event->name)));
	const struct kernel *kernel = &trace->kernels[kept.kernel];

	kept.activity = event->kind == EVENT_KERNEL ? kernel->activity
	                : event->kind == EVENT_COPY ? ACTIVITY_COPY
	                                            : ACTIVITY_FILL;
	if (kept.activity != ACTIVITY_KERNEL) {
		kept.size = MAX(event->bytes, 0);
		interval.work = kept.activity == ACTIVITY_COPY ? WORK_COPY : WORK_COMPUTE;
	} else if (kernel->is_communication) {
		kept.collective = collective_of(builder, event);
		interval.work = WORK_COMMUNICATION;
	} else if (kernel->has_chunks) {
		kept.size = blocks_of(builder, event);
	}
	APPEND(trace->intervals, count, builder->interval_capacity, interval);
	APPEND(trace->events, trace->event_count, builder->event_capacity, kept);
}

/* The whole trace */

struct builder *
builder_start(struct trace *trace, const struct aten_operators *operators)
{
	struct builder *builder = allocate(1, sizeof *builder);

	builder->trace = trace;
	builder->operators = operators;
	return builder;
}

void
builder_add(struct builder *builder, const struct event *events, size_t count)
{
	for (const struct event *event = events; event < events + count; event++) {
		if (event->start == EVENT_ABSENT || event->duration == EVENT_ABSENT)
			builder->trace->untimed++;
		else if (event->kind <= EVENT_ANNOTATION)
			add_host_range(builder, event);
		else if (event->kind == EVENT_LAUNCH)
			add_launch(builder, event);
		else
			add_device_event(builder, event);
	}
}

void
builder_finish(struct builder *builder)
{
	struct trace *trace = builder->trace;
	struct map *maps[] = {&builder->processes, &builder->threads, &builder->streams,
	                      &builder->kernels,   &builder->names,   &builder->inputs};

	trace->is_in_blocks = !builder->are_processes_mixed;
	for (size_t i = 0; i < trace->process_count; i++)
		if (trace->processes[i].has_launches && !trace->processes[i].has_events)
			trace->is_in_blocks = false;
	for (size_t i = 0; i < LENGTH(maps); i++)
		map_free(maps[i]);
	free(builder->named);
	free(builder->input_operations);
	buffer_free(&builder->key);
	for (size_t i = 0; i < LENGTH(builder->documents); i++)
		json_free(&builder->documents[i]);
	free(builder);
}
