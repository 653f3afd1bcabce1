#include "table/error_line.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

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

void
gate_line_announce_reader(void)
{
	struct stat input;

	if (fstat(STDIN_FILENO, &input) == 0 && S_ISFIFO(input.st_mode))
		fcntl(STDIN_FILENO, F_SETLK, &(struct flock){.l_type = F_RDLCK});
}

/* A filter takes its lock before it reads, so once the pipe is empty the answer is known. */
bool
gate_line_has_reader(void)
{
	enum { PATIENCE_MS = 2000 };

	for (int waited = 0; waited < PATIENCE_MS; waited++) {
		struct flock lock = {.l_type = F_WRLCK};
		int unread;

		if (ioctl(STDOUT_FILENO, FIONREAD, &unread) != 0 ||
		    fcntl(STDOUT_FILENO, F_GETLK, &lock) != 0 || lock.l_type != F_UNLCK)
			return true;
		if (unread == 0 || poll(&(struct pollfd){STDOUT_FILENO}, 1, 1) > 0)
			return false;
	}
	return true;
}
