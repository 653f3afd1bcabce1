/* Choosing the format of the input, and opening its files. */
#include "base/folder.h"
#include "formats/format.h"
#include "table/error_line.h"

/* Once a library's log is found, the search for a profiler's export after it ends sooner. */
enum { FIRST_LOOK = 1 << 16, LONGEST_PREAMBLE = 64 << 20, LONGEST_LOG_PREAMBLE = 1 << 20 };

static const struct format *const formats[] = {
#define FORMAT(name) &name##_format,
#include "formats/list.h"
#undef FORMAT
};

char *
format_names(void)
{
	struct buffer names = {0};

	for (size_t i = 0; i < LENGTH(formats); i++)
		buffer_format(&names, "%s%s", i ? "|" : "", formats[i]->name);
	return buffer_string(&names);
}

static void
give_advice(const struct advice *advice, bool (*matches)(struct span text, const char *sign),
            struct span text, struct place place)
{
	for (; advice && advice->sign; advice++)
		if (matches(text, advice->sign))
			die_at(place, "%s", advice->text);
}

static _Noreturn void
refuse(struct span text, struct place place)
{
	for (size_t i = 0; i < LENGTH(formats); i++)
		give_advice(formats[i]->near_misses, span_contains, text, place);
	for (size_t i = 0; i < LENGTH(formats); i++)
		if (formats[i]->explain)
			formats[i]->explain(text, place);
	die_at(place, "this is no export that prof2tsv knows (see --format in --help); csvderive "
	              "reads ordinary tables");
}

static const struct format *
recognise_start(struct span start)
{
	start.length = MIN(start.length, FIRST_LOOK);
	for (size_t i = 0; i < LENGTH(formats); i++)
		if (formats[i]->recognise_start && formats[i]->recognise_start(start))
			return formats[i];
	return NULL;
}

/*
 * `log` is the format of a library's log that earlier lines showed, or NULL.  A program can print a
 * log under a profiler, so an export wins over a log.
 */
static const struct format *
recognise_line(struct span line, const struct format *log)
{
	if (log && log->recognise_line(line))
		return log;
	for (size_t i = 0; i < LENGTH(formats); i++)
		if (formats[i]->recognise_line && !(log && formats[i]->read_line) &&
		    formats[i]->recognise_line(line))
			return formats[i];
	return log;
}

/* Looks ahead, past whatever the profiled program printed, and leaves all of it unread. */
static const struct format *
recognise_file(struct source *source)
{
	const struct format *format = recognise_start(source_peek(source, FIRST_LOOK));
	struct place place = {source_place(source).file};
	size_t seen = 0;

	if (format)
		return format;
	for (size_t wanted = FIRST_LOOK;; wanted *= 2) {
		struct span text = source_peek(source, wanted), line;
		bool is_last = text.length < wanted || wanted >= LONGEST_PREAMBLE;

		text.length = MIN(text.length, wanted);
		for (struct span rest = span_after(text, seen);
		     span_split(&rest, '\n', &line) && rest.text;) {
			seen += line.length + 1;
			error_line_check(line, place);
			if ((line = span_trim(line)).length)
				format = recognise_line(line, format);
			if (format && !format->read_line)
				return format;
		}
		if (format && (is_last || wanted >= LONGEST_LOG_PREAMBLE))
			return format;
		if (is_last)
			refuse(text, place);
	}
}

static const struct format *
recognise_folder(const char *path)
{
	for (size_t i = 0; i < LENGTH(formats); i++)
		if (formats[i]->recognise_folder && formats[i]->recognise_folder(path))
			return formats[i];
	die_at((struct place){path}, "prof2tsv knows no export in this folder; give a file");
}

/* The first file decides the format, and the others must agree with it. */
static struct source *
open_file(struct job *job, const char *path)
{
	for (size_t i = 0; i < LENGTH(formats); i++)
		give_advice(formats[i]->binary_files, span_ends, span_of(path),
		            (struct place){path});
	struct source *source = job_open_source(job, path);

	if (job->format != FORMAT_BY_CONTENT)
		return source;
	const struct format *format = recognise_file(source);

	if (job->chosen && format != job->chosen)
		die_at((struct place){source_place(source).file},
		       "this is another kind of export than %s; convert them one at a time",
		       job->filter.files.items[0]);
	job->chosen = format;
	return source;
}

static void
check_options(const struct job *job, const struct format *format)
{
	const struct {
		const char *name;
		unsigned bit;
		bool is_given;
	} options[] = {
	    {"precision", TAKES_PRECISION, job->precision != PICK_LARGEST},
	    {"levels", TAKES_LEVELS, job->levels},
	    {"counters", TAKES_COUNTERS, job->counters},
	    {"arch", TAKES_COUNTERS, job->arch != NULL},
	    {"launches", TAKES_LAUNCHES, job->launches},
	    {"stacks", TAKES_STACKS, job->stacks},
	    {"rank", TAKES_RANK, job->rank != NULL},
	    {"operators", TAKES_OPERATORS, job->operators != NULL},
	};

	for (size_t i = 0; i < LENGTH(options); i++)
		if (options[i].is_given && !(format->options & options[i].bit))
			die_usage("--%s does not apply to this input, whose format is %s",
			          options[i].name, format->name);
}

void
format_choose(struct job *job)
{
	const struct names *files = &job->filter.files;

	job->open_file = open_file;
	job->formats = formats;
	job->format_count = LENGTH(formats);
	if (job->format != FORMAT_BY_CONTENT)
		job->chosen = formats[job->format];
	else if (files->count && folder_exists(files->items[0]))
		job->chosen = recognise_folder(files->items[0]);
	else
		job->waiting = job_next_source(job);
	check_options(job, job->chosen);
}
