#ifndef EXPRESSION_PARSE_H
#define EXPRESSION_PARSE_H

#include "expression/node.h"
#include "expression/token.h"

enum { DEEPEST_EXPRESSION = 256 };

/* What an aggregate runs over: nothing yet, the rows of a -g's group, or those of an --over's. */
enum scope { SCOPE_NONE, SCOPE_GROUP, SCOPE_OVER };

/* Parses the rest of the lexer's line into nodes in the arena.  A syntax error ends the program. */
struct node *parse_expression(struct lexer *lexer, struct arena *arena, enum scope scope)
    NEVER_NULL;

/* The same for an expression that the program itself wrote. */
struct node *parse_own(const char *text, struct arena *arena) NEVER_NULL;

/* What is between a token's quotes, as a cell would hold it, and followed by a NUL. */
struct span parse_unquote(struct span token, struct arena *arena);

#endif
