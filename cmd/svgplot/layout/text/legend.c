/* A row of a legend has three parts: a swatch or a number, the text, and a remark. */
#include "layout/text/legend.h"

#include <math.h>

#include "layout/page.h"
#include "layout/palette.h"

struct legend_row {
	const struct entry *entry;
	const char *text;
	double lead, width; /* the first part's; the whole row's */
	double indent;      /* in a column, what lines its text up with the rest of its section */
	struct point corner;
	double section_width; /* of the rows of its section that are in its column */
};

/* A swatch is the sample of a mark before an entry.  Its width includes the space after it. */
static double
swatch_width(const struct page *page, const struct entry *entry)
{
	enum swatch swatch = entry->swatch;

	if (swatch == SWATCH_NONE)
		return 0;
	if (swatch == SWATCH_LINE || swatch == SWATCH_LINE_AND_MARKER || swatch == SWATCH_BAND ||
	    swatch == SWATCH_INTERVAL)
		return page_across(page, 28, 4);
	return page_across(page, entry->look.size ? LARGEST_SIZE / 5.0 + 6 : 18, 2);
}

/* The least height of the entry's row, which matters for a large marker. */
static double
swatch_height(const struct page *page, const struct entry *entry)
{
	return page_down(page, ceil(entry->look.size / 5.0) + 3, 1);
}

static void
draw_box(struct page *page, const struct entry *entry, struct box box)
{
	uint32_t colour = entry->look.colour;

	if (entry->swatch == SWATCH_BAND && page->can.shade)
		colour = palette_blend(colour, WHITE, AREA_TRANSPARENCY);
	else if (entry->swatch != SWATCH_BOX)
		colour = palette_pale(colour, page->can);
	page_bar(page, box, colour, NULL);
}

/* `at` is the left end of the entry's middle line. */
static void
swatch_draw(struct page *page, const struct entry *entry, struct point at)
{
	enum swatch swatch = entry->swatch;
	double width = swatch_width(page, entry) - page_across(page, 6, 1);
	double half = page_down(page, 5.5, 0.5);
	struct marker marker = page_marker(entry->look, 4.6);
	struct pen pen = page_pen(entry->look, 0);
	struct point end = {at.x + width - 0.01, at.y};

	if (swatch == SWATCH_BOX || swatch == SWATCH_PALE_BOX || swatch == SWATCH_BAND)
		draw_box(page, entry, (struct box){at.x, at.y - half, at.x + width, at.y + half});
	if (swatch == SWATCH_HOLLOW_BOX)
		page_hollow_bar(page, (struct box){at.x, at.y - half, at.x + width, at.y + half},
		                entry->look.colour, NULL);
	if (swatch == SWATCH_LINE || swatch == SWATCH_LINE_AND_MARKER)
		page_rule(page, at, end, &pen);
	if (swatch == SWATCH_INTERVAL)
		page_whisker(page, at, end, (double[]){WHISKER_CAP, WHISKER_CAP},
		             &(struct pen){entry->look.colour, .width = WHISKER_WIDTH});
	if (swatch == SWATCH_TICK)
		page_rule(page, (struct point){at.x + width / 2, at.y - half},
		          (struct point){at.x + width / 2, at.y + half - 0.01}, &pen);
	if (swatch == SWATCH_MARKER || swatch == SWATCH_LINE_AND_MARKER)
		page->canvas->marker(page->canvas, (struct point){at.x + width / 2, at.y}, &marker,
		                     NULL);
}

static struct text_style
font_of(const struct entry *entry)
{
	struct text_style font = entry->number ? small_font : tick_font;

	font.bold = entry->heading;
	return font;
}

static double
numbers_width(const struct page *page, const struct entries *entries)
{
	double widest = 0;

	for (size_t i = 0; i < entries->count; i++)
		if (entries->items[i].number)
			widest = MAX(widest,
			             page_text_width(page, entries->items[i].number, &small_font));
	return widest + page_across(page, 6, 1);
}

static void
align_sections(struct legend *legend)
{
	struct legend_row *rows = legend->rows;

	for (size_t first = 0, end = 0; first < legend->count; first = end) {
		double lead = rows[end++].lead;

		for (; end < legend->count && !rows[end].entry->heading; end++)
			lead = MAX(lead, rows[end].lead);
		for (size_t i = first; i < end; i++)
			rows[i].indent = rows[i].entry->swatch ? lead - rows[i].lead : 0;
	}
}

static void
fit_row(struct legend_row *row, struct page *page, double widest)
{
	struct text_style font = font_of(row->entry);
	double rest = row->lead;

	if (row->entry->remark)
		rest += page_across(page, 10, 1) + page_text_width(page, row->entry->remark, &font);
	row->text = page_fit(page, row->entry->text, &font, widest - row->indent - rest);
	row->width = rest + page_text_width(page, row->text, &font);
}

struct legend
legend_make(struct page *page, const struct entries *entries, double widest)
{
	struct legend legend = {.count = entries->count};
	double numbers = numbers_width(page, entries);

	legend.rows = arena_allocate(&page->arena, entries->count * sizeof *legend.rows);
	for (size_t i = 0; i < entries->count; i++) {
		const struct entry *entry = &entries->items[i];

		legend.rows[i] = (struct legend_row){
		    entry, .lead = entry->number ? numbers : swatch_width(page, entry)};
	}
	align_sections(&legend);
	for (size_t i = 0; i < entries->count; i++)
		fit_row(&legend.rows[i], page, widest);
	return legend;
}

static double
row_height(const struct page *page, const struct entry *entry)
{
	return MAX(page_down(page, entry->number ? 14.5 : 17, 1), swatch_height(page, entry));
}

static double
section_height(const struct legend *legend, const struct page *page, size_t first)
{
	double height = row_height(page, legend->rows[first].entry);

	for (size_t i = first + 1; i < legend->count && !legend->rows[i].entry->heading; i++)
		height += row_height(page, legend->rows[i].entry);
	return height;
}

/* A section starts a new column if it would be split and need not be, or would barely begin. */
static double
room_needed(const struct legend *legend, const struct page *page, size_t index, double height)
{
	const struct entry *entry = legend->rows[index].entry;

	if (!entry->heading)
		return row_height(page, entry);
	double whole = section_height(legend, page, index);

	return whole <= height ? whole : 3 * row_height(page, entry);
}

static void
flow(struct legend *legend, const struct page *page, double height)
{
	struct point at = {0, 0};

	legend->width = legend->height = 0;
	legend->columns = 1;
	legend->splits = 0;
	for (size_t i = 0; i < legend->count; i++) {
		struct legend_row *row = &legend->rows[i];

		if (at.y > 0 && row->entry->heading)
			at.y += page_down(page, 9, 1);
		if (at.y > 0 && at.y + room_needed(legend, page, i, height) > height) {
			at = (struct point){legend->width + page_across(page, 16, 2), 0};
			legend->columns++;
			legend->splits += !row->entry->heading;
		}
		row->corner = at;
		at.y += row_height(page, row->entry);
		legend->width = MAX(legend->width, at.x + row->indent + row->width);
		legend->height = MAX(legend->height, at.y);
	}
}

static void
measure_sections(struct legend *legend)
{
	struct legend_row *rows = legend->rows;

	for (size_t first = 0, end = 0; first < legend->count; first = end) {
		double widest = rows[end].indent + rows[end].width;

		for (end++;
		     end < legend->count && !rows[end].entry->heading && rows[end].corner.y > 0;
		     end++)
			widest = MAX(widest, rows[end].indent + rows[end].width);
		for (size_t i = first; i < end; i++)
			rows[i].section_width = widest;
	}
}

/* The height, up to the tallest, that splits the fewest sections and then is the most even. */
static double
neatest_height(struct legend *legend, const struct page *page, double height, double tallest,
               double widest)
{
	struct legend best = *legend;
	double step = page_down(page, 7, 1);

	for (int steps = (int)(MIN(tallest, 2 * best.height) / step); steps > 0; steps--) {
		flow(legend, page, steps * step);
		if (legend->width <= widest && legend->columns <= best.columns &&
		    (legend->splits < best.splits ||
		     (legend->splits == best.splits && legend->height < best.height))) {
			best = *legend;
			height = steps * step;
		}
	}
	return height;
}

void
legend_arrange(struct legend *legend, const struct page *page, double height, double widest)
{
	double tallest = height;

	align_sections(legend);
	flow(legend, page, height);
	while (legend->width > widest && legend->columns > 1) {
		height += page_down(page, 14, 1);
		tallest = 1.5 * height;
		flow(legend, page, height);
	}
	if (legend->columns > 1)
		flow(legend, page, neatest_height(legend, page, height, tallest, widest));
	measure_sections(legend);
}

/* Puts the section that starts at `first` on one line, and returns where the next one starts. */
static size_t
line_up_section(struct legend *legend, const struct page *page, size_t first)
{
	struct legend_row *rows = legend->rows;
	double gap = page_across(page, 14, 2), x = 0, height = 0;
	size_t end = first;

	do
		height = MAX(height, row_height(page, rows[end].entry));
	while (++end < legend->count && !rows[end].entry->heading);
	for (struct legend_row *row = rows + first; row < rows + end; row++) {
		double drop = page_whole_down(page, (height - row_height(page, row->entry)) / 2);

		row->corner = (struct point){x, legend->height + drop};
		row->indent = 0;
		row->section_width = row->width;
		legend->width = MAX(legend->width, x + row->width);
		x += row->width + gap;
	}
	legend->height += height;
	return end;
}

void
legend_arrange_below(struct legend *legend, const struct page *page, double widest)
{
	legend->width = legend->height = 0;
	for (size_t first = 0; first < legend->count;)
		first = line_up_section(legend, page, first);
	if (legend->width > widest)
		legend_arrange(legend, page, page_down(page, 17, 1), widest);
}

void
legend_draw(const struct legend *legend, struct page *page, struct point corner)
{
	for (const struct legend_row *row = legend->rows; row < legend->rows + legend->count;
	     row++) {
		const struct entry *entry = row->entry;
		struct text_style font = font_of(entry), bold = font, faint = font;
		double left = corner.x + row->corner.x;
		double y = corner.y + row->corner.y + row_height(page, entry) / 2;

		bold.bold = true;
		faint.colour = FAINT_INK;
		faint.bold = false;
		swatch_draw(page, entry,
		            (struct point){left + page_whole_across(page, row->indent / 2), y});
		if (entry->number)
			page_write(page,
			           (struct point){left + row->lead - page_across(page, 6, 1), y},
			           ANCHOR_END, entry->number, &bold);
		page_write(page, (struct point){left + row->indent + row->lead, y}, ANCHOR_START,
		           row->text, &font);
		if (entry->remark)
			page_write(page, (struct point){left + row->section_width, y}, ANCHOR_END,
			           entry->remark, &faint);
	}
}

double
legend_captions(struct page *page, const struct entries *entries, const struct text_style *font,
                double width, const struct point *corner)
{
	double line = page_down(page, 1.35 * font->size, 1), height = 0;

	for (size_t i = 0; i < entries->count; i++) {
		const struct entry *entry = &entries->items[i];
		double lead = swatch_width(page, entry);
		struct text_style style = *font;

		style.bold |= entry->heading;
		if (entry->heading || entry->swatch)
			style.colour = INK;
		struct lines lines =
		    page_wrap(page, entry->text, &style, width - lead, PAGE_MOST_LINES);

		for (size_t k = 0; corner && k < lines.count; k++) {
			double y = corner->y + height + line * ((double)k + 0.5);

			if (k == 0)
				swatch_draw(page, entry, (struct point){corner->x, y});
			page_write(page, (struct point){corner->x + lead, y}, ANCHOR_START,
			           lines.items[k], &style);
		}
		height += line * (double)lines.count;
	}
	return height;
}
