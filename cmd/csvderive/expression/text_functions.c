/* Functions of text. */
#include "expression/node.h"
#include "expression/patterns.h"
#include "schema/shorten.h"

enum { AT_START, AT_END, ANYWHERE };

/* The frame's work buffer, holding the first argument. */
static struct buffer *
copy_of_first(const struct call *call)
{
	call->frame->work.length = 0;
	buffer_add_span(&call->frame->work, call_text(call, 0));
	return &call->frame->work;
}

static struct number
holds(const struct call *call)
{
	struct span text = call_text(call, 0), part = call_text(call, 1);

	if (text.length == 0 || part.length == 0)
		return MISSING;
	if (part.length > text.length)
		return value_integer(false);
	if (call->node->function->code == ANYWHERE)
		return value_integer(span_find(text, part) != NULL);
	if (call->node->function->code == AT_END)
		text = span_after(text, text.length - part.length);
	return value_integer(memcmp(text.text, part.text, part.length) == 0);
}

/* In a line of a log, \t is turned back into the tab that it was.  That text is in frame->work. */
static struct span
with_tabs(struct frame *frame, struct span text)
{
	const char *tab = frame->has_lines ? span_find(text, span_of("\\t")) : NULL;

	if (!tab)
		return text;
	for (frame->work.length = 0; tab; tab = span_find(text, span_of("\\t"))) {
		buffer_add_span(&frame->work, span_between(text.text, tab));
		buffer_add_byte(&frame->work, '\t');
		text = span_between(tab + 2, text.text + text.length);
	}
	buffer_add_span(&frame->work, text);
	return buffer_span(&frame->work);
}

/* NULL if the pattern is missing, or is reported as not valid. */
static struct pattern *
pattern_of(struct frame *frame, const struct node *call, struct number value, size_t row)
{
	struct span text = with_tabs(frame, frame_text(frame, value, row));

	if (text.length == 0)
		return NULL;
	struct pattern *pattern =
	    patterns_get(&frame->patterns, arena_copy(&frame->arena, text), call->function->code,
	                 node_is_text(call->arguments[1]));

	if (!pattern)
		frame_reject(frame, value, row, "a regular expression");
	return pattern;
}

/* A match can cut a character in two, or hold a tab. */
static struct number
extracted(struct frame *frame, struct span found, bool outlasts_row)
{
	for (size_t i = 0; i < found.length; i++)
		outlasts_row &= (signed char)found.text[i] >= ' ';
	if (found.length == 0)
		return MISSING;
	return outlasts_row ? frame_borrow_text(frame, found) : frame_copy_as_cell(frame, found);
}

/* match and extract. */
static const struct number *
search(struct frame *frame, const struct node *node, const bool *wanted, struct number *out)
{
	const struct number *texts = evaluate_argument(frame, node, 0, wanted);
	const struct number *patterns = evaluate_argument(frame, node, 1, wanted);
	struct pattern *pattern = NULL;

	for (size_t row = 0; row < frame->rows; row++) {
		struct span cell = wanted[row] ? frame_text(frame, texts[row], row) : span_of("");

		out[row] = MISSING;
		if (cell.length && (!pattern || !node_is_text(node->arguments[1])))
			pattern = pattern_of(frame, node, patterns[row], row);
		if (cell.length == 0 || !pattern)
			continue;
		struct span text = with_tabs(frame, cell), found;
		bool matches = pattern_search(pattern, text, &found);

		if (!node->function->code)
			out[row] = value_integer(matches);
		else if (matches)
			out[row] = extracted(frame, found, text.text == cell.text);
	}
	return out;
}

/* Perl's classes would be taken as plain letters, and the pattern would quietly find nothing. */
static bool
has_perl_digit(struct span pattern)
{
	for (size_t i = 0; i + 1 < pattern.length; i++)
		if (pattern.text[i] == '\\' && ascii_lower(pattern.text[++i]) == 'd')
			return true;
	return false;
}

static const char *
check_pattern(struct node *call, struct arena *arena)
{
	struct span pattern = call->arguments[1]->text;
	struct patterns *patterns = NULL;

	if (!node_is_text(call->arguments[1]))
		return NULL;
	if (has_perl_digit(pattern))
		return "POSIX regular expressions have no \\d; write [0-9]";
	bool is_valid = patterns_get(&patterns, pattern.text, false, false) != NULL;

	patterns_free(patterns);
	return is_valid ? NULL
	                : arena_format(arena, "\"%s\" is not a POSIX extended regular expression",
	                               excerpt(pattern).text);
}

static struct number
trim(const struct call *call)
{
	struct span text = span_trim(call_text(call, 0));

	while (call->frame->has_lines && span_starts(text, "\\t"))
		text = span_trim(span_after(text, 2));
	while (call->frame->has_lines && span_ends(text, "\\t"))
		text = span_trim((struct span){text.text, text.length - 2});
	return text.length ? frame_borrow_text(call->frame, text) : MISSING;
}

static struct number
shorten(const struct call *call)
{
	struct buffer *name = &call->frame->work;

	if (call_text(call, 0).length == 0)
		return MISSING;
	name->length = 0;
	shorten_add_name(name, call_text(call, 0), SHORTEN_IN_TABLE);
	return frame_copy_text(call->frame, buffer_span(name));
}

static struct number
lower(const struct call *call)
{
	struct buffer *text = copy_of_first(call);

	for (size_t i = 0; i < text->length; i++)
		text->text[i] = ascii_lower(text->text[i]);
	return text->length ? frame_copy_text(call->frame, buffer_span(text)) : MISSING;
}

/* Text that an expression made can be empty, as in `tuned ? "*" : ""`, without being missing. */
static struct number
concatenate(const struct call *call)
{
	struct buffer *text = &call->frame->work;

	text->length = 0;
	for (size_t i = 0; i < call->count; i++) {
		struct span part = call_text(call, i);

		if (part.length == 0 && (call->node->arguments[i]->type != TYPE_TEXT ||
		                         call->arguments[i].kind == NUMBER_MISSING))
			return MISSING;
		buffer_add_span(text, part);
	}
	return frame_copy_text(call->frame, buffer_span(text));
}

const struct function text_functions[] = {
    {"startswith", 2, 2, TYPING_READING, evaluate_by_row, holds, .code = AT_START},
    {"endswith", 2, 2, TYPING_READING, evaluate_by_row, holds, .code = AT_END},
    {"contains", 2, 2, TYPING_READING, evaluate_by_row, holds, .code = ANYWHERE},
    {"match", 2, 2, TYPING_READING, search, .check = check_pattern},
    {"extract", 2, 2, TYPING_CELL, search, .code = true, .check = check_pattern},
    {"short", 1, 1, TYPING_TEXTS, evaluate_by_row, shorten},
    {"file", 0, 0, TYPING_TEXTS, evaluate_file},
    {"trim", 1, 1, TYPING_TEXTS, evaluate_by_row, trim},
    {"lower", 1, 1, TYPING_TEXTS, evaluate_by_row, lower},
    {"concat", 1, SIZE_MAX, TYPING_TEXTS, evaluate_by_row, concatenate},
    {0},
};
