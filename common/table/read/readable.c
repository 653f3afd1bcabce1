/*
 * A file that cannot be opened ends the program, so a child process tries the files in turn.  It
 * sends back a verdict on each: one of the letters below, some text, and a NUL.
 */
#include "table/read/readable.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/memory.h"
#include "table/read/open.h"

enum verdict {
	HAS_ROWS = 'r',   /* the text is its header and units */
	IS_BARE = 'b',    /* the same, with no rows */
	FITS_ANY = 'a',   /* JSON, which takes the others' columns; or a pipe, which is not tried */
	HAS_FAILED = 'f', /* the text is the message */
};

static int to_parent;

static void
send_verdict(enum verdict verdict, const char *text)
{
	descriptor_write(to_parent, (struct span){&(char){(char)verdict}, 1});
	descriptor_write(to_parent, (struct span){text, strlen(text) + 1});
}

static void
send_failure(const char *message)
{
	send_verdict(HAS_FAILED, message + strlen(diag_tool()) + strlen(": "));
	_Exit(STATUS_OK);
}

static void
try_file(const char *path, const struct table_options *options)
{
	struct stat status;
	struct buffer columns = {0};

	if (strcmp(path, "-") == 0 ||
	    (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))) {
		send_verdict(FITS_ANY, "");
		return;
	}
	struct source *source = source_open(path);
	struct input input = {options, source, {path}};

	input_open(&input);
	for (size_t i = 0; i < input.header.count; i++)
		buffer_format(&columns, "%s\t%s\t", input.header.items[i],
		              input.units.count ? input.units.items[i] : "");
	send_verdict(input.kind == INPUT_JSON              ? FITS_ANY
	             : source_peek(input.source, 1).length ? HAS_ROWS
	                                                   : IS_BARE,
	             buffer_string(&columns));
	buffer_free(&columns);
	input_close(&input);
	source_close(source);
}

/* Adds verdicts on the next files, up to the first that fails. */
static void
add_verdicts(struct names *verdicts, const struct names *paths, const struct table_options *options)
{
	struct buffer reply = {0};
	size_t before = verdicts->count;
	int ends[2];
	pid_t child = pipe(ends) == 0 ? fork() : -1;

	if (child < 0)
		die("cannot start a process to try the files: %s", strerror(errno));
	if (child == 0) {
		to_parent = ends[1];
		dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
		diag_on_failure(send_failure);
		for (size_t i = before; i < paths->count; i++)
			try_file(paths->items[i], options);
		_Exit(STATUS_OK);
	}
	close(ends[1]);
	for (ssize_t count; (count = descriptor_read(ends[0], buffer_reserve(&reply, USUAL_CHUNK),
	                                             USUAL_CHUNK)) > 0;)
		reply.length += (size_t)count;
	close(ends[0]);
	waitpid(child, NULL, 0);
	for (struct span rest = buffer_span(&reply), verdict;
	     span_split(&rest, '\0', &verdict) && rest.text;)
		names_add(verdicts, verdict);
	buffer_free(&reply);
	if (verdicts->count == before)
		die_at((struct place){paths->items[before]},
		       "the process that tried this file died");
}

/* The header of more files with rows than any other, or NULL. */
static const char *
commonest_header(const struct names *verdicts)
{
	struct map headers = {0};
	size_t *counts = allocate(verdicts->count, sizeof *counts), most = 0;
	const char *commonest = NULL;

	for (size_t i = 0; i < verdicts->count; i++) {
		const char *verdict = verdicts->items[i];
		size_t count =
		    *verdict == HAS_ROWS ? ++counts[map_add(&headers, span_of(verdict))] : 0;

		if (count && count >= most)
			commonest = count > most ? verdict + 1 : NULL;
		most = MAX(most, count);
	}
	map_free(&headers);
	free(counts);
	return commonest;
}

void
readable_keep(struct names *paths, const struct table_options *options)
{
	struct names verdicts = {0}, kept = {0};

	while (verdicts.count < paths->count)
		add_verdicts(&verdicts, paths, options);
	const char *usual = commonest_header(&verdicts);

	for (size_t i = 0; i < paths->count; i++) {
		const char *verdict = verdicts.items[i];

		if (*verdict == HAS_FAILED)
			warning("a file is skipped: %s", verdict + 1);
		else if (*verdict != FITS_ANY && usual && strcmp(verdict + 1, usual) != 0)
			warning("a file is skipped: %s: its header differs from that of most files",
			        paths->items[i]);
		else
			names_add(&kept, span_of(paths->items[i]));
	}
	if (kept.count == 0)
		die("none of the %zu files can be read", paths->count);
	names_free(paths);
	names_free(&verdicts);
	*paths = kept;
}
