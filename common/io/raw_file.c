#include "io/raw_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/diag.h"
#include "base/memory.h"
#include "io/input_guard.h"

enum { SILENT_WAIT_MS = 1000 };

static _Noreturn void
cannot_read(const char *name)
{
	die_at((struct place){name}, "cannot read: %s", strerror(errno));
}

struct raw_file
raw_file_open(const char *path)
{
	bool is_stdin = strcmp(path, "-") == 0;
	const char *name = is_stdin ? "stdin" : path;
	int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY);
	struct stat status;

	if (descriptor < 0 || fstat(descriptor, &status) != 0)
		cannot_read(name);
	input_guard_check(path);
	struct raw_file file = {string_copy(name), descriptor, .spool = -1};

	file.origin = lseek(descriptor, 0, SEEK_CUR);
	file.is_seekable = S_ISREG(status.st_mode) && file.origin >= 0;
	if (file.is_seekable)
		file.size = status.st_size - file.origin;
	else if (isatty(descriptor))
		warning("reading from the terminal; Ctrl-D ends it, and --help shows the usage");
	else
		descriptor_widen_pipe(descriptor);
	descriptor_announce_reader(descriptor);
	return file;
}

struct raw_file
raw_file_from_memory(const char *name, struct span bytes)
{
	return (struct raw_file){string_copy(name), -1, bytes, .is_seekable = true, .spool = -1};
}

void
raw_file_close(struct raw_file *file)
{
	if (file->descriptor > STDIN_FILENO)
		close(file->descriptor);
	if (file->spool >= 0)
		close(file->spool);
	free(file->name);
}

static _Noreturn void
cannot_spool(const struct raw_file *file)
{
	die("cannot keep a copy of %s in %s: %s; set TMPDIR, or give a file instead of a pipe",
	    file->name, descriptor_temporary_folder(), strerror(errno));
}

void
raw_file_add_to_spool(struct raw_file *file, struct span bytes)
{
	if (file->spool >= 0 && !descriptor_write(file->spool, bytes))
		cannot_spool(file);
	file->bytes_read += (double)bytes.length;
}

bool
raw_file_read(struct raw_file *file, struct buffer *into, size_t room)
{
	char *bytes = buffer_reserve(into, room);
	size_t done = (size_t)file->bytes_read;
	ssize_t count;

	if (file->why_waiting && !file->is_seekable && isatty(STDERR_FILENO) &&
	    !descriptor_is_ready(file->descriptor, SILENT_WAIT_MS))
		diag_status_line(file->why_waiting);
	if (file->descriptor < 0) {
		count = (ssize_t)MIN(room, file->memory.length - done);
		memcpy(bytes, file->memory.text + done, (size_t)count);
	} else if ((count = descriptor_read(file->descriptor, bytes, room)) < 0) {
		cannot_read(file->name);
	}
	raw_file_add_to_spool(file, (struct span){bytes, (size_t)count});
	into->length += (size_t)count;
	return count > 0;
}

void
raw_file_allow_rewind(struct raw_file *file)
{
	if (!file->is_seekable && (file->spool = descriptor_open_temporary()) < 0)
		cannot_spool(file);
}

void
raw_file_rewind(struct raw_file *file)
{
	if (file->spool >= 0) {
		if (file->descriptor > STDIN_FILENO)
			close(file->descriptor);
		file->descriptor = file->spool;
		file->spool = -1;
		file->origin = 0;
		file->size = (off_t)file->bytes_read;
		file->is_seekable = true;
	}
	if (file->descriptor >= 0 && lseek(file->descriptor, file->origin, SEEK_SET) < 0)
		cannot_read(file->name);
	file->bytes_read = 0;
}
