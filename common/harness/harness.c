#include "harness/harness.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/folder.h"
#include "harness/readers/reader.h"

/* asv keeps these beside its results. */
static const char not_results[] = "machine.json benchmarks.json";

static void
add_folder(struct names *files, const char *folder)
{
	struct names entries = {0};
	size_t before = files->count;

	folder_list(folder, &entries);
	names_sort_naturally(&entries);
	for (size_t i = 0; i < entries.count; i++) {
		char *path = folder_join(folder, entries.items[i]);

		if (!folder_exists(path) && !span_is_listed(span_of(entries.items[i]), not_results))
			names_add(files, span_of(path));
		free(path);
	}
	if (files->count == before)
		die_at((struct place){folder}, "this folder has no files%s",
		       entries.count ? " of results; name the folder inside it that has them" : "");
	names_free(&entries);
}

static struct names
list_files(const struct names *paths)
{
	struct names files = {0};

	for (size_t i = 0; i < paths->count; i++)
		if (folder_exists(paths->items[i]))
			add_folder(&files, paths->items[i]);
		else
			names_add(&files, span_of(paths->items[i]));
	if (!files.count)
		names_add(&files, span_of("-"));
	return files;
}

static bool
can_be_read_twice(const char *path)
{
	struct stat status;

	return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* In run.log.3 it is ".log". */
static struct span
extension_of(const char *path)
{
	const char *name = strrchr(path, '/') ? strrchr(path, '/') : path;
	struct span extension = span_of("");

	for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
		if (ascii_is_letter(dot[1]))
			extension = (struct span){dot, 1 + strcspn(dot + 1, ".")};
	return extension;
}

/* A folder can also hold a README or a script, whose name ends unlike those of the results. */
static void
fail_empty_files(struct results *results, const struct names *empty, const struct map *extensions)
{
	for (size_t i = 0; i < empty->count; i++) {
		bool is_run = !extensions ||
		              map_find(extensions, extension_of(empty->items[i])) != MAP_ABSENT;

		warning_at((struct place){empty->items[i]},
		           "this holds no results of a harness, so it %s",
		           is_run ? "counts as a failed run" : "is left out");
		results_start_file(results, empty->items[i]);
		if (is_run)
			results_fail_file(results);
	}
}

/*
 * Returns the first harness that is found, or NULL.  The first file is already open, and is left
 * unread.  If the files may yet be plain tables, no other pipe is touched until a harness is found.
 */
static const struct harness *
read_files(struct results *results, const struct names *paths, const struct names *files,
           struct source *first, bool may_be_tables)
{
	const struct harness *found = NULL;
	struct names empty = {0};
	struct map extensions = {0};

	for (size_t i = 0; i < files->count; i++) {
		if (i && may_be_tables && !found && !can_be_read_twice(files->items[i]))
			break;
		struct source *source = i ? source_open(files->items[i]) : first;
		const struct harness *harness =
		    read_results(results, source, !may_be_tables || found);

		if (harness)
			map_add(&extensions, extension_of(files->items[i]));
		else
			names_add(&empty, span_of(source_place(source).file));
		found = found ? found : harness;
		if (i)
			source_close(source);
	}
	if (found)
		fail_empty_files(results, &empty, names_equal(paths, files) ? NULL : &extensions);
	names_free(&empty);
	map_free(&extensions);
	return found;
}

void
harness_read(struct results *results, const struct names *paths)
{
	struct names files = list_files(paths);
	struct source *first = source_open(files.items[0]);

	if (!read_files(results, paths, &files, first, false))
		die_at(
		    (struct place){source_place(first).file},
		    "this holds no results of a harness that is listed in bench2tsv(1); if it is "
		    "a table, the other filters read it as it is");
	results_require_metrics(results);
	source_close(first);
	names_free(&files);
}

static bool
meets_request(const struct results *results, const struct names *header)
{
	const struct harness_request *request = &results->request;

	for (size_t i = 0; i < request->keys.count; i++)
		if (columns_find(header, request->keys.items[i], (struct place){0}) == NO_COLUMN)
			return false;
	return !results_missing_metric(results) &&
	       (!request->by || columns_find(header, request->by, (struct place){0}) != NO_COLUMN);
}

static void
open_results(struct harness_table *opened, struct results *results, const struct names *header,
             const char *name, const struct table_options *options)
{
	struct writer writer = {.flush_at = SIZE_MAX, .columns = header->count};
	struct table_options own = {'\t', '.', .threads = options->threads,
	                            .rewindable = options->rewindable};

	results_require_metrics(results);
	buffer_reserve(&writer.text, 1);
	for (size_t i = 0; i < header->count; i++)
		writer_string(&writer, header->items[i]);
	writer_end_row(&writer);
	results_write_rows(results, &writer);
	opened->is_harness = true;
	opened->text = writer.text;
	opened->keys = results_keys(results);
	opened->file_column = names_index(header, "file");
	opened->table = table_from_source(source_from_text(name, buffer_span(&writer.text)), &own);
}

struct harness_table
harness_open(const struct names *paths, const struct table_options *options,
             struct harness_request request)
{
	struct harness_table opened = {.files = list_files(paths)};
	struct results results = {request};
	bool has_layout =
	    options->rows || options->skip || options->separator || options->no_header;
	struct table_options plain = *options;
	struct source *first = source_open(opened.files.items[0]);

	/* -y value names the column, which holds the main metric. */
	if (request.metrics.count == 1 && strcmp(request.metrics.items[0], "value") == 0)
		results.request.metrics.count = 0;
	if (options->rewindable)
		source_allow_rewind(first);
	const struct harness *harness =
	    has_layout ? NULL : read_files(&results, paths, &opened.files, first, true);
	struct names header = results_header(&results);

	if (harness && (!harness->is_table || meets_request(&results, &header))) {
		bool is_folder = paths->count == 1 && folder_exists(paths->items[0]);

		open_results(&opened, &results, &header,
		             is_folder ? paths->items[0] : source_place(first).file, options);
		source_close(first);
	} else {
		plain.rows = harness ? harness->member : options->rows;
		opened.table = table_open_from(&opened.files, first, &plain);
	}
	names_free(&header);
	results_close(&results);
	return opened;
}

struct span
harness_row_file(const struct harness_table *opened, const struct batch *batch, size_t row)
{
	return opened->is_harness ? batch_cell(batch, row, opened->file_column)
	                          : span_of(batch_place(batch, row, NO_COLUMN).file);
}

void
harness_close(struct harness_table *opened)
{
	table_close(opened->table);
	names_free(&opened->files);
	names_free(&opened->keys);
	buffer_free(&opened->text);
}
