/*
 * perf script.  A sample is a line, and then its call chain if it has one: a line for each frame
 * from the leaf to the root, and an empty line.  exports/stack_line.h parses the lines.
 *
 * A capture runs to gigabytes, but its frames repeat.  So it is read a block at a time, and the
 * line of a frame is parsed once and then looked up.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "exports/stack_line.h"
#include "formats/format.h"
#include "formats/stacks/stack_table.h"
#include "io/encoding.h"
#include "table/error_line.h"

enum { FIRST_LOOK = 1 << 16, MOST_KNOWN_BYTES = 4 << 20, DEEPEST_STACK = 1 << 16 };

#define NO_FRAME UINT32_MAX

struct reader {
	struct job *job;
	struct stack_table *table;
	struct place place;

	struct map known_lines;
	uint32_t *known_frames; /* by the line's number in the map */
	size_t known_capacity, known_bytes;

	/* The present sample.  The key is empty between samples. */
	uint32_t *key;
	size_t length, capacity;
	struct amounts amounts;
	uint32_t own_frame; /* on its first line, or NO_FRAME; unused if a call chain follows */

	bool has_times; /* the file's samples have, so no other line starts one */
	bool has_symbols;
	double lost;
};

static void
push(struct reader *reader, uint32_t name)
{
	if (UNLIKELY(reader->length == reader->capacity))
		reader->key =
		    reserve(reader->key, &reader->capacity, reader->length + 1, sizeof name);
	reader->key[reader->length++] = name;
}

static uint32_t
name_frame(struct reader *reader, struct frame_line frame)
{
	reader->has_symbols |= frame.symbol.length || frame.file.length;
	if (span_is(frame.symbol, "[unknown]"))
		frame.symbol.length = 0;
	if (frame.is_kernel && span_is(frame.file, "[unknown]"))
		frame.file = span_of("[kernel]");
	return stack_table_frame(reader->table, frame.symbol, frame.file);
}

static void
end_sample(struct reader *reader)
{
	reader->table->has_stacks |= reader->length > KEY_LEAF;
	if (reader->length == KEY_LEAF && reader->own_frame != NO_FRAME)
		push(reader, reader->own_frame);
	if (reader->length == KEY_LEAF && reader->has_times)
		push(reader, name_frame(reader, (struct frame_line){0}));
	if (reader->length > KEY_LEAF)
		stack_table_add(reader->table, reader->key, reader->length, reader->amounts);
	reader->length = 0;
}

/* Old versions print no period.  Each sample then counts as one, and there is no time. */
static void
start_sample(struct reader *reader, const struct sample_line *line)
{
	double period = line->period.length ? number_parse_real(line->period) : NAN;

	end_sample(reader);
	reader->has_times |= line->time.length > 0;
	push(reader, stack_table_name(reader->table, line->event));
	push(reader, stack_table_name(reader->table, line->command));
	reader->amounts = (struct amounts){1, isnan(period) ? 1 : period, NAN,
	                                   event_is_clock(line->event) ? period : NAN};
	reader->own_frame = NO_FRAME;
}

/* Only under -F ip,sym does a whole call chain lack a first line. */
static void
add_to_chain(struct reader *reader, uint32_t frame)
{
	static struct tally orphans = {"frame belongs to no sample, and was left out",
	                               "frames belong to no sample, and were left out"};

	if (UNLIKELY(reader->length == 0) && reader->has_times) {
		tally_add(&orphans, reader->place, 1);
		return;
	}
	if (UNLIKELY(reader->length == 0))
		start_sample(reader, &(struct sample_line){0});
	if (UNLIKELY(reader->length > DEEPEST_STACK))
		die_at(reader->place, "this stack is deeper than the limit of %d frames",
		       DEEPEST_STACK);
	push(reader, frame);
}

static void
reject_nul(const struct reader *reader, struct span line)
{
	if (memchr(line.text, '\0', line.length))
		die_at(reader->place, "%s", encoding_nul_message);
}

static uint32_t
parse_frame(struct reader *reader, struct span line)
{
	struct frame_line frame;

	reject_nul(reader, line);
	reader->known_bytes += line.length + sizeof line;
	return frame_line_parse(line, &frame) ? name_frame(reader, frame) : NO_FRAME;
}

/* Lines that start with a tab are looked up together, so that their cache misses overlap. */
static void
read_frames(struct reader *reader, const struct span *lines, size_t count)
{
	size_t numbers[MAP_AT_ONCE];

	if (reader->known_bytes > MOST_KNOWN_BYTES) {
		map_clear(&reader->known_lines);
		reader->known_bytes = 0;
	}
	size_t known = reader->known_lines.count;

	map_add_each(&reader->known_lines, lines, count, numbers);
	for (size_t i = 0; i < count; i++, reader->place.line++) {
		if (UNLIKELY(numbers[i] == known))
			APPEND(reader->known_frames, known, reader->known_capacity,
			       parse_frame(reader, lines[i]));
		if (LIKELY(reader->known_frames[numbers[i]] != NO_FRAME))
			add_to_chain(reader, reader->known_frames[numbers[i]]);
		else if (span_trim(lines[i]).length)
			reject_line(reader->job, reader->place, lines[i],
			            "a frame of a call chain");
	}
}

/* Reads what --show-lost-events and its like add, and perf's warning if 2>&1 put it here. */
static bool
read_remark(struct reader *reader, struct span line)
{
	static const char lost[] = "PERF_RECORD_LOST lost ";
	const char *record = span_find(line, span_of("PERF_RECORD_"));
	struct span rest = record ? span_between(record, line.text + line.length) : line;

	if (span_starts(rest, lost))
		add_measured(&reader->lost, number_parse_real(span_after(rest, strlen(lost))));
	else if (span_starts(line, "Processed ") && span_contains(line, " lost "))
		warning_at(reader->place, "perf said: %.*s", SPAN_ARGS(line));
	else
		return record;
	return true;
}

/*
 * A line that is neither a frame nor a sample, such as -F +srcline adds, changes nothing.  In a
 * capture that was pasted somewhere, frames have lost their tabs.
 */
static void
read_text(struct reader *reader, struct span line)
{
	struct sample_line sample = sample_line_parse(line);
	bool awaits_frames = reader->length && reader->own_frame == NO_FRAME;
	bool has_time = sample.time.length;
	struct frame_line frame;

	reject_nul(reader, line);
	error_line_check(line, reader->place);
	if ((line.text[0] == '#' && !has_time) ||
	    (!sample.event.length && read_remark(reader, line)) ||
	    span_starts(sample.event, "PERF_RECORD_"))
		return;
	if (awaits_frames && !has_time && !span_ends(span_trim(line), ":") &&
	    frame_line_parse(line, &frame)) {
		add_to_chain(reader, name_frame(reader, frame));
	} else if (reader->has_times && !has_time) {
		return;
	} else if (frame_line_find(sample.rest, &frame)) {
		start_sample(reader, &sample);
		reader->own_frame = name_frame(reader, frame);
	} else if (has_time || !reader->length || line.text[0] != ' ') {
		start_sample(reader, &sample);
	}
}

/* A last line that ends with its file's name is whole, though an editor took its newline. */
static void
read_line(struct reader *reader, struct span line, bool lacks_newline)
{
	line.length -= line.length && line.text[line.length - 1] == '\r';
	if (lacks_newline && line.length &&
	    !(span_ends(line, ")") && (span_contains(line, " (/") || span_contains(line, " ([")))) {
		warning_at(reader->place,
		           "the capture is cut short here; its last sample is left out");
		if (reader->own_frame == NO_FRAME)
			reader->length = 0;
	} else if (line.length && line.text[0] == '\t') {
		read_frames(reader, &line, 1);
		return;
	} else if (span_trim(line).length) {
		read_text(reader, line);
	} else if (reader->length > KEY_LEAF || !reader->has_times) {
		end_sample(reader);
	}
	reader->place.line++;
}

/* Reads the whole lines of the text, and returns their length. */
static size_t
read_block(struct reader *reader, struct span text, bool lacks_newline)
{
	const char *at = text.text, *end = at + text.length, *newline;
	struct span frames[MAP_AT_ONCE];
	size_t count = 0;

	for (; (newline = memchr(at, '\n', (size_t)(end - at))); at = newline + 1) {
		bool is_cut = lacks_newline && newline + 1 == end,
		     is_frame = *at == '\t' && !is_cut;

		if (is_frame)
			frames[count++] = span_between(at, newline);
		if (count == MAP_AT_ONCE || (count && !is_frame)) {
			read_frames(reader, frames, count);
			count = 0;
		}
		if (!is_frame)
			read_line(reader, span_between(at, newline), is_cut);
	}
	read_frames(reader, frames, count);
	return (size_t)(at - text.text);
}

/* tail(1) can leave a part of a sample before the first whole one. */
static bool
starts_with_times(struct span text)
{
	struct span line;

	text.length = MIN(text.length, FIRST_LOOK);
	while (span_split(&text, '\n', &line))
		if (sample_line_is_certain(line))
			return true;
	return false;
}

static void
read_file(struct job *job, struct source *source, struct stack_table *table)
{
	struct reader reader = {job, table, source_place(source)};
	struct place file = {reader.place.file};

	reader.has_times = starts_with_times(source_peek(source, FIRST_LOOK));
	for (size_t length; (length = source_peek_line(source, 0));) {
		if (length == SIZE_MAX)
			die_at(reader.place, ROW_TOO_LONG);
		struct span text = source_peek(source, length);

		source_skip(source, read_block(&reader, text, source_lacked_newline(source)));
	}
	if (reader.length > KEY_LEAF)
		warning_at(file,
		           "no empty line ends the last stack, so the capture may be cut short");
	end_sample(&reader);
	if (table->additions && !reader.has_symbols)
		die_at(file, "these samples name no functions; add ip and sym to perf script's -F");
	stack_table_add_lost(table, file, reader.lost);
	map_free(&reader.known_lines);
	free(reader.known_frames);
	free(reader.key);
}

static void
read_files(struct job *job)
{
	stack_table_convert(job, read_file, "there are no samples of perf script here");
}

static const struct advice binary_files[] = {
    {"perf.data", "export these samples as text: perf script -i FILE | prof2tsv"},
    {"perf.data.old", "export these samples as text: perf script -i FILE | prof2tsv"},
    {0},
};

const struct format perf_script_format = {
    .name = "perf-script",
    .read = read_files,
    .options = TAKES_STACKS,
    .recognise_start = starts_as_perf_script,
    .recognise_line = sample_line_is_certain,
    .binary_files = binary_files,
};
