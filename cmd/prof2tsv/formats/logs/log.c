#include "formats/logs/log.h"

#include <stdlib.h>

#include "base/memory.h"

enum { MOST_PROBLEMS = 8192 };

/* One library can call another, so reading both would count some work twice. */
static void
mention_other_log(const struct log *log, struct span line)
{
	static struct tally once;
	const struct job *job = log->table->job;

	for (size_t i = 0; i < job->format_count && once.count == 0; i++)
		if (job->formats[i]->is_program_output && job->formats[i]->recognise_line(line))
			tally_warn(
			    &once, log->place,
			    "only the lines of %s are read; for lines like this, use --format %s",
			    job->chosen->name, job->formats[i]->name);
}

/* A line of YAML shows its own end. */
static bool
may_be_cut(struct source *source, struct span line)
{
	return source_lacked_newline(source) && source_peek(source, 0).length == 0 &&
	       !span_ends(line, "}");
}

void
log_read(struct job *job, void (*read_line)(struct log *log, struct span line), const char *nothing)
{
	struct call_table table = {job, nothing};

	for (struct source *source; (source = call_table_next_file(&table));) {
		struct log log = {&table, source, source_place(source)};

		for (struct span line; job_next_line(source, &line);
		     log.place = source_place(source)) {
			line = span_trim(line);
			if (!job->chosen->recognise_line(line))
				mention_other_log(&log, line);
			else if (may_be_cut(source, line))
				warning_at(log.place, "the last line has no end, so it may be cut "
				                      "short, and is left out");
			else
				read_line(&log, line);
		}
		map_free(&log.problems);
		free(log.costs);
		fields_free(&log.fields);
		buffer_free(&log.hardware);
		source_close(source);
	}
}

struct cost *
log_find_cost(struct log *log, struct span problem, bool *is_new)
{
	if (log->problems.count == MOST_PROBLEMS)
		map_clear(&log->problems);
	size_t known = log->problems.count, number = map_add(&log->problems, problem);

	*is_new = number == known;
	log->costs = reserve(log->costs, &log->cost_capacity, number + 1, sizeof *log->costs);
	return &log->costs[number];
}

void
log_add(struct log *log, struct span op, const struct cost *cost, double calls, double time_us)
{
	struct call call = {
	    .op = op,
	    .kernel = op,
	    .hardware = buffer_span(&log->hardware),
	    .calls = calls,
	    .time_us = time_us,
	    .cost = cost,
	};

	call_table_add(log->table, &call);
}

void
log_reject(struct log *log)
{
	static struct tally broken = {"broken line was left out", "broken lines were left out"};

	tally_warn(&broken, log->place,
	           "this line is cut short or mixed with other output, and is left out");
}
