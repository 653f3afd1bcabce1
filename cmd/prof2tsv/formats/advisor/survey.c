/*
 * Intel Advisor's survey as CSV: a row for each loop or function, of which the Self columns are
 * read.  A loop that was compiled in several versions is followed by a "[child]-" row for each.
 * The children repeat its time, so they only supply the amounts that it lacks.
 */
#include "formats/format.h"
#include "output/counter_table.h"

#define NAME_COLUMN "Function Call Sites and Loops"
#define COMMAND                                                                                    \
	"advisor --collect=roofline -- PROGRAM; advisor --report=survey --show-all-columns "       \
	"--format=csv"

enum figure {
	SECONDS,
	ELAPSED,
	FLOP,
	BYTES_L1,
	BYTES_L2,
	BYTES_L3,
	BYTES_DRAM,
	DOUBLES,
	SINGLES,
	FIGURES
};

/* The names since 2019, and those of 2016. */
static const char *const column_names[FIGURES][2] = {
    {"Self Time"},           {"Self Elapsed Time"},
    {"Self GFLOP", "GFLOP"}, {"Self Memory GB", "L1 GB"},
    {"Self L2 GB"},          {"Self L3 GB"},
    {"Self DRAM GB"},        {"Dynamic dp_compute"},
    {"Dynamic sp_compute"},
};

static const enum quantity levels[FIGURES] = {
    [BYTES_L1] = L1, [BYTES_L2] = L2, [BYTES_L3] = L3, [BYTES_DRAM] = DRAM};

struct reader {
	struct job *job;
	const struct names *header;
	int name, id, types, columns[FIGURES];
	bool has_parent;                 /* the profile's last launch is the last loop */
	bool lacks[FIGURES];             /* that loop leaves these to its children */
	bool has_flop, simulated_caches; /* in any file */
	struct counter_table table;
};

/* "28.970s" is a number.  "< 0.001" is only a bound, and so is missing. */
static double
read_figure(struct reader *reader, const struct batch *batch, size_t row, int column)
{
	struct span text = batch_optional_cell(batch, row, column);
	char mark = reader->job->filter.input.decimal;

	if (span_starts(text, "<")) {
		profile_note(&reader->job->profile,
		             "amounts that Advisor gives only as \"< 0.001\" are missing");
		return NAN;
	}
	text.length -= span_ends(text, "s");
	struct number number = number_parse(text, mark == ',' ? STYLE_COMMA
	                                          : mark      ? STYLE_POINT
	                                                      : STYLE_OPEN);

	if (number.kind == NUMBER_AMBIGUOUS)
		die_at(batch_place(batch, row, column),
		       "\"%s\" has an unclear decimal mark; give --decimal . or --decimal ,",
		       excerpt(text).text);
	if (number.kind > NUMBER_MISSING)
		return job_reject_number(reader->job, batch_place(batch, row, column), text);
	return number_value(number);
}

/* By the instructions that ran, else by the type that is in bold, else by the widest type. */
static enum quantity
find_precision(const struct job *job, const double *figures, struct span types)
{
	if (figures[DOUBLES] > 0 || figures[SINGLES] > 0)
		return figures[SINGLES] > fmax(figures[DOUBLES], 0) ? FP32 : FP64;
	if (span_contains(types, "Float64") && !span_contains(types, "<b>Float32"))
		return FP64;
	if (span_contains(types, "Float32"))
		return FP32;
	if (figures[FLOP] == 0)
		return FP64;
	return job_picked_precision(job) < 0 ? ANY_FLOP : (enum quantity)job_picked_precision(job);
}

static void
add_amounts(struct reader *reader, const double *figures, struct span types)
{
	struct profile *profile = &reader->job->profile;
	struct launch *launch = &profile->launches[profile->count - 1];

	for (enum figure i = FLOP; i <= BYTES_DRAM; i++) {
		if (!reader->lacks[i] || isnan(figures[i]))
			continue;
		enum quantity quantity =
		    i == FLOP ? find_precision(reader->job, figures, types) : levels[i];

		add_measured(&launch->amounts[quantity], number_shift_point(figures[i], 9));
		reader->has_flop |= i == FLOP;
		reader->simulated_caches |= i > BYTES_L1 && figures[i] > 0;
	}
}

static void
add_loop(struct reader *reader, const struct batch *batch, size_t row, const double *figures)
{
	struct profile *profile = &reader->job->profile;
	struct launch *launch = profile_add(profile, batch_optional_cell(batch, row, reader->id),
	                                    batch_cell(batch, row, reader->name));

	launch->time_us = number_shift_point(figures[SECONDS], 6);
	profile->counted = true;
	bool is_parallel = figures[SECONDS] > 1.5 * figures[ELAPSED] + 0.1;
	double threads = is_parallel ? figures[SECONDS] / figures[ELAPSED] : 1;

	names_add(&reader->table.own_cells, span_of(number_text(threads, 3).text));
	if (is_parallel)
		profile_note(
		    profile,
		    "times are added up over the threads, so the rates are those of one thread");
	if (is_parallel && !reader->table.own_columns.count)
		names_add(&reader->table.own_columns, span_of("busy_threads"));
	for (size_t i = 0; reader->job->counters && i < reader->header->count; i++) {
		struct span name = span_of(reader->header->items[i]);

		if (span_starts(name, "Dynamic "))
			*profile_counter(profile, launch, name) =
			    read_figure(reader, batch, row, (int)i);
	}
}

/* A loop that never ran, or was unrolled away, has no figures and gets no row. */
static void
read_row(struct reader *reader, const struct batch *batch, size_t row)
{
	struct span types = batch_optional_cell(batch, row, reader->types);
	double figures[FIGURES];

	for (enum figure i = 0; i < FIGURES; i++)
		figures[i] = read_figure(reader, batch, row, reader->columns[i]);
	bool is_child = span_starts(batch_cell(batch, row, reader->name), "[child]");
	bool has_figures =
	    !isnan(figures[SECONDS]) || !isnan(figures[FLOP]) || !isnan(figures[BYTES_L1]);

	if (is_child && reader->has_parent) {
		add_amounts(reader, figures, types);
		return;
	}
	reader->has_parent = has_figures && !is_child;
	if (!has_figures)
		return;
	add_loop(reader, batch, row, figures);
	memset(reader->lacks, true, sizeof reader->lacks);
	add_amounts(reader, figures, types);
	for (enum figure i = 0; i < FIGURES; i++)
		reader->lacks[i] = !(figures[i] > 0);
}

static void
read_table(struct reader *reader, struct table *table)
{
	reader->header = table_header(table);
	reader->name = table_require(table, NAME_COLUMN);
	reader->id = table_find(table, "ID");
	reader->types = table_find(table, "Data Types");
	reader->has_parent = false;
	for (enum figure i = 0; i < FIGURES; i++) {
		reader->columns[i] = table_find(table, column_names[i][0]);
		if (reader->columns[i] == NO_COLUMN && column_names[i][1])
			reader->columns[i] = table_find(table, column_names[i][1]);
	}
	for (struct batch *batch; (batch = table_next(table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_row(reader, batch, row);
}

/* Without a simulation of the caches, Advisor writes 0 for every level beyond the first. */
static void
read_files(struct job *job)
{
	struct reader reader = {job, .table = {COMMAND}};

	for (struct source *source; (source = job_next_source(job));) {
		struct table *table = job_open_table(job, source, NAME_COLUMN, NAME_COLUMN);

		read_table(&reader, table);
		table_close(table);
	}
	for (size_t i = 0; !reader.simulated_caches && i < job->profile.count; i++)
		for (enum figure level = BYTES_L2; level <= BYTES_DRAM; level++)
			job->profile.launches[i].amounts[levels[level]] = NAN;
	reader.table.level = reader.simulated_caches ? DRAM : L1;
	reader.table.expects_gaps = reader.has_flop;
	counter_table_write(job, &reader.table);
}

static bool
recognise(struct span line)
{
	return span_contains(line, NAME_COLUMN) && span_contains(line, "Self Time");
}

const struct format advisor_format = {
    .name = "advisor",
    .read = read_files,
    .options = TAKES_COUNTER_OPTIONS,
    .recognise_line = recognise,
};
