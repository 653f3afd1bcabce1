/*
 * rocprofv3's database, in schema 3 of rocpd.  The names of one run's tables end alike, with a
 * UUID, and a merged file has several runs.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "formats/databases/database.h"
#include "formats/databases/rocprof_run.h"
#include "json/json.h"

#define DISPATCHES "rocpd_kernel_dispatch"

struct reader {
	struct database *database;
	const char *suffix;
	size_t run_number;
	struct rocprof_run run;
	struct id_map strings;
	struct id_map events;  /* each one's correlation */
	struct id_map markers; /* the events of ROCTx, each with its message if it has one */
};

static struct scan *
scan_table(const struct reader *reader, const char *table, const char *columns)
{
	char *name = string_format("%s%s", table, reader->suffix);
	struct scan *scan = scan_open(reader->database, name, columns);

	free(name);
	return scan;
}

static void
check_version(const struct reader *reader)
{
	for (struct scan *scan = scan_table(reader, "rocpd_metadata", "tag value");
	     scan_next(scan);) {
		struct span value = scan_text(scan, 1);
		double major =
		    number_parse_real((struct span){value.text, span_leading_digits(value)});

		if (span_is(scan_text(scan, 0), "schema_version") && major > 3)
			die_at(reader->run.place,
			       "this is schema %g of rocpd, and only schema 3 is read; convert it "
			       "with: rocpd convert -i FILE -f csv",
			       major);
	}
}

static void
read_gpus(struct reader *reader)
{
	enum { ID, TYPE, NAME, INDEX };

	for (struct scan *scan =
	         scan_table(reader, "rocpd_info_agent", "id type product_name? logical_index?");
	     scan_next(scan);) {
		int64_t id = scan_integer(scan, ID, -1);

		if (span_is(scan_text(scan, TYPE), "GPU"))
			id_map_set(&reader->run.gpus, id, scan_text(scan, NAME),
			           scan_integer(scan, INDEX, id));
	}
}

/* A launch and the host call that made it have an event each, with the same stack_id. */
static void
read_events(struct reader *reader)
{
	enum { ID, STACK, CATEGORY, DATA };
	struct json_document data = {0};

	for (struct scan *scan =
	         scan_table(reader, "rocpd_event", "id stack_id? category_id? extdata?");
	     scan_next(scan);) {
		int64_t id = scan_integer(scan, ID, -1);
		struct span category =
		    id_map_get(&reader->strings, scan_integer(scan, CATEGORY, -1)).text;

		if (span_contains_any_case(category, "marker")) {
			bool has_data = json_parse(&data, scan_text(scan, DATA), reader->run.place);

			id_map_set(&reader->markers, id,
			           json_text(has_data ? json_member(data.root, "message") : NULL),
			           0);
		} else {
			id_map_set(&reader->events, id, span_of(""), scan_integer(scan, STACK, 0));
		}
	}
	json_free(&data);
}

static int64_t
correlation_of(const struct reader *reader, int64_t event)
{
	int64_t correlation = id_map_get(&reader->events, event).number;

	return MAX(correlation, 0);
}

static void
read_regions(struct reader *reader)
{
	enum { START, END, PROCESS, THREAD, NAME, EVENT };
	bool has_events = false;

	for (struct scan *scan =
	         scan_table(reader, "rocpd_region", "start end pid tid name_id event_id");
	     scan_next(scan); has_events = true) {
		if (!has_events)
			read_events(reader);
		int64_t event = scan_integer(scan, EVENT, -1);
		struct id_entry marker = id_map_get(&reader->markers, event);
		struct host_range range = {
		    launch_process(reader->run_number, scan_integer(scan, PROCESS, 0)),
		    scan_integer(scan, THREAD, 0), scan_integer(scan, START, NO_TIME),
		    scan_integer(scan, END, NO_TIME), marker.text};

		if (range.name.length == 0)
			range.name =
			    id_map_get(&reader->strings, scan_integer(scan, NAME, -1)).text;
		if (marker.number >= 0)
			launch_list_add_range(reader->run.list, range);
		else
			launch_list_add_host_call(reader->run.list,
			                          (struct host_call){range.process,
			                                             correlation_of(reader, event),
			                                             range.thread, range.start});
	}
}

static void
read_records(struct reader *reader, bool are_copies)
{
	enum { START, END, PROCESS, STREAM, EVENT, AGENT, KERNEL_OR_DESTINATION, BYTES };
	struct scan *scan =
	    are_copies
	        ? scan_table(reader, "rocpd_memory_copy",
	                     "start end pid? stream_id? event_id? src_agent_id dst_agent_id size")
	        : scan_table(reader, DISPATCHES,
	                     "start end pid? stream_id? event_id? agent_id kernel_id");

	while (scan_next(scan)) {
		int64_t id = scan_integer(scan, KERNEL_OR_DESTINATION, -1);
		struct rocprof_record record = {
		    .start = scan_integer(scan, START, NO_TIME),
		    .end = scan_integer(scan, END, NO_TIME),
		    .process = launch_process(reader->run_number, scan_integer(scan, PROCESS, 0)),
		    .stream = scan_integer(scan, STREAM, -1),
		    .correlation = correlation_of(reader, scan_integer(scan, EVENT, -1)),
		    .agent = scan_integer(scan, AGENT, -1),
		    .is_copy = are_copies,
		    .kernel = id,
		    .destination = id,
		    .bytes = are_copies ? scan_integer(scan, BYTES, 0) : 0,
		};

		rocprof_run_add(&reader->run, &record);
	}
}

static void
read_run(struct reader *reader)
{
	check_version(reader);
	id_map_read(&reader->strings, scan_table(reader, "rocpd_string", "id string"));
	id_map_read(&reader->run.kernels,
	            scan_table(reader, "rocpd_info_kernel_symbol", "id display_name"));
	read_gpus(reader);
	read_regions(reader);
	read_records(reader, false);
	read_records(reader, true);
	rocprof_run_free(&reader->run);
	id_map_free(&reader->strings);
	id_map_free(&reader->events);
	id_map_free(&reader->markers);
}

bool
rocpd_read(struct call_table *table, struct database *database)
{
	const struct names *tables = database_tables(database);
	struct launch_list *list = launch_list_new(table, 0);
	size_t runs = 0;

	for (size_t i = 0; i < tables->count; i++)
		if (span_starts(span_of(tables->items[i]), DISPATCHES))
			read_run(&(struct reader){database,
			                          tables->items[i] + strlen(DISPATCHES),
			                          runs++,
			                          {list, database_place(database)}});
	launch_list_write(list);
	return runs > 0;
}
