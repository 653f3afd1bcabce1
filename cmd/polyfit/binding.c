#include "binding.h"

#include <stdlib.h>

#include "base/memory.h"
#include "measure/key.h"
#include "measure/rows.h"

static void
rename_column(struct names *names, size_t index, char *name)
{
	free(names->items[index]);
	names->items[index] = name;
}

struct binding
binding_new(struct model *model, struct table *table, const char *unit, bool finds_groups)
{
	const struct names *header = table_header(table);
	struct measure_options y = {model->y.items[0], unit, BETTER_UNKNOWN};
	struct binding binding = {.y = measure_choose(table, &y, MEASURE_TO_COMPARE),
	                          .x = allocate(model->x.count, sizeof *binding.x)};
	int *x = columns_require_each(header, &model->x, "-x", table_place(table));

	rows_select(table, ROWS_RUNS, &model->groups);
	if (finds_groups && model->x.count == 1)
		key_add_parameters(
		    &model->groups, table,
		    (struct key_search){&binding.y, model->x.items[0], NULL, "-g", true});
	binding.group_count = model->groups.count;
	binding.groups = columns_require_each(header, &model->groups, "-g", table_place(table));
	for (size_t i = 0; i < model->groups.count; i++)
		rename_column(&model->groups, i, string_copy(header->items[binding.groups[i]]));
	for (size_t i = 0; i < model->x.count; i++) {
		binding.x[i] = measure_of_column(table, x[i]);
		rename_column(&model->x, i, measure_name(table, &binding.x[i]));
	}
	rename_column(&model->y, 0, measure_name(table, &binding.y));
	free(x);
	return binding;
}

struct number
binding_number(const struct measure *column, struct batch *batch, size_t row)
{
	if (measure_is_plain(column))
		return batch_try_number(batch, row, column->column);
	double value = measure_read(column, batch, row, 0);

	return (struct number){isnan(value) ? NUMBER_MISSING : NUMBER_REAL, .real = value};
}

struct keyer
binding_keyer(const struct binding *binding)
{
	struct keyer keyer = {0};

	for (size_t i = 0; i < binding->group_count; i++)
		keyer_add_column(&keyer, binding->groups[i]);
	return keyer;
}

void
binding_free(struct binding *binding)
{
	free(binding->groups);
	free(binding->x);
}
