/* A part has a row for each x in each group.  The first row read sets the model. */
#include "merge.h"

#include <stdlib.h>

#include "cli/parts.h"
#include "partial.h"

/* No sum of products of doubles reaches further than this from 2^0, for each factor. */
enum { BITS_PER_FACTOR = 1100, BITS_OF_COUNT = 128 };

#define MOST_POINTS (INT64_C(1) << 62)

struct merger {
	struct parts parts;
	struct model *model;
	struct fits *fits;
	size_t x_named; /* how many of the model's x have been given their names */
};

/* The fields follow the group's columns. */
static int
column_of(const struct merger *merger, int field)
{
	return (int)merger->model->groups.count + field;
}

static struct span
cell(const struct merger *merger, int field)
{
	return parts_cell(&merger->parts, column_of(merger, field));
}

static _Noreturn void
damaged(const struct merger *merger, int field, const char *wanted)
{
	parts_damaged(&merger->parts, column_of(merger, field), wanted);
}

static void
expect(const struct merger *merger, int field, const char *what, const char *wanted)
{
	parts_expect(&merger->parts, column_of(merger, field), what, wanted);
}

static struct number
range_end(const struct merger *merger, int field)
{
	struct number number = number_parse(cell(merger, field), STYLE_POINT);

	if (!number_is_present(number))
		damaged(merger, field, "a number");
	return number;
}

static void
adopt_model(struct merger *merger)
{
	struct model *model = merger->model;
	int64_t x_count =
	    parts_integer(&merger->parts, column_of(merger, FIELD_X_COUNT), 1, MOST_COLUMNS);

	names_add(&model->y, cell(merger, FIELD_Y_NAME));
	while (x_count--)
		names_add(&model->x, span_of(""));
	model->scale = fit_scale_named(cell(merger, FIELD_SCALE));
	if (model->scale == FIT_SCALES)
		damaged(merger, FIELD_SCALE, "a scale");
}

static void
check_model(struct merger *merger)
{
	const struct model *model = merger->model;

	parts_check_version(&merger->parts, column_of(merger, FIELD_VERSION), PARTIAL_VERSION);
	if (!model->y.count)
		adopt_model(merger);
	expect(merger, FIELD_Y_NAME, "-y", model->y.items[0]);
	expect(merger, FIELD_X_COUNT, "x_count", number_text((double)model->x.count, 0).text);
	expect(merger, FIELD_SCALE, "the scale", fit_scale_names[model->scale]);
	expect(merger, FIELD_DEGREE, "degree", number_text(model->degree, 0).text);
}

/* Returns which of the model's x the row is for. */
static size_t
check_x(struct merger *merger)
{
	struct names *x = &merger->model->x;
	struct part_length length = merger->parts.length;
	size_t position = (size_t)(length.read - 1) % x->count;

	if (length.promised % (int64_t)x->count)
		damaged(merger, FIELD_ROWS, "a multiple of x_count");
	if (position == merger->x_named) {
		free(x->items[position]);
		x->items[merger->x_named++] = span_copy(cell(merger, FIELD_X_NAME));
	}
	expect(merger, FIELD_X_NAME, "-x", x->items[position]);
	return position;
}

static struct fit *
find_fit(struct merger *merger, size_t position)
{
	const struct parts *parts = &merger->parts;
	int groups = (int)merger->model->groups.count;
	struct span key = groups ? batch_cells(parts->batch, parts->row, 0, groups) : span_of("");

	return fits_at(merger->fits, fits_group(merger->fits, key), position);
}

static void
add_sums(const struct merger *merger, struct fit *fit)
{
	int degree = fit->sums.degree;
	int64_t count = parts_integer(&merger->parts, column_of(merger, FIELD_COUNT), 0,
	                              MOST_POINTS - fit->sums.count);

	if (count)
		fit_widen_range(fit, range_end(merger, FIELD_LOW), range_end(merger, FIELD_HIGH));
	fit->sums.count += count;
	for (int i = 0; i < sums_length(degree); i++) {
		int factors = i < 2 * degree ? i + 1 : i <= 3 * degree ? i - 2 * degree + 1 : 2;

		if (!exact_add_text(&fit->sums.all[i], cell(merger, FIELD_SUMS + i),
		                    factors * BITS_PER_FACTOR + BITS_OF_COUNT))
			damaged(merger, FIELD_SUMS + i, "a sum");
	}
}

static void
add_row(struct merger *merger)
{
	check_model(merger);
	parts_check_row_number(&merger->parts, column_of(merger, FIELD_ROW),
	                       column_of(merger, FIELD_ROWS));
	size_t position = check_x(merger);

	if (cell(merger, FIELD_COUNT).length || cell(merger, FIELD_SUMS).length) {
		add_sums(merger, find_fit(merger, position));
		parts_check_repeat(&merger->parts, (int)merger->parts.batch->columns);
	}
}

static const char *
list_text(const struct names *names)
{
	return names->count ? names_join(names) : "(none)";
}

/* The degree that gives these columns from `first` on, or -1. */
static int
degree_of_header(const struct names *header, size_t first)
{
	struct names fields = {header->items + first, header->count - first};
	int degree = ((int)fields.count - FIELD_SUMS - sums_length(0)) / 3;

	if (degree < 0 || degree > MOST_DEGREE)
		return -1;
	struct names wanted = partial_columns(degree);
	bool equal = names_equal(&fields, &wanted);

	names_free(&wanted);
	return equal ? degree : -1;
}

static void
read_header(struct merger *merger)
{
	const struct parts *parts = &merger->parts;
	const struct names *header = table_header(parts->table);
	struct model *model = merger->model;
	struct place place = table_place(parts->table);
	struct names groups = {header->items, 0};
	int degree;

	while ((degree = degree_of_header(header, groups.count)) < 0)
		if (++groups.count == header->count)
			die_at(place,
			       "this is not the header of a part; --merge reads what "
			       "polyfit --partial writes, from this release or an earlier one");
	if (!model->y.count) {
		model->degree = degree;
		for (size_t i = 0; i < groups.count; i++)
			names_add(&model->groups, span_of(groups.items[i]));
	}
	if (!names_equal(&groups, &model->groups))
		parts_mismatch(parts, place, "-g", list_text(&groups), list_text(&model->groups));
	if (degree != model->degree)
		parts_mismatch(parts, place, "degree", number_text(degree, 0).text,
		               number_text(model->degree, 0).text);
}

void
merge_parts(struct model *model, struct fits *fits, const struct names *paths)
{
	struct merger merger = {parts_start(paths, (struct table_options){0}), model, fits};

	while (parts_next_file(&merger.parts)) {
		read_header(&merger);
		while (parts_next_row(&merger.parts))
			add_row(&merger);
		table_require_rows(merger.parts.table);
	}
	parts_finish(&merger.parts);
}
