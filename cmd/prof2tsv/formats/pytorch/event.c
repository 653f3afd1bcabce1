#include "formats/pytorch/event.h"

#include <math.h>

#include "base/word.h"
#include "number/quick.h"
#include "json/nesting.h"

/* Walking over an object's members.  A walk that meets bad JSON jumps to the object's end. */

struct walk {
	const char *at, *end;
};

#define IS(span, literal)                                                                          \
	((span).length == sizeof(literal) - 1 &&                                                   \
	 memcmp((span).text, literal, sizeof(literal) - 1) == 0)

static ALWAYS_INLINE const char *
skip_space(const char *at, const char *end)
{
	for (; at < end; at += 8) {
		uint64_t word = word_load(at);
		uint64_t solid = (((word & EVERY_BYTE(0x7f)) + EVERY_BYTE(0x7f - ' ')) | word) &
		                 EVERY_BYTE(0x80);

		if (LIKELY(solid))
			return at + __builtin_ctzll(solid) / 8;
	}
	return end;
}

static const char *
value_end(const char *at, const char *end)
{
	size_t length = json_value_length(span_between(at, end));

	return length ? at + length : end;
}

/* From an opening quote to just after the closing one.  Most strings are short, with no escape. */
static ALWAYS_INLINE const char *
string_end(const char *at, const char *end)
{
	UNROLLED
	for (int offset = 1; offset < 24; offset += 8) {
		uint64_t word = word_load(at + offset) ^ EVERY_BYTE('"');
		uint64_t quotes = (word - EVERY_BYTE(1)) & ~word & EVERY_BYTE(0x80);

		if (quotes) {
			const char *quote = at + offset + __builtin_ctzll(quotes) / 8;

			if (LIKELY(quote[-1] != '\\'))
				return quote + 1;
			break;
		}
	}
	return value_end(at, end);
}

/* After a key: moves over the colon to the value.  If there is none, that ends the walk. */
static ALWAYS_INLINE bool
enter_value(struct walk *walk, const char *at)
{
	if (UNLIKELY(*at != ':'))
		at = skip_space(at, walk->end);
	if (LIKELY(at[1] == ' ' && at[2] > ' '))
		walk->at = *at == ':' ? at + 2 : walk->end;
	else
		walk->at = *at == ':' ? skip_space(at + 1, walk->end) : walk->end;
	return walk->at < walk->end;
}

/* If the walk is at this key, it moves to its value. */
#define TAKE_KEY(walk, key)                                                                        \
	((walk)->at < (walk)->end && memcmp((walk)->at, "\"" key "\"", sizeof(key) + 1) == 0 &&    \
	 enter_value(walk, (walk)->at + sizeof(key) + 1))

/* At an opening brace or after a value: moves to the next key, or else to the closing brace. */
static ALWAYS_INLINE void
to_next_key(struct walk *walk, char separator)
{
	const char *at =
	    LIKELY(*walk->at == separator) ? walk->at : skip_space(walk->at, walk->end);

	if (LIKELY(*at == separator))
		at = at[1] == ' ' && at[2] == '"' ? at + 2 : skip_space(at + 1, walk->end);
	else if (*at != '}')
		at = walk->end;
	walk->at = MIN(at, walk->end);
}

static ALWAYS_INLINE struct walk
start_walk(struct span object)
{
	struct walk walk = {object.text, object.text + object.length};

	to_next_key(&walk, '{');
	return walk;
}

static ALWAYS_INLINE bool
is_at_key(const struct walk *walk)
{
	return walk->at < walk->end && *walk->at == '"';
}

/* This and take_number leave the walk at the next key. */
static ALWAYS_INLINE struct span
take_value(struct walk *walk)
{
	const char *start = walk->at, *at = start;

	if (*at == '"')
		at = string_end(at, walk->end);
	else if (*at == '[' || *at == '{')
		at = value_end(at, walk->end);
	else
		while (at < walk->end && ' ' < *at && *at != ',' && *at != '}')
			at++;
	walk->at = at = MIN(at, walk->end);
	to_next_key(walk, ',');
	return span_between(start, at);
}

static ALWAYS_INLINE void
skip_member(struct walk *walk)
{
	if (is_at_key(walk) && enter_value(walk, string_end(walk->at, walk->end)))
		take_value(walk);
}

/* Numbers */

/* For any spelling.  Times 10^power and rounded; EVENT_ABSENT if negative, too large, or text. */
static int64_t
take_any_number(struct walk *walk, int power)
{
	double value = number_parse_real(take_value(walk)) * (power ? 1e3 : 1);

	return value >= 0 && value < 0x1p62 ? llround(value) : EVENT_ABSENT;
}

/* Microseconds since 1970 need all 64 bits as nanoseconds, so they do not pass through a double. */
static ALWAYS_INLINE int64_t
take_number(struct walk *walk, int power)
{
	uint64_t value = 0;
	const char *at = quick_digits(walk->at, &value);
	ptrdiff_t digits = at - walk->at, decimals = 0;

	if (power && *at == '.') {
		const char *fraction = at + 1;

		at = quick_digits(fraction, &value);
		decimals = at - fraction;
	}
	if (UNLIKELY(digits == 0 || digits > 16 || decimals > power ||
	             (*at > ' ' && *at != ',' && *at != '}')))
		return take_any_number(walk, power);
	value *= powers_whole[power - decimals];
	walk->at = at;
	to_next_key(walk, ',');
	return value < UINT64_C(1) << 62 ? (int64_t)value : EVENT_ABSENT;
}

/* Events */

/* The names with capitals are from 2021.  Each kind of device has its own runtime category. */
static ALWAYS_INLINE enum event_kind
kind_of(struct span category)
{
	if (IS(category, "\"cpu_op\"") || IS(category, "\"Operator\""))
		return EVENT_OPERATOR;
	if (IS(category, "\"cuda_runtime\""))
		return EVENT_LAUNCH;
	if (IS(category, "\"kernel\"") || IS(category, "\"Kernel\""))
		return EVENT_KERNEL;
	if (IS(category, "\"python_function\""))
		return EVENT_USELESS;
	if (IS(category, "\"user_annotation\""))
		return EVENT_ANNOTATION;
	if (IS(category, "\"mtia_ccp_events\""))
		return EVENT_KERNEL;
	if (IS(category, "\"gpu_memcpy\"") || IS(category, "\"Memcpy\""))
		return EVENT_COPY;
	if (IS(category, "\"gpu_memset\"") || IS(category, "\"Memset\""))
		return EVENT_FILL;
	if (IS(category, "\"Runtime\"") || span_ends(category, "_runtime\"") ||
	    span_ends(category, "_driver\""))
		return EVENT_LAUNCH;
	return EVENT_USELESS;
}

/* A launch needs only its correlation, and a kernel its device and stream too. */
static void
read_device_arguments(struct event *event)
{
	struct walk walk = start_walk(event->arguments);

	while (is_at_key(&walk)) {
		if (TAKE_KEY(&walk, "correlation")) {
			event->correlation = take_number(&walk, 0);
			if (event->kind == EVENT_LAUNCH ||
			    (event->kind == EVENT_KERNEL && event->device != EVENT_ABSENT &&
			     event->stream != EVENT_ABSENT))
				return;
		} else if (TAKE_KEY(&walk, "device")) {
			event->device = take_number(&walk, 0);
		} else if (TAKE_KEY(&walk, "stream")) {
			event->stream = take_number(&walk, 0);
		} else if (TAKE_KEY(&walk, "bytes") || TAKE_KEY(&walk, "size")) {
			event->bytes = take_number(&walk, 0);
		} else {
			skip_member(&walk);
		}
	}
}

/* PyTorch does not escape the quotes in a name, so such a name ends where the next key starts. */
static struct span
take_name_with_quotes(struct walk *walk, const char *start)
{
	const char *key = span_find(span_between(start, walk->end), span_of("\"pid\":"));
	struct span name = span_trim(span_between(start, key ? key : start));

	walk->at = span_ends(name, "\",") ? key : walk->end;
	return (struct span){start, name.length - span_ends(name, ",")};
}

static ALWAYS_INLINE struct span
take_name(struct walk *walk)
{
	struct span name = take_value(walk);

	if (UNLIKELY(walk->at == walk->end))
		return take_name_with_quotes(walk, name.text);
	return name;
}

/* Takes the members that come next, in PyTorch's usual order, so that the branches predict well. */
static ALWAYS_INLINE void
take_details(struct event *event, struct walk *walk)
{
	if (TAKE_KEY(walk, "name"))
		event->name = take_name(walk);
	if (TAKE_KEY(walk, "pid"))
		event->process = take_value(walk);
	if (TAKE_KEY(walk, "tid"))
		event->thread = take_value(walk);
	if (TAKE_KEY(walk, "ts"))
		event->start = take_number(walk, 3);
	if (TAKE_KEY(walk, "dur"))
		event->duration = take_number(walk, 3);
}

static ALWAYS_INLINE bool
has_details(const struct event *event)
{
	return event->name.length && event->process.length && event->thread.length &&
	       event->start != EVENT_ABSENT && event->duration != EVENT_ABSENT;
}

/* Only events of the phase X have a duration. */
static ALWAYS_INLINE enum event_kind
read_members(struct event *event, struct walk *walk)
{
	enum event_kind kind = EVENT_USELESS;
	bool has_phase = false;

	while (is_at_key(walk)) {
		const char *start = walk->at;

		if (TAKE_KEY(walk, "ph")) {
			struct span phase = take_value(walk);

			if (!IS(phase, "\"X\""))
				return EVENT_USELESS;
			has_phase = true;
		}
		if (TAKE_KEY(walk, "cat") && (kind = kind_of(take_value(walk))) == EVENT_USELESS)
			return EVENT_USELESS;
		take_details(event, walk);
		if (TAKE_KEY(walk, "args")) {
			if (*walk->at == '{')
				event->arguments = span_between(walk->at, walk->end);
			if (has_phase && kind != EVENT_USELESS && has_details(event))
				return kind;
			take_value(walk);
		}
		if (walk->at == start)
			skip_member(walk);
	}
	if (walk->at + 1 != walk->end)
		return EVENT_BROKEN;
	return has_phase ? kind : EVENT_USELESS;
}

/* MTIA has one category for all that the device does. */
static enum event_kind
kind_of_device_work(struct span name)
{
	if (IS(name, "\"event_record\"") || IS(name, "\"event_wait\""))
		return EVENT_USELESS;
	return IS(name, "\"dma_request\"") ? EVENT_COPY : EVENT_KERNEL;
}

enum event_kind
event_read(struct event *event, struct span text)
{
	if (text.length < 2 || text.text[0] != '{' || text.text[text.length - 1] != '}')
		return EVENT_BROKEN;
	struct walk walk = start_walk(text);

	event->name = event->process = event->thread = event->arguments = (struct span){"", 0};
	event->start = event->duration = EVENT_ABSENT;
	event->correlation = event->device = event->stream = event->bytes = EVENT_ABSENT;
	event->kind = read_members(event, &walk);
	event->starts_kernel = event->kind == EVENT_LAUNCH &&
	                       span_contains(event->name, "Launch") &&
	                       !span_contains(event->name, "Host");
	if (event->kind == EVENT_KERNEL)
		event->kind = kind_of_device_work(event->name);
	if (event->kind >= EVENT_LAUNCH && event->arguments.length)
		read_device_arguments(event);
	return event->kind;
}

struct event_inputs
event_inputs(const struct event *event)
{
	struct event_inputs inputs = {{"", 0}, {"", 0}, {"", 0}, {"", 0}};

	if (event->arguments.length == 0)
		return inputs;
	for (struct walk walk = start_walk(event->arguments); is_at_key(&walk);) {
		if (TAKE_KEY(&walk, "Input Dims") || TAKE_KEY(&walk, "Input dims"))
			inputs.dimensions = take_value(&walk);
		else if (TAKE_KEY(&walk, "Input type"))
			inputs.types = take_value(&walk);
		else if (TAKE_KEY(&walk, "Input Strides"))
			inputs.strides = take_value(&walk);
		else if (TAKE_KEY(&walk, "Concrete Inputs"))
			inputs.values = take_value(&walk);
		else
			skip_member(&walk);
	}
	return inputs;
}

struct span
event_argument(const struct event *event, const char *key)
{
	if (event->arguments.length == 0)
		return span_of("");
	for (struct walk walk = start_walk(event->arguments); is_at_key(&walk); skip_member(&walk))
		if (span_starts(span_between(walk.at, walk.end), key) &&
		    enter_value(&walk, walk.at + strlen(key)))
			return take_value(&walk);
	return span_of("");
}
