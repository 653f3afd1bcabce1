#include "output/call_table.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "formats/format.h"
#include "table/keys.h"

#define COLUMNS                                                                                    \
	"id,op,kernel,shape,activity,calls,time_us,precision,flop,bytes,m,n,k,batch,hardware,"     \
	"category"
#define PLACEMENT_COLUMNS                                                                          \
	",rank,device,stream,step,annotation,start_us,end_us,exposed_us,idle_us,host_wait_us,"     \
	"message_bytes,bus_bytes"

/* Making a row */

void
placement_add(struct placement *placement, const struct interval *event, int64_t launch)
{
	int64_t gap_start = event->start - event->idle;

	if (!interval_is_valid(event))
		return;
	placement->start =
	    placement->has_events ? MIN(placement->start, event->start) : event->start;
	placement->end = placement->has_events ? MAX(placement->end, event->end) : event->end;
	placement->has_events = true;
	placement->exposed += event->exposed;
	placement->idle += event->idle;
	placement->lacks_launch |= launch == LAUNCH_UNKNOWN;
	if (launch > gap_start)
		placement->host_wait += MIN(launch, event->start) - gap_start;
}

/* The conventions are those of nccl-tests, in its PERFORMANCE.md. */
void
call_set_collective(struct call *call, struct span name, double in_bytes, double out_bytes,
                    double ranks)
{
	struct buffer letters = {0};
	double size = fmax(in_bytes, out_bytes), others = ranks >= 1 ? ranks - 1 : NAN;

	for (size_t i = 0; i < name.length; i++)
		if (ascii_is_letter(name.text[i]))
			buffer_add_byte(&letters, ascii_lower(name.text[i]));
	name = buffer_span(&letters);
	if (span_contains(name, "alltoall"))
		size = in_bytes;
	else if (span_contains(name, "allgather"))
		size = out_bytes > in_bytes ? out_bytes : in_bytes * (others + 1);
	else if (span_contains(name, "reducescatter"))
		size = in_bytes > out_bytes ? in_bytes : out_bytes * (others + 1);
	call->message_bytes = size;
	if (span_contains(name, "allreduce"))
		call->bus_bytes = size * 2 * others / ranks;
	else if (span_contains(name, "gather") || span_contains(name, "scatter") ||
	         span_contains(name, "alltoall"))
		call->bus_bytes = size * others / ranks;
	else if (span_contains(name, "broadcast") || span_contains(name, "reduce") ||
	         span_contains(name, "send") || span_contains(name, "recv"))
		call->bus_bytes = size;
	buffer_free(&letters);
}

enum category
call_table_category(struct call_table *table, struct span op, struct span kernel,
                    enum activity activity)
{
	size_t known = table->classified.count;

	if (activity != ACTIVITY_KERNEL)
		return activity == ACTIVITY_COPY ? CATEGORY_COPY : CATEGORY_ELEMENTWISE;
	size_t number = map_add(&table->classified, KEY_JOIN(&table->cell, op, kernel));

	if (number == known)
		APPEND(table->categories, known, table->category_capacity,
		       category_of_kernel(op, kernel));
	return table->categories[number];
}

void
call_table_sweep(struct call_table *table, struct interval *events, size_t count)
{
	bool had_origin = table->has_origin;

	sweep_intervals(events, count);
	for (size_t i = 0; i < count && !had_origin; i++) {
		if (interval_is_valid(&events[i]) &&
		    (!table->has_origin || events[i].start < table->origin)) {
			table->origin = events[i].start;
			table->has_origin = true;
		}
	}
}

void
call_table_set_rank(struct call_table *table, struct span rank)
{
	const struct job *job = table->job;

	if (rank.length == 0 || map_add(&table->ranks, rank) < table->earlier_ranks)
		rank = job_run_name(job, span_of(job->rank ? job->rank : ""));
	table->rank.length = 0;
	buffer_add_span(&table->rank, rank);
}

/* Writing a row */

/* With several files, the id says which one the row is from. */
static void
write_id(struct call_table *table, struct writer *writer)
{
	struct span file = job_run_name(table->job, span_of(""));

	if (file.length == 0) {
		writer_integer(writer, table->rows);
		return;
	}
	table->cell.length = 0;
	buffer_format(&table->cell, "%.*s:%" PRId64, SPAN_ARGS(file), table->rows);
	writer_text(writer, buffer_span(&table->cell));
}

/* The shape includes the precision, so that a ranking by shape keeps fp32 and bf16 calls apart. */
static void
write_shape(struct call_table *table, struct writer *writer, const struct cost *cost)
{
	struct buffer *cell = &table->cell;

	cell->length = 0;
	buffer_add_string(cell, cost->shape);
	if (cell->length && cost->element.precision != PRECISION_UNKNOWN) {
		buffer_add_string(cell, cost->element.is_complex ? " complex " : " ");
		buffer_add_string(cell, precision_name(cost->element.precision));
	}
	writer_text(writer, buffer_span(cell));
}

/* In digits, where a double would be printed with an exponent. */
static void
write_count(struct writer *writer, double count)
{
	if (isnan(count))
		writer_missing(writer);
	else if (fabs(count) < 0x1p63 && count == (double)(int64_t)count)
		writer_integer(writer, (int64_t)count);
	else
		writer_exact(writer, count);
}

static void
write_index(struct writer *writer, int64_t index)
{
	if (index < 0)
		writer_missing(writer);
	else
		writer_integer(writer, index);
}

/* Exactly, whatever --digits says: rounded timestamps would put events out of order. */
static void
write_microseconds(struct writer *writer, int64_t nanoseconds, bool is_known)
{
	char *out = buffer_reserve(&writer->text, NUMBER_ROOM + 1);
	int64_t size = nanoseconds < 0 ? -nanoseconds : nanoseconds;

	if (is_known) {
		if (nanoseconds < 0)
			*out++ = '-';
		out = number_print_integer(out, size / 1000);
		if (size % 1000)
			*out++ = '.';
		for (int rest = (int)(size % 1000); rest; rest = rest % 100 * 10)
			*out++ = (char)('0' + rest / 100);
	}
	writer_end_cell(writer, out);
}

static void
write_placement(const struct call_table *table, struct writer *writer, const struct call *call)
{
	static const struct placement nowhere = {-1, -1, -1, {"", 0}};
	const struct placement *at = call->placement ? call->placement : &nowhere;
	bool knows_gaps = at->has_events && !table->omits_work;

	writer_text(writer, buffer_span(&table->rank));
	write_index(writer, at->device);
	write_index(writer, at->stream);
	write_index(writer, at->step);
	writer_text(writer, at->annotation);
	write_microseconds(writer, at->start - table->origin, at->has_events);
	write_microseconds(writer, at->end - table->origin, at->has_events);
	write_microseconds(writer, at->exposed, at->has_events);
	write_microseconds(writer, at->idle, knows_gaps);
	write_microseconds(writer, at->host_wait, knows_gaps && !at->lacks_launch);
	write_count(writer, call->message_bytes ? call->message_bytes : NAN);
	write_count(writer, call->bus_bytes ? call->bus_bytes : NAN);
}

/* A fill, or a copy within the device, has 0 FLOPs so that it meets the memory roof. */
static void
write_work(struct writer *writer, const struct call *call, const struct cost *cost)
{
	if (call->bytes > 0) {
		write_count(writer,
		            call->is_within_device || call->activity == ACTIVITY_FILL ? 0 : NAN);
		write_count(writer, call->is_within_device ? 2 * call->bytes : call->bytes);
	} else {
		write_count(writer, cost->flop * call->calls);
		write_count(writer, cost->bytes * call->calls);
	}
}

static struct writer *
start_table(struct call_table *table, const struct call *first)
{
	char *columns = string_format("%s%s%s", COLUMNS, first->placement ? PLACEMENT_COLUMNS : "",
	                              table->job->stacks ? ",stack" : "");
	struct writer *writer = filter_writer_for(&table->job->filter, columns);

	table->has_placements = first->placement;
	free(columns);
	return writer;
}

void
call_table_add(struct call_table *table, const struct call *call)
{
	static const char *const activities[] = {"kernel", "copy", "fill"};
	static const struct cost unknown = {NAN, NAN, NAN, NAN, NAN, NAN, {PRECISION_UNKNOWN}};
	const struct cost *cost = call->cost ? call->cost : &unknown;
	struct writer *writer = table->job->filter.writer;
	enum category category = call->category;

	if (category == CATEGORY_UNKNOWN)
		category = call_table_category(table, call->op, call->kernel, call->activity);
	if (!writer)
		writer = start_table(table, call);
	table->rows++;
	write_id(table, writer);
	writer_text(writer, call->op);
	writer_text(writer, call->kernel);
	write_shape(table, writer, cost);
	writer_verbatim(writer, span_of(activities[call->activity]));
	write_count(writer, call->calls);
	writer_real(writer, call->time_us);
	if (cost->element.precision == PRECISION_UNKNOWN)
		writer_missing(writer);
	else
		writer_verbatim(writer, span_of(precision_name(cost->element.precision)));
	write_work(writer, call, cost);
	write_count(writer, cost->m);
	write_count(writer, cost->n);
	write_count(writer, cost->k);
	write_count(writer, cost->batch);
	writer_text(writer, call->hardware);
	writer_verbatim(writer, span_of(category_name(category)));
	if (table->has_placements)
		write_placement(table, writer, call);
	if (table->job->stacks)
		writer_text(writer, call->stack);
	writer_end_row(writer);
}

/* Files */

struct source *
call_table_next_file(struct call_table *table)
{
	if (table->file && table->rows == 0) {
		tally_report();
		die_at((struct place){table->file}, "%s", table->job->chosen->if_empty);
	}
	struct source *source = job_next_source(table->job);

	free(table->file);
	if (!source) {
		buffer_free(&table->cell);
		buffer_free(&table->rank);
		map_free(&table->ranks);
		map_free(&table->classified);
		free(table->categories);
		return NULL;
	}
	table->file = string_copy(source_place(source).file);
	table->rows = 0;
	table->earlier_ranks = table->ranks.count;
	call_table_set_rank(table, span_of(""));
	return source;
}

void
call_table_read(struct job *job, void (*read_file)(struct call_table *, struct source *))
{
	struct call_table table = {job};

	for (struct source *source; (source = call_table_next_file(&table));)
		read_file(&table, source);
}
