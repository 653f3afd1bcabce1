/*
 * The ui_output_* folders of rocprofv3 --att: code.json, and a JSON file for each wave.  Waves are
 * read side by side and written in order, so memory holds only a few of them.  A long one is
 * streamed when its turn comes.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/folder.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/workers.h"
#include "exports/export.h"
#include "formats/att/wave.h"
#include "formats/format.h"

enum { READ_SIZE = 1 << 16, FEWEST_WAVES_FOR_THREADS = 32 };

/* A file that is read whole takes 14 times its size, which is worth paying only for threads. */
enum { LONGEST_FILE_ALONE = 64 << 10, LONGEST_FILE_ON_THREADS = 4 << 20 };

/* code.json and filenames.json are always read whole.  This is a million instructions or more. */
enum { LONGEST_LISTING = 256 << 20 };

/* A file, and the memory to read it with, which the next one reuses. */
struct json_file {
	char *path;
	struct buffer text;
	struct json_document document;
	int failure; /* an errno */
};

struct slot {
	const char *name;
	struct json_file file;
	struct writer part;
	struct wave wave;
	bool is_long;
};

struct trace {
	struct job *job;
	struct writer *writer;
	struct tally unknown_lines;

	const char *folder;
	struct names waves;
	size_t taken, sent;
	struct listing listing;
	struct slot *slots;
	off_t longest_file; /* that is read whole */
};

static void
json_file_name(struct json_file *file, const char *folder, const char *name)
{
	free(file->path);
	file->path = folder_join(folder, name);
}

/* Faults are kept for json_file_require, so that the first in order is the one reported. */
static bool
json_file_read(struct json_file *file)
{
	file->text.length = 0;
	int descriptor = open(file->path, O_RDONLY);
	ssize_t count = -1;

	while (descriptor >= 0 &&
	       (count = descriptor_read(descriptor, buffer_reserve(&file->text, READ_SIZE),
	                                READ_SIZE)) > 0)
		file->text.length += (size_t)count;
	file->failure = count < 0 ? errno : 0;
	if (descriptor >= 0)
		close(descriptor);
	return !file->failure &&
	       json_parse(&file->document, buffer_span(&file->text), (struct place){file->path});
}

static void
json_file_require(const struct json_file *file)
{
	if (file->failure)
		die_at((struct place){file->path}, "cannot read: %s", strerror(file->failure));
	if (file->document.error)
		die_at(file->document.place, "bad JSON: %s", file->document.error);
}

static bool
json_file_read_listing(struct json_file *file, const char *folder, const char *name)
{
	struct stat status;

	json_file_name(file, folder, name);
	if (stat(file->path, &status) == 0 && status.st_size > LONGEST_LISTING)
		die_at((struct place){file->path},
		       "this is longer than the limit of 256 MiB; trace a smaller kernel");
	return json_file_read(file);
}

static void
json_file_free(struct json_file *file)
{
	free(file->path);
	buffer_free(&file->text);
	json_free(&file->document);
}

/* se0_sm1_sl2_wv3.json, and not se0_perfcounter.json. */
static bool
is_wave_file(struct span name)
{
	return span_starts(name, "se") && span_contains(name, "_wv") && span_ends(name, ".json");
}

static _Noreturn void
refuse_folder(const char *folder, const struct names *entries)
{
	struct place place = {folder};

	for (size_t i = 0; i < entries->count; i++) {
		struct span name = span_of(entries->items[i]);

		if (span_starts(name, "ui_output_"))
			die_at(place,
			       "there are no waves here; give a dispatch's folder, such as %s",
			       folder_join(folder, name.text));
	}
	die_at(place, "there are no wave files (se*_wv*.json) here; give a ui_output_* folder of "
	              "rocprofv3 --att whose traced compute unit ran the kernel");
}

/* filenames.json nests [file, begin, end] by engine, SIMD, slot and wave. */
static void
count_lost_waves(const struct json *node, const struct map *entries, struct tally *lost,
                 const char *folder)
{
	struct span name = json_text(json_item(node, 0));

	if (name.length && map_find(entries, name) == MAP_ABSENT) {
		char *path = string_format("%s/%.*s", folder, SPAN_ARGS(name));

		tally_add(lost, (struct place){path}, 1);
		free(path);
	}
	if (json_is(node, JSON_OBJECT))
		JSON_EACH (child, node)
			count_lost_waves(child, entries, lost, folder);
}

static void
check_completeness(const struct trace *trace, struct json_file *file)
{
	struct tally lost = {"wave that filenames.json lists is not there",
	                     "waves that filenames.json lists are not there"};
	struct map present = {0};

	for (size_t i = 0; i < trace->waves.count; i++)
		map_add(&present, span_of(trace->waves.items[i]));
	if (json_file_read_listing(file, trace->folder, "filenames.json"))
		count_lost_waves(json_member(file->document.root, "wave_filenames"), &present,
		                 &lost, trace->folder);
	tally_report();
	map_free(&present);
}

static void
open_folder(struct trace *trace)
{
	struct names entries = {0};
	struct json_file file = {0};

	folder_list(trace->folder, &entries);
	for (size_t i = 0; i < entries.count; i++)
		if (is_wave_file(span_of(entries.items[i])))
			names_add(&trace->waves, span_of(entries.items[i]));
	if (!trace->waves.count)
		refuse_folder(trace->folder, &entries);
	if (names_index(&entries, "code.json") < 0)
		die_at((struct place){trace->folder},
		       "there is no code.json, which tells waits from other instructions");
	names_sort_naturally(&trace->waves);
	check_completeness(trace, &file);
	json_file_read_listing(&file, trace->folder, "code.json");
	json_file_require(&file);
	listing_read(&trace->listing, &file.document, trace->writer);
	json_file_free(&file);
	names_free(&entries);
}

static bool
take_wave(void *context, size_t slot)
{
	struct trace *trace = context;

	if (trace->taken == trace->waves.count)
		return false;
	trace->slots[slot].name = trace->waves.items[trace->taken++];
	return true;
}

/* Every dispatch numbers its waves alike, so with several the folder is part of a wave's name. */
static void
convert_wave(void *context, size_t number, int worker)
{
	const struct trace *trace = context;
	struct slot *slot = &trace->slots[number];
	struct stat status;

	(void)worker;
	json_file_name(&slot->file, trace->folder, slot->name);
	struct span name =
	    span_of(trace->job->filter.files.count > 1 ? slot->file.path : slot->name);

	name.length -= strlen(".json");
	slot->wave = (struct wave){name, &trace->listing};
	slot->is_long = stat(slot->file.path, &status) == 0 && status.st_size > trace->longest_file;
	if (slot->is_long || !json_file_read(&slot->file))
		return;
	writer_start_part(&slot->part, trace->writer);
	wave_write(&slot->wave, &slot->part, &slot->file.document);
}

static void
send_wave(void *context, size_t number)
{
	struct trace *trace = context;
	const struct slot *slot = &trace->slots[number];
	int64_t unknown_lines = slot->wave.unknown_lines;

	if (slot->is_long) {
		unknown_lines =
		    wave_stream(trace->writer, slot->file.path, slot->wave.name, &trace->listing);
	} else {
		json_file_require(&slot->file);
		if (slot->wave.error)
			die_at(slot->wave.place, "%s", slot->wave.error);
		writer_send_part(trace->writer, &slot->part, SIZE_MAX);
	}
	if (unknown_lines)
		tally_add(&trace->unknown_lines, (struct place){slot->file.path}, unknown_lines);
	progress_show("reading", (double)++trace->sent, (double)trace->waves.count, "waves");
}

static void
convert_folder(struct job *job, const char *folder, struct writer *writer)
{
	struct trace trace = {
	    .job = job,
	    .writer = writer,
	    .folder = folder,
	    .unknown_lines = {"instruction is not in code.json, and has no text",
	                      "instructions are not in code.json, and have no text"},
	};

	open_folder(&trace);
	bool are_many = trace.waves.count >= FEWEST_WAVES_FOR_THREADS;
	int threads = are_many ? (int)job->filter.input.threads : 1;
	size_t slot_count = workers_slot_count(threads);

	trace.longest_file = are_many ? LONGEST_FILE_ON_THREADS : LONGEST_FILE_ALONE;
	trace.slots = allocate(slot_count, sizeof *trace.slots);
	workers_run_line(threads,
	                 &(struct assembly_line){take_wave, convert_wave, send_wave, &trace});
	progress_clear();
	tally_report();
	for (size_t i = 0; i < slot_count; i++) {
		json_file_free(&trace.slots[i].file);
		buffer_free(&trace.slots[i].part.text);
	}
	free(trace.slots);
	listing_free(&trace.listing);
	names_free(&trace.waves);
}

static void
read_files(struct job *job)
{
	const struct names *folders = &job->filter.files;

	for (size_t i = 0; i < MAX(folders->count, 1); i++)
		if (!folders->count || !folder_exists(folders->items[i]))
			die_at((struct place){folders->count ? folders->items[i] : "stdin"},
			       "a thread trace is read whole; give its ui_output_* folder");
	for (size_t i = 0; i < folders->count; i++)
		convert_folder(job, folders->items[i],
		               filter_writer_for(&job->filter, WAVE_COLUMNS));
}

/* One of the folder's files is recognised only so that read_files can ask for the folder. */
static bool
recognise(struct span line)
{
	return signatures_match(att_signatures, line) || span_starts(line, "{\"code\":[[\"");
}

/* Any folder that no other format took: refuse_folder says what it lacks. */
static bool
recognise_folder(const char *path)
{
	(void)path;
	return true;
}

static const struct advice binary_files[] = {
    {".att", "a raw thread trace needs AMD's decoder; give the ui_output_* folder beside it"},
    {0},
};

static const struct advice near_misses[] = {
    {"Hitcount", "these are a thread trace's totals; give the ui_output_* folder beside them"},
    {0},
};

const struct format att_format = {
    .name = "att",
    .read = read_files,
    .recognise_line = recognise,
    .recognise_folder = recognise_folder,
    .binary_files = binary_files,
    .near_misses = near_misses,
};
