#include "formats/logs/log.h"

#include <stdlib.h>

#include "base/memory.h"

enum { MOST_PROBLEMS = 8192 };

/*
 * One library can call another, so reading both logs could count some work twice, and reading one
 * would miss some.  A profiler's export can also lie further on than formats/choose.c looks.
 */
static void
refuse_other_format(const struct log *log, struct span line)
{
	const struct job *job = log->table->job;

	for (size_t i = 0; i < job->format_count && job->format == FORMAT_BY_CONTENT; i++)
		if (line.length && job->formats[i]->recognise_line &&
		    job->formats[i]->recognise_line(line))
			die_at(log->place,
			       "the file mixes two formats; choose --format %s or --format %s",
			       job->formats[i]->name, job->chosen->name);
}

/* A line of YAML shows its own end. */
static bool
may_be_cut(struct source *source, struct span line)
{
	return source_lacked_newline(source) && source_peek(source, 0).length == 0 &&
	       !span_ends(line, "}");
}

void
log_read(struct job *job)
{
	struct call_table table = {job};

	for (struct source *source; (source = call_table_next_file(&table));) {
		struct log log = {&table, source, source_place(source)};

		for (struct span line; job_next_line(source, &line);
		     log.place = source_place(source)) {
			line = span_trim(line);
			if (!job->chosen->recognise_line(line))
				refuse_other_format(&log, line);
			else if (may_be_cut(source, line))
				warning_at(log.place, "the last line has no end, so it may be cut "
				                      "short, and is left out");
			else
				job->chosen->read_line(&log, line);
		}
		map_free(&log.problems);
		free(log.costs);
		fields_free(&log.fields);
		buffer_free(&log.hardware);
		source_close(source);
	}
}

const struct cost *
log_find_cost(const struct log *log, struct span problem)
{
	size_t number = map_find(&log->problems, problem);

	return number == MAP_ABSENT ? NULL : &log->costs[number];
}

const struct cost *
log_keep_cost(struct log *log, struct span problem, struct cost cost)
{
	if (log->problems.count == MOST_PROBLEMS)
		map_clear(&log->problems);
	size_t count = map_add(&log->problems, problem);

	APPEND(log->costs, count, log->cost_capacity, cost);
	return &log->costs[count - 1];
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

	if (!log->table->job->filter.input.lenient)
		die_at(log->place,
		       "this line is cut short or mixed with other output; give each "
		       "process a log of its own, or leave such calls out with --lenient");
	tally_add(&broken, log->place, 1);
}
