/*
 * perf stat: its display, -x and -j.  Each is parsed into the same parts of a line, and the lines
 * are gathered in a block until the interval or the run ends.
 */
#include "exports/export.h"
#include "formats/cells.h"
#include "formats/format.h"
#include "formats/perf/block.h"
#include "output/counter_table.h"
#include "profile/formula_file.h"

/* Where in perf's display the reader is. */
enum display { NO_DISPLAY, RUN_DISPLAY, INTERVAL_DISPLAY };

struct reader {
	struct job *job;
	struct json_document document;
	struct buffer mended;
	struct tally totals, stray_lines;

	enum display display;
	char separator;
	double stamp, last_stamp; /* NaN outside intervals */
	struct block block;
};

/*
 * The default display, whose numbers follow the locale.  A line of it is:
 *
 *	[stamp] [where [CPUs]] value [unit] event [cgroup] [# metric] [( +- variance%)] [(percent%)]
 */

enum { MOST_WORDS = 16, GROUP = 3 };

/* Whether a trimmed line is the title above a run's counts. */
static bool
display_is_title(struct span line)
{
	return span_starts(line, "Performance counter stats for ");
}

static bool
display_is_interval_header(struct span line)
{
	return span_starts(line, "#") && span_starts(span_trim(span_after(line, 1)), "time ") &&
	       span_contains(line, " counts ") && span_ends(line, " events");
}

/* The share of the time that the counter ran: "(33.33%)", or "[33.33%]" in old versions. */
static struct span
find_percent(struct span text)
{
	if (!span_ends(text, "%)") && !span_ends(text, "%]"))
		return span_of("");
	size_t end = text.length - strlen("%)"), start = end;

	while (start > 0 && strchr("0123456789.,", text.text[start - 1]))
		start--;
	if (start == 0 || !strchr("([", text.text[start - 1]))
		return span_of("");
	return (struct span){text.text + start, end - start};
}

/* Digits, with any locale's marks between them. */
static bool
is_number(struct span word)
{
	for (size_t i = 0; i < word.length; i++)
		if ((unsigned char)word.text[i] < 0x80 && !strchr("0123456789.,' ", word.text[i]))
			return false;
	return span_leading_digits(word) && ascii_is_digit(word.text[word.length - 1]);
}

/* One space stays inside "<not counted>", "name [uncore_imc_0]" and 1 234 567. */
static bool
continues(struct span word, struct span next)
{
	if (word.text + word.length + 1 != next.text)
		return false;
	return span_is(word, "<not") || span_starts(next, "[") ||
	       (is_number(word) && is_number(next) && span_leading_digits(next) == GROUP &&
	        span_leading_digits(word) <= GROUP);
}

static size_t
split_words(struct span text, struct span *words)
{
	size_t count = 0;

	for (struct span word; count < MOST_WORDS && span_split(&text, ' ', &word);) {
		word = span_trim(word);
		if (word.length && count && continues(words[count - 1], word))
			words[count - 1].length += 1 + word.length;
		else if (word.length)
			words[count++] = word;
	}
	return count;
}

/* perf writes no number with three decimals, so the last mark is decimal unless three follow it. */
static struct span
respell(struct span number, struct buffer *room)
{
	size_t last = number.length;

	while (last > 0 && ascii_is_digit(number.text[last - 1]))
		last--;
	room->length = 0;
	for (size_t i = 0; i < number.length; i++) {
		if (i == last && last > 0 && number.length - last != GROUP)
			buffer_add_byte(room, '.');
		if (ascii_is_digit(number.text[i]))
			buffer_add_byte(room, number.text[i]);
	}
	return buffer_span(room);
}

static bool
is_value(struct span word)
{
	return is_number(word) || span_starts(word, "<not ");
}

/* A unit follows the value after one space.  So does an event, if the spaces were squeezed. */
static bool
is_unit(struct span value, struct span word)
{
	for (size_t i = 0; i < word.length; i++)
		if (!ascii_is_letter(word.text[i]))
			return false;
	return value.text + value.length + 1 == word.text &&
	       !span_is_listed(word, "cycles instructions branches cs faults migrations slots");
}

/* Passes over CPU3, or a socket, die, core or node (S0, S0-D0-C1, N0) with its count of CPUs. */
static size_t
skip_place(const struct span *words, size_t count)
{
	if (count && span_starts(words[0], "CPU") && span_leading_digits(span_after(words[0], 3)))
		return 1;
	bool is_group = count > 1 && strchr("SN", words[0].text[0]) &&
	                span_leading_digits(span_after(words[0], 1)) && is_number(words[1]);

	return is_group ? 2 : 0;
}

/* A thread's name can come first, and hold spaces.  With no number, count from the right. */
static size_t
find_value(const struct span *words, size_t first, size_t count)
{
	for (size_t i = first; i + 1 < count; i++)
		if (is_value(words[i]) && !is_number(words[i + 1]))
			return i;
	return count - first > 2 && is_unit(words[count - 3], words[count - 2]) ? count - 3
	                                                                        : count - 2;
}

/* False if the line holds no event.  A numeric value is respelt in `room`, with a decimal point. */
static bool
display_parse(struct span text, struct perf_line *line, struct buffer *room)
{
	struct span all[MOST_WORDS], *words = all, none = span_of("");
	struct span percent = find_percent(text), head = before_mark(before_mark(text, "#"), " (");
	size_t count = split_words(percent.length ? before_mark(head, "  [") : head, all);

	*line = (struct perf_line){none, none, none, none, none, none, percent, ' '};
	if (count && perf_line_is_stamp(words[0])) {
		line->stamp = *words++;
		count--;
	}
	size_t first = skip_place(words, count);

	if (count < first + 2 || (count == first + 2 && is_number(words[count - 1])))
		return false;
	size_t at = find_value(words, first, count);

	line->where = span_between(words[0].text, words[at].text);
	line->where = span_trim(first == 2 ? words[0] : line->where);
	line->value = is_number(words[at]) ? respell(words[at], room) : words[at];
	if (++at + 1 < count && is_unit(words[at - 1], words[at]))
		line->unit = words[at++];
	else if (span_contains(text, " (msec)"))
		line->unit = span_of("msec");
	line->event = words[at];
	line->cgroup = at + 1 < count ? words[at + 1] : none;
	return true;
}

/* Runs and intervals */

static void
finish_interval(struct reader *reader)
{
	block_finish(&reader->block,
	             (round(reader->stamp * 1e9) - round(reader->last_stamp * 1e9)) / 1000);
}

static void
finish_run(struct reader *reader)
{
	finish_interval(reader);
	reader->stamp = reader->last_stamp = NAN;
	reader->display = NO_DISPLAY;
}

/* perf writes no thousands separators here, so a comma is a decimal one. */
static double
read_number(struct reader *reader, struct span text, struct place place)
{
	struct number number =
	    number_parse(text, span_contains(text, ",") ? STYLE_COMMA : STYLE_POINT);

	if (number_is_present(number) || number.kind == NUMBER_MISSING)
		return number_value(number);
	return job_reject_number(reader->job, place, text);
}

static void
take_line(struct reader *reader, const struct perf_line *line, struct place place)
{
	if (span_is(line->stamp, "summary") || (!line->stamp.length && !isnan(reader->stamp))) {
		tally_add(&reader->totals, place, 1);
		return;
	}
	double stamp = read_number(reader, line->stamp, place);

	if (!isnan(stamp) && stamp != reader->stamp) {
		finish_interval(reader);
		reader->last_stamp = stamp > reader->stamp ? reader->stamp : 0;
		reader->stamp = stamp;
	}
	double value = read_number(reader, line->value, place);

	block_add(&reader->block, line, value, read_number(reader, line->percent, place));
}

/* Some versions leave a comma before the brace or drop the brace, and some locales write 99,50. */
static struct span
mend_json(struct buffer *out, struct span line)
{
	out->length = 0;
	buffer_add_span(out, line);
	for (size_t i = 1; i + 1 < out->length; i++)
		if (out->text[i] == ',' && ascii_is_digit(out->text[i - 1]) &&
		    ascii_is_digit(out->text[i + 1]))
			out->text[i] = '.';
	if (span_ends(line, "}") || span_ends(line, ",")) {
		while (out->length && strchr("}, ", out->text[out->length - 1]))
			out->length--;
		buffer_add_byte(out, '}');
	}
	return buffer_span(out);
}

static bool
parse_json_line(struct reader *reader, struct span text, struct place place, struct perf_line *line)
{
	static const char *const places[] = {"cpu", "core",   "cluster", "cache",
	                                     "die", "socket", "node",    "thread"};
	struct json_document *document = &reader->document;

	if (!json_parse(document, text, place) &&
	    !json_parse(document, mend_json(&reader->mended, text), place)) {
		if (!reader->job->filter.input.lenient)
			die_at(place, "bad JSON: %s; --lenient skips the line", document->error);
		return false;
	}
	const struct json *root = document->root;

	*line = (struct perf_line){
	    .stamp = json_text(json_member(root, "interval")),
	    .where = span_of(""),
	    .value = json_text(json_member(root, "counter-value")),
	    .unit = json_text(json_member(root, "unit")),
	    .event = json_text(json_member(root, "event")),
	    .cgroup = json_text(json_member(root, "cgroup")),
	    .percent = json_text(json_member(root, "pcnt-running")),
	};
	for (size_t i = 0; i < LENGTH(places) && !line->where.length; i++)
		line->where = json_text(json_member(root, places[i]));
	return line->event.length > 0;
}

/* One of perf's lines that holds only a further metric of the event above it. */
static bool
is_metric_line(struct span text, char separator)
{
	char empty_fields[] = {separator, separator, separator, '\0'};

	return span_contains(text, empty_fields) || span_contains(text, "\"metric-");
}

/* The display ends with the elapsed time, which serves if duration_time was not counted. */
static void
end_display(struct reader *reader, struct span seconds, struct place place)
{
	struct span none = span_of("");
	struct perf_line line = {none, none, seconds, span_of("s"), span_of("duration_time"), none};

	if (!reader->block.has_duration && reader->block.count && isnan(reader->stamp))
		block_add(&reader->block, &line, read_number(reader, seconds, place), 100);
	finish_run(reader);
}

/* The program's own output can lie between intervals, but not inside a run's display. */
static bool
read_display_line(struct reader *reader, struct span text, struct place place)
{
	struct perf_line line;

	if (display_is_title(text)) {
		/* After intervals, the title starts their totals. */
		if (reader->display != INTERVAL_DISPLAY)
			finish_run(reader);
		reader->display = RUN_DISPLAY;
	} else if (display_is_interval_header(text)) {
		if (reader->display != INTERVAL_DISPLAY)
			finish_run(reader);
		reader->display = INTERVAL_DISPLAY;
	} else if (reader->display == RUN_DISPLAY && span_contains(text, " seconds time elapsed")) {
		end_display(reader, before_mark(text, " "), place);
	} else if (reader->display != NO_DISPLAY && display_parse(text, &line, &reader->mended) &&
	           (reader->display == RUN_DISPLAY || line.stamp.length)) {
		take_line(reader, &line, place);
	} else {
		return reader->display != NO_DISPLAY;
	}
	return true;
}

/* A line with text for its count is told from the program's output by its event or its place. */
static bool
parse_separated_line(struct reader *reader, struct span text, struct perf_line *line)
{
	const struct block *block = &reader->block;

	if (!perf_line_parse(text, line) &&
	    !(perf_line_parse_any_value(text, line) &&
	      (block_knows_event(block, line->event) ||
	       (block->count && line->separator == reader->separator && !line->unit.length))))
		return false;
	reader->separator = line->separator;
	return true;
}

static void
read_line(struct reader *reader, struct span text, struct place place)
{
	bool is_json = span_starts(text, "{") && span_contains(text, "\"counter-value\"");
	struct perf_line line;

	if (span_starts(text, "# started on"))
		finish_run(reader);
	else if (read_display_line(reader, text, place))
		return;
	else if (is_json ? parse_json_line(reader, text, place, &line)
	                 : parse_separated_line(reader, text, &line))
		take_line(reader, &line, place);
	else if (text.length && text.text[0] != '#' && !is_metric_line(text, reader->separator) &&
	         (reader->block.count || is_json))
		tally_add(&reader->stray_lines, place, 1);
}

static void
read_source(struct reader *reader, struct source *source)
{
	struct span text;
	struct place place;

	reader->separator = ',';
	while (place = source_place(source), job_next_line(source, &text))
		read_line(reader, span_trim(text), place);
	finish_run(reader);
}

static void
read_files(struct job *job)
{
	struct formulas formulas = {0};
	struct reader reader = {
	    .job = job,
	    .block = {job, &formulas, {.picked_precision = job_picked_precision(job), -1}},
	    .totals = {"line of totals after the intervals was left out",
	               "lines of totals after the intervals were left out"},
	    .stray_lines = {"line among the counts is not one of perf's, and was skipped",
	                    "lines among the counts are not perf's, and were skipped"},
	};

	formulas_parse(&formulas, data_file("cpu.formulas"));
	reader.block.cpu.device = formulas_named_device(&formulas, job->arch);
	finish_run(&reader);
	for (struct source *source; (source = job_next_source(job));) {
		read_source(&reader, source);
		source_close(source);
	}
	tally_report();
	json_free(&reader.document);
	buffer_free(&reader.mended);
	counter_table_write(
	    job, &(struct counter_table){
	             formulas_command(&formulas, reader.block.cpu.device, "perf"), DRAM});
	block_free(&reader.block);
	formulas_free(&formulas);
}

static bool
recognise(struct span line)
{
	return signatures_match(perf_json_signatures, line) || perf_line_separator(line) ||
	       display_is_title(line) || display_is_interval_header(line);
}

const struct format perf_format = {
    .name = "perf",
    .read = read_files,
    .options = TAKES_COUNTER_OPTIONS,
    .recognise_line = recognise,
};
