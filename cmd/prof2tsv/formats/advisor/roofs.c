/*
 * Intel Advisor's roofs as CSV: Name, Bandwidth, Type, and in later versions Device.  A value is in
 * bytes or operations a second, and is 0 if it was not measured.  The roofs of one thread stand
 * among those of the machine, and each kind becomes a preset.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "exports/signature.h"
#include "formats/format.h"
#include "output/ceilings.h"

#define ONE_THREAD "(single-threaded)"

enum preset { MACHINE, THREAD, GPU, PRESETS };

static const struct {
	const char *ending, *device;
} presets[PRESETS] = {
    {"", "All cores (measured)"}, {"-thread", "One thread (measured)"}, {"-gpu", "GPU (measured)"}};

struct roof {
	enum preset preset;
	enum ceiling_kind kind;
	char *name;
	double value; /* GB/s or GFLOP/s */
};

struct roofs {
	struct roof *items;
	size_t count, capacity;
};

/* "DP Vector FMA Peak" is fp64, "SP Vector Add Peak" is fp32-add, and "L1 Bandwidth" is l1. */
static char *
ceiling_name(struct span title)
{
	struct buffer name = {0};

	for (struct span word; span_split(&title, ' ', &word);) {
		if (!word.length || span_is_listed(word, "bandwidth peak vector fma " ONE_THREAD))
			continue;
		if (span_is_listed(word, "dp sp"))
			word = quantity_name(span_is_any_case(word, "dp") ? FP64 : FP32);
		if (name.length)
			buffer_add_byte(&name, '-');
		for (size_t i = 0; i < word.length; i++)
			if (word.text[i] != '(' && word.text[i] != ')')
				buffer_add_byte(&name, ascii_lower(word.text[i]));
	}
	return buffer_string(&name);
}

static void
read_roofs(struct roofs *roofs, struct table *table)
{
	int name = table_require(table, "Name"), value = table_require(table, "Bandwidth");
	int type = table_require(table, "Type"), device = table_find(table, "Device");

	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			struct span title = batch_cell(batch, row, name),
			            kind = batch_cell(batch, row, type);
			bool is_gpu =
			    span_is_any_case(batch_optional_cell(batch, row, device), "GPU");

			if (!span_is_listed(kind, "memory compute")) {
				batch_reject(batch, row, type,
				             "\"%s\" is neither memory nor compute",
				             excerpt(kind).text);
				continue;
			}
			struct roof roof = {is_gpu                             ? GPU
			                    : span_contains(title, ONE_THREAD) ? THREAD
			                                                       : MACHINE,
			                    span_is_any_case(kind, "memory") ? CEILING_MEMORY
			                                                     : CEILING_COMPUTE,
			                    ceiling_name(title),
			                    number_shift_point(batch_real(batch, row, value), -9)};

			APPEND(roofs->items, roofs->count, roofs->capacity, roof);
		}
	}
}

/* Compute comes first.  A processor with no FMA has the peak of its additions as fp64 and fp32. */
static void
write_preset(struct ceilings *ceilings, const struct roofs *roofs, enum preset preset)
{
	enum { COMPUTE_ROOFS, ADDITIONS, MEMORY_ROOFS };

	ceilings->ending = presets[preset].ending;
	ceilings->device = presets[preset].device;
	map_clear(&ceilings->written);
	for (int round = COMPUTE_ROOFS; round <= MEMORY_ROOFS; round++) {
		for (size_t i = 0; i < roofs->count; i++) {
			const struct roof *roof = &roofs->items[i];
			struct span name = span_of(roof->name);

			if (round == ADDITIONS && span_is_listed(name, "fp64-add fp32-add"))
				name.length -= strlen("-add");
			if (roof->preset == preset && name.length &&
			    (roof->kind == CEILING_MEMORY) == (round == MEMORY_ROOFS))
				ceilings_write(ceilings, roof->kind, name, roof->value);
		}
	}
}

static void
read_files(struct job *job)
{
	for (struct source *source; (source = job_next_source(job));) {
		source_peek_all(source, "Advisor's list of roofs"); /* since every row is kept */
		struct table *table = job_open_table(job, source, "Bandwidth", "Bandwidth");
		struct ceilings ceilings = {job, .source = "Intel Advisor"};
		struct roofs roofs = {0};

		read_roofs(&roofs, table);
		for (enum preset preset = 0; preset < PRESETS; preset++)
			write_preset(&ceilings, &roofs, preset);
		ceilings_finish(&ceilings, table_place(table));
		table_close(table);
		for (size_t i = 0; i < roofs.count; i++)
			free(roofs.items[i].name);
		free(roofs.items);
	}
}

static bool
recognise(struct span line)
{
	static const struct signature header[] = {{{"Name", "Bandwidth", "Type"}, "N\""}, {{0}}};

	return line.length <= strlen("'Name','Bandwidth','Type','Device',") &&
	       signatures_match(header, line);
}

const struct format advisor_roofs_format = {
    .name = "advisor-roofs", .read = read_files, .recognise_line = recognise};
