#include "sqlite/definition.h"

/* One item between the statement's outer parentheses: a column, or a constraint on the table. */
struct item {
	struct span name;
	struct span inside; /* its first group in parentheses */
	bool is_constraint, is_integer, is_key, has_default, is_virtual, is_last;
};

static bool
is_word_byte(char byte)
{
	return ascii_is_alphanumeric(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

/* The length of the text up to and with the mark that ends it, or of all of it. */
static size_t
length_through(struct span text, size_t from, const char *mark)
{
	const char *found = span_find(span_after(text, from), span_of(mark));

	return found ? (size_t)(found - text.text) + strlen(mark) : text.length;
}

/* Takes a word, a quoted text or one character, after any comments.  It is empty at the end. */
static struct span
take_token(struct span *rest)
{
	size_t length = 0;

	for (*rest = span_trim(*rest); span_starts(*rest, "--") || span_starts(*rest, "/*");)
		*rest = span_trim(span_after(
		    *rest, length_through(*rest, 2, rest->text[0] == '-' ? "\n" : "*/")));
	while (length < rest->length && is_word_byte(rest->text[length]))
		length++;
	if (length == 0 && rest->length) {
		char first = rest->text[0], closer[] = {first == '[' ? ']' : first, '\0'};

		length = first && strchr("\"'`[", first) ? length_through(*rest, 1, closer) : 1;
	}
	struct span token = {rest->text, length};

	*rest = span_after(*rest, length);
	return token;
}

static bool
names_column(struct span token, const char *name)
{
	if (token.length > 1 && !is_word_byte(token.text[0]))
		token = (struct span){token.text + 1, token.length - 2};
	return span_is_any_case(token, name);
}

/* After an opening parenthesis: takes the text through the one that closes it. */
static struct span
take_group(struct span *rest)
{
	const char *start = rest->text;

	for (size_t depth = 1; depth && rest->length;) {
		struct span token = take_token(rest);

		depth = depth + span_is(token, "(") - span_is(token, ")");
	}
	return span_between(start, rest->text);
}

static struct item
take_item(struct span *rest)
{
	struct item item = {take_token(rest), {"", 0}};
	struct span token = take_token(rest);

	item.is_constraint = span_is_listed(item.name, "constraint primary unique check foreign");
	item.is_integer = span_is_any_case(token, "integer");
	item.is_key = span_is_any_case(item.name, "primary");
	for (; token.length && !span_is_listed(token, ", )"); token = take_token(rest)) {
		struct span group = span_is(token, "(") ? take_group(rest) : span_of("");

		item.inside = item.inside.length ? item.inside : group;
		item.is_key |= span_is_any_case(token, "primary");
		item.has_default |= span_is_any_case(token, "default");
		item.is_virtual |= span_is_any_case(token, "as");
		item.is_virtual &= !span_is_any_case(token, "stored");
	}
	item.is_last = !span_is(token, ",");
	return item;
}

struct stored_column
definition_find_column(struct span statement, const char *name)
{
	struct stored_column column = {-1};
	struct item item = {0}, found = {0};

	while (statement.length && !span_is(take_token(&statement), "("))
		continue;
	for (int position = 0; !item.is_last; position += !item.is_virtual) {
		item = take_item(&statement);
		if (item.is_constraint) {
			found.is_key |= item.is_key &&
			                names_column(take_token(&item.inside), name) &&
			                !span_is(take_token(&item.inside), ",");
		} else if (!item.is_virtual && names_column(item.name, name)) {
			column.position = position;
			found = item;
		}
	}
	column.is_rowid = found.is_integer && found.is_key;
	column.has_default = found.has_default;
	return column;
}
