#include "schema/function_name.h"

#include "schema/kernel_name.h"

#define ANONYMOUS "(anonymous namespace)::"

/* The length of the bracketed group that starts the text; 0 if it never closes. */
static size_t
bracketed_length(struct span text)
{
	int depth = 0;

	for (size_t at = 0; at < text.length; at++) {
		char byte = text.text[at];
		bool is_arrow = byte == '>' && at > 0 && text.text[at - 1] == '-';

		depth += (byte == '<' || byte == '(') - ((byte == '>' && !is_arrow) || byte == ')');
		if (depth == 0)
			return at + 1;
	}
	return 0;
}

/* The length of "operator()", "operator<<" or "operator new" at the start of the text; or 0. */
static size_t
operator_length(struct span text)
{
	size_t at = strlen("operator");

	if (!span_starts(text, "operator") || at == text.length ||
	    kernel_name_is_word_byte(text.text[at]))
		return 0;
	if (span_starts(span_after(text, at), "()"))
		return at + 2;
	if (text.text[at] == ' ')
		return at + 1;
	while (at < text.length && text.text[at] && strchr("<>=!+-*/%&|^~[],", text.text[at]))
		at++;
	return at + span_starts(span_after(text, at), " <");
}

/* Rust writes a method of a trait as <Vec<T> as Drop>::drop.  The type is what matters. */
static void
add_rust_type(struct buffer *out, struct span brackets)
{
	size_t end = 1;

	while (end + 1 < brackets.length && brackets.text[end] != '<' &&
	       !span_starts(span_after(brackets, end), " as "))
		end++;
	buffer_add(out, brackets.text + 1, end - 1);
}

/* Takes what can follow parameters, such as " const", off the text.  False if the rest is prose. */
static bool
skip_qualifiers(struct span *text)
{
	if (span_starts(*text, " const"))
		*text = span_after(*text, strlen(" const"));
	bool is_java_type = text->length && text->text[0] && strchr("BCDFIJLSVZ[", text->text[0]);

	if (is_java_type || span_starts(*text, " [") || span_starts(*text, " &") ||
	    span_starts(*text, "_["))
		text->length = 0;
	return !text->length || span_starts(*text, "::") || strchr("#@.", text->text[0]);
}

/* Returns false if the name is not code, such as "forward (model.py:12)". */
static bool
add_simplified(struct buffer *out, struct span rest)
{
	size_t start = out->length, word = start; /* a return type ends where the word starts */

	while (rest.length) {
		char byte = rest.text[0],
		     before = out->length > word ? out->text[out->length - 1] : ' ';
		size_t length = kernel_name_is_word_byte(before) ? 0 : operator_length(rest);

		if (span_starts(rest, ANONYMOUS)) {
			rest = span_after(rest, strlen(ANONYMOUS));
		} else if (span_starts(rest, "@@") || span_starts(rest, "@GLIBC")) {
			break; /* the version of a symbol */
		} else if (length || (byte != '<' && byte != '(') || before == '.') {
			buffer_add(out, rest.text, MAX(length, 1));
			rest = span_after(rest, MAX(length, 1));
			word = !length && byte == ' ' ? out->length : word;
		} else {
			length = bracketed_length(rest);
			bool is_rust = byte == '<' && span_starts(span_after(rest, length), "::");

			if (!length && out->length > word)
				break; /* the profiler cut the name short */
			if (!length || (out->length == word && (!is_rust || word > start)))
				return false;
			if (out->length == start)
				add_rust_type(out, (struct span){rest.text, length});
			rest = span_after(rest, length);
			if (byte == '(' && !skip_qualifiers(&rest))
				return false;
			memmove(out->text + start, out->text + word, out->length - word);
			out->length -= word - start;
			word = start;
		}
	}
	while (out->length > start && strchr(" :", out->text[out->length - 1]))
		out->length--;
	return out->length > start;
}

void
function_name_add(struct buffer *out, struct span name)
{
	size_t start = out->length;

	buffer_reserve(out, name.length);
	if (span_starts(name, "_Z") || kernel_name_is_wrapper(name)) {
		kernel_name_add(out, name);
	} else if (!add_simplified(out, name)) {
		out->length = start;
		buffer_add_span(out, name);
	}
}

/* A dot ends a scope in Java and Go, but starts the suffix of a compiler's clone or of a file. */
static size_t
separator_length(struct span text)
{
	size_t end = 1;

	if (span_starts(text, "::") || span_starts(text, ": "))
		return 2;
	if (text.text[0] != '.')
		return text.text[0] == '/';
	while (end < text.length && ascii_is_letter(text.text[end]))
		end++;
	return end > 1 && !span_is_listed((struct span){text.text + 1, end - 1},
	                                  "part isra constprop cold lto llvm localalias so py js");
}

struct span
function_name_without_scope(struct span name)
{
	for (size_t at = 1; at < name.length && name.text[0] != '[' && name.text[at] != ' '; at++) {
		size_t length = separator_length(span_after(name, at));
		struct span rest = span_after(name, at + length);

		if (length == 0)
			continue;
		if (rest.length && !operator_length(rest) && !ascii_is_digit(rest.text[0]) &&
		    rest.text[0] != '{')
			return rest;
		break;
	}
	return span_after(name, name.length);
}
