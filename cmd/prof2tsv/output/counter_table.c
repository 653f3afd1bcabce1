#include "output/counter_table.h"

#include <stdlib.h>

#include "base/memory.h"

struct layout {
	const struct job *job;
	const struct counter_table *table;
	bool names_level;
	bool measured[QUANTITY_COUNT]; /* in any launch */
};

struct work {
	int precision; /* or -1 */
	double flop;
};

static bool
is_integer(int precision)
{
	return precision == INT8 || precision == INT4 || precision == INT1;
}

static struct work
pick_work(const struct launch *launch, int pick)
{
	struct work largest = {-1, NAN};
	double total = NAN;

	if (pick != PICK_LARGEST && pick != PICK_ALL)
		return (struct work){pick, launch->amounts[pick]};
	if (launch->is_flop_unknown)
		return largest;
	for (int precision = 0; precision <= ANY_FLOP; precision++) {
		double flop = launch->amounts[precision];

		if (isnan(flop) || (pick == PICK_ALL && is_integer(precision)))
			continue;
		add_measured(&total, flop);
		if (largest.precision < 0 || flop > largest.flop)
			largest = (struct work){precision, flop};
	}
	return (struct work){largest.precision, pick == PICK_ALL ? total : largest.flop};
}

static struct span
precision_cell(const struct launch *launch, int precision)
{
	if (precision == FP16 && launch->accumulates_fp16)
		return span_of("fp16-acc16");
	return precision < 0 || precision == ANY_FLOP ? span_of("") : quantity_name(precision);
}

static bool
has_own_column(const struct layout *layout, int quantity)
{
	return quantity != DRAM && layout->measured[quantity];
}

static void
add_prefixed(struct names *header, const char *prefix, struct span name)
{
	char *joined = string_format("%s%.*s", prefix, SPAN_ARGS(name));

	names_add(header, span_of(joined));
	free(joined);
}

static void
make_header(const struct layout *layout, struct names *header)
{
	const struct map *counters = &layout->job->profile.counter_names;

	names_add_list(header, "id,kernel,time_us,precision,flop,bytes");
	for (int quantity = 0; quantity <= L1; quantity++)
		if (has_own_column(layout, quantity))
			add_prefixed(header, quantity < DRAM ? "flop_" : "bytes_",
			             quantity_name(quantity));
	if (layout->names_level)
		names_add(header, span_of("memory_level"));
	for (size_t i = 0; i < layout->table->own_columns.count; i++)
		names_add(header, span_of(layout->table->own_columns.items[i]));
	size_t own_count = header->count;

	for (size_t i = 0; layout->job->counters && i < counters->count; i++) {
		struct names own = {header->items, own_count};
		bool is_taken = names_index(&own, counters->keys[i].text) >= 0;

		add_prefixed(header, is_taken ? "counter_" : "", counters->keys[i]);
	}
}

static void
write_row(const struct layout *layout, const struct launch *launch, enum quantity level)
{
	const struct job *job = layout->job;
	struct work work = pick_work(launch, job->precision);
	struct writer *writer = job->filter.writer;
	size_t own = layout->table->own_columns.count,
	       number = (size_t)(launch - job->profile.launches);

	writer_string(writer, launch->id);
	writer_string(writer, launch->kernel);
	writer_real(writer, launch->time_us);
	writer_text(writer, precision_cell(launch, work.precision));
	writer_real(writer, work.flop);
	writer_real(writer, launch->amounts[level]);
	for (int quantity = 0; quantity <= L1; quantity++)
		if (has_own_column(layout, quantity))
			writer_real(writer, launch->amounts[quantity]);
	if (layout->names_level)
		writer_text(writer, quantity_name(level));
	for (size_t i = 0; i < own; i++)
		writer_string(writer, layout->table->own_cells.items[number * own + i]);
	for (size_t i = 0; job->counters && i < job->profile.counter_names.count; i++)
		writer_exact(writer, counts_get(&launch->counters, i));
	writer_end_row(writer);
}

static void
add_gap(struct buffer *gaps, const char *column, size_t lacking, size_t launches)
{
	if (lacking)
		buffer_add_item(gaps, column);
	if (lacking && lacking < launches)
		buffer_format(gaps, " (for %zu of %zu ids)", lacking, launches);
}

static void
warn_of_gaps(const struct layout *layout)
{
	const struct profile *profile = &layout->job->profile;
	size_t no_time = 0, no_flop = 0, no_bytes = 0;
	struct buffer gaps = {0};

	for (size_t i = 0; i < profile->count; i++) {
		const struct launch *launch = &profile->launches[i];

		no_time += isnan(launch->time_us) != 0;
		no_flop += isnan(pick_work(launch, layout->job->precision).flop) != 0;
		no_bytes += isnan(launch->amounts[layout->table->level]) != 0;
	}
	add_gap(&gaps, "time_us", no_time, profile->count);
	add_gap(&gaps, "flop", no_flop, profile->count);
	add_gap(&gaps, "bytes", no_bytes, profile->count);
	if (gaps.length && !layout->table->expects_gaps)
		warning("not measured: %s; to collect what a roofline needs, run: %s",
		        buffer_string(&gaps), layout->table->command);
	if (layout->measured[ANY_FLOP])
		warning(
		    "the precision of the FLOPs is missing, as the profiler does not tell it; give "
		    "-p fp64 or -p fp32");
	if (layout->job->levels && !layout->measured[L3] && !layout->measured[L2] &&
	    !layout->measured[L1])
		warning("--levels: no cache's traffic was measured, so there are only dram rows; "
		        "prof2tsv(1) lists the counters");
	buffer_free(&gaps);
}

void
counter_table_write(struct job *job, struct counter_table *table)
{
	const struct profile *profile = &job->profile;
	const struct names *files = &job->filter.files;
	struct layout layout = {job, table, job->levels || table->level != DRAM};
	struct names header = {0};

	if (!profile->counted)
		die_at((struct place){files->count ? files->items[0] : "stdin"},
		       "the export holds no counter with a value; to collect some, run: %s",
		       table->command);
	for (size_t i = 0; i < profile->count; i++)
		for (int quantity = 0; quantity <= L1; quantity++)
			layout.measured[quantity] |= !isnan(profile->launches[i].amounts[quantity]);
	for (size_t i = 0; i < profile->notes.count; i++)
		warning("%s", profile->notes.keys[i].text);
	warn_of_gaps(&layout);
	make_header(&layout, &header);
	filter_writer(&job->filter, &header);
	for (size_t i = 0; i < profile->count; i++)
		for (enum quantity level = DRAM; level <= L1; level++)
			if (level == table->level || (job->levels && layout.measured[level]))
				write_row(&layout, &profile->launches[i], level);
	names_free(&header);
	names_free(&table->own_columns);
	names_free(&table->own_cells);
}
