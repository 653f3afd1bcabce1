#include "all_roofs.h"

#include <stdlib.h>

#include "base/memory.h"

/* The first ceiling of each kind that a device's rows used.  Its name is NULL until then. */
struct first_roof {
	const struct device *device;
	struct ceiling compute, memory;
	char *compute_name;
};

#define ADDRESS(pointer) ((struct span){(const char *)&(pointer), sizeof(void *)})

static struct first_roof *
first_roof_of(struct all_roofs *all, const struct device *device)
{
	for (size_t i = 0; i < all->count; i++)
		if (all->firsts[i].device == device)
			return &all->firsts[i];
	APPEND(all->firsts, all->count, all->capacity, (struct first_roof){device});
	return &all->firsts[all->count - 1];
}

void
all_roofs_note_roof(struct all_roofs *all, const struct roof *roof, bool has_flops)
{
	if (!roof->device)
		return;
	struct first_roof *first = first_roof_of(all, roof->device);

	if (has_flops)
		map_add(&all->used, ADDRESS(roof->compute));
	map_add(&all->used, ADDRESS(roof->memory));
	if (has_flops && !first->compute.name && !isnan(roof->tflops)) {
		first->compute_name =
		    span_copy((struct span){roof->name, strcspn(roof->name, "/")});
		first->compute = (struct ceiling){first->compute_name, .value = roof->tflops};
	}
	if (!first->memory.name && roof->memory)
		first->memory = *roof->memory;
}

/* What to pair an unused ceiling with: the first used one of this kind, else the device's first. */
static const struct ceiling *
partner(const struct first_roof *first, enum ceiling_kind kind)
{
	const struct ceiling *used = kind == CEILING_COMPUTE ? &first->compute : &first->memory;

	if (used->name)
		return used;
	for (size_t i = 0; i < first->device->count; i++)
		if (first->device->ceilings[i].kind == kind)
			return &first->device->ceilings[i];
	return NULL;
}

void
all_roofs_note_earlier_row(struct all_roofs *all, const struct batch *batch, size_t row)
{
	const int *existing = all->columns->existing;

	map_add(&all->earlier_rows, KEY_JOIN(&all->key, batch_cell(batch, row, existing[HARDWARE]),
	                                     batch_cell(batch, row, existing[ROOF])));
}

static void
write_roof_only_row(struct all_roofs *all, const struct roof *roof)
{
	const struct plan *plan = &all->columns->plan;
	struct span key = KEY_JOIN(&all->key, span_of(roof->device->preset), span_of(roof->name));

	if (map_find(&all->earlier_rows, key) != MAP_ABSENT)
		return;
	for (const struct plan_part *part = plan->parts; part < plan->parts + plan->part_count;
	     part++) {
		if (!part->copied && part->first < ROOF_CELLS)
			column_write_roof_cell(all->writer, roof, part->first);
		else
			for (int cell = 0; cell < MAX(part->copied, 1); cell++)
				writer_missing(all->writer);
	}
	writer_end_row(all->writer);
}

static void
write_unused_ceilings(struct all_roofs *all, const struct first_roof *first)
{
	for (size_t i = 0; i < first->device->count; i++) {
		const struct ceiling *ceiling = &first->device->ceilings[i];
		bool computes = ceiling->kind == CEILING_COMPUTE;
		const struct ceiling *compute =
		    computes ? ceiling : partner(first, CEILING_COMPUTE);
		const struct ceiling *memory = computes ? partner(first, CEILING_MEMORY) : ceiling;

		if (!compute || !memory || map_find(&all->used, ADDRESS(ceiling)) != MAP_ABSENT)
			continue;
		char *name = string_format("%s/%s", compute->name, memory->name);

		write_roof_only_row(all, &(struct roof){first->device, compute, memory, name,
		                                        compute->value, memory->value});
		free(name);
	}
}

/* A table with no rows gets the ceilings of the device that the options choose. */
void
all_roofs_finish(struct all_roofs *all, const struct roof_rules *rules)
{
	if (!all->count) {
		struct roof usual = roof_choose(rules, &(struct roof_request){0});

		if (!isnan(usual.tflops + usual.gbps))
			write_roof_only_row(all, &usual);
		all_roofs_note_roof(all, &usual, true);
		roof_free(&usual);
	}
	for (size_t i = 0; i < all->count; i++) {
		write_unused_ceilings(all, &all->firsts[i]);
		free(all->firsts[i].compute_name);
	}
	free(all->firsts);
	map_free(&all->used);
	map_free(&all->earlier_rows);
	buffer_free(&all->key);
}
