#include "tool.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/utf8.h"
#include "cli/filter.h"
#include "fuzz.h"

enum { MOST_LETTERS = 8 };

int tool_main(int argc, char **argv);

/* The files lie in PROGRAM.files, where a fault can be tried again with the real tool. */
static int own_folder, work_folder;

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
	(void)argc;
	char *path = string_format("%s.files", (*argv)[0]);

	mkdir(path, 0777);
	own_folder = open(".", O_RDONLY);
	work_folder = open(path, O_RDONLY);
	free(path);
	return 0;
}

static void
add_words(struct names *words, const char *text)
{
	struct span rest = span_of(text), word;

	while (span_split(&rest, ' ', &word))
		names_add(words, word);
}

static void
choose_words(struct names *words, struct span letters)
{
	add_words(words, target.command);
	add_words(words, "-j 1");
	for (size_t i = 0; i < MIN(letters.length, MOST_LETTERS); i++) {
		char letter = letters.text[i];
		int choice = letter >= 'a' ? letter - 'a' : letter - 'A' + 26;

		if (ascii_is_letter(letter) && target.choices[choice])
			add_words(words, target.choices[choice]);
	}
	APPEND(words->items, words->count, words->capacity, NULL);
}

static void
save_command(const struct run *run)
{
	struct buffer line = {0};

	for (char **word = run->arguments; *word; word++)
		buffer_format(&line, "'%s' ", *word);
	buffer_format(&line, "<%s\n", run->input);
	process_save("command", buffer_span(&line));
	buffer_free(&line);
}

static void
save_padded(const char *path, struct span rest)
{
	struct buffer text = {0};
	struct span before;

	if (target.padding && span_split(&rest, '\v', &before)) {
		buffer_add_span(&text, before);
		buffer_repeat(&text, ' ', rest.text ? target.padding : 0);
	}
	buffer_add_span(&text, rest.text ? rest : span_of(""));
	process_save(path, buffer_span(&text));
	buffer_free(&text);
}

static void
save_files(struct span rest)
{
	for (size_t i = 0; i < MOST_FILES && target.files[i]; i++) {
		const char *path = target.files[i];
		struct span text = {"", 0};

		for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
			char *folder = span_copy(span_between(path, slash));

			mkdir(folder, 0777);
			free(folder);
		}
		if (i == 0 && span_starts(rest, "SQLite format 3")) {
			process_save(path, rest); /* a binary file holds form feeds of its own */
			rest = text;
			continue;
		}
		span_split(&rest, '\f', &text);
		save_padded(path, text);
	}
}

bool
tool_was_given(const struct run *run, const char *word)
{
	for (char **argument = run->arguments; *argument; argument++)
		if (strcmp(*argument, word) == 0)
			return true;
	return false;
}

void
tool_check_printable(struct span text, const char *what)
{
	REQUIRE(utf8_valid_length(text) == text.length, "%s is not UTF-8", what);
	while (text.length) {
		uint32_t code = utf8_next(&text);

		REQUIRE(code == '\n' || code == '\t' || !utf8_is_control(code), "%s holds U+%04X",
		        what, code);
	}
}

/* The simplest filter there could be. */
static int
copy_main(int argc, char **argv)
{
	static const struct option_spec no_options[] = {{0}};
	struct filter filter;

	filter_start(&filter, &(struct command){"copy", .options = no_options}, NULL, argc, argv);
	filter.input.threads = 1;
	filter.input.profiler_export = true;
	struct table *table = filter_table(&filter);
	struct writer *writer = filter_writer(&filter, table_header(table));

	for (struct batch *batch; (batch = table_next(table));) {
		for (size_t row = 0; row < batch->rows; row++) {
			batch_write_cells(writer, batch, row, 0, (int)batch->columns);
			writer_end_row(writer);
		}
	}
	return filter_finish(&filter);
}

/* Returns the number of pipes that part cells. */
static size_t
check_markdown_line(struct span line)
{
	size_t pipes = 0;

	for (size_t at = 0; at < line.length; at++) {
		if (span_starts(span_after(line, at), "@<!-- -->")) {
			at += strlen("<!-- -->");
			continue;
		}
		REQUIRE(!strchr("<>`*[]#~$", line.text[at]), "markup is not escaped in: %.*s",
		        SPAN_ARGS(line));
		pipes += line.text[at] == '|';
		at += line.text[at] == '\\';
	}
	return pipes;
}

static void
check_markdown(struct span rest)
{
	size_t above = 0;

	tool_check_printable(rest, "the Markdown");
	for (struct span line; span_split(&rest, '\n', &line);) {
		size_t pipes = check_markdown_line(line);

		REQUIRE(!pipes || span_starts(line, "| "), "a sentence holds a bare pipe");
		REQUIRE(!above || !line.length || pipes == above, "a row has %zu pipes, not %zu",
		        pipes, above);
		above = pipes;
	}
}

static void
check_tsv(const struct run *run)
{
	static char name[] = "copy";
	static char *arguments[] = {name, NULL};
	static struct run copy = {copy_main, arguments, "output"};
	struct span table = buffer_span(&run->output), rest = table, line;
	size_t tabs = SIZE_MAX;

	process_save(copy.input, table);
	REQUIRE(span_ends(table, "\n"), "the output does not end with a newline");
	REQUIRE(utf8_valid_length(table) == table.length, "the output is not UTF-8");
	while (span_split(&rest, '\n', &line) && rest.text) {
		tabs = tabs == SIZE_MAX ? span_count(line, '\t') : tabs;
		REQUIRE(span_count(line, '\t') == tabs, "a row is not as wide as the header");
	}
	process_run(&copy);
	/* A header that starts as a zip archive does, say, is meant to be refused. */
	if (span_contains(buffer_span(&copy.messages), "not a table in text"))
		return;
	REQUIRE(!copy.messages.length, "reading the output gave: %s",
	        buffer_string(&copy.messages));
	REQUIRE(span_equal(buffer_span(&copy.output), table), "the output reads back otherwise");
}

void
tool_check_table(const struct run *run)
{
	if (tool_was_given(run, "--markdown"))
		check_markdown(buffer_span(&run->output));
	else
		check_tsv(run);
}

/* A gate that fails has written its whole table. */
static bool
has_failed_gate(const struct run *run)
{
	return run->status == STATUS_BAD_DATA &&
	       (tool_was_given(run, "--fail-slower") || tool_was_given(run, "--fail-below")) &&
	       run->output.length && !span_contains(buffer_span(&run->output), "#error ");
}

/* A failure is explained, and the next filter hears of it. */
static void
check_failure(const struct run *run)
{
	struct span rest = buffer_span(&run->output), line, last = span_of("#error ");

	REQUIRE(run->status <= STATUS_BAD_USAGE, "the status is %d", run->status);
	REQUIRE(run->messages.length, "it failed without a word");
	while (span_split(&rest, '\n', &line) && rest.text)
		last = line;
	REQUIRE(span_starts(last, "#error ") || tool_was_given(run, "--markdown"),
	        "it wrote and then failed, with no #error line");
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct run run = {tool_main};
	struct span rest = {(const char *)data, size}, letters;
	struct names words = {0};

	if (!span_split(&rest, '\n', &letters) || !rest.text)
		return -1;
	choose_words(&words, letters);
	run.arguments = words.items;
	run.input = target.files[0];
	REQUIRE(fchdir(work_folder) == 0, "there is no folder to work in");
	save_files(rest);
	save_command(&run);
	process_run(&run);
	tool_check_printable(buffer_span(&run.messages), "a message");
	REQUIRE(!run.leaks, "%zu blocks were not freed", run.leaks);
	if (run.status == STATUS_OK || has_failed_gate(&run))
		target.check(&run);
	else if (!span_contains(buffer_span(&run.messages), "an earlier gate failed"))
		check_failure(&run);
	REQUIRE(fchdir(own_folder) == 0, "the first folder has gone");
	names_free(&words);
	return 0;
}
