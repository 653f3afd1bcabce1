#include "table/error_line.h"

#include <pthread.h>
#include <stdio.h>

#include "base/memory.h"

static const char prefix[] = "#error ";
static char gate_message[512];

bool
is_error_line(struct span line)
{
	return span_starts(line, prefix);
}

/* The message is passed on as the first filter gave it, however long the pipeline is. */
char *
error_line_describe(struct span line)
{
	static const char words[] = "an earlier filter failed, so this input is not whole (";
	struct span cause = span_trim(span_after(line, strlen(prefix)));
	const char *earlier = span_find(cause, span_of(words));

	if (earlier)
		return span_copy(span_between(earlier, cause.text + cause.length));
	return string_format("%s%.*s)", words, SPAN_ARGS(cause));
}

void
error_line_check(struct span line, struct place place)
{
	if (is_error_line(line))
		die_at(place, "%s", error_line_describe(line));
}

bool
gate_line_note(struct span line)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

	if (!span_starts(line, GATE_LINE_PREFIX))
		return false;
	struct span message = span_trim(span_after(line, strlen(GATE_LINE_PREFIX)));

	pthread_mutex_lock(&lock);
	snprintf(gate_message, sizeof gate_message, "%.*s", SPAN_ARGS(message));
	pthread_mutex_unlock(&lock);
	return true;
}

const char *
gate_line_message(void)
{
	return gate_message[0] ? gate_message : NULL;
}
