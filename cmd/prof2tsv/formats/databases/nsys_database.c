/* The SQLite export of Nsight Systems.  An empty table is often left out of it. */
#include <inttypes.h>

#include "formats/databases/database.h"
#include "formats/id_map.h"
#include "output/launch_list.h"

/* The columns that every table of device events is scanned for, before its own. */
#define EVENT_COLUMNS "start end deviceId streamId correlationId? globalPid? "
enum { START, END, DEVICE, STREAM, CORRELATION, PROCESS, OWN_COLUMNS };

struct reader {
	struct database *database;
	struct launch_list *list;
	struct id_map strings, gpus;
	struct id_map visible_gpus; /* by process and CUDA's number for the device */
};

/* A global id has the thread in its low 24 bits, and the process in the next 24. */
static int64_t
process_of(int64_t global_id)
{
	return (int64_t)((uint64_t)global_id >> 24 & 0xffffff);
}

static int64_t
visible_key(int64_t process, int64_t device)
{
	return (process & 0xffffff) << 32 | (device & UINT32_MAX);
}

/*
 * StringIds also holds the environment, as NAME=VALUE, and the lines that the program printed.  A
 * damaged id could lead to any text, so no such text is kept.
 */
static void
read_strings(struct reader *reader)
{
	for (struct scan *scan = scan_open(reader->database, "StringIds", "id value");
	     scan_next(scan);) {
		struct span text = scan_text(scan, 1), rest = text, word;

		span_split(&rest, '=', &word);
		bool is_variable =
		    rest.text && !span_contains(word, " ") && !span_contains(word, "<");

		if (!is_variable && !span_contains(text, "\n"))
			id_map_set(&reader->strings, scan_integer(scan, 0, -1), text, 0);
	}
}

/* CUDA_VISIBLE_DEVICES renumbers the GPUs for each process.  Newer versions record how. */
static void
read_visible_gpus(struct reader *reader)
{
	for (struct scan *scan =
	         scan_open(reader->database, "TARGET_INFO_CUDA_DEVICE", "pid? cudaId? gpuId?");
	     scan_next(scan);)
		id_map_set(&reader->visible_gpus,
		           visible_key(scan_integer(scan, 0, -1), scan_integer(scan, 1, -1)),
		           span_of(""), scan_integer(scan, 2, -1));
}

static int64_t
read_epoch(struct database *database)
{
	int64_t epoch = 0;

	for (struct scan *scan =
	         scan_open(database, "TARGET_INFO_SESSION_START_TIME", "utcEpochNs?");
	     scan_next(scan);)
		epoch = scan_integer(scan, 0, 0);
	return epoch;
}

/* The device */

static struct timed_launch
launch_at(const struct reader *reader, const struct scan *scan, enum activity activity)
{
	struct timed_launch launch = {
	    .activity = activity,
	    .start = scan_integer(scan, START, NO_TIME),
	    .end = scan_integer(scan, END, NO_TIME),
	    .process = process_of(scan_integer(scan, PROCESS, 0)),
	    .device = scan_integer(scan, DEVICE, -1),
	    .stream = scan_integer(scan, STREAM, -1),
	    .correlation = scan_integer(scan, CORRELATION, 0),
	};
	int64_t gpu =
	    id_map_get(&reader->visible_gpus, visible_key(launch.process, launch.device)).number;

	launch.hardware = id_map_get(&reader->gpus, gpu < 0 ? launch.device : gpu).text;
	return launch;
}

static void
read_kernels(struct reader *reader)
{
	enum { NAME = OWN_COLUMNS };

	for (struct scan *scan = scan_open(reader->database, "CUPTI_ACTIVITY_KIND_KERNEL",
	                                   EVENT_COLUMNS "demangledName");
	     scan_next(scan);) {
		struct timed_launch launch = launch_at(reader, scan, ACTIVITY_KERNEL);
		struct id_entry name = id_map_get(&reader->strings, scan_integer(scan, NAME, -1));

		if (name.number < 0)
			die_at(
			    database_place(reader->database),
			    "a kernel's name is not in table StringIds; export the report again");
		launch.kernel = name.text;
		launch_list_add(reader->list, &launch);
	}
}

/* The names are those that nsys stats prints, by copyKind. */
static void
read_copies(struct reader *reader)
{
	enum { BYTES = OWN_COLUMNS, KIND, SOURCE, DESTINATION };
	enum { ARRAY_TO_ARRAY = 5, DEVICE_TO_DEVICE = 8 };
	static const char *const names[] = {
	    "[CUDA memcpy]",
	    "[CUDA memcpy Host-to-Device]",
	    "[CUDA memcpy Device-to-Host]",
	    "[CUDA memcpy Host-to-Array]",
	    "[CUDA memcpy Array-to-Host]",
	    "[CUDA memcpy Array-to-Array]",
	    "[CUDA memcpy Array-to-Device]",
	    "[CUDA memcpy Device-to-Array]",
	    "[CUDA memcpy Device-to-Device]",
	    "[CUDA memcpy Host-to-Host]",
	    "[CUDA memcpy Peer-to-Peer]",
	    "[CUDA memcpy Unified Host-to-Device]",
	    "[CUDA memcpy Unified Device-to-Host]",
	    "[CUDA memcpy Unified Device-to-Device]",
	};

	for (struct scan *scan =
	         scan_open(reader->database, "CUPTI_ACTIVITY_KIND_MEMCPY",
	                   EVENT_COLUMNS "bytes? copyKind? srcDeviceId? dstDeviceId?");
	     scan_next(scan);) {
		struct timed_launch launch = launch_at(reader, scan, ACTIVITY_COPY);
		int64_t kind = scan_integer(scan, KIND, 0);

		launch.kernel = span_of(names[(uint64_t)kind < LENGTH(names) ? kind : 0]);
		launch.bytes = (double)scan_integer(scan, BYTES, 0);
		launch.is_within_device = kind >= ARRAY_TO_ARRAY && kind <= DEVICE_TO_DEVICE &&
		                          scan_integer(scan, SOURCE, launch.device) ==
		                              scan_integer(scan, DESTINATION, launch.device);
		launch_list_add(reader->list, &launch);
	}
}

static void
read_fills(struct reader *reader)
{
	enum { BYTES = OWN_COLUMNS };

	for (struct scan *scan =
	         scan_open(reader->database, "CUPTI_ACTIVITY_KIND_MEMSET", EVENT_COLUMNS "bytes?");
	     scan_next(scan);) {
		struct timed_launch launch = launch_at(reader, scan, ACTIVITY_FILL);

		launch.kernel = span_of("[CUDA memset]");
		launch.bytes = (double)scan_integer(scan, BYTES, 0);
		launch_list_add(reader->list, &launch);
	}
}

static void
read_graphs(struct reader *reader)
{
	enum { GRAPH = OWN_COLUMNS };
	static struct tally graphs = {
	    "CUDA graph is one row; nsys profile --cuda-graph-trace=node records its kernels",
	    "CUDA graphs are one row each; nsys profile --cuda-graph-trace=node records their "
	    "kernels"};
	struct buffer name = {0};

	for (struct scan *scan = scan_open(reader->database, "CUPTI_ACTIVITY_KIND_GRAPH_TRACE",
	                                   EVENT_COLUMNS "graphId?");
	     scan_next(scan);) {
		struct timed_launch launch = launch_at(reader, scan, ACTIVITY_KERNEL);

		name.length = 0;
		buffer_format(&name, "[CUDA graph %" PRId64 "]", scan_integer(scan, GRAPH, 0));
		launch.kernel = buffer_span(&name);
		launch_list_add(reader->list, &launch);
		tally_add(&graphs, database_place(reader->database), 1);
	}
	buffer_free(&name);
}

/* The host */

static void
read_host_calls(struct reader *reader)
{
	for (struct scan *scan = scan_open(reader->database, "CUPTI_ACTIVITY_KIND_RUNTIME",
	                                   "globalTid? correlationId? start");
	     scan_next(scan);) {
		int64_t thread = scan_integer(scan, 0, 0);

		launch_list_add_host_call(
		    reader->list, (struct host_call){process_of(thread), scan_integer(scan, 1, 0),
		                                     thread, scan_integer(scan, 2, NO_TIME)});
	}
}

/* Marks and the names of threads are in this table too, but have no end. */
static void
read_ranges(struct reader *reader)
{
	enum { THREAD = END + 1, TEXT, TEXT_ID };

	for (struct scan *scan =
	         scan_open(reader->database, "NVTX_EVENTS", "start end globalTid? text? textId?");
	     scan_next(scan);) {
		int64_t thread = scan_integer(scan, THREAD, 0);
		struct host_range range = {process_of(thread), thread,
		                           scan_integer(scan, START, NO_TIME),
		                           scan_integer(scan, END, NO_TIME), scan_text(scan, TEXT)};

		if (range.name.length == 0)
			range.name =
			    id_map_get(&reader->strings, scan_integer(scan, TEXT_ID, -1)).text;
		launch_list_add_range(reader->list, range);
	}
}

bool
nsys_database_read(struct call_table *table, struct database *database)
{
	if (names_index(database_tables(database), "StringIds") < 0)
		return false;
	struct reader reader = {database, launch_list_new(table, read_epoch(database))};

	read_strings(&reader);
	id_map_read(&reader.gpus, scan_open(database, "TARGET_INFO_GPU", "id? name?"));
	read_visible_gpus(&reader);
	read_kernels(&reader);
	read_copies(&reader);
	read_fills(&reader);
	read_graphs(&reader);
	read_host_calls(&reader);
	read_ranges(&reader);
	id_map_free(&reader.strings);
	id_map_free(&reader.gpus);
	id_map_free(&reader.visible_gpus);
	launch_list_write(reader.list);
	return true;
}
