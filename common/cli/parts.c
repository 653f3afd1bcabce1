#include "cli/parts.h"

#include <inttypes.h>

#include "base/visited.h"

void
parts_require_tsv(struct filter *filter, const char *option)
{
	if (filter->markdown || filter_given(filter, "csv"))
		die_usage("%s writes a part, which cannot be %s to the last --merge", option,
		          filter->markdown ? "Markdown; give --markdown" : "CSV; give --csv");
	filter->csv = false;
}

struct parts
parts_start(const struct names *paths, struct table_options options)
{
	struct map visited = {0};

	for (size_t i = 0; i < paths->count; i++)
		if (visited_before(&visited, paths->items[i]))
			die_at((struct place){paths->items[i]}, "this part is given twice");
	map_free(&visited);
	options.need_final_newline = true;
	return (struct parts){.paths = paths,
	                      .options = options,
	                      .repeats = {"part repeats another", "parts repeat another"}};
}

static const char *
present_file(const struct parts *parts)
{
	return parts->files.items[parts->files.count - 1];
}

static void
end_digest(struct parts *parts, struct place place)
{
	struct span digest = BYTES_OF(parts->digest);
	size_t known = parts->digests.count;

	if (parts->digest && map_add(&parts->digests, digest) < known)
		tally_warn(&parts->repeats, place,
		           "this part is the same as an earlier one; was its input read twice?");
	parts->digest = 0;
}

bool
parts_next_file(struct parts *parts)
{
	size_t done = parts->files.count;

	if (parts->table) {
		parts_require_whole(parts->length, (struct place){present_file(parts)});
		end_digest(parts, (struct place){present_file(parts)});
		parts->length = (struct part_length){0};
		table_close(parts->table);
		parts->table = NULL;
	}
	if (done == MAX(parts->paths->count, 1))
		return false;
	const char *path = parts->paths->count ? parts->paths->items[done] : "-";

	parts->table = table_from_source(source_open(path), &parts->options);
	names_add(&parts->files, span_of(table_place(parts->table).file));
	return true;
}

bool
parts_next_row(struct parts *parts)
{
	if (parts->batch && ++parts->row < parts->batch->rows)
		return true;
	parts->row = 0;
	do
		parts->batch = table_next(parts->table);
	while (parts->batch && parts->batch->rows == 0);
	return parts->batch != NULL;
}

void
parts_finish(struct parts *parts)
{
	tally_report();
	names_free(&parts->files);
	map_free(&parts->digests);
}

struct span
parts_cell(const struct parts *parts, int column)
{
	return batch_optional_cell(parts->batch, parts->row, column);
}

struct place
parts_place(const struct parts *parts, int column)
{
	struct place place = batch_place(parts->batch, parts->row, column);

	place.file = present_file(parts);
	return place;
}

int64_t
parts_integer(const struct parts *parts, int column, int64_t least, int64_t most)
{
	struct number number = number_narrow(number_parse(parts_cell(parts, column), STYLE_POINT));

	if (number.kind != NUMBER_INTEGER || number.integer < least || number.integer > most)
		parts_damaged(parts, column, "a possible count");
	return number.integer;
}

void
parts_damaged(const struct parts *parts, int column, const char *wanted)
{
	die_at(parts_place(parts, column),
	       "\"%s\" is not %s, so the part is damaged; make it again",
	       excerpt(parts_cell(parts, column)).text, wanted);
}

void
parts_mismatch(const struct parts *parts, struct place place, const char *what, const char *found,
               const char *wanted)
{
	die_at(place, "this part has %s %s, but %s has %s; they do not belong together", what,
	       found, parts->files.items[0], wanted);
}

void
parts_expect(const struct parts *parts, int column, const char *what, const char *wanted)
{
	struct span found = parts_cell(parts, column);

	if (!span_is(found, wanted))
		parts_mismatch(parts, parts_place(parts, column), what, excerpt(found).text,
		               wanted);
}

void
parts_check_version(const struct parts *parts, int column, int64_t latest)
{
	int64_t version = parts_integer(parts, column, 1, INT64_MAX);

	if (version > latest)
		die_at(parts_place(parts, column), "format %" PRId64 " needs a later release of %s",
		       version, diag_tool());
}

void
parts_check_row_number(struct parts *parts, int number_column, int count_column)
{
	struct part_length *length = &parts->length;
	int64_t number = parts_integer(parts, number_column, 1, INT64_MAX);

	if (length->read == length->promised) {
		*length = (struct part_length){0, parts_integer(parts, count_column, 1, INT64_MAX)};
	} else if (number == 1) {
		parts_require_whole(*length, parts_place(parts, number_column));
	}
	if (number != ++length->read)
		die_at(parts_place(parts, number_column),
		       "row %" PRId64 " of a part stands where row %" PRId64
		       " should; keep each part whole and in order",
		       number, length->read);
}

void
parts_check_repeat(struct parts *parts, int columns)
{
	struct span text = batch_cells(parts->batch, parts->row, 0, columns);

	for (size_t i = 0; i < text.length; i++) /* FNV-1a */
		parts->digest = (parts->digest ^ (uint8_t)text.text[i]) * UINT64_C(0x100000001b3);
	if (parts->length.promised && parts->length.read == parts->length.promised)
		end_digest(parts, parts_place(parts, NO_COLUMN));
}

void
parts_require_whole(struct part_length length, struct place place)
{
	if (length.read < length.promised)
		die_at(place,
		       "a part ends after %" PRId64 " of its %" PRId64
		       " rows, so it was cut short; make it again",
		       length.read, length.promised);
}
