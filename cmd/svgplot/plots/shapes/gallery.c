/* A folder with a picture for each definition, and a README.md that presents them. */
#include "plots/shapes/catalogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/utf8.h"
#include "layout/axes/notation.h"
#include "table/markdown.h"

#define SIGNATURE "Written by `svgplot --gallery`, which replaces this page each time.\n"

static const char how_to_read[] =
    "## How to read the bars\n"
    "\n"
    "Each bar is one exact shape: a value for each of the definition's variable axes, in the "
    "order\n"
    "that the picture names them. Its length is how often that shape occurs. The bars are equally\n"
    "spaced, so the distance between two of them says nothing about the distance between their\n"
    "shapes. Fixed axes have one value in all of a definition's workloads.\n"
    "\n"
    "The counts describe this data set, not production traffic in general.\n";

struct gallery {
	const struct catalogue *catalogue;
	const char *folder;
	const struct backend *backend;
	struct names stems; /* of the pictures' file names, and the sections' anchors */
	struct buffer page;
	struct tally absent;
};

enum { LONGEST_STEM = 160 }; /* bytes: leaves room for a number, an ending and a temporary name */

/* Adds a path or an anchor as the target of a link. */
static void
add_link_target(struct buffer *out, const char *target)
{
	for (; *target; target++) {
		if (ascii_is_alphanumeric(*target) || strchr("/._-", *target))
			buffer_add_byte(out, *target);
		else
			buffer_format(out, "%%%02X", (unsigned char)*target);
	}
}

static bool
suits_file_name(uint32_t code, bool first)
{
	if (code < 0x80)
		return ascii_is_alphanumeric((char)code) ||
		       (!first && (code == '.' || code == '-'));
	return !utf8_is_control(code) && code != UTF8_REPLACEMENT;
}

static void
make_safe(struct buffer *stem, struct span name)
{
	stem->length = 0;
	if (name.length == 0)
		buffer_add_string(stem, "shapes");
	while (name.length && stem->length < LONGEST_STEM) {
		uint32_t code = utf8_next(&name);

		utf8_add(stem, suits_file_name(code, stem->length == 0) ? code : '_');
	}
}

/* Some file systems ignore case. */
static bool
claim(struct map *taken, struct span stem)
{
	char *folded = span_copy(stem);
	size_t known = taken->count;

	for (char *c = folded; *c; c++)
		*c = ascii_lower(*c);
	map_add(taken, span_of(folded));
	free(folded);
	return taken->count > known;
}

/* Names a file for each: safe in a shell and a link, and distinct in any case.  Safe names stay. */
static void
name_files(const struct span *names, size_t count, struct names *stems)
{
	struct map taken = {0};
	struct buffer stem = {0};
	bool *kept = allocate(count, sizeof *kept);

	for (size_t i = 0; i < count; i++) {
		make_safe(&stem, names[i]);
		kept[i] = span_equal(buffer_span(&stem), names[i]) && claim(&taken, names[i]);
	}
	for (size_t i = 0; i < count; i++) {
		make_safe(&stem, names[i]);
		size_t length = stem.length;

		for (size_t number = 2; !kept[i] && !claim(&taken, buffer_span(&stem)); number++) {
			stem.length = length;
			buffer_format(&stem, "-%zu", number);
		}
		names_add(stems, buffer_span(&stem));
	}
	map_free(&taken);
	buffer_free(&stem);
	free(kept);
}

/* A new string, or NULL: the folder's absolute path with no link in it, and a slash at its end. */
static char *
resolve(struct span folder)
{
	char *given = span_copy(folder.length ? folder : span_of("."));
	char *real = realpath(given, NULL), *resolved = real ? folder_join(real, "") : NULL;

	free(given);
	free(real);
	return resolved;
}

static void
add_relative_folder(struct buffer *way, const char *from, const char *to)
{
	size_t shared = 0;

	for (size_t i = 0; from[i] && from[i] == to[i]; i++)
		if (from[i] == '/')
			shared = i + 1;
	for (size_t up = span_count(span_of(from + shared), '/'); up > 0; up--)
		buffer_add_string(way, "../");
	buffer_add_string(way, to + shared);
}

/* From a folder to a file, which keeps its name if it is a link; NULL if either is missing. */
static char *
relative_path(const char *folder, const char *file)
{
	const char *slash = strrchr(file, '/'), *name = slash ? slash + 1 : file;
	char *from = resolve(span_of(folder)), *to = resolve(span_between(file, name));
	struct buffer way = {0};
	bool found = from && to && access(file, F_OK) == 0;

	if (found) {
		add_relative_folder(&way, from, to);
		buffer_add_string(&way, name);
	}
	free(from);
	free(to);
	return found ? buffer_string(&way) : NULL;
}

/* `--gallery .` must not cost anyone their own README. */
static void
refuse_foreign_page(const char *path)
{
	char tail[sizeof SIGNATURE] = "";
	FILE *file = fopen(path, "rb");

	if (!file)
		return;
	bool empty = getc(file) == EOF;

	if (fseek(file, -(long)strlen(SIGNATURE), SEEK_END) == 0)
		tail[fread(tail, 1, sizeof tail - 1, file)] = '\0';
	fclose(file);
	if (!empty && strcmp(tail, SIGNATURE) != 0)
		die_at((struct place){path}, "this is not a gallery's page, and would be replaced; "
		                             "remove it, or give another folder");
}

static void
add_name(struct gallery *gallery, size_t number)
{
	const char *name = gallery->catalogue->definitions[number].name;

	markdown_add_text(&gallery->page, *name ? name : "All shapes");
}

static void
add_cell(struct buffer *page, const char *text)
{
	buffer_add_byte(page, ' ');
	markdown_add_text(page, text);
	buffer_add_string(page, " |");
}

/* Names the commonest shape only if there is one. */
static void
add_commonest(struct buffer *page, const struct definition *definition)
{
	const struct shape_count *best = definition->shapes;
	size_t ties = 0;

	for (size_t i = 0; i < definition->shape_count; i++)
		if (definition->shapes[i].count > best->count)
			best = &definition->shapes[i];
	for (size_t i = 0; i < definition->shape_count; i++)
		ties += definition->shapes[i].count == best->count;
	if (ties > 1)
		buffer_format(page, " %zu shapes tie |", ties);
	else
		add_cell(page, best->shape);
	add_cell(page, notation_count(best->count).text);
}

static void
add_index(struct gallery *gallery)
{
	const struct catalogue *catalogue = gallery->catalogue;
	struct buffer *page = &gallery->page;

	buffer_format(page,
	              "| Definition | Axes | %s | Distinct shapes | Commonest shape | Its count |\n"
	              "|---|---|--:|--:|---|--:|\n",
	              catalogue->weight ? "Weight" : "Workloads");
	for (size_t i = 0; i < catalogue->names.count; i++) {
		const struct definition *definition = &catalogue->definitions[i];

		buffer_add_string(page, "| [");
		add_name(gallery, i);
		buffer_add_string(page, "](#");
		add_link_target(page, gallery->stems.items[i]);
		buffer_add_string(page, ") |");
		add_cell(page, definition->axes);
		add_cell(page, notation_count(definition->total).text);
		add_cell(page, notation_count(definition->distinct).text);
		add_commonest(page, definition);
		buffer_add_byte(page, '\n');
	}
}

static void
add_notes(struct buffer *page, const struct definition *definition)
{
	if (definition->note_count)
		buffer_add_string(page, "\n| Axis | Description |\n|---|---|\n");
	for (size_t i = 0; i < definition->note_count; i++) {
		buffer_add_byte(page, '|');
		add_cell(page, definition->notes[i].axis);
		add_cell(page, definition->notes[i].description);
		buffer_add_byte(page, '\n');
	}
}

static void
add_source(struct gallery *gallery, const char *role, const char *file)
{
	struct buffer *page = &gallery->page;

	if (!*file)
		return;
	char *way = relative_path(gallery->folder, file);
	const char *slash = strrchr(file, '/');

	buffer_format(page, "- %s: %s", role, way ? "[" : "");
	markdown_add_text(page, way && slash ? slash + 1 : file);
	if (way) {
		buffer_add_string(page, "](");
		add_link_target(page, way);
		buffer_add_byte(page, ')');
	} else {
		tally_add(&gallery->absent, (struct place){file}, 1);
	}
	buffer_add_byte(page, '\n');
	free(way);
}

static void
add_section(struct gallery *gallery, size_t number)
{
	const struct definition *definition = &gallery->catalogue->definitions[number];
	struct buffer *page = &gallery->page;

	buffer_format(page, "\n<a id=\"%s\"></a>\n\n## ", gallery->stems.items[number]);
	add_name(gallery, number);
	buffer_add_string(page, "\n\n");
	catalogue_add_totals(page, gallery->catalogue, definition->total, definition->distinct);
	if (*definition->fixed) {
		buffer_add_string(page, ". Fixed: ");
		markdown_add_text(page, definition->fixed);
	}
	buffer_format(page, ".\n\n%s[Shapes of ", gallery->backend->for_web ? "!" : "");
	add_name(gallery, number);
	buffer_add_string(page, "](");
	add_link_target(page, gallery->stems.items[number]);
	buffer_format(page, "%s)\n", gallery->backend->ending);
	add_notes(page, definition);
	if (*definition->definition_file || *definition->workload_file)
		buffer_add_byte(page, '\n');
	add_source(gallery, "Definition", definition->definition_file);
	add_source(gallery, "Workloads", definition->workload_file);
}

static void
compose_page(struct gallery *gallery, const char *title)
{
	struct buffer *page = &gallery->page;

	buffer_add_string(page, "# ");
	markdown_add_text(page, title ? title : "Workload shapes");
	buffer_add_string(page, "\n\n");
	catalogue_add_overview(page, gallery->catalogue);
	buffer_add_string(page, ".\n\n");
	add_index(gallery);
	buffer_format(page, "\n%s", how_to_read);
	for (size_t i = 0; i < gallery->catalogue->names.count; i++)
		add_section(gallery, i);
	buffer_add_string(page, "\n---\n\n" SIGNATURE);
}

void
gallery_write(struct plot *plot, const char *folder, const struct catalogue *catalogue,
              void (*save)(struct plot *plot, const struct catalogue *catalogue, size_t number,
                           const char *path))
{
	struct gallery gallery = {
	    catalogue, folder, plot->settings->backend,
	    .absent = {"source file is not there from this folder, and has no link",
	               "source files are not there from this folder, and have no link"}};
	char *page_path = folder_join(gallery.folder, "README.md");

	refuse_foreign_page(page_path);
	output_make_folder(gallery.folder);
	output_begin_group();
	name_files(catalogue->names.keys, catalogue->names.count, &gallery.stems);
	for (size_t i = 0; i < catalogue->names.count; i++) {
		char *stem = folder_join(gallery.folder, gallery.stems.items[i]);
		char *path = string_format("%s%s", stem, gallery.backend->ending);

		progress_show("drawing", (double)i, (double)catalogue->names.count, "pictures");
		save(plot, catalogue, i, path);
		free(stem);
		free(path);
	}
	progress_clear();
	compose_page(&gallery, plot->settings->title);
	output_save(page_path, buffer_span(&gallery.page));
	output_end_group();
	tally_report();
	free(page_path);
	names_free(&gallery.stems);
	buffer_free(&gallery.page);
}
