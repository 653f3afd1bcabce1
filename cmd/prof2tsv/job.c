#include "job.h"

#include "formats/format.h"
#include "io/encoding.h"
#include "sqlite/sqlite.h"
#include "table/error_line.h"

bool
job_next_line(struct source *source, struct span *line)
{
	struct place place = source_place(source);

	if (!source_next_line(source, line))
		return false;
	error_line_check(*line, place);
	if (memchr(line->text, '\0', line->length))
		die_at(place, "%s", encoding_nul_message);
	return true;
}

void
job_check_end(const struct source *source)
{
	if (source_lacked_newline(source))
		warning_at(
		    (struct place){source_place(source).file},
		    "the last line has no end; if the file was cut short, its last counts are "
		    "too low");
}

struct source *
job_open_source(const struct job *job, const char *path)
{
	struct source *source = source_open(path);
	struct span line;

	if (job->format == FORMAT_BY_CONTENT || strcmp(job->chosen->name, "sqlite") == 0)
		source_allow_binary(source, SQLITE_SIGNATURE);
	for (int64_t i = 0; i < job->filter.input.skip && job_next_line(source, &line); i++)
		continue;
	if (source_peek(source, 1).length == 0)
		die_at((struct place){source_place(source).file}, "the input is empty");
	return source;
}

struct source *
job_next_source(struct job *job)
{
	const struct names *files = &job->filter.files;
	struct source *source = job->waiting;

	if (source || job->files_taken == MAX(files->count, 1)) {
		job->waiting = NULL;
		return source;
	}
	source = job->open_file(job, files->count ? files->items[job->files_taken] : "-");
	job->files_taken++;
	return source;
}

struct span
job_run_name(const struct job *job, struct span otherwise)
{
	const struct names *files = &job->filter.files;

	return files->count > 1 ? span_of(files->items[job->files_taken - 1]) : otherwise;
}

int
job_picked_precision(const struct job *job)
{
	return job->precision == PICK_LARGEST || job->precision == PICK_ALL ? -1 : job->precision;
}

char
job_separator(const struct job *job, struct span header)
{
	char best = ',';

	for (const char *separator = ";\t"; *separator; separator++)
		if (span_count(header, *separator) > span_count(header, best))
			best = *separator;
	return job->filter.input.separator ? job->filter.input.separator : best;
}

static void
skip_to_header(struct source *source, const struct signature *signatures,
               bool (*match)(const struct signature *signatures, struct span line))
{
	for (size_t length; (length = source_peek_line(source, 0));) {
		if (length == SIZE_MAX)
			die_at(source_place(source), ROW_TOO_LONG);
		struct span line = {source_peek(source, length).text, length};

		if (match(signatures, line))
			return;
		job_next_line(source, &line);
	}
	die_at((struct place){source_place(source).file}, "there is no header with %s",
	       signatures->words[0]);
}

void
job_find_header(struct source *source, const struct signature *signatures)
{
	skip_to_header(source, signatures, signatures_match_loosely);
}

struct table *
job_table_from(struct job *job, struct source *source)
{
	struct table_options options = job->filter.input;

	options.skip = 0;
	options.no_header = false;
	options.profiler_export = true;
	return table_from_source(source, &options);
}

struct table *
job_open_table(struct job *job, struct source *source, const char *word, const char *other_word)
{
	const struct signature header[] = {{{word}}, {{other_word}}, {{0}}};

	skip_to_header(source, header, signatures_match);
	return job_table_from(job, source);
}

double
job_read_amount(struct job *job, struct place place, struct span text)
{
	double value = number_parse_real(text);

	return value >= 0 ? value : job_reject_number(job, place, text);
}

double
job_reject_number(struct job *job, struct place place, struct span text)
{
	if (!job->filter.input.lenient)
		die_at(place, "\"%s\" is not a number; --lenient takes it as missing",
		       excerpt(text).text);
	job->bad_numbers.one = "value that is not a number was taken as missing";
	job->bad_numbers.many = "values that are not numbers were taken as missing";
	tally_add(&job->bad_numbers, place, 1);
	return NAN;
}
