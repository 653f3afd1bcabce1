/* The JSON that PyTorch's profiler exports.  formats/pytorch/trace.h shows how the parts fit. */
#include <stdlib.h>

#include "base/memory.h"
#include "formats/format.h"
#include "formats/pytorch/join.h"
#include "formats/pytorch/load.h"
#include "output/call_table.h"

/* The share of the time without an operator that is worth a warning. */
#define NOTABLE_SHARE 0.5

/* Real events of one stream can overlap by some microseconds. */
enum { USUAL_OVERLAP = 20000 };

/* The kernels of one call, which `next` links. */
struct call_kernels {
	uint32_t first, longest;
	bool has_kernels, lacks_kernel, has_message;
};

struct converter {
	struct call_table *table;
	struct trace *trace;
	struct join join;
	struct call_kernels *calls;
	uint32_t *next; /* for each event, the next of its call, or NONE */
	struct buffer stack;

	double time, time_without_operator;
	int64_t corrupt, incomplete;
};

/* Times on the device */

struct stream_event {
	uint32_t stream, index;
	int64_t start;
};

static int
latest_first(const void *first, const void *second)
{
	const struct stream_event *a = first, *b = second;

	if (a->stream != b->stream)
		return COMPARE(a->stream, b->stream);
	return a->start != b->start ? COMPARE(b->start, a->start) : COMPARE(a->index, b->index);
}

/* Whether each stream's events follow one another in the file, as they usually do. */
static bool
are_in_sequence(const struct trace *trace)
{
	int64_t *ends = allocate(trace->stream_count, sizeof *ends);
	size_t i = 0;

	for (; i < trace->event_count &&
	       trace->intervals[i].start >= ends[trace->events[i].stream] - USUAL_OVERLAP;
	     i++)
		ends[trace->events[i].stream] = trace->intervals[i].end;
	free(ends);
	return i == trace->event_count;
}

/*
 * An event that outlasts a later one of its stream is corrupt, and its interval is made invalid.
 * The kernels of one graph share a correlation, and may run side by side.  Returns their number.
 */
static int64_t
drop_overruns(struct trace *trace)
{
	if (are_in_sequence(trace))
		return 0;
	struct stream_event *order = allocate(trace->event_count, sizeof *order);
	int64_t count = 0;

	for (uint32_t i = 0; i < trace->event_count; i++)
		order[i] =
		    (struct stream_event){trace->events[i].stream, i, trace->intervals[i].start};
	qsort(order, trace->event_count, sizeof *order, latest_first);
	for (size_t i = 1, soonest = 0; i < trace->event_count; i++) {
		struct interval *own = &trace->intervals[order[i].index];
		const struct interval *later = &trace->intervals[order[soonest].index];

		if (order[i].stream != order[soonest].stream || own->end <= later->end) {
			soonest = i;
		} else if (own->start < later->start && own->end - USUAL_OVERLAP > later->end &&
		           trace->events[order[i].index].correlation !=
		               trace->events[order[soonest].index].correlation) {
			own->end = own->start - 1;
			count++;
		}
	}
	free(order);
	return count;
}

/* Past LATEST_TIME, an interval is invalid. */
static int64_t
since_1970(const struct trace *trace, int64_t time)
{
	return MIN(time, LATEST_TIME + 1) + MIN(trace->base_time, LATEST_TIME);
}

static bool
is_split_by_process(const struct converter *converter)
{
	return converter->join.has_ranks && converter->trace->is_in_blocks;
}

static void
sweep(struct converter *converter)
{
	struct trace *trace = converter->trace;
	uint32_t *devices = allocate(trace->stream_count, sizeof *devices);
	struct map numbers = {0};

	converter->corrupt = drop_overruns(trace);
	for (size_t i = 0; i < trace->stream_count; i++) {
		int64_t key[] = {trace->streams[i].device,
		                 is_split_by_process(converter) ? trace->streams[i].process : 0};

		devices[i] = (uint32_t)map_add(&numbers, BYTES_OF(key));
	}
	for (size_t i = 0; i < trace->event_count; i++) {
		struct interval *interval = &trace->intervals[i];

		interval->start = since_1970(converter->trace, interval->start);
		interval->end = since_1970(converter->trace, interval->end);
		interval->device = devices[trace->events[i].stream];
	}
	call_table_sweep(converter->table, trace->intervals, trace->event_count);
	map_free(&numbers);
	free(devices);
}

/* Rows */

/* ROCm can number a kernel's device otherwise than the list does, so one name serves for any. */
static struct span
device_name(const struct trace *trace, int64_t device)
{
	struct id_entry listed = id_map_get(&trace->devices, device);

	return listed.number < 0 ? trace->common_name : listed.text;
}

/* Sets what the host's side tells: the operator, the step, the annotation and the stack. */
static void
set_origin(const struct converter *converter, struct call *call, struct placement *placement,
           const struct origin *origin)
{
	const struct operation *operations = converter->trace->operations;

	call->placement = placement;
	placement->step = origin->step == NONE ? -1 : (int64_t)origin->step;
	if (origin->operation != NONE)
		call->op = operations[origin->operation].name;
	if (origin->annotation != NONE)
		placement->annotation = operations[origin->annotation].name;
	if (origin->stack != NONE)
		call->stack = converter->join.stacks.keys[origin->stack];
}

/* If the operator ran on a device whose events are absent, the host's time is not its time. */
static void
write_operator(void *context, const struct origin *origin, int64_t duration)
{
	struct converter *converter = context;
	const struct operation *operation = &converter->trace->operations[origin->operation];
	struct placement placement = {-1, -1};
	struct call call = {
	    .kernel = operation->name,
	    .calls = 1,
	    .time_us = converter->trace->launches_work ? NAN : (double)duration / 1000,
	    .cost = origin->call == NONE ? NULL : &operation->cost,
	    .category = operation->category,
	};

	set_origin(converter, &call, &placement, origin);
	call_table_add(converter->table, &call);
}

static const struct owner *
owner_of(const struct converter *converter, size_t index)
{
	static const struct owner nobody = {.origin = {NONE, NONE, NONE, NONE, NONE, NONE}};
	uint32_t owner = converter->trace->events[index].owner;

	return owner == NONE ? &nobody : &converter->join.owners[owner];
}

/* The modelled operation that an event is a part of.  Copies, fills and collectives stand alone. */
static const struct operation *
model_of(const struct converter *converter, size_t index)
{
	const struct trace *trace = converter->trace;
	const struct origin *origin = &owner_of(converter, index)->origin;

	if (origin->call == NONE || trace->events[index].activity != ACTIVITY_KERNEL ||
	    trace->intervals[index].work != WORK_COMPUTE ||
	    !trace->operations[origin->operation].category)
		return NULL;
	return &trace->operations[origin->operation];
}

static void
link_kernels(struct converter *converter)
{
	const struct join *join = &converter->join;
	const struct interval *intervals = converter->trace->intervals;

	for (uint32_t i = (uint32_t)converter->trace->event_count; i-- > 0;) {
		converter->next[i] = NONE;
		if (join->splits_calls || !model_of(converter, i))
			continue;
		struct call_kernels *call = &converter->calls[owner_of(converter, i)->origin.call];
		const struct interval *longest = &intervals[call->longest];

		if (call->has_kernels)
			converter->next[i] = call->first;
		if (!call->has_kernels ||
		    intervals[i].end - intervals[i].start >= longest->end - longest->start)
			call->longest = i;
		call->first = i;
		call->has_kernels = true;
	}
	for (size_t i = 0; i < join->owner_count; i++)
		if (join->owners[i].lacks_kernel && join->owners[i].origin.call != NONE)
			converter->calls[join->owners[i].origin.call].lacks_kernel = true;
}

/*
 * The elements of a list whose sizes PyTorch omits, or NaN.  An optimiser's lists match a group of
 * the parameters, and its kernels then have as many blocks as one backward pass gave chunks.  A
 * list of the parameters' step counters has a block for each tensor, and must not be taken for it.
 */
static double
elements_in_blocks(const struct trace *trace, double blocks)
{
	for (int group = 0; group < PARAMETER_GROUPS; group++) {
		struct gradients sum = trace->gradients[group];
		double passes = sum.chunks / blocks;

		if (fmod(sum.chunks, blocks) == 0 && fmod(sum.tensors, blocks) != 0 &&
		    fmod(sum.tensors, passes) == 0 && fmod(sum.elements, passes) == 0 &&
		    sum.tensors / passes > LONGEST_RECORDED_LIST)
			return sum.elements / passes;
	}
	return NAN;
}

/* The kernels' names tell the unit that did the work, a list's type, and any causal mask. */
static struct cost
cost_of(struct converter *converter, const struct operation *operation,
        const struct call_kernels *call)
{
	const struct trace *trace = converter->trace;
	struct cost cost = operation->cost;
	enum precision *precision = &cost.element.precision;
	double item_size = NAN, blocks = 0;

	for (uint32_t i = call->first; i != NONE; i = converter->next[i]) {
		const struct kernel *kernel = &trace->kernels[trace->events[i].kernel];

		if (cost.flop != 0 && *precision == PRECISION_FP32 && kernel->uses_tf32)
			*precision = PRECISION_TF32;
		if (cost.flop != 0 && *precision == PRECISION_FP64 && kernel->uses_fp64_matrix)
			*precision = PRECISION_FP64_MATRIX;
		if (operation->unmasked_flop > 0)
			cost.flop =
			    fmax(cost.flop, operation->unmasked_flop * kernel->unmasked_share);
		item_size = fmin(item_size, kernel->list_item_size);
		blocks += (double)trace->events[i].size;
	}
	if (cost.flop < operation->unmasked_flop)
		cost_describe(&cost, " causal");
	double elements = operation->lacks_sizes ? elements_in_blocks(trace, blocks) : 1;

	if (operation->lacks_sizes && !isnan(elements))
		cost_describe(&cost, "%.0f", elements);
	if (operation->list_elements > 0)
		cost.bytes += operation->list_elements * elements * item_size;
	converter->incomplete += call->lacks_kernel;
	if (call->lacks_kernel || isnan(cost.bytes))
		cost.flop = cost.bytes = NAN;
	return cost;
}

/* The sizes are with the kernel, or with its operator, or with both; they count once for a call. */
static void
set_message(struct converter *converter, struct call *call, size_t index)
{
	const struct trace *trace = converter->trace;
	const struct origin *origin = &owner_of(converter, index)->origin;
	const struct collective *message = trace->events[index].collective;

	if (origin->call != NONE && trace->operations[origin->operation].collective) {
		if (converter->calls[origin->call].has_message)
			return;
		converter->calls[origin->call].has_message = true;
		message = trace->operations[origin->operation].collective;
	}
	if (message)
		call_set_collective(call, message->name, message->in_bytes, message->out_bytes,
		                    message->ranks);
}

/* Correlations rise, so an event below the first recorded one was launched before any gap. */
static int64_t
launch_time(const struct converter *converter, const struct device_event *event)
{
	const struct join *join = &converter->join;

	if (event->owner != NONE)
		return since_1970(converter->trace, join->owners[event->owner].start);
	bool is_earlier = join->owner_count && event->correlation > 0 &&
	                  event->correlation < join->owners[0].correlation;

	return is_earlier ? -LATEST_TIME : LAUNCH_UNKNOWN;
}

/* Adds up the events from `first` on.  A corrupt one leaves the row without a time. */
static double
add_events(const struct converter *converter, struct placement *placement, uint32_t first)
{
	const struct trace *trace = converter->trace;
	double nanoseconds = 0;

	for (uint32_t i = first; i != NONE; i = converter->next[i]) {
		const struct interval *interval = &trace->intervals[i];

		placement_add(placement, interval, launch_time(converter, &trace->events[i]));
		nanoseconds +=
		    interval_is_valid(interval) ? (double)(interval->end - interval->start) : NAN;
	}
	return nanoseconds / 1000;
}

/* A modelled call's row stands where its longest kernel does. */
static void
write_event(struct converter *converter, uint32_t index)
{
	const struct trace *trace = converter->trace;
	const struct device_event *event = &trace->events[index];
	const struct stream *stream = &trace->streams[event->stream];
	const struct origin *origin = &owner_of(converter, index)->origin;
	const struct operation *model = model_of(converter, index);
	const struct call_kernels *kernels =
	    model && !converter->join.splits_calls ? &converter->calls[origin->call] : NULL;
	struct cost cost;

	if (kernels && kernels->longest != index)
		return;
	struct placement placement = {stream->device, stream->number};
	struct call call = {
	    .kernel = trace->kernels[event->kernel].name,
	    .hardware = device_name(converter->trace, stream->device),
	    .activity = event->activity,
	    .calls = 1,
	    .time_us = add_events(converter, &placement, kernels ? kernels->first : index),
	    .bytes = event->activity == ACTIVITY_KERNEL ? 0 : (double)event->size,
	    .is_within_device = trace->kernels[event->kernel].is_within_device,
	    .category = model ? model->category : CATEGORY_UNKNOWN,
	};

	set_origin(converter, &call, &placement, origin);
	if (kernels) {
		cost = cost_of(converter, model, kernels);
		call.cost = &cost;
	}
	if (trace->intervals[index].work == WORK_COMMUNICATION)
		set_message(converter, &call, index);
	if (converter->join.wants_stacks) {
		converter->stack.length = 0;
		buffer_add_span(&converter->stack, call.stack);
		buffer_add_string(&converter->stack, call.stack.length ? ";" : "");
		stack_add_name(&converter->stack, call.kernel);
		call.stack = buffer_span(&converter->stack);
	}
	if (is_split_by_process(converter) && stream->process != NONE)
		call_table_set_rank(converter->table, trace->processes[stream->process].id);
	converter->time += fmax(call.time_us, 0);
	converter->time_without_operator += origin->operation == NONE ? fmax(call.time_us, 0) : 0;
	call_table_add(converter->table, &call);
}

static void
write_events(struct converter *converter)
{
	size_t count = converter->trace->event_count;

	join_launches(&converter->join);
	sweep(converter);
	converter->calls =
	    allocate((size_t)converter->join.call_count + 1, sizeof *converter->calls);
	converter->next = allocate(count, sizeof *converter->next);
	link_kernels(converter);
	for (uint32_t i = 0; i < count; i++)
		write_event(converter, i);
	free(converter->calls);
	free(converter->next);
	buffer_free(&converter->stack);
}

/* Files */

/* Each warning is given once, however many ranks' files there are. */
static void
warn_of_gaps(const struct converter *converter, struct place place)
{
	static struct tally no_events, no_shapes, no_values, no_operators;
	static struct tally untimed = {"event with no valid ts or dur was left out",
	                               "events with no valid ts or dur were left out"};
	static struct tally corrupt = {
	    "event outlasts later ones of its stream, so it is corrupt and has no time",
	    "events outlast later ones of their streams, so they are corrupt and have no time"};
	static struct tally incomplete = {
	    "call has lost a kernel, so it has no FLOPs or bytes",
	    "calls have lost a kernel, so they have no FLOPs or bytes"};
	const struct trace *trace = converter->trace;

	tally_add(&untimed, place, trace->untimed);
	tally_add(&corrupt, place, converter->corrupt);
	tally_add(&incomplete, place, converter->incomplete);
	if (trace->launches_work && trace->event_count == 0)
		tally_warn(
		    &no_events, place,
		    "the trace launches work on a device but has none of its events, so there "
		    "are no times; record it with the device among its activities, such as "
		    "ProfilerActivity.CUDA, and without profiler_metrics");
	if (converter->join.splits_calls || converter->table->rows == 0)
		return;
	if (!trace->has_shapes)
		tally_warn(
		    &no_shapes, place,
		    "the trace has no shapes, so there are no FLOPs or bytes; record it with "
		    "torch.profiler.profile(record_shapes=True) and the CPU among its activities");
	else if (converter->time_without_operator > NOTABLE_SHARE * converter->time)
		tally_warn(
		    &no_operators, place,
		    "%.0f%% of the time has no operator, and so no FLOPs; that is usual for %s",
		    100 * converter->time_without_operator / converter->time,
		    converter->join.has_ranks
		        ? "a file that merges ranks; give each rank's own file"
		        : "kernels of a CUDA graph, or launched before the recording began");
	if (trace->lacks_values)
		tally_warn(&no_values, place,
		           "the trace has no \"Concrete Inputs\", so convolutions have no FLOPs, "
		           "and attention may have none; PyTorch records them from version 2.1");
}

static void
read_file(struct call_table *table, struct source *source, const struct aten_operators *operators)
{
	const struct job *job = table->job;
	struct trace trace = {0};
	struct converter converter = {
	    table, &trace, {&trace, job->launches || job->stacks, job->stacks}};

	trace_load(&trace, source, operators, (int)job->filter.input.threads);
	call_table_set_rank(table, trace.rank);
	if (trace.event_count)
		write_events(&converter);
	else
		join_operators(&converter.join, write_operator, &converter);
	warn_of_gaps(&converter, (struct place){source_place(source).file});
	join_free(&converter.join);
	trace_free(&trace);
	source_close(source);
}

static void
read_files(struct job *job)
{
	struct call_table table = {job};
	struct aten_operators operators = {0};

	aten_operators_read(&operators, job->operators);
	for (struct source *source; (source = call_table_next_file(&table));)
		read_file(&table, source, &operators);
	aten_operators_free(&operators);
}

/* A list of process groups can push the events far on.  A bare array of events is valid too. */
static bool
recognise(struct span start)
{
	if (span_starts(span_trim(start), "["))
		return span_contains(start, "\"ph\"") &&
		       (span_contains(start, "\"cpu_op\"") ||
		        span_contains(start, "\"Operator\"") || span_contains(start, "\"kernel\""));
	return span_starts(span_trim(start), "{") &&
	       (span_contains(start, "\"traceEvents\"") ||
	        span_contains(start, "\"deviceProperties\"") ||
	        span_contains(start, "\"distributedInfo\""));
}

const struct format pytorch_format = {
    .name = "pytorch",
    .read = read_files,
    .if_empty = "the trace has no operator and no kernel of PyTorch's; export it with "
                "export_chrome_trace, after steps that the profiler's schedule makes active",
    .options = TAKES_LAUNCHES | TAKES_STACKS | TAKES_RANK | TAKES_OPERATORS,
    .recognise_start = recognise,
};
