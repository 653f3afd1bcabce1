#include "plots/time/events.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/rows.h"
#include "schema/unit.h"
#include "table/keys.h"

const char *const lane_columns[LANE_COLUMNS] = {"rank", "device", "stream"};

static double
parse_time(struct span text, const char *whole)
{
	struct span number = span_trim(text), unit = span_of("us");

	if (number.length == 0)
		return NAN;
	if (!ascii_is_digit(number.text[number.length - 1]) && !unit_split(number, &number, &unit))
		number = text;
	double time = unit_convert(number_value(number_parse(number, STYLE_POINT)),
	                           unit_parse(unit), unit_parse(span_of("us")));

	if (!(fabs(time) < 1e290))
		die_usage("--xrange takes two times, such as 1.5ms:20ms or 1s:, not \"%s\"", whole);
	return time;
}

static struct range
parse_range(const char *text)
{
	struct span high = span_of(text ? text : ":"), low;

	span_split(&high, ':', &low);
	struct range range = {parse_time(low, text),
	                      parse_time(high.text ? high : span_of("?"), text)};

	if (range.low >= range.high)
		die_usage("--xrange %s: the low end must be less than the high end", text);
	return range;
}

struct reader {
	int start, end, calls, category, op, name, exposed, idle, lane[LANE_COLUMNS];
	struct keyer keyer;
};

static struct lane *
lane_of(struct events *events, struct reader *reader, struct batch *batch, size_t row)
{
	size_t number = map_add(&events->lane_keys, keyer_row_key(&reader->keyer, batch, row));

	if (number == events->count) {
		APPEND(events->lanes, events->count, events->capacity, (struct lane){0});
		for (size_t i = 0; i < LANE_COLUMNS; i++)
			events->lanes[number].cells[i] = span_of(arena_copy(
			    &events->arena, batch_optional_cell(batch, row, reader->lane[i])));
	}
	return &events->lanes[number];
}

static void
read_row(struct plot *plot, struct events *events, struct reader *reader, struct batch *batch,
         size_t row)
{
	struct event event = {batch_real(batch, row, reader->start),
	                      batch_real(batch, row, reader->end), 0,
	                      category_parse(batch_optional_cell(batch, row, reader->category))};
	double exposed = batch_real(batch, row, reader->exposed);

	if (batch_real(batch, row, reader->calls) > 1)
		batch_fail(
		    batch, row, reader->calls,
		    "this row stands for several calls, but a timeline needs a row for each; "
		    "make the table with prof2tsv --launches");
	if (event.end < event.start)
		batch_reject(batch, row, reader->end, "the event ends before it starts");
	/* The factor makes times that would overflow later count as missing. */
	if (!plot_can_draw(plot, batch, row, 1e18 * (fabs(event.start) + fabs(event.end)), false) ||
	    event.end < event.start)
		return;
	events->wall.exposed += exposed;
	events->wall.idle += batch_real(batch, row, reader->idle);
	events->wall.communication += event.category == CATEGORY_COMMUNICATION ? exposed : 0;
	events->wall.copy += event.category == CATEGORY_COPY ? exposed : 0;
	if (event.end < events->range.low || event.start > events->range.high)
		return;
	struct lane *lane = lane_of(events, reader, batch, row);
	struct span name = batch_optional_cell(batch, row, reader->name);

	event.name = (uint32_t)map_add(
	    &events->names, name.length ? name : batch_optional_cell(batch, row, reader->op));
	APPEND(lane->events, lane->count, lane->capacity, event);
	lane->busy += fmin(event.end, events->range.high) - fmax(event.start, events->range.low);
	events->event_count++;
}

static int
by_cells(const void *first, const void *second)
{
	const struct lane *a = first, *b = second;
	int order = 0;

	for (size_t i = 0; i < LANE_COLUMNS && order == 0; i++)
		order = span_compare_natural(a->cells[i], b->cells[i]);
	return order;
}

void
events_read(struct events *events, struct plot *plot)
{
	struct table *table = plot->table;

	if (table_find(table, "start_us") == NO_COLUMN || table_find(table, "end_us") == NO_COLUMN)
		die_at(table_place(table),
		       "a timeline needs the columns start_us and end_us, which "
		       "prof2tsv --launches writes for a trace with timestamps");
	struct reader reader = {
	    table_find(table, "start_us"),
	    table_find(table, "end_us"),
	    table_find(table, "calls"),
	    table_find(table, "category"),
	    table_find(table, "op"),
	    columns_find_first(table_header(table), "kernel name label", table_place(table)),
	    table_find(table, "exposed_us"),
	    table_find(table, "idle_us")};

	for (size_t i = 0; i < LANE_COLUMNS; i++)
		keyer_add_column(&reader.keyer,
		                 reader.lane[i] = table_find(table, lane_columns[i]));
	events->range = parse_range(plot->settings->text.x_range);
	rows_select(table, ROWS_PARTS, NULL);
	for (struct batch *batch; (batch = table_next(table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_row(plot, events, &reader, batch, row);
	keyer_free(&reader.keyer);
	plot_require_marks(plot, events->event_count,
	                   range_is_given(events->range)
	                       ? "a time within --xrange, where a bare number is in microseconds"
	                       : "a start and an end");
	if (events->count > 1)
		qsort(events->lanes, events->count, sizeof *events->lanes, by_cells);
}

void
events_free(struct events *events)
{
	for (size_t i = 0; i < events->count; i++)
		free(events->lanes[i].events);
	free(events->lanes);
	map_free(&events->lane_keys);
	map_free(&events->names);
	arena_free(&events->arena);
}
