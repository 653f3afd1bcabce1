#include "io/source.h"

#include <stdlib.h>

#include "base/descriptor.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "io/encoding.h"
#include "io/gzip.h"
#include "io/raw_file.h"

enum { SHORTEST_READ = 16 << 10, LONGEST_READ = 4 << 20 };

/* All that starts afresh at a rewind. */
struct reading {
	struct buffer text, undecoded;
	size_t start; /* of the unread text */
	int64_t lines_passed;
	enum encoding encoding;
	bool begun, drained, lacked_newline, is_binary;
	bool lone_returns, after_return, inside_line;

	bool is_compressed;
	struct gzip gzip;
	struct span decompressed; /* and not yet taken */
};

struct source {
	struct raw_file file;
	bool holds_fault;
	const char *binary_signature; /* or NULL */
	struct reading now;
};

static struct source *
new_source(struct raw_file file)
{
	struct source *source = allocate(1, sizeof *source);

	source->file = file;
	return source;
}

struct source *
source_open(const char *path)
{
	return new_source(raw_file_open(path));
}

struct source *
source_from_text(const char *name, struct span text)
{
	return new_source(raw_file_from_memory(name, text));
}

static void
forget_reading(struct reading *now)
{
	buffer_free(&now->text);
	buffer_free(&now->undecoded);
	gzip_free(&now->gzip);
	*now = (struct reading){0};
}

void
source_close(struct source *source)
{
	raw_file_close(&source->file);
	forget_reading(&source->now);
	free(source);
}

struct place
source_place(const struct source *source)
{
	return (struct place){source->file.name, source->now.lines_passed + 1};
}

/* As raw_file_read, but the bytes are decompressed if need be.  Damage ends them early. */
static bool
read_bytes(struct source *source, struct buffer *into, size_t room)
{
	struct reading *now = &source->now;

	if (!now->is_compressed)
		return raw_file_read(&source->file, into, room);
	while (now->decompressed.length == 0 &&
	       (now->decompressed = gzip_decode(&now->gzip)).length == 0) {
		if (now->gzip.fault ||
		    !raw_file_read(&source->file, &now->gzip.input, USUAL_CHUNK)) {
			gzip_end(&now->gzip);
			return false;
		}
	}
	size_t count = MIN(room, now->decompressed.length);

	buffer_add(into, now->decompressed.text, count);
	now->decompressed = span_after(now->decompressed, count);
	return true;
}

static void
decode_utf16(struct reading *now)
{
	struct buffer *bytes = &now->undecoded;
	size_t used = encoding_add_utf16(&now->text, buffer_span(bytes), now->encoding);

	memmove(bytes->text, bytes->text + used, bytes->length -= used);
}

static void
convert_returns(struct reading *now, size_t from)
{
	char *text = now->text.text;
	size_t kept = from;

	for (size_t i = from; i < now->text.length; i++) {
		char byte = text[i];

		if (byte != '\n' || !now->after_return)
			text[kept++] = byte == '\r' ? '\n' : byte;
		now->after_return = byte == '\r';
	}
	now->text.length = kept;
}

static void
end_text(struct reading *now)
{
	now->drained = true;
	if (now->gzip.fault || now->is_binary)
		return;
	if (now->undecoded.length)
		utf8_add(&now->text, UTF8_REPLACEMENT);
	now->lacked_newline = now->inside_line || now->undecoded.length;
	if (now->lacked_newline)
		buffer_add_byte(&now->text, '\n');
}

/* Takes account of new text, which starts at `from`. */
static void
accept_text(struct reading *now, size_t from)
{
	if (now->lone_returns)
		convert_returns(now, from);
	if (now->text.length > from)
		now->inside_line = now->text.text[now->text.length - 1] != '\n';
}

static void
read_more(struct source *source, size_t room)
{
	struct reading *now = &source->now;
	bool is_wide = now->encoding != ENCODING_BYTES;

	if (now->start) {
		memmove(now->text.text, now->text.text + now->start,
		        now->text.length -= now->start);
		now->start = 0;
	}
	size_t from = now->text.length;
	bool more = read_bytes(source, is_wide ? &now->undecoded : &now->text, room);

	if (is_wide)
		decode_utf16(now);
	accept_text(now, from);
	if (!more)
		end_text(now);
}

/* A short first line is not waited for, since it may come from a live pipe. */
static bool
read_first_bytes(struct source *source, struct buffer *bytes)
{
	bool more = true;

	while (more && bytes->length < ENCODING_SIGNATURE &&
	       (bytes->length < 4 || span_count(buffer_span(bytes), '\n') == 0))
		more = read_bytes(source, bytes, SHORTEST_READ);
	return more;
}

static void
read_signature(struct source *source)
{
	struct reading *now = &source->now;
	struct buffer *bytes = &now->undecoded;
	bool more = read_first_bytes(source, bytes);

	if (span_starts(buffer_span(bytes), GZIP_SIGNATURE)) {
		now->is_compressed = true;
		now->gzip.input = *bytes;
		*bytes = (struct buffer){0};
		more = read_first_bytes(source, bytes);
	}
	now->is_binary =
	    source->binary_signature && span_starts(buffer_span(bytes), source->binary_signature);
	if (!now->is_binary)
		now->encoding =
		    encoding_detect(buffer_span(bytes), (struct place){source->file.name});
	if (now->encoding == ENCODING_BYTES) {
		buffer_add_span(&now->text, buffer_span(bytes));
		buffer_free(bytes);
	} else {
		decode_utf16(now);
	}
	if (span_starts(buffer_span(&now->text), BYTE_ORDER_MARK))
		memmove(now->text.text, now->text.text + 3, now->text.length -= 3);
	accept_text(now, 0);
	if (!more)
		end_text(now);
}

/*
 * The first line shows how lines end.  CR CR LF, a common slip on Windows, counts as LF.  JSON can
 * be one line of any length, so less of it is looked at.
 */
static void
read_first_line(struct source *source)
{
	struct reading *now = &source->now;
	struct span start = buffer_span(&now->text);
	size_t limit =
	    span_starts(start, "{") || span_starts(start, "[") ? USUAL_CHUNK : LONGEST_ROW;
	bool after_return = false;

	for (size_t at = 0; at <= limit; at++) {
		while (at == now->text.length && !now->drained)
			read_more(source, SHORTEST_READ);
		if (at == now->text.length || now->text.text[at] == '\n')
			return;
		if (now->text.text[at] == '\0')
			die_at(source_place(source), "%s", encoding_nul_message);
		if (after_return && now->text.text[at] != '\r') {
			now->lone_returns = true;
			accept_text(now, 0);
			return;
		}
		after_return = now->text.text[at] == '\r';
	}
}

struct span
source_peek(struct source *source, size_t wanted)
{
	struct reading *now = &source->now;
	size_t length;

	if (!now->begun) {
		now->begun = true;
		read_signature(source);
		if (!now->is_binary)
			read_first_line(source);
	}
	while ((length = now->text.length - now->start) < wanted && !now->drained) {
		size_t room = MAX(wanted, USUAL_CHUNK + 1) - length;

		if (source->file.is_seekable && source->file.size > 0 && !now->is_compressed)
			room = MIN(room, (size_t)source->file.size);
		read_more(source, MIN(MAX(room, SHORTEST_READ), MAX(length, LONGEST_READ)));
	}
	struct span text = span_after(buffer_span(&now->text), now->start);

	if (length < wanted && now->gzip.fault && !source->holds_fault)
		die_at((struct place){source->file.name,
		                      source_place(source).line + (int64_t)span_count(text, '\n')},
		       "%s", now->gzip.fault);
	return text;
}

struct span
source_peek_all(struct source *source, const char *what)
{
	struct span text = source_peek(source, LONGEST_ROW + 1);

	if (text.length > LONGEST_ROW)
		die_at((struct place){source->file.name},
		       "this is over 16 MiB long, so it is not %s", what);
	return text;
}

size_t
source_peek_line(struct source *source, size_t offset)
{
	for (size_t searched = offset; searched - offset <= LONGEST_ROW;) {
		struct span text = source_peek(source, searched + 1);

		if (text.length == searched)
			return 0;
		const char *newline = memchr(text.text + searched, '\n', text.length - searched);

		if (newline && (size_t)(newline - text.text) - offset <= LONGEST_ROW)
			return (size_t)(newline + 1 - text.text) - offset;
		searched = text.length;
	}
	return SIZE_MAX;
}

void
source_skip(struct source *source, size_t count)
{
	struct reading *now = &source->now;
	struct span passed = {buffer_span(&now->text).text + now->start, count};

	now->lines_passed += (int64_t)span_count(passed, '\n');
	now->start += count;
}

bool
source_next_line(struct source *source, struct span *line)
{
	size_t length = source_peek_line(source, 0);

	if (length == SIZE_MAX)
		die_at(source_place(source), ROW_TOO_LONG);
	if (length == 0)
		return false;
	*line = (struct span){source_peek(source, length).text, length - 1};
	while (span_ends(*line, "\r"))
		line->length--;
	source_skip(source, length);
	return true;
}

bool
source_lacked_newline(const struct source *source)
{
	return source->now.lacked_newline;
}

bool
source_line_is_cut(struct source *source)
{
	return source_lacked_newline(source) && source_peek(source, 0).length == 0;
}

void
source_allow_binary(struct source *source, const char *signature)
{
	source->binary_signature = signature;
}

const struct raw_file *
source_binary_file(struct source *source)
{
	if (source->file.descriptor >= 0 && source->file.is_seekable && !source->now.is_compressed)
		return &source->file;
	struct raw_file copy = {string_copy(source->file.name), -1, .spool = -1};

	raw_file_allow_rewind(&copy);
	for (struct span bytes; (bytes = source_peek(source, 1)).length;) {
		raw_file_add_to_spool(&copy, bytes);
		source->now.start += bytes.length;
	}
	raw_file_rewind(&copy);
	raw_file_close(&source->file);
	source->file = copy;
	return &source->file;
}

void
source_hold_fault(struct source *source, bool hold)
{
	source->holds_fault = hold;
}

const char *
source_fault(const struct source *source)
{
	return source->now.drained ? source->now.gzip.fault : NULL;
}

void
source_explain_waiting(struct source *source, const char *message)
{
	source->file.why_waiting = message;
}

bool
source_is_file(const struct source *source)
{
	return source->file.is_seekable;
}

bool
source_is_drained(const struct source *source)
{
	return source->now.drained;
}

bool
source_is_ready(const struct source *source)
{
	enum { PATIENCE_MS = 10 };

	return source->file.is_seekable || source->now.decompressed.length ||
	       descriptor_is_ready(source->file.descriptor, PATIENCE_MS);
}

/* Usually the buffers are swapped, and only the broken row at the end is copied. */
void
source_take(struct source *source, size_t count, size_t lines, struct buffer *into)
{
	struct reading *now = &source->now;
	struct span text = source_peek(source, count);

	into->length = 0;
	now->lines_passed += (int64_t)lines;
	if (now->start > 0 || text.length - count > count) {
		buffer_add(into, text.text, count);
		now->start += count;
		return;
	}
	struct buffer spare = *into;

	buffer_add_span(&spare, span_after(text, count));
	*into = now->text;
	into->length = count;
	now->text = spare;
}

void
source_progress(const struct source *source, double *done, double *total)
{
	*done = source->file.bytes_read;
	*total = (double)source->file.size;
}

void
source_allow_rewind(struct source *source)
{
	raw_file_allow_rewind(&source->file);
}

void
source_rewind(struct source *source)
{
	while (source->file.spool >= 0 && source_peek(source, 1).length)
		source_skip(source, source_peek(source, 1).length);
	raw_file_rewind(&source->file);
	forget_reading(&source->now);
}
