/* Writing the ranking. */
#include <stdlib.h>

#include "base/memory.h"
#include "measure/key.h"
#include "rank.h"
#include "schema/function_name.h"
#include "schema/kernel_name.h"
#include "schema/outputs/bound.h"
#include "schema/shorten.h"
#include "table/keys.h"
#include "timeline/category.h"

enum { MOST_SUMMARIES = 16 };

/* The columns after the keys come in these sections, in this order. */
enum section {
	SHARES,
	CEILINGS,
	SAMPLES,
	INCLUSIVE,
	WALL_CLOCK,
	CATEGORY,
	CHANGE,
	INCLUSIVE_CHANGE,
	WALL_CLOCK_CHANGE,
	SPANS, /* from here on they are for svgplot and for joins; people get the summary */
	BASE_SPANS,
	UNIT,
	SECTIONS
};

/* The names for a time, and for an amount if they differ. */
static const char *const section_columns[SECTIONS][2] = {
    [SHARES] = {"calls,time_us,mean_us,pct,cumulative_pct", "calls,amount,mean,pct,cumulative_pct"},
    [CEILINGS] = {"pct_of_ceiling,bound,headroom_us"},
    [SAMPLES] = {"samples"},
    [INCLUSIVE] = {"inclusive_pct,inclusive_us", "inclusive_pct,inclusive_amount"},
    [WALL_CLOCK] = {"exposed_us,idle_us,span_pct"},
    [CATEGORY] = {"category"},
    [CHANGE] = {"base_calls,base_us,change_us", "base_calls,base_amount,change"},
    [INCLUSIVE_CHANGE] = {"base_inclusive_us", "base_inclusive_amount"},
    [WALL_CLOCK_CHANGE] = {"base_exposed_us,base_idle_us"},
    [SPANS] = {"host_wait_us,exposed_communication_us,exposed_copy_us,span_us,spans"},
    [BASE_SPANS] = {"base_span_us,base_spans"},
    [UNIT] = {"amount_unit"},
};

struct report {
	struct filter *filter;
	const struct ranking *ranking;
	const struct columns *columns;
	struct names keys;
	bool has[SECTIONS];
	struct writer *writer;

	const struct group *group;
	struct pair so_far;
};

static void
choose_sections(struct report *report)
{
	const struct input *input = report->ranking->inputs[NEW];
	const struct input *base = report->ranking->inputs[BASE];
	bool *has = report->has, is_for_people = filter_is_for_people(report->filter);

	has[SHARES] = true;
	has[CEILINGS] = input->has_ceilings;
	has[SAMPLES] = input->columns.sums[SUM_SAMPLES] != NO_COLUMN;
	has[INCLUSIVE] = input->has_stacks;
	has[WALL_CLOCK] = input->has_wall_clock;
	has[CATEGORY] = has[WALL_CLOCK] && !names_have(&input->columns.names, span_of("category"));
	has[CHANGE] = base != NULL;
	has[INCLUSIVE_CHANGE] = base && has[INCLUSIVE] && base->has_stacks;
	has[WALL_CLOCK_CHANGE] = base && has[WALL_CLOCK] && base->has_wall_clock;
	has[SPANS] = has[WALL_CLOCK] && !is_for_people;
	has[BASE_SPANS] = has[WALL_CLOCK_CHANGE] && !is_for_people;
	has[UNIT] = !input->columns.is_time && *input->columns.value.unit_name;
}

static void
open_writer(struct report *report)
{
	struct buffer own = {0};
	struct names header = {0};

	for (enum section section = 0; section < SECTIONS; section++) {
		const char *const *names = section_columns[section];

		if (report->has[section])
			buffer_add_item(&own, names[!report->columns->is_time && names[1]]);
	}
	struct names rest =
	    columns_after_keys(&report->columns->names, "key_", buffer_string(&own),
	                       "short_name,pct_of_ceiling,bound,headroom_us,time_us");

	for (size_t i = 0; i < rest.count; i++) {
		if (i == report->columns->group_count)
			names_add(&header, span_of("short_name"));
		names_add(&header, span_of(rest.items[i]));
	}
	report->writer = filter_writer(report->filter, &header);
	names_free(&header);
	names_free(&rest);
	buffer_free(&own);
}

/* Short names */

enum { SHORTEST_OP = 16 };

/* The columns of a key that have a meaning here. */
enum role { OP, SHAPE, KERNEL, FUNCTION, STACK, ROLES };

static const char *const role_names[ROLES] = {"op", "shape", "kernel", "function", "stack"};

struct key_columns {
	const struct names *names;
	int positions[ROLES];  /* or -1 */
	struct buffer shorter; /* room for a key of shortened cells */
};

/* In any case, or -1. */
static int
position_of(const struct names *names, const char *name)
{
	for (size_t i = 0; i < names->count; i++)
		if (span_is_any_case(span_of(names->items[i]), name))
			return (int)i;
	return -1;
}

static struct span
cell_of(const struct key_columns *columns, struct span key, enum role role)
{
	struct span cell = {"", 0};

	for (int i = 0; i <= columns->positions[role]; i++)
		span_split(&key, '\t', &cell);
	return cell;
}

/* The shape is kept whole.  A long op loses PyTorch's prefix, and is then shortened. */
static void
add_op_and_shape(struct buffer *label, struct span op, struct span shape)
{
	static const char attention[] = "aten::_scaled_dot_product_";
	size_t room = SHORTEN_IN_TABLE - MIN(shape.length + 1, SHORTEN_IN_TABLE - SHORTEST_OP);

	if (span_starts(op, attention))
		op = span_after(op, strlen(attention));
	else if (span_starts(op, "aten::") && op.length > room)
		op = span_after(op, strlen("aten::"));
	shorten_add_text(label, op, room);
	buffer_add_byte(label, ' ');
	buffer_add_span(label, shape);
}

static void
add_cells(struct buffer *label, struct key_columns *columns, struct span key)
{
	struct buffer *shorter = &columns->shorter;

	shorter->length = 0;
	for (struct span cell; span_split(&key, '\t', &cell); buffer_add_byte(shorter, '\t')) {
		if (span_starts(cell, "aten::"))
			buffer_add_span(shorter, cell);
		else
			kernel_name_add(shorter, cell);
	}
	key_add_label(label, columns->names, buffer_span(shorter));
}

static struct span
leaf_of(struct span stack)
{
	struct span frame = stack;

	while (span_split(&stack, ';', &frame))
		continue;
	return frame;
}

static void
add_label(struct buffer *label, struct key_columns *columns, struct span key)
{
	struct span op = cell_of(columns, key, OP), shape = cell_of(columns, key, SHAPE);
	struct span kernel = cell_of(columns, key, KERNEL);
	bool is_alone = columns->names->count == 1;

	if (op.length && shape.length)
		add_op_and_shape(label, op, shape);
	else if (kernel.length && span_equal(kernel, op))
		buffer_add_span(label, op);
	else if (kernel.length)
		kernel_name_add(label, kernel);
	else if (is_alone && columns->positions[FUNCTION] == 0)
		function_name_add(label, key);
	else if (is_alone && columns->positions[STACK] == 0)
		function_name_add(label, leaf_of(key));
	else
		add_cells(label, columns, key);
	if (label->length == 0)
		buffer_add_string(label, "(no name)");
	if (span_is(buffer_span(label), RANKING_OTHERS))
		buffer_add_string(label, " [key]");
}

/* A short name for each key, in the arena.  They are distinct, and none is RANKING_OTHERS. */
static const char **
choose_labels(struct arena *arena, const struct names *columns, const struct ranked_key *ranked,
              size_t count)
{
	struct span *labels = allocate(count + 1, sizeof *labels);
	struct span *keys = allocate(count + 1, sizeof *keys);
	struct buffer label = {0};
	struct key_columns found = {columns};

	for (enum role role = 0; role < ROLES; role++)
		found.positions[role] = position_of(columns, role_names[role]);
	for (size_t i = 0; i < count; i++) {
		keys[i] = ranked[i].key;
		label.length = 0;
		add_label(&label, &found, keys[i]);
		labels[i] = (struct span){arena_copy(arena, buffer_span(&label)), label.length};
	}
	const char **names = shorten_labels(arena, labels, keys, count, SHORTEN_IN_TABLE);

	buffer_free(&label);
	buffer_free(&found.shorter);
	free(labels);
	free(keys);
	return names;
}

/* The table */

static void
write_share(struct writer *writer, double part, double whole)
{
	writer_real(writer, round_off(100 * part / whole));
}

static enum bound
bound_of(const double *of)
{
	if (!(of[SUM_MEMORY_BOUND] + of[SUM_COMPUTE_BOUND] > 0))
		return BOUND_UNKNOWN;
	return of[SUM_COMPUTE_BOUND] > of[SUM_MEMORY_BOUND] ? BOUND_COMPUTE : BOUND_MEMORY;
}

/* Empty unless all the rows agree. */
static const char *
category_of(unsigned categories)
{
	for (enum category category = CATEGORY_GEMM; category < CATEGORY_COUNT; category++)
		if (categories == 1U << category)
			return category_name(category);
	return "";
}

/* A sampler counts no calls, so a key that it never saw has no count of 0 either. */
static double
calls_of(const struct report *report, const struct sample *sides, enum side side)
{
	double calls = sides[side].of[SUM_CALLS];

	return calls == 0 && isnan(report->group->all[side].of[SUM_CALLS]) ? NAN : calls;
}

static void
write_section(struct report *report, enum section section, const struct sample *sides)
{
	struct writer *writer = report->writer;
	const struct wall_time *wall = report->group->wall;
	const double *new = sides[NEW].of, *base = sides[BASE].of;
	double all = report->group->all[NEW].of[SUM_VALUE];

	switch (section) {
	case SHARES:
		writer_exact(writer, calls_of(report, sides, NEW));
		writer_real(writer, new[SUM_VALUE]);
		writer_real(writer, round_off(new[SUM_VALUE] / new[SUM_CALLS]));
		write_share(writer, new[SUM_VALUE], all);
		write_share(writer, sum_value(report->so_far), all);
		break;
	case CEILINGS:
		writer_real(writer, sample_pct_of_ceiling(&sides[NEW]));
		writer_text(writer, bound_name(bound_of(new)));
		writer_real(writer, sample_headroom(&sides[NEW]));
		break;
	case SAMPLES:
		writer_exact(writer, new[SUM_SAMPLES]);
		break;
	case INCLUSIVE:
		write_share(writer, new[SUM_INCLUSIVE], all);
		writer_real(writer, new[SUM_INCLUSIVE]);
		break;
	case WALL_CLOCK:
		writer_real(writer, new[SUM_EXPOSED]);
		writer_real(writer, new[SUM_IDLE]);
		write_share(writer, new[SUM_EXPOSED], wall[NEW].span);
		break;
	case CATEGORY:
		writer_string(writer, category_of(sides[NEW].categories | sides[BASE].categories));
		break;
	case CHANGE:
		writer_exact(writer, calls_of(report, sides, BASE));
		writer_real(writer, base[SUM_VALUE]);
		writer_real(writer, round_off_difference(new[SUM_VALUE], base[SUM_VALUE]));
		break;
	case INCLUSIVE_CHANGE:
		writer_real(writer, base[SUM_INCLUSIVE]);
		break;
	case WALL_CLOCK_CHANGE:
		writer_real(writer, base[SUM_EXPOSED]);
		writer_real(writer, base[SUM_IDLE]);
		break;
	case SPANS:
		writer_real(writer, new[SUM_HOST_WAIT]);
		writer_real(writer, new[SUM_COMMUNICATION]);
		writer_real(writer, new[SUM_COPY]);
		/* fall through */
	case BASE_SPANS:
		writer_real(writer, round_off(wall[section == BASE_SPANS].span));
		writer_exact(writer, wall[section == BASE_SPANS].spans);
		break;
	default:
		writer_string(writer, report->columns->value.unit_name);
	}
}

/* The row of others has no key. */
static void
write_row(struct report *report, const char *name, struct span key, const struct sample *sides,
          bool is_last)
{
	sum_add(&report->so_far, sides[NEW].of[SUM_VALUE]);
	if (is_last)
		report->so_far = (struct pair){report->group->all[NEW].of[SUM_VALUE]};
	key_write(report->writer, report->group->cells, report->columns->group_count);
	writer_string(report->writer, name);
	key_write(report->writer, key, report->keys.count);
	for (enum section section = 0; section < SECTIONS; section++)
		if (report->has[section])
			write_section(report, section, sides);
	writer_end_row(report->writer);
}

static void
write_group(struct report *report, const struct group *group)
{
	const struct input *const *inputs = report->ranking->inputs;
	struct arena arena = {0};
	const char **names = choose_labels(&arena, &report->keys, group->keys, group->shown);
	struct sample sides[SIDES] = {0};

	report->group = group;
	report->so_far = (struct pair){0};
	for (size_t i = 0; i < group->shown; i++) {
		totals_prefetch(&inputs[NEW]->totals,
		                group->keys[MIN(i + 4, group->shown - 1)].numbers[NEW]);
		for (enum side side = 0; side < SIDES && inputs[side]; side++)
			sides[side] =
			    totals_result(&inputs[side]->totals, group->keys[i].numbers[side]);
		write_row(report, names[i], group->keys[i].key, sides,
		          i + 1 == group->shown && !group->has_others);
	}
	if (group->has_others)
		write_row(report, RANKING_OTHERS, (struct span){0}, group->others, true);
	arena_free(&arena);
}

/* The summary */

static void
describe_group(struct buffer *text, const struct report *report, const struct group *group)
{
	const struct columns *columns = report->columns;
	const double *all = group->all[NEW].of;

	if (report->has[WALL_CLOCK] && group->wall[NEW].span > 0) {
		ranking_describe_span(text, &group->wall[NEW]);
		buffer_add_byte(text, ' ');
	}
	if (report->has[WALL_CLOCK] && all[SUM_WEIGHT] > 0) {
		ranking_describe_headroom(text, &group->wall[NEW], all[SUM_HEADROOM],
		                          all[SUM_WEIGHT]);
		buffer_add_byte(text, ' ');
	}
	if (report->has[WALL_CLOCK_CHANGE]) {
		ranking_describe_spans(text, &group->wall[BASE], &group->wall[NEW]);
		buffer_add_byte(text, ' ');
	}
	if (report->has[CHANGE]) {
		buffer_add_string(text, "The total went ");
		ranking_describe_change(text, group->all[BASE].of[SUM_VALUE], all[SUM_VALUE],
		                        columns->is_time ? NULL : columns->value.unit_name);
		buffer_add_byte(text, '.');
	}
}

static void
summarise(const struct report *report)
{
	const struct ranking *ranking = report->ranking;
	struct buffer text = {0};

	for (size_t i = 0; i < MIN(ranking->count, MOST_SUMMARIES); i++) {
		struct span cells = ranking->groups[i].cells, cell;

		text.length = 0;
		for (size_t k = 0; k < report->columns->group_count; k++)
			if (span_split(&cells, '\t', &cell))
				ranking_add_cell(&text, report->columns->names.items[k], cell);
		buffer_add_string(&text, text.length ? ": " : "");
		describe_group(&text, report, &ranking->groups[i]);
		if (text.length)
			filter_add_sentence(report->filter, "%.*s",
			                    SPAN_ARGS(span_trim(buffer_span(&text))));
	}
	if (ranking->count > MOST_SUMMARIES)
		filter_add_sentence(report->filter, "These are the first %d of %zu groups.",
		                    MOST_SUMMARIES, ranking->count);
	buffer_free(&text);
}

static void
warn_of_unknown_headroom(const struct report *report)
{
	const struct ranking *ranking = report->ranking;
	bool has_span = report->has[WALL_CLOCK];
	double unknown = 0, whole = 0;

	for (size_t i = 0; i < ranking->count; i++) {
		const double *all = ranking->groups[i].all[NEW].of;

		unknown += all[has_span ? SUM_EXPOSED : SUM_VALUE] - all[SUM_WEIGHT];
		whole += has_span ? ranking->groups[i].wall[NEW].span : all[SUM_VALUE];
	}
	if (unknown > 1e-12 * whole)
		warning("%s%% of the %s has no ceiling, so its headroom is unknown",
		        number_text(100 * unknown / whole, 3).text,
		        has_span ? "span is work that" : "time");
}

void
report_write(struct filter *filter, const struct ranking *ranking)
{
	const struct columns *columns = &ranking->inputs[NEW]->columns;
	struct report report = {filter, ranking, columns};

	for (size_t i = columns->group_count; i < columns->names.count; i++)
		names_add(&report.keys, span_of(columns->names.items[i]));
	choose_sections(&report);
	open_writer(&report);
	for (size_t i = 0; i < ranking->count; i++)
		write_group(&report, &ranking->groups[i]);
	if ((report.has[WALL_CLOCK] || report.has[CHANGE]) && filter_is_for_people(filter))
		summarise(&report);
	if (report.has[CEILINGS])
		warn_of_unknown_headroom(&report);
	names_free(&report.keys);
}
