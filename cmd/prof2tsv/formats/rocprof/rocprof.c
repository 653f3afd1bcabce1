/*
 * The CSV of rocprofv3, rocprof-compute and the older rocprof: long, with a row for each counter,
 * or wide, with a column.
 *
 * Few counters fit into one run of a program, so a dispatch is often measured in several passes,
 * in one file or many.  Passes with different sets of counters are joined into one launch.  The
 * same set again is another launch, such as that of the next MPI rank.
 */
#include <stdlib.h>

#include "base/folder.h"
#include "base/memory.h"
#include "base/random.h"
#include "exports/export.h"
#include "formats/cells.h"
#include "formats/format.h"
#include "formats/rocprof/rocprof.h"
#include "output/counter_table.h"
#include "profile/formula_file.h"
#include "table/cells.h"

#define COLLECT                                                                                    \
	"rocprof-compute profile --roof-only -n NAME -- PROGRAM (or rocprofv3 --pmc, with the "    \
	"counters that prof2tsv(1) lists)"

enum role { DISPATCH, AGENT, KERNEL, PROCESS, START, END, NAME, VALUE, ROLE_COUNT };

static const char *const role_names[ROLE_COUNT] = {
    [DISPATCH] = "Dispatch_ID|Index",
    [AGENT] = "Agent_Id|GPU_ID|gpu-id",
    [KERNEL] = "Kernel_Name",
    [PROCESS] = "Process_Id|PID|GUID",
    [START] = "Start_Timestamp|BeginNs",
    [END] = "End_Timestamp|EndNs",
    [NAME] = "Counter_Name",
    [VALUE] = "Counter_Value",
};

/* The other columns of a wide file that are not counters.  Joins number their copies: obj_1. */
static const char other_columns[] =
    "Accum_VGPR|Accum_VGPR_Count|Arch_VGPR|CompleteNs|Correlation_ID|DispatchNs|DurationNs|fbar|"
    "grd|Grid_Size|Kernel_ID|lds|LDS_Block_Size|LDS_Per_Workgroup|Node|obj|Queue_ID|queue-id|"
    "queue-index|Queue_Index|scr|Scratch_Per_Workitem|Scratch_Size|SGPR|SGPR_Count|sig|Thread_Id|"
    "TID|vgpr|VGPR_Count|Wave_Size|wgr|Workgroup_Size|XCC_Index";

/* A column of a wide file whose values are kept. */
struct kept_column {
	int column;
	size_t counter; /* its number in the profile */
};

/* One dispatch in one run of the program. */
struct pass {
	size_t dispatch, kernel; /* numbers in the reader's maps */
	uint64_t signature;      /* of its set of counters */
	double time_us;
	struct counts counters;
};

struct reader {
	struct job *job;
	struct formulas formulas;
	int device;
	struct tally bad_times, other_rows;

	struct map names; /* of every counter met, kept or not */
	size_t *kept;     /* by those: the number in the profile, or MAP_ABSENT */
	size_t kept_capacity;

	/* Of the present file. */
	int columns[ROLE_COUNT];
	struct kept_column *kept_columns;
	size_t kept_column_count, kept_column_capacity;
	bool *is_counter; /* by column */
	uint64_t wide_signature;

	struct pass *passes;
	size_t pass_count, pass_capacity;
	struct map pass_keys, kernels;
	struct map dispatches; /* an id, a NUL and a device */
	struct buffer key;
};

static size_t
number_counter(struct reader *reader, struct span name)
{
	size_t count = reader->names.count, number = map_add(&reader->names, name);

	if (number == count) {
		bool is_kept = reader->job->counters ||
		               rocprof_counter_find(&reader->formulas, name) != MAP_ABSENT;

		reader->device = formulas_identify(&reader->formulas, name, reader->device);
		APPEND(reader->kept, count, reader->kept_capacity,
		       is_kept ? map_add(&reader->job->profile.counter_names, name) : MAP_ABSENT);
	}
	return number;
}

/* The signature of a set of counters is the sum of their hashes. */
static uint64_t
hash_counter(size_t counter)
{
	struct random random = {counter};

	return random_next(&random);
}

static bool
is_counter_column(struct span name)
{
	struct span stem = name;

	while (stem.length && ascii_is_digit(stem.text[stem.length - 1]))
		stem.length--;
	if (span_ends(stem, "_") || span_ends(stem, ".") || span_ends(stem, " "))
		name.length = stem.length - 1;
	for (int role = 0; role < ROLE_COUNT; role++)
		if (header_name_is(name, role_names[role]))
			return false;
	return name.length && !header_name_is(name, other_columns);
}

/* If columns share a name, the first is used. */
static void
bind_wide_columns(struct reader *reader, const struct names *header)
{
	struct map seen = {0};

	reader->is_counter = reallocate(reader->is_counter, header->count, sizeof(bool));
	reader->kept_column_count = 0;
	reader->wide_signature = 0;
	for (size_t i = 0; i < header->count; i++) {
		struct span name = span_of(header->items[i]);
		size_t count = seen.count;

		reader->is_counter[i] = map_add(&seen, name) == count && is_counter_column(name);
		if (!reader->is_counter[i]) {
			reader->device = formulas_identify(&reader->formulas, name, reader->device);
			continue;
		}
		size_t counter = number_counter(reader, name);

		reader->wide_signature += hash_counter(counter);
		if (reader->kept[counter] != MAP_ABSENT)
			APPEND(reader->kept_columns, reader->kept_column_count,
			       reader->kept_column_capacity,
			       (struct kept_column){(int)i, reader->kept[counter]});
	}
	map_free(&seen);
}

static void
bind_columns(struct reader *reader, const struct table *table)
{
	for (int role = 0; role < ROLE_COUNT; role++)
		reader->columns[role] = header_find(table_header(table), role_names[role]);
	if (reader->columns[DISPATCH] == NO_COLUMN)
		table_require(table, "Dispatch_ID");
	if (reader->columns[NAME] == NO_COLUMN)
		bind_wide_columns(reader, table_header(table));
	else if (reader->columns[VALUE] == NO_COLUMN)
		table_require(table, "Counter_Value");
}

static double
read_time(struct reader *reader, struct batch *batch, size_t row)
{
	const int *columns = reader->columns;

	if (columns[START] == NO_COLUMN || columns[END] == NO_COLUMN)
		return NAN;
	struct number start = batch_number(batch, row, columns[START]);
	struct number end = batch_number(batch, row, columns[END]);
	double ns = number_difference(end, start);

	if (number_value(start) >= 0 && ns > 0 &&
	    !timestamps_are_rounded(start, batch_cell(batch, row, columns[START]), end,
	                            batch_cell(batch, row, columns[END])))
		return ns / 1000;
	batch_count(batch, row, &reader->bad_times);
	return NAN;
}

static void
add_to_key(struct reader *reader, const struct batch *batch, size_t row, enum role role)
{
	buffer_add_span(&reader->key, batch_optional_cell(batch, row, reader->columns[role]));
	buffer_add_byte(&reader->key, '\0');
}

/* Every wide row is a pass of its own.  Long rows share one if they share process and timestamp. */
static struct pass *
find_pass(struct reader *reader, struct batch *batch, size_t row)
{
	size_t number = reader->pass_count;

	reader->key.length = 0;
	add_to_key(reader, batch, row, DISPATCH);
	add_to_key(reader, batch, row, AGENT);
	size_t dispatch_length = reader->key.length;

	add_to_key(reader, batch, row, PROCESS);
	add_to_key(reader, batch, row, START);
	buffer_add(&reader->key, &reader->job->files_taken, sizeof(size_t));
	if (reader->columns[NAME] == NO_COLUMN)
		buffer_add(&reader->key, &number, sizeof number);
	number = map_add(&reader->pass_keys, buffer_span(&reader->key));
	if (number == reader->pass_count) {
		struct pass pass = {
		    .dispatch = map_add(&reader->dispatches,
		                        (struct span){reader->key.text, dispatch_length}),
		    .kernel = map_add(&reader->kernels,
		                      batch_optional_cell(batch, row, reader->columns[KERNEL])),
		    .time_us = read_time(reader, batch, row),
		};

		APPEND(reader->passes, reader->pass_count, reader->pass_capacity, pass);
	}
	return &reader->passes[number];
}

static void
check_counted(struct profile *profile, const struct batch *batch, size_t row, int column)
{
	if (!profile->counted)
		profile->counted = number_is_present(batch_try_number(batch, row, column));
}

/* A counter that repeats within a pass has a row for each of its instances. */
static void
read_long_row(struct reader *reader, struct batch *batch, size_t row)
{
	struct pass *pass = find_pass(reader, batch, row);
	struct span name = batch_cell(batch, row, reader->columns[NAME]);

	if (!name.length) {
		batch_reject(batch, row, reader->columns[NAME], "the row names no counter");
		return;
	}
	size_t counter = number_counter(reader, name);

	pass->signature += hash_counter(counter);
	check_counted(&reader->job->profile, batch, row, reader->columns[VALUE]);
	if (reader->kept[counter] != MAP_ABSENT)
		add_measured(counts_at(&pass->counters, reader->kept[counter]),
		             batch_real(batch, row, reader->columns[VALUE]));
}

static void
read_wide_row(struct reader *reader, struct batch *batch, size_t row)
{
	struct profile *profile = &reader->job->profile;
	struct pass *pass = find_pass(reader, batch, row);

	pass->signature = reader->wide_signature;
	for (size_t i = 0; i < batch->columns && !profile->counted; i++)
		if (reader->is_counter[i])
			check_counted(profile, batch, row, (int)i);
	for (size_t i = 0; i < reader->kept_column_count; i++)
		*counts_at(&pass->counters, reader->kept_columns[i].counter) =
		    batch_real(batch, row, reader->kept_columns[i].column);
}

/* A spreadsheet can add a row of totals, which would count everything twice. */
static void
read_row(struct reader *reader, struct batch *batch, size_t row)
{
	struct span id = batch_cell(batch, row, reader->columns[DISPATCH]);

	if (id.length && ascii_is_letter(id.text[0]))
		batch_count(batch, row, &reader->other_rows);
	else if (reader->columns[NAME] == NO_COLUMN)
		read_wide_row(reader, batch, row);
	else
		read_long_row(reader, batch, row);
}

/* The number of cells in the line below the header, or SIZE_MAX if there is no such row. */
static size_t
first_row_width(const struct job *job, struct source *source)
{
	size_t header = source_peek_line(source, 0), length = source_peek_line(source, header);
	struct names cells = {0};

	if (length == 0 || length == SIZE_MAX)
		return SIZE_MAX;
	struct span text = source_peek(source, header + length);
	struct span row = span_trim((struct span){text.text + header, length});
	char separator = job_separator(job, (struct span){text.text, header});
	size_t width = row.length && cells_split(row, separator, &cells) ? cells.count : SIZE_MAX;

	names_free(&cells);
	return width;
}

/* Some versions of the first rocprof name columns that they do not write, and not the last ones. */
static void
read_source(struct reader *reader, struct source *source)
{
	static const struct signature header[] = {{{"Kernel_Name", "Dispatch_I|Index"}}, {{0}}};

	job_find_header(source, header);
	size_t width = first_row_width(reader->job, source);
	struct table *table = job_table_from(reader->job, source);
	size_t columns = table_header(table)->count;
	bool is_narrow = width < columns;

	bind_columns(reader, table);
	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			is_narrow = is_narrow && !batch_cell(batch, row, (int)columns - 1).length;
			read_row(reader, batch, row);
		}
	}
	if (is_narrow)
		die_at(table_place(table),
		       "the header has %zu names and the rows have %zu cells, so they cannot be "
		       "matched; delete the names of the columns that the rows lack",
		       columns, width);
	job_check_end(source);
	table_close(table);
}

static void
read_description(struct reader *reader, const char *path)
{
	struct source *source = source_open(path);

	for (struct span line; source_next_line(source, &line);)
		reader->device = formulas_identify(&reader->formulas, line, reader->device);
	source_close(source);
}

/* Puts the files of counters in each folder in its place among the job's files. */
static void
open_folders(struct reader *reader)
{
	struct names *given = &reader->job->filter.files, files = {0}, descriptions = {0};

	for (size_t i = 0; i < given->count; i++) {
		size_t count = files.count;

		if (folder_exists(given->items[i]))
			rocprof_folder_search(given->items[i], 0, &files, &descriptions);
		else
			names_add(&files, span_of(given->items[i]));
		if (files.count == count)
			die_at((struct place){given->items[i]},
			       "there is no file of counters in this folder, such as pmc_perf.csv");
	}
	for (size_t i = 0; i < descriptions.count; i++)
		read_description(reader, descriptions.items[i]);
	names_free(&descriptions);
	names_free(given);
	*given = files;
}

/* The Nth pass over a dispatch with one set of counters belongs to that dispatch's Nth launch. */
static void
join_passes(struct reader *reader, struct profile *profile)
{
	struct map sets = {0}, launches = {0};
	uint64_t *repeats = allocate(reader->pass_count + 1, sizeof *repeats);

	for (size_t i = 0; i < reader->pass_count; i++) {
		struct pass *pass = &reader->passes[i];
		uint64_t key[] = {pass->dispatch, pass->kernel, pass->signature};

		key[2] = repeats[map_add(&sets, BYTES_OF(key))]++;
		size_t number = map_add(&launches, BYTES_OF(key));

		if (number == profile->count)
			profile_add(profile, span_of(reader->dispatches.keys[pass->dispatch].text),
			            reader->kernels.keys[pass->kernel]);
		if (isnan(profile->launches[number].time_us))
			profile->launches[number].time_us = pass->time_us;
		counts_fill_gaps(&profile->launches[number].counters, &pass->counters);
		free(pass->counters.values);
	}
	free(repeats);
	map_free(&sets);
	map_free(&launches);
}

static void
read_files(struct job *job)
{
	struct reader reader = {
	    .job = job,
	    .bad_times = {"dispatch has equal, rounded or empty timestamps, and so no time",
	                  "dispatches have equal, rounded or empty timestamps, and so no time"},
	    .other_rows = {"row has a word for its dispatch's number, and was skipped",
	                   "rows have a word for their dispatch's number, and were skipped"},
	};

	formulas_parse(&reader.formulas, data_file("rocprof.formulas"));
	reader.device = formulas_named_device(&reader.formulas, job->arch);
	open_folders(&reader);
	for (struct source *source; (source = job_next_source(job));)
		read_source(&reader, source);
	tally_report();
	join_passes(&reader, &job->profile);
	rocprof_counters_derive(&reader.formulas, reader.device, &job->profile);
	formulas_free(&reader.formulas);
	buffer_free(&reader.key);
	map_free(&reader.names);
	map_free(&reader.pass_keys);
	map_free(&reader.dispatches);
	map_free(&reader.kernels);
	free(reader.passes);
	free(reader.kept);
	free(reader.kept_columns);
	free(reader.is_counter);
	counter_table_write(job, &(struct counter_table){COLLECT, DRAM});
}

static bool
recognise(struct span line)
{
	static const struct signature loose[] = {
	    {{"Kernel_Name", "Dispatch_I|Index", AMD_COUNTERS "|Counter_Value"}},
	    {{"Kernel_Name", "Index", "gpu-id"}},
	    {{0}}};

	return signatures_match_loosely(loose, line);
}

static bool
recognise_folder(const char *path)
{
	struct names files = {0}, descriptions = {0};

	rocprof_folder_search(path, 0, &files, &descriptions);
	bool has_counters = files.count > 0;

	names_free(&files);
	names_free(&descriptions);
	return has_counters;
}

const struct format rocprof_format = {
    .name = "rocprof",
    .read = read_files,
    .options = TAKES_COUNTER_OPTIONS,
    .recognise_line = recognise,
    .recognise_folder = recognise_folder,
};
