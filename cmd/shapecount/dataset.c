#include "dataset.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/folder.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/progress.h"
#include "base/visited.h"
#include "records.h"

/* Finds the definition and workload files of data sets, and pairs them. */

/* Paths, side by side.  A file that has no partner stands beside an empty string. */
struct dataset_files {
	struct names definitions, workloads;
};

/* Links can lead in a circle. */
static bool
enter_once(struct map *entered, const char *path)
{
	return folder_exists(path) && !visited_before(entered, path);
}

static void
collect(struct map *entered, const char *folder, const char *ending, struct names *files)
{
	struct names entries = {0};

	folder_list(folder, &entries);
	for (size_t i = 0; i < entries.count; i++) {
		char *path = folder_join(folder, entries.items[i]);

		if (enter_once(entered, path))
			collect(entered, path, ending, files);
		else if (span_ends(span_of(path), ending))
			names_add(files, span_of(path));
		free(path);
	}
	names_free(&entries);
}

static void
add_pair(struct dataset_files *pairs, const char *definition, const char *workload)
{
	names_add(&pairs->definitions, span_of(definition));
	names_add(&pairs->workloads, span_of(workload));
}

/* The files under definitions/ or workloads/. */
struct side {
	struct names paths;
	size_t prefix; /* the length of that folder's path */
	bool *paired;
};

static struct side
list_side(const char *folder, const char *name, const char *ending)
{
	char *top = folder_join(folder, name);
	struct side side = {.prefix = strlen(top)};
	struct map entered = {0};

	enter_once(&entered, top);
	collect(&entered, top, ending, &side.paths);
	side.paired = allocate(side.paths.count, sizeof *side.paired);
	map_free(&entered);
	free(top);
	return side;
}

/* What pairs a file: its path below the side's folder or only its name, without the ending. */
static struct span
stem_of(const struct side *side, size_t index, bool with_folders)
{
	const char *path = side->paths.items[index];

	return span_between(with_folders ? path + side->prefix : strrchr(path, '/'),
	                    strrchr(path, '.'));
}

static void
pair_by_stem(struct dataset_files *pairs, struct side *definitions, struct side *workloads,
             bool with_folders)
{
	struct map stems = {0};
	size_t *owners = allocate(definitions->paths.count, sizeof *owners); /* by stem */

	for (size_t i = 0; i < definitions->paths.count; i++)
		if (!definitions->paired[i])
			owners[map_add(&stems, stem_of(definitions, i, with_folders))] = i;
	for (size_t i = 0; i < workloads->paths.count; i++) {
		size_t stem = map_find(&stems, stem_of(workloads, i, with_folders));

		if (workloads->paired[i] || stem == MAP_ABSENT || definitions->paired[owners[stem]])
			continue;
		add_pair(pairs, definitions->paths.items[owners[stem]], workloads->paths.items[i]);
		definitions->paired[owners[stem]] = workloads->paired[i] = true;
	}
	map_free(&stems);
	free(owners);
}

static void
free_side(struct side *side)
{
	names_free(&side->paths);
	free(side->paired);
}

static void
pair_folders(struct dataset_files *pairs, const char *folder)
{
	struct side definitions = list_side(folder, "definitions", ".json");
	struct side workloads = list_side(folder, "workloads", ".jsonl");

	pair_by_stem(pairs, &definitions, &workloads, true);
	pair_by_stem(pairs, &definitions, &workloads, false);
	for (size_t i = 0; i < definitions.paths.count; i++)
		if (!definitions.paired[i])
			add_pair(pairs, definitions.paths.items[i], "");
	for (size_t i = 0; i < workloads.paths.count; i++)
		if (!workloads.paired[i])
			add_pair(pairs, "", workloads.paths.items[i]);
	free_side(&definitions);
	free_side(&workloads);
}

/* A new string: the entry's path, or empty if the folder lacks it. */
static char *
path_if_listed(const char *folder, const struct names *entries, const char *name)
{
	return names_index(entries, name) < 0 ? string_copy("") : folder_join(folder, name);
}

static void
pair_files(struct dataset_files *pairs, const char *folder, const struct names *entries)
{
	char *definition = path_if_listed(folder, entries, "definition.json");
	char *workload = path_if_listed(folder, entries, "workload.jsonl");

	if (*definition || *workload)
		add_pair(pairs, definition, workload);
	free(definition);
	free(workload);
}

static void
search(struct dataset_files *pairs, struct map *entered, const char *folder)
{
	struct names entries = {0};

	folder_list(folder, &entries);
	if (names_index(&entries, "definitions") >= 0 && names_index(&entries, "workloads") >= 0) {
		pair_folders(pairs, folder);
	} else {
		pair_files(pairs, folder, &entries);
		for (size_t i = 0; i < entries.count; i++) {
			char *path = folder_join(folder, entries.items[i]);

			if (enter_once(entered, path))
				search(pairs, entered, path);
			free(path);
		}
	}
	names_free(&entries);
}

/* Adds the pairs at or below the folder, in an order that depends on their names alone. */
static void
find_pairs(struct dataset_files *pairs, const char *folder)
{
	struct map entered = {0};
	size_t known = pairs->definitions.count;

	enter_once(&entered, folder);
	search(pairs, &entered, folder);
	map_free(&entered);
	if (pairs->definitions.count == known)
		die_at((struct place){folder},
		       "no data set here: expected definitions/ beside workloads/, or folders that "
		       "each hold definition.json and workload.jsonl");
}

/* What a definition file says of its axes. */
struct declaration {
	struct names variables;
	struct buffer fixed, notes;
};

/* A description may be wrapped over lines; a cell may not. */
static void
add_on_one_line(struct buffer *out, struct span text)
{
	for (size_t i = 0; i < text.length; i++) {
		if ((unsigned char)text.text[i] > ' ')
			buffer_add_byte(out, text.text[i]);
		else if (!span_ends(buffer_span(out), " "))
			buffer_add_byte(out, ' ');
	}
}

static void
declare_note(struct buffer *notes, const struct json *axis)
{
	struct span description = span_trim(json_text(json_member(axis, "description")));

	if (description.length == 0)
		return;
	buffer_format(notes, "%s%.*s: ", notes->length ? " | " : "", SPAN_ARGS(json_key(axis)));
	add_on_one_line(notes, description);
}

static void
declare_axis(struct declaration *declaration, const struct json *axis, struct place place)
{
	struct span name = json_key(axis), type = json_text(json_member(axis, "type"));
	struct span value = json_text(json_member(axis, "value"));
	struct names *variables = &declaration->variables;

	if (type.length == 0)
		die_at(place, "the axis \"%s\" has no \"type\", such as \"var\" or \"const\"",
		       excerpt(name).text);
	if (span_is(type, "var")) {
		names_add(variables, name);
		if ((size_t)names_index(variables, variables->items[variables->count - 1]) <
		    variables->count - 1)
			die_at(place, "the axis \"%s\" is declared twice", excerpt(name).text);
	} else if (span_is(type, "const")) {
		if (value.length == 0)
			die_at(place, "the const axis \"%s\" has no \"value\"", excerpt(name).text);
		buffer_format(&declaration->fixed, "%s%.*s=%.*s",
		              declaration->fixed.length ? ", " : "", SPAN_ARGS(name),
		              SPAN_ARGS(value));
	}
	declare_note(&declaration->notes, axis);
}

static struct definition *
define(struct counts *counts, const struct json_document *document)
{
	const struct json *name = json_member(document->root, "name");
	const struct json *axes = json_member(document->root, "axes");
	struct declaration declaration = {0};

	if (!json_is(name, JSON_STRING) || name->length == 0 || !json_is(axes, JSON_OBJECT))
		die_at(json_place(document, document->root),
		       "a definition needs a string \"name\" and an object \"axes\"");
	struct definition *definition = counts_find(counts, json_text(name));

	if (definition)
		die_at(json_place(document, name), "\"%s\" is already defined by %s",
		       definition->name.text, definition->details[DETAIL_DEFINITION_FILE]);
	JSON_EACH (axis, axes)
		declare_axis(&declaration, axis, json_place(document, axis));
	definition = counts_define(counts, json_text(name), &declaration.variables);
	definition->details[DETAIL_FIXED] =
	    arena_copy(&counts->arena, buffer_span(&declaration.fixed));
	definition->details[DETAIL_NOTES] =
	    arena_copy(&counts->arena, buffer_span(&declaration.notes));
	names_free(&declaration.variables);
	buffer_free(&declaration.fixed);
	buffer_free(&declaration.notes);
	return definition;
}

static void
count_pair(struct records *records, const char *definition_file, const char *workload_file)
{
	struct counts *counts = records->counts;
	struct source *source = source_open(definition_file);

	json_require(&records->document, source_peek_all(source, "a definition"),
	             (struct place){definition_file, 1});
	struct definition *definition = define(counts, &records->document);

	source_close(source);
	definition->details[DETAIL_DEFINITION_FILE] =
	    arena_copy(&counts->arena, span_of(definition_file));
	definition->details[DETAIL_WORKLOAD_FILE] =
	    arena_copy(&counts->arena, span_of(workload_file));
	records_count_file(records, definition);
}

void
dataset_count(struct counts *counts, const struct names *folders, bool lenient)
{
	struct dataset_files pairs = {0};
	struct records records = records_start(counts, lenient);
	struct tally unused = {"definition has no workload file and was skipped",
	                       "definitions have no workload file and were skipped"};
	struct tally orphans = {"workload file has no definition and was skipped",
	                        "workload files have no definition and were skipped"};

	counts->detailed = true;
	for (size_t i = 0; i < folders->count; i++)
		find_pairs(&pairs, folders->items[i]);
	for (size_t i = 0; i < pairs.definitions.count; i++) {
		const char *definition = pairs.definitions.items[i];
		const char *workload = pairs.workloads.items[i];

		progress_show("counting", (double)i, (double)pairs.definitions.count,
		              "definitions");
		if (!*workload)
			tally_add(&unused, (struct place){definition}, 1);
		else if (*definition)
			count_pair(&records, definition, workload);
		else if (lenient)
			tally_add(&orphans, (struct place){workload}, 1);
		else
			die_at((struct place){workload},
			       "this workload file has no definition file "
			       "of its own; --lenient skips such files");
	}
	records_finish(&records);
	names_free(&pairs.definitions);
	names_free(&pairs.workloads);
}
