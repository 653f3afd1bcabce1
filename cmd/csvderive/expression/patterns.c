/*
 * regexec takes about a microsecond to report a group, so two shortcuts come before it.  Most
 * patterns hold a literal, which rules a line out or says where to start.  And many, such as
 * "time: +([0-9.]+) s", are a chain of atoms in which each repeat ends at a byte that it cannot
 * take.  Those never backtrack, so one walk along the text gives the same result as libc.
 */
#include "expression/patterns.h"

#include <regex.h>
#include <stdlib.h>

#include "base/diag.h"
#include "base/map.h"
#include "base/memory.h"

/* Patterns can come from a column, so they are forgotten when there are this many. */
enum { MOST_PATTERNS = 64 };

enum { MOST_ATOMS = 64 };

/* In each set of atoms, bit i is atom i. */
struct chain {
	uint64_t takers[256]; /* by byte, the atoms that match it */
	uint64_t optional, repeated;
	int count, group_start, group_end;
	bool is_at_start, is_at_end;
};

struct pattern {
	regex_t regex;
	bool is_valid, extracts;
	struct buffer literal; /* which every match holds */
	bool starts_with_literal;
	struct chain *chain;  /* or NULL */
	struct buffer string; /* the text with a NUL, for libc */
};

struct patterns {
	struct map texts;
	struct pattern compiled[MOST_PATTERNS];
};

static bool
succeeded(int status)
{
	if (status == REG_ESPACE)
		die("out of memory for a regular expression");
	return status == 0;
}

/* The length of the atom or operator that starts a valid pattern. */
static size_t
token_length(const char *token)
{
	const char *at = token + 1;

	if (*token == '\\')
		return *at ? 2 : 1;
	if (*token == '{')
		return strcspn(token, "}") + (strchr(token, '}') != NULL);
	if (*token != '[')
		return 1;
	at += *at == '^';
	for (at += *at == ']'; *at && *at != ']'; at++) {
		const char *end = at[0] == '[' && at[1] && strchr(":.=", at[1])
		                      ? strstr(at + 2, (char[]){at[1], ']', '\0'})
		                      : NULL;

		if (end)
			at = end + 1;
	}
	return (size_t)(at - token) + (*at != '\0');
}

static bool
is_repeat(char token)
{
	return token && strchr("*+?{", token);
}

/* The byte that a token stands for, or 0 if it is no plain character. */
static char
literal_of(const char *token)
{
	static const char special[] = "\\.[]()|^$*+?{}";

	if (*token == '\\')
		return token[1] && strchr(special, token[1]) ? token[1] : '\0';
	return strchr(special, *token) ? '\0' : *token;
}

/* Keeps the run of plain characters that starts the pattern, or else its longest. */
static void
find_literal(struct pattern *pattern, const char *text)
{
	struct buffer run = {0};
	const char *run_start = text;
	int depth = 0;

	for (const char *at = text, *next; *at; at = next) {
		next = at + token_length(at);
		depth += (*at == '(') - (*at == ')' && depth > 0);
		if (*at == '|' && depth == 0) {
			pattern->literal.length = 0;
			pattern->starts_with_literal = false;
			break;
		}
		if (depth > 0 || !literal_of(at) || is_repeat(*next)) {
			run.length = 0;
			run_start = next;
			continue;
		}
		buffer_add_byte(&run, literal_of(at));
		if (run_start == text ||
		    (!pattern->starts_with_literal && run.length > pattern->literal.length)) {
			pattern->starts_with_literal = run_start == text;
			pattern->literal.length = 0;
			buffer_add_span(&pattern->literal, buffer_span(&run));
		}
	}
	buffer_free(&run);
}

/* False if the token is no atom that matches one byte. */
static bool
add_atom(struct chain *chain, struct span token)
{
	bool is_class = token.text[0] == '[' || span_is_listed(token, ". \\s \\w");
	regex_t regex;

	if (chain->count == MOST_ATOMS || !(is_class || literal_of(token.text)))
		return false;
	uint64_t atom = UINT64_C(1) << chain->count++;

	if (!is_class) {
		chain->takers[(uint8_t)literal_of(token.text)] |= atom;
		return true;
	}
	char *alone = span_copy(token);
	bool is_valid = succeeded(regcomp(&regex, alone, REG_EXTENDED | REG_NOSUB));

	for (int byte = 1; is_valid && byte < 256; byte++)
		if (succeeded(regexec(&regex, (char[]){(char)byte, '\0'}, 0, NULL, 0)))
			chain->takers[byte] |= atom;
	if (is_valid)
		regfree(&regex);
	free(alone);
	return is_valid;
}

/* False if the pattern has more than atoms with * + or ?, plain groups, and anchors at its ends. */
static bool
read_chain(struct chain *chain, const char *at)
{
	int groups = 0;
	bool in_group = false;

	at += chain->is_at_start = *at == '^';
	while (*at && !(chain->is_at_end = strcmp(at, "$") == 0)) {
		struct span token = {at, token_length(at)};

		at += token.length;
		if (token.text[0] == (in_group ? ')' : '(')) {
			in_group = !in_group;
			groups += in_group;
			if (groups == 1)
				*(in_group ? &chain->group_start : &chain->group_end) =
				    chain->count;
			continue;
		}
		if (!add_atom(chain, token))
			return false;
		chain->optional |= (uint64_t)(*at == '*' || *at == '?') << (chain->count - 1);
		chain->repeated |= (uint64_t)(*at == '*' || *at == '+') << (chain->count - 1);
		at += *at == '*' || *at == '+' || *at == '?';
	}
	if (groups == 0)
		chain->group_end = chain->count;
	return true;
}

/* Whether an atom of varying length takes a byte that the atom after it could take too. */
static bool
could_backtrack(const struct chain *chain)
{
	for (int atom = 0; atom < chain->count; atom++) {
		uint64_t followers = 0;

		if (!((chain->optional | chain->repeated) >> atom & 1))
			continue;
		for (int next = atom + 1; next < chain->count; next++) {
			followers |= UINT64_C(1) << next;
			if (!(chain->optional >> next & 1))
				break;
		}
		for (int byte = 0; byte < 256; byte++)
			if ((chain->takers[byte] >> atom & 1) && (chain->takers[byte] & followers))
				return true;
	}
	return false;
}

static void
study(struct pattern *pattern, const char *text)
{
	find_literal(pattern, text);
	pattern->chain = allocate(1, sizeof *pattern->chain);
	if (!read_chain(pattern->chain, text) || could_backtrack(pattern->chain)) {
		free(pattern->chain);
		pattern->chain = NULL;
	}
}

struct pattern *
patterns_get(struct patterns **patterns, const char *text, bool extracts, bool is_much_used)
{
	if (!*patterns || (*patterns)->texts.count == MOST_PATTERNS) {
		patterns_free(*patterns);
		*patterns = allocate(1, sizeof **patterns);
	}
	struct patterns *known = *patterns;
	/* A pattern that keeps its groups is slower, so it is apart: its key includes the NUL. */
	struct span key = {text, strlen(text) + extracts};
	size_t count = known->texts.count, index = map_add(&known->texts, key);
	struct pattern *pattern = &known->compiled[index];

	if (index == count) {
		pattern->extracts = extracts;
		pattern->is_valid = succeeded(
		    regcomp(&pattern->regex, text, REG_EXTENDED | (extracts ? 0 : REG_NOSUB)));
		if (pattern->is_valid && is_much_used)
			study(pattern, text);
	}
	return pattern->is_valid ? pattern : NULL;
}

/* Whether the chain's atoms from this one on, which is not past the group's start, match here. */
static inline bool
walk_chain(const struct chain *chain, int atom, const char *at, const char *end, struct span *found)
{
	const char *group_start = end, *group_end = at;

	for (; atom < chain->count; atom++) {
		uint64_t bit = UINT64_C(1) << atom;
		const char *start = at,
		           *limit = (chain->repeated & bit) || at == end ? end : at + 1;

		while (at < limit && (chain->takers[(uint8_t)*at] & bit))
			at++;
		if (at == start && !(chain->optional & bit))
			return false;
		group_start = atom == chain->group_start ? start : group_start;
		group_end = atom < chain->group_end ? at : group_end;
	}
	*found = span_between(group_start, MAX(group_start, group_end));
	return at == end || !chain->is_at_end;
}

static bool
search_chain(const struct pattern *pattern, struct span text, struct span *found)
{
	const struct chain *chain = pattern->chain;
	const char *at = text.text, *end = at + text.length;
	struct span literal = buffer_span(&pattern->literal);
	int known = MIN((int)literal.length, chain->group_start);

	if (chain->is_at_start)
		return walk_chain(chain, 0, at, end, found);
	if (!pattern->starts_with_literal) {
		while (!walk_chain(chain, 0, at, end, found)) {
			/* Any later start within the first atom's run would fail in the same way.
			 */
			while (at + 1 < end && (chain->repeated & chain->takers[(uint8_t)*at] &
			                        chain->takers[(uint8_t)at[1]] & 1))
				at++;
			if (at++ == end)
				return false;
		}
		return true;
	}
	while (at && !walk_chain(chain, known, at + known, end, found))
		at = span_find(span_between(at + 1, end), literal);
	return at != NULL;
}

bool
pattern_search(struct pattern *pattern, struct span text, struct span *found)
{
	const char *literal = span_find(text, buffer_span(&pattern->literal));
	regmatch_t parts[2];

	if (!literal)
		return false;
	if (pattern->starts_with_literal)
		text = span_between(literal, text.text + text.length);
	if (pattern->chain)
		return search_chain(pattern, text, found);
	pattern->string.length = 0;
	buffer_add_span(&pattern->string, text);
	if (!succeeded(regexec(&pattern->regex, buffer_string(&pattern->string),
	                       pattern->extracts ? LENGTH(parts) : 0, parts, 0)))
		return false;
	if (pattern->extracts) {
		regmatch_t part = parts[pattern->regex.re_nsub > 0];

		*found = part.rm_so < 0
		             ? span_of("")
		             : span_between(text.text + part.rm_so, text.text + part.rm_eo);
	}
	return true;
}

void
patterns_free(struct patterns *patterns)
{
	if (!patterns)
		return;
	for (struct pattern *pattern = patterns->compiled;
	     pattern < patterns->compiled + patterns->texts.count; pattern++) {
		if (pattern->is_valid)
			regfree(&pattern->regex);
		buffer_free(&pattern->literal);
		buffer_free(&pattern->string);
		free(pattern->chain);
	}
	map_free(&patterns->texts);
	free(patterns);
}
