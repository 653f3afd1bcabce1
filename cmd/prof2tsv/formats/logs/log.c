#include "formats/logs/log.h"

#include <stdlib.h>

#include "base/memory.h"

enum { MOST_PROBLEMS = 8192 };

/*
 * One library can call another, so reading both logs would count some work twice.  A profiler's
 * export is preferred to the log, but formats/choose.c does not look this far for one.
 */
static void
check_other_line(const struct log *log, struct span line)
{
	static struct tally once;
	const struct job *job = log->table->job;

	for (size_t i = 0; i < job->format_count && line.length; i++) {
		const struct format *other = job->formats[i];

		if (!other->recognise_line || !other->recognise_line(line))
			continue;
		if (other->is_program_output)
			tally_warn(
			    &once, log->place,
			    "only the lines of %s are read; for lines like this, use --format %s",
			    job->chosen->name, other->name);
		else if (job->format == FORMAT_BY_CONTENT)
			die_at(log->place,
			       "a profiler's export follows the log; choose --format %s or "
			       "--format %s",
			       other->name, job->chosen->name);
	}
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
				check_other_line(&log, line);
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
