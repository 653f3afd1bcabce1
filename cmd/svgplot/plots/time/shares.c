#include "plots/time/shares.h"

#include <stdlib.h>

#include "base/memory.h"
#include "layout/axes/notation.h"
#include "table/keys.h"

enum { LONG_NAME = 50, FEWEST_SHARES = 5 };

/* The column of each field for a time, and for an amount if it applies to one. */
static const char *const field_columns[FIELDS][2] = {
    [VALUE] = {"time_us", "amount"},
    [EXPOSED] = {"exposed_us"},
    [IDLE] = {"idle_us"},
    [INCLUSIVE] = {"inclusive_us", "inclusive_amount"},
    [BASE_OF + VALUE] = {"base_us", "base_amount"},
    [BASE_OF + EXPOSED] = {"base_exposed_us"},
    [BASE_OF + IDLE] = {"base_idle_us"},
    [BASE_OF + INCLUSIVE] = {"base_inclusive_us", "base_inclusive_amount"},
    [CALLS] = {"calls", "calls"},
    [BASE_CALLS] = {"base_calls", "base_calls"},
    [HEADROOM] = {"headroom_us"},
    [HOST_WAIT] = {"host_wait_us"},
    [COMMUNICATION] = {"exposed_communication_us"},
    [COPY] = {"exposed_copy_us"},
};

/* The fields that a ranking can be sorted by.  The first one that never rises is taken. */
static const enum field orders[] = {VALUE, EXPOSED, HEADROOM, IDLE, INCLUSIVE};

struct reader {
	struct plot *plot;
	struct shares *shares;
	int fields[FIELDS];
	int group_count, name, kernel, category, share, pct, bound, unit, spans[4];
	struct map groups;
	bool rises[FIELDS];
};

static void
add_share(struct share *sum, const struct share *share)
{
	for (enum field field = 0; field < FIELDS; field++)
		sum->of[field] += share->of[field];
}

/* A missing time becomes 0, except for the value and its baseline, which stay NaN. */
static struct share
read_share(const struct reader *reader, struct batch *batch, size_t row)
{
	struct share share = {.category =
	                          category_parse(batch_optional_cell(batch, row, reader->category)),
	                      .bound = bound_parse(batch_optional_cell(batch, row, reader->bound))};
	double *of = share.of;

	for (enum field field = 0; field < FIELDS; field++) {
		of[field] = batch_real(batch, row, reader->fields[field]);
		of[field] = of[field] < 0 || of[field] > 1e290 ? NAN : of[field];
	}
	double own = reader->shares->has[EXPOSED] ? fmax(of[EXPOSED], 0) : of[VALUE];

	of[WITH_CEILING] =
	    ranking_time_with_ceiling(own, batch_real(batch, row, reader->pct), of[HEADROOM]);
	for (enum field field = 0; field < FIELDS; field++)
		if (field % BASE_OF != VALUE && field < CALLS)
			of[field] = fmax(of[field], 0);
	of[HEADROOM] = fmin(fmax(of[HEADROOM], 0), own);
	of[COMMUNICATION] = fmin(fmax(of[COMMUNICATION], 0), of[EXPOSED]);
	of[COPY] = fmin(fmax(of[COPY], 0), of[EXPOSED] - of[COMMUNICATION]);
	if (!reader->shares->has[COMMUNICATION] && share.category == CATEGORY_COMMUNICATION)
		of[COMMUNICATION] = of[EXPOSED];
	if (!reader->shares->has[COPY] && share.category == CATEGORY_COPY)
		of[COPY] = of[EXPOSED];
	return share;
}

static const char *
group_title(const struct reader *reader, struct batch *batch, size_t row)
{
	const struct names *header = table_header(reader->plot->table);
	struct buffer title = {0};

	for (int column = 0; column < reader->group_count; column++) {
		struct span cell = batch_cell(batch, row, column);

		if (column == 0 && reader->shares->is_by_event && cell.length)
			buffer_add_span(&title, cell);
		else
			ranking_add_cell(&title, header->items[column], cell);
	}
	return title.length ? figure_take(&reader->shares->figure, &title) : NULL;
}

static struct share_group *
group_of(struct reader *reader, struct batch *batch, size_t row)
{
	struct shares *shares = reader->shares;
	size_t number = map_add(
	    &reader->groups,
	    reader->group_count ? batch_cells(batch, row, 0, reader->group_count) : span_of(""));

	if (number < shares->count)
		return &shares->groups[number];
	plot_require_panels(2 * (number + 1), "or more spans and rankings");
	double spans[LENGTH(reader->spans)];

	for (size_t i = 0; i < LENGTH(spans); i++)
		spans[i] = fmin(fmax(batch_real(batch, row, reader->spans[i]), 0), 1e290);
	APPEND(shares->groups, shares->count, shares->capacity,
	       (struct share_group){group_title(reader, batch, row), .rest.kernel = "",
	                            .wall = {spans[0], spans[1]},
	                            .base_wall = {spans[2], spans[3]}});
	if (reader->unit != NO_COLUMN && shares->unit)
		shares->unit = figure_copy(&shares->figure, batch_cell(batch, row, reader->unit));
	return &shares->groups[number];
}

/* The table does not say which column it is ranked by, so note the columns that rise. */
static void
follow_order(struct reader *reader, struct share_group *group, const struct share *share)
{
	for (size_t i = 0; i < LENGTH(orders); i++) {
		enum field field = orders[i];
		bool is_change = reader->shares->is_comparison && field < BASE_OF;
		double size = fabs(share->of[field] - (is_change ? share->of[BASE_OF + field] : 0));

		if (group->count == 0)
			reader->rises[field] |= size == 0 && reader->shares->count == 1;
		else
			reader->rises[field] |=
			    size > group->last_sizes[field] + 1e-9 * share->of[field];
		group->last_sizes[field] = size;
	}
}

static void
read_row(struct reader *reader, struct batch *batch, size_t row)
{
	struct shares *shares = reader->shares;
	struct share share = read_share(reader, batch, row);
	struct span name = batch_cell(batch, row, reader->name);
	bool is_others = span_is(name, RANKING_OTHERS);

	if (!plot_can_draw(reader->plot, batch, row,
	                   share.of[VALUE] + (shares->is_comparison ? share.of[BASE_OF] : 0),
	                   false))
		return;
	struct share_group *group = group_of(reader, batch, row);

	add_share(&group->all, &share);
	if (!(group->whole > 0))
		group->whole = 100 * share.of[VALUE] / batch_real(batch, row, reader->share);
	if (!is_others)
		follow_order(reader, group, &share);
	if (is_others || group->count == MOST_SHARES) {
		add_share(&group->rest, &share);
		group->has_others |= is_others;
		group->rest_count++;
		return;
	}
	share.name = figure_copy(&shares->figure, name);
	share.kernel =
	    figure_copy(&shares->figure, batch_optional_cell(batch, row, reader->kernel));
	group->bars[group->count++] = share;
}

static void
find_columns(struct reader *reader, const struct table *table)
{
	static const char *const spans[] = {"span_us", "spans", "base_span_us", "base_spans"};
	struct shares *shares = reader->shares;
	bool is_amount =
	    table_find(table, "time_us") == NO_COLUMN && table_find(table, "amount") != NO_COLUMN;

	for (enum field field = 0; field < FIELDS; field++) {
		const char *name = field_columns[field][is_amount];

		if (field == VALUE || (field == BASE_OF && shares->is_comparison))
			table_require(table, name);
		reader->fields[field] = name ? table_find(table, name) : NO_COLUMN;
		shares->has[field] = reader->fields[field] != NO_COLUMN;
	}
	for (size_t i = 0; i < LENGTH(spans); i++)
		reader->spans[i] = table_find(table, spans[i]);
	reader->group_count = ranking_group_count(table_header(table));
	reader->name = table_require(table, "short_name");
	reader->kernel = table_find(table, "kernel");
	reader->category = shares->has[EXPOSED] ? table_find(table, "category") : NO_COLUMN;
	reader->share = table_find(table, "pct");
	reader->pct = table_find(table, "pct_of_ceiling");
	reader->bound = table_find(table, "bound");
	reader->unit = table_find(table, "amount_unit");
	shares->unit = is_amount ? "" : NULL;
	shares->is_by_event = reader->group_count && table_find(table, "event") == 0;
}

/* Without span_us, the span of a table whose columns were picked is known only if it is whole. */
static void
finish_group(struct shares *shares, struct share_group *group)
{
	const double *all = group->all.of;
	struct wall_time *wall = &group->wall, *base = &group->base_wall;

	if (!(isfinite(group->whole) && group->whole > 1.01 * all[VALUE]))
		group->whole = all[VALUE];
	if (wall->span == 0 && (!shares->has[IDLE] || group->whole > all[VALUE]))
		shares->has[IDLE] = false;
	*wall = (struct wall_time){fmax(wall->span, all[EXPOSED] + all[IDLE]),
	                           wall->spans,
	                           all[EXPOSED],
	                           all[COMMUNICATION],
	                           all[COPY],
	                           all[IDLE],
	                           all[HOST_WAIT]};
	*base =
	    (struct wall_time){fmax(base->span, all[BASE_OF + EXPOSED] + all[BASE_OF + IDLE]),
	                       base->spans, all[BASE_OF + EXPOSED], .idle = all[BASE_OF + IDLE]};
}

void
shares_read(struct shares *shares, struct plot *plot, bool is_comparison)
{
	struct reader reader = {plot, shares};
	double total = 0;

	*shares = (struct shares){.figure.columns = 1,
	                          .shades.can = plot->can,
	                          .is_terminal = !plot->can.shade,
	                          .is_narrow = plot_is_narrow(plot),
	                          .is_comparison = is_comparison};
	find_columns(&reader, plot->table);
	for (struct batch *batch; (batch = table_next(plot->table));)
		for (size_t row = 0; row < batch->rows; row++)
			read_row(&reader, batch, row);
	for (size_t i = 0; i < shares->count; i++) {
		struct share_group *group = &shares->groups[i];

		finish_group(shares, group);
		total += group->all.of[VALUE] + (is_comparison ? group->all.of[BASE_OF] : 0);
	}
	plot_require_marks(plot, total > 0, shares->unit ? "an amount" : "a time");
	for (size_t i = LENGTH(orders); i-- > 0;)
		if (shares->has[orders[i]] && !reader.rises[orders[i]])
			shares->order = orders[i];
	map_free(&reader.groups);
}

void
shares_keep(struct shares *shares, int lines)
{
	size_t most = shares->count > 3 ? FEWEST_SHARES : MOST_SHARES / shares->count;

	if (shares->is_terminal)
		most = (size_t)MAX(lines / (int)shares->count, FEWEST_SHARES);
	for (size_t i = 0; i < shares->count; i++)
		for (struct share_group *group = &shares->groups[i]; group->count > most;
		     group->rest_count++)
			add_share(&group->rest, &group->bars[--group->count]);
}

const char *
share_name(struct shares *shares, const struct share_group *group, const struct share *share)
{
	if (share == &group->rest)
		return group->has_others || group->rest_count == 1
		           ? RANKING_OTHERS
		           : arena_format(&shares->figure.arena, "%s others",
		                          notation_count((double)group->rest_count).text);
	/* PyTorch's namespace would take room from the shapes. */
	if (span_starts(span_of(share->name), "aten::") &&
	    (shares->is_narrow || strlen(share->name) > LONG_NAME))
		return share->name + strlen("aten::");
	return share->name;
}

const char *
share_tooltip(struct shares *shares, const struct share *share)
{
	if (!*share->kernel || strcmp(share->kernel, share->name) == 0)
		return NULL;
	return arena_format(&shares->figure.arena, "%s: %s", share->name, share->kernel);
}

double
shares_axis(struct shares *shares, struct axis *axis, const char *name, double longest)
{
	static const char *const scales[] = {"", "thousands", "millions", "billions", "trillions"};
	size_t power = 0;

	if (!shares->unit)
		return time_axis(&shares->figure, axis, name, longest);
	double unit = 1;

	for (; longest >= 1e5 && longest / unit >= 1000 && power + 1 < LENGTH(scales); power++)
		unit *= 1000;
	*axis = (struct axis){AXIS_LINEAR, name};
	if (power || *shares->unit)
		axis->label =
		    arena_format(&shares->figure.arena, "%s (%s%s%s)", name, scales[power],
		                 power && *shares->unit ? " of " : "", shares->unit);
	return unit;
}

void
shares_describe(struct shares *shares, struct panel *panel, struct buffer *text)
{
	add_summary(&shares->figure,
	            shares->count > 1 ? &panel->captions : &shares->figure.subtitles, text,
	            shares->is_narrow);
}

void
shares_save(struct shares *shares, struct plot *plot)
{
	struct figure *figure = &shares->figure;

	if (shares->count == 1 && shares->groups[0].title)
		figure->title =
		    arena_format(&figure->arena, "%s (%s)", figure->title, shares->groups[0].title);
	plot_save(plot, figure, NULL);
	free(shares->groups);
}
