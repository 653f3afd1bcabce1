/*
 * rocprofv3's JSON: {"rocprofiler-sdk-tool": [RUN, ...]}.  A run's records are kept until its end,
 * since the agents and kernels that they refer to may follow them.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "formats/databases/rocprof_run.h"
#include "formats/format.h"
#include "json/stream.h"

#define TOP_KEY "rocprofiler-sdk-tool"

enum { AGENT_IS_GPU = 2 };

struct marker {
	struct host_range range;
	int64_t correlation; /* under which its message is listed */
};

struct reader {
	struct json_stream *stream;
	struct rocprof_run run;
	int64_t process;
	bool has_records; /* that already carry the process */
	struct json_document document;
	struct id_map messages;
	struct rocprof_record *records;
	struct marker *markers;
	size_t record_count, record_capacity, marker_count, marker_capacity;
};

/* An id is a number, or an object that holds it as "handle", or for a correlation as "internal". */
static int64_t
integer_at(const struct json *object, const char *key, int64_t otherwise)
{
	const struct json *value = json_member(object, key);

	if (json_is(value, JSON_OBJECT))
		value =
		    json_member(value, strcmp(key, "correlation_id") == 0 ? "internal" : "handle");
	struct number number = json_number(value);

	return number_is_whole(number) ? (int64_t)number_whole(number) : otherwise;
}

/* Items */

static void
take_metadata(struct reader *reader, const struct json *metadata)
{
	if (!reader->has_records)
		reader->process |= launch_process(0, integer_at(metadata, "pid", 0));
}

static void
take_agent(struct reader *reader, const struct json *agent)
{
	if (integer_at(agent, "type", 0) == AGENT_IS_GPU)
		id_map_set(&reader->run.gpus, integer_at(agent, "id", -1),
		           json_text(json_member(agent, "product_name")),
		           integer_at(agent, "logical_node_id", integer_at(agent, "node_id", -1)));
}

static void
take_kernel(struct reader *reader, const struct json *symbol)
{
	struct span name = json_text(json_member(symbol, "formatted_kernel_name"));

	id_map_set(&reader->run.kernels, integer_at(symbol, "kernel_id", -1),
	           name.length ? name : json_text(json_member(symbol, "kernel_name")), 0);
}

static void
take_message(struct reader *reader, const struct json *pair)
{
	id_map_set(&reader->messages, integer_at(pair, "key", -1),
	           json_text(json_member(pair, "value")), 0);
}

static struct rocprof_record *
add_record(struct reader *reader, const struct json *item)
{
	APPEND(reader->records, reader->record_count, reader->record_capacity,
	       (struct rocprof_record){.process = reader->process,
	                               .start = integer_at(item, "start_timestamp", NO_TIME),
	                               .end = integer_at(item, "end_timestamp", NO_TIME),
	                               .stream = integer_at(item, "stream_id", -1),
	                               .correlation = integer_at(item, "correlation_id", 0)});
	return &reader->records[reader->record_count - 1];
}

/* Versions that record no stream have the queue. */
static void
take_dispatch(struct reader *reader, const struct json *item)
{
	const struct json *info = json_member(item, "dispatch_info");
	struct rocprof_record *record = add_record(reader, item);

	record->agent = integer_at(info, "agent_id", -1);
	record->kernel = integer_at(info, "kernel_id", -1);
	if (record->stream < 0)
		record->stream = integer_at(info, "queue_id", -1);
}

static void
take_copy(struct reader *reader, const struct json *item)
{
	struct rocprof_record *record = add_record(reader, item);

	record->is_copy = true;
	record->agent = integer_at(item, "src_agent_id", -1);
	record->destination = integer_at(item, "dst_agent_id", -1);
	record->bytes = integer_at(item, "bytes", 0);
}

static void
take_host_call(struct reader *reader, const struct json *item)
{
	launch_list_add_host_call(reader->run.list,
	                          (struct host_call){reader->process,
	                                             integer_at(item, "correlation_id", 0),
	                                             integer_at(item, "thread_id", 0),
	                                             integer_at(item, "start_timestamp", NO_TIME)});
}

static void
take_marker(struct reader *reader, const struct json *item)
{
	APPEND(reader->markers, reader->marker_count, reader->marker_capacity,
	       (struct marker){{reader->process, integer_at(item, "thread_id", 0),
	                        integer_at(item, "start_timestamp", NO_TIME),
	                        integer_at(item, "end_timestamp", NO_TIME)},
	                       integer_at(item, "correlation_id", -1)});
}

/* The document */

/* A member of an object: one with members of its own, or else a value or an array of them. */
struct member {
	const char *key;
	void (*take)(struct reader *reader, const struct json *value);
	const struct member *members;
};

static const struct member string_members[] = {{"marker_api", take_message}, {0}};

static const struct member record_members[] = {
    {"kernel_dispatch", take_dispatch}, {"memory_copy", take_copy},  {"hip_api", take_host_call},
    {"hsa_api", take_host_call},        {"marker_api", take_marker}, {0},
};

static const struct member run_members[] = {
    {"metadata", take_metadata},
    {"agents", take_agent},
    {"kernel_symbols", take_kernel},
    {"strings", NULL, string_members},
    {"buffer_records", NULL, record_members},
    {0},
};

static void
read_value(struct reader *reader, const struct member *member)
{
	json_stream_peek(reader->stream); /* so that a message has the value's own line */
	const struct json *value = json_stream_parse(reader->stream, &reader->document);

	if (value)
		member->take(reader, value);
}

/* Moves to the object's next member that is listed, and returns its entry; or NULL at the end. */
static const struct member *
next_member(struct json_stream *stream, const struct member *members)
{
	for (struct span key; json_stream_next_key(stream, &key); json_stream_skip(stream))
		for (const struct member *member = members; member->key; member++)
			if (span_is(key, member->key))
				return member;
	return NULL;
}

static void
read_values(struct reader *reader, const struct member *member)
{
	if (!json_stream_enter(reader->stream, '['))
		read_value(reader, member);
	else
		while (json_stream_next_item(reader->stream))
			read_value(reader, member);
}

static void
add_to_list(struct reader *reader)
{
	for (size_t i = 0; i < reader->record_count; i++)
		rocprof_run_add(&reader->run, &reader->records[i]);
	for (size_t i = 0; i < reader->marker_count; i++) {
		struct marker marker = reader->markers[i];

		marker.range.name = id_map_get(&reader->messages, marker.correlation).text;
		if (marker.range.name.length)
			launch_list_add_range(reader->run.list, marker.range);
	}
}

static void
read_run(struct reader *reader)
{
	struct json_stream *stream = reader->stream;

	for (const struct member *outer, *inner; (outer = next_member(stream, run_members));) {
		reader->has_records |= outer->members == record_members;
		if (outer->take)
			read_values(reader, outer);
		else if (!json_stream_enter(stream, '{'))
			json_stream_skip(stream);
		else
			while ((inner = next_member(stream, outer->members)))
				read_values(reader, inner);
	}
	if (!stream->fault)
		add_to_list(reader);
	rocprof_run_free(&reader->run);
	json_free(&reader->document);
	id_map_free(&reader->messages);
	free(reader->records);
	free(reader->markers);
}

static void
read_file(struct call_table *table, struct source *source)
{
	static const struct member top_members[] = {{TOP_KEY}, {0}};
	struct json_stream stream = {source};
	struct rocprof_run run = {launch_list_new(table, 0), {table->file}};
	size_t runs = 0;

	if (!json_stream_enter(&stream, '{'))
		die_at(run.place, "this is not the JSON that rocprofv3 writes");
	while (next_member(&stream, top_members)) {
		if (!json_stream_enter(&stream, '['))
			die_at(json_stream_place(&stream),
			       "expected an array after \"" TOP_KEY "\"");
		while (json_stream_next_item(&stream))
			if (json_stream_enter(&stream, '{'))
				read_run(&(struct reader){&stream, run, launch_process(runs++, 0)});
			else
				json_stream_skip(&stream);
	}
	json_stream_finish(&stream);
	launch_list_write(run.list);
	source_close(source);
}

static bool
recognise(struct span start)
{
	start = span_trim(start);
	return span_starts(start, "{") &&
	       span_starts(span_trim(span_after(start, 1)), "\"" TOP_KEY "\"");
}

const struct format rocprof_json_format = {
    .name = "rocprof-json",
    .read_file = read_file,
    .if_empty = "the file has no kernel or copy; record with rocprofv3 --kernel-trace, or give "
                "counters as CSV",
    .options = TAKES_TIMELINE_OPTIONS,
    .recognise_start = recognise,
};
