#define _GNU_SOURCE /* F_SETPIPE_SZ */
#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/diag.h"
#include "base/memory.h"

void
descriptor_reserve_standard(void)
{
	for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
		if (fcntl(descriptor, F_GETFD) < 0)
			open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool
wait_for(int descriptor, short event, int milliseconds)
{
	return poll(&(struct pollfd){descriptor, event, 0}, 1, milliseconds) > 0;
}

static bool
should_retry(int descriptor, short event)
{
	if (errno != EAGAIN)
		return errno == EINTR;
	wait_for(descriptor, event, -1);
	return true;
}

ssize_t
descriptor_read(int descriptor, void *bytes, size_t room)
{
	ssize_t count;

	do
		count = read(descriptor, bytes, room);
	while (count < 0 && should_retry(descriptor, POLLIN));
	return count;
}

bool
descriptor_write(int descriptor, struct span bytes)
{
	while (bytes.length) {
		ssize_t count = write(descriptor, bytes.text, bytes.length);

		if (count >= 0)
			bytes = span_after(bytes, (size_t)count);
		else if (!should_retry(descriptor, POLLOUT))
			return false;
	}
	return true;
}

bool
descriptor_is_ready(int descriptor, int milliseconds)
{
	return wait_for(descriptor, POLLIN, milliseconds);
}

const char *
descriptor_temporary_folder(void)
{
	const char *folder = getenv("TMPDIR");

	return folder && *folder ? folder : "/tmp";
}

int
descriptor_open_temporary(void)
{
	char *path = string_format("%s/%s-XXXXXX", descriptor_temporary_folder(), diag_tool());
	int descriptor = mkstemp(path), error = errno;

	if (descriptor >= 0)
		unlink(path);
	free(path);
	errno = error;
	return descriptor;
}

/* The variable's value if that is a positive number, and else the window's side. */
static size_t
terminal_side(const char *variable, size_t window)
{
	const char *given = getenv(variable);
	char *end;
	long side = strtol(given ? given : "", &end, 10);

	return side > 0 && !*end ? (size_t)side : window;
}

struct terminal_size
descriptor_terminal_size(int descriptor)
{
	struct winsize window;

	if (ioctl(descriptor, TIOCGWINSZ, &window) != 0)
		window = (struct winsize){0};
	return (struct terminal_size){terminal_side("COLUMNS", window.ws_col),
	                              terminal_side("LINES", window.ws_row)};
}

void
descriptor_widen_pipe(int descriptor)
{
#ifdef F_SETPIPE_SZ
	fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); /* a refusal only costs speed */
#else
	(void)descriptor;
#endif
}

void
descriptor_announce_reader(int descriptor)
{
	struct stat input;

	if (fstat(descriptor, &input) == 0 && S_ISFIFO(input.st_mode))
		fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_RDLCK});
}

/* A filter takes its lock before it reads, so once the pipe is empty the answer is known. */
bool
descriptor_feeds_filter(int descriptor)
{
	enum { PATIENCE_MS = 2000 };

	for (int waited = 0; waited < PATIENCE_MS; waited++) {
		struct flock lock = {.l_type = F_WRLCK};
		int unread;

		if (ioctl(descriptor, FIONREAD, &unread) != 0 ||
		    fcntl(descriptor, F_GETLK, &lock) != 0 || lock.l_type != F_UNLCK)
			return true;
		if (unread == 0 || poll(&(struct pollfd){descriptor}, 1, 1) > 0)
			return false;
	}
	return true;
}
