/* Recursive descent, with the binary operators' levels in a table. */
#include "expression/parse.h"

#include <stdlib.h>

#include "base/memory.h"
#include "expression/aggregates.h"
#include "io/encoding.h"

/* A long sum is not nested, but its tree is tall, and trees are walked by recursion. */
enum { TALLEST_TREE = 2000, COMPARISON_LEVEL = 2 };

/* Loosest first. */
static const char *const levels[][7] = {
    {"||"}, {"&&"}, {"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "//", "%"},
};

static const struct function *const function_tables[] = {
    operators, choice_functions, number_functions, text_functions, unit_functions};

static const struct {
	const char *token, *advice;
} slips[] = {
    {"=", "; == compares"}, {"^", "; ** is a power"}, {"&", "; write &&"},
    {"|", "; write ||"},    {"and", "; write &&"},    {"or", "; write ||"},
};

/* What other languages call things. */
static const struct {
	const char *names, *advice;
} synonyms[] = {
    {"avg average", "mean(x)"},
    {"pow power", "x ** y"},
    {"mod fmod", "x % y"},
    {"ln", "log(x)"},
    {"std sd stdev", "stddev(x)"},
    {"var variance", "stddev(x) ** 2"},
    {"percentile p50 p90 p95 p99", "quantile(x, 0.9)"},
    {"if iif ifelse if_else", "test ? a : b"},
    {"lag shift prev", "previous(x)"},
    {"diff", "x - previous(x)"},
    {"ffill fill_down forward_fill", "fill(x)"},
    {"row_number rownum nr", "row()"},
    {"ifnull nvl fillna", "coalesce(x, 0)"},
    {"isnull isna isnan is_null is_missing", "!present(x)"},
    {"float double num tonumber to_number", "number(text)"},
    {"int trunc", "floor(x)"},
    {"tolower", "lower(text)"},
    {"strip", "trim(text)"},
    {"substr substring split regexp_extract", "extract(text, regex)"},
    {"least", "min(a, b)"},
    {"greatest", "max(a, b)"},
};

struct parser {
	struct lexer *lexer;
	struct arena *arena;
	int depth;
	enum scope scope;
	size_t aggregates_seen;
};

static struct node *parse_choice(struct parser *parser);

static _Noreturn void
expected(const struct parser *parser, const char *what)
{
	const struct lexer *lexer = parser->lexer;
	const char *advice =
	    lexer->kind == TOKEN_NAME ? "; a name with spaces or signs goes in `backquotes`" : "";

	if (lexer->kind == TOKEN_END)
		lexer_fail(lexer, lexer->token.text, "expected %s, but the expression ends", what);
	for (size_t i = 0; i < LENGTH(slips); i++)
		if (span_is_any_case(lexer->token, slips[i].token))
			advice = slips[i].advice;
	lexer_fail(lexer, lexer->token.text, "expected %s, but found %s%s", what,
	           excerpt(lexer->token).text, advice);
}

static const struct function *
find_function(struct span name)
{
	for (size_t i = 0; i < LENGTH(function_tables); i++)
		for (const struct function *function = function_tables[i]; function->name;
		     function++)
			if (span_is_any_case(name, function->name))
				return function;
	return NULL;
}

static const struct aggregate *
find_aggregate(struct span name)
{
	for (const struct aggregate *aggregate = aggregates; aggregate->name; aggregate++)
		if (span_is_any_case(name, aggregate->name))
			return aggregate;
	return NULL;
}

static struct node *
new_node(struct parser *parser, struct node model, struct node *const *arguments, size_t count)
{
	struct node *node = arena_allocate(parser->arena, sizeof *node);

	*node = model;
	node->count = count;
	node->arguments = arena_allocate(parser->arena, count * sizeof *arguments);
	for (size_t i = 0; i < count; i++) {
		node->arguments[i] = arguments[i];
		node->height = MAX(node->height, arguments[i]->height + 1);
	}
	if (node->height > TALLEST_TREE)
		lexer_fail(parser->lexer, parser->lexer->token.text,
		           "over %d operations in a row; split the expression into steps",
		           TALLEST_TREE);
	return node;
}

static struct node *
new_operation(struct parser *parser, const char *symbol, struct node *const *operands, size_t count)
{
	return new_node(parser,
	                (struct node){NODE_CALL, .function = find_function(span_of(symbol))},
	                operands, count);
}

static struct node *
new_constant(struct parser *parser, struct number value)
{
	return new_node(parser,
	                (struct node){NODE_CONSTANT,
	                              number_is_present(value) ? TYPE_NUMBER : TYPE_ANY,
	                              .constant = value},
	                NULL, 0);
}

struct span
parse_unquote(struct span token, struct arena *arena)
{
	struct buffer plain = {0}, cell = {0};

	for (size_t i = 1; i + 1 < token.length; i += 1 + (token.text[i] == token.text[0]))
		buffer_add_byte(&plain, token.text[i]);
	encoding_add_cell(&cell, buffer_span(&plain));
	struct span text = {arena_copy(arena, buffer_span(&cell)), cell.length};

	buffer_free(&plain);
	buffer_free(&cell);
	return text;
}

static _Noreturn void
unknown_function(const struct parser *parser, struct span name)
{
	struct names known = {0};

	for (size_t i = 0; i < LENGTH(synonyms); i++)
		if (span_is_listed(name, synonyms[i].names))
			lexer_fail(parser->lexer, name.text, "there is no function %s; write %s",
			           excerpt(name).text, synonyms[i].advice);
	names_add_list(&known, "col,optional");
	for (size_t i = 0; i < LENGTH(function_tables); i++)
		for (const struct function *function = function_tables[i]; function->name;
		     function++)
			if (ascii_is_letter(function->name[0]))
				names_add(&known, span_of(function->name));
	for (const struct aggregate *aggregate = aggregates; aggregate->name; aggregate++)
		if (names_index(&known, aggregate->name) < 0)
			names_add(&known, span_of(aggregate->name));
	lexer_fail(
	    parser->lexer, name.text,
	    "there is no function %s (a column with brackets in its name goes in `backquotes`)%s",
	    excerpt(name).text, names_suggest(&known, span_copy(name)));
}

static void
check_fraction(const struct parser *parser, const struct node *node, struct span name)
{
	const struct node *last = node->count == 2 ? node->arguments[1] : NULL;

	if (!last || last->kind != NODE_CONSTANT || last->type != TYPE_NUMBER ||
	    number_value(last->constant) > 1)
		lexer_fail(
		    parser->lexer, name.text,
		    "quantile takes a value and a number from 0 to 1, as in quantile(x, 0.9)");
}

static void
make_aggregate(struct parser *parser, struct node *node, struct span name, bool holds_aggregate)
{
	const char *own = node->aggregate->name;
	bool is_running = aggregate_is_running(node->aggregate);
	size_t most = node->aggregate != &aggregates[AGGREGATE_ROW];

	if (node->aggregate == &aggregates[AGGREGATE_QUANTILE])
		check_fraction(parser, node, name);
	else if (node->count != most &&
	         (node->count > most || node->aggregate != &aggregates[AGGREGATE_COUNT]))
		lexer_fail(parser->lexer, name.text, "%s takes %s argument", own,
		           most ? "one" : "no");
	if (!is_running && parser->scope == SCOPE_NONE)
		lexer_fail(parser->lexer, name.text,
		           "%s summarises a group, so it must come after -g or --over; -g '' makes "
		           "one row of all the rows, and --over '' keeps them",
		           own);
	if (!is_running && holds_aggregate && parser->scope == SCOPE_GROUP)
		lexer_fail(parser->lexer, name.text,
		           "%s cannot hold another aggregate; compute the inner one with --over, "
		           "before -g",
		           own);
	if (node->count == 0)
		*node = *new_node(parser, *node,
		                  (struct node *[]){new_constant(parser, value_integer(1))}, 1);
	node->kind = NODE_AGGREGATE;
	node->text = span_trim(span_between(name.text, parser->lexer->token.text));
	node->text.text = arena_copy(parser->arena, node->text);
	parser->aggregates_seen += !is_running;
}

static void
check_call(const struct parser *parser, struct node *node, struct span name)
{
	const struct function *function = node->function;

	if (node->count < function->fewest || node->count > function->most)
		lexer_fail(parser->lexer, name.text, "%s takes %s%zu argument%s, not %zu",
		           function->name,
		           function->most > function->fewest
		               ? (node->count < function->fewest ? "at least " : "at most ")
		               : "",
		           node->count < function->fewest ? function->fewest : function->most,
		           function->most == 1 ? "" : "s", node->count);
	const char *fault = function->check ? function->check(node, parser->arena) : NULL;

	if (fault)
		lexer_fail(parser->lexer, name.text, "%s", fault);
}

static void
make_optional_name(const struct parser *parser, struct node *node, struct span name)
{
	bool is_col = span_is(name, "col"), is_valid = is_col ? node->count == 1 : node->count > 0;

	for (size_t i = 0; i < node->count; i++)
		is_valid &= node_is_text(node->arguments[i]);
	if (!is_valid)
		lexer_fail(parser->lexer, name.text,
		           "%.*s takes %s in quotes, as in %.*s(\"cycles\")", SPAN_ARGS(name),
		           is_col ? "a name" : "names", SPAN_ARGS(name));
	node->kind = is_col ? NODE_EXPECTED_NAME : NODE_OPTIONAL_NAME;
}

static struct node *
parse_arguments(struct parser *parser)
{
	struct node **arguments = NULL;
	size_t count = 0, capacity = 0;

	while (!lexer_take(parser->lexer, ")")) {
		if (count && !lexer_take(parser->lexer, ","))
			expected(parser, ", or )");
		struct node *argument = parse_choice(parser);

		APPEND(arguments, count, capacity, argument);
	}
	struct node *node = new_node(parser, (struct node){NODE_CALL}, arguments, count);

	free(arguments);
	return node;
}

static struct node *
parse_call(struct parser *parser, struct span name)
{
	const struct function *function = find_function(name);
	const struct aggregate *aggregate = find_aggregate(name);
	size_t aggregates_before = parser->aggregates_seen;

	if (!function && !aggregate && !span_is(name, "col") && !span_is(name, "optional"))
		unknown_function(parser, name);
	struct node *node = parse_arguments(parser);

	node->function = function;
	node->aggregate = aggregate;
	if (aggregate && (!function || node->count == 1))
		make_aggregate(parser, node, name, parser->aggregates_seen > aggregates_before);
	else if (function)
		check_call(parser, node, name);
	else
		make_optional_name(parser, node, name);
	return node;
}

static struct node *
parse_number(struct parser *parser, struct span token)
{
	struct number value = number_parse(token, STYLE_POINT);

	if (!number_is_present(value))
		lexer_fail(
		    parser->lexer, token.text,
		    "%s is not a number; a name that starts with a digit goes in `backquotes`",
		    excerpt(token).text);
	return new_constant(parser, number_narrow(value));
}

static struct node *
parse_operand(struct parser *parser)
{
	struct lexer *lexer = parser->lexer;
	enum token_kind kind = lexer->kind;
	struct span token = lexer->token;

	if (lexer_take(lexer, "(")) {
		struct node *inner = parse_choice(parser);

		if (!lexer_take(lexer, ")"))
			expected(parser, "an operator or )");
		return inner;
	}
	if (kind == TOKEN_END || kind == TOKEN_SYMBOL)
		expected(parser, "a value");
	lexer_advance(lexer);
	if (kind == TOKEN_NUMBER)
		return parse_number(parser, token);
	if (kind == TOKEN_NAME && lexer_take(lexer, "("))
		return parse_call(parser, token);
	if (kind == TOKEN_NAME && span_is(token, "missing"))
		return new_constant(parser, MISSING);
	struct span text = kind == TOKEN_NAME
	                       ? (struct span){arena_copy(parser->arena, token), token.length}
	                       : parse_unquote(token, parser->arena);

	return new_node(parser,
	                kind == TOKEN_TEXT ? (struct node){NODE_CONSTANT, TYPE_TEXT, .text = text}
	                                   : (struct node){NODE_NAME, .text = text},
	                NULL, 0);
}

static struct node *
parse_nested(struct parser *parser, struct node *(*parse)(struct parser *))
{
	if (parser->depth++ > DEEPEST_EXPRESSION)
		lexer_fail(parser->lexer, parser->lexer->token.text,
		           "nested deeper than the limit of %d", DEEPEST_EXPRESSION);
	struct node *node = parse(parser);

	parser->depth--;
	return node;
}

/* A sign is a subtraction from 0, or an addition to it.  ** binds tighter, and from the right. */
static struct node *
parse_unary(struct parser *parser)
{
	static const char *const signs[] = {"-", "+"};

	if (lexer_take(parser->lexer, "!"))
		return new_operation(parser, "!",
		                     (struct node *[]){parse_nested(parser, parse_unary)}, 1);
	for (size_t i = 0; i < LENGTH(signs); i++)
		if (lexer_take(parser->lexer, signs[i]))
			return new_operation(
			    parser, signs[i],
			    (struct node *[]){new_constant(parser, value_integer(0)),
			                      parse_nested(parser, parse_unary)},
			    2);
	struct node *base = parse_operand(parser);

	if (!lexer_take(parser->lexer, "**"))
		return base;
	return new_operation(parser, "**",
	                     (struct node *[]){base, parse_nested(parser, parse_unary)}, 2);
}

static const char *
take_operator(struct parser *parser, size_t level)
{
	for (const char *const *symbol = levels[level]; *symbol; symbol++)
		if (lexer_take(parser->lexer, *symbol))
			return *symbol;
	return NULL;
}

static struct node *
parse_level(struct parser *parser, size_t level)
{
	if (level == LENGTH(levels))
		return parse_unary(parser);
	struct node *left = parse_level(parser, level + 1);

	for (int count = 0;; count++) {
		const char *at = parser->lexer->token.text, *symbol = take_operator(parser, level);

		if (!symbol)
			return left;
		if (level == COMPARISON_LEVEL && count > 0)
			lexer_fail(parser->lexer, at,
			           "comparisons do not chain; write a < b && b < c");
		left = new_operation(parser, symbol,
		                     (struct node *[]){left, parse_level(parser, level + 1)}, 2);
	}
}

static struct node *
parse_test_and_branches(struct parser *parser)
{
	struct node *parts[3] = {parse_level(parser, 0)};

	if (!lexer_take(parser->lexer, "?"))
		return parts[0];
	parts[1] = parse_choice(parser);
	if (!lexer_take(parser->lexer, ":"))
		expected(parser, "the : of ? :");
	parts[2] = parse_choice(parser);
	return new_operation(parser, "?", parts, LENGTH(parts));
}

static struct node *
parse_choice(struct parser *parser)
{
	return parse_nested(parser, parse_test_and_branches);
}

struct node *
parse_expression(struct lexer *lexer, struct arena *arena, enum scope scope)
{
	struct parser parser = {lexer, arena, .scope = scope};
	struct node *node = parse_choice(&parser);

	if (lexer->kind != TOKEN_END)
		expected(&parser, "an operator");
	return node;
}

struct node *
parse_own(const char *text, struct arena *arena)
{
	struct lexer lexer = {text};

	lexer_start(&lexer, text);
	return parse_expression(&lexer, arena, SCOPE_GROUP);
}
