#include "harness/lines.h"

#include "exports/signature.h"
#include "number/date.h"
#include "number/number.h"
#include "table/cells.h"

enum { LONGEST_LABEL = 64 };

static bool
is_blank(char c)
{
	return c == ' ' || c == '\t';
}

bool
is_digits(struct span word)
{
	return word.length && span_leading_digits(word) == word.length;
}

/* The length of srun's " 12: " or of Hydra's "[12] ", or 0. */
static size_t
rank_label_length(struct span line)
{
	bool has_bracket = line.length && line.text[0] == '[';
	size_t at = has_bracket;

	while (at < line.length && line.text[at] == ' ')
		at++;
	size_t digits = span_leading_digits(span_after(line, at));
	struct span after = span_after(line, at + digits);

	return digits && span_starts(after, has_bracket ? "]" : ":") &&
	               (after.length == 1 || after.text[1] == ' ')
	           ? MIN(at + digits + 2, line.length)
	           : 0;
}

/* A benchmark's own name can start like srun's label, but not on most lines of a log. */
static bool
has_rank_labels(struct span text)
{
	size_t labelled = 0, lines = 0;

	for (struct span line; span_split(&text, '\n', &line); lines++)
		labelled += rank_label_length(line) > 0;
	return 2 * labelled > lines;
}

static struct span
without_label(struct span line, bool has_ranks)
{
	struct span start = {line.text, MIN(line.length, (size_t)LONGEST_LABEL)};
	const char *zone = span_leading_digits(line) == 4 ? span_find(start, span_of("Z ")) : NULL;
	double seconds;

	if (zone && date_parse(span_between(line.text, zone + 1), &seconds))
		line = span_after(line, (size_t)(zone - line.text) + strlen("Z "));
	return span_after(line, has_ranks ? rank_label_length(line) : 0);
}

/* The length of Open MPI's "[1,0]<stdout>:", or 0.  It comes before each write, even in a line. */
static size_t
tag_length(struct span text)
{
	const char *end = memchr(text.text, ']', MIN(text.length, (size_t)LONGEST_LABEL));
	size_t length = end ? (size_t)(end - text.text) : 0;

	return end && !memchr(text.text + 1, '[', length) &&
	               span_starts(span_after(text, length), "]<stdout>:")
	           ? length + strlen("]<stdout>:")
	           : 0;
}

static void
add_visible(struct buffer *log, struct span line)
{
	char *start = buffer_reserve(log, line.length), *out = start;

	while (line.length && line.text[line.length - 1] == '\r')
		line.length--;
	for (size_t at = 0; at < line.length; at++) {
		if (line.text[at] == '\r') {
			out = start;
		} else if (line.text[at] == '\033' && span_starts(span_after(line, at + 1), "[")) {
			for (at += 2; at < line.length && !ascii_is_letter(line.text[at]);)
				at++;
		} else if (line.text[at] == '[' && tag_length(span_after(line, at))) {
			at += tag_length(span_after(line, at)) - 1;
		} else if (line.text[at]) {
			*out++ = line.text[at];
		}
	}
	log->length += (size_t)(out - start);
}

struct buffer
lines_clean(struct span text)
{
	struct buffer log = {0};
	bool has_ranks = has_rank_labels(text);

	for (struct span line; span_split(&text, '\n', &line);) {
		add_visible(&log, without_label(line, has_ranks));
		buffer_add_byte(&log, '\n');
	}
	log.length -= log.length > 0;
	return log;
}

bool
line_next(struct line *line)
{
	if (!line->rest.length)
		return false;
	const char *end = memchr(line->rest.text, '\n', line->rest.length);

	line->is_unended = !end;
	line->raw = end ? span_between(line->rest.text, end) : line->rest;
	line->rest = span_after(line->rest, line->raw.length + !line->is_unended);
	line->text = span_trim(line->raw);
	line->count = 0;
	end = line->text.text + line->text.length;
	for (const char *at = line->text.text; at < end && line->count < MOST_WORDS;) {
		const char *start = at;

		while (at < end && !is_blank(*at))
			at++;
		line->words[line->count++] = span_between(start, at);
		while (at < end && is_blank(*at))
			at++;
	}
	return true;
}

void
line_split_csv(struct line *line, char separator, struct arena *arena)
{
	struct names cells = {0};

	cells_split(line->text, separator, &cells);
	for (line->count = 0; line->count < MIN(cells.count, MOST_WORDS); line->count++)
		line->words[line->count] =
		    span_of(arena_copy(arena, span_of(cells.items[line->count])));
	names_free(&cells);
}

struct span
line_word(const struct line *line, size_t index)
{
	return index < line->count ? line->words[index] : span_of("");
}

double
line_number(const struct line *line, size_t index)
{
	return number_parse_real(line_word(line, index));
}

size_t
line_find(const struct line *line, const char *word)
{
	size_t index = 0;

	while (index < line->count && !span_is(line->words[index], word))
		index++;
	return index;
}

bool
line_after(const struct line *line, const char *prefix, struct span *rest)
{
	if (!span_starts(line->text, prefix))
		return false;
	*rest = span_trim(span_after(line->text, strlen(prefix)));
	return true;
}

bool
line_reports_crash(const struct line *line)
{
	static const struct signature crashes[] = {
	    {{"Segmentation fault|core dumped|Illegal instruction|terminate called|"
	      "BAD TERMINATION|exited on signal|MPI_ABORT was invoked|Fatal error in|"
	      "exited with non-zero status|*** Aborted at"}},
	    {{"srun: error|slurmstepd: error", "task|CANCELLED|oom"}},
	    {{0}},
	};

	return signatures_match(crashes, line->text) || span_is(line->text, "Killed") ||
	       span_is(line->text, "Aborted");
}
