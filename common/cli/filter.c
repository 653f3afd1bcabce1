#include "cli/filter.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/utf8.h"
#include "base/workers.h"
#include "cli/help.h"
#include "exports/export.h"
#include "harness/harness.h"
#include "io/input_guard.h"
#include "schema/unit.h"
#include "table/error_line.h"
#include "table/markdown.h"

enum { MOST_THREADS = 256 };

enum shell { SHELL_NONE = -1, SHELL_BASH, SHELL_ZSH };

/* The shared options as they are parsed. */
struct shared {
	struct filter filter;
	bool help, version;
	int shell;
};

static void
set_separator(void *settings, const char *value)
{
	static const struct {
		const char *name;
		char separator;
	} named[] = {{"tab", '\t'}, {"\\t", '\t'},  {"comma", ','}, {"semicolon", ';'},
	             {"pipe", '|'}, {"space", ' '}, {"spaces", ' '}};
	char *separator = &((struct shared *)settings)->filter.input.separator;

	for (size_t i = 0; i < LENGTH(named); i++) {
		if (span_is_any_case(span_of(value), named[i].name)) {
			*separator = named[i].separator;
			return;
		}
	}
	if (strlen(value) != 1 || strchr("\"\r\n", value[0]) || (uint8_t)value[0] >= 0x80)
		die_usage(
		    "--separator takes one character, or tab, comma, semicolon, pipe or space, "
		    "not \"%s\"",
		    value);
	*separator = value[0];
}

static void
set_decimal(void *settings, const char *value)
{
	struct span word = span_of(value);
	bool comma = span_is(word, ",") || span_is_any_case(word, "comma");

	if (!comma && !span_is(word, ".") && !span_is_any_case(word, "point") &&
	    !span_is_any_case(word, "dot"))
		die_usage("--decimal takes . or , (or point or comma), not \"%s\"", value);
	((struct shared *)settings)->filter.input.decimal = comma ? ',' : '.';
}

static const struct option_spec table_output_options[] = {
    {0, "markdown", NULL, "write the table as Markdown", OPTION(FLAG, shared, filter.markdown)},
    {0, "csv", NULL, "write CSV for a spreadsheet, as -o FILE.csv does",
     OPTION(FLAG, shared, filter.csv)},
    {0},
};

static const struct option_spec input_options[] = {
    {0, "lenient", NULL, "count bad cells and rows, and go on",
     OPTION(FLAG, shared, filter.input.lenient)},
    {0, "separator", "CHAR", "the input's separator, if it is not detected", OPTION_CALL,
     .choices = "tab|comma|semicolon|pipe|space", .call = set_separator},
    {0, "decimal", "MARK", "the input's decimal mark: point or comma", OPTION_CALL,
     .choices = "point|comma", .call = set_decimal},
    {0, "skip", "N", "ignore the first N lines of each file",
     OPTION(INTEGER, shared, filter.input.skip), 0, 0x1p62},
    {0, "rows", "KEY", "take a JSON object's rows from its array KEY",
     OPTION(TEXT, shared, filter.input.rows)},
    {0, "no-header", NULL, "there is no header: the columns are 1, 2, ...",
     OPTION(FLAG, shared, filter.input.no_header)},
    {0},
};

static const struct option_spec common_options[] = {
    {'o', "output", "FILE", "write FILE, whole or not at all",
     OPTION(TEXT, shared, filter.output_path)},
    {'q', "quiet", NULL, "show no warnings", OPTION(FLAG, shared, filter.quiet)},
    {0, "digits", "N", "round computed numbers to N significant digits",
     OPTION(INTEGER, shared, filter.digits), 1, 17},
    {'j', "jobs", "N", "use N threads (the CPUs allowed, at most 4)",
     OPTION(INTEGER, shared, filter.input.threads), 1, MOST_THREADS},
    {0, "completions", "SHELL", "write completions for bash or zsh", OPTION(CHOICE, shared, shell),
     .choices = "bash|zsh"},
    {'h', "help", NULL, "show this", OPTION(FLAG, shared, help)},
    {0, "version", NULL, "show the version", OPTION(FLAG, shared, version)},
    {0},
};

enum {
	MOST_SHARED_OPTIONS =
	    LENGTH(table_output_options) + LENGTH(input_options) + LENGTH(common_options)
};

/* Copies a table of options, and returns the place for the next. */
static struct option_spec *
add_options(struct option_spec *to, const struct option_spec *options)
{
	while (options->name)
		*to++ = *options++;
	return to;
}

static void
choose_shared_options(struct option_spec *options, const struct command *command)
{
	if (!command->writes_pictures)
		options = add_options(options, table_output_options);
	if (!command->reads_nothing)
		options = add_options(options, input_options);
	add_options(options, common_options);
}

static _Noreturn void
describe(const struct shared *shared, const struct command *command,
         const struct option_group *groups)
{
	struct buffer text = {0};

	if (shared->help)
		help_usage(&text, command, groups);
	else if (shared->version)
		buffer_format(&text, "%s (ridgepole) %s\n", command->name, RIDGEPOLE_VERSION);
	else if (shared->shell == SHELL_BASH)
		help_bash(&text, command, groups);
	else
		help_zsh(&text, command, groups);
	output_save(NULL, buffer_span(&text));
	_Exit(STATUS_OK);
}

static char *
refuse_export(struct span start)
{
	const char *profiler = export_recognise(start);

	if (profiler)
		return string_format(
		    "this is a raw export from %s; use prof2tsv to make a table of it", profiler);
	const char *harness = harness_misread(start);

	return harness
	           ? string_format("this is the output of %s; use bench2tsv to make a table of it",
	                           harness)
	           : NULL;
}

static bool
is_unit(struct span word)
{
	return word.length && unit_is_known(unit_parse(word));
}

/* Only a row filter may replace an input, and only safely: appending would never end. */
static void
protect_inputs(const struct filter *filter, const struct command *command)
{
	const struct names *files = &filter->files;
	bool rewrites_own_table = false;

	for (size_t i = 0; i < MAX(files->count, 1); i++) {
		const char *input = files->count ? files->items[i] : "-";

		if (!output_is_same_file(filter->output_path, input))
			continue;
		if (!command->is_row_filter || output_is_descriptor(filter->output_path))
			die_at(
			    (struct place){strcmp(input, "-") ? input : "stdin"},
			    "this input is also the output; write to a file that is not among the "
			    "inputs%s",
			    command->is_row_filter ? ", or replace it safely with -o" : "");
		rewrites_own_table = true;
	}
	input_guard_start(rewrites_own_table ? NULL : filter->output_path);
}

void
filter_start(struct filter *filter, const struct command *command, void *settings, int argc,
             char **argv)
{
	struct shared shared = {.filter.input.threads = workers_default_count(),
	                        .filter.input.refuse = refuse_export,
	                        .filter.input.is_unit = is_unit,
	                        .shell = SHELL_NONE};
	struct option_spec shared_options[MOST_SHARED_OPTIONS] = {{0}};
	const struct option_group groups[] = {
	    {"Options", command->options, settings},
	    {"Every filter takes these; see ridgepole-tsv(5)", shared_options, &shared},
	    {0},
	};

	choose_shared_options(shared_options, command);
	diag_start(command->name, false);
	output_carry_early_failure(!command->writes_pictures);
	options_parse(groups, argc, argv, &shared.filter.files, &shared.filter.given);
	if (shared.help || shared.version || shared.shell != SHELL_NONE)
		describe(&shared, command, groups);
	*filter = shared.filter;
	diag_start(command->name, filter->quiet);
	if (filter->input.lenient)
		filter->input.refuse = NULL;
	if (!output_is_descriptor(filter->output_path))
		output_carry_early_failure(false);
	if (filter->csv && filter->markdown)
		die_usage("give --csv or --markdown, not both");
	filter->csv |= !filter->markdown && filter_output_ends(filter, ".csv");
	protect_inputs(filter, command);
	if (filter->input.separator && filter->input.decimal)
		output_expect_termination();
}

bool
filter_given(const struct filter *filter, const char *option)
{
	return names_index(&filter->given, option) >= 0;
}

struct table *
filter_table(struct filter *filter)
{
	if (!filter->table)
		filter->table = table_open(&filter->files, &filter->input);
	return filter->table;
}

struct output *
filter_output(struct filter *filter)
{
	if (!filter->output)
		filter->output = output_open(filter->output_path);
	return filter->output;
}

bool
filter_output_ends(const struct filter *filter, const char *ending)
{
	const char *dot = filter->output_path ? strrchr(filter->output_path, '.') : NULL;

	return dot && span_is_any_case(span_of(dot), ending);
}

struct writer *
filter_writer(struct filter *filter, const struct names *header)
{
	if (filter_output_ends(filter, ".svg") || filter_output_ends(filter, ".png") ||
	    filter_output_ends(filter, ".pdf"))
		die_usage("this writes a table, not a %s picture; pipe it into svgplot -o",
		          strrchr(filter->output_path, '.'));
	if (!filter->writer)
		filter->writer = (filter->markdown ? writer_open_markdown
		                  : filter->csv    ? writer_open_csv
		                                   : writer_open)(filter_output(filter), header,
		                                               (int)filter->digits);
	return filter->writer;
}

struct writer *
filter_writer_for(struct filter *filter, const char *columns)
{
	struct names header = {0};

	names_add_list(&header, columns);
	struct writer *writer = filter_writer(filter, &header);

	names_free(&header);
	return writer;
}

bool
filter_is_for_people(struct filter *filter)
{
	return filter->markdown || (!filter->csv && output_is_terminal(filter_output(filter)));
}

static void
start_paragraph(struct filter *filter)
{
	if (filter->writer)
		writer_close(filter->writer);
	filter->writer = NULL;
	output_write(filter_output(filter), span_of("\n"));
}

struct writer *
filter_next_table(struct filter *filter, const struct names *header)
{
	start_paragraph(filter);
	return filter_writer(filter, header);
}

void
filter_add_sentence(struct filter *filter, const char *format, ...)
{
	size_t width = filter->markdown ? 0 : output_terminal_width(filter_output(filter));
	struct buffer plain = {0}, shown = {0};
	va_list arguments;

	va_start(arguments, format);
	buffer_vformat(&plain, format, arguments);
	va_end(arguments);
	if (filter->markdown)
		markdown_add_text(&shown, buffer_string(&plain));
	else
		utf8_add_printable(&shown, buffer_span(&plain));
	plain.length = 0;
	utf8_add_wrapped(&plain, buffer_span(&shown), 0, width ? width : SIZE_MAX);
	start_paragraph(filter);
	output_write(filter->output, buffer_span(&plain));
	buffer_free(&plain);
	buffer_free(&shown);
}

void
filter_fail_gate(struct filter *filter, const char *format, ...)
{
	va_list arguments;

	free(filter->failed_gate);
	va_start(arguments, format);
	filter->failed_gate = string_vformat(format, arguments);
	va_end(arguments);
}

/* Only TSV in a pipe gets the line.  A filter that writes a file is last, so its status is seen. */
static void
pass_failed_gate_on(struct filter *filter)
{
	struct buffer line = {0};

	if (!filter->writer || filter->markdown || filter->csv || !output_is_pipe(filter->output))
		return;
	if (filter->keeps_table_plain && !descriptor_feeds_filter(STDOUT_FILENO))
		return;
	buffer_add_string(&line, GATE_LINE_PREFIX);
	if (filter->failed_gate)
		buffer_format(&line, "%s: ", diag_tool());
	utf8_add_printable(
	    &line, span_of(filter->failed_gate ? filter->failed_gate : gate_line_message()));
	buffer_add_byte(&line, '\n');
	output_write(filter->output, buffer_span(&line));
	buffer_free(&line);
}

int
filter_finish(struct filter *filter)
{
	bool has_failed = filter->failed_gate || gate_line_message();

	progress_clear();
	if (filter->writer)
		writer_close(filter->writer);
	if (has_failed)
		pass_failed_gate_on(filter);
	if (filter->output)
		output_close(filter->output);
	tally_report();
	if (filter->failed_gate)
		complain_at((struct place){0}, "%s", filter->failed_gate);
	else if (has_failed)
		complain_at((struct place){0},
		            "the output is whole, but an earlier gate failed (%s)",
		            gate_line_message());
	if (filter->table)
		table_close(filter->table);
	free(filter->failed_gate);
	names_free(&filter->files);
	names_free(&filter->given);
	return has_failed ? STATUS_BAD_DATA : STATUS_OK;
}
