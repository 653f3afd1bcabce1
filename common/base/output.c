#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/diag.h"
#include "base/memory.h"
#include "base/progress.h"

enum { MOST_LINKS = 40, STALLED_READER_MS = 5000 };

struct output {
	int descriptor;
	char *name;               /* for messages */
	char *target, *temporary; /* NULL when writing directly */
	char *backup;             /* a link to the old file, while a group is put in place */
	bool on_terminal, carries_failure, begun, inside_line, is_new;
	struct output *next;
};

/* A signal handler walks this list, so it changes only while the fatal signals are blocked. */
static struct output *open_outputs;
static bool in_group, carries_early_failure, expects_termination;
static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                    SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

/* Held while writing, so that another thread's "#error" line cannot land inside a row. */
static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;

static void
remove_temporaries(void)
{
	for (const struct output *output = open_outputs; output; output = output->next)
		if (output->temporary)
			unlink(output->temporary);
}

static void
write_error_line(const struct output *output, const char *message)
{
	struct span line = {message, strcspn(message, "\r\n")};

	if (descriptor_write(output->descriptor,
	                     span_of(output->inside_line ? "\n#error " : "#error ")) &&
	    descriptor_write(output->descriptor, line))
		descriptor_write(output->descriptor, span_of("\n"));
}

static bool
is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool
is_pipe(int descriptor)
{
	struct stat status;

	return fstat(descriptor, &status) == 0 &&
	       (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

/* After 2>&1 the message itself has gone down the pipe. */
static bool
has_next_filter(void)
{
	struct stat out, errors;

	return is_pipe(STDOUT_FILENO) && fstat(STDOUT_FILENO, &out) == 0 &&
	       (fstat(STDERR_FILENO, &errors) != 0 || !is_same_file(&out, &errors));
}

static void
tell_next_filter(void (*tell)(const struct output *output, const char *message),
                 const char *message)
{
	signal(SIGPIPE, SIG_IGN);
	for (const struct output *output = open_outputs; output; output = output->next)
		if (output->carries_failure && output->begun && !output->temporary)
			tell(output, message);
	if (carries_early_failure && has_next_filter())
		tell(&(struct output){STDOUT_FILENO}, message);
}

/* The lock is kept: nothing may be written after this. */
static void
on_failure(const char *message)
{
	pthread_mutex_lock(&writing);
	remove_temporaries();
	tell_next_filter(write_error_line, message);
}

/*
 * A signal handler cannot take the lock, so a row may be half written.  The line therefore starts
 * with a newline, and is one write.  A reader that has stalled does not keep the program alive.
 */
static void
write_signal_line(const struct output *output, const char *line)
{
	struct pollfd wanted = {output->descriptor, POLLOUT};

	if (output->descriptor >= 0 && poll(&wanted, 1, STALLED_READER_MS) > 0)
		descriptor_write(output->descriptor, span_of(line));
}

/* See output_expect_termination. */
static bool
is_usual_end(int number)
{
	return number == SIGTERM && expects_termination && open_outputs &&
	       !open_outputs->inside_line && is_pipe(STDOUT_FILENO) &&
	       !descriptor_feeds_filter(STDOUT_FILENO);
}

/* The keyboard's signals reach the whole pipeline, and after SIGPIPE there is no reader. */
static void
on_signal(int number)
{
	remove_temporaries();
	if (number != SIGINT && number != SIGQUIT && number != SIGPIPE && !is_usual_end(number))
		tell_next_filter(write_signal_line,
		                 number == SIGXCPU ? "\n#error it reached its limit of CPU time\n"
		                                   : "\n#error it was ended by a signal\n");
	signal(number, SIG_DFL);
	raise(number);
}

static void
catch_failures(void)
{
	struct sigaction action = {.sa_handler = on_signal}, old;

	diag_on_failure(on_failure);
	for (size_t i = 0; i < LENGTH(fatal_signals); i++)
		if (sigaction(fatal_signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
			sigaction(fatal_signals[i], &action, NULL);
}

static void
hold_signals(int how)
{
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < LENGTH(fatal_signals); i++)
		sigaddset(&set, fatal_signals[i]);
	pthread_sigmask(how, &set, NULL);
}

static _Noreturn void
cannot_write(const char *name)
{
	die_at((struct place){name}, "cannot write: %s", strerror(errno));
}

/* The length of the path up to and including its last slash. */
static int
folder_length(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *
follow_links(const char *name)
{
	char *path = string_copy(name), link[PATH_MAX];

	for (int hops = 0; hops < MOST_LINKS; hops++) {
		ssize_t length = readlink(path, link, sizeof link);

		if (length <= 0)
			return path;
		char *next = string_format("%.*s%.*s", link[0] == '/' ? 0 : folder_length(path),
		                           path, (int)length, link);

		free(path);
		path = next;
	}
	errno = ELOOP;
	cannot_write(name);
}

/* A hidden name beside the target, and another at each call. */
static char *
spare_name(const struct output *output)
{
	static unsigned count;

	return string_format("%.*s.%s-%ld-%u", folder_length(output->target), output->target,
	                     diag_tool(), (long)getpid(), count++);
}

/* Not mkstemp, which would keep the umask and the folder's default ACL from deciding the mode. */
static void
create_temporary(struct output *output, mode_t mode)
{
	hold_signals(SIG_BLOCK);
	while (!output->temporary) {
		char *path = spare_name(output);

		output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
		if (output->descriptor >= 0)
			output->temporary = path;
		else if (errno == EEXIST)
			free(path);
		else
			die_at((struct place){output->name}, "cannot write in its folder: %s",
			       strerror(errno));
	}
	hold_signals(SIG_UNBLOCK);
}

/*
 * Not every file system has owners and modes, and the data matters more than they do.  But a group
 * that is not the old one gets no more rights than everybody had.
 */
static void
copy_rights(int descriptor, const struct stat *old)
{
	mode_t mode = old->st_mode & 07777;

	if (fchown(descriptor, old->st_uid, (gid_t)-1) != 0)
		mode &= ~(mode_t)S_ISUID;
	if (fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
		mode &= ~(mode_t)(S_ISGID | S_IRWXG) | (mode & S_IRWXO) << 3;
	fchmod(descriptor, mode);
}

static void
open_beside(struct output *output, const struct stat *old)
{
	output->target = follow_links(output->name);
	output->is_new = !old;
	if (old && access(output->target, W_OK) != 0)
		cannot_write(output->name);
	create_temporary(output, old ? 0600 : 0666);
	if (old)
		copy_rights(output->descriptor, old);
}

/* The open descriptor that the path names, or -1.  Replacing its file would lose what >> kept. */
static int
named_descriptor(const char *path)
{
	int number, length = 0;

	if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
		return STDOUT_FILENO;
	if (strcmp(path, "/dev/stderr") == 0)
		return STDERR_FILENO;
	if (sscanf(path, "/dev/fd/%9d%n", &number, &length) != 1)
		sscanf(path, "/proc/self/fd/%9d%n", &number, &length);
	return length && !path[length] ? number : -1;
}

static void
open_file(struct output *output)
{
	struct stat old;
	bool exists = stat(output->name, &old) == 0;

	if (!exists || S_ISREG(old.st_mode))
		open_beside(output, exists ? &old : NULL);
	else if ((output->descriptor = open(output->name, O_WRONLY | O_NOCTTY)) < 0)
		cannot_write(output->name);
}

struct output *
output_open(const char *path)
{
	struct output *output = allocate(1, sizeof *output);
	int given = named_descriptor(path);

	catch_failures();
	output->name = string_copy(given == STDOUT_FILENO ? "standard output" : path);
	hold_signals(SIG_BLOCK);
	output->next = open_outputs;
	open_outputs = output;
	hold_signals(SIG_UNBLOCK);
	/* A copy, so that it can be closed: a network file system reports a full disk only then. */
	if (given < 0)
		open_file(output);
	else if ((output->descriptor = dup(given)) < 0)
		cannot_write(output->name);
	output->on_terminal = isatty(output->descriptor);
	descriptor_widen_pipe(output->descriptor);
	return output;
}

void
output_write(struct output *output, struct span bytes)
{
	if (bytes.length == 0)
		return;
	if (output->on_terminal)
		progress_clear();
	pthread_mutex_lock(&writing);
	output->begun = true;
	output->inside_line = true;
	carries_early_failure &= output->temporary != NULL;
	bool written = descriptor_write(output->descriptor, bytes);
	int error = errno;

	output->inside_line = !written || bytes.text[bytes.length - 1] != '\n';
	pthread_mutex_unlock(&writing);
	if (written)
		return;
	if (error == EPIPE) /* the signal was ignored by whoever started us */
		on_signal(SIGPIPE);
	errno = error;
	cannot_write(output->name);
}

bool
output_is_terminal(const struct output *output)
{
	return output->on_terminal;
}

size_t
output_terminal_width(const struct output *output)
{
	return output->on_terminal ? descriptor_terminal_size(output->descriptor).columns : 0;
}

bool
output_is_descriptor(const char *path)
{
	return named_descriptor(path) >= 0;
}

bool
output_is_same_file(const char *path, const char *input)
{
	int given = named_descriptor(path);
	struct stat in, out;

	return (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(input, &in)) == 0 &&
	       (given >= 0 ? fstat(given, &out) : stat(path, &out)) == 0 && S_ISREG(in.st_mode) &&
	       is_same_file(&in, &out);
}

bool
output_is_pipe(const struct output *output)
{
	return is_pipe(output->descriptor);
}

bool
output_stdout_ends(const char *ending)
{
	char path[PATH_MAX];
	ssize_t length = readlink("/proc/self/fd/1", path, sizeof path);

	return length > 0 && span_ends((struct span){path, (size_t)length}, ending);
}

void
output_carry_early_failure(bool carries)
{
	carries_early_failure = carries;
	catch_failures();
}

void
output_expect_termination(void)
{
	expects_termination = true;
}

void
output_carry_failure(struct output *output)
{
	output->carries_failure = !output->on_terminal;
}

/* Call it with the signals held. */
static void
forget(struct output *output)
{
	struct output **link = &open_outputs;

	while (*link != output)
		link = &(*link)->next;
	*link = output->next;
	if (output->backup)
		unlink(output->backup);
	free(output->name);
	free(output->target);
	free(output->temporary);
	free(output->backup);
	free(output);
}

void
output_close(struct output *output)
{
	if (close(output->descriptor) != 0)
		cannot_write(output->name);
	output->descriptor = -1;
	if (in_group && output->temporary)
		return;
	hold_signals(SIG_BLOCK);
	if (output->temporary && rename(output->temporary, output->target) != 0)
		cannot_write(output->name);
	forget(output);
	hold_signals(SIG_UNBLOCK);
}

void
output_begin_group(void)
{
	in_group = true;
}

/* Undoes the renames that came before this one failed, and ends the program. */
static _Noreturn void
abandon_group(const struct output *failed)
{
	int error = errno;

	for (const struct output *output = open_outputs; output != failed; output = output->next) {
		if (output->descriptor >= 0)
			continue;
		if (output->is_new)
			unlink(output->target);
		else
			rename(output->backup, output->target);
	}
	unlink(failed->backup);
	errno = error;
	cannot_write(failed->name);
}

/* Where a file system has no hard links, the old file itself steps aside for a moment. */
static bool
replace_keeping_backup(const struct output *output)
{
	bool has_moved = !output->is_new && link(output->target, output->backup) != 0 &&
	                 rename(output->target, output->backup) == 0;

	if (rename(output->temporary, output->target) == 0)
		return true;
	int error = errno;

	if (has_moved)
		rename(output->backup, output->target);
	errno = error;
	return false;
}

void
output_end_group(void)
{
	struct output *output, *next;

	hold_signals(SIG_BLOCK);
	for (output = open_outputs; output; output = output->next)
		if (output->descriptor < 0)
			output->backup = spare_name(output);
	for (output = open_outputs; output; output = output->next)
		if (output->descriptor < 0 && !replace_keeping_backup(output))
			abandon_group(output);
	for (output = open_outputs; output; output = next) {
		next = output->next;
		if (output->descriptor < 0)
			forget(output);
	}
	in_group = false;
	hold_signals(SIG_UNBLOCK);
}

void
output_save(const char *path, struct span bytes)
{
	struct output *output = output_open(path);

	output_write(output, bytes);
	output_close(output);
}

void
output_make_folder(const char *path)
{
	struct stat status;
	size_t length = 0;

	do {
		length += strspn(path + length, "/");
		length += strcspn(path + length, "/");
		char *folder = span_copy((struct span){path, length});
		int error = mkdir(folder, 0777) == 0 ? 0 : errno;

		if (error && (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)))
			die_at((struct place){folder}, "cannot make this folder: %s",
			       strerror(error == EEXIST ? ENOTDIR : error));
		free(folder);
	} while (path[length]);
}
