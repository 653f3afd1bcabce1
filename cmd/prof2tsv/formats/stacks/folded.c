/* Folded stacks, "main;solve;dot 31", which FlameGraph's scripts and many profilers write. */
#include <stdlib.h>

#include "base/memory.h"
#include "exports/stack_line.h"
#include "formats/format.h"
#include "formats/stacks/stack_table.h"

static void
add_stack(struct stack_table *table, struct span stack, double count)
{
	size_t length = KEY_LEAF + span_count(stack, ';') + 1, at = length;
	uint32_t *key = allocate(length, sizeof *key);

	key[KEY_EVENT] = key[KEY_COMMAND] = stack_table_name(table, span_of(""));
	for (struct span frame; span_split(&stack, ';', &frame);)
		key[--at] = stack_table_name(table, frame.length ? frame : span_of("[unknown]"));
	stack_table_add(table, key, length, (struct amounts){NAN, count, NAN, NAN});
	free(key);
}

static void
read_file(struct job *job, struct source *source, struct stack_table *table)
{
	struct span line, stack;
	struct place place;
	size_t doubled = 0;
	double count;

	table->has_stacks = true;
	while (place = source_place(source), job_next_line(source, &line)) {
		if (span_trim(line).length == 0 || span_starts(line, "# ") || span_is(line, "#"))
			continue;
		if (folded_line_parse(line, &stack, &count)) {
			add_stack(table, stack, count);
			doubled += folded_line_parse(stack, &stack, &count);
		} else if (line.text[0] != '#') {
			reject_line(job, place, line,
			            source_line_is_cut(source) ? "whole, so the file was cut short"
			                                       : "a stack and a count");
		}
	}
	if (doubled > 1 && doubled == table->additions && job->format == FORMAT_BY_CONTENT)
		die_at(
		    (struct place){place.file},
		    "every line has two counts, as difffolded.pl writes; convert each profile, and "
		    "compare them with timerank --baseline (--format folded takes the last count)");
	job_check_end(source);
}

static void
read_files(struct job *job)
{
	stack_table_convert(job, read_file, "there are no folded stacks here");
}

const struct format folded_format = {.name = "folded",
                                     .read = read_files,
                                     .options = TAKES_STACKS,
                                     .recognise_start = starts_as_folded_stacks};
