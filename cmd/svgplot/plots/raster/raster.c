/* Rectangles, x y w h r g b, painted in order: a bare PNG of every pixel, or a figure with axes. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/progress.h"
#include "layout/figure.h"
#include "plots/kinds.h"
#include "plots/raster/key.h"
#include "plots/raster/mosaic.h"
#include "render/png/encoder.h"

enum { X, Y, W, H, RED, GREEN, BLUE, FIELDS };
enum { WRITE_AT = 1 << 20 };

#define FLATTEST 0.15 /* of the frame's height over its width */
#define TALLEST 1.6

static const struct field {
	const char *name;
	int64_t least, most;
} fields[FIELDS] = {
    {"x", -MOSAIC_FARTHEST / 2, MOSAIC_FARTHEST / 2},
    {"y", -MOSAIC_FARTHEST / 2, MOSAIC_FARTHEST / 2},
    {"w", 0, MOSAIC_FARTHEST / 2},
    {"h", 0, MOSAIC_FARTHEST / 2},
    {"r", 0, 255},
    {"g", 0, 255},
    {"b", 0, 255},
};

struct raster_settings {
	int64_t scale;
};

static const struct option_spec options[] = {
    {0, "scale", "N", "raster: a PNG has N by N pixels for each cell",
     OPTION(INTEGER, raster_settings, scale), 1, 1000},
    {0},
};

struct raster {
	struct plot *plot;
	int columns[FIELDS];
	int value; /* a column; NO_COLUMN if there will be no colour bar */
	struct key key;
	struct tally empty;
	struct mosaic mosaic;
};

/* One batch: each column's numbers in turn, and for each row whether it cannot be drawn. */
struct patches {
	struct number *numbers;
	bool *skipped;
	struct number *values;
	size_t number_capacity, skipped_capacity, value_capacity;
};

struct png_file {
	struct png_encoder *encoder;
	struct buffer bytes;
	struct output *output;
	int64_t rows_done, rows;
	size_t width, scale; /* in cells; the pixels that each has across and down */
	uint8_t *enlarged;   /* a row */
};

/* For a cell that is not an integer in range: 16.0 is still usable. */
static bool
is_usable(struct raster *raster, struct batch *batch, size_t row, int index, struct number *number)
{
	const struct field *field = &fields[index];

	if (!plot_can_draw(raster->plot, batch, row, number_value(*number), false))
		return false;
	*number = number_narrow(*number);
	if (number->kind == NUMBER_INTEGER && number->integer >= field->least &&
	    number->integer <= field->most)
		return true;
	batch_reject(batch, row, raster->columns[index],
	             "%s is not a whole number from %" PRId64 " to %" PRId64,
	             excerpt(batch_cell(batch, row, raster->columns[index])).text, field->least,
	             field->most);
	return false;
}

static void
read_column(struct raster *raster, struct batch *batch, int index, const struct patches *patches)
{
	int64_t least = fields[index].least, most = fields[index].most;
	struct number *numbers = patches->numbers + (size_t)index * batch->rows;

	batch_numbers(batch, raster->columns[index], numbers);
	for (size_t row = 0, rows = batch->rows; row < rows; row++)
		if (UNLIKELY(numbers[row].kind != NUMBER_INTEGER || numbers[row].integer < least ||
		             numbers[row].integer > most))
			patches->skipped[row] =
			    patches->skipped[row] ||
			    !is_usable(raster, batch, row, index, &numbers[row]);
}

static void
read_patches(const void *context, struct batch *batch, void *state)
{
	struct raster *raster = *(struct raster *const *)context;
	struct patches *patches = state;

	patches->numbers = reserve(patches->numbers, &patches->number_capacity,
	                           FIELDS * batch->rows + 1, sizeof *patches->numbers);
	patches->skipped = reserve(patches->skipped, &patches->skipped_capacity, batch->rows + 1,
	                           sizeof *patches->skipped);
	memset(patches->skipped, false, batch->rows * sizeof *patches->skipped);
	for (int index = 0; index < FIELDS; index++)
		read_column(raster, batch, index, patches);
	if (raster->value == NO_COLUMN)
		return;
	patches->values = reserve(patches->values, &patches->value_capacity, batch->rows + 1,
	                          sizeof *patches->values);
	batch_try_numbers(batch, raster->value, patches->values);
}

static void
paint_patches(void *context, struct batch *batch, void *state)
{
	struct raster *raster = *(struct raster **)context;
	const struct patches *patches = state;

	for (size_t row = 0; row < batch->rows; row++) {
		int64_t value[FIELDS];

		if (patches->skipped[row])
			continue;
		UNROLLED
		for (size_t index = 0; index < FIELDS; index++)
			value[index] = patches->numbers[index * batch->rows + row].integer;
		struct patch patch = {
		    {value[X], value[Y], value[X] + value[W], value[Y] + value[H]},
		    {value[RED], value[GREEN], value[BLUE]}};

		if (value[W] == 0 || value[H] == 0)
			tally_add(&raster->empty, batch_place(batch, row, NO_COLUMN), 1);
		else if (!mosaic_paint(&raster->mosaic, &patch))
			die_at(batch_place(batch, row, NO_COLUMN),
			       "with this rectangle, %" PRId64 " by %" PRId64 " at (%" PRId64
			       ", %" PRId64 "), the picture is past the limit of " MOSAIC_LIMITS,
			       value[W], value[H], value[X], value[Y]);
		else if (raster->value != NO_COLUMN)
			key_add(&raster->key, patch.colour, number_value(patches->values[row]));
	}
}

static void
release_patches(void *state)
{
	struct patches *patches = state;

	free(patches->numbers);
	free(patches->skipped);
	free(patches->values);
}

static void
encode_row(void *context, const uint8_t *row)
{
	struct png_file *file = context;

	for (size_t x = 0; file->scale > 1 && x < file->width * file->scale; x++)
		memcpy(file->enlarged + 3 * x, row + 3 * (x / file->scale), 3);
	for (size_t i = 0; i < file->scale; i++)
		png_add_row(file->encoder, file->scale > 1 ? file->enlarged : row);
	if (file->bytes.length >= WRITE_AT) {
		output_write(file->output, buffer_span(&file->bytes));
		file->bytes.length = 0;
	}
	if (++file->rows_done % 64 == 0)
		progress_show("compressing", (double)file->rows_done, (double)file->rows, "rows");
}

static void
save_bare(struct plot *plot, const struct mosaic *mosaic)
{
	const struct plot_settings *settings = plot->settings;
	int64_t scale = MAX(((const struct raster_settings *)plot->own)->scale, 1);
	int64_t width = area_width(mosaic->bounds);
	struct png_file file = {.output = filter_output(plot->filter),
	                        .rows = area_height(mosaic->bounds),
	                        .width = (size_t)width,
	                        .scale = (size_t)scale};

	if (!mosaic_can_be(scale * width, scale * file.rows))
		die("with --scale %" PRId64 ", the picture is past the limit of " MOSAIC_LIMITS,
		    scale);
	if (settings->title || settings->x_label || settings->y_label || settings->color_label ||
	    settings->size.width || settings->size.height || settings->size.font_size ||
	    settings->dpi || settings->hlines.count || settings->vlines.count ||
	    range_is_given(settings->x_range) || range_is_given(settings->y_range))
		die_usage(
		    "a raster's PNG is the whole bare image, a pixel to a cell, with no title, "
		    "labels, size, --dpi, rule or range; --scale enlarges it, and SVG and PDF "
		    "have axes");
	file.enlarged = scale > 1 ? allocate(file.scale * file.width, 3) : NULL;
	file.encoder =
	    png_start(&file.bytes, file.scale * file.width, (size_t)(scale * file.rows), 0);
	mosaic_scan(mosaic, (int)plot->filter->input.threads, encode_row, &file);
	png_finish(file.encoder);
	progress_clear();
	output_write(file.output, buffer_span(&file.bytes));
	buffer_free(&file.bytes);
	free(file.enlarged);
}

static void
add_key(struct figure *figure, const struct key *key)
{
	figure->colours = key_scale(key, &figure->arena);
	if (figure->colours.count && key->without_value)
		entries_add(&figure->footnotes,
		            (struct entry){"Not touched", SWATCH_BOX, {key->without_value}});
	if (key->colours.count && !figure->colours.count)
		warning("there is no colour bar, since the colours do not follow the column value");
}

static void
save_with_axes(struct plot *plot, const struct mosaic *mosaic, const struct key *key)
{
	struct area bounds = mosaic->bounds;
	struct image image =
	    mosaic_reduce(mosaic, (int)plot->filter->input.threads, plot->can.longest_image);
	struct figure figure = {0};
	struct panel *panel = figure_add_panel(&figure, NULL);
	double aspect = (double)area_height(bounds) / (double)area_width(bounds);
	bool is_reduced =
	    (int64_t)(image.width * image.height) < area_width(bounds) * area_height(bounds);

	panel->x = (struct axis){.label = "Column", .whole = true, .tight = true};
	panel->y = (struct axis){
	    .label = "Byte in column", .whole = true, .tight = true, .reversed = true};
	panel->aspect = fmin(fmax(aspect, FLATTEST), TALLEST);
	panel->image = &image;
	panel->image_box = (struct box){(double)bounds.left, (double)bounds.top,
	                                (double)bounds.right, (double)bounds.bottom};
	if (is_reduced)
		figure_add_footnote(&figure,
		                    "Reduced from %" PRId64 " by %" PRId64
		                    " cells: each pixel is the mean of the touched cells in it.",
		                    area_width(bounds), area_height(bounds));
	add_key(&figure, key);
	if (figure.colours.in_bands && !is_reduced && plot->can.shade &&
	    !range_is_given(plot->settings->x_range) && !range_is_given(plot->settings->y_range))
		key_label_regions(&figure, panel);
	plot_save(plot, &figure, NULL);
	free(image.pixels);
}

static void
draw_raster(struct plot *plot)
{
	struct raster raster = {plot, .empty = {"rectangle has no area and is not drawn",
	                                        "rectangles have no area and are not drawn"}};
	struct raster *context = &raster;

	for (int i = 0; i < FIELDS; i++)
		raster.columns[i] = table_require(plot->table, fields[i].name);
	raster.value = plot->can.bitmap ? NO_COLUMN : table_find(plot->table, "value");
	if (filter_given(plot->filter, "scale") && !plot->can.bitmap)
		die_usage(
		    "--scale enlarges a raster's PNG; in other formats, --width sets the size");
	table_run(plot->table, &(struct table_job){read_patches, paint_patches, release_patches,
	                                           &context, sizeof(struct patches)});
	plot_require_marks(plot, raster.mosaic.painted, "a rectangle with an area and a colour");
	if (plot->can.bitmap)
		save_bare(plot, &raster.mosaic);
	else
		save_with_axes(plot, &raster.mosaic, &raster.key);
	tally_report();
	key_free(&raster.key);
	mosaic_free(&raster.mosaic);
}

const struct plot_kind raster_kind = {"raster", "x y w h r g b", NULL, draw_raster,
                                      KIND_OPTIONS(options, raster_settings)};
